from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from desktop_app.ui.search.results import Result
from tests.support.model import call, say
from tests.ui import driving as ui


def search(window, text):
    ui.shortcut(window, "Ctrl+K")
    assert ui.focused() == "Search for"
    ui.type_text(text)


def found(window):
    return [(row.group, row.title) for row in window.search.found.rows if isinstance(row, Result)]


def finds(window, *results):
    ui.until(lambda: found(window) == list(results), lambda: found(window))


def test_messages_plans_and_shell_commands_are_found_and_opened(model, window, workspace):
    model.script = {"a": [call("shell", command="echo quince | tr q k"), say("The <b>marmalade</b> is ready")]}
    ui.run_plan(window, workspace, "# Small job\n\nMind the rhubarb.\n\n- [ ] T001 Work @a\n")
    ui.press(window, "Allow")
    ui.row_says(window, "Small job", "completed")
    ui.shortcut(window, "Ctrl+N")

    search(window, "quin")
    ui.key(Qt.Key.Key_Return)  # before the results are there
    ui.until(lambda: window.central.agent and window.central.agent.name == "T001 Work @a")
    assert not window.search.isVisible()

    search(window, "kuince")
    finds(window, ("Output and errors", "T001 Work @a"))
    ui.fill(window, "Search for", "MARMAL ready")
    ui.until(lambda: ("Messages", "T001 Work @a") in found(window))
    assert "<b>marmalade</b>" in "".join(window.search.found.chosen.excerpt)
    ui.fill(window, "Search for", 'marmalade" OR (x')
    ui.sees(window.search, "Nothing has all of those words.")
    ui.key(Qt.Key.Key_Escape)
    assert ui.focused() == "Message"

    ui.shortcut(window, "Ctrl+N")
    ui.press(window.toolbar, "Search")
    assert found(window)[0] == ("Latest conversations", "Small job")
    ui.type_text("rhubarb")
    ui.until(lambda: found(window)[:1] == [("Plans", "Small job")])
    results = window.search.found
    point = results.visualItemRect(results.currentItem()).center()
    QTest.mouseClick(results.viewport(), Qt.MouseButton.LeftButton, pos=point)
    ui.sees(window.central.pane, "Small job")


def test_the_windows_commands_are_found_when_they_are_on_offer(window):
    search(window, "rename")
    ui.sees(window.search, "Nothing has all of those words.")
    ui.fill(window, "Search for", "open")
    finds(window, *(("Commands", name) for name in ("Open plan…", "Open a spec folder…", "Open the demo")))
    ui.key(Qt.Key.Key_Up)
    assert window.search.found.chosen.title == "Open the demo"
    ui.fill(window, "Search for", "hide side", enter=True)
    assert not window.central.sidebar.isVisible()

    search(window, "")
    QTest.mouseClick(window.search, Qt.MouseButton.LeftButton, pos=window.search.rect().bottomLeft())
    assert not window.search.isVisible()
