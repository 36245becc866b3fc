"""The parts of Pizza Party."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pizzacli.framework.game import GameSpec
from pizzacli.games.party.rules.state import PartyState

if TYPE_CHECKING:
    from collections.abc import Sequence

    from librt.random import Random

    from pizzacli.ai.search.events import Observer
    from pizzacli.ai.search.model import Agent
    from pizzacli.framework.advisor import Extras
    from pizzacli.framework.tips import Book
    from pizzacli.io.interfaces import GameIO, Teaching
    from pizzacli.io.schema.table_fields import TableField


class Party(GameSpec[PartyState]):
    name = "party"

    def io(self) -> GameIO[PartyState]:
        from pizzacli.games.party.io.parts import IO

        return IO

    def teaching(self) -> Teaching[PartyState]:
        from pizzacli.games.party.io.tutorial import TEACHING

        return TEACHING

    def fields(self) -> Sequence[TableField]:
        from pizzacli.games.party.io.fields import FIELDS

        return FIELDS

    def agent(self, view: PartyState) -> Agent:
        from pizzacli.games.party.ai.evaluator import new_agent

        return new_agent(view)

    def observer(self, view: PartyState) -> Observer:
        from pizzacli.games.party.ai.events import PartyObserver

        return PartyObserver(view)

    def greedy_move(self, view: PartyState, rng: Random) -> int:
        from pizzacli.games.party.bots import greedy_move

        return greedy_move(view, rng)

    def easy_move(self, view: PartyState, rng: Random) -> int:
        from pizzacli.games.party.bots import easy_move

        return easy_move(view, rng)

    def extras(self) -> Extras:
        from pizzacli.games.party.advisor import EXTRAS

        return EXTRAS

    def tips(self) -> Book:
        from pizzacli.games.party.tips import BOOK

        return BOOK


SPEC = Party()
