"""Every tool by name, its description for a model, and the reading of a model's arguments."""

import functools
from typing import Any

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from desktop_app.common.errors import RetinueError
from desktop_app.providers.protocol import ToolSpec
from desktop_app.tools import agents, files, order, people, plans, shell, split, verdict, web
from desktop_app.tools.tool import Tool

TOOLS: dict[str, Tool[Any]] = {
    tool.name: tool
    for family in (files, shell, web, plans, agents, people, verdict, order, split)
    for tool in family.TOOLS
}


def specs(names: tuple[str, ...]) -> tuple[ToolSpec, ...]:
    return tuple(_spec(name) for name in TOOLS if name in names)


@functools.cache
def _spec(name: str) -> ToolSpec:
    schema = TOOLS[name].arguments.model_json_schema()
    return ToolSpec(name, TOOLS[name].description, _plain(schema, schema.get("$defs", {})))


def parse_arguments(tool: Tool[Any], arguments: str) -> BaseModel:
    try:
        parsed: BaseModel = tool.arguments.model_validate_json(arguments, extra="forbid")
    except ValidationError as error:
        problems = "; ".join(_explained(tool, problem) for problem in error.errors()[:5])
        raise RetinueError(f"The arguments do not fit {tool.name}, so it was not run. {problems}.") from None
    return parsed


def _explained(tool: Tool[Any], problem: ErrorDetails) -> str:
    place = ".".join(map(str, problem["loc"]))
    if problem["type"] != "extra_forbidden":
        return f"{place}: {problem['msg']}"
    whole = tool.arguments.model_json_schema()
    schema = _plain(whole, whole.get("$defs", {}))
    for key in problem["loc"][:-1]:
        schema = schema["items"] if isinstance(key, int) else schema["properties"][key]
    return f"{place}: There is no such argument, only {', '.join(schema['properties'])}"


def _plain(schema: dict[str, Any], definitions: dict[str, Any]) -> dict[str, Any]:
    """Reduce a schema to the keywords that every server accepts, with no references or nulls."""
    if "$ref" in schema:
        return _plain(definitions[schema["$ref"].rpartition("/")[2]], definitions)
    if "anyOf" in schema:
        (chosen,) = (option for option in schema["anyOf"] if option.get("type") != "null")
        return _plain(chosen, definitions) | {key: schema[key] for key in ("description",) if key in schema}
    plain: dict[str, Any] = {key: schema[key] for key in ("type", "enum", "description", "required") if key in schema}
    if "items" in schema:
        plain["items"] = _plain(schema["items"], definitions)
    if "properties" in schema:
        plain["properties"] = {name: _plain(field, definitions) for name, field in schema["properties"].items()}
    return plain
