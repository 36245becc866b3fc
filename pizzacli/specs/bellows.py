"""The parts of the Pizza Love board game."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pizzacli.games.bellows.state import BellowsState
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


class Bellows(GameSpec[BellowsState]):
    name = "bellows"
    normal_slips = 0.68

    def io(self) -> GameIO[BellowsState]:
        from pizzacli.io.games.bellows.game import IO

        return IO

    def teaching(self) -> Teaching[BellowsState]:
        from pizzacli.io.games.bellows.teaching import TEACHING

        return TEACHING

    def fields(self) -> Sequence[TableField]:
        from pizzacli.io.games.bellows.asking import FIELDS

        return FIELDS

    def agent(self, view: BellowsState) -> Agent:
        from pizzacli.ai.games.bellows.evaluator import new_agent

        return new_agent(view)

    def observer(self, view: BellowsState) -> Observer:
        from pizzacli.ai.games.bellows.outcomes import BellowsObserver

        return BellowsObserver(view)

    def greedy_move(self, view: BellowsState, rng: Random) -> int:
        from pizzacli.ai.games.bellows.greedy import greedy_move

        return greedy_move(view, rng)

    def extras(self) -> Extras:
        from pizzacli.app.games.bellows import EXTRAS

        return EXTRAS

    def tips(self) -> Book:
        from pizzacli.app.tips.bellows import BOOK

        return BOOK


SPEC = Bellows()
