"""Drops one file's changes, or one hunk, from a run's branch."""

from desktop_app.client.changes import diffs, review
from desktop_app.client.changes.diffs import FileDiff, Hunk
from desktop_app.client.queries import reading
from desktop_app.client.undo import history
from desktop_app.client.undo.history import ConflictError, History
from desktop_app.common.errors import RetinueError
from desktop_app.domain.statuses import UndoKind
from desktop_app.store.db.tables import Agent
from desktop_app.store.git import merge_requests
from desktop_app.store.undo.effects import Effects
from desktop_app.workspace.git.merge import reverting, undoing


def find(agent_id: str, path: str) -> FileDiff:
    """Find an agent's change to a file, by its path from the top of the repository. Of several, give the latest."""
    listed = [file for file in review.require_work(agent_id).files if file.path == path]
    if not listed:
        raise RetinueError(f"{reading.require(agent_id).name} has no change to {path}.")
    return next(file for file in diffs.between(agent_id, listed[-1].old, listed[-1].new) if file.path == path)


def drop(agent_id: str, file: FileDiff, hunk: Hunk | None = None) -> None:
    """Take a change that an agent's diff shows off the branch. Raise ConflictError if later work stands on it."""
    agent = reading.require(agent_id)
    what = f"a hunk of {file.path}" if hunk else f"the changes to {file.path}"
    with history.of_run(agent_id) as branch:
        repository = branch.repository
        step = history.top_level(agent)
        if agent.parent_id is not None and not _is_merged(branch, agent, step, file):
            raise RetinueError(f"This work of {agent.name} is not on the run's branch, so there is nothing to drop.")
        paths = file.old_path or file.path, file.path
        if hunk:
            without = undoing.without_hunk(repository, file.old, file.new, paths, (hunk.old_range, hunk.new_range))
        else:
            without = undoing.without_file(repository, file.old, file.new, paths)
        message = f"Drop {' '.join(what.split())}\n\n{reverting.DROPS}"
        dropped = undoing.repeat(repository, file.new, without, branch.tip, message)
        if dropped.conflicts:
            names = branch.changing(dropped.conflicts, file.new)
            raise ConflictError("later work stands on this change", names, dropped.conflicts)
        if not repository.changes(branch.tip, dropped.commit):
            raise RetinueError("The run's branch no longer has this change.")
        trimmed = [step.id] if agent.parent_id else _authors(branch, file, hunk)
        branch.move(
            agent, UndoKind.HUNK if hunk else UndoKind.FILE, dropped.commit, Effects(trimmed=trimmed), file.path
        )


def _is_merged(branch: History, agent: Agent, step: Agent, file: FileDiff) -> bool:
    """Tell whether a diff is of work that has reached the run's branch, by itself or as part of its step."""
    is_merged = bool(merge_requests.made_by([agent.id])) and not (agent.branch and file.old == agent.origin)
    return is_merged and bool(branch.commits_of([step.id]))


def _authors(branch: History, file: FileDiff, hunk: Hunk | None) -> list[str]:
    """List the IDs of the steps whose work a change in the whole run's diff is."""
    commits = branch.repository.commits_by_file(file.old, file.new).get(file.path, [])
    if hunk and not any(line.startswith("-") for line in hunk.lines):  # who removed a line is not known
        written = branch.repository.blame(file.old, file.new, file.path)
        marks = [line[0] for line in hunk.lines if line[0] in " +"]
        added = [number for number, mark in zip(hunk.new_range, marks, strict=True) if mark == "+"]
        commits = [written[number] for number in added if number in written]
    owners = [branch.owner(commit) for commit in commits if commit in branch.standing]
    return list(dict.fromkeys(owner.id for owner in owners if owner))
