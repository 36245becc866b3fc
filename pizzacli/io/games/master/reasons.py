"""The outcomes of Master of Pizza, in words."""

from pizzacli.games.master.state import MasterState
from pizzacli.io.reasons import Phrase, Reasons

_KEPT = ("winners", "high", "low")


def phrase(state: MasterState, name: str, step: int, seat: int) -> Phrase:
    is_own = seat == state.to_move
    amount = "points" if step == 1 else f"{step} or more"
    if name.endswith("_brings"):
        size = name.removesuffix("_brings")
        return Phrase(f"get {amount} for the {size} order", 1, (name, f"{size}_kept"), needs_cause=True)
    gain = f"{amount} for your orders" if is_own else amount
    return {
        "gains_by_trick": Phrase(f"gain {gain} from this trick", 1, ("gain",) if is_own else (f"gift {seat}",), True),
        "loses_by_trick": Phrase(f"lose {amount} by this trick", -1, ("gain",) if is_own else (f"gift {seat}",), True),
        "takes_trick": Phrase("take this trick", 0, is_at_once=True),
        "gains_later": Phrase(f"gain {amount} from a later trick", 1, _KEPT),
        "loses_later": Phrase(f"lose {amount} by a later trick", -1, ("low",)),
        "scores": Phrase(f"score {'an order' if step == 1 else amount} this round", 1, _KEPT if is_own else ("low",)),
        "leads": Phrase("lead after this round", 1, _KEPT),
        "wins_game_this_round": Phrase("win the game this round", 1),
        "leaves_order": Phrase(f"leave {'an order' if step == 1 else 'two orders or more'} unscored", -1),
        "scores_all_orders": Phrase("score all three orders", 1),
        "scores_in_all": Phrase(f"score {amount} in the rest of the game", 1, ("points",)),
    }[name]


REASONS = Reasons(phrase)
