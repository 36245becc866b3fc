"""The screen of a game or a puzzle: the table, the side panel, the question, the prompt and the clock."""

import itertools
import math
import os
import time
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from typing import Any, ClassVar, cast

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.screen import Screen
from textual.widgets import Footer, Input, Static

from pizzacli import limits
from pizzacli.app.session.ui import BACK, QUIT_WORDS, Clock, Paragraph, Question, View
from pizzacli.cli.tui.app import PizzaApp
from pizzacli.cli.tui.base_screen import BaseScreen
from pizzacli.cli.tui.dialogs import NoticeDialog, OptionPicker, StartMenu, TextScreen
from pizzacli.cli.tui.side_panel import TONES, SidePanel
from pizzacli.cli.tui.table import Prompt, TableView
from pizzacli.cli.tui.theme import ASH, BASIL, CHEESE, TOMATO
from pizzacli.io.text import layout

_BAR = 12  # The width of the clock's bar.
_HURRY = 0.25  # The bar turns red when this share of the time is left.
_KEYS = {"hint": "f2", "undo": "f3", "answer": "f4", "explore": "f4", "guide": "f5", "pause": "f5", "help": "f6"}
_PLACEHOLDER = "click, use the arrow keys, or type"
_MAX_COMPLETIONS = 300  # How many legal moves Tab completion looks through.
LATE_SECONDS = 1.0  # For this long after a buzz, all buzzer keys are dropped from the prompt.
_MOVE_WORDS = ("pass", "log")  # These words of moves start with a buzzer's letter.
_TYPE_QUIT, _QUIT_OR_RESIGN, _PRESS_Q = "Type quit to leave", "Type quit or resign", "Q leaves"
_NO_QUESTION = Question("")


class ClockDisplay(Static):
    """Shows the time used if the clock's limit is hidden, and otherwise the time left."""

    DEFAULT_CSS = "ClockDisplay { width: 20; text-align: right; display: none; }"

    def on_mount(self) -> None:
        self._ticks = self.set_interval(0.1, self._tick, pause=True)

    def run(self, clock: Clock | None) -> None:
        self.display = clock is not None
        if clock is None:
            self._ticks.pause()
            return
        self._clock, self._started_at = clock, time.monotonic() - clock.used
        self._tick()
        self._ticks.resume()

    def _tick(self) -> None:
        used, limit = time.monotonic() - self._started_at, self._clock.limit
        if self._clock.hides_limit:
            face = Text(f"{'◴◷◶◵'[int(used * 4) % 4]} {used:4.1f} s", f"bold {CHEESE}")
        else:
            left = max(0.0, limit - used)
            full, colour = math.ceil(_BAR * left / limit), TOMATO if left < _HURRY * limit else BASIL
            face = Text.assemble(("━" * full, colour), ("┈" * (_BAR - full), ASH), (f" {math.ceil(left):3} s", colour))
        self.update(face, layout=False)


class GameScreen(BaseScreen):
    DEFAULT_CSS = """
    GameScreen { align: center middle; }
    GameScreen #main { height: 1fr; display: none; }
    GameScreen.covered #main { opacity: 35%; }
    GameScreen TableView { margin-left: 1; }
    GameScreen #words { height: auto; min-height: 2; max-height: 5; padding: 0 1; align-vertical: bottom; }
    GameScreen #line { height: 1; padding: 0 1; background: $panel; }
    GameScreen #mark { width: 2; color: $primary; text-style: bold; }
    GameScreen Prompt, GameScreen Prompt:focus { width: 1fr; background: $panel; background-tint: 0%; }
    GameScreen #way-out { width: auto; padding-left: 1; color: $text-muted; }
    GameScreen #line OptionPicker { width: 1fr; }
    GameScreen.-short PizzaPicture, GameScreen.-short #name { display: none; }
    GameScreen.-narrow NoticeDialog > Widget { max-width: 53; }
    """
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (76, "-wide")]  # noqa: RUF012 - Textual declares it so
    VERTICAL_BREAKPOINTS = [(0, "-short"), (23, "-tall")]  # noqa: RUF012
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("f1", "rules", "rules", key_display="F1"),
        *(Binding(key, f"command('{word}')", word, key_display=key.upper()) for word, key in _KEYS.items()),
        Binding("escape", "back", "back", key_display="Esc"),
        Binding("q", "leave", show=False),
        Binding("tab", "complete", show=False),
        Binding("pageup", "turn_page(-1)", show=False),
        Binding("pagedown", "turn_page(1)", show=False),
    ]

    def __init__(self, begin: Callable[[], None], skip: Callable[[], None]) -> None:
        super().__init__()
        self._begin, self._skip = begin, skip
        self.table, self.side_panel, self.start_menu, self.dialog = (
            TableView(),
            SidePanel(),
            StartMenu(),
            NoticeDialog(),
        )
        self.prompt = Prompt(self.table, compact=True, max_length=limits.MOVE_LENGTH)
        self.option_row, self._clock, self._messages = OptionPicker(), ClockDisplay(), Static()
        self.latest_view: View | None = (
            None  # The session's latest view. Older ones that are still queued are not drawn.
        )
        self.question = _NO_QUESTION
        self.answer: Future[str] | None = None  # This is None unless a question is open.
        self.has_menu = False  # Whether leaving a game or the puzzles leads back to a menu.
        self._view: View | None = None
        self._title: str | None = None  # The title of the view's own scene, if it has one.
        self._entered = ""  # The latest answer, if it was written on the prompt.
        self._way_out = Static(_TYPE_QUIT, id="way-out")
        self._buzzers: set[str] = set()
        self._buzzed_at = self._replied_at = 0.0
        self._reply_text = self._task_text = Paragraph("")
        self._commands: list[str] = []  # The latest question's commands. The footer keeps them while bots move.
        self._footer_state: object = None  # What the footer's bindings were last refreshed for.
        self._typed_ahead: deque[str] = deque()

    def compose(self) -> ComposeResult:
        yield self.start_menu
        yield Horizontal(self.table, self.side_panel, id="main")
        yield Vertical(self._messages, id="words")
        yield Horizontal(Static("›", id="mark"), self.prompt, self.option_row, self._clock, self._way_out, id="line")
        yield Footer(compact=False)
        yield self.dialog

    def on_mount(self) -> None:
        self.start_menu.display = self.option_row.display = False
        self.prompt.focus()
        self._begin()

    # Calls from the session

    def show(self, view: View) -> None:
        if self._view is None:
            self.start_menu.display, self.query_one("#main").display = False, True
        self._view = view
        if view is self.latest_view:
            self._draw()

    def clear(self) -> None:
        self._view, self.query_one("#main").display = None, False
        self.side_panel.set_note(())
        self.side_panel.move_log.replace(())
        self.say(Paragraph(""))

    def _draw(self) -> None:
        if self._view:
            position, viewer, scene, _ = self._view
            if (title := scene and scene.title) != self._title:
                self._title = title
                self.table.reset_scale()
            self.table.show(
                position,
                viewer,
                picking=self.question.is_move,
                scene=scene,
                with_slips=self.question.hides_calculations,
            )

    def say(self, remark: Paragraph) -> None:
        """Shows a reply above the prompt."""
        self._reply_text = remark
        self._draw_messages()

    def refuse(self, reason: str) -> None:
        """Says why the latest answer is refused, and puts it back on the prompt unless the user has typed on."""
        self.say(Paragraph(reason, "bad"))
        if not (self.prompt.value or self._typed_ahead):
            self.prompt.restore(self._entered)

    def show_busy(self, text: str) -> None:
        """Shows what the program is doing: above the prompt, or in the start menu while there is no table."""
        words = f"{text[:1].upper()}{text[1:]}…"
        if self._view is None:
            self.start_menu.wait(words)
        else:
            self._task_text = Paragraph(words, "faint")
        self._draw_messages()

    def offer_skip(self) -> None:
        self.prompt.placeholder = " Enter skips ahead"

    def _draw_messages(self) -> None:
        """Redraws the reply and the task. A long reply hides the task, so that the table keeps its height."""
        said = Text(self._reply_text.text, TONES[self._reply_text.tone])
        if not self.prompt.selected_text and (offered := self._completions()):
            said = Text(layout.clip(f"Tab: {' | '.join(offered)}", self.size.width - 2), TONES["faint"])
        is_long = self.size.width - 2 < said.cell_len and self.question.is_move
        lines = [said, Text("" if is_long else self._task_text.text, TONES[self._task_text.tone])]
        self._messages.update(Text("\n").join(filter(None, lines)))

    def _completions(self) -> Sequence[str]:
        complete = self.question.completions
        return complete(self.prompt.value) if complete and self.prompt.value else ()

    def hide_secrets(self) -> None:
        self.prompt.forget()
        self._typed_ahead.clear()
        self.side_panel.set_note(())
        self.say(Paragraph(""))

    def ask(self, answer: Future[str], question: Question) -> None:
        """Opens a question. The user's answer becomes the result of the future `answer`."""
        self.answer, self.question = answer, question
        self._commands = list(question.commands)
        keys = (self._commands, question.can_go_back, self._view is None)
        in_menu = self._view is None and question.notice is None
        options = self.dialog.options if question.notice else self.start_menu.options if in_menu else self.option_row
        self.start_menu.display = in_menu
        if in_menu:
            self.start_menu.ask(question)
        self.dialog.ask(question)
        self.set_class(question.notice is not None, "covered")
        self.option_row.offer(question.options if options is self.option_row else (), question.default)
        self._task_text = Paragraph(
            question.task if options is self.option_row or not question.options else "", "strong"
        )
        self.prompt.display = self.query_one("#mark").display = not question.options
        how = f"click or type: {question.example}" if question.example else _PLACEHOLDER
        self.prompt.placeholder = f" {how}" if question.is_move else ""
        self.set_focus(options if question.options else self.prompt)
        self._clock.run(question.clock)
        self._way_out.update(_PRESS_Q if question.options else self._words_to_leave())
        self._way_out.display = not (question.options and question.clock)
        self._draw_messages()
        self._draw()
        if keys != self._footer_state:
            self._footer_state = keys
            self.refresh_bindings()
        is_new_race = question.clock and question.clock.hides_limit and not question.clock.used
        if is_new_race:
            cast(PizzaApp, self.app).keyboard.clear()
        if question.options or is_new_race:  # what was typed before such a question was not meant for it
            self._typed_ahead.clear()
            self.prompt.value = ""
        elif self._typed_ahead:
            self._reply(self._typed_ahead.popleft(), is_written=True)

    def _words_to_leave(self) -> str:
        return _QUIT_OR_RESIGN if "resign" in self._commands else _TYPE_QUIT

    def close_question(self) -> None:
        self.answer, self.question, self._task_text = None, _NO_QUESTION, Paragraph("")
        self.dialog.ask(_NO_QUESTION)
        self.remove_class("covered")
        self.option_row.display, self.prompt.display, self.query_one("#mark").display = False, True, True
        self.prompt.placeholder = ""
        self.set_focus(self.prompt)
        self._clock.run(None)
        self._way_out.update(self._words_to_leave())
        self._draw_messages()
        self._draw()

    def open_screen(self, done: Future[str], make: Callable[[], Screen[Any]]) -> None:
        """Opens the screen that `make` returns, and completes `done` when it closes."""

        def come_back(_: object) -> None:
            self._replied_at = time.monotonic()
            done.set_result("")

        self.app.push_screen(make(), come_back)

    def open_page(self, done: Future[str], title: str, text: str) -> None:
        self.open_screen(done, lambda: TextScreen(title, text))

    # Input from the user

    def is_ready_for(self, key: events.Key, typed_at: float) -> bool:
        """Holds back keys that came along with an answer until the next question. A queued Enter skips ahead."""
        if self.answer or typed_at > self._replied_at:
            return True
        if cast(PizzaApp, self.app).keyboard.has_enter():
            self._skip()
        return False

    def _reply(self, text: str, is_written: bool = False) -> None:
        answer = self.answer
        if answer and answer.set_running_or_notify_cancel():
            self._reply_text, self._replied_at = Paragraph(""), time.monotonic()
            self._entered = text if is_written else ""
            self.close_question()
            answer.set_result(text)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        text, self.prompt.value = self._without_buzzers(event.value).strip(), ""
        if self.question.options:  # The line was entered just before the options appeared.
            return
        self.prompt.remember(text)
        if text.lower() == "more" and self._view:
            self.side_panel.show_more()
        elif self.answer:
            self._reply(text, is_written=True)
        elif text.lower() in QUIT_WORDS and not (self.has_menu and "quit" in self._commands):
            cast(PizzaApp, self.app).action_leave()
        else:
            self._typed_ahead.extend(filter(None, [text]))
            self._skip()

    def on_table_view_moved(self, event: TableView.Moved) -> None:
        if self.question.is_move:
            self.prompt.value = ""
            self._reply(event.text, event.is_written)

    def on_table_view_clicked(self, event: TableView.Clicked) -> None:
        if event.refusal or self._reply_text.tone == "bad":
            self.say(Paragraph(event.refusal, "bad"))

    def on_option_picker_chosen(self, event: OptionPicker.Chosen) -> None:
        if event.answer in (option.answer for option in self.question.options):
            if self.question.clock:
                self._buzzers.update(option.answer for option in self.question.options)
                self._buzzed_at = time.monotonic()
            self._reply(event.answer)

    def on_input_changed(self) -> None:
        self.prompt.value = self._without_buzzers(self.prompt.value)
        if self.question.completions:
            self._draw_messages()

    def _without_buzzers(self, text: str) -> str:
        """Strips late buzzer keys from the winner's input. After a moment, one that starts a known word is kept."""
        if time.monotonic() < self._buzzed_at + LATE_SECONDS:
            return "".join(char for char in text if char.lower() not in self._buzzers)
        words = [*self.question.commands, *_MOVE_WORDS]
        while text[:1].lower() in self._buzzers and not any(
            word.startswith(text[: len(word)].lower()) for word in words
        ):
            text = text[1:]
        return text

    def on_click(self, event: events.Click) -> None:
        if self.answer is None and event.widget in (self.table, self._messages):
            self._skip()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "command":
            commands = self.question.commands if self.answer else self._commands
            return parameters[0] in commands and not (parameters[0] == "guide" and "pause" in commands)  # Both are F5.
        return {"rules": self._view is not None, "back": self.question.can_go_back}.get(action, True)

    def action_command(self, word: str) -> None:
        """Answers with a command. If no question is open, it queues the command and skips ahead to the next one."""
        if word in self.question.commands:
            self._reply(word)
        elif self.answer is None:
            self._typed_ahead.append(word)
            self._skip()

    def action_rules(self) -> None:
        """Shows the rules, through the session's command if there is one, since that stops a race's clock."""
        if "rules" in self.question.commands:
            self._reply("rules")
        elif self._view:
            rules = self._view.rules or self._view.position.game.rules_page()
            self.app.push_screen(TextScreen("Rules", layout.from_markdown(rules)))

    def key_escape(self) -> None:
        self.prompt.value = ""

    def action_back(self) -> None:
        if self.question.can_go_back:
            self._reply(BACK)

    def action_leave(self) -> None:
        """Leaves on Q while options are shown, except in a race, where Q lies too near a buzzer."""
        answer = self.answer
        if not self.question.options or self.question.clock:
            return
        if not self.has_menu or self.start_menu.display:
            cast(PizzaApp, self.app).action_leave()
        elif answer and answer.set_running_or_notify_cancel():
            self.close_question()
            answer.set_exception(EOFError())

    def action_turn_page(self, down: int) -> None:
        if self.question.notice:
            self.dialog.scroll_relative(y=down * (self.dialog.size.height - 2), animate=False)
        else:
            self.side_panel.turn_page(down)

    def action_complete(self) -> None:
        """Extends the typed text to the common prefix of the commands and moves that start with it.

        A question's own completions come first, and if they have no more in common, the first of them is taken.
        """
        typed, position = self.prompt.value.lower(), self.table.position
        words = list(self.question.commands)
        if position and self.question.is_move and not self.question.completions:
            state, is_calculation = position.state, position.game.tutorial.is_calculation
            moves = itertools.islice(state.legal_moves(), _MAX_COMPLETIONS)
            words += [
                position.spoken(move)
                for move in moves
                if not (self.question.hides_calculations and is_calculation(state, move))
            ]
        offered = self._completions()
        fitting = offered or [word for word in words if typed and word.lower().startswith(typed)]
        common = os.path.commonprefix(fitting)  # noqa: RUF071 - these are words, not paths
        if fitting:
            self.prompt.value = offered[0] if offered and len(common) <= len(typed) else common
            self.prompt.cursor_position = len(self.prompt.value)
