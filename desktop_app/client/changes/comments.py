"""Comments on a diff: collected, sent together, and answered by the agents that wrote the lines."""

import json
import posixpath
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from desktop_app.client.changes import review
from desktop_app.client.changes.diffs import FileDiff
from desktop_app.client.queries import reading, transcripts
from desktop_app.client.runs import steering
from desktop_app.client.session import Session
from desktop_app.client.views import EntryKind, FileView, Status
from desktop_app.common.errors import RetinueError
from desktop_app.store.agents import asks, entries, transitions, turns, verifications
from desktop_app.store.db.database import snapshot, transaction
from desktop_app.store.db.tables import Agent, Comment
from desktop_app.store.git import merge_requests, reviews
from desktop_app.store.runs import runs
from desktop_app.store.steps import notes

_QUOTED_LINES = 40
_QUOTED_LENGTH = 500
_WRITING_TOOLS = ("write_file", "edit_file")


class Place(NamedTuple):
    """What a comment is about: lines that end with `line`, or with no line the whole file."""

    line: int | None = None
    removed: bool = False  # the number is the old file's
    quote: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class CommentView:
    id: int
    text: str
    agent_id: str
    agent_name: str
    is_sent: bool
    answer: str | None = None
    status: Status | None = None  # of the turn that answers it, once that has settled
    error: str | None = None
    change: tuple[str, str] | None = None  # the commits between which that turn's work lies
    is_superseded: bool = False  # its agent has since been undone, or has started afresh


@dataclass(frozen=True, slots=True)
class Thread:
    id: int  # its first comment's
    path: str
    commit: str  # that has the line under its number
    place: Place
    comments: tuple[CommentView, ...]


def add(agent_id: str, listed: FileView, file: FileDiff, place: Place, text: str) -> None:
    """Keep a comment for the agent that wrote the line, until `send`. This runs git."""
    run_id = reading.run_id_of(agent_id)
    if runs.get(run_id).branch_id is None:
        author_id = _last_writer(run_id, file.path)
    else:
        author_id = review.author_of_line(agent_id, listed, None if place.removed else place.line)
    quote = "\n".join(line.removesuffix("\r")[:_QUOTED_LENGTH] for line in place.quote[-_QUOTED_LINES:])
    where = {"commit": file.old if place.removed else file.new, "line": place.line, "removed": place.removed}
    reviews.add_comment(run_id, agent_id=author_id, path=file.path, quote=quote, text=_words(text), **where)


@transaction
def reply(run_id: str, thread_id: int, text: str) -> None:
    first = next(comment for comment in reviews.comments(run_id) if comment.id == thread_id)
    same = {name: getattr(first, name) for name in ("agent_id", "commit", "path", "line", "removed", "quote")}
    reviews.add_comment(run_id, thread_id=thread_id, text=_words(text), **same)


def reword(run_id: str, comment_id: int, text: str) -> None:
    """Change a comment that has not been sent. With no text, remove it."""
    reviews.reword_comment(run_id, comment_id, text.strip())


@transaction
def send(session: Session, run_id: str) -> dict[str, int]:
    """Send every collected comment, as one message for each agent. Return how many went to each, by its name."""
    by_agent: dict[str, list[Comment]] = defaultdict(list)
    for comment in reviews.comments(run_id):
        if comment.turn is None:
            by_agent[comment.agent_id].append(comment)
    sent: dict[str, int] = defaultdict(int)
    # The root first: once a step is reopened, a message to the root would be a note for the steps.
    for agent_id in sorted(by_agent, key=lambda each: each != run_id):
        agent = reading.require(agent_id)
        last = [entry.id for entry in entries.latest(agent_id, 1)]
        message = _message(by_agent[agent_id])
        if any(ask.agent_id == agent_id for ask in asks.open_asks(run_id)) and not notes.are_taken_by(agent):
            transitions.queue_message(agent, EntryKind.MESSAGE, message)  # it is no answer to the agent's question
        else:
            steering.send(session, agent_id, message)
        reviews.note_sent(
            [each.id for each in by_agent[agent_id]], reading.require(agent_id).turn, max(last, default=0)
        )
        sent[agent.name] += len(by_agent[agent_id])
    return sent


@snapshot
def threads(run_id: str) -> list[Thread]:
    by_thread: dict[int, list[Comment]] = defaultdict(list)
    for comment in reviews.comments(run_id):
        by_thread[comment.thread_id or comment.id].append(comment)
    return [
        Thread(
            thread_id,
            first.path,
            first.commit,
            Place(first.line, first.removed, tuple(first.quote.split("\n")) if first.line else ()),
            tuple(map(_view, (first, *later))),
        )
        for thread_id, (first, *later) in by_thread.items()
    ]


def _words(text: str) -> str:
    if not text.strip():
        raise RetinueError("The comment is empty.")
    return text.strip()


def _last_writer(run_id: str, path: str) -> str:
    """Find who last wrote a file of a plain folder. What a command did is not known, and so counts as the root's."""
    agent_ids = [agent.id for agent in Agent.select(Agent.id).where(Agent.run_id == run_id, Agent.judges.is_null())]
    for agent_id, call in reversed(entries.successful_calls(agent_ids)):
        written = json.loads(call.arguments).get("path") if call.name in _WRITING_TOOLS else None
        if isinstance(written, str) and posixpath.normpath(written) == path:
            return agent_id
    return run_id


def _message(comments: Sequence[Comment]) -> str:
    parts = []
    for comment in comments:
        quoted = comment.quote.split("\n") if comment.line else []
        where = comment.path
        if comment.line:
            numbers = f"lines {comment.line - len(quoted) + 1} to" if len(quoted) > 1 else "line"
            where += f", {'removed ' * comment.removed}{numbers} {comment.line}"
        opening = "A further comment" if comment.thread_id else "A comment"
        parts.append("\n".join([f"{opening} on {where}:", *(f"> {line}" for line in quoted), "", comment.text]))
    if len(parts) > 1:
        parts.append(f"Deal with all {len(parts)} comments, and say in your reply what you did about each.")
    return "\n\n".join(parts)


def _view(comment: Comment) -> CommentView:
    agent = reading.require(comment.agent_id)
    if comment.turn is None:
        return CommentView(comment.id, comment.text, agent.id, agent.name, False)
    taken_at, answer = _exchange(agent.id, comment.after_entry or 0)
    later = [turn for turn in turns.of_agent(agent.id) if turn.number >= comment.turn]
    if taken_at is not None:  # a message that comes as a turn ends is taken in the next
        later = [turn for turn in later if (turn.last_entry_id or 0) >= taken_at]
    if not later or (taken_at is None and not Status(agent.status).settled):
        return CommentView(comment.id, comment.text, agent.id, agent.name, True, answer)
    turn = later[0]
    change = _change(agent.id, turn.number, comment.after_entry or 0)
    ending = Status(turn.status), turn.error, change, turn.number < agent.first_turn
    return CommentView(comment.id, comment.text, agent.id, agent.name, True, answer or turn.result, *ending)


def _exchange(agent_id: str, after_entry: int) -> tuple[int | None, str | None]:
    """Find the entry in which an agent took the comments, and the words with which it then finished."""
    taken_at = None
    for entry in transcripts.after(agent_id, after_entry):
        if taken_at is None:
            taken_at = entry.id if entry.kind == EntryKind.MESSAGE else None
        elif entry.kind == EntryKind.REPLY and not entry.calls:
            return taken_at, entry.text
    return taken_at, None


def _change(agent_id: str, turn: int, after_entry: int) -> tuple[str, str] | None:
    """Find what a turn merged. Work that was not merged, as in a plain folder, is known from its verification."""
    for merge in merge_requests.made_by([agent_id]):
        if merge.turn == turn and merge.old != merge.new:
            return merge.old, merge.new
    judged = [each for each in verifications.of_agent(agent_id) if each.turn == turn and each.reply_id > after_entry]
    ends = [(each.base, each.commit) for each in judged if each.base and each.commit and each.files]
    return ends[-1] if ends else None
