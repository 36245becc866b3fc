"""Last Slice: the rules, AI, files and wording of one small game, with dice and hidden cards. See rules.md.

To add it to pizzacli, copy this folder into `pizzacli/games/`, and add one line to `GAMES` in `pizzacli/registry.py`:

    "last_slice": "pizzacli.games.last_slice.game",

Every command then knows the game, and so do the tests. The base classes have more methods that a game may override.
"""

from collections.abc import Iterable
from typing import Annotated, Any

from librt.random import Random
from librt.vecs import vec
from pydantic import Field

from pizzacli.ai.game_ai import GameAI
from pizzacli.ai.search.evaluator import Evaluator, Ranking, softmax
from pizzacli.ai.search.model import SearchModel
from pizzacli.core.state import CHANCE, OVER, State, detail_of, encode, kind_of
from pizzacli.errors import InputError, at, plural, quote
from pizzacli.framework.game import Game
from pizzacli.io.interfaces import Ask, Explainer, Names, Notation, PositionFormat, Renderer
from pizzacli.io.schema import fields
from pizzacli.io.schema.common import PlayerModel, PositionModel, check_winners, read_turn
from pizzacli.io.text.grammar import does

# A move or a chance outcome is an integer, which `encode` makes from a kind and a detail.
TAKE, GAMBLE, ROLL, SHOW = range(4)
FACES = (1, 2, 3)
BONUSES = (1, 2, 3)
UNKNOWN = 0  # Stands for a bonus that is hidden, or not yet dealt.
LAST_SLICE_POINTS = 2
MOST_SLICES = 30
TEXTS = {
    **{encode(TAKE, count): f"take {count}" for count in (1, 2)},
    encode(GAMBLE, 0): "gamble",
    **{encode(ROLL, face): f"roll {face}" for face in FACES},
    **{encode(SHOW, bonus): f"show {bonus}" for bonus in BONUSES},
}


class LastSliceState(State):
    """The rules. One class holds both the true state and a player's view, in which some bonuses are UNKNOWN.

    Seats count from 0. The base class has `players`, `to_move`, `over` and `winners`.
    """

    def __init__(self, players: int, size: int) -> None:
        """Every state is built from the number of players and one object with the options, here the pizza's size."""
        super().__init__(players)
        self.size = size
        self.slices = [0] * players
        self.bonuses = [UNKNOWN] * players
        self.is_rolling = False
        self.shown = 0  # How many seats, from the first on, have shown their bonus.

    def game_options(self) -> int:
        return self.size

    def copy_from(self, other: Any) -> None:
        super().copy_from(other)
        self.slices, self.bonuses = list(other.slices), list(other.bonuses)
        self.is_rolling, self.shown = other.is_rolling, other.shown

    @property
    def left(self) -> int:
        return self.size - sum(self.slices)

    def current_player(self) -> int:
        if self.over:
            return OVER
        return CHANCE if self.is_rolling or not self.left else self.to_move

    def legal_moves(self) -> Iterable[int]:
        if self.over:
            return []
        if not self.left:
            # Showing a card is a chance event, so that a player's view can follow a game to its end.
            bonus = self.bonuses[self.shown]
            return [encode(SHOW, each) for each in BONUSES if bonus in (each, UNKNOWN)]
        if self.is_rolling:
            return [encode(ROLL, face) for face in FACES]
        return [*(encode(TAKE, count) for count in (1, 2) if count <= self.left), encode(GAMBLE, 0)]

    def why_illegal(self, move: int) -> str:
        return "" if move in self.legal_moves() else "that is not possible now"

    def apply(self, move: int) -> None:
        kind, number = kind_of(move), detail_of(move)
        self.is_rolling = kind == GAMBLE
        if kind in (TAKE, ROLL):
            self.slices[self.to_move] += min(number, self.left)
            if self.left:  # Otherwise `to_move` stays with the seat that took the last slice.
                self.to_move = self.seat_after(self.to_move)
        elif kind == SHOW:
            self.bonuses[self.shown] = number
            self.shown += 1
            if self.shown == self.players:
                self.finish(self.leaders(1))

    def sample_chance(self, rng: Random) -> int:
        outcomes = list(self.legal_moves())
        return outcomes[rng.randrange(len(outcomes))]

    def observed_move(self, move: int, seat: int) -> int:
        return move  # Every move is public. A game in which cards are drawn would hide the card here.

    def hide(self, seat: int) -> None:
        for other in range(self.shown, self.players):
            if other != seat:
                self.bonuses[other] = UNKNOWN

    def knows(self, seat: int) -> bool:
        return self.bonuses[seat] != UNKNOWN

    def determinize(self, rng: Random) -> None:
        """The search calls this before each simulation. It also deals a new game."""
        self.bonuses = [BONUSES[rng.randrange(len(BONUSES))] if each == UNKNOWN else each for each in self.bonuses]

    def score(self, seat: int) -> int:
        took_last = not self.left and seat == self.to_move
        return self.slices[seat] + self.bonuses[seat] + (LAST_SLICE_POINTS if took_last else 0)


class LastSliceEvaluator(Evaluator):
    """Guides the search. Its methods get determinized states, in which every bonus is filled in."""

    def evaluate(self, state: Any) -> vec[float]:
        # A playout only stops early when `State.clock` ticks, which it never does here, so a rough guess will do.
        scores = vec[float]([float(state.score(seat)) for seat in range(state.players)])
        return softmax(scores, state.players)

    def rank_moves(self, state: Any, ranking: Ranking) -> None:
        # The search tries the moves offered here, and playouts make the best one. It must not read a rival's bonus.
        for move in state.legal_moves():
            counts = FACES if kind_of(move) == GAMBLE else (detail_of(move),)
            ranking.offer(move, sum(_worth(count, state.left) for count in counts) / len(counts))


def _worth(count: int, left: int) -> float:
    """Returns the points for taking slices, less those for the last slice if the next player can surely take it."""
    if count >= left:
        return left + LAST_SLICE_POINTS
    return count - LAST_SLICE_POINTS if left - count <= 2 else count


class LastSliceAI(GameAI[LastSliceState]):
    def search_model(self, view: LastSliceState) -> SearchModel:
        return SearchModel(LastSliceEvaluator())

    def greedy_move(self, view: LastSliceState, rng: Random) -> int:
        return encode(TAKE, min(2, view.left))


# These three pydantic models describe a position file. `pizzacli schema` prints their descriptions.
class LastSliceOptions(fields.FileModel):
    slices: Annotated[int, fields.whole(3, MOST_SLICES)] = Field(9, description="The size of the pizza. Default: 9.")


class LastSlicePlayer(PlayerModel):
    slices: Annotated[int, fields.whole(0, MOST_SLICES)] = Field(0, description="How many slices this seat has taken.")
    bonus: Annotated[int | None, fields.whole(1, 3)] = Field(None, description="The secret bonus, if it is known.")


class LastSlicePosition(PositionModel):
    players: list[LastSlicePlayer] = Field(description="The seats, in the order of play.")
    options: LastSliceOptions = fields.options(LastSliceOptions)  # A game without options uses `FileModel` itself.
    rolling: fields.Bool = Field(False, description="Whether the seat to move has gambled, and is about to roll.")
    shown: fields.Points = Field(0, description="How many seats have shown their bonus.")


class LastSliceFormat(PositionFormat[LastSliceState]):
    model = LastSlicePosition

    def new_state(self, players: int, options: dict[str, Any]) -> LastSliceState:
        with at("options"):  # This adds the JSON path to any InputError.
            return LastSliceState(players, fields.validate(LastSliceOptions, options).slices)

    def read(self, model: LastSlicePosition) -> LastSliceState:
        state = LastSliceState(len(model.players), model.options.slices)
        read_turn(state, model, model.players)
        state.slices = [player.slices for player in model.players]
        state.bonuses = [player.bonus or UNKNOWN for player in model.players]
        state.is_rolling, state.shown = model.rolling, model.shown
        # The rules check nothing, so a file that they could not handle must be refused here.
        if state.left < 0:
            raise InputError(f"the pizza has only {state.size} slices; check the counts", "players")
        if state.shown > (0 if state.left else state.players) or UNKNOWN in state.bonuses[: state.shown]:
            raise InputError("bonuses are shown once the pizza is gone, and each that is shown must be given", "shown")
        if state.shown == state.players and not state.over:
            state.finish(state.leaders(1))
        check_winners(state, state.leaders(1) if state.shown == state.players else -1)
        return state

    def write(self, state: LastSliceState) -> dict[str, Any]:
        players = [
            {"slices": slices} if bonus == UNKNOWN else {"slices": slices, "bonus": bonus}
            for slices, bonus in zip(state.slices, state.bonuses, strict=True)
        ]
        return {
            "options": {"slices": state.size},
            "players": players,
            "rolling": state.is_rolling,
            "shown": state.shown,
        }

    def missing_cards(self, state: LastSliceState, seat: int) -> tuple[str, str]:
        return "bonus", "its secret points"

    def take_seat(self, state: LastSliceState, seat: int, ask: Ask) -> None:
        state.bonuses[seat] = ask("What is your bonus?", lambda text: fields.read_whole(text, 1, 3))


class LastSliceNotation(Notation[LastSliceState]):
    chance_words = ("roll ", "show ")

    def parse(self, state: LastSliceState, text: str) -> int:
        for move, known in TEXTS.items():
            if text == known:
                return move
        raise InputError(f"{quote(text)} is not a move")

    def format(self, state: LastSliceState, move: int) -> str:
        return TEXTS[move]


class LastSliceRenderer(Renderer[LastSliceState]):
    """The full screen shows this text, with a button for each move. Override `scene` and `choices` to draw cards."""

    def draw(self, state: LastSliceState, names: Names) -> str:
        lines = [f"Last Slice: {plural(state.left, 'slice')} left"]
        for seat, name in enumerate(names):
            mark = ">" if seat == state.current_player() else " "
            lines.append(f"{mark} {name:12.12} slices {state.slices[seat]:2}   bonus {state.bonuses[seat] or '?'}")
        return "\n".join(lines)


class LastSliceExplainer(Explainer[LastSliceState]):
    """Only `instruction` is required."""

    def instruction(self, state: LastSliceState, move: int, names: Names) -> str:
        return f"take {plural(detail_of(move), 'slice')}" if kind_of(move) == TAKE else TEXTS[move]

    def events(self, before: LastSliceState, move: int, after: LastSliceState, names: Names) -> list[str]:
        if kind_of(move) == ROLL:
            return [does(names[before.to_move], f"roll a {detail_of(move)}")]
        if kind_of(move) == SHOW:
            return [does(names[before.shown], f"show a bonus of {detail_of(move)}")]
        return []

    def chance_prompt(self, state: LastSliceState, names: Names) -> str:
        return "What does the die show?" if state.left else f"Which bonus is shown by {names[state.shown]}?"


class LastSlice(Game[LastSliceState]):
    """Joins the parts. A larger game keeps each in a module of its own, and names it with `lazy`."""

    name = "last_slice"
    title = "Last Slice"
    summary = "Take slices or gamble for them, and try to get the last one."
    players = range(2, 5)
    usual_players = 2

    files = LastSliceFormat()
    notation = LastSliceNotation()
    renderer = LastSliceRenderer()
    explainer = LastSliceExplainer()
    ai = LastSliceAI()


GAME = LastSlice()
