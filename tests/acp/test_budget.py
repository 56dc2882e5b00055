"""What outside programs report that they use, and the budget."""

import pytest

from desktop_app.client.queries import reading
from desktop_app.client.runs import steering
from desktop_app.domain.agents import Usage
from desktop_app.store.agents import queries
from desktop_app.store.runs import runs


def tokens(fresh, output, cached=0):
    total = fresh + output + cached
    return {"totalTokens": total, "inputTokens": fresh + cached, "outputTokens": output, "cachedReadTokens": cached}


def request(*counts):
    return ["send", "token_usage", {"usage": tokens(*counts)}]


def totals(*counts, cost=None, currency="USD", context=0):
    money = None if cost is None else {"amount": cost, "currency": currency}
    fields = {"used": context, "size": 10**6, "cost": money, "cumulativeUsage": tokens(*counts) if counts else None}
    return ["send", "usage_update", fields]


def used(rig):
    usage = runs.get(rig.run_id).usage
    assert queries.agent(rig.run_id).usage == usage
    return usage


AT_THE_END = ["answer", tokens(300, 30, 100) | {"inputTokens": 300}]


@pytest.mark.parametrize(
    ("steps", "cost"),
    [
        ([request(100, 10), request(200, 20, 100)], None),
        ([totals(100, 10, cost=0.25), totals(300, 30, 100, cost=0.75), totals(300, 30, 100, cost=0.75)], 0.75),
        ([request(100, 10), totals(100, 10), request(200, 20, 100), totals(300, 30, 100, cost=1), AT_THE_END], 1),
        ([totals(context=110), totals(context=900, cost=5, currency="credits"), AT_THE_END], None),
    ],
    ids=["by request", "by totals", "every way at once", "with its answer"],
)
def test_usage_is_counted_once_however_it_is_reported(rig, outside, steps, cost):
    outside.script(root=[[*steps, ["say", "Done."]]])
    assert rig.run().result == "Done."
    assert used(rig) == Usage(400, 30, 100, cost)
    assert sum(tally["input_tokens"] for tally in runs.get(rig.run_id).unpriced) == (0 if cost else 400)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (totals(200, 20, cost=0.5), totals(300, 30, cost=0.75)),
        (totals(200, 20, cost=0.5), totals(100, 10, cost=0.25)),
        (request(200, 20), request(100, 10)),
    ],
    ids=["it counts on", "it counts anew", "by request"],
)
def test_a_conversation_that_a_new_engine_continues_is_counted_once(rig, outside, before, after):
    outside.script("load", replay=[request(1, 1), before], root=[[before, ["wait"]], [after, ["say", "Done."]]])
    rig.start(prices="acp:scripted=2500/0")
    rig.until(lambda: used(rig).input_tokens)
    rig.stop_engine()
    assert rig.finish().result == "Done." and outside.conversations == ["new", "load"]
    assert used(rig) == Usage(300, 30, 0, 0.75)


@pytest.mark.parametrize(
    ("report", "budget", "named"),
    [
        (request(900, 100), {"max_tokens": 1000}, "max_tokens"),
        (totals(context=1000), {"max_tokens": 1000}, "max_tokens"),
        (totals(cost=2), {"max_cost": 1}, "$2.00"),
        (request(10**6, 0), {"max_cost": 1}, "No price is known for acp:scripted"),
    ],
)
def test_a_budget_pauses_it_between_calls_until_it_is_raised(rig, outside, workspace, report, budget, named):
    first = [["begin", "call"], report, ["end", "call"], ["wait"]]
    outside.script(root=[first, [["say", "Done."]]])
    rig.run(**budget)
    assert rig.status(rig.tree().name.split()[0]) == "paused" and named in runs.get(rig.run_id).pause_reason
    assert len(outside.prompts()) == 1

    steering.resume(rig.open(max_tokens=10**7, max_cost=100).session, rig.run_id)

    assert rig.finish().result == "Done." and outside.conversations == ["new"]


def test_an_answer_that_goes_over_the_budget_is_kept_and_no_further_program_starts(rig, outside):
    outside.script(a=[[["say", "Done."], request(900, 100)]])
    first, second = rig.run("", plans=["- [ ] @a First\n- [ ] @b Second\n"], max_tokens=1000).children
    assert (first.result, second.status) == ("Done.", "paused") and outside.conversations == ["new"]
    assert not reading.inbox()
