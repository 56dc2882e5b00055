"""What a data folder holds, with names in place of IDs, so that two runs can be compared."""

import contextlib
import json
import re
import shutil
import sqlite3
import tempfile
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from tests.durability.scenarios import PLAN_ID, verifier_name


@dataclass(frozen=True)
class Line:
    """An entry of a history. A reply has its calls, and a result has the one that it answers."""

    kind: str
    text: str
    calls: tuple
    outcome: str


@dataclass
class StoredAgent:
    status: str
    turn: int
    result: str | None
    error: str | None
    deaths: int = field(compare=False)
    history: list = field(compare=False)
    endings: list = field(compare=False)  # (turn, status) of each subagent_finished event
    unanswered: list = field(compare=False)  # calls with no result
    begun: tuple | None = field(compare=False)  # the call whose side effect is under way
    tokens: int = field(compare=False)
    branch: str | None = field(compare=False)
    copied: int = field(compare=False)  # replies that a fork has from its source, which paid for them
    kept: int = 0  # forks whose work took its place, each with one reply

    @property
    def replies(self):
        return sum(line.kind == "reply" for line in self.history)


@dataclass
class Stored:
    run_id: str | None = None
    agents: dict = field(default_factory=dict)
    records: dict = field(default_factory=dict)  # everything else that must match, by its name
    integrity: str = "ok"
    commits: list = field(default_factory=list)  # of the run's branch, which the trial reads
    worktrees: dict = field(default_factory=dict)  # the holder of each, or None, by its ID


_RECORDS = {
    "runs": "SELECT agents_created, agents_counted, pause FROM run",
    "agents": "SELECT name, parent_id FROM agent",
    "launches": "SELECT parent_id, state, delivered FROM launch",
    "asks": "SELECT agent_id, kind, state, text, answer FROM ask",
    "queued messages": "SELECT agent_id, kind, text FROM message",
    "half-streamed replies": "SELECT agent_id FROM live",
    "plans": "SELECT owner_id, title, version, on_drive, publishing_since, error FROM plan",
    "plan versions": "SELECT number, content, author, sent FROM plan_version",
    "merges": "SELECT agent_id, state, gate, old != new FROM merge_request WHERE state != 'withdrawn'",
    "turns": "SELECT agent_id, number, status, result, error FROM turn",
    "verdicts": "SELECT agent_id, turn, state, findings, note, claim, verifier_id FROM verification",
    "files judged": "SELECT agent_id, turn, files, signals FROM verification",
    "checks": "SELECT DISTINCT agent_id, passed FROM check_run WHERE passed OR shared_with = '[]'",
    "conflicts": "SELECT id, conflicts, incoming FROM agent",
}


def read(home):
    with _copy_of(home / "retinue.db") as database, _copy_of(home / "drive.db") as drive:
        if not (agents := _rows(database, "SELECT * FROM agent")):
            return Stored()
        names = {agent["id"]: _name(agent) for agent in agents}

        def plain(text):
            if not isinstance(text, str):
                return text
            text = re.sub(r"[0-9a-f]{40}\b", "COMMIT", PLAN_ID.sub("PLAN", text))
            return re.sub(r"\b[0-9a-f]{16}\b", lambda found: names.get(found[0], "?"), text)

        tables = {name: _rows(database, query) for name, query in _RECORDS.items()}
        tables["saves on the Drive"] = _rows(drive, "SELECT title, content, author FROM retinue_drive_v1")
        return Stored(
            agents[-1]["run_id"],
            {_name(agent): _agent(database, agent, plain) for agent in agents},
            {name: sorted((tuple(map(plain, row)) for row in rows), key=repr) for name, rows in tables.items()},
            database.execute("PRAGMA integrity_check").fetchone()[0],
            worktrees={tree: plain(holder) for tree, holder in _rows(database, "SELECT id, holder_id FROM tree")},
        )


def _name(agent):
    if agent["judges"]:
        return "orderer" if agent["role"] == "orderer" else verifier_name(agent["prompt"])
    return "root" if agent["parent_id"] is None else agent["name"].rpartition("@")[2]


def _agent(database, agent, plain):
    history, open_calls = [], {}
    for entry in _rows(database, "SELECT * FROM history_entry WHERE agent_id = ? ORDER BY id", agent["id"]):
        parts = defaultdict(list)
        for part in json.loads(entry["parts"]):
            parts[part["type"]].append(part)
        calls = {call["id"]: (call["name"], plain(call["arguments"])) for call in parts["call"]}
        open_calls |= calls
        about = [open_calls.pop(entry["call_id"], None)] if entry["call_id"] else calls.values()
        text = plain("".join(part["text"] for part in parts["text"]))
        history.append(
            Line(entry["kind"], text, tuple(about), parts["result"][0]["status"] if parts["result"] else "ok")
        )
    finished = "SELECT detail FROM event WHERE kind = 'subagent_finished' AND agent_id = ? ORDER BY id"
    details = [json.loads(detail) for (detail,) in _rows(database, finished, agent["id"])]
    copied = "SELECT reply FROM fork WHERE run_id = ? AND reply IS NOT NULL"
    return StoredAgent(
        status=agent["status"],
        turn=agent["turn"],
        result=plain(agent["result"]),
        error=plain(agent["error"]),
        deaths=agent["deaths"],
        history=history,
        endings=[(detail["turn"], detail["status"]) for detail in details],
        unanswered=list(open_calls.values()),
        begun=open_calls.get(agent["intent"]),
        tokens=agent["output_tokens"],
        branch=agent["branch"],
        copied=sum(count for (count,) in _rows(database, copied, agent["run_id"])) if agent["parent_id"] else 0,
        kept=sum(line.kind == "restart" and "took this step's place" in line.text for line in history),
    )


def _rows(database, query, *values):
    table = re.search(r"FROM (\w+)", query)[1]
    exists = database.execute("SELECT 1 FROM sqlite_master WHERE name = ?", [table]).fetchone()
    return database.execute(query, values).fetchall() if exists else []


@contextlib.contextmanager
def _copy_of(path):
    """Opening the file itself would repair its journal, which is the next engine's job."""
    with tempfile.TemporaryDirectory() as folder:
        for suffix in ("", "-wal", "-journal"):
            with contextlib.suppress(FileNotFoundError):
                shutil.copy(f"{path}{suffix}", folder)
        with contextlib.closing(sqlite3.connect(Path(folder) / path.name)) as database:
            database.row_factory = sqlite3.Row
            yield database
