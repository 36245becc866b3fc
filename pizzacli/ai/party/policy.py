"""Pizza Party for the search."""

from __future__ import annotations

import functools
from collections.abc import Sequence
from typing import ClassVar, Final, cast, final

from librt.random import Random
from librt.vecs import vec
from mypy_extensions import i64

from pizzacli.ai.making.candidates import UNIT
from pizzacli.ai.making.policy import FEATURES, MakingPolicy, rounds_needed
from pizzacli.ai.party.tactics import NO_WAY, WEIGHTS, Tactics, rules_of_thumb
from pizzacli.ai.search.ranking import Ranking
from pizzacli.arithmetic import cardset
from pizzacli.arithmetic.operators import SUMS
from pizzacli.arithmetic.recipe import PRINTED
from pizzacli.games import bits, pizzas
from pizzacli.games.bits import real
from pizzacli.games.making import MAKE, NO_TURN, PASS, REMEMBERED, MakingState
from pizzacli.games.party.state import HAND_SIZE, PartyState
from pizzacli.games.state import State, detail_of, encode

# About how many times as often as a skilled seat a plain one uses 0, 1, ... cards. It burns none to set the pace.
_PLAIN_ODDS: Final = vec[float]([1.0, 1.6, 2.2, 0.8, 0.1, 0.1])
_tactics_for: Final = functools.lru_cache(maxsize=2)(Tactics)  # its caches outlive a search


@final
class PartyPolicy(MakingPolicy):
    TACTICS: ClassVar[Sequence[float]] = [0.0] * WEIGHTS
    FEATURES: ClassVar[int] = FEATURES

    def __init__(self, state: State, tactics: list[float], weights: list[float]) -> None:
        options = cast(PartyState, state).options
        recipe = options.recipe
        is_learned = recipe.way != PRINTED and recipe.operators & SUMS == SUMS and options.scoring == pizzas.FLAT
        tactics = tactics if is_learned else rules_of_thumb()
        super().__init__(tactics, weights)
        self.tactics: Tactics = _tactics_for(recipe, tuple(tactics))
        if is_learned:
            self.fallibility = 0.006
        self.plain_share = 0.25
        self.plain_chances = vec[float]([0.0] * state.players)  # set by `watch`

    def watch(self, view: State) -> None:
        """Weighs whether each rival plays plainly, from how many cards it used in its turns."""
        turns = cast(PartyState, view).turns
        for seat in range(view.players):
            odds = 0.0 if seat == view.to_move else self.plain_share / (1.0 - self.plain_share)
            for place in range(seat * REMEMBERED, (seat + 1) * REMEMBERED):
                if turns[place] != NO_TURN:
                    odds *= _PLAIN_ODDS[min(i64(HAND_SIZE), cardset.size(detail_of(turns[place])))]
            self.plain_chances[seat] = odds / (1.0 + odds)

    def deal(self, view: State, rng: Random) -> None:
        super().deal(view, rng)
        self.plain = 0
        for seat in range(view.players):
            if rng.random() < self.plain_chances[seat]:
                self.plain |= bits.bit(seat)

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
                if bits.has(self.plain, table.to_move):
                    return encode(MAKE, cards)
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
