"""Keeps the analysis boards that are opened during a session, and starts the games that are asked for on them."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from pizzacli.ai.budget import Budget
from pizzacli.app.arena.built_in import is_built_in
from pizzacli.app.review.board import AnalysisBoard
from pizzacli.app.session import seating, setup
from pizzacli.app.session.ui import UI
from pizzacli.core.seeds import derive, fresh_seed
from pizzacli.framework.position import Position
from pizzacli.framework.record import Record
from pizzacli.io.files.outputs import Saver, default_path
from pizzacli.io.text import grammar


def game_from(board: AnalysisBoard, seed: int) -> Record:
    """Returns a new game at the board's position, with the user in the board's seat and bots in the others.

    Unknown cards are dealt at random. Built-in bots keep their seats, and players their names unless the user has
    changed sides.
    """
    start = board.current.position.sample(seed=derive(seed, "start"))
    others = [bot for seat, bot in enumerate(board.bots) if seat != board.seat]
    if board.bots[board.seat] or "you" in start.names[: board.seat] + start.names[board.seat + 1 :]:
        start = replace(start, names=(None,) * len(start.names))
    bots = [bot if bot and is_built_in(bot) else seating.DEFAULT_BOT for bot in others]
    return seating.assign_seats(start, 1, board.seat + 1, bots, [])


class _KeptBoard(NamedTuple):
    board: AnalysisBoard
    budget: Budget
    deal: Position | None  # The first position of the session's game that the board belongs to.


class Explorer:
    def __init__(self, ui: UI, show: Callable[[AnalysisBoard, Budget], object]) -> None:
        """`show` puts a board on the screen, and returns when the user closes it."""
        self._ui, self._show = ui, show
        self._kept: list[_KeptBoard] = []

    def keep(self, board: AnalysisBoard, budget: Budget, deal: Position | None = None) -> None:
        self._kept.append(_KeptBoard(board, budget, deal))

    @property
    def wants_game(self) -> bool:
        return any(kept.board.wants_game for kept in self._kept)

    def open(self, record: Record, viewer: int | None, budget: Budget, seed: int) -> None:
        """Shows a game's board with its earlier branches. Raises EOFError if the user leaves for a new game."""
        board = AnalysisBoard.from_game(record, viewer, seed)
        for kept in list(self._kept):
            if kept.deal is record.positions[0] and viewer in (None, kept.board.viewer):
                board.adopt_branches(kept.board)
                self._kept.remove(kept)
        if viewer is None:
            board.go(board.start)
        self.keep(board, budget, record.positions[0])
        self._show(board, budget)
        if board.wants_game:
            raise EOFError

    def run(self, session: Callable[[], object]) -> None:
        """Runs the session and any games that follow from a board, and at the end asks about unsaved branches."""
        session()
        with suppress(EOFError):
            while due := [kept for kept in self._kept if kept.board.wants_game or kept.board.has_unsaved_branches]:
                board, budget, _ = next((kept for kept in due if kept.board.wants_game), due[-1])
                whose = grammar.whose(board.start.position.labels[board.seat])
                question = grammar.sentence(f"{whose} branches on the analysis board are not saved")
                if board.wants_game:
                    self._play(board, budget)
                elif self._ui.confirm(question, "Open the board", "Leave without them", default=True):
                    self._show(board, budget)
                else:
                    return

    def _play(self, board: AnalysisBoard, budget: Budget) -> None:
        board.wants_game, seed, config = False, fresh_seed(), setup.PlayConfig(budget=budget)
        record = game_from(board, seed)
        session = setup.new_session(self._ui, config, record, Saver(default_path(record.now.game.name)), seed, False)
        session.is_introduced = True
        setup.play_games(session, config)
