"""The pydantic models of a Master of Pizza position file and of its options."""

from typing import Annotated, Any

from pydantic import Field

from pizzacli import limits
from pizzacli.errors import InputError, at, quote
from pizzacli.games.master.io.notation import order_names, read_order
from pizzacli.games.master.rules.cards import (
    CARDS,
    KIND_NAMES,
    KINDS,
    ROUNDS,
    SIZE_NAMES,
    VALUES,
    Options,
    default_hand_size,
    default_order_deck,
    order_size,
)
from pizzacli.io.schema import fields
from pizzacli.io.schema.common import PlayerModel, PositionModel
from pizzacli.io.schema.fields import COUNT, TEXT, FileModel, Points, either, list_of, unchecked
from pizzacli.io.text.safe import fold

STEPS = ("deal", "play", "score", "show")  # The index is `MasterState.step`.
MOST_ROUNDS = 20
_LONGEST_KIND = 20
_MOST_ORDERS = limits.MOVE_LENGTH

_VALUE = {"type": "integer", "minimum": 0, "maximum": VALUES - 1}
_SIZE = {"enum": list(SIZE_NAMES)}
_ORDER = {**list_of(TEXT), "minItems": 3, "maxItems": KINDS}
_STACKS = {"type": "object", "additionalProperties": either(_VALUE, list_of(either(_VALUE, {"const": "?"})))}
Cards = Annotated[Any, unchecked(list_of(TEXT))]
Orders = Annotated[Any, unchecked(list_of(_ORDER))]
Size = Annotated[int, fields.one_of(SIZE_NAMES)]


def _read_kind_name(value: Any) -> str:
    name = " ".join(fields.read_text(value, _LONGEST_KIND).split())
    if not (fold(name).replace(" ", "").replace("-", "").isalpha() and name.strip("-") == name):
        raise InputError(f"{quote(value)} cannot name a kind; use letters only")
    if fold(name).split()[0] in ("play", "score", "draw", "show"):
        raise InputError(f"{quote(value)} cannot name a kind, since it starts a move; choose another name")
    return name


def _read_kinds(value: Any) -> tuple[str, ...]:
    names = fields.read_list(value.split(",") if isinstance(value, str) else value, _read_kind_name)
    if len(names) != KINDS or len({fold(name) for name in names}) != KINDS:
        raise InputError(f"expected {KINDS} different names")
    return tuple(names)


class MasterOptions(FileModel):
    hand_size: Annotated[int | None, fields.whole(8, 10)] = Field(
        None, description="Cards dealt to each seat. Default: 10, or 8 with five players."
    )
    kinds: Annotated[tuple[str, ...], fields.Reads(_read_kinds, list_of(TEXT))] = Field(
        KIND_NAMES, description="The names of the five kinds."
    )
    rounds: Annotated[int, fields.whole(1, MOST_ROUNDS)] = Field(ROUNDS, description="The most rounds. Default: 5.")
    order_deck: Orders = Field(None, description="The order cards, at least one of each size for each player.")

    def for_table(self, players: int) -> Options:
        """Returns the options for a number of players, with defaults filled in. Raises InputError if they clash."""
        hand_size = self.hand_size or default_hand_size(players)
        if hand_size * players > CARDS:
            raise InputError(
                f"{players} hands of {hand_size} need more than the {CARDS} cards; use {CARDS // players}",
                "hand_size",
            )
        with at("order_deck"):
            return Options(hand_size, self.kinds, self._order_deck(players), self.rounds)

    def _order_deck(self, players: int) -> tuple[int, ...]:
        if self.order_deck is None:
            return default_order_deck()
        cards = self.order_deck.split(",") if isinstance(self.order_deck, str) else self.order_deck
        deck = fields.read_list(cards, lambda order: read_order(order, self.kinds))
        if len(deck) > _MOST_ORDERS:
            raise InputError(f"the deck is over the limit of {_MOST_ORDERS:,} orders")
        for size, name in enumerate(SIZE_NAMES):
            count = sum(order_size(order) == size for order in deck)
            if count < players:
                raise InputError(f"{players} players need {players} {name} orders, but the deck has {count}; add more")
        return tuple(deck)


def write_options(options: Options) -> dict[str, Any]:
    written: dict[str, Any] = {"hand_size": options.hand_size}
    if options.rounds != ROUNDS:
        written["rounds"] = options.rounds
    if options.kinds != KIND_NAMES:
        written["kinds"] = list(options.kinds)
    if options.order_deck != default_order_deck():
        written["order_deck"] = [order_names(order, options.kinds) for order in options.order_deck]
    return written


class MasterPlayer(PlayerModel):
    hand: Annotated[Any, unchecked(either(COUNT, list_of(TEXT)))] = Field(
        None, description='Cards like "olive7" or "?", or a count. Default: as many as the other hands imply.'
    )
    orders: Annotated[Any, unchecked(either(COUNT, list_of(either(_ORDER, _SIZE))))] = Field(
        None,
        description="The orders held: each its kinds or its size; or their count. Default: all not `scored`.",
    )
    scored: list[Size] = Field([], description="Sizes known to be scored, where `orders` is only a count.")
    stacks: Annotated[Any, unchecked(_STACKS)] = Field(
        {},
        description='For each kind, its values from bottom to top ("?" for a covered one), or the top one alone.',
    )
    score: Points = Field(0, description="Points so far.")


class MasterPosition(PositionModel):
    """A position of Master of Pizza."""

    round: Annotated[int | None, fields.whole(1, MOST_ROUNDS)] = Field(
        None, description="Which round this is. Default: the earliest that the orders held allow."
    )
    step: Annotated[int | None, fields.one_of(STEPS)] = Field(
        None,
        description="`deal` and `show` mark chance events. Default: `play`, or `score` once all hands are empty.",
    )
    showing: Size | None = Field(None, description="At step `show`, the size of the order being scored.")
    trick: Cards = Field([], description="The cards played to this trick so far.")
    used: Cards = Field([], description="Cards played in earlier tricks of this round that the stacks do not list.")
    used_orders: Orders = Field([], description="Orders that were scored and shown.")
    options: MasterOptions = fields.options(MasterOptions)
    players: list[MasterPlayer] = Field(description="The seats, clockwise.")
