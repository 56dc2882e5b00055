"""What worktrees, commits and merges cost a plan. Run with `uv run python -m tests.benchmarks.worktrees`.

Each step writes one file, the model answers at once, and there is no `setup` or `check`, so all the time is overhead.
The first wave is over when each of the first `limit` steps has its worktree. The overhead per step is the time from
then until the last step settles, divided by the steps that started in that time. Steps that were already under way add
to the time and not to the count. CPU time is that of the command and its gits over the same span.
"""

import argparse
import os
import re
import statistics
import subprocess
import sys
import time
from typing import NamedTuple

import psutil

from desktop_app.store.db import database
from desktop_app.store.db.tables import Agent
from tests.benchmarks.bench import bench, running
from tests.support.model import call
from tests.support.repositories import Project

MOST_SECONDS = 1.0
FILES_PER_FOLDER = 20
SAMPLE_SECONDS = 0.05
REPEATS = 2


class Sample(NamedTuple):
    at: float
    cpu: float
    worktrees: set


def source_name(number):
    folder = number // FILES_PER_FOLDER
    return f"src/package_{folder // 25}/part_{folder}/module_{number}.py"


def generate(folder, files):
    """Its objects are in one pack, as in a clone."""
    project, stream = (
        Project.create(folder),
        ["commit refs/heads/main\ncommitter A <a@example.invalid> 0 +0000\ndata 0\n"],
    )
    for number in range(files):
        content = f"VALUE = {number}\n" * 40
        stream.append(f"M 100644 inline {source_name(number)}\ndata {len(content)}\n{content}\n")
    subprocess.run(
        ["git", "--git-dir", folder / ".git", "fast-import", "--quiet"], input="".join(stream).encode(), check=True
    )
    project.git("read-tree", "--reset", "-u", "main")
    return project


def plain_add(project, folder):
    seconds = []
    for number in range(REPEATS):
        start = time.perf_counter()
        project.git("worktree", "add", "--detach", folder / f"plain-{number}")
        seconds.append(time.perf_counter() - start)
    return seconds


def watch(command, home):
    process, samples = psutil.Process(command.process.pid), []
    while command.process.poll() is None:
        samples.append(Sample(time.time(), sum(process.cpu_times()[:4]), set(home.glob("worktrees/*/*"))))
        time.sleep(SAMPLE_SECONDS)
    return samples


@database.snapshot
def stored_steps():
    return list(Agent.select().where(Agent.depth == 1).order_by(Agent.started_at))


def measure(folder, model, files, count, limit):
    project, asked_at = generate(folder / "project", files), {}
    plain = plain_add(project, folder)
    os.sync()  # or the run's first commit would wait for those files to reach the disk

    def one_file(request):
        asked_at.setdefault(request.agent, time.time())
        path = source_name(int(request.agent.removeprefix("step")) * files // count)
        return call("write_file", path=path, content=request.agent) if request.turn == 0 else None

    model.script = {"*": one_file}
    (folder / "plan.md").write_text("".join(f"- [ ] @step{n} Rewrite a module\n" for n in range(count)))
    with running(folder / "plan.md", "--parallel", "--limit", limit, cwd=project.path) as command:
        samples = watch(command, folder / "home")
        branch = command.json()["branch"]
    assert len(project.git("diff", "--name-only", "main", branch).splitlines()) == count

    database.open_database()
    steps = stored_steps()
    begin = max(asked_at[re.findall(r"@(step\d+)", step.prompt)[0]] for step in steps[:limit])
    end = max(step.settled_at for step in steps)
    later = [step for step in steps if step.started_at >= begin]
    if not later:
        sys.exit("Every step started during the first wave. Ask for more steps.")
    first, last = (min(samples, key=lambda sample: abs(sample.at - moment)) for moment in (begin, end))
    most, overhead = max(len(sample.worktrees) for sample in samples), (end - begin) / len(later)
    rows = {
        "Most worktrees at once": most,
        "Worktrees ever made": len(set().union(*(sample.worktrees for sample in samples))),
        "Start and first wave": f"{begin - samples[0].at:.1f} s",
        f"Overhead per step, over {len(later)}": f"{overhead:.2f} s",
        "CPU time per step": f"{(last.cpu - first.cpu) / len(later):.2f} s",
        "A step's start to end, median": f"{statistics.median(s.settled_at - s.started_at for s in later):.2f} s",
        "Clearing up": f"{samples[-1].at - end:.1f} s",
        "Whole run": f"{samples[-1].at - samples[0].at:.1f} s",
        "Plain git worktree add": ", ".join(f"{seconds:.2f} s" for seconds in plain),
    }
    print(f"{files:,} files, {count} steps, limit {limit}, {psutil.cpu_count()} cores")
    print("\n".join(f"{name:<32}{value}" for name, value in rows.items()), flush=True)
    return most, overhead


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    for name, default in {"files": 20_000, "steps": 100, "limit": 8}.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    size = parser.parse_args()
    if not 0 < size.limit < size.steps <= size.files:
        parser.error("it needs more steps than the limit, and a file for each step")
    with bench() as (folder, model):
        most, overhead = measure(folder, model, size.files, size.steps, size.limit)
    if most > size.limit + 1:
        sys.exit(f"Over {size.limit + 1} worktrees.")
    if overhead >= MOST_SECONDS:
        sys.exit(f"Over {MOST_SECONDS:g} s a step.")


if __name__ == "__main__":
    main()
