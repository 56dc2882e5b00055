"""What a workspace needs before agents work in it. These calls run git, so a window makes them off its thread."""

import os
from collections.abc import Sequence
from pathlib import Path

from desktop_app.client.queries.status import SANDBOX_OFF
from desktop_app.client.session import Session
from desktop_app.client.views import PlaceView, PreparationView
from desktop_app.common.errors import RetinueError
from desktop_app.config.settings import validate
from desktop_app.store.git import branches
from desktop_app.workspace import locations, sandbox
from desktop_app.workspace.git import Repository
from desktop_app.workspace.git.plain_folder import obstacle_to_recording
from desktop_app.workspace.git.plumbing import disk
from desktop_app.workspace.git.snapshots import untracked_files
from desktop_app.workspace.project import propose

_KEYS = ("copy", "setup", "check", "check_at")


def describe(session: Session, workspace: Path) -> PlaceView:
    """Describe where a run would work. Raise if the repository cannot be used, as during a merge."""
    repository = Repository.open(workspace.resolve())
    no_sandbox = sandbox.probe() if session.settings.sandbox else SANDBOX_OFF
    if repository is None:
        return PlaceView(
            False, None, no_sandbox, unrecorded=obstacle_to_recording(workspace.resolve(), locations.own_data())
        )
    return PlaceView(True, repository.current_branch(), no_sandbox, tuple(untracked_files(repository)))


def untracked_paths(workspace: Path, typed: Sequence[Path]) -> list[str]:
    """Turn paths that a person typed into the names, from the repository's top, of untracked files or their folders."""
    repository = Repository.open(workspace.resolve()) if typed else None
    if repository is None:
        return []
    untracked = untracked_files(repository)
    names = []
    for path in typed:
        absolute = Path(os.path.normpath(workspace.resolve() / path.expanduser()))
        absolute = absolute.parent.resolve() / absolute.name
        if not absolute.is_relative_to(repository.top) or not os.path.lexists(absolute):
            raise RetinueError(f"There is no {path} in the repository at {repository.top}, so it cannot be included.")
        name = "/".join(absolute.relative_to(repository.top).parts)
        is_ignored = name and repository.git.run("check-ignore", "--", name, accept=(0, 1))
        if is_ignored and not any(disk.is_within(file, [name]) for file in untracked):
            raise RetinueError(
                f"Git ignores {path}, so it cannot go on the branch. The setting copy gives it to agents."
            )
        names.append(name)
    return names


def checked_out(workspace: Path) -> str | None:
    """Return the user's branch, if the workspace is in a repository that can be used."""
    try:
        repository = Repository.open(workspace.resolve())
        return repository.current_branch() if repository else None
    except RetinueError:
        return None


def earlier_branch(run_id: str) -> str | None:
    """Return the branch of the plan's last run. This run takes it over if it has work that was not applied."""
    branch = branches.of_earlier_run(run_id)
    return branch.name if branch and not branch.discarded else None


def offer(session: Session, workspace: Path) -> PreparationView:
    """Return the answers that were given for this workspace, or a proposal. The settings outrank both."""
    workspace = workspace.resolve()
    proposal = propose(workspace)
    remembered = branches.remembered(str(workspace))
    ticked = [each.path for each in proposal.copy if each.ticked]
    values = remembered or {"copy": ticked, "setup": proposal.setup, "check": proposal.check, "check_at": "merge"}
    fixed = frozenset(filter(session.settings.asked_for, _KEYS))
    values = values | {key: value for key, value in session.settings.model_dump().items() if key in fixed}
    copy = dict.fromkeys((each.path for each in proposal.copy), False) | dict.fromkeys(values["copy"] or (), True)
    return PreparationView(
        remembered is not None, copy, values["setup"] or "", values["check"] or "", values["check_at"], fixed
    )


def remember(workspace: Path, *, copy: Sequence[str], setup: str, check: str, check_at: str = "merge") -> None:
    """Store the answers for the runs that start in this workspace from now on, from the command line too."""
    checked = validate({"copy": copy, "setup": setup, "check": check, "check_at": check_at}).model_dump(mode="json")
    branches.remember(str(workspace.resolve()), {key: checked[key] for key in _KEYS})
