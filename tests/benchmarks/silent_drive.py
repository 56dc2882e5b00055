"""How long a silent Drive delays a launch. Run with `uv run python -m tests.benchmarks.silent_drive`.

A launch lasts from the root's request, which the model answers at once with it, to the child's first request.
The silent Drive is a socket that listens and never answers. The working one is the default, an SQLite file.
"""

import socket
import statistics
import sys

from tests.benchmarks.bench import bench, running
from tests.support.model import launch

TIMEOUT = 3
MOST_TIMEOUTS = 1.5
REPEATS = 3


def launch_seconds(count, silent_drive=None):
    with bench() as (folder, model):
        model.script["root"] = [launch("kid")]
        (workspace := folder / "workspace").mkdir()
        plans = [workspace / f"plan-{n}.md" for n in range(count)]
        for plan in plans:
            plan.write_text(f"# {plan.stem}\n\n- [ ] Write a part\n")
        options = ["--publish-timeout", TIMEOUT, *(["--drive", silent_drive] if silent_drive else [])]
        with running(*plans, "--prompt", "@root go", *options, cwd=workspace) as command:
            run = command.json()
        assert [plan["state"] == "published" for plan in run["plans"]] == [not silent_drive] * count
        return model.requests_of("kid")[0].at - model.requests_of("root")[0].at


def main():
    print(f"Seconds to launch, the median of {REPEATS}, with publish_timeout {TIMEOUT}")
    print(f"{'plans':>5}{'working':>9}{'silent':>9}{'delay':>9}{'timeouts':>10}")
    delays = []
    with socket.create_server(("127.0.0.1", 0), backlog=1024) as listener:
        address = f"postgresql://someone:made-up-password@127.0.0.1:{listener.getsockname()[1]}/drive"
        for count in (1, 10):
            working, silent = (
                statistics.median(launch_seconds(count, drive) for _ in range(REPEATS)) for drive in (None, address)
            )
            delays.append(delay := silent - working)
            print(f"{count:5}{working:9.2f}{silent:9.2f}{delay:9.2f}{delay / TIMEOUT:10.2f}")
    if max(delays) > MOST_TIMEOUTS * TIMEOUT:
        sys.exit(f"A launch was delayed by over {MOST_TIMEOUTS} timeouts.")


if __name__ == "__main__":
    main()
