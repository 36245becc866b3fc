"""A sixth game, as small as a game can be: the whole of what a new one has to give.

Each seat draws a hidden bonus of 1 to 3. In turn, a seat then takes one slice of a pizza of nine, or gambles on a die
for 0 to 3. When the pizza is gone, the bonuses are shown, and the most slices plus bonus wins.
"""

from collections.abc import Iterable
from typing import Any, Literal

from librt.random import Random
from mypy_extensions import i64

from pizzacli.ai.search.evaluator import Evaluator, Ranking, softmax
from pizzacli.ai.search.model import Agent
from pizzacli.core.state import CHANCE, OVER, State
from pizzacli.errors import InputError
from pizzacli.framework.game import GameSpec
from pizzacli.io.interfaces import Files, GameIO, Names, Notation, Teaching, Wording
from pizzacli.io.schema.common import PlayerModel, PositionModel, read_turn

TEXTS = ["take", "gamble", *(f"roll {face}" for face in range(4)), *(f"show {card}" for card in (1, 2, 3))]
TAKE, GAMBLE, ROLLS, SHOWS = 0, 1, range(2, 6), range(6, 9)
SLICES, UNKNOWN = 9, 0


class ToyState(State):
    game = "toy"

    def __init__(self, players: int, options: object = None) -> None:
        super().__init__(players)
        self.bonus, self.slices, self.turns, self.is_rolling = [UNKNOWN] * players, [0] * players, 0, False

    def built_with(self) -> object:
        return None

    def copy_from(self, other: Any) -> None:
        super().copy_from(other)
        self.bonus, self.slices = list(other.bonus), list(other.slices)
        self.turns, self.is_rolling = other.turns, other.is_rolling

    def left(self) -> int:
        return SLICES - sum(self.slices)

    def actor(self) -> i64:
        return OVER if self.over else CHANCE if self.is_rolling or not self.left() else self.to_move

    def moves(self) -> Iterable[int]:
        return [] if self.over else SHOWS if not self.left() else ROLLS if self.is_rolling else [TAKE, GAMBLE]

    def refusal(self, move: i64) -> str:
        return "" if move in self.moves() else "not now"

    def apply(self, move: i64) -> None:
        self.is_rolling = move == GAMBLE
        if move in SHOWS:
            self.bonus[self.bonus.index(UNKNOWN)] = SHOWS.index(move) + 1
        elif move != GAMBLE:
            self.slices[self.to_move] += min(self.left(), ROLLS.index(move) if move in ROLLS else 1)
            self.to_move, self.turns = self.after(self.to_move), self.turns + 1
        if not self.left() and UNKNOWN not in self.bonus:
            self.finish(self.leaders(1))

    def sample(self, rng: Random) -> i64:
        outcomes = list(self.moves())
        return outcomes[rng.randrange(len(outcomes))]

    def observed(self, move: i64, seat: i64) -> i64:
        return move

    def hide(self, seat: i64) -> None:
        self.bonus = [card if other == seat or self.over else UNKNOWN for other, card in enumerate(self.bonus)]

    def knows(self, seat: i64) -> bool:
        return self.bonus[seat] != UNKNOWN

    def redeal(self, rng: Random) -> None:
        self.bonus = [card or rng.randrange(1, 4) for card in self.bonus]

    def score(self, seat: i64) -> i64:
        return self.slices[seat] + self.bonus[seat]

    def clock(self) -> i64:
        return self.turns


class ToyEvaluator(Evaluator):
    def __init__(self) -> None:
        super().__init__()
        self.settings.horizon = self.settings.rollout_horizon = 50  # its evaluation is crude, and its games are short

    def evaluate(self, state: State) -> None:
        for seat in range(state.players):
            self.wins[seat] = 0.8 * state.score(seat)
        softmax(self.wins, state.players)

    def rank(self, state: State, ranking: Ranking) -> None:
        ranking.offer(TAKE, 1.0)
        ranking.offer(GAMBLE, 1.5)


class ToyPlayer(PlayerModel):
    hand: list[Literal[1, 2, 3]] | Literal[1] = 1
    slices: int = 0


class ToyPosition(PositionModel):
    game: Literal["toy"]
    players: list[ToyPlayer]
    rolling: bool = False


def read(model: ToyPosition) -> ToyState:
    state = ToyState(len(model.players))
    read_turn(state, model, model.players)
    state.bonus = [player.hand[0] if isinstance(player.hand, list) else UNKNOWN for player in model.players]
    state.slices, state.is_rolling = [player.slices for player in model.players], model.rolling
    return state


def write(state: ToyState) -> dict[str, Any]:
    seats = zip(state.bonus, state.slices, strict=True)
    players = [{"hand": [card] if card else 1, "slices": slices} for card, slices in seats]
    return {"players": players, "rolling": state.is_rolling}


def parse(state: ToyState, text: str) -> int:
    if text not in TEXTS:
        raise InputError("a move is take or gamble")
    return TEXTS.index(text)


def words(state: ToyState, move: int, names: Names = ()) -> str:
    return TEXTS[move]


class Toy(GameSpec[ToyState]):
    name = "toy"

    def io(self) -> GameIO[ToyState]:
        return GameIO(
            title="Last Slice",
            players=range(2, 4),
            usual_players=2,
            files=Files(ToyPosition, ToyState, read, write, lambda state, model: []),
            notation=Notation(parse, words, ("roll ", "show ")),
            wording=Wording(
                draw=lambda state, names: f"{state.left()} slices left",
                advise=words,
                why=words,
                events=lambda before, move, after, names: [],
                chance_prompt=lambda state, names: "What came?",
                measures=lambda line, names: [],
                unseen=lambda state: [],
                score_title=lambda state: "slices",
            ),
            take_seat=lambda state, seat, ask: None,
        )

    def teaching(self) -> Teaching[ToyState]:
        return Teaching("Take or gamble.", lambda state: [], lambda state: "Take or gamble.", lambda s, n: [], {})

    def agent(self, view: ToyState) -> Agent:
        return Agent(ToyEvaluator())

    def greedy_move(self, view: ToyState, rng: Random) -> int:
        return TAKE


SPEC = Toy()
