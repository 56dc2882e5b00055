"""A role decides an agent's instructions and tools."""

import functools
import string
from collections.abc import Sequence

from desktop_app.paths import RESOURCES

ORCHESTRATOR, WORKER, PLANNER = "orchestrator", "worker", "planner"

_READING = ("read_file", "list_files", "search", "read_plans", "read_result", "read_diff", "ask_user", "give_up")
_PLANNING = (*_READING, "create_plan", "edit_plan")
_EVERYTHING = (*_PLANNING, "write_file", "edit_file", "shell", "run_agents", "delegate_subagent")

TOOLS_OF = {
    ORCHESTRATOR: _EVERYTHING,
    WORKER: _EVERYTHING,
    "explorer": _READING,
    "reviewer": _READING,
    PLANNER: _PLANNING,
}


def instructions(role: str, surroundings: Sequence[str], project_instructions: str) -> str:
    """The same bytes for every agent of a role in a run, so that providers can cache them.

    `surroundings` names the prompts that say where and how it works.
    """
    parts = [_resource(f"roles/{role}.md"), *map(prompt, surroundings), prompt("common")]
    if project_instructions:
        parts.append(prompt("project", instructions=project_instructions))
    return "\n\n".join(parts)


def prompt(name: str, **fields: object) -> str:
    return string.Template(_resource(f"prompts/{name}.md")).substitute(fields)


@functools.cache
def _resource(name: str) -> str:
    return (RESOURCES / name).read_text(encoding="utf-8").strip()
