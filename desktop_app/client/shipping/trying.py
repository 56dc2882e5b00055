"""Lets a person try a run's result before anything is applied."""

import os
import subprocess
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path

from desktop_app.client.queries import reading
from desktop_app.client.shipping import committing
from desktop_app.common.errors import RetinueError
from desktop_app.config.settings import Settings
from desktop_app.store.db.database import transaction
from desktop_app.store.db.tables import Branch, Run
from desktop_app.store.git import branches, checks
from desktop_app.store.runs import runs
from desktop_app.workspace import free_worktrees, locations, run_branch
from desktop_app.workspace.git.worktrees.worktree import Worktree
from desktop_app.workspace.shipping import desktop, own_programs, worktrees
from desktop_app.workspace.shipping.worktrees import Progress, no_progress

_NOT_FOUND = 127  # as a shell has them
_CANNOT_RUN = 126
_BY_SIGNAL = 128
_stopped: set[str] = set()  # the branches whose latest check a person has ended, so that it says nothing


@dataclass(frozen=True, slots=True)
class Place:
    folder: Path
    search_path: str
    setup_failure: str | None = None
    worktree: Worktree | None = None  # None in a plain folder, where the result is in the user's own files


@dataclass(frozen=True, slots=True)
class Checked:
    passed: bool
    output: str


class CommandError(RetinueError):
    def __init__(self, sentence: str, status: int) -> None:
        super().__init__(sentence)
        self.status = status


def prepare(agent_id: str, progress: Progress = no_progress) -> Place:
    """Give a folder with the run's result, after `copy` and `setup`. What the person changes there joins the run."""
    run = runs.get(reading.run_id_of(agent_id))
    if run.branch_id is None and not run.discarded:
        if not run.prepared and not runs.is_finished(run.id):
            raise RetinueError("This run has not started, so there is nothing to try.")
        return Place(Path(run.workspace), run.search_path)
    run, branch = committing.at_home(agent_id)
    commands, failure = worktrees.for_person(branch, run, progress)
    return Place(commands.worktree.folder, commands.search_path(), failure, commands.worktree)


def run_command(place: Place, arguments: Sequence[str]) -> int:
    """Run a person's command on their own terminal, and return its exit status. Files that it makes join no run."""
    with place.worktree.outputs.expected() if place.worktree else nullcontext():
        return _run(place, arguments)


def _run(place: Place, arguments: Sequence[str]) -> int:
    environment = own_programs.environment() | {"PATH": place.search_path, "PWD": str(place.folder)}
    if place.worktree:  # an environment that is active in their shell has their checkout's code installed
        environment.pop("VIRTUAL_ENV", None)
    try:
        process = subprocess.Popen(arguments, cwd=place.folder, env=environment)
    except OSError as error:
        status = _NOT_FOUND if isinstance(error, FileNotFoundError) else _CANNOT_RUN
        hint = " For a shell's syntax, use: sh -c '...'" * (len(arguments[0].split()) > 1)
        raise CommandError(
            f"Cannot run {arguments[0]} in {place.folder}: {os.strerror(error.errno or 0)}.{hint}", status
        ) from None
    while process.returncode is None:
        try:
            process.wait()
        except KeyboardInterrupt:
            continue  # the command has had it too, and decides
    return process.returncode if process.returncode >= 0 else _BY_SIGNAL - process.returncode


def keep_changes(agent_id: str, place: Place) -> tuple[list[str], list[str]]:
    """Add the edits in the folder to the run. List their files, and those that commands made, which stay out of it."""
    if place.worktree is None or not place.worktree.is_complete():  # an apply or a discard has taken the folder
        return [], []
    _, branch = committing.at_home(agent_id)
    before = run_branch.require_tip(branch)
    free_worktrees.save_all_edits(branch)
    edited = locations.repository(branch).changes(before, run_branch.require_tip(branch))
    outputs = place.worktree.outputs.names() - {file.path for file in edited}
    return [file.path for file in edited], sorted(outputs)


def check_command(agent_id: str) -> str | None:
    """Give the check that can be run again on the run's branch."""
    run = runs.get(reading.run_id_of(agent_id))
    return Settings.of_run(run.settings).check or None if run.branch_id else None


def check(agent_id: str, progress: Progress = no_progress) -> Checked:
    """Run the project's check on the result as it is now, as the run would. Nothing that it changes is kept."""
    run, branch = committing.at_home(agent_id)
    command = check_command(agent_id)
    if command is None:
        raise RetinueError("This run has no check. Name a command of your own to try.")
    free_worktrees.save_all_edits(branch)
    tip = run_branch.require_tip(branch)
    _stopped.discard(branch.id)
    with worktrees.borrowed(branch, run, tip, progress) as commands:
        progress(f"Running check: {command}")
        passed, output = commands.run_own("check", command)
    checked = Checked(passed, f"$ {command}\n{output}")
    if branch.id not in _stopped and run_branch.require_tip(branch) == tip:
        _record(run, branch, tip, checked)
    return checked


@transaction
def _record(run: Run, branch: Branch, tip: str, checked: Checked) -> None:
    if not branches.is_in_use(branch.id):
        checks.record_of_result(run.id, tip, checked.passed, checked.output)
        if checked.passed:
            branches.change(branch.id, checked=tip)


def stop_check(agent_id: str) -> None:
    """End the command that `check` is running, which then returns."""
    run, branch = committing.at_home(agent_id)
    _stopped.add(branch.id)
    worktrees.interrupt_borrower(branch, run)


open_terminal = desktop.open_terminal
open_editor = desktop.open_editor
open_folder = desktop.open_folder
