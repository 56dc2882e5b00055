"""Playing a graph under a limit, and the ranges that come of it."""

import random

import pytest

from desktop_app.domain.footprint import Footprint
from desktop_app.plans.forecast import Basis, Task, forecast
from desktop_app.plans.graph.schedule import Schedule

USUAL = Footprint(working=60, merging=0, tokens=1000, cost=0.5)


def chain(size):
    return {str(n): [str(n - 1)] for n in range(size)}


def side_by_side(size):
    return {str(n): [] for n in range(size)}


def ranges(after, basis, limit=4):
    return forecast({name: Task(earlier, basis) for name, earlier in after.items()}, limit)


@pytest.mark.parametrize(
    ("after", "limit", "merging", "seconds"),
    [
        (chain(4), 8, 0, 40),
        (chain(4), 8, 5, 60),
        (side_by_side(5), 2, 0, 30),
        (side_by_side(4), 1, 5, 45),
        ({"x": [], "y": [], "a": [], "b": ["a"], "c": ["b"]}, 2, 0, 30),
        ({}, 1, 0, 0),
    ],
)
def test_a_graph_takes_as_long_as_the_scheduler_would(after, limit, merging, seconds):
    assert Schedule(after).length(limit, [10] * len(after), [merging] * len(after)) == seconds


def test_the_graph_and_the_limit_change_the_time_and_not_the_cost():
    basis = Basis([USUAL] * 20)
    serial, narrow, wide = (
        ranges(chain(8), basis, 8),
        ranges(side_by_side(8), basis, 2),
        ranges(side_by_side(8), basis, 8),
    )
    assert serial.seconds.low < 480 < serial.seconds.high
    assert narrow.seconds.low < 240 < narrow.seconds.high and wide.seconds.high < narrow.seconds.low
    assert serial.cost == wide.cost and wide.cost.low < 4 < wide.cost.high


def test_more_samples_and_above_all_a_launchs_own_narrow_the_range():
    bases = [Basis([USUAL]), Basis([USUAL] * 20), Basis([USUAL] * 20, [USUAL] * 10)]
    widths = [found.seconds.high / found.seconds.low for found in (ranges(chain(10), basis) for basis in bases)]
    assert widths == sorted(widths, reverse=True) and widths[-1] < widths[0] / 2


def test_a_step_that_is_overdue_still_has_time_left_and_a_merging_one_costs_no_more():
    basis = Basis([USUAL._replace(merging=7)])
    overdue = forecast({"a": Task((), basis, Footprint(6000, 0, 10**6, 50))}, 1)
    merging = forecast({"a": Task((), basis, USUAL, is_merging=True)}, 1)
    assert overdue.seconds.low > merging.seconds.low and overdue.cost.low > 0
    assert merging.seconds.low < 7 < merging.seconds.high < 30 and merging.cost == (0, 0)


def test_no_price_is_no_cost_and_an_unpriced_step_does_not_count_as_free():
    unpriced = USUAL._replace(cost=None)
    assert ranges(chain(2), Basis([unpriced])).cost is None
    assert ranges(chain(2), Basis([unpriced] * 9 + [USUAL])).cost == ranges(chain(2), Basis([USUAL])).cost


def test_the_range_holds_most_runs_whose_steps_vary_widely():
    chance = random.Random(1)
    held = 0
    for _ in range(20):
        earlier = [Footprint(chance.lognormvariate(4, 0.7), 5, 0, None) for _ in range(12)]
        after = {str(n): [str(m) for m in range(n) if chance.random() < 0.2] for n in range(10)}
        pace = chance.gauss(4, 0.3)
        real = Schedule(after).length(4, [chance.lognormvariate(pace, 0.7) for _ in after], [5] * len(after))
        low, high = ranges(after, Basis(earlier)).seconds
        held += low <= real <= high
    assert 14 <= held < 20
