"""When to look for a proof in Pizza Party and Pizza Basso."""

from __future__ import annotations

from abc import abstractmethod
from typing import cast

from mypy_extensions import i64

from pizzacli.ai.search.agent import Endgame
from pizzacli.games.party_basso.state import DEALING, PartyBassoState
from pizzacli.games.state import State


class PartyBassoEndgame(Endgame):
    @abstractmethod
    def may_end_game(self, state: PartyBassoState, seat: i64) -> bool:
        """Whether winning this round could win the seat the game."""

    def may_win_soon(self, state: State, seat: i64) -> bool:
        """A proof follows only hands that are known."""
        table = cast(PartyBassoState, state)
        if table.step == DEALING or not self.may_end_game(table, seat):
            return False
        is_near = seat == table.to_move or seat == table.after(table.to_move)
        return (is_near and table.knows(seat) and table.knows(table.to_move)) or self.has_won(state, seat)
