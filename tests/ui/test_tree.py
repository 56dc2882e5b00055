from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from desktop_app.ui.results.cards import ResultCard
from tests.support.model import launch, say
from tests.ui import driving as ui


def test_a_runs_subtree_is_loaded_when_it_is_unfolded(model, open_window, workspace):
    model.script = {"a": [launch("helper")]}
    window = open_window()
    ui.run_plan(window, workspace, ui.ONE_STEP)
    ui.row_says(window, "Small job", "completed")
    assert window.central.sidebar.tree.isExpanded(ui.rows(window)["T001 Work @a"])
    ui.start_conversation(window, "@root another")
    ui.row_says(window, "@root another", "completed")
    ui.close(window)

    again = open_window()
    tree = again.central.sidebar.tree
    assert "helper" not in ui.rows(again)
    ui.spin()
    fold = tree.visualRect(ui.rows(again)["Small job"]).center()
    fold.setX(8)
    QTest.mouseClick(tree.viewport(), Qt.MouseButton.LeftButton, pos=fold)
    assert "completed" in ui.row_state(again, "helper")
    assert again.central.agent.name == "@root another"
    QTest.keyClick(tree, Qt.Key.Key_Down)
    assert again.central.agent.name == "Small job"


def test_selection_and_scroll_survive_changes_among_a_thousand_children(model, window, workspace, gate):
    model.script = {"a": [say("never finished", gate=gate)]}
    steps = "".join(f"- [ ] T{number:04} [P] Step @a\n" for number in range(1, 1001))
    ui.run_plan(window, workspace, f"# Many\n\n{steps}")
    ui.row_says(window, "T1000", "queued")
    tree = window.central.sidebar.tree
    ui.spin()
    tree.scrollTo(ui.rows(window)["T0500 Step @a"])
    ui.select(window, "T0500")
    place = tree.verticalScrollBar().value()

    ui.press(window.toolbar, "Stop all")
    ui.press(ui.dialog(window), "Stop all")
    ui.row_says(window, "T1000", "cancelled")
    assert tree.currentIndex().data() == "T0500 Step @a"
    assert tree.verticalScrollBar().value() == place > 0

    QTest.keyClick(tree, Qt.Key.Key_Home)
    ui.sees(window.central.conversation, "995 more in Results")
    assert len(ui.visible(window, ResultCard)) <= 5
