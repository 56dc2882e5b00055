"""Collects the facts about an agent's work that need no model: its diff, its files and its signals."""

from dataclasses import dataclass

from desktop_app.common.threads import uninterrupted_thread
from desktop_app.domain.verification import ChangedFile, Signal, Submission
from desktop_app.engine.calls.context import ToolContext
from desktop_app.engine.job import Job
from desktop_app.signals import find_signals
from desktop_app.workspace import locations
from desktop_app.workspace.git import Repository

_DIFF_BYTES = 2_000_000  # that are read for signals


@dataclass(frozen=True, slots=True)
class Evidence:
    work: Submission
    diff: str = ""  # less the files that agents may not read
    signals: tuple[Signal, ...] = ()  # less those that would quote such a file


def repository_of(job: Job) -> Repository:
    return locations.repository(job.branch) if job.branch else locations.recording(job.run).repository


async def collect(job: Job, reply_id: int, claim: str, span: tuple[str, str] | None, task: str) -> Evidence:
    """Read the work between two commits. With no `span`, what changed is not known."""
    if span is None:
        return Evidence(Submission(reply_id, claim, None, None, (), ()))
    files: tuple[ChangedFile, ...] = ()
    diff = ""
    if span[0] != span[1]:
        files, diff = await uninterrupted_thread(_read, repository_of(job), *span)
    signals = tuple(find_signals(diff, task=task, check=job.settings.check))
    visible = await ToolContext(job).without_hidden(diff) if diff else ""
    shown = signals
    if visible != diff:
        shown = tuple(each for each in find_signals(visible, task=task, check=job.settings.check) if each in signals)
    return Evidence(Submission(reply_id, claim, *span, files, signals), visible, shown)


def _read(repository: Repository, base: str, commit: str) -> tuple[tuple[ChangedFile, ...], str]:
    files = tuple(ChangedFile(file.path, file.added, file.removed) for file in repository.changes(base, commit))
    return files, repository.diff(base, commit, limit=_DIFF_BYTES) if files else ""
