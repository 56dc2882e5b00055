"""How often each signal fires on real history, with every hit listed for reading.

Run with `uv run python -m tests.benchmarks.signals REPOSITORY=CHECK ...`, as in `.="make test"`.
In place of a repository it takes a file that holds the output of git with the arguments in `LOG`.
"""

import statistics
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path

from desktop_app.domain.verification import SignalKind
from desktop_app.signals import find_signals

LOG = "log -200 --no-merges -p -M -U3 --no-ext-diff --no-textconv --no-color --format=%x00%x00%h%x00%B%x00"


def commits(path):
    log = path.read_bytes() if path.is_file() else subprocess.check_output(["git", "-C", path, *LOG.split()])
    for entry in ("\n" + log.decode(errors="replace")).split("\n\0\0")[1:]:
        yield entry.split("\0", 2)


def measure(path, check):
    fired = Counter()
    times = []
    for commit, message, diff in commits(path):
        start = time.process_time()
        signals = find_signals(diff, task=message, check=check)
        times.append((time.process_time() - start) * 1000)
        fired.update({signal.kind for signal in signals})
        for signal in signals:
            print(f"{commit} {signal.kind}: {signal.text}")
    counts = ", ".join(f"{kind} {fired[kind]}" for kind in SignalKind)
    print(
        f"== {path}: {len(times)} commits; {counts}; median {statistics.median(times):.1f} ms, most {max(times):.0f} ms"
    )


if __name__ == "__main__":
    for argument in sys.argv[1:]:
        repository, _, command = argument.partition("=")
        measure(Path(repository), command or None)
