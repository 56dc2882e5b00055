"""Having a model split a plan into steps. It works in a run of its own, and a person approves its text."""

from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path

from desktop_app.client.plans import plans as plan_texts
from desktop_app.client.plans import steps
from desktop_app.client.queries import reading
from desktop_app.client.runs import starting, steering
from desktop_app.client.session import Session
from desktop_app.common.errors import RetinueError
from desktop_app.domain.statuses import Status
from desktop_app.instructions import roles, split_request
from desktop_app.plans import Outline, PlanError
from desktop_app.store.agents import models, queries, transitions
from desktop_app.store.db.database import snapshot, transaction
from desktop_app.store.runs import plans, runs, splits
from desktop_app.store.runs.splits import Split
from desktop_app.workspace.process.environment import search_path_for

_NO_MODEL = "An outside agent cannot be kept to reading. Set verify_model, which then splits the plan."


class SplitState(Enum):
    UNDER_WAY = auto()
    PAUSED = auto()
    PROPOSED = auto()
    OUTDATED = auto()  # the plan has changed since
    FAILED = auto()


@dataclass(frozen=True, slots=True)
class SplitView:
    plan_id: str
    run_id: str | None  # None once the run is deleted
    state: SplitState
    version: int  # that was asked about
    text: str | None
    remark: str  # the model's own summary, or the reason for a pause or a failure


def ask(session: Session, plan_id: str, wish: str = "") -> str:
    """Start a run that proposes a new text for the plan, in place of any earlier one. Return its ID."""
    plan = plans.get(plan_id)
    text = plan_texts.text(plan_id, plan.version)
    if len(text) > split_request.LONGEST_PLAN:
        raise RetinueError(f"A model splits a plan of up to {split_request.LONGEST_PLAN:,} characters.")
    if plan.workspace is None:
        raise RetinueError("This plan has no workspace yet. Press Run to give it one, and then split it.")
    model = session.settings.order_model(None)
    if model is None and session.settings.model:
        raise RetinueError(_NO_MODEL)
    session.settings.require_model(model)
    try:
        outline = steps.outline(plan_id, version=plan.version)
    except PlanError as error:
        outline = Outline(plan.title, "none", (), (str(error),))
    finished = steps.completed(plan_id, outline.steps)
    digests = [steps.digest(step) for step in outline.steps if step.done or step.id in finished]
    prompt = steering.with_plans(split_request.prompt(text, outline, finished, wish), [plan_id])
    workspace = starting.check_workspace(Path(plan.workspace))
    run_id = _start(session, plan_id, workspace, prompt, model, Split("", plan.version, digests))
    session.follow(run_id)
    return run_id


@transaction
def _start(session: Session, plan_id: str, workspace: Path, prompt: str, model: str | None, asked: Split) -> str:
    discard(plan_id)
    root = runs.create(
        name=f"Split “{plans.get(plan_id).title}”",
        role=roles.SPLITTER.name,
        tools=roles.SPLITTER.tools,
        prompt=prompt,
        workspace=str(workspace),
        settings=session.settings.for_run(),
        search_path=search_path_for(workspace),
        asks_to_launch=session.window,
        grants_all=False,
        allows_network=False,
        project_instructions="",
    )
    if model and model != session.settings.model:
        models.assign(root.id, [root.id], model)
    splits.keep(plan_id, Split(root.id, asked.version, asked.finished))
    return root.id


@snapshot
def view(session: Session, plan_id: str) -> SplitView | None:
    split = splits.of_plan(plan_id)
    if split is None:
        return None
    root = queries.agent(split.run_id)
    remark = ""
    if root and not Status(root.status).settled:
        run = reading.run(session, root.id)
        state = SplitState.PAUSED if run.pause else SplitState.UNDER_WAY
        remark = run.reason or ""
    elif split.text is not None:
        state = SplitState.PROPOSED if plans.get(plan_id).version == split.version else SplitState.OUTDATED
        remark = (root and root.result) or ""
    elif root and root.status != Status.CANCELLED:
        state = SplitState.FAILED
        remark = root.error or root.result or ""
    else:
        return None
    return SplitView(plan_id, root.id if root else None, state, split.version, split.text, remark)


def approve(seen: SplitView) -> int:
    """Save the text that a person has looked over as a new version, and return its number."""
    assert seen.text is not None
    plan_texts.parse_ahead(seen.plan_id, seen.text)
    return _approve(seen.plan_id, seen.version, seen.text)


@transaction
def _approve(plan_id: str, version: int, text: str) -> int:
    discard(plan_id)
    return plan_texts.save(plan_id, text, over=version, author=f"{roles.SPLITTER.name}, for {plan_texts.person()}")


@transaction
def discard(plan_id: str) -> None:
    """Forget a plan's split, and stop its model if that is still at work."""
    if split := splits.of_plan(plan_id):
        if runs.find(split.run_id):
            transitions.cancel([split.run_id], steering.CANCELLED)
            runs.configure(split.run_id, archived=True)
        splits.keep(plan_id, None)
