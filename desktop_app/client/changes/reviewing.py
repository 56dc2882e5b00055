"""One look at an agent's changes for a review: the diffs, what has been viewed, and the threads. This runs git."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from desktop_app.client.changes import comments, diffs, review
from desktop_app.client.changes.comments import Thread
from desktop_app.client.changes.diffs import FileDiff
from desktop_app.client.queries import reading
from desktop_app.client.views import FileView, WorkView
from desktop_app.domain.messages import clean_text
from desktop_app.store.git import reviews
from desktop_app.workspace.git import GitError


@dataclass(frozen=True, slots=True)
class ReviewedFile:
    listed: FileView
    diff: FileDiff
    is_viewed: bool
    since: FileDiff | None  # what has changed in it since it was viewed, if it has


@dataclass(frozen=True, slots=True)
class PlacedThread:
    thread: Thread
    file: FileDiff | None  # None if its file is no longer among the changes
    line: int | None  # in that diff
    is_outdated: bool  # its line has changed since
    changes: Mapping[int, Sequence[FileDiff]] = field(default_factory=dict)  # that answered it, by comment ID


@dataclass(frozen=True, slots=True)
class Review:
    agent_id: str
    run_id: str
    work: WorkView | None
    files: Sequence[ReviewedFile] = ()
    threads: Sequence[PlacedThread] = ()
    unsent: int = 0  # comments, in the whole run


def read(agent_id: str, work: WorkView | None = None) -> Review:
    """Read an agent's changes as they are now, or as `work` has them."""
    run_id = reading.run_id_of(agent_id)
    work = work or review.work(agent_id)
    if work is None or work.discarded:
        return Review(agent_id, run_id, work)
    files = list(_files(agent_id, run_id, work))
    threads = comments.threads(run_id)
    unsent = sum(not comment.is_sent for thread in threads for comment in thread.comments)
    latest = {clean_text(file.diff.path): file.diff for file in files}
    own = [each for each in threads if agent_id in (run_id, each.comments[0].agent_id)]
    return Review(
        agent_id, run_id, work, files, [_placed(agent_id, each, latest.get(each.path)) for each in own], unsent
    )


def mark_viewed(run_id: str, file: FileDiff, viewed: bool) -> None:
    reviews.mark_viewed(run_id, *file.key, file.new if viewed else None)


def _files(agent_id: str, run_id: str, work: WorkView) -> Iterator[ReviewedFile]:
    listed = {(file.old, file.new, file.path): file for file in work.files}
    spans = dict.fromkeys(key[:2] for key in listed)
    found = [file for span in spans for file in diffs.between(agent_id, *span) if (*span, file.path) in listed]
    marks = reviews.viewed(run_id)
    viewed = {(mark.path, mark.before, mark.after) for mark in marks}
    last_seen = {(mark.path, mark.before): mark.commit for mark in marks}
    stale: dict[tuple[str, str], list[FileDiff]] = defaultdict(list)
    for file in found:
        path = clean_text(file.path)
        if (path, file.before, file.after) not in viewed and (commit := last_seen.get((path, file.before))):
            stale[commit, file.new].append(file)
    since: dict[FileDiff, FileDiff | None] = {}
    for span, changed in stale.items():
        newer = _compared(agent_id, *span, [file.path for file in changed])
        since |= {file: newer.get(file.path) for file in changed}
    for file in found:
        is_viewed = (clean_text(file.path), file.before, file.after) in viewed
        yield ReviewedFile(listed[file.old, file.new, file.path], file, is_viewed, since.get(file))


def _placed(agent_id: str, thread: Thread, file: FileDiff | None) -> PlacedThread:
    changes = {}
    for comment in thread.comments:
        if comment.change:
            changes[comment.id] = list(_compared(agent_id, *comment.change, []).values())
    line = thread.place.line
    if file is None or line is None:
        return PlacedThread(thread, file, None, file is None, changes)
    moved = _compared(agent_id, thread.commit, file.old if thread.place.removed else file.new, [file.path])
    line, is_same = diffs.follow_line(moved[file.path], line) if file.path in moved else (line, True)
    return PlacedThread(thread, file, line, not is_same, changes)


def _compared(agent_id: str, old: str, new: str, paths: Sequence[str]) -> Mapping[str, FileDiff]:
    with suppress(GitError):  # a commit that has left the branch may have been collected
        return diffs.of_paths(agent_id, old, new, paths)
    return {}
