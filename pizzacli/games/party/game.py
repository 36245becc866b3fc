"""Describes Pizza Party, and names its parts."""

from pizzacli.framework.game import Game, lazy
from pizzacli.games.party.rules.state import PartyState
from pizzacli.games.party_basso.rules.state import PASS


class Party(Game[PartyState]):
    name = "party"
    title = "Pizza Party"
    summary = "Be the first to find a calculation for the pizza."
    players = range(2, 6)
    usual_players = 2

    files = lazy(".io.files:PartyFormat")
    notation = lazy("pizzacli.games.party_basso.io.notation:PartyBassoNotation")
    renderer = lazy(".io.render:PartyRenderer")
    explainer = lazy(".io.explain:PartyExplainer")
    ai = lazy(".bots:PartyAI")
    tutorial = lazy(".io.explain:PartyTutorial")
    advisor = lazy("pizzacli.games.party_basso.advisor:PartyAdvisor")
    tips = lazy(".tips:BOOK")
    table_fields = lazy(".io.fields:FIELDS")

    real_time_pass = PASS
    childrens_options = {"operators": "+-", "rounds_to_win": 1, "pizzas": "3,5,1+2,1+3,2+3,1+5,2+4,3+4,2+6,3+5,4+5,4+6"}
    puzzle_modules = {"calculation": "pizzacli.games.party_basso.puzzles"}


GAME = Party()
