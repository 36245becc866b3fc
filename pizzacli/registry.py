"""The list of games, and the names by which users may call them."""

import importlib
import re
import unicodedata

from pizzacli.errors import InputError, quote, suggest
from pizzacli.framework.game import AnyGame

# Each game's name, with the module that defines its `GAME`. A module is imported on first use.
GAMES = {
    "party": "pizzacli.games.party.game",
    "basso": "pizzacli.games.basso.game",
    "love": "pizzacli.games.love.game",
    "bellows": "pizzacli.games.bellows.game",
    "master": "pizzacli.games.master.game",
}
OTHER_NAMES = {"bruno": "basso"}  # Stored files may use these names.
_TITLES = dict.fromkeys(("love board game", "love boardgame", "board game", "board"), "bellows")
_BOARD_GAME_VARIANTS = {
    "hungry": "hungry",
    "hungry monkeys": "hungry",
    "secret": "secret",
    "secret pizzas": "secret",
    "secret race": "secret-race",
}


def game_name(text: object) -> str:
    """Returns the registered name of the game that a user typed. It ignores case, and "the", "pizza" and "of"."""
    name = unicodedata.normalize("NFKC", text).strip().lower() if isinstance(text, str) else ""
    if name in GAMES:
        return name
    name = " ".join(word for word in re.split(r"[\s_®-]+", name) if word not in ("", "the", "pizza", "of"))
    name = (OTHER_NAMES | _TITLES).get(name, name)
    if variant := _BOARD_GAME_VARIANTS.get(name):
        advice = f"Type bellows, with the option variant={variant}"
        raise InputError(f"{quote(text)} is a variant of the board game. {advice}", "game")
    if name not in GAMES:
        raise InputError(f"{quote(text)} is not a game; {suggest(text, GAMES)}", "game")
    return name


def game_named(text: object) -> AnyGame:
    """Returns the game that a user named. Raises InputError if there is none."""
    game: AnyGame = importlib.import_module(GAMES[game_name(text)]).GAME
    return game


def all_games() -> list[AnyGame]:
    return [game_named(name) for name in GAMES]
