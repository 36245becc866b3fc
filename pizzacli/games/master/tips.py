"""The tips for Master of Pizza. Each is a rule that narrows a list of moves to those that follow it."""

from pizzacli.core.state import detail_of, kind_of
from pizzacli.framework.tips import TipBook, prefer
from pizzacli.games.master import FOLDER
from pizzacli.games.master.rules.cards import card_kind, card_value, top_in, tops_sum, with_top
from pizzacli.games.master.rules.state import PLAY, SCORE, WAIT, MasterState

BOOK = TipBook(FOLDER / "tips.json")


def _value(move: int) -> int:
    return card_value(detail_of(move))


def _rise(tops: int, move: int) -> int:
    return _value(move) - top_in(tops, card_kind(detail_of(move)))


def _tricks_left(view: MasterState) -> int:
    return view.seats[view.to_move].hand_size()


def _tops_with_trick(view: MasterState, seat: int) -> int:
    tops: int = view.seats[seat].tops
    for index in range(view.trick_size):
        tops = with_top(tops, view.trick_card(index))
    return tops


@BOOK.tip(
    "Score an order in every round",
    "Do so even after a poor round. Whoever does so ends the game in round three, and an order that you still hold "
    "then is worth nothing.",
)
def score(view: MasterState, moves: list[int]) -> list[int]:
    return [move for move in moves if move != WAIT]


@BOOK.tip(
    "Spend the small order on a poor round",
    "Save the large one for a good round. Count each order's points, take off 2 for each kind on it, and score "
    "the best, or of equals the smallest. In the last round, just take the most points.",
)
def choose_order(view: MasterState, moves: list[int]) -> list[int]:
    def worth(move: int) -> tuple[int, int]:
        size = detail_of(move)
        points = view.order_points(view.to_move, view.seats[view.to_move].order(size))
        return (points, 0) if view.is_last_round() else (points - 2 * size, -size)

    return prefer(moves, [SCORE], worth)


@BOOK.tip(
    "Hold your 7s for the first four tricks",
    "A 7 won early is usually covered before it scores. Play one sooner only as the last card of a trick.",
)
def save_sevens(view: MasterState, moves: list[int]) -> list[int]:
    is_free = view.options.hand_size - _tricks_left(view) >= 4 or view.trick_size == view.players - 1
    return [] if is_free else prefer(moves, [PLAY], lambda move: _value(move) < 7)


@BOOK.tip(
    "Take a trick only if it gains you 3 or more",
    "Picture its cards on your stacks, with your own. If your top cards would add up to at least 3 more than now, "
    "beat the best card so far. If not, stay under it, or play another kind.",
)
def take(view: MasterState, moves: list[int]) -> list[int]:
    if not view.trick_size:
        return []
    now, tops = tops_sum(view.seats[view.to_move].tops), _tops_with_trick(view, view.to_move)

    def worth(move: int) -> int:
        if not view.beats(detail_of(move)):
            return 0
        return 1 if tops_sum(with_top(tops, detail_of(move))) >= now + 3 else -1

    return prefer(moves, [PLAY], worth)


@BOOK.tip(
    "Spend 6s and 7s last",
    "Until the last four tricks, do not lead one or throw one away, and take a trick with a lower card if you can.",
)
def save_high(view: MasterState, moves: list[int]) -> list[int]:
    return prefer(moves, [PLAY], lambda move: _value(move) < 6) if _tricks_left(view) > 4 else []


@BOOK.tip(
    "Lead the card that raises your own stack most",
    "Compare each card with your top card of its kind. A led card often wins, and a low one then spoils your stack.",
)
def lead(view: MasterState, moves: list[int]) -> list[int]:
    tops = view.seats[view.to_move].tops
    return [] if view.trick_size else prefer(moves, [PLAY], lambda move: _rise(tops, move))


@BOOK.tip(
    "Cover the high cards of the trick's winner",
    "On a trick that you leave to another, throw the card that lowers their top cards most, or raises them least.",
)
def spoil(view: MasterState, moves: list[int]) -> list[int]:
    tops = _tops_with_trick(view, view.taker)
    losing = [move for move in moves if kind_of(move) == PLAY and not view.beats(detail_of(move))]
    return prefer(losing, [PLAY], lambda move: -_rise(tops, move))
