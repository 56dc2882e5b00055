"""Steering a plan's run. Most tests play the runners' part by hand, which needs no engine."""

import random
import threading

import pytest

from desktop_app.client.plans import editing, plan_views, plans, steps
from desktop_app.client.plans.ordering import OrderChoice
from desktop_app.client.queries import reading, steered
from desktop_app.client.runs import holding, starting, steering
from desktop_app.client.runs.starting import LaunchChoice
from desktop_app.client.undo import redoing
from desktop_app.common.errors import RetinueError
from desktop_app.domain.messages import Entry, EntryKind
from desktop_app.domain.outcomes import FanOut
from desktop_app.domain.plans import Save
from desktop_app.drive.matching import Match
from desktop_app.store.agents import journal, launches, queries, transitions
from desktop_app.store.db.database import now
from tests.support.model import call, calls, in_turn, say
from tests.support.rig import statuses

pytestmark = pytest.mark.sqlite_only


def checklist(lines):
    return "# Shed\n\n" + "".join(f"- [ ] {line}\n" for line in lines.split("|"))


class Run:
    """A run whose steps are named by the first word after an @ in their text."""

    def __init__(self, rig, text, *, choice=None, fan_out=True):
        self.session = rig.open(window=True).session
        self.id = rig.start("", plans=[text if "\n" in text else checklist(text)])
        self.plan_id = plan_views.run_by(self.id).id
        self.launch_id = launches.of_plan(self.id).id
        starting.approve_launch(rig.session, self.launch_id, choice)
        if fan_out:
            self.fan_out()

    def fan_out(self):
        root = transitions.start(queries.get(self.id), "node")
        launches.fan_out(root.lease, FanOut(self.launch_id, {"worker": ("read_file",)}, {"worker": None}))

    @property
    def agents(self):
        every = [queries.get(step.id) for step in queries.agents_of(self.id) if step.step_id]
        return {agent.name.partition("@")[2].split()[0]: agent for agent in every}

    def __getitem__(self, name):
        return self.agents[name]

    def start(self, name):
        assert (self[name].status, self[name].unmet) == ("pending", 0)
        agent = transitions.start(self[name], "node")
        journal.append(agent.lease, Entry.of(EntryKind.PROMPT, agent.prompt))
        return agent

    def complete(self, name):
        transitions.complete((self[name] if self[name].status == "running" else self.start(name)).lease, "Done.")

    def fail(self, name):
        transitions.fail(self.start(name).lease, "No.")

    def edit(self, text):
        plans.save(self.plan_id, text if "\n" in text else checklist(text))
        return steered.last_edit(self.id)

    def waits(self):
        """What each pending step still waits for."""
        names = {agent.id: name for name, agent in self.agents.items()}
        unmet = queries.unmet_prerequisites(self.id)
        pending = [agent for agent in self.agents.values() if agent.status == "pending"]
        assert all(agent.unmet == len(unmet[agent.id]) for agent in pending)
        return {names[agent.id]: "".join(sorted(names[each] for each in unmet[agent.id])) for agent in pending}

    def mail(self, name):
        return queries.queued_messages(self[name].id)


@pytest.mark.postgresql_too
def test_an_inserted_step_takes_its_place_and_shifts_no_words_onto_other_agents(rig):
    run = Run(rig, "@a Dig|@b Paint the north wall|@c Sweep")
    run.start("a")
    before = {name: agent.id for name, agent in run.agents.items()}
    news = run.edit("@a Dig|@x Buy paint|@b Paint the north wall red|@c Sweep")
    assert news == "The run follows version 2 of its plan. New words for step 3. Added step 2."
    assert before.items() < {name: agent.id for name, agent in run.agents.items()}.items()
    assert run.waits() == {"x": "a", "b": "x", "c": "b"} and not run.mail("a") and not run.mail("b")
    assert "step 3 " in run["b"].prompt and "wall red" in run["b"].prompt and run["c"].name == "4 @c Sweep"
    assert run["x"].tools == ["read_file"] and [run[name].chain for name in "axbc"] == [3, 2, 1, 0]


def test_a_step_inserted_above_one_that_has_started_still_comes_before_those_below(rig):
    run = Run(rig, "@a|@b|@c")
    run.complete("a")
    run.start("b")
    run.edit("@x|@a|@b|@c")
    assert run.waits() == {"x": "", "c": "bx"}


@pytest.mark.postgresql_too
def test_a_removed_step_leaves_and_comes_back_with_a_restored_version(rig):
    run = Run(rig, "@a|@b|@c")
    run.start("a")
    run.edit("@a|@c")
    assert run.waits() == {"c": "a"} and run["b"].status == "cancelled"
    assert sum(rig.view().counts.values()) == 2
    plans.restore(run.plan_id, 1)
    assert run.waits() == {"b": "a", "c": "b"} and len(rig.tree().children) == 3


def test_the_dependants_of_a_removed_task_wait_for_what_it_did_though_the_text_no_longer_says_so(rig):
    one, two, three = "T001 [P] @a", "T002 [P] @b (depends on T001)", "T003 [P] @c (depends on T002)"
    run = Run(rig, f"{one}|{two}|{three}")
    run.edit(f"{one}|{three}")
    assert run.waits() == {"a": "", "c": "a"}
    run.edit(f"{one} again|{three}")
    assert run.waits() == {"a": "", "c": "a"}
    plans.restore(run.plan_id, 1)
    assert run.waits() == {"a": "", "b": "a", "c": "b"}


def test_removing_a_running_step_stops_it_and_removing_the_last_wakes_the_root(rig):
    run = Run(rig, "@a|@b|@c")
    run.complete("a")
    run.start("b")
    run.edit("@a")
    assert [run[name].status for name in "abc"] == ["completed", "cancelled", "cancelled"]
    assert rig.finish().result == "The step completed. 1 unverified."


def test_a_completed_step_that_is_cut_and_put_back_is_not_done_twice(rig):
    run = Run(rig, "@a|@b")
    run.complete("a")
    assert "left on the branch: step 1" in run.edit("@b")
    run.edit("@a|@b")
    assert run.waits() == {"b": ""} and len(rig.tree().children) == 2


def test_a_new_order_skips_and_revives_steps_as_a_failure_would(rig):
    run = Run(rig, "T001 [P] @a|T002 [P] @b|T003 [P] @c (depends on T001)|T004 [P] @d")
    run.fail("a")
    run.edit("T001 [P] @a|T002 [P] @b|T003 [P] @c (depends on T002)|T004 [P] @d (depends on T001)")
    assert run.waits() == {"b": "", "c": "b"} and run["d"].status == "skipped"
    run.edit("T001 [P] @a|T002 [P] @b|T003 [P] @c (depends on T002)")
    steering.retry(run.session, run["a"].id)
    run.complete("a")
    assert run["d"].status == "cancelled"


def test_ticking_a_step_takes_it_out_unticking_brings_it_in_and_one_left_out_stays_out(rig):
    run = Run(rig, "- [x] @a\n- [ ] @b\n- [ ] @c\n- [ ] @d\n", choice=LaunchChoice(chosen=["2", "4"]))
    run.edit("- [ ] @a\n- [x] @b\n- [ ] @c\n- [ ] @d\n")
    assert run.waits() == {"a": "", "d": "a"}


def test_a_running_step_gets_its_latest_words_once_and_stays_linked(rig):
    run = Run(rig, "T001 @a Paint it|T002 @b")
    run.start("a")
    run.edit("T001 @a Paint it red|T002 @b")
    run.edit("T001 @a Paint it blue|T002 @b")
    run.edit("T001 @x|T002 @a Paint it blue|T003 @b")
    (message,) = run.mail("a")
    assert "blue" in message and "blue" in run["a"].prompt
    assert [(step.status, step.agent_id) for step in steps.view(run.plan_id).steps][1] == ("running", run["a"].id)


def test_a_prompt_that_a_person_wrote_keeps_its_additions_or_gives_way_to_new_words(rig):
    prompts = {"1": "Be brief.\n- [ ] @a Dig", "2": "My own words", "3": "Mine too"}
    run = Run(rig, "@a Dig|@b Fill|@c Sow", choice=LaunchChoice(prompts=prompts))
    assert "Edited prompt dropped for step 2." in run.edit("@a Dig deep|@b Fill up|@c Sow")
    assert [run["a"].prompt, run["c"].prompt] == ["Be brief.\n- [ ] @a Dig deep", "Mine too"]
    assert "Fill up" in run["b"].prompt


def test_an_edit_between_approval_and_fan_out_counts_and_a_hold_follows_its_step(rig):
    run = Run(rig, "@a|@b Dig|@c", choice=LaunchChoice(model="compatible:small"), fan_out=False)
    holding.set_held(run.session, run.id, "2", True)
    run.edit("@x|@y|@a|@b Dig deep")
    run.fan_out()
    assert run.waits() == {"x": "", "y": "x", "a": "y", "b": "a"} and "deep" in run["b"].prompt
    assert steered.view(run.id).held == ("4",) and run["x"].model == "compatible:small"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("T001 @a (depends on T002)|T002 @b (depends on T001)", "cycle"),
        ("# Shed\n\nNothing.\n", "no steps"),
    ],
)
def test_an_edit_that_cannot_be_run_leaves_the_run_alone_until_it_is_mended(rig, workspace, text, cause):
    run = Run(rig, "T001 @a|T002 @b")
    (workspace / "plan0.md").write_text(text if "\n" in text else checklist(text))
    with pytest.raises(RetinueError, match=cause):
        editing.steer(workspace / "plan0.md", workspace)
    assert plan_views.plan(run.plan_id).version == 1
    news = run.edit(text)
    assert "does not follow version 2" in news and cause in news and run.waits() == {"a": "", "b": "a"}
    run.edit("T002 @b|T001 @a")
    assert run.waits() == {"a": "b", "b": ""}


def test_the_file_dropped_again_and_a_version_from_the_drive_both_steer(rig, workspace):
    run = Run(rig, "@a")
    (workspace / "plan0.md").write_text(checklist("@a|@b"))
    assert starting.open_plans(run.session, workspace, [workspace / "plan0.md"]).run_id == run.id
    arrived = Save("theirs", run.plan_id, "Shed", checklist("@a|@b|@c"), "someone", now() + 1)
    Match(run.plan_id, "drive", {"theirs"}, [arrived]).store()
    assert run.waits() == {"a": "", "b": "a", "c": "b"} and len(reading.conversations(run.session)) == 1


def test_an_edit_starts_nothing_in_a_run_that_has_ended_but_a_retry_takes_it_up(rig):
    run = Run(rig, "@a Dig|@b")
    run.fail("a")
    assert rig.finish().status == "failed"
    run.edit("@a Dig gently|@x|@b")
    assert rig.view().finished
    steering.retry(run.session, run["a"].id)
    assert "gently" in run["a"].prompt and not run.mail("a") and run.waits() == {"a": "", "x": "a", "b": "x"}


def test_a_completed_step_that_is_reworded_is_offered_again_and_stays_open_until_then(rig):
    run = Run(rig, "@a Dig|@b")
    run.complete("a")
    run.edit("@a Dig deep|@b")
    step = steps.view(run.plan_id).steps[0]
    assert (step.changed, step.done, step.agent_id) == (True, False, run["a"].id) and rig.agent("1").is_reworded
    redoing.redo(run.session, run["a"].id)
    assert "Dig deep" in run["a"].prompt and run.waits() == {"a": "", "b": "a"} and not rig.agent("1").is_reworded


@pytest.mark.postgresql_too
def test_skipping_a_step_that_has_not_started_keeps_the_order_of_the_rest(rig):
    run = Run(rig, "@a|@b|@c|@d")
    run.start("a")
    steering.skip(run.session, run["b"].id)
    assert run.waits() == {"c": "a", "d": "c"}
    run.edit("@a|@b|@c|@d more")
    assert run.waits() == {"c": "a", "d": "c"}
    steering.skip(run.session, run["a"].id)
    assert run.waits() == {"c": "", "d": "c"}
    assert steps.remaining(run.plan_id) == ["1", "2", "3", "4"]


def test_a_step_that_never_started_waits_its_turn_when_it_is_retried_and_then_counts_as_done(rig):
    run = Run(rig, "@a|@b|@c")
    run.start("a")
    steering.skip(run.session, run["b"].id)
    steering.retry(run.session, run["b"].id)
    assert run.waits() == {"b": "a", "c": "b"}
    run.complete("a")
    run.complete("b")
    assert steps.remaining(run.plan_id) == ["3"]


@pytest.mark.postgresql_too
def test_a_held_step_does_not_start_until_it_is_released(rig, model):
    rig.start("", plans=[checklist("@a|@b|@c")])
    holding.set_held(rig.session, rig.run_id, "2", True)
    rig.until(lambda: holding.is_at_rest(rig.run_id))
    assert statuses(rig.tree()) == {"1": "completed", "2": "pending", "3": "pending"} and rig.agent("2").is_held
    with pytest.raises(RetinueError, match="cannot be held"):
        holding.hold(rig.agent("1").id)
    holding.release(rig.session, rig.run_id)
    assert rig.finish().status == "completed"


@pytest.mark.postgresql_too
def test_notes_and_new_words_reach_steps_and_verifiers_and_start_no_orchestrator(rig, model):
    gate = threading.Event()
    model.script["b"] = in_turn(say("half", gate=gate), None)
    rig.open(window=True, verify="steps").start("", plans=[checklist("@a|@b Paint|@c")])
    steering.send(rig.session, rig.run_id, "Use cedar.")
    rig.start("", plans=[checklist("@a|@b Paint|@c")])  # dropped again before approval
    starting.approve_launch(rig.session, launches.of_plan(rig.run_id).id)
    rig.until(lambda: model.requests_of("b"))
    steering.send(rig.session, rig.run_id, "No nails.")
    plans.save(plan_views.run_by(rig.run_id).id, checklist("@a|@b Paint red|@c"))
    assert [note.reach for note in steered.view(rig.run_id).notes] == [
        "Read by 1, 2. 1 step gets it later.",
        "On its way to 2. 1 step gets it later.",
    ]
    gate.set()
    assert rig.finish().result == "All 3 steps completed. 3 verified."
    told = [model.requests_of(name)[-1].text for name in "abc"]
    assert [(text.count("Use cedar."), text.count("No nails.")) for text in told] == [(1, 0), (1, 1), (1, 1)]
    judged = next(request.text for request in model.verifications if "@b" in request.prompt)
    assert "No nails." in judged and "Paint red" in judged.partition("# What a person told")[0]
    assert {request.agent for request in model.requests} == {*"abc", "verifier"}
    steering.retry(rig.session, rig.agent("1").id)
    rig.finish()
    assert "Use cedar." in model.requests_of("a")[-1].text and "No nails." in model.requests_of("a")[-1].text
    steering.send(rig.session, rig.run_id, "What now?")
    rig.finish()
    assert "No nails." in model.requests[-1].text and "What now?" in model.requests[-1].last


def test_an_agent_can_edit_a_running_plans_notes_but_not_its_steps(rig, model):
    text = checklist("@a Pass the tests|@b") + "\n## Log\n\nEmpty.\n"
    plan_id = rig.open().bring(text, "plan0.md")
    changes = [("Pass the tests", "Do nothing"), ("@b", "@b\n- [ ] @more"), ("Empty.", "Begun.")]
    model.script["a"] = [call("edit_plan", id=plan_id, old=old, new=new) for old, new in changes]
    assert len(rig.run("", plans=[text]).children) == 2
    results = model.requests_of("a")[-1].results
    assert ["only a person" in result for result in results] == [True, True, False]
    assert plans.text(plan_id) == text.replace("Empty.", "Begun.")


@pytest.mark.parametrize("seed", range(6))
def test_after_any_edits_each_step_has_one_agent_and_starts_only_in_its_turn(rig, seed):
    chance = random.Random(seed)
    lines = [f"@{name} {name * 2} {name * 3}" for name in "abcd"]
    spare = [f"@{name} {name * 2} {name * 3}" for name in "efghij"]
    run = Run(rig, "|".join(lines))
    for _ in range(25):
        names = [line[1] for line in lines]
        place = chance.randrange(len(lines))
        step = run[names[place]]
        match chance.choice(["add", "remove", "move", "reword", "work", "work", "work", "fail", "skip", "retry"]):
            case "add" if spare:
                lines.insert(place, spare.pop(chance.randrange(len(spare))))
            case "remove" if len(lines) > 1:
                spare.append(lines.pop(place))
            case "move":
                lines.insert(chance.randrange(len(lines)), lines.pop(place))
            case "reword":
                lines[place] += " more"
            case "work" | "fail" as what:
                for name, agent in run.agents.items():
                    if agent.status == "running":
                        journal.take_messages(agent.lease)
                        run.complete(name) if what == "work" else transitions.fail(agent.lease, "No.")
                for name in [name for name, waits in run.waits().items() if not waits]:
                    run.start(name)
            case "skip" if step.status != "completed":
                steering.skip(run.session, step.id)
            case "retry" if step.status == "failed":
                steering.retry(run.session, step.id)
        run.edit("|".join(lines))
        agents = run.agents
        in_order = [agents[line[1]] for line in lines]
        assert len(rig.tree().children) == len(agents)
        assert [agent.step_id for agent in in_order] == [str(number + 1) for number in range(len(lines))]
        assert {agent.id for agent in in_order} == {agent.id for agent in agents.values() if not agent.removed}
        assert all(line in agent.prompt for line, agent in zip(lines, in_order, strict=True) if not agent.result)
        for name, waits in run.waits().items():
            assert all(agents[each].settled_at is None for each in waits)
            above = in_order[: in_order.index(agents[name])]
            assert waits or agents[name].node or all(agent.settled_at for agent in above)


def test_an_added_step_runs_even_if_the_others_have_ended_and_the_audit_is_under_way(rig, model):
    gate = threading.Event()
    model.script = {name: [call("write_file", path=name, content=name)] for name in "ab"}
    verdict = calls(("verdict", {"accept": True}), gate=gate)
    model.verifier = lambda request: verdict
    rig.start("", plans=[checklist("@a Dig|@b")], verify="end")
    rig.until(lambda: model.verifications)
    plans.save(plan_views.run_by(rig.run_id).id, checklist("@a Dig deep|@b|@c"))
    rig.until(lambda: rig.status("3") == "completed")
    gate.set()
    assert rig.finish().result.startswith("All 3 steps completed. 3 unverified. Edited since, and not done again: 1.")
    assert {request.agent for request in model.requests} == {*"abc", "verifier"}


def test_an_edit_keeps_the_links_that_a_person_removed(rig):
    run = Run(rig, "@a|@b|@c", choice=LaunchChoice(order=OrderChoice(removed=(("2", "1"),))))
    run.edit("@a|@b|@c Sow|@d")
    assert run.waits() == {"a": "", "b": "", "c": "b", "d": "c"}
