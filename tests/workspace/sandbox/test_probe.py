import sys

import pytest

from desktop_app.common.errors import RetinueError
from desktop_app.workspace.sandbox import platforms, probe

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="stands in for bubblewrap")
probe_afresh = probe.__wrapped__


@pytest.fixture
def programs(made_up, monkeypatch):
    """An empty folder in the place of the system's programs."""
    folder = made_up.root / "programs"
    folder.mkdir()
    monkeypatch.setattr("desktop_app.workspace.sandbox.namespaces._SYSTEM_PATH", str(folder))
    return folder


def assert_nothing_runs(made_up):
    with pytest.raises(RetinueError):
        made_up.run("touch ran")
    assert not (made_up.worktree / "ran").exists()


def test_a_missing_bubblewrap_is_named(made_up, programs):
    assert "install your system's bubblewrap package" in probe_afresh()
    assert_nothing_runs(made_up)


@pytest.mark.parametrize(("apparmor", "cure"), [("1", "Ubuntu 24.04"), ("0", "user.max_user_namespaces")])
def test_refused_namespaces_come_with_a_cure(made_up, programs, monkeypatch, apparmor, cure):
    for name in ("bwrap", "bash"):
        script = "#!/bin/sh\necho 'bwrap: setting up uid map: Permission denied' >&2; exit 1"
        made_up.plant(programs / name, script).chmod(0o755)
    monkeypatch.setattr(platforms.backend, "_APPARMOR_SWITCH", made_up.plant("switch", apparmor))
    assert cure in probe_afresh()
    assert_nothing_runs(made_up)


def test_a_failure_to_mount_is_an_error_and_not_an_exit_code(sandbox, monkeypatch):
    absent = str(sandbox.root / "absent")
    monkeypatch.setattr(platforms.backend, "mount_options", lambda *_: ["--bind", absent, absent])
    with pytest.raises(RetinueError, match=r"The sandbox could not start: bwrap: .*absent"):
        sandbox.run("true")


def test_windows_has_no_sandbox(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        reason = probe_afresh()
    assert "Windows" in reason
