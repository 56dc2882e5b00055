import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget

from desktop_app.client.queries import reading
from desktop_app.store.db.errors import AwayError
from tests.support.cluster import Cluster
from tests.support.model import launch, say
from tests.ui import driving as ui


@pytest.fixture
def cluster(own_postgres, model, monkeypatch, tmp_path, workspace):
    monkeypatch.setenv("RETINUE_DATABASE", own_postgres.url("postgres"))
    yield (opened := Cluster(tmp_path, workspace))
    opened.close()


def listed(parent, name):
    rows = ui.find(parent, QListWidget, name).findItems("", Qt.MatchFlag.MatchContains)
    return {row.text(): row.data(Qt.ItemDataRole.AccessibleDescriptionRole) for row in rows}


def test_the_window_shows_workers_where_agents_run_and_a_database_that_is_away(
    cluster, own_postgres, model, open_window, workspace, gate, qtbot
):
    model.script = {"b": [say("Wrote it", gate=gate)], "c": [say("Filtered it", gate=gate)]}
    window = open_window()
    ui.press(window.statusBar(), "Workers 0")
    ui.sees(workers := ui.dialog(window), "No worker has joined")
    names = list(cluster.workers(2, "--limit", 2))
    ui.sees(window.statusBar(), "Workers 2")
    ui.press(workers, "Close")
    ui.run_plan(window, workspace)
    ui.sees(window.statusBar(), "Slots 2 / 2")
    ui.row_says(window, "T003", "running")

    ui.use_menu(window, "View", "Workers…")
    workers = ui.dialog(window)
    machines = listed(workers, "Machines")
    assert list(machines)[:2] == sorted(names) and all("Worker" in machines[name] for name in names)
    assert [facts.rpartition("· ")[2] for facts in machines.values()] == ["1 running", "1 running", "0 running"]
    (step,) = listed(workers, "Subagents")
    workers.agents.setCurrentRow(0)
    workers.agents.setFocus()
    ui.activate(workers)
    ui.key(Qt.Key.Key_Return)
    ui.sees(window, f"worker · on {min(names)}")
    assert window.central.agent.name == step

    ui.write(window, "Half a thought", enter=False)
    with qtbot.capture_exceptions() as cut_off:  # reads under way, which the application shows as the same sentence
        own_postgres.crash()
        ui.sees(window.banners, "is away. Agents wait for it, and nothing is lost.")
        ui.sees(window.statusBar(), "Database away")
        gate.set()
        assert not window.central.isEnabled() and own_postgres.password not in ui.shown(window)
        own_postgres.start()
        ui.until(lambda: not window.banners.sentences())
    assert all(kind is AwayError for kind, *_ in cut_off)
    ui.row_says(window, "Order", "3/3")
    ui.sees(window.central.conversation.transcript, model.script[step.rpartition("@")[2]][0].text)
    assert window.central.composer.text() == "Half a thought" and len(model.requests) == 3


def test_the_window_closes_with_no_database(cluster, own_postgres, model, open_window, workspace, qtbot, gate):
    model.script["a"] = [say("a b", gate=gate)]
    ui.run_plan(window := open_window(), workspace, ui.ONE_STEP)
    ui.row_says(window, "T001", "running")
    with qtbot.capture_exceptions() as raised:
        own_postgres.crash()
        ui.sees(window.statusBar(), "Database away")
        window.close()
        ui.until(window.isHidden)
    assert [error for _, error, _ in raised if not isinstance(error, AwayError)] == []  # which the window reports


def test_stop_all_leaves_the_runs_of_other_machines_alone(cluster, model, open_window, workspace, gate, tmp_path):
    model.script = {"theirs": [launch("kid")], "*": [say("a b", gate=gate)]}
    cluster.command("run", "--prompt", "@theirs go", RETINUE_HOME=tmp_path / "elsewhere")
    window = open_window()
    ui.run_plan(window, workspace, ui.ONE_STEP)
    ui.until(lambda: model.open == 2)
    ui.use_menu(window, "Run", "Stop all…")
    ui.press(ui.dialog(window, "Stop 1 conversation?"), "Stop all")
    ui.until(lambda: {run.status for run in reading.conversations(cluster.session)} == {"cancelled", "waiting"})
