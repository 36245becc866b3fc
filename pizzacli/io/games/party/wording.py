"""Says what a Pizza Party move does."""

from pizzacli.arithmetic import cardset
from pizzacli.errors import plural
from pizzacli.games.party.state import HAND_SIZE, PartyState
from pizzacli.games.party_basso.state import PASS
from pizzacli.games.state import detail_of
from pizzacli.io.game import Names
from pizzacli.io.games.party_basso.wording import keeps, shared_events
from pizzacli.io.text import grammar


def why(state: PartyState, move: int, names: Names) -> str:
    stake = plural(state.stake(), "point")
    if move == PASS:
        if state.passes + 1 < state.players:
            return f"saves your cards for later pizzas, and leaves {stake} to {names[state.after(state.to_move)]}"
        return "ends the round" if 0 in (state.deck.pile, state.pizzas.size) else f"leaves {stake} under a new pizza"
    if state.pizzas.size == 0:
        return f"takes {stake} and ends the round"
    draws = min(state.deck.pile, HAND_SIZE - cardset.size(state.hands[state.to_move].cards - detail_of(move)))
    drawing = f"draws {draws}" + ", emptying the pile" * (draws == state.deck.pile) if draws else "draws none"
    return f"takes {stake}, keeps {keeps(state, move)[1]}, {drawing}"


def events(before: PartyState, move: int, after: PartyState, names: Names) -> list[str]:
    points, rounds = (grammar.scores(names, list(scores)) for scores in (after.last_points, after.rounds_won))
    return shared_events(before, move, after, names, f"points: {points}. Rounds won: {rounds}")
