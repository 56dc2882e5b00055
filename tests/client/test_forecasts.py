"""Forecasts from a workspace's stored steps."""

import threading

import pytest

from desktop_app.client.plans.ordering import OrderChoice
from desktop_app.client.queries import forecasts, reading
from desktop_app.client.queries.forecasts import Forecast
from desktop_app.client.runs import approval_forecast
from desktop_app.client.runs.starting import LaunchChoice
from desktop_app.plans.forecast import Range
from desktop_app.store.db import sql
from tests.support.model import say


def plan(*names):
    return "".join(f"- [ ] @{name} Step\n" for name in names)


def take_a_minute_and_a_dollar(run_id):
    """Each step was also paused for a day, which is no guide to the next."""
    slow = "running_seconds = 60, cost = 1, settled_at = started_at + 86400"
    sql.run(f"UPDATE agent SET {slow} WHERE run_id = ? AND status = 'completed' AND depth = 1", run_id)


@pytest.mark.postgresql_too
def test_a_launch_is_forecast_from_earlier_steps_and_the_range_narrows_as_it_runs(rig, model, tmp_path):
    def expected():
        return forecasts.of_agent(rig.session, rig.run_id)

    rig.start("", plans=[plan("a", "b", "c")])
    assert expected().based_on == 0 and "No forecast yet" in forecasts.in_words(expected())
    take_a_minute_and_a_dollar(rig.finish().id)
    assert expected() is None

    model.script["z"] = [say("Done.", gate=threading.Event())]
    rig.start("", plans=[plan("w", "x", "y", "z")])
    before = expected()
    assert before.based_on == 3 and 100 < before.seconds.low < 260 < before.seconds.high < 700
    assert before.cost.low < 4 < before.cost.high
    (launch,) = reading.launches(rig.run_id)

    def chosen(**choice):
        return approval_forecast.of_choice(rig.session, launch.id, LaunchChoice(**choice))

    assert chosen() == before and chosen(parallel=True).seconds.high < before.seconds.high / 2
    cut_in_two = OrderChoice(removed=[("3", "2")])
    assert chosen(order=cut_in_two).seconds.high < before.seconds.high * 0.8
    assert "in the written order" in forecasts.in_words(chosen(order=OrderChoice(proposed=True)))
    assert chosen(chosen=["1"]).cost.high < before.cost.high / 2
    assert chosen(model="compatible:other").based_on == chosen(models={"2": "compatible:other"}).based_on == 0

    rig.until(lambda: model.requests_of("z"))
    take_a_minute_and_a_dollar(rig.run_id)
    later = expected()
    assert later.has_begun and 3 < later.cost.low < 4 < later.cost.high
    for span in ("seconds", "cost"):
        was, now = getattr(before, span), getattr(later, span)
        assert now.high - now.low < (was.high - was.low) / 2

    rig.workspace = tmp_path / "elsewhere"
    rig.workspace.mkdir()
    rig.start("", plans=[plan("a")])
    assert expected().based_on == 0


@pytest.mark.sqlite_only
@pytest.mark.parametrize(
    ("seconds", "cost", "words"),
    [
        ((12.2, 40.1), (0.412, 0.951), "12–41 s and $0.41–$0.96"),
        ((50, 200), (12.5, 30.1), "up to 4 min and $12–$31"),
        ((500, 1000), (0.001, 0.004), "8–17 min and under $0.01"),
        ((5000, 9000), None, "1.3–2.5 h and 0.8–1.3M tokens"),
    ],
)
def test_a_range_is_worded_in_one_unit_and_rounded_outwards(seconds, cost, words):
    found = Forecast(False, 1, Range(*seconds), Range(810_000, 1_210_000), cost and Range(*cost))
    assert forecasts.in_words(found) == f"Expect {words}, going by 1 earlier step here."
