"""Which links of a graph are worth drawing, and an order in which to place its nodes. Nodes are numbers from 0."""

from collections.abc import Collection, Sequence


def without_cycles(after: Sequence[Collection[int]]) -> list[set[int]]:
    """Drop the links that close a cycle, as when two folded sections each wait for a step of the other."""
    kept: list[set[int]] = [set() for _ in after]
    entered = [False] * len(after)
    finished = [False] * len(after)
    for start in reversed(range(len(after))):
        stack = [] if entered[start] else [(start, iter(sorted(after[start], reverse=True)))]
        entered[start] = True
        while stack:
            node, prerequisites = stack[-1]
            earlier = next(prerequisites, None)
            if earlier is None:
                finished[stack.pop()[0]] = True
            elif not entered[earlier]:
                entered[earlier] = True
                kept[node].add(earlier)
                stack.append((earlier, iter(sorted(after[earlier], reverse=True))))
            elif finished[earlier]:
                kept[node].add(earlier)
    return kept


def dependants(after: Sequence[Collection[int]]) -> list[list[int]]:
    below: list[list[int]] = [[] for _ in after]
    for node, prerequisites in enumerate(after):
        for earlier in prerequisites:
            below[earlier].append(node)
    return below


def branch_by_branch(after: Sequence[Collection[int]]) -> list[int]:
    """Sort the nodes topologically, depth first, which keeps links short when a stage wraps."""
    below = dependants(after)
    unmet = [len(prerequisites) for prerequisites in after]
    ready = [node for node in reversed(range(len(after))) if not unmet[node]]
    order = []
    while ready:
        node = ready.pop()
        order.append(node)
        for later in reversed(below[node]):
            unmet[later] -= 1
            if not unmet[later]:
                ready.append(later)
    return order


def without_shortcuts(after: Sequence[Collection[int]]) -> list[set[int]]:
    """Drop each link that a longer path already implies (a transitive reduction)."""
    ancestors = [0] * len(after)  # one bit for each node
    direct: list[set[int]] = [set() for _ in after]
    for node in branch_by_branch(after):
        implied = 0
        for earlier in after[node]:
            implied |= ancestors[earlier]
        direct[node] = {earlier for earlier in after[node] if not implied >> earlier & 1}
        ancestors[node] = implied | sum(1 << earlier for earlier in direct[node])
    return direct
