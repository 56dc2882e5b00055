"""Reads a role from Markdown with front matter, as Claude Code's agent files have it."""

import re
from collections.abc import Iterator

from desktop_app.common.errors import RetinueError
from desktop_app.config.settings import EFFORTS, check_model
from desktop_app.instructions import roles
from desktop_app.instructions.role_tools import ToolList, read_tools
from desktop_app.instructions.roles import Role
from desktop_app.plans.syntax.front_matter import Node, read_yaml

_READ_KEYS = ("name", "description", "tools", "disallowedtools", "model", "effort", "permissionmode")
_OTHER_KEYS = ("color", "hooks", "skills", "mcpservers", "memory", "maxturns", "isolation", "background")
_KEY = re.compile(r"([\w-]+)\s*:(.*)")
_NAME = re.compile(r"[\w][\w .:-]{0,63}")


def read_role(text: str, file_stem: str) -> tuple[Role, list[str]]:
    """Parse a role file. Return the role, and a sentence for each thing in it that was left out."""
    lines = text.split("\n")
    rules = [number for number, line in enumerate(lines) if line.strip() == "---"]
    if not rules or "".join(lines[: rules[0]]).strip():
        raise RetinueError("It does not start with front matter between two lines of ---.")
    if len(rules) < 2:
        raise RetinueError("Its front matter has no closing line of ---.")
    fields = dict(_fields(lines, range(rules[0] + 1, rules[1])))
    words = {key: node.text for key, node in fields.items()}
    name = words.get("name") or file_stem
    body = "\n".join(lines[rules[1] + 1 :]).strip()
    notes = list[str]()
    if not _NAME.fullmatch(name):
        raise RetinueError("Its name should have up to 64 letters, digits, hyphens or spaces.")
    if not body:
        raise RetinueError("It has no instructions below its front matter.")
    given = _tools(fields.get("tools"), notes, denying=False) or ToolList.everything()
    refused = _tools(fields.get("disallowedtools"), notes, denying=True) or ToolList()
    usual = roles.BUILT_IN.get(name, roles.BUILT_IN[roles.WORKER])
    if words.get("permissionmode") == "plan":
        usual = roles.BUILT_IN["explorer"]
    chosen = {*given.whole, *given.in_part} - refused.whole
    tools = tuple(tool for tool in usual.tools if tool in roles.ALWAYS or tool in chosen)
    role = Role(
        name,
        description=words.get("description", "").replace("\\n", " "),
        instructions=body,
        tools=tools,
        server_tools=tuple(given.served),
        denied=tuple(refused.served),
        only_safe=usual.only_safe or (given.served == ["*"] and not roles.writes(tools)),
        model=_model(words.get("model"), notes),
        effort=_effort(words.get("effort"), notes),
        only={tool: patterns for tool, patterns in given.in_part.items() if tool not in given.whole},
        never=refused.in_part,
    )
    return role, notes


def _fields(lines: list[str], span: range) -> Iterator[tuple[str, Node]]:
    """Parse each front matter field alone, since Claude Code writes descriptions that are not valid YAML."""
    starts: list[tuple[int, str]] = []
    for number in span:
        if match := _KEY.match(lines[number].lstrip() if not starts else lines[number]):
            key = re.sub("[-_]", "", match[1].lower())
            key = "tools" if key == "allowedtools" else key  # a common slip, which must not grant every tool
            if key in (*_READ_KEYS, *_OTHER_KEYS) or not starts or starts[-1][1] != "description":
                starts.append((number, key))
    for (start, key), (stop, _) in zip(starts, [*starts[1:], (span.stop, "")], strict=False):
        value = [lines[start].partition(":")[2].strip(), *lines[start + 1 : stop]]
        if key == "description" and not value[0].startswith(("|", ">")):
            yield key, Node(start, 0, stop, 0, _unquoted("\n".join(value).strip()))
        elif key == "tools" and value[0] == "*":
            continue
        elif key in _READ_KEYS:
            yield key, read_yaml([f"value: {value[0]}", *value[1:]], start).members()["value"]


def _unquoted(text: str) -> str:
    return text[1:-1] if len(text) > 1 and text[0] == text[-1] in "\"'" else text


def _tools(node: Node | None, notes: list[str], *, denying: bool) -> ToolList | None:
    """Read a list of tools. Return None where the file makes no choice."""
    if node is None or (node.is_scalar and not node.text):
        return None
    items = [node] if node.is_scalar else node.elements()
    if node.is_mapping or not all(item.is_scalar for item in items):
        raise RetinueError(f"Its tools, at line {node.line + 1}, should be a list of names.")
    text = ", ".join(item.text for item in items)
    if text.lower() in ("*", "all", "all tools"):
        return ToolList.everything()
    return read_tools(text, notes, denying=denying)


def _effort(typed: str | None, notes: list[str]) -> str | None:
    level = (typed or "inherit").lower()
    if level in ("xhigh", "max"):  # Claude Code's, which most models lack
        return "high"
    if level not in (*EFFORTS, "inherit"):
        notes.append(f"Its effort, {level[:100]}, is not low, medium or high, so it takes the run's.")
    return level if level in EFFORTS else None


def _model(typed: str | None, notes: list[str]) -> str | None:
    if not typed or typed.lower() == "inherit":
        return None
    name = typed.lower().removesuffix("[1m]")  # Claude Code's suffix for the long context
    if roles.is_claude_name(name):
        return name
    try:
        return check_model(typed)
    except ValueError:
        notes.append(f"Its model, {typed[:100]}, is not of the form provider:name, so it takes its parent's.")
        return None
