"""Whole games between bots: the ladder of levels, and the expert against other searches at equal time."""

import itertools
from dataclasses import dataclass, field
from typing import Any

from baselines import FirstFound, FlatMonteCarlo
from common import SEED, markdown, table_sizes
from openspiel import OpenSpielPlayer

from pizzacli.ai.arena.match import Match, win_interval
from pizzacli.ai.arena.players import Player, player_named
from pizzacli.ai.search.budget import Budget, all_cores
from pizzacli.app.new import new_table
from pizzacli.io.game import io_for

SECONDS = 0.01  # a move, in games at equal time
SEARCH = "mcts:sims=2000"
LADDER = ("mcts:sims=1000", "normal", "easy", "random")  # the first stands for `expert`
TENFOLD = ("mcts:sims=1000", "mcts:sims=100")
BASELINES: dict[str, Player] = {
    "first-found": FirstFound(),
    "OpenSpiel": OpenSpielPlayer(SECONDS),
    "OpenSpiel, helped": OpenSpielPlayer(SECONDS, helped=True),
    "flat Monte Carlo": FlatMonteCarlo(SECONDS),
}
LADDER_GAMES = {"party": 150, "basso": 100, "love": 100, "bellows": 400, "master": 120}
TENFOLD_GAMES = {  # at the smallest and the largest table
    "party": (300, 300),
    "basso": (1000, 15_000),  # with five players a seat has only about five choices a game, so the gain is small
    "love": (100, 100),
    "bellows": (800, 800),
    "master": (450, 450),
}
OPENSPIEL_GAMES = {"party": 60, "basso": 60, "love": 60, "bellows": 120, "master": 80}
FLAT_GAMES = {"party": 1600, "basso": 100, "love": 200, "bellows": 1600, "master": 2000}


@dataclass(frozen=True)
class Pairing:
    """One bot against a table of another."""

    bot: str
    rivals: str
    players: int
    games: int
    options: dict[str, Any] = field(default_factory=dict)


PAIRINGS = {
    "party": [Pairing(SEARCH, "greedy", 2, 400), Pairing(SEARCH, "greedy", 2, 100, {"way": "printed"})],
    "basso": [Pairing(SEARCH, "greedy", 2, 200), Pairing(SEARCH, "first-found", 2, 60)],
    "love": [Pairing(SEARCH, "greedy", 2, 200)],
    "bellows": [
        Pairing(SEARCH, "greedy", 2, 600),
        Pairing(SEARCH, "greedy", 2, 300, {"monkey_cards": False}),
        Pairing(SEARCH, SEARCH, 2, 300, {"variant": "hungry"}),
    ],
    "master": [Pairing(SEARCH, "greedy", 4, 400), Pairing("greedy", "random", 4, 2000)],
}


def row(game: str, pairing: Pairing) -> list[str]:
    names = [pairing.bot, *[pairing.rivals] * (pairing.players - 1)]
    bots = [BASELINES.get(name) or player_named(name, Budget(seconds=SECONDS)) for name in names]
    games = list(Match(new_table(game, pairing.players, pairing.options), bots, SEED).play(pairing.games, all_cores()))
    win, low, high = win_interval([played.shares[0] for played in games], pairing.players)
    table = ", ".join([str(pairing.players), *(f"{key}={value}" for key, value in pairing.options.items())])
    capped = sum(played.capped for played in games)
    played = f"{pairing.games:,}" + f" ({capped} capped)" * (capped > 0)
    rivals = pairing.rivals if pairing.rivals in BASELINES else f"`{pairing.rivals}`"
    return [f"`{pairing.bot}`", rivals, table, played, f"{win:.1%}", f"{low:.1%} to {high:.1%}"]


def results(heading: str, game: str, pairings: list[Pairing]) -> str:
    headers = ["bot", "other seats", "players", "games", "wins", "95 % interval"]
    return f"## {io_for(game).title}: {heading}\n\n{markdown([row(game, pairing) for pairing in pairings], headers)}"


def ladder(game: str) -> str:
    rungs = list(itertools.pairwise(LADDER))
    pairings = [Pairing(*rung, players, LADDER_GAMES[game]) for players in table_sizes(game) for rung in rungs]
    return results("the ladder", game, [*pairings, *PAIRINGS[game]])


def tenfold(game: str) -> str:
    tables = zip(table_sizes(game), TENFOLD_GAMES[game], strict=True)
    pairings = [Pairing(*TENFOLD, players, games) for players, games in tables]
    return results("ten times the simulations", game, pairings)


def peers(game: str) -> str:
    players = io_for(game).usual_players
    counts = {
        "OpenSpiel": OPENSPIEL_GAMES[game],
        "OpenSpiel, helped": OPENSPIEL_GAMES[game],
        "flat Monte Carlo": FLAT_GAMES[game],
    }
    return results("at equal time", game, [Pairing("expert", rival, players, games) for rival, games in counts.items()])
