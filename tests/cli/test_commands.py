import logging
import os
import pty
import signal
import subprocess
import sys
import threading

import pytest

from desktop_app.cli.output import print_cluster_warnings
from desktop_app.cluster import lease, member
from desktop_app.store.db.postgres import listener
from tests.support.model import call, calls, child, in_turn, launch, refuse, say
from tests.support.processes import is_alive, until

PLAN = "# Shed\n\n- [x] T001 Buy paint\n- [ ] T002 @walls Paint\n- [ ] T003 @roof Tile\n"


def never():
    return say("never", gate=threading.Event())


def statuses(tree):
    return [child["status"] for child in tree["children"]]


@pytest.fixture
def plan(workspace):
    (workspace / "plan.md").write_text(PLAN)
    return "plan.md"


def test_the_json_of_run_show_and_plan_keeps_its_public_shape(retinue, model, plan):
    run = retinue("run", plan, "--json")
    tree = run.json()
    assert set(tree) == {
        "waits_for",
        "order",
        "held",
        "undone",
        "removed",
        "id",
        "name",
        "role",
        "status",
        "result",
        "error",
        "branch",
        "node",
        "usage",
        "verification",
        "plans",
        "children",
    }
    assert tree["usage"] == {"input_tokens": tree["usage"]["input_tokens"], "output_tokens": 10, "cost": None}
    assert tree["plans"] == [{"id": tree["plans"][0]["id"], "title": "Shed", "version": 1, "state": "published"}]
    assert "No forecast yet" in run.err
    assert "Published Shed" in run.err and "T003 @roof Tile completed" in run.err
    assert retinue("show", "--json").json() == [tree]
    assert retinue("show", tree["children"][0]["id"][:10], "--json").json() == tree["children"][0]
    assert tree["id"] in retinue("show").finish().out
    step = {"id": "T002", "title": "@walls Paint", "done": False, "optional": False, "after": ["T001"], "line": 4}
    outline = retinue("plan", plan, "--json").json()
    assert (outline["title"], outline["format"], outline["warnings"], outline["steps"][1]) == (
        "Shed",
        "spec-kit",
        [],
        step,
    )


def test_a_failed_step_exits_1_and_send_continues_it(retinue, model, plan):
    model.script["walls"] = [call("give_up", reason="no \x1b[31mbrush")]
    run = retinue("run", plan).finish(1)
    assert "no \\x1b[31mbrush" in run.out and "\x1b" not in run.out + run.err
    step = retinue("show", "--json").json()[0]["children"][0]["id"]
    assert statuses(retinue("send", step, "Use the roller.", "--json").json()) == ["completed"] * 2


def test_a_pause_exits_3_with_the_way_on(retinue, model, plan):
    paused = retinue("run", plan, "--max-tokens", 10).finish(3)
    way_on = paused.err.rpartition("To go on: retinue ")[2].split()
    assert retinue(*way_on, "--json").json()["status"] == "completed"
    assert "No run" in retinue("resume").finish(2).err


def test_a_pause_at_an_assumed_price_goes_on_with_the_real_one(retinue, model, serve_as):
    serve_as("groq:next-years-model")
    model.script["root"] = [calls(("list_files", {}), usage={"prompt_tokens": 700_000, "completion_tokens": 0})]
    paused = retinue("run", "--prompt", "@root go").finish(3)
    assert "--prices groq:next-years-model=INPUT/OUTPUT" in paused.err
    tree = retinue("resume", "--prices", "groq:next-years-model=2/8", "--json").json()
    assert tree["usage"]["cost"] == pytest.approx(1.4, abs=0.05)


def test_ctrl_c_cancels(retinue, model, plan):
    model.script["walls"] = [never()]
    run = retinue("run", plan, "--json")
    until(lambda: model.open)
    run.process.send_signal(signal.SIGINT)
    assert statuses(run.json(130)) == ["cancelled"] * 2


def test_after_a_kill_the_run_shows_as_paused_and_cancel_ends_its_commands_with_no_engine(retinue, model, workspace):
    model.script["root"] = [call("shell", command="echo $$ > new; mv new pid; exec sleep 300")]
    run = retinue("run", "--prompt", "@root go", "--yes")
    until((workspace / "pid").exists)
    run.kill()
    (tree,) = retinue("show", "--json").json()
    assert tree["status"] == "paused" and "interrupted" in tree["error"]
    assert "Cancelled 1 agent" in retinue("cancel", tree["id"]).finish().out
    until(lambda: not is_alive(int((workspace / "pid").read_text())))


def test_a_follower_takes_over_when_the_host_dies_and_is_told_whose_limit_applies(retinue, model):
    model.script = {"host": [never()], "guest": in_turn(never(), None)}
    host = retinue("run", "--prompt", "@host go")
    until(lambda: model.requests_of("host"))
    guest = retinue("run", "--prompt", "@guest go", "--limit", 9, "--json")
    until(lambda: model.requests_of("guest"))
    host.kill()
    assert guest.json()["result"] == "guest done" and "its limit applies: 4" in guest.err
    assert len(model.requests_of("host")) == 1


def test_a_worker_takes_every_run_and_leaves_without_cancelling(retinue, model):
    model.script = {"root": [launch("a", child("b", after=["a"]))], "a": in_turn(never(), None), "b": [never()]}
    run = retinue("run", "--prompt", "@root go", "--json")
    until(lambda: model.requests_of("a"))
    run.process.terminate()
    assert run.json(3)["status"] == "paused"
    worker = retinue("worker")
    until(lambda: model.requests_of("b"))
    worker.process.terminate()
    worker.finish()
    assert statuses(retinue("show", "--json").json()[0]) == ["completed", "pending"]


def test_with_no_terminal_a_command_is_denied_and_a_question_left_to_the_agent(retinue, model, workspace):
    model.script["root"] = [call("shell", command="touch ran"), call("ask_user", question="Why?")]
    assert "Denied" in retinue("run", "--prompt", "@root go").finish().err
    denied, unanswered = model.requests[-1].results
    assert "denied" in denied and "assumption" in unanswered and not (workspace / "ran").exists()


def test_on_a_terminal_the_person_is_asked(retinue, model, workspace):
    model.script["root"] = [
        call("shell", command="touch allowed"),
        call("shell", command="touch refused"),
        call("ask_user", question="Colour?", options=["red", "blue"]),
    ]
    keyboard, terminal = pty.openpty()
    run = retinue("run", "--prompt", "@root go", stdin=terminal)
    for asked, typed in [("touch allowed", "y"), ("touch refused", "not that one"), ("2. blue", "2")]:
        until(lambda asked=asked: asked in run.err)
        os.write(keyboard, f"{typed}\n".encode())
    run.finish()
    os.close(keyboard), os.close(terminal)
    assert [path.name for path in workspace.iterdir()] == ["allowed"]
    assert "not that one" in model.requests[-1].results[1] and model.requests[-1].results[2].endswith("blue")


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        (["run", "absent.md"], "absent.md does not exist"),
        (["run", "empty.md"], "empty.md is empty"),
        (["run", "picture.md"], "picture.md is not a text file"),
        (["run", "huge.md"], "10 MB"),
        (["run", "cycle.md"], "cycle.md"),
        (["run", "."], "folder"),
        (["run"], "give a plan or a prompt"),
        (["run", "plan.md", "--workspace", "nowhere"], "nowhere is not a folder"),
        (["run", "plan.md", "--limit", "many"], "--limit"),
        (["plan", "cycle.md"], "T002"),
        (["show", "nobody"], "No agent has the ID nobody"),
    ],
)
def test_bad_input_gets_one_sentence_and_calls_no_model(retinue, model, workspace, plan, arguments, named):
    (workspace / "empty.md").write_text(" \n")
    (workspace / "picture.md").write_bytes(b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 4)
    (workspace / "cycle.md").write_text("- [ ] T001 A (depends on T002)\n- [ ] T002 B (depends on T001)\n")
    with (workspace / "huge.md").open("wb") as huge:
        huge.truncate(11_000_000)
    error = retinue(*arguments).finish(2).err
    assert named in error and error.count("\n") == 1 and not model.requests


def test_a_plan_with_no_open_step_needs_no_model(retinue, workspace):
    (workspace / "done.md").write_text("- [x] T001 Buy paint\n")
    assert "no open steps" in retinue("run", "done.md").finish().out


def test_a_4xx_on_the_root_exits_1(retinue, model):
    model.script["root"] = [refuse(404, "no such model")]
    assert "no such model" in retinue("run", "--prompt", "@root go").finish(1).out


@pytest.mark.parametrize("arguments", [["show"], ["plan", "plan.md"]])
def test_show_and_plan_load_neither_qt_nor_a_model_sdk(workspace, plan, home, arguments):
    command = [sys.executable, "-X", "importtime", "-m", "desktop_app", *arguments]
    imports = subprocess.run(command, cwd=workspace, capture_output=True, text=True, check=True).stderr
    assert "click" in imports and "PySide6" not in imports and "openai" not in imports
    assert home.exists() == (arguments == ["show"])


def test_the_clusters_warnings_reach_the_terminal(capsys, monkeypatch):
    loggers = [listener.log, lease.log, member.log]
    for logger in (*loggers, logging.getLogger(listener.__package__)):
        monkeypatch.setattr(logger, "handlers", [])
    print_cluster_warnings()
    for logger in loggers:
        logger.warning("from %s", logger.name)
    assert capsys.readouterr().err.splitlines() == [f"from {logger.name}" for logger in loggers]
