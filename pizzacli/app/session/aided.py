"""The help that people can get while they play: hints, the guide and the tutor. The record notes who used which.

All three ask `Tutorial.is_calculation` before they name a move, so that no sum is given away to a child.
"""

from contextlib import suppress

from pizzacli.ai.budget import Budget
from pizzacli.app.advice.decision import Decision
from pizzacli.app.review.review_cache import ReviewCache
from pizzacli.app.session import turn_plan, tutor
from pizzacli.app.session.session import HINT_MOVES, Command, Session
from pizzacli.app.session.turn_plan import AdvisedTurn
from pizzacli.app.session.tutor import TutorialGuide
from pizzacli.app.session.ui import (
    UI,
    Paragraph,
)
from pizzacli.core.seeds import derive
from pizzacli.core.state import Line, only_move
from pizzacli.errors import InputError
from pizzacli.framework.record import Record
from pizzacli.io.files.outputs import Saver
from pizzacli.io.text import layout


class AidedSession(Session):
    """A session in which the people can ask for help. A subclass runs the game itself."""

    def __init__(self, ui: UI, record: Record, saver: Saver, budget: Budget, seed: int) -> None:
        super().__init__(ui, record, saver, budget, seed)
        self.humans = [seat for seat, bot in enumerate(record.bots) if bot is None]
        self.guides: dict[int, TutorialGuide] = {}
        self._decision: Decision | None = None  # The latest search for a hint or for the tutor.
        self._plan: AdvisedTurn | None = None
        self.commands["hint"] = Command(
            self.hint, "helps a step further each time. 'hint all' ranks your best moves at once"
        )
        if ui.is_full_screen and record.now.game.tutorial.has_lessons:
            self.commands["guide"] = Command(self._toggle_guide, "explains your next turns, or stops doing so")

    def _toggle_guide(self, rest: str) -> None:
        self.guides = {} if self.guides else {seat: TutorialGuide() for seat in self.humans}
        self.ui.say(f"The guide is {'on' if self.guides else 'off'}.")
        self._show_guidance()

    def _show_guidance(self) -> None:
        """Fills the side panel for a decision: with the plan that the user asked for, or else with the guide."""
        plan, guide = self._current_plan(), self.guides.get(self.viewer)
        if plan and plan.is_shown:
            self._show_answer(self._suggested_line())
        else:
            if guide:
                self._note_help("guide")
            self.ui.set_side_panel(*guide.guidance(self.seen, self._suggested_line) if guide else ())

    def redraw(self) -> None:
        self._plan = None
        super().redraw()

    def _current_plan(self) -> AdvisedTurn | None:
        return self._plan if self._plan and self._plan.applies_to(self.record, self.viewer) else None

    def _rest_of_plan(self) -> Line:
        plan = self._current_plan()
        return plan.rest(self.record) if plan else []

    def _current_decision(self) -> Decision:
        seen, seed = self.seen, derive(self.seed, "hint", len(self.record.moves))
        known = self._decision
        if known is None or known.seed != seed or known.seen.to_json() != seen.to_json():
            known = self._decision = Decision(seen, self.budget, seed, self.record.for_children)
        return known

    def _suggested_line(self) -> Line:
        """Returns the rest of the turn that was advised, or searches for a new one if the game has left that."""
        if rest := self._rest_of_plan():
            return rest
        self.ui.show_busy("Thinking")
        game, line, old = self.now.game, self._current_decision().line, self._current_plan()
        if not game.has_long_turns:
            return line[:1]
        line = game.explainer.plannable_part(line)
        self._plan = AdvisedTurn(line, len(self.record.moves), is_shown=bool(old and old.is_shown))
        return line

    def hint(self, rest: str) -> None:
        """Gives ever stronger hints, then the move with its plan, and then the ranking. `hint all` ranks at once."""
        self._note_help("hint")
        line, decision, plan = self._suggested_line(), self._current_decision(), self._current_plan()
        steps = self.now.game.tutorial.hints(line)
        if not steps and len(turn_plan.own_steps(self.seen, line, self.viewer)) > 1:
            steps = [tutor.try_this(self.seen, line)]
        if plan and plan.is_shown and self.ui.is_full_screen:
            decision.hints_given = len(steps) + 1
        if rest or (decision.hints_given > len(steps) and not self.record.for_children):
            self._rank(decision)
        elif decision.hints_given < len(steps):
            step = steps[decision.hints_given]
            self.ui.write(layout.wrap(f"{step} Type hint again for more."))
            self.ui.set_side_panel(Paragraph(step, "strong"), Paragraph("Ask again for more.", "faint"))
        else:
            self._show_answer(line)
        decision.hints_given += 1

    def _rank(self, decision: Decision) -> None:
        """Shows the best moves. The best turn then takes the place of any earlier plan."""
        self.ui.show_busy("Thinking")
        advice = decision.advice
        self._numbered_moves = (self.now, [info.move for info in advice.top_choices(HINT_MOVES)])
        if self.now.game.has_long_turns:
            self._plan = AdvisedTurn(
                advice.comparison.line(advice.comparison.best), len(self.record.moves), is_shown=True
            )
        self.show_ranking(advice)

    def _show_answer(self, line: Line) -> None:
        """Names the line's first move, lists the steps of its turn, and warns of any threat."""
        seen, tutorial, plan = self.seen, self.now.game.tutorial, self._current_plan()
        words = tutor.try_this(seen, line)
        if tutorial.is_calculation_due(seen.state) and not any(
            tutorial.is_calculation(seen.state, each) for each in seen.state.legal_moves()
        ):
            words = f"There is no way this time. {words}"
        is_fresh = plan is None or plan.start == len(self.record.moves)
        threat = self.new_threat(self._current_decision().advice) if is_fresh else ""
        steps = turn_plan.checklist(self.record, line, self.viewer, is_short=self.ui.is_full_screen)
        if plan:
            plan.is_shown = True
        more = "" if self.record.for_children or steps else "Another hint compares the best moves."
        said = [Paragraph(words, "good")], steps, [Paragraph(threat, "bad")], [Paragraph(more, "faint")]
        remarks = tutor.spaced(*([remark for remark in group if remark.text] for group in said))
        # A terminal without UTF-8 gets these lines too, so they do without the marks.
        lines = (remark.text.replace("✓", "done").replace("▸", " ") for remark in remarks if remark.text)
        self.ui.write("\n".join(map(layout.wrap, lines)))
        self.ui.set_side_panel(*remarks)

    def _passes_tutor(self, move: int, typed: str) -> bool:
        """Lets the tutor look at a move, unless it is forced or was advised. Returns whether the move stands."""
        seen = self.seen
        if only_move(seen.state) is not None or move in [planned for _, planned in self._rest_of_plan()[:1]]:
            return True
        self.ui.show_busy("The tutor is looking")
        judged = self._current_decision().review_move(move)
        return tutor.lets_stand(self.ui, seen, move, typed, judged, self.record.for_children)

    def _cache_grade(self) -> None:
        """Caches the grade that a hint or the tutor found for the move just played, so that the review agrees."""
        decision = self._decision
        if decision and self.saver.has_file and (judged := decision.known_review(self.record.moves[-1])):
            with suppress(InputError):  # the review then searches this decision itself
                ReviewCache(self.record).add({len(self.record.moves) - 1: judged}, decision.budget, decision.seed, None)

    def _note_help(self, kind: str) -> None:
        """Notes that the viewer has used help, and saves that at once, so that a resumed game still knows."""
        is_new = kind not in self.record.help.get(self.viewer, ())
        self.record.note_help(self.viewer, kind)
        if is_new and self.saver.has_file:
            self._has_changed = True
            self.save()

    def _note_listed_calculations(self) -> None:
        """Counts the list of moves as a hint where it gives calculations away. That is saved with the next move."""
        if self.now.game.tutorial.is_calculation_due(self.seen.state):
            self.record.note_help(self.viewer, "hint")

    def _moves(self, rest: str) -> None:
        self._note_listed_calculations()
        super()._moves(rest)

    def _move_by_number(self, number: str) -> str:
        text = super()._move_by_number(number)
        self._note_listed_calculations()
        return text

    def _explore(self, rest: str) -> None:
        self._note_help("hint")
        super()._explore(rest)

    def take_back(self, index: int) -> None:
        movers = {position.state.current_player() for position in self.record.positions[index:-1]}
        for seat in movers.intersection(self.humans) or self.humans:  # In a race, a bot may have been the only mover.
            self.record.note_help(seat, "undo")
        super().take_back(index)
