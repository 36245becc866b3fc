"""A review as one HTML page."""

from pizzacli.app.review import Review
from pizzacli.io.picking import scene_of
from pizzacli.io.text import html

_WIDTH, _HEIGHT = 600, 200  # of the chart


def review_page(review: Review) -> str:
    end, moves = review.record.now, max(1, len(review.record.moves))

    def point(place: int, win: float) -> tuple[float, float]:
        return round(_WIDTH * place / moves, 1), round(_HEIGHT * (1 - win), 1)

    lessons = [
        {
            "heading": review.heading(place),
            "scene": scene_of(review.seen(place), review.seen(place).state.to_move),
            "lines": review.lesson(place),
            "point": point(place + 1, review.grades[place].win),
        }
        for place in review.costliest()
    ]
    players = [
        {**player, "label": end.labels[seat], "points": [point(*chance) for chance in review.chances(seat)]}
        for seat, player in zip(review.seats, review.to_json()["players"], strict=True)
        if player["decisions"]
    ]
    title = f"{end.io.title}: review"
    result = " ".join([review.result(), *review.praise(), *review.notes])
    return html.render(
        "review.html", title=title, result=result, players=players, lessons=lessons, nothing_lost=review.nothing_lost()
    )
