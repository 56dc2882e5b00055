"""Where a run's branches, worktrees and scratch files are. Calls into git block."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from desktop_app.common import paths
from desktop_app.domain.statuses import LaunchState
from desktop_app.store.agents import launches, queries
from desktop_app.store.db.tables import Agent, Branch, Run
from desktop_app.store.engines.node import here
from desktop_app.store.git import merge_requests
from desktop_app.workspace import trash
from desktop_app.workspace.git import Repository, Worktree
from desktop_app.workspace.git.mirror import Mirror, clone_at
from desktop_app.workspace.git.plain_folder import Recording
from desktop_app.workspace.git.plumbing import disk
from desktop_app.workspace.git.plumbing.location import Start
from desktop_app.workspace.git.worktrees.registration import short_digest


def repository(branch: Branch) -> Repository:
    """Give the user's repository, or on another machine of a cluster with a remote, that machine's own clone."""
    starts = starts_of(branch)
    users = replace(
        Repository.from_record(branch.repository), branch_id=branch.id, starts=starts, filters=tuple(branch.filters)
    )
    if branch.remote is None:
        return users
    fields = vars(users)
    if branch.node != here():
        clone = clone_at(_clone_folder(branch.remote), users.prefix, branch.start)
        fields = fields | {"top": clone.top, "git_dir": clone.git_dir, "checkout_git_dir": clone.git_dir}
        fields["starts"] = tuple(Start(start.tracked, None) for start in starts)  # untracked files stay at home
    return Mirror(**fields, url=branch.remote, branch_ref=branch.ref)


def starts_of(branch: Branch) -> tuple[Start, ...]:
    return tuple(Start(*start) for start in branch.untracked) or (Start(branch.start, None),)


def recording(run: Run) -> Recording:
    """Give the record of a run in a plain folder."""
    return Recording(Path(run.workspace), paths.data_folder() / "folders", run.id, own_data())


def own_data() -> tuple[Path, ...]:
    return paths.data_folder().resolve(), paths.config_file().resolve()


def _clone_folder(url: str) -> Path:
    return paths.data_folder() / "clones" / short_digest(url)


def worktree(branch: Branch, tree_id: str) -> Worktree:
    return Worktree(repository(branch), worktrees_folder(branch.id) / tree_id, rescue_folder(branch.id))


def worktrees_folder(branch_id: str) -> Path:
    return paths.data_folder() / "worktrees" / branch_id


def rescue_folder(branch_id: str) -> Path:
    """Give the folder for files that were in a worktree, and that no commit could hold."""
    return paths.data_folder() / "rescued" / branch_id


def ref_of(branch: Branch, agent: Agent) -> str | None:
    if agent.parent_id is None:
        return branch.ref
    return f"refs/heads/{agent.branch}" if agent.branch else None


def parent_waiting_for(agent: Agent) -> Agent | None:
    if agent.parent_id and agent.launch_id and launches.get(agent.launch_id).state == LaunchState.RUNNING:
        return queries.agent(agent.parent_id)
    return None


def target_ref(branch: Branch, agent: Agent) -> str:
    """Find the ref that an agent's work goes to: its parent's, or the run's once its parent no longer waits."""
    parent = parent_waiting_for(agent)
    return (parent and ref_of(branch, parent)) or branch.ref


def new_branch_name(branch: Branch, agent: Agent) -> str:
    return f"{branch.name}--{agent.id[:8]}" + (f"-{agent.turn}" if agent.turn > 1 else "")


def edits_prefix(branch: Branch) -> str:
    """Give the start of the branches for a person's edits that could not join the run's."""
    return f"{branch.ref}--your-edits-"


def kept_ref(branch: Branch, agent: Agent) -> str:
    """Name the ref that keeps a merged agent's own commits, and so its children's, from git's garbage collection."""
    return f"refs/retinue/{branch.id}/{agent.id}-{agent.turn}"


def all_refs(branch: Branch) -> list[str]:
    git = repository(branch)
    return [*git.refs(f"{branch.ref}--"), *git.refs(f"refs/retinue/{branch.id}/"), branch.ref]


def spans(branch: Branch, agent: Agent) -> list[tuple[str, str]]:
    """List the pairs of commits between which an agent's work lies. A root's is the whole run's."""
    ref = ref_of(branch, agent)
    tip = agent.incoming or (repository(branch).tip(ref) if ref else None)
    start = branch.start if agent.parent_id is None else agent.origin
    merged = [(merge.old, merge.new) for merge in merge_requests.made_by([agent.id])]
    return merged + ([(start, tip)] if start and tip else [])


def scratch(run_id: str, *parts: str) -> Path:
    return paths.data_folder().joinpath("scratch", run_id, *parts)


def outside_home(run_id: str) -> Path:
    """Give the folder in which a root's outside program keeps its conversation."""
    return paths.data_folder() / "outside" / run_id


def remove_outside_home(run_id: str) -> None:
    with suppress(OSError):
        disk.delete(outside_home(run_id))


def remove_scratch(run_id: str, *parts: str) -> None:
    with suppress(OSError):
        if parts:
            disk.delete(scratch(run_id, *parts))
        else:  # with the run's cache, which is large
            trash.put([scratch(run_id)])
