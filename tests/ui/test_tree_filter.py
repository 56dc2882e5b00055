from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from desktop_app.client.runs import starting, steering
from desktop_app.ui.core.run_cache import PAGE
from desktop_app.ui.tree.model import RUN_HEIGHT
from tests.support.model import call, launch, refuse, say
from tests.ui import driving as ui

STEPS = (
    "# Export\n\n- [ ] T001 [P] Schema @a\n- [ ] T002 [P] Writer @b\n- [ ] T003 [P] Route @c\n- [ ] T004 Guide @d\n"
    "- [ ] T005 Notes @e\n"
)


def lists(window, *names):
    def listed():
        return [name.split()[0] for name in ui.rows(window) if name]

    ui.until(lambda: listed() == list(names), listed)


def test_rows_say_their_state_at_any_depth_and_are_filtered_as_it_changes(model, window, workspace, gate):
    model.script = {
        "b": [say("Written", gate=gate)],
        "c": [launch("outer")],
        "outer": [launch("inner")],
        "inner": [call("ask_user", question="Which?")],
        "d": [refuse(400, "No guide")],
    }
    ui.run_plan(window, workspace, STEPS)
    for name, state in {
        "T001": "completed",
        "T002": "running",
        "inner": "needs you",
        "T003": "waiting on 1",
        "T004": "after T002 +1",
        "T005": "after T004",
        "Export": "1/5",
    }.items():
        ui.row_says(window, name, state)

    ui.shortcut(window, "Ctrl+F")
    ui.type_text("INNER export")
    lists(window, "Export", "T003", "outer", "inner")
    ui.key(Qt.Key.Key_Down, Qt.Key.Key_End)
    assert window.central.agent.name == "inner"

    ui.fill(window, "Filter by name", "%_")
    ui.sees(window, "Nothing passes this filter.")
    assert window.central.agent.name == "inner"
    ui.press(window.central.sidebar, "Show all")
    lists(window, "Export", "T001", "T002", "T003", "outer", "inner", "T004", "T005")
    ui.until(lambda: window.central.sidebar.tree.currentIndex().data() == "inner")

    ui.show_only(window, "Pending")
    lists(window, "Export", "T004", "T005")
    ui.show_only(window, "Completed")
    lists(window, "Export", "T001")
    gate.set()
    lists(window, "Export", "T001", "T002")
    ui.show_only(window, "Failed")
    lists(window)
    ui.press(window, "Let it decide")
    lists(window, "Export", "T004")

    ui.shortcut(window, "Ctrl+F")
    ui.key(Qt.Key.Key_Escape)
    ui.row_says(window, "T005", "skipped")
    assert QApplication.focusWidget() is window.central.sidebar.tree


def test_old_conversations_are_listed_by_scrolling_and_found_by_the_filter(model, open_window, backend, workspace):
    for number in range(PAGE + 5):
        steering.cancel(starting.start_run(backend.session, workspace, prompt=f"job{number:03}"))
    window = open_window()
    tree = window.central.sidebar.tree
    assert len(ui.rows(window)) == PAGE

    ui.fill(window, "Filter by name", "job000")
    lists(window, "job000")
    ui.shortcut(window, "Ctrl+F")
    ui.key(Qt.Key.Key_Escape)
    ui.until(lambda: len(ui.rows(window)) == PAGE and tree.height() > 2 * RUN_HEIGHT)  # or Qt would not scroll it
    ui.key(Qt.Key.Key_End)
    ui.row_says(window, "job000", "cancelled")
