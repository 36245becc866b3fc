"""Whole games between bots."""

import itertools
from dataclasses import dataclass, field
from typing import Any

from common import markdown
from librt.random import Random

from pizzacli.ai.bots import Bot, make_bot
from pizzacli.ai.budget import Budget, all_cores
from pizzacli.ai.match import Match, win_interval
from pizzacli.games.state import State
from pizzacli.io.game import io_for
from pizzacli.io.tables import new_table

SEED = 900_001  # kept for measuring: never tune on it
SEARCH = "mcts:sims=2000"
LADDER = (SEARCH, "normal", "easy", "random")  # the first stands for `expert`, which has about 100 times the budget
LADDER_GAMES = {"party": 200, "basso": 200, "love": 400, "bellows": 600, "master": 150}


@dataclass(frozen=True)
class Pairing:
    """One bot against a table of another."""

    bot: str
    rivals: str
    players: int
    games: int
    options: dict[str, Any] = field(default_factory=dict)


class FirstFound(Bot):
    """Makes the pizza with the first calculation that it finds, trying the fewest cards first."""

    def choose(self, view: State, rng: Random) -> int:
        return list(itertools.islice(view.moves(), 2))[-1]  # passing is listed first


BASELINES: dict[str, Bot] = {"first-found": FirstFound()}
PAIRINGS = {
    "party": [Pairing(SEARCH, "greedy", 2, 400)],
    "basso": [Pairing(SEARCH, "greedy", 2, 400), Pairing(SEARCH, "first-found", 2, 400)],
    "love": [Pairing(SEARCH, "greedy", 2, 400)],
    "bellows": [
        Pairing(SEARCH, "greedy", 2, 1000),
        Pairing(SEARCH, "greedy", 2, 1000, {"monkey_cards": False}),
        Pairing(SEARCH, SEARCH, 2, 1000, {"variant": "hungry"}),
    ],
    "master": [Pairing(SEARCH, "greedy", 4, 400), Pairing("greedy", "random", 4, 2000)],
}


def row(game: str, pairing: Pairing) -> list[str]:
    bots = [
        BASELINES.get(name) or make_bot(name, Budget())
        for name in [pairing.bot, *[pairing.rivals] * (pairing.players - 1)]
    ]
    games = list(Match(new_table(game, pairing.players, pairing.options), bots, SEED).play(pairing.games, all_cores()))
    win, low, high = win_interval([played.shares[0] for played in games], pairing.players)
    table = ", ".join([f"{pairing.players} players", *(f"{key}={value}" for key, value in pairing.options.items())])
    capped = sum(played.capped for played in games)
    played = f"{pairing.games:,}" + f" ({capped} capped)" * (capped > 0)
    return [f"`{pairing.bot}`", f"`{pairing.rivals}`", table, played, f"{win:.1%}", f"{low:.1%} to {high:.1%}"]


def section(game: str) -> str:
    rows = [row(game, pairing) for pairing in PAIRINGS[game]]
    players = max(2, io_for(game).players[0])
    rows += [row(game, Pairing(*rung, players, LADDER_GAMES[game])) for rung in itertools.pairwise(LADDER)]
    headers = ["bot", "other seats", "table", "games", "wins", "95 % interval"]
    return f"## Strength: {io_for(game).title}\n\n{markdown(rows, headers)}"
