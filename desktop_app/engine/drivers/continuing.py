"""Starts a step from the conversation of the one that it continues, so that it reads nothing twice."""

from desktop_app.common.threads import uninterrupted_thread
from desktop_app.domain.messages import Entry, EntryKind
from desktop_app.domain.outcomes import CONTINUE, Outcome
from desktop_app.domain.statuses import Status
from desktop_app.engine.conversation import Conversation, size
from desktop_app.engine.drivers import acp, conversing
from desktop_app.engine.drivers.model import requests
from desktop_app.engine.job import Job
from desktop_app.engine.verification import evidence
from desktop_app.instructions import roles
from desktop_app.store.agents import entries, forks, queries, verifications
from desktop_app.store.db.tables import Agent
from desktop_app.workspace.git import GitError

MOST_TOKENS = 40_000  # of a history that is continued, since every later request carries it
_SHARE_OF_WINDOW = 1 / 3
_MOST_FILES = 60
_TOLD = "continues"
_UNKNOWN = "Files may have changed since, so read one again before you rely on it."


async def take_conversation(job: Job) -> None:
    """Decide whether a step that is about to start continues another, or starts afresh."""
    if job.agent.step_id is None or job.conversation.prompt is not None:
        return
    fork = forks.of_agent(job.agent.id)
    if fork is None or fork.entry_id:
        return
    source = next((agent for agent in queries.prerequisites(job.agent.id) if agent.id == fork.source_id), None)
    entry_id = await _last_entry_to_share(job, source) if source and _is_alike(job, source) else None
    forks.decide(job.lease, entry_id)
    del job.conversation  # so that it is read again


def _is_alike(job: Job, source: Agent) -> bool:
    """Tell whether a step's work is merged, and its requests began as this agent's will."""
    agent = job.agent
    is_merged = source.status == Status.COMPLETED and source.branch is None and not source.lost
    has_same_model = (source.model or job.settings.model) == job.model and not acp.is_program(job.model)
    return is_merged and has_same_model and (source.role, source.tools) == (agent.role, agent.tools)


async def _last_entry_to_share(job: Job, source: Agent) -> int | None:
    own = entries.history(source.id)
    conversation = Conversation(own, forks.shared_histories(source.id))
    if not conversing.is_final(conversation.answer):  # a person marked it as done
        return None
    window = await requests.window_of(job)
    room = min(MOST_TOKENS, window * _SHARE_OF_WINDOW) if window else MOST_TOKENS
    tokens = sum(map(size, conversation.sent)) * conversation.tokens_per_character
    return own[-1].id if tokens <= room else None


async def tell_changes(job: Job) -> Outcome | None:
    """Tell a step, once it has its files, whose conversation it continues and what has changed since."""
    if not job.conversation.shared or _TOLD in job.conversation.reminded_at:
        return None
    fork = forks.of_agent(job.agent.id)
    assert fork is not None
    source = queries.get(fork.source_id)
    with job.excused():
        changed = await _changed_since(job, source)
    text = roles.prompt("continued", source=source.name, changes=_UNKNOWN if changed is None else _listed(changed))
    job.record(Entry.of(EntryKind.NOTICE, text, detail={"cause": _TOLD, "source": source.id, "name": source.name}))
    return CONTINUE


async def _changed_since(job: Job, source: Agent) -> list[str] | None:
    """List the files that differ from those which the source last saw. Return None if that cannot be told."""
    if job.branch is not None:
        old = next((entry.commit for entry in reversed(job.conversation.shared) if entry.kind == EntryKind.REPLY), None)
        new = job.tree.commit if job.tree else None
    else:
        judged = verifications.latest(source.id)
        old = judged.commit if judged else None
        new = await job.services.recordings.snapshot(job.run) if old else None
    if not old or not new:
        return None
    repository = evidence.repository_of(job)
    try:
        changes = await uninterrupted_thread(repository.changes, old, new)
    except GitError:  # the older commit is on another machine
        return None
    paths = (path for change in changes for path in (change.old_path, change.path) if path)
    prefix = f"{repository.prefix.rstrip('/')}/".lstrip("/")
    return sorted({path.removeprefix(prefix) for path in paths if path.startswith(prefix)})


def _listed(paths: list[str]) -> str:
    if not paths:
        return "No file has changed since."
    lines = [f"- {path}" for path in paths[:_MOST_FILES]]
    lines += [f"- and {len(paths) - _MOST_FILES} more"] * (len(paths) > _MOST_FILES)
    return "\n".join(["These files have changed since. Read one again before you rely on it:", *lines])
