"""An outside program does an agent's work, through the real engine."""

import re
from pathlib import Path

from desktop_app.client.queries import reading
from desktop_app.client.runs import steering
from desktop_app.store.agents import entries
from desktop_app.store.runs import plans, runs
from tests.support.model import say
from tests.support.processes import is_alive
from tests.support.rig import statuses

DETACHED = "setsid env -i sleep 900 & echo $! > pid.tmp; mv pid.tmp pid"


def test_a_plans_steps_stream_read_the_plan_and_merge_with_no_model(rig, outside, model, project, calls_of):
    rig.start("", plans=["- [ ] @a First\n- [ ] @b Varnish\n"])
    plan_id = plans.owned_by(rig.run_id)[0].id
    work = [["think", "Hmm."], ["say", "I will read it."], ["use", "read_plans", {"ids": [plan_id]}]]
    work += [["write", "a.txt", "from a"], ["say", "Half"], ["wait", "gate"], ["say", "way."]]
    outside.script(a=[work], b=[[["run", "cat a.txt"], ["say", "Seen."]]])

    rig.until(lambda: (agent := rig.agent("1")) and reading.live(agent.id).text == "Half")
    outside.release("gate")
    tree = rig.finish()

    first, second = tree.children
    assert (tree.status, first.result, second.result, model.requests) == ("completed", "Halfway.", "Seen.", [])
    assert project.content(tree.branch, "a.txt") == "from a" and "a.txt" not in project.files()
    assert ("I will read it.", "Hmm.") in [(entry.text, entry.reasoning) for entry in entries.history(first.id)]
    assert "Varnish" in calls_of(first.id)[0][2] and calls_of(second.id)[0][1:] == ("ok", "from a")
    assert (
        "Halfway." in outside.prompts("b")[0]
        and "Varnish" not in outside.prompts("a")[0].partition("# Steps that come later")[0]
    )
    assert sorted(outside.heard("tools")[0]["names"]) == [
        "give_up",
        "message_agent",
        "read_plans",
        "read_result",
        "wait_for",
    ]
    assert not any(is_alive(line["pid"]) for line in outside.heard("new"))


def test_it_gets_a_folders_rules_with_its_task_or_once_it_works_there(rig, outside, project):
    project.commit({"api/AGENTS.md": "api-rule", "web/CLAUDE.md": "web-rule"})
    outside.script(root=[[["write", "web/page", "x"], ["wait"]], [["write", "web/other", "x"], ["say", "Done."]]])
    assert rig.run("@root Change api/routes.py").result == "Done."
    first, second = outside.prompts()
    assert "api-rule" in first and "web-rule" not in first and "web-rule" in second and "api-rule" not in second


def test_warnings_are_no_part_of_the_answer_and_output_may_come_in_pieces(rig, outside, calls_of):
    def piece(text, **fields):
        extension = {"terminal_output_delta": {"data": text}}
        return ["send", "tool_call_update", {"toolCallId": "make", "_meta": extension, **fields}]

    def message(text):
        return ["send", "agent_message_chunk", {"content": {"type": "text", "text": text}, "messageId": text}]

    warning = ["send", "notice", {"severity": "warning", "title": "An update is out."}]
    command = [["begin", "make"], piece("one\n"), piece("two\n", status="completed")]
    outside.script(root=[[*command, message("First."), warning, warning, message("Second.")]])
    tree = rig.run()
    assert tree.result == "First.\n\nSecond." and calls_of(tree.id)[0][2] == "one\ntwo\n"
    assert [entry.text for entry in entries.history(tree.id) if entry.kind == "warning"] == ["An update is out."]


def test_calls_side_by_side_and_one_that_never_ends_each_get_one_result(rig, outside, calls_of):
    steps = [["begin", "slow"], ["begin", "lost"], ["begin", "quick"], ["end", "quick", "no", "failed"]]
    steps += [["end", "quick", "again"], ["babble", "a log line", 2], ["wait", "gate"], ["say", "Done \0."]]
    outside.script(root=[[*steps, ["end", "slow", "x" * 100_000]]])
    run_id = rig.start()

    rig.until(lambda: calls_of(run_id) and reading.live(run_id).activity == "Running: slow\nRunning: lost")
    outside.release("gate")

    assert rig.finish().result == "Done \ufffd."
    ends = [(arguments["title"], outcome, len(text) < 21_000) for arguments, outcome, text in calls_of(run_id)]
    assert ends == [("quick", "error", True), ("slow", "ok", True), ("lost", "unknown", True)]
    assert "run_agents" not in outside.prompts()[0]


def test_it_can_give_up_and_a_model_can_then_go_on_from_its_history(rig, outside, model, calls_of):
    outside.script(root=[[["run", "echo hello"], ["use", "give_up", {"reason": "No paint."}], ["wait"]]])
    tree = rig.run()
    assert (tree.status, tree.error) == ("failed", "No paint.")
    assert [outcome for _, outcome, _ in calls_of(tree.id)] == ["ok", "ok"]

    model.script = {"root": lambda request: say(request.results[0])}
    steering.apply_settings(rig.session, tree.id, model="compatible:scripted", base_url=model.url)
    runs.send(tree.id, "Try again.")
    assert rig.finish().result.strip() == "hello"


def test_a_message_waits_for_the_running_call_and_a_pause_keeps_the_program(rig, outside, calls_of):
    first = [["begin", "long"], ["wait", "gate"], ["end", "long"], ["wait"]]
    outside.script(root=[first, [["say", "Thinking"], ["wait"]]])
    run_id = rig.start()
    rig.until(lambda: reading.live(run_id).activity == "Running: long")
    steering.send(rig.session, run_id, "/logout and use blue")
    outside.release("gate")

    rig.until(lambda: reading.live(run_id).text == "Thinking")
    assert outside.prompts()[1] == "The person says: /logout and use blue" and calls_of(run_id)[0][1] == "ok"
    steering.pause(run_id)
    assert rig.finish().status == "paused" and len(outside.prompts()) == 2

    steering.resume(rig.session, run_id)
    assert rig.finish().result == "root done" and outside.conversations == ["new"]


def test_a_cancel_ends_every_process_and_keeps_its_work(rig, outside, project, calls_of):
    outside.script(a=[[["run", f"{DETACHED}; cp pid {outside.folder}; sleep 900"]]])
    rig.start("", plans=["- [ ] @a First\n"])
    rig.until(lambda: (pid := outside.folder / "pid").exists() and pid.read_text() and rig.agent("1"))
    agent = rig.agent("1")
    rig.until(lambda: reading.live(agent.id).activity.startswith("Running"))

    steering.cancel(agent.id)

    assert statuses(rig.finish()) == {"1": "cancelled"}
    rig.until(lambda: rig.agent("1").branch and "pid" in project.git("ls-tree", rig.agent("1").branch, check=False))
    assert not is_alive(int((outside.folder / "pid").read_text())) and not is_alive(outside.heard("new")[0]["pid"])
    assert [outcome for _, outcome, _ in calls_of(agent.id)] == ["unknown"]


def test_it_times_out(rig, outside):
    outside.script(root=[[["wait"]]])
    assert "timed out" in rig.run(agent_timeout=1).error
    rig.until(lambda: not is_alive(outside.heard("new")[0]["pid"]))


def test_a_blank_answer_is_asked_for_again_and_background_processes_end_with_the_agent(rig, outside, workspace):
    outside.script(root=[[["run", DETACHED]], [["stop", "cancelled"]]])
    assert rig.run().result == "root done"
    assert "blank" in outside.prompts()[1] and "Go on" in outside.prompts()[2] and outside.conversations == ["new"]
    assert not is_alive(int((workspace / "pid").read_text()))


def test_a_conflict_and_a_failed_check_go_back_to_its_conversation_in_the_same_folder(rig, outside, project):
    late = [["run", "echo blue > colour"], ["wait", "gate"], ["say", "Blue."]]
    mended = [["run", "grep -q '<<<<' colour && echo broken > colour"], ["say", "Mixed."]]
    outside.script(
        continues="resume",
        a=[[["wait", "started"], ["run", "echo red > colour"], ["say", "Red."]]],
        b=[late, mended, [["run", "echo purple > colour"], ["say", "Purple."]]],
    )
    rig.start("", plans=["- [ ] @a Red\n- [ ] @b Blue\n"], parallel=True, check="! grep broken colour")
    rig.until(lambda: outside.prompts("b"))
    outside.release("started")
    rig.until(lambda: rig.status("1") == "completed")
    outside.release("gate")

    tree = rig.finish()

    assert tree.status == "completed" and project.content(tree.branch, "colour") == "purple\n"
    _, conflict, check = outside.prompts("b")
    assert "conflict" in conflict and "The check failed" in check and "Your task" not in conflict + check
    assert len({(line["session"], line["cwd"]) for line in outside.heard("prompt") if line["agent"] == "b"}) == 1


def test_a_program_that_cannot_continue_is_told_what_it_did(rig, outside, project):
    outside.script(a=[[["run", "touch broken"], ["say", "Made it."]], [["run", "rm broken"], ["say", "Mended."]]])
    tree = rig.run("", plans=["- [ ] @a Make it\n"], check="test ! -e broken")
    assert tree.children[0].result == "Made it.\n\nAfter a failed check:\nMended."
    assert outside.conversations == ["new", "new"]
    assert all(text in outside.prompts("a")[1] for text in ("Make it", "touch broken", "Made it.", "check failed"))
    assert any("new conversation" in entry.text for entry in entries.history(tree.children[0].id))


def test_each_program_takes_a_slot_and_has_a_worktree_of_its_own(rig, outside, project, workspace):
    outside.script(**{name: [[["run", f"touch {name}"], ["wait", name], ["say", "Done."]]] for name in "abc"})
    rig.start("", plans=["- [ ] @a First\n- [ ] @b Second\n- [ ] @c Third\n"], parallel=True, limit=2)
    rig.until(lambda: outside.prompts("a") and outside.prompts("b"))
    assert statuses(rig.tree()) == {"1": "running", "2": "running", "3": "pending"}
    folders = {line["agent"]: Path(line["cwd"]) for line in outside.heard("prompt")}
    rig.until(lambda: all((folder / name).exists() for name, folder in folders.items()))
    assert not (folders["a"] / "b").exists() and not (workspace / "a").exists()

    for name in "abc":
        outside.release(name)
    tree = rig.finish()

    assert set("abc") <= set(project.git("ls-tree", "--name-only", tree.branch).split())
    assert tree.status == "completed"
    rig.until(lambda: not any(folder.exists() for folder in folders.values()))


def test_a_run_with_no_program_imports_neither_protocol(retinue, outside):
    command = retinue("run", "--prompt", "@root go", RETINUE_MODEL="compatible:scripted", PYTHONPROFILEIMPORTTIME=1)
    imported = set(re.findall(r"\| +([\w.]+)$", command.finish().err, re.MULTILINE))
    assert "desktop_app.engine.drivers.acp.prompting" in imported and not imported & {"acp", "mcp"}


def test_a_program_waits_for_a_sibling_without_a_slot_and_is_prompted_with_its_work(rig, outside, project):
    message = ["use", "message_agent", {"agent": "T002", "text": "Use brick."}]
    waiting = [["write", "roof", "slate"], message, ["use", "wait_for", {"agents": ["T002"]}], ["wait"]]
    outside.script(
        roof=[waiting, [["run", "cat wall roof > seen"], ["say", "Tiled."]]],
        wall=[[["write", "wall", "brick"], ["say", "It stands."]]],
    )
    tree = rig.run("", plans=["- [ ] T001 [P] @roof\n- [ ] T002 [P] @wall\n"], limit=1)
    assert (tree.status, project.content(tree.branch, "seen")) == ("completed", "brickslate")
    assert "It stands." in outside.prompts("roof")[1]
    assert "(not from the person):\n> Use brick." in outside.prompts("wall")[0]


def test_it_widens_a_sparse_worktree_and_only_its_file_tools_make_work_of_a_by_product(rig, outside, project):
    project.commit({"lib/old": "old\n", "far/old": ""})
    project.git("sparse-checkout", "set", "app")
    build = "cat lib/old > copy; mkdir node_modules; touch node_modules/pad.js"
    outside.script(root=[[["run", build, True], ["write", "node_modules/own.js", "own"], ["say", "Done"]]])
    branch = rig.run().branch
    assert "leaves out far/, lib/" in outside.prompts()[0] and project.content(branch, "copy") == "old\n"
    assert project.names_in(branch) == project.names_in("HEAD") | {"copy", "node_modules/own.js"}


def test_a_file_outside_the_cone_that_it_replaced_unread_goes_back_to_it(rig, outside, project):
    head = project.commit({"lib/old": "old\n"})
    project.git("sparse-checkout", "set", "app")
    blind = "d=li; mkdir ${d}b; echo new >> ${d}b/old"
    mend = f"git show {head}:lib/old | cat - lib/old > both; mv both lib/old"
    outside.script(a=[[["run", blind], ["say", "Added."]], [["run", mend], ["say", "Mended."]]])
    tree = rig.run("", plans=["- [ ] @a Add a line\n"])
    assert f"git show {head[:12]}:PATH" in outside.prompts("a")[1] and "- lib/old" in outside.prompts("a")[1]
    assert project.content(tree.branch, "lib/old") == "old\nnew\n" and "Added." in tree.children[0].result
