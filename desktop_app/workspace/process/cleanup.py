"""Ends the processes that commands started, wherever they went."""

import sys
from collections.abc import Callable, Collection
from dataclasses import dataclass

import psutil

from desktop_app.workspace.process.owner_tags import AgentTags, OwnerTag

if sys.platform != "win32":
    from desktop_app.workspace.process.process_tree import ProcessTree

HAS_PROCESS_GROUPS = sys.platform != "win32"


@dataclass(frozen=True, slots=True)
class Owner:
    node: str
    agent_id: str


def end_processes(node: str, agent_ids: Collection[str] | None = None) -> None:
    """End every process that these agents' commands started, or with None, that any of this node's did."""
    if agent_ids is None or agent_ids:
        _end_all(AgentTags(node, agent_ids).is_on)


def end_command(tag: OwnerTag, pids: Collection[int]) -> None:
    """End one command's processes: those with its tag, those known by their `pids`, and their relatives."""
    _end_all(lambda process: process.pid in pids or tag.is_on(process))


def _end_all(is_tagged: Callable[[psutil.Process], bool]) -> None:
    if sys.platform != "win32":
        ProcessTree(is_tagged).end_all()
