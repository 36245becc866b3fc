"""The features by which the networks value a position of the board game for one seat."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from pizzacli.ai.evaluators.linear import Layout
from pizzacli.ai.evaluators.network import NO_FEATURE, Network, feature_layout
from pizzacli.core import bits, pizzas
from pizzacli.core.bits import real
from pizzacli.core.pizzas import PIZZAS
from pizzacli.games.bellows.rules import codes, monkeys, towers, turn
from pizzacli.games.bellows.rules.codes import SECRET_RACE
from pizzacli.games.bellows.rules.phases import FACE_UP
from pizzacli.games.bellows.rules.state import BellowsState
from pizzacli.games.bellows.rules.towers import ALL, COUNT, FACES, TOTAL

# The "rival" is the next seat in turn order, and the "leader" is the other seat that is closest to winning.
# The "maker" is the next seat that can make pizzas, and "own_go" says that it is the seat being valued.
# The "phase" says who the maker is (that seat, the rival or another), and whether it must move towers first.
# A "gain" rates what a pizza would bring a seat, from 0 for nothing to `_WINS` for the game.
# The tables' names and order are hashed into the weight files.
_PHASES: Final = 6
_GAINS: Final = 8
_WINS: Final = _GAINS - 1
_LOGIT_PER_SLICE: Final = 0.15  # about what a slice is worth, in log-odds
_RARE_SLICES: Final = 0b11110000000  # 7 to 10
_NO_GAINS: Final = PIZZAS << FACES  # the last row of `Tables.gains`


FEATURES: Final[Layout] = feature_layout()
_STEP: Final = FEATURES.table("step", whose_turn=3, step=14, made=2, rolled=2, card_30=2)
_RULES: Final = FEATURES.table("rules", players=5, monkey_cards=2, slice_trade=2, second_roll=2, changed=2)
_LEFT: Final = FEATURES.table("left", phase=_PHASES, own=11, leader=11)
_RARE: Final = FEATURES.table("rare_slices_lacking", own_rival_or_leader=3, set_of_6_to_10=32, common_ones=4)
_TOPPING: Final = FEATURES.table("topping", value=FACES + 1, own_go=2, on_line=2, lacked_by_own_rival_leader=8)
_PIZZA: Final = FEATURES.table("pizza", pizza=PIZZAS, own_go=2)
_PRIZE: Final = FEATURES.table("prize", phase=_PHASES, faces_or_lined_up=7, own_gain=_GAINS, gain_of_others=_GAINS)
_FACES: Final = FEATURES.table("faces_that_bring", phase=_PHASES, at_least=5, faces=FACES + 1)
_NEXT_FACES: Final = FEATURES.table("faces_for_the_next_roller", phase=_PHASES, at_least=2, faces=FACES + 1)
_WASTE: Final = FEATURES.table("waste", own_go=2, storage=12, slices_at_risk=4)
_DECK: Final = FEATURES.table("deck", own_or_leader=2, phase=_PHASES, share_that_wins=6, share_that_helps=5)
_TURNED: Final = FEATURES.table("pizza_being_turned", own_go=2, helpful_ones_lined_up=8, winning_ones_lined_up=4)
_KEPT: Final = FEATURES.table("kept", own_or_others=2, cards=32, own_turn=2)
_TEMPO: Final = FEATURES.table("tempo", own_turn=2, extra_turns=3, own_skips=2, skips_of_others=2)
_SWAPS: Final = FEATURES.table("cards_that_move_boxes", drawer=3, cards=4, deck=5, lead=7)
_LOSSES: Final = FEATURES.table("cards_that_cost", drawer=3, set_of_13_33=4, deck=5, lead=7)
_GIFTS: Final = FEATURES.table("cards_that_give", drawer=3, cards=5, deck=5, left_of_drawer=4)
_CARD: Final = FEATURES.table("card_in_play", own_turn=2, card=34)
_DUE: Final = FEATURES.table("due", own=8, others=8)
_OTHER: Final = FEATURES.table("other_seat", places_on=3, left=11)
_HIDDEN: Final = FEATURES.table("hidden_pizza", phase=_PHASES, towers_lacking=4, their_sum=5, gain=_GAINS)
_HIDDEN_PIZZA: Final = FEATURES.table("which_hidden_pizza", pizza=PIZZAS)
_OFFERED: Final = FEATURES.table("offered", pizzas=3)

HUNGRY_FEATURES: Final[Layout] = feature_layout()
_HUNGRY_STEP: Final = HUNGRY_FEATURES.table("step", stage=4, slices=11, heart_to_come=2, lost_one=2)
_HUNGRY_TOPPING: Final = HUNGRY_FEATURES.table(
    "topping", value=FACES + 1, stage=4, on_line=2, held=2, deck_up_or_gone=3
)
_HUNGRY_SAFE: Final = HUNGRY_FEATURES.table("faces", stage=4, with_a_pizza=11, with_waste=11)
_HUNGRY_STORAGE: Final = HUNGRY_FEATURES.table("storage", stage=4, total=56, at_risk=3)
_HUNGRY_READY: Final = HUNGRY_FEATURES.table("ready", stage=4, lined_up=5, deck_lined_up=7, deck=7)
_HUNGRY_SMALL: Final = HUNGRY_FEATURES.table("smallest", face_up=11, second=11, face_up_in_storage=11)


def _levels(*thresholds: int) -> vec[i64]:
    """Returns a multiplier for each gain. It copies a set of faces into one 10-bit field per threshold reached."""
    return vec[i64](
        [sum([1 << at * FACES for at, least in enumerate(thresholds) if gain >= least]) for gain in range(_GAINS)]
    )


_LEVELS: Final = _levels(1, 2, 3, 5, _WINS)
_NEXT_LEVELS: Final = _levels(3, _WINS)


def _gain_of(pizza: i64, box: i64) -> i64:
    """Rates what a pizza adds to a box. A common slice counts 1, and a rare slice or a heart counts 3."""
    new = pizzas.MASK[pizza] & ~box
    heart = i64(1) if pizzas.is_heart(pizza) else i64(0)
    if COUNT[box | new] + heart >= FACES:
        return _WINS
    return min(i64(_WINS - 1), COUNT[new] + 2 * COUNT[new & _RARE_SLICES] + 3 * heart)


@final
class Tables:
    """Lookup tables about the pizzas, indexed by a box or a line that is shifted right by one bit."""

    def __init__(self) -> None:
        self.gains = vec[i64]([0] * (_NO_GAINS + PIZZAS))
        self.winning = vec[i64]([0] * (1 << FACES))  # sets of pizzas
        self.helpful = vec[i64]([0] * (1 << FACES))
        self.lined_up = vec[i64]([0] * (1 << FACES))
        for values in range(i64(1 << FACES)):
            for pizza in range(i64(PIZZAS)):
                gain = self.gains[values * PIZZAS + pizza] = _gain_of(pizza, values << 1)
                self.winning[values] |= bits.bit(pizza) if gain == _WINS else i64(0)
                self.helpful[values] |= bits.bit(pizza) if gain > 1 else i64(0)
                self.lined_up[values] |= bits.bit(pizza) if towers.is_lined_up(pizza, values << 1) else i64(0)


TABLES: Final = Tables()


def lined_up(line: i64) -> i64:
    """Returns the bit set of all pizzas whose towers are on the line."""
    return TABLES.lined_up[line >> 1]


def _gains_row(state: BellowsState, seat: i64) -> i64:
    return i64(_NO_GAINS) if state.options.variant == SECRET_RACE else (state.seats[seat].box >> 1) * PIZZAS


def _left(state: BellowsState, seat: i64) -> i64:
    """Returns how many slices the seat still needs or, in the race, how many hidden pizzas."""
    if state.options.variant != SECRET_RACE:
        return FACES - COUNT[state.seats[seat].box]
    is_changing = seat == state.turn and (state.step == codes.OFFERING or state.step == codes.KEEPING)
    return state.seats[seat].secret.size() + (i64(1) if is_changing else i64(0))


def _is_making(state: BellowsState) -> bool:
    step = state.step
    return codes.MAKING <= step <= codes.KEEPING or codes.TURNING <= step <= codes.OFFERING


def _next_turn(state: BellowsState) -> i64:
    seat = state.turn if state.extra_turns else state.seat_from(state.turn, 1)
    return state.seat_from(seat, 1) if state.seats[seat].skips and turn.rolls_first(state) else seat


def _kept_set(kept: i64) -> i64:
    """Packs a bit set of kept monkey cards into five bits."""
    return (kept >> monkeys.ONE_MORE) & 7 | _count(kept, monkeys.CANCEL) << 3 | _count(kept, monkeys.MAKE_EARLY) << 4


def add_features(state: BellowsState, seat: i64, network: Network) -> None:
    """Adds the features of a position, as the seat sees it, to the network. `hungry` has its own function."""
    rival = leader = state.seat_from(seat, 1)
    kept, skips, due = i64(0), i64(0), i64(0)
    for other in range(state.players):
        if other != seat:
            kept |= state.seats[other].kept
            skips |= state.seats[other].skips
            due += state.seats[other].due
            if _left(state, other) < _left(state, leader):
                leader = other
    is_making = _is_making(state)
    maker = state.turn if is_making or not state.rolled else _next_turn(state)
    phase = 2 * (i64(0) if maker == seat else i64(1) if maker == rival else i64(2)) + (i64(0) if is_making else i64(1))
    own_go = i64(1) if maker == seat else i64(0)
    own_turn = i64(1) if state.turn == seat else i64(0)
    own, options = state.seats[seat], state.options
    left = _left(state, seat)
    lead = _left(state, leader) - left
    network.base_logit = _LOGIT_PER_SLICE * real(lead) - 0.5 * real(state.players - 2)

    whose = i64(0) if own_turn else i64(1) if state.turn == rival else i64(2)
    network.add_feature(_STEP.at(whose, state.step, _flag(state.made), _flag(state.rolled), _flag(state.early)))
    network.add_feature(
        _RULES.at(
            state.players,
            _flag(options.monkey_cards),
            _flag(options.slice_trade),
            _flag(state.second_roll and state.rolls == 1),
            _flag(state.changed),
        )
    )
    network.add_feature(_LEFT.at(phase, left, left + lead))
    network.add_feature(_KEPT.at(0, _kept_set(own.kept), own_turn))
    network.add_feature(_KEPT.at(1, _kept_set(kept), own_turn))
    network.add_feature(_TEMPO.at(own_turn, min(i64(2), state.extra_turns), min(i64(1), own.skips), min(i64(1), skips)))
    network.add_feature(_CARD.at(own_turn, state.monkey))
    network.add_feature(_DUE.at(min(i64(7), max(i64(0), own.due + 5)), min(i64(7), max(i64(0), due + 5))))
    _add_monkeys(state, seat, lead, network)
    for places in range(state.players - 1 if state.players > 2 else i64(0)):
        network.add_feature(_OTHER.at(places, _left(state, state.seat_from(seat, places + 1))))
    if options.variant != SECRET_RACE:
        _add_boxes(state, seat, rival, leader, phase, network)
    else:
        _add_needs(state, seat, own_go, network)
    _add_face_up(state, seat, maker if maker != seat else leader, maker, phase, network)
    if options.secrets:
        _add_hidden(state, seat, phase, network)


def _flag(truth: bool) -> i64:
    return i64(1) if truth else i64(0)


def _count(deck: i64, card: i64) -> i64:
    return (deck >> card) & 1


def monkey_digest(deck: i64) -> i64:
    """Packs all that the networks see of a monkey deck: its rough size, and which strong cards it holds."""
    moving = _count(deck, monkeys.BOXES_CLOCKWISE) + _count(deck, monkeys.BOXES_ANTICLOCKWISE)
    moving += _count(deck, monkeys.TRADE_BOXES)
    losing = _count(deck, monkeys.LOSE_HALF) | _count(deck, monkeys.LOSE_ALL) << 1
    giving = _count(deck, monkeys.LEVEL) + _count(deck, monkeys.FILL_LINE)
    giving += _count(deck, monkeys.GAIN_ONE) + _count(deck, monkeys.GAIN_TWO)
    return min(i64(4), bits.size(deck) // 6) | moving << 3 | losing << 5 | giving << 7


def _add_monkeys(state: BellowsState, seat: i64, lead: i64, network: Network) -> None:
    if not state.options.monkey_cards:
        return
    digest = monkey_digest(state.monkeys if state.monkeys else state.used_monkeys)
    size = digest & 7
    drawer = (i64(1) if state.turn == seat else i64(2)) if state.made or state.step == codes.SHUFFLING else i64(0)
    band = 3 + min(i64(3), max(i64(-3), lead))
    network.add_feature(_SWAPS.at(drawer, (digest >> 3) & 3, size, band))
    network.add_feature(_LOSSES.at(drawer, (digest >> 5) & 3, size, band))
    network.add_feature(_GIFTS.at(drawer, digest >> 7, size, min(i64(3), _left(state, state.turn) - 1)))


def _add_boxes(state: BellowsState, seat: i64, rival: i64, leader: i64, phase: i64, network: Network) -> None:
    own = ALL ^ state.seats[seat].box
    next_lacks = ALL ^ state.seats[rival].box
    leader_lacks = ALL ^ state.seats[leader].box
    own_go = _flag(phase < 2)
    network.add_feature(_RARE.at(0, own >> 6, min(i64(3), COUNT[own & 63])))
    network.add_feature(_RARE.at(1, next_lacks >> 6, min(i64(3), COUNT[next_lacks & 63])))
    if state.players > 2:
        network.add_feature(_RARE.at(2, leader_lacks >> 6, min(i64(3), COUNT[leader_lacks & 63])))
    for value in range(i64(1), FACES + 1):
        lacked = (own >> value) & 1 | ((next_lacks >> value) & 1) << 1 | ((leader_lacks >> value) & 1) << 2
        network.add_feature(_TOPPING.at(value, own_go, (state.line >> value) & 1, lacked))
    at_risk = state.line & ~(own if own_go else next_lacks)
    network.add_feature(_WASTE.at(own_go, min(i64(11), TOTAL[ALL ^ state.line]), min(i64(3), COUNT[at_risk] >> 1)))

    unseen = state.deck.unseen | state.deck.under.known
    for other in range(state.players if state.options.secrets else i64(0)):
        if other != seat:
            unseen |= state.seats[other].secret.known | (state.offered.known if other == state.turn else i64(0))
    coming = unseen if unseen else state.deck.used
    size = max(i64(1), bits.size(coming))
    for side in range(i64(2)):
        box = state.seats[leader if side else seat].box >> 1
        winning = (bits.size(coming & TABLES.winning[box]) * 12 + size - 1) // size
        network.add_feature(
            _DECK.at(side, phase, min(i64(5), winning), bits.size(coming & TABLES.helpful[box]) * 4 // size)
        )
    ready = coming & lined_up(state.line) if state.step >= codes.TURNING or state.step == codes.PICKING else i64(0)
    box = state.seats[state.turn].box >> 1
    helpful, winning = bits.size(ready & TABLES.helpful[box]), bits.size(ready & TABLES.winning[box])
    network.add_feature(
        _TURNED.at(
            own_go, min(i64(7), (helpful * 16 + size - 1) // size), min(i64(3), (winning * 12 + size - 1) // size)
        )
    )


def _add_needs(state: BellowsState, seat: i64, own_go: i64, network: Network) -> None:
    """Adds, for each tower, how many of the seat's hidden pizzas need it. Only the race has these features."""
    for value in range(i64(1), FACES + 1):
        needed = bits.size(state.seats[seat].secret.known & ~lined_up(ALL ^ bits.bit(value)))
        network.add_feature(_TOPPING.at(value, own_go, (state.line >> value) & 1, needed))


def _add_face_up(state: BellowsState, seat: i64, other: i64, maker: i64, phase: i64, network: Network) -> None:
    reach, gains, ready = towers.reach(state.line).dice, TABLES.gains, lined_up(state.line)
    own, others = _gains_row(state, seat), _gains_row(state, other)
    makers, followers = _gains_row(state, maker), _gains_row(state, _next_turn(state))
    is_making, die = phase & 1 == 0, state.die if state.has_die() else i64(-1)
    # Ten bits for each threshold: the faces on which the maker gains that much. Once the die is known, all or none.
    faces, next_faces = i64(0), i64(0)
    shown = state.face_up
    for _place in range(i64(FACE_UP)):
        if shown == 0:
            network.add_feature(NO_FEATURE)
            network.add_feature(NO_FEATURE)
            continue
        pizza = bits.lowest(shown)
        shown &= shown - 1
        dice = reach[pizza] & ALL if die < 0 else ((reach[pizza] >> die) & 1) * ALL
        is_lined_up = (ready >> pizza) & 1
        nearness = max(6 * is_lined_up, (COUNT[dice] + 1) >> 1)
        network.add_feature(_PIZZA.at(pizza, _flag(phase < 2)))
        network.add_feature(_PRIZE.at(phase, nearness, gains[own + pizza], gains[others + pizza]))
        faces |= (is_lined_up * ALL if is_making else dice) * _LEVELS[gains[makers + pizza]]
        next_faces |= dice * _NEXT_LEVELS[gains[followers + pizza]]
    for level in range(i64(5)):
        network.add_feature(_FACES.at(phase, level, COUNT[(faces >> level * FACES) & ALL]))
    for level in range(i64(2)):
        network.add_feature(_NEXT_FACES.at(phase, level, COUNT[(next_faces >> level * FACES) & ALL]))


def _add_hidden(state: BellowsState, seat: i64, phase: i64, network: Network) -> None:
    network.add_feature(_OFFERED.at(state.offered.size()))
    hidden = state.seats[seat].secret.known
    while hidden:
        pizza = bits.lowest(hidden)
        hidden &= hidden - 1
        lacking = pizzas.MASK[pizza] & ~state.line
        is_race = state.options.variant == SECRET_RACE
        gain = _left(state, seat) if is_race else TABLES.gains[_gains_row(state, seat) + pizza]
        network.add_feature(_HIDDEN.at(phase, min(i64(3), COUNT[lacking]), min(i64(4), TOTAL[lacking] >> 1), gain))
        network.add_feature(_HIDDEN_PIZZA.at(pizza))


def add_hungry_features(state: BellowsState, network: Network) -> None:
    """Adds the features of a position of `hungry`, where a set of pizzas shifted left by one is their toppings."""
    box, line = state.seats[0].box, state.line
    up, deck = state.face_up << 1, state.deck.unseen << 1
    stage = (
        i64(2) if state.step == codes.PICKING else i64(1) if _is_making(state) else i64(0) if state.started else i64(3)
    )
    network.base_logit = 2.0
    network.add_feature(_HUNGRY_STEP.at(stage, COUNT[box], ((up | deck) >> FACES) & 1, _flag((box | up | deck) != ALL)))
    reach = towers.reach(line)
    dice: i64 = 0
    for value in range(i64(1), FACES + 1):
        place = i64(0) if bits.has(deck, value) else i64(1) if bits.has(up, value) else i64(2)
        network.add_feature(_HUNGRY_TOPPING.at(value, stage, (line >> value) & 1, (box >> value) & 1, place))
        dice |= reach.dice[value - 1] if place == 1 else i64(0)
    storage = TOTAL[ALL ^ line]
    network.add_feature(_HUNGRY_SAFE.at(stage, COUNT[dice & ALL], max(i64(0), FACES - storage)))
    network.add_feature(_HUNGRY_STORAGE.at(stage, storage, min(i64(2), COUNT[line & box] >> 1)))
    network.add_feature(
        _HUNGRY_READY.at(stage, COUNT[up & line], min(i64(6), COUNT[deck & line]), min(i64(6), COUNT[deck]))
    )
    network.add_feature(
        _HUNGRY_SMALL.at(
            bits.lowest(up | 1 << 11) % 11,
            bits.lowest(up & (up - 1) | 1 << 11) % 11,
            bits.lowest(up & ~line | 1 << 11) % 11,
        )
    )
