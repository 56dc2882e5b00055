"""Starting a new run from an agent's history and files. The original is only read. These calls run git."""

import textwrap
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from desktop_app.client.forks import points
from desktop_app.client.forks.points import Point
from desktop_app.client.queries import reading
from desktop_app.client.session import Session
from desktop_app.common.errors import RetinueError
from desktop_app.config.endpoints import COMPATIBLE
from desktop_app.config.settings import Settings, validate
from desktop_app.domain.messages import Entry, EntryKind
from desktop_app.instructions import roles
from desktop_app.store.agents import entries
from desktop_app.store.db.database import transaction
from desktop_app.store.db.tables import Agent, Branch
from desktop_app.store.engines.node import here
from desktop_app.store.git import branches
from desktop_app.store.runs import forked_runs, runs, toolsets
from desktop_app.store.runs.forked_runs import NewBranch, NewFork
from desktop_app.workspace import locations
from desktop_app.workspace.git import mirror
from desktop_app.workspace.git.plumbing import commits
from desktop_app.workspace.process.environment import search_path_for

MOST_MODELS = 5
_NAME_LENGTH = 60


def fork(
    session: Session, agent_id: str, text: str, after: int | None = None, *, model: str | None = None, yes: bool = False
) -> str:
    """Start a run from the moment after an agent's Nth reply, by default its last, and return the run's ID.

    A root's fork is the new run's root. A subagent's is its one step, which is verified and checked as before.
    """
    text = text.strip()
    if not text:
        raise RetinueError("The message is empty. Say what the fork should do.")
    source, branch = _source(agent_id)
    point = points.after_reply(source, branch, after)
    told = Entry.of(EntryKind.NOTICE, roles.prompt("forked"), detail={"cause": forked_runs.FORKED, "source": source.id})
    point = replace(point, history=[*point.history, told, Entry.of(EntryKind.MESSAGE, text)])
    name = textwrap.shorten(text[: 4 * _NAME_LENGTH], _NAME_LENGTH, placeholder="…")
    name = name if name != "…" else " ".join(text[: _NAME_LENGTH - 1].split()) + "…"
    return _start(session, source, branch, point, {name: validate({"model": model}).model or source.model}, yes)[0]


def try_on(session: Session, agent_id: str, models: Sequence[str], *, yes: bool = False) -> list[str]:
    """Do a subagent's task again on each of these models, from the files that it started with. Return the runs' IDs."""
    source, branch = _source(agent_id)
    if source.parent_id is None or branch is None:
        raise RetinueError(f"{source.name} is not a step of a run in a git repository. Name the step to try.")
    chosen = list(dict.fromkeys(filter(None, (validate({"model": model.strip() or None}).model for model in models))))
    if not 1 <= len(chosen) <= MOST_MODELS:
        raise RetinueError(f"Name from 1 to {MOST_MODELS} models to try it on.")
    label = source.step_id or textwrap.shorten(source.name, _NAME_LENGTH // 2, placeholder="…")
    named: dict[str, str | None] = {f"{label} on {model.removeprefix(f'{COMPATIBLE}:')}": model for model in chosen}
    return _start(session, source, branch, points.before_work(source, branch), named, yes)


def number_of(agent_id: str, entry_id: int) -> int:
    """Give the number by which `fork` knows a reply."""
    return sum(entry.kind == EntryKind.REPLY and entry.id <= entry_id for entry in entries.history(agent_id))


def forked_agent_id(run_id: str) -> str:
    return forked_runs.forked_agent(run_id).id


def _source(agent_id: str) -> tuple[Agent, Branch | None]:
    source = reading.require(agent_id)
    run = runs.get(source.run_id)
    branch = branches.of_run(run)
    if source.judges is not None:
        raise RetinueError(f"{source.name} only judges or orders other work, so it cannot be forked. Fork a step.")
    if branch is None and source.writes:
        raise RetinueError(
            "This run has no branch, so a fork would change the same files. Forks need a run in a git repository."
        )
    home = branch.node if branch else reading.require(run.id).home or ""
    if home != here():
        raise RetinueError(f"This run's workspace is on {home}: fork it there.")
    if not Path(run.workspace).is_dir():
        raise RetinueError(f"The workspace {run.workspace} is gone.")
    if any(role.only or role.never for role in toolsets.of_run(run.id).roles_up_from(source)[1:]):
        raise RetinueError(f"{source.name} works within its parent's limits, which a fork would lack. Fork its parent.")
    return source, branch


def _start(
    session: Session, source: Agent, branch: Branch | None, point: Point, models: dict[str, str | None], yes: bool
) -> list[str]:
    """Start one fork for each name, on its model."""
    run = runs.get(source.run_id)
    settings = session.settings.for_run(run.settings)
    usable = Settings.of_run(settings).model_copy(update={"acp_agents": session.settings.acp_agents})
    for model in models.values():
        usable.require_model(model)
    columns = {
        "workspace": run.workspace,
        "settings": settings,
        "search_path": search_path_for(Path(run.workspace)),
        "project_instructions": run.project_instructions,
        "asks_to_launch": session.window,
        "grants_all": yes,
    }
    new_branches = _branches(branch, point, list(models)) if branch else [None] * len(models)
    forks = [
        NewFork(name, source, point.replies, point.history, model, new_branch, columns)
        for (name, model), new_branch in zip(models.items(), new_branches, strict=True)
    ]
    run_ids = _create(forks)
    for run_id in run_ids:
        session.follow(run_id)
    return run_ids


@transaction
def _create(forks: Sequence[NewFork]) -> list[str]:
    reading.require(forks[0].source.id)  # which may have been deleted meanwhile
    return [forked_runs.create(each) for each in forks]


def _branches(source: Branch, point: Point, titles: Sequence[str]) -> list[NewBranch | None]:
    """Describe a branch for each title. Each stands to the user's files as the source's did at that point."""
    assert point.commit and point.onto
    repository = locations.repository(source)
    git = repository.git
    first, *later = locations.starts_of(source)
    starts = [first, *(start for start in later if commits.is_ancestor(git, start.tracked, point.onto))]
    start = starts[-1].tracked
    # What was applied after that point is the user's now, so applying the fork must not take it back.
    base = commits.merge_base(git, source.base, point.onto) or start
    inherited = git.line("rev-list", point.commit, f"^{start}").split()
    taken = {*branches.names(), *(mirror.branch_names(repository, source.remote) if source.remote else ())}
    found: list[NewBranch | None] = []
    for title in titles:
        taken.add(name := repository.free_branch_name(title, taken))
        found.append(NewBranch(source, name, starts, base, point.onto, point.commit, inherited))
    return found
