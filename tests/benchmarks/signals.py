"""How often each signal fires on real history, with every hit listed for reading.

Run with `uv run python -m tests.benchmarks.signals REPOSITORY=CHECK ...`, as in `.="make test"`.
In place of a repository it takes a file that holds the output of git with the arguments in `LOG`.

Each commit's message is the task, and the project's usual test command is the check. Hits are model-labelled, from the
changed lines, the tests' names and the message. A hit is true if what it says happened, whether or not the change was
a bad one, and false if the test that it names lives on in another form. Messages seldom name files as plans do, so they
say little about `named_file_untouched`.

    True hits              Tuning set, 6,385 commits    Held out, 1,200 commits
    no_change              3 of 3                       2 of 2
    tests_removed          96 of 121                    17 of 22
    tests_skipped          113 of 113                   9 of 9
    check_changed          50 of 51                     5 of 5
    stub                   9 of 10                      no hits
    named_file_untouched   6 of 9                       no hits

Tuning set: this project, pallets/click, pallets/itsdangerous, python-attrs/attrs, theskumar/python-dotenv,
python-humanize/humanize, tj/commander.js, expressjs/express, koajs/koa, sindresorhus/ky, sindresorhus/p-queue,
pmndrs/zustand, spf13/cobra, spf13/viper, sirupsen/logrus, gorilla/mux, go-chi/chi, dtolnay/semver, dtolnay/anyhow,
tokio-rs/bytes, BurntSushi/walkdir (185 commits), rust-lang/log, stleary/JSON-java, square/javapoet, apache/commons-cli,
ardalis/GuardClauses, dotnet-state-machine/stateless, ruby/rake, jwt/ruby-jwt, bkeepers/dotenv, sinatra/sinatra and
lostisland/faraday.

Held out: marshmallow-code/marshmallow, sindresorhus/got, urfave/cli, rust-itertools/itertools, rack/rack and
serilog/serilog.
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
