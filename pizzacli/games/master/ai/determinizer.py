"""Samples the rivals' hidden cards so that they fit the cards that those rivals have played.

A seat is assumed to choose its card by a softmax over the playout policy's advantages. A hand that held a much better
card than the one played is then unlikely, though never impossible.
"""

from __future__ import annotations

import math
from typing import Final, cast, final

from librt.random import Random
from librt.vecs import vec
from mypy_extensions import i64

from pizzacli.ai.search.model import Determinizer
from pizzacli.core import bits
from pizzacli.core.state import MAX_PLAYERS, State, encode
from pizzacli.games.master.ai.policy import PlayoutPolicy
from pizzacli.games.master.rules.cards import CARDS, KINDS, VALUES, card_kind, card_of, with_top
from pizzacli.games.master.rules.state import PLAY, TRICKS, MasterState

_TURNS: Final = 10  # The most cards that a seat plays in a round.
_NOBODY: Final = MAX_PLAYERS  # The holder of the cards that were not dealt.
_TEMPERATURE: Final = 0.08  # The softmax's temperature. A lower one would fit only rivals who play like the policy.
_MOST_ODDS: Final = 20.0  # The cap on a card's odds against the card played, since people overlook good cards.
_SWEEPS: Final = 2  # How many swaps are tried for each hidden card.
_DETERMINIZATIONS: Final = 2  # An advantage depends a little on the rest of the hand, so it is averaged over this many.


@final
class MasterDeterminizer(Determinizer):
    def __init__(self, policy: PlayoutPolicy) -> None:
        self.policy = policy
        self.inference: HandInference | None = None

    def observe(self, view: State) -> None:
        table = cast(MasterState, view)
        has_history = table.step == TRICKS and table.remembered >= max(i64(1), table.trick_size)
        self.inference = HandInference(table, self.policy) if has_history else None

    def determinize(self, view: State, rng: Random) -> None:
        view.determinize(rng)
        if self.inference is not None:
            self.inference.resample(cast(MasterState, view), rng)


@final
class HandInference:
    """The likelihood of the rivals' plays given their hands, with a Metropolis sampler for those hands.

    Each past play has a row, `seat * _TURNS + turn`. `odds[row * CARDS + card]` says how many times likelier that card
    was to be chosen than the one played. So the play's probability is 1 over the sum of the odds of the hand.
    """

    def __init__(self, view: MasterState, policy: PlayoutPolicy) -> None:
        self.hidden = view.unseen
        self.held = vec[i64]([0] * (MAX_PLAYERS * _TURNS))  # The cards known to have been in the hand, by row.
        self.turns = vec[i64]([0] * (_NOBODY + 1))
        self.odds = vec[float]([0.0] * (MAX_PLAYERS * _TURNS * CARDS))
        self.known = vec[float]([0.0] * (MAX_PLAYERS * _TURNS))  # The sum of the odds of the `held` cards.
        self.sums = vec[float]([0.0] * (MAX_PLAYERS * _TURNS))  # The sum for the whole hand, in the current sample.
        self.cards = vec[i64]([0] * CARDS)  # The hidden cards of the current sample.
        self.holders = vec[i64]([0] * CARDS)  # The seat that holds each of `cards`.
        rng = Random(0)
        for _guess in range(i64(_DETERMINIZATIONS)):
            state = view.copy()
            state.determinize(rng)
            self._replay(view, state, policy)
        for seat in range(view.players):
            for row in range(seat * _TURNS, seat * _TURNS + self.turns[seat]):
                self._to_odds(row)

    def _replay(self, view: MasterState, state: MasterState, policy: PlayoutPolicy) -> None:
        """Replays the round on one determinization, and adds each card's advantage over the card played to `odds`."""
        for seat in range(view.players):
            self.turns[seat] = 0
        for index in range(rewind(state), view.remembered):
            seat = state.to_move
            played = view.plays[index]
            if view.seats[seat].unknown:
                row = seat * _TURNS + self.turns[seat]
                self.turns[seat] += 1
                self.held[row] = state.seats[seat].hand & ~self.hidden
                policy.prepare(state)
                chosen = policy.advantage(state, encode(PLAY, played))
                for card in range(i64(CARDS)):
                    if bits.has(self.hidden | self.held[row], card):
                        self.odds[row * CARDS + card] += (
                            policy.advantage(state, encode(PLAY, card)) - chosen
                        ) / _DETERMINIZATIONS
            state.apply(encode(PLAY, played))

    def _to_odds(self, row: i64) -> None:
        """Converts a row of `odds` from differences in advantage to odds."""
        for card in range(i64(CARDS)):
            odds = min(_MOST_ODDS, math.exp(self.odds[row * CARDS + card] / _TEMPERATURE))
            self.odds[row * CARDS + card] = odds
            if bits.has(self.held[row], card):
                self.known[row] += odds

    def resample(self, deal: MasterState, rng: Random) -> None:
        """Turns a uniform determinization into a likely one, by swapping hidden cards under the Metropolis rule."""
        size: i64 = 0
        for seat in range(deal.players):
            size = self._gather(size, seat, deal.seats[seat].hand & self.hidden)
        size = self._gather(size, _NOBODY, deal.unseen)
        for step in range(_SWEEPS * size):
            first, second = step % size, rng.randrange(size)
            if self.holders[first] != self.holders[second]:
                self._try_swap(first, second, rng)
        deal.unseen = 0
        for seat in range(deal.players):
            deal.seats[seat].hand &= ~self.hidden
        for place in range(size):
            if self.holders[place] == _NOBODY:
                deal.unseen |= bits.bit(self.cards[place])
            else:
                deal.seats[self.holders[place]].hand |= bits.bit(self.cards[place])

    def _gather(self, size: i64, holder: i64, cards: i64) -> i64:
        """Writes a holder's hidden cards into `cards` from index `size` on, and returns the next free index."""
        rows = holder * _TURNS
        for row in range(rows, rows + self.turns[holder]):
            self.sums[row] = self.known[row]
        while cards:
            card = bits.lowest(cards)
            cards &= cards - 1
            self.cards[size] = card
            self.holders[size] = holder
            size += 1
            for row in range(rows, rows + self.turns[holder]):
                self.sums[row] += self.odds[row * CARDS + card]
        return size

    def _try_swap(self, first: i64, second: i64, rng: Random) -> None:
        a, b = self.cards[first], self.cards[second]
        against = self._odds_against(self.holders[first], a, b) * self._odds_against(self.holders[second], b, a)
        if against <= 1.0 or rng.random() * against < 1.0:
            self._trade(self.holders[first], a, b)
            self._trade(self.holders[second], b, a)
            self.cards[first] = b
            self.cards[second] = a

    def _odds_against(self, holder: i64, old: i64, new: i64) -> float:
        """Returns how many times less likely the holder's plays are with the new card in place of the old."""
        before = after = 1.0
        for row in range(holder * _TURNS, holder * _TURNS + self.turns[holder]):
            before *= self.sums[row]
            after *= self.sums[row] + self.odds[row * CARDS + new] - self.odds[row * CARDS + old]
        return after / before

    def _trade(self, holder: i64, old: i64, new: i64) -> None:
        for row in range(holder * _TURNS, holder * _TURNS + self.turns[holder]):
            self.sums[row] += self.odds[row * CARDS + new] - self.odds[row * CARDS + old]


def rewind(state: MasterState) -> i64:
    """Takes back every trick that is remembered from its lead on. Returns the index in `plays` of the first lead."""
    start = state.remembered - state.trick_size
    state.to_move = (state.to_move - state.trick_size) % state.players
    _give_back(state, start, state.trick_size)
    while start >= state.players:
        start -= state.players
        taker = state.to_move
        state.trick_size = 0
        for index in range(state.players):
            state.add_to_trick(index, state.plays[start + index])
            _unstack(state, taker, state.plays[start + state.players - 1 - index])
        state.to_move = (taker - state.taker) % state.players
        _give_back(state, start, state.players)
    state.trick = 0
    state.trick_size = 0
    state.remembered = 0
    return start


def _give_back(state: MasterState, start: i64, cards: i64) -> None:
    """Puts the cards of a trick back into the hands. The seat to move must be the one that led it."""
    for index in range(cards):
        card = bits.bit(state.plays[start + index])
        state.seats[(state.to_move + index) % state.players].hand |= card
        state.played &= ~card


def _unstack(state: MasterState, seat: i64, card: i64) -> None:
    """Removes a stack's top card. If the card below it is unknown or was left out of the file, it counts as 0."""
    kind = card_kind(card)
    stack = state.stacks[seat * KINDS + kind] >> 4
    state.stacks[seat * KINDS + kind] = stack
    value = ((stack & 15) - 1) % VALUES if stack else i64(0)
    state.seats[seat].tops = with_top(state.seats[seat].tops, card_of(kind, value))
