"""The outside programs that an engine has started. One lives on while its agent is blocked or paused."""

import asyncio
import contextlib
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from desktop_app.acp.events import UsageReport
from desktop_app.common.threads import uninterrupted
from desktop_app.engine.drivers.acp.record import Record
from desktop_app.store.db.errors import StaleLeaseError

if TYPE_CHECKING:
    from desktop_app.acp.program import Program


@dataclass(slots=True)
class Running:
    program: "Program"
    record: Record
    turn: int
    take_note: Callable[[], str]  # of what the sandbox has refused it
    sent: int | None = None  # while a prompt is in flight, the last entry that it held
    interrupted: bool = False
    has_new_rules: bool = False  # of the project's, for files that it has reached since that prompt
    needs_restart: bool = False  # to read a new login
    over_budget_since: float | None = None


class Programs:
    def __init__(self) -> None:
        self.of_agent: dict[str, Running] = {}

    def is_at_work(self, agent_id: str) -> bool:
        return agent_id in self.of_agent and self.of_agent[agent_id].sent is not None

    async def end(self, agent_id: str, *, gently: bool = False) -> None:
        if running := self.of_agent.pop(agent_id, None):
            await uninterrupted(running.program.close(gently=gently))
            with contextlib.suppress(StaleLeaseError):
                for event in running.program.events:
                    if isinstance(event, UsageReport):  # reported after its answer
                        running.record.count(event)

    async def end_all(self) -> None:
        await asyncio.gather(*(self.end(agent_id, gently=True) for agent_id in list(self.of_agent)))
