"""Reads a role file's list of tools, such as `Read, Bash(git diff:*), mcp__docs`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from desktop_app.common.errors import RetinueError
from desktop_app.instructions import roles

_LAUNCHING = ("run_agents", "delegate_subagent")
_CHANGING = ("write_file", "edit_file")
_CLAUDE_TOOLS = {
    "read": ("read_file",),
    "notebookread": ("read_file",),
    "glob": ("list_files",),
    "ls": ("list_files",),
    "grep": ("search",),
    "webfetch": ("fetch_url",),
    "write": ("write_file",),
    "edit": ("edit_file",),
    "multiedit": ("edit_file",),
    "notebookedit": ("edit_file",),
    "bash": ("shell",),
    "task": _LAUNCHING,
    "agent": _LAUNCHING,
    "askuserquestion": ("ask_user",),
    "sendmessage": ("message_agent",),
}
_NO_COUNTERPART = re.compile(
    r"websearch|todo(read|write)|task\w+|bashoutput|kill(bash|shell)|skill|slashcommand|(enter|exit)\w+"
    r"|lsp|toolsearch|monitor|powershell|(list|read)mcpresources?(tool)?"
)
_TAKE_PATTERNS = ("read_file", "list_files", "search", *_CHANGING, "shell", *_LAUNCHING)
# A ban would mean little if the next tool did the same.
_BANNED_WITH = {"read_file": ("read_file", "edit_file")} | dict.fromkeys(_CHANGING, _CHANGING)
_NAME = re.compile(r"[\s,]*(?P<name>[^\s,()]+)\s*")
_QUOTED = r"""'[^']*'|"[^"]*\""""
_PATTERN = re.compile(rf"(?:{_QUOTED}|\{{[^{{}}]*\}}|[^,])+")
_COMMAND_PATTERN = re.compile(rf"(?:{_QUOTED}|[^,]|(?<!\*),(?!\s))+")  # `cut -f1,2` is one command


@dataclass(slots=True)
class ToolList:
    whole: set[str] = field(default_factory=set)  # of Retinue's own
    in_part: dict[str, tuple[str, ...]] = field(default_factory=dict)  # patterns, by tool
    served: list[str] = field(default_factory=list)  # patterns for the names of MCP tools

    @classmethod
    def everything(cls) -> "ToolList":
        return cls(set(roles.EVERYTHING), served=["*"])


def read_tools(text: str, notes: list[str], *, denying: bool) -> ToolList:
    """Read the list, and add a note for what is left out. A pattern that cannot be applied never adds a right."""
    found = ToolList()
    unknown = []
    for name, specifier in _items(text):
        is_served = name.startswith(roles.SERVER_PREFIX)
        tools = _CLAUDE_TOOLS.get(name.lower(), (name.lower(),))
        if not is_served and tools[0] not in roles.EVERYTHING:
            if not _NO_COUNTERPART.fullmatch(name.lower()):
                unknown.append(name)
            continue
        patterns = _patterns(tools[0], specifier or "") if tools[0] in _TAKE_PATTERNS else ()
        if specifier not in (None, "*") and not patterns:
            outcome = "the whole tool is taken away" if denying else "it is left out"
            notes.append(f"Retinue cannot limit {name} to ({(specifier or '')[:100]}), so {outcome}.")
            if not denying:
                continue
        if is_served:
            found.served.append(name)
        elif not patterns or "*" in patterns:
            found.whole.update(tools)
        else:
            bound = _LAUNCHING if tools[0] in _LAUNCHING else tools
            for tool in _BANNED_WITH.get(tools[0], bound) if denying else bound:
                found.in_part[tool] = tuple(dict.fromkeys([*found.in_part.get(tool, ()), *patterns]))
    if unknown:
        notes.append(f"There is no such tool, so this is left out: {', '.join(unknown)[:300]}.")
    return found


def _items(text: str) -> Iterator[tuple[str, str | None]]:
    """Yield each name, with what stands in brackets after it."""
    rest = text
    while match := _NAME.match(rest):
        rest = rest[match.end() :]
        length = _bracket_length(rest) if rest.startswith("(") else 0
        yield match["name"], rest[1 : length - 1].strip() if length else None
        rest = rest[length:]
    if rest.replace(",", "").strip():
        raise RetinueError(f"Its list of tools has a stray bracket, at: {rest[:60]}")


def _bracket_length(text: str) -> int:
    depth = 0
    for match in re.finditer(rf"{_QUOTED}|[()]", text):
        depth += {"(": 1, ")": -1}.get(match[0], 0)
        if depth == 0:
            return match.end()
    raise RetinueError(f"Its list of tools has a bracket that is not closed, at: {text[:60]}")


def _patterns(tool: str, specifier: str) -> tuple[str, ...]:
    if tool == "shell":
        return tuple(filter(None, map(str.strip, _COMMAND_PATTERN.findall(specifier))))
    return tuple(filter(None, (pattern.strip(" '\"") for pattern in _PATTERN.findall(specifier))))
