"""Numbers as people write them: any grouping and decimal mark, any script's digits, or words."""

import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal

CHINESE_DIGITS = {
    char: value
    for value, chars in enumerate(
        ["零〇", "一壹", "二两兩贰", "三叁", "四肆", "五伍", "六陆", "七柒", "八捌", "九玖"]
    )
    for char in chars
}
CHINESE_SCALES = {
    char: 10**power
    for power, chars in {1: "十拾", 2: "百佰", 3: "千仟", 4: "万萬", 8: "亿"}.items()
    for char in chars
}

_MARKS = {"٫": ".", "。": ".", "٬": ",", "’": "'"}
_UNGROUPED = re.compile(r"([0-9]*)(?:[.,]([0-9]+))?")
_GROUPED = re.compile(
    r"""( [1-9][0-9]{0,2} ([.,'\ ]) [0-9]{3} (?:\2[0-9]{3})*  # 1,234,567
        | [1-9][0-9]? (?:,[0-9]{2})+ ,[0-9]{3}                # 12,34,567 in South Asia
        ) (?: ([.,]) ([0-9]+) )?""",
    re.VERBOSE,
)
_CHINESE_PART = re.compile(r"[0-9]+(?:\.[0-9]+)?|.", re.DOTALL)


def plain(char: str) -> str:
    """The ASCII form of a digit, space or mark, if it has one; always one character."""
    if char.isdecimal():
        return str(unicodedata.decimal(char))
    if char.isspace():
        return " "
    if "！" <= char <= "～":
        return unicodedata.normalize("NFKC", char)
    return _MARKS.get(char, char)


def from_digits(text: str, places: int = 2) -> Decimal | None:
    """Read `1,234.50`, `1.234,50`, `1 234` or `4,5`; None if the marks make no number.

    Three digits after a lone mark are thousands, unless three decimal `places` are usual.
    """
    if not text.isascii():
        text = "".join(map(plain, text))
    ungrouped = _UNGROUPED.fullmatch(text) if text else None
    if ungrouped and (len(ungrouped[2] or "") != 3 or places >= 3):
        return Decimal(text.replace(",", "."))
    if grouped := _GROUPED.fullmatch(text):
        whole, separator, point, fraction = grouped.groups("")
        separator = separator or ","
        return None if point == separator else Decimal(f"{whole.replace(separator, '')}.{fraction}")
    return Decimal(text.replace(",", ".")) if ungrouped else None


def from_chinese(text: str) -> Decimal | None:
    """Read `三十五`, `一百零五`, `1.2万`, `三点五`, or the clipped `两百五` (250) and `1万2`."""
    whole, point, fraction = text.partition("点")
    if point:
        return _with_fraction(from_chinese(whole), fraction)
    terms: list[tuple[Decimal, int]] = []  # each value with its scale, which must descend
    digit: Decimal | None = None
    after_zero = False
    for part in _CHINESE_PART.findall(text):
        if scale := CHINESE_SCALES.get(part):
            factor = digit or Decimal(0)
            while terms and terms[-1][1] < scale and scale >= 10_000:
                factor += terms.pop()[0]
            if (terms and terms[-1][1] <= scale) or not (factor or scale == 10):
                return None
            terms.append(((factor or Decimal(1)) * scale, scale))
            digit, after_zero = None, False
        elif digit is not None:
            return None
        elif CHINESE_DIGITS.get(part) == 0:
            after_zero = True
        elif (digit := _chinese_digit(part)) is None:
            return None
    if not terms:
        return Decimal(0) if digit is None and after_zero else digit
    if digit and digit >= terms[-1][1]:
        return None
    if digit and digit < 10 and not after_zero:
        digit *= terms[-1][1] // 10
    return sum((value for value, _ in terms), digit or Decimal(0))


def _chinese_digit(part: str) -> Decimal | None:
    return Decimal(CHINESE_DIGITS[part]) if part in CHINESE_DIGITS else from_digits(part, 3)


def _with_fraction(whole: Decimal | None, fraction: str) -> Decimal | None:
    scale: int = CHINESE_SCALES.get(fraction[-1:], 1)
    chars = fraction[:-1] if scale > 1 else fraction
    digits = "".join(str(CHINESE_DIGITS.get(char, char)) for char in chars)
    if whole is None or not digits.isdecimal():
        return None
    return (whole + Decimal(f"0.{digits}")) * scale


def from_words(values: Iterable[int]) -> Decimal | None:
    """Add up number words by their values: two, hundred, forty, five. `Four fifty` is none."""
    total = group = 0
    room = 100  # the next word must fit under this
    for value in values:
        if value == 100 and group < 100:
            group, room = (group or 1) * 100, 100
        elif value > 100 and (group or not total):
            total, group, room = total + (group or 1) * value, 0, 100
        elif value < room:
            group, room = group + value, 10 if value >= 20 else 0
        else:
            return None
    return Decimal(total + group)
