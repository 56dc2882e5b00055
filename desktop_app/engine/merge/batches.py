"""Puts the work that waits for one ref in a line of commits, one for each agent, so that one check covers it all."""

import hashlib
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from desktop_app.common.threads import uninterrupted_thread
from desktop_app.domain.outcomes import Rebased
from desktop_app.engine.job import Job
from desktop_app.engine.merge import reports
from desktop_app.store.agents import queries, verifications
from desktop_app.store.db.tables import Agent, Branch, MergeRequest
from desktop_app.store.engines.node import here
from desktop_app.store.git import authorship, merge_requests
from desktop_app.store.git.merge_requests import Landing
from desktop_app.workspace import locations
from desktop_app.workspace.git import Repository, untracked
from desktop_app.workspace.git.plumbing import commits, gc

MOST_IN_A_BATCH = 32
MERGE_MESSAGE = "Bring in the other agents' work"
_MESSAGE_LENGTH = 4000


@dataclass(frozen=True, slots=True)
class Work:
    """An agent's work, as it waits in the queue."""

    request: MergeRequest
    agent: Agent
    source: str  # the tip of the agent's own branch


@dataclass(frozen=True, slots=True)
class Member:
    """An agent's work, on top of all that is before it in a batch."""

    work: Work
    rebased: Rebased  # what goes back to the agent if anything is wrong
    commit: str  # what lands otherwise
    content: str  # a digest of the check and that commit's files. Unlike a commit's ID, it is the same at each making

    @property
    def landing(self) -> Landing:
        return Landing(self.work.request.id, self.work.source, self.rebased.onto, self.commit)


def check_at_merge(job: Job) -> str:
    """Give the command that work must pass before it lands. It is empty if there is none."""
    return (job.settings.check or "") if job.settings.check_at == "merge" else ""


def is_as_judged(agent: Agent, source: str) -> bool:
    """Tell whether an agent's branch is still what was judged. A person may have committed on it since."""
    judged = verifications.latest(agent.id)
    return not (judged and judged.commit and judged.turn == agent.turn and judged.commit != source)


async def start(job: Job, branch: Branch, work: Work, onto: str) -> Member:
    """Bring the ref's tip into the work of the agent whose turn it is."""
    repository = locations.repository(branch)

    def rebase() -> Member:
        with gc.paused(repository):
            leader = _member(repository, work, onto, check_at_merge(job))
            _pin(repository, work.agent, merged=leader.rebased.commit, squashed=leader.commit)
        return leader

    leader = await uninterrupted_thread(rebase)
    if leader.rebased.commit not in (work.source, onto):
        authorship.note_commits(job.run.id, [leader.rebased.commit])
    return leader


async def extend(job: Job, branch: Branch, leader: Member, tried: Collection[str]) -> list[Member]:
    """Add the work that waits behind the leader's, up to the first content that has been `tried`.

    Work that conflicts with the line, or adds nothing to it, is left for its own turn.
    """
    waiting = merge_requests.behind(leader.work.request, MOST_IN_A_BATCH - 1)
    if not waiting or leader.content in tried:
        return [leader]
    repository = locations.repository(branch)
    tips = await uninterrupted_thread(repository.refs, f"{branch.ref}--")
    followers = []
    for request in waiting:
        agent = queries.get(request.agent_id)
        source = tips.get(locations.ref_of(branch, agent) or "")
        if source and is_as_judged(agent, source) and not _needs_its_own_machine(branch, agent):
            followers.append(Work(request, agent, source))
    return await uninterrupted_thread(_line_up, repository, leader, followers, check_at_merge(job), tried)


def _needs_its_own_machine(branch: Branch, agent: Agent) -> bool:
    """Tell whether work was done among the user's untracked files, which never reach this machine."""
    lacks_them = branch.remote and branch.node != here() and any(each.untracked for each in locations.starts_of(branch))
    return bool(lacks_them) and agent.home == branch.node


def _line_up(
    repository: Repository, leader: Member, followers: Sequence[Work], command: str, tried: Collection[str]
) -> list[Member]:
    batch = [leader]
    with gc.paused(repository):
        for work in followers:
            member = _member(repository, work, batch[-1].commit, command)
            if member.commit != batch[-1].commit:
                batch.append(member)
            if batch[-1].content in tried:
                break
        _pin(repository, leader.work.agent, squashed=batch[-1].commit)
    return batch


def _member(repository: Repository, work: Work, onto: str, command: str) -> Member:
    merged = repository.merge(work.source, onto, MERGE_MESSAGE, base=work.agent.origin)
    message = f"{work.agent.name}\n\n{reports.for_commit(work.request.result or '')[:_MESSAGE_LENGTH]}"
    commit = onto if merged.conflicts else repository.squash(merged.commit, onto, message)
    content = _content(repository, commit, command) if command else ""
    return Member(work, Rebased(merged.commit, onto, merged.conflicts), commit, content)


def _content(repository: Repository, commit: str, command: str) -> str:
    # Deleting an untracked file changes no tree, only the claims.
    parts = [command, *commits.trees_of(repository.git, commit), *sorted(untracked.claimed(repository, commit))]
    return hashlib.sha256("\0".join(parts).encode(errors="backslashreplace")).hexdigest()[:32]


def _pin(repository: Repository, agent: Agent, **named: str) -> None:
    repository.pin({f"agents/{agent.id}/{name}": commit for name, commit in named.items()})
