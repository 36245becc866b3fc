"""The session for a game that humans and bots play in turns."""

from contextlib import suppress

from pizzacli.ai.arena.bots import Player
from pizzacli.ai.budget import Budget
from pizzacli.app.advice.decision import Decision
from pizzacli.app.review.review_cache import ReviewCache
from pizzacli.app.session import characters, session, turn_plan, tutor
from pizzacli.app.session.chance import next_outcome
from pizzacli.app.session.session import HINT_MOVES, Command, Session
from pizzacli.app.session.turn_plan import AdvisedTurn
from pizzacli.app.session.tutor import ExamplePrompter, TutorialGuide
from pizzacli.app.session.ui import (
    QUIT_WORDS,
    UI,
    Clock,
    LogEntry,
    Notice,
    Option,
    Paragraph,
    Question,
    View,
)
from pizzacli.core.seeds import derive, stream
from pizzacli.core.state import CHANCE, PUBLIC, Line, State, kind_of, only_move
from pizzacli.errors import InputError, InvalidMoveError
from pizzacli.framework.position import Position
from pizzacli.framework.record import Record
from pizzacli.framework.selection import scene_of
from pizzacli.io.files.outputs import Saver
from pizzacli.io.scene import Scene
from pizzacli.io.text import grammar, layout

# Seconds for which the table stays in view before a bot's or forced move, before a chance event, and after a round.
MOVE_PAUSE, CHANCE_PAUSE, SUMMARY_PAUSE = 0.9, 0.4, 5.0
_PRAISE = ("Right!", "Well done!", "Good sum!", "That is right!")


class PlaySession(Session):
    """Asks humans and bots for their moves in turn, and samples the chance events."""

    can_repeat = True

    def __init__(
        self,
        ui: UI,
        record: Record,
        saver: Saver,
        budget: Budget,
        seed: int,
        bots: dict[int, Player],
        has_tutor: bool,
    ) -> None:
        super().__init__(ui, record, saver, budget, seed)
        self.bots = bots
        self.has_tutor = has_tutor
        self.is_introduced = bool(record.moves)  # If true, the opening notice is skipped.
        self.humans = [seat for seat in range(record.now.state.players) if seat not in bots]
        self.listener = self.humans[0] if len(self.humans) == 1 else PUBLIC  # Whose knowledge the log may show.
        self._viewer = self.listener
        self.examples = {seat: ExamplePrompter() for seat in self.humans}
        self.guides: dict[int, TutorialGuide] = {}
        self._decision: Decision | None = None  # The latest search for a hint or for the tutor.
        self._plan: AdvisedTurn | None = None
        self._has_praised = False  # Whether praise for the latest move is on the screen.
        self.commands["hint"] = Command(
            self.hint, "helps a step further each time. 'hint all' ranks your best moves at once"
        )
        self.commands["history"] = Command(self._history, "tells the whole game so far")
        if ui.is_full_screen and record.now.game.tutorial.has_lessons:
            self.commands["guide"] = Command(self._toggle_guide, "explains your next turns, or stops doing so")

    @property
    def viewer(self) -> int:
        return self._viewer

    def is_user_input(self, index: int) -> bool:
        return self._is_asked(self.record.positions[index].state)

    def _is_asked(self, state: State) -> bool:
        """Returns whether a human must be asked. A forced move is asked for only if a calculation is due."""
        is_open = only_move(state) is None or self.now.game.tutorial.is_calculation_due(state)
        return state.current_player() in self.humans and is_open

    def view(self) -> View:
        seen = self.seen
        scene = characters.with_faces(self.scene(seen), self.record) if self.ui.is_full_screen else None
        return View(seen, self.viewer, scene, tutor.childrens_rules(seen) if self.record.for_children else "")

    def scene(self, seen: Position) -> Scene:
        return scene_of(seen, max(self.viewer, 0))

    def example(self) -> str:
        return tutor.example(self.seen)[0]

    def log_entry(self, index: int) -> LogEntry:
        position = self.record.positions[index]
        told = position.narrate(self.record.moves[index], self.listener)
        is_chosen = self.is_user_input(index)
        if (
            self.ui.is_full_screen
            and told
            and position.state.current_player() == self.listener != PUBLIC
            and not is_chosen
        ):
            told[0] = f"{told[0].rstrip('.')} (no choice)."
        return LogEntry(told, is_chosen)

    def welcome(self) -> None:
        game, rivals = self.now.game, characters.introductions(self.record)
        primer = [layout.bold(game.title), *map(layout.wrap, game.tutorial.primer(self.now.state))]
        for line in [*(primer if self.humans else ()), *map(layout.wrap, rivals)]:
            self.ui.write(line)
        if not self.record.moves:
            self.ui.replace_log([LogEntry([line]) for line in rivals or [game.summary]])
        if self.humans:
            self.introduce()
        super().welcome()

    def introduce(self) -> None:
        if not self.is_introduced:
            self.open_with(session.opening_notice(self.now), "Play")

    def open_with(self, notice: Notice, label: str) -> None:
        """Shows the notice until the user starts the game, with the button `label` or with the guide."""
        options = [Option(label, "p")]
        if "guide" in self.commands:
            options.append(Option("Guide me through the first turns", "g"))
        if self.ui.read(Question("", options=options, notice=notice)) == "g":
            self.guides = {seat: TutorialGuide() for seat in self.humans}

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

    def _history(self, rest: str) -> None:
        steps = zip(self.record.positions, self.record.moves, strict=False)
        lines = (layout.wrap(line, "  ") for position, move in steps for line in position.narrate(move, self.viewer))
        self.ui.show_page("The game so far", "\n".join(lines) or "Nothing has happened yet.")

    def played_line(self) -> Line:
        return [
            (position.state, move) for position, move in zip(self.record.positions, self.record.moves, strict=False)
        ]

    def step(self) -> None:
        state = self.now.state
        seat = state.current_player()
        if seat == CHANCE:
            self.commit(next_outcome(self.record, self.seed), CHANCE_PAUSE)
            return
        if self._is_hot_seat() and self._viewer not in (seat, PUBLIC):
            self.ui.pause(MOVE_PAUSE)
            self._viewer = PUBLIC
            self.ui.hide_secrets()
            self.ui.show(self.view())
        if not self._is_asked(state) and (forced := only_move(state)) is not None:
            self.commit(forced, MOVE_PAUSE)
        elif seat in self.bots:
            self.ui.show_busy(f"{self.now.labels[seat]} is playing")
            self.bots[seat].observe_history(self.played_line())
            rng = stream(self.seed, "bot", len(self.record.moves))
            self.commit(self.bots[seat].choose(state.view(seat), rng), MOVE_PAUSE)
        else:
            self._hand_over(seat)
            self._decision = None
            self.commit(self.read_move())
            self._cache_grade()
            if (plan := self._current_plan()) and plan.is_shown:
                self.ui.set_side_panel(*turn_plan.checklist(self.record, plan.rest(self.record), seat))
            if self._has_praised:
                self.ui.pause(MOVE_PAUSE)

    def _cache_grade(self) -> None:
        """Caches the grade that a hint or the tutor found for the move just played, so that the review agrees."""
        decision = self._decision
        if decision and self.saver.has_file and (judged := decision.known_review(self.record.moves[-1])):
            with suppress(InputError):  # the review then searches this decision itself
                ReviewCache(self.record).add({len(self.record.moves) - 1: judged}, decision.budget, decision.seed, None)

    def _is_hot_seat(self) -> bool:
        """Returns whether several humans share the keyboard and have cards to hide from each other."""
        return len(self.humans) > 1 and self.now.game.has_secrets(self.now.state)

    def _hand_over(self, seat: int) -> None:
        if self._is_hot_seat() and self.ui.is_terminal and self._viewer != seat:
            name = self.now.labels[seat]
            self.ui.write(layout.bold(layout.wrap(f"Hand over to {name}.")))
            notice = Notice(f"Hand over to {name}", [Paragraph("Everybody else, look away.")])
            prompt = "Press Enter when only they can see. "
            if self.ui.read(Question(prompt, options=[Option("Show my cards")], notice=notice)).lower() in QUIT_WORDS:
                raise EOFError
        self._viewer = seat

    def show_move(self) -> None:
        """Shows the table after a move, preceded by the round's summary if the move ended a round."""
        before, now = self.record.positions[-2:]
        counted = None
        if self.ui.is_full_screen and (now.state.over or now.state.round != before.state.round):
            line = [step for step in self.played_line() if step[0].round == before.state.round]
            counted = now.game.renderer.round_summary(line, now.state, now.labels)
        if counted:
            scene, summary = counted
            self.ui.show(View(before, PUBLIC, characters.with_faces(scene, self.record)))
            if self.humans:
                self.ui.wait(grammar.sentence(summary), "Go on" if now.state.over else "Next round")
            else:
                self.ui.show_busy(summary)
                self.ui.pause(SUMMARY_PAUSE)
            if now.state.over:
                return
        super().show_move()

    def read_move(self, clock: Clock | None = None) -> int:
        """Asks until the user enters a legal move, and keeps it despite any objection of the tutor."""
        ui, seen, examples = self.ui, self.seen, self.examples[self.viewer]
        name, task = seen.labels[self.viewer], seen.game.tutorial.task(seen.state)
        task = f"{name}: {task}." if len(self.humans) > 1 else f"{task}."
        example = examples.first_example(seen) if ui.is_full_screen and not (clock or self.guides) else ""
        ui.show(self.view())
        if not ui.is_full_screen:
            ui.write("\n".join([f"\n{seen.draw()}\n", *filter(None, [examples.prompt(seen)])]))
        else:
            if self._has_praised:
                ui.say("")
            self._show_guidance()
        self._has_praised = False
        while True:
            line = self.read_answer(
                Question(f"{name}> ", task, is_move=True, hides_calculations=True, example=example, clock=clock)
            )
            if not line:
                if ui.is_full_screen:
                    ui.say("Pick something that is marked, type a move, or type hint.", "faint")
                else:
                    ui.write(examples.prompt(seen, insist=True))
                continue
            try:
                move = seen.parse_typed(line)
            except InputError as error:
                self.record_calculation(line, is_right=False)
                ui.show_error(error)
                if isinstance(error, InvalidMoveError):
                    ui.write(examples.prompt(seen, insist=True))
                continue
            self.record_calculation(line, is_right=True)
            if not self.has_tutor or self._passes_tutor(move, line):
                self._praise(move)
                self.undone.clear()
                examples.record_move(seen, move)
                if any(kind_of(planned) != kind_of(move) for _, planned in self._rest_of_plan()[:1]):
                    self._plan = None  # The user has an idea of their own, so no new plan gives a sum away.
                ui.set_side_panel()
                return move

    def _praise(self, move: int) -> None:
        state = self.seen.state
        tutorial = self.now.game.tutorial
        is_sum = tutorial.is_calculation(state, move)
        had_no_way = tutorial.is_calculation_due(state) and only_move(state) is not None
        if self.record.for_children and (is_sum or had_no_way):
            praise = _PRAISE[derive(self.seed, "praise", len(self.record.moves)) % len(_PRAISE)]
            self.ui.say(praise if is_sum else "Right: there was no way.", "good")
            self._has_praised = True

    def _passes_tutor(self, move: int, typed: str) -> bool:
        """Lets the tutor look at a move, unless it is forced or was advised. Returns whether the move stands."""
        seen = self.seen
        if only_move(seen.state) is not None or move in [planned for _, planned in self._rest_of_plan()[:1]]:
            return True
        self.ui.show_busy("The tutor is looking")
        judged = self._current_decision().review_move(move)
        return tutor.lets_stand(self.ui, seen, move, typed, judged, self.record.for_children)
