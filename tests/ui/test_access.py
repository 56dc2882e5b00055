"""The cards for what the sandbox refused."""

import pytest

from desktop_app.store.runs import runs
from desktop_app.ui.inbox.access_card import AccessCard
from desktop_app.ui.inbox.ask_card import AskCard
from desktop_app.workspace import sandbox
from tests.support.model import call, say
from tests.support.web import Site
from tests.ui import driving as ui


@pytest.fixture(autouse=True)
def sandboxed(monkeypatch):
    if reason := sandbox.probe():
        pytest.skip(reason)
    monkeypatch.setenv("RETINUE_SANDBOX", "true")


def test_a_refused_host_is_allowed_on_the_card_of_the_command_that_waits(model, window):
    with Site() as site:
        model.script["root"] = [call("shell", command=f"curl -s --noproxy '' {site.address}", network=True)] * 2
        ui.start_conversation(window, "@root fetch")
        card = ui.find(window, AskCard)
        ui.sees(card, "on this machine or its local network")
        assert not site.requests
        ui.press(card, "Allow for this workspace")
        ui.sees(window, "root done")
    assert "the page" in model.requests[-1].last and not ui.visible(window, AccessCard)


def test_one_click_in_the_inbox_allows_a_hidden_path_and_the_agent_is_told(model, window, tmp_path, gate):
    (tmp_path / "data").mkdir()
    (tmp_path / "data/table.csv").write_text("made-up-4711")
    read = call("shell", command=f"cat {tmp_path}/data/table.csv")
    model.script["root"] = [read, say("It is hidden.", gate=gate), read]
    ui.start_conversation(window, "@root read")
    ui.sees(ui.find(window, AccessCard), "table.csv")
    ui.press(window, "1 needs you")
    ui.press(ui.find(window.central.inbox, AccessCard), "Allow for this run")
    ui.sees(window, "Nothing needs you")
    gate.set()
    ui.until(lambda: "made-up-4711" in model.requests[-1].last)
    assert "A person has allowed" in model.requests[-2].last


def test_a_refusal_can_be_dismissed_after_the_run(model, window):
    with Site() as site:
        model.script["root"] = [call("shell", command=f"curl -s --noproxy '' {site.address}")]
        ui.start_conversation(window, "@root fetch")
        ui.sees(window, "root done")
    ui.press(ui.find(window, AccessCard), "Dismiss")
    ui.until(lambda: not ui.visible(window, AccessCard))


def test_any_public_host_can_be_allowed_at_launch(model, window, workspace):
    ui.drop_plan(window, workspace, ui.ONE_STEP)
    ui.press(window, "Allow any public host for the whole run")
    ui.press(window, "Approve")
    ui.row_says(window, "T001", "completed")
    assert runs.get(window.central.agent.run_id).allows_network
