"""The session for a game that humans and bots play in turns."""

from pizzacli.ai.arena.bots import Player
from pizzacli.ai.budget import Budget
from pizzacli.app.session import characters, session, turn_plan, tutor
from pizzacli.app.session.aided import AidedSession
from pizzacli.app.session.chance import next_outcome
from pizzacli.app.session.session import Command, GameChangedError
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


class PlaySession(AidedSession):
    """Asks humans and bots for their moves in turn, and samples the chance events."""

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
        self.listener = self.humans[0] if len(self.humans) == 1 else PUBLIC  # Whose knowledge the log may show.
        self._viewer = self.listener
        self.examples = {seat: ExamplePrompter() for seat in self.humans}
        self._has_praised = False  # Whether praise for the latest move is on the screen.
        self.commands["history"] = Command(self._history, "tells the whole game so far")
        self.commands["resign"] = Command(self._resign, "gives the game up, which counts as a loss")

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
            options.append(Option("Guide me (the game is not rated)", "g"))
        if self.ui.read(Question("", options=options, notice=notice)) == "g":
            self.guides = {seat: TutorialGuide() for seat in self.humans}

    def _resign(self, rest: str) -> None:
        question = "Do you resign? It counts as a loss."
        if len(self.humans) > 1:
            question = f"{self.now.labels[self.viewer]}, do you resign? You lose, and the game ends for everybody."
        if self.ui.confirm(question, "Yes, resign", "No, play on", default=False):
            self.record.resign(self.viewer)
            raise GameChangedError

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
        if self.has_tutor:
            self.record.note_help(self.viewer, "tutor")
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
