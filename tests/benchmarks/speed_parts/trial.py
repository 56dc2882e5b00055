"""One contender's process, on a fresh workspace and data folder."""

import contextlib
import os
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from desktop_app.store.db import database
from tests.benchmarks.speed_parts import workload

ROOT = Path(__file__).parents[3]
RETINUE = str(Path(sys.executable).with_name("retinue"))
UNBOUNDED = ("--max-agents", "100000", "--max-tokens", str(10**12))


@dataclass(frozen=True)
class Cost:
    seconds: float
    cpu: float
    megabytes: float


class Trial:
    def __init__(self, server, folder):
        self.server, self.folder, self.workspace = server, folder, folder / "workspace"
        self.workspace.mkdir()
        (self.workspace / workload.FILE).write_text("".join(f"Note {number}.\n" for number in range(50)))
        self._started = []

    def start(self, *command):
        variables = os.environ | {"PYTHONPATH": str(ROOT)}
        with (self.folder / "errors").open("w") as errors:
            process = subprocess.Popen(
                list(map(str, command)),
                cwd=self.workspace,
                env=variables,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=errors,
            )
        self._started.append(process)
        return process

    def measure(self, *command):
        """From the start of the process to its exit."""
        began = time.monotonic()
        _, status, usage = os.wait4(self.start(*command).pid, 0)
        assert status == 0, (self.folder / "errors").read_text()[-3000:]
        return Cost(time.monotonic() - began, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)

    def end(self):
        for process in self._started:
            process.kill()
            process.wait()
        database.close_database()


@contextlib.contextmanager
def trial(server):
    """With none of the settings, keys or data of whoever runs it."""
    for name in [name for name in os.environ if name.startswith(("RETINUE_", "OPENAI_", "LANGSMITH_", "LANGCHAIN_"))]:
        del os.environ[name]
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed program is compiled once
    with tempfile.TemporaryDirectory(prefix="retinue-bench-") as name:
        os.environ.update(
            RETINUE_HOME=f"{name}/home",
            RETINUE_MODEL=f"compatible:{workload.MODEL}",
            RETINUE_BASE_URL=server.url,
            CLAUDE_CONFIG_DIR=name,
            PYTHON_KEYRING_BACKEND="keyring.backends.fail.Keyring",
        )
        server.requests(forget=True)
        current = Trial(server, Path(name))
        try:
            yield current
        finally:
            current.end()


def fan_out(children, **each):
    """The command line for one parent with that many children."""
    prompt = workload.order(children=children, each=each)
    return RETINUE, "run", "--prompt", prompt, "--limit", workload.LIMIT, *UNBOUNDED


def spread(values, digits=2):
    return f"{statistics.median(values):.{digits}f} ({min(values):.{digits}f} to {max(values):.{digits}f})"
