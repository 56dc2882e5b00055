"""Reads what steps have taken, for forecasts."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

from desktop_app.config.settings import Settings
from desktop_app.domain.footprint import Footprint
from desktop_app.store.db import sql
from desktop_app.store.db.database import snapshot
from desktop_app.store.db.tables import Agent, Run

_MOST_RUNS = 50
_MOST_STEPS = 100
_OVERHEAD_SECONDS = 5  # of git, at most
_FIGURES = {"id", "run_id", "parent_id", "launch_id", "role", "model", "judges", "status", "turn", "started_at"}
_FIGURES |= {"settled_at", "running_seconds", "model_seconds", "input_tokens", "output_tokens", "cost"}
_THE_REST = tuple(Agent._meta.fields.keys() - _FIGURES)
_WENT_THROUGH = "status = 'completed' AND turn = 1 AND depth > 0 AND started_at IS NOT NULL"


class Sample(NamedTuple):
    launch_id: str | None
    role: str
    footprint: Footprint


@snapshot
def of_steps(workspace: str, model: str, *, with_verifiers: bool) -> list[Sample]:
    """List what the workspace's latest completed subagents took on a model."""
    found: list[Agent] = []
    for run_id, runs_model in _latest_runs(workspace):
        where = f"run_id = ? AND {_WENT_THROUGH} AND judges IS NULL AND coalesce(model, ?) = ?"
        latest = f"{where} ORDER BY settled_at DESC LIMIT ?"
        found += sql.select(Agent, latest, run_id, runs_model, model, _MOST_STEPS - len(found), without=_THE_REST)
        if len(found) == _MOST_STEPS:
            break
    footprints = of_agents(found, with_verifiers=with_verifiers)
    return [Sample(agent.launch_id, agent.role, footprints[agent.id]) for agent in found]


@snapshot
def of_audits(workspace: str, model: str) -> list[Footprint]:
    """List what the workspace's latest audits took on a model."""
    runs = dict(_latest_runs(workspace))
    where = f"{sql.one_of('parent_id', runs)} AND judges = run_id AND {_WENT_THROUGH} ORDER BY settled_at"
    audits = sql.select(Agent, where, *runs, without=_THE_REST)
    return list(of_agents([each for each in audits if (each.model or runs[each.run_id]) == model]).values())


def in_launch(launch_id: str) -> list[Agent]:
    """List a launch's agents, with only the columns that a forecast reads."""
    return sql.select(Agent, "launch_id = ? ORDER BY number", launch_id, without=_THE_REST)


@snapshot
def of_agents(agents: Sequence[Agent], *, with_verifiers: bool = True) -> dict[str, Footprint]:
    """Add up what each of these agents has taken so far, with those beneath it.

    A pause or a wait for a person must not count, so time outside a slot is held to what the run's commands explain.
    """
    families = {agent.id: [agent] for agent in agents}
    top = {agent.id: agent.id for agent in agents}
    level = list(top)
    while level:
        below = [
            child
            for start in range(0, len(level), _MOST_STEPS)
            for child in _children_of(level[start : start + _MOST_STEPS])
        ]
        for child in below:
            top[child.id] = top[child.parent_id or ""]
            families[top[child.id]].append(child)
        level = [child.id for child in below]
    explained = _explained_waits({agent.run_id for agent in agents})
    found = {}
    for agent in agents:
        family = [each for each in families[agent.id] if with_verifiers or each is agent or not each.judges]
        elapsed = agent.settled_at - agent.started_at if agent.settled_at and agent.started_at else 0
        outside = max(0, elapsed - sum(map(_working, families[agent.id])))
        costs = [each.cost for each in family if each.cost is not None]
        found[agent.id] = Footprint(
            working=sum(map(_working, family)),
            merging=min(outside, explained[agent.run_id] + _OVERHEAD_SECONDS),
            tokens=sum(each.input_tokens + each.output_tokens for each in family),
            cost=sum(costs) if costs else None,
        )
    return found


def _working(agent: Agent) -> float:
    return max(agent.running_seconds, agent.model_seconds)


def _children_of(agent_ids: Sequence[str]) -> list[Agent]:
    return sql.select(Agent, sql.one_of("parent_id", agent_ids), *agent_ids, without=_THE_REST)


def _explained_waits(run_ids: Collection[str]) -> dict[str, float]:
    """Find for each run how long a step may wait for a `setup`, the check before its own, and its own."""
    of_project = f"{sql.one_of('run_id', run_ids)} AND source IN ('setup', 'check')"
    waits: dict[str, float] = defaultdict(float)
    query = f"SELECT run_id, source, max(seconds) FROM command_run WHERE {of_project} GROUP BY 1, 2"
    for run_id, source, seconds in sql.rows(query, *run_ids):
        waits[run_id] += seconds * (2 if source == "check" else 1)
    return waits


def _latest_runs(workspace: str) -> list[tuple[str, str]]:
    """List the ID and model of the workspace's latest runs, newest first."""
    latest = "workspace = ? AND agents_created > 1 ORDER BY created_at DESC LIMIT ?"
    runs = sql.select(Run, latest, workspace, _MOST_RUNS, without=("project_instructions",))
    return [(run.id, Settings.of_run(run.settings).model or "") for run in runs]
