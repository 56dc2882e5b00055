import json
import tomllib

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QComboBox, QLineEdit, QMenu

from desktop_app.client.runs import models
from desktop_app.ui.inbox.pause_card import PauseCard
from desktop_app.ui.launch.approval import Approval
from desktop_app.ui.settings.model_form import ModelDialog
from tests.support.model import call, child, launch
from tests.support.strict.fixtures import serve  # noqa: F401
from tests.support.strict.server import KEY, Turn
from tests.ui import driving as ui


@pytest.fixture
def server(serve):  # noqa: F811
    return serve("anthropic")


def choose(form, provider, address):
    """A provider is always given the test's own address."""
    ui.find(form, QComboBox, "Provider").setCurrentText(provider)
    ui.fill(form, "Server address", address)


def test_a_model_is_picked_from_the_servers_list_tested_and_saved(server, window, home):
    page = window.central.welcome
    choose(page, "Anthropic", server.url)
    names = ui.find(page, QComboBox, "Model name")
    names.showPopup()
    ui.sees(page, "needs a key, and none is set for it")

    ui.fill(page, "Key", KEY)
    names.showPopup()
    ui.until(names.view().isVisible)
    QTest.keyClick(names.view(), Qt.Key.Key_Down)
    QTest.keyClick(names.view(), Qt.Key.Key_Return)
    assert names.currentText() == server.model
    server.script = {"?": Turn(calls=(("ready", {}),))}
    ui.press(page, "Test")
    ui.sees(page, "and calls tools.")
    assert not (home / "keys.json").exists()

    ui.press(page, "Save")
    ui.press(ui.dialog(window, "Keep the key in a file?"), "Use a private file")
    ui.until(lambda: window.backend.session.settings.model)
    assert tomllib.loads((home / "config.toml").read_text())["model"] == server.name
    assert json.loads((home / "keys.json").read_text()) == {server.url.removesuffix("/v1"): KEY}


def test_neither_a_typed_key_nor_a_variables_follows_to_another_endpoint(server, open_window, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_API_KEY", "for-anthropic-itself")
    page = open_window().central.welcome
    provider, key = ui.find(page, QComboBox, "Provider"), ui.find(page, QLineEdit, "Key")
    assert provider.currentText() == "Anthropic" and "ANTHROPIC_API_KEY is set" in key.placeholderText()
    choose(page, "Groq", server.url)
    ui.fill(page, "Key", "for-groq")
    choose(page, "Anthropic", server.url)
    ui.fill(page, "Model name", server.model)
    ui.press(page, "Test")
    ui.sees(page, "needs a key")
    assert server.keys_seen == {""}


def test_the_dialog_makes_room_for_a_servers_long_refusal(server, window):
    dialog = ModelDialog(window.backend, window)
    dialog.show()
    before = dialog.height()
    choose(dialog, "Anthropic", server.url)
    ui.fill(dialog, "Key", KEY)
    ui.fill(dialog, "Model name", "no such model " * 20)
    ui.press(dialog, "Test")
    ui.sees(dialog, "HTTP 404")
    ui.until(lambda: before < dialog.height() == dialog.heightForWidth(dialog.width()))
    dialog.reject()


def test_the_composers_button_moves_a_conversation_and_brings_it_back(model, server, window):
    server.script = {"root": Turn("From the other one.")}
    ui.start_conversation(window, "@root hello")
    ui.sees(window, "root done")
    ui.press(window, "Model of this agent")
    ui.pick(ui.find(window, QMenu), "Another model")
    form = ui.dialog(window)
    assert not ui.visible(form, QLineEdit, "Server address")[0].isEnabled()  # the run's own server stays
    choose(form, "Anthropic", server.url)
    ui.fill(form, "Key", KEY)
    ui.fill(form, "Model name", server.model, enter=True)
    ui.press(ui.dialog(window, "Keep the key in a file?"), "Use a private file")
    ui.until(lambda: window.central.agent.model == server.name and not ui.visible(window, type(form)))
    ui.write(window, "And now?")
    ui.sees(window, "From the other one.")
    assert server.requests[0].replies == ["root done"]

    ui.press(window, "Model of this agent")
    ui.pick(ui.find(window, QMenu), "scripted")
    ui.until(lambda: window.central.agent.model is None)
    ui.write(window, "Back again.")
    assert ui.until(lambda: model.requests[1:])[0].turn == 2


def pause_on_a_childs_own_model(model, server, window):
    """The run is on one server, and its child on another, whose address the run knows."""
    model.script = {"root": [call("ask_user", question="Ready?"), launch(child("kid", model=server.name))]}
    ui.start_conversation(window, "@root go")
    ui.sees(window, "Ready?")
    run_id = window.central.agent.run_id
    models.change(run_id, server.name, server.url)
    models.change(run_id, None)
    ui.press(window, "Let it decide")
    ui.press(window, "Approve")
    return ui.find(window, PauseCard)


def test_a_key_is_stored_for_the_server_that_asked_for_it(model, server, window, home):
    card, address = pause_on_a_childs_own_model(model, server, window), server.url.removesuffix("/v1")
    assert ui.find(card, QLineEdit, "Key").placeholderText() == f"The key for {address}"
    ui.fill(card, "Key", KEY, enter=True)
    ui.press(ui.dialog(window), "Use a private file")
    ui.sees(window, "root done")
    assert json.loads((home / "keys.json").read_text()) == {address: KEY}
    assert not any(KEY in request.headers.get("authorization", "") for request in model.requests)


def test_changing_the_model_of_a_pause_moves_the_child_and_leaves_the_run(model, server, window):
    ui.press(pause_on_a_childs_own_model(model, server, window), "Change the model…")
    form = ui.dialog(window)
    choose(form, "Other server", model.url)
    ui.fill(form, "Model name", "larger", enter=True)
    ui.sees(window, "root done")
    assert [request.body["model"] for request in model.requests_of("kid")] == ["larger"]
    assert {request.body["model"] for request in model.requests_of("root")} == {"scripted"}


def test_a_bare_name_stays_with_the_runs_provider(model, open_window, monkeypatch):
    monkeypatch.setenv("RETINUE_MODEL", "llamacpp:small")
    model.script = {"root": [launch("kid")]}
    window = open_window()
    ui.start_conversation(window, "@root go")
    ui.fill(ui.find(window, Approval), "Model", "medium")
    ui.press(window, "Approve")
    ui.row_says(window, "@root", "completed")
    (kid,) = window.central.agent.children
    assert kid.model == "llamacpp:medium"

    window.backend.start(window.services.commands.retry_on_another_model(kid.id))
    ui.fill(ui.dialog(window), "Retry on another model", "large", enter=True)
    ui.until(lambda: window.central.agent.children[0].model != kid.model)
    assert window.central.agent.children[0].model == "llamacpp:large"
