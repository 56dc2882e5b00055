"""A role decides an agent's instructions and tools."""

import fnmatch
import functools
import string
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field

from desktop_app.common.paths import RESOURCES

ORCHESTRATOR = "orchestrator"
WORKER = "worker"
PLANNER = "planner"
SERVER_PREFIX = "mcp__"  # of every MCP tool's name

ALWAYS = ("read_plans", "read_result", "read_diff", "ask_user", "give_up")
READING = ("read_file", "list_files", "search", "fetch_url", *ALWAYS)
WRITING = ("write_file", "edit_file", "shell")
_PLANNING = (*READING, "create_plan", "edit_plan")
EVERYTHING = (*_PLANNING, *WRITING, "run_agents", "delegate_subagent", "wait_for", "message_agent")

_DESCRIPTION_LENGTH = 240
_MOST_DESCRIBED = 25
# Claude Code's names for models. Each is the newest of its line that has a price, so that max_cost counts it.
_ALIASES = {
    "haiku": "claude-haiku-5-5",
    "sonnet": "claude-sonnet-5-5",
    "opus": "claude-opus-5-5",
    "fable": "claude-fable-5-2",
}


@dataclass(frozen=True, slots=True)
class Role:
    name: str
    description: str
    instructions: str
    tools: tuple[str, ...]  # Retinue's own
    server_tools: tuple[str, ...] = ("*",)  # patterns for MCP tools
    denied: tuple[str, ...] = ()  # likewise
    only_safe: bool = False  # it gets no MCP tool that has side effects
    model: str | None = None
    effort: str | None = None
    # By tool, patterns for the commands, paths or roles that it is limited to, and for those that it is refused.
    only: dict[str, tuple[str, ...]] = field(default_factory=dict)
    never: dict[str, tuple[str, ...]] = field(default_factory=dict)

    def gets(self, name: str, safe: bool) -> bool:
        """Tell whether the role has this MCP tool."""
        return (safe or not self.only_safe) and _matches(name, self.server_tools) and not _matches(name, self.denied)

    def model_beside(self, parents: str) -> str | None:
        """Choose the role's model, given its parent's. Return None if it inherits that one."""
        if self.model is None or ":" in self.model:
            return self.model
        # Other servers speak Anthropic's format too, and have none of its models.
        if not parents.startswith("anthropic:claude-") or parents.startswith(f"anthropic:claude-{self.model}-"):
            return None
        return f"anthropic:{_ALIASES.get(self.model, self.model)}"


def is_claude_name(model: str) -> bool:
    return model in _ALIASES or model.startswith("claude-")


def writes(tools: Collection[str]) -> bool:
    return any(tool in tools for tool in WRITING)


def _matches(name: str, patterns: Iterable[str]) -> bool:
    """Match an MCP tool's name against patterns. The name of a server stands for all of its tools."""
    return any(fnmatch.fnmatchcase(name, pattern) or name.startswith(f"{pattern}__") for pattern in patterns)


def instructions(
    role: Role, surroundings: Sequence[str], project_instructions: str, others: Sequence[Role] = ()
) -> str:
    """Build the system prompt. It is the same for every agent of a role in a run, so that providers can cache it.

    `surroundings` names the prompts that say where and how it works, and `others` are the roles from files.
    """
    if role in (VERIFIER, ORDERER, SPLITTER):  # for which the project's own instructions are only evidence
        return role.instructions
    parts = [role.instructions, *map(prompt, surroundings), prompt("common")]
    if others:
        described = [f"- {other.name}: {_brief(other.description)}" for other in others[:_MOST_DESCRIBED]]
        if len(others) > _MOST_DESCRIBED:
            described.append(f"- Also: {', '.join(other.name for other in others[_MOST_DESCRIBED:])}")
        parts.append(prompt("roles", roles="\n".join(described)))
    if project_instructions:
        parts.append(prompt("project", instructions=project_instructions))
    return "\n\n".join(filter(None, parts))


def _brief(description: str) -> str:
    line = " ".join(description.split())
    return line if len(line) <= _DESCRIPTION_LENGTH else line[:_DESCRIPTION_LENGTH] + "…"


def prompt(name: str, **fields: object) -> str:
    return string.Template(_resource(f"prompts/{name}.md")).substitute(fields)


@functools.cache
def _resource(name: str) -> str:
    return (RESOURCES / name).read_text(encoding="utf-8").strip()


def _built_in(name: str, description: str, tools: tuple[str, ...]) -> Role:
    return Role(name, description, _resource(f"roles/{name}.md"), tools, only_safe=not writes(tools))


# Only Retinue launches one, so it is not among the roles that a model or a person can choose.
VERIFIER = _built_in(
    "verifier",
    "Judges another agent's work.",
    ("read_file", "list_files", "search", "read_diff", "read_result", "read_plans", "shell", "verdict"),
)
ORDERER = _built_in(  # likewise
    "orderer",
    "Proposes the order of a plan's steps.",
    ("read_file", "list_files", "search", "read_result", "read_plans", "propose_order"),
)
SPLITTER = _built_in(  # likewise, as the root of a run of its own
    "splitter",
    "Splits a plan into steps.",
    ("read_file", "list_files", "search", "give_up", "propose_split"),
)
BUILT_IN = {
    role.name: role
    for role in (
        _built_in(ORCHESTRATOR, "Divides a task, and launches its parts.", EVERYTHING),
        _built_in(WORKER, "Does one task, and tests it.", EVERYTHING),
        _built_in("explorer", "Answers a question by reading.", READING),
        _built_in("reviewer", "Reviews changes by reading.", READING),
        _built_in(PLANNER, "Reads the project, and writes a plan.", _PLANNING),
    )
}
