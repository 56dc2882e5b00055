"""A clean, single-threaded process that imports the engine once, and forks each of its lives.

It reads one order a line, as JSON, and answers each with the life's exit status. A life is the engine together with
the person at the window, and kills itself at the commit or the swap of a ref that the order names.
"""

import asyncio
import gc
import json
import os
import signal
import sys
import threading
import traceback
from collections import Counter
from pathlib import Path

import peewee

from desktop_app.client.queries import reading
from desktop_app.client.runs import starting, steering
from desktop_app.client.views import AskKind
from desktop_app.engine.service import Engine
from desktop_app.providers import keys
from desktop_app.store import feed
from desktop_app.store.db import database
from desktop_app.store.feed import Kind
from desktop_app.store.runs import runs
from desktop_app.workspace import sandbox
from desktop_app.workspace.git.plumbing import references
from desktop_app.workspace.sandbox.launcher import LAUNCHER
from tests.durability.catalogue import SCENARIOS
from tests.durability.trial import isolate_environment
from tests.support.rig import Rig
from tests.support.warming import warm_up

_UNTIMED = {"show_progress", "record_running_time"}  # they come by the clock, and nothing acts on them
_LIFE_SECONDS = 90


class Commits:
    """Wraps every commit, the Drive's too, and every swap of a git ref, and names those that change something.

    A name is the transaction's function, the agents that it concerns, and a count. Unlike a number, it holds however
    the agents and the publisher interleave.
    """

    def __init__(self, trail, kill_at):
        self._trail, self._kill_at = trail, kill_at
        self._counts, self._last_event = Counter(), 0
        begin, commit = peewee.SqliteDatabase.begin, peewee.SqliteDatabase.commit
        swap = references._update

        def watched_begin(database, *arguments, **options):
            begin(database, *arguments, **options)
            database.changes_at_begin = database.connection().total_changes

        def watched_swap(location, refs, instructions):
            name = self._name_of_swap(refs[0], instructions[0].split()[0])
            self._pass("before", name)
            swap(location, refs, instructions)
            self._pass("after", name)

        def watched_commit(database):
            name = self._name(database)
            self._pass("before", name)
            commit(database)
            self._pass("after", name)

        peewee.SqliteDatabase.begin, peewee.SqliteDatabase.commit = watched_begin, watched_commit
        references._update = watched_swap

    def _name_of_swap(self, ref, verb):
        if not Path(".git").exists():  # a plain folder's recording
            name = self._numbered(f"recording.{ref.rpartition('/')[2]}")
            return name if name.endswith("#1") else None  # how many follow depends on how often the run falls idle
        owner = "agent" if "--" in ref else "run" if ref.startswith("refs/heads/") else "kept"
        return self._numbered(f"{verb}_ref {owner}")

    def _name(self, database):
        if database.connection().total_changes == database.changes_at_begin:
            return None
        if "drive.db" in database.database:
            name = "drive_write"
        elif (write := _outermost_transaction()) is None:
            name = "migration"
        elif write.__name__ in _UNTIMED:
            return None
        else:
            function = f"{write.__module__.rpartition('.')[2]}.{write.__qualname__.replace('.<locals>', '')}"
            name = " ".join([function, *self._agents_concerned(database)])
        return self._numbered(name)

    def _numbered(self, name):
        self._counts[name] += 1
        return f"{name} #{self._counts[name]}"

    def _agents_concerned(self, database):
        rows = database.execute_sql(
            "SELECT event.id, name, depth FROM event JOIN agent ON agent.id = agent_id WHERE event.id > ? ORDER BY 1",
            [self._last_event],
        ).fetchall()
        self._last_event = rows[-1][0] if rows else self._last_event
        return [name.rpartition("@")[2] if depth else "root" for _, name, depth in rows[:1]]

    def _pass(self, side, name):
        if name is None:
            return
        if f"{side} {name}" == self._kill_at:
            os.kill(os.getpid(), signal.SIGKILL)
        if side == "after":
            self._trail.append(name)


def _outermost_transaction():
    frames = [frame for frame, _ in traceback.walk_stack(None) if frame.f_code.co_name == "committed"]
    return frames[-1].f_locals["write"] if frames else None


def attend(rig, scenario):
    """What the person does. It goes by what is stored, as they would by what the window shows."""
    for ask in reading.inbox():
        if (first := scenario.answers_after.get(ask.agent_name)) and rig.status(first) != "completed":
            continue
        for message in scenario.messages:
            if message.on_ask_of == ask.agent_name.rpartition("@")[2]:
                _send_once(rig, rig.agent(message.to).id, message.text)
        if steer := scenario.steers.get(ask.agent_name.rpartition("@")[2]):
            steer(rig)
        if ask.kind == AskKind.LAUNCH:
            starting.approve_launch(rig.session, ask.launch_id)
        elif ask.kind == AskKind.COMMAND:
            steering.allow(rig.session, ask.id)
        else:
            steering.answer(rig.session, ask.id, "Blue.")


def _send_once(rig, agent_id, text):
    if text not in [*reading.live(agent_id).queued, *(entry.text for entry in reading.transcript(agent_id))]:
        steering.send(rig.session, agent_id, text)


def live(scenario, workspace, variables, kill_at, trail_file):
    os.environ.update(variables)
    # A commit that is made again within the second would otherwise have the same ID, and pass unseen.
    os.environ |= {
        f"GIT_{role}_{part}": str(os.getpid()) for role in ("AUTHOR", "COMMITTER") for part in ("NAME", "EMAIL")
    }
    os.chdir(workspace)
    scenario, trail = SCENARIOS[scenario](), []
    Commits(trail, kill_at)
    if kill_at is None or "migration" in kill_at:
        database.open_database()  # the rig would copy a store, and making one has kill points too
    rig = Rig(Path(workspace)).open(window=True, limit=1, **scenario.settings)
    if begun := reading.conversations(rig.session):
        rig.run_id = begun[0].id
        steering.resume(rig.session, rig.run_id)
    else:
        rig.start(scenario.prompt, plans=[scenario.plan] if scenario.plan else [], yes=False)
    asyncio.run(_host(rig, scenario))
    while scenario.afterwards(rig):
        asyncio.run(_host(rig, scenario))
    Path(trail_file).write_text(json.dumps(trail))


async def _host(rig, scenario):
    engine, cursor = Engine.take_lock(rig.session.settings), feed.Cursor()
    serving = asyncio.create_task(engine.serve())
    while not serving.done():
        await asyncio.sleep(0.02)
        kinds = {change.kind for change in cursor.read()}
        if Kind.ENGINE in kinds:
            rig.session.adopt_followed()
        if kinds & {Kind.ENGINE, Kind.ASK, Kind.FINISHED}:
            attend(rig, scenario)
        if kinds & {Kind.ENGINE, Kind.FINISHED} and runs.is_finished(rig.run_id):
            engine.stop()
            break
    await serving


def main():
    isolate_environment()
    warm_up()
    keys.stored_key("http://127.0.0.1/v1")  # loads the keyring's modules

    sandbox.probe = lambda: "The sweep has no sandbox."
    LAUNCHER.shutdown()  # its thread would not outlive a fork, and no scenario's commands are sandboxed
    gc.freeze()  # or each life's first collection would copy every page
    for line in sys.stdin:
        assert threading.active_count() == 1
        if (pid := os.fork()) == 0:
            try:
                signal.alarm(_LIFE_SECONDS)
                live(**json.loads(line))
                os._exit(0)
            finally:
                traceback.print_exc()
                os._exit(1)
        print(os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]), flush=True)


if __name__ == "__main__":
    main()
