"""`max_cost`, for a model whose price is not in the table, and for replies that break off."""

import pytest

from desktop_app.client.queries import reading
from desktop_app.client.runs import steering
from desktop_app.client.views import Pause
from desktop_app.engine.drivers.model import requests
from tests.support.model import calls, in_turn, launch, refuse, say

pytestmark = pytest.mark.sqlite_only

HOSTED = "groq:next-years-model"
USAGE = {"prompt_tokens": 100_000, "completion_tokens": 10_000}  # $4.50 at the assumed rate


def looks(times, usage=USAGE):
    return [calls(("list_files", {"pattern": str(turn)}), usage=usage) for turn in range(times)]


def test_a_hosted_model_with_no_price_pauses_by_default_and_shows_no_cost(rig, model, serve_as):
    serve_as(HOSTED)
    model.script["root"] = looks(8)
    tree = rig.run()
    assert (rig.view().pause, len(model.requests), tree.usage.cost) == (Pause.BUDGET, 5, None)
    assert "$22.50" in tree.error and HOSTED in tree.error and "prices" in tree.error

    steering.resume(rig.session, rig.run_id)
    rig.finish()
    assert len(model.requests) == 5
    steering.resume(rig.session, rig.run_id, max_cost=25)
    rig.finish()
    assert (rig.view().pause, len(model.requests)) == (Pause.BUDGET, 6)


@pytest.mark.postgresql_too
def test_a_price_that_comes_later_applies_to_what_each_agent_has_used(rig, model, serve_as):
    serve_as(HOSTED)
    model.script = {"root": [launch("a"), say("done", usage=USAGE)], "a": [*looks(2), say("a done", usage=USAGE)]}
    rig.run(max_cost=5)
    assert rig.view().pause == Pause.BUDGET
    steering.resume(rig.session, rig.run_id, prices={HOSTED: {"input": 1, "output": 10}})
    tree = rig.finish()
    assert tree.status == "completed"
    assert rig.agent("a").usage.cost == pytest.approx(0.6)
    whole = (tree.usage.input_tokens + 10 * tree.usage.output_tokens) / 10**6
    assert tree.usage.cost == pytest.approx(whole) == reading.run(rig.session, rig.run_id).usage.cost


@pytest.mark.parametrize(
    ("name", "settings", "usage"),
    [
        ("compatible:next-years-model", {}, USAGE),
        ("ollama:next-years-model", {}, USAGE),
        (HOSTED, {"prices": "next-years-model=0/0"}, USAGE),
        (HOSTED, {}, USAGE | {"cost": 0.01}),
    ],
    ids=["local server", "local preset", "free by prices", "cost from the server"],
)
def test_nothing_is_assumed_of_a_local_model_or_one_with_a_cost(rig, model, serve_as, name, settings, usage):
    serve_as(name)
    model.script["root"] = looks(2, usage)
    assert rig.run(max_cost=1, **settings).status == "completed"


def test_replies_that_keep_breaking_off_reach_the_budget(rig, model, shorten):
    shorten(requests, FIRST_BACKOFF=0.001)
    model.script["root"] = [say("x" * 4000, finish=None)]
    usage = rig.run(prices="scripted=0/1000", max_cost=2.5).usage
    assert (rig.view().pause, len(model.requests)) == (Pause.BUDGET, 3)
    assert (usage.output_tokens, usage.cost) == (3000, 3)


def test_a_request_that_is_refused_costs_nothing(rig, model, shorten):
    shorten(requests, FIRST_BACKOFF=0.001)
    model.script["root"] = in_turn(refuse(503, "busy"), say("done", usage=USAGE))
    assert rig.run().usage.input_tokens == USAGE["prompt_tokens"]
