"""Says what an agent's earlier judgements mean for the one that is due."""

from dataclasses import dataclass

from desktop_app.domain.statuses import Status
from desktop_app.domain.verification import Signal, SignalKind, VerificationState
from desktop_app.store.agents import turns, verifications
from desktop_app.store.db.tables import Agent, Verification
from desktop_app.store.git import merge_requests

_PARTLY = "Its earlier work was merged unverified, and a verifier has judged only what came after."
_ABOUT_ONE_TURN = (SignalKind.NO_CHANGE, SignalKind.NAMED_FILE_UNTOUCHED)


@dataclass(frozen=True, slots=True)
class Merged:
    """An agent's work that landed in earlier turns."""

    note: str | None  # why some of it is unverified
    signals: tuple[Signal, ...]


def merged(agent: Agent, judgements: list[Verification]) -> Merged | None:
    """Describe what has landed already, if this turn is a follow-up."""
    last_of_turn = {judgement.turn: judgement for judgement in judgements}
    counted = [turn for turn in turns.of_agent(agent.id) if turn.number >= agent.first_turn]
    completed = [last_of_turn.get(turn.number) for turn in counted if turn.status == Status.COMPLETED]
    landed = [
        each for each in completed if each is None or each.note not in (verifications.SKIPPED, verifications.MARKED)
    ]
    if not landed:
        return None
    is_unverified = any(
        agent.step_id is not None if each is None else each.files and each.state != VerificationState.VERIFIED
        for each in landed
    )
    return Merged(
        _PARTLY if is_unverified else None, lasting(verifications.signals_of(landed[-1])) if landed[-1] else ()
    )


def lasting(signals: tuple[Signal, ...]) -> tuple[Signal, ...]:
    """Keep the signals that say something about a step of several turns."""
    return tuple(signal for signal in signals if signal.kind not in _ABOUT_ONE_TURN)


def standing_rejection(judgements: list[Verification]) -> Verification | None:
    """Find the rejection of the very work on which the latest verifier has given no verdict."""
    latest = judgements[-1]
    if latest.state != VerificationState.UNVERIFIED or latest.verifier_id is None or not latest.commit:
        return None
    verdicts = [
        each for each in judgements[:-1] if each.commit == latest.commit and each.state != VerificationState.UNVERIFIED
    ]
    return verdicts[-1] if verdicts and verdicts[-1].state == VerificationState.REJECTED else None


def mended_from(agent: Agent, latest: Verification) -> str | None:
    """Find the commit that accepted work became when it came back, so that only what changed since is judged."""
    was_accepted = latest.state == VerificationState.VERIFIED or latest.note == verifications.ACCEPTED
    if not was_accepted or latest.turn != agent.turn:
        return None
    rebased = [request.source for request in merge_requests.sent_back(agent.id, agent.turn) if request.source]
    return rebased[-1] if rebased else None
