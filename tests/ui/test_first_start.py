import json
import tomllib

import pytest

from tests.support.model import ScriptedModel
from tests.ui import driving as ui


@pytest.fixture
def server():
    """A model's server that no setting names yet."""
    scripted = ScriptedModel()
    yield scripted
    scripted.close()


def test_the_form_saves_the_model_and_offers_a_file_for_the_key(server, window, home):
    page = window.central.welcome
    assert ui.offers(page, "Open plan…")
    assert ui.offers(page, "Try the demo")
    ui.press(page, "Save")
    ui.sees(page, "Give both the server's address and the model's name.")
    ui.fill(page, "Server address", "localhost", enter=True)
    ui.sees(page, "http:// or https://")

    ui.fill(page, "Server address", server.url)
    ui.fill(page, "Model name", "coder:7b")
    ui.fill(page, "Key", "test-key", enter=True)
    ui.press(ui.dialog(window, "Keep the key in a file?"), "Use a private file")
    ui.sees(page, f"Model: coder:7b at {server.url}")
    saved = tomllib.loads((home / "config.toml").read_text())
    assert saved == {"model": "compatible:coder:7b", "base_url": server.url, "limit": 4}
    assert list(json.loads((home / "keys.json").read_text()).values()) == ["test-key"]

    ui.start_conversation(window, "@root hello")
    ui.sees(window, "root done")
    assert server.requests[0].headers["authorization"] == "Bearer test-key"


def test_with_no_model_a_plan_is_shown_and_the_card_leads_to_the_form(server, window, workspace):
    ui.drop_plan(window, workspace, ui.ONE_STEP)
    ui.sees(window, "No model is set yet.")
    ui.sees(window.central.pane, "Small job")
    ui.until(lambda: ui.offers(window, "Set the model…"))
    assert not ui.offers(window, "Approve")

    ui.press(window, "Set the model…")
    form = ui.dialog(window)
    ui.fill(form, "Server address", server.url)
    ui.fill(form, "Model name", "coder", enter=True)
    ui.until(lambda: "No model" not in ui.shown(window), lambda: ui.shown(window))
    ui.press(window, "Approve")
    ui.row_says(window, "T001", "completed")


def test_the_form_says_what_a_variable_overrides(model, window, home):
    ui.press(window, "Model settings")
    form = ui.dialog(window)
    ui.sees(form, "RETINUE_MODEL overrides the model name")
    ui.press(form, "Save")
    ui.until(lambda: not ui.visible(window, type(form)))
    assert tomllib.loads((home / "config.toml").read_text()) == {"limit": 4}


def test_the_demo_says_what_is_scripted_and_asks_for_no_model(open_window):
    window = open_window(demo=True)
    ui.sees(window.banners, "only the model's replies are scripted")
    assert not ui.offers(window.banners, "Dismiss")
    assert "Choose a model" not in ui.shown(window)
