"""Prints random games and advice in them, for comparing the compiled engine with the interpreted one."""

import sys

from helpers import decisions, random_game
from tables import ALL_TABLES

from pizzacli.ai.budget import Budget
from pizzacli.app.advice.best import advise
from pizzacli.cli.output import ENGINE

print(ENGINE)
for table in ALL_TABLES:
    if table[0] == sys.argv[1]:
        print([move for _, move in random_game(*table, 1)])
        for position in decisions(*table, seed=2, count=2):
            print(advise(position, Budget(sims=200), 3).analysis.moves)
