"""Describes the Pizza Love board game, and names its parts."""

from pizzacli.framework.game import Game, lazy
from pizzacli.games.bellows.rules.state import BellowsState


class Bellows(Game[BellowsState]):
    name = "bellows"
    title = "The Pizza Love board game"
    summary = "Roll, move towers, and collect a slice of every topping."
    players = range(1, 5)
    usual_players = 2

    files = lazy(".io.files:BellowsFormat")
    notation = lazy(".io.notation:BellowsNotation")
    renderer = lazy(".io.render:BellowsRenderer")
    explainer = lazy(".io.explain:BellowsExplainer")
    ai = lazy(".bots:BellowsAI")
    tutorial = lazy(".io.tutorial:BellowsTutorial")
    advisor = lazy(".advisor:BellowsAdvisor")
    tips = lazy(".tips:BOOK")
    table_fields = lazy(".io.fields:FIELDS")

    has_long_turns = True
    childrens_options = {"monkey_cards": False, "max_turns": 30, "pizzas": "small"}
    puzzle_modules = {"towers": "pizzacli.games.bellows.puzzles"}

    def has_secrets(self, state: BellowsState) -> bool:
        return state.options.secrets > 0


GAME = Bellows()
