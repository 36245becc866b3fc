"""Infers, for advice, what the cards played in Master of Pizza suggest about the rivals' hands and orders."""

import math

from pizzacli.ai.search.model import Determinizer
from pizzacli.core import bits
from pizzacli.core.seeds import stream
from pizzacli.core.state import detail_of, encode
from pizzacli.errors import listing
from pizzacli.framework.advisor import Advisor
from pizzacli.framework.inference import Claim, HandInference, evaluate_claims
from pizzacli.games.master.ai.determinizer import MasterDeterminizer, rewind
from pizzacli.games.master.ai.policy import PlayoutPolicy
from pizzacli.games.master.rules import orders
from pizzacli.games.master.rules.cards import HIDDEN, KINDS, ORDER_KINDS, card_kind, card_value, cards_of_kind
from pizzacli.games.master.rules.state import PLAY, TRICKS, MasterState

_SMALL = 0  # The size of order that says most about which kinds a seat collects.
_DETERMINIZATIONS = 3  # An order's log-likelihood is averaged over this many samples of the hidden hands.
_TEMPERATURE = 0.16  # That of the softmax over advantages. A lower one is too sure about a rival who searches.
_RANDOM_SHARE = 0.1  # The share of cards that are assumed to be played at random.


def _claims(view: MasterState, seat: int, card: int) -> list[Claim]:
    """Returns the claims to test: that the seat lacks a kind, or that it cannot beat the advised card."""

    def lacks(cards: int, words: str, matters: bool) -> Claim:
        return Claim(seat, f"holds no {words}", lambda hand: not hand & cards, matters=matters)

    kinds, kind = view.options.kinds, card_kind(card)
    found = [lacks(cards_of_kind(each), kinds[each], False) for each in range(KINDS)]
    if view.beats(card) and (seat - view.to_move) % view.players < view.players - view.trick_size:
        found.append(lacks(cards_of_kind(kind) & -bits.bit(card + 1), f"{kinds[kind]} above {card_value(card)}", True))
    return found


def _order_reads(view: MasterState, determinizer: MasterDeterminizer, rivals: list[int]) -> list[HandInference]:
    """Returns, for each rival, the largest set of kinds that its small order probably shows, if there is one."""
    found = []
    for seat, (chances, prior) in _order_chances(view, determinizer, rivals).items():

        def share(kinds: int, odds: dict[int, float]) -> float:
            return sum(chance for order, chance in odds.items() if ORDER_KINDS[order] & kinds == kinds)

        candidates = [
            HandInference(
                seat,
                f"has a small order with {_names(view, kinds)}",
                share(kinds, chances),
                share(kinds, prior),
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
    view: MasterState, determinizer: MasterDeterminizer, rivals: list[int]
) -> dict[int, tuple[dict[int, float], dict[int, float]]]:
    """Returns, by seat, the probability of each small order: first given the seat's plays, and then without them."""
    rivals = [seat for seat in rivals if view.seats[seat].order(_SMALL) == HIDDEN]
    seen, rng = view.seen_orders(), stream(0, "orders")
    copies = {
        order: float(orders.copies_left(view.options, seen, order))
        for order in orders.possible(view.options, seen, _SMALL)
    }
    log_likelihoods = {seat: dict.fromkeys(copies, 0.0) for seat in rivals}
    determinizer.observe(view)
    for _ in range(_DETERMINIZATIONS if rivals else 0):
        state = view.copy()
        determinizer.determinize(state, rng)
        for index in range(rewind(state), view.remembered):
            for order in log_likelihoods.get(state.to_move, ()):
                state.seats[state.to_move].set_order(_SMALL, order)
                log_likelihoods[state.to_move][order] += (
                    math.log(_likelihood(state, determinizer.policy, view.plays[index])) / _DETERMINIZATIONS
                )
            state.apply(encode(PLAY, view.plays[index]))
    return {
        seat: (
            _normalized({order: copies[order] * math.exp(fit) for order, fit in log_likelihoods[seat].items()}),
            _normalized(copies),
        )
        for seat in rivals
    }


def _normalized(weights: dict[int, float]) -> dict[int, float]:
    total = sum(weights.values())
    return {order: weight / total for order, weight in weights.items()}


def _likelihood(state: MasterState, policy: PlayoutPolicy, played: int) -> float:
    """Returns the probability that the seat to move chooses this card."""
    policy.prepare(state)
    advantages = {
        card: policy.advantage(state, encode(PLAY, card)) for card in bits.members(state.seats[state.to_move].hand)
    }
    most = max(advantages.values())
    odds = {card: math.exp((advantage - most) / _TEMPERATURE) for card, advantage in advantages.items()}
    return (1 - _RANDOM_SHARE) * odds[played] / sum(odds.values()) + _RANDOM_SHARE / len(odds)


class MasterAdvisor(Advisor[MasterState]):
    def reads(self, view: MasterState, determinizer: Determinizer, best: int) -> list[HandInference]:
        if view.step != TRICKS or view.remembered < view.players or not isinstance(determinizer, MasterDeterminizer):
            return []
        rivals = [seat for seat in range(view.players) if view.seats[seat].unknown]
        claims = [claim for seat in rivals for claim in _claims(view, seat, detail_of(best))]
        return [
            *evaluate_claims(view, determinizer, claims, lambda deal, seat: deal.seats[seat].hand),
            *_order_reads(view, determinizer, rivals),
        ]

    def score_meaning(self, state: MasterState) -> str:
        return "Points: your average total when this round ends."
