"""Starting a run, and approving its launches."""

import dataclasses
import textwrap
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from desktop_app.client.plans import ordering, progress, steps
from desktop_app.client.plans import plans as plan_texts
from desktop_app.client.plans.ordering import OrderChoice
from desktop_app.client.plans.plans import PlanText
from desktop_app.client.queries import reading
from desktop_app.client.runs import steering
from desktop_app.client.session import Session
from desktop_app.client.setup import briefing
from desktop_app.client.setup.roles import names as role_names
from desktop_app.common.errors import RetinueError
from desktop_app.config.settings import Settings, validate
from desktop_app.domain.agents import Child
from desktop_app.domain.messages import Entry, EntryKind, Image
from desktop_app.domain.statuses import LaunchKind, LaunchState, Pause
from desktop_app.instructions import roles
from desktop_app.plans import PlanError
from desktop_app.store.agents import entries, launches, models, queries, transitions
from desktop_app.store.db.database import transaction
from desktop_app.store.runs import plans, runs
from desktop_app.store.steps import edits, holds, notes
from desktop_app.workspace.git import Repository
from desktop_app.workspace.process.environment import search_path_for

_NAME_LENGTH = 60
_IMAGES_OF_A_PLAN = "These images came with the plan."


class UnreadablePlanError(PlanError):
    def __init__(self, plan: PlanText, error: PlanError) -> None:
        self.plan = plan
        super().__init__(f"{plan.file_name or plan.title}: {error}")


@dataclass(frozen=True, slots=True)
class OpenedPlans:
    """What came of `open_plans`. With neither a run nor an error, the plans need a prompt."""

    plan_ids: list[str]
    run_id: str | None = None
    error: str | None = None
    unreadable_id: str | None = None  # the plan that the error is about


@dataclass(frozen=True, slots=True)
class LaunchChoice:
    """What a person changed before approving. `chosen`, `prompts`, `parallel` and `models` apply to a plan's steps."""

    role: str | None = None
    model: str | None = None
    chosen: Collection[str] | None = None  # step IDs; by default, the steps that remain
    prompts: Mapping[str, str] = field(default_factory=dict)  # by step ID
    parallel: bool = False
    network: bool = False  # for every sandboxed command in the run that asks for it
    models: Mapping[str, str] = field(default_factory=dict)  # by step ID
    efforts: Mapping[str, str] = field(default_factory=dict)  # by step ID
    included: Sequence[str] = ()  # untracked paths that go on the branch, from the top of the repository
    order: OrderChoice = field(default_factory=OrderChoice)


def leading_plan(plan_ids: Sequence[str], *, parallel: bool = False) -> str | None:
    """Find the plan whose steps run when these are started with no prompt. With None, they go to the orchestrator."""
    position = _leading_position([plan_texts.stored_text(plan_id) for plan_id in plan_ids], parallel)
    return None if position is None else plan_ids[position]


def _leading_position(texts: Sequence[PlanText], parallel: bool) -> int | None:
    task_lists = [position for position, plan in enumerate(texts) if plan.is_task_list]
    with_steps = [position for position in task_lists or range(len(texts)) if _has_steps(texts[position], parallel)]
    return with_steps[0] if len(with_steps) == 1 else None


def _has_steps(plan: PlanText, parallel: bool) -> bool:
    try:
        return bool(steps.parse(plan.text, plan.file_name, parallel).steps)
    except PlanError as error:
        raise UnreadablePlanError(plan, error) from None


def check_workspace(workspace: Path) -> Path:
    if not workspace.is_dir():
        raise RetinueError(f"The workspace {workspace} is not a folder.")
    return workspace.resolve()


def open_plans(session: Session, workspace: Path, source: Sequence[Path] | str) -> OpenedPlans:
    """Store dropped files or a pasted text, with a run of their steps that awaits approval, in one transaction.

    Plans with no steps, or with steps that cannot be read, are stored with no run. A file whose run is under way
    steers that run.
    Reading, parsing and git come first, so that they never hold the database's lock.
    """
    workspace = check_workspace(workspace)
    texts = plan_texts.read(source, workspace)
    try:
        lead = _leading_position(texts, parallel=False)
    except UnreadablePlanError as error:
        plan_ids = plan_texts.store(texts, workspace)
        return OpenedPlans(plan_ids, error=str(error), unreadable_id=plan_ids[texts.index(error.plan)])
    if lead is None:
        return OpenedPlans(plan_texts.store(texts, workspace))
    known = texts[lead].source and plans.from_file(str(workspace), str(texts[lead].source))
    launch = edits.steered_launch(known.id) if known else None
    if launch and reading.run(session, launch.run_id).pause in (None, Pause.PERSON):
        return OpenedPlans(plan_texts.store(texts, workspace), launch.run_id)
    if known:
        progress.refresh(known.id)
    plan_ids, run_id = _store_with_run(session, workspace, texts, lead, briefing.instructions(session, workspace).text)
    if not runs.is_finished(run_id):
        session.follow(run_id)
    return OpenedPlans(plan_ids, run_id)


@transaction
def _store_with_run(
    session: Session, workspace: Path, texts: Sequence[PlanText], lead: int, instructions: str
) -> tuple[list[str], str]:
    plan_ids = plan_texts.store(texts, workspace)
    columns = {"grants_all": False, "allows_network": False, "included": [], "project_instructions": instructions}
    return plan_ids, _create(session, workspace, plan_ids, "", plan_ids[lead], roles.ORCHESTRATOR, False, columns)


def start_steps(session: Session, workspace: Path, plan_ids: Sequence[str]) -> str | None:
    """Start a run of stored plans' steps and return its ID. Return None if the plans need a prompt."""
    return start_run(session, workspace, plan_ids=plan_ids) if leading_plan(plan_ids) else None


def start_run(
    session: Session,
    workspace: Path,
    *,
    plan_ids: Sequence[str] = (),
    prompt: str = "",
    plan_first: bool = False,
    parallel: bool = False,
    yes: bool = False,
    network: bool = False,
    included: Sequence[str] = (),
    images: Sequence[Image] = (),
    model: str | None = None,
    held: Collection[str] = (),
) -> str:
    """Create a run and return its ID. `model` is for its root, in place of the setting.

    In a window, a plan's steps wait for `approve_launch`, and need no model until then. `held` has the IDs of steps
    that start only when they are released.
    """
    workspace = check_workspace(workspace)
    if images and not plan_ids and not prompt.strip():
        prompt = steering.ONLY_IMAGES
    if not plan_ids and not prompt.strip():
        raise RetinueError("There is nothing to do: give a plan or a prompt.")
    lead = None if prompt.strip() or plan_first else leading_plan(plan_ids, parallel=parallel)
    role = roles.PLANNER if plan_first else roles.ORCHESTRATOR
    if not plan_first and not (lead and session.window):
        Repository.open(workspace)  # says what stands in the way, such as a merge in progress
    if lead:
        progress.refresh(lead)
    if unknown := set(held) - set(steps.remaining(lead, parallel=parallel) if lead and held else ()):
        raise RetinueError(f"The run has no open step {', '.join(sorted(unknown))} to hold.")
    instructions = briefing.instructions(session, workspace).text
    columns = {
        "grants_all": yes,
        "allows_network": network,
        "included": list(included),
        "project_instructions": instructions,
    }
    run_id = _create(session, workspace, plan_ids, prompt.strip(), lead, role, parallel, columns, images, model, held)
    if not runs.is_finished(run_id):
        session.follow(run_id)
    return run_id


@transaction
def _create(
    session: Session,
    workspace: Path,
    plan_ids: Sequence[str],
    prompt: str,
    lead: str | None,
    role: str,
    parallel: bool,
    columns: Mapping[str, object],
    images: Sequence[Image] = (),
    model: str | None = None,
    held: Collection[str] = (),
) -> str:
    titles = {plan_id: plans.get(plan_id).title for plan_id in plan_ids}
    name = _name(prompt) if prompt and len(titles) != 1 else titles[lead or plan_ids[0]]
    if not prompt:
        prompt = f'Run the plan "{titles[lead]}".' if lead else "Read what follows, and carry it out."
    earlier = [launch for plan_id in plan_ids for launch in queries.step_launches(plan_id)]
    replaced = [launch for launch in earlier if runs.is_unstarted(launch.run_id)]
    carried = [note for launch in replaced for note in notes.of_run(launch.run_id)]
    held = {*held, *(step_id for launch in replaced if launch.plan_id == lead for step_id in launch.holds)}
    for launch in replaced:
        runs.delete(launch.run_id)
    root = runs.create(
        name=name,
        role=role,
        tools=roles.BUILT_IN[role].tools,
        prompt=steering.with_plans(prompt, plan_ids),
        workspace=str(workspace),
        settings=session.settings.for_run(),
        search_path=search_path_for(workspace),
        asks_to_launch=session.window,
        **columns,
    )
    for plan_id in plan_ids:
        plans.change(plan_id, owner_id=root.id, workspace=plans.get(plan_id).workspace or str(workspace))
    if lead is None:
        session.settings.require_model()
        if images:
            entries.insert(root.id, Entry.of(EntryKind.PROMPT, root.prompt, images=images))
        if model:
            models.assign(root.id, [root.id], model)
        return root.id
    if images:
        notes.add(root.id, _IMAGES_OF_A_PLAN, images)
    children = steps.children(lead, workspace, parallel=parallel)
    launch_id = launches.create_for_plan(root, lead, children, ask=session.window)
    edits.begin(launches.get(launch_id))
    holds.set_ahead(launches.get(launch_id), held)
    notes.restore(root.id, carried)
    if children and not session.window:
        session.settings.require_model()
        _supersede(session, lead, root.id)
        ordering.give_order(launch_id, children, parallel, OrderChoice())
    return root.id


def _name(prompt: str) -> str:
    line = prompt.splitlines()[0][: 2 * _NAME_LENGTH]
    words = textwrap.shorten(line, _NAME_LENGTH, placeholder="…")
    return words if words != "…" else line[: _NAME_LENGTH - 1] + "…"


def _supersede(session: Session, plan_id: str, run_id: str) -> None:
    """Cancel the paused runs of this plan, and raise if one is still working: no two runs may do the same steps."""
    for launch in queries.step_launches(plan_id):
        if launch.run_id == run_id or launch.state not in transitions.OPEN_LAUNCH:
            continue
        _refuse_if_working(session, launch.run_id)
        transitions.cancel([launch.run_id], "A newer run of the same plan took over.")


def refuse_running_files(session: Session, texts: Sequence[PlanText], workspace: Path) -> None:
    """Raise if a run is working on one of these files. Storing them first would steer it."""
    for text in texts:
        known = plans.from_file(str(workspace.resolve()), str(text.source))
        launch = edits.steered_launch(known.id) if known else None
        if launch is not None and launch.state in transitions.OPEN_LAUNCH:
            _refuse_if_working(session, launch.run_id, " To have it follow the edited file, use retinue steer.")


def _refuse_if_working(session: Session, run_id: str, advice: str = "") -> None:
    run = reading.run(session, run_id)
    if run.pause is None or run.busy:
        raise RetinueError(f"The run {run.id} is still working on this plan: let it end, or cancel it.{advice}")


def approve_launch(session: Session, launch_id: str, choice: LaunchChoice | None = None) -> None:
    """Approve a launch that is waiting. A plan's steps are read again, from its current text."""
    choice = choice or LaunchChoice()
    choice = dataclasses.replace(choice, model=validate({"model": choice.model}).model)
    launch = launches.get(launch_id)
    run = runs.get(launch.run_id)
    if choice.role not in (None, *role_names(Path(run.workspace))):
        raise RetinueError(f"There is no role {choice.role}.")
    if not run.prepared:
        Repository.open(Path(run.workspace))
        # The card shows the files as they are now, and they may have changed since the plan was dropped.
        runs.configure(run.id, project_instructions=briefing.instructions(session, Path(run.workspace)).text)
    if launch.kind == LaunchKind.PLAN and launch.plan_id:
        progress.refresh(launch.plan_id)
    session.follow(_approve(session, launch_id, choice))


@transaction
def _approve(session: Session, launch_id: str, choice: LaunchChoice) -> str:
    launch = launches.get(launch_id)
    if launch.state != LaunchState.APPROVAL:
        return launch.run_id
    steering.apply_settings(session, launch.run_id)
    run = runs.get(launch.run_id)
    settings = Settings.of_run(run.settings)
    for model in {choice.model or settings.model, *choice.models.values()}:
        settings.model_copy(update={"model": model, "acp_agents": session.settings.acp_agents}).require_model()
    children: list[Child]
    if launch.kind == LaunchKind.PLAN and launch.plan_id:
        children = steps.children(
            launch.plan_id,
            Path(run.workspace),
            parallel=choice.parallel,
            chosen=choice.chosen,
            prompts=choice.prompts,
            role=choice.role or roles.WORKER,
            model=choice.model,
        )
        children = [
            dataclasses.replace(
                c, model=choice.models.get(c.step_id or "", c.model), effort=choice.efforts.get(c.step_id or "")
            )
            for c in children
        ]
        if not children:
            raise RetinueError("No step is chosen, so there is nothing to run.")
        _supersede(session, launch.plan_id, launch.run_id)
        edits.begin(launch, choice.model)
        children = ordering.give_order(launch_id, children, choice.parallel, choice.order)
    else:
        children = [
            dataclasses.replace(child, role=choice.role or child.role, model=choice.model or child.model)
            for child in launch.children
        ]
    if launch.plan_id:
        plans.change(launch.plan_id, launch_settings={"approved": True, "role": choice.role, "model": choice.model})
    if choice.network:
        runs.configure(launch.run_id, allows_network=True)
    if choice.included:
        runs.configure(launch.run_id, included=list(choice.included))
    launches.approve(launch_id, children)
    return launch.run_id


@transaction
def decline_launch(session: Session, launch_id: str, reason: str = "") -> None:
    launch = launches.get(launch_id)
    if launch.state != LaunchState.APPROVAL:
        return
    if launch.plan_id:
        plans.change(launch.plan_id, launch_settings=plans.get(launch.plan_id).launch_settings | {"approved": False})
    launches.decline(launch_id, reason.strip())
    session.follow(launch.run_id)


@transaction
def relocate(session: Session, run_id: str, workspace: Path) -> str:
    """Move a run that awaits its first approval to another workspace. Returns its new ID."""
    owned = plans.owned_by(run_id)
    workspace = workspace.resolve()
    carried = notes.of_run(run_id)
    launch = launches.of_plan(run_id)
    if not runs.delete_unstarted(run_id):
        raise RetinueError("A run that has started keeps its workspace.")
    plan_ids = []
    for stored in owned:
        known_there = stored.source and plans.from_file(str(workspace), stored.source)
        if stored.source and (known_there or queries.step_agents(stored.id)):  # progress belongs to a workspace
            plan_ids += plan_texts.import_files([Path(stored.source)], workspace)
        else:
            plans.change(stored.id, workspace=str(workspace))
            plan_ids.append(stored.id)
    moved_id = start_run(session, workspace, plan_ids=plan_ids)
    notes.restore(moved_id, carried)
    if launch and (moved := launches.of_plan(moved_id)):
        holds.set_ahead(moved, launch.holds)
    return moved_id
