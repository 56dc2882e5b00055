"""Reads a role from Markdown with front matter, as Claude Code's agent files have it."""

import re
from collections.abc import Iterable, Iterator

from desktop_app import roles
from desktop_app.errors import RetinueError
from desktop_app.plans.front_matter import Node, read_yaml
from desktop_app.roles import Role
from desktop_app.settings import check_model

_CLAUDE_TOOLS = {
    "read": ("read_file",),
    "notebookread": ("read_file",),
    "glob": ("list_files",),
    "ls": ("list_files",),
    "grep": ("search",),
    "write": ("write_file",),
    "edit": ("edit_file",),
    "multiedit": ("edit_file",),
    "notebookedit": ("edit_file",),
    "bash": ("shell",),
    "task": ("run_agents", "delegate_subagent"),
    "agent": ("run_agents", "delegate_subagent"),
    "askuserquestion": ("ask_user",),
}
_NO_COUNTERPART = re.compile(
    r"web(fetch|search)|todo(read|write)|task\w+|bashoutput|kill(bash|shell)|skill|slashcommand|(enter|exit)\w+"
    r"|lsp|toolsearch|sendmessage|monitor|powershell|(list|read)mcpresources?(tool)?"
)
_READ_KEYS = ("name", "description", "tools", "disallowedtools", "model", "permissionmode")
_OTHER_KEYS = ("color", "hooks", "skills", "mcpservers", "memory", "maxturns", "effort", "isolation", "background")
_KEY = re.compile(r"([\w-]+)\s*:(.*)")
_TOOL = re.compile(r"([^\s,()]+)\s*(?:\([^)]*\))?")  # Bash(git diff:*) names the tool Bash
_NAME = re.compile(r"[\w][\w .:-]{0,63}")


def read_role(text: str, file_stem: str) -> tuple[Role, list[str]]:
    """The role, and a sentence for each thing in it that was left out."""
    lines = text.split("\n")
    rules = [number for number, line in enumerate(lines) if line.strip() == "---"]
    if not rules or "".join(lines[: rules[0]]).strip():
        raise RetinueError("It does not start with front matter between two lines of ---.")
    if len(rules) < 2:
        raise RetinueError("Its front matter has no closing line of ---.")
    fields = dict(_fields(lines, range(rules[0] + 1, rules[1])))
    words = {key: node.text for key, node in fields.items()}
    name, body, notes = words.get("name") or file_stem, "\n".join(lines[rules[1] + 1 :]).strip(), list[str]()
    if not _NAME.fullmatch(name):
        raise RetinueError("Its name should have up to 64 letters, digits, hyphens or spaces.")
    if not body:
        raise RetinueError("It has no instructions below its front matter.")
    own, patterns = _tools(_listed(fields.get("tools")), notes)
    refused, denied = _tools(_listed(fields.get("disallowedtools")) or [], notes)
    usual = roles.BUILT_IN.get(name, roles.BUILT_IN[roles.WORKER])
    if words.get("permissionmode") == "plan":
        usual = roles.BUILT_IN["explorer"]
    tools = [tool for tool in usual.tools if tool in roles.ALWAYS or (tool in own and tool not in refused)]
    only_safe = usual.only_safe or (patterns == ["*"] and not roles.writes(tools))
    description = words.get("description", "").replace("\\n", " ")
    model = _model(words.get("model"), notes)
    return Role(name, description, body, tuple(tools), tuple(patterns), tuple(denied), only_safe, model), notes


def _fields(lines: list[str], span: range) -> Iterator[tuple[str, Node]]:
    """Each is read alone: Claude Code writes a description unquoted, over lines and with colons, which is not YAML."""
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


def _listed(node: Node | None) -> list[str] | None:
    """None where the file makes no choice."""
    if node is None or (node.is_scalar and node.text.lower() in ("", "*", "all", "all tools")):
        return None
    if node.is_mapping:
        raise RetinueError(f"Its tools, at line {node.line + 1}, should be a list of names.")
    texts = [node.text] if node.is_scalar else [item.text for item in node.elements()]
    return None if texts == ["*"] else _TOOL.findall(", ".join(texts))


def _tools(names: Iterable[str] | None, notes: list[str]) -> tuple[list[str], list[str]]:
    """Retinue's own, and patterns for those of MCP servers."""
    if names is None:
        return list(roles.EVERYTHING), ["*"]
    own, patterns, unknown = list[str](), [], []
    for name in names:
        if name.startswith(roles.SERVER_PREFIX):
            patterns.append(name)
        elif name.lower() in (*roles.EVERYTHING, *_CLAUDE_TOOLS):
            own += _CLAUDE_TOOLS.get(name.lower(), [name.lower()])
        elif not _NO_COUNTERPART.fullmatch(name.lower()):
            unknown.append(name)
    if unknown:
        notes.append(f"There is no such tool, so this is left out: {', '.join(unknown)[:300]}.")
    return own, patterns


def _model(typed: str | None, notes: list[str]) -> str | None:
    if not typed or typed.lower() == "inherit":
        return None
    if roles.is_claude_name(name := typed.lower().removesuffix("[1m]")):  # Claude Code's mark for the long context
        return name
    try:
        return check_model(typed)
    except ValueError:
        notes.append(f"Its model, {typed[:100]}, is not of the form provider:name, so it takes its parent's.")
        return None
