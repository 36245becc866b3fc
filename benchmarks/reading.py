"""What the search gains by reading its rivals. The gain is too small for a match of bearable length to show."""

import math
import statistics
from collections import Counter
from dataclasses import dataclass

from common import SEED, markdown
from librt.random import Random

from pizzacli.ai import workers
from pizzacli.ai.bots import NORMAL_SLIPS, only_move
from pizzacli.ai.budget import all_cores
from pizzacli.ai.jobs import MAX_NODES
from pizzacli.ai.match import deal_game
from pizzacli.ai.policies import policy_for
from pizzacli.ai.search.policy import Policy
from pizzacli.ai.search.race import start_race
from pizzacli.ai.seeds import stream
from pizzacli.ai.verdicts import Z95
from pizzacli.games.luck import SEEDS, Luck
from pizzacli.games.state import CHANCE, State, settle_chance
from pizzacli.io.game import io_for
from pizzacli.io.tables import new_table

SIMS = 1_000
ENDINGS = 40  # of the round, after each of two moves
# The game, the share of the rivals' moves that are `greedy`'s, and the number of games.
ROWS = [("party", 1.0, 700), ("party", NORMAL_SLIPS, 700), ("basso", NORMAL_SLIPS, 350), ("master", NORMAL_SLIPS, 4500)]
EARLY = {"master": 4}  # decisions of a round that are skipped: there is little to read yet, and they add much noise


def searched(view: State, reads_rivals: bool, seed: int) -> int:
    policy = policy_for(view)
    policy.reads_rivals = reads_rivals
    deal = view.copy()
    deal.redeal(Random(seed))
    race = start_race(view, policy, policy.root_moves(deal, float("inf")), 0, False, MAX_NODES, seed)
    race.run(SIMS)
    return race.nodes[race.leader].move


@dataclass(frozen=True)
class Study:
    table: State
    slips: float

    def gain(self, number: int) -> float:
        """Over one seat's decisions in a new game, the chance of winning that reading adds."""
        rng = stream(SEED, "reading", number)
        state, policy, seat = deal_game(self.table, rng), policy_for(self.table), number % self.table.players
        total = 0.0
        decisions: Counter[int] = Counter()  # the seat's, by round
        settle_chance(state, rng)
        while not state.over:
            is_choice = state.actor() == seat and only_move(state) is None
            decisions[state.round] += is_choice
            if is_choice and decisions[state.round] > EARLY.get(state.game, 0):
                seed = rng.randrange(SEEDS)
                move, blind = (searched(state.view(seat), reads, seed) for reads in (True, False))
                if move != blind:
                    total += self.worth(state, move, policy, seed) - self.worth(state, blind, policy, seed)
            else:
                move = self.casual_move(state, policy, seat, rng)
            state.apply(move)
            settle_chance(state, rng)
        return total

    def casual_move(self, state: State, policy: Policy, seat: int, rng: Random) -> int:
        """The seat's rivals are not quite what reading takes them for."""
        slips = state.actor() != seat and rng.random() < self.slips
        return policy.greedy(state.view(state.actor()), rng) if slips else policy.choose(state)

    def worth(self, state: State, move: int, policy: Policy, seed: int) -> float:
        """The mover's chance of winning after the move, with the hands as they truly are."""
        seat, total = state.actor(), 0.0
        for ending in range(ENDINGS):
            board, luck, rng = state.copy(), Luck(seed + 1 + ending), Random(seed + 1 + ending)
            board.apply(move)
            while not board.over and board.clock() == state.clock():
                is_chance = board.actor() == CHANCE
                board.apply(luck.sample(board) if is_chance else self.casual_move(board, policy, seat, rng))
            policy.evaluate(board)
            total += policy.wins[seat]
        return total / ENDINGS


def row(game: str, slips: float, games: int) -> list[str]:
    players = io_for(game).usual_players
    gains = list(workers.run_in_order(Study(new_table(game, players, {}), slips).gain, range(games), all_cores()))
    margin = Z95 * statistics.stdev(gains) / math.sqrt(games)
    return [
        game,
        str(players),
        f"{slips:.0%}",
        f"{games:,}",
        f"{100 * statistics.mean(gains):+.1f} ± {100 * margin:.1f}",
    ]


def section() -> str:
    table = markdown([row(*study) for study in ROWS], ["game", "players", "greedy moves", "games", "points gained"])
    return f"""## Reading the rivals

At each decision of one seat, two searches of {SIMS:,} simulations choose, and only one reads the rivals. Where they
differ, each move is played to the end of the round {ENDINGS} times with the true hands. The differences in the chance
of winning are added up over a game. In Master of Pizza a round's first {EARLY["master"]} decisions are left out, as
there is little to read yet. The rivals play by the playout policy, but a share of their moves are `greedy`'s.

{table}"""
