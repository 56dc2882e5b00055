"""Sorts steps into stages. Each stage waits for the one before it, and its own steps run side by side."""

from bisect import bisect_left
from itertools import accumulate
from typing import NamedTuple

from desktop_app.plans.draft import Draft, Task
from desktop_app.plans.graph.identifiers import StepIndex
from desktop_app.plans.limits import check_links


class Stage(NamedTuple):
    stretch: int  # barriers cut the plan into stretches, and each is a stretch itself
    rank: int


def find_stages(
    draft: Draft, steps: list[Task], ids: list[str], index: StepIndex, *, parallel: bool
) -> tuple[list[Stage], list[str]]:
    waves, warnings = _assign_waves(draft, index)
    barriers = [step.checkpoint or (bool(waves) and position not in waves) for position, step in enumerate(steps)]
    passed = [bisect_left(draft.checkpoint_lines, step.line) for step in steps]
    cuts = [n > 0 and (barriers[n] or barriers[n - 1] or passed[n] != passed[n - 1]) for n in range(len(steps))]
    stretches = list(accumulate(map(int, cuts)))
    if waves:
        ranks = [waves.get(position, 0) for position in range(len(steps))]
        warnings += _warn_of_overruled_waves(waves, stretches, steps, ids)
    elif parallel or draft.has_dependency_fields:
        ranks = [0] * len(steps)
    else:
        ranks = list(accumulate(int(n > 0 and not _side_by_side(steps[n - 1], steps[n])) for n in range(len(steps))))
    return [Stage(*pair) for pair in zip(stretches, ranks, strict=True)], warnings


def _side_by_side(one: Task, other: Task) -> bool:
    return one.parallel and other.parallel and one.section_line == other.section_line


def _assign_waves(draft: Draft, index: StepIndex) -> tuple[dict[int, int], list[str]]:
    mentions: list[tuple[range, int]] = []
    warnings = []
    seen = set()
    for number, wave in enumerate(draft.waves):
        for reference in wave:
            if reference.id in seen:
                continue
            seen.add(reference.id)
            spans = index.every_match(reference.id)
            mentions += [(span, number) for span in spans]
            check_links(len(mentions))
            if not spans:
                warnings.append(
                    f"The wave at line {reference.line + 1} names {reference.id}, which is not in the plan."
                )
    waves: dict[int, int] = {}
    for span, number in sorted(mentions, key=lambda mention: len(mention[0])):  # a step's own wave beats its group's
        for position in span:
            waves.setdefault(position, number)
    return waves, warnings


def _warn_of_overruled_waves(
    waves: dict[int, int], stretches: list[int], steps: list[Task], ids: list[str]
) -> list[str]:
    """Warn once for each stretch that holds a step which the waves would start sooner."""
    warnings: dict[int, str] = {}
    latest = latest_above = None  # the step in the last wave: so far, and above this stretch
    stretch = 0
    for position in sorted(waves):
        if stretches[position] != stretch:
            stretch = stretches[position]
            latest_above = latest
        if latest_above is not None and waves[position] <= waves[latest_above] and stretch not in warnings:
            barrier = bisect_left(stretches, stretch)
            barrier -= not steps[barrier].checkpoint and (barrier - 1 not in waves or steps[barrier - 1].checkpoint)
            warnings[stretch] = (
                f"The waves would not have {ids[position]} (line {steps[position].line + 1}) wait for "
                f"{ids[latest_above]} (line {steps[latest_above].line + 1}), "
                f"but it does, because of the barrier at {ids[barrier]} (line {steps[barrier].line + 1})."
            )
        if latest is None or waves[position] > waves[latest]:
            latest = position
    return list(warnings.values())
