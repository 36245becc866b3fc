"""How a playout of the board game ranks its moves: the slices that they bring, less what they leave the next seat.

It counts in whole 256ths of an ordinary slice.
"""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from pizzacli.ai.search.ranking import Ranking
from pizzacli.games import bits, pizzas
from pizzacli.games.bellows import codes, monkeys, towers, turn
from pizzacli.games.bellows.codes import HUNGRY, SECRET_RACE, first_of, moving, second_of
from pizzacli.games.bellows.state import BellowsState
from pizzacli.games.bellows.towers import ALL, COUNT, FACES
from pizzacli.games.bits import real
from pizzacli.games.state import detail_of, encode, kind_of

START: Final[tuple[float, ...]] = (
    0.5,  # 0: what the line leaves for the next seat
    *(0.4, 0.5, 0.6, 0.7, 0.8, 1.0, 1.2, 1.4, 1.7, 2.0),  # 1 to 10: a slice of each topping
    0.0,  # 11: making any pizza
    0.0,  # 12: drawing a monkey card, for each slice of lead
    0.8,  # 13: what spending a kept card or a change must gain
    0.3,  # 14: what the line leaves for one's own later turn
)
_ONE: Final = 256
_WIN: Final = 20 * _ONE
_HIDDEN_PIZZA: Final = 4 * _ONE  # in the race
_MOST: Final = 11  # pizzas that one seat can have in view


@final
class Menu:
    """The pizzas that a seat could make, and what each is worth to it."""

    def __init__(self) -> None:
        self.size: i64 = 0
        self.pizzas = vec[i64]([0] * _MOST)
        self.masks = vec[i64]([0] * _MOST)
        self.worths = vec[i64]([0] * _MOST)

    def add(self, pizza: i64, worth: i64) -> None:
        """Keeps the best first."""
        place = self.size
        while place and self.worths[place - 1] < worth:
            self.pizzas[place] = self.pizzas[place - 1]
            self.masks[place] = self.masks[place - 1]
            self.worths[place] = self.worths[place - 1]
            place -= 1
        self.pizzas[place] = pizza
        self.masks[place] = pizzas.MASK[pizza]
        self.worths[place] = worth
        self.size += 1

    def prospects(self, line: i64, gone: i64) -> i64:
        """About what one roll from this line would bring, without the pizzas in `gone`."""
        faces = towers.reach(line).faces
        total: i64 = 0
        open_chance: i64 = FACES * FACES
        for place in range(self.size):
            if not bits.has(gone, self.pizzas[place]):
                chance = open_chance * faces[self.pizzas[place]] // FACES
                total += chance * self.worths[place]
                open_chance -= chance * 3 // 4
        return total // (FACES * FACES)

    def harvest(self, line: i64, gone: i64) -> i64:
        """What it could make from this line without a roll."""
        total: i64 = 0
        for place in range(self.size):
            if not self.masks[place] & ~line and not bits.has(gone, self.pizzas[place]):
                line ^= self.masks[place]
                total += self.worths[place]
        return total


@final
class Chooser:
    def __init__(self, weights: list[float]) -> None:
        self.weights = vec[i64]([round(weight * _ONE) for weight in weights])
        self.slices = vec[i64]([0] * (ALL + 1))  # the worth of each set of slices
        self.dearest = vec[i64]([0] * (ALL + 1))  # and of its best one
        for values in range(i64(2), ALL + 1, 2):
            worth = max(i64(1), self.weights[bits.lowest(values)])
            self.slices[values] = self.slices[values & (values - 1)] + worth
            self.dearest[values] = max(self.dearest[values & (values - 1)], worth)
        self.own = Menu()
        self.next = Menu()

    def worth(self, state: BellowsState, seat: i64, pizza: i64) -> i64:
        if state.options.variant == SECRET_RACE:
            return i64(0) if bits.has(state.face_up, pizza) else i64(_HIDDEN_PIZZA)
        lacking = ALL ^ state.owner(seat).box
        rest = lacking & ~pizzas.MASK[pizza]
        extra = i64(1) if pizzas.is_heart(pizza) else i64(0)
        return i64(_WIN) if COUNT[rest] <= extra else self.slices[lacking ^ rest] + extra * self.dearest[rest]

    def fill(self, menu: Menu, state: BellowsState, seat: i64, choice: i64) -> None:
        menu.size = 0
        while choice:
            pizza = bits.lowest(choice)
            choice &= choice - 1
            menu.add(pizza, self.worth(state, seat, pizza))

    def _look(self, state: BellowsState) -> None:
        """Fills the menus of the seat whose turn it is and of the next, whose hidden pizzas are not known."""
        own = state.makeable(state.turn) if state.to_move == state.turn else state.face_up
        self.fill(self.own, state, state.turn, own)
        self.fill(self.next, state, state.onwards(state.turn, 1), state.face_up)

    def _leaves(self, state: BellowsState, line: i64, gone: i64) -> i64:
        """What it is worth to the seat whose turn it is to leave this line behind."""
        if state.options.variant == HUNGRY or state.extra_turns:
            return (self.weights[0] * self.own.prospects(line, gone)) >> 8
        if not state.options.secrets:
            return -((self.weights[0] * self.next.prospects(line, gone)) >> 8)
        return (self.weights[14] * self.own.harvest(line, gone) - self.weights[0] * self.next.harvest(line, gone)) >> 8

    def _line_merit(self, state: BellowsState, line: i64, can_make: bool, gone: i64) -> i64:
        merit: i64 = 0
        for place in range(self.own.size if can_make else i64(0)):
            is_ready = not self.own.masks[place] & ~line and not bits.has(gone, self.own.pizzas[place])
            if is_ready and self.own.worths[place]:
                line ^= self.own.masks[place]
                gone |= bits.bit(self.own.pizzas[place])
                merit += self.own.worths[place] + self.weights[11]
        if state.options.variant == HUNGRY and state.started and not state.made and not gone:
            merit -= _WIN
        return merit + self._leaves(state, line, gone)

    def _best_roll(self, state: BellowsState, die: i64, ranking: Ranking | None) -> i64:
        """The merit of the best move for this die. Offers every move to the ranking, if there is one."""
        lines = towers.lines_after(state.line, die)
        if len(lines) == 0:
            if ranking is not None:
                ranking.offer(codes.PASS, real(self._leaves(state, state.line, 0)))
            return self._leaves(state, state.line, 0)
        at_risk = state.owner(state.turn).box & state.line if towers.is_waste(state.line, die) else i64(0)
        can_make = turn.makes_after_roll(state)
        best: i64 = -100 * _WIN
        for after in lines:
            merit = self._line_merit(state, after, can_make, 0) - self.slices[at_risk & ~after]
            merit += _ONE if after == ALL else 0
            if ranking is not None and (merit > best or ranking.room > 1):
                ranking.offer(moving(state.line, after), real(merit))
            best = max(best, merit)
        return best

    def rank(self, state: BellowsState, ranking: Ranking) -> None:
        if state.step == codes.MOVING and not state.may_play:
            self._look(state)
            self._best_roll(state, state.die, ranking)
        elif state.step == codes.MAKING:
            self._rank_making(state, ranking)
        elif state.step == codes.PICKING:
            for value in range(i64(1), FACES + 1):
                if not bits.has(state.owner(state.turn).box, value):
                    ranking.offer(encode(codes.SLICE, value), real(self._slice_merit(state, value)))
        else:
            self._look(state)
            if state.step == codes.MOVING:
                self._best_roll(state, state.die, ranking)
            for move in state.moves():
                if state.step != codes.MOVING or kind_of(move) == codes.PLAY:
                    ranking.offer(move, real(self._merit(state, move)))

    def _slice_merit(self, state: BellowsState, value: i64) -> i64:
        """A slice that a pizza in view could bring is less worth picking."""
        merit = self.slices[bits.bit(value)]
        choice = state.makeable(state.to_move)
        while choice:
            mask = pizzas.MASK[bits.lowest(choice)]
            choice &= choice - 1
            if bits.has(mask, value):
                merit = merit * (3 if mask & ~state.line else 1) // 4
        return merit

    def _rank_making(self, state: BellowsState, ranking: Ranking) -> None:
        seat = state.seats[state.turn]
        choice = state.makeable(state.turn)
        ready: i64 = 0
        while choice:
            if not pizzas.MASK[bits.lowest(choice)] & ~state.line:
                ready |= choice & -choice
            choice &= choice - 1
        can_change = state.options.secrets > 0 and not state.changed
        if not ready and not can_change:
            ranking.offer(codes.STOP, 0.0)
            return
        self._look(state)
        stopping = self._line_merit(state, state.line, False, 0)
        if not (ready and state.options.variant == HUNGRY and not state.started):
            ranking.offer(codes.STOP, real(stopping))
        bonus = self.weights[11]
        if state.options.monkey_cards and not state.made:
            bonus += self.weights[12] * (COUNT[seat.box] - COUNT[state.seats[state.onwards(state.turn, 1)].box]) // 4
        for place in range(self.own.size):
            pizza = self.own.pizzas[place]
            if bits.has(ready, pizza):
                rest = self._line_merit(state, state.line ^ self.own.masks[place], True, bits.bit(pizza))
                ranking.offer(encode(codes.MAKE, pizza), real(self.own.worths[place] + bonus + rest))
            if can_change and bits.has(seat.secret.known, pizza):
                price = max(i64(0), bits.lowest(seat.box))
                cost = i64(0) if state.options.variant == SECRET_RACE else self.slices[bits.bit(price) & ALL]
                gain = _ONE - self._keep_merit(state, pizza) - cost - self.weights[13] // 2
                ranking.offer(codes.pair(codes.CHANGE, pizza, price), real(stopping + min(gain, i64(_ONE // 8))))

    def _keep_merit(self, state: BellowsState, pizza: i64) -> i64:
        """A hidden pizza's worth, halved for each tower that it still needs."""
        return self.worth(state, state.turn, pizza) >> COUNT[pizzas.MASK[pizza] & ~state.line]

    def _merit(self, state: BellowsState, move: i64) -> i64:
        """For the rarer decisions."""
        kind = kind_of(move)
        value = first_of(move)
        if kind == codes.PLAY:
            return self._card_merit(state, value)
        if kind == codes.MOVE:
            return self._leaves(state, state.line ^ (value | second_of(move)), 0)
        if kind == codes.SLICE or kind == codes.TAKE:
            return self._slice_merit(state, value)
        if kind == codes.LOSE:
            return -self._slice_merit(state, value)
        if kind == codes.GIVE:
            gets = COUNT[state.seats[second_of(move)].box]
            return -self.slices[bits.bit(value)] - (i64(_WIN) if gets == FACES - 1 else gets * _ONE // 4)
        if kind == codes.SWAP:
            return self.slices[state.seats[value].box]
        if kind == codes.TRADE:
            return (
                self.slices[second_of(move)] - self.slices[value] + (COUNT[second_of(move)] - COUNT[value]) * _ONE // 4
            )
        return self._keep_merit(state, detail_of(move)) if kind == codes.KEEP else i64(0)

    def _card_merit(self, state: BellowsState, card: i64) -> i64:
        """Against 0 for declining; or, where the towers could move instead, against the best move."""
        sign = i64(1) if state.to_move == state.turn else i64(-1)
        if card == monkeys.MAKE_EARLY:
            return self.own.harvest(state.line, 0) - self.weights[13]
        if card == monkeys.CANCEL:
            return -self._card_effect(state) - self.weights[13]
        now = self._best_roll(state, state.die, None)
        if card == monkeys.SECOND_ROLL:
            gain = self.own.prospects(state.line, 0) - now // 2
        else:
            gain = self._best_roll(state, state.die + (1 if card == monkeys.ONE_MORE else -1), None) - now
        return sign * gain - self.weights[13] + (now if state.step == codes.MOVING else i64(0))

    def _card_effect(self, state: BellowsState) -> i64:
        """Roughly what the monkey card that was just drawn does for the seat that is asked about it."""
        card = state.monkey
        own = self.slices[state.seats[state.to_move].box]
        drawer = self.slices[state.seats[state.turn].box]
        sign = i64(1) if state.to_move == state.turn else i64(-1)
        if card == 9 or card == 10:
            source = (state.to_move + (-1 if card == 9 else 1) + state.players) % state.players
            return 2 * (self.slices[state.seats[source].box] - own)
        other = self.slices[state.seats[state.onwards(state.turn, 1)].box] if sign > 0 else drawer
        if card == monkeys.TRADE_BOXES or card == 13:
            return 2 * (other - own) if card == monkeys.TRADE_BOXES else (other - own) // 4
        return sign * (
            -drawer
            if card == 33
            else i64(4 * _ONE)
            if card == 32 or card == 15
            else i64(2 * _ONE)
            if card == 28
            else i64(0)
        )
