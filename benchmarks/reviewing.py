"""Whether `review` tells better bots from worse ones."""

from common import SEED, markdown
from strength import SEARCH

from pizzacli import registry
from pizzacli.ai.arena.match import Match
from pizzacli.ai.arena.players import player_named
from pizzacli.ai.grading import Grade, error_rate
from pizzacli.ai.search.budget import Budget, all_cores
from pizzacli.app.match import record_of
from pizzacli.app.new import new_table
from pizzacli.app.review import DEFAULT_SIMS, gradable, grade_all

BOTS = [SEARCH, "greedy", "random"]
GAMES = {"party": 18, "basso": 18, "love": 3, "bellows": 6, "master": 15}


def error_rates(game: str) -> list[str]:
    grades: list[list[Grade]] = [[] for _ in BOTS]
    match = Match(new_table(game, len(BOTS), {}), [player_named(bot, Budget()) for bot in BOTS], SEED)
    for played in match.play(GAMES[game], all_cores()):
        record = record_of(played, BOTS)
        for judged in grade_all(record, gradable(record), Budget(DEFAULT_SIMS, jobs=all_cores()), SEED):
            grades[played.seating[judged.grade.seat]].append(judged.grade)
    return [game, str(GAMES[game]), *(f"{error_rate(own):.2%} ({len(own)})" for own in grades)]


def section() -> str:
    return f"""
## Review

The error rate that `review` finds, with the number of decisions, in games between these three bots.

{markdown([error_rates(game) for game in registry.GAMES], ["game", "games", *(f"`{bot}`" for bot in BOTS)])}
"""
