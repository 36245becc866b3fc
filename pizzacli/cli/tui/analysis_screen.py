"""The analysis board's screen: the table at the left, and at the right the ranked moves, the line and the chart."""

import re
from collections.abc import Callable
from typing import ClassVar, cast

from rich.text import Text
from textual import events, on
from textual.actions import SkipAction
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.widgets import Footer, Input, Static

from pizzacli import limits
from pizzacli.ai.budget import Budget
from pizzacli.app.review.background_analysis import BackgroundAnalysis
from pizzacli.app.review.board import STAY_HIDDEN, AnalysisBoard, GameNode, OverwriteError
from pizzacli.app.review.review import MARK_SYMBOLS
from pizzacli.app.session.answers import AnswerReader
from pizzacli.app.session.ui import QUIT_WORDS
from pizzacli.app.table import edit
from pizzacli.cli.tui.analysis_panels import RankingPanel, WinChart
from pizzacli.cli.tui.app import PizzaApp
from pizzacli.cli.tui.base_screen import BaseScreen
from pizzacli.cli.tui.sprites import clipped
from pizzacli.cli.tui.table import Prompt, TableView
from pizzacli.cli.tui.theme import ASH, BASIL, CHEESE, FLOUR, TOMATO
from pizzacli.core.state import PUBLIC
from pizzacli.errors import InputError
from pizzacli.framework.selection import scene_of
from pizzacli.io.scene import Scene
from pizzacli.io.text import grammar
from pizzacli.io.text.safe import safe

_LATEST = 4  # How many earlier moves a tall screen lists.
_PLACEHOLDER = " ← → step, ↑ ↓ choose, Enter tries it; or type a move"
# The typed word for each key, since some terminals keep keys for themselves.
_WORDS = {
    **{"previous": "arrow('left')", "next": "arrow('right')", "first": "arrow('home')", "last": "arrow('end')"},
    **{"up": "arrow('up')", "down": "arrow('down')", "pick": "table", "?": "help", "back": "leave", "play": "play"},
    **{word: word for word in ("help", "mistake", "return", "cards", "seat")},
    **dict.fromkeys(QUIT_WORDS, "app.leave"),
}
HELP = """\
Key       or type         to
← →       previous, next  step through the game; at its end, try the chosen move
Home End  first, last     go to the start or the end; or click on the chart
↑ ↓       up, down        choose a move and read its reason; Enter tries it
Tab       pick            pick on the table with the arrow keys; or click
F2        mistake         go to the next mistake
F3        return          return from a branch to the game
F4        cards           show all cards, or hide them again
F5        seat            show the next player's side, chances and mistakes
Esc       back            close this help, or go back to your game
Type any move, for whoever is to move, or one of these:
play                      play on from here against bots
roll 7, draw 3            choose a roll or a draw, or replace the last one
set hand 7 to 9           change a card; 'set 2 score 30' changes player 2
save, save line           save this position or the whole line; add a FILE name
Here you can set: {}.
In the list, ● marks the move that was played, and ○ one that you tried.
?! loses 2 points of the chance of winning, ? loses 5, and ?? loses 10."""


def _sign(node: GameNode) -> str:
    return MARK_SYMBOLS.get(node.grade.mark or "", "") if node.grade else ""


def _bug_message(error: Exception) -> str:
    return f"That failed through a fault in pizzacli ({type(error).__name__}: {error}). Your branches are kept."


def _unquoted(name: str) -> str:
    quoted = re.fullmatch(r"""(["'])(.*)\1""", name)
    return quoted[2] if quoted else name


class ExploreScreen(BaseScreen):
    DEFAULT_CSS = """
    ExploreScreen {
        TableView { width: 3fr; min-width: 47; margin-right: 1; }
        #side { width: 2fr; min-width: 32; max-width: 64; padding-left: 1; border-left: vkey $panel; }
        #reason, #line, #chances { border-top: solid $panel; border-title-color: $secondary;
            border-title-style: bold; }
        #status { height: auto; min-height: 1; max-height: 4; }
        #heading, #effort { height: 1; text-wrap: nowrap; text-overflow: ellipsis; }
        RankingPanel { height: 1fr; min-height: 3; }
        #reason { height: auto; min-height: 7; max-height: 11; }
        #line { display: none; height: 5; text-wrap: nowrap; text-overflow: ellipsis; }
        #chances { height: 5; }
        #help { display: none; width: 1fr; height: 1fr; }
        #entry { height: 1; padding: 0 1; background: $panel; }
        #mark { width: 2; color: $primary; text-style: bold; }
        #way-out { width: auto; padding-left: 1; color: $text-muted; }
        Prompt, Prompt:focus { width: 1fr; background: $panel; background-tint: 0%; }
        &.-tall { #line { display: block; } #chances { height: 9; } }
        &.-narrow TableView { min-width: 27; }
        &.-low #chances { display: none; }
        &.-still { #line, #chances { display: none; } }
        &.-helping { TableView, #side { display: none; } #help { display: block; } }
    }
    """
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (80, "-wide")]  # noqa: RUF012 - Textual declares it so
    VERTICAL_BREAKPOINTS = [(0, "-low"), (20, "-short"), (34, "-tall")]  # noqa: RUF012
    BINDINGS: ClassVar[list[BindingType]] = [
        *(
            Binding(key, f"arrow('{key}')", show=False, priority=True)
            for key in ("left", "right", "up", "down", "home", "end")
        ),
        Binding("tab", "table", show=False, priority=True),
        Binding("f1", "help", "help", key_display="F1"),
        Binding("f2", "mistake", "mistake", key_display="F2"),
        Binding("f3", "return", "return", key_display="F3"),
        Binding("f4", "cards", "cards", key_display="F4"),
        Binding("f5", "seat", "seat", key_display="F5"),
        Binding("escape", "leave", "back", key_display="Esc"),
    ]

    def __init__(self, board: AnalysisBoard, budget: Budget, is_alone: bool = False) -> None:
        """With `is_alone` there is no screen to go back to, so Escape does not leave."""
        super().__init__()
        self.board, self.background, self._is_alone = board, BackgroundAnalysis(board, budget), is_alone
        self.table, self.ranking, self.chart = TableView(), RankingPanel(), WinChart()
        self.prompt = Prompt(self.table, placeholder=_PLACEHOLDER, compact=True, max_length=limits.MOVE_LENGTH)
        self._stop: Callable[[], None] = lambda: None
        self._status = ("", TOMATO)
        self._is_thinking = False
        self._on_yes: Callable[[], object] | None = None  # What to do if the status line's question is answered so.
        self._is_warned = False  # Whether the user has been told, since closing the board, of unsaved branches.
        self._answers = AnswerReader()

    def compose(self) -> ComposeResult:
        with Horizontal():
            yield self.table
            with Vertical(id="side"):
                yield Static(id="heading")
                yield self.ranking
                yield Static(id="effort")
                yield Static(id="reason")
                yield Static(id="line")
                yield Vertical(self.chart, id="chances")
            yield Static(Text(HELP.format(", ".join(edit.changeable(self.board.current.position)))), id="help")
        yield Static(id="status")
        yield Horizontal(Static("›", id="mark"), self.prompt, Static("Type quit to leave", id="way-out"), id="entry")
        yield Footer(show_command_palette=False)

    def on_mount(self) -> None:
        self.prompt.focus()
        cast(PizzaApp, self.app).may_leave = self._may_leave
        self._show_position(self._why_hidden() if self._is_alone and self.board.viewer is not None else "", CHEESE)

    def on_unmount(self) -> None:
        self._stop()

    def on_resize(self) -> None:
        self.call_after_refresh(self._show_findings)
        self.call_after_refresh(lambda: self._set_status(*self._status))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        state = self.board.current.position.state
        if action == "leave":
            return not self._is_alone or self.has_class("-helping") or bool(self.prompt.value)
        if action in ("cards", "seat") and self.board.viewer is not None:
            return False
        return action != "cards" or self.board.current.position.game.has_secrets(state)

    # Showing

    def _set_panel(self, name: str, text: Text, title: str = "") -> None:
        panel = self.query_one(f"#{name}", Static)
        panel.update(text, layout=name in ("reason", "status"))
        panel.border_title = Text(title)

    def _show_position(self, message: str = "", colour: str = BASIL) -> None:
        """Shows the board's current position and restarts the search on it. `message` goes into the status line."""
        board, ahead = self.board, self.board.current.selected_child
        self._stop()
        self.table.show(board.seen, board.seat, picking=True, is_open=True, scene=self._scene())
        self.ranking.selected_move = ahead.move if ahead else None
        self._set_status(message, colour)
        self._show_findings()
        work = self.background.task()

        def think(soon: Callable[..., None]) -> None:
            try:
                work(lambda: soon(self._show_findings))
            except Exception as error:  # the branches exist only here, so the board must stay open
                soon(self._set_status, _bug_message(error))
            soon(setattr, self, "_is_thinking", False)

        self._is_thinking = True
        self._stop = cast(PizzaApp, self.app).start_search(think)

    def _scene(self) -> Scene:
        """Returns the table from the user's side. Their own cards stay in view while a rival is to move."""
        board = self.board
        scene = scene_of(board.seen, board.seat)
        if board.viewer is not None or board.viewing_seat in (None, board.seat):
            return scene
        own = scene_of(board.current.position.seen_by(board.seat + 1), board.seat)
        areas = [mine if mine.seat == board.seat else area for area, mine in zip(scene.areas, own.areas, strict=True)]
        return scene._replace(areas=areas)

    def _ask(self, question: str, on_yes: Callable[[], object]) -> None:
        self._set_status(question, CHEESE)
        self._on_yes = on_yes

    def _set_status(self, message: str, colour: str = TOMATO) -> None:
        """Puts a message into the status line. Without a message, the line says where in the game the board is."""
        board, position = self.board, self.board.current.position
        if message != self._status[0]:  # a question that is no longer in sight cannot be answered
            self._on_yes = None
        self._status = (message, colour)
        line, depth = board.line, len(board.current.path())
        parts = [f"move {depth} of {len(line) - 1}" if board.current.selected_child else "the end" if depth > 1 else ""]
        parts = parts if board.current.is_played else [f"a branch from move {sum(node.is_played for node in line)}"]
        if position.game.has_secrets(position.state):
            labels = {None: "all known cards open", PUBLIC: "all cards hidden"}
            name = position.labels[board.viewing_seat or 0]
            shown = f"as seen by {name}" if board.viewing_seat == board.seat else f"with {grammar.whose(name)} cards"
            parts.append(labels.get(board.viewing_seat, shown))
        parts += [f"after {last.plain.strip()}" for last in self._latest_moves(0 if self.has_class("-tall") else 1)]
        where = " · ".join(filter(None, parts))
        standing = Text(clipped(where[:1].upper() + where[1:], self.app.size.width), ASH)
        self._set_panel("status", Text(grammar.sentence(safe(message)), colour) if message else standing)

    def _show_findings(self) -> None:
        board, found, seen = self.board, self.background.result, self.board.seen
        name, is_chance = seen.labels[seen.state.to_move], board.current.is_chance
        heading = seen.result() if seen.is_over else f"What {name} may get" if is_chance else f"Moves for {name}"
        heading = heading.removeprefix("The game is over: ")
        self._set_panel("heading", Text(heading[:1].upper() + heading[1:], f"bold {CHEESE}"))
        signs = {node.move: ("●" if node.is_played else "○") + _sign(node) for node in board.current.children}
        self.ranking.show(found.entries if found else [], signs)
        effort = (
            "" if seen.is_over else (found.effort if found else "thinking") + ("" if found and found.is_final else " …")
        )
        chosen = self.ranking.chosen
        doubt = f"{chosen.margin_text} · " if chosen and chosen.margin_text and not self.ranking.has_margins else ""
        self._set_panel("effort", Text(f"  {doubt}{'→ for a random one' if is_chance else effort.strip()}", ASH))
        if chosen:
            why = grammar.said_to(board.seat, chosen.why, seen.state.to_move, seen.labels)
            self._set_panel("reason", Text.assemble((f"{chosen.text}\n", "bold"), why, style=FLOUR), "Why")
        else:
            tip = "Type 'first' to go to the start, or 'mistake' to go to the first mistake." if seen.is_over else ""
            self._set_panel("reason", Text(tip, FLOUR))
        self._show_line()

    def _show_line(self) -> None:
        board, line = self.board, self.board.line
        self._set_panel("line", Text("\n").join(self._latest_moves(_LATEST)), "Before this")
        mistakes = {line.index(node) - 1 for node in board.mistakes()}
        self.chart.show(board.chances(), mistakes, line.index(board.current), sum(node.is_played for node in line))
        whose = grammar.whose(board.current.position.labels[board.seat])
        self.query_one("#chances").border_title = Text(
            f"{whose[:1].upper()}{whose[1:]} chance to win{' …' if self.background.ungraded() else ''}"
        )
        self.set_class(len(line) == 1, "-still")

    def _latest_moves(self, count: int) -> list[Text]:
        """Returns the last `count` moves before the current position, without cards hidden from the shown seat."""
        told: list[Text] = []
        for node in reversed(self.board.current.path()[1:]):
            if len(told) == count or node.parent is None:
                break
            before, viewer = node.parent.position, self.board.viewing_seat
            if node.move is None:
                told.append(Text("the table was changed", BASIL))
                continue
            words = before.spoken(node.move if viewer is None else before.state.observed_move(node.move, viewer))
            if not (node.parent.is_chance and words.startswith(("draw ?", "show "))):
                who = clipped(before.labels[before.state.to_move], 10)
                colour = ASH if node.parent.is_chance else FLOUR if node.is_played else BASIL
                told.append(Text.assemble((f"{who}: ", ASH), (words, colour), (f" {_sign(node)}", TOMATO)))
        return told[::-1]

    # Keys

    def is_ready_for(self, key: events.Key, typed_at: float) -> bool:
        """Holds back a key that chooses from the list of moves until the search has filled that list."""
        if self.ranking.entries or not self._is_thinking or self.board.seen.is_over or self.table.cursor is not None:
            return True
        if key.key == "right":
            return bool(self.prompt.value or self.board.current.selected_child or self.board.current.is_chance)
        return key.key not in ("up", "down") and (key.key != "enter" or bool(self.prompt.value))

    def action_arrow(self, key: str) -> None:
        if self.table.cursor is not None or (self.prompt.value and key not in ("up", "down")):
            raise SkipAction
        board = self.board
        if key in ("up", "down"):
            self.ranking.shift(1 if key == "down" else -1)
        elif key == "right" and not board.current.selected_child and not board.current.is_chance:
            self._try_chosen()
        else:
            if key in ("home", "end"):
                board.go(board.start if key == "home" else board.line[-1])
            elif key == "left":
                board.back()
            else:
                board.forward()
            self._show_position()

    def _why_hidden(self) -> str:
        remedy = "To see them, start explore with --open" if self._is_alone else "Type 'back' to go on playing"
        return f"{STAY_HIDDEN}. {remedy}"

    def _explain_disabled(self, action: str) -> None:
        """Says why an action does nothing, if it is disabled."""
        position = self.board.current.position
        reasons = {
            "cards": self._why_hidden() if position.game.has_secrets(position.state) else "No card is hidden.",
            "seat": "The game is not finished, so the board keeps to your side.",
            "leave": "There is no game to go back to. Type 'quit' to leave, or 'play' to play on from here.",
        }
        if not self.check_action(action, ()):
            self._set_status(reasons[action], CHEESE)

    def key_f4(self) -> None:
        self._explain_disabled("cards")

    def key_f5(self) -> None:
        self._explain_disabled("seat")

    def action_table(self) -> None:
        if self.table.cursor is None:
            self.table.step("up")
        else:
            self.table.hide_cursor()

    def action_help(self) -> None:
        self.toggle_class("-helping")

    def action_mistake(self) -> None:
        if self.board.next_mistake():
            self._show_position()
        else:
            self._set_status(f"No mistake was found{' so far' if self.background.ungraded() else ''}.", CHEESE)

    def action_return(self) -> None:
        self.board.return_to_game()
        self._show_position()

    def action_cards(self) -> None:
        self.board.toggle_hidden_cards()
        self.table.reset_scale()
        self._show_position()

    def action_seat(self) -> None:
        self.board.seat = self.board.current.position.state.seat_after(self.board.seat)
        self._show_position()

    def action_leave(self) -> None:
        if self.has_class("-helping"):
            self.action_help()
        elif self.prompt.value:
            self.prompt.clear()
        else:
            self.dismiss()

    def action_play(self) -> None:
        def start() -> None:
            self.board.ask_for_game()
            self.dismiss()

        if self._is_alone or self.board.viewer is None:
            self._attempt(start)
        else:
            self._ask("This leaves your game, which is saved, for a new one from here. Type 'yes' to do that.", start)

    def _may_leave(self) -> bool:
        """Returns whether the app may end now. If branches would be lost, the first call only asks."""
        if not self.board.has_unsaved_branches or self._is_warned or self._on_yes == self.app.exit:
            return True
        if self in self.app.screen_stack:
            self._ask("Your branches are not saved. Type 'yes' to leave anyway, or 'save line'.", self.app.exit)
        else:
            self._is_warned = True
            self.app.notify("Your branches on the analysis board are not saved. Quit again to leave without them.")
        return False

    # Moves and commands

    def _try_chosen(self) -> None:
        if chosen := self.ranking.chosen:
            self._submit(self.board.seen.format(chosen.move))

    @on(RankingPanel.Chosen)
    def _row_chosen(self, message: RankingPanel.Chosen) -> None:
        if message.is_again:
            self._try_chosen()
        else:
            self._show_findings()

    @on(WinChart.Clicked)
    def _chart_clicked(self, message: WinChart.Clicked) -> None:
        self.board.go(self.board.line[message.index])
        self._show_position()

    @on(TableView.Moved)
    def _picked(self, message: TableView.Moved) -> None:
        self._submit(message.text)

    @on(TableView.Clicked)
    def _clicked(self, message: TableView.Clicked) -> None:
        self._set_status(message.refusal)

    @on(Input.Submitted)
    async def _typed(self, message: Input.Submitted) -> None:
        text, on_yes = message.value.strip(), self._on_yes
        if on_yes and text.lower() in ("y", "yes", "n", "no", ""):
            self.prompt.clear()
            self._set_status("")
            if text.lower().startswith("y"):
                self._attempt(on_yes)
        elif action := _WORDS.get(text.lower()):
            self.prompt.clear()
            if action not in ("help", "leave"):
                self.remove_class("-helping")
            self._explain_disabled(action)
            await self.run_action(action)
        elif text:
            self._submit(text)
        else:
            self._try_chosen()

    def _attempt(self, step: Callable[[], object]) -> bool:
        """Runs a step, or shows why it failed. Returns whether what the user typed is done with."""
        board, before = self.board, self.board.current
        try:
            step()
        except OverwriteError as error:
            name = error.name
            self._ask(
                f"{error.message}. Type 'yes' to replace it, or press Enter to keep it.",
                lambda: self._set_status(f"saved as {board.save(name, False, replaces=True)}", BASIL),
            )
        except InputError as error:
            self._set_status(board.seen.with_names(error).message)
            return False
        except Exception as error:  # the branches exist only here, so the board must stay open
            board.current = before
            self._show_position(_bug_message(error), TOMATO)
            return False
        return True

    def _submit(self, text: str) -> None:
        """Runs a move or command, and shows the new position or the error. A refused line stays on the prompt."""
        self.remove_class("-helping")
        if self._attempt(lambda: self._show_position(self._execute(text))):
            self.prompt.clear()
        else:
            self.prompt.select_all()

    def _execute(self, text: str) -> str:
        """Applies a move or command to the board, and returns the message for the status line."""
        if saving := re.fullmatch(r"(?i)save( +line)?(?: +(.+))?", text):
            return f"saved as {self.board.save(_unquoted(saving[2] or ''), bool(saving[1]))}"
        if setting := re.fullmatch(r"(?i)set\b(.*)", text):
            position, remark = edit.edit(self.board.current.position, setting[1])
            self.board.change(position)
            return remark
        self.board.enter(self._answers.whole_move(self.board.current.position, text))
        return ""
