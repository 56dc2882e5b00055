"""A run asks a model for the order of its plan's steps, once, and goes on whatever comes of it."""

import random
import re
import threading

import pytest

from desktop_app.client.plans import order_views, ordering, plans
from desktop_app.client.plans.ordering import OrderChoice
from desktop_app.client.queries import reading
from desktop_app.client.runs import starting, steering
from desktop_app.client.runs.starting import LaunchChoice
from desktop_app.plans.ordering import answers
from desktop_app.plans.ordering.choice import Gain
from desktop_app.store.agents import queries
from tests.support.model import call, calls, refuse, say
from tests.support.repositories import Project, isolate_git
from tests.support.rig import statuses

pytestmark = pytest.mark.sqlite_only

PLAN = "# Shed\n\n- [ ] T001 @base\n- [ ] T002 @left\n- [ ] T003 @right\n- [ ] T004 @roof (depends on T003)\n"
WRITTEN = {"T001": [], "T002": ["T001"], "T003": ["T002"], "T004": ["T003"]}
WIDE = {"T001": [], "T002": ["T001"], "T003": ["T001"], "T004": ["T003"]}


def propose(gate=None, **after):
    entries = [{"id": step_id, "after": earlier, "reason": "as read"} for step_id, earlier in after.items()]
    return calls(("propose_order", {"steps": entries}), gate=gate)


GOOD = propose(**WIDE | {"T004": []})


def order_of(tree):
    return {step.step_id: [each.step_id for each in queries.prerequisites(step.id)] for step in tree.children}


def warnings(rig):
    return [entry.text for entry in reading.transcript(rig.run_id) if entry.kind == "warning"]


def test_a_proposal_may_read_is_counted_and_is_paid_for_once(rig, model, workspace):
    (workspace / "shed.py").write_text("WALLS = 4\n")
    model.script = {"orderer": [call("read_file", path="shed.py"), GOOD], "right": [call("give_up", reason="No.")]}
    tree = rig.run("", plans=[PLAN], order="proposed")
    asked = model.requests_of("orderer")
    assert order_of(tree) == WIDE and "WALLS = 4" in asked[1].last
    assert not asked[0].tools & {"shell", "write_file", "edit_file", "run_agents"}
    assert ordering.of_run(tree.id).gain == Gain(4, 4, 3)
    assert tree.usage.input_tokens == sum(len(request.content) // 4 for request in model.requests)
    assert (len(tree.children), tree.verifiers) == (4, ())
    del model.script["right"]
    again = rig.run("", plans=[PLAN.replace("[ ] T001", "[x] T001")])
    assert order_of(again) == {"T003": [], "T004": ["T003"]} and len(model.requests_of("orderer")) == 2


def test_a_wrong_proposal_goes_back_three_times_and_then_the_written_order_holds(rig, model):
    wrong = [propose(T001=["T009"]), propose(T003=["T004"], T004=[]), call("propose_order"), propose(T002=["T002"])]
    model.script["orderer"] = [*wrong, GOOD]
    tree = rig.run("", plans=[PLAN], order="proposed")
    told = [request.last for request in model.requests_of("orderer")]
    assert len(told) == 4 and "no step T009" in told[1] and "The plan states that T004 waits for T003" in told[2]
    assert (tree.status, order_of(tree)) == ("completed", WRITTEN)
    (warning,) = warnings(rig)
    assert "the written order holds" in warning and "T002 waits for T002" in warning


def test_a_part_that_gets_no_proposal_keeps_its_written_order(rig, model, monkeypatch):
    def answer(request):
        if "T004: " in request.prompt:
            return refuse(400, "Not this one.")
        return propose(T001=[], T002=[], T003=[])

    monkeypatch.setattr(answers, "PART_STEPS", 3)
    model.script["orderer"] = answer
    tree = rig.run("", plans=["".join(f"- [ ] T00{n} Job\n" for n in range(1, 7))], order="proposed")
    first = ["T001", "T002", "T003"]
    assert order_of(tree) == {key: [] for key in first} | {"T004": first, "T005": ["T004"], "T006": ["T005"]}
    assert re.search("for some steps.*Not this one", warnings(rig)[0])


def test_a_plan_that_states_its_whole_order_is_not_asked_about(rig, model):
    tree = rig.run("", plans=["- [ ] T001 Dig\n- [ ] T002 Pour (depends on T001)\n"], order="proposed")
    assert (tree.status, model.requests_of("orderer"), warnings(rig)) == ("completed", [], [])


def test_the_budget_pauses_the_ordering_and_a_new_engine_goes_on_with_it(rig, model):
    model.script["orderer"] = [call("list_files"), GOOD]
    rig.run("", plans=[PLAN], order="proposed", max_tokens=10)
    assert (rig.view().pause, len(model.requests)) == ("budget", 1)
    rig.stop_engine()
    steering.resume(rig.session, rig.run_id, max_tokens=10**6)
    assert order_of(rig.finish()) == WIDE and len(model.requests_of("orderer")) == 2


def awaiting_approval(rig, plan=PLAN):
    rig.open(window=True).start("", plans=[plan])
    (launch,) = reading.launches(rig.run_id)
    ordering.propose(rig.session, launch.plan_id)
    return launch


def test_a_proposal_before_approval_starts_no_step_and_can_be_edited(rig, model, workspace, monkeypatch):
    isolate_git(monkeypatch)
    Project.create(workspace, {".gitignore": ".env\n", "shed.py": "WALLS = 4\n"})
    (workspace / ".env").write_text("KEY=secret-4711\n")
    model.script["orderer"] = [calls(*(("read_file", {"path": name}) for name in (".env", "shed.py"))), GOOD]
    launch = awaiting_approval(rig)
    rig.until(lambda: rig.tree().orderers[0].status == "completed")
    assert (rig.tree().status, len(model.requests)) == ("blocked", 2)
    assert "WALLS = 4" in model.requests[1].text and "secret-4711" not in model.requests[1].text
    plans.save(launch.plan_id, PLAN.replace("# Shed", "# Shed\n\nIn the garden."))
    choice = OrderChoice(True, added=[("T004", "T002")], removed=[("T003", "T001")])
    starting.approve_launch(rig.session, launch.id, LaunchChoice(order=choice))
    assert order_of(rig.finish()) == {"T001": [], "T002": ["T001"], "T003": [], "T004": ["T002", "T003"]}
    assert len(model.requests_of("orderer")) == 2


def test_approving_waits_for_a_proposal_that_is_under_way(rig, model):
    gate = threading.Event()
    model.script["orderer"] = [propose(gate, **WIDE)]
    launch = awaiting_approval(rig)
    starting.approve_launch(rig.session, launch.id, LaunchChoice(order=OrderChoice(True)))
    rig.until(lambda: rig.tree().status == "waiting" and model.requests)
    assert rig.tree().children == ()
    gate.set()
    assert order_of(rig.finish()) == WIDE and len(model.requests_of("orderer")) == 1


@pytest.mark.postgresql_too
def test_an_edit_while_a_proposal_is_awaited_is_followed_in_the_proposed_order(rig, model):
    gate = threading.Event()
    model.script["orderer"] = [propose(gate, **{"1": [], "2": ["1"], "3": ["1"], "4": ["3"]})]
    rig.open(order="proposed")
    plan_id = rig.bring("- [ ] @base\n- [ ] @left in oak\n- [ ] @right\n- [ ] @roof\n")
    rig.run_id = starting.start_run(rig.session, rig.workspace, plan_ids=[plan_id], held=["3"])
    rig.until(lambda: model.requests)
    plans.save(plan_id, "- [ ] @dig\n- [ ] @base\n- [ ] @left in oak, waxed\n- [ ] @right\n")
    gate.set()
    rig.until(lambda: rig.status("3") == "completed")
    assert order_of(rig.tree()) == {"1": [], "2": ["1"], "3": ["2"], "4": ["2"]}
    assert rig.agent("4").is_held and "waxed" in model.requests_of("left")[0].prompt
    assert len(model.requests_of("orderer")) == 1


def test_approving_the_written_order_calls_a_proposal_off(rig, model):
    model.script["orderer"] = [propose(threading.Event(), **WIDE)]
    launch = awaiting_approval(rig)
    rig.until(lambda: model.requests)
    starting.approve_launch(rig.session, launch.id, LaunchChoice(order=OrderChoice(False)))
    tree = rig.finish()
    assert (tree.status, tree.orderers[0].status, order_of(tree)) == ("completed", "cancelled", WRITTEN)


def test_whatever_a_model_answers_the_run_ends_and_keeps_the_stated_order(rig, model):
    dice = random.Random(7)
    names = [*WRITTEN, *WRITTEN, "T009"]
    model.script["orderer"] = lambda request: dice.choice(
        [propose(**{name: dice.sample(names, dice.randint(0, 1)) for name in dice.sample(names, 4)})] * 5
        + ["No.", call("propose_order", steps="all"), call("list_files")]
    )
    rig.open(order="proposed")
    for attempt in range(5):
        tree = rig.run("", plans=[re.sub(r"@\w+", rf"\g<0> {attempt}", PLAN)])
        assert list(statuses(tree).values()) == ["completed"] * 4
        assert rig.agent("T004").started_at >= rig.agent("T003").settled_at


def test_five_hundred_steps_are_asked_about_in_parts_and_dropping_the_plan_again_loses_none(rig, model):
    def answer(request):
        listed = re.findall(r"^(T\d+): ", request.prompt, re.MULTILINE)
        return propose(**{step_id: listed[place - 4 : place][:1] for place, step_id in enumerate(listed)})

    model.script["orderer"] = answer
    plan = "".join(f"- [ ] T{number:03} Job {number}: {'in detail, ' * 12}\n" for number in range(1, 501))
    launch = awaiting_approval(rig, plan)
    rig.until(lambda: all(orderer.status == "completed" for orderer in rig.tree().orderers))
    assert len(model.requests) == 9 and max(len(request.prompt) for request in model.requests) < len(plan) / 3
    rig.start("", plans=[plan])
    order = order_views.of_choice(rig.session, launch.plan_id, None, False, OrderChoice())
    assert (order.gain, order.can_ask) == (Gain(500, 500, 126), False)


@pytest.mark.postgresql_too
def test_a_slot_is_kept_for_a_longer_chain_that_only_waits_for_a_check(rig, model, workspace, tmp_path, monkeypatch):
    isolate_git(monkeypatch)
    Project.create(workspace, {".gitignore": "plan*.md\n"})
    path_laid, never = threading.Event(), threading.Event()
    model.script = {
        "orderer": [propose(T001=[], T002=["T001"], T003=["T002"], T004=[], T005=["T004"], T006=["T004"])],
        "base": [call("write_file", path="base", content="x")],
        "path": [say("It is laid.", gate=path_laid)],
        "*": [say("Under way.", gate=never)],
    }
    names = ("base", "wall", "roof", "path", "hedge", "pond")
    plan = "".join(f"- [ ] T00{number} @{name}\n" for number, name in enumerate(names, 1))
    check = f"test ! -e base || {{ touch {tmp_path}/checking; until test -e {tmp_path}/go; do sleep 0.05; done; }}"
    rig.start("", plans=[plan], order="proposed", limit=2, check=check)
    rig.until((tmp_path / "checking").exists)
    path_laid.set()
    rig.until(lambda: model.requests_of("hedge"))
    (tmp_path / "go").touch()
    rig.until(lambda: model.requests_of("wall"))
    assert rig.status("T006") == "pending"
