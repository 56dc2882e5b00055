"""What a person can do to a run once it exists. Each of these writes, so it may wait for the database."""

import re
from collections.abc import Sequence

from desktop_app.client.queries import reading
from desktop_app.client.session import Session
from desktop_app.common.errors import RetinueError
from desktop_app.config.settings import validate
from desktop_app.domain.asks import AskKind, AskState
from desktop_app.domain.messages import Image
from desktop_app.domain.statuses import Pause, Status
from desktop_app.domain.verification import VerificationState
from desktop_app.store.agents import asks, launches, transitions, verifications
from desktop_app.store.db.database import transaction
from desktop_app.store.db.tables import Agent
from desktop_app.store.engines import engine_lock, engines
from desktop_app.store.engines.node import folder_mark
from desktop_app.store.git import branches
from desktop_app.store.runs import plans, runs
from desktop_app.store.steps import decisions

CANCELLED = "A person cancelled it."
ONLY_IMAGES = "See what is attached."
_PLAN_LINE = re.compile(r'The plan "(.*)" has the ID ([0-9a-f-]{36})\.')


def with_plans(text: str, plan_ids: Sequence[str]) -> str:
    lines = [f'The plan "{plans.get(plan_id).title}" has the ID {plan_id}.' for plan_id in plan_ids]
    return "\n\n".join(filter(None, [text, "\n".join(lines)]))


def without_plans(message: str) -> tuple[str, dict[str, str]]:
    """Undo `with_plans`, and return the text and the plans' titles by ID."""
    text, _, ending = message.rpartition("\n\n")
    named = [match for line in ending.split("\n") if (match := _PLAN_LINE.fullmatch(line))]
    return (text, {match[2]: match[1] for match in named}) if len(named) == ending.count("\n") + 1 else (message, {})


@transaction
def apply_settings(session: Session, run_id: str, **given: object) -> None:
    stored = runs.get(run_id).settings
    settings = session.settings.for_run(stored)
    settings["values"] |= validate(given).model_dump(include=set(given))
    if settings != stored:
        runs.configure(run_id, settings=settings)


@transaction
def send(
    session: Session, agent_id: str, text: str, plan_ids: Sequence[str] = (), images: Sequence[Image] = ()
) -> None:
    """Steer an agent, answer its question, or open a new turn for it. It takes over the plans given.

    Until a plan's steps have ended, a message to its root is a note for them all.
    """
    agent = _not_discarded(agent_id)
    message = with_plans(text.strip(), plan_ids) or (ONLY_IMAGES if images else "")
    if not message:
        raise RetinueError("The message is empty.")
    for plan_id in plan_ids:
        plans.change(plan_id, owner_id=agent_id)
    if runs.is_finished(agent.run_id):
        apply_settings(session, agent.run_id)
    runs.send(agent_id, message, images)
    if Status(agent.status).settled and agent.reported_status != Status.COMPLETED:
        follow_plan(agent)
    session.follow(agent.run_id)


def retry(session: Session, agent_id: str, model: str | None = None) -> None:
    """Give a settled subagent's task a fresh start, on another model if one is named. A completed one is redone."""
    if reading.require(agent_id).status == Status.COMPLETED:
        from desktop_app.client.undo import redoing  # which a cancel has no time to load

        redoing.redo(session, agent_id, model=model)
    else:
        _retry(session, agent_id, model)


@transaction
def _retry(session: Session, agent_id: str, model: str | None) -> None:
    agent = settled_subagent(agent_id)
    apply_settings(session, agent.run_id)
    decisions.retry(agent, validate({"model": model}).model)
    follow_plan(agent)
    session.follow(agent.run_id)


@transaction
def mark_done(session: Session, agent_id: str) -> None:
    agent = settled_subagent(agent_id)
    if agent.reported_status != Status.COMPLETED:
        decisions.mark_done(agent, "A person marked this as done.")
        follow_plan(agent)
        session.follow(agent.run_id)


@transaction
def skip(session: Session, agent_id: str) -> None:
    """Go on without a step, which is stopped if it is at work. Its work stays on its own branch, and it stays open."""
    agent = _not_discarded(agent_id)
    if agent.parent_id is None or agent.judges or agent.removed:
        raise RetinueError(f"{agent.name} is not a step of its run. Name the step to skip.")
    if not decisions.skip(agent):
        raise RetinueError(f"{agent.name} has completed, so there is nothing to skip.")
    follow_plan(agent)
    session.follow(agent.run_id)


@transaction
def accept(session: Session, agent_id: str) -> None:
    """Merge work that a verifier rejected, as unverified. The steps that were skipped for it then run."""
    agent = settled_subagent(agent_id)
    if verifications.state_of(agent, verifications.latest(agent_id)) != VerificationState.REJECTED:
        raise RetinueError(f"{agent.name} has no rejected work to accept.")
    from desktop_app.workspace import locations  # which a cancel has no time to load

    branch = branches.of_run(runs.get(agent.run_id))
    apply_settings(session, agent.run_id)
    runs.accept(agent, locations.target_ref(branch, agent) if branch and agent.branch else "")
    follow_plan(agent)
    session.follow(agent.run_id)


def follow_plan(step: Agent) -> None:
    """Have a run in which a step was just reopened take up the edits that its plan has had since."""
    launch = launches.of_plan(step.run_id) if step.step_id else None
    if launch is None or launch.plan_id is None:
        return
    was_kept_current = step.node is not None and step.step_digest is not None and not step.reworded
    if not was_kept_current or launch.plan_version != plans.get(launch.plan_id).version:
        from desktop_app.store.steps import edits  # which a cancel has no time to load

        edits.follow(launch.plan_id)


def _not_discarded(agent_id: str) -> Agent:
    agent = reading.require(agent_id)
    if runs.get(agent.run_id).discarded:
        raise RetinueError("This run was discarded, so its agents have no files to work on. Start a new run.")
    return agent


def settled_subagent(agent_id: str) -> Agent:
    agent = _not_discarded(agent_id)
    if agent.parent_id is None or not Status(agent.status).settled:
        raise RetinueError(f"{agent.name} is not a subagent that has ended.")
    if agent.has_left:
        raise RetinueError(f"{agent.name} was taken out of the plan. Put its step back first.")
    return agent


def cancel(agent_id: str) -> int:
    """Cancel an agent and its subtree, with or without an engine. Return how many agents it stopped."""
    reading.require(agent_id)
    engines.note_dead_engine()
    stopped = transitions.cancel([agent_id], CANCELLED)
    _end_leftover_commands()
    return stopped


def cancel_launch(launch_id: str) -> int:
    """Remove a launch that has not fanned out, or cancel its children. Return how many it stopped."""
    engines.note_dead_engine()
    stopped = launches.cancel(launch_id, CANCELLED)
    _end_leftover_commands()
    return stopped


def _end_leftover_commands() -> None:
    """End a dead engine's commands, which would otherwise run on until the next one starts."""
    lock = engine_lock.acquire()
    if lock is not None:
        from desktop_app.workspace.process.cleanup import end_processes

        try:
            end_processes(folder_mark())
        finally:
            lock.release()


def pause(run_id: str) -> None:
    """Pause a run. Requests and commands in flight end first, and their results are kept."""
    if not runs.is_finished(run_id):
        runs.pause(run_id, Pause.PERSON, "A person paused it.")


@transaction
def resume(session: Session, run_id: str, *, yes: bool = False, **given: object) -> None:
    """Resume a run. `given` holds settings for this run alone, such as a higher `max_tokens`."""
    apply_settings(session, run_id, **given)
    if yes:
        runs.configure(run_id, grants_all=True)
    runs.resume(run_id)
    session.follow(run_id)


@transaction
def allow(session: Session, ask_id: str, *, for_run: bool = False) -> None:
    """Allow what is asked, and with `for_run` everything in its run that has the same prefix."""
    ask = asks.find_open(ask_id)
    if ask and ask.kind in (AskKind.COMMAND, AskKind.PERMISSION):
        asks.close(ask, AskState.ALLOWED)
        if for_run and ask.rights and ask.prefix:
            asks.allow_prefix(ask.run_id, ask.rights, ask.prefix)
        session.follow(ask.run_id)


@transaction
def answer(session: Session, ask_id: str, text: str) -> None:
    ask = asks.find_open(ask_id)
    if ask and ask.kind == AskKind.QUESTION:
        asks.close(ask, AskState.ALLOWED if text.strip() else AskState.DENIED, text.strip())
        session.follow(ask.run_id)


@transaction
def deny(session: Session, ask_id: str, reason: str = "") -> None:
    """Refuse a command, or leave a question for the agent to decide."""
    ask = asks.find_open(ask_id)
    if ask and ask.kind != AskKind.LAUNCH:
        asks.close(ask, AskState.DENIED, reason.strip())
        session.follow(ask.run_id)
