"""The parts of Pizza Party."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pizzacli.games.party.state import PartyState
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


class Party(GameSpec[PartyState]):
    name = "party"

    def io(self) -> GameIO[PartyState]:
        from pizzacli.io.games.party.game import IO

        return IO

    def teaching(self) -> Teaching[PartyState]:
        from pizzacli.io.games.party.teaching import TEACHING

        return TEACHING

    def fields(self) -> Sequence[TableField]:
        from pizzacli.io.games.party.asking import FIELDS

        return FIELDS

    def agent(self, view: PartyState) -> Agent:
        from pizzacli.ai.games.party.evaluator import new_agent

        return new_agent(view)

    def observer(self, view: PartyState) -> Observer:
        from pizzacli.ai.games.party.outcomes import PartyObserver

        return PartyObserver(view)

    def greedy_move(self, view: PartyState, rng: Random) -> int:
        from pizzacli.ai.games.party.greedy import greedy_move

        return greedy_move(view, rng)

    def easy_move(self, view: PartyState, rng: Random) -> int:
        from pizzacli.ai.games.party.greedy import easy_move

        return easy_move(view, rng)

    def extras(self) -> Extras:
        from pizzacli.app.games.party import EXTRAS

        return EXTRAS

    def tips(self) -> Book:
        from pizzacli.app.tips.party import BOOK

        return BOOK


SPEC = Party()
