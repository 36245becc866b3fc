"""Pizza Party for the search."""

from __future__ import annotations

import functools
from collections.abc import Sequence
from typing import ClassVar, Final, cast, final

from librt.random import Random
from mypy_extensions import i64

from pizzacli.ai.making.candidates import UNIT
from pizzacli.ai.making.policy import FEATURES, MakingPolicy, rounds_needed
from pizzacli.ai.party.tactics import NO_WAY, WEIGHTS, Tactics
from pizzacli.ai.search.ranking import Ranking
from pizzacli.arithmetic import cardset
from pizzacli.games import bits, pizzas
from pizzacli.games.bits import real
from pizzacli.games.making import MAKE, PASS, MakingState
from pizzacli.games.party.state import HAND_SIZE, PartyState
from pizzacli.games.state import State, detail_of, encode

_tactics_for: Final = functools.lru_cache(maxsize=2)(Tactics)  # its caches outlive a search


@final
class PartyPolicy(MakingPolicy):
    TACTICS: ClassVar[Sequence[float]] = [0.0] * WEIGHTS
    FEATURES: ClassVar[int] = FEATURES

    def __init__(self, state: State, tactics: list[float], weights: list[float]) -> None:
        super().__init__(tactics, weights)
        self.tactics: Tactics = _tactics_for(cast(PartyState, state).recipe, tuple(tactics))
        self.fallibility = 0.006

    def rank(self, state: State, ranking: Ranking) -> None:
        table = cast(PartyState, state)
        hand = table.hands[table.to_move].cards
        candidates = self.tactics.candidates
        self.tactics.look(table)
        candidates.find(hand, table.pizza)
        for index in range(candidates.size):
            cards = candidates.sets[index]
            ranking.offer(encode(MAKE, cards), self._merit(cardset.size(cards), self.tactics.worth(hand - cards)))
        ranking.offer(PASS, self._merit(0, self.tactics.worth(hand)))

    def _merit(self, used: i64, worth: i64) -> float:
        return self.tactics.pace(used, self.taste) + real(worth) / UNIT

    def choose(self, state: State) -> i64:
        table = cast(PartyState, state)
        self.tactics.look(table)
        row = self.tactics.shortlist(table.hands[table.to_move].cards, table.pizza)
        best: i64 = PASS
        best_merit = self._merit(0, self.tactics.shortlists.slots[row])
        for used in range(i64(1), HAND_SIZE + 1):
            cards = self.tactics.shortlists.slots[row + 2 * used - 1]
            if cards != NO_WAY:
                merit = self._merit(used, self.tactics.shortlists.slots[row + 2 * used])
                if merit > best_merit or (merit == best_merit and best == PASS):
                    best = encode(MAKE, cards)
                    best_merit = merit
        return best

    def describe_move(self, state: State, move: i64) -> None:
        table = cast(PartyState, state)
        self.tactics.look(table)
        self.tactics.pace(cardset.size(detail_of(move)), self.taste)
        self.tactics.describe(table.hands[table.to_move].cards - detail_of(move), self.taste)

    def likelihood(self, state: MakingState, seat: i64, hand: i64, pizza: i64, cards: i64) -> float:
        """Whoever can make the pizza nearly always does."""
        return 0.0 if cards == 0 and bits.has(self.tactics.demands(hand, HAND_SIZE), pizzas.DEMAND[pizza]) else 1.0

    def drawn_after(self, cards: i64, held: i64) -> i64:
        return min(held, max(i64(0), held + cardset.size(cards) - HAND_SIZE))

    def greedy(self, view: State, rng: Random) -> i64:
        """The fewest cards, and of those the fewest fantasy cards."""
        for cards in cast(PartyState, view).ways().sets():
            return encode(MAKE, cards)
        return PASS

    def distance(self, state: MakingState, seat: i64) -> float:
        return rounds_needed(state, seat, cast(PartyState, state).options.rounds_to_win)
