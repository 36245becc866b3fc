"""What the rivals' moves say of their hidden cards: the deals that the search plays, set against fair deals."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from pizzacli.ai.search.model import Dealer
from pizzacli.core.seeds import stream
from pizzacli.core.state import State

DEALS = 300  # of each sort, which gives a chance within about 5 points
_PROBABLE = 0.75
_LEAST_CHANGE = 0.15  # against fair deals


class Read(NamedTuple):
    seat: int
    words: str  # "holds no 7"
    chance: float
    before: float  # without the history
    clue: str  # "passed on 7", or "" where no one move shows it
    matters: bool  # to the decision at hand

    @property
    def is_strong(self) -> bool:
        return self.chance >= _PROBABLE and self.chance - self.before >= _LEAST_CHANGE


class Claim(NamedTuple):
    """Something that may be true of a rival's hand."""

    seat: int
    words: str
    holds: Callable[[int], bool]
    clue: str = ""
    matters: bool = True


def weigh(view: State, dealer: Dealer, claims: Sequence[Claim], hand_of: Callable[[Any, int], int]) -> list[Read]:
    """The claims that the history has made strong."""
    if not claims:
        return []
    rng, deal, seats = stream(0, "reads"), view.copy(), {claim.seat for claim in claims}

    def chances(dealer: Dealer) -> list[float]:
        dealer.watch(view)
        hands: dict[int, list[int]] = {seat: [] for seat in seats}
        for _ in range(DEALS):
            deal.copy_from(view)
            dealer.deal(deal, rng)
            for seat in seats:
                hands[seat].append(hand_of(deal, seat))
        return [sum(map(claim.holds, hands[claim.seat])) / DEALS for claim in claims]

    found = [
        Read(claim.seat, claim.words, chance, before, claim.clue, claim.matters)
        for claim, chance, before in zip(claims, chances(dealer), chances(Dealer()), strict=True)
    ]
    return [read for read in found if read.is_strong]
