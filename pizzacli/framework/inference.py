"""Infers facts about the rivals' hidden cards, by comparing the search's determinizations with uniform ones.

An inference is told if its probability is at least 75 %, and the history has raised it by 15 points.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from pizzacli.ai.search.model import Determinizer
from pizzacli.core.seeds import stream
from pizzacli.core.state import State

DETERMINIZATIONS = 300  # Determinizations of each kind, which give a probability within about 5 points.
_PROBABLE = 0.75
_LEAST_CHANGE = 0.15  # How much more probable a strong inference is than under uniform determinizations.


class HandInference(NamedTuple):
    """A statement about a rival's hand, with its estimated probability."""

    seat: int
    words: str  # For example, "holds no 7".
    chance: float
    before: float  # The probability if the rival's moves are ignored.
    clue: str  # The move that suggests it, such as "passed on 7", or "" if no single move does.
    matters: bool  # Whether it bears on the present decision.

    @property
    def is_strong(self) -> bool:
        """Whether the statement is probable, and the rival's moves have made it clearly more so."""
        return self.chance >= _PROBABLE and self.chance - self.before >= _LEAST_CHANGE


class Claim(NamedTuple):
    """A statement about a rival's hand that is yet to be tested. `holds` tests it on one hand."""

    seat: int
    words: str
    holds: Callable[[int], bool]
    clue: str = ""
    matters: bool = True


def evaluate_claims(
    view: State, determinizer: Determinizer, claims: Sequence[Claim], hand_of: Callable[[Any, int], int]
) -> list[HandInference]:
    """Estimates each claim's probability, and returns the strong ones. `hand_of` gives a seat's hand in a state."""
    if not claims:
        return []
    rng, deal, seats = stream(0, "reads"), view.copy(), {claim.seat for claim in claims}

    def chances(determinizer: Determinizer) -> list[float]:
        determinizer.observe(view)
        hands: dict[int, list[int]] = {seat: [] for seat in seats}
        for _ in range(DETERMINIZATIONS):
            deal.copy_from(view)
            determinizer.determinize(deal, rng)
            for seat in seats:
                hands[seat].append(hand_of(deal, seat))
        return [sum(map(claim.holds, hands[claim.seat])) / DETERMINIZATIONS for claim in claims]

    found = [
        HandInference(claim.seat, claim.words, chance, before, claim.clue, claim.matters)
        for claim, chance, before in zip(claims, chances(determinizer), chances(Determinizer()), strict=True)
    ]
    return [read for read in found if read.is_strong]
