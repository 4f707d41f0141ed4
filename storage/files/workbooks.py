"""Excel's workbooks: xlsx by calamine, and xls by xlrd, which opens some that calamine rejects."""

import re
from io import BytesIO, StringIO
from zipfile import ZipFile

from storage.files.errors import MAX_UNPACKED, Refusal, Unreadable, damaged_if_raising
from storage.files.sheet import Sheet, Stored, check_size

XLSX_PART = "xl/workbook.xml"
_ENCRYPTED_XLSX = "EncryptedPackage".encode("utf-16-le")
_ROW = re.compile(rb'row r="(\d+)"')
_FAR_COLUMN = re.compile(rb' r="([A-Z]{2,})\d')
_CHUNK = 2**22  # bytes
_OVERLAP = 32  # bytes read twice, lest a chunk end inside a reference


def read_xlsx(data: bytes) -> list[Sheet]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    sheets = []
    with damaged_if_raising():
        _check_xlsx(data)
        book = CalamineWorkbook.from_filelike(BytesIO(data))
        for about in book.sheets_metadata:
            if about.typ == SheetTypeEnum.WorkSheet and about.visible == SheetVisibleEnum.Visible:
                sheet = book.get_sheet_by_name(about.name, load_merged_cells=False)
                cells = sheet.iter_rows(preserve_errors=True) if sheet.height else ()
                sheets.append(_sheet(about.name, [list(map(_text, row)) for row in cells]))
    return sheets


def _check_xlsx(data: bytes) -> None:
    """Calamine fills the rectangle around a sheet's cells, so that is measured beforehand."""
    with ZipFile(BytesIO(data)) as archive:
        parts = archive.infolist()
        if XLSX_PART not in archive.namelist():
            raise Unreadable(Refusal.DOCUMENT)
        if sum(part.file_size for part in parts) > MAX_UNPACKED:
            raise Unreadable(Refusal.UNPACKS_TOO_LARGE)
        cells = 0
        for part in parts:
            height, width, chunk = 0, 1, b""
            with archive.open(part) as xml:
                while more := xml.read(_CHUNK):
                    chunk = chunk[-_OVERLAP:] + more
                    height = max([height, *map(int, _ROW.findall(chunk))])
                    width = max([width, *map(_column_number, set(_FAR_COLUMN.findall(chunk)))])
                    check_size(height, cells + height * width)
            cells += height * width


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(letters[::-1]))


def read_xls(data: bytes) -> list[Sheet]:
    import xlrd

    def text(cell: xlrd.sheet.Cell) -> str:
        if cell.ctype == xlrd.XL_CELL_DATE:
            return str(xlrd.xldate_as_datetime(cell.value, book.datemode))
        if cell.ctype == xlrd.XL_CELL_ERROR:
            return str(xlrd.error_text_from_code[cell.value])
        return _text(cell.value)

    if _ENCRYPTED_XLSX in data:
        raise Unreadable(Refusal.PROTECTED)
    with damaged_if_raising():
        try:
            book = xlrd.open_workbook(file_contents=data, logfile=StringIO(), ragged_rows=True)
        except xlrd.XLRDError as error:
            if "encrypted" in str(error):
                raise Unreadable(Refusal.PROTECTED) from error
            raise
        return [
            _sheet(sheet.name, [list(map(text, row)) for row in sheet.get_rows()])
            for sheet in book.sheets()
            if not sheet.visibility
        ]


def _sheet(name: str, rows: list[list[str]]) -> Sheet:
    return Sheet(rows, range(1, len(rows) + 1), name)


def _text(value: object) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, float):
        return Stored(f"{value:.15g}")  # Excel's own precision, which hides binary noise
    return str(getattr(value, "value", value))  # an error cell has its text in `value`
