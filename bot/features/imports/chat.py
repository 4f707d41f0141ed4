"""A file sent to the bot: its password, what it leaves open, a preview, and the import."""

from dataclasses import dataclass, replace
from typing import Any, ClassVar

from bot.actions import Result, Resume, cancel, press
from bot.answers import answer, awaiting, is_new_expense
from bot.features.imports.problems import explain, label
from bot.features.imports.review import Review, Rules, carry_out, choices_for, review
from bot.features.imports.summary import READINGS, assumptions, summary
from bot.features.imports.undo import ask_undo, undo_import
from bot.paging import page_of
from bot.reply import Button, Reply, Slip, brief, lines
from bot.turn import QUESTION_LIFE, Turn, stale
from bot.words import _, dated, number
from storage.files import (
    MAX_BYTES,
    Choices,
    FileProblem,
    Kind,
    Locked,
    Refusal,
    Skip,
    Statement,
    Unclear,
    Unreadable,
    read_statement,
    unpack,
)

PAGE = 10
# Counting a pending row would count it twice when it clears; the others are no payments at all.
FIXED = (Skip.INCOME, Skip.PENDING, Skip.CANCELLED, Skip.ZERO)
SWITCHABLE = {group.value: group for group in (*Skip, *Kind) if group not in FIXED}


@dataclass(frozen=True, slots=True)
class Upload:
    """The file itself is the question's upload, and goes with it."""

    KEY: ClassVar[str] = "import"

    name: str
    choices: Choices = Choices()  # noqa: RUF009 - frozen
    keep_doubles: bool = False


@dataclass(frozen=True, slots=True)
class LockedUpload:
    KEY: ClassVar[str] = "password"

    name: str


def asked_for_password(turn: Turn) -> int | None:
    listening = turn.ledger.questions.listening()
    return next((user for user, q in listening.items() if q.kind == LockedUpload.KEY), None)


def receive(turn: Turn) -> Result:
    turn.require_admin()
    if turn.event.file_size > MAX_BYTES:
        raise Slip(explain(Unreadable(Refusal.TOO_LARGE)))
    turn.heavy()  # which is also when the file is downloaded
    if not turn.upload:
        raise Slip(_("I could not get that file from Telegram, or it is empty. Send it again."))
    return _open(turn, turn.event.file_name, turn.upload, None)


def _open(turn: Turn, name: str, content: bytes, password: str | None) -> Result:
    turn.ledger.questions.close_uploads()  # one at a time bounds what a chat can store
    try:
        content = unpack(content, password)
    except Locked as locked:
        question_id = turn.ask(LockedUpload(name), content)
        how = _("Send it as your next message. I don't keep it.")
        # However late they come, six digits are no expense.
        return awaiting(turn, question_id, lines(explain(locked), how), patience=QUESTION_LIFE)
    except FileProblem as problem:
        return Reply(explain(problem))
    # As a press, the preview can be held up for an exchange rate without losing the file.
    data = preview.button("", turn.ask(Upload(name), content)).data
    return Resume([replace(turn.event, kind="press", text=f"{turn.settings.stamp}:{data}")])


@answer(LockedUpload)
def _unlock(turn: Turn, locked: LockedUpload, password: str) -> Result:
    turn.heavy()
    content = turn.ledger.questions.upload()
    if " " in password and is_new_expense(turn):
        try:
            unpack(content, password)
        except FileProblem:
            return None
    return _open(turn, locked.name, content, password)


def _read(turn: Turn, upload: Upload) -> tuple[Statement, Review]:
    turn.heavy()
    statement = read_statement(turn.ledger.questions.upload(), choices_for(turn, upload.choices))
    return statement, review(turn, statement, upload.keep_doubles)


def _preview(turn: Turn, question_id: int, upload: Upload) -> Reply:
    turn.ledger.questions.revise(question_id, upload)
    give_up = cancel.button(_("Cancel"), question_id)
    try:
        statement, plan = _read(turn, upload)
    except Unclear as unclear:
        readings = READINGS[unclear.question].items()
        answers = [decide.button(_(text), question_id, unclear.question, v) for v, text in readings]
        return Reply(explain(unclear), [answers, [give_up]])
    except FileProblem as problem:
        turn.ledger.questions.close(question_id)
        return Reply(explain(problem))
    options = [[button] for button in _options(question_id, upload, statement, plan)]
    go = [confirm.button(_("Import"), question_id)] if plan.new else []
    text = lines(
        f"📄 {brief(upload.name, 60)}", *summary(statement, plan), _("Nothing is saved yet.")
    )
    return Reply(text, [[*go, give_up], *options])


def _options(question_id: int, upload: Upload, statement: Statement, plan: Review) -> list[Button]:
    buttons = []
    for group in (group for group in plan.groups if group not in FIXED):
        counted, kind = plan.rules.counts(group), label(group)
        text = _("Ignore: {kind}", kind=kind) if counted else _("Count: {kind}", kind=kind)
        buttons.append(set_rule.button(text, question_id, group.value, not counted))
    if plan.doubles or upload.keep_doubles:
        text = _("Leave out the matches") if upload.keep_doubles else _("Import the matches too")
        buttons.append(set_doubles.button(text, question_id, not upload.keep_doubles))
    chosen = {name: value for name in READINGS if (value := getattr(upload.choices, name))}
    for question, taken in (assumptions(statement) | chosen).items():
        for value, text in READINGS[question].items():
            if value != taken:
                text = _("Read as: {reading}", reading=_(text))
                buttons.append(decide.button(text, question_id, question, value))
    return buttons


@press("import?")
def preview(turn: Turn, question_id: int) -> Reply:
    return _preview(turn, question_id, turn.question(question_id, Upload))


@press("import-as")
def decide(turn: Turn, question_id: int, question: str, value: str) -> Reply:
    upload = turn.question(question_id, Upload)
    if value not in READINGS.get(question, ()):
        raise stale()
    choice: dict[str, Any] = {question: value}
    return _preview(turn, question_id, replace(upload, choices=replace(upload.choices, **choice)))


@press("import-rule")
def set_rule(turn: Turn, question_id: int, name: str, counted: bool) -> Reply:
    upload, rules = turn.question(question_id, Upload), turn.ledger.documents.get(Rules)
    if name not in SWITCHABLE:
        raise stale()
    if rules.counts(SWITCHABLE[name]) != counted:
        turn.ledger.documents.put(Rules(tuple(sorted({*rules.reversed} ^ {name}))))
    return _preview(turn, question_id, upload)


@press("import-doubles")
def set_doubles(turn: Turn, question_id: int, keep: bool) -> Reply:
    upload = turn.question(question_id, Upload)
    return _preview(turn, question_id, replace(upload, keep_doubles=keep))


@press("import")
def confirm(turn: Turn, question_id: int) -> Reply:
    upload = turn.question(question_id, Upload)
    try:
        statement, plan = _read(turn, upload)
    except FileProblem:  # the ledger's currency has changed how it reads
        return _preview(turn, question_id, upload)
    import_id = carry_out(turn, plan, upload.name)
    turn.ledger.questions.close(question_id)
    text = lines(_("Imported {name}", name=brief(upload.name, 60)), *summary(statement, plan))
    buttons = [undo_import.button(_("Undo the import"), import_id)] if import_id else []
    return Reply(text, [buttons], status=True)


def list_imports(turn: Turn, _argument: str) -> Reply:
    return _imports(turn, 0)


@press("imports")
def turn_page(turn: Turn, page: int) -> Reply:
    return _imports(turn, page)


def _imports(turn: Turn, page: int) -> Reply:
    shown, arrows = page_of(list(turn.ledger.imports.all().values()), page, PAGE, turn_page.button)
    text = lines(
        _(
            "Send me a file from your bank or old tracker: CSV, Excel, OFX or QIF, zipped or not, "
            "up to 20 MB. You see a preview before anything is saved."
        ),
        _("In a group, give it the caption /import.") if turn.event.in_group else None,
        *(
            f"📄 {brief(i.name)} · {dated(turn.local(i.at).date())} · {number(i.rows)}"
            for i in shown
        ),
    )
    buttons = [[ask_undo.button(_("Undo {name}", name=brief(i.name, 30)), i.id)] for i in shown]
    return Reply(text, [*buttons, arrows])
