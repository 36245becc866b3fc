"""The parts of Pizza Love."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pizzacli.framework.game import GameSpec
from pizzacli.games.love.rules.state import LoveState

if TYPE_CHECKING:
    from collections.abc import Sequence

    from librt.random import Random

    from pizzacli.ai.search.events import Observer
    from pizzacli.ai.search.model import Agent
    from pizzacli.framework.advisor import Extras
    from pizzacli.framework.tips import Book
    from pizzacli.io.interfaces import GameIO, Teaching
    from pizzacli.io.schema.table_fields import TableField


class Love(GameSpec[LoveState]):
    name = "love"
    normal_slips = 0.31

    def io(self) -> GameIO[LoveState]:
        from pizzacli.games.love.io.parts import IO

        return IO

    def teaching(self) -> Teaching[LoveState]:
        from pizzacli.games.love.io.tutorial import TEACHING

        return TEACHING

    def fields(self) -> Sequence[TableField]:
        from pizzacli.games.love.io.fields import FIELDS

        return FIELDS

    def agent(self, view: LoveState) -> Agent:
        from pizzacli.games.love.ai.beam import new_agent

        return new_agent(view)

    def observer(self, view: LoveState) -> Observer:
        from pizzacli.games.love.ai.events import LoveObserver

        return LoveObserver(view)

    def greedy_move(self, view: LoveState, rng: Random) -> int:
        from pizzacli.games.love.bots import greedy_move

        return greedy_move(view, rng)

    def easy_move(self, view: LoveState, rng: Random) -> int:
        from pizzacli.games.love.bots import easy_move

        return easy_move(view, rng)

    def extras(self) -> Extras:
        from pizzacli.games.love.advisor import EXTRAS

        return EXTRAS

    def tips(self) -> Book:
        from pizzacli.games.love.tips import BOOK

        return BOOK


SPEC = Love()
