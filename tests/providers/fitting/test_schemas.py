"""An MCP tool's odd schema is mended for each provider, or that tool alone is left out."""

import json

import pytest
from jsonschema import Draft202012Validator

from desktop_app.providers.fitting.tools import Dialect, offered
from desktop_app.providers.protocol import ToolSpec
from tests.providers.talking import READ
from tests.support.strict.fixtures import SERVERS
from tests.support.strict.server import Turn, require

ROW = {"type": ["object", "null"], "properties": {"a b": {"type": "str"}, "next": {"$ref": "#/$defs/Row"}}}
ODD = ToolSpec(
    "mcp__graph__query",
    "Query.",
    {
        "type": "object",
        "$defs": {"Row": ROW},
        "required": ["$top", "absent"],
        "properties": {
            "$top": {"type": "integer", "minimum": 0, "exclusiveMinimum": True, "required": True},
            "_top": {"type": "string", "pattern": r"^\p{L}+$", "description": None},
            "same": {"$ref": "#/properties/$top"},
            "lost": {"$ref": "#/$defs/Lost"},
            "tags": {"type": "array"},
            "pair": {"type": "array", "items": [{"type": "string"}, {"type": "array"}]},
            "rows": {"type": "array", "items": {"$ref": "#/$defs/Row"}},
            "level": {"enum": [1, 2]},
            "mode": {"oneOf": [{"const": ""}, {"const": "all"}, {"type": "null"}]},
            "both": {"allOf": [{"$ref": "#/$defs/Row"}], "description": "A row."},
            "free": {"type": "object", "additionalProperties": True},
            "anything": True,
        },
    },
)
PLAIN = [ToolSpec(f"mcp__notes__n{number}", "A note.", READ.parameters) for number in range(5)]


@pytest.mark.parametrize("provider", SERVERS)
def test_an_odd_schema_is_accepted_at_once(talk, serve, provider):
    talk.tools = [READ, ODD]
    server = serve(provider)
    assert not talk.ask(server).warnings
    assert server.requests[0].tools == ["read_file", ODD.name] and not server.refusals


@pytest.mark.parametrize("dialect", Dialect)
def test_a_mended_schema_is_valid_and_keeps_every_property(dialect):
    schema = offered(ODD, dialect).spec.parameters
    Draft202012Validator.check_schema(schema)
    assert len(schema["properties"]) == len(ODD.parameters["properties"])


@pytest.mark.parametrize("provider", ["anthropic", "gemini"])
def test_renamed_arguments_reach_the_tool_under_its_own_names(talk, serve, provider):
    talk.tools = [ODD]
    server = serve(provider)
    written = {"_top_2": 5, "_top": "x", "rows": [{"a_b": "y"}], "free": {"a_b": 1}}
    (call,) = talk.ask(server, Turn(calls=((ODD.name, written),))).reply.calls
    assert json.loads(call.arguments) == {"$top": 5, "_top": "x", "rows": [{"a b": "y"}], "free": {"a_b": 1}}
    talk.ask(server)
    assert "$top" not in json.dumps(server.requests[-1].body["messages"][:-1])


@pytest.mark.parametrize(
    "words",
    [
        "Invalid schema for function 'mcp__notes__n3': too deep.",
        "tools.4.custom.input_schema: JSON schema is invalid.",
        "* GenerateContentRequest.tools[0].function_declarations[4].parameters: too many states",
        "Request contains an invalid argument.",
    ],
)
def test_a_tool_that_is_still_refused_is_left_out_by_name(talk, strict, words):
    talk.tools = [READ, *PLAIN]
    strict.rule = lambda seen: require("mcp__notes__n3" not in seen.tools, words)
    response = talk.ask(strict, Turn("Done."))
    assert ["mcp__notes__n3" in warning for warning in response.warnings] == [True]
    assert strict.requests[-1].tools == [tool.name for tool in talk.tools if tool is not PLAIN[3]]
    assert len(response.probes) == len(strict.requests) - 1
    refusals = len(strict.refusals)
    talk.tell("Again.")
    talk.ask(strict)
    assert len(strict.refusals) == refusals


@pytest.mark.parametrize("words", [f"Invalid schema for function '{ODD.name}'.", "Bad request"])
def test_a_tool_that_a_simpler_schema_saves_is_kept(talk, serve, words):
    talk.tools = [READ, ODD, *PLAIN]
    server = serve("deepseek")
    server.rule = lambda seen: require("$ref" not in json.dumps(seen.body), words)
    assert not talk.ask(server).warnings
    assert ODD.name in server.requests[-1].tools
