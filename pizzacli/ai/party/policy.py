"""Pizza Party for the search.

A playout always makes the pizza if it can. It keeps the cards that make the most pizzas later, burns cards
to hurry the end when it leads, and spares them when it trails or the pile is gone.
"""

from __future__ import annotations

import functools
from typing import ClassVar, Final, cast, final

from librt.random import Random
from librt.vecs import vec
from mypy_extensions import i64

from pizzacli.ai.making.candidates import ODDS
from pizzacli.ai.making.policy import FEATURES, UNIT, MakingPolicy, rounds_needed
from pizzacli.ai.search.ranking import Ranking
from pizzacli.arithmetic import cardset
from pizzacli.arithmetic.cache import MISSING, Cache
from pizzacli.arithmetic.cardset import FANTASY, HIGHEST
from pizzacli.arithmetic.recipe import Recipe
from pizzacli.games import pizzas
from pizzacli.games.bits import real
from pizzacli.games.making import MAKE, PASS, MakingState
from pizzacli.games.party.state import HAND_SIZE, PartyState
from pizzacli.games.state import State, encode

_START: Final[tuple[float, ...]] = (
    *(1.0, 1.0, 1.0),  # keeping cards that make every pizza; with the pile long, short or empty
    *(0.5, 0.5, 0.5),  # keeping a fantasy card
    *(0.5, 0.5, 0.5),  # keeping a different value
    *(0.0, 0.0, 0.0),  # keeping ten points of face value
    *(0.0, 0.0, 0.5),  # keeping any card when behind,
    *(0.0, 0.0, 0.5),  # when level,
    *(-0.5, -0.5, 0.5),  # and when ahead
)
_PHASES: Final = 3
_SHORT_PILE: Final = 8


@final
class Tactics:
    """A mood is a phase of the round and a stance. It decides what the cards left in the hand are worth."""

    def __init__(self, recipe: Recipe, weights: tuple[float, ...]) -> None:
        self.recipe = recipe
        self.weights = vec[i64]([round(weight * UNIT) for weight in weights])
        self.choices = Cache(17)
        self._reach = Cache(13)

    def worth(self, kept: i64, mood: i64) -> i64:
        phase = mood % _PHASES
        worth = 3 * self.weights[phase] * ODDS.covered(self._demands(kept)) // pizzas.PIZZAS
        worth += self.weights[_PHASES + phase] * cardset.count(kept, FANTASY)
        worth += self.weights[2 * _PHASES + phase] * cardset.different(kept) // 2
        worth += self.weights[3 * _PHASES + phase] * cardset.points(cardset.plain(kept)) // 10
        return worth + self.weights[4 * _PHASES + mood] * cardset.size(kept)

    def _demands(self, hand: i64) -> i64:
        """Those that some part of the hand meets."""
        known = self._reach.get(hand)
        if known != MISSING:
            return known
        demands = self.recipe.profile(hand)
        for card in range(i64(HIGHEST + 1)):
            if cardset.count(hand, card):
                demands |= self._demands(hand - cardset.one(card))
        return self._reach.put(hand, demands)


_tactics_for: Final = functools.lru_cache(maxsize=2)(Tactics)


def _mood(state: PartyState) -> i64:
    lead: i64 = HAND_SIZE
    for seat in range(state.players):
        if seat != state.to_move:
            lead = min(lead, state.points[state.to_move] + state.stake() - state.points[seat])
    phase = i64(0) if state.deck.pile > _SHORT_PILE else i64(1) if state.deck.pile else i64(2)
    return (i64(0) if lead < 1 else i64(1) if lead == 1 else i64(2)) * _PHASES + phase


def _key(hand: i64, pizza: i64, mood: i64) -> i64:
    """A hand holds under eight of a card, so the mood fits in its counts' unused high bits."""
    return (hand | (mood & 3) << 3 | (mood >> 2) << 8) << 6 | pizzas.DEMAND[pizza]


@final
class PartyPolicy(MakingPolicy):
    TACTICS: ClassVar[tuple[float, ...]] = _START
    FEATURES: ClassVar[int] = FEATURES

    def __init__(self, state: State, tactics: list[float], weights: list[float]) -> None:
        super().__init__(state, weights)
        self.tactics: Tactics = _tactics_for(cast(PartyState, state).recipe, tuple(tactics))

    def rank(self, state: State, ranking: Ranking) -> None:
        table = cast(PartyState, state)
        hand = table.hands[table.to_move].cards
        mood = _mood(table)
        self.candidates.find(hand, table.pizza)
        for index in range(self.candidates.size):
            cards = self.candidates.sets[index]
            ranking.offer(encode(MAKE, cards), real(self.tactics.worth(hand - cards, mood)))
        ranking.offer(PASS, -1e9)

    def choose(self, state: State, rng: Random) -> i64:
        table = cast(PartyState, state)
        key = _key(table.hands[table.to_move].cards, table.pizza, _mood(table))
        move = self.tactics.choices.get(key)
        return move if move != MISSING else self.tactics.choices.put(key, super().choose(state, rng))

    def greedy(self, view: State, rng: Random) -> i64:
        """The fewest cards, and of those the fewest fantasy cards."""
        for cards in cast(PartyState, view).ways().sets():
            return encode(MAKE, cards)
        return PASS

    def distance(self, state: MakingState, seat: i64) -> float:
        return rounds_needed(state, seat, cast(PartyState, state).options.rounds_to_win)
