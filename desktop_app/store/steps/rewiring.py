"""Gives the steps of a run that is under way a new order. It binds only those that have never started."""

import graphlib
from collections import defaultdict
from collections.abc import Collection, Mapping

from desktop_app.domain.statuses import Status
from desktop_app.store import feed
from desktop_app.store.agents import transitions
from desktop_app.store.db import sql
from desktop_app.store.db.tables import CHAIN_RANGE, Agent, Dependency, Launch
from desktop_app.store.feed import Kind

Graph = dict[str, set[str]]  # what each agent waits for, by their IDs
_LONG = ("prompt", "step_text", "tools", "result")


def is_unstarted(agent: Agent) -> bool:
    return agent.node is None and agent.status in (Status.PENDING, Status.SKIPPED, Status.CANCELLED)


def rewire(launch: Launch, order: Mapping[str, Collection[str]]) -> list[str]:
    """Have a launch's unstarted agents wait as `order` says, and return the IDs of those for which that is a change.

    `order` is acyclic and has every agent that is not removed. One that now waits for a failed step is skipped, and a
    skipped one that no longer does is queued again.
    """
    agents = {agent.id: agent for agent in sql.select(Agent, "launch_id = ?", launch.id, without=_LONG)}
    stored: dict[str, dict[str, bool]] = defaultdict(dict)
    of_launch = "FROM dependency JOIN agent ON agent.id = agent_id WHERE launch_id = ?"
    for later, earlier, met in sql.rows(f"SELECT agent_id, prerequisite_id, met {of_launch}", launch.id):
        stored[later][earlier] = bool(met)
    graph, bypassed = _with_bypasses({later: set(after) for later, after in order.items()}, stored)
    in_order = list(graphlib.TopologicalSorter(graph).static_order())
    behind: Graph = {}  # for a step that went ahead, those before it that have not completed
    obstacles: dict[str, str] = {}  # for a step that did not complete or cannot start, the name of the cause
    changed = []
    for agent in map(agents.__getitem__, in_order):
        rows = stored[agent.id]
        overtaken = {each for earlier in graph[agent.id] for each in behind.get(earlier, ())}
        if not is_unstarted(agent):
            behind[agent.id] = {each for each in graph[agent.id] | overtaken if agents[each].status != Status.COMPLETED}
        elif agent.status != Status.CANCELLED:
            overtaken = {each for each in overtaken if each in rows or not Status(agents[each].status).settled}
            wanted = {
                each: rows.get(each, agents[each].status == Status.COMPLETED) for each in graph[agent.id] | overtaken
            }
            wanted |= dict.fromkeys(bypassed.get(agent.id, ()), True)
            if wanted != rows:
                _store(agent, wanted)
                changed.append(agent.id)
            causes = sorted(obstacles[each] for each, met in wanted.items() if not met and each in obstacles)
            if causes:
                obstacles[agent.id] = causes[0]
            if causes and agent.status == Status.PENDING:
                transitions.skip([agent], causes[0])
            elif not causes and agent.status == Status.SKIPPED:
                transitions.wait_again(agent)
            continue
        if Status(agent.status).settled and agent.status != Status.COMPLETED:
            obstacles[agent.id] = agent.name
    _rank(agents, graph, in_order)
    return changed


def _with_bypasses(graph: Graph, stored: Mapping[str, Mapping[str, bool]]) -> tuple[Graph, Graph]:
    """Have the dependants of removed steps wait for what those waited for, where the plan no longer says so.

    Also return the removed steps that each is still linked to, by which the next edit finds the same.
    """
    extended = {later: set(after) for later, after in graph.items()}
    bypassed: Graph = defaultdict(set)
    for later, after in graph.items():
        before = {
            each: _kept_before(each, graph, stored) - after for each in stored.get(later, ()) if each not in graph
        }
        ancestors = _ancestors(later, graph) if any(before.values()) else set()
        for removed, kept in before.items():
            if inherited := kept - ancestors:
                extended[later] |= inherited
                bypassed[later].add(removed)
    try:
        graphlib.TopologicalSorter(extended).prepare()
    except graphlib.CycleError:  # steps were moved as well, and the text has the last word
        return graph, {}
    return extended, bypassed


def _kept_before(removed: str, graph: Graph, stored: Mapping[str, Mapping[str, bool]]) -> set[str]:
    seen = {removed}
    reached = [removed]
    for agent_id in reached:  # it grows
        earlier = stored.get(agent_id, {}).keys() - seen
        seen |= earlier
        reached += [each for each in earlier if each not in graph]
    return seen & graph.keys()


def _ancestors(agent_id: str, graph: Graph) -> set[str]:
    found: set[str] = set()
    level = graph[agent_id]
    while level:
        found |= level
        level = {earlier for each in level for earlier in graph[each]} - found
    return found


def _store(agent: Agent, prerequisites: Mapping[str, bool]) -> None:
    sql.run("DELETE FROM dependency WHERE agent_id = ?", agent.id)
    links = [{"agent_id": agent.id, "prerequisite_id": each, "met": met} for each, met in prerequisites.items()]
    sql.insert_many(Dependency, links)
    sql.update(Agent, {"unmet": sum(not met for met in prerequisites.values())}, "id = ?", agent.id)
    feed.emit(Kind.LAUNCH, agent.run_id, agent.id)


def _rank(agents: Mapping[str, Agent], graph: Graph, in_order: list[str]) -> None:
    """Keep the steps with the longest chain behind them first in line."""
    chains = dict.fromkeys(graph, 0)
    for later in reversed(in_order):
        for earlier in graph[later]:
            chains[earlier] = max(chains[earlier], chains[later] + 1)
    for agent_id, chain in chains.items():
        agent = agents[agent_id]
        if chain != agent.chain and agent.status != Status.COMPLETED:
            sql.update(Agent, {"urgency": -((agent.depth - 1) * CHAIN_RANGE + chain)}, "id = ?", agent_id)
