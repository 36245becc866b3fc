"""Finds exchanges, and perhaps a pizza, that turn the players' storages into the ones that the user has seen.

Once it is fixed which cards change hands, each seat arranges its slots independently of the others. So the search
branches only on the cards that are exchanged, and carries along all the storages that each seat could have by then.
It deepens iteratively, and drops a storage with more wrong cards on a slot than the remaining moves can take off.
"""

import functools
import itertools
from collections.abc import Iterator
from typing import NamedTuple

from pizzacli.arithmetic import cardset
from pizzacli.core import bits
from pizzacli.core.toppings import UNKNOWN_CARD
from pizzacli.games.love.rules import moves
from pizzacli.games.love.rules.moves import DEPTH_BITS, PLACE, PLACING
from pizzacli.games.love.rules.state import LoveState
from pizzacli.games.love.rules.storage import ALL_SLOTS, SLOTS

Stacks = tuple[tuple[int, ...], ...]  # One seat's slots, each from bottom to top.
# The storages that a seat could have, each with how it came about. An exchange adds the set of slots that were
# lifted and then the PLACE moves, and a pizza adds its MAKE.
Storages = dict[Stacks, tuple[int, ...]]

_MOST_STEPS = 300_000  # The search gives up after looking at so many storages, which takes about a second.


class Making(NamedTuple):
    """The card sets that went into a pizza."""

    from_hand: int
    from_slots: int
    ends_game: bool


class _Exchange(NamedTuple):
    partner: int
    given: int
    taken: int


class TooManyMovesError(Exception):
    """The search has given up."""


def stacks_of(state: LoveState, seat: int) -> Stacks:
    return tuple(tuple(state.storage.cards(seat * SLOTS + slot)) for slot in range(SLOTS))


def known_cards(stacks: Stacks) -> int:
    return cardset.pack([card for stack in stacks for card in stack if card != UNKNOWN_CARD])


def replaced(stacks: Stacks, slot: int, stack: tuple[int, ...]) -> Stacks:
    return (*stacks[:slot], stack, *stacks[slot + 1 :])


@functools.lru_cache(maxsize=4096)
def _wrong(stack: tuple[int, ...], goal: tuple[int, ...]) -> int:
    """Returns how many cards must come off a stack before it can be built up to the goal."""
    return next(count for count in itertools.count() if goal[: len(stack) - count] == stack[: len(stack) - count])


def find_moves(state: LoveState, goal: list[Stacks], making: Making | None, exchanges: int) -> list[int] | None:
    """Returns moves of this turn that lead to the goal with at most so many more exchanges, or None if none do."""
    return _Search(state, goal).run(making, exchanges)


class _Search:
    def __init__(self, state: LoveState, goal: list[Stacks]) -> None:
        self.state, self.goal, self.mover, self.steps = state, goal, state.turn, 0

    def run(self, making: Making | None, left: int) -> list[int] | None:
        state = self.state
        table: list[Storages] = [{stacks_of(state, seat): ()} for seat in range(state.players)]
        waiting = [(state.to_move, state.to_place), (state.partner, state.partner_gets)]
        waiting = waiting if state.step == PLACING else []
        for seat, cards in waiting:
            table[seat] = self._placed(seat, table[seat], cards, left, making)
        found = self._visit(table, left, making, ())
        if found is None:
            return None
        events, paths = found
        line = [move for seat, cards in waiting for move in itertools.islice(paths[seat], cardset.size(cards))]
        own = paths[self.mover]
        for event in events:
            if event is None:
                line.append(next(own))
            else:
                theirs = paths[event.partner]
                line.append(moves.exchange(next(own), event.partner, next(theirs)))
                line += itertools.islice(own, cardset.size(event.taken))
                line += itertools.islice(theirs, cardset.size(event.given))
        return line

    def _visit(
        self, table: list[Storages], left: int, making: Making | None, events: tuple[_Exchange | None, ...]
    ) -> tuple[tuple[_Exchange | None, ...], list[Iterator[int]]] | None:
        """Returns the events that reach the goal, in which None is the pizza, and what each seat does in them."""
        if not all(table):
            return None
        if making is None and all(goal in storages for goal, storages in zip(self.goal, table, strict=True)):
            return events, [iter(storages[goal]) for goal, storages in zip(self.goal, table, strict=True)]
        if making:
            after, rest = table.copy(), 0 if making.ends_game else left
            after[self.mover] = self._made(table[self.mover], making, rest)
            if found := self._visit(after, rest, None, (*events, None)):
                return found
        for exchange, after in self._exchanges(table, left - 1, making) if left else ():
            if found := self._visit(after, left - 1, making, (*events, exchange)):
                return found
        return None

    def _exchanges(
        self, table: list[Storages], left: int, making: Making | None
    ) -> Iterator[tuple[_Exchange, list[Storages]]]:
        """Yields the exchanges after which `left` more may still reach the goal, each with the table that it leaves."""
        rivals = [seat for seat in range(self.state.players) if seat != self.mover]
        unfinished = {seat for seat in rivals if self.goal[seat] not in table[seat]}
        own = self._lifted(self.mover, table[self.mover], left, making)
        for partner in rivals:
            spare = left - len(unfinished - {partner})  # So many of the later exchanges can be with this partner.
            theirs = self._lifted(partner, table[partner], spare, None) if spare >= 0 else {}
            gain = known_cards(self.goal[partner]) - known_cards(next(iter(table[partner])))
            for given, taken in sorted(itertools.product(own, theirs), key=lambda pair: cardset.size(sum(pair))):
                if (spare or given - taken == gain) and self.state.options.barter.allows(given, taken):
                    after = table.copy()
                    after[partner] = self._placed(partner, theirs[taken], given, spare, None)
                    if after[partner]:
                        after[self.mover] = self._placed(self.mover, own[given], taken, left, making)
                        yield _Exchange(partner, given, taken), after

    def _can_reach(self, seat: int, stacks: Stacks, left: int, making: Making | None) -> bool:
        """Returns whether `left` exchanges and the pizza could take all wrong cards off the seat's slots."""
        self.steps += 1
        if self.steps > _MOST_STEPS:
            raise TooManyMovesError
        for_pizza = cardset.size(making.from_slots) if making and seat == self.mover else 0
        return sum(wrong - left for wrong in map(_wrong, stacks, self.goal[seat]) if wrong > left) <= for_pizza

    def _lifted(self, seat: int, storages: Storages, left: int, making: Making | None) -> dict[int, Storages]:
        """Returns each card set that the seat could give, with the storages that remain."""
        found: dict[int, Storages] = {}
        for stacks, path in storages.items():
            filled = bits.mask_of([slot for slot, stack in enumerate(stacks) if stack and stack[-1] != UNKNOWN_CARD])
            for slots in (slots for slots in range(1, ALL_SLOTS + 1) if not slots & ~filled):
                rest = tuple(stack[:-1] if bits.has(slots, slot) else stack for slot, stack in enumerate(stacks))
                if self._can_reach(seat, rest, left, making):
                    cards = cardset.pack([stacks[slot][-1] for slot in bits.members(slots)])
                    found.setdefault(cards, {}).setdefault(rest, (*path, slots))
        return found

    def _placed(self, seat: int, storages: Storages, cards: int, left: int, making: Making | None) -> Storages:
        """Returns the storages that result from putting the cards on the seat's slots in any order."""
        partial = {(stacks, cards): path for stacks, path in storages.items()}
        for _ in range(cardset.size(cards)):
            partial = {
                (after, rest - cardset.one(card)): (*path, moves.putting(PLACE, card, slot))
                for (stacks, rest), path in partial.items()
                for card in dict.fromkeys(cardset.unpack(rest))
                for slot in range(SLOTS)
                if self._can_reach(seat, after := replaced(stacks, slot, (*stacks[slot], card)), left, making)
            }
        return {stacks: path for (stacks, _), path in partial.items()}

    def _made(self, storages: Storages, making: Making, left: int) -> Storages:
        """Returns the storages that result from taking the pizza's cards off the mover's slots."""
        found: Storages = {}
        toppings = bits.mask_of(cardset.unpack(cardset.plain(making.from_hand)))
        fantasy = cardset.count(making.from_hand, cardset.FANTASY)
        for slots in itertools.combinations_with_replacement(range(SLOTS), cardset.size(making.from_slots)):
            if not self.state.options.dig and len(set(slots)) < len(slots):
                continue
            move = moves.making(toppings, fantasy, sum(1 << slot * DEPTH_BITS for slot in slots))
            for stacks, path in storages.items():
                rest = tuple(stack[: max(0, len(stack) - slots.count(slot))] for slot, stack in enumerate(stacks))
                is_right = known_cards(stacks) - known_cards(rest) == making.from_slots
                if self._can_reach(self.mover, rest, left, None) and is_right:
                    found.setdefault(rest, (*path, move))
        return found
