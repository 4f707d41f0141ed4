"""The bot arrives in a chat, is shut out of it, or has been away."""

from bot.features.settings.overview import assumptions
from bot.reply import Reply, lines
from bot.turn import Turn
from bot.words import _, dated


def start(turn: Turn, _argument: str) -> Reply:
    if turn.event.in_group:
        return joined(turn)
    assumed = assumptions(turn)
    text = lines(
        _("Type an expense, like coffee 4.50 or 12 lunch, and I'll say where your month will end."),
        _("Send /budget 2000 to be warned in time, or /help for the rest."),
        assumed.text
        if assumed
        else _("A file from your bank or old tracker makes me accurate at once."),
    )
    return Reply(text, assumed.buttons if assumed else ())


def joined(turn: Turn) -> Reply:
    assumed = assumptions(turn)
    privacy = _(
        "Telegram's privacy mode hides plain messages from me, so write /add coffee 4.50 or "
        "reply to one of my messages. Make me an admin, and plain coffee 4.50 works too."
    )
    no_privacy = _(
        "Privacy mode is off, so I see every message. Write coffee 4.50 or /add coffee 4.50; "
        "I stay silent on the rest and keep none of it."
    )
    text = lines(
        _("This group has one ledger, and every member can log in it."),
        no_privacy if turn.host.reads_groups else privacy,
        assumed.text if assumed else None,
    )
    return Reply(text, assumed.buttons if assumed else ())


def blocked(turn: Turn) -> None:
    turn.ledger.shut_out()


def outage(turn: Turn) -> Reply | None:
    def local(instant: int) -> str:
        moment = turn.local(instant)
        return f"{dated(moment.date(), 'MMMEd')} {moment:%H:%M}"

    if turn.settings.blocked:
        return None
    text = _(
        "I was offline, and Telegram keeps messages for only 24 hours. Please send again any "
        "expense that you sent between {start} and {end}, with its date.",
        start=local(turn.event.sent),
        end=local(int(turn.event.text)),
    )
    return Reply(text)
