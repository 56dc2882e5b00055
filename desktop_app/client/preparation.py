"""What a workspace needs before agents work in it. These calls run git, so a window makes them off its thread."""

from collections.abc import Sequence
from pathlib import Path

from desktop_app.client.session import Session
from desktop_app.client.status import SANDBOX_OFF
from desktop_app.client.views import PlaceView, PreparationView
from desktop_app.errors import RetinueError
from desktop_app.settings import validate
from desktop_app.store import branches
from desktop_app.workspace import sandbox
from desktop_app.workspace.git import Repository
from desktop_app.workspace.preparation import propose

_KEYS = ("copy", "setup", "check", "check_at")


def describe(session: Session, workspace: Path) -> PlaceView:
    """Raises if the repository cannot be used, as during a merge."""
    repository = Repository.open(workspace.resolve())
    no_sandbox = sandbox.probe() if session.settings.sandbox else SANDBOX_OFF
    return PlaceView(repository is not None, repository.current_branch() if repository else None, no_sandbox)


def checked_out(workspace: Path) -> str | None:
    """The user's branch, if the workspace is in a repository that can be used."""
    try:
        repository = Repository.open(workspace.resolve())
        return repository.current_branch() if repository else None
    except RetinueError:
        return None


def earlier_branch(run_id: str) -> str | None:
    """That of the last run of the same plan. This run takes it over if it has work that was not applied."""
    branch = branches.of_earlier_run(run_id)
    return branch.name if branch and not branch.discarded else None


def offer(session: Session, workspace: Path) -> PreparationView:
    """The answers that were given for this workspace, or a proposal. The settings outrank both."""
    workspace = workspace.resolve()
    proposal, remembered = propose(workspace), branches.remembered(str(workspace))
    ticked = [each.path for each in proposal.copy if each.ticked]
    values = remembered or {"copy": ticked, "setup": proposal.setup, "check": proposal.check, "check_at": "merge"}
    fixed = frozenset(filter(session.settings.asked_for, _KEYS))
    values = values | {key: value for key, value in session.settings.model_dump().items() if key in fixed}
    copy = dict.fromkeys((each.path for each in proposal.copy), False) | dict.fromkeys(values["copy"] or (), True)
    return PreparationView(
        remembered is not None, copy, values["setup"] or "", values["check"] or "", values["check_at"], fixed
    )


def remember(workspace: Path, *, copy: Sequence[str], setup: str, check: str, check_at: str = "merge") -> None:
    """For the runs that start here from now on, from the command line too."""
    checked = validate({"copy": copy, "setup": setup, "check": check, "check_at": check_at}).model_dump(mode="json")
    branches.remember(str(workspace.resolve()), {key: checked[key] for key in _KEYS})
