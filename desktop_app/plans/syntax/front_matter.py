"""Finds a file's YAML front matter, and reads it with the position of every value."""

import re
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from desktop_app.plans.limits import check_depth, check_steps
from desktop_app.plans.outline import PlanError

if TYPE_CHECKING:
    import yaml

_LINES_ABOVE = 20
_KEY = re.compile(r"[\"']?[A-Za-z_][\w-]*[\"']?\s*:(?:\s|$)")
TODOS_KEY = re.compile(r"[\"']?todos[\"']?\s*:")
# YAML rejects these or counts them as line ends. A space keeps every column in place.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\xa0\u2028\u2029\ud800-\udfff\ufeff\ufffe\uffff]")
_TAB_WIDTHS = (2, 4, 8)


class BrokenYamlError(PlanError):
    pass


@dataclass(slots=True)
class Node:
    line: int
    column: int
    end_line: int
    end_column: int
    text: str = ""
    children: list["Node"] = field(default_factory=list)  # a mapping's keys and values alternate
    is_mapping: bool = False
    is_scalar: bool = False
    is_inline: bool = False

    def members(self) -> dict[str, "Node"]:
        pairs = zip(self.children[::2], self.children[1::2], strict=True) if self.is_mapping else ()
        return {key.text: value for key, value in pairs}

    def elements(self) -> list["Node"]:
        return [] if self.is_mapping else self.children


def find_front_matter(lines: list[str]) -> range:
    """Find the front matter's lines, both rules included. Below a title it counts only if it has `todos`."""
    for start, line in enumerate(lines[:_LINES_ABOVE]):
        if line.startswith(("```", "~~~")):
            break
        if line.strip() != "---":
            continue
        end = next((n for n in range(start + 1, len(lines)) if lines[n].rstrip() in ("---", "...")), len(lines))
        body = [line for line in lines[start + 1 : end] if line.strip() and not line.startswith("#")]
        if not body or not _KEY.match(body[0]):
            continue
        at_top = not "".join(lines[:start]).strip()
        if any(TODOS_KEY.match(line) for line in body) or (at_top and end < len(lines)):
            return range(start, min(end + 1, len(lines)))
    return range(0)


def read_front_matter(lines: list[str], span: range) -> Node:
    closed = len(span) > 1 and lines[span[-1]].rstrip() in ("---", "...")
    return read_yaml(lines[span.start + 1 : span.stop - closed], span.start + 1)


def read_yaml(lines: list[str], first_line: int) -> Node:
    """Parse YAML into nodes with positions. Tabs, which YAML forbids as indentation, are tried at several widths."""
    errors = []
    for width in _TAB_WIDTHS if any(line.lstrip(" ").startswith("\t") for line in lines) else _TAB_WIDTHS[:1]:
        try:
            return _parse(lines, [_expand_indent(_UNSAFE.sub(" ", line), width) for line in lines], first_line)
        except BrokenYamlError as error:
            errors.append(error)
    raise errors[0]


def _expand_indent(line: str, width: int) -> str:
    words = line.lstrip(" \t")
    return line[: len(line) - len(words)].expandtabs(width) + words


def _parse(lines: list[str], expanded: list[str], first_line: int) -> Node:
    import yaml

    added = [len(new) - len(old) for old, new in zip(lines, expanded, strict=True)] + [0, 0]
    open_nodes = [Node(first_line, 0, first_line, 0)]
    try:
        # Events, unlike a loader, expand no alias and build no object.
        for event in yaml.parse("\n".join(expanded), getattr(yaml, "CSafeLoader", yaml.SafeLoader)):
            start = event.start_mark
            end = event.end_mark
            assert start and end  # only hand-made events lack marks
            if isinstance(event, yaml.AliasEvent):
                raise PlanError(
                    f"The front matter has a YAML alias at line {first_line + start.line + 1}, so write the value out."
                )
            if isinstance(event, yaml.CollectionEndEvent):
                open_nodes.pop()
            elif isinstance(event, yaml.NodeEvent):
                node = Node(
                    first_line + start.line,
                    start.column - added[start.line],
                    first_line + end.line,
                    end.column - added[end.line],
                )
                open_nodes[-1].children.append(node)
                check_steps(len(open_nodes[-1].elements()))  # here, so that the rest of a huge list is not read
                if isinstance(event, yaml.ScalarEvent):
                    node.is_scalar = True
                    node.text = "" if not event.style and event.value in ("null", "~") else event.value.strip()
                elif isinstance(event, yaml.CollectionStartEvent):
                    node.is_mapping = isinstance(event, yaml.MappingStartEvent)
                    node.is_inline = bool(event.flow_style)
                    open_nodes.append(node)
                    check_depth(len(open_nodes) - 1, node.line)
    except yaml.MarkedYAMLError as error:
        raise BrokenYamlError(_describe(error, first_line)) from None
    return next(iter(open_nodes[0].children), open_nodes[0])


def _describe(error: "yaml.MarkedYAMLError", first_line: int) -> str:
    line = first_line + 1 + (error.problem_mark.line if error.problem_mark else 0)
    begun = first_line + 1 + error.context_mark.line if error.context_mark else line
    origin = f", {error.context} from line {begun}" if begun != line else ""
    return f"The YAML front matter is broken at line {line}: {error.problem}{origin}."
