import contextlib
import re
import sqlite3

import pytest
from PySide6.QtCore import Qt

from desktop_app.engine.drivers.model import requests
from desktop_app.store.engines import engine_lock
from desktop_app.store.runs import runs
from desktop_app.ui.inbox.pause_card import PauseCard
from tests.support.model import ScriptedModel, call, calls, in_turn, refuse, say
from tests.support.processes import processes_of
from tests.ui import driving as ui


def kill_engine(home):
    engines, life = processes_of(home), engine_lock.holder()
    assert engines
    for engine in engines:
        engine.kill()
    ui.until(lambda: engine_lock.holder() != life)  # a zombie's last thread may hold the lock a little longer


@contextlib.contextmanager
def locked(home):
    with contextlib.closing(sqlite3.connect(home / "retinue.db", isolation_level=None, timeout=20)) as outside:
        outside.execute("BEGIN IMMEDIATE")
        yield


def test_an_interrupted_run_spends_nothing_until_it_is_resumed(model, open_window, workspace, home, gate):
    model.script = {"a": in_turn(say("cut short", gate=gate), say("whole"))}
    window = open_window()
    ui.run_plan(window, workspace, ui.ONE_STEP)
    ui.until(lambda: model.open)
    window.close_now()
    window.backend.close()
    kill_engine(home)

    again = open_window()
    ui.sees(again, "This run was interrupted\nIts work so far is kept")
    ui.sees(again.statusBar(), "Drive connected")
    ui.row_says(again, "Small job", "interrupted")
    assert len(model.requests) == 1
    ui.press(again, "Resume")
    ui.row_says(again, "Small job", "completed")


def test_the_window_outlives_its_engine_and_marks_a_call_whose_outcome_is_unknown(model, window, workspace, home):
    model.script = {"root": [call("shell", command="echo once >> log; sleep 30")]}
    ui.start_conversation(window, "@root go")
    ui.press(window, "Allow")
    ui.until((workspace / "log").exists)
    kill_engine(home)
    ui.sees(window, "Outcome unknown")
    ui.sees(window, "root done")
    assert (workspace / "log").read_text() == "once\n"
    assert not window.banners.sentences()


def test_a_person_pauses_and_resumes(model, window, workspace, gate):
    model.script = {"a": [say("first done", gate=gate)]}
    ui.run_plan(window, workspace)
    ui.until(lambda: model.open)
    ui.press(window, "Pause")
    ui.sees(window, "This run is paused")
    gate.set()
    ui.row_says(window, "T001", "completed")
    assert len(model.requests) == 1
    ui.use_row_menu(window, "Order export", "Resume")
    ui.row_says(window, "Order export", "completed")
    assert not ui.visible(window, PauseCard)


def test_a_budget_is_raised(model, open_window, home):
    home.mkdir()
    (home / "config.toml").write_text("max_tokens = 10\n")
    model.script = {"root": [call("list_files")]}
    window = open_window()
    ui.start_conversation(window, "@root go")
    ui.sees(window, "Paused at its budget")
    ui.fill(window, "Tokens", "11", enter=True)
    ui.sees(window.banners, "must be more than the run has already used")
    ui.fill(window, "Tokens", "900,000", enter=True)
    ui.sees(window, "root done")
    assert ui.stored_runs(window)[0].max_tokens == 900_000


def test_a_price_is_given_on_the_pause_and_kept(model, open_window, home, serve_as):
    serve_as("groq:next-years-model")
    model.script = {"root": [calls(("list_files", {}), usage={"prompt_tokens": 700_000, "completion_tokens": 0})]}
    ui.start_conversation(window := open_window(), "@root go")
    ui.sees(window, "No price is known for groq:next-years-model")
    ui.fill(window, "Price of groq:next-years-model", "$2 / $8", enter=True)
    ui.sees(window, "root done")
    assert ui.stored_runs(window)[0].usage.cost == pytest.approx(1.4, abs=0.05)
    assert "groq:next-years-model" in (home / "config.toml").read_text()


def test_a_key_is_entered(model, window):
    def only_with_the_key(request):
        return None if request.headers.get("authorization") == "Bearer right" else refuse(401, "Who are you?")

    model.script = {"root": only_with_the_key}
    ui.start_conversation(window, "@root go")
    card = ui.find(window, PauseCard)
    ui.sees(card, "Who are you?")
    ui.fill(card, "Key", "right", enter=True)
    ui.press(ui.dialog(window), "Use a private file")
    ui.sees(window, "root done")


def test_a_spent_quota_is_tried_again(model, window):
    model.script = {"root": in_turn(refuse(429, "You exceeded your quota.", "insufficient_quota"), say("paid up"))}
    ui.start_conversation(window, "@root go")
    ui.sees(window, "the quota is spent")
    ui.press(window, "Try again")
    ui.sees(window, "paid up")


def test_an_unreachable_server_is_changed_for_another(model, open_window, monkeypatch, home, shorten):
    shorten(requests, FIRST_BACKOFF=0.001)
    gone = ScriptedModel()
    gone.close()
    home.mkdir()
    (home / "config.toml").write_text(f'base_url = "{gone.url}"\n')
    monkeypatch.delenv("RETINUE_BASE_URL")
    window = open_window()
    ui.start_conversation(window, "@root go")
    ui.sees(window, "the server cannot be reached")
    ui.press(window, "Change the model…")
    ui.fill(ui.dialog(window), "Server address", model.url, enter=True)
    ui.sees(window, "root done")


@pytest.mark.parametrize(("why", "title"), [("provider", "Paused by the model's server"), ("disk", "the disk is full")])
def test_other_pauses_give_their_reason_and_are_tried_again(model, window, workspace, gate, why, title):
    model.script = {"a": [say("first done", gate=gate)]}
    ui.run_plan(window, workspace)
    ui.until(lambda: model.open)
    runs.pause(window.central.agent.run_id, why, "The stored reason.")  # the engine takes minutes to come to these
    gate.set()
    ui.sees(window, title)
    ui.sees(window, "The stored reason.")
    ui.press(window, "Try again")
    ui.row_says(window, "Order export", "completed")


def test_a_retry_counts_down(model, window):
    model.script = {"root": [refuse(429, "Slow down.", headers={"retry-after": "500"})]}
    ui.start_conversation(window, "@root go")

    def seconds_left():
        found = re.search(r"Next try in (\d+):(\d\d)", ui.shown(window))
        return 60 * int(found[1]) + int(found[2]) if found else None

    first = ui.until(seconds_left)
    assert 60 < first <= 506  # the server's wait and its jitter, not the first backoff
    ui.until(lambda: seconds_left() < first)


def test_a_locked_database_holds_up_neither_the_window_nor_its_exit(model, window, workspace, home, caplog):
    ui.drop_plan(window, workspace, ui.ONE_STEP)
    ui.until(lambda: ui.offers(window, "Approve"))
    with locked(home):  # a write waits for as long as the lock is held, so one on the window's thread would hang here
        ui.press(window, "Approve")
        ui.until(lambda: "another program has locked it" in caplog.text)
        ui.shortcut(window, "Ctrl+I")
        ui.sees(window.central.inbox, "Small job")
        ui.key(Qt.Key.Key_Escape)
        assert not model.requests
    ui.row_says(window, "Small job", "completed")

    with locked(home):
        ui.write(window, "One more thing")
        ui.close(window)
