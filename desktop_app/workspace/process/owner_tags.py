"""The tags that a command's processes inherit, by which any process can later tell whose they are.

An environment variable works everywhere, but a process can drop or overwrite it. So on Linux the tags are also
written into two resource limits that the kernel no longer enforces, which outlast `env -i`, setsid and a new title.
"""

import hashlib
import secrets
import sys
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass

import psutil

from desktop_app.workspace.process.capacity import process_table

_AGENT_BITS = 31
_COMMAND_FLOOR = 1 << 50  # in KiB, and so large that a program which reads the limit finds no bound in it


@dataclass(frozen=True, slots=True)
class OwnerTag:
    node: int
    agent: int
    command: int

    @classmethod
    def for_new_command(cls, node: str, agent_id: str) -> "OwnerTag":
        return cls(_digest(node), _digest(agent_id), _COMMAND_FLOOR + secrets.randbelow(_COMMAND_FLOOR))

    @property
    def variables(self) -> dict[str, str]:
        return {_variable(self.node): f"{self.agent}:{self.command}"}

    @property
    def shell_prelude(self) -> str:
        """The shell code that writes the tag into the limits. Where it cannot, the variable still holds."""
        if sys.platform != "linux":
            return ""
        owner = self.node << _AGENT_BITS | self.agent
        tagging = f"ulimit -S -x {owner}; ulimit -S -m {self.command}"
        # For what outruns the watch on its bounds: the kernel ends it first, and keeps the rest some processes.
        yielding = f"echo 1000 > /proc/self/oom_score_adj; ulimit -S -u {process_table() * 7 // 8}"
        return f"{{ {tagging}; {yielding}; }} 2>/dev/null; "

    def is_on(self, process: psutil.Process) -> bool:
        return self == _tag_on(process, self.node)


class AgentTags:
    """The tags of all commands of some agents, or with None, of a whole node."""

    def __init__(self, node: str, agent_ids: Collection[str] | None) -> None:
        self._node = _digest(node)
        self._agents = None if agent_ids is None else {_digest(agent_id) for agent_id in agent_ids}

    def is_on(self, process: psutil.Process) -> bool:
        tag = _tag_on(process, self._node)
        return tag is not None and (self._agents is None or tag.agent in self._agents)


def tags_on(process: psutil.Process, nodes: Iterable[int]) -> Iterator[OwnerTag]:
    return (tag for node in nodes if (tag := _tag_on(process, node)) is not None)


def _tag_on(process: psutil.Process, node: int) -> OwnerTag | None:
    if sys.platform == "linux":
        with suppress(psutil.AccessDenied):
            tagged_node, agent = divmod(process.rlimit(psutil.RLIMIT_LOCKS)[0], 1 << _AGENT_BITS)
            if tagged_node == node:
                return OwnerTag(node, agent, process.rlimit(psutil.RLIMIT_RSS)[0] // 1024)
    try:
        agent, command = map(int, process.environ().get(_variable(node), "").split(":"))
    except (psutil.Error, OSError, ValueError):
        return None
    return OwnerTag(node, agent, command)


def _variable(node: int) -> str:
    # The node is in the name, so that the commands of a Retinue started by a command carry both tags.
    return f"STARTED_BY_RETINUE_{node:08X}"


def _digest(name: str) -> int:
    digest = hashlib.sha256(name.encode(errors="surrogatepass")).digest()
    return int.from_bytes(digest[:4]) % ((1 << _AGENT_BITS) - 1) + 1
