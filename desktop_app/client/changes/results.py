"""What a parent's children changed, and another try for those that failed."""

import json
import posixpath
from collections import defaultdict
from collections.abc import Iterator, Sequence

from desktop_app.client.queries import reading
from desktop_app.client.runs import steering
from desktop_app.client.session import Session
from desktop_app.client.views import AgentView, Status
from desktop_app.store.agents import entries
from desktop_app.store.db.database import transaction
from desktop_app.store.db.tables import Branch, MergeRequest
from desktop_app.store.git import branches, merge_requests
from desktop_app.store.runs import runs
from desktop_app.workspace import locations

_WRITING_TOOLS = ("write_file", "edit_file")


@transaction
def retry_failed(session: Session, agent_ids: Sequence[str]) -> None:
    """Retry those that are still failed, all at once, so that their parent does not wake between two."""
    for agent_id in agent_ids:
        if reading.require(agent_id).status == Status.FAILED:
            steering.retry(session, agent_id)


def changed_files(agents: Sequence[AgentView]) -> dict[str, tuple[str, ...]]:
    """List the paths that subagents of one run changed, by agent ID. It may run git.

    With no branch to ask, only the file tools' writes are known, and not what a command did.
    """
    found: dict[str, set[str]] = {agent.id: set() for agent in agents}
    if writers := [agent for agent in agents if agent.writes]:
        run = runs.get(writers[0].run_id)
        branch = branches.of_run(run)
        for agent_id, path in _committed(branch, writers) if branch and not run.discarded else _written(writers):
            found[agent_id].add(path)
    return {agent_id: tuple(sorted(paths)) for agent_id, paths in found.items()}


def _committed(branch: Branch, agents: Sequence[AgentView]) -> Iterator[tuple[str, str]]:
    git = locations.repository(branch)
    by_ref: dict[str, list[MergeRequest]] = defaultdict(list)
    for merge in merge_requests.made_by([agent.id for agent in agents]):
        if merge.new != merge.old:
            by_ref[merge.ref].append(merge)
    for chain in by_ref.values():  # they follow one another, so one look at the history serves them all
        authors = {merge.new: merge.agent_id for merge in chain}
        for path, commits in git.commits_by_file(chain[0].old, chain[-1].new).items():
            yield from ((authors[commit], path) for commit in commits if commit in authors)
    for agent in (reading.require(agent.id) for agent in agents if agent.branch):
        for old, new in locations.spans(branch, agent)[-1:]:
            yield from ((agent.id, file.path) for file in git.changes(old, new))


def _written(agents: Sequence[AgentView]) -> Iterator[tuple[str, str]]:
    for agent_id, call in entries.successful_calls([agent.id for agent in agents]):
        path = json.loads(call.arguments).get("path") if call.name in _WRITING_TOOLS else None
        if isinstance(path, str):
            yield agent_id, posixpath.normpath(path)
