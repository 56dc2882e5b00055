"""Disturbs a real cluster at seeded random moments while it runs a plan, and counts what went wrong.

uv run python -m tests.durability.cluster_soak [--runs 4] [--seed 1]
"""

import argparse
import contextlib
import json
import os
import random
import sys
import time
from collections import Counter

from desktop_app.store.db import sql
from tests.benchmarks.bench import bench
from tests.support.cluster import Cluster
from tests.support.model import call
from tests.support.postgres import running_postgres
from tests.support.processes import until
from tests.support.repositories import Project

STEPS, LIMIT, WORKERS = 60, 6, 3
SHORT, PAST_THE_LEASE = 1, 15


class Trial:
    """Each step notes its name outside the repository, which must happen once, and writes a file, which must arrive."""

    def __init__(self, folder, model, postgres, chance):
        self.model, self.postgres, self.chance, self.log = model, postgres, chance, folder / "log"
        plan = "".join(f"- [ ] T{number:03} [P] @s{number} works\n" for number in range(1, STEPS + 1))
        self.project = Project.create(folder / "workspace", {"tasks.md": plan})
        remote = Project.create(folder / "remote.git", None, "--bare")
        os.environ.update(RETINUE_DATABASE=postgres.url(postgres.create_database()), RETINUE_SANDBOX="false")
        os.environ.update(RETINUE_LIMIT=str(LIMIT), RETINUE_REMOTE=str(remote.path))
        model.script = {"*": self._reply}
        self.cluster = Cluster(folder, self.project.path)
        self.workers = list(self.cluster.workers(WORKERS).values())
        self.run, self.thaws = self.cluster.run("tasks.md", prompt=None), {}
        until(lambda: model.requests)

    def _reply(self, request):
        time.sleep(random.uniform(0, 1.5))
        if request.turn == 0:
            return call("shell", command=f"echo {request.agent} >> {self.log}; sleep 0.5")
        if request.turn == 1 or "were lost" in request.last or "outcome is unknown" in request.last:
            return call("write_file", path=f"{request.agent}.txt", content="done")
        return None

    def disturb(self):
        for worker in [worker for worker, at in self.thaws.items() if at < time.monotonic()]:
            worker.signal("SIGCONT")
            del self.thaws[worker]
        for place, worker in enumerate(self.workers):
            if worker.process.poll() is not None:  # it started while the database was away
                self.workers[place] = self.cluster.worker(home=worker.home)
        kind = self.chance.choice(["kill", "kill", "replace", "drain", "freeze", "freeze", "database", "client"])
        seconds = self.chance.choice([SHORT, SHORT, PAST_THE_LEASE])
        worker = self.workers[place := self.chance.randrange(WORKERS)]
        if kind == "database":
            self.postgres.crash()
            time.sleep(seconds)
            self.postgres.start()
        elif kind == "client":
            self.run.kill()
            self.run = self.cluster.command("resume", self.cluster_run_id(), "--yes", "--json")
        elif worker in self.thaws:
            return None
        elif kind == "freeze":
            worker.signal("SIGSTOP")
            self.thaws[worker] = time.monotonic() + seconds
        else:
            worker.signal("SIGTERM" if kind == "drain" else "SIGKILL")
            self.workers[place] = self.cluster.worker(home=None if kind == "replace" else worker.home)
        return kind

    def cluster_run_id(self):
        return sql.rows("SELECT id FROM run")[0][0]

    def is_over(self):
        return not sql.rows("SELECT 1 FROM agent WHERE depth > 0 AND settled_at IS NULL")

    def faults(self):
        (last := self.cluster.command("resume", self.cluster_run_id(), "--json")).process.wait(120)
        tree = json.loads(last.out)
        effects, names = Counter(self.log.read_text().split()), [f"s{number}" for number in range(1, STEPS + 1)]
        unknown = {name for name in names if "outcome is unknown" in self.model.requests_of(name)[-1].results[0]}
        subjects = self.project.git("log", "--format=%s", f"main..{tree['branch']}").splitlines()
        return {
            "failed steps": [step["error"] for step in tree["children"] if step["status"] != "completed"],
            "repeated effects": [name for name, count in effects.items() if count > 1],
            "lost effects": sorted(set(names) - effects.keys() - unknown),
            "lost files": sorted({f"{name}.txt" for name in names} - self.project.names_in(tree["branch"])),
            "repeated merges": [subject for subject, count in Counter(subjects).items() if count > 1],
            "over the limit": [most] if (most := _most_in_slots()) > LIMIT else [],
            "tracebacks": [each.err for each in self.cluster.commands if "Traceback" in each.err],
        }


def _most_in_slots():
    holding, most = set(), 0
    moves = "kind IN ('agent_claimed', 'agent_parked', 'merge_changed', 'subagent_finished') AND agent_id != run_id"
    for kind, agent_id in sql.rows(f"SELECT kind, agent_id FROM event WHERE {moves} ORDER BY id"):
        holding = holding | {agent_id} if kind == "agent_claimed" else holding - {agent_id}
        most = max(most, len(holding))
    return most


def soak(postgres, seed):
    with bench() as (folder, model):
        trial, disturbances = Trial(folder, model, postgres, random.Random(seed)), Counter()
        with contextlib.closing(trial.cluster):
            trial.cluster.session.wait_for_database()
            while not trial.is_over():
                disturbances.update(filter(None, [trial.disturb()]))
                time.sleep(trial.chance.uniform(1, 6))
            for worker in trial.thaws:
                worker.signal("SIGCONT")
            faults = {name: found for name, found in trial.faults().items() if found}
        print(f"Seed {seed}: {dict(disturbances)}. Faults: {faults or 'none'}.", flush=True)
        return disturbances.total(), len(faults)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--runs", type=int, default=4)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    with running_postgres() as postgres:
        counts = [soak(postgres, seed) for seed in range(options.seed, options.seed + options.runs)]
    disturbances, faults = map(sum, zip(*counts, strict=True))
    print(f"{disturbances} disturbances over {options.runs} runs: {faults} faults.")
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
