"""The tables of a ledger. Amounts are minor units; instants are Unix seconds."""

from datetime import date

from sqlalchemy import Index, text
from sqlalchemy.orm import registry
from sqlmodel import Field, SQLModel

# SQLite would otherwise reuse the highest id, and an old button could hit a new row.
NEVER_REUSE_IDS = {"sqlite_autoincrement": True}


class LedgerTable(SQLModel, registry=registry()):
    pass


class ExpenseRow(LedgerTable, table=True):
    __tablename__ = "expense"
    __table_args__ = (
        Index("expense_by_day", "deleted", "day"),
        Index("expense_by_due", "due", sqlite_where=text("due IS NOT NULL")),
        Index("expense_by_author", "author_id", sqlite_where=text("author_id IS NOT NULL")),
        Index("expense_by_heir", "heir", sqlite_where=text("heir IS NOT NULL")),
        NEVER_REUSE_IDS,
    )

    id: int = Field(primary_key=True)
    day: date
    amount: int
    category: str
    note: str
    role: str
    origin: str = Field(unique=True)
    original_amount: int | None
    original_currency: str | None
    rate: str | None  # a decimal, as text so that it stays exact
    rate_day: date | None
    author_id: int | None
    author: str
    outside: bool
    deleted: bool
    bill_id: int | None = Field(foreign_key="bill.id")
    due: date | None
    import_id: int | None = Field(foreign_key="import.id")
    twin: str | None
    heir: str | None


class BillRow(LedgerTable, table=True):
    __tablename__ = "bill"
    __table_args__ = NEVER_REUSE_IDS

    id: int = Field(primary_key=True)
    name: str
    amount: int
    category: str
    first: date
    unit: str
    every: int
    until: date | None
    monthday: int | None
    posts_itself: bool
    origin: str = Field(unique=True)
    author_id: int
    after_expense: int  # the newest expense's id when this was made: orders the two for /undo
    handled_until: date  # instalments before this day have been posted or asked about
    dropped: bool


class SkipRow(LedgerTable, table=True):
    __tablename__ = "skip"

    bill_id: int = Field(primary_key=True, foreign_key="bill.id")
    due: date = Field(primary_key=True)


class BudgetRow(LedgerTable, table=True):
    __tablename__ = "budget"

    category: str = Field(primary_key=True)  # empty for the overall budget
    since: date = Field(primary_key=True)
    amount: int | None  # none: no budget from then on


class CategoryRow(LedgerTable, table=True):
    __tablename__ = "category"
    __table_args__ = NEVER_REUSE_IDS

    id: int = Field(primary_key=True)
    key: str = Field(unique=True)
    name: str
    moved_to: str | None  # the name that it was renamed or merged into


class LessonRow(LedgerTable, table=True):
    __tablename__ = "lesson"
    __table_args__ = {"sqlite_with_rowid": False}

    payee: str = Field(primary_key=True)
    category: str
    import_id: int | None = Field(foreign_key="import.id")


class ImportRow(LedgerTable, table=True):
    __tablename__ = "import"
    __table_args__ = NEVER_REUSE_IDS

    id: int = Field(primary_key=True)
    name: str
    at: int
    rows: int


class DocumentRow(LedgerTable, table=True):
    __tablename__ = "document"

    key: str = Field(primary_key=True)
    body: str


class QuestionRow(LedgerTable, table=True):
    __tablename__ = "question"
    __table_args__ = NEVER_REUSE_IDS

    id: int = Field(primary_key=True)
    kind: str
    body: str
    source: str  # the message that raised it
    user: int
    expires: int
    listens_until: int | None  # until then, this user's next message may be its answer
    upload: bytes | None


class ReceiptRow(LedgerTable, table=True):
    __tablename__ = "receipt"
    __table_args__ = {"sqlite_with_rowid": False}

    key: str = Field(primary_key=True)
    # How a message that was read for expenses stood, so that an edit is read alike.
    digest: int | None
    typed_on: date | None
    currency: str | None
    reply_id: int | None


class LetterRow(LedgerTable, table=True):
    __tablename__ = "outbox"
    __table_args__ = NEVER_REUSE_IDS

    id: int = Field(primary_key=True)
    body: str
    slot: str | None
    content: bytes | None
