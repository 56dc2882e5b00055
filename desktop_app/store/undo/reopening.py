"""Opens a new turn for a step that is redone, and for the later steps that came off the branch with it."""

from collections import defaultdict
from collections.abc import Collection, Mapping

from desktop_app.domain.messages import EntryKind
from desktop_app.domain.statuses import Status
from desktop_app.store import feed
from desktop_app.store.agents import launches, queries, transitions
from desktop_app.store.db import sql
from desktop_app.store.db.database import transaction
from desktop_app.store.db.tables import Agent, Dependency
from desktop_app.store.feed import Kind
from desktop_app.store.runs import kept_forks, runs
from desktop_app.store.steps import decisions, edits
from desktop_app.store.undo.effects import Effects

Graph = Mapping[str, Collection[str]]


def prerequisites(launch_id: str | None) -> defaultdict[str, set[str]]:
    """Read what each agent of a launch comes after, by their IDs."""
    graph = defaultdict(set)
    links = "SELECT agent_id, prerequisite_id FROM dependency JOIN agent ON agent.id = agent_id WHERE launch_id = ?"
    for later, earlier in sql.rows(links, launch_id):
        graph[later].add(earlier)
    return graph


def dependants(launch_id: str | None, agent_ids: Collection[str]) -> list[Agent]:
    """List the agents that come after any of these, at any distance, in the order of their launch."""
    behind = defaultdict(set)
    for later, before in prerequisites(launch_id).items():
        for earlier in before:
            behind[earlier].add(later)
    found = queries.agents(_reached(behind, agent_ids) - set(agent_ids))
    return sorted(found.values(), key=lambda agent: agent.number)


@transaction
def reopen(effects: Effects) -> None:
    step = queries.get(effects.redone or "")
    reopened = set()
    for agent in map(queries.get, [step.id, *effects.replayed]):
        if not Status(agent.status).settled:  # a message came first
            continue
        reopened.add(agent.id)
        reverts = effects.replayed.get(agent.id)
        replay = None if reverts is None else {"reverts": reverts, "result": agent.result}
        sql.update(Agent, {"replay": replay}, "id = ?", agent.id)
        if replay:
            runs.reopen(agent)
        elif effects.replacement:
            kept_forks.reopen(agent, *effects.replacement)
        else:
            decisions.retry(queries.get(agent.id), effects.model)
    if effects.words:
        transitions.queue_message(queries.get(step.id), EntryKind.MESSAGE, effects.words)
    launch = launches.of_plan(step.run_id) if step.step_id else None
    if launch and launch.plan_id:
        edits.follow(launch.plan_id)
    _keep_order(step, reopened, effects.stands_on)


def _keep_order(step: Agent, reopened: Collection[str], stands_on: Graph) -> None:
    """Have each unsettled agent wait for the reopened ones before it, also past steps that stay completed.

    One that is at work goes on, and waits when it has finished.
    """
    graph = prerequisites(step.launch_id)
    siblings = sql.select(Agent, "launch_id = ? ORDER BY number", step.launch_id, without=("prompt", "step_text"))
    completed = {each.id: graph[each.id] for each in siblings if each.status == Status.COMPLETED}
    unsettled = [each for each in siblings if not Status(each.status).settled]
    under_way = {each.id for each in unsettled}
    for agent in unsettled:
        nearest = _reached(completed, graph[agent.id]) | set(stands_on.get(agent.id, ()))
        awaited = nearest & (under_way if agent.id in reopened else under_way & set(reopened))
        for earlier in sorted(awaited) if agent.id != step.id else ():
            if earlier in graph[agent.id] or agent.id not in _reached(graph, [earlier]):
                graph[agent.id].add(earlier)
                _wait(agent, earlier)
    transitions.review_waits(step.run_id)


def _wait(agent: Agent, earlier: str) -> None:
    if sql.exists(Dependency, "agent_id = ? AND prerequisite_id = ? AND NOT met", agent.id, earlier):
        return
    if not sql.update(Dependency, {"met": False}, "agent_id = ? AND prerequisite_id = ?", agent.id, earlier):
        sql.insert_many(Dependency, [{"agent_id": agent.id, "prerequisite_id": earlier}])
    sql.run("UPDATE agent SET unmet = unmet + 1 WHERE id = ?", agent.id)
    feed.emit(Kind.LAUNCH, agent.run_id, agent.id)


def _reached(graph: Graph, starts: Collection[str]) -> set[str]:
    found = set(starts)
    level = set(starts)
    while level:
        level = {each for node in level for each in graph.get(node, ())} - found
        found |= level
    return found
