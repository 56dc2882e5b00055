"""Plays a graph of steps as the scheduler would run it, to find how long it takes."""

import graphlib
import heapq
from collections.abc import Collection, Mapping, Sequence

_FREES_SLOT = 0
_COMPLETES = 1


class Schedule:
    """`after` gives for each step those that it waits for. One that is not a key is taken as done.

    Steps that have `begun` go first, and then the one with the longest chain behind it.
    """

    def __init__(self, after: Mapping[str, Collection[str]], begun: Collection[str] = ()) -> None:
        position = {step: number for number, step in enumerate(after)}
        needs = [{position[earlier] for earlier in each if earlier in position} for each in after.values()]
        self._unmet = [len(each) for each in needs]
        self._dependants: list[list[int]] = [[] for _ in needs]
        chains = [0] * len(needs)
        for later in reversed(list(graphlib.TopologicalSorter(dict(enumerate(needs))).static_order())):
            for earlier in needs[later]:
                self._dependants[earlier].append(later)
                chains[earlier] = max(chains[earlier], chains[later] + 1)
        self._ranks = [(step not in begun, -chains[number], number) for step, number in position.items()]

    def length(self, limit: int, working: Sequence[float], merging: Sequence[float]) -> float:
        """Find when the last step completes. Each holds a slot while it is `working`, and none while it is `merging`.

        Both list seconds, in the order of `after`.
        """
        unmet = list(self._unmet)
        ready = sorted(rank for rank, count in zip(self._ranks, unmet, strict=True) if not count)
        events: list[tuple[float, int, int]] = []
        free = limit
        now = 0.0
        while ready or events:
            while ready and free:
                step = heapq.heappop(ready)[-1]
                free -= 1
                heapq.heappush(events, (now + working[step], _FREES_SLOT, step))
            now = events[0][0]
            while events and events[0][0] == now:
                _, kind, step = heapq.heappop(events)
                if kind == _FREES_SLOT:
                    free += 1
                    heapq.heappush(events, (now + merging[step], _COMPLETES, step))
                    continue
                for later in self._dependants[step]:
                    unmet[later] -= 1
                    if not unmet[later]:
                        heapq.heappush(ready, self._ranks[later])
        return now
