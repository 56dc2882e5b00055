"""How soon Retinue acts on a cancel, a resume and a short command."""

import time

from desktop_app.client.queries import reading
from desktop_app.client.runs import steering
from desktop_app.client.session import Session
from desktop_app.config.settings import load_settings
from desktop_app.store.db.tables import Event
from desktop_app.store.feed import Kind
from tests.benchmarks.speed_parts import workload
from tests.benchmarks.speed_parts.trial import RETINUE, ROOT, fan_out, spread, trial
from tests.support.processes import until

FOR_EVER = 3600


def _held_launch(current, children):
    """A run whose slots are all taken by replies that never end."""
    process = current.start(*fan_out(children, seconds=FOR_EVER))
    until(lambda: len(current.server.requests()) > workload.LIMIT)
    return process, Session(load_settings())


def cancel(server, repeats):
    """From a client's request, in another process than the engine."""
    settled, closed = [], []
    for _ in range(repeats):
        with trial(server) as current:
            process, session = _held_launch(current, 1000)
            (run,) = reading.conversations(session)
            began = time.time()
            assert steering.cancel(run.id) == 1001
            settled.append(1000 * (time.time() - began))
            process.wait()
            closed.append(1000 * (max(entry["ended"] for entry in server.requests()) - began))
    print(f"  All settled in {spread(settled, 0)} ms, and the last stream closed in {spread(closed, 0)} ms")


def resume(server, repeats):
    """The engine is ready when it has recorded itself, which comes before any recovered agent runs."""
    from_ready, from_start = [], []
    with trial(server) as current:
        process, _ = _held_launch(current, 10_000)
        for _ in range(min(repeats, 4)):  # a fifth death would fail the agents
            process.kill()
            process.wait()
            server.requests(forget=True)
            began, process = time.time(), current.start(RETINUE, "resume")
            first = until(server.requests)[0]["began"]
            ready = Event.select().where(Event.kind == Kind.ENGINE, Event.at > began).order_by(Event.id).get().at
            from_ready.append(first - ready)
            from_start.append(first - began)
    print(f"  First request {spread(from_ready)} s after the engine is ready, {spread(from_start)} s after the command")


def commands(server, repeats):
    with trial(server) as current:
        current.measure(*fan_out(1000))
        run_id = reading.conversations(Session(load_settings()))[0].id
        for name, arguments in {
            "show": ["show"],
            "show ID, 1,000 children": ["show", run_id],
            "plan": ["plan", ROOT / "resources/demo/project/tasks.md"],
        }.items():
            print(f"  {name}: {spread([current.measure(RETINUE, *arguments).seconds for _ in range(2 * repeats)])} s")
