"""Describes Pizza Love, and names its parts."""

from pizzacli.framework.game import Game, lazy
from pizzacli.games.love.rules.state import LoveState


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
    childrens_options = {"operators": "+-", "pizzas_each": 4}
    puzzle_modules = {"exchange": "pizzacli.games.love.puzzles"}


GAME = Love()
