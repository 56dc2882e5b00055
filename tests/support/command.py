"""The real `retinue` command, in a process of its own."""

import json
import os
import signal
import subprocess
import sys
import tempfile

from tests.support.forked import Forked


class Command:
    def __init__(self, *arguments, cwd=None, stdin=subprocess.DEVNULL, under=(), fresh=False, **variables):
        """`fresh` starts a new interpreter in place of a fork, for a test of how one starts or exits."""
        fresh = fresh or under or stdin != subprocess.DEVNULL or any(name.startswith("PYTHON") for name in variables)
        launch = subprocess.Popen if fresh else Forked
        self._out, self._err = tempfile.NamedTemporaryFile(), tempfile.NamedTemporaryFile()  # noqa: SIM115
        self.process = launch(
            [*under, sys.executable, "-P", "-m", "desktop_app", *map(str, arguments)],
            cwd=cwd,
            env=os.environ | {name: str(value) for name, value in variables.items()},
            stdin=stdin,
            stdout=self._out,
            stderr=self._err,
            start_new_session=True,
        )

    @property
    def out(self):
        return os.pread(self._out.fileno(), 1 << 30, 0).decode()

    @property
    def err(self):
        return os.pread(self._err.fileno(), 1 << 30, 0).decode()

    def finish(self, status=0):
        self.process.wait(120)
        assert "Traceback" not in self.err, self.err
        assert self.process.returncode == status, f"status {self.process.returncode}: {self.err}{self.out}"
        return self

    def json(self, status=0):
        return json.loads(self.finish(status).out)

    def kill(self):
        self.process.send_signal(signal.SIGKILL)
        self.process.wait()
