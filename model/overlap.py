"""Which rows of a statement are expenses that the ledger already has from elsewhere."""

from collections import defaultdict, deque
from collections.abc import Hashable, Sequence
from datetime import date

POSTING_SLACK = 3  # days: a card payment on Friday may reach the statement on Monday

# A statement lags behind what was typed, so of two equally near days the earlier is tried first.
_OFFSETS = sorted(range(-POSTING_SLACK, POSTING_SLACK + 1), key=abs)


def match(
    new: Sequence[tuple[date, Hashable]], existing: Sequence[tuple[date, Hashable]]
) -> dict[int, int]:
    """Pair (day, amount)s of equal amount one to one, nearest days first: new index → existing."""
    free: dict[tuple[int, Hashable], deque[int]] = defaultdict(deque)
    for index, (day, amount) in enumerate(existing):
        free[day.toordinal(), amount].append(index)

    amounts = {amount for _, amount in existing}
    waiting = [
        (index, day.toordinal(), amount)
        for index, (day, amount) in enumerate(new)
        if amount in amounts
    ]
    pairs = {}
    for offset in _OFFSETS:
        for index, ordinal, amount in waiting:
            if candidates := free.get((ordinal + offset, amount)):
                pairs[index] = candidates.popleft()
        waiting = [row for row in waiting if row[0] not in pairs]
    return pairs
