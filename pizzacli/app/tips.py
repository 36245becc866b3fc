"""Formats a game's tips and their measured worth, as JSON and as text."""

from typing import Any

from pizzacli.app.loading import read_position
from pizzacli.errors import InputError
from pizzacli.framework.game import AnyGame
from pizzacli.io.text import grammar, layout


def to_json(game: AnyGame) -> dict[str, Any]:
    book = game.tips
    if not book.tips:
        raise InputError(f"{game.title} has no tips, but the command best gives advice on any position", "game")
    tips = [{"tip": tip.title, "how": tip.words, **book.measures["tips"][tip.name]} for tip in book.tips]
    return {"game": game.name, **book.measures, "tips": tips}


def to_text(game: AnyGame) -> str:
    book, data = game.tips, to_json(game)
    tips, match, players = list(enumerate(data["tips"], 1)), data["against_greedy"], data["players"]
    rows = [[number, tip["tip"], f"{tip['points']:.1f}", f"±{tip['margin']:.1f}"] for number, tip in tips]
    return "\n\n".join(
        [
            layout.bold(f"{game.title}: how to play well"),
            layout.table(rows, ["", "tip", "points", "margin"], "rlrr"),
            layout.wrap(
                "Where two tips disagree, follow the earlier one. The points say what a tip is worth: how many more "
                "games in 100 you win by following it than by making that choice at random, if you follow the other "
                f"tips. That is for {players} players and the usual rules. The margin says how far off it may be."
            ),
            layout.wrap(
                f"A bot that follows only these tips won {match['win']:.0%} of {match['games']:,} games against the "
                f"bot greedy (the true share is likely between {match['low']:.0%} and {match['high']:.0%}). An equal "
                f"player would win {1 / players:.0%}."
            ),
            *(part for number, tip in tips for part in _tip_paragraphs(number, tip)),
            *book.appendix(book.measures),
        ]
    )


def _tip_paragraphs(number: int, tip: dict[str, Any]) -> list[str]:
    position = read_position(tip["position"])

    def labelled_move(label: str, text: str) -> str:
        advice = position.game.explainer.instruction(position.state, position.parse(text), position.labels)
        return layout.wrap(f"{label:6} {grammar.sentence(advice)}", " " * 7)

    return [
        f"{layout.bold(f'{number}. ' + tip['tip'])}\n{layout.wrap(tip['how'])}",
        position.draw(colour=True),
        f"{labelled_move('Good:', tip['move'])}\n{labelled_move('Worse:', tip['worse'])}",
    ]
