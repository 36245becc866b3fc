"""What can be counted once a move of Pizza Love, and the rest of its turn, is played."""

from pizzacli.arithmetic import cardset
from pizzacli.arithmetic.cardset import FANTASY
from pizzacli.errors import plural
from pizzacli.games import bits, pizzas
from pizzacli.games.love.moves import MAKE
from pizzacli.games.love.state import LoveState
from pizzacli.games.love.storage import SLOTS
from pizzacli.games.pizzas import NO_PIZZA
from pizzacli.games.state import Line, kind_of
from pizzacli.io.game import Measure, Names
from pizzacli.io.text import grammar


def _tops(state: LoveState, seat: int) -> list[int]:
    return [state.storage.tops[seat * SLOTS + slot] for slot in bits.members(state.storage.filled(seat))]


def _lacking(pizza: int, cards: list[int]) -> int:
    return max(0, sum(topping not in cards for topping in pizzas.TOPPINGS[pizza]) - cards.count(FANTASY))


def measures(line: Line, names: Names) -> list[Measure]:
    seat, state = line[0][0].actor(), line[-1][0].copy()
    state.apply(line[-1][1])
    rival = state.after(seat)
    made = int(any(kind_of(move) == MAKE for _, move in line))
    found = [Measure("made", made, 1, "makes a pizza" if made else "makes no pizza", "one" if made else "none")] * (
        seat == line[0][0].turn
    )
    hand = cardset.unpack(state.hands[seat].cards)
    if state.pizza[rival] != NO_PIZZA and not made:
        on_top = [card for other in range(state.players) for card in _tops(state, other)]
        for name, cards, where in (("theirs", _tops(state, rival), "their own"), ("anywhere", on_top, "anyone's")):
            short = _lacking(state.pizza[rival], cards)
            found.append(
                Measure(
                    name,
                    short,
                    1,
                    f"leaves {grammar.whose(names[rival])} pizza {plural(short, 'topping')} short of {where} top cards",
                )
            )
    if state.pizza[seat] != NO_PIZZA:
        short = _lacking(state.pizza[seat], hand + _tops(state, seat))
        found.append(Measure("short", short, -1, f"leaves your pizza {plural(short, 'topping')} short"))
    fantasy = (hand + [card for slot in range(SLOTS) for card in state.storage.cards(seat * SLOTS + slot)]).count(
        FANTASY
    )
    filled, theirs = len(_tops(state, seat)), len(_tops(state, rival))
    return [
        *found,
        Measure("fantasy", fantasy, 1, f"leaves you {plural(fantasy, 'fantasy card')}"),
        Measure("their slots", theirs, -1, f"leaves {names[rival]} with {plural(theirs, 'top card')} to exchange"),
        Measure("slots", filled, 1, f"leaves you {plural(filled, 'top card')} to exchange"),
    ]
