"""Advice on positions from self-play, beside the results of really playing each move to the game's end."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from common import self_play
from numpy.typing import NDArray

from pizzacli import registry
from pizzacli.ai.budget import Budget
from pizzacli.ai.estimates import Evidence
from pizzacli.ai.move_info import Verdict
from pizzacli.ai.search.evaluator import play_out
from pizzacli.ai.search.root import Root
from pizzacli.app.advice.think import think
from pizzacli.core.chance import SEEDS, Luck
from pizzacli.core.seeds import derive, stream
from pizzacli.core.state import MAX_DECISIONS, State

ROWS = 10  # that `best` shows
BUDGETS = (2_000, 20_000)
GAMES = 1_200  # from the best move; each other row gets the first sixth of the same deals and luck

Results = NDArray[np.float64]


@dataclass(frozen=True)
class Sample:
    """One analysis, and for each row shown the mover's share of the win in every game played from it."""

    sims: int
    root: Root
    evidence: Evidence
    rows: list[tuple[Verdict, Results]]


def some_decision(table: State, seed: int, number: int) -> State:
    decisions = self_play(table, ("decision", number), seed)
    return decisions[derive(seed, number) % len(decisions)]


def play_games(view: State, moves: Sequence[int], games: int, seed: int) -> Results:
    """Each makes the moves, as far as they are the mover's and its deal allows them, and goes on by quick play."""
    agent, rng, luck, shares = registry.spec(view.game).agent(view), stream(seed), Luck(0), []
    agent.dealer.watch(view)
    for _ in range(games):
        state = view.copy()
        agent.dealer.deal(state, rng)
        luck.reset(rng.randrange(SEEDS))
        for move in moves:
            while state.actor() >= 0 and state.actor() != view.to_move and state.clock() == view.clock():
                state.apply(agent.evaluator.choose(state))
            if state.actor() != view.to_move or state.refusal(move):
                break
            state.apply(move)
        while not state.over:
            play_out(agent.evaluator, state, MAX_DECISIONS, luck)
        shares.append(state.share(view.to_move))
    return np.array(shares)


def samples(state: State, seed: int, budgets: Sequence[int] = BUDGETS, games: int = GAMES) -> list[Sample]:
    """One for each budget. A row is played as it is advised, to the end of the turn."""
    view, found = state.view(state.actor()), []
    played: dict[tuple[int, ...], Results] = {}
    for sims in budgets:
        analysis, rows = think(view, Budget(sims=sims), derive(seed, sims)), []
        for verdict in [verdict for verdict in analysis.verdicts if not verdict.is_twin][:ROWS]:
            line = tuple(move for at, move in analysis.line(verdict, whole_turn=True) if at.actor() == view.to_move)
            wanted = max(2, games // 6) if rows else games
            if len(played.get(line, ())) < wanted:
                played[line] = play_games(view, line, wanted, derive(seed, "games"))
            rows.append((verdict, played[line]))
        found.append(Sample(sims, analysis.root, analysis.evidence, rows))
    return found
