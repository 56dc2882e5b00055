import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMenu, QPlainTextEdit, QTableWidget, QWidget

from desktop_app.client.plans import plan_views
from tests.support.model import call, say
from tests.support.repositories import Project, isolate_git
from tests.ui import driving as ui


@pytest.fixture
def project(workspace, monkeypatch):
    isolate_git(monkeypatch)
    return Project.create(workspace, {"tasks.md": ui.ONE_STEP})


def build(request):
    name = request.body["model"]
    return say(f"Built by {name}.") if request.turn else call("write_file", path="wall", content=f"{name}\n")


def at_rest(window, count):
    ui.until(lambda: [run.finished for run in ui.stored_runs(window)] == [True] * count)


def top_rows(window):
    """Each run's name and second line, with how deep it stands."""
    model = window.central.sidebar.tree.conversations
    rows = [model.row_at(model.index(number, 0)) for number in range(model.rowCount())]
    return [(model.fork_depth(row.run_id), row.name, row.facts.split(" · ")[0]) for row in rows]


def test_a_step_is_forked_tried_compared_and_kept_and_the_rest_is_deleted(model, project, window):
    model.script = {"a": build}
    ui.drop(window, project.path / "tasks.md")
    ui.sees(window, "a new branch from main")
    ui.press(window, "Approve")
    at_rest(window, 1)
    original = window.central.run

    ui.select(window, "T001")
    ui.press(window, "Fork from here")
    form = ui.dialog(window, "Fork “T001 Work @a” after reply 2")
    ui.press(form, "Fork")
    ui.sees(form, "The message is empty")
    QTest.keyClicks(ui.find(form, QPlainTextEdit), "Look <b>again")
    ui.press(form, "Fork")
    ui.sees(window, "The fork begins here")
    ui.press(window, "Open the original")
    ui.until(lambda: window.central.run.id == original.id)

    ui.press(window.central.conversation.header, "More")
    ui.pick(ui.find(window, QMenu), "Try on other models")
    form = ui.dialog(window)
    ui.fill(form, "Model 1", "oak")
    ui.fill(form, "Model 2", "elm", enter=True)
    at_rest(window, 4)
    assert top_rows(window)[1:] == [
        (1, "Look <b>again", "fork of T001 at reply 2"),
        (1, "T001 on oak", "try at T001"),
        (1, "T001 on elm", "try at T001"),
    ]

    ui.press(window, "Compare")
    compared = ui.dialog(window, "Compare forks")
    ui.sees(compared, "Built by elm.")
    ui.until(lambda: [each.file.text.splitlines()[-1] for each in compared.comparison._files] == ["+oak"])
    ui.press(ui.find(compared, QWidget, "T001 on elm"), "Keep…")
    ui.press(ui.dialog(compared, "Keep T001 on elm?"), "Keep")
    ui.until(lambda: top_rows(window)[-1][2] == "kept try at T001")
    at_rest(window, 4)
    assert project.content(original.branch, "wall") == "elm\n"

    ui.use_menu(window, "File", "Storage")
    storage = ui.dialog(window)
    table = ui.find(storage, QTableWidget)
    ui.until(lambda: table.rowCount() == 5)
    ui.fill(storage, "Filter", "try at")
    ui.press(storage, "Select all")
    ui.press(storage, "Delete…")
    ui.press(ui.dialog(storage, "Delete 2 runs?"), "Delete and discard")
    ui.until(lambda: table.rowCount() == 0)
    ui.press(storage, "Close")

    (plan,) = plan_views.every_plan()
    QTest.keyClick(window.central.sidebar.plans.rows[plan.id], Qt.Key.Key_Delete)
    ui.sees(question := ui.dialog(window, "Delete the plan “Small job”?"), "takes the runs of its steps with it")
    ui.press(question, "Delete and discard")
    ui.sees(window, "No plans yet")
    ui.until(lambda: top_rows(window) == [(0, "Look <b>again", "fork of a deleted run")], lambda: top_rows(window))
    assert project.git("branch", "--format=%(refname:short)").split() == ["main", "retinue/look-b-again"]
