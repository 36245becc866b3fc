"""A record: where a game started and every move since, chance included, so that it replays exactly."""

from dataclasses import dataclass, field
from typing import Annotated, Any

from pydantic import Field

from pizzacli import limits
from pizzacli.ai.match import Game
from pizzacli.errors import InputError, at
from pizzacli.io import fields
from pizzacli.io.common import FORMAT, Format
from pizzacli.io.fields import FileModel, MoveText
from pizzacli.io.position import Position

BotName = Annotated[str, fields.text(limits.MOVE_LENGTH)]


class RecordModel(FileModel):
    """A game from its start."""

    format: Format = Field(FORMAT, description="The version of the file format. Always written.")
    bots: list[BotName | None] | None = Field(None, description="The bot in each seat, or null for a person.")
    start: Annotated[Any, fields.later({"type": "object"})] = Field(description="The position before the first move.")
    moves: list[MoveText] = Field(description="Every move and chance outcome, in order.")


@dataclass
class Record:
    positions: list[Position]  # the start, and the position after each move
    bots: list[str | None]
    moves: list[int] = field(default_factory=list)
    texts: list[str] = field(default_factory=list)

    @classmethod
    def from_json(cls, data: Any) -> "Record":
        model = fields.validate(RecordModel, data)
        with at("start"):
            start = Position.from_json(model.start)
        bots = model.bots or [None] * start.state.players
        if len(bots) != start.state.players:
            raise InputError(f"expected one entry for each of the {start.state.players} seats", "bots")
        record = cls([start], bots)
        for index, text in enumerate(model.moves):
            try:
                record.add(record.now.parse_quoting(text), text)
            except InputError as error:
                raise InputError(f"move {index + 1}, {error.message}", f"moves[{index}]") from None
        return record

    @classmethod
    def of_game(cls, game: Game, bot_names: list[str]) -> "Record":
        record = cls([Position.of(game.start)], [bot_names[bot] for bot in game.seating])
        for move in game.moves:
            record.add(move)
        return record

    def to_json(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "bots": self.bots,
            "start": self.positions[0].to_json(),
            "moves": self.texts,
        }

    @property
    def now(self) -> Position:
        return self.positions[-1]

    def add(self, move: int, text: str = "") -> None:
        self.texts.append(text or self.now.format(move))
        self.moves.append(move)
        self.positions.append(self.now.after(move))
