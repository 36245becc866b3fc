"""The cards that are counted at the end of a round of Pizza Basso."""

from pizzacli.arithmetic import cardset
from pizzacli.errors import listing, plural
from pizzacli.games.basso.state import BassoState
from pizzacli.games.party_basso.state import MAKE
from pizzacli.games.state import Line, detail_of, kind_of
from pizzacli.io.game import Names
from pizzacli.io.games.basso.drawing import aim
from pizzacli.io.games.pieces import card_piece
from pizzacli.io.scene import Area, Row, Scene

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
