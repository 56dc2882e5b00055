"""Sets the results of an agent and of its forks side by side. These calls run git."""

from collections.abc import Sequence
from dataclasses import dataclass

from desktop_app.client.queries import reading
from desktop_app.client.session import Session
from desktop_app.client.views import AgentView, Status
from desktop_app.common.errors import RetinueError
from desktop_app.store.agents import queries
from desktop_app.store.db.tables import Agent, Branch
from desktop_app.store.git import branches
from desktop_app.store.runs import forked_runs, runs
from desktop_app.workspace import locations
from desktop_app.workspace.git.merge import merging
from desktop_app.workspace.git.plumbing import commits, gc


@dataclass(frozen=True, slots=True)
class Work:
    commit: str  # of its files, on the same start as the others' wherever its changes apply to that
    files: int
    added: int
    removed: int


@dataclass(frozen=True, slots=True)
class Result:
    """What the original, or one fork, has come to."""

    name: str
    agent: AgentView
    model: str | None
    is_original: bool
    is_kept: bool  # its work took the original's place
    can_keep: bool
    work: Work | None  # None until it has started, and once it is discarded

    @property
    def run_id(self) -> str:
        return self.agent.run_id


def source_of(agent_id: str) -> str:
    """Find the agent whose forks to compare: this one if it has any, and otherwise the source of its run."""
    if forked_runs.of_source(agent_id):
        return agent_id
    agent = reading.require(agent_id)
    if fork := forked_runs.of_run(agent.run_id):
        return fork.source_id
    sources = {fork.source_id for fork in forked_runs.of_sources([agent_id])}
    if len(sources) != 1:
        raise RetinueError(f"{agent.name} has no forks." + " Name one of its steps that has." * bool(sources))
    return sources.pop()


def results(session: Session, source_id: str) -> list[Result]:
    """List an agent's result, unless it is deleted, and then those of its forks, oldest first."""
    source = queries.agent(source_id)
    forks = sorted(forked_runs.of_source(source_id), key=lambda fork: runs.get(fork.run_id).created_at)
    start = forks[0].tip if forks else None
    found = []
    if source is not None:
        view = reading.tree(session, source_id)
        model = view.model or reading.run(session, source.run_id).model
        found.append(Result("The original", view, model, True, False, False, _work(source, None, start)))
    has_place = source is not None and source.depth == 1 and not runs.get(source.run_id).discarded
    for fork in forks:
        agent = forked_runs.forked_agent(fork.run_id)
        run = reading.run(session, fork.run_id)
        work = _work(agent, fork.tip, start)
        can_keep = has_place and run.finished and agent.status == Status.COMPLETED and work is not None
        view = reading.tree(session, agent.id)
        found.append(Result(run.name, view, agent.model or run.model, False, fork.kept, can_keep, work))
    return found


def diff(left: Result, right: Result) -> str:
    """Give the patch that turns one result's files into the other's."""
    if left.work is None or right.work is None:
        raise RetinueError(f"{(right if left.work else left).name} has no files to compare.")
    branch = branches.of_run(runs.get(right.run_id))
    assert branch is not None
    return locations.repository(branch).diff(left.work.commit, right.work.commit)


def _work(agent: Agent, forked_at: str | None, start: str | None) -> Work | None:
    run = runs.get(agent.run_id)
    branch = branches.of_run(run)
    if branch is None or run.discarded or branch.discarded:
        return None
    repository = locations.repository(branch)
    tip = repository.tip(branch.ref)
    if tip is None:
        return None
    with gc.paused(repository):
        if agent.parent_id is None:
            old, new = branch.start, tip
        elif forked_at and agent.status == Status.COMPLETED:
            old, new = _on_one_start(branch, [(forked_at, tip)], start)
        else:
            old, new = _on_one_start(branch, locations.spans(branch, agent) or [(tip, tip)], start)
        changes = repository.changes(old, new)
    added = sum(file.added or 0 for file in changes)
    return Work(new, len(changes), added, sum(file.removed or 0 for file in changes))


def _on_one_start(branch: Branch, spans: Sequence[tuple[str, str]], start: str | None) -> tuple[str, str]:
    """Make a step's changes on the forks' start, so that the work of the steps beside it is no difference."""
    repository = locations.repository(branch)
    as_it_is = spans[0][0], spans[-1][1]
    if start is None or not commits.existing(repository.git, [start]):
        return as_it_is
    made = start
    for old, new in spans:
        picked = merging.Merged(new) if old == made else merging.pick(repository, old, new, made, "To compare")
        if picked.conflicts:
            return as_it_is
        made = picked.commit
    return start, made
