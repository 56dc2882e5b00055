"""Whose each commit on a run's branch is, and which later work stands on it."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager

from desktop_app.client.changes import applying, review
from desktop_app.client.plans import progress
from desktop_app.common.errors import RetinueError
from desktop_app.domain.statuses import UndoKind
from desktop_app.store.agents import queries
from desktop_app.store.db.tables import Agent, Branch, MergeRequest
from desktop_app.store.git import authorship, branches, merge_requests
from desktop_app.store.undo import records
from desktop_app.store.undo.effects import Effects
from desktop_app.workspace import free_worktrees, locations, run_branch, undo_moves
from desktop_app.workspace.git.merge import reverting, undoing
from desktop_app.workspace.git.plumbing import gc


class ConflictError(RetinueError):
    """Other work on the branch is in the way, so nothing was changed."""

    def __init__(self, reason: str, names: Collection[str], paths: Collection[str]) -> None:
        named = "".join(f"\n  {name}" for name in names)
        super().__init__(f"Nothing was changed, since {reason} in {_some(sorted(paths))}{':' if names else '.'}{named}")


class History:
    """A run's branch at one moment."""

    def __init__(self, branch: Branch) -> None:
        self.branch = branch
        self.repository = locations.repository(branch)
        self.tip = run_branch.require_tip(branch)
        git = self.repository.git
        since = locations.starts_of(branch)[0].tracked
        oldest_first = reversed(reverting.parents_by_commit(git, [self.tip], [since]))
        self._places = {commit: place for place, commit in enumerate(oldest_first)}
        self.reverts = reverting.reverts(git, [self.tip], since)
        self.standing = reverting.standing(git, [self.tip], since)
        self._merges = [merge for merge in merge_requests.made_on(branch.id, branch.ref) if merge.new != merge.old]
        self.drops = {drop.new: drop for drop in records.drops(branch.id) if drop.new not in self.reverts}
        self._authors = {merge.new: merge.agent_id for merge in self._merges}
        self._owners = {agent_id: top_level(queries.get(agent_id)) for agent_id in set(self._authors.values())}

    def owner(self, commit: str) -> Agent | None:
        """Find the root's child whose work a commit is. What was dropped from that work alone counts as part of it."""
        if commit in self._authors:
            return self._owners[self._authors[commit]]
        trimmed = records.effects_of(self.drops[commit]).trimmed if commit in self.drops else []
        return self._owners.get(trimmed[0]) if len(trimmed) == 1 else None

    def merges_of(self, agent_ids: Collection[str]) -> list[MergeRequest]:
        return [merge for merge in self._merges if self._owners[merge.agent_id].id in agent_ids]

    def commits_of(self, agent_ids: Collection[str]) -> dict[str, Agent]:
        """List the commits with these agents' work that the branch has, oldest first, each with its owner."""
        for merge in self.merges_of(agent_ids):
            if merge.new not in self._places and reverting.has_change(self.repository, self.tip, merge.old, merge.new):
                name = self._owners[merge.agent_id].name
                raise RetinueError(f"{self.branch.name} was rewritten, so {name} has no commit of its own to take out.")
        known = sorted(self.standing & {*self._authors, *self.drops}, key=self._places.__getitem__)
        return {commit: owner for commit in known if (owner := self.owner(commit)) and owner.id in agent_ids}

    def names(self, commits: Sequence[str]) -> list[str]:
        """Name the work in these commits for a person."""
        authors = merge_requests.authors(self.branch.id, commits)
        of_agents = authorship.commits_of(branches.run_ids(self.branch.id))

        def name(commit: str) -> str:
            if commit in authors:
                return authors[commit].name
            subject = undoing.message_of(self.repository.git, commit).partition("\n")[0]
            whose = "The" if commit in of_agents and commit not in self.drops else "Your"
            return f'{whose} commit {commit[:8]}, "{subject}"'

        return list(dict.fromkeys(map(name, commits)))

    def changing(self, paths: Collection[str], since: str) -> list[str]:
        """Name the work after a commit that changed any of these paths."""
        return self.names(undoing.changing(self.repository.git, self.tip, since, paths))

    def move(self, agent: Agent, kind: UndoKind, new: str, effects: Effects, path: str | None = None) -> None:
        """Move the branch to a commit, and bring the run's agents and its plan's progress in line."""
        run_branch.refuse_if_checked_out(self.branch, self.branch.ref)
        if not undo_moves.carry_out(self.branch, agent, kind, (self.tip, new), effects, path):
            raise RetinueError(f"Nothing was changed, since other work has just reached {self.branch.name}. Try again.")
        progress.refresh_branch(self.branch.id)


@contextmanager
def of_run(agent_id: str) -> Iterator[History]:
    """Read the branch of an agent's run, with a person's edits saved. New commits last until the block ends."""
    branch = applying.at_home(review.live_branch(agent_id))
    undo_moves.finish_pending(branch)
    free_worktrees.save_all_edits(branch)
    with gc.paused(locations.repository(branch)):
        yield History(branch)


def top_level(agent: Agent) -> Agent:
    """Find the root's child that an agent is, or is beneath."""
    while agent.depth > 1 and agent.parent_id:
        agent = queries.get(agent.parent_id)
    return agent


def refuse_if_done_since(step: Agent) -> None:
    """Refuse to bring back a step that a later run of its plan has taken on."""
    plan_ids = [launch.plan_id for launch in queries.launches_of(step.run_id) if launch.id == step.launch_id]
    for other in queries.step_agents(plan_ids[0]) if step.step_digest and plan_ids[0] else ():
        is_same_step = (other.step_id, other.step_digest) == (step.step_id, step.step_digest)
        if is_same_step and other.run_id != step.run_id and queries.get(other.id).created_at > step.created_at:
            raise RetinueError(f"{step.name} has been run again since, in the run {other.run_id}.")


def _some(paths: Sequence[str], most: int = 5) -> str:
    return ", ".join(paths[:most]) + f" and {len(paths) - most:,} more" * (len(paths) > most)
