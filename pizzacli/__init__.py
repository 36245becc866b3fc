"""An AI opponent and game analyser for five pizza games. docs/scripting.md describes these names."""

import importlib

TYPE_CHECKING = False  # Importing `typing` would delay the moment from which Ctrl-C is handled.
if TYPE_CHECKING:
    from pizzacli.api import (
        Analysis,
        MatchResult,
        Plan,
        RankedMove,
        Record,
        analyse,
        bot,
        load,
        load_record,
        match,
        new,
        odds,
        plan,
        review,
        tournament,
    )
    from pizzacli.app.arena.bots import Bot, Learner
    from pizzacli.errors import AmbiguousMoveError, BotError, IllegalMoveError, InputError, InvalidMoveError, MatchError
    from pizzacli.framework.position import Position

__version__ = "1.3.0"
__all__ = [
    "AmbiguousMoveError",
    "Analysis",
    "Bot",
    "BotError",
    "IllegalMoveError",
    "InputError",
    "InvalidMoveError",
    "Learner",
    "MatchError",
    "MatchResult",
    "Plan",
    "Position",
    "RankedMove",
    "Record",
    "analyse",
    "bot",
    "load",
    "load_record",
    "match",
    "new",
    "odds",
    "plan",
    "review",
    "tournament",
]


def __getattr__(name: str) -> object:
    """Imports on first use, since every command and every spawned worker loads this module."""
    if name not in __all__:
        raise AttributeError(f"module 'pizzacli' has no attribute {name!r}")
    return getattr(importlib.import_module("pizzacli.errors" if name.endswith("Error") else "pizzacli.api"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
