"""The building blocks of the file models. They accept many spellings of a value, but no wrong value.

Letter case does not matter, numbers may be in quotes, and a list of cards may be one string ("1,2,3"). `null` stands
for a key that is left out, or for an empty slot in a storage.
"""

import numbers
import re
from collections.abc import Callable, Sequence, Sized
from typing import Annotated, Any, TypeVar, get_args

from pydantic import BaseModel, ConfigDict, Field, PlainValidator, ValidationError, WithJsonSchema, model_validator

from pizzacli import limits
from pizzacli.errors import InputError, at, join_path, quote, suggest
from pizzacli.io.text.safe import fold

T = TypeVar("T")
M = TypeVar("M", bound="FileModel")
Schema = dict[str, Any]

UNKNOWN = "?"
SCHEMA_KEY = "$schema"  # Editors use this key to find the schema.
_WHOLE = re.compile(r"[+-]?[0-9]{1,30}(\.0)?")
_LONG_LISTS = ("moves", "history", "sums")  # These grow with the length of a game.
# Keys that people guess, and the keys that they may mean.
_GUESSED_KEYS = {"roll": "die", "dice": "die", "cards": "hand", "points": "score", "score": "points", "turn": "to_move"}
_TRUTHS = dict.fromkeys(("true", "yes", "on", "1"), True) | dict.fromkeys(("false", "no", "off", "0"), False)


class FileModel(BaseModel):
    """An object in a file. Keys may be in any letter case, and null means "left out"."""

    model_config = ConfigDict(extra="forbid", defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _tidy(cls, value: Any) -> Any:
        members = tidy_keys(value, cls)
        for key, member in members.items():
            if isinstance(member, list):
                with at(key):
                    check_length(member, limits.RECORD_MOVES if key in _LONG_LISTS else limits.LIST_ITEMS)
        return members


def check_length(items: Sized, most: int) -> None:
    if len(items) > most:
        raise InputError(f"{len(items):,} items are too many; this list may have at most {most:,}")


def tidy_key(written: object) -> str:
    """Returns a key in its standard form: in lower case, with underscores."""
    return re.sub(r"[ -]", "_", fold(str(written)))


def tidy_keys(value: Any, model: type[FileModel] | None = None) -> dict[str, Any]:
    """Returns a JSON object with standard keys and without nulls. It refuses a key that the given `model` lacks."""
    if not isinstance(value, dict):
        raise InputError(f"expected an object in braces, not {quote(value)}")
    tidy: dict[str, Any] = {}
    for written, member in value.items():
        key = tidy_key(written)
        if key == SCHEMA_KEY:
            continue
        if model is not None and key not in model.model_fields:
            raise InputError(f"unknown key {quote(written)}; {_hint(key, model)}", str(written))
        if key in tidy:
            raise InputError(f"the key {quote(key)} is given twice; keep one", key)
        tidy[key] = member
    return {key: member for key, member in tidy.items() if member is not None}


def _hint(key: str, model: type[FileModel]) -> str:
    """Returns what to do about a key that the model lacks: rename it, or move it into the object that has it."""
    meant = _GUESSED_KEYS.get(key, key)
    if meant in model.model_fields:
        return suggest(meant, [meant])
    for name, field in model.model_fields.items():
        inner = (*get_args(field.annotation), field.annotation)[0]
        if isinstance(inner, type) and issubclass(inner, FileModel) and key in inner.model_fields:
            return f'it belongs under "{name}"' if inner is field.annotation else f'it belongs to one of the "{name}"'
    return suggest(key, model.model_fields)


def validate(model: type[M], value: Any) -> M:
    """Builds a model from JSON, and turns pydantic's first error into an InputError with its path."""
    try:
        return model.model_validate(value)
    except ValidationError as failure:
        error = failure.errors()[0]
        cause = error.get("ctx", {}).get("error")
        if isinstance(cause, InputError):
            raise InputError(cause.message, join_path(*error["loc"], cause.field)) from None
        if error["type"] == "missing":
            message = f'"{error["loc"][-1]}" is missing; add it'
        elif error["type"] == "list_type":
            message = f"expected a list in square brackets, not {quote(error['input'])}"
        else:
            message = error["msg"]
        raise InputError(message, join_path(*error["loc"])) from None


class Reads:
    """Annotates a field with the function that reads it, and the JSON Schema of its standard form."""

    def __init__(self, read: Callable[[Any], Any], schema: Schema) -> None:
        self._parts = (PlainValidator(read), WithJsonSchema(schema))

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> Any:
        return self._parts[0].__get_pydantic_core_schema__(source, handler)

    def __get_pydantic_json_schema__(self, schema: Any, handler: Any) -> Any:
        return self._parts[1].__get_pydantic_json_schema__(schema, handler)


def as_whole(value: Any) -> int | None:
    """Returns the whole number that 3, 3.0, "3" or an integer of NumPy stands for, or None for anything else."""
    if isinstance(value, str):
        text = fold(value).replace("\u2212", "-")
        return int(text.removesuffix(".0")) if _WHOLE.fullmatch(text) else None
    if isinstance(value, float):
        return int(value) if value.is_integer() else None
    return int(value) if isinstance(value, numbers.Integral) and not isinstance(value, bool) else None


def read_whole(value: Any, low: int, high: int) -> int:
    number = as_whole(value)
    if number is None or not low <= number <= high:
        raise InputError(f"expected a whole number from {low:,} to {high:,}, not {quote(value)}")
    return number


def whole(low: int, high: int) -> Reads:
    """Annotates a field as a whole number from `low` to `high`."""
    return Reads(lambda value: read_whole(value, low, high), {"type": "integer", "minimum": low, "maximum": high})


def read_word(value: Any, words: Sequence[str]) -> int:
    """Returns the index of the value among the words, or raises InputError."""
    word = re.sub(r"[ _]", "-", fold(value)) if isinstance(value, str) else None
    if word not in words:
        raise InputError(f"{quote(value)} is not allowed here; {suggest(value, words)}")
    return words.index(word)


def one_of(words: Sequence[str]) -> Reads:
    """Annotates a field as one of the words. The field's value is the word's index."""
    return Reads(lambda value: read_word(value, words), {"enum": list(words)})


def read_bool(value: Any) -> bool:
    truth = _TRUTHS.get(fold(str(value))) if isinstance(value, str | int) else None
    if truth is None:
        raise InputError(f"expected true or false, not {quote(value)}")
    return truth


def read_text(value: Any, longest: int) -> str:
    if not isinstance(value, str):
        raise InputError(f"expected text in double quotes, not {quote(value)}")
    if len(value) > longest:
        raise InputError(f"this text is over the limit of {longest:,} characters")
    return value


def read_id(value: Any) -> str | int | float:
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        raise InputError(f"expected text or a number, not {quote(value)}")
    return value


def text(longest: int) -> Reads:
    """Annotates a field as text of at most so many characters."""
    return Reads(lambda value: read_text(value, longest), {"type": "string", "maxLength": longest})


def read_list(value: Any, read: Callable[[Any], T]) -> list[T]:
    """Reads each item of a list, or of a text in which commas or semicolons separate the items."""
    if isinstance(value, str):
        value = [item.strip() for item in re.split("[,;]", value) if item.strip()]
    if not isinstance(value, list | tuple):
        raise InputError(f"expected a list in square brackets, not {quote(value)}")
    check_length(value, limits.RECORD_MOVES)
    items = []
    for index, item in enumerate(value):
        with at(index):
            items.append(read(item))
    return items


def is_unknown(value: Any) -> bool:
    return isinstance(value, str) and value.strip() == UNKNOWN


def unchecked(schema: Schema) -> Reads:
    """Annotates a field that is passed through unchecked, since reading it needs the rest of the position."""
    return Reads(lambda value: value, schema)


def options(model: type[M]) -> Any:
    """Returns the field for a game's options, which all have their defaults if the key is left out."""
    return Field(default_factory=lambda: model.model_validate({}), description="The game's options.")


def list_of(item: Schema) -> Schema:
    return {"type": "array", "items": item}


def either(*schemas: Schema) -> Schema:
    return {"anyOf": list(schemas)}


COUNT: Schema = {"type": "integer", "minimum": 0}
TEXT: Schema = {"type": "string"}

Bool = Annotated[bool, Reads(read_bool, {"type": "boolean"})]
Points = Annotated[int, whole(0, limits.POINTS)]
MoveText = Annotated[str, text(limits.MOVE_LENGTH)]
SeatName = Annotated[Any, unchecked(either({"type": "integer", "minimum": 1}, TEXT))]
