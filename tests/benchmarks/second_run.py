"""How soon a run in a large repository starts and ends. Run with `uv run python -m tests.benchmarks.second_run`.

Each run has one step for each slot. A step writes one file, the model answers at once, and there is no `setup` or
`check`. A window's runs are approved through the client, with the real engine in a process of its own: the first once
its worktrees are prepared, and the later ones as soon as the plan is open. An exit is timed from the run's end.
"""

import argparse
import os
import statistics
import sys
import time

import psutil

from desktop_app.client.queries import reading
from desktop_app.client.runs import starting
from desktop_app.client.session import Session
from desktop_app.config.settings import load_settings
from desktop_app.store.agents import queries
from desktop_app.store.engines import engine_lock, engines
from tests.benchmarks.bench import bench, running
from tests.benchmarks.worktrees import generate, source_name
from tests.support.model import call
from tests.support.processes import processes_of, until

MOST_SECONDS = 1.0


def write_plan(folder, name, steps):
    path = folder / f"{name}.md"
    path.write_text("".join(f"- [ ] T{n + 1:03} [P] @step{n} Rewrite a module for {name}\n" for n in range(steps)))
    return path


def in_window(session, model, project, plan, before_approval=lambda: None):
    """Returns the seconds from approval to the first request of the first step, and of the last."""
    run_id = starting.open_plans(session, project.path, [plan]).run_id
    before_approval()
    model.requests.clear()
    approved_at = time.monotonic()
    starting.approve_launch(session, reading.inbox()[0].launch_id)
    until(lambda: reading.run(session, run_id).finished, 120)
    until(lambda: len(list(plan.parent.glob(f"home/worktrees/{run_id}/*"))) == 1)
    firsts = [
        request.at - approved_at for request in model.requests if request.turn == 0 and request.agent != "verifier"
    ]
    return min(firsts), max(firsts)


def on_command_line(project, plan, limit):
    """Returns the seconds from the run's end to the command's exit."""
    with running(plan, "--limit", limit, cwd=project.path) as command:
        run_id = command.json()["id"]
        return time.time() - queries.get(run_id).settled_at


def measure(folder, model, files, limit, runs):
    project = generate(folder / "project", files)
    home = folder / "home"
    model.script["*"] = [lambda request: call("write_file", path=source_name(int(request.agent[4:])), content="new")]

    def await_spares():
        began = time.monotonic()
        until(lambda: len(list(home.glob("spares/*-*"))) == limit, 120)
        print(f"Preparing {limit} worktrees before approval: {time.monotonic() - began:.1f} s")
        project.git("status")  # or git would doubt, and read, every file that is as new as the index
        os.sync()  # or the run's first commit would wait for those files to reach the disk

    session = Session(load_settings({"limit": limit}), window=True)
    try:
        until(lambda: session.keep_engine() or engines.alive())
        first = in_window(session, model, project, write_plan(folder, "first", limit), await_spares)
        later = [in_window(session, model, project, write_plan(folder, f"later{n}", limit)) for n in range(runs)]
    finally:
        for engine in processes_of(home):
            engine.terminate()
        until(lambda: not engine_lock.is_held())
    exits = [on_command_line(project, write_plan(folder, f"command{n}", limit), limit) for n in range(runs)]
    session.close()
    rows = {
        "First run, to the first request": first[:1],
        "First run, to the last step's": first[1:],
        "Later runs, to the first request": [pair[0] for pair in later],
        "Later runs, to the last step's": [pair[1] for pair in later],
        "The command's exit": exits,
    }
    print(f"{files:,} files, limit {limit}, {psutil.cpu_count()} cores")
    for name, seconds in rows.items():
        print(f"{name:<36}{', '.join(f'{each:.2f}' for each in seconds)} s", flush=True)
    return max(later[0][0], statistics.median(pair[0] for pair in later), statistics.median(exits))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    for name, default in {"files": 20_000, "limit": 8, "runs": 3}.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    size = parser.parse_args()
    with bench() as (folder, model):
        slowest = measure(folder, model, size.files, size.limit, size.runs)
    if slowest >= MOST_SECONDS:
        sys.exit(f"Over {MOST_SECONDS:g} s.")


if __name__ == "__main__":
    main()
