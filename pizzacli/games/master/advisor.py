"""What the cards played in Master of Pizza say of the rivals' hands and orders."""

import math

from pizzacli.ai.search.model import Dealer
from pizzacli.core import bits
from pizzacli.core.seeds import stream
from pizzacli.core.state import detail_of, encode
from pizzacli.errors import listing
from pizzacli.framework.advisor import Extras
from pizzacli.framework.inference import Claim, Read, weigh
from pizzacli.games.master.ai.determinizer import MasterDealer, rewind
from pizzacli.games.master.ai.policy import Chooser
from pizzacli.games.master.io.explain import REASONS
from pizzacli.games.master.rules import orders
from pizzacli.games.master.rules.cards import HIDDEN, KINDS, ORDER_KINDS, card_kind, card_value, cards_of_kind
from pizzacli.games.master.rules.state import PLAY, TRICKS, MasterState

_SMALL = 0  # the size of order that says most of what a seat collects
_GUESSES = 3  # deals of the hidden hands under which the orders are weighed
_SOFTNESS = 0.16  # the advantage that makes a card e times as likely; less is too sure of a rival who searches
_OVERSIGHTS = 0.1  # the share of cards that are played for no reason that the network knows


def reads(view: MasterState, dealer: Dealer, best: int) -> list[Read]:
    if view.step != TRICKS or view.remembered < view.players or not isinstance(dealer, MasterDealer):
        return []
    rivals = [seat for seat in range(view.players) if view.seats[seat].unknown]
    claims = [claim for seat in rivals for claim in _claims(view, seat, detail_of(best))]
    return [*weigh(view, dealer, claims, lambda deal, seat: deal.seats[seat].hand), *_order_reads(view, dealer, rivals)]


def _claims(view: MasterState, seat: int, card: int) -> list[Claim]:
    """Whether it has a kind at all; and whether it can beat the advised card, if it still plays to this trick."""

    def lacks(cards: int, words: str, matters: bool) -> Claim:
        return Claim(seat, f"holds no {words}", lambda hand: not hand & cards, matters=matters)

    kinds, kind = view.options.kinds, card_kind(card)
    found = [lacks(cards_of_kind(each), kinds[each], False) for each in range(KINDS)]
    if view.beats(card) and (seat - view.to_move) % view.players < view.players - view.trick_size:
        found.append(lacks(cards_of_kind(kind) & -bits.bit(card + 1), f"{kinds[kind]} above {card_value(card)}", True))
    return found


def _order_reads(view: MasterState, dealer: MasterDealer, rivals: list[int]) -> list[Read]:
    """For each rival, the most toppings that its small order probably shows."""
    found = []
    for seat, (chances, fair) in _order_chances(view, dealer, rivals).items():

        def share(kinds: int, odds: dict[int, float]) -> float:
            return sum(chance for order, chance in odds.items() if ORDER_KINDS[order] & kinds == kinds)

        candidates = [
            Read(
                seat,
                f"has a small order with {_names(view, kinds)}",
                share(kinds, chances),
                share(kinds, fair),
                "",
                True,
            )
            for kinds in sorted(range(1, 1 << KINDS), key=bits.size, reverse=True)
        ]
        found += [read for read in candidates if read.is_strong][:1]
    return found


def _names(view: MasterState, kinds: int) -> str:
    return listing(view.options.kinds[kind] for kind in bits.members(kinds))


def _order_chances(
    view: MasterState, dealer: MasterDealer, rivals: list[int]
) -> dict[int, tuple[dict[int, float], dict[int, float]]]:
    """By seat, the chance of each small order: by how well it explains the seat's plays, and without them."""
    rivals = [seat for seat in rivals if view.seats[seat].order(_SMALL) == HIDDEN]
    seen, rng = view.seen_orders(), stream(0, "orders")
    copies = {
        order: float(orders.copies_left(view.options, seen, order))
        for order in orders.possible(view.options, seen, _SMALL)
    }
    fits = {seat: dict.fromkeys(copies, 0.0) for seat in rivals}
    dealer.watch(view)
    for _ in range(_GUESSES if rivals else 0):
        board = view.copy()
        dealer.deal(board, rng)
        for index in range(rewind(board), view.remembered):
            for order in fits.get(board.to_move, ()):
                board.seats[board.to_move].set_order(_SMALL, order)
                fits[board.to_move][order] += math.log(_likelihood(board, dealer.chooser, view.plays[index])) / _GUESSES
            board.apply(encode(PLAY, view.plays[index]))
    return {
        seat: (
            _shares({order: copies[order] * math.exp(fit) for order, fit in fits[seat].items()}),
            _shares(copies),
        )
        for seat in rivals
    }


def _shares(weights: dict[int, float]) -> dict[int, float]:
    total = sum(weights.values())
    return {order: weight / total for order, weight in weights.items()}


def _likelihood(board: MasterState, chooser: Chooser, played: int) -> float:
    chooser.look(board)
    advantages = {
        card: chooser.advantage(board, encode(PLAY, card)) for card in bits.members(board.seats[board.to_move].hand)
    }
    most = max(advantages.values())
    odds = {card: math.exp((advantage - most) / _SOFTNESS) for card, advantage in advantages.items()}
    return (1 - _OVERSIGHTS) * odds[played] / sum(odds.values()) + _OVERSIGHTS / len(odds)


EXTRAS = Extras(reasons=REASONS, reads=reads)
