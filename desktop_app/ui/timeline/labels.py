"""What the timeline calls its lanes and spans."""

import datetime

from desktop_app.client.queries.lanes import Activity, Span
from desktop_app.client.views import Pause, Status
from desktop_app.ui.text import formatting

_LANES = {
    Activity.ROOT: "root",
    Activity.PLAN: "plans",
    Activity.CHILDREN: "waiting",
    Activity.PERSON: "needs you",
    Activity.MERGE: "merge queue",
    Activity.PAUSE: "paused",
    Activity.FAILURE: "failed",
    Activity.CANCEL: "cancelled",
}
_ACTIVITY_TEXTS = {  # while it lasts, and afterwards
    Activity.CHILDREN: ("Waiting on other agents", "Waited on other agents"),
    Activity.PERSON: ("Waiting on you", "Waited on you"),
    Activity.MERGE: ("In the merge queue", "In the merge queue"),
    Activity.PAUSE: ("Paused", "Paused"),
}
_PAUSES = {
    Pause.INTERRUPTED: "Interrupted",
    Pause.PERSON: "Paused by you",
    Pause.BUDGET: "Budget reached",
    Pause.QUOTA: "Quota spent",
    Pause.KEY: "Key needed",
    Pause.NETWORK: "No network",
    Pause.PROVIDER: "Provider trouble",
    Pause.DISK: "Disk full",
    Pause.WORKSPACE: "Workspace trouble",
}
_PUBLICATIONS = {
    Status.RUNNING: "Publishing for",
    Status.COMPLETED: "Published in",
    Status.FAILED: "Not published after",
    Status.CANCELLED: "The launch stopped waiting after",
}


def lane_name(activity: Activity, row: int) -> str:
    if activity == Activity.SLOT:
        return f"slot {row + 1}"
    return "" if row else _LANES[activity]


def label(span: Span) -> str:
    if span.activity == Activity.PAUSE and span.pause:
        return _PAUSES.get(span.pause, "Paused")
    name = formatting.one_line(span.subject.name, 80)
    if span.activity == Activity.PLAN:
        name += f" v{span.subject.number}"
    return f"{name} and {span.others:,} more" if span.others else name


def description(span: Span, now: float) -> str:
    """Describe a span in three or four plain lines: who, what, and when."""
    reason = None if span.activity in _ACTIVITY_TEXTS else formatting.one_line(span.subject.error or "")
    lines = [label(span), _activity_text(span, (span.end or now) - span.start), reason, _times(span)]
    return "\n".join(filter(None, lines))


def length(seconds: float) -> str:
    """Format a length roughly, in one unit: 40 s, 12 min, 3 h, 2 days."""
    if seconds >= 2 * 86400:
        return f"{seconds / 86400:.0f} days"
    if seconds >= 5400:
        return f"{seconds / 3600:.0f} h"
    return f"{seconds / 60:.0f} min" if seconds >= 90 else f"{seconds:.0f} s"


def reading(seconds: float, step: float) -> str:
    """Format a tick's label, with as many decimals as tell it from the next."""
    if step >= 1:
        return formatting.duration(round(seconds))
    whole, hundredths = divmod(round(seconds * 100), 100)
    return f"{formatting.duration(whole)}.{f'{hundredths:02}'[: 1 if step >= 0.1 else 2]}"


def _activity_text(span: Span, seconds: float) -> str:
    subject = span.subject
    took = formatting.elapsed(seconds)
    if span.activity == Activity.PLAN:
        return f"{_PUBLICATIONS[subject.status]} {took}" if seconds else "Already published"
    turn = f"turn {subject.number}" if subject.number > 1 and not span.others else None
    if span.activity in (Activity.FAILURE, Activity.CANCEL):
        return formatting.dotted(subject.status.capitalize(), turn)
    doing = _ACTIVITY_TEXTS.get(span.activity, ("Running", "Ran"))[span.end is not None]
    cut_off = ", until the engine stopped" if span.pause and span.activity != Activity.PAUSE else ""
    worked = span.end is not None and span.activity in (Activity.ROOT, Activity.SLOT)
    outcome = f"{'' if subject.status.settled else 'now '}{formatting.status_word(subject.status)}" if worked else None
    return formatting.dotted(f"{doing} for {took}{cut_off}", turn, outcome)


def _times(span: Span) -> str:
    start = datetime.datetime.fromtimestamp(span.start)
    began = _moment(start, datetime.date.today())
    if span.end is None:
        return f"Since {began}"
    if span.end - span.start < 1:
        return f"At {began}"
    return f"{began} to {_moment(datetime.datetime.fromtimestamp(span.end), start.date())}"


def _moment(then: datetime.datetime, known_day: datetime.date) -> str:
    return f"{then:%H:%M:%S}" if then.date() == known_day else f"{then.day} {then:%b, %H:%M:%S}"
