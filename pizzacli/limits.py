"""Limits on input, all far above real use.

Other modules set these: a calculation is nested at most 64 deep, commands pasted into `explore` have at most 10,000
characters, `--hand` has at most 58 cards with 15 of a value and 3 fantasy cards, `--target` is at most 1,000,000, and
`puzzle --count` is at most 1,000.
"""

from typing import Final

FILE_BYTES: Final = 16 * 1024 * 1024
NESTING: Final = 32
VALUES: Final = 1_000_000  # The most values in the JSON of one position, record or query.
LIST_ITEMS: Final = 1_000  # The most items in a list that does not grow with the length of a game.
NAME_LENGTH: Final = 100
MOVE_LENGTH: Final = 1_000
RECORD_MOVES: Final = 100_000
POINTS: Final = 1_000_000
SECONDS: Final = 86_400
SIMS: Final = 10**10
JOBS: Final = 256
GAMES: Final = 1_000_000
LISTED: Final = 1_000_000
BATCH: Final = 1_000_000  # The most positions or records in a batch.
SEED: Final = 2**64 - 1

BOT_SECONDS: Final = 30  # The default time limit for a move of a user's bot.
PLAN_SECONDS: Final = 10.0  # The default time limit for `plan`, which returns as soon as it has a proof.
