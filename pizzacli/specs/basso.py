"""The parts of Pizza Basso."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pizzacli.games.basso.state import BassoState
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


class Basso(GameSpec[BassoState]):
    name = "basso"

    def io(self) -> GameIO[BassoState]:
        from pizzacli.io.games.basso.game import IO

        return IO

    def teaching(self) -> Teaching[BassoState]:
        from pizzacli.io.games.basso.teaching import TEACHING

        return TEACHING

    def fields(self) -> Sequence[TableField]:
        from pizzacli.io.games.basso.asking import FIELDS

        return FIELDS

    def agent(self, view: BassoState) -> Agent:
        from pizzacli.ai.games.basso.evaluator import new_agent

        return new_agent(view)

    def observer(self, view: BassoState) -> Observer:
        from pizzacli.ai.games.basso.outcomes import BassoObserver

        return BassoObserver(view)

    def greedy_move(self, view: BassoState, rng: Random) -> int:
        from pizzacli.ai.games.basso.greedy import greedy_move

        return greedy_move(view, rng)

    def easy_move(self, view: BassoState, rng: Random) -> int:
        from pizzacli.ai.games.basso.greedy import easy_move

        return easy_move(view, rng)

    def extras(self) -> Extras:
        from pizzacli.app.games.basso import EXTRAS

        return EXTRAS

    def tips(self) -> Book:
        from pizzacli.app.tips.basso import BOOK

        return BOOK


SPEC = Basso()
