"""The parts of Master of Pizza."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pizzacli.games.master.state import MasterState
from pizzacli.specs.spec import GameSpec

if TYPE_CHECKING:
    from collections.abc import Sequence

    from librt.random import Random

    from pizzacli.ai.search.agent import Agent
    from pizzacli.ai.search.observer import Observer
    from pizzacli.app.extras import Extras
    from pizzacli.app.tips.book import Book
    from pizzacli.io.game import GameIO, Teaching
    from pizzacli.io.schema.asking import TableField


class Master(GameSpec[MasterState]):
    name = "master"
    normal_slips = 0.48

    def io(self) -> GameIO[MasterState]:
        from pizzacli.io.games.master.game import IO

        return IO

    def teaching(self) -> Teaching[MasterState]:
        from pizzacli.io.games.master.teaching import TEACHING

        return TEACHING

    def fields(self) -> Sequence[TableField]:
        from pizzacli.io.games.master.asking import FIELDS

        return FIELDS

    def agent(self, view: MasterState) -> Agent:
        from pizzacli.ai.games.master.evaluator import new_agent

        return new_agent()

    def observer(self, view: MasterState) -> Observer:
        from pizzacli.ai.games.master.outcomes import new_observer

        return new_observer(view)

    def greedy_move(self, view: MasterState, rng: Random) -> int:
        from pizzacli.ai.games.master.greedy import greedy_move

        return greedy_move(view, rng)

    def extras(self) -> Extras:
        from pizzacli.app.games.master import EXTRAS

        return EXTRAS

    def tips(self) -> Book:
        from pizzacli.app.tips.master import BOOK

        return BOOK


SPEC = Master()
