"""The demo: a throwaway data folder and sample project, with scripted replies."""

import contextlib
import os
import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from desktop_app.common.installation import own_command
from desktop_app.common.paths import RESOURCES
from desktop_app.config.settings import save_settings
from desktop_app.store.agents import queries, transitions
from desktop_app.store.db import database
from desktop_app.store.engines import engine_lock

DEMO_MODEL = "demo:scripted"
_ENGINE_EXIT_SECONDS = 10


def open_in_new_window() -> None:
    subprocess.Popen(own_command("demo"), stdin=subprocess.DEVNULL, start_new_session=True)


@contextlib.contextmanager
def sample_project() -> Iterator[tuple[Path, Path]]:
    """Point this process at a new data folder, clear of the user's settings. Yields the workspace and the plan."""
    with tempfile.TemporaryDirectory(prefix="retinue-demo-", ignore_cleanup_errors=True) as folder:
        workspace = Path(shutil.copytree(RESOURCES / "demo" / "project", Path(folder, "shop")))
        _make_repository(workspace)
        for name in [name for name in os.environ if name.startswith("RETINUE_")]:
            del os.environ[name]
        os.environ.update(RETINUE_HOME=str(Path(folder, "data")), RETINUE_MODEL=DEMO_MODEL)
        save_settings({"limit": 3})  # in the file, so that the window can change it
        try:
            yield workspace, workspace / "tasks.md"
        finally:
            _wind_down()


def _make_repository(workspace: Path) -> None:
    """Make the demo's folder a git repository. Without git, the demo works in place."""
    if shutil.which("git"):
        settings = {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1", "PATH": os.environ.get("PATH", "")}
        git = ["git", "-c", "user.name=Demo", "-c", "user.email=demo@example.invalid", "-c", "init.defaultBranch=main"]
        (workspace / ".gitignore").write_text("__pycache__/\n")
        for arguments in (["init"], ["add", "."], ["commit", "-m", "Start the shop"]):
            subprocess.run([*git, *arguments], cwd=workspace, env=settings, capture_output=True, check=True)


def _wind_down() -> None:
    database.open_database()
    for run_id in queries.unsettled_counts():
        transitions.cancel([run_id], "The demo was closed.")
    database.close_database()
    deadline = time.monotonic() + _ENGINE_EXIT_SECONDS
    while engine_lock.is_held() and time.monotonic() < deadline:
        time.sleep(0.05)
