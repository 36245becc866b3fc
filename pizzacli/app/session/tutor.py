"""Helps a user through a game with example moves, guided first turns, and hints."""

import itertools
from collections import Counter
from collections.abc import Callable, Sequence

from pizzacli.ai.analysis import analyse
from pizzacli.ai.budget import default_budget
from pizzacli.app.advice import move_table
from pizzacli.app.advice.report import SHORT_SEARCH_NOTE, Advice
from pizzacli.app.review.review import MoveReview
from pizzacli.app.session.ui import BLANK_LINE, UI, Paragraph
from pizzacli.core.seeds import stream
from pizzacli.core.state import Line
from pizzacli.errors import listing
from pizzacli.framework.position import Position
from pizzacli.io.schema.options import operators_in_words, read_operators
from pizzacli.io.text import grammar, layout
from pizzacli.io.text.safe import safe

GUIDED_MOVES = 8  # For this many decisions, a move is suggested even if no lesson applies.
_MAX_MOVES = 300  # How many legal moves a hint looks through for their verbs.
_CALCULATION = "sum"
_FOR_A_HINT = "For a hint, press F2 or type hint"
_LESSON_SIMS = 300  # The budget of the quick search that checks whether a new lesson may apply.


def example(seen: Position) -> tuple[str, int | None]:
    """Returns the text of a sensible move to copy, and the move itself.

    If the user has a calculation to find, the text comes from another table, and the move is None.
    """
    tutorial = seen.game.tutorial
    if not tutorial.is_calculation_due(seen.state):
        move = tutorial.simple_move(seen.state)
        if move is None:
            move = seen.game.ai.greedy_move(seen.state, stream(0))
        if not tutorial.is_calculation(seen.state, move):
            return seen.spoken(move), move
    return tutorial.example(seen.state), None


def try_this(seen: Position, line: Line) -> str:
    """Returns the sentence that suggests a line's first move."""
    return f"Try this: {seen.game.explainer.instruction(*line[0], seen.labels)}."


def spaced(*groups: Sequence[Paragraph]) -> list[Paragraph]:
    """Joins the groups of paragraphs that are not empty, with a blank line between them."""
    return [remark for group in groups if group for remark in (BLANK_LINE, *group)][1:]


class ExamplePrompter:
    """Shows an example of each kind of move until the user has made such a move without copying it."""

    def __init__(self) -> None:
        self.learnt: set[str] = set()  # The kinds of move: their first words, or _CALCULATION for any calculation.
        self._example: int | None = None
        self._is_new = True

    def prompt(self, seen: Position, insist: bool = False) -> str:
        """Returns the task with an example. Once the kind of move is learnt, only `insist` brings the example back."""
        tutorial = seen.game.tutorial
        words, self._example = example(seen)
        task = f"{tutorial.task(seen.state)}."
        if (
            _CALCULATION if self._example is None else seen.format(self._example).split()[0]
        ) in self.learnt and not insist:
            return task if tutorial.is_calculation_due(seen.state) else ""
        return layout.wrap(f"{task} Example: {words}")

    def first_example(self, seen: Position) -> str:
        """Returns an example on the first call only, since the full screen also highlights what can be picked."""
        is_new, self._is_new = self._is_new, False
        return example(seen)[0] if is_new else ""

    def record_move(self, seen: Position, move: int) -> None:
        """Marks the move's kind as learnt, unless the user only copied the example."""
        if seen.game.tutorial.is_calculation(seen.state, move):
            self.learnt.add(_CALCULATION)
        elif move != self._example:
            self.learnt.add(seen.format(move).split()[0])


class TutorialGuide:
    """Gives each of the game's lessons once, when it first applies, and suggests moves in the first few turns."""

    def __init__(self) -> None:
        self.taught: set[str] = set()
        self.decisions = 0
        self.is_done = False  # Whether the user has been told that the suggestions have ended.

    def guidance(self, seen: Position, suggest: Callable[[], Line]) -> list[Paragraph]:
        """Returns the guidance for a decision, without revealing a calculation. `suggest` finds the line to advise."""
        tutorial, self.decisions = seen.game.tutorial, self.decisions + 1
        if self.decisions > GUIDED_MOVES:
            likely = analyse(seen.game.ai, seen.state, default_budget(_LESSON_SIMS), 0, only_best=True).moves[0].move
            if self._new_lesson(seen, likely) is None:
                return self._closing_note()
        line = suggest()
        move, explainer = line[0][1], seen.game.explainer
        suggestion = Paragraph(try_this(seen, line), "good")
        why = Paragraph(grammar.sentence(explainer.move_effect(seen.state, move, seen.labels)))
        if steps := tutorial.hints(line):
            suggestion, why = Paragraph(steps[0], "good"), Paragraph(f"{_FOR_A_HINT}.")
        if lesson := self._new_lesson(seen, move):
            title, text = lesson
            self.taught.add(title)
            return [Paragraph(title, "strong"), Paragraph(text), BLANK_LINE, suggestion]
        return [suggestion, why] if self.decisions <= GUIDED_MOVES else self._closing_note()

    def _new_lesson(self, seen: Position, move: int) -> tuple[str, str] | None:
        applying = seen.game.tutorial.lessons(seen.state, move)
        return next(((title, text) for title, text in applying if title not in self.taught), None)

    def _closing_note(self) -> list[Paragraph]:
        if self.is_done:
            return []
        self.is_done = True
        return [Paragraph(f"Now choose for yourself. Anything new is still explained. {_FOR_A_HINT}.")]


def format_ranking(advice: Advice, count: int, plan: Sequence[Paragraph], threat: str) -> list[Paragraph]:
    """Formats advice for the narrow side panel: the best move with its plan, the other moves, and then the reasons."""
    position, analysis, shown = advice.position, advice.analysis, advice.top_choices(count)
    rows = [
        Paragraph(f"#{number} {move_table.chance(info)}: {position.spoken(info.move)}")
        for number, info in enumerate(shown, 1)
    ]
    doubt = "These are your chances to win."
    if close := [f"#{number}" for number, info in enumerate(shown, 1) if info in analysis.too_close]:
        doubt += f" {listing(close, 'or')} may be just as good."
    if analysis.is_unreliable:
        doubt += f" {SHORT_SEARCH_NOTE}"
    best, others = [rows[0]._replace(tone="good"), *plan], [*rows[1:], Paragraph(doubt, "faint")]
    reasons = [
        [Paragraph(f"#{number}: {advice.comparison.reason(info)}", "faint" if number > 1 else "plain")]
        for number, info in enumerate(shown, 1)
    ]
    warning = [Paragraph(threat, "bad")] if threat else []
    remarks = [[Paragraph(remark, "faint")] for remark in advice.remarks if remark != advice.threat]
    return spaced(*([best, warning, others] if plan else [best + others, warning]), *reasons, *remarks)


def lets_stand(ui: UI, seen: Position, move: int, typed: str, judged: MoveReview, for_children: bool) -> bool:
    """Objects to a move if it is a mistake, and returns whether the user keeps it.

    The tutor does not reveal a better calculation, and does not tell a child how much a move loses.
    """
    tutorial = seen.game.tutorial
    graded, is_praised = judged.grade, for_children and tutorial.is_calculation(seen.state, move)
    if graded.mark is None or not judged.is_explained or (is_praised and graded.mark != "blunder"):
        return True
    comment = f"loses about {graded.loss * 100:.0f} points of your chance to win. {grammar.sentence(judged.why_not)}"
    if for_children:
        comment = "is a right sum, well done!" if is_praised else "is allowed."
    better = f"It is better to {seen.game.explainer.instruction(seen.state, graded.best, seen.labels)}."
    if tutorial.is_calculation(seen.state, graded.best):
        better = "There is a stronger move. Can you find it? A hint will help."
    ui.write(layout.wrap(f"Tutor: that {comment} {better}"))
    # One set of cards is one move, whichever calculation was typed with it.
    quoted = safe(typed) if seen.game.notation.operators_in(typed) else seen.spoken(move)
    ui.set_side_panel(
        Paragraph("Tutor", "strong"), Paragraph(f'"{quoted}" {comment}'), BLANK_LINE, Paragraph(better, "good")
    )
    return not ui.confirm("Take it back?", "Yes, take it back", "No, keep it", default=not is_praised)


def childrens_rules(position: Position) -> str:
    """Returns short rules in Markdown, since the game's own page has rules that children do not play by."""
    state, tutorial = position.state, position.game.tutorial
    lines = tutorial.primer(state)
    if operators := position.game.files.write(state)["options"].get("operators"):
        lines.append(f"Calculations may use {operators_in_words(read_operators(operators))}, and each card once.")
    lines += [f"Type a move like {words}." for words in [tutorial.example(state)] if words]
    return "\n\n".join(
        [f"# {position.game.title}", *lines, f"`pizzacli rules {position.game.name}` has all the rules."]
    )


def hints_for_line(seen: Position, line: Line) -> list[str]:
    """Returns ever stronger hints for a puzzle. Only the last one names the line's first move."""
    move = line[0][1]
    steps = seen.game.tutorial.hints(line)
    verbs = Counter(seen.format(each).split()[0] for each in itertools.islice(seen.state.legal_moves(), _MAX_MOVES))
    verb = seen.format(move).split()[0]
    if not steps and len(verbs) > 1 and verbs[verb] > 1:
        steps = [f'Look at the moves that start with "{verb}".']
    return [*steps, try_this(seen, line)]
