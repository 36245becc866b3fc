"""The parts of Pizza Basso."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pizzacli.framework.game import GameSpec
from pizzacli.games.basso.rules.state import BassoState

if TYPE_CHECKING:
    from collections.abc import Sequence

    from librt.random import Random

    from pizzacli.ai.search.events import Observer
    from pizzacli.ai.search.model import Agent
    from pizzacli.framework.advisor import Extras
    from pizzacli.framework.tips import Book
    from pizzacli.io.interfaces import GameIO, Teaching
    from pizzacli.io.schema.table_fields import TableField


class Basso(GameSpec[BassoState]):
    name = "basso"

    def io(self) -> GameIO[BassoState]:
        from pizzacli.games.basso.io.parts import IO

        return IO

    def teaching(self) -> Teaching[BassoState]:
        from pizzacli.games.basso.io.tutorial import TEACHING

        return TEACHING

    def fields(self) -> Sequence[TableField]:
        from pizzacli.games.basso.io.fields import FIELDS

        return FIELDS

    def agent(self, view: BassoState) -> Agent:
        from pizzacli.games.basso.ai.evaluator import new_agent

        return new_agent(view)

    def observer(self, view: BassoState) -> Observer:
        from pizzacli.games.basso.ai.events import BassoObserver

        return BassoObserver(view)

    def greedy_move(self, view: BassoState, rng: Random) -> int:
        from pizzacli.games.basso.bots import greedy_move

        return greedy_move(view, rng)

    def easy_move(self, view: BassoState, rng: Random) -> int:
        from pizzacli.games.basso.bots import easy_move

        return easy_move(view, rng)

    def extras(self) -> Extras:
        from pizzacli.games.basso.advisor import EXTRAS

        return EXTRAS

    def tips(self) -> Book:
        from pizzacli.games.basso.tips import BOOK

        return BOOK


SPEC = Basso()
