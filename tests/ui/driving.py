"""Uses the window as a person does: by what it shows, with clicks, keys and drops."""

import time

from PySide6.QtCore import QEventLoop, QMimeData, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QContextMenuEvent, QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QDialog,
    QLabel,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QTextEdit,
    QWidget,
)

from desktop_app.client.queries import reading

THREE_STEPS = "# Order export\n\n- [ ] T001 Schema @a\n- [ ] T002 [P] Writer @b\n- [ ] T003 [P] Filters @c\n"
ONE_STEP = "# Small job\n\n- [ ] T001 Work @a\n"


def spin(milliseconds=60):
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def until(condition, explain=lambda: "", seconds=60):
    deadline = time.monotonic() + seconds
    pause = 10  # most conditions hold within a frame or two, and a slow one should not be asked often
    while not (value := condition()):
        assert time.monotonic() < deadline, f"still waiting after {seconds} s: {explain()}"
        spin(pause)
        pause = min(2 * pause, 80)
    return value


def visible(parent, kind=QWidget, name=None):
    found = [each for each in parent.findChildren(kind) if each.isVisible()]
    return [each for each in found if name in (None, each.accessibleName())]


def find(parent, kind, name=None):
    def usable():
        return [each for each in visible(parent, kind, name) if each.isEnabled()]

    return until(usable, lambda: f"no {kind.__name__} {name!r} in\n{shown(parent)}")[0]


def shown(parent):
    labels = [each.text() for kind in (QLabel, QAbstractButton) for each in visible(parent, kind)]
    texts = [each.toPlainText() for kind in (QTextEdit, QPlainTextEdit) for each in visible(parent, kind)]
    return "\n".join(labels + texts)


def sees(parent, text):
    until(lambda: text in shown(parent), lambda: f"no {text!r} in\n{shown(parent)[:4000]}")


def offers(parent, name):
    return bool(visible(parent, QAbstractButton, name))


def press(parent, name):
    click(find(parent, QAbstractButton, name))


def click(button):
    point = button.rect().center()
    point.setX(min(point.x(), 8))  # a check box is only as wide as its text
    QTest.mouseClick(button, Qt.MouseButton.LeftButton, pos=point)


def fill(parent, name, text, *, enter=False):
    field = find(parent, QLineEdit, name)
    field.selectAll()
    QTest.keyClicks(field, text)
    if enter:
        QTest.keyClick(field, Qt.Key.Key_Return)


def write(window, text, *, enter=True):
    editor = find(window, QPlainTextEdit, "Message")
    QTest.keyClicks(editor, text)
    if enter:
        QTest.keyClick(editor, Qt.Key.Key_Return)


def activate(window):
    """With no desktop, nothing gives the focus back after a menu or a dialog."""
    window.activateWindow()
    until(lambda: QApplication.activeWindow() is window)


def shortcut(window, keys):
    activate(window)
    QTest.keySequence(window, keys)


def key(*keys):
    """To whatever has the focus."""
    for each in keys:
        QTest.keyClick(QApplication.focusWidget() or until(QApplication.activeWindow), each)


def type_text(text):
    for sign in text:  # the first may move the focus
        QTest.keyClicks(until(QApplication.focusWidget), sign)


def focused():
    return until(QApplication.focusWidget).accessibleName()


def tab_to(name):
    passed = []
    while focused() != name:
        passed.append(focused())
        assert len(passed) < 200, f"Tab never reaches {name!r}: {dict.fromkeys(passed)}"
        key(Qt.Key.Key_Tab)


def use_menu(window, title, text):
    bar = window.menuBar()
    opener = next(action for action in bar.actions() if action.text().replace("&", "") == title)
    QTest.mouseClick(bar, Qt.MouseButton.LeftButton, pos=bar.actionGeometry(opener).center())
    pick(find(bar, QMenu), text)


def dialog(window, name=None):
    return find(window, QDialog, name)


def drop(window, *files, text=None, on=None):
    """The events go to the native window, so Qt finds their target as it does for a real drag."""
    data = QMimeData()
    if text is None:
        data.setUrls([file if isinstance(file, QUrl) else QUrl.fromLocalFile(str(file)) for file in files])
    else:
        data.setText(text)
    spin()
    target = on or window.central.sidebar
    point = target.mapTo(window, target.rect().center())
    how = (
        Qt.DropAction.CopyAction | Qt.DropAction.MoveAction,
        data,
        Qt.MouseButton.LeftButton,
        Qt.KeyboardModifier.NoModifier,
    )
    for event in (QDragEnterEvent(QPointF(point), *how), QDropEvent(QPointF(point), *how)):
        QApplication.sendEvent(window.windowHandle(), event)
    assert event.isAccepted()
    assert event.dropAction() == Qt.DropAction.CopyAction


def drop_plan(window, workspace, text=THREE_STEPS, name="tasks.md"):
    (workspace / name).write_text(text)
    drop(window, workspace / name)


def run_plan(window, workspace, text=THREE_STEPS):
    drop_plan(window, workspace, text)
    press(window, "Approve")


def start_conversation(window, prompt):
    press(window, "New conversation")
    write(window, prompt)
    until(lambda: window.central.agent)


def rows(window, parent=None):
    """The tree's rows by name, as far as it has loaded them."""
    model = window.central.sidebar.tree.model()
    parent = parent or model.index(-1, -1)
    found = {}
    for number in range(model.rowCount(parent)):
        index = model.index(number, 0, parent)
        found |= {index.data(): index} | rows(window, index)
    return found


def row_state(window, name):
    index = next((index for title, index in rows(window).items() if title and title.startswith(name)), None)
    return index.data(Qt.ItemDataRole.AccessibleDescriptionRole) if index else ""


def row_says(window, name, state):
    until(lambda: state in row_state(window, name), lambda: f"{name} is {row_state(window, name)!r}\n{shown(window)}")


def _row_centre(window, name):
    until(lambda: row_state(window, name))
    spin()
    index = next(index for title, index in rows(window).items() if title and title.startswith(name))
    return window.central.sidebar.tree.visualRect(index).center()


def select(window, name, tab="Conversation"):
    """With `tab` None, the page stays on the tab that it opens on."""
    QTest.mouseClick(window.central.sidebar.tree.viewport(), Qt.MouseButton.LeftButton, pos=_row_centre(window, name))
    assert window.central.agent.name.startswith(name)
    if tab and current_tab(window) in ("Evidence", "Report"):
        open_tab(window, tab)


def current_tab(window):
    tabs = window.central.conversation.tabs
    return tabs.tabText(tabs.currentIndex())


def open_tab(window, title):
    bar = window.central.conversation.tabs.tabBar()
    index = next(index for index in range(bar.count()) if bar.tabText(index).startswith(title))
    QTest.mouseClick(bar, Qt.MouseButton.LeftButton, pos=bar.tabRect(index).center())
    assert window.central.in_review if title == "Changes" else current_tab(window).startswith(title)


def pick(menu, text):
    action = next(action for action in menu.actions() if action.text().replace("&", "").startswith(text))
    assert action.isEnabled(), text
    QTest.mouseClick(menu, Qt.MouseButton.LeftButton, pos=menu.actionGeometry(action).center())


def row_menu(window, name):
    viewport, point = window.central.sidebar.tree.viewport(), _row_centre(window, name)
    QApplication.sendEvent(
        viewport, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, viewport.mapToGlobal(point))
    )
    return find(window.central.sidebar.tree, QMenu)


def use_row_menu(window, name, text):
    pick(row_menu(window, name), text)


def show_only(window, status):
    bar = window.central.sidebar.filter
    button = find(bar, QAbstractButton, "Filter by status")
    QTimer.singleShot(0, lambda: pick(find(bar, QMenu), status))  # a button's menu may hold up its click
    click(button)
    until(lambda: button.accessibleDescription().startswith(status))


def stored_runs(window):
    return reading.conversations(window.backend.session)


def close(window):
    window.close()
    until(lambda: not window.isVisible())
    window.backend.close()
