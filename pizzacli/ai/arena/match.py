"""Plays matches between bots, and gives confidence intervals for their win rates.

As in duplicate bridge, each deal is played once for every rotation of the seats. Rotating keeps each bot behind the
same neighbour, which matters as much as the seat, so the order round the table also changes from deal to deal.

The seating is fully balanced after every 6 games with three seats, 24 with four and 20 with five.

The intervals are Wilson's, widened to the Poisson bound when there are at most three wins or losses. Games from one
deal count for less when their results agree, and a game that a rotation only repeats counts once.
"""

import functools
import itertools
import math
from collections.abc import Generator, Sequence
from dataclasses import dataclass
from typing import Any

from pizzacli import interrupts
from pizzacli.ai.arena.bots import Player
from pizzacli.ai.arena.sprt import find_root
from pizzacli.ai.estimates import Z95
from pizzacli.ai.game_ai import GameAI
from pizzacli.ai.parallel import workers
from pizzacli.core.chance import ChanceStreams
from pizzacli.core.seeds import derive, stream
from pizzacli.core.state import CHANCE, MAX_DECISIONS, Line, State, resolve_chance

DEFAULT_DEALS = 25
_FEW = 3  # with at most this many wins or losses, Wilson's interval is too short on the outer side


@functools.cache
def _orders(players: int) -> list[tuple[int, ...]]:
    """Returns every order of the bots round the table, with bot 0 first.

    Each order is followed by those that take every second bot of it, every third and so on, where that reaches them
    all. With three or five seats, each such group puts every bot at every distance from every other once.
    """
    strides = [stride for stride in range(1, players + 1) if math.gcd(stride, players) == 1]
    orders = [(0, *others) for others in itertools.permutations(range(1, players))]
    strided = (tuple(order[seat * by % players] for seat in range(players)) for order in orders for by in strides)
    return list(dict.fromkeys(strided))


def seating_for(game: int, players: int) -> list[int]:
    """Returns the bot in each seat for this game number. Any factorial(players) games in a row have each seating."""
    deal, turn = divmod(game, players)
    order = _orders(players)[deal % len(_orders(players))]
    return [order[(seat - turn) % players] for seat in range(players)]


@dataclass(frozen=True)
class Match:
    ai: GameAI[Any]
    table: State  # the starting position, whose hidden cards are sampled anew for each deal
    bots: Sequence[Player]
    seed: int
    max_moves: int = MAX_DECISIONS

    def play(self, games: int, jobs: int, cluster: str | None = None) -> Generator["GameResult", None, None]:
        """Yields the results of the games in order. They do not depend on `jobs` or `cluster`."""
        return workers.run_in_order(self.play_game, range(games), min(jobs, games), cluster)

    def _dealt(self, deal: int) -> State:
        """Returns the starting state of a deal, with hidden cards sampled by the search's own determinizer."""
        state, rng = self.table.copy(), stream(self.seed, "deal", deal)
        self.ai.determinizer(self.table).determinize(state, rng)
        resolve_chance(state, rng)
        return state

    def play_game(self, number: int) -> "GameResult":
        players = len(self.bots)
        deal, seating = number // players, seating_for(number, players)
        bots = [self.bots[bot].fresh() for bot in seating]
        rngs = [stream(self.seed, "bot", number, seat) for seat in range(players)]
        state = self._dealt(deal)
        start = state.copy()
        moves: list[int] = []
        history: Line = []  # only kept if a bot wants it
        keeps_history = any(bot.has_memory for bot in bots)
        decisions = seeded_round = 0
        times: set[tuple[int, int]] = set()  # the round and the clock at each decision
        while not state.over and decisions < self.max_moves and not interrupts.is_due():
            if state.round != seeded_round:
                # Every rotation gets the same cards in each round, however the earlier ones went.
                seeded_round, streams = state.round, ChanceStreams(derive(self.seed, "luck", deal, state.round))
            seat = state.current_player()
            if seat == CHANCE:
                move = streams.sample(state)
            else:
                bots[seat].observe_history(history)
                move = bots[seat].choose(state.view(seat), rngs[seat])
                decisions += 1
                times.add((state.round, state.clock()))
            if keeps_history:
                history.append((state.copy(), move))
            state.apply(move)
            moves.append(move)
        shares = [state.returns(seating.index(bot)) if state.over else 1 / players for bot in range(players)]
        for seat, bot in enumerate(bots if not interrupts.is_due() else []):
            bot.finish(history, state, seat, shares[seating[seat]])
        return GameResult(
            number,
            seating,
            start,
            moves,
            shares,
            not state.over,
            decisions,
            [state.score(seat) for seat in range(players)],
            len({played for played, _ in times}),
            len(times),
        )


@dataclass(frozen=True)
class GameResult:
    number: int
    seating: list[int]  # the bot in each seat
    start: State
    moves: list[int]
    shares: list[float]  # of the win, by bot; equal if the game was capped
    capped: bool
    decisions: int
    scores: list[int]  # by seat
    rounds: int  # rounds in which a seat made a decision
    ticks: int  # ticks of the state's clock in which a seat made a decision


def independent_games(shares: Sequence[float], rotations: int, different: int | None = None) -> float:
    """Returns the effective sample size, given that the games of one deal are correlated.

    It is never more than the number of games, or than `different`, the number of distinct games, if that is given.
    """
    mean, most = sum(shares) / len(shares), different or len(shares)
    deals = [shares[first : first + rotations] for first in range(0, len(shares), rotations)]
    variance = sum((sum(deal) - mean * len(deal)) ** 2 for deal in deals) / len(shares) ** 2
    return min(most, mean * (1 - mean) / variance) if variance > 1e-12 else most


def win_interval(shares: Sequence[float], rotations: int, different: int | None = None) -> tuple[float, float, float]:
    """Returns the mean share and its 95 % Wilson interval, widened to a Poisson bound after few wins or losses."""
    mean, games = sum(shares) / len(shares), independent_games(shares, rotations, different)
    pull = Z95**2 / games
    centre = (mean + pull / 2) / (1 + pull)
    half = Z95 * math.sqrt(max(0.0, mean * (1 - mean)) / games + pull / (4 * games)) / (1 + pull)
    low = min(centre - half, _poisson_bound(mean * games) / games)
    high = max(centre + half, 1 - _poisson_bound((1 - mean) * games) / games)
    return mean, max(0.0, low), min(1.0, high)


def _poisson_bound(count: float) -> float:
    """Returns the one-sided 95 % lower bound on a Poisson mean, or infinity if `count` is more than a few."""
    if count > _FEW + 1e-9:
        return math.inf
    if count < 1e-9:
        return 0.0
    return find_root(lambda expected: _gamma_cdf(count, expected) - 0.05, 1e-12)


def _gamma_cdf(shape: float, x: float) -> float:
    """Returns the gamma distribution's CDF by its power series, which is accurate only for small x."""
    return sum(math.exp((shape + n) * math.log(x) - x - math.lgamma(shape + n + 1)) for n in range(30))
