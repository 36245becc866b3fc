"""Lays out the review of a game as text for a terminal, or as an HTML page."""

from typing import Any

from pizzacli.ai.grading import MARKS, Grade
from pizzacli.app.review.review import Review
from pizzacli.errors import listing, plural
from pizzacli.framework.selection import scene_of
from pizzacli.io.text import html, layout
from pizzacli.io.text.safe import safe

ERROR_RATE_NOTE = (
    "The error rate is how many points of the chance to win (out of 100) a decision lost on average. Lower is better. "
    "It is scaled up when a player is far ahead or behind, since less is then at stake."
)
_MARKS_NOTE = (
    f"A blunder loses {100 * MARKS['blunder']:.0f} points or more, a mistake {100 * MARKS['mistake']:.0f} "
    f"and an inaccuracy {100 * MARKS['inaccuracy']:.0f}."
)
_LUCK_NOTE = "Luck is what the cards and dice added. It also makes up for errors, so it can be more than 100."
_UNFINISHED_NOTE = 'The game is not over, so "end" is the chance after the last graded move of each player.'
_CHART_TITLE = "The chance to win during the game, as far as each player could know it"
_CHART_WIDTH = 56  # In characters.
_SVG_WIDTH, _SVG_HEIGHT = 600, 200


def review_text(review: Review, lists_all: bool = False, details: bool = False, names_flags: bool = True) -> str:
    """Returns the report for a terminal. `details` adds the search's figures, and `names_flags` a tip on flags."""
    end, data = review.record.now, review.to_json()
    labels = [layout.clip(label, 12) for label in end.labels]
    players = [(labels[player["seat"] - 1], player) for player in data["players"] if player["decisions"]]
    retry = ", and --retry lets you play the costliest again" if review.costliest() else ""
    grading = [
        *([_lesson_text(review, index, details) for index in review.costliest()] or [review.nothing_lost()]),
        *([_decisions_table(review, labels, details)] if lists_all else []),
        *([layout.dim(f"--all lists every decision{retry}.")] if names_flags and not lists_all else []),
        "\n".join([f"{_CHART_TITLE}:", *(_chart(review, seat, labels[seat]) for seat in review.seats)]),
        _errors_table(players),
        layout.dim(layout.wrap(f"{ERROR_RATE_NOTE} {_MARKS_NOTE}")),
        _ledger_table(players),
        layout.dim(layout.wrap(_LUCK_NOTE if end.is_over else f"{_LUCK_NOTE} {_UNFINISHED_NOTE}")),
        *([layout.wrap(search_figures(review))] if details else []),
    ]
    by_whom = f" by {listing(label for label, _ in players)}" if 0 < len(players) < len(review.seats) else ""
    parts = [
        layout.bold(layout.wrap(f"{end.game.title}: {plural(len(data['decisions']), 'decision')}{by_whom}")),
        *map(layout.wrap, review.praise()),
        *(grading if players else [layout.wrap(f"There is no decision to grade. {_why_ungraded(review)}")]),
        *map(layout.wrap, review.notes),
        layout.bold(layout.wrap(review.result())),
    ]
    return "\n\n".join(parts)


def _lesson_text(review: Review, index: int, details: bool) -> str:
    lesson, reviewed = review.lesson(index), review.move_reviews[index]
    if details:
        source = plural(reviewed.sims, "simulation") if reviewed.sims else "an exact solution"
        lesson.append(("Search", f"The loss is {_loss_text(reviewed.grade, details)}, from {source}."))
    lines = [layout.wrap(f"{label + ':':7} {words}", " " * 8) for label, words in lesson]
    return "\n\n".join([layout.bold(layout.wrap(review.heading(index))), review.seen(index).draw(), "\n".join(lines)])


def _decisions_table(review: Review, labels: list[str], details: bool) -> str:
    rows = []
    for index, graded in review.grades.items():
        if graded.seat in review.seats:
            seen, typed = review.seen(index), review.record.texts[index]
            # One set of cards is one move, so only the record knows which calculation was made with it.
            played = safe(typed) if seen.game.notation.operators_in(typed) else seen.spoken(review.record.moves[index])
            best, loss = (seen.spoken(graded.best), _loss_text(graded, details)) if graded.loss else ("", "")
            rows.append([index + 1, labels[graded.seat], played, best, loss, graded.mark or ""])
    others = len(f"  no.  {max(labels, key=len):5}  {'100.0% ±10.0' if details else '100.0%'}  inaccuracy")
    width = (layout.WIDTH - others) // 2 - 2  # The two columns of moves share what the others leave.
    headers = ["no.", "who", "played", "best", "lost", ""]
    return layout.table(rows, headers, "rlllrl", [None, None, width, width, None, None])


def _why_ungraded(review: Review, seat: int | None = None) -> str:
    """Says why the seat, or else every seat, has no graded move."""
    record = review.record
    own = (index for index in range(len(record.moves)) if seat in (None, record.positions[index].state.to_move))
    if any(map(record.is_childs_calculation, own)):
        return "A child's right sums are never graded, and neither is a move without a choice."
    return "A move is graded only if there was a choice, and the player's cards are known."


def _chart(review: Review, seat: int, label: str) -> str:
    """Returns a one-line bar chart of the seat's latest estimate at each point of the game."""
    points, moves = review.chances(seat), len(review.record.moves)
    if not points:
        return layout.wrap(f"{label:12} had no decision to grade. {_why_ungraded(review, seat)}", " " * 13)
    wins = (
        next(win for index, win in reversed(points) if index * (_CHART_WIDTH - 1) <= column * moves)
        for column in range(_CHART_WIDTH)
    )
    return f"{label:12} {points[0][1]:4.0%} {layout.bars(wins)} {points[-1][1]:4.0%}"


def search_figures(review: Review) -> str:
    """Returns the sentences on the search that `--details` adds."""
    sims = sum(each.sims for each in review.move_reviews.values() if each.grade.seat in review.seats)
    seeds = f"seed {min(review.seeds)}" if len(review.seeds) == 1 else "several seeds, since some grades were kept"
    if not sims:
        return "No simulation was needed."
    return f"The search ran {plural(sims, 'simulation')} in all, with {seeds}. Margins are 95% intervals."


def _loss_text(graded: Grade, details: bool) -> str:
    margin = f" ±{100 * graded.noise:.1f}" if details and graded.noise else ""
    return layout.percent(graded.loss) + margin


def _errors_table(players: list[tuple[str, dict[str, Any]]]) -> str:
    rows = [
        [label, player["decisions"], f"{100 * player['error_rate']:.1f}", *player["marks"].values()]
        for label, player in players
    ]
    return layout.table(rows, ["", "decisions", "error rate", "blunders", "mistakes", "inaccuracies"], "lrrrrr")


def _ledger_table(players: list[tuple[str, dict[str, Any]]]) -> str:
    """Returns the table of errors and luck. Luck is what remains after rounding, so that each row adds up."""
    rows = []
    for label, player in players:
        start, lost, given, end = (round(100 * player[key]) for key in ("start", "lost", "given", "end"))
        rows.append([label, f"{start}%", f"{-lost:+}", f"{given:+}", f"{end - start + lost - given:+}", f"{end}%"])
    headers = ["chance to win", "start", "own errors", "others' errors", "luck", "end"]
    return layout.table(rows, headers, "lrrrrr")


def review_page(review: Review) -> str:
    """Returns the review as one HTML page."""
    end, moves = review.record.now, max(1, len(review.record.moves))

    def point(index: int, win: float) -> tuple[float, float]:
        return round(_SVG_WIDTH * index / moves, 1), round(_SVG_HEIGHT * (1 - win), 1)

    lessons = [
        {
            "heading": review.heading(index),
            "scene": scene_of(review.seen(index), review.seen(index).state.to_move),
            "lines": review.lesson(index),
            "point": point(index + 1, review.grades[index].win),
        }
        for index in review.costliest()
    ]
    players = [
        {**player, "label": end.labels[seat], "points": [point(*chance) for chance in review.chances(seat)]}
        for seat, player in zip(review.seats, review.to_json()["players"], strict=True)
        if player["decisions"]
    ]
    title = f"{end.game.title}: review"
    result = " ".join([review.result(), *review.praise(), *review.notes])
    return html.render(
        "review.html",
        title=title,
        result=result,
        chart_title=_CHART_TITLE,
        key=f"{ERROR_RATE_NOTE} {_MARKS_NOTE} {_LUCK_NOTE}",
        players=players,
        lessons=lessons,
        nothing_lost=review.nothing_lost(),
    )
