"""Measures every tip, finds a position that shows it, and writes those that measure up to app/tips/GAME.json.

All five games take about six minutes on one core. To try out a new tip, give a --seed of your own: it then only prints.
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
from pizzacli.ai.parallel.jobs import sims_worth
from pizzacli.ai.search.evaluator import play_out
from pizzacli.app.positions import new_table
from pizzacli.core import bits
from pizzacli.core.chance import Luck
from pizzacli.core.seeds import derive, stream
from pizzacli.core.state import CHANCE, State, deal_game, encode
from pizzacli.framework.position import Position
from pizzacli.framework.tips import Tip, broken, follow, measures_file
from pizzacli.games.bellows.rules import codes, monkeys, towers, turn

DEALS = {"party": 1500, "basso": 1500, "love": 1000, "bellows": 5000, "master": 1000}  # for each tip, in every seat
RIVALS = ("greedy", "quick_play")
WORTH_POSITIONS = 6000  # for each slice and monkey card
WORTH_TURNS = 4  # played before the network judges
EXAMPLE_GAMES = 400  # looked through for the examples
EXAMPLES_TRIED = 12
EXAMPLE_SECONDS = 0.1  # worth of simulations


def worth(differences: Sequence[float]) -> dict[str, float]:
    margin = Z95 * statistics.stdev(differences) / len(differences) ** 0.5
    return {"points": round(100 * statistics.fmean(differences), 1), "margin": round(100 * margin, 1)}


def shares(table: State, tips: Sequence[Tip], rival: str, games: int, seed: int) -> list[float]:
    """Of the win, for one seat that follows the tips. Each deal is played in every seat.

    The seed fixes each round's cards and toss-ups, so two sets of tips have the same games until they disagree.
    """
    spec = registry.spec(table.game)
    evaluator = spec.agent(table).evaluator

    def share(deal: int, own: int) -> float:
        state, luck_round = deal_game(table, Random(deal)), 0
        while not state.over:
            if state.round != luck_round:
                luck_round, luck = state.round, Luck(derive(deal, state.round))
                minds = [stream(deal, state.round, seat) for seat in range(state.players)]
            seat = state.actor()
            if seat == CHANCE:
                state.apply(luck.sample(state))
            elif seat == own:
                state.apply(follow(tips, state.view(seat), minds[seat]))
            else:
                state.apply(spec.greedy_move(state, minds[seat]) if rival == "greedy" else evaluator.choose(state))
        return state.share(own)

    return [share(derive(seed, rival, number // table.players), number % table.players) for number in range(games)]


def tip_worths(table: State, tips: Sequence[Tip], games: int, seed: int) -> dict[Tip, dict[str, float]]:
    """What each tip adds to the others. The games of one deal count as one sample."""

    def by_deal(followed: Sequence[Tip]) -> list[float]:
        won = [share for rival in RIVALS for share in shares(table, followed, rival, games, seed)]
        return [statistics.fmean(won[first : first + table.players]) for first in range(0, len(won), table.players)]

    with_all = by_deal(tips)
    without = {tip: by_deal([other for other in tips if other is not tip]) for tip in tips}
    return {tip: worth([more - less for more, less in zip(with_all, without[tip], strict=True)]) for tip in tips}


def lapses(table: State, tips: Sequence[Tip], tip: Tip, seed: int) -> Iterator[tuple[State, int]]:
    """At most one from each game: a move that breaks only this tip, where quick play follows it."""
    evaluator, others = registry.spec(table.game).agent(table).evaluator, [other for other in tips if other is not tip]
    for game in range(EXAMPLE_GAMES):
        states, rng = self_play(table, ("example", game), seed), stream(seed, game)
        for state in states[rng.randrange(len(states)) :]:
            if sum(1 for _ in zip(state.moves(), range(40), strict=False)) < 40:  # or else too much to take in
                lapse = follow(others, state, rng)
                if broken(tips, state, lapse, evaluator.choose(state)) is tip:
                    yield state, lapse
                    break


def example(table: State, tips: Sequence[Tip], tip: Tip, tries: int, seed: int) -> dict[str, Any] | None:
    """Of a few lapses, the one that the search is surest of, with the search's own move."""
    found = []
    for _, (state, lapse) in zip(range(tries), lapses(table, tips, tip, seed), strict=False):
        names = tuple("you" if seat == state.to_move else None for seat in range(state.players))
        data = replace(Position.of(state.view(state.to_move)), names=names, history=None).to_json()
        shown = Position.from_json(data)
        analysis = analyse(shown.state, Budget(sims=sims_worth(state, EXAMPLE_SECONDS)), seed, study=[lapse])
        graded = grade(analysis, lapse)
        if graded.loss > graded.noise and broken(tips, shown.state, lapse, graded.best) is tip:
            moves = {"move": shown.format(graded.best), "worse": shown.format(lapse)}
            found.append((graded.loss - graded.noise, {**moves, "position": data}))
    return max(found, key=lambda each: each[0])[1] if found else None


@dataclass
class Follower(Player):
    tips: Sequence[Tip]

    def choose(self, view: State, rng: Random) -> int:
        return follow(self.tips, view, rng)


def against_greedy(table: State, tips: Sequence[Tip], deals: int, seed: int) -> dict[str, float]:
    match = Match(table, [Follower(tips), *[GreedyPlayer()] * (table.players - 1)], seed)
    shares = [match.play_game(number).shares[0] for number in range(deals * table.players)]
    win, low, high = (round(share, 3) for share in win_interval(shares, table.players))
    return {"games": len(shares), "win": win, "low": low, "high": high}


def board_worths(table: State, count: int, seed: int) -> dict[str, Any]:
    """Each slice and monkey card is put into positions of quick play, which go on with and without it on equal luck."""
    evaluator, luck, rng = registry.spec(table.game).agent(table).evaluator, Luck(0), stream(seed, "worths")

    def positions(step: int) -> Iterator[Any]:
        while True:
            state: Any = deal_game(table, rng)
            while not state.over:
                if state.step == step and state.score(state.turn) < towers.FACES - (step == codes.ROLLING):
                    yield state.copy()
                state.apply(state.sample(rng) if state.actor() == CHANCE else evaluator.choose(state))

    def chance(state: Any, start: Any, number: int) -> float:
        luck.reset(derive(seed, number))
        play_out(evaluator, state, start.turns + WORTH_TURNS, luck)
        return evaluator.wins[start.turn]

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


def measure(game: str, candidates: Sequence[Tip], seed: int, scale: float) -> dict[str, Any]:
    """A tip measures up if its worth is above its margin, and the search confirms a position that shows it."""
    table, kept = new_table(game, None, {}), {}
    worths = tip_worths(table, candidates, scaled(DEALS[game], scale) * table.players, seed)
    for tip, found in worths.items():
        is_worthy = found["points"] > found["margin"]
        if is_worthy and (shown := example(table, candidates, tip, scaled(EXAMPLES_TRIED, scale), seed)):
            kept[tip.name] = found | shown
        verdict = "" if tip.name in kept else "left out: no position shows it" if is_worthy else "left out"
        print(f"{game:8} {tip.name:14} {found['points']:5.1f} ±{found['margin']:.1f}  {verdict}")
    tips = [tip for tip in candidates if tip.name in kept]
    match = against_greedy(table, tips, scaled(DEALS[game], scale), seed)
    more = board_worths(table, max(100, scaled(WORTH_POSITIONS, scale)), seed) if game == "bellows" else {}
    return {"players": table.players, "tips": kept, "against_greedy": match, **more}


def as_json(measures: dict[str, Any]) -> str:
    """With a line for each tip, slice and card."""

    def lines(value: Any) -> str:
        if isinstance(value, list):
            return "[\n" + ",\n".join(f"    {json.dumps(row)}" for row in value) + "\n  ]"
        if value is measures["tips"]:
            return "{\n" + ",\n".join(f'    "{name}": {json.dumps(row)}' for name, row in value.items()) + "\n  }"
        return json.dumps(value)

    return "{\n" + ",\n".join(f'  "{key}": {lines(value)}' for key, value in measures.items()) + "\n}\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=registry.GAMES, metavar="GAME")
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("--scale", type=float, default=1.0, help="a share of the usual number of games; only prints")
    arguments = parser.parse_args()
    for game in map(registry.game_name, arguments.games):
        started = time.process_time()
        measures = measure(game, registry.spec(game).tips().candidates, arguments.seed, arguments.scale)
        print(
            f"{game:8} against greedy: {measures['against_greedy']}; {time.process_time() - started:.0f} s", flush=True
        )
        if (arguments.seed, arguments.scale) == (SEED, 1.0):
            measures_file(game).write_text(as_json(measures), encoding="utf-8")


if __name__ == "__main__":
    main()
