"""Whether `review` tells better bots from worse ones."""

from common import SEED, markdown
from strength import SEARCH

from pizzacli import registry
from pizzacli.ai.bots import make_bot
from pizzacli.ai.budget import Budget, all_cores
from pizzacli.ai.match import Match
from pizzacli.ai.review import Grade, error_rate
from pizzacli.io.record import Record
from pizzacli.io.review import DEFAULT_SIMS, gradable, grade_all
from pizzacli.io.tables import new_table

BOTS = [SEARCH, "greedy", "random"]
GAMES = {"party": 18, "basso": 18, "love": 3, "bellows": 6, "master": 15}


def error_rates(game: str) -> list[str]:
    grades: list[list[Grade]] = [[] for _ in BOTS]
    match = Match(new_table(game, len(BOTS), {}), [make_bot(bot, Budget()) for bot in BOTS], SEED)
    for played in match.play(GAMES[game], all_cores()):
        record = Record.of_game(played, BOTS)
        for graded in grade_all(record, gradable(record), Budget(DEFAULT_SIMS, jobs=all_cores()), SEED):
            grades[played.seating[graded.seat]].append(graded)
    return [game, str(GAMES[game]), *(f"{error_rate(own):.2%} ({len(own)})" for own in grades)]


def section() -> str:
    return f"""
## Review

The error rate that `review` finds, with the number of decisions, in games between these three bots.

{markdown([error_rates(game) for game in registry.GAMES], ["game", "games", *(f"`{bot}`" for bot in BOTS)])}
"""
