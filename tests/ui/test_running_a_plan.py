import dataclasses

import pytest
from PySide6.QtWidgets import QMenu, QPushButton

from desktop_app.client.queries import reading
from desktop_app.drive import publisher
from desktop_app.store import feed
from desktop_app.ui.launch.card import LaunchCard
from desktop_app.ui.results.cards import ResultCard
from tests.support.model import call, say
from tests.support.repositories import Project, isolate_git
from tests.ui import driving as ui


def result_card(window, name):
    return ui.until(lambda: [card for card in ui.visible(window, ResultCard) if card.agent.name.startswith(name)])[0]


def test_a_dropped_plan_runs_after_approval_and_is_there_after_reopening(model, open_window, workspace, gate):
    model.script = {"a": [call("write_file", path="schema.py", content="x = 1"), say("Wrote the schema", gate=gate)]}
    window = open_window()
    ui.drop_plan(window, workspace)
    card = ui.find(window, LaunchCard)
    ui.sees(card, "3 agents")
    ui.sees(card, f"Agents work in place in {workspace}")
    ui.until(window.central.pane.isVisible)
    ui.sees(card, "No forecast yet")
    assert not model.requests

    ui.press(card, "Approve")
    ui.row_says(window, "T001", "running")
    ui.row_says(window, "T002", "after T001")
    ui.sees(card, "v1 published in")
    ui.sees(window.statusBar(), "Slots 1 / 4")
    ui.sees(window.statusBar(), "Drive connected")
    assert card.stages.accessibleName() == "Approved, Published, Running"

    gate.set()
    ui.row_says(window, "Order export", "completed · 3/3")
    ui.sees(card, "3 unverified")
    assert card.stages.accessibleName().endswith("Settled")
    assert (workspace / "schema.py").read_text() == "x = 1"
    ui.write(window, "an unsent draft", enter=False)
    ui.close(window)

    again = open_window()
    ui.row_says(again, "T003", "completed")
    ui.sees(again, "3 unverified")
    ui.open_tab(again, "Conversation")
    for text in ("Wrote the schema", "b done", "c done", "an unsent draft"):
        ui.sees(again.central.conversation, text)

    ui.drop_plan(again, workspace)
    ui.sees(again, "No step is open")
    ui.until(lambda: ui.offers(again, "Choose steps…"))
    assert not ui.offers(again, "Approve")

    gate.clear()
    ui.drop_plan(again, workspace, "- [ ] @a Once more\n- [ ] @b And again\n", "more.md")
    ui.sees(again, "tokens, going by 3 earlier steps here.")
    ui.press(again, "Approve")
    ui.sees(again, "tokens in all.")


def test_a_small_window_shows_the_approve_button_and_then_the_progress(model, window, workspace, monkeypatch):
    isolate_git(monkeypatch)
    Project.create(workspace, {"README.md": ""})
    window.resize(1024, 620)
    ui.drop_plan(window, workspace)
    ui.sees(window, "Both are optional")
    transcript, approve = window.central.conversation.transcript, ui.find(window, QPushButton, "Approve")
    ui.until(lambda: transcript.above and approve.visibleRegion().boundingRect() == approve.rect())
    ui.press(window, "Approve")
    ui.sees(result_card(window, "T003"), "c done")
    ui.until(lambda: transcript.below and not transcript.above)
    ui.until(lambda: not ui.offers(transcript, "Diff"))  # none of them changed a file


def test_cancelling_during_publication_starts_no_agent(silent_drive, model, window, workspace):
    ui.run_plan(window, workspace)
    card = ui.find(window, LaunchCard)
    ui.sees(card, "v1 publishing for")
    earlier = ui.shown(card)
    ui.until(lambda: ui.shown(card) != earlier)  # its clock runs

    ui.press(card, "Cancel")
    assert "Cancelling…" in ui.shown(card)
    ui.sees(card, "Cancelled before any agent started.")
    ui.row_says(window, "Order export", "cancelled")
    assert not reading.tree(window.backend.session, window.central.agent.id).children
    assert not model.requests


def test_a_failed_publication_gives_its_reason_and_the_launch_goes_on(
    silent_drive, model, open_window, workspace, monkeypatch, shorten
):
    monkeypatch.setenv("RETINUE_PUBLISH_TIMEOUT", "1")
    shorten(publisher, THROTTLE_SECONDS=600, _LONGEST_RETRY=600)  # so that only the button tries again
    window = open_window()
    ui.run_plan(window, workspace, ui.ONE_STEP)
    card = ui.find(window, LaunchCard)
    ui.sees(card, "1 unverified")
    ui.sees(card, "did not answer")
    ui.sees(window.statusBar(), "Drive unreachable")
    cursor = feed.Cursor()
    ui.press(card, "Retry publishing")
    ui.until(lambda: feed.Kind.PUBLISH in [change.kind for change in cursor.read()])


def test_cancelling_after_fan_out_keeps_settled_results(model, window, workspace, gate):
    model.script = {"b": [say("never finished", gate=gate)], "c": [say("never finished", gate=gate)]}
    ui.run_plan(window, workspace)
    ui.until(lambda: model.open == 2)
    ui.use_row_menu(window, "T002", "Stop")
    ui.row_says(window, "T002", "cancelled")
    assert "running" in ui.row_state(window, "T003")

    card = ui.find(window, LaunchCard)
    ui.press(card, "Cancel")
    ui.sees(card, "Stopped 2 agents, and kept 1 result.")
    ui.sees(result_card(window, "T001"), "a done")
    ui.until(lambda: model.open == 0)


def test_a_failed_step_is_retried_marked_done_and_continued(model, window, workspace):
    model.script = {"a": [call("give_up", reason="No such table")], "c": [call("give_up", reason="No dates")]}
    ui.run_plan(window, workspace)
    ui.sees(result_card(window, "T001"), "No such table")
    ui.row_says(window, "T002", "skipped")
    ui.row_says(window, "Order export", "failed")

    model.script["a"] = [say("Found the table")]
    ui.press(result_card(window, "T001"), "Retry")
    ui.row_says(window, "T003", "failed")
    ui.press(result_card(window, "T003"), "Mark done")
    ui.row_says(window, "Order export", "completed · 3/3")

    model.script["a"].append(say("Added the index"))
    ui.press(result_card(window, "T001"), "More actions")
    ui.pick(ui.find(window, QMenu), "Continue…")
    ui.sees(window.central.conversation, "Started afresh.")
    ui.write(window, "Add an index")
    ui.sees(window.central.conversation, "Added the index")


def test_stop_all_asks_first(model, window, workspace, gate):
    model.script = {"a": [say("never finished", gate=gate)]}
    ui.run_plan(window, workspace, ui.ONE_STEP)
    ui.row_says(window, "T001", "running")
    ui.press(window.toolbar, "Stop all")
    ui.press(ui.dialog(window, "Stop 1 conversation?"), "Stop all")
    ui.row_says(window, "T001", "cancelled")
    assert not ui.offers(window.toolbar, "Stop all")


@pytest.mark.parametrize(
    ("choice", "status"), [("Keep running", "waiting"), ("Pause", "paused"), ("Cancel the work", "cancelled")]
)
def test_closing_during_a_run_asks_what_becomes_of_it(model, window, workspace, gate, choice, status):
    model.script = {"a": [say("never finished", gate=gate)]}
    ui.run_plan(window, workspace, ui.ONE_STEP)
    ui.row_says(window, "T001", "running")
    window.close()
    ui.press(ui.dialog(window), "Stay")
    ui.spin()
    assert window.isVisible()

    window.close()
    ui.press(ui.dialog(window), choice)
    ui.until(lambda: not window.isVisible())
    assert ui.stored_runs(window)[0].status == status


def test_the_run_menu_stops_an_agent_and_then_no_longer_offers_to(model, window, workspace, gate):
    model.script = {name: [say("never finished", gate=gate)] for name in "bc"}
    ui.run_plan(window, workspace)
    ui.until(lambda: model.open == 2)
    ui.select(window, "T002")
    seen = []
    window.runs.updated.connect(lambda: seen.append((window.central.agent.status, window.menus.stop.isEnabled())))

    ui.use_menu(window, "Run", "Stop this agent")

    ui.row_says(window, "T002", "cancelled")
    assert {offered for status, offered in seen if status == "cancelled"} == {False}


def test_stop_all_is_not_offered_for_another_machines_run(window, workspace):
    ui.drop_plan(window, workspace)
    ui.until(lambda: ui.offers(window.toolbar, "Stop all"))

    window.runs.by_id = {run.id: dataclasses.replace(run, machine="far") for run in window.runs.by_id.values()}
    window.runs.updated.emit(set())

    assert not ui.offers(window.toolbar, "Stop all")
