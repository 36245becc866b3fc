"""Lists the moves of Pizza Love quickly. Empty slots are all alike, so only the first is used."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from pizzacli.arithmetic import cardset
from pizzacli.arithmetic.cardset import HIGHEST
from pizzacli.games import bits
from pizzacli.games.love import moves
from pizzacli.games.love.makings import makings
from pizzacli.games.love.moves import ACTING, END, GIFT, PLACE, PLACING, STORE, SWAP
from pizzacli.games.love.state import LoveState
from pizzacli.games.love.storage import ALL_SLOTS, SLOTS
from pizzacli.games.state import encode

_MOST_MOVES: Final = 1400  # 225 exchanges with each rival, and the rest


def first_of_its_kind(state: LoveState, slot: i64) -> i64:
    """The mover's first empty slot, if this one is empty."""
    empty = ALL_SLOTS & ~state.storage.filled(state.to_move)
    return bits.lowest(empty) if bits.has(empty, slot) else slot


@final
class Lister:
    """It uses only the cards that are known to be in the mover's hand."""

    def __init__(self) -> None:
        self.moves = vec[i64]([0] * _MOST_MOVES)
        self.size: i64 = 0
        self._groups = vec[i64]([0] * (ALL_SLOTS + 1))

    def _add(self, move: i64) -> None:
        self.moves[self.size] = move
        self.size += 1

    def fill(self, state: LoveState) -> None:
        self.size = 0
        seat = state.to_move
        if state.step == PLACING:
            self._add_puttings(state, PLACE, state.to_place)
        elif state.step == ACTING:
            for making in makings(state, state.pizza[seat], state.hands[seat].cards):
                self._add(making)
            self._add_puttings(state, STORE, state.hands[seat].cards)
            if state.hands[seat].is_empty():
                self._add(END)
            if not state.swapped:
                self._add(SWAP)
            if state.exchanges < state.options.max_exchanges:
                self._add_exchanges(state)
        else:
            for other in range(state.players):
                if other != seat:
                    self._add(encode(GIFT, other))

    def _add_puttings(self, state: LoveState, kind: i64, cards: i64) -> None:
        filled = state.storage.filled(state.to_move)
        slots = filled | (filled + 1) & ALL_SLOTS
        for card in range(i64(HIGHEST + 1)):
            for slot in range(i64(SLOTS) if cardset.count(cards, card) else i64(0)):
                if bits.has(slots, slot):
                    self._add(moves.putting(kind, card, slot))

    def _add_exchanges(self, state: LoveState) -> None:
        seat, storage, barter = state.to_move, state.storage, state.options.barter
        filled = storage.filled(seat)
        for own in range(i64(1), ALL_SLOTS + 1):
            self._groups[own] = i64(0) if own & ~filled else storage.group(seat, own)
        for partner in range(state.players if filled else i64(0)):
            open_slots = storage.filled(partner) if partner != seat else i64(0)
            for theirs in range(i64(1), open_slots + 1):
                if theirs & ~open_slots == 0:
                    taken = storage.group(partner, theirs)
                    for own in range(i64(1), filled + 1):
                        if self._groups[own] and barter.allows(self._groups[own], taken):
                            self._add(moves.exchange(own, partner, theirs))
