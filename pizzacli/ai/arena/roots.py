"""Where a rising function of one number reaches zero."""

from collections.abc import Callable


def root(rising: Callable[[float], float], tolerance: float) -> float:
    """By bisection. The function is negative just above 0, and is never called at 0."""
    low, high = 0.0, 1.0
    while rising(high) < 0:
        low, high = high, 2 * high
    while high - low > tolerance:
        middle = (low + high) / 2
        low, high = (middle, high) if rising(middle) < 0 else (low, middle)
    return (low + high) / 2
