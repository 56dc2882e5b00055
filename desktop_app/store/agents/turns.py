"""Keeps the record of each settled turn."""

from collections.abc import Sequence

from desktop_app.store.db import sql
from desktop_app.store.db.tables import Turn

_EARLIER = "FROM turn WHERE agent_id = agent.id"
_ENTRIES = "FROM history_entry WHERE agent_id = agent.id"
_USAGE = ("input_tokens", "output_tokens", "cached_tokens", "cost")
_COLUMNS = {
    "run_id": "run_id",
    "agent_id": "id",
    "number": "turn",
    **{name: name for name in ("status", "result", "error", "started_at", "settled_at", "running_seconds")},
    **{name: f"{name} - (SELECT coalesce(sum({name}), 0) {_EARLIER})" for name in _USAGE},
    "prompt_id": f"""(SELECT min(id) {_ENTRIES} AND kind IN ('prompt', 'message')
                      AND id > (SELECT coalesce(max(last_entry_id), 0) {_EARLIER}))""",
    "last_entry_id": f"(SELECT max(id) {_ENTRIES})",
    '"commit"': """(SELECT max("new") FROM merge_request
                    WHERE agent_id = agent.id AND turn = agent.turn AND state = 'merged' AND "new" != "old")""",
}
_RECORD = f"INSERT INTO turn ({', '.join(_COLUMNS)}) SELECT {', '.join(_COLUMNS.values())} FROM agent WHERE"


def record(agent_ids: Sequence[str]) -> None:
    """Copy the turns that these agents have just settled, inside that transaction."""
    sql.run(f"{_RECORD} {sql.one_of('id', agent_ids)}", *agent_ids)


def of_agent(agent_id: str) -> list[Turn]:
    return sql.select(Turn, "agent_id = ? ORDER BY number", agent_id)


def seconds_before(agent_id: str, number: int) -> float:
    """Add up the time of an agent's turns before this one."""
    query = "SELECT coalesce(sum(settled_at - started_at), 0) FROM turn WHERE agent_id = ? AND number < ?"
    return float(sql.rows(query, agent_id, number)[0][0])


def errors(run_id: str, length: int) -> dict[tuple[str, int], str]:
    """Read the start of each error in a run, by its agent's ID and its turn's number."""
    query = "SELECT agent_id, number, substr(error, 1, ?) FROM turn WHERE run_id = ? AND error IS NOT NULL"
    return {(agent_id, number): error for agent_id, number, error in sql.rows(query, length, run_id)}
