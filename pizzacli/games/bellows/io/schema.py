"""The pydantic models of a board game position and its options, and checks for options that keep a game from ending."""

from contextlib import suppress
from typing import Annotated, Any

from pydantic import Field

from pizzacli import limits
from pizzacli.core import bits
from pizzacli.core.pizzas import ALL_PIZZAS, ONE_TOPPING_PIZZAS, SMALL_PIZZAS, TOPPINGS, is_heart
from pizzacli.errors import InputError, listing, quote
from pizzacli.games.bellows.io.notation import read_values
from pizzacli.games.bellows.rules import codes
from pizzacli.games.bellows.rules.codes import BASIC, HUNGRY, SECRET_RACE, VARIANT_NAMES
from pizzacli.games.bellows.rules.monkeys import CARDS, FILL_LINE, KEEP_CARDS, LOSE_ALL, LOSE_HALF
from pizzacli.games.bellows.rules.phases import FACE_UP
from pizzacli.games.bellows.rules.table import ALL_CARDS, Options
from pizzacli.games.bellows.rules.towers import ALL, FACES, HIGHEST_DIE
from pizzacli.io.schema import fields
from pizzacli.io.schema.common import PlayerModel
from pizzacli.io.schema.fields import COUNT, Bool, Points, SeatName, either, list_of, unchecked
from pizzacli.io.schema.options import WithPizzaChoice, read_set
from pizzacli.io.schema.piles import WithPizzaPile
from pizzacli.io.schema.toppings import PIZZA, TOPPING, Pizzas

DEFAULT_MAX_TURNS = 1000  # the default of `max_turns`, which is far more than a game takes

# The steps' names, indexed by their codes. A file tells FOLLOWING from SHUFFLING by giving the card's number.
STEPS = (
    "start",
    "trade",
    "react",
    "move",
    "make",
    "slice",
    "keep",
    "monkey",
    "roll",
    "monkey",
    "turn",
    "draw",
    "offer",
    "deal",
)
REPLACINGS = {codes.TURNING: "turn", codes.DRAWING: "draw", codes.MAKING: "make"}
DIRECTIONS = ("clockwise", "anticlockwise", "counterclockwise", "anti-clockwise", "counter-clockwise")

Values = Annotated[int, fields.Reads(read_values, list_of(TOPPING))]
MonkeyCard = Annotated[int, fields.whole(1, len(CARDS))]
HiddenPizzas = Annotated[Any, unchecked(either(COUNT, list_of(either(PIZZA, {"const": "?"}))))]
Step = Annotated[int, fields.one_of(STEPS)]
Few = Annotated[int, fields.whole(0, 100)]


def read_monkey_choice(value: Any) -> int:
    """Reads true as all the cards, false or 0 as none, and any other numbers as those cards."""
    if not fields.as_whole(value):
        with suppress(InputError):
            return ALL_CARDS if fields.read_bool(value) else 0
    if not any(map(str.isdigit, str(value))) and not isinstance(value, list):
        raise InputError(f"expected true, false or the cards' numbers, like 1,2,28, not {quote(value)}")
    cards = value if fields.as_whole(value) is None else [value]
    return read_set(cards, lambda card: fields.read_whole(card, 1, len(CARDS)), lambda card: f"monkey card {card}")


def write_monkey_choice(cards: int) -> bool | list[int]:
    return bool(cards) if cards in (0, ALL_CARDS) else bits.members(cards)


_MONKEY_CHOICE = either({"type": "boolean"}, list_of({"type": "integer", "minimum": 1, "maximum": len(CARDS)}))


class BellowsOptions(WithPizzaChoice):
    variant: Annotated[int, fields.one_of(VARIANT_NAMES)] = Field(BASIC, description="Default: basic.")
    monkey_cards: Annotated[int | None, fields.Reads(read_monkey_choice, _MONKEY_CHOICE)] = Field(
        None, description="Whether they are used, or the numbers of those that are. Default: true, except in hungry."
    )
    slice_trade: Bool = Field(False, description="Whether slices may be traded before the roll.")
    max_turns: Annotated[int, fields.whole(1, limits.POINTS)] = Field(
        DEFAULT_MAX_TURNS, description="When the game is stopped."
    )

    def for_table(self, players: int) -> Options:
        """Returns the rules' `Options`. Raises InputError if they conflict, or do not suit the number of players."""
        if self.variant == HUNGRY and self.monkey_cards:
            raise InputError("hungry is played without monkey cards; leave the option out", "options.monkey_cards")
        if self.variant != HUNGRY and players == 1:
            raise InputError("only the variant hungry can be played alone; add a player", "players")
        if self.variant == HUNGRY:
            if self.pizzas not in (ALL_PIZZAS, SMALL_PIZZAS, ONE_TOPPING_PIZZAS):
                raise InputError(
                    "hungry is played with the ten one-topping pizzas; leave the option out", "options.pizzas"
                )
            return Options(HUNGRY, 0, self.slice_trade, self.max_turns, ONE_TOPPING_PIZZAS)
        monkeys = ALL_CARDS if self.monkey_cards is None else self.monkey_cards
        options = Options(self.variant, monkeys, self.slice_trade, self.max_turns, self.pizzas)
        hidden = f" and {options.secrets} hidden by each of {players} players" if options.secrets else ""
        self.check_enough(FACE_UP + options.secrets * players, f"{FACE_UP} face up{hidden}")
        return options


class BellowsPlayer(PlayerModel):
    box: Values = Field(0, description="The slices held.")
    kept: list[MonkeyCard] = Field([], description="Monkey cards kept for later.")
    skips: Few = Field(0, description="Rolls to skip.")
    secret: HiddenPizzas = Field(None, description="Hidden pizzas, or their count. Default: as many as are dealt.")
    due: Annotated[int, fields.whole(-FACES, FACES)] = Field(0, description="Slices to gain or lose for a monkey card.")
    takes: Annotated[int, fields.whole(0, FACES)] = Field(0, description="The slice picked for card 31.")


class BellowsPosition(WithPizzaPile):
    """A position of the Pizza Love board game."""

    line: Values = Field(0, description="The towers on the line.")
    pizzas: Pizzas = Field(description="The face-up pizzas.")
    box: Values | None = Field(None, description="In hungry, the shared box.")
    die: Annotated[int | None, fields.whole(0, HIGHEST_DIE)] = Field(None, description="The roll that is to be moved.")
    step: Step | None = Field(None, description="Where the turn stands. Default: its start, or with a die the move.")
    monkey: MonkeyCard | None = Field(None, description="The monkey card that was just drawn.")
    turn: SeatName = Field(None, description="Whose turn it is. Default: to_move.")
    direction: Annotated[int, fields.one_of(DIRECTIONS)] = Field(0, description="Which way play runs.")
    turns: Points = Field(0, description="Turns played so far.")
    extra_turns: Few = Field(0, description="Extra turns that the seat whose turn it is has earned.")
    made: Bool = Field(False, description="Whether a pizza was made this turn, and no monkey card drawn for it yet.")
    early: Bool = Field(False, description="Whether card 30 was played this turn.")
    rolled: Bool | None = Field(None, description="Whether this turn's rolling is over. Default: as the order implies.")
    second_roll: Annotated[int | None, fields.one_of(("due", "now"))] = Field(
        None, description="After card 5: whether the second roll is still `due`, or is the one `now`."
    )
    moved: Bool = Field(False, description="Whether the first of two rolls gave a move.")
    traded: Bool = Field(False, description="Whether this turn's slice trade is spent.")
    changed: Bool = Field(False, description="Whether this turn's change of a hidden pizza is spent.")
    then: Step | None = Field(None, description="At step `slice`, the step that follows.")
    offered: HiddenPizzas = Field(0, description="The pizzas drawn for a change.")
    under_deck: HiddenPizzas = Field(0, description="The pizzas put under the deck.")
    started: Bool | None = Field(None, description="In hungry, whether a pizza was ever made. Default: as it seems.")
    used_monkey_cards: list[MonkeyCard] = Field([], description="Monkey cards seen to go.")
    options: BellowsOptions = fields.options(BellowsOptions)
    players: list[BellowsPlayer] = Field(description="The seats, clockwise.")


def _missing_toppings(options: Options) -> list[int]:
    shown = {topping for pizza in bits.members(options.pizzas) for topping in TOPPINGS[pizza]}
    return [topping for topping in bits.members(ALL) if topping not in shown]


def has_endless_turn(options: Options) -> bool:
    """Returns whether card 15 can be left alone in the monkey deck while no number of pizzas fills a box."""
    if options.variant == SECRET_RACE or options.monkeys & ~KEEP_CARDS != bits.bit(FILL_LINE):
        return False
    return bool(_missing_toppings(options)) and not any(map(is_heart, bits.members(options.pizzas)))


def why_hard_to_fill(options: Options) -> str:
    """Says why a box is hard to fill under these options, or returns "" if it is not."""
    if options.variant == SECRET_RACE:
        return ""
    if missing := _missing_toppings(options):
        return f"no pizza in play shows {listing(missing, 'or')}"
    losing = [card for card in (LOSE_HALF, LOSE_ALL) if bits.has(options.monkeys, card)]
    if losing and 4 * len(losing) >= bits.size(options.monkeys & ~KEEP_CARDS):
        return f"slices are lost to monkey card {listing(losing, 'or')} again and again"
    return ""
