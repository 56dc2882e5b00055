"""A tool call in a person's words, whether the tool is Retinue's, an MCP server's or an outside agent's."""

import json
import re
from dataclasses import dataclass
from typing import Any

from desktop_app.client.views import Call
from desktop_app.ui.text import formatting

_VERBS = {
    "read_file": "Read",
    "list_files": "List files",
    "write_file": "Write",
    "edit_file": "Edit",
    "fetch_url": "Fetch",
    "shell": "Run",
    "execute": "Run",
    "run_agents": "Launch",
    "delegate_subagent": "Delegate",
    "message_agent": "Message",
    "ask_user": "Ask",
    "other": "Tool",
}
_SERVER_TOOL = re.compile(r"mcp__(.+?)__(.+)")
_WORD_GAP = re.compile(r"[_-]+|(?<=[a-z])(?=[A-Z])")
_PATHS = ("path", "file_path", "filePath")
_CODE = ("command", "pattern", *_PATHS, "url")
_PROSE = ("question", "reason", "prompt", "query")
_EDITS = (("old", "new"), ("old_string", "new_string"), ("oldString", "newString"), ("old_text", "new_text"))
_BETWEEN_EDITS = "\n…\n"


@dataclass(frozen=True, slots=True)
class Edit:
    path: str
    old: str
    new: str
    keys: tuple[str, ...]  # the arguments that it stands for


@dataclass(frozen=True, slots=True)
class CallSummary:
    title: str
    subject: str
    is_code: bool
    arguments: dict[str, Any]
    edit: Edit | None


def summarize_call(call: Call) -> CallSummary:
    arguments = _parsed(call.arguments)
    name = tool_name(call)
    if served := _SERVER_TOOL.fullmatch(name):
        return CallSummary(f"{served[1]} · {_in_words(served[2])}", _listed(arguments), False, arguments, None)
    if name == "verdict" and isinstance(arguments.get("accept"), bool):
        findings = arguments.get("findings")
        said = " ".join(map(str, findings)) if isinstance(findings, list) else ""
        return CallSummary(
            "Accept the work" if arguments["accept"] else "Reject the work", said, False, arguments, None
        )
    if name == "propose_order" and isinstance(arguments.get("steps"), list):
        return CallSummary("Propose an order", f"for {len(arguments['steps']):,} steps", False, arguments, None)
    title = _VERBS.get(name) or _in_words(name) or "Tool"
    return CallSummary(title, *_subject(title, arguments), arguments, _edit(title, arguments))


def tool_name(call: Call) -> str:
    """Return a tool's name without the MCP prefix under which an outside agent reaches Retinue's own tools."""
    return call.name.removeprefix("mcp__retinue__")


def written(value: object, indent: int | None = 2) -> str:
    return value if isinstance(value, str) else json.dumps(value, indent=indent, ensure_ascii=False)


def _parsed(arguments: str) -> dict[str, Any]:
    try:
        found = json.loads(arguments)
    except (ValueError, RecursionError):
        found = None
    return found if isinstance(found, dict) else {"arguments": arguments}


def _in_words(name: str) -> str:
    return " ".join(_WORD_GAP.sub(" ", name[:100]).split()).capitalize()


def _first_text(arguments: dict[str, Any], names: tuple[str, ...]) -> str:
    return next((value for name in names if isinstance(value := arguments.get(name), str) and value), "")


def _subject(title: str, arguments: dict[str, Any]) -> tuple[str, bool]:
    agents = arguments.get("agents")
    if isinstance(agents, list):
        return ", ".join(str(each.get("name", "") if isinstance(each, dict) else each) for each in agents[:20]), False
    if title == _VERBS["message_agent"] and "agent" in arguments:
        return f"{_first_text(arguments, ('agent',))}: {_first_text(arguments, ('text',))}", False
    if command := _first_text(arguments, ("command",)):
        return formatting.revealed(command[:1200]), True
    # An outside agent gives each call a title, which often begins with the tool's name.
    own_title = _first_text(arguments, ("title",)).removeprefix(f"{title} ").strip("`")
    if own_title and own_title != title:
        return own_title, " " not in own_title and bool(re.search(r"[./]", own_title))
    if code := _first_text(arguments, _CODE):
        return code, True
    return _first_text(arguments, _PROSE) or ("" if "old" in arguments else _listed(arguments)), False


def _listed(arguments: dict[str, Any]) -> str:
    given = [(name, value) for name, value in arguments.items() if value not in (None, "")][:6]
    return ", ".join(f"{name}: {formatting.one_line(written(value, None), 80)}" for name, value in given)


def _edit(title: str, arguments: dict[str, Any]) -> Edit | None:
    path = _first_text(arguments, _PATHS)
    if isinstance(several := arguments.get("edits"), list):
        single = [each | {"edits": None} for each in (arguments, *several) if isinstance(each, dict)]
        if parts := [part for each in single if (part := _edit("", each)) and part.old]:
            before = _BETWEEN_EDITS.join(part.old for part in parts)
            return Edit(path, before, _BETWEEN_EDITS.join(part.new for part in parts), ("edits", "old", "new"))
    for old, new in _EDITS:
        if isinstance(arguments.get(old), str) and isinstance(arguments.get(new), str):
            return Edit(path, arguments[old], arguments[new], (old, new))
    if title == "Write" and isinstance(arguments.get("content"), str):
        return Edit(path, "", arguments["content"], ("content",))
    return None
