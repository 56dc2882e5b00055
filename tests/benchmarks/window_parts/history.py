"""Fills a data folder with finished runs: one through the store's own transitions, and copies of it with new IDs."""

import collections
import re

from peewee import AutoField

from desktop_app.client.runs import starting
from desktop_app.domain.agents import Child, NewLaunch, Usage, new_id
from desktop_app.domain.messages import Call, Entry, EntryKind
from desktop_app.domain.outcomes import (
    FanOut,
)
from desktop_app.domain.statuses import LaunchKind
from desktop_app.store.agents import claims, journal, launches, transitions
from desktop_app.store.db.database import transaction
from desktop_app.store.db.tables import Agent, Equipment, Event, HistoryEntry, Launch, Run, db
from desktop_app.store.engines import engines
from tests.benchmarks.window_parts.server import TEXT

LIFE = "history"
FAILING = 40  # one in so many
ID = re.compile(r"\b[0-9a-f]{16}\b")


@transaction
def fill(session, workspace, agents, run_count):
    """Returns the runs' IDs."""
    engines.register(engines.Registration(LIFE, takes_all=True, limit=32, command_limit=2, drive=""))
    first = _run(session, workspace, agents // run_count - 1)
    stored = [_rows_of(table) for table in (Run, Equipment, Agent, HistoryEntry, Launch, Event)]
    run_ids = [first, *(_copy(stored, number)[first] for number in range(2, run_count + 1))]
    assert Agent.select().count() == agents // run_count * run_count
    return run_ids


@transaction
def long_conversation(session, workspace, messages):
    run_id = starting.start_run(session, workspace, plan_ids=[], prompt="A long talk", yes=True)
    (root,) = claims.claim(LIFE)
    journal.append(root.lease, Entry.of(EntryKind.PROMPT, root.prompt))
    for number in range(messages // 2):
        journal.append(root.lease, Entry.of(EntryKind.MESSAGE, f"And what of part {number}?"))
        journal.append(root.lease, Entry.reply(TEXT))
    transitions.complete(root.lease, TEXT)
    return run_id


def _run(session, workspace, size):
    run_id = starting.start_run(session, workspace, plan_ids=[], prompt="Earlier job 1", yes=True)
    (root,) = claims.claim(LIFE)
    journal.append(root.lease, Entry.of(EntryKind.PROMPT, root.prompt))
    journal.append(root.lease, Entry.reply(TEXT, calls=(Call("launch", "run_agents", "{}"),)))
    children = [Child(f"T{each:03} Export part {each}", "Write this part.", "explorer") for each in range(1, size + 1)]
    launch = launches.create(root.lease, NewLaunch(LaunchKind.CALL, tuple(children), "launch"))
    launches.fan_out(root.lease, FanOut(launch.id, {"explorer": ()}, {"explorer": None}))
    while (claimed := claims.claim(LIFE))[0].depth:
        for agent in claimed:
            journal.append(agent.lease, Entry.of(EntryKind.PROMPT, agent.prompt))
            journal.append_paid(agent.lease, Entry.reply(TEXT), Usage(3000, 200, 0, 0.01))
            if agent.number % FAILING:
                transitions.complete(agent.lease, TEXT)
            else:
                transitions.fail(agent.lease, "The check failed.")
    (root,) = claimed
    launches.collect(root.lease, launch.id)
    journal.append(root.lease, Entry.result("Their results.", call_id="launch"))
    journal.append(root.lease, Entry.reply(TEXT))
    transitions.complete(root.lease, TEXT)
    return run_id


def _rows_of(table):
    """The statement that inserts a row, and the rows as they are stored."""
    fields = [field for field in table._meta.sorted_fields if not isinstance(field, AutoField)]
    columns, name = ", ".join(f'"{field.column_name}"' for field in fields), table._meta.table_name
    rows = db.execute_sql(f'SELECT {columns} FROM "{name}" ORDER BY rowid').fetchall()
    return f'INSERT INTO "{name}" ({columns}) VALUES ({", ".join("?" * len(fields))})', rows


def _copy(stored, number):
    """Returns the new ID for each old one."""
    ids = collections.defaultdict(new_id)

    def renamed(text):
        return ID.sub(lambda old: ids[old[0]], text).replace("Earlier job 1", f"Earlier job {number}")

    for insert, rows in stored:
        db.cursor().executemany(insert, ([renamed(v) if isinstance(v, str) else v for v in row] for row in rows))
    return ids
