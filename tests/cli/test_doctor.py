import os
import socket
import sys

import keyring
import keyring.backend
import pytest
from click.testing import CliRunner

from desktop_app.cli.commands import doctor
from desktop_app.workspace import sandbox
from tests.support.model import call, refuse, say


@pytest.fixture
def examine(monkeypatch):
    """Runs the doctor, and gives each subject's line."""
    monkeypatch.delenv("SHELL", raising=False)

    def examine(*arguments, status):
        outcome = CliRunner().invoke(doctor.command, arguments, standalone_mode=False, catch_exceptions=False)
        assert outcome.return_value == status, outcome.output
        lines = (line.split(maxsplit=1) for line in outcome.output.splitlines())
        return {subject: " ".join(rest.split()) for subject, rest in lines}

    return examine


@pytest.fixture
def closed_port():
    with socket.socket() as holder:
        holder.bind(("127.0.0.1", 0))
        yield holder.getsockname()[1]


def test_a_sound_installation_exits_0_with_its_warnings(retinue, model, tmp_path):
    model.script["*"] = [call("ready")]
    out = retinue("doctor", "--sandbox", "true", SHELL="/bin/sh", HOME=tmp_path).finish(0).out
    assert dict(line.split()[:2] for line in out.splitlines()) == {
        "Settings": "ok",
        "Model": "ok",
        "Git": "ok",
        "Sandbox": "warning" if sandbox.probe() else "ok",
        "Keyring": "warning",
        "Database": "ok",
        "Drive": "ok",
        **({"Display": "ok"} if sys.platform.startswith("linux") else {}),
        "Shell": "ok",
    }
    assert f"compatible:scripted is at {model.url}. It answered" in out


def test_bad_settings_do_not_hide_the_other_findings(examine, home):
    home.mkdir()
    (home / "config.toml").write_text("limmit = 3\n")
    found = examine(status=1)
    assert found["Settings"].startswith("FAILED") and "did you mean limit?" in found["Settings"]
    assert [found[subject].split()[0] for subject in ("Model", "Drive", "Git")] == ["skipped", "skipped", "ok"]


def test_a_model_that_is_unset_unreachable_or_refuses_the_key_fails(examine, model, monkeypatch, closed_port):
    model.script["*"] = [refuse(401, "Incorrect API key: sk-secret-1234")]
    monkeypatch.setenv("RETINUE_API_KEY", "sk-secret-1234")
    refused = examine(status=1)["Model"]
    assert refused.startswith("FAILED") and "RETINUE_API_KEY" in refused and "sk-secret" not in refused
    unreachable = examine("--base-url", f"http://127.0.0.1:{closed_port}/v1", status=1)["Model"]
    assert unreachable.startswith("FAILED") and str(closed_port) in unreachable
    monkeypatch.delenv("RETINUE_MODEL")
    assert "--model PROVIDER:NAME" in examine(status=1)["Model"]


def test_a_model_that_calls_no_tool_and_a_sandbox_that_is_off_are_warnings(examine, model):
    model.script["*"] = [say("Ready!")]
    found = examine(status=0)
    assert found["Model"].startswith("warning") and "did not call the tool" in found["Model"]
    assert found["Sandbox"].startswith("warning") and "sandbox = true" in found["Sandbox"]


def test_an_outside_agent_is_looked_for_and_not_started(examine):
    def agent(program):
        return "--model", "acp:mine", "--acp-agents", f'{{"mine": {{"command": "{program}"}}}}'

    assert examine(*agent("false"), status=0)["Model"].startswith("ok")
    assert "there is no program absent-agent" in examine(*agent("absent-agent"), status=1)["Model"]


@pytest.mark.parametrize(
    ("script", "finding"),
    [
        (None, "FAILED There is no git"),
        ("echo git version 2.34.1", "is version 2.34.1, which cannot"),
        ("echo 'git version 2.39.5 (Apple Git-154)'", "is version 2.39.5."),
        ("echo git version 2.100.0.windows.1", "is version 2.100.0."),
        ("exit 1", "does not tell its version"),
    ],
)
def test_git(examine, tmp_path, monkeypatch, script, finding):
    if script:
        (tmp_path / "git").write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / "git").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    found = examine(status=1)["Git"]
    assert finding in found and found.startswith("FAILED") == ("Install git 2.38" in found)


def test_a_keyring_is_named(examine, monkeypatch):
    class Vault(keyring.backend.KeyringBackend):
        name, priority, get_password, set_password = "Vault", -1, None, None

    monkeypatch.setattr(keyring.core, "_keyring_backend", Vault())
    assert examine(status=1)["Keyring"] == "ok Keys are kept in Vault."


def test_a_damaged_database_is_reported_and_left_alone(examine, home):
    home.mkdir()
    (home / "retinue.db").write_bytes(damage := os.urandom(8192))
    assert "is damaged, and was left as it is: restore a copy" in examine(status=1)["Database"]
    assert (home / "retinue.db").read_bytes() == damage


def test_a_drive_that_does_not_answer_is_named_without_its_password(examine, closed_port):
    found = examine("--drive", f"postgresql://me:hunter22@127.0.0.1:{closed_port}/plans", status=1)["Drive"]
    assert found.startswith("FAILED") and "Correct the setting drive" in found and "hunter22" not in found
