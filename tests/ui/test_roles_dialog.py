import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QListWidget, QPlainTextEdit

from desktop_app.client.setup import roles
from desktop_app.ui.roles.dialog import RolesDialog
from tests.ui import driving as ui

AUDITOR = "---\nname: auditor\ndescription: Finds <b>holes</b>\ntools: Read, Grep\n---\nLook for holes.\n"


@pytest.fixture
def folder(workspace):
    (folder := workspace / ".claude" / "agents").mkdir(parents=True)
    (folder / "auditor.md").write_text(AUDITOR)
    (folder / "half.md").write_text("---\nname: half\n")
    return folder


@pytest.fixture
def dialog(window, workspace, folder):
    dialog = RolesDialog(window.services, workspace, window)
    dialog.open()
    ui.sees(dialog, "Built in")
    yield dialog
    dialog.done(0)


def choose(dialog, name):
    listing = ui.find(dialog, QListWidget)
    (item,) = listing.findItems(name, Qt.MatchFlag.MatchExactly)
    listing.scrollToItem(item)
    QTest.mouseClick(listing.viewport(), Qt.MouseButton.LeftButton, pos=listing.visualItemRect(item).center())


def retype(dialog, text):
    editor = ui.find(dialog, QPlainTextEdit)
    editor.selectAll()
    editor.insertPlainText(text)


def test_an_edit_shows_its_effect_and_is_saved_or_dropped_as_the_person_says(dialog, folder):
    choose(dialog, "auditor")
    ui.sees(dialog, "read_file, search.")
    retype(dialog, edited := AUDITOR.replace("Grep", "Bash, Teleport"))
    ui.sees(dialog, "read_file, shell.")
    ui.sees(dialog, "left out: Teleport")

    choose(dialog, "half.md")
    ui.press(ui.dialog(dialog, "Save this role?"), "Save")
    ui.sees(dialog, "no closing line")
    assert (folder / "auditor.md").read_text() == edited

    retype(dialog, "lost")
    QTest.keyClick(dialog, Qt.Key.Key_Escape)
    ui.press(ui.dialog(dialog, "Save this role?"), "Discard")
    ui.until(lambda: not dialog.isVisible())
    assert (folder / "half.md").read_text() == "---\nname: half\n"


def test_a_change_made_by_another_program_is_not_overwritten(dialog, folder):
    choose(dialog, "auditor")
    ui.sees(dialog, "Look for holes.")
    retype(dialog, AUDITOR + "Mine.")
    (folder / "auditor.md").write_text(AUDITOR + "Theirs.")
    ui.press(dialog, "Save")
    ui.sees(dialog, "changed by another program")
    ui.press(dialog, "Revert")
    ui.sees(dialog, "Theirs.")


def test_a_role_is_made_from_another_and_deleted(dialog, workspace):
    choose(dialog, "explorer")
    ui.sees(dialog, "name: explorer")
    ui.press(dialog, "New from this…")
    ui.fill(ui.dialog(dialog, "A new role"), "Name", "scout", enter=True)
    ui.sees(dialog, "name: scout")
    by_name = {view.name: view for view in roles.listing(workspace)}
    assert by_name["scout"].path == workspace / ".retinue" / "agents" / "scout.md"
    assert set(by_name["scout"].role.tools) == set(by_name["explorer"].role.tools)

    ui.press(dialog, "Delete…")
    ui.press(ui.dialog(dialog, "Delete scout?"), "Delete")
    ui.until(lambda: "scout" not in roles.names(workspace))
