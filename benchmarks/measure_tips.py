"""Measures every tip, finds a position that shows it, and writes those that help to the game's tips.json.

All five games take about six minutes on one core. To try out a new tip, give a --seed of your own: it then only prints.

A tip's worth is what the bot `tips` loses on the same deals when it leaves that one choice to chance, against `greedy`
and against the playout policy. A tip is kept only if its worth exceeds its 95 % margin and the search confirms its
example.
"""

import argparse
import json
import statistics
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from common import SEED, scaled, self_play
from librt.random import Random

from pizzacli import registry
from pizzacli.ai.analysis import analyse
from pizzacli.ai.arena.bots import GreedyPlayer, Player
from pizzacli.ai.arena.match import Match, win_interval
from pizzacli.ai.budget import Budget
from pizzacli.ai.estimates import Z95
from pizzacli.ai.grading import grade
from pizzacli.ai.parallel.jobs import sims_for_seconds
from pizzacli.ai.search.evaluator import play_out
from pizzacli.app.loading import read_position
from pizzacli.core import bits
from pizzacli.core.chance import ChanceStreams
from pizzacli.core.seeds import derive, stream
from pizzacli.core.state import CHANCE, State, deal_game, encode
from pizzacli.framework.game import AnyGame
from pizzacli.framework.position import Position
from pizzacli.framework.tips import Tip, broken_tip, follow
from pizzacli.games.bellows.rules import codes, monkeys, towers, turn
from pizzacli.games.bellows.rules.state import BellowsState

USUAL_DEALS = 1000  # For each tip. Each deal is played in every seat.
DEALS = {"party": 1500, "basso": 1500, "bellows": 5000}
RIVALS = ("greedy", "quick_play")
WORTH_POSITIONS = 6000  # for each slice and monkey card
WORTH_TURNS = 4  # The turns that are played before the network evaluates the position.
EXAMPLE_GAMES = 400  # The games that are searched for examples.
EXAMPLES_TRIED = 12
EXAMPLE_SECONDS = 0.1  # The search gets about as many simulations as one core runs in this time.


def worth(differences: Sequence[float]) -> dict[str, float]:
    """Returns the mean of paired differences and its 95 % margin, in percentage points."""
    margin = Z95 * statistics.stdev(differences) / len(differences) ** 0.5
    return {"points": round(100 * statistics.fmean(differences), 1), "margin": round(100 * margin, 1)}


def shares(game: AnyGame, table: State, tips: Sequence[Tip], rival: str, games: int, seed: int) -> list[float]:
    """Returns each game's return for one seat that follows the tips. Each deal is played in every seat.

    The seed fixes each round's cards and tie-breaks, so two sets of tips play the same games until they disagree.
    """
    evaluator = game.ai.search_model(table).evaluator

    def share(deal: int, own: int) -> float:
        state, streams_round = deal_game(table, Random(deal)), 0
        while not state.over:
            if state.round != streams_round:
                streams_round, streams = state.round, ChanceStreams(derive(deal, state.round))
                rngs = [stream(deal, state.round, seat) for seat in range(state.players)]
            seat = state.current_player()
            if seat == CHANCE:
                state.apply(streams.sample(state))
            elif seat == own:
                state.apply(follow(tips, state.view(seat), rngs[seat]))
            else:
                state.apply(
                    game.ai.greedy_move(state, rngs[seat]) if rival == "greedy" else evaluator.playout_move(state)
                )
        return state.returns(own)

    return [share(derive(seed, rival, number // table.players), number % table.players) for number in range(games)]


def tip_worths(game: AnyGame, table: State, tips: Sequence[Tip], games: int, seed: int) -> dict[Tip, dict[str, float]]:
    """Returns what each tip adds to all the others. The games of one deal count as one sample."""

    def by_deal(followed: Sequence[Tip]) -> list[float]:
        won = [share for rival in RIVALS for share in shares(game, table, followed, rival, games, seed)]
        return [statistics.fmean(won[first : first + table.players]) for first in range(0, len(won), table.players)]

    with_all = by_deal(tips)
    without = {tip: by_deal([other for other in tips if other is not tip]) for tip in tips}
    return {tip: worth([more - less for more, less in zip(with_all, without[tip], strict=True)]) for tip in tips}


def mistakes(game: AnyGame, table: State, tips: Sequence[Tip], tip: Tip, seed: int) -> Iterator[tuple[State, int]]:
    """Yields at most one move from each game that breaks only this tip, where the playout policy follows it."""
    evaluator, others = game.ai.search_model(table).evaluator, [other for other in tips if other is not tip]
    for number in range(EXAMPLE_GAMES):
        states, rng = self_play(game, table, ("example", number), seed), stream(seed, number)
        for state in states[rng.randrange(len(states)) :]:
            if sum(1 for _ in zip(state.legal_moves(), range(40), strict=False)) < 40:  # or else too much to take in
                mistake = follow(others, state, rng)
                if broken_tip(tips, state, mistake, evaluator.playout_move(state)) is tip:
                    yield state, mistake
                    break


def example(game: AnyGame, table: State, tips: Sequence[Tip], tip: Tip, tries: int, seed: int) -> dict[str, Any] | None:
    """Returns the position in which the search is surest that breaking the tip is a mistake, if it finds one."""
    found = []
    for _, (state, mistake) in zip(range(tries), mistakes(game, table, tips, tip, seed), strict=False):
        names = tuple("you" if seat == state.to_move else None for seat in range(state.players))
        data = replace(Position.of(game, state.view(state.to_move)), names=names, history=None).to_json()
        shown = read_position(data)
        analysis = analyse(
            game.ai, shown.state, Budget(sims=sims_for_seconds(game.ai, state, EXAMPLE_SECONDS)), seed, study=[mistake]
        )
        graded = grade(analysis, mistake)
        if graded.loss > graded.noise and broken_tip(tips, shown.state, mistake, graded.best) is tip:
            moves = {"move": shown.format(graded.best), "worse": shown.format(mistake)}
            found.append((graded.loss - graded.noise, {**moves, "position": data}))
    return max(found, key=lambda each: each[0])[1] if found else None


@dataclass
class Follower(Player):
    tips: Sequence[Tip]

    def choose(self, view: State, rng: Random) -> int:
        return follow(self.tips, view, rng)


def against_greedy(game: AnyGame, table: State, tips: Sequence[Tip], deals: int, seed: int) -> dict[str, float]:
    match = Match(game.ai, table, [Follower(tips), *[GreedyPlayer(game.ai)] * (table.players - 1)], seed)
    shares = [match.play_game(number).shares[0] for number in range(deals * table.players)]
    win, low, high = (round(share, 3) for share in win_interval(shares, table.players))
    return {"games": len(shares), "win": win, "low": low, "high": high}


def board_worths(game: AnyGame, table: State, count: int, seed: int) -> dict[str, Any]:
    """Measures the worth of each slice and monkey card, by playouts with and without it on the same chance events."""
    evaluator, streams, rng = game.ai.search_model(table).evaluator, ChanceStreams(0), stream(seed, "worths")

    def positions(step: int) -> Iterator[BellowsState]:
        while True:
            state = deal_game(table, rng)
            assert isinstance(state, BellowsState)
            while not state.over:
                if state.step == step and state.score(state.turn) < towers.FACES - (step == codes.ROLLING):
                    yield state.copy()
                state.apply(
                    state.sample_chance(rng) if state.current_player() == CHANCE else evaluator.playout_move(state)
                )

    def chance(state: BellowsState, start: BellowsState, number: int) -> float:
        streams.reset(derive(seed, number))
        return float(play_out(evaluator, state, start.turns + WORTH_TURNS, streams)[start.turn])

    slices: dict[int, list[float]] = {value: [] for value in bits.members(towers.ALL)}
    for number, start in zip(range(count), positions(codes.ROLLING), strict=False):
        as_it_is = chance(start.copy(), start, number)
        for value, gains in slices.items():
            state = start.copy()
            state.seats[start.turn].box ^= bits.bit(value)
            sign = 1 if state.score(start.turn) > start.score(start.turn) else -1
            gains.append(sign * (chance(state, start, number) - as_it_is))
    cards: dict[int, list[tuple[int, float]]] = {card: [] for card in monkeys.CARDS}
    for number, start in zip(range(count), positions(codes.SHUFFLING), strict=False):
        state = start.copy()
        turn.after_monkey_card(state)
        without, lead = chance(state, start, number), start.score(start.turn) - start.score(1 - start.turn)
        for card in bits.members(start.monkeys):
            state = start.copy()
            state.apply(encode(codes.MONKEY, card))
            cards[card].append((lead, chance(state, start, number) - without))
    return {
        "slices": [{"slice": value, **worth(gains)} for value, gains in slices.items()],
        "monkey_cards": [
            {
                "card": card,
                **worth([gain for _, gain in gains]),
                "behind": round(100 * statistics.fmean(gain for lead, gain in gains if lead < 0)),
                "ahead": round(100 * statistics.fmean(gain for lead, gain in gains if lead > 0)),
            }
            for card, gains in cards.items()
        ],
    }


def measure(game: AnyGame, candidates: Sequence[Tip], seed: int, scale: float) -> dict[str, Any]:
    """Measures a game's tips. It keeps those whose worth exceeds its margin, and for which it finds an example."""
    table, kept = game.new_table(None, {}), {}
    deals = scaled(DEALS.get(game.name, USUAL_DEALS), scale)
    worths = tip_worths(game, table, candidates, deals * table.players, seed)
    for tip, found in worths.items():
        is_worthy = found["points"] > found["margin"]
        if is_worthy and (shown := example(game, table, candidates, tip, scaled(EXAMPLES_TRIED, scale), seed)):
            kept[tip.name] = found | shown
        note = "" if tip.name in kept else "left out: no position shows it" if is_worthy else "left out"
        print(f"{game.name:8} {tip.name:14} {found['points']:5.1f} ±{found['margin']:.1f}  {note}")
    tips = [tip for tip in candidates if tip.name in kept]
    match = against_greedy(game, table, tips, deals, seed)
    more = board_worths(game, table, max(100, scaled(WORTH_POSITIONS, scale)), seed) if game.name == "bellows" else {}
    return {"players": table.players, "tips": kept, "against_greedy": match, **more}


def as_json(measures: dict[str, Any]) -> str:
    """Formats the measures as JSON, with one line for each tip, slice and card."""

    def lines(value: Any) -> str:
        if isinstance(value, list):
            return "[\n" + ",\n".join(f"    {json.dumps(row)}" for row in value) + "\n  ]"
        if value is measures["tips"]:
            return "{\n" + ",\n".join(f'    "{name}": {json.dumps(row)}' for name, row in value.items()) + "\n  }"
        return json.dumps(value)

    return "{\n" + ",\n".join(f'  "{key}": {lines(value)}' for key, value in measures.items()) + "\n}\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=list(registry.GAMES), metavar="GAME")
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("--scale", type=float, default=1.0, help="a share of the usual number of games; only prints")
    arguments = parser.parse_args()
    for game in map(registry.game_named, arguments.games):
        started = time.process_time()
        measures = measure(game, game.tips.candidates, arguments.seed, arguments.scale)
        print(
            f"{game.name:8} against greedy: {measures['against_greedy']}; {time.process_time() - started:.0f} s",
            flush=True,
        )
        if (arguments.seed, arguments.scale) == (SEED, 1.0) and game.tips.measures_file:
            game.tips.measures_file.write_text(as_json(measures), encoding="utf-8")


if __name__ == "__main__":
    main()
