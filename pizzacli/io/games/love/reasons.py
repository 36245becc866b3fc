"""The outcomes of Pizza Love, in words."""

from pizzacli.games import pizzas
from pizzacli.games.love.moves import ACTING, END
from pizzacli.games.love.state import LoveState
from pizzacli.games.pizzas import pizza_name
from pizzacli.io.games.love import turns
from pizzacli.io.reasons import Phrase, Reasons, at_least

_OWN = ("short", "fantasy", "slots")
_RIVALS = ("theirs", "shown", "middle", "slots")


def phrase(state: LoveState, name: str, step: int, seat: int) -> Phrase:
    causes = _OWN if seat == state.to_move else tuple(f"{cause} {seat}" for cause in _RIVALS)
    overall = (*_OWN, *(f"{cause} {rival}" for cause in _RIVALS for rival in range(state.players)))
    pizzas = at_least(step, "pizza")
    rival, soon = ("your rival", "within two turns") if state.players == 2 else ("your best rival", "by your next turn")
    return {
        "wins_this_turn": Phrase("win this turn", 1, is_threat=True),
        "wins_next_turn": Phrase("win next turn", 1, causes, is_threat=True),
        "makes_this_turn": Phrase(f"make {pizzas} this turn", 1, is_at_once=True),
        "makes_next_turn": Phrase(f"make {pizzas} next turn", 1, causes),
        "makes_in_two_turns": Phrase(f"make {pizzas} in the next two turns", 1, causes),
        "wins_in_two_turns": Phrase("win in the next two turns", 1, causes),
        "gains_ground": Phrase(f"gain {pizzas} on {rival} {soon}", 1, overall),
        "loses_ground": Phrase(f"drop {pizzas} to {rival} {soon}", -1, overall),
    }[name]


def null_move(state: LoveState) -> int | None:
    return END if state.step == ACTING else None


def means(state: LoveState, rival: int) -> str:
    left, own, middle = state.score(rival), state.pizza[rival], state.exchange_pizza
    if left == 1:
        return ""
    if left == 2 and pizzas.is_heart(own):
        return "their pizza is a heart, which counts double"
    hearts = ", and a heart counts double" * (left > 2)
    return f"a swap lets them make {pizza_name(middle)} too{hearts}"


REASONS = Reasons(phrase, turns.own_part, turns.aim, turns.defence, null_move, means, turns.turn)
