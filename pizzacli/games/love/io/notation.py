"""Reads and writes the moves of Pizza Love, by their slots and by their cards."""

import re

from pizzacli.games.love.io import slot_notation, spoken_parser, wording
from pizzacli.games.love.rules.state import LoveState
from pizzacli.io.interfaces import Names, Notation
from pizzacli.io.schema.common import seat_called

_NAMED_SEAT = re.compile(r"(swap (?:with )?|give .+? to |exchange .+? (?:with|for) )(.+?)(:[^:]*|)")


class LoveNotation(Notation[LoveState]):
    chance_words = ("draw ", "turn ", "show ")
    hidden_card_words = ("draw ?", "show ")
    pass_text = "pass"
    reads_instructions = True

    def parse(self, state: LoveState, text: str) -> int:
        return slot_notation.parse_move(state, text)

    def format(self, state: LoveState, move: int) -> str:
        return slot_notation.format_move(state, move)

    def format_spoken(self, state: LoveState, move: int, names: Names) -> str:
        return wording.format_spoken(state, move, names)

    def parse_spoken(self, state: LoveState, text: str, names: Names) -> int:
        move = spoken_parser.parse_spoken(state, text, names)
        return self.parse(state, _with_seat_number(text, names)) if move is None else move

    def parse_answer(self, state: LoveState, text: str, answer: str, names: Names) -> int:
        move = spoken_parser.parse_spoken(state, text, names, answer)
        return self.parse(state, text) if move is None else move

    def standard_verb(self, text: str) -> str:
        verb = super().standard_verb(text)
        return "exchange" if verb == "give" or "=" in text else verb


def _with_seat_number(text: str, names: Names) -> str:
    """Replaces a player's name in a move by the number of that player's seat."""
    named = _NAMED_SEAT.fullmatch(text)
    seat = seat_called(named[2], names) if named and not named[2].isdigit() else None
    return text if named is None or seat is None else f"{named[1]}{seat + 1}{named[3]}"
