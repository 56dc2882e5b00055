import pytest
from PySide6.QtWidgets import QFileDialog, QLineEdit, QPlainTextEdit

from desktop_app.client.plans import plans
from desktop_app.ui.evidence.parts import FindingCard
from desktop_app.ui.launch.card import LaunchCard
from desktop_app.ui.results.model import Column
from desktop_app.ui.widgets import Label
from tests.support.model import accept, call, reject, say
from tests.support.repositories import Project, isolate_git, write_files
from tests.ui import driving as ui

PLAN = "# Prices\n\n- [ ] T001 Rate @a\n- [ ] T002 Label @b\n"
FINDING = "rate.py:1 is a <b>stub</b>."


@pytest.fixture
def project(workspace, monkeypatch, verified):
    isolate_git(monkeypatch)
    tests = "def test_rate():\n    assert 1\n\n\ndef test_label():\n    assert 'a' in 'ab'\n"
    return Project.create(workspace, {"tasks.md": PLAN, "test_prices.py": tests})


def write(path, content="x = 1\n"):
    return call("write_file", path=path, content=content)


def approve(window, project):
    ui.drop(window, project.path / "tasks.md")
    ui.sees(window, "a new branch from main")
    ui.press(window, "Approve")


def icons(window):
    tree = window.central.sidebar.tree.model()
    return [tree.row_at(index).mark.icon for name, index in ui.rows(window).items() if name.startswith("T0")]


def graph(window):
    return [(item.look.icon, item.look.state) for item in window.central.pane.steps.graph.cards]


def run_to_rejection(model, window, project):
    model.script = {"a": [write("rate.py"), say("All tests pass.")], "b": [write("label.py")]}
    model.verifier = lambda request: reject(FINDING) if "@a" in request.prompt else accept()
    approve(window, project)
    ui.row_says(window, "T001", "rejected")
    ui.sees(window, "1 thing needs your attention")


def test_rejected_work_opens_on_its_evidence_and_can_be_accepted(project, model, window, tmp_path):
    run_to_rejection(model, window, project)
    assert icons(window) == ["rejected", "skipped"]
    assert not any(name.startswith("Verify") for name in ui.rows(window))
    ui.until(lambda: graph(window)[0] == ("rejected", "rejected"))

    ui.select(window, "T001", tab=None)
    assert ui.current_tab(window) == "Evidence"
    for text in ("Rejected by its verifier", FINDING, "rate.py", "The agent ran none.", "verifying"):
        ui.sees(window.central.conversation, text)
    ui.press(window, "Verifier 1")
    assert window.central.agent.is_verifier and window.central.composer is None
    ui.press(window, "Back to the evidence")
    assert ui.current_tab(window) == "Evidence"

    ui.select(window, "Prices", tab=None)
    assert ui.current_tab(window) == "Report"
    ui.sees(window, "1 failed")
    card = ui.find(window, FindingCard)
    (heading,) = [label for label in card.findChildren(Label) if label.text().endswith("was rejected")]
    assert heading.heightForWidth(80) > heading.heightForWidth(2000)  # so a long name cannot cut the verdict off
    ui.press(window, "Save as Markdown…")
    picker = ui.find(window, QFileDialog)
    picker.findChild(QLineEdit, "fileNameEdit").setText(str(tmp_path / "out.md"))
    picker.accept()
    ui.sees(window, "Saved the report")
    assert "was rejected" in (tmp_path / "out.md").read_text()

    model.verifier = None
    ui.press(ui.find(window, FindingCard), "Accept")
    ui.row_says(window, "Prices", "completed")
    assert icons(window) == ["unverified", "verified"]
    ui.until(lambda: graph(window) == [("unverified", "unverified"), ("verified", "verified")])
    ui.sees(window, "A person accepted it.")
    ui.open_tab(window, "Results")
    table = window.central.conversation.results.table.model()
    ui.until(lambda: [table.index(row, Column.STATUS).data() for row in (0, 1)] == ["unverified", "verified"])


def test_send_back_starts_from_the_findings_and_skip_goes_on(project, model, window):
    run_to_rejection(model, window, project)
    ui.press(window, "Open the report")
    ui.press(ui.find(window, FindingCard), "Send back…")
    dialog = ui.dialog(window)
    field = ui.find(dialog, QPlainTextEdit)
    assert FINDING in field.toPlainText()
    field.appendPlainText("Use the table.")
    ui.press(dialog, "Send back")
    ui.until(lambda: any("Use the table." in str(request.messages) for request in model.requests_of("a")))
    ui.until(lambda: window.central.run.finished and window.central.agent.children[0].turn == 2)

    ui.press(ui.find(window, FindingCard), "Skip and go on")
    ui.row_says(window, "T002", "completed")
    assert icons(window) == ["skipped", "verified"]
    ui.sees(window, "was skipped")


def test_verifying_is_a_phase_and_the_audits_findings_become_steps(project, model, window, gate):
    def verifier(request):
        if "Audit the whole" in request.prompt:
            return reject("Connect the label. Nothing calls it.")
        gate.wait()
        return accept()

    model.script = {"a": [write("rate.py")], "b": [write("label.py")]}
    model.verifier = verifier
    approve(window, project)
    ui.row_says(window, "T001", "verifying")
    ui.sees(ui.find(window, LaunchCard), "1 verifying")
    ui.until(lambda: graph(window)[0] == ("verifying", "verifying"))
    gate.set()
    ui.press(window, "Open the report")
    first = window.central.run.id
    ui.sees(window, "No step is chosen")
    assert not ui.offers(window, "Parallel")
    ui.sees(window, "2 verified")

    ui.open_tab(window, "Changes")
    ui.press(window, "Apply")
    ui.press(window, "Tick them")
    ui.sees(window, "Ticked 2 steps in tasks.md")
    assert (project.path / "tasks.md").read_text() == PLAN.replace("[ ]", "[x]")

    ui.press(window, "Back to the conversation")
    ui.open_tab(window, "Report")
    ui.press(window, "Add the audit's findings as steps")
    ui.until(lambda: window.central.run.id != first)
    ui.sees(ui.find(window, LaunchCard), "1 agent")
    ui.until(lambda: ui.offers(window, "Approve"))
    assert "- [ ] T003 Connect the label" in plans.text(window.central.plan_id)


def test_a_check_that_passed_without_its_tests_is_no_proof(project, model, monkeypatch, open_window):
    monkeypatch.setenv("RETINUE_CHECK", "true")
    window = open_window()
    model.script = {"a": [write("test_prices.py", "def test_rate():\n    assert 1\n")], "b": [write("label.py")]}
    approve(window, project)
    ui.press(window, "Allow")  # the check, since there is no sandbox
    ui.press(window, "Open the report")
    ui.sees(window, "was verified, with signals")
    ui.open_tab(window, "Changes")
    ui.sees(window, "Tests were removed, so the check's pass is no proof")
    ui.press(window, "Back to the conversation")
    ui.select(window, "T001", tab=None)
    ui.sees(window, "no proof")
    assert "Check passed" not in ui.shown(window)
    ui.select(window, "T002", tab=None)
    ui.sees(window, "Check passed.")


def test_a_verifiers_request_is_reached_like_any_other(project, model, window):
    model.script = {"a": [write("rate.py")]}
    model.verifier = [call("shell", command="cat rate.py")]
    approve(window, project)
    ui.row_says(window, "T001", "needs you")
    ui.shortcut(window, "Ctrl+J")
    assert window.central.agent.is_verifier
    ui.press(window, "Allow")
    ui.row_says(window, "T001", "completed")
    assert icons(window)[0] == "verified"


def test_the_evidence_lists_what_was_generated_and_left_out(project, model, window, home):
    def build(_):
        for worktree in home.glob("worktrees/*/*"):
            write_files(worktree, {"__pycache__/rate.pyc": "", ".coverage": ""})
        return write("rate.py")

    model.script = {"a": [build]}
    approve(window, project)
    ui.sees(window, "2 verified")
    ui.select(window, "T001", tab="Evidence")
    ui.sees(window.central.conversation, "2 not committed")
