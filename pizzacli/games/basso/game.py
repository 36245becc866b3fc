"""Describes Pizza Basso, and names its parts."""

from pizzacli.framework.game import Game, lazy
from pizzacli.games.basso.rules.state import BassoState


class Basso(Game[BassoState]):
    name = "basso"
    title = "Pizza Basso"
    summary = "Get rid of your cards by calculating with them."
    players = range(2, 6)
    usual_players = 2

    files = lazy(".io.files:BassoFormat")
    notation = lazy("pizzacli.games.party_basso.io.notation:PartyBassoNotation")
    renderer = lazy(".io.render:BassoRenderer")
    explainer = lazy(".io.explain:BassoExplainer")
    ai = lazy(".bots:BassoAI")
    tutorial = lazy(".io.explain:BassoTutorial")
    advisor = lazy("pizzacli.games.party_basso.advisor:BassoAdvisor")
    tips = lazy(".tips:BOOK")
    table_fields = lazy(".io.fields:FIELDS")

    childrens_options = {"operators": "+-", "target": 30}
    puzzle_modules = {"calculation": "pizzacli.games.party_basso.puzzles"}


GAME = Basso()
