"""How busy a cluster keeps its slots, what that costs its database, and how soon it reacts.

uv run python -m tests.benchmarks.cluster [slots] [load] [trips] [reactions]
"""

import contextlib
import itertools
import os
import statistics
import sys
import threading
import time
from unittest import mock

import psutil
import psycopg

from desktop_app.client.runs import steering
from desktop_app.store.db import sql
from desktop_app.store.db.postgres.store import WRITE_LOCK, PostgresStore
from tests.benchmarks.bench import bench
from tests.benchmarks.speed_parts import workload
from tests.benchmarks.speed_parts.server import serving
from tests.benchmarks.speed_parts.trial import UNBOUNDED, spread
from tests.support.cluster import Cluster
from tests.support.model import call, in_turn, launch, say
from tests.support.postgres import running_postgres
from tests.support.processes import until
from tests.support.rig import Rig

LIMIT, CHILDREN, REPEATS = 32, 320, 3
_COUNTERS = """
    SELECT (SELECT sum(number) FROM retinue.receipt), (SELECT sum(calls) FROM pg_stat_statements),
        pg_current_wal_lsn() - '0/0', pg_database_size(current_database())
"""


@contextlib.contextmanager
def cluster_on(postgres):
    with bench() as (folder, model):
        (workspace := folder / "workspace").mkdir()
        (workspace / workload.FILE).write_text("A note.\n")
        os.environ["RETINUE_DATABASE"] = url = postgres.url(postgres.create_database())
        with contextlib.closing(Cluster(folder, workspace)) as cluster:
            yield cluster, model, url


class Load:
    """What the database does from now until `stop`. The write lock is sampled, by this one connection."""

    def __init__(self, postgres, url):
        self._connection, self._server = psycopg.connect(url, autocommit=True), psutil.Process(postgres.process.pid)
        self._connection.execute("CREATE EXTENSION pg_stat_statements")
        self._own, self._samples, self._stopped = self._connection.info.backend_pid, [], threading.Event()
        self._before = self._counters()
        self._sampler = threading.Thread(target=self._sample)
        self._sampler.start()

    def _counters(self):
        processes = [each for each in self._server.children() if each.pid != self._own]
        seconds = sum(sum(each.cpu_times()[:2]) for each in processes) + sum(self._server.cpu_times()[:4])
        return [*map(float, self._connection.execute(_COUNTERS).fetchone()), seconds, time.monotonic()]

    def _sample(self):
        held = "SELECT count(*) FROM pg_locks WHERE granted AND (classid::int8 << 32 | objid::int8) = %s"
        while not self._stopped.wait(0.01):
            self._samples.append(self._connection.execute(held, [WRITE_LOCK]).fetchone()[0])

    def stop(self, agents):
        self._stopped.set()
        self._sampler.join()
        spent = (after - before for after, before in zip(self._counters(), self._before, strict=True))
        writes, statements, log, size, cpu, seconds = spent
        self._connection.close()
        return {
            "write transactions": writes / agents,
            "statements": (statements - len(self._samples)) / agents,
            "kB of write-ahead log": log / agents / 1000,
            "kB stored": size / agents / 1000,
            "ms of the server's CPU": cpu / agents * 1000,
            "ms of the write lock": statistics.mean(self._samples) * seconds / agents * 1000,
        }


@contextlib.contextmanager
def fan_out(postgres, server, workers, children, **replies):
    """Each child makes two calls and reads one file. Yields the database's URL once the root has asked for them."""
    with cluster_on(postgres) as (cluster, _, url):
        os.environ["RETINUE_BASE_URL"] = server.url
        cluster.workers(workers, "--limit", LIMIT)
        server.requests(forget=True)
        run = cluster.run(*UNBOUNDED, prompt=workload.order(children=children, each={"reads": 1, **replies}))
        until(server.requests)
        yield url
        assert [child["status"] for child in run.json()["children"]] == ["completed"] * children


def finish():
    until(lambda: time.sleep(0.5) or sql.rows("SELECT 1 FROM agent WHERE depth = 0 AND status = 'completed'"), 600)


def _busy(spans, begin, end):
    return 100 * sum(max(0, min(stop, end) - max(start, begin)) for start, stop in spans) / (LIMIT * (end - begin))


def slots(postgres):
    """From the first child's start until the last one's, after which there is no work for a free slot."""
    with serving() as server:
        for give_or_take, workers in itertools.product((0, 0.5), (1, 2, 4)):
            held, asking = [], []
            for _ in range(REPEATS):
                with fan_out(postgres, server, workers, CHILDREN, seconds=1, give_or_take=give_or_take):
                    finish()
                    turns = sql.rows("SELECT started_at, settled_at FROM agent WHERE depth > 0 ORDER BY 1")
                queued = turns[0][0], turns[-1][0]
                held.append(_busy(turns, *queued))
                asking.append(_busy([(one["began"], one["ended"]) for one in server.requests()[1:]], *queued))
            print(f"  1 ± {give_or_take} s, {workers} workers: {spread(held)}% busy, {spread(asking)}% at the model")


def load(postgres):
    """The last has a model that answers at once, so that the machine is what limits."""
    with serving() as server:
        for workers, children, seconds in ((1, CHILDREN, 1), (2, CHILDREN, 1), (4, CHILDREN, 1), (2, 1000, 0)):
            with fan_out(postgres, server, workers, children, seconds=seconds) as url:
                measured = Load(postgres, url)
                finish()
                each = measured.stop(children)
            rate = children / (server.requests()[-2]["ended"] - server.requests()[1]["began"])
            print(f"  {workers} workers, {seconds} s, {rate:.0f} agents a second. For each:", _figures(each))


def trips(postgres):
    """Round trips to the server while the write lock is held, for one more reply with a call and its result."""
    counts = []
    for replies in (1, 11):
        with cluster_on(postgres) as (cluster, model, _), contextlib.closing(Rig(cluster.workspace)) as rig:
            model.script["root"] = [call("write_file", path=str(number), content="") for number in range(replies)]
            with _counting_trips() as made:
                rig.run()
            counts.append(len(made))
    print(f"  {(counts[1] - counts[0]) / 10:.1f} for a step that changes a file")


@contextlib.contextmanager
def _counting_trips():
    made, execute = [], PostgresStore.execute_sql

    def counted(store, statement, *values):
        made.extend([statement] * bool(store._writer.opening))
        return execute(store, statement, *values)

    def committing(store):
        made.extend(["COMMIT"] * bool(store._writer.opening))
        store.connection().execute("COMMIT")

    with mock.patch.multiple(PostgresStore, execute_sql=counted, commit=committing):
        yield made


def _figures(load):
    return ", ".join(f"{value:.1f} {name}" for name, value in load.items())


def reactions(postgres):
    for event in ("cancel", "SIGTERM", "SIGKILL", "SIGSTOP"):
        times = []
        for _ in range(REPEATS):
            with cluster_on(postgres) as (cluster, model, _):
                model.script = {"root": [launch("kid")], "kid": in_turn(say("a b", gate=threading.Event()), None)}
                (first,) = cluster.workers(1).values()
                cluster.run()
                until(lambda model=model: model.requests_of("kid"))
                cluster.workers(1)
                run_id, began = cluster.view().id, time.monotonic()
                steering.cancel(run_id) if event == "cancel" else first.signal(event)
                until(lambda m=model, e=event: not m.open if e == "cancel" else len(m.requests_of("kid")) == 2)
                times.append(time.monotonic() - began)
        print(f"  {event}: {spread(times)} s until {'the stream closes' if event == 'cancel' else 'it goes on'}")


if __name__ == "__main__":
    # The server's defaults, so each commit is synced.
    with running_postgres(["shared_preload_libraries=pg_stat_statements"]) as running:
        for measure in (slots, load, trips, reactions):
            if measure.__name__ in sys.argv[1:] or not sys.argv[1:]:
                print(measure.__name__, flush=True)
                measure(running)
