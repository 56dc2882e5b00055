"""Proposed orders, which are stored with a plan's version, and the agents that are asked for them."""

import dataclasses
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

from desktop_app.domain.agents import Child
from desktop_app.domain.statuses import LaunchKind
from desktop_app.instructions import order_request, roles
from desktop_app.plans import matching
from desktop_app.plans.ordering import answers, arranging
from desktop_app.plans.ordering.arranging import Readings
from desktop_app.plans.ordering.choice import Ordering, Proposed
from desktop_app.store import feed
from desktop_app.store.agents import launches, transitions
from desktop_app.store.db import sql
from desktop_app.store.db.database import snapshot, transaction
from desktop_app.store.db.tables import Agent, Launch, Proposal, Run
from desktop_app.store.feed import Kind
from desktop_app.store.runs import plans
from desktop_app.store.steps import children

NO_MODEL = "An outside agent cannot be kept to reading. Set verify_model, which then proposes the order."


@dataclass(frozen=True, slots=True)
class Request:
    """What one orderer is asked about."""

    run_id: str
    plan_id: str
    version: int
    plan: Readings
    steps: Sequence[str]


@snapshot
def readings(plan_id: str, version: int | None = None) -> Readings:
    return Readings.of(lambda parallel: children.outline(plan_id, parallel=parallel, version=version))


@snapshot
def of_version(plan_id: str, version: int) -> tuple[Proposed, ...]:
    """Find a version's proposal. One that has none takes over the latest, for the steps whose words are the same."""
    with_proposals = "FROM proposal JOIN plan_version ON plan_version.id = version_id WHERE proposal.plan_id = ?"
    stored = dict(sql.rows(f"SELECT number, version_id {with_proposals}", plan_id))
    if not stored:
        return ()
    number = version if version in stored else max(stored)
    (row,) = sql.select(Proposal, "version_id = ?", stored[number])
    proposed = tuple(map(Proposed.from_json, row.steps))
    if number == version:
        return proposed
    old = children.outline(plan_id, version=number).steps
    new = children.outline(plan_id, version=version).steps
    old_words = {step.id: matching.wording(step.text, step.id) for step in old}
    new_words = {step.id: matching.wording(step.text, step.id) for step in new}
    same = {was: now for was, now in matching.match(old, new).items() if old_words[was] == new_words[now]}
    return Ordering(proposed=proposed).renamed(same).proposed


@transaction
def save(request: Request, entries: Sequence[Proposed]) -> None:
    """Store the answer for one part, beside those for the others."""
    steps = {step.id: step for step in (*of_version(request.plan_id, request.version), *entries)}
    version_id = plans.version(request.plan_id, request.version).id
    sql.run("DELETE FROM proposal WHERE version_id = ?", version_id)
    stored = [dataclasses.asdict(step) for step in steps.values()]
    sql.insert_many(Proposal, [{"version_id": version_id, "plan_id": request.plan_id, "steps": stored}])
    feed.emit(Kind.LAUNCH, request.run_id, request.run_id, request.plan_id)


@snapshot
def open_parts(plan_id: str, version: int, chosen: Collection[str]) -> list[list[str]]:
    """List the parts that a proposal could shorten, and that have a step which no model was asked about."""
    plan = readings(plan_id, version)
    asked = {step.id for step in of_version(plan_id, version)}
    unasked = [part for part in answers.parts(plan.written, chosen) if not asked.issuperset(part)]
    return [part for part in unasked if arranging.can_gain(plan, part)]


@transaction
def ask(launch: Launch, version: int, parts: Sequence[Sequence[str]], model: str | None) -> None:
    """Start an orderer for each part, beneath the root that has this launch of a plan's steps."""
    assert launch.plan_id is not None
    root = sql.get(Agent, launch.parent_id)
    text = plans.version(launch.plan_id, version).content
    plan = readings(launch.plan_id, version)
    references = children.references_of(plans.get(launch.plan_id), Path(sql.get(Run, launch.run_id).workspace))
    for part in parts:
        name = "Order the steps" if len(parts) == 1 else f"Order the steps {part[0]} to {part[-1]}"
        prompt = order_request.for_part(launch.plan_id, text, plan, part, references)
        orderer = Child(name, prompt, roles.ORDERER.name, model)
        asked = {"plan": launch.plan_id, "version": version, "steps": list(part)}
        launches.start_orderer(root, orderer, roles.ORDERER.tools, asked)


@snapshot
def request_of(orderer_id: str) -> Request:
    launch = launches.get(sql.get(Agent, orderer_id).launch_id or "")
    asked = launch.ordering
    plan = readings(asked["plan"], asked["version"])
    return Request(launch.run_id, asked["plan"], asked["version"], plan, asked["steps"])


@snapshot
def orderers(run_id: str, version: int | None = None) -> list[Agent]:
    """List a run's orderers, oldest first, or only the latest for each part of one version."""
    asked = sql.select(Launch, "parent_id = ? AND kind = ?", run_id, LaunchKind.ORDER)
    requests = {launch.id: launch.ordering for launch in asked if version in (None, launch.ordering["version"])}
    if not requests:
        return []
    found = sql.select(Agent, f"{sql.one_of('launch_id', requests)} ORDER BY number", *requests, without=("prompt",))
    if version is None:
        return found
    latest = {step_id: agent.id for agent in found for step_id in requests[agent.launch_id or ""]["steps"]}
    return [agent for agent in found if agent.id in latest.values()]


@transaction
def call_off(run_id: str, reason: str, *, but_for: int | None = None) -> None:
    """Cancel a run's orderers, but for those of one version."""
    spared = {agent.id for agent in orderers(run_id, but_for)} if but_for else set()
    for orderer in orderers(run_id):
        if orderer.id not in spared:
            transitions.cancel([orderer.id], reason)
