"""The answer of `tips`, as JSON and as text."""

from typing import Any

from pizzacli.framework.position import Position
from pizzacli.framework.tips import Book
from pizzacli.io.interfaces import io_for
from pizzacli.io.text import grammar, layout


def to_json(book: Book) -> dict[str, Any]:
    tips = [{"tip": tip.title, "how": tip.words, **book.measures["tips"][tip.name]} for tip in book.tips]
    return {"game": book.game, **book.measures, "tips": tips}


def to_text(book: Book) -> str:
    data = to_json(book)
    tips, match, players = list(enumerate(data["tips"], 1)), data["against_greedy"], data["players"]
    rows = [[number, tip["tip"], f"{tip['points']:.1f}", f"±{tip['margin']:.1f}"] for number, tip in tips]
    return "\n\n".join(
        [
            layout.bold(f"{io_for(book.game).title}: how to play well"),
            layout.table(rows, ["", "tip", "points", "margin"], "rlrr"),
            layout.wrap(
                "Where two tips disagree, follow the earlier one. A point is 1% of the chance of winning. A tip's "
                "points are what you lose by leaving that choice to chance, if all else follow every tip. "
                f"That is for {players} players and the usual rules, with 95% margins."
            ),
            layout.wrap(
                f"A bot that follows only these tips won {match['win']:.0%} ({100 * match['low']:.0f} to "
                f"{100 * match['high']:.0f}) of {match['games']:,} games against the bot greedy, where "
                f"{1 / players:.0%} is even."
            ),
            *(part for number, tip in tips for part in _shown(number, tip)),
            *book.appendix(book.measures),
        ]
    )


def _shown(number: int, tip: dict[str, Any]) -> list[str]:
    position = Position.from_json(tip["position"])

    def said(label: str, text: str) -> str:
        advice = position.io.wording.advise(position.state, position.parse(text), position.labels)
        return layout.wrap(f"{label:6} {grammar.sentence(advice)}", " " * 7)

    return [
        f"{layout.bold(f'{number}. ' + tip['tip'])}\n{layout.wrap(tip['how'])}",
        position.draw(colour=True),
        f"{said('Good:', tip['move'])}\n{said('Worse:', tip['worse'])}",
    ]
