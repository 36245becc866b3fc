"""Master of Pizza, a trick-taking game. `rules.md` has its rules."""

from pathlib import Path

FOLDER = Path(__file__).parent
WEIGHTS = FOLDER / "weights"
