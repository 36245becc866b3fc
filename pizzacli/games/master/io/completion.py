"""Fills in what a user's description of a Master of Pizza table leaves out, so that it fits the rest.

Each `infer_` function edits the position's JSON in place, and returns what it assumed, or "". The user is seat 0.

The scores give the number of orders that each player has scored, at 12 points an order, and the earliest round that
allows that. The orders give the scores at the same rate, which is an average from games between `normal` bots.
`tests/app/table/test_table_completion.py` measures it. The history gives this trick, the stacks and the starter.
"""

from collections import Counter
from collections.abc import Iterable
from typing import Final

from pizzacli.errors import InputError, at, listing, plural
from pizzacli.games.master.io.notation import read_card
from pizzacli.games.master.rules.cards import SIZE_NAMES, SIZES, SMALLEST_ORDER, VALUES, card_kind, card_value
from pizzacli.games.master.rules.state import MasterState
from pizzacli.io.schema.fields import UNKNOWN
from pizzacli.io.schema.table_fields import Data

POINTS_AN_ORDER: Final = 12  # The mean in games between bots. A test measures it again.


def most_points(sizes: Iterable[int]) -> int:
    """Returns the most points that orders of these sizes can score together."""
    return sum((SMALLEST_ORDER + size) * (VALUES - 1) for size in sizes)


def tricks_taken(data: Data, table: MasterState) -> int:
    return table.options.hand_size - len(data["players"][0].get("hand", [None] * table.options.hand_size))


def _who(seat: int) -> str:
    return f"player {seat + 1}" if seat else "you"


# The cards played


def infer_trick(data: Data, table: MasterState) -> str:
    """Completes the trick from the history, or the history from the trick, since a history ends with this trick."""
    history = data.get("history", [])
    plays = [entry.removeprefix("play ") for entry in history]
    if "trick" not in data and (extra := len(plays) - tricks_taken(data, table) * table.players) > 0:
        data["trick"] = plays[-extra:]
    trick = data.get("trick", [])
    if plays and not set(trick) & set(plays):
        history += [f"play {card}" for card in trick]
    elif plays and plays[max(0, len(plays) - len(trick)) :] != trick[-len(plays) :]:
        raise InputError("the history does not end with the cards of this trick; check their order", "history")
    return ""


def _whole_tricks(data: Data, table: MasterState) -> tuple[list[tuple[int, list[int]]], int]:
    """Returns the history's finished tricks as (taker, cards), earliest first, and the seat that led the first."""
    plays = [read_card(entry.removeprefix("play "), table.options.kinds) for entry in data.get("history", [])]
    leader = -len(data.get("trick", [])) % table.players
    tricks: list[tuple[int, list[int]]] = []
    for end in range(len(plays) - len(data.get("trick", [])), table.players - 1, -table.players):
        cards = plays[end - table.players : end]
        tricks.insert(0, (leader, cards))
        highest = max(card for card in cards if card_kind(card) == card_kind(cards[0]))
        leader = (leader - cards.index(highest)) % table.players
    return tricks, leader


def infer_stacks(data: Data, table: MasterState) -> str:
    unsaid = [seat for seat, player in enumerate(data["players"]) if "stacks" not in player]
    tricks = _whole_tricks(data, table)[0]
    for taker, cards in tricks:
        for card in cards if taker in unsaid else []:
            stacks = data["players"][taker].setdefault("stacks", {})
            stacks.setdefault(table.options.kinds[card_kind(card)], []).append(card_value(card))
    if not unsaid or not tricks_taken(data, table):
        return ""
    return (
        "the stacks hold the cards that were played in this round" if tricks else "a stack that was not given counts 0"
    )


def infer_starter(data: Data, table: MasterState) -> str:
    tricks, leader = _whole_tricks(data, table)
    if "starter" in data:
        return ""
    if len(tricks) < tricks_taken(data, table):
        return "you started the round"
    if leader:
        data["starter"] = leader + 1
    return ""


# Orders and scores


def _has_chosen(data: Data, seat: int) -> bool:
    """Returns whether the seat has already scored or waited in this round."""
    return bool(data["players"][0].get("hand") == [] and 0 < data.get("starter", 1) - 1 <= seat)


def _size_name(order: str | list[str]) -> str:
    return order if isinstance(order, str) else SIZE_NAMES[len(order) - SMALLEST_ORDER]


def _settle_scored(player: Data) -> list[list[str]]:
    """Rewrites a player's `scored` as sizes and completes its `orders`. Returns the orders whose kinds were given."""
    told = player["scored"]
    shown = [order for order in told if isinstance(order, list)]
    player["scored"] = [_size_name(order) for order in told if order != UNKNOWN]
    if len(told) > SIZES or len(set(player["scored"])) < len(player["scored"]):
        raise InputError("a player has one order of each size; remove the repeat")
    if "orders" in player and UNKNOWN not in told:  # What is not scored is held, even if it was left out.
        listed = [*map(_size_name, player["orders"]), *player["scored"]]
        player["orders"] += [size for size in SIZE_NAMES if size not in listed]
    if UNKNOWN in told:
        player.setdefault("orders", SIZES - len(told))
    return shown


def _count_scored(player: Data) -> int:
    orders = player.get("orders", SIZES - len(player.get("scored", [])))
    return SIZES - (orders if isinstance(orders, int) else len(orders))


def _fitting_count(data: Data, table: MasterState, seat: int) -> int:
    """Returns how many orders a seat has most likely scored, going by its points."""
    score, has_chosen = data["players"][seat]["score"], _has_chosen(data, seat)
    this_round = data.get("round", table.options.rounds)
    most = min(SIZES - 1, this_round - 1) + has_chosen
    fewest = next((count for count in range(1, most) if score <= most_points(range(SIZES - count, SIZES))), most)
    still_possible = table.options.rounds - this_round + 1 if "round" in data else SIZES
    return int(min(most, max(fewest, min(SIZES - 1, round(score / POINTS_AN_ORDER)), SIZES - still_possible)))


def _infer_scored(data: Data, table: MasterState) -> str:
    players = data["players"]
    shown: list[list[str]] = []
    guessed = []
    for seat, player in enumerate(players):
        if "scored" in player:
            with at("players", seat, "scored"):
                shown += _settle_scored(player)
        elif "orders" not in player and player.get("score") and (count := _fitting_count(data, table, seat)):
            player["orders"] = SIZES - count
            # So many points may be out of reach without the larger orders.
            needed = [
                SIZE_NAMES[size]
                for size in range(SIZES)
                if player["score"] > most_points([other for other in range(SIZES) if other != size][-count:])
            ]
            player.update({"scored": needed[-count:]} if needed else {})
            guessed.append(f"{_who(seat)} scored {plural(count, 'order')}")
    if shown:  # An order may have been given both here and under `used_orders`.
        both = Counter(map(tuple, shown))
        both |= Counter(map(tuple, data.get("used_orders", [])))
        data["used_orders"] = [list(order) for order in both.elements()]
    return f"going by the scores, {listing(guessed)}" if guessed else ""


def _infer_scores(data: Data, table: MasterState) -> str:
    players = data["players"]
    if "score" in players[0] or not any(_count_scored(player) > 0 for player in players):
        return ""
    for player in players:
        player["score"] = POINTS_AN_ORDER * max(0, _count_scored(player))
    scores = listing(player["score"] for player in players)
    return f"the scores are {scores}, as an order usually brings {POINTS_AN_ORDER} points"


def infer_orders_and_scores(data: Data, table: MasterState) -> str:
    """Infers the orders scored from the scores, or else the scores from the orders scored."""
    return _infer_scored(data, table) or _infer_scores(data, table)


def infer_round(data: Data, table: MasterState) -> str:
    """Says which round is assumed. It edits nothing, as the file reader takes the earliest round that fits."""
    counts = [_count_scored(player) - _has_chosen(data, seat) for seat, player in enumerate(data["players"])]
    return "" if "round" in data else f"it is round {max(0, *counts) + 1}"
