"""Every other way in, on a usual ledger and on one with ten times the expenses."""

import time
from statistics import median

from benchmarks.speed.bench import answered, fill, history, reply_time, report, serving
from tests.rig.process import monthend, until

# A message, and a button of its reply that is timed instead.
ACTS = [
    ("lunch 12 EUR on 3 March 2025", None),
    ("/undo", None),
    ("/list coffee", None),
    ("/budget", None),
    ("/bills", None),
    ("/report", None),
    ("/model", None),
    ("/export", None),
    ("/export xlsx", None),
    ("/forecast", "Why?"),
    ("/forecast", "Chart"),
    ("/report", "Chart by month"),
    ("/model", "Study"),
]


async def seconds(person, text, button):
    taken = await reply_time(person, text)
    if button is None:
        return taken
    taken = await answered(
        person.world.telegram, person.chat, lambda: person.tap(*person.button(button))
    )
    person.post("/help")  # what follows the first message must be out of the next one's way
    await until(lambda: "/help" in person.world.telegram.sent[-1].text)
    return taken


async def run():
    async with serving() as server:
        for chat, households in ((1, 1), (2, 10)):
            fill(server.folder, chat, history(3 * 365, households))
        await server.start()
        for text, button in ACTS:
            usual, large = [
                median([await seconds(server.person(chat), text, button) for _ in range(3)])
                for chat in (1, 2)
            ]
            report(
                f"`{text}` {button or ''}",
                f"{usual * 1000:.0f} ms",
                f"{large * 1000:.0f} ms at 10 ×",
            )
        for arguments in (
            ["--help"],
            ["health"],
            ["export", "--chat", "1"],
            ["backup", "copy"],
            ["demo"],
        ):
            began = time.perf_counter()
            assert (await monthend(server, *arguments)).status == 0
            report(f"monthend {' '.join(arguments)}", f"{time.perf_counter() - began:.2f} s")
