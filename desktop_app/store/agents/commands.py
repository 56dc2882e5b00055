"""Records the commands that really ran."""

from desktop_app.domain.agents import Lease
from desktop_app.store.agents import leases
from desktop_app.store.db import sql
from desktop_app.store.db.database import grouped_transaction
from desktop_app.store.db.tables import Agent, CommandRun

REPORTED = "reported"  # as a source: an outside agent's own, which Retinue did not see
OWN_SOURCES = ("command", REPORTED)


@grouped_transaction
def record(
    lease: Lease, source: str, text: str, exit_code: int | None, output: str, seconds: float, ended_for: str = ""
) -> None:
    leases.hold(lease)
    sql.insert(
        CommandRun,
        run_id=lease.run_id,
        agent_id=lease.agent_id,
        turn=sql.get(Agent, lease.agent_id).turn,
        source=source,
        text=text,
        exit_code=exit_code,
        ended_for=ended_for,
        output=output,
        seconds=seconds,
    )


def of_agent(agent_id: str) -> list[CommandRun]:
    return sql.select(CommandRun, "agent_id = ? ORDER BY id", agent_id)


def own_since(agent_id: str, entry_id: int) -> list[CommandRun]:
    """List an agent's own commands, but for those of the turns that had ended before an entry."""
    ended = "SELECT coalesce(max(number), 0) FROM turn WHERE agent_id = ? AND last_entry_id < ?"
    ran = sql.select(CommandRun, f"agent_id = ? AND turn > ({ended}) ORDER BY id", agent_id, agent_id, entry_id)
    return [command for command in ran if command.source in OWN_SOURCES]
