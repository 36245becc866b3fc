"""What the cards that the rivals played say about the cards that they still hold.

A seat is taken to choose among its cards by a softmax of their advantages. A hand that held a much more tempting
card than the one played is then unlikely, though never impossible.
"""

from __future__ import annotations

import math
from typing import Final, cast, final

from librt.random import Random
from librt.vecs import vec
from mypy_extensions import i64

from pizzacli.ai.search.model import Dealer
from pizzacli.core import bits
from pizzacli.core.state import MAX_PLAYERS, State, encode
from pizzacli.games.master.ai.policy import Chooser
from pizzacli.games.master.rules.cards import CARDS, KINDS, VALUES, card_kind, card_of, with_top
from pizzacli.games.master.rules.state import PLAY, TRICKS, MasterState

_TURNS: Final = 10  # of one seat in a round
_NOBODY: Final = MAX_PLAYERS  # holds the cards that were not dealt
_SOFTNESS: Final = 0.08  # the advantage that makes a card e times as likely; less would suit only the playout itself
_MOST_APPEAL: Final = 20.0  # people overlook things
_SWEEPS: Final = 2  # swaps tried for each hidden card
_GUESSES: Final = 2  # an advantage depends a little on the rest of the hand, so it is averaged over so many deals


@final
class MasterDealer(Dealer):
    def __init__(self, chooser: Chooser) -> None:
        self.chooser = chooser
        self.inference: Inference | None = None

    def watch(self, view: State) -> None:
        table = cast(MasterState, view)
        has_hints = table.step == TRICKS and table.remembered >= max(i64(1), table.trick_size)
        self.inference = Inference(table, self.chooser) if has_hints else None

    def deal(self, view: State, rng: Random) -> None:
        view.redeal(rng)
        if self.inference is not None:
            self.inference.sway(cast(MasterState, view), rng)


@final
class Inference:
    """Rows go by `seat * _TURNS + turn`. A card's appeal at a turn is its odds against the card then played."""

    def __init__(self, view: MasterState, chooser: Chooser) -> None:
        self.hidden = view.unseen
        self.held = vec[i64]([0] * (MAX_PLAYERS * _TURNS))  # the cards surely held at each turn
        self.turns = vec[i64]([0] * (_NOBODY + 1))
        self.appeal = vec[float]([0.0] * (MAX_PLAYERS * _TURNS * CARDS))
        self.known = vec[float]([0.0] * (MAX_PLAYERS * _TURNS))  # the appeal of the `held` cards
        self.sums = vec[float]([0.0] * (MAX_PLAYERS * _TURNS))  # the same of the whole hand, in the deal being made
        self.cards = vec[i64]([0] * CARDS)  # the hidden cards of that deal,
        self.holders = vec[i64]([0] * CARDS)  # and who has each
        rng = Random(0)
        for _guess in range(i64(_GUESSES)):
            board = view.copy()
            board.redeal(rng)
            self._replay(view, board, chooser)
        for seat in range(view.players):
            for row in range(seat * _TURNS, seat * _TURNS + self.turns[seat]):
                self._weigh(row)

    def _replay(self, view: MasterState, board: MasterState, chooser: Chooser) -> None:
        """Adds to `appeal` how much more advantage each card had than the one played, going by this deal."""
        for seat in range(view.players):
            self.turns[seat] = 0
        for index in range(rewind(board), view.remembered):
            seat = board.to_move
            played = view.plays[index]
            if view.seats[seat].unknown:
                row = seat * _TURNS + self.turns[seat]
                self.turns[seat] += 1
                self.held[row] = board.seats[seat].hand & ~self.hidden
                chooser.look(board)
                chosen = chooser.advantage(board, encode(PLAY, played))
                for card in range(i64(CARDS)):
                    if bits.has(self.hidden | self.held[row], card):
                        self.appeal[row * CARDS + card] += (
                            chooser.advantage(board, encode(PLAY, card)) - chosen
                        ) / _GUESSES
            board.apply(encode(PLAY, played))

    def _weigh(self, row: i64) -> None:
        for card in range(i64(CARDS)):
            odds = min(_MOST_APPEAL, math.exp(self.appeal[row * CARDS + card] / _SOFTNESS))
            self.appeal[row * CARDS + card] = odds
            if bits.has(self.held[row], card):
                self.known[row] += odds

    def sway(self, deal: MasterState, rng: Random) -> None:
        """Turns a fair deal into a likely one, by swaps that Metropolis's rule accepts."""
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
        """Lists a holder's hidden cards from this place on, and returns the next free place."""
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
                self.sums[row] += self.appeal[row * CARDS + card]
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
        """How many times less likely the holder's plays are with the new card in place of the old."""
        before = after = 1.0
        for row in range(holder * _TURNS, holder * _TURNS + self.turns[holder]):
            before *= self.sums[row]
            after *= self.sums[row] + self.appeal[row * CARDS + new] - self.appeal[row * CARDS + old]
        return after / before

    def _trade(self, holder: i64, old: i64, new: i64) -> None:
        for row in range(holder * _TURNS, holder * _TURNS + self.turns[holder]):
            self.sums[row] += self.appeal[row * CARDS + new] - self.appeal[row * CARDS + old]


def rewind(board: MasterState) -> i64:
    """Takes back every trick that is remembered from its lead on. Returns the place in `plays` of the first lead."""
    start = board.remembered - board.trick_size
    board.to_move = (board.to_move - board.trick_size) % board.players
    _give_back(board, start, board.trick_size)
    while start >= board.players:
        start -= board.players
        taker = board.to_move
        board.trick_size = 0
        for index in range(board.players):
            board.add_to_trick(index, board.plays[start + index])
            _unstack(board, taker, board.plays[start + board.players - 1 - index])
        board.to_move = (taker - board.taker) % board.players
        _give_back(board, start, board.players)
    board.trick = 0
    board.trick_size = 0
    board.remembered = 0
    return start


def _give_back(board: MasterState, start: i64, cards: i64) -> None:
    """Returns the cards of a trick that the seat to move led."""
    for index in range(cards):
        card = bits.bit(board.plays[start + index])
        board.seats[(board.to_move + index) % board.players].hand |= card
        board.played &= ~card


def _unstack(board: MasterState, seat: i64, card: i64) -> None:
    """A file may leave covered cards out of a stack. What is then uncovered counts as 0."""
    kind = card_kind(card)
    stack = board.stacks[seat * KINDS + kind] >> 4
    board.stacks[seat * KINDS + kind] = stack
    value = ((stack & 15) - 1) % VALUES if stack else i64(0)
    board.seats[seat].tops = with_top(board.seats[seat].tops, card_of(kind, value))
