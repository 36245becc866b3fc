"""The opening menu of `play`. It leads to a game, to practice and puzzles, and to a person's progress."""

import itertools
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from pizzacli import registry
from pizzacli.app.history.saved import YOU
from pizzacli.app.history.stats import stats
from pizzacli.app.puzzles import generate
from pizzacli.app.puzzles.mistakes import Mistakes
from pizzacli.app.session import practice, puzzles, seating, setup
from pizzacli.app.session.game_menu import GameMenu
from pizzacli.app.session.people import People
from pizzacli.app.session.ui import UI, BackError, Option
from pizzacli.core.seeds import derive, fresh_seed
from pizzacli.errors import InputError, listing
from pizzacli.framework.puzzle import LEVELS
from pizzacli.io.text.safe import safe

_GO_ON = "go on"
_SIGNS = [Option("All four: + - × ÷", "all"), Option("Only + and -", "children", "For children.")]
_PUZZLES = {
    "calculation": ("Sums", "Find a calculation that makes the pizza."),
    "towers": ("Towers", "Find the best use of a roll in the board game."),
    "exchange": ("Exchanges", "Find the exchanges that let you make a pizza in Pizza Love."),
    generate.MOVE: ("Best moves", "Find the one move that is clearly best, in any of the games."),
}
_PUZZLE_LEVELS = ("Very easy", "Easy", "Medium", "Hard", "Very hard")


class Menu:
    def __init__(self, ui: UI, given: setup.PlayConfig) -> None:
        """`given` holds what the flags have settled."""
        self._ui, self._given, self._people = ui, given, People(ui)
        self._seed = fresh_seed() if given.seed is None else given.seed
        if len(given.names) == 1:
            self._people.set_player(given.names[0])

    @property
    def _activities(self) -> dict[Option, Callable[[], None]]:
        naming = "Change player" if self._people.player else "Set your name"
        return {
            Option("Practice", "practice", "Make as many pizzas as you can against the clock."): self._practise,
            Option("Puzzles", "puzzles", "Sums, towers, exchanges and best moves."): self._solve_puzzles,
            Option("My mistakes", "mistakes", "Find better moves in your own games."): self._solve_mistakes,
            Option("My progress", "progress", "Your ratings, wins and arithmetic."): self._show_progress,
            Option(naming, "player", "Each name has its own ratings and mistakes."): self._people.ask_player,
        }

    def run(self) -> None:
        """Comes back to the first question until the user leaves. In a pipe or with `--save`, a game is the end."""
        ui = self._ui
        ui.note_menu()
        with suppress(EOFError):
            while True:
                with suppress(BackError):
                    if config := self._ask():
                        setup.play_games(setup.start_session(ui, config), config)
                        if config.save or not ui.is_terminal or ui.is_leaving():
                            return
                        ui.clear()

    def _ask(self) -> setup.PlayConfig | None:
        """Returns the settings of the game that the user chooses, or None after any other activity."""
        ui, player = self._ui, self._people.player
        games = [Option(game.title, game.name, game.summary) for game in registry.all_games()]
        path, go_on = self._unfinished_game()
        # In plain lines the games keep their numbers, which scripts rely on.
        options = [*go_on, *games, *self._activities] if ui.is_full_screen else [*games, *self._activities, *go_on]
        question = f"What shall we play, {safe(player)}?" if player else "What shall we play?"
        default = 0 if ui.is_full_screen else None
        answer = ui.choose(question, options, default, can_go_back=False, read_other=registry.game_name)
        if answer == _GO_ON:
            return replace(self._given, resume=path)
        activity = next((run for option, run in self._activities.items() if option.answer == answer), None)
        if activity is None:
            return GameMenu(ui, self._people).ask(replace(self._given, game=answer))
        try:
            activity()
        except InputError as error:
            ui.clear()
            ui.show_error(error)
        self._seed = derive(self._seed, "again")
        return None

    def _unfinished_game(self) -> tuple[Path | None, list[Option]]:
        """Returns the file of a recent unfinished game and the option to go on with it, if there is such a game."""
        given = self._given
        is_settled = given.bots or given.names or given.options or given.players or given.humans or given.for_children
        found = None if is_settled else seating.recent_unfinished_game()
        if found is None:
            return None, []
        path, record = found
        day = time.strftime("%d %b, %H:%M", time.localtime(path.stat().st_mtime)).lstrip("0")
        return path, [Option("Go on", _GO_ON, f"{record.now.game.title} of {day}: {listing(record.now.labels)}")]

    def _practise(self) -> None:
        given = self._given
        for_children = given.for_children or self._ui.choose("Which signs may the sums need?", _SIGNS) == "children"
        config = setup.PlayConfig(practice.GAME, options=given.options, for_children=for_children)
        start = setup.first_position(config, self._seed)
        practice.practise(self._ui, start, given.practice_seconds, self._seed, self._people.player)
        self._ui.clear()

    def _solve_puzzles(self) -> None:
        ui, count = self._ui, generate.DEFAULT_COUNT
        names = {kind: _PUZZLES.get(kind, (kind.title(), "")) for kind in generate.kinds()}
        kind = ui.choose("Which puzzles?", [Option(label, kind, about) for kind, (label, about) in names.items()])
        levels = [Option(_PUZZLE_LEVELS[index], str(index + 1)) for index in range(LEVELS)]
        level = int(ui.choose("How hard should they be?", levels, generate.DEFAULT_LEVEL - 1))
        series = itertools.islice(generate.puzzles(kind, level, self._seed), count)
        puzzles.solve_all(ui, series, count, self._people.player)
        ui.clear()

    def _solve_mistakes(self) -> None:
        ui, name = self._ui, self._people.player or YOU
        ui.show_busy("Looking through your games")
        mistakes = Mistakes(name, None, None, ui.warn, must_be_known=False)
        if due := puzzles.from_mistakes(ui, mistakes, generate.DEFAULT_COUNT, self._seed):
            puzzles.solve_all(ui, due, len(due), name)
            ui.clear()
        else:
            ui.say(mistakes.why_none())

    def _show_progress(self) -> None:
        self._ui.show_busy("Looking through your games")
        try:
            progress = stats(None, self._people.player or YOU, self._ui.warn)
        except InputError as error:
            if error.field != "name":
                raise
            self._ui.say("There is nothing to show yet. Play a game or practise first.")
        else:
            self._ui.show_page("My progress", progress.to_text())
