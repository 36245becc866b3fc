"""The parts of the Pizza Love board game."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pizzacli.framework.game import GameSpec
from pizzacli.games.bellows.rules.state import BellowsState

if TYPE_CHECKING:
    from collections.abc import Sequence

    from librt.random import Random

    from pizzacli.ai.search.events import Observer
    from pizzacli.ai.search.model import Agent
    from pizzacli.framework.advisor import Extras
    from pizzacli.framework.tips import Book
    from pizzacli.io.interfaces import GameIO, Teaching
    from pizzacli.io.schema.table_fields import TableField


class Bellows(GameSpec[BellowsState]):
    name = "bellows"
    normal_slips = 0.68

    def io(self) -> GameIO[BellowsState]:
        from pizzacli.games.bellows.io.parts import IO

        return IO

    def teaching(self) -> Teaching[BellowsState]:
        from pizzacli.games.bellows.io.tutorial import TEACHING

        return TEACHING

    def fields(self) -> Sequence[TableField]:
        from pizzacli.games.bellows.io.fields import FIELDS

        return FIELDS

    def agent(self, view: BellowsState) -> Agent:
        from pizzacli.games.bellows.ai.evaluator import new_agent

        return new_agent(view)

    def observer(self, view: BellowsState) -> Observer:
        from pizzacli.games.bellows.ai.events import BellowsObserver

        return BellowsObserver(view)

    def greedy_move(self, view: BellowsState, rng: Random) -> int:
        from pizzacli.games.bellows.bots import greedy_move

        return greedy_move(view, rng)

    def extras(self) -> Extras:
        from pizzacli.games.bellows.advisor import EXTRAS

        return EXTRAS

    def tips(self) -> Book:
        from pizzacli.games.bellows.tips import BOOK

        return BOOK


SPEC = Bellows()
