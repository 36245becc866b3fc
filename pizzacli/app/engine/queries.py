"""The engine's queries. Each is a pydantic model that validates one JSON object and answers with another."""

import math
from abc import abstractmethod
from collections.abc import Callable
from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field

from pizzacli import limits, registry
from pizzacli.ai.budget import Budget
from pizzacli.ai.parallel.jobs import ProgressReporter
from pizzacli.app import make
from pizzacli.app.advice.best import best
from pizzacli.app.advice.odds import odds
from pizzacli.app.advice.plan import plan_turn
from pizzacli.app.advice.report import Advice, RollAdvice
from pizzacli.app.loading import read_position, read_record
from pizzacli.app.positions import JSON_LIMIT, moves_json, position_to_play, read_options
from pizzacli.app.review.review import review_game, seat_index_of
from pizzacli.core.seeds import fresh_seed
from pizzacli.errors import InputError, at, quote
from pizzacli.framework.position import Position
from pizzacli.framework.record import Record
from pizzacli.io.schema import fields
from pizzacli.io.schema.fields import Bool, FileModel, MoveText
from pizzacli.limits import PLAN_SECONDS

Answer = dict[str, Any]
InterimCallback = Callable[[Answer], None]  # Receives the interim answers of a running search.


def _read_seconds(value: Any) -> float:
    try:
        seconds = float(value) if isinstance(value, str | int | float) and not isinstance(value, bool) else 0.0
    except (ValueError, OverflowError):
        seconds = 0.0
    if not 0 < seconds <= limits.SECONDS:
        raise InputError(f"expected seconds, above 0 and up to {limits.SECONDS:,}, not {quote(value)}")
    return seconds


def _read_strings(value: Any) -> list[str]:
    """Reads a list of strings, or a single string as a list of one."""
    return fields.read_list(
        [value] if isinstance(value, str) else value, lambda item: fields.read_text(item, limits.MOVE_LENGTH)
    )


Seconds = Annotated[float | None, fields.Reads(_read_seconds, {"type": "number"})]
Texts = Annotated[list[str], fields.Reads(_read_strings, fields.list_of(fields.TEXT))]
Listed = Annotated[int | None, fields.whole(1, limits.LISTED)]


class SearchFlags(FileModel):
    """The seed and the search budget. Every query accepts these keys, even if it does not need them."""

    seed: Annotated[int, fields.whole(0, limits.SEED)] = Field(default_factory=fresh_seed)
    sims: Annotated[int | None, fields.whole(1, limits.SIMS)] = None
    time: Seconds = None
    jobs: Annotated[int, fields.whole(1, limits.JOBS)] = 1

    @property
    def budget(self) -> Budget:
        return Budget(self.sims, self.time, self.jobs)


class Query(SearchFlags):
    @abstractmethod
    def answer(self, on_interim: InterimCallback) -> Answer: ...


class PositionQuery(Query):
    position: Any

    def read(self) -> Position:
        if isinstance(self.position, Position):
            return self.position
        with at("position"):
            fields.tidy_keys(self.position)
        return read_position(self.position)


class Best(PositionQuery):
    move: Texts = Field([])
    top: Listed = None
    open: Bool = False
    interim: Seconds = None

    def answer(self, on_interim: InterimCallback) -> Answer:
        report: ProgressReporter[Advice] | None = (
            None
            if self.interim is None
            else ProgressReporter(self.interim, lambda advice: on_interim(advice.to_json(self.top)))
        )
        return self.advice(report).to_json(self.top)

    def advice(self, report: ProgressReporter[Advice] | None = None) -> Advice | RollAdvice:
        return best(self.read(), self.budget, self.seed, study=tuple(self.move), is_open=self.open, report=report)


class OddsQuery(PositionQuery):
    seat: Any = None

    def answer(self, on_interim: InterimCallback) -> Answer:
        return odds(self.read(), self.budget, self.seed, self.seat)


class ReviewQuery(Query):
    record: Any
    seat: Any = None

    def answer(self, on_interim: InterimCallback) -> Answer:
        with at("record"):
            record = self.record if isinstance(self.record, Record) else read_record(self.record)
        seat = seat_index_of(record, self.seat)
        return replace(review_game(record, self.budget, self.seed), seat=seat).to_json()


class PlanQuery(PositionQuery):
    goal: MoveText | None = None

    def answer(self, on_interim: InterimCallback) -> Answer:
        return plan_turn(self.read(), self.goal, self.time or PLAN_SECONDS).to_json()


class Moves(PositionQuery):
    limit: Listed = None

    def answer(self, on_interim: InterimCallback) -> Answer:
        return moves_json(self.read(), self.limit, self.time or math.inf)


class Apply(PositionQuery):
    moves: Texts = Field([])
    no_chance: Bool = False

    def answer(self, on_interim: InterimCallback) -> Answer:
        return {"position": self.read().apply(*self.moves, seed=self.seed, chance=not self.no_chance).to_json()}


class New(Query):
    game: Any
    players: Annotated[int | None, fields.whole(1, 99)] = None
    option: Any = None
    options: Any = None

    def answer(self, on_interim: InterimCallback) -> Answer:
        return self.position().to_json()

    def position(self) -> Position:
        """Deals the position. Options are an object as in a file, or `KEY=VALUE` strings as on the command line."""
        if self.option is not None and self.options is not None:
            raise InputError('give "option" or "options", not both', "option")
        given = self.options if self.option is None else self.option
        with at("option"):
            texts = [] if given is None or isinstance(given, dict) else _read_strings(given)
        options = given if isinstance(given, dict) else read_options(texts)
        return position_to_play(registry.game_named(self.game), self.players, options, self.seed)


class HandQuery(Query):
    hand: Any
    pizza: Any = None
    target: Any = None
    way: Any = None
    operators: Any = None
    must_multiply: Any = None

    def question(self) -> make.Question:
        """Parses the hand and the goal. `pizza` is one pizza, or a list of lists or of strings like "2,3"."""
        items = self.pizza if isinstance(self.pizza, list) else []
        is_several = any(isinstance(item, list) or (isinstance(item, str) and set(item) & set(",+")) for item in items)
        pizzas = items if is_several else [] if self.pizza is None else [self.pizza]
        recipe = {"way": self.way, "operators": self.operators, "must_multiply": self.must_multiply}
        return make.Question.read(self.hand, pizzas, self.target, recipe)


class Make(HandQuery):
    use_all: Bool = False
    scoring: Any = "flat"
    limit: Listed = None

    def answer(self, on_interim: InterimCallback) -> Answer:
        question = self.question()
        if len(question.pizzas) > 1:
            return make.share_among_pizzas(question, self.use_all, self.scoring, self.time or PLAN_SECONDS).data
        return make.make(
            question, self.use_all, self.limit or JSON_LIMIT, self.time or PLAN_SECONDS, in_words=False
        ).data


class Check(HandQuery):
    calculation: Annotated[str, fields.text(limits.FILE_BYTES)]

    def answer(self, on_interim: InterimCallback) -> Answer:
        return make.check(self.calculation, self.question()).data


_QUERIES: dict[str, type[Query]] = {
    kind.__name__.lower().removesuffix("query"): kind
    for kind in (Best, OddsQuery, ReviewQuery, PlanQuery, Make, Check, New, Moves, Apply)
}


def answer_query(query: Any, on_interim: InterimCallback = lambda answer: None) -> Answer:
    """Validates and answers a query, or raises InputError.

    An error inside the position names its field without the prefix "position", as `--json` does.
    """
    keys = fields.tidy_keys(query)
    with at("command"):
        if "command" not in keys:
            raise InputError(f'"command" is missing; add one of {", ".join(_QUERIES)}')
        kind = list(_QUERIES.values())[fields.read_word(keys["command"], list(_QUERIES))]
    return fields.validate(kind, {key: keys[key] for key in keys if key not in ("id", "command", "json")}).answer(
        on_interim
    )
