"""Describes Pizza Love, and names its parts."""

from pizzacli.framework.game import Game, lazy
from pizzacli.games.love.rules.state import LoveState

CHILDRENS_PIZZAS = 4  # How many pizzas each player must make under the preset for children.


class Love(Game[LoveState]):
    name = "love"
    title = "Pizza Love"
    summary = "Collect the toppings of your pizzas by clever exchanges."
    players = range(2, 6)
    usual_players = 2

    files = lazy(".io.files:LoveFormat")
    notation = lazy(".io.notation:LoveNotation")
    renderer = lazy(".io.render:LoveRenderer")
    explainer = lazy(".io.explain:LoveExplainer")
    ai = lazy(".bots:LoveAI")
    tutorial = lazy(".io.tutorial:LoveTutorial")
    advisor = lazy(".advisor:LoveAdvisor")
    follower = lazy(".io.follower:LoveFollower")
    tips = lazy(".tips:BOOK")
    table_fields = lazy(".io.fields:FIELDS")

    has_long_turns = True
    advises_whole_turns = True
    childrens_options = {"operators": "+-"}
    puzzle_modules = {"exchange": "pizzacli.games.love.puzzles"}

    def shorten_for_children(self, state: LoveState) -> None:
        for seat in range(state.players):
            state.pile[seat] = min(state.pile[seat], CHILDRENS_PIZZAS - 1)


GAME = Love()
