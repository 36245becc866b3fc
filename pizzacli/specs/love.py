"""The parts of Pizza Love."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pizzacli.games.love.state import LoveState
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


class Love(GameSpec[LoveState]):
    name = "love"
    normal_slips = 0.31

    def io(self) -> GameIO[LoveState]:
        from pizzacli.io.games.love.game import IO

        return IO

    def teaching(self) -> Teaching[LoveState]:
        from pizzacli.io.games.love.teaching import TEACHING

        return TEACHING

    def fields(self) -> Sequence[TableField]:
        from pizzacli.io.games.love.asking import FIELDS

        return FIELDS

    def agent(self, view: LoveState) -> Agent:
        from pizzacli.ai.games.love.agent import new_agent

        return new_agent(view)

    def observer(self, view: LoveState) -> Observer:
        from pizzacli.ai.games.love.outcomes import LoveObserver

        return LoveObserver(view)

    def greedy_move(self, view: LoveState, rng: Random) -> int:
        from pizzacli.ai.games.love.greedy import greedy_move

        return greedy_move(view, rng)

    def easy_move(self, view: LoveState, rng: Random) -> int:
        from pizzacli.ai.games.love.greedy import easy_move

        return easy_move(view, rng)

    def extras(self) -> Extras:
        from pizzacli.app.games.love import EXTRAS

        return EXTRAS

    def tips(self) -> Book:
        from pizzacli.app.tips.love import BOOK

        return BOOK


SPEC = Love()
