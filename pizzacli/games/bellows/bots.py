"""The board game's `GameAI`: its search model, and the bot `greedy`."""

from librt.random import Random

from pizzacli.ai.game_ai import GameAI
from pizzacli.ai.search.events import EventTracker
from pizzacli.ai.search.model import SearchModel
from pizzacli.core import bits, pizzas
from pizzacli.core.state import encode, kind_of, random_move
from pizzacli.games.bellows import WEIGHTS
from pizzacli.games.bellows.ai.evaluator import new_search_model
from pizzacli.games.bellows.ai.events import BellowsEventTracker
from pizzacli.games.bellows.rules import codes, towers, turn
from pizzacli.games.bellows.rules.phases import most_slices
from pizzacli.games.bellows.rules.state import BellowsState


class BellowsAI(GameAI[BellowsState]):
    weights_folder = WEIGHTS

    def search_model(self, view: BellowsState) -> SearchModel:
        return new_search_model(view)

    def event_tracker(self, view: BellowsState) -> EventTracker:
        return BellowsEventTracker(view)

    def effort(self, state: BellowsState, move: int) -> float:
        """Counts the towers that are moved. One that goes back is harder, since it is subtracted."""
        if kind_of(move) != codes.MOVE or state.step != codes.MOVING:
            return 0.0
        return float(2 * towers.COUNT[codes.first_of(move)] + 3 * towers.COUNT[codes.second_of(move)])

    def plausible_moves(self, view: BellowsState, ranked: list[int]) -> list[int]:
        """Leaves a pizza that is lined up only if that is best."""
        return [move for move in ranked if move == ranked[0] or (view.step, move) != (codes.MAKING, codes.STOP)]

    def greedy_move(self, view: BellowsState, rng: Random) -> int:
        """Moves towers for the most slices now, and makes every pizza it can. Ties and other choices are random."""
        box = view.box_owner(view.turn).box
        choice = view.makeable(view.turn)
        values: dict[int, int] = {}
        if view.step == codes.MOVING:
            at_risk = view.line if towers.is_waste(view.line, view.die) else 0
            choice = choice if turn.makes_after_roll(view) else 0
            for after in towers.lines_after(view.line, view.die):
                values[codes.tower_move(view.line, after)] = most_slices(after, box & ~(at_risk & ~after), choice, 0)
        elif view.step == codes.MAKING:
            for pizza in bits.members(choice):
                mask = pizzas.MASK[pizza]
                if not mask & ~view.line:
                    hearts = 1 if pizzas.is_heart(pizza) else 0
                    values[encode(codes.MAKE, pizza)] = most_slices(view.line ^ mask, box | mask, choice, hearts)
            if not values:
                return codes.STOP
        if not values:
            return random_move(view, rng)
        most = max(values.values())
        best = [move for move, value in values.items() if value == most]
        return best[rng.randrange(len(best))]
