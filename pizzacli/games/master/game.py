"""The parts of Master of Pizza."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pizzacli.framework.game import GameSpec
from pizzacli.games.master.rules.state import MasterState

if TYPE_CHECKING:
    from collections.abc import Sequence

    from librt.random import Random

    from pizzacli.ai.search.events import Observer
    from pizzacli.ai.search.model import Agent
    from pizzacli.framework.advisor import Extras
    from pizzacli.framework.tips import Book
    from pizzacli.io.interfaces import GameIO, Teaching
    from pizzacli.io.schema.table_fields import TableField


class Master(GameSpec[MasterState]):
    name = "master"
    normal_slips = 0.48

    def io(self) -> GameIO[MasterState]:
        from pizzacli.games.master.io.parts import IO

        return IO

    def teaching(self) -> Teaching[MasterState]:
        from pizzacli.games.master.io.tutorial import TEACHING

        return TEACHING

    def fields(self) -> Sequence[TableField]:
        from pizzacli.games.master.io.fields import FIELDS

        return FIELDS

    def agent(self, view: MasterState) -> Agent:
        from pizzacli.games.master.ai.evaluator import new_agent

        return new_agent()

    def observer(self, view: MasterState) -> Observer:
        from pizzacli.games.master.ai.events import new_observer

        return new_observer(view)

    def greedy_move(self, view: MasterState, rng: Random) -> int:
        from pizzacli.games.master.bots import greedy_move

        return greedy_move(view, rng)

    def extras(self) -> Extras:
        from pizzacli.games.master.advisor import EXTRAS

        return EXTRAS

    def tips(self) -> Book:
        from pizzacli.games.master.tips import BOOK

        return BOOK


SPEC = Master()
