"""Pairs the advice on positions from self-play with the results of playing each move to the end of the game."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from common import self_play
from numpy.typing import NDArray

from pizzacli.ai.analysis import Analysis
from pizzacli.ai.budget import Budget
from pizzacli.ai.estimates import Evidence
from pizzacli.ai.move_info import MoveInfo
from pizzacli.ai.search.evaluator import play_out
from pizzacli.ai.search.root import Root
from pizzacli.app.advice.think import think
from pizzacli.core.chance import SEED_RANGE, ChanceStreams
from pizzacli.core.seeds import derive, stream
from pizzacli.core.state import MAX_DECISIONS, State
from pizzacli.framework.game import AnyGame

ROWS = 10  # The most moves that `best` shows.
BUDGETS = (2_000, 20_000)
GAMES = 1_200  # Played from the best move. Each other move gets the first sixth of the same deals and chance events.

Results = NDArray[np.float64]


@dataclass(frozen=True)
class Sample:
    """Holds one analysis and, for each move shown, the mover's return in every game played from that move."""

    sims: int
    root: Root
    evidence: Evidence
    rows: list[tuple[MoveInfo, Results]]


def some_decision(game: AnyGame, table: State, seed: int, number: int) -> State:
    """Returns a random decision from the self-play game with this number."""
    decisions = self_play(game, table, ("decision", number), seed)
    return decisions[derive(seed, number) % len(decisions)]


def advised_turn(analysis: Analysis, info: MoveInfo) -> tuple[int, ...]:
    """Returns the mover's own moves in the turn that starts with this one."""
    line = analysis.principal_variation(info, whole_turn=True)
    return tuple(move for at, move in line if at.current_player() == analysis.view.to_move)


def play_games(game: AnyGame, view: State, moves: Sequence[int], games: int, seed: int) -> Results:
    """Returns the mover's return in games that start with these moves and continue by the playout policy.

    Each game has its own determinization, and leaves the given moves once the next one cannot be played.
    """
    model, rng, chance, shares = game.ai.search_model(view), stream(seed), ChanceStreams(0), []
    model.determinizer.observe(view)
    for _ in range(games):
        state = view.copy()
        model.determinizer.determinize(state, rng)
        chance.reset(rng.randrange(SEED_RANGE))
        for move in moves:
            while (
                state.current_player() >= 0 and state.current_player() != view.to_move and state.clock() == view.clock()
            ):
                state.apply(model.evaluator.playout_move(state))
            if state.current_player() != view.to_move or state.why_illegal(move):
                break
            state.apply(move)
        while not state.over:
            play_out(model.evaluator, state, MAX_DECISIONS, chance)
        shares.append(state.returns(view.to_move))
    return np.array(shares)


def samples(
    game: AnyGame, state: State, seed: int, budgets: Sequence[int] = BUDGETS, games: int = GAMES
) -> list[Sample]:
    """Returns a sample for each budget of simulations. Each move's turn is completed as the advice says."""
    view, found = state.view(state.current_player()), []
    played: dict[tuple[int, ...], Results] = {}
    for sims in budgets:
        analysis = think(game, view, Budget(sims=sims), derive(seed, sims))
        rows: list[tuple[MoveInfo, Results]] = []
        for info in [info for info in analysis.moves if not info.is_equivalent][:ROWS]:
            line = advised_turn(analysis, info)
            wanted = max(2, games // 6) if rows else games
            if len(played.get(line, ())) < wanted:
                played[line] = play_games(game, view, line, wanted, derive(seed, "games"))
            rows.append((info, played[line]))
        found.append(Sample(sims, analysis.root, analysis.evidence, rows))
    return found
