"""Returns a conflict to its agent, and says whose work is on the other side."""

from collections.abc import Iterable, Mapping, Sequence

from desktop_app.common.threads import uninterrupted_thread
from desktop_app.domain.outcomes import Rebased, Stop
from desktop_app.engine.job import Job
from desktop_app.engine.merge import gates
from desktop_app.engine.merge.batches import MERGE_MESSAGE, Member
from desktop_app.store.db.tables import Agent, Branch
from desktop_app.store.git import authorship, merge_requests
from desktop_app.workspace import locations
from desktop_app.workspace.git import Repository
from desktop_app.workspace.git.plumbing import gc

_MOST_IN_A_MARKER = 3
_MOST_NAMED = 20


async def send_back(job: Job, branch: Branch, member: Member) -> Stop:
    repository = locations.repository(branch)
    rebased = member.rebased
    since = job.agent.origin or member.work.source
    by_file = await uninterrupted_thread(repository.commits_by_file, since, rebased.onto)
    others = _others(branch, by_file, rebased.conflicts)
    labels = f"yours: {job.agent.name}", _label(others)
    rebased = await uninterrupted_thread(_merge_with_labels, repository, member, labels)
    authorship.note_commits(job.run.id, [rebased.commit])
    fault = f"Work that was merged before yours has a conflict with it in: {', '.join(rebased.conflicts)}."
    if others:
        lines = [f"- {agent.name} (ID {agent.id}): {', '.join(paths)}" for agent, paths in others[-_MOST_NAMED:]]
        fault = "\n".join([f"{fault} It is the work of:", *lines, ""])
    return await gates.send_back_rebased(job, branch, gates.CONFLICT, f"{fault}\n{gates.RESOLVE}", rebased)


def _others(
    branch: Branch, by_file: Mapping[str, Sequence[str]], conflicts: Iterable[str]
) -> list[tuple[Agent, list[str]]]:
    """List the agents whose merges changed the paths in conflict, each with those paths."""
    # Where a file meets a folder, git moves the file to `name~side`.
    names = {name for path in conflicts for name in (path, path.rpartition("~")[0]) if name}
    folders = tuple(f"{name}/" for name in names)
    involved = {path: commits for path, commits in by_file.items() if path in names or path.startswith(folders)}
    authors = merge_requests.authors(branch.id, [commit for commits in involved.values() for commit in commits])
    found: dict[str, tuple[Agent, list[str]]] = {}
    for commit, agent in authors.items():
        paths = found.setdefault(agent.id, (agent, []))[1]
        paths += [path for path, commits in involved.items() if commit in commits and path not in paths]
    return list(found.values())


def _label(others: Sequence[tuple[Agent, list[str]]]) -> str:
    if not others:
        return "merged before yours"
    names = ", ".join(agent.name for agent, _ in others[-_MOST_IN_A_MARKER:])
    return f"merged before yours: {names}" + " and others" * (len(others) > _MOST_IN_A_MARKER)


def _merge_with_labels(repository: Repository, member: Member, labels: tuple[str, str]) -> Rebased:
    """Merge once more, now that it is known whom the markers should name."""
    work = member.work
    onto = member.rebased.onto
    with gc.paused(repository):
        merged = repository.merge(work.source, onto, MERGE_MESSAGE, base=work.agent.origin, labels=labels)
        repository.pin({f"agents/{work.agent.id}/merged": merged.commit})
    return Rebased(merged.commit, onto, merged.conflicts)
