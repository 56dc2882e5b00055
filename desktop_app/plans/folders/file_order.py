"""Works out which of a folder's plans wait for which: by GSD's `wave` and `depends_on`, or else by their names."""

import re
from collections.abc import Sequence
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from typing import NamedTuple

from desktop_app.plans.formats.gsd import Header
from desktop_app.plans.limits import check_links
from desktop_app.plans.outline import PlanError


class FileOrder(NamedTuple):
    """A file is known by its position."""

    after: dict[int, set[int]]
    sequence: list[int]  # each file behind those that it waits for
    warnings: list[tuple[int, str]]  # with the file that each is about


def order_files(names: Sequence[str], keys: Sequence[str], headers: Sequence[Header], *, parallel: bool) -> FileOrder:
    stated, warnings = _stated(names, keys, headers)
    try:
        sequence = list(TopologicalSorter(stated).static_order())
    except CycleError as error:
        first, *rest = (names[file] for file in reversed(error.args[1]))
        raise PlanError(f"The plans have a cycle: {first} waits for {', which waits for '.join(rest)}.") from None
    after = {file: set(wanted) for file, wanted in stated.items()}
    waves = _waves(headers, stated, sequence)
    stages = [[file for file in waves if waves[file] == wave] for wave in sorted(set(waves.values()))]
    for earlier, stage in pairwise(stages):
        check_links(len(earlier) * len(stage))
        for file in stage:
            after[file].update(earlier)
    for file, wave in waves.items():
        if headers[file].wave not in (None, wave):
            warnings.append((file, f"{names[file]} depends on a later plan, so it runs later than its wave says."))
    if not parallel:
        _add_implied(after, headers)
    return FileOrder(after, list(TopologicalSorter(after).static_order()), warnings)


def _stated(
    names: Sequence[str], keys: Sequence[str], headers: Sequence[Header]
) -> tuple[dict[int, set[int]], list[tuple[int, str]]]:
    by_number = {_numbers(key): file for file, key in enumerate(keys)}
    stated: dict[int, set[int]] = {}
    warnings = []
    for file, header in enumerate(headers):
        stated[file] = set()
        for name in header.depends_on or ():
            number = _numbers(name)
            in_phase = _numbers(keys[file])[:-1] + number if name.isdecimal() else None  # `01` is short for `03-01`
            other = by_number.get(number, by_number.get(in_phase or number)) if number else None
            if other is not None and not name.lower().startswith("phase"):
                stated[file] |= {other} - {file}
            else:
                warnings.append((file, f"{names[file]} depends on {name}, which is not among these plans."))
    return stated, warnings


def _numbers(name: str) -> tuple[int, ...]:
    return tuple(map(int, re.findall(r"[0-9]{1,9}", name)))


def _waves(headers: Sequence[Header], stated: dict[int, set[int]], sequence: Sequence[int]) -> dict[int, int]:
    """Find the wave of each file that has one. None is in an earlier wave than a file that it depends on."""
    earliest: dict[int, int] = {}
    for file in sequence:
        earliest[file] = max([headers[file].wave or 0, *(earliest[other] for other in stated[file])])
    return {file: wave for file, wave in earliest.items() if headers[file].wave is not None}


def _add_implied(after: dict[int, set[int]], headers: Sequence[Header]) -> None:
    """Have a file that states no order wait for the files above it, and the next one for it."""
    is_silent = [header.wave is None and header.depends_on is None for header in headers]
    implied = {file: set(wanted) for file, wanted in after.items()}
    barrier = 0
    for file in range(1, len(headers)):
        if is_silent[file]:
            implied[file].update(range(barrier, file))
            barrier = file
        elif is_silent[barrier]:
            implied[file].add(barrier)
    try:
        TopologicalSorter(implied).prepare()
    except CycleError:  # the names are in another order than the one stated, so they imply nothing
        return
    after.update(implied)
