"""The folders in which a message's `@` paths are looked up."""

from dataclasses import dataclass
from pathlib import Path

from desktop_app.client.queries import reading
from desktop_app.client.session import Session
from desktop_app.config.settings import Settings
from desktop_app.store.db.tables import Agent, Branch, Tree
from desktop_app.store.git import branches, trees
from desktop_app.store.runs import runs
from desktop_app.workspace import locations
from desktop_app.workspace.files.access import FileAccess
from desktop_app.workspace.files.visibility import visibility_of


@dataclass(frozen=True, slots=True)
class Place:
    """What a message is for: a new run in a workspace, or one of its agents."""

    workspace: Path
    agent_id: str | None = None

    @classmethod
    def of_agent(cls, agent_id: str) -> "Place":
        return cls(Path(runs.get(reading.run_id_of(agent_id)).workspace), agent_id)


@dataclass(frozen=True, slots=True)
class Folder:
    files: FileAccess
    is_agents: bool  # if not, it is the person's checkout, and the agent's copy may differ


def workspace_files(session: Session, place: Place) -> FileAccess | None:
    """Open the person's own folder. Return None if this machine lacks it."""
    if not place.workspace.is_dir():
        return None
    hidden = [path for each in _settings(session, place) for path in visibility_of(each, place.workspace).unreadable]
    return FileAccess(place.workspace, hidden)


def folders(session: Session, place: Place) -> list[Folder]:
    """List the worktree with the agent's files, if there is one here, and then the person's own folder."""
    own = workspace_files(session, place)
    if own is None:
        return []
    agent = reading.require(place.agent_id) if place.agent_id else None
    branch = branches.of_run(runs.get(agent.run_id)) if agent else None
    if agent is None or branch is None:
        return [Folder(own, is_agents=True)]
    tree = _tree_for(branch, agent)
    worktree = locations.worktree(branch, tree.id) if tree else None
    if worktree is None or not worktree.folder.is_dir():
        return [Folder(own, is_agents=False)]
    top = worktree.repository.top
    hidden = [
        path
        for each in _settings(session, place)
        for path in visibility_of(each, place.workspace, checkout=top, worktree=worktree.path).unreadable
    ]
    return [Folder(FileAccess(worktree.folder, hidden), is_agents=True), Folder(own, is_agents=False)]


def _tree_for(branch: Branch, agent: Agent) -> Tree | None:
    """Find the agent's own worktree, or else a free one with the files that its next turn would start from."""
    held = trees.held_by(agent.id)
    if held is not None:
        return held if held.commit else None
    repository = locations.repository(branch)
    tip = repository.tip(locations.ref_of(branch, agent) or branch.ref)
    free = (tree for tree in trees.of_branch(branch.id) if tree.holder_id is None and tree.idle_commit)
    return next((tree for tree in free if tip and not repository.changes(tree.idle_commit or tip, tip)), None)


def _settings(session: Session, place: Place) -> list[Settings]:
    """List the settings whose hidden paths count: those of now, and those that the run started with."""
    stored = [runs.get(reading.run_id_of(place.agent_id)).settings] if place.agent_id else []
    return [session.settings, *map(Settings.of_run, stored)]
