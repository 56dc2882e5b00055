"""Works out what each step waits for: the stage before its own, and the steps that it names."""

import heapq
from itertools import groupby

from desktop_app.plans.draft import Draft, Task
from desktop_app.plans.graph.identifiers import StepIndex
from desktop_app.plans.graph.stages import Stage, find_stages
from desktop_app.plans.limits import check_links
from desktop_app.plans.outline import PlanError

_LONGEST_CYCLE_SHOWN = 20


def find_order(
    draft: Draft, steps: list[Task], ids: list[str], *, parallel: bool
) -> tuple[list[tuple[str, ...]], list[str]]:
    """Return the IDs that each step waits for, and warnings. Raise PlanError for a cycle."""
    index = StepIndex(draft, steps, ids)
    stages, warnings = find_stages(draft, steps, ids, index, parallel=parallel)
    needs, unknown = _stated_needs(index, ids)
    sequence = _sequence(needs, stages)
    if len(sequence) < len(steps):
        raise PlanError(_describe_cycle(needs, set(sequence), steps, ids))
    warnings += unknown + _warn_of_crossings(needs, stages, steps, ids, has_waves=bool(draft.waves))

    after: list[tuple[str, ...]] = [()] * len(steps)
    previous: set[int] = set()
    links = 0
    # Every link points back along the sequence, so the two kinds together make no cycle.
    for _, members in groupby(sequence, key=stages.__getitem__):
        stage = set(members)
        shared = tuple(ids[n] for n in sorted(previous))
        for step in stage:
            after[step] = shared if needs[step] <= previous else tuple(ids[n] for n in sorted(needs[step] | previous))
            links += len(after[step])
            check_links(links)
        previous = stage
    return after, warnings


def _stated_needs(index: StepIndex, ids: list[str]) -> tuple[list[set[int]], list[str]]:
    needs: list[set[int]] = [set() for _ in ids]
    warnings: list[tuple[int, str]] = []
    links = 0
    for task, own in index.spans.items():
        for reference in dict.fromkeys(task.needs):
            span, unknown = index.find(reference, own)
            if reference.tentative and (unknown or span.stop > own.start):
                continue
            name = task.id if task.subtasks else ids[own.start]
            warnings += [
                (reference.line, f"{name} depends on {id} at line {reference.line + 1}, which is not in the plan.")
                for id in unknown
            ]
            links += len(own) * len(span)
            check_links(links)
            # Naming one's own group, or a range around oneself, means its earlier steps.
            wanted = set(range(span.start, own.start) if span != own and own.start in span else span)
            if span != own:
                wanted.difference_update(own)
            for step in own:
                needs[step] |= wanted
    return needs, list(dict.fromkeys(warning for _, warning in sorted(warnings)))


def _sequence(needs: list[set[int]], stages: list[Stage]) -> list[int]:
    """Sort the steps topologically, by stage where there is a choice. The steps of a cycle are left out."""
    dependants: list[list[int]] = [[] for _ in needs]
    for step, wanted in enumerate(needs):
        for other in wanted:
            dependants[other].append(step)
    missing = [len(wanted) for wanted in needs]
    ready = sorted((stages[step], step) for step, count in enumerate(missing) if not count)
    sequence = []
    while ready:
        _, step = heapq.heappop(ready)
        sequence.append(step)
        for dependant in dependants[step]:
            missing[dependant] -= 1
            if not missing[dependant]:
                heapq.heappush(ready, (stages[dependant], dependant))
    return sequence


def _describe_cycle(needs: list[set[int]], placed: set[int], steps: list[Task], ids: list[str]) -> str:
    path: dict[int, int] = {}
    step = next(n for n in range(len(steps)) if n not in placed)
    while step not in path:
        path[step] = len(path)
        step = min(needs[step] - placed)
    names = [f"{ids[n]} (line {steps[n].line + 1})" for n in list(path)[path[step] :]]
    if len(names) > _LONGEST_CYCLE_SHOWN:
        names[_LONGEST_CYCLE_SHOWN - 2 : -1] = [f"a chain of {len(names) - _LONGEST_CYCLE_SHOWN + 1:,} more"]
    return f"The plan has a cycle: {names[0]} waits for {', which waits for '.join([*names[1:], ids[step]])}."


def _warn_of_crossings(
    needs: list[set[int]], stages: list[Stage], steps: list[Task], ids: list[str], *, has_waves: bool
) -> list[str]:
    """Warn of each dependency that overrules a barrier or a wave. Overruling the text's order is routine."""
    warnings = []
    for step, wanted in enumerate(needs):
        last = max(wanted, key=stages.__getitem__, default=step)
        crosses_barrier = stages[last].stretch > stages[step].stretch
        if crosses_barrier or (has_waves and stages[last] > stages[step]):
            warnings.append(
                f"{ids[step]} (line {steps[step].line + 1}) depends on {ids[last]} (line {steps[last].line + 1}), "
                f"so it runs later than {'a barrier below it' if crosses_barrier else 'its wave'} says."
            )
    return warnings
