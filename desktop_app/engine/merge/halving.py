"""Decides which part of a batch is checked next, from the results so far. It keeps no state, so a crash loses none.

A batch is a line of commits, one for each agent. A check of size `n` runs on the `n`th, which holds the first `n`.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

TRIES = 2


class Result(NamedTuple):
    size: int
    passed: bool
    alone: bool  # the batch's first had it to itself. One of size 1 may have been shared with work that has landed


@dataclass(frozen=True, slots=True)
class Check:
    size: int


@dataclass(frozen=True, slots=True)
class Land:
    size: int


@dataclass(frozen=True, slots=True)
class Blame:
    """The batch's first is the culprit."""


def decide(size: int, results: Sequence[Result], *, has_retried: bool) -> Check | Land | Blame:
    """Check the whole batch, try a failure once more, and then halve it until a part passes or one agent is left.

    Nobody is blamed before their work has failed twice, and at least once on its own. `has_retried` says that a
    failure has been tried again already, perhaps of more work than this batch now holds.
    """
    if passed := [result.size for result in results if result.passed]:
        return Land(max(passed))
    if not results:
        return Check(size)
    sizes = [result.size for result in results]
    smallest = min(sizes)
    if smallest == 1:
        is_certain = sizes.count(1) >= TRIES and any(result.alone for result in results)
        return Blame() if is_certain else Check(1)
    return Check(smallest // 2 if has_retried else smallest)
