"""The cards that are counted at the end of a round of Pizza Basso.

A table of Pizza Basso.

Draws a Pizza Basso table.
"""

from pizzacli.arithmetic import cardset
from pizzacli.core.state import Line, detail_of, kind_of
from pizzacli.errors import listing, plural
from pizzacli.games.basso.rules.state import BassoState
from pizzacli.games.party_basso.io.render import draw_table, table
from pizzacli.games.party_basso.rules.state import MAKE
from pizzacli.io.interfaces import Names
from pizzacli.io.pieces import card_piece
from pizzacli.io.scene import Area, Row, Scene
from pizzacli.io.text import grammar


def draw(state: BassoState, names: Names) -> str:
    house_rules = ", a new pizza once all have passed" if state.options.turn_when_all_pass else ""
    notes = [grammar.sentence(count) for count in turn_count(state)]
    return draw_table(state, names, "Pizza Basso", aim(state), "score", house_rules, notes)


def turn_count(state: BassoState) -> list[str]:
    """Tells how near the round is to its limit, if it has one."""
    return [f"turn {state.turns_played + 1} of at most {state.options.max_turns}"] if state.options.max_turns else []


def aim(state: BassoState) -> str:
    if state.options.target:
        return f"first to {plural(state.options.target, 'point')}"
    return f"first to win {plural(state.options.rounds_to_win, 'round')}"


def scene(state: BassoState, names: Names, near: int) -> Scene:
    return table(state, names, near, "Pizza Basso", [aim(state), *turn_count(state)])


_MOST_ADDED = 10  # cards whose sum is spelt out


def count(line: Line, after: BassoState, names: Names) -> tuple[Scene, str]:
    last, move = line[-1]
    winners = [seat for seat in range(after.players) if after.rounds_won[seat] > last.rounds_won[seat]]
    areas, totals = [], []
    for seat, hand in enumerate(last.hands):
        left = hand.cards - (detail_of(move) if seat == last.to_move and kind_of(move) == MAKE else 0)
        cards, total = cardset.unpack(left), cardset.points(left)
        parts = " + ".join(str(cardset.points(cardset.one(card))) for card in cards)
        text = f"{parts} = {total}" if 1 < len(cards) <= _MOST_ADDED else plural(total, "point") if cards else "Out!"
        rows = [Row("", [card_piece(card) for card in cards])] * bool(cards)
        areas.append(Area(names[seat], [f"score {after.points[seat]}"], rows, seat, seat in winners, text))
        totals += [total] * (seat not in winners)
    gain = f"{' + '.join(map(str, totals))} = " * (len(totals) > 1) + plural(sum(totals), "point")
    summary = f"round {last.round} goes to {listing(names[seat] for seat in winners)}: {gain}"
    return Scene(f"The end of round {last.round}", [aim(after)], areas), summary
