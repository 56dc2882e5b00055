"""What a person has viewed of a run's changes, and their comments on them."""

from collections.abc import Collection
from typing import Any

from desktop_app.store import feed
from desktop_app.store.db import sql
from desktop_app.store.db.database import transaction
from desktop_app.store.db.tables import Comment, ViewedFile
from desktop_app.store.feed import Kind


def viewed(run_id: str) -> list[ViewedFile]:
    return sql.select(ViewedFile, "run_id = ? ORDER BY id", run_id)


@transaction
def mark_viewed(run_id: str, path: str, before: str, after: str, commit: str | None) -> None:
    """Mark a change to a file as viewed in this commit, or with no commit as not viewed."""
    same_start = (ViewedFile.run_id == run_id, ViewedFile.path == path, ViewedFile.before == before)
    if commit is None:
        ViewedFile.delete().where(*same_start).execute()
    else:
        ViewedFile.delete().where(*same_start, ViewedFile.after == after).execute()
        ViewedFile.insert(run_id=run_id, path=path, before=before, after=after, commit=commit).execute()


def comments(run_id: str) -> list[Comment]:
    return sql.select(Comment, "run_id = ? ORDER BY id", run_id)


@transaction
def add_comment(run_id: str, **fields: Any) -> None:
    Comment.insert(run_id=run_id, **fields).execute()
    feed.emit(Kind.RUN_CHANGED, run_id)


@transaction
def reword_comment(run_id: str, comment_id: int, text: str) -> None:
    """Change a comment that has not been sent. With no text, remove it."""
    unsent = (Comment.run_id == run_id, Comment.id == comment_id, Comment.turn.is_null())
    (Comment.update(text=text) if text else Comment.delete()).where(*unsent).execute()
    feed.emit(Kind.RUN_CHANGED, run_id)


@transaction
def note_sent(comment_ids: Collection[int], turn: int, after_entry: int) -> None:
    Comment.update(turn=turn, after_entry=after_entry).where(Comment.id.in_(list(comment_ids))).execute()
