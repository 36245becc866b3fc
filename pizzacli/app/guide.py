"""Helps a person through a game: what is asked of them, hints in steps, and what happened meanwhile."""

from pizzacli.app.advice import Advice
from pizzacli.app.extras import extras_for
from pizzacli.games.seeds import stream
from pizzacli.io.game import teaching_for
from pizzacli.io.position import Position
from pizzacli.io.record import Record
from pizzacli.io.text import layout

HISTORY_HINT = "(history shows all)"


class Guide:
    """A kind of move is shown by an example until the person has made one of their own."""

    def __init__(self) -> None:
        self.learnt: set[str] = set()  # the first words of moves
        self._example = -1

    def prompt(self, seen: Position, insist: bool = False) -> str:
        game = seen.state.game
        self._example = extras_for(game).example(seen.state, stream(0))
        example = seen.format(self._example)
        if example.split()[0] in self.learnt and not insist:
            return ""
        return layout.wrap(f"{teaching_for(game).task(seen.state)}. Example: {example}")

    def note(self, seen: Position, move: int) -> None:
        """To copy the example is not yet to know the move."""
        if move != self._example:
            self.learnt.add(seen.format(move).split()[0])


def hint_steps(advice: Advice) -> list[str]:
    line = advice.analysis.line(advice.analysis.verdicts[0], whole_turn=True)
    return teaching_for(advice.position.state.game).hints(line)


def told(record: Record, first: int, viewer: int) -> list[str]:
    """The moves from this place on, in sentences."""
    return [
        line
        for place in range(first, len(record.moves))
        for line in record.positions[place].narrate(record.moves[place], viewer)
    ]


def _briefly(record: Record, first: int, viewer: int) -> str:
    """Each seat's moves in a row, with only the ends of rounds in full."""
    parts: list[str] = []
    speaker = None
    for place in range(first, len(record.moves)):
        before, after = record.positions[place : place + 2]
        state, brief = before.state, teaching_for(before.state.game).brief
        seen = state.observed(record.moves[place], viewer)
        words = brief(state, seen, before.labels) if brief else before.format(seen) if before.seat else ""
        if words:
            parts.append(
                f", {words}"
                if speaker == state.to_move
                else f". {layout.clip(before.labels[state.to_move], 12)}: {words}"
            )
            speaker = state.to_move
        if after.state.round != state.round:
            parts.append(f". {before.narrate(record.moves[place], viewer)[-1].rstrip('.')}")
            speaker = None
    return "".join(parts).removeprefix(". ") + "."


def screen(record: Record, since: int, seen: Position, viewer: int, rows: int) -> str:
    """The table, so that it and all that happened from the move `since` on fit in so many rows.

    That has been told already, so it is only repeated, more tightly, if it would scroll away.
    """
    sentences, table = told(record, since, viewer), f"\n{seen.draw()}\n"
    if sum(len(layout.wrap(line, "  ").splitlines()) for line in sentences) + len(table.split("\n")) <= rows:
        return table
    compact = teaching_for(seen.state.game).compact
    table = compact(seen.state, seen.labels) if compact else seen.draw()
    lines = [line for line in table.splitlines() if line.strip(" -")]
    room = max(1, rows - len(lines) - 1)
    news = layout.wrap(" ".join(sentences)).splitlines()
    if len(news) > room:
        news = layout.wrap(_briefly(record, since, viewer)).splitlines()
    if len(news) > room:
        news = [layout.dim(f"... {HISTORY_HINT}"), *news[len(news) - room + 1 :]]
    return "\n".join([layout.dim("-" * layout.WIDTH), *news, *lines])
