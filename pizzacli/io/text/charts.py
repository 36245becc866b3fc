"""Charts in one line of text."""

from collections.abc import Iterable

_BARS = "▁▂▃▄▅▆▇█"


def bars(shares: Iterable[float]) -> str:
    """A bar for each number from 0 to 1."""
    return "".join(_BARS[min(len(_BARS) - 1, int(share * len(_BARS)))] for share in shares)
