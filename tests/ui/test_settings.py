import socket
import tomllib
from pathlib import Path

import psycopg
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QDialog, QLineEdit, QListWidget, QPlainTextEdit

from desktop_app.client.queries.status import overview
from desktop_app.common import paths
from desktop_app.config.settings import FIELDS, load_settings
from desktop_app.domain.plans import Save
from desktop_app.drive.sql import open_drive
from desktop_app.ui.settings.model_form import ModelForm
from tests.support.model import say
from tests.ui.driving import dialog, fill, find, press, run_plan, sees, shortcut, shown, until, visible

Key = Qt.Key


def write_file(text):
    paths.config_file().parent.mkdir(exist_ok=True)
    paths.config_file().write_text(text)


def in_file():
    return tomllib.loads(paths.config_file().read_text())


def open_settings(window, page=None):
    shortcut(window, "Ctrl+,")
    form = dialog(window, "Settings")
    return turn_to(form, page) if page else form


def turn_to(form, page):
    names = find(form, QListWidget, "Pages")
    (item,) = names.findItems(page, Qt.MatchFlag.MatchExactly)
    QTest.mouseClick(names.viewport(), Qt.MouseButton.LeftButton, pos=names.visualItemRect(item).center())
    return form


def finish(form, button):
    ended = []
    form.finished.connect(ended.append)
    press(form, button)
    until(lambda: ended, lambda: shown(form))


def on_screen(form):
    lines = [each.displayText() for each in visible(form, QLineEdit)]
    return "\n".join([shown(form), *lines])


def paste(parent, name, text):
    field = find(parent, QLineEdit, name)
    QApplication.clipboard().setText(text)
    field.selectAll()
    field.paste()


def test_every_setting_has_a_field_that_the_keyboard_reaches_and_that_saves(open_window, monkeypatch, tmp_path):
    monkeypatch.delenv("RETINUE_SANDBOX")
    monkeypatch.delenv("RETINUE_VERIFY")
    write_file("# mine\nmax_depth = 2 # deep enough\nidle_timeout = 9\n")
    window = open_window()
    form = open_settings(window)
    assert {field.key for field in form.fields} | {"model", "base_url"} == set(FIELDS)
    assert form.findChild(ModelForm)

    until(form.isActiveWindow)
    names, reached = find(form, QListWidget, "Pages"), set()
    for _ in range(names.count()):
        QTest.keyClick(names, Key.Key_Tab)
        while (focused := form.focusWidget()) is not names:
            assert focused.accessibleName()
            reached |= {field.key for field in form.fields if field.isAncestorOf(focused)}
            QTest.keyClick(focused, Key.Key_Tab)
        QTest.keyClick(names, Key.Key_Down)
    assert reached == {field.key for field in form.fields}

    drive = f"sqlite:///{tmp_path}/shared.db"
    typed = {
        "Model": {"Server address": "http://127.0.0.1:9/v1", "Model name": "small", "Context window": "32k"},
        "Agents": {"Agents at once": " 7 ", "Commands at once": "5", "Agents in a run": "1.000"},
        "Budgets": {
            "Cost of a run": "$2.50",
            "Prices": "new=$1.25 / $10",
            "Tokens in a run": "1,500,000",
            "Time for an agent": "60",
        },
        "Drive": {"Drive address": drive, "Wait for the Drive": "4"},
        "Workspace": {"Check": 'make "a b"', "Setup": "npm ci", "Copy": "node_modules, .cache"},
        "Verification": {"Model for verifiers": "openai:judge", "Model for work sent back": "openai:large"},
        "Sandbox": {
            "Readable paths": "~/data sets, /opt/sdk/",
            "Unreadable paths": ".env",
            "Hosts": "https://Example.com/simple/, [::1]:5432",
            "Memory for a command": "512M",
        },
    }
    for page, values in typed.items():
        for name, text in values.items():
            fill(turn_to(form, page), name, text)
    press(form, "Sandbox")
    QTest.keyClick(find(turn_to(form, "Workspace"), QComboBox, "When to check"), Key.Key_Down)
    QTest.keyClick(find(turn_to(form, "Verification"), QComboBox, "What to verify"), Key.Key_Down)
    emptied = find(turn_to(form, "Budgets"), QLineEdit, "Silence from the model")
    emptied.selectAll()
    QTest.keyClick(emptied, Key.Key_Delete)
    finish(form, "Save")

    assert paths.config_file().read_text().startswith("# mine\nmax_depth = 2 # deep enough\n")
    assert in_file() == {
        "model": "compatible:small",
        "base_url": "http://127.0.0.1:9/v1",
        "context_window": 32_000,
        "limit": 7,
        "command_limit": 5,
        "max_depth": 2,
        "max_agents": 1000,
        "max_cost": 2.5,
        "max_tokens": 1_500_000,
        "agent_timeout": 60,
        "drive": drive,
        "publish_timeout": 4,
        "check": 'make "a b"',
        "check_at": "end",
        "verify": "end",
        "verify_model": "openai:judge",
        "escalate_model": "openai:large",
        "setup": "npm ci",
        "copy": ["node_modules", ".cache"],
        "sandbox": False,
        "prices": {"new": {"input": 1.25, "output": 10}},
        "readable": [str(Path.home() / "data sets"), "/opt/sdk"],
        "unreadable": [".env"],
        "hosts": ["example.com", "[::1]:5432"],
        "command_memory": 512,
    }
    form = open_settings(window, "Budgets")
    assert find(form, QLineEdit, "Prices").text() == "new=1.25/10"
    fill(turn_to(form, "Sandbox"), "Hosts", "localhost", enter=True)
    sees(form, "localhost is on this machine or its network, so it needs a port")
    finish(form, "Cancel")


def test_the_limit_changes_while_agents_run(model, open_window, workspace, gate):
    model.script = {"*": [say("held here", gate=gate)]}
    write_file("limit = 1\n")
    window = open_window()
    run_plan(window, workspace, "# Job\n\n" + "".join(f"- [ ] T00{n} [P] Part @p{n}\n" for n in range(1, 5)))
    until(lambda: (window.runs.overview.running, window.runs.overview.pending) == (1, 3))

    fill(open_settings(window, "Agents"), "Agents at once", "3", enter=True)

    until(lambda: (window.runs.overview.running, window.runs.overview.pending) == (3, 1))
    sees(window.statusBar(), "3 / 3")
    until(lambda: not visible(window, QDialog, "Settings"))


def test_a_wrong_value_an_override_and_a_broken_file_are_explained(open_window, monkeypatch):
    monkeypatch.setenv("RETINUE_MAX_DEPTH", "6")
    write_file("limit = 2\nmax_depth = 1\n")
    window = open_window()
    until(lambda: window.runs.overview.engine_alive)
    window.backend.session.settings = load_settings({"command_limit": "77"})  # the engine started without this flag
    form = open_settings(window, "Agents")
    sees(form, "Set by RETINUE_MAX_DEPTH, which overrides the file.")
    sees(form, "Set by --command-limit, which overrides the file. The engine that runs now uses ")
    (depth,) = visible(form, QLineEdit, "Depth")
    assert (depth.text(), depth.isEnabled()) == ("6", False)

    for text, reason in (("0", "It should be greater than 0."), ("many", "It should be a valid integer.")):
        fill(form, "Agents at once", text)
        press(turn_to(form, "Drive"), "Save")
        sees(form, reason)
    fill(form, "Agents at once", "5")
    write_file("limit = = 2\n")
    press(form, "Save")
    sees(form, "config.toml is not valid TOML")
    assert paths.config_file().read_text() == "limit = = 2\n"

    QTest.keyClick(form, Key.Key_Escape)
    finish(dialog(window, "Discard your changes?"), "Cancel")
    write_file("max_depth = 1\n")
    finish(form, "Save")
    assert in_file() == {"max_depth": 1, "limit": 5}

    fill(form := open_settings(window, "Agents"), "Agents at once", "8")
    QTest.keyClick(form, Key.Key_Escape)
    press(dialog(window, "Discard your changes?"), "Discard")
    until(lambda: not visible(window, QDialog, "Settings"))
    assert in_file()["limit"] == 5


def test_a_drive_is_tested_and_taken_up_with_its_password_out_of_sight(window, postgres, postgres_url, loop, tmp_path):
    written = loop.create_task(open_drive(postgres_url, 30).write([Save("save", "plan", "Title", "text", "me", 1)]))
    until(written.done)
    address = postgres_url.replace(f":{postgres.password}", "")
    form = open_settings(window, "Drive")
    with socket.socket() as unanswering:
        unanswering.bind(("127.0.0.1", 0))
        for text, verdict in (
            ("mysql://host/plans", "It should start with sqlite:/// or postgresql://."),
            (f"sqlite:///{tmp_path}/absent/drive.db", "absent does not exist"),
            (f"postgresql://me@127.0.0.1:{unanswering.getsockname()[1]}/plans", "Connection refused"),
            (postgres_url.replace(postgres.password, "wrong-guess"), "password authentication failed"),
            (postgres_url, f"The Drive at {address} answers, and holds 1 plan."),
        ):
            paste(form, "Drive address", text)
            press(form, "Test the Drive")
            sees(form, verdict)
            assert postgres.password not in on_screen(form) and "wrong-guess" not in on_screen(form)
    assert not paths.config_file().exists()

    finish(form, "Save")
    assert in_file() == {"drive": postgres_url}
    until(lambda: (now := overview(window.backend.session)).drive == address and now.drive_connected)
    form = open_settings(window, "Drive")
    assert address in on_screen(form) and postgres.password not in on_screen(form)
    finish(form, "Cancel")


def test_a_database_is_tested_unchanged_and_waits_for_the_next_start(window, postgres, postgres_url):
    form = open_settings(window, "Cluster")
    for text, verdict in (
        ("sqlite:///shared.db", "It should start with postgresql://, or be local."),
        (postgres_url.replace(postgres.password, "wrong-guess"), "password authentication failed"),
        (postgres_url, "answers."),
    ):
        paste(form, "Database address", text)
        press(form, "Test the database")
        sees(form, verdict)
        assert postgres.password not in on_screen(form) and "wrong-guess" not in on_screen(form)
    finish(form, "Save")
    assert in_file() == {"database": postgres_url}
    until(lambda: overview(window.backend.session).drive_connected)
    assert overview(window.backend.session).drive.startswith("sqlite:")
    with psycopg.connect(postgres_url) as connection:
        assert not connection.execute("SELECT FROM pg_namespace WHERE nspname = 'retinue'").fetchall()


def test_programs_are_added_edited_and_removed_with_their_secrets_out_of_sight(open_window):
    write_file(
        '[mcp_servers.db]\ncommand = "db-server"\n'
        'args = ["postgresql://me:hunter1@127.0.0.1/shop", "--api-key", "hunter2"]\n'
        'env = { DB_TOKEN = "hunter3", LEVEL = "2" }\n'
        'sandbox = false\nhosts = ["example.com"]\nwritable = ["/var/shop"]\n'
        '[mcp_servers.old]\ncommand = "old-server"\n'
    )
    window = open_window()
    form = open_settings(window, "Programs")
    press(form, "Remove old")
    press(form, "Edit db")
    editor = dialog(window, "Edit an MCP server")
    assert "hunter" not in on_screen(form) and "LEVEL=2" in on_screen(editor)
    fill(editor, "Name", "<b>shop</b>")
    command = find(editor, QLineEdit, "Command or address")
    QTest.keyClick(command, Key.Key_End)
    QTest.keyClicks(command, " --root '/my files'")
    QTest.keyClick(find(editor, QComboBox, "Safe tools"), Key.Key_Down)
    fill(editor, "Names of the safe tools", "query, tables")
    finish(editor, "Done")
    sees(form, "2 tools safe")

    press(form, "Add a server")
    editor = dialog(window, "Add an MCP server")
    fill(editor, "Name", "<b>shop</b>", enter=True)
    sees(editor, "Another one has the name <b>shop</b>.")
    fill(editor, "Name", "docs")
    fill(editor, "Command or address", "KEY=1 serve", enter=True)
    sees(editor, "put KEY under Variables")
    fill(editor, "Command or address", "http://127.0.0.1:9/mcp")
    QTest.keyClicks(find(editor, QPlainTextEdit, "Headers"), "Authorization: Bearer ${DOCS_KEY}")
    finish(editor, "Done")

    press(form, "Add an agent")
    editor = dialog(window, "Add an outside agent")
    fill(editor, "Name", "helper")
    fill(editor, "Command", "my-agent --acp")
    QTest.keyClicks(find(editor, QPlainTextEdit, "Variables"), 'export MODE="a b"')
    finish(editor, "Done")
    finish(form, "Save")

    arguments = ["postgresql://me:hunter1@127.0.0.1/shop", "--api-key", "hunter2", "--root", "/my files"]
    env = {"DB_TOKEN": "hunter3", "LEVEL": "2"}
    kept = {"sandbox": False, "hosts": ["example.com"], "writable": ["/var/shop"]}
    assert in_file() == {
        "mcp_servers": {
            "<b>shop</b>": {"command": "db-server", "args": arguments, "env": env, "safe": ["query", "tables"], **kept},
            "docs": {"url": "http://127.0.0.1:9/mcp", "headers": {"Authorization": "Bearer ${DOCS_KEY}"}},
        },
        "acp_agents": {"helper": {"command": "my-agent", "args": ["--acp"], "env": {"MODE": "a b"}}},
    }


def test_a_saved_header_is_not_shown_and_survives_an_edit_beside_it(window):
    write_file('[headers.openai]\nX-Key = "secret-4711"\n')
    form = open_settings(window)
    editor = find(form, QPlainTextEdit, "Request headers")
    assert "X-Key" in editor.toPlainText() and "4711" not in editor.toPlainText()
    editor.appendPlainText("groq: X-Team: tools")
    press(form, "Save")
    until(lambda: "groq" in in_file()["headers"])
    assert in_file()["headers"] == {"openai": {"X-Key": "secret-4711"}, "groq": {"X-Team": "tools"}}
    until(lambda: not visible(window, QDialog))
