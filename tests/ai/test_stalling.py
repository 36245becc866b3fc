"""Tests that the bots and the advice make progress: they neither undo an exchange nor pass without a reason."""

import itertools
import statistics

import pytest
from helpers import ROOT, game_of, real_play, search

from pizzacli.ai.arena.bots import SearchPlayer
from pizzacli.ai.budget import Budget
from pizzacli.ai.estimates import MAX_PROGRESS_COST, Calibration, Evidence, WinEstimator
from pizzacli.ai.search.root import Root
from pizzacli.ai.search.stats import PairedStats, Prior
from pizzacli.app.loading import load_record
from pizzacli.core.seeds import stream
from pizzacli.core.state import kind_of, only_move
from pizzacli.games.love.rules.moves import ACTING, EXCHANGE
from pizzacli.games.love.rules.storage import SLOTS
from pizzacli.games.party_basso.rules.state import PASS


def record(name):
    return load_record(ROOT / "tests" / "cases" / f"record-{name}.json")


def table_of(state):
    """The slots' order means nothing."""
    stacks = [tuple(state.storage.cards(stack)) for stack in range(state.players * SLOTS)]
    return tuple(tuple(sorted(stacks[seat * SLOTS : (seat + 1) * SLOTS])) for seat in range(state.players))


def returns(line):
    """How often a run of exchanges comes back to a table."""
    count, left = 0, set()
    for state, move in line:
        if state.step == ACTING:
            count += table_of(state) in left
            left = left | {table_of(state)} if kind_of(move) == EXCHANGE else set()
    return count


def test_the_turn_that_once_went_round_in_a_circle_does_not():
    old = record("love-dithers")
    assert returns((position.state, move) for position, move in zip(old.positions, old.moves, strict=False))
    for start, sims in itertools.product((39, 43), (100, 1000, 4000)):
        state, line, rng = old.positions[start].state.copy(), [], stream(sims)
        while state.turns == old.positions[start].state.turns and state.current_player() >= 0:
            line.append(
                (
                    state.copy(),
                    SearchPlayer(game_of(state).ai, Budget(sims=sims)).choose(state.view(state.current_player()), rng),
                )
            )
            state.apply(line[-1][1])
        assert not returns(line)


@pytest.mark.parametrize("players", [2, 3])
def test_no_turn_of_a_search_returns_to_a_table(players):
    line = [
        (position.state, move)
        for seed in range(6 if players == 2 else 2)
        for position, move in real_play("love", players, {}, seed, "mcts:sims=100")
    ]
    assert sum(kind_of(move) == EXCHANGE for _, move in line) > 20
    assert not returns(line)


def test_where_basso_once_stalled_the_passes_that_are_advised_are_worth_something():
    old = record("basso-stalls")
    made = [(position.state, move) for position, move in zip(old.positions, old.moves[:448], strict=False)]
    backwards = itertools.dropwhile(
        lambda each: each[1] != PASS, (each for each in made[::-1] if each[0].current_player() >= 0)
    )
    run = list(itertools.takewhile(lambda each: each[1] == PASS, backwards))
    choices = [state for state, _ in run if only_move(state) is None]
    gains = []
    for state in choices:
        best, second = search(state, Budget(sims=1000), 1).moves[:2]
        if best.move == PASS:
            assert best.win > second.win
            again = search(state, Budget(sims=2000), 2, study=[PASS, second.move])
            gains.append(again.info_on(PASS).win - again.info_on(second.move).win)
    assert 0 < len(gains) < len(choices)
    assert statistics.mean(gains) > MAX_PROGRESS_COST


@pytest.mark.parametrize(("lead", "is_advised"), [(0.0, False), (0.002, False), (0.02, True)])
def test_a_stalling_move_leads_only_if_it_can_be_told_from_a_brisk_one(lead, is_advised):
    race = PairedStats(2)
    for trial in range(100):
        brisk, stalling = 0.5, 0.5 + lead + (-1) ** trial / 10
        for a, b, result in ((0, 0, brisk), (1, 1, stalling), (1, 0, stalling - brisk)):
            race.add(a, b, result)
    root = Root(record("basso-stalls").now.state, [0, PASS], Prior([0.0, 0.0], 0.02, 0.0), 0, 2, 2, [], False)
    chances = WinEstimator(root, Evidence(race, PairedStats(2), 1.0), Calibration(), stalling={1})
    assert (1 in chances.may_lead) == is_advised
