"""The outcomes of Pizza Party, in words."""

from pizzacli.games.party.state import PartyState
from pizzacli.io.reasons import Phrase, Reasons, at_least


def phrase(state: PartyState, name: str, step: int, seat: int) -> Phrase:
    is_own = seat == state.to_move
    if name == "takes_pizza":
        return Phrase("get this pizza", 1, ("points",), is_at_once=True)
    if name == "makes_next_turn":
        return Phrase("make a pizza next turn", 1, ("covered", "fantasy", "drawn"))
    if name == "makes_late":
        when = "from here on" if state.deck.pile == 0 else "after the pile runs out"
        return Phrase(
            f"make {at_least(step, 'pizza')} {when}", 1, ("held", "covered", "fantasy") if is_own else ("pile",)
        )
    return Phrase("win the round (alone or shared)", 1, ("points", "held", "covered", "fantasy", "pace", "drawn"))


REASONS = Reasons(phrase)
