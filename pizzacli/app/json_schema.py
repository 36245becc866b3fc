"""Generates the JSON Schema of position and record files, in the form in which pizzacli writes them."""

from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaMode, models_json_schema

from pizzacli import registry
from pizzacli.framework.record import RecordModel
from pizzacli.io.schema.fields import SCHEMA_KEY


class _WithoutDefaults(GenerateJsonSchema):
    """Leaves out defaults, since the models hold them as parsed values that a file could not contain."""

    def default_schema(self, schema: Any) -> Any:
        return self.generate_inner(schema["schema"])

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


def json_schema() -> dict[str, Any]:
    mode: JsonSchemaMode = "validation"
    models: list[type[BaseModel]] = [*(game.files.model for game in registry.all_games()), RecordModel]
    references, schema = models_json_schema([(model, mode) for model in models], schema_generator=_WithoutDefaults)
    definitions = schema["$defs"]
    for game in registry.all_games():
        properties = definitions[game.files.model.__name__]["properties"]
        properties["game"]["enum"] = [
            game.name,
            *(other for other, name in registry.OTHER_NAMES.items() if name == game.name),
        ]
        properties["players"].update(minItems=game.players[0], maxItems=game.players[-1])
    for model in models:
        definitions[model.__name__]["properties"][SCHEMA_KEY] = {"type": "string", "description": "Ignored."}
    *positions, record = (references[model, mode] for model in models)
    definitions["Position"] = {"oneOf": positions}
    position = {"$ref": "#/$defs/Position"}
    definitions[RecordModel.__name__]["properties"]["start"].update(position)
    return {
        "$schema": GenerateJsonSchema.schema_dialect,
        "title": "A pizzacli position or record",
        "oneOf": [position, record],
        "$defs": definitions,
    }
