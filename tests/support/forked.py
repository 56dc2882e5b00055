"""Starts the real command from a process that has its libraries loaded, which saves about two seconds each time."""

import atexit
import multiprocessing
import os
import signal
import subprocess
import sys
from pathlib import Path
from typing import ClassVar

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(["tests.support.libraries"])


class Forked:
    """In the place of `subprocess.Popen`."""

    started: ClassVar[list["Forked"]] = []

    def __init__(self, command, *, env, stdout, stderr, cwd=None, **_):
        outputs = [getattr(output, "name", os.devnull) for output in (stdout, stderr)]
        arguments = command[command.index("desktop_app") + 1 :]
        self._process = _FORKS.Process(target=_become, args=(arguments, env, cwd or Path.cwd(), outputs), daemon=True)
        self._process.start()
        self.pid, self.home = self._process.pid, env["RETINUE_HOME"]
        self.started.append(self)

    @property
    def returncode(self):
        return self._process.exitcode

    def poll(self):
        return self.returncode

    def wait(self, timeout=None):
        self._process.join(timeout)
        if self.returncode is None:
            raise subprocess.TimeoutExpired("retinue", timeout)
        return self.returncode

    def send_signal(self, number):
        if self.returncode is None:
            os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)


def _become(arguments, variables, folder, outputs):
    os.setsid()
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(variables)
    for number, path in enumerate(outputs, start=1):
        os.dup2(os.open(path, os.O_WRONLY | os.O_APPEND), number)
    sys.argv[1:] = arguments

    from desktop_app.cli.main import main

    try:
        main()
    finally:
        atexit._run_exitfuncs()  # as a real exit does, and a forked process's does not
