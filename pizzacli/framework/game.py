"""All that a game gives the rest of the program. Each part is imported on first use, as most commands need few."""

from __future__ import annotations

import functools
from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, ClassVar, Generic, TypeVar

from pizzacli.core.state import State, random_move

if TYPE_CHECKING:
    from collections.abc import Sequence

    from librt.random import Random

    from pizzacli.ai.estimates import Calibration
    from pizzacli.ai.search.events import Observer
    from pizzacli.ai.search.model import Agent, Dealer
    from pizzacli.framework.advisor import Extras
    from pizzacli.framework.tips import Book
    from pizzacli.io.interfaces import GameIO, Teaching
    from pizzacli.io.schema.table_fields import TableField

S = TypeVar("S", bound=State)
EASY_SLIPS = 0.3  # how often `easy` plays at random, unless the game has a way of its own


class GameSpec(ABC, Generic[S]):
    name: ClassVar[str]  # the same as its state's `game`
    normal_slips = 0.4  # how often `normal` plays like `greedy`, since even a short search is close to a long one

    @abstractmethod
    def io(self) -> GameIO[S]:
        """Its files, notation and words. `files.new` makes its state, which is the whole of the rules."""

    @abstractmethod
    def teaching(self) -> Teaching[S]: ...

    @abstractmethod
    def agent(self, view: S) -> Agent:
        """A new evaluator, with the optional parts of the search, for this table size and these options."""

    def dealer(self, view: S) -> Dealer:
        """The search's own, ready to deal copies of this view."""
        dealer = self.agent(view).dealer
        dealer.watch(view)
        return dealer

    @abstractmethod
    def greedy_move(self, view: S, rng: Random) -> int:
        """A fixed baseline, which uses no fitted weights."""

    def easy_move(self, view: S, rng: Random) -> int:
        return random_move(view, rng) if rng.random() < EASY_SLIPS else self.greedy_move(view, rng)

    def fields(self) -> Sequence[TableField]:
        """The flags and questions that describe a table."""
        return []

    def observer(self, view: S) -> Observer:
        from pizzacli.ai.search.events import Observer

        return Observer()

    def extras(self) -> Extras:
        from pizzacli.framework.advisor import Extras

        return Extras()

    def tips(self) -> Book:
        from pizzacli.framework.tips import Book

        return Book(self.name)

    @functools.cached_property
    def calibration(self) -> Calibration:
        from pizzacli.ai.estimates import Calibration
        from pizzacli.ai.weights import calibrated

        return Calibration(**calibrated(self.name).get("errors", {}))
