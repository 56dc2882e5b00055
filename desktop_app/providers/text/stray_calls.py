"""Finds the tool calls that a server left in a reply's text, in the forms that open models are trained on."""

import ast
import contextlib
import json
import re
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from desktop_app.providers.protocol import ToolSpec

_Found = list[tuple[str, Any]]  # each call's name and arguments
_Schemas = dict[str, dict[str, Any]]  # by tool
_MOST_CALLS = 200
# Code comes first, so that a form which it quotes is passed over.
_SCAN = re.compile(
    r"""
      ^[ \t>]*+(?:[-*+][ ]|\d{1,9}[.)][ ])?(?P<fence>`{3,20}+|~{3,20}+)[^`\n]*+$
        (?s:.*?)(?:^[ \t>]*+(?P=fence)[`~]*+[ \t\r]*+$|\Z)
    | (?P<ticks>`{1,3}+)[^\n]{1,2000}?(?P=ticks)
    | (?<=\n\n)(?>(?:(?:[ ]{4}|\t).*\n?)+)
    | (?P<tagged><tool_call>(?=\s*+(?:[{\[]|<function=|[\w.-]+\s*<arg_key>|\Z)) | <\|python_(?:tag|start)\|>
        | \[TOOL_CALLS\](?=\s*\[|[\w-]+\[ARGS\]) | <function=(?=[\w.-]+>))
    | (?P<harmony>(?:<\|start\|>assistant[ ]?)?(?:<\|channel\|>\w+[ ]|(?:assistant)?(?:commentary|analysis)[ ])?
        to=functions\.(?=[\w.-]++[^{\n]{0,80}\s*\{))
    | ^[ \t]*+(?:\[\s*)?\{\s*"(?:type"\s*:\s*"function"\s*,\s*")?name"\s*:\s*"(?P<named>[\w.-]+)"
        (?=\s*,\s*"(?:parameters|arguments)")
    | ^[ \t]*+\[(?P<called>[\w-]+)\((?=\w+=|\))
    """,
    re.VERBOSE | re.MULTILINE,
)
_BETWEEN = re.compile(
    r"(?>(?:[\s;,]|</?tool_call>|<\|(?:call|end|eom_id|eot_id|eom|eot|python_\w+|im_end)\|>|\[TOOL_CALLS\])*)"
)
_JSON = re.compile(r"(\[\s*)?\{")
_FUNCTION = re.compile(r"<function=([\w.-]+)>\s*")
_PARAMETER = re.compile(r"<parameter=([^<>\n]+)>\n?(.*?)\n?</parameter>\s*(?=<parameter=|</function>)", re.DOTALL)
_END_OF_FUNCTION = re.compile(r"\s*</function>")
_HARMONY = re.compile(r"[^{\n]{0,80}?to=functions\.([\w.-]++)[^{\n]{0,80}\s*(?=\{)")
_NAME = re.compile(r'(?:"name"\s*:\s*"|<function=|to=functions\.|<tool_call>\s*|_CALLS\]|\[(?=[\w-]+\())([\w.-]+)')
_DECODER = json.JSONDecoder(strict=False)  # small models write real line breaks in strings


@dataclass(frozen=True, slots=True)
class Stray:
    before: str  # the text ahead of the first call
    calls: _Found
    is_clear: bool  # all can be read, and the reply ends with them, so they were meant to be run


def find(text: str, tools: Sequence[ToolSpec]) -> Stray | None:
    if "<" not in text and "{" not in text and "[" not in text:
        return None
    schemas = {tool.name: tool.parameters for tool in tools}
    for mark in _SCAN.finditer(text):
        # With no tag around it, only the name of a tool tells a call from any other JSON or list.
        if mark["tagged"] or mark["harmony"] or (mark["named"] or mark["called"]) in schemas:
            before = text[: mark.start()].rstrip()
            if calls := _read_all(text, mark.start(), schemas):
                return Stray(before, calls, is_clear=True)
            name = _NAME.search(text, mark.start())
            return Stray(before, [(name[1] if name else "unnamed", {})], is_clear=False)
    return None


def _read_all(text: str, position: int, schemas: _Schemas) -> _Found:
    """Read calls from a position to the end. If anything else is there, return none."""
    calls: _Found = []
    for _ in range(_MOST_CALLS):
        position = _match(_BETWEEN, text, position).end()
        if position == len(text):
            return calls
        try:
            found, position = _reader_at(text, position)(text, position, schemas)
        except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            break
        calls += found
    return []


def _reader_at(text: str, position: int) -> Callable[[str, int, _Schemas], tuple[_Found, int]]:
    if text.startswith("<function=", position):
        return _function
    if _JSON.match(text, position):
        return _json
    return _pythonic if text.startswith("[", position) else _harmony


def _json(text: str, position: int, schemas: _Schemas) -> tuple[_Found, int]:
    """Read the form of Hermes, Qwen and Llama 3: an object with a name and arguments, or a list of them."""
    value, end = _DECODER.raw_decode(text, position)
    calls = value if isinstance(value, list) else [value]
    if not all(isinstance(call, dict) and isinstance(call.get("name"), str) for call in calls):
        raise ValueError
    return [(call["name"], call.get("arguments", call.get("parameters", {}))) for call in calls], end


def _function(text: str, position: int, schemas: _Schemas) -> tuple[_Found, int]:
    """Read `<function=NAME>`, which holds JSON for Llama, and a tag for each parameter for Qwen3-Coder."""
    opening = _match(_FUNCTION, text, position)
    name = opening[1]
    position = opening.end()
    arguments: dict[str, Any] = {}
    if text.startswith("{", position):
        arguments, position = _DECODER.raw_decode(text, position)
    while parameter := _PARAMETER.match(text, position):
        schema = schemas.get(name, {}).get("properties", {}).get(parameter[1], {})
        arguments[parameter[1]] = _typed(parameter[2], schema)
        position = parameter.end()
    return [(name, arguments)], _match(_END_OF_FUNCTION, text, position).end()


def _typed(value: str, schema: dict[str, Any]) -> Any:
    options = schema.get("anyOf", [schema])
    kinds = str([option.get("type", "object" if "$ref" in option else "string") for option in options])
    if "string" not in kinds:
        with contextlib.suppress(ValueError):
            return json.loads(value.lower() if "boolean" in kinds else value)
    return value


def _harmony(text: str, position: int, schemas: _Schemas) -> tuple[_Found, int]:
    """Read the form of gpt-oss, whether or not the server has removed its special tokens."""
    header = _match(_HARMONY, text, position)
    name = header[1] if header[1] in schemas else header[1].removesuffix("json").removesuffix("commentary")
    arguments, end = _DECODER.raw_decode(text, header.end())
    return [(name, arguments)], end


def _pythonic(text: str, position: int, schemas: _Schemas) -> tuple[_Found, int]:
    """Read the form of Llama 3.2 and 4, a list of calls in Python's syntax. Nothing is evaluated but literals."""
    end = text.rindex("]") + 1
    with warnings.catch_warnings(action="ignore"):
        tree = ast.parse(text[position:end], mode="eval").body
    calls: _Found = []
    for call in tree.elts if isinstance(tree, ast.List) else [tree]:
        if not (isinstance(call, ast.Call) and isinstance(call.func, ast.Name)) or call.args:
            raise ValueError
        arguments = {each.arg: ast.literal_eval(each.value) for each in call.keywords}
        calls.append((call.func.id, json.dumps(arguments, ensure_ascii=False)))
    return calls, end


def _match(pattern: re.Pattern[str], text: str, position: int) -> re.Match[str]:
    found = pattern.match(text, position)
    if found is None:
        raise ValueError
    return found
