"""What the benchmarks of the whole command share."""

import contextlib
import os
import tempfile
from pathlib import Path

from desktop_app.store.db import database
from tests.support.command import Command
from tests.support.model import ScriptedModel


@contextlib.contextmanager
def bench():
    """A folder and a scripted model, with none of the settings, keys or data of whoever runs it."""
    for name in list(os.environ):
        if name.startswith("RETINUE_") or name.endswith("_API_KEY"):
            del os.environ[name]
    with tempfile.TemporaryDirectory(prefix="retinue-bench-") as name, contextlib.closing(ScriptedModel()) as model:
        os.environ.update(
            RETINUE_HOME=f"{name}/home",
            RETINUE_MODEL="compatible:scripted",
            RETINUE_BASE_URL=model.url,
            PYTHON_KEYRING_BACKEND="keyring.backends.fail.Keyring",
            GIT_CONFIG_GLOBAL=os.devnull,
            GIT_CONFIG_NOSYSTEM="1",
        )
        try:
            yield Path(name), model
        finally:
            database.close_database()
        assert not model.faults, model.faults


@contextlib.contextmanager
def running(*arguments, cwd):
    command = Command("run", *arguments, "--json", cwd=cwd)
    try:
        yield command
    finally:
        command.kill()
