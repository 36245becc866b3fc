"""Describes Master of Pizza, and names its parts."""

from pizzacli.framework.game import Game, lazy
from pizzacli.games.master.rules.state import MasterState


class Master(Game[MasterState]):
    name = "master"
    title = "Master of Pizza"
    summary = "Take the right tricks, and dodge the wrong ones."
    players = range(3, 6)
    usual_players = 4

    files = lazy(".io.files:MasterFormat")
    notation = lazy(".io.notation:MasterNotation")
    renderer = lazy(".io.render:MasterRenderer")
    explainer = lazy(".io.explain:MasterExplainer")
    ai = lazy(".bots:MasterAI")
    tutorial = lazy(".io.tutorial:MasterTutorial")
    advisor = lazy(".advisor:MasterAdvisor")
    tips = lazy(".tips:BOOK")
    table_fields = lazy(".io.fields:FIELDS")

    childrens_options = {"hand_size": 8, "rounds": 3}


GAME = Master()
