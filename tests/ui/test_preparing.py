import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit

from desktop_app.client.setup import preparation
from desktop_app.ui.inbox.ask_card import AskCard
from desktop_app.ui.widgets import OutputView
from desktop_app.workspace import sandbox
from tests.support.model import call
from tests.support.repositories import Project, isolate_git
from tests.ui import driving as ui

FILES = {"Makefile": "test:\n\ttrue\n", ".gitignore": ".env\n", "tasks.md": ui.ONE_STEP}


@pytest.fixture
def project(workspace, monkeypatch):
    isolate_git(monkeypatch)
    return Project.create(workspace, FILES)


@pytest.fixture
def sandboxed(monkeypatch):
    if reason := sandbox.probe():
        pytest.skip(reason)
    monkeypatch.setenv("RETINUE_SANDBOX", "true")


def held_until(name):
    return f"until [ -e {name} ]; do sleep 0.05; done"


def test_the_first_launch_proposes_and_later_ones_remember(model, project, window, tmp_path):
    project.write({".env": "MODE=test\n"})
    model.script = {
        "a": [call("write_file", path="new.txt", content="new\n")],
        "*": [call("write_file", path="mended", content="")],
    }
    window.resize(1024, 700)
    ui.drop(window, project.path / "tasks.md")
    page = window.central.conversation
    assert ui.find(page, QLineEdit, "Check").text() == "make test"
    assert not ui.find(page, QCheckBox, "Copy .env").isChecked()
    ui.sees(page, "turned off in the settings. Commands will ask first.")
    ui.sees(window.statusBar(), "Sandbox off · The sandbox is turned off")
    ui.sees(window.toolbar, "· main")
    assert not ui.offers(page, "Allow any public host for the whole run")
    ui.press(page, "Copy .env")
    ui.fill(page, "Setup", f"cat .env; {held_until(tmp_path / 'go')}")
    ui.fill(page, "Check", "echo '# <b>checked'; test -e mended")
    ui.press(page, "Approve")

    ui.sees(ui.find(page, AskCard), "outside the sandbox")
    assert not ui.offers(page, "Allow for this run")
    ui.press(page, "Allow")
    ui.sees(page.transcript, "Running setup")
    assert "Preparing" in ui.shown(page.transcript) and "Publishing" not in ui.shown(page.transcript)
    ui.sees(page.transcript, "MODE=test")
    (tmp_path / "go").touch()
    assert "\n# <b>checked\n" in ui.find(page.tray, OutputView).toPlainText()
    ui.spin()
    assert window.height() == 700
    ui.press(page.tray, "Check at the end")
    ui.sees(page.transcript, "Repair the check")
    ui.press(page, "Review changes")
    ui.sees(review := window.central.review, "Check passed")
    ui.press(review, "Show output")
    ui.sees(review, "# <b>checked")

    ui.press(window, "New conversation")
    ui.sees(window.central.new_conversation, "test -e mended at each merge · copies .env")
    assert not ui.visible(window, QLineEdit, "Check")
    ui.press(window, "Setup and check")
    QTest.keyClicks(ui.find(window, QComboBox, "When to check"), "at t")
    ui.write(window, "@root look")
    ui.until(lambda: window.central.agent)
    assert preparation.offer(window.backend.session, project.path).check_at == "end"


def test_approve_is_offered_once_the_card_is_whole_and_the_first_press_counts(model, project, window, gate):
    window.backend.start(window.backend.run_git(gate.wait))  # a slow repository
    ui.drop(window, project.path / "tasks.md")
    ui.sees(window, "Looking at")
    assert not ui.offers(window, "Approve")
    gate.set()
    ui.press(window, "Approve")
    ui.sees(window, "Preparing")


def test_an_unfinished_merge_is_told_and_an_unread_proposal_starts_nothing(model, project, window):
    merging = project.path / ".git" / "MERGE_HEAD"
    merging.write_text(project.git("rev-parse", "HEAD") + "\n")
    ui.press(window, "New conversation")
    page = window.central.new_conversation
    ui.sees(page, "merge")
    assert not ui.visible(page, QLineEdit, "Check")
    merging.unlink()
    ui.write(window, "@root look")
    assert ui.find(page, QLineEdit, "Check").text() == "make test"
    ui.sees(window, "Nothing has started")
    ui.until(page.composer.isEnabled)
    assert not ui.stored_runs(window)
    assert page.composer.text() == "@root look"


def test_leaving_the_sandbox_is_asked_for_and_output_streams(model, sandboxed, window, workspace):
    command = f"printf '\\033[32mfetch%s\\033[0m\\n' ing; {held_until('go')}"
    model.script = {"root": [call("shell", command=command, unsandboxed=True)]}
    ui.sees(window.statusBar(), "Sandbox on")
    ui.start_conversation(window, "@root fetch")
    ui.sees(ui.find(window, AskCard), "wants to run a command outside the sandbox")
    ui.press(window, "Allow")
    page = window.central.conversation
    assert ui.find(page.transcript, OutputView).toPlainText() == "fetching"
    (workspace / "go").touch()
    ui.sees(page, "root done")
    assert not ui.visible(page, OutputView)
