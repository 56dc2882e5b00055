"""Kills the engine just before and just after every commit and every swap of a ref, resumes, and checks the outcome.

uv run python -m tests.durability.sweep [--scenario NAME] [--only TEXT]
"""

import argparse
import json
import random
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

from tests.durability import checks
from tests.durability.catalogue import SCENARIOS
from tests.durability.trial import CHECKOUT, Trial, isolate_environment

SIDES = ("before", "after")


class Forker:
    def __enter__(self):
        command = [sys.executable, "-m", "tests.durability.forker"]
        self._process = subprocess.Popen(
            command, cwd=CHECKOUT, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )
        return self

    def __exit__(self, *error):
        self._process.communicate()

    def live(self, scenario, trial, kill_at=None):
        """Returns the life's exit status."""
        order = {
            "scenario": scenario,
            "workspace": trial.workspace,
            "variables": trial.variables,
            "kill_at": kill_at,
            "trail_file": _trail_file(trial),
        }
        print(json.dumps(order, default=str), file=self._process.stdin, flush=True)
        return int(self._process.stdout.readline())


def _trail_file(trial):
    return trial.home.with_name("commits.json")


class Sweep:
    """Begins with the scenario's undisturbed run, which lists its commits."""

    def __init__(self, forker, scenario, folder):
        self._forker, self._scenario, self._folder = forker, scenario, folder
        self._trials = 0
        with self._trial() as self.undisturbed:
            assert self._live(self.undisturbed) == 0, "the undisturbed run did not finish"
        self.commits = json.loads(_trail_file(self.undisturbed).read_text())

    @property
    def points(self):
        return [f"{side} {commit}" for commit in self.commits for side in SIDES]

    @property
    def kinds(self):
        """The commits, by the function that makes them."""
        kinds = defaultdict(list)
        for commit in sorted(self.commits):
            kinds[commit.split()[0]].append(commit)
        return kinds

    def sample(self, seed, also=()):
        """One point for each of the scenario's `kill_kinds`, and for each kind in `also`."""
        chance, kinds = random.Random(seed), self.kinds
        wanted = dict.fromkeys([*self.undisturbed.scenario.kill_kinds, *sorted(also)])
        missing = [kind for kind in wanted if kind not in kinds]
        assert not missing, f"{self._scenario} has no kill point named {missing}, only {sorted(kinds)}"
        return [f"{chance.choice(SIDES)} {chance.choice(kinds[kind])}" for kind in wanted]

    def gap(self, seed):
        """Both sides of the gap between an intent and its result."""
        intent = random.Random(seed).choice(self.kinds["journal.begin_side_effect"])
        later = self.commits[self.commits.index(intent) + 1 :]
        result = next(commit for commit in later if commit.split()[:2] == ["journal.append", intent.split()[1]])
        return [f"after {intent}", f"before {result}"]

    def faults_at(self, point):
        with self._trial() as trial:
            if (status := self._live(trial, point)) != -signal.SIGKILL:
                return [f"{point}: it was never reached, and the engine ended with status {status}"]
            trial.note_crash()
            if (status := self._live(trial)) != 0:
                return [f"{point}: the next engine ended with status {status}"]
        return [f"{point}: {check}: {fault}" for check, fault in checks.faults(trial, self.undisturbed.ending)]

    def _trial(self):
        self._trials += 1
        return Trial(SCENARIOS[self._scenario](), self._folder / f"{self._scenario}-{self._trials}")

    def _live(self, trial, kill_at=None):
        return self._forker.live(self._scenario, trial, kill_at)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--only", default="", metavar="TEXT", help="the kill points whose names hold this")
    parser.add_argument("--scenario", choices=SCENARIOS, help="this one alone")
    options = parser.parse_args()
    isolate_environment()
    folder, started, failed = Path(tempfile.mkdtemp(prefix="retinue-sweep-")), time.monotonic(), 0
    tried = 0
    with Forker() as forker:
        for scenario in [options.scenario] if options.scenario else SCENARIOS:
            sweep = Sweep(forker, scenario, folder)
            points = [point for point in sweep.points if options.only in point]
            print(f"{scenario}: {len(sweep.commits)} commits and swaps, {len(points)} kill points", flush=True)
            tried += len(points)
            for point in points:
                faults = sweep.faults_at(point)
                print("\n".join(faults) or f"{point}: ok", flush=True)
                failed += bool(faults)
    print(f"\n{failed} kill points went wrong, in {time.monotonic() - started:.0f} s.")
    if failed:
        sys.exit(f"The runs' folders are in {folder}.")
    shutil.rmtree(folder)
    if not tried:
        sys.exit(f"No kill point has {options.only!r} in its name.")


if __name__ == "__main__":
    main()
