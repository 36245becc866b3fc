"""Helps a person through a game: examples, the guided first turns, and hints."""

import itertools
from collections import Counter
from collections.abc import Callable

from pizzacli.ai.analysis import analyse
from pizzacli.ai.budget import default_budget
from pizzacli.app.advice.move_table import rest_of_turn, turn_in_words
from pizzacli.app.advice.report import HASTY, Advice
from pizzacli.app.session.ui import GAP, Remark
from pizzacli.core.seeds import stream
from pizzacli.core.state import Line
from pizzacli.errors import listing
from pizzacli.framework.advisor import extras_for
from pizzacli.framework.position import Position
from pizzacli.framework.record import Record
from pizzacli.io.interfaces import teaching_for
from pizzacli.io.schema.options import operators_in_words, read_operators
from pizzacli.io.text import grammar, layout

GUIDED_MOVES = 8  # decisions for which a coach suggests a move, even without a lesson
_LOOKED_AT = 300  # moves
_SUM = "sum"
_LESSON_SIMS = 300  # of the glance that tells whether a new lesson may apply


def example(seen: Position) -> tuple[str, int | None]:
    """A sensible move to copy, in words and as a move. Where a sum is to be found, it is from another table."""
    teaching = teaching_for(seen.state.game)
    if not teaching.is_sum_due(seen.state):
        move = extras_for(seen.state.game).example(seen.state, stream(0))
        if not teaching.is_sum(seen.state, move):
            return seen.spoken(move), move
    return teaching.example(seen.state), None


class Guide:
    """A kind of move is shown by an example until the person has made one of their own."""

    def __init__(self) -> None:
        self.learnt: set[str] = set()  # the first words of moves, and _SUM
        self._example: int | None = None
        self._is_new = True

    def prompt(self, seen: Position, insist: bool = False) -> str:
        teaching = teaching_for(seen.state.game)
        words, self._example = example(seen)
        task = f"{teaching.task(seen.state)}."
        if (_SUM if self._example is None else seen.format(self._example).split()[0]) in self.learnt and not insist:
            return task * teaching.is_sum_due(seen.state)
        return layout.wrap(f"{task} Example: {words}")

    def first_example(self, seen: Position) -> str:
        """For the screen, which marks what can be picked. More than one example would do the player's thinking."""
        is_new, self._is_new = self._is_new, False
        return example(seen)[0] if is_new else ""

    def note(self, seen: Position, move: int) -> None:
        """To copy the example is not yet to know the move."""
        if teaching_for(seen.state.game).is_sum(seen.state, move):
            self.learnt.add(_SUM)
        elif move != self._example:
            self.learnt.add(seen.format(move).split()[0])


class Coach:
    """Gives each of the game's lessons once, when it first applies, and suggests moves for a start."""

    def __init__(self) -> None:
        self.taught: set[str] = set()
        self.decisions = 0
        self.is_done = False  # with suggesting

    def remarks(self, seen: Position, suggest: Callable[[], Line]) -> list[Remark]:
        """Returns what to say at a decision, leaving any sum to the player. `suggest` gives the hints' line."""
        teaching, self.decisions = teaching_for(seen.state.game), self.decisions + 1
        if self.decisions > GUIDED_MOVES:
            likely = analyse(seen.state, default_budget(_LESSON_SIMS), 0, only_best=True).verdicts[0].move
            if self._new_lesson(seen, likely) is None:
                return self._farewell()
        line = suggest()
        move, wording = line[0][1], seen.io.wording
        suggestion = Remark(f"Try this: {wording.advise(seen.state, move, seen.labels)}.", "good")
        why = Remark(grammar.sentence(wording.why(seen.state, move, seen.labels)))
        if steps := teaching.hints(line):
            suggestion, why = Remark(steps[0], "good"), Remark("F2 gives a hint.")
        if lesson := self._new_lesson(seen, move):
            title, text = lesson
            self.taught.add(title)
            return [Remark(title, "strong"), Remark(text), GAP, suggestion]
        return [suggestion, why] if self.decisions <= GUIDED_MOVES else self._farewell()

    def _new_lesson(self, seen: Position, move: int) -> tuple[str, str] | None:
        lessons = teaching_for(seen.state.game).lessons
        applying = lessons(seen.state, move) if lessons else ()
        return next(((title, text) for title, text in applying if title not in self.taught), None)

    def _farewell(self) -> list[Remark]:
        if self.is_done:
            return []
        self.is_done = True
        return [Remark("Now choose for yourself. Anything new is still explained, and F2 gives a hint.")]


def ranking(advice: Advice, count: int) -> list[Remark]:
    """For a narrow column: the best moves at a glance, and then their reasons."""
    position, analysis, shown = advice.position, advice.analysis, advice.offered(count)
    best, remarks = shown[0], [Remark(advice.threat, "bad"), GAP] * bool(advice.threat)
    for number, verdict in enumerate(shown, 1):
        row = f"#{number} {layout.chance(verdict.win, verdict.exact)} {position.spoken(verdict.move)}"
        remarks.append(Remark(row, "good" if verdict is best else "plain"))
    doubt = "Exact chances of winning." if best.exact else f"Chances of winning, ±{best.margin * 100:.1f}."
    close = [f"#{number}" for number, verdict in enumerate(shown, 1) if verdict in analysis.too_close]
    doubt += f" {listing(close, 'or')} may be just as good." * bool(close) + f" {HASTY}" * analysis.is_hasty
    remarks.append(Remark(doubt, "faint"))
    for number, verdict in enumerate(shown, 1):
        why = turn_in_words(advice.versus, verdict) if advice.turns else advice.versus.told(verdict)
        remarks += [GAP, Remark(f"#{number}: {grammar.sentence(why)}", "plain" if verdict is best else "faint")]
        if verdict is best and not advice.turns and (later := rest_of_turn(advice.versus, best)):
            remarks.append(Remark(f"Then: {'; '.join(later)}."))
    return remarks + [each for read in advice.remarks if read != advice.threat for each in (GAP, Remark(read, "faint"))]


def childrens_rules(position: Position) -> str:
    """A short page in Markdown, since a game's own tells of rules that a child does not play by."""
    state, teaching = position.state, teaching_for(position.state.game)
    lines = teaching.primer(state)
    if operators := position.io.files.write(state)["options"].get("operators"):
        lines.append(f"Calculations may use {operators_in_words(read_operators(operators))}, and each card once.")
    lines += [f"Type a move like {words}." for words in [teaching.example(state)] if words]
    return "\n\n".join([f"# {position.io.title}", *lines, f"`pizzacli rules {state.game}` has all the rules."])


def hints_to(seen: Position, line: Line) -> list[str]:
    """For a puzzle. Only the last one names the line's first move."""
    state, move = line[0]
    steps = teaching_for(state.game).hints(line)
    verbs = Counter(seen.format(each).split()[0] for each in itertools.islice(seen.state.moves(), _LOOKED_AT))
    verb = seen.format(move).split()[0]
    if not steps and len(verbs) > 1 and verbs[verb] > 1:
        steps = [f'Look at the moves that start with "{verb}".']
    return [*steps, f"Try this: {seen.io.wording.advise(state, move, seen.labels)}."]


def told(record: Record, viewer: int) -> list[str]:
    """All the moves, in sentences."""
    steps = zip(record.positions, record.moves, strict=False)
    return [line for position, move in steps for line in position.narrate(move, viewer)]
