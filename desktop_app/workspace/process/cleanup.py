"""Ending the processes that commands started, wherever they went."""

import sys
from collections.abc import Callable, Collection
from dataclasses import dataclass

import psutil

from desktop_app.workspace.process.owner_tags import AgentMarks, Mark

if sys.platform != "win32":
    from desktop_app.workspace.process.process_tree import Hunt

HAS_PROCESS_GROUPS = sys.platform != "win32"


@dataclass(frozen=True, slots=True)
class Owner:
    node: str
    agent_id: str


def end_processes(node: str, agent_ids: Collection[str] | None = None) -> None:
    """End every process that these agents' commands started, or with None, that any of this node's did."""
    if agent_ids is None or agent_ids:
        _end_all(AgentMarks(node, agent_ids).is_on)


def end_command(mark: Mark, pids: Collection[int]) -> None:
    """End one command's processes: those with its mark, those known by their `pids`, and their kin."""
    _end_all(lambda process: process.pid in pids or mark.is_on(process))


def _end_all(is_marked: Callable[[psutil.Process], bool]) -> None:
    if sys.platform != "win32":
        Hunt(is_marked).end_all()
