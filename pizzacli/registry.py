"""The list of games. Each lives in `games`, `ai/games`, `io/games` and `app/games`, imported on first use."""

import functools
import importlib
import re
import unicodedata
from typing import Any

from pizzacli.errors import InputError, quote, suggest

GAMES = ("party", "basso", "love", "bellows", "master")
OTHER_NAMES: dict[str, str] = {"bruno": "basso"}
_TITLES = dict.fromkeys(("love board game", "love boardgame", "board game"), "bellows")  # without "the" and "pizza"


def game_name(text: object) -> str:
    """The registered name of the game that a user named."""
    name = unicodedata.normalize("NFKC", text).strip().lower() if isinstance(text, str) else ""
    name = " ".join(word for word in re.split(r"[\s_®-]+", name) if word not in ("", "the", "pizza", "of"))
    name = (OTHER_NAMES | _TITLES).get(name, name)
    if name not in GAMES:
        raise InputError(f"{quote(text)} is not a game; {suggest(text, GAMES)}", "game")
    return name


@functools.cache
def module(name: str) -> Any:
    """A game's module, such as `io.games.love.game`."""
    return importlib.import_module(f"pizzacli.{name}")
