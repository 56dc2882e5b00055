import json
import re

import pytest

from desktop_app.config.programs import McpServer
from desktop_app.mcp import definitions, tool_schemas

ENTRY = {"docs": {"type": "stdio", "command": "npx", "args": ["-y", "café"], "alwaysAllow": []}}


def found_in(workspace, content, configured=None):
    (workspace / ".mcp.json").write_bytes(content)
    return definitions.find(configured, workspace)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("document", [{"mcpServers": ENTRY}, {"servers": ENTRY}, ENTRY], ids=range(3))
def test_the_way_that_the_file_was_saved_changes_neither_a_server_nor_its_approval(workspace, document, encoding):
    text = json.dumps(document, indent=2, ensure_ascii=False).replace("\n", "\r\n")
    found, warnings = found_in(workspace, text.encode(encoding))
    expected = definitions.Definition("docs", McpServer(command="npx", args=("-y", "café")), True)
    assert (found["docs"].digest, found["docs"].shown, warnings) == (expected.digest, "npx -y 'café'", [])


@pytest.mark.parametrize(("text", "cause"), [('{\n"mcpServers": {},\n}', "line"), ("[1]", "should hold an object")])
def test_a_broken_file_is_named_and_the_settings_servers_stay(workspace, text, cause):
    found, (warning,) = found_in(workspace, text.encode(), {"mine": McpServer(command="x")})
    assert list(found) == ["mine"] and ".mcp.json" in warning and cause in warning


def test_the_settings_win_over_the_workspace(workspace):
    found, _ = found_in(workspace, json.dumps(ENTRY).encode(), {"docs": McpServer(command="mine")})
    assert (found["docs"].server.command, found["docs"].from_workspace) == ("mine", False)


def test_offered_names_are_valid_apart_and_hold_the_tools_own():
    taken = set()
    for server, tool in [("my server", "get.it"), ("my.server", "get it"), ("s" * 90, "get_it"), ("s" * 91, "get_it")]:
        name = tool_schemas.offered_name(server, tool, taken)
        assert re.fullmatch(r"mcp__[\w-]+__get_it", name) and len(name) <= 64 and name not in taken
        taken.add(name)


def test_a_schema_becomes_a_plain_object_at_the_top():
    schema = {"$schema": "x", "anyOf": [{"properties": {"a": {"type": "string"}}}, {"properties": {"b": {}}}]}
    assert tool_schemas.parameters(schema) == {"type": "object", "properties": {"a": {"type": "string"}, "b": {}}}


@pytest.mark.parametrize("schema", [{}, {"properties": ["a"]}, {"anyOf": 5}, {"oneOf": [None, {"properties": "a"}]}])
def test_an_empty_or_malformed_schema_is_offered_with_no_arguments(schema):
    assert tool_schemas.parameters(schema) == {"type": "object", "properties": {}}
