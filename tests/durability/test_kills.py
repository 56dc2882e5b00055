"""Real processes, killed at the moments that lie between commits."""

import signal
import threading

from desktop_app.store.agents.transitions import MAX_DEATHS
from tests.durability import scenarios
from tests.durability.trial import Trial, processes_in
from tests.support.command import Command
from tests.support.model import call, in_turn, launch, say
from tests.support.processes import until


def test_a_command_and_a_reply_that_are_cut_short_are_neither_repeated_nor_replayed(retinue, model, workspace):
    model.script = {
        "root": [launch("worker", "talker")],
        "worker": [call("shell", command="setsid env -i sleep 900 & echo once >> ledger; sleep 900")],
        "talker": in_turn(say("half a reply", gate=threading.Event()), say("a whole reply")),
    }
    command = retinue("run", "--prompt", "@root go", "--yes")
    until(lambda: (workspace / "ledger").exists() and model.requests_of("talker"))
    command.kill()

    tree = retinue("resume", "--json").json()

    assert [child["result"] for child in tree["children"]] == ["worker done", "a whole reply"]
    assert "outcome is unknown" in model.requests_of("worker")[1].last
    assert model.requests_of("talker")[1].messages == model.requests_of("talker")[0].messages
    assert (workspace / "ledger").read_text() == "once\n"
    until(lambda: not processes_in(workspace))


def test_resuming_a_run_that_ended_just_before_the_kill_ends_its_processes(forker, tmp_path):
    with Trial(scenarios.orchestrated(), tmp_path / "trial") as trial:
        forker.live("orchestrated", trial, kill_at="after transitions.complete root #1")
        left = trial.note_crash()
        assert left.agents["root"].status == "completed" and processes_in(trial.workspace)
        Command("resume", left.run_id, **trial.variables).finish()
    assert trial.leftovers == []


def test_deaths_before_a_launch_do_not_count_after_it(forker, tmp_path):
    with Trial(scenarios.steps(), tmp_path / "trial") as trial:
        for point in [*["before launches.fan_out root #1"] * (MAX_DEATHS - 1), "before launching._deliver root #1"]:
            assert forker.live("steps", trial, kill_at=point) == -signal.SIGKILL
        assert forker.live("steps", trial) == 0
    assert trial.ending.agents["root"].result == "All 2 steps completed. 2 unverified."
