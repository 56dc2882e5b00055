"""Chooses which of a review's files are shown, and the words that go with them."""

from collections.abc import Iterator

from desktop_app.client.changes.reviewing import Review
from desktop_app.client.views import AgentView
from desktop_app.ui.review.diff.section import Shown
from desktop_app.ui.text import formatting


def shown_files(review: Review, *, only_new: bool) -> Iterator[Shown]:
    """List the files. With `only_new`, a viewed one is left out, and one that changed again has only that change."""
    seen: dict[str, str] = {}
    for file in review.files:
        is_later = seen.setdefault(file.diff.path, file.diff.new) != file.diff.new
        if only_new and file.is_viewed:
            continue
        authors = [name for agent_id, name in file.listed.authors if agent_id != review.agent_id]
        notes = [
            ("only what changed since you viewed it" if only_new else "changed since you viewed it") * bool(file.since),
            "a later turn" * is_later,
            "applied" * (file.listed.applied and not (review.work and review.work.in_place)),
            formatting.one_line(", ".join(authors)),
        ]
        yield Shown(file.since if only_new and file.since else file.diff, formatting.dotted(*notes), file.is_viewed)


def why_empty(review: Review, agent: AgentView) -> str:
    if review.work is None:
        return "These changes are not known."
    if review.work.discarded:
        return "This run's changes were discarded. Its transcripts are kept."
    if review.files:
        return "Nothing has changed since you last looked. You have viewed every file."
    if agent.verification.is_undone:
        return "This step was undone, so its changes are not on the branch."
    if agent.status.settled:
        return "No file was changed."
    return "No changes yet. An agent's work shows here once it has finished."


def progress(review: Review | None) -> str:
    if review is None or not review.files:
        return ""
    return f"{sum(file.is_viewed for file in review.files):,} of {len(review.files):,} viewed"
