"""How an agent or a step stands, as an icon, a tone and a word. Only verified work is green."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from desktop_app.client.views import AgentView, Status, VerificationState, VerificationView
from desktop_app.ui.core import theme
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.text import formatting


class Mark(NamedTuple):
    icon: str
    tone: Tone
    word: str


VERIFIED = Mark("verified", Tone.SUCCESS, "verified")
UNVERIFIED = Mark("unverified", Tone.WARNING, "unverified")
REJECTED = Mark("rejected", Tone.DANGER, "rejected")
VERIFYING = Mark("verifying", Tone.ACCENT, "verifying")
AUDITING = VERIFYING._replace(word="auditing")
MERGING = Mark(Status.RUNNING, Tone.ACCENT, "merging")
SENT_BACK = Mark(Status.RUNNING, Tone.ACCENT, "sent back")
COMPLETED = Mark(Status.COMPLETED, Tone.MUTED, "completed")  # with nothing of its own to verify
HELD = Mark(Status.PAUSED, Tone.WARNING, "held")
REMOVED = Mark("minus", Tone.MUTED, "removed")
UNDONE = Mark("minus", Tone.MUTED, "undone")
_UNDER_WAY = (Status.PENDING, Status.RUNNING, Status.WAITING)


def of_status(status: Status) -> Mark:
    if status == Status.COMPLETED:
        return COMPLETED
    return Mark(status, theme.STATUS_TONES[status], formatting.status_word(status))


ORDER = (
    VERIFIED,
    UNVERIFIED,
    COMPLETED,
    REJECTED,
    *(of_status(status) for status in formatting.STATUS_ORDER if status.settled and status != Status.COMPLETED),
    UNDONE,
    MERGING,
    VERIFYING,
    SENT_BACK,
    *(of_status(status) for status in formatting.STATUS_ORDER if not status.settled),
    HELD,
)


def of_work(status: Status, verification: VerificationView, *, is_step: bool) -> Mark:
    if status in _UNDER_WAY and verification.is_under_way:
        return VERIFYING
    if verification.state == VerificationState.REJECTED:
        return REJECTED if status.settled else SENT_BACK if status in _UNDER_WAY else of_status(status)
    if status != Status.COMPLETED:
        return of_status(status)
    if verification.is_skipped:
        return UNDONE if verification.is_undone else of_status(Status.SKIPPED)
    if verification.state == VerificationState.VERIFIED:
        return VERIFIED
    return UNVERIFIED if is_step or verification.note else COMPLETED


def of_agent(agent: AgentView) -> Mark:
    """Mark an agent. One that waits for its verifier needs a person whenever that does."""
    if agent.verifiers and agent.verifiers[-1].status in (Status.BLOCKED, Status.PAUSED):
        return of_status(agent.verifiers[-1].status)
    if agent.parent_id is None:  # an audit is no verdict on its steps
        return AUDITING if agent.status in _UNDER_WAY and agent.verification.is_under_way else of_status(agent.status)
    if agent.has_left and agent.status.settled:
        return REMOVED
    if agent.is_held and agent.status == Status.PENDING:
        return HELD
    if agent.is_verifier and agent.status == Status.COMPLETED:  # a tick would read as its verdict
        return Mark(VERIFYING.icon, Tone.MUTED, "finished")
    mark = of_work(agent.status, agent.verification, is_step=agent.step_id is not None)
    return MERGING if agent.merging and mark != VERIFYING else mark


def count(agents: Iterable[AgentView]) -> dict[Mark, int]:
    counts = Counter(map(of_agent, agents))
    return {mark: counts[mark] for mark in ORDER if counts[mark]}


def tally(counts: dict[Mark, int]) -> str:
    return formatting.dotted(*(f"{number:,} {mark.word}" for mark, number in counts.items()))
