"""Kills real `retinue` processes at seeded random moments, resumes their runs, and counts what went wrong.

uv run python -m tests.durability.soak [--kills 500] [--seed 1] [--jobs 2]
"""

import argparse
import os
import random
import shutil
import signal
import sys
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from desktop_app.store.agents.transitions import MAX_DEATHS
from tests.durability import checks, scenarios
from tests.durability.trial import Trial, isolate_environment
from tests.support.command import Command
from tests.support.processes import until

SCENARIOS = (scenarios.orchestrated(), scenarios.steps(side_by_side=6))
RECOVERY_SHARE = 0.25  # of the kills, which come as the engine starts; the others follow a request
# To start a process, multiprocessing polls all the others. Of two threads that read one exit status, one gets 255.
_REAPING = threading.Lock()
MOST_REQUESTS = 4
LONGEST_DELAY = 0.12
PATIENCE = 180


def start(trial, run_id):
    arguments = ["resume", run_id]
    if run_id is None and trial.scenario.plan:
        (trial.workspace / "tasks.md").write_text(trial.scenario.plan)
        arguments = ["run", "tasks.md"]
    elif run_id is None:
        arguments = ["run", "--prompt", trial.scenario.prompt]
    with _REAPING:
        return Command(*arguments, "--yes", cwd=trial.workspace, **trial.variables)


def status_of(command):
    with _REAPING:
        return command.process.poll()


def kill_at_random(trial, command, chance):
    """The delay runs from a sign of work, since most of a short life goes on imports. False if it ended first."""
    life = trial.home / "engine.life"

    def engine():
        return life.read_text().strip() if life.exists() else ""

    earlier, requests = engine(), len(trial.model.requests) + chance.randint(1, MOST_REQUESTS)
    in_recovery, delay = chance.random() < RECOVERY_SHARE, chance.uniform(0, LONGEST_DELAY)
    deadline = time.monotonic() + PATIENCE
    while status_of(command) is None and time.monotonic() < deadline:
        if engine() != earlier if in_recovery else len(trial.model.requests) >= requests:
            time.sleep(delay)
            break
        time.sleep(0.005)
    with _REAPING:
        command.kill()
    assert time.monotonic() < deadline, f"the run in {trial.home} hangs"
    return command.process.returncode == -signal.SIGKILL


def run(scenario, folder, chance=None, most_kills=0):
    with Trial(scenario, folder) as trial:
        command = start(trial, None)
        while len(trial.crashes) < most_kills and kill_at_random(trial, command, chance):
            left = trial.note_crash()
            command = start(trial, left.run_id)
            # An agent that does not advance between so many deaths is failed, by design.
            if any(agent.deaths >= MAX_DEATHS - 2 for agent in left.agents.values()):
                break
        try:
            until(lambda: status_of(command) is not None, PATIENCE)
        finally:
            with _REAPING:
                command.kill()
    status = command.process.returncode
    trial.complaint = f"status {status}: {command.err}" if status or "Traceback" in command.err else ""
    return trial


def soak(folder, undisturbed, seed, kills):
    counts = Counter()
    while counts["kills"] < kills:
        name, kind = f"{seed}-{counts['runs']}", counts["runs"] % len(SCENARIOS)
        trial = run(SCENARIOS[kind], folder / name, random.Random(name), kills - counts["kills"])
        faults = checks.faults(trial, undisturbed[kind]) + [("bad_exits", trial.complaint)] * bool(trial.complaint)
        counts.update(check for check, _ in faults)
        counts.update(runs=1, kills=len(trial.crashes), interrupted=len(checks.interrupted(trial)), faults=len(faults))
        counts.update(busy=sum(_was_at_work(crash.left) for crash in trial.crashes))
        print(
            f"Run {name}: {len(trial.crashes)} kills", *(f"\n  {check}: {fault}" for check, fault in faults), flush=True
        )
        if not faults:
            shutil.rmtree(folder / name)
    return counts


def _was_at_work(left):
    return any(agent.status == "running" for agent in left.agents.values())


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--kills", type=int, default=500)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=2, help="runs at once")
    options = parser.parse_args()
    isolate_environment()
    folder, started = Path(tempfile.mkdtemp(prefix="retinue-soak-")), time.monotonic()
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # compiling at each start would take most of the time
    os.environ["PYTHONPYCACHEPREFIX"] = str(folder / "bytecode")
    undisturbed = []
    for number, scenario in enumerate(SCENARIOS):
        trial = run(scenario, folder / f"undisturbed-{number}")
        assert not trial.complaint, trial.complaint
        undisturbed.append(trial.ending)
    with ThreadPoolExecutor(options.jobs) as pool:
        shares = {f"{options.seed}.{job}": len(range(job, options.kills, options.jobs)) for job in range(options.jobs)}
        counts = sum(pool.map(lambda seed: soak(folder, undisturbed, seed, shares[seed]), shares), Counter())
    print(f"\n{counts['kills']} kills over {counts['runs']} runs in {time.monotonic() - started:.0f} s.")
    print(f"{counts['busy']} found an agent running, and {counts['interrupted']} side effects were interrupted.")
    for check in (*(check.__name__ for check in checks.CHECKS), "bad_exits"):
        print(f"{counts[check]:5} {check.replace('_', ' ')}")
    if counts["faults"]:
        sys.exit(f"The folders of the runs that went wrong are in {folder}.")
    shutil.rmtree(folder)


if __name__ == "__main__":
    main()
