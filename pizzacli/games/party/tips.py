"""Pizza Party's tips for players. Each has a function that returns the moves which follow it."""

from pizzacli.arithmetic import cardset
from pizzacli.arithmetic.cardset import FANTASY
from pizzacli.arithmetic.recipes import ANY
from pizzacli.core.state import detail_of
from pizzacli.framework.tips import TipBook, prefer
from pizzacli.games.party import FOLDER
from pizzacli.games.party.rules.state import HAND_SIZE, PartyState
from pizzacli.games.party_basso.rules.state import MAKE, PASS

BOOK = TipBook(FOLDER / "tips.json", holds=lambda view: view.recipe.way == ANY)


def _cards_used(move: int) -> int:
    return cardset.size(detail_of(move))


@BOOK.tip(
    "Make every pizza that you can",
    "Do not pass to save cards: you draw new ones, and the next player nearly always takes the pizza.",
)
def make(view: PartyState, moves: list[int]) -> list[int]:
    return [move for move in moves if move != PASS]


@BOOK.tip(
    "Empty the pile when you can",
    "With five cards or fewer in the draw pile, use at least that many, whether you are ahead or behind. "
    "You get the last cards, and nobody else draws again.",
)
def empty_pile(view: PartyState, moves: list[int]) -> list[int]:
    return prefer(moves, [MAKE], lambda move: _cards_used(move) >= view.deck.pile)


@BOOK.tip(
    "Save your fantasy cards",
    "Use one only if there is no other way. When the pile is gone and hands are small, it still makes any pizza.",
)
def save_fantasy(view: PartyState, moves: list[int]) -> list[int]:
    return prefer(moves, [MAKE], lambda move: -cardset.count(detail_of(move), FANTASY))


@BOOK.tip(
    "Leave six cards in the pile",
    "With two players, count the draw pile as it runs low. Your rival cannot empty a pile of six, and has to leave "
    "it within your reach. If you cannot leave six, leave at least five.",
)
def leave_six(view: PartyState, moves: list[int]) -> list[int]:
    def worth(move: int) -> tuple[bool, bool]:
        left = view.deck.pile - _cards_used(move)
        return left == HAND_SIZE + 1, left >= HAND_SIZE

    return prefer(moves, [MAKE], worth) if view.players == 2 else []


@BOOK.tip(
    "At the end of the pile, use few cards",
    "Once it has five cards or fewer, use no more than you need to empty it, and after that as few as you can. "
    "They are not replaced, so your hand has to last for the rest of the round.",
)
def use_few(view: PartyState, moves: list[int]) -> list[int]:
    return prefer(moves, [MAKE], lambda move: -_cards_used(move)) if view.deck.pile <= HAND_SIZE else []


@BOOK.tip(
    "Spend low cards, and keep high ones",
    "Keep as many different cards from 7 to 10 as you can, and then use up as many 1s, 2s and 3s as you can. "
    "Most pizzas are worth 7 or more, and one such card may make one alone.",
)
def keep_high(view: PartyState, moves: list[int]) -> list[int]:
    def worth(move: int) -> tuple[int, int]:
        kept = cardset.unpack(view.hands[view.to_move].cards - detail_of(move))
        return len({card for card in kept if card >= 7}), -sum(1 <= card <= 3 for card in kept)

    return prefer(moves, [MAKE], worth)
