"""A CP-SAT model of a turn that makes given pizzas with a given number of exchanges.

The turn is a list of events: the exchanges, the last pizza, and for a first pizza a moment before and after each
exchange. Every card that could be in the mover's storage leaves it at one event or none. A card can only leave
once those on it have: the cards that lay on it from the start, and those that came to its slot later.
"""

import itertools
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from pizzacli.arithmetic import cardset
from pizzacli.arithmetic.cardset import FANTASY
from pizzacli.core import pizzas
from pizzacli.games.love.rules.state import LoveState
from pizzacli.games.love.rules.storage import SLOTS
from pizzacli.solver.cpsat import cp_model
from pizzacli.solver.love.graph import ExchangeGraph, Group
from pizzacli.solver.love.supply import Goal, open_tops, reachable

Bool = cp_model.IntVar
Sum = cp_model.LinearExpr.sum
_FANTASY_COST = 200  # more than any number of cards moved


class Event(NamedTuple):
    exchanges_before: int
    pizza: int | None  # None for an exchange


@dataclass
class Card:
    value: int
    arrives: dict[int, Bool]  # by which exchange, counted from 1; 0 is the one in progress. Empty if already there.
    slots: dict[int, Bool]
    leaves: dict[tuple[int, int], Bool] = field(default_factory=dict)  # by event and slot


class TurnModel:
    def __init__(self, state: LoveState, graph: ExchangeGraph, goal: Goal, exchanges: int) -> None:
        self.model = cp_model.CpModel()
        self.state = state
        self.graph = graph
        self.true = self.model.new_constant(1)
        self.events: list[Event] = []
        for done in range(exchanges + 1):
            self.events += [Event(done, goal[0])] * (len(goal) > 1) + [Event(done, None)] * (done < exchanges)
        self.events.append(Event(exchanges, goal[-1]))

        self.groups = [{group: self._bool() for group in graph.theirs} for _ in range(exchanges)]
        self.cards: list[Card] = []
        self._add_stored_cards(goal, exchanges)
        self._add_arriving_cards()
        self._keep_stack_order()
        self._at_least: dict[tuple[int, int, int], Bool] = {}
        self._at_most: dict[tuple[int, int], Bool] = {}
        self._add_exchanges()
        self.happens: dict[int, Bool] = {}
        self.from_hand: dict[tuple[int, int], cp_model.IntVar] = {}  # by event and value
        self._add_pizzas(goal)
        self._add_objective()

    def _bool(self) -> Bool:
        return self.model.new_bool_var("")

    def leaving(self, event: int, slot: int | None = None, value: int | None = None) -> list[Bool]:
        return [flag for card, at, flag in self._by_event[event] if slot in (None, at) and value in (None, card.value)]

    # Cards and stacks

    def _add_card(self, card: Card) -> None:
        first = min(card.arrives, default=0)
        for number, (before, pizza) in enumerate(self.events):
            fits = pizza is None or card.value == FANTASY or card.value in pizzas.TOPPINGS[pizza]
            if fits and before >= first:
                card.leaves.update({(number, slot): self._bool() for slot in card.slots})
                if card.arrives:
                    arrived = [flag for step, flag in card.arrives.items() if step <= before]
                    self.model.add(Sum([card.leaves[number, slot] for slot in card.slots]) <= Sum(arrived))
        for slot, is_there in card.slots.items():
            self.model.add_at_most_one([~is_there, *self._gone(card, slot, len(self.events))])
        self.cards.append(card)

    def _gone(self, card: Card, slot: int, last_event: int) -> list[Bool]:
        return [flag for (event, at), flag in card.leaves.items() if at == slot and event <= last_event]

    def _add_stored_cards(self, goal: Goal, exchanges: int) -> None:
        for slot in range(SLOTS):
            above = None
            for value in reachable(self.state, slot, goal, exchanges):
                card = Card(value, {}, {slot: self.true})
                self._add_card(card)
                if above is not None:
                    for (event, _), leaves in card.leaves.items():
                        self.model.add_bool_or([~leaves, *self._gone(above, slot, event)])
                above = card

    def _add_arriving_cards(self) -> None:
        arriving = [(value, {0: self.true}) for value in cardset.unpack(self.state.to_place)]
        for (seat, slot), value in open_tops(self.state).items() if self.groups else ():
            arrives = {step: self._bool() for step in range(1, len(self.groups) + 1)}
            for step, groups in enumerate(self.groups, 1):
                chosen = [flag for group, flag in groups.items() if group.seat == seat and slot in group.slots]
                self.model.add_exactly_one([~arrives[step], *chosen])
            arriving.append((value, arrives))
        for value, arrives in arriving:
            card = Card(value, arrives, {slot: self._bool() for slot in range(SLOTS)})
            self.model.add(Sum(list(card.slots.values())) == Sum(list(arrives.values())))
            self.model.add_at_most_one(arrives.values())
            self._add_card(card)
        self._by_event: dict[int, list[tuple[Card, int, Bool]]] = defaultdict(list)
        for card in self.cards:
            for (event, slot), flag in card.leaves.items():
                self._by_event[event].append((card, slot, flag))

    def _keep_stack_order(self) -> None:
        """Cards that arrive together can be placed in any order, so only later arrivals can be in the way."""
        for event, (before, pizza) in enumerate(self.events):
            for slot in range(SLOTS):
                if pizza is None or not self.state.options.dig:
                    self.model.add_at_most_one(self.leaving(event, slot))
                # stays[n]: a card that came with exchange n, or a later one, is still here after the event.
                stays = [self._bool() for _ in range(before + 1)]
                for earlier, later in itertools.pairwise(stays):
                    self.model.add_implication(later, earlier)
                for card in self.cards:
                    leaves = card.leaves.get((event, slot))
                    if not card.arrives and leaves is not None:
                        self.model.add_implication(leaves, ~stays[0])
                    gone = self._gone(card, slot, event) if card.arrives else []
                    for step, arrives in card.arrives.items():
                        if step <= before:
                            self.model.add_bool_or([~arrives, ~card.slots[slot], *gone, stays[step]])
                        if step < before and leaves is not None:
                            self.model.add_bool_or([~arrives, ~leaves, ~stays[step + 1]])

    # Exchanges

    def exchange_events(self) -> list[int]:
        return [number for number, event in enumerate(self.events) if event.pizza is None]

    def _add_exchanges(self) -> None:
        """Small groups often fail to match, so they are all in the graph from the start."""
        for event, groups in zip(self.exchange_events(), self.groups, strict=True):
            self.model.add_exactly_one(groups.values())
            self.model.add_bool_or(self.leaving(event))
        if len(self.groups) > 1 or len(self.events) > 2 or self.state.to_place:
            copies = Counter(card.value for card in self.cards)
            pairs = [[a, b] for a in copies for b in copies if a < b or (a == b and copies[a] > 1)]
            self.graph.add(cardset.pack(values) for values in [*([value] for value in copies), *pairs])
        for cards in self.graph.own_card_sets():
            self.follow_graph(cards)

    def follow_graph(self, cards: int) -> None:
        """Whenever exactly these cards are given, the group taken must be a neighbour."""
        refused = self.graph.refused(cards)
        for event, groups in zip(self.exchange_events(), self.groups, strict=True) if refused else ():
            given = [self._gives_at_least(event, *count) for count in Counter(cardset.unpack(cards)).items()]
            exactly = [*given, self._gives_at_most(event, cardset.size(cards))]
            self.model.add_bool_and([~groups[group] for group in refused]).only_enforce_if(exactly)

    def _gives_at_least(self, event: int, value: int, copies: int) -> Bool:
        if (event, value, copies) not in self._at_least:
            flag = self._at_least[event, value, copies] = self._bool()
            self.model.add(Sum(self.leaving(event, value=value)) < copies).only_enforce_if(~flag)
        return self._at_least[event, value, copies]

    def _gives_at_most(self, event: int, cards: int) -> Bool:
        if (event, cards) not in self._at_most:
            flag = self._at_most[event, cards] = self._bool()
            self.model.add(Sum(self.leaving(event)) > cards).only_enforce_if(~flag)
        return self._at_most[event, cards]

    # Pizzas

    def _add_pizzas(self, goal: Goal) -> None:
        hand = self.state.hands[self.state.turn].cards
        for event, (_, pizza) in enumerate(self.events):
            if pizza is not None:
                happens = self.happens[event] = self._bool()
                values = [FANTASY, *pizzas.TOPPINGS[pizza]]
                for value in values:
                    self.from_hand[event, value] = self.model.new_int_var(0, cardset.count(hand, value), "")
                used = [Sum([self.from_hand[event, value], *self.leaving(event, value=value)]) for value in values]
                self.model.add(Sum(used) == pizzas.SIZE[pizza] * happens)
                for copies in used[1:]:
                    self.model.add(copies <= happens)
        for pizza in goal:
            self.model.add_exactly_one(
                flag for event, flag in self.happens.items() if self.events[event].pizza == pizza
            )
        for value in {value for _, value in self.from_hand}:
            taken = [count for (_, card), count in self.from_hand.items() if card == value]
            self.model.add(Sum(taken) <= cardset.count(hand, value))

    def _add_objective(self) -> None:
        costs = [(count, _FANTASY_COST) for (_, value), count in self.from_hand.items() if value == FANTASY]
        costs += [(flag, len(group.slots)) for groups in self.groups for group, flag in groups.items()]
        for card in self.cards:
            for (event, _), flag in card.leaves.items():
                moving = int(self.events[event].pizza is None)
                costs.append((flag, moving + _FANTASY_COST * (card.value == FANTASY)))
        self.model.minimize(cp_model.LinearExpr.weighted_sum(*zip(*costs, strict=True)))

    # Reading a solution

    def taken(self, solver: cp_model.CpSolver, step: int) -> Group:
        return next(group for group, flag in self.groups[step].items() if solver.value(flag))

    def departures(self, solver: cp_model.CpSolver, event: int) -> list[tuple[int, int]]:
        """The (value, slot) of each card that leaves the storage."""
        return [(card.value, slot) for card, slot, flag in self._by_event[event] if solver.value(flag)]

    def arrivals(self, solver: cp_model.CpSolver, step: int) -> list[tuple[int, int]]:
        """The (value, slot) of each card that an exchange brings, those that stay longest first."""
        found = []
        for card in self.cards:
            if step in card.arrives and solver.value(card.arrives[step]):
                slot = next(slot for slot, flag in card.slots.items() if solver.value(flag))
                leaves = next(
                    (event for (event, _), flag in card.leaves.items() if solver.value(flag)), len(self.events)
                )
                found.append((-leaves, card.value, slot))
        return [(value, slot) for _, value, slot in sorted(found)]
