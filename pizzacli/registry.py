"""The list of games. Each is imported on first use."""

from __future__ import annotations

import functools
import importlib
import re
import unicodedata
from typing import TYPE_CHECKING, Any

from pizzacli.errors import InputError, quote, suggest

if TYPE_CHECKING:
    from pizzacli.framework.game import GameSpec

# Each game's name, with the module that calls its `GameSpec` `SPEC`.
SPECS = {name: f"pizzacli.specs.{name}" for name in ("party", "basso", "love", "bellows", "master")}
GAMES = list(SPECS)
OTHER_NAMES: dict[str, str] = {"bruno": "basso"}
_TITLES = dict.fromkeys(("love board game", "love boardgame", "board game", "board"), "bellows")  # less "the", "pizza"
_VARIANTS = {"hungry": "hungry", "hungry monkeys": "hungry", "secret race": "secret-race"}  # of the board game
_VARIANTS |= dict.fromkeys(("secret", "secret pizzas"), "secret")


def game_name(text: object) -> str:
    """The registered name of the game that a user named."""
    name = unicodedata.normalize("NFKC", text).strip().lower() if isinstance(text, str) else ""
    name = " ".join(word for word in re.split(r"[\s_®-]+", name) if word not in ("", "the", "pizza", "of"))
    name = (OTHER_NAMES | _TITLES).get(name, name)
    if variant := _VARIANTS.get(name):
        advice = f"name that game, with the option variant={variant}"
        raise InputError(f"{quote(text)} is a variant of the game bellows; {advice}", "game")
    if name not in GAMES:
        raise InputError(f"{quote(text)} is not a game; {suggest(text, GAMES)}", "game")
    return name


def register(name: str, module: str) -> None:
    """Adds a game that lives outside this package."""
    SPECS[name] = module
    GAMES.append(name)


@functools.cache
def spec(game: str) -> GameSpec[Any]:
    found: GameSpec[Any] = importlib.import_module(SPECS[game]).SPEC
    return found
