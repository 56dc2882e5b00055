"""One run of a scenario in folders of its own, with a record of what each kill left behind."""

import contextlib
import os
import time
from dataclasses import dataclass
from pathlib import Path

import psutil

from tests.durability import stored, versioned
from tests.support.model import ScriptedModel

CHECKOUT = Path(__file__).parents[2]
_EXIT_SECONDS = 5  # for processes that are already on their way out


@dataclass(frozen=True)
class Crash:
    left: stored.Stored
    requests_before: int
    checkout: dict | None


class Trial:
    def __init__(self, scenario, folder):
        self.scenario, self.home, self.workspace = scenario, folder / "home", folder.resolve() / "workspace"
        scenario.prepare(self.workspace)
        self.checkout = versioned.checkout(self.workspace)
        self.model = ScriptedModel()
        self.model.script, self.model.verifier = scenario.script, scenario.verifier
        self.crashes = []
        self.ending = None
        self.leftovers = []

    @property
    def variables(self):
        return {
            "RETINUE_HOME": str(self.home),
            "RETINUE_MODEL": "compatible:scripted",
            "RETINUE_BASE_URL": self.model.url,
            "GIT_CONFIG_GLOBAL": os.devnull,
            "GIT_CONFIG_NOSYSTEM": "1",
        }

    def note_crash(self):
        self.crashes.append(Crash(stored.read(self.home), len(self.model.requests), versioned.checkout(self.workspace)))
        return self.crashes[-1].left

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.model.close()
        self.ending = stored.read(self.home)
        self.ending.commits = versioned.commits(self.workspace)
        deadline = time.monotonic() + _EXIT_SECONDS
        while (processes := processes_in(self.workspace.parent)) and time.monotonic() < deadline:
            time.sleep(0.02)
        for process in processes:
            with contextlib.suppress(psutil.Error):
                self.leftovers.append(" ".join(process.cmdline()))
                process.kill()


def processes_in(workspace):
    """By their working folder, which owes nothing to the marks that Retinue goes by."""
    return [
        process
        for process in psutil.process_iter(["cwd"])
        if process.info["cwd"] and Path(process.info["cwd"]).is_relative_to(workspace)
    ]


def isolate_environment():
    """For a script, what the suite's fixtures do for a test: no settings, keys or keyring of whoever runs it."""
    for name in list(os.environ):
        if name.startswith("RETINUE_") or name.endswith("_API_KEY"):
            del os.environ[name]
    os.environ["RETINUE_SANDBOX"] = "false"  # the scenarios count on their commands' approvals
    os.environ["RETINUE_VERIFY"] = "off"  # but for a scenario that scripts its verifiers
    os.environ["PYTHON_KEYRING_BACKEND"] = "keyring.backends.fail.Keyring"
    os.environ["WAKEPY_FAKE_SUCCESS"] = "1"
    os.environ["PYTHONPATH"] = str(CHECKOUT)
