"""Has a run follow the edits to its plan, in the transaction that saves them. An agent's edit never steers a run."""

import dataclasses
from collections import defaultdict
from collections.abc import Mapping, Sequence
from enum import Enum

from desktop_app.domain.agents import Child
from desktop_app.domain.messages import EntryKind
from desktop_app.domain.outcomes import FanOut
from desktop_app.domain.statuses import LaunchState, Status
from desktop_app.instructions import roles
from desktop_app.plans import PlanError, Step, matching
from desktop_app.store import feed
from desktop_app.store.agents import entries, launches, queries, transitions, verifications
from desktop_app.store.db import sql
from desktop_app.store.db.database import snapshot, transaction
from desktop_app.store.db.tables import Agent, Launch, Message
from desktop_app.store.feed import Kind
from desktop_app.store.runs import orders, plans
from desktop_app.store.steps import rewiring
from desktop_app.store.steps.revision import Revision

REMOVED = "Its step was taken out of the plan."
_MOST_NAMED = 6


class Effect(Enum):
    """What an edit did to a step, as a person is told."""

    REWORDED = "New words for"
    TOLD = "New words sent to"
    PROMPT_DROPPED = "Edited prompt dropped for"
    ADDED = "Added"
    REMOVED = "Removed"
    KEPT = "Removed, with its work left on the branch:"
    REORDERED = "New order for"
    OUTDATED = "Already done with other words:"


Effects = defaultdict[Effect, list[str]]  # step IDs


@snapshot
def steered_launch(plan_id: str) -> Launch | None:
    """Find the launch that follows this plan: its latest to be approved, until that run has summed up its steps."""
    for launch in reversed(queries.step_launches(plan_id)):
        if launch.state == LaunchState.PUBLISHING:
            return launch if launch.requested else None
        if sql.exists(Agent, "launch_id = ?", launch.id):
            return launch if _is_under_way(launch) else None
    return None


def _is_under_way(launch: Launch) -> bool:
    root = queries.get(launch.parent_id)
    if Status(root.status).settled:
        return False
    if launch.state == LaunchState.RUNNING or transitions.unsettled_children(launch.id).exists():
        return True
    return not (entries.messages(root.id) or queries.queued_messages(root.id))  # so it is at its check or its audit


@transaction
def begin(launch: Launch, model: str | None = None) -> None:
    """Record that a launch's steps have just been read from the current text, and the model for any that join."""
    assert launch.plan_id is not None
    _renumber_holds(launch)
    changes = {"plan_version": plans.get(launch.plan_id).version, "model": model}
    sql.update(Launch, changes, "id = ?", launch.id)


@transaction
def follow(plan_id: str) -> str | None:
    """Bring the plan's run in line with its current text. Return why it cannot, in which case nothing changes."""
    for awaiting in queries.step_launches(plan_id):
        if awaiting.state == LaunchState.APPROVAL:  # whose steps are read again when it is approved
            _renumber_holds(awaiting)
    launch = steered_launch(plan_id)
    if launch is None:
        return None
    try:
        revision = Revision(launch)
        order = orders.of_launch(launch)
        if order and order.awaits_proposal:  # which is for the steps as they were approved
            _announce(launch, f"The run follows version {revision.version} of its plan once it has its order.")
            return None
        effects = _revise_requested(launch, revision) if launch.requested else _revise_agents(launch, revision)
    except PlanError as error:
        version = plans.get(plan_id).version
        news = f"The run does not follow version {version} of its plan, and goes on as it was. {error}"
        if news != launch.last_edit:
            _announce(launch, news)
            feed.emit(Kind.WARNING, launch.run_id, launch.parent_id, text=news)
        return str(error)
    if revision.version != launch.plan_version:
        sql.update(Launch, {"plan_version": revision.version}, "id = ?", launch.id)
        _announce(launch, _summary(revision.version, effects))
    return None


def _renumber_holds(launch: Launch) -> None:
    assert launch.plan_id is not None
    if not launch.holds:
        sql.update(Launch, {"plan_version": plans.get(launch.plan_id).version}, "id = ?", launch.id)
        return
    try:
        revision = Revision(launch)
    except PlanError:  # they wait for the text to be mended
        return
    holds = [revision.new_ids[step_id] for step_id in launch.holds if step_id in revision.new_ids]
    sql.update(Launch, {"holds": holds, "plan_version": revision.version}, "id = ?", launch.id)


def _revise_requested(launch: Launch, revision: Revision) -> Effects:
    """Edit a launch that is approved and has no agents yet."""
    effects: Effects = defaultdict(list)
    wanted: dict[str, Child] = {}
    for child in launch.children:
        old_id = child.step_id or ""
        step = revision.successor(old_id)
        if step is None or revision.is_closed(old_id):
            effects[Effect.REMOVED].append(old_id)
            continue
        prompt, is_dropped = revision.prompt(old_id, child.step_text, child.prompt)
        wanted[step.id] = dataclasses.replace(
            revision.child(step, child.role, child.model), prompt=prompt, effort=child.effort
        )
        effects[Effect.REWORDED] += [step.id] * revision.has_other_words(old_id, child.step_text)
        effects[Effect.PROMPT_DROPPED] += [step.id] * is_dropped
    for step in revision.opened():
        if step.id not in wanted:
            wanted[step.id] = revision.child(step, launch.children[0].role, launch.model)
            effects[Effect.ADDED].append(step.id)
    requested = orders.reordered(launch, [wanted[step_id] for step_id in revision.new if step_id in wanted])
    sql.update(Launch, {"requested": [dataclasses.asdict(child) for child in requested]}, "id = ?", launch.id)
    _renumber_holds(launch)
    return effects


def _revise_agents(launch: Launch, revision: Revision) -> Effects:
    effects: Effects = defaultdict(list)
    agents = sql.select(Agent, "launch_id = ? ORDER BY number", launch.id)
    present = [agent for agent in agents if not agent.removed]
    staying = {revision.new_ids[agent.step_id or ""]: agent for agent in present if _stays(agent, revision)}
    joining = [step for step in revision.opened() if step.id not in staying]
    order = orders.arrange(launch, [*staying, *(step.id for step in joining)]).after  # the last thing that can refuse
    ids = {step_id: agent.id for step_id, agent in staying.items()}
    _remove([agent for agent in present if not _stays(agent, revision)], effects)
    for step_id, agent in staying.items():
        _reword(agent, revision.new[step_id], revision, effects)
    ids |= _add(launch, joining, agents, revision)
    effects[Effect.ADDED] = [step.id for step in joining]
    moved = set(rewiring.rewire(launch, {ids[later]: [ids[each] for each in after] for later, after in order.items()}))
    if not (joining or effects[Effect.REMOVED] or effects[Effect.KEPT]):
        effects[Effect.REORDERED] = [step_id for step_id, agent_id in ids.items() if agent_id in moved]
    transitions.review_plan(launch.id)
    return effects


def _stays(agent: Agent, revision: Revision) -> bool:
    if revision.successor(agent.step_id) is None:
        return False
    is_at_work = not (Status(agent.status).settled or rewiring.is_unstarted(agent))
    return is_at_work or agent.status == Status.COMPLETED or not revision.is_closed(agent.step_id)


def _remove(agents: Sequence[Agent], effects: Effects) -> None:
    for agent in agents:
        if agent.status == Status.SKIPPED:  # which would otherwise start once its prerequisites complete
            transitions.wait_again(agent)
    transitions.withdraw([agent.id for agent in agents], REMOVED)
    for agent in agents:
        sql.update(Agent, {"removed": True, "held": False, "reworded": False}, "id = ?", agent.id)
        feed.emit(Kind.LAUNCH, agent.run_id, agent.id)
        has_landed = agent.step_digest and queries.get(agent.id).status in (Status.COMPLETED, Status.MERGING)
        effects[Effect.KEPT if has_landed else Effect.REMOVED].append(agent.step_id or "")


def _reword(agent: Agent, step: Step, revision: Revision, effects: Effects) -> None:
    """Give an agent its step's ID and words. A completed one keeps the words that it did, and is marked."""
    old_id = agent.step_id or ""
    has_other_words = revision.has_other_words(old_id, agent.step_text)
    is_completed = agent.status == Status.COMPLETED or agent.replay is not None
    changes: dict[str, object] = {"step_id": step.id, "name": revision.name(step), "reworded": False}
    if is_completed and agent.step_digest is None and _was_skipped(agent):
        pass
    elif is_completed and has_other_words:
        _, space, title = agent.name.partition(" ")
        changes |= {"reworded": True, "name": step.id + space + title}
        effects[Effect.OUTDATED] += [step.id] * (not agent.reworded)
    else:
        prompt, is_dropped = revision.prompt(old_id, agent.step_text, agent.prompt)
        changes |= {"step_digest": matching.digest(step), "step_text": step.text}
        if not is_completed:
            changes["prompt"] = prompt
            effects[Effect.PROMPT_DROPPED] += [step.id] * is_dropped
        if not is_completed and (
            has_other_words or (prompt != agent.prompt and revision.has_other_introduction(old_id))
        ):
            is_told = _tell(agent, prompt) and not Status(agent.status).settled
            effects[Effect.TOLD if is_told else Effect.REWORDED].append(step.id)
    if any(getattr(agent, column) != value for column, value in changes.items()):
        sql.update(Agent, changes, "id = ?", agent.id)
        feed.emit(Kind.LAUNCH, agent.run_id, agent.id)


def _was_skipped(agent: Agent) -> bool:
    judgement = verifications.latest(agent.id)
    return judgement is not None and judgement.note == verifications.SKIPPED


def _tell(agent: Agent, prompt: str) -> bool:
    """Send an agent its new task, in place of any that it has yet to read. Return False if it will start with it."""
    sql.run("DELETE FROM message WHERE agent_id = ? AND about = 'edit'", agent.id)
    if agent.status != Status.RUNNING and not entries.has_prompt(agent.id):
        return False
    message = {"kind": EntryKind.MESSAGE, "text": roles.prompt("step_edited", task=prompt), "about": "edit"}
    sql.insert_many(Message, [{"agent_id": agent.id, "turn": agent.turn, **message}])
    feed.emit(Kind.MESSAGE, agent.run_id, agent.id)
    return True


def _add(launch: Launch, steps: Sequence[Step], siblings: Sequence[Agent], revision: Revision) -> dict[str, str]:
    """Find an agent for each step, by its ID. One that was removed and is put back gets the agent that it had."""
    gone = {matching.wording(each.step_text or "", each.step_id or ""): each for each in siblings if each.removed}
    role = siblings[0].role
    ids = {}
    fresh = []
    for step in steps:
        child = revision.child(step, role, launch.model)
        agent = gone.pop(matching.wording(step.text, step.id), None)
        if agent is None:
            fresh.append(child)
            continue
        ids[step.id] = agent.id
        back = {"removed": False, "name": child.name, "step_id": step.id, "step_text": step.text}
        back |= {"step_digest": agent.step_digest and child.step_digest}
        sql.update(Agent, back | ({"prompt": child.prompt} if agent.step_id != step.id else {}), "id = ?", agent.id)
        feed.emit(Kind.LAUNCH, agent.run_id, agent.id)
        sql.run("DELETE FROM dependency WHERE prerequisite_id = ? AND met", agent.id)  # its bypasses
        if agent.error == REMOVED:
            transitions.wait_again(agent) if rewiring.is_unstarted(agent) else transitions.reopen(agent)
    order = FanOut(launch.id, {role: tuple(siblings[0].tools)}, {role: None})
    created = launches.create_children(queries.get(launch.parent_id), fresh, order)
    return ids | {child.step_id or "": agent_id for child, agent_id in zip(fresh, created, strict=True)}


def _summary(version: int, effects: Mapping[Effect, Sequence[str]]) -> str:
    sentences = [f"{effect.value} {_listed(effects[effect])}." for effect in Effect if effects.get(effect)]
    return " ".join([f"The run follows version {version} of its plan.", *(sentences or ["No step changed."])])


def _listed(step_ids: Sequence[str]) -> str:
    more = f" and {len(step_ids) - _MOST_NAMED:,} more" if len(step_ids) > _MOST_NAMED else ""
    return f"step{'s' * (len(step_ids) > 1)} {', '.join(step_ids[:_MOST_NAMED])}{more}"


def _announce(launch: Launch, news: str) -> None:
    sql.update(Launch, {"last_edit": news}, "id = ?", launch.id)
    feed.emit(Kind.LAUNCH, launch.run_id, launch.parent_id)
