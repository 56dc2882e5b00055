import os
import shutil

import pytest

from desktop_app.common.errors import RetinueError
from desktop_app.workspace.process import user_shell
from tests.support.processes import is_alive, until


@pytest.fixture
def bashrc(tmp_path, monkeypatch):
    """Writes the start-up file of a user whose shell is bash."""
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("SHELL", shutil.which("bash"))
    monkeypatch.setattr(user_shell, "ANSWER_SECONDS", 60)
    return (tmp_path / ".bashrc").write_bytes


@pytest.mark.parametrize(
    ("term", "shell", "needed"),
    [("", "/bin/sh", True), ("linux", "/bin/sh", True), ("xterm-256color", "/bin/sh", False), ("", "", False)],
)
def test_the_shell_is_asked_only_where_no_terminal_has_done_so(monkeypatch, term, shell, needed):
    monkeypatch.setenv("TERM", term)
    monkeypatch.setenv("SHELL", shell)
    assert user_shell.is_needed() is needed


def test_variables_arrive_whole_through_greetings_and_questions(bashrc, tmp_path):
    bashrc(
        b"[[ $- == *i* ]] || return\n"
        b"printf 'Welcome\\nFAKE=1\\0no newline'; read -p 'Update now? ' answer\n"
        b'export PATH="$HOME/my tools:$PATH" OPENAI_API_KEY=sk-a=b LINES_OF="one\ntwo" LATIN=caf\xe9\n'
        b"export DISPLAY=:77 QT_PLUGIN_PATH=/conda/plugins\n"
        b"trap 'echo Goodbye' EXIT\n"
    )
    found = user_shell.Inquiry().variables()
    assert found["PATH"] == f"{tmp_path}/my tools:{os.environ['PATH']}"
    assert (found["OPENAI_API_KEY"], found["LINES_OF"]) == ("sk-a=b", "one\ntwo")
    assert os.fsencode(found["LATIN"]) == b"caf\xe9"
    assert not found.keys() & {"FAKE", "DISPLAY", "QT_PLUGIN_PATH", "SHLVL", "PWD"}


def test_a_daemon_that_the_shell_starts_is_neither_awaited_nor_ended(bashrc):
    bashrc(b"sleep 600 & export DAEMON=$!; disown\n")
    daemon = int(user_shell.Inquiry().variables()["DAEMON"])
    assert is_alive(daemon)
    os.kill(daemon, 9)


def test_a_shell_that_hangs_is_ended_and_named(bashrc, tmp_path, monkeypatch):
    bashrc(b"sleep 600 & echo $$ $! > draft; mv draft pids; wait\n")
    inquiry = user_shell.Inquiry()
    until((tmp_path / "pids").exists)
    monkeypatch.setattr(user_shell, "ANSWER_SECONDS", 0.01)
    with pytest.raises(RetinueError, match=r"bash, took more than 0\.01 s"):
        inquiry.variables()
    until(lambda: not any(is_alive(int(pid)) for pid in (tmp_path / "pids").read_text().split()))


def test_a_shell_that_leaves_early_or_is_missing_is_named(bashrc, monkeypatch):
    bashrc(b"exec true\n")
    with pytest.raises(RetinueError, match="bash, ended before"):
        user_shell.Inquiry().variables()
    monkeypatch.setenv("SHELL", "/no/such/shell")
    with pytest.raises(RetinueError, match="/no/such/shell, could not start"):
        user_shell.Inquiry().variables()


def test_a_window_from_a_launcher_takes_the_shells_variables_and_a_command_does_not(bashrc, retinue):
    bashrc(b"export RETINUE_LIMIT=many\n")
    assert "limit from RETINUE_LIMIT is wrong" in retinue(TERM="").finish(2).err
    assert retinue("show", "--json", TERM="").json() == []
