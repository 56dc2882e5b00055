"""A tool as one provider is offered it, and the way between its own property names and the offered ones."""

import dataclasses
import functools
import itertools
import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto

from desktop_app.domain.messages import Call
from desktop_app.providers.fitting import schemas
from desktop_app.providers.http.values import Json, mapping, mappings
from desktop_app.providers.protocol import ToolSpec

_LONGEST_NAME = 64


class Dialect(Enum):
    USUAL = auto()
    CLAUDE = auto()  # a property's name is limited to a few characters
    SIMPLEST = auto()  # Gemini's subset, which is also the second try on any other server


_REFUSED_IN_A_NAME = {
    Dialect.CLAUDE: re.compile(r"[^A-Za-z0-9_.-]"),
    Dialect.SIMPLEST: re.compile(r"[^A-Za-z0-9_]|^(?=\d)"),
}


@dataclass(frozen=True, slots=True)
class Offered:
    spec: ToolSpec
    own_names: Mapping[str, str]  # by offered name, for the properties that were renamed

    def as_offered(self, call: Call) -> Call:
        return self._translated(call, {own: offered for offered, own in self.own_names.items()}, forward=True)

    def as_own(self, call: Call) -> Call:
        return self._translated(call, self.own_names, forward=False)

    def _translated(self, call: Call, names: Mapping[str, str], *, forward: bool) -> Call:
        """Rename the keys that the schema names. Those of a free-form object are data, and stay."""
        root = self.spec.parameters

        def walk(value: object, nodes: list[Json]) -> object:
            nodes = _alternatives(root, nodes)
            if nodes and isinstance(value, list):
                items = [child for node in nodes for child in (node.get("items"), *node.get("prefixItems", ()))]
                return [walk(item, mappings(items)) for item in value]
            if not nodes or not isinstance(value, dict):
                return value
            translated = {}
            for key, item in value.items():
                offered = names.get(key, key) if forward else key
                named = mappings([mapping(node.get("properties")).get(offered) for node in nodes])
                inner = named or mappings([node.get("additionalProperties") for node in nodes])
                translated[names.get(key, key) if named else key] = walk(item, inner)
            return translated

        arguments = walk(json.loads(call.arguments), [root])
        return dataclasses.replace(call, arguments=json.dumps(arguments, ensure_ascii=False))


def offered(tool: ToolSpec, dialect: Dialect) -> Offered:
    return _offered(tool.name, tool.description, json.dumps(tool.parameters), dialect)


@functools.lru_cache(maxsize=1024)
def _offered(name: str, description: str, parameters: str, dialect: Dialect) -> Offered:
    mend = schemas.simplest if dialect is Dialect.SIMPLEST else schemas.valid
    schema = mend(json.loads(parameters))
    nodes = list(schemas.subschemas(schema))
    new_names = _new_names([key for node in nodes for key in node.get("properties", ())], dialect)
    for node in nodes if new_names else ():
        if "properties" in node:
            node["properties"] = {new_names.get(key, key): child for key, child in node["properties"].items()}
        if "required" in node:
            node["required"] = [new_names.get(key, key) for key in node["required"]]
    return Offered(ToolSpec(name, description, schema), {new: own for own, new in new_names.items()})


def _new_names(names: list[str], dialect: Dialect) -> dict[str, str]:
    if dialect not in _REFUSED_IN_A_NAME:
        return {}
    taken = set(names)
    renamed = {}
    for name in dict.fromkeys(names):
        plain = _REFUSED_IN_A_NAME[dialect].sub("_", name)[:_LONGEST_NAME] or "_"
        if plain != name:
            numbered = (f"{plain[: _LONGEST_NAME - 6]}_{number}" for number in itertools.count(2))
            renamed[name] = next(each for each in itertools.chain([plain], numbered) if each not in taken)
            taken.add(renamed[name])
    return renamed


def _alternatives(root: Json, nodes: list[Json]) -> list[Json]:
    """List these schemas with all that they refer to or combine."""
    found: dict[int, Json] = {}
    waiting = list(nodes)
    while waiting:
        node = waiting.pop()
        if node and id(node) not in found:
            found[id(node)] = node
            waiting.append(schemas.resolved(root, node.get("$ref")))
            waiting += (option for key in schemas.COMBINATORS for option in node.get(key, ()))
    return list(found.values())
