"""The outcomes of Pizza Basso, in words."""

from pizzacli.games.basso.state import BassoState
from pizzacli.io.reasons import Phrase, Reasons

_HAND = ("outs", "cards", "covered", "fantasy")


def phrase(state: BassoState, name: str, step: int, seat: int) -> Phrase:
    is_own = seat == state.to_move
    if name == "scores":
        return Phrase(f"score {step} or more this round", 1, _HAND if is_own else ("points", *_HAND))
    return {
        "goes_out_now": Phrase("go out at once", 1, is_at_once=True),
        "goes_out_next_turn": Phrase("go out next turn", 1, ("outs",) * is_own, is_threat=True),
        "goes_out_in_three_turns": Phrase("go out within three turns", 1, _HAND),
        "passes_next_turn": Phrase("pass next turn", -1, ("covered", "fantasy") * is_own),
        "wins_round": Phrase("win the round", 1, _HAND),
        "wins_game_this_round": Phrase("win the game this round", 1, _HAND if is_own else ("points", *_HAND)),
    }[name]


REASONS = Reasons(phrase)
