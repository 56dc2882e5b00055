import os
import sys

import pytest

from desktop_app.common.installation import own_command, restore_environment
from desktop_app.workspace.git.plumbing.program import git_environment
from desktop_app.workspace.process.environment import command_environment

LOADERS = {"LD_LIBRARY_PATH": "/app/_internal", "_PYI_ARCHIVE_FILE": "/app/retinue", "_PYI_PARENT_PROCESS_LEVEL": "1"}


@pytest.fixture
def frozen(monkeypatch):
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(sys, "executable", "/app/retinue")
    monkeypatch.delenv("LD_LIBRARY_PATH_ORIG", raising=False)
    for name, value in LOADERS.items():
        monkeypatch.setenv(name, value)


def test_the_frozen_program_starts_itself_with_no_python(frozen):
    assert own_command("worker") == ["/app/retinue", "worker"]


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux's loader has a library path.")
@pytest.mark.parametrize("users_own", [None, "/opt/cuda/lib"])
def test_other_programs_get_the_library_path_that_the_user_had(frozen, monkeypatch, users_own):
    if users_own:
        monkeypatch.setenv("LD_LIBRARY_PATH_ORIG", users_own)
    restore_environment()
    for environment in (os.environ, command_environment("/bin"), git_environment()):
        assert environment.get("LD_LIBRARY_PATH") == users_own
        assert not [name for name in environment if name.startswith("_PYI_") or name.endswith("_PATH_ORIG")]


def test_a_program_that_is_not_frozen_keeps_its_library_path(monkeypatch):
    monkeypatch.setenv("LD_LIBRARY_PATH", "/opt/cuda/lib")
    restore_environment()
    assert os.environ["LD_LIBRARY_PATH"] == "/opt/cuda/lib"
