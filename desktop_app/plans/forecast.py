"""Forecasts the time and cost of a graph of steps, by playing it many times with the figures of earlier steps."""

import math
import random
import statistics
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from desktop_app.domain.footprint import Footprint
from desktop_app.plans.graph.schedule import Schedule

_MOST_PLAYS = 200
_FEWEST_PLAYS = 5
_DRAWS = 40_000  # in all plays together, so that a long plan is forecast as quickly as a short one
_LEFT_OUT = 0.1  # of the plays, at either end of a range
# Both are assumptions, as deviations of a logarithm: how a plan differs from earlier ones, and a step from another.
_PLAN_SPREAD = 0.4
_STEP_SPREAD = 0.6
_OWN_WEIGHT = 3  # all earlier launches together count as this many of a launch's own steps
_NORMAL = statistics.NormalDist()
_LEAST_LEFT = 0.15  # of a usual step, for one that has already taken longer


class Range(NamedTuple):
    low: float
    high: float


@dataclass(frozen=True, slots=True)
class Basis:
    """The steps that others are expected to resemble."""

    earlier: Sequence[Footprint] = ()
    own: Sequence[Footprint] = ()  # of the same launch

    def __len__(self) -> int:
        return len(self.earlier) + len(self.own)


@dataclass(frozen=True, slots=True)
class Task:
    after: Collection[str]
    basis: Basis  # not empty
    so_far: Footprint | None = None  # None until it begins
    is_merging: bool = False  # so its work is done


@dataclass(frozen=True, slots=True)
class Ranges:
    """What is yet to come."""

    seconds: Range
    tokens: Range
    cost: Range | None  # None unless every model has a price


def forecast(tasks: Mapping[str, Task], limit: int) -> Ranges:
    """Give ranges that hold eight plays in ten. The same input gives the same ranges."""
    begun = {name for name, task in tasks.items() if task.so_far}
    schedule = Schedule({name: task.after for name, task in tasks.items()}, begun)
    bases = {id(task.basis): task.basis for task in tasks.values()}
    pools = {key: _Pool(basis) for key, basis in bases.items()}
    plays = max(_FEWEST_PLAYS, min(_MOST_PLAYS, _DRAWS // max(1, len(tasks))))
    chance = random.Random(0)
    seconds, tokens, costs = [], [], []
    for play in range(plays):
        # Evenly spaced, so that even a few plays span the range.
        deviation = _NORMAL.inv_cdf((play + 0.5) / plays)
        left = [_left(task, pools[id(task.basis)].draw(chance, deviation)) for task in tasks.values()]
        seconds.append(schedule.length(limit, [each.working for each in left], [each.merging for each in left]))
        tokens.append(sum(each.tokens for each in left))
        costs.append(sum(each.cost or 0 for each in left))
    is_priced = all(pool.is_priced for pool in pools.values())
    return Ranges(_range(seconds), _range(tokens), _range(costs) if is_priced else None)


class _Pool:
    def __init__(self, basis: Basis) -> None:
        self.is_priced = any(each.cost is not None for each in (*basis.earlier, *basis.own))
        self._earlier = [each for each in basis.earlier if each.cost is not None or not self.is_priced]
        self._own = [each for each in basis.own if each.cost is not None or not self.is_priced]
        own = len(self._own)
        self._own_share = own / (own + min(_OWN_WEIGHT, len(self._earlier)))
        # Few samples show neither how much steps differ, nor where their middle is.
        self._noise = _STEP_SPREAD / math.sqrt(own + len(self._earlier))
        of_own = self._own_share * _STEP_SPREAD / math.sqrt(own or 1)
        self._drift = math.hypot(of_own, (1 - self._own_share) * math.hypot(_PLAN_SPREAD, self._noise))

    def draw(self, chance: random.Random, deviation: float) -> Footprint:
        like = chance.choice(self._own if chance.random() < self._own_share else self._earlier)
        scale = math.exp(self._drift * deviation + chance.gauss(-(self._noise**2) / 2, self._noise))
        return Footprint(like.working * scale, like.merging * scale, like.tokens * scale, (like.cost or 0) * scale)


def _left(task: Task, whole: Footprint) -> Footprint:
    so_far = task.so_far
    if so_far is None:
        return whole
    if task.is_merging:
        return Footprint(0, whole.merging, 0, 0)

    def rest(expected: float | None, done: float | None) -> float:
        return max((expected or 0) - (done or 0), (expected or 0) * _LEAST_LEFT)

    working = rest(whole.working, so_far.working)
    return Footprint(working, whole.merging, rest(whole.tokens, so_far.tokens), rest(whole.cost, so_far.cost))


def _range(values: Sequence[float]) -> Range:
    ordered = sorted(values)
    cut = int(len(ordered) * _LEFT_OUT)
    return Range(ordered[cut], ordered[-1 - cut])
