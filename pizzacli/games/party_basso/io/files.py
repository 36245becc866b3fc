"""Reads and writes the keys that the position files of Pizza Party and Pizza Basso share.

The key `history` gives the seats' latest turns, from which the AI infers their hidden cards.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Annotated, Any, TypeVar

from pydantic import Field

from pizzacli import limits
from pizzacli.arithmetic import cardset, parser
from pizzacli.core import bits
from pizzacli.core.pizzas import NO_PIZZA, pizza_name
from pizzacli.core.state import MAX_PLAYERS, detail_of, kind_of
from pizzacli.core.toppings import DECK
from pizzacli.errors import InputError, at, quote
from pizzacli.games.party_basso.io.notation import PASS_WORDS, way_of
from pizzacli.games.party_basso.rules.state import (
    DEALING,
    DRAWING,
    NO_TURN,
    PLAYING,
    REMEMBERED_TURNS,
    SHOWING,
    TURNING,
    PartyBassoState,
    encode_turn,
)
from pizzacli.io.interfaces import Ask, PositionFormat
from pizzacli.io.schema import fields
from pizzacli.io.schema.common import PlayerModel, check_winners, read_turn
from pizzacli.io.schema.fields import Points
from pizzacli.io.schema.options import incomplete_note
from pizzacli.io.schema.piles import (
    CardReader,
    PizzaReader,
    WithDeck,
    WithPizzaPile,
    pile_notes,
    write_deck,
    write_pizza_pile,
    written_hand,
)
from pizzacli.io.schema.toppings import HandField, PizzaField, read_pizza, write_pizza
from pizzacli.io.text.safe import fold

S = TypeVar("S", bound=PartyBassoState)

STEPS = ("deal", "turn", "play", "draw", "show")  # The names of the state's steps, in their order.
MAX_ROUNDS = 1_000
Rounds = Annotated[int | None, fields.whole(1, MAX_ROUNDS)]


class PartyBassoPlayer(PlayerModel):
    hand: HandField = Field(None, description='Toppings, "x" or "?", or a count. Default: as many as are dealt.')
    rounds_won: Points = Field(0, description="Rounds won so far.")


class PartyBassoPosition(WithDeck, WithPizzaPile):
    round: Annotated[int | None, fields.whole(1, limits.POINTS)] = Field(
        None, description="Which round this is. Default: one more than the rounds won."
    )
    step: Annotated[int, fields.one_of(STEPS)] = Field(PLAYING, description="`play`, or the chance event that is next.")
    pizza: PizzaField = Field(None, description="The face-up pizza.")
    passes: Annotated[int, fields.whole(0, MAX_PLAYERS - 1)] = Field(0, description="Passes in a row on this pizza.")


@dataclass
class _ParsedHistory:
    turns: list[int] = field(default_factory=list)  # The latest comes first.
    notes: list[str] = field(default_factory=list)


def _parse_history(state: PartyBassoState, history: list[str] | None) -> _ParsedHistory:
    """Reads turns from the end of a history, as far back as it makes sense. Without one, it uses `state.passes`."""
    parsed = _ParsedHistory()
    waiting: list[int] = []  # The cards of the turns whose pizza is not known yet.
    face_up = state.pizza  # This holds until the history shows that the pizza changed.
    for index, entry in reversed(list(enumerate(history or ["pass"] * state.passes))):
        text = fold(entry)
        verb, _, rest = text.partition(" ")
        try:
            if verb == "turn":
                pizza = read_pizza(rest)
                parsed.turns += [encode_turn(pizza, cards) for cards in waiting]
                waiting, face_up = [], NO_PIZZA
            elif text in PASS_WORDS:
                waiting.append(0)
            elif verb not in ("draw", "show"):
                used = _cards_used(text.removeprefix("make"))
                if waiting:
                    break  # The history does not say which pizza the later passes were on.
                waiting, face_up = [used], NO_PIZZA
        except InputError:
            parsed.notes.append(f"history[{index}], {quote(entry)}, is not a move, so only what follows it is used.")
            break
        if len(parsed.turns) >= REMEMBERED_TURNS * state.players:
            break
    if face_up != NO_PIZZA:
        parsed.turns += [encode_turn(face_up, cards) for cards in waiting]
    return parsed


def _cards_used(calculation: str) -> int:
    cards = parser.cards_of(parser.parse(calculation))
    if any(cards.count(card) > cardset.count(DECK, card) for card in set(cards)):
        raise InputError("the deck has no such cards")
    return cardset.pack(cards)


def _restore_turns(state: PartyBassoState, history: list[str] | None) -> None:
    """Stores the history's turns in the state. It counts back from the seat to move to tell whose each turn was."""
    if state.over or state.step in (DEALING, SHOWING):
        return
    latest = state.to_move - (state.step != DRAWING)
    turns = _parse_history(state, history).turns[: REMEMBERED_TURNS * state.players]
    for age, turn in reversed(list(enumerate(turns))):
        state.remember((latest - age) % state.players, turn)


def history_doubts(state: PartyBassoState, history: list[str] | None) -> Iterator[InputError]:
    """Yields an error if the history ends with another pizza face up than the position has."""
    if state.pizza == NO_PIZZA:  # The game is over, which a turn limit can bring about after a pass.
        return
    latest = next((text for text in map(fold, reversed(history or [])) if text not in PASS_WORDS), "")
    with suppress(InputError):
        if latest.startswith("turn ") and (pizza := read_pizza(latest.removeprefix("turn "))) != state.pizza:
            yield InputError(
                f"the history last turns {pizza_name(pizza)}, but {pizza_name(state.pizza)} lies face up", "history"
            )


def read_table(
    state: PartyBassoState,
    model: PartyBassoPosition,
    players: Sequence[PartyBassoPlayer],
    max_cards: int,
    pizzas: PizzaReader,
) -> None:
    """Reads the shared keys into a state that already has the game's own. Raises InputError if it cannot occur."""
    read_turn(state, model, players)
    state.step, state.passes = model.step, model.passes
    state.round = model.round or 1 + sum(player.rounds_won for player in players)
    if model.passes >= state.players:
        raise InputError(f"after {state.players} passes the pizza would have gone; give fewer", "passes")
    if model.pizza is not None:
        with at("pizza"):
            state.pizza = pizzas.one(model.pizza, "face up")
    pizzas.fill(state.pizzas, model)
    cards = CardReader()
    for seat, player in enumerate(players):
        cards.hand(state.hands[seat], state.hand_size if player.hand is None else player.hand, seat, max_cards)
        state.rounds_won[seat] = player.rounds_won
    cards.fill(state.deck, model)
    check_winners(state, state.game_winners())
    if not state.over:
        _check_step(state)
    _restore_turns(state, model.history)


def _check_step(state: PartyBassoState) -> None:
    """Raises InputError if the pizza, the piles, the hands or the scores do not fit the step of an unfinished game."""
    if state.game_winners():
        seat = bits.lowest(state.game_winners())
        raise InputError("this seat has already won the game; check its score and the options", f"players[{seat}]")
    if state.step == PLAYING and state.pizza == NO_PIZZA:
        raise InputError('"pizza" is missing; add the face-up pizza', "pizza")
    if state.step in (DEALING, TURNING, SHOWING) and state.pizza != NO_PIZZA:
        raise InputError(f'at step "{STEPS[state.step]}" no pizza lies face up; leave one of the keys out', "step")
    if state.pizza == NO_PIZZA and state.step != SHOWING and state.pizzas.size == 0:
        raise InputError("a pizza is to be turned, but the pile is empty; check the count", "pizza_pile")
    sizes = [state.hands[(state.starter + turn) % state.players].size() for turn in range(state.players)]
    due = state.hand_size * state.players - sum(sizes) if state.step == DEALING else int(state.step == DRAWING)
    if state.deck.pile < due:
        raise InputError("cards are to be drawn, but the pile has too few; check the count", "draw_pile")
    if state.step == DEALING:
        dealt = (state.to_move - state.starter) % state.players
        if sizes != [sizes[-1] + (turn < dealt) for turn in range(state.players)] or sizes[-1] >= state.hand_size:
            raise InputError("cards are dealt one at a time from the starter; check the hands and to_move", "step")


def write_table(state: PartyBassoState, points_key: str, under: int = 0) -> dict[str, Any]:
    """Returns the shared keys. `points_key` names a player's points, and `under` is Party's set of unmade pizzas."""
    data: dict[str, Any] = {"round": state.round}
    if state.step != PLAYING:
        data["step"] = STEPS[state.step]
    if state.pizza != NO_PIZZA:
        data["pizza"] = write_pizza(state.pizza)
    data["passes"] = state.passes
    data["players"] = [
        {"hand": written_hand(hand), points_key: state.points[seat], "rounds_won": state.rounds_won[seat]}
        for seat, hand in enumerate(state.hands)
    ]
    return data | write_deck(state.deck) | write_pizza_pile(state.pizzas, under | bits.bit(state.pizza))


class PartyBassoFormat(PositionFormat[S]):
    def assumptions(self, state: S, model: Any) -> list[str]:
        notes = pile_notes(model, ("draw_pile", "pizza_pile")) + _parse_history(state, model.history).notes
        is_complete = state.recipe.solver.is_complete(state.hands[state.to_move].size(), 1)
        return notes if is_complete else [*notes, incomplete_note(state.recipe, 1)]

    def history(self, state: S) -> tuple[str, ...]:
        """Returns the turns that the state remembers, in the form that `_parse_history` reads."""
        latest, entries = state.to_move - (state.step != DRAWING), []
        pizza = state.pizza
        for age in range(REMEMBERED_TURNS * state.players):
            turn = state.turns[(latest - age) % state.players * REMEMBERED_TURNS + age // state.players]
            if turn == NO_TURN:
                break
            if pizza != NO_PIZZA and (kind_of(turn) != pizza or detail_of(turn)):
                entries.append(f"turn {pizza_name(pizza)}")
            pizza = kind_of(turn)
            entries.append(f"make {way_of(state, detail_of(turn), pizza).text()}" if detail_of(turn) else "pass")
        return tuple(reversed([*entries, f"turn {pizza_name(pizza)}"] if pizza != NO_PIZZA else entries))

    def take_seat(self, state: S, seat: int, ask: Ask) -> None:
        state.hands[seat].secret = False
