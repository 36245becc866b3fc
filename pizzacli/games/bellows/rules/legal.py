"""Lists the board game's legal moves, and says why any other move is illegal."""

from __future__ import annotations

from mypy_extensions import i64

from pizzacli.core import bits, pizzas
from pizzacli.core.pizzas import pizza_name
from pizzacli.core.state import detail_of, encode, kind_of
from pizzacli.errors import listing
from pizzacli.games.bellows.rules import codes, monkeys, phases, towers, turn
from pizzacli.games.bellows.rules.codes import HUNGRY, UNKNOWN_PIZZA, first_of, pair, second_of, tower_move
from pizzacli.games.bellows.rules.table import BellowsTable, FaceDown
from pizzacli.games.bellows.rules.towers import ALL, COUNT, FACES, TOTAL


def _moves_of(kind: int, members: i64) -> list[int]:
    """Returns one move of the given kind for each member of a bit set."""
    return [encode(kind, member) for member in bits.members(members)]


def legal_moves(state: BellowsTable) -> list[int]:
    step = state.step
    seat = state.seats[state.to_move]
    if state.over:
        return []
    if step == codes.MOVING:
        moves: list[int] = [tower_move(state.line, after) for after in towers.lines_after(state.line, state.die)]
        return (moves or [codes.PASS]) + (
            _moves_of(codes.PLAY, phases.roll_cards(state, state.turn)) if state.may_play else []
        )
    if step == codes.MAKING:
        return _making_moves(state)
    if step == codes.REACTING:
        cards = bits.bit(monkeys.CANCEL) if state.monkey else phases.roll_cards(state, state.to_move)
        return [codes.DECLINE, *_moves_of(codes.PLAY, cards)]
    if step == codes.STARTING:
        early = _moves_of(codes.PLAY, seat.kept & bits.bit(monkeys.MAKE_EARLY))
        return [codes.DECLINE, *early, *([] if state.options.secrets else _trades(state))]
    if step == codes.TRADING:
        return [codes.DECLINE, *_trades(state)]
    if step == codes.PICKING:
        return _moves_of(codes.SLICE, ALL ^ state.box_owner(state.turn).box)
    if step == codes.KEEPING:
        return _moves_of(codes.KEEP, state.offered.known) + _unknown_pizza_move(codes.KEEP, state.offered)
    if step == codes.FOLLOWING:
        return _card_choices(state)
    if step == codes.ROLLING:
        return [encode(codes.ROLL, face) for face in range(1, FACES + 1)]
    if step == codes.SHUFFLING:
        return _moves_of(codes.MONKEY, state.monkeys)
    if phases.turns_face_up(state):
        return _moves_of(codes.TURN, state.deck.unseen)
    return [encode(codes.DRAW, UNKNOWN_PIZZA)] if seat.masked else _moves_of(codes.DRAW, state.deck.unseen)


def _unknown_pizza_move(kind: int, hidden: FaceDown) -> list[int]:
    return [encode(kind, UNKNOWN_PIZZA)] if hidden.unknown else []


def _trades(state: BellowsTable) -> list[int]:
    box = state.box_owner(state.turn).box
    return [
        pair(codes.TRADE, given, gained)
        for given in (towers.subsets(box) if turn.can_trade(state) else [])
        for gained in towers.sets_with_total(TOTAL[given])
        if not gained & box
    ]


def _making_moves(state: BellowsTable) -> list[int]:
    """Returns the legal moves while pizzas may be made: making one, stopping, and changing a hidden pizza."""
    seat = state.seats[state.turn]
    held = state.makeable(state.turn) | (state.deck.unseen if seat.secret.unknown else i64(0))
    moves: list[int] = [encode(codes.MAKE, p) for p in bits.members(held) if towers.is_lined_up(p, state.line)]
    if not (moves and state.options.variant == HUNGRY and not state.started):
        moves.append(codes.STOP)
    if state.options.secrets and not state.changed:
        changes = _moves_of(codes.CHANGE, seat.secret.known) + _unknown_pizza_move(codes.CHANGE, seat.secret)
        moves += [change | pair(0, 0, price) for change in changes for price in bits.members(seat.box) or [0]]
    return moves


def _card_choices(state: BellowsTable) -> list[int]:
    card = state.monkey
    seat = state.seats[state.to_move]
    others = [other for other in range(int(state.players)) if other != state.to_move]
    if card == monkeys.BRING_ONE or card == monkeys.GROW or card == monkeys.SHRINK:
        lines = sorted([(int(COUNT[state.line ^ after]), after) for after in monkeys.lines_for_card(state.line, card)])
        return [tower_move(state.line, after) for _, after in lines]
    if card == monkeys.TRADE_BOXES:
        return [encode(codes.SWAP, other) for other in others]
    if card == monkeys.GIVE_ONE:
        return [
            pair(codes.GIVE, v, other) for other in others for v in bits.members(seat.box & ~state.seats[other].box)
        ]
    kind = codes.TAKE if card == monkeys.PASS_SLICES else codes.LOSE if seat.due < 0 else codes.SLICE
    return _moves_of(kind, phases.slice_choices(state, state.to_move))


def why_illegal(state: BellowsTable, move: i64) -> str:
    """Says why a move is illegal, or returns "" if it is legal."""
    kind = kind_of(move)
    if state.over:
        return "the game is over"
    legal = legal_moves(state)
    if move in legal:
        return ""
    if kind not in [kind_of(other) for other in legal] and not (kind == codes.MAKE and state.step == codes.MAKING):
        return f"seat {state.to_move + 1} {task(state)}"
    if kind == codes.MOVE:
        return _why_towers_illegal(state, first_of(move), second_of(move))
    if kind == codes.MAKE:
        return _why_pizza_illegal(state, detail_of(move))
    if kind == codes.DRAW and (detail_of(move) == UNKNOWN_PIZZA or bits.has(state.deck.unseen, detail_of(move))):
        return ""
    if kind == codes.TURN or kind == codes.DRAW or kind == codes.MONKEY:
        return "that card is not in the deck"
    return _why_choice_illegal(state, move) or f"that is not possible now: seat {state.to_move + 1} {task(state)}"


def _why_pizza_illegal(state: BellowsTable, pizza: i64) -> str:
    lacking = bits.members(pizzas.MASK[pizza] & ~state.line)
    if lacking and (bits.has(state.makeable(state.turn), pizza) or state.seats[state.turn].secret.unknown):
        noun = "tower" if len(lacking) == 1 else "towers"
        return f"the pizza {pizza_name(pizza)} still needs {noun} {listing(lacking)} on the line"
    return f"the pizza {pizza_name(pizza)} is not on the table"


def _why_choice_illegal(state: BellowsTable, move: i64) -> str:
    """Says what is wrong with a choice of slices or of a kept card, or returns "" if there is no simple cause."""
    kind, first, second = kind_of(move), first_of(move), second_of(move)
    who, box = f"seat {state.to_move + 1}", state.box_owner(state.to_move).box
    if (kind == codes.SLICE or kind == codes.TAKE) and bits.has(box, first):
        return f"{who} has slice {first} already. Pick one that is missing"
    if (kind == codes.LOSE or kind == codes.GIVE) and not bits.has(box, first):
        return f"{who} does not have slice {first}"
    if kind == codes.GIVE and second < state.players and bits.has(state.seats[second].box, first):
        return f"seat {second + 1} has slice {first} already"
    if kind == codes.PLAY and not bits.has(state.seats[state.to_move].kept, first):
        return f"{who} does not have monkey card {first}"
    if kind == codes.TRADE and TOTAL[first] != TOTAL[second]:
        return f"both sides of a trade must have the same sum, not {TOTAL[first]} and {TOTAL[second]}"
    return ""


def _why_towers_illegal(state: BellowsTable, brought: i64, sent: i64) -> str:
    if brought & state.line:
        return f"tower {bits.lowest(brought & state.line)} is on the line already"
    if sent & ~state.line:
        return f"tower {bits.lowest(sent & ~state.line)} is not on the line"
    if state.monkey:
        return f"the card says: {monkeys.CARDS[state.monkey].text}"
    waste = towers.is_waste(state.line, state.die)
    change = TOTAL[brought] - TOTAL[sent]
    if change != (-state.die if waste else state.die):
        effect = (
            f"makes it {'grow' if change > 0 else 'shrink'} by {abs(change)}" if change else "leaves its sum as it is"
        )
        return f"the line must {'shrink' if waste else 'grow'} by {state.die}, but this {effect}"
    if COUNT[brought if waste else sent] > 1:
        return f"at most one tower may go to the {'line' if waste else 'storage'}"
    return f"tower {state.die} equals the die, so it must move alone"


def task(state: BellowsTable) -> str:
    """Says what must happen next, in words that follow the player's name, such as "must move towers"."""
    step = state.step
    if step == codes.MOVING:
        return "must move towers" if len(towers.lines_after(state.line, state.die)) else "has no move, and must pass"
    if step == codes.MAKING:
        return "may make a pizza, or stop" if codes.STOP in _making_moves(state) else "must make the first pizza"
    if step == codes.FOLLOWING:
        return f"must follow monkey card {state.monkey}: {monkeys.CARDS[state.monkey].text}"
    if step == codes.PICKING:
        return "must pick a missing slice for the heart pizza"
    if step == codes.KEEPING:
        return "must keep one of the two pizzas drawn"
    if step < codes.ROLLING:
        kinds = [kind_of(move) for move in legal_moves(state)]
        if codes.TRADE not in kinds:
            return "may play a kept card, or decline"
        return (
            "may play a kept card, trade slices, or decline" if codes.PLAY in kinds else "may trade slices, or decline"
        )
    if step == codes.ROLLING:
        return "rolls next"
    return "draws a monkey card next" if step == codes.SHUFFLING else "draws a pizza next"
