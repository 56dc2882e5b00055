"""Starts the real command from a process that has its libraries loaded, which saves about two seconds each time."""

import importlib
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
    constants: ClassVar[list[tuple[str, str, float]]] = []  # to set in each, by module and name

    def __init__(self, command, *, env, stdout, stderr, cwd=None, **_):
        outputs = [getattr(output, "name", os.devnull) for output in (stdout, stderr)]
        arguments = command[command.index("desktop_app") + 1 :]
        order = arguments, env, cwd or Path.cwd(), outputs, self.constants
        self._process = _FORKS.Process(target=_become, args=order, daemon=True)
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


def _become(arguments, variables, folder, outputs, constants):
    # The fork server hides an ImportError, and each command would then load every library again.
    assert "tests.support.libraries" in sys.modules, "tests/support/libraries.py cannot be imported"
    os.setsid()
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(variables)
    for number, path in enumerate(outputs, start=1):
        os.dup2(os.open(path, os.O_WRONLY | os.O_APPEND), number)
    sys.argv[1:] = arguments

    from desktop_app.cli.main import main
    from desktop_app.workspace import sandbox
    from desktop_app.workspace.sandbox.launcher import LAUNCHER

    if variables.get("RETINUE_SANDBOX") != "false":
        sandbox.probe.cache_clear()  # the answer may depend on this command's PATH
    LAUNCHER.__init__(max_workers=1)  # its thread did not outlive the fork
    for module, name, value in constants:
        setattr(importlib.import_module(module), name, value)
    main()
