"""The digests under which a game's review and the progress in its mistake puzzles are filed.

Users' files are found by these digests, so no later version may compute another one for the same game. A position's
JSON may gain keys, so the digest takes only the keys of version 1.2, and later options that differ from their default.
A game that was added later is digested whole, so it should write a new key only where that differs from its default.
"""

import hashlib
import json
from dataclasses import replace
from typing import Any

from pizzacli.framework.position import Position
from pizzacli.framework.record import Record

_LENGTH = 20
# The games of version 1.2, and their keys. Never add to them.
_GAMES = ("party", "basso", "love", "bellows", "master")
_TABLE_KEYS = """
    box changed die direction draw_pile early exchange_pizza exchanges extra_turns game history idle line made monkey
    moved not_in_pile offered partner partner_gets passes pizza pizza_pile pizzas pizzas_out rolled round second_roll
    showing stalls started starter step swapped then to_move to_place traded trick turn turns under under_deck used
    used_monkey_cards used_orders used_pizzas winners
"""
_PLAYER_KEYS = """
    box due hand kept name orders pile pizza points rounds_won score scored secret shown skips stacks storage takes
"""
_OPTION_KEYS = """
    dig hand_size kinds max_exchanges max_turns monkey_cards must_multiply operators order_deck pizzas rounds
    rounds_to_win scoring slice_trade target variant way
"""


def digests(record: Record) -> tuple[str, list[str]]:
    """Returns the digest of the game's start, and for each move the digest of the game up to that move."""
    running = hashlib.sha256(json.dumps(_lasting_form(record.positions[0]), sort_keys=True).encode())
    of_start, of_moves = running.hexdigest()[:_LENGTH], []
    for text in record.texts:
        running.update(json.dumps(text).encode())
        of_moves.append(running.hexdigest()[:_LENGTH])
    return of_start, of_moves


def _lasting_form(start: Position) -> dict[str, Any]:
    data, files = replace(start, id=None).to_json(), start.game.files
    if start.game.name not in _GAMES:
        return data
    defaults = files.write(start.game.new_table(None, {}))["options"]
    chosen = {key: value for key, value in data["options"].items() if value != defaults.get(key)}
    return {
        **_only(_TABLE_KEYS, data),
        "format": 1,
        "options": _only(_OPTION_KEYS, data["options"]) | chosen,
        "players": [_only(_PLAYER_KEYS, player) for player in data["players"]],
    }


def _only(keys: str, data: dict[str, Any]) -> dict[str, Any]:
    return {key: data[key] for key in keys.split() if key in data}
