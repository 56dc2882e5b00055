"""Which siblings wait for which. `Agent.unmet` counts an agent's rows here that are not met."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from desktop_app.domain.statuses import Status
from desktop_app.store.db import sql
from desktop_app.store.db.tables import Agent, Dependency, tuples

_LONG = ("prompt", "tools", "result")


def satisfy(completed: Agent) -> list[Agent]:
    """Mark an agent's dependants as no longer waiting for it.

    Return the skipped ones that can run after all, now or once others have completed.
    """
    if not sql.exists(Dependency, "prerequisite_id = ?", completed.id):
        return []
    unmet = (Dependency.prerequisite_id == completed.id) & ~Dependency.met
    dependants = Dependency.select(Dependency.agent_id).where(unmet)
    if not Agent.update(unmet=Agent.unmet - 1).where(Agent.id.in_(dependants)).execute():
        return []
    skipped = tuples(Agent.select(Agent.id).where(Agent.id.in_(dependants), Agent.status == Status.SKIPPED))
    Dependency.update(met=True).where(unmet).execute()
    return _no_longer_doomed(completed, [agent_id for (agent_id,) in skipped]) if skipped else []


def _no_longer_doomed(completed: Agent, nearest: list[str]) -> list[Agent]:
    siblings = {agent.id: agent for agent in sql.select(Agent, "launch_id = ?", completed.launch_id, without=_LONG)}
    links = "FROM dependency JOIN agent ON agent.id = agent_id WHERE launch_id = ? AND status = 'skipped' AND NOT met"
    obstacles = Counter[str]()
    behind = defaultdict(list)
    for later, earlier in sql.rows(f"SELECT agent_id, prerequisite_id {links}", completed.launch_id):
        obstacles[later] += Status(siblings[earlier].status).settled
        behind[earlier].append(later)
    freed = [agent_id for agent_id in nearest if not obstacles[agent_id]]
    for agent_id in freed:  # it grows
        obstacles.subtract(behind[agent_id])
        freed += [later for later in behind[agent_id] if not obstacles[later]]
    return [siblings[agent_id] for agent_id in freed]


def restart(reopened: Agent) -> None:
    """Free a reopened agent of its prerequisites, and have its unstarted dependants wait for it again."""
    Dependency.update(met=True).where(Dependency.agent_id == reopened.id).execute()
    met = (Dependency.prerequisite_id == reopened.id) & Dependency.met
    unstarted = Agent.select(Agent.id).where(
        Agent.id.in_(Dependency.select(Dependency.agent_id).where(met)),
        (Agent.status == Status.SKIPPED) | ((Agent.status == Status.PENDING) & (Agent.epoch == 0)),
    )
    Agent.update(unmet=Agent.unmet + 1).where(Agent.id.in_(unstarted)).execute()
    Dependency.update(met=False).where(met, Dependency.agent_id.in_(unstarted)).execute()


def hand_down(passed_over: Agent) -> None:
    """Have the dependants of an agent that will not run wait for whatever it was still waiting for."""
    unmet = "SELECT prerequisite_id FROM dependency WHERE agent_id = ? AND NOT met"
    earlier = [agent_id for (agent_id,) in sql.rows(unmet, passed_over.id)]
    dependants = "SELECT agent_id FROM dependency WHERE prerequisite_id = ? AND NOT met"
    for (later,) in sql.rows(dependants, passed_over.id) if earlier else ():
        known = {each for (each,) in sql.rows("SELECT prerequisite_id FROM dependency WHERE agent_id = ?", later)}
        links = [{"agent_id": later, "prerequisite_id": each} for each in earlier if each not in known]
        sql.insert_many(Dependency, links)
        sql.run("UPDATE agent SET unmet = unmet + ? WHERE id = ?", len(links), later)


def wait_for_unsettled(reopened: Agent) -> None:
    """Have an agent that `restart` has freed wait again for those of its prerequisites that are still under way."""
    under_way = f"prerequisite_id IN (SELECT id FROM agent WHERE launch_id = ? AND {sql.IS_UNSETTLED})"
    unmet = sql.update(Dependency, {"met": False}, f"agent_id = ? AND {under_way}", reopened.id, reopened.launch_id)
    sql.update(Agent, {"unmet": unmet}, "id = ?", reopened.id)


def free_the_started(launch_id: str) -> None:
    """Let agents that have started go on, where they waited for a redo that has ended without completing."""
    stranded = f"""
        SELECT dependency.id, agent_id FROM dependency JOIN agent ON agent.id = agent_id
        WHERE launch_id = ? AND {sql.IS_UNSETTLED} AND node IS NOT NULL AND NOT met
            AND NOT EXISTS (SELECT 1 FROM agent WHERE id = prerequisite_id AND {sql.IS_UNSETTLED})
    """
    for link_id, agent_id in sql.rows(stranded, launch_id):
        sql.update(Dependency, {"met": True}, "id = ?", link_id)
        sql.run("UPDATE agent SET unmet = unmet - 1 WHERE id = ?", agent_id)


def doomed_by(siblings: Sequence[Agent]) -> dict[str, list[Agent]]:
    """Find the pending agents that cannot start now that these did not complete, by the name of the cause."""
    if len(siblings) == 1 and not Dependency.select().where(Dependency.prerequisite_id == siblings[0].id).exists():
        return {}
    waiting = (
        Agent.select(Agent.id, Agent.run_id, Agent.turn, Dependency.prerequisite_id)
        .join(Dependency, on=Dependency.agent_id == Agent.id)
        .where(Agent.launch_id == siblings[0].launch_id, Agent.status == Status.PENDING, ~Dependency.met)
    )
    dependants = defaultdict(list)
    for agent_id, run_id, turn, earlier in tuples(waiting):
        dependants[earlier].append(Agent(id=agent_id, run_id=run_id, turn=turn, open_calls=[]))
    doomed: dict[str, list[Agent]] = defaultdict(list)
    seen: set[str] = set()
    for cause in siblings:
        reached = [cause]
        for agent in reached:
            later = [dependant for dependant in dependants[agent.id] if dependant.id not in seen]
            seen.update(dependant.id for dependant in later)
            reached += later
        doomed[cause.name] += reached[1:]
    return doomed
