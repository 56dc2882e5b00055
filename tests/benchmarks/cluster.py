"""How busy a cluster keeps its slots, what that costs its database, and how soon it reacts.

uv run python -m tests.benchmarks.cluster [slots] [ceiling] [reactions]
"""

import contextlib
import os
import statistics
import sys
import threading
import time

import psutil
import psycopg

from desktop_app.client import steering
from desktop_app.store import sql
from desktop_app.store.postgres.store import WRITE_LOCK
from tests.benchmarks.bench import bench
from tests.benchmarks.speed_parts import workload
from tests.benchmarks.speed_parts.server import serving
from tests.benchmarks.speed_parts.trial import UNBOUNDED, spread
from tests.support.cluster import Cluster
from tests.support.model import in_turn, launch, say
from tests.support.postgres import running_postgres
from tests.support.processes import until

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
        writes, statements, log, size, cpu, seconds = (
            a - b for a, b in zip(self._counters(), self._before, strict=True)
        )
        self._connection.close()
        return {
            "write transactions": writes / agents,
            "statements": (statements - len(self._samples)) / agents,
            "kB of write-ahead log": log / agents / 1000,
            "kB stored": size / agents / 1000,
            "ms of the server's CPU": cpu / agents * 1000,
            "ms of the write lock": statistics.mean(self._samples) * seconds / agents * 1000,
        }


def fan_out(postgres, server, workers, limit, children, seconds):
    """Each child makes two calls and reads one file. Returns their requests, and the load for each child."""
    with cluster_on(postgres) as (cluster, _, url):
        os.environ["RETINUE_BASE_URL"] = server.url
        cluster.workers(workers, "--limit", limit)
        server.requests(forget=True)
        prompt = workload.order(children=children, each={"reads": 1, "seconds": seconds})
        run = cluster.run(*UNBOUNDED, prompt=prompt)
        until(server.requests)
        load = Load(postgres, url)
        until(lambda: time.sleep(0.5) or sql.rows("SELECT 1 FROM agent WHERE depth = 0 AND status = 'completed'"), 600)
        each = load.stop(children)
        assert [child["status"] for child in run.json()["children"]] == ["completed"] * children
        return server.requests()[1:-1], each


def slots(postgres):
    """A slot is busy only while its request is open at the model, from the first request until the queue is empty."""
    with serving() as server:
        for workers in (1, 2, 4):
            busy, loads = [], []
            for _ in range(REPEATS):
                requests, each = fan_out(postgres, server, workers, LIMIT, CHILDREN, 1)
                begin, end = requests[0]["began"], requests[-2 * LIMIT]["began"]
                used = sum(min(one["ended"], end) - one["began"] for one in requests if one["began"] < end)
                busy.append(100 * used / (LIMIT * (end - begin)))
                loads.append(each)
            print(f"  {workers} workers: slots {spread(busy)}% busy. For each agent:", _medians(loads))


def ceiling(postgres):
    """With a model that answers at once, so that the machine is what limits."""
    with serving() as server:
        rates, loads = [], []
        for _ in range(REPEATS):
            requests, each = fan_out(postgres, server, 2, 64, 1000, 0)
            rates.append(1000 / (requests[-1]["ended"] - requests[0]["began"]))
            loads.append(each)
        print(f"  {spread(rates)} agents a second. For each agent:", _medians(loads))


def _medians(loads):
    return ", ".join(f"{statistics.median(load[name] for load in loads):.1f} {name}" for name in loads[0])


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
        for measure in (slots, ceiling, reactions):
            if measure.__name__ in sys.argv[1:] or not sys.argv[1:]:
                print(measure.__name__, flush=True)
                measure(running)
