"""Mends the JSON Schemas that providers refuse. A tool's server still checks a call against its own schema."""

import contextlib
import json
import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import unquote

from desktop_app.providers.http.values import Json, mapping, mappings, string

COMBINATORS = ("allOf", "anyOf", "oneOf")
_DEFINITIONS = ("$defs", "definitions")
_BY_NAME = ("properties", "patternProperties", *_DEFINITIONS)
_LISTS = (*COMBINATORS, "prefixItems")
_SINGLE = ("items", "additionalProperties", "not", "contains", "propertyNames", "if", "then", "else")
_DROPPED = ("$schema", "$id", "id", "$anchor", "additionalItems")
_TYPES = {
    **{name: name for name in ("string", "number", "integer", "boolean", "array", "object", "null")},
    "str": "string",
    "float": "number",
    "int": "integer",
    "bool": "boolean",
    "list": "array",
    "dict": "object",
}
_BOUNDS = {"exclusiveMinimum": "minimum", "exclusiveMaximum": "maximum"}
_KEPT_BY_TYPE = {
    "number": ("minimum", "maximum"),
    "integer": ("minimum", "maximum"),
    "array": ("minItems", "maxItems"),
}
_ANY = ("string", "number", "boolean", "object")
_DEEPEST = 30
_MOST_COPIES = 200  # of definitions in one schema, which could otherwise double it at each level


def valid(schema: Json, *, inline: bool = False) -> Json:
    """Make a schema valid JSON Schema 2020-12, with `items` for each array. `inline` replaces every reference."""
    copies = 0

    def mend(node: object, path: tuple[str, ...]) -> Json:
        nonlocal copies
        if not isinstance(node, dict) or len(path) > _DEEPEST:
            return {}
        reference = node.get("$ref")
        if "$ref" in node and (inline or not _is_definition(schema, reference)):
            beside = {key: value for key, value in node.items() if key != "$ref"}
            target = resolved(schema, reference)
            copies += 1
            if reference in path or copies > _MOST_COPIES:
                target = {key: target[key] for key in ("type", "description") if key in target}
            return mend(target | beside, (*path, string(reference)))
        path = (*path, "")
        mended = _with_valid_keywords(node)
        for key, value in mended.items():
            if key in _BY_NAME:
                children = {} if inline and key in _DEFINITIONS else mapping(value)
                mended[key] = {name: mend(child, path) for name, child in children.items()}
            elif key in _LISTS:
                mended[key] = [mend(child, path) for child in mappings(value)] or [{}]
            elif key in _SINGLE and not (key == "additionalProperties" and isinstance(value, bool)):
                mended[key] = mend(value, path)
        return mended

    return mend(schema, ())


def simplest(schema: Json) -> Json:
    """Reduce a schema to the subset that Gemini takes. Values that it cannot list are named in the description."""
    simple = _simplified({"properties": {}} | valid(schema, inline=True) | {"type": "object"})
    return {"properties": {}} | simple


def resolved(root: Json, reference: object) -> Json:
    """Follow a reference within a schema. One that leads nowhere allows anything."""
    if not string(reference).startswith("#"):
        return {}
    node: Any = root
    try:
        for step in unquote(string(reference)).split("/")[1:]:
            node = node[int(step)] if isinstance(node, list) else node[step.replace("~1", "/").replace("~0", "~")]
    except (LookupError, ValueError, TypeError):
        return {}
    return mapping(node)


def subschemas(schema: Json) -> Iterator[Json]:
    """Yield a valid schema, and every schema inside it."""
    yield schema
    children = [
        *(child for key in _BY_NAME for child in schema.get(key, {}).values()),
        *(child for key in _LISTS for child in schema.get(key, ())),
        *(schema.get(key) for key in _SINGLE),
    ]
    for child in mappings(children):
        yield from subschemas(child)


def _is_definition(root: Json, reference: object) -> bool:
    return bool(re.fullmatch(r"#/(\$defs|definitions)/[\w.-]+", string(reference)) and resolved(root, reference))


def _with_valid_keywords(node: Json) -> Json:
    mended = {
        key: value
        for key, value in node.items()
        if key not in _DROPPED and (value is not None or key in ("default", "const"))
    }
    types = list(dict.fromkeys(_TYPES.get(string(name).lower()) for name in _listed(mended.get("type"))))
    if types and all(types):
        mended["type"] = types if len(types) > 1 else types[0]
    else:
        mended.pop("type", None)
    if isinstance(mended.get("items"), list):  # an older draft's tuple
        mended["items"] = {"anyOf": mended["items"]}
    if "array" in types:
        mended.setdefault("items", {})
    for key in ("required", "enum", "examples"):  # an older draft has `required: true` on the property itself
        if not (isinstance(mended.get(key), list) and mended[key]):
            mended.pop(key, None)
    if "required" in mended:
        mended["required"] = list(dict.fromkeys(filter(string, mended["required"])))
    for key, bound in _BOUNDS.items():
        if isinstance(mended.get(key), bool) and mended.pop(key) and bound in mended:
            mended[key] = mended.pop(bound)
    if "pattern" in mended and not _is_pattern(mended["pattern"]):
        del mended["pattern"]
    return mended


def _is_pattern(pattern: Any) -> bool:
    with contextlib.suppress(re.error, TypeError, OverflowError, RecursionError):
        return bool(re.compile(pattern))
    return False


def _listed(value: object) -> list[Any]:
    if value is None:
        return []
    return value if isinstance(value, list) else [value]


def _simplified(node: Json) -> Json:
    for part in node.get("allOf", ()):
        node = _merged(part, {key: value for key, value in node.items() if key != "allOf"})
    options = node.get("anyOf") or node.get("oneOf")
    values = [node["const"]] if "const" in node else [value for value in node.get("enum", ()) if value is not None]
    types = [name for name in _listed(node.get("type")) if name != "null"] or _implied_types(node, values)
    if options and not ("properties" in node and "object" in types):
        shared = {key: value for key, value in node.items() if key not in ("anyOf", "oneOf")}
        return _one_of([_simplified(_merged(shared, option)) for option in options if option.get("type") != "null"])
    for option in options or ():
        node = node | {"properties": option.get("properties", {}) | node["properties"]}
    return _one_of([_of_type(node, name, values) for name in types])


def _merged(first: Json, second: Json) -> Json:
    merged = first | second
    if "properties" in merged:
        merged["properties"] = first.get("properties", {}) | second.get("properties", {})
    return merged | {"required": [*first.get("required", ()), *second.get("required", ())]}


def _implied_types(node: Json, values: list[Any]) -> list[str]:
    if "properties" in node or "items" in node:
        return ["object" if "properties" in node else "array"]
    return list(dict.fromkeys(_TYPES.get(type(value).__name__, "string") for value in values) or _ANY)


def _one_of(options: list[Json]) -> Json:
    flat = [inner for option in options for inner in option.get("anyOf", [option])]
    return {"anyOf": flat} if len(flat) > 1 else next(iter(flat), {"type": "string"})


def _of_type(node: Json, name: str, values: list[Any]) -> Json:
    simple: Json = {"type": name} | {key: node[key] for key in _KEPT_BY_TYPE.get(name, ()) if key in node}
    description = string(node.get("description"))
    if values and name == "string" and all(map(string, values)):
        simple["enum"] = values
    elif values:
        description = f"{description} One of: {json.dumps(values, ensure_ascii=False)}.".lstrip()
    if name == "array":
        simple["items"] = _simplified(node.get("items", {}))
    if name == "object" and node.get("properties"):
        simple["properties"] = {key: _simplified(child) for key, child in node["properties"].items()}
        if required := [key for key in dict.fromkeys(node.get("required", ())) if key in node["properties"]]:
            simple["required"] = required
    return simple | ({"description": description} if description else {})
