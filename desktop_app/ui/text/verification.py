"""Words for what a passed check is worth, and for what verifying cost."""

from desktop_app.client.views import AgentView, SignalKind, Status, Usage
from desktop_app.ui.text import formatting

_DOUBTS = {
    SignalKind.CHECK_CHANGED: "the check was changed",
    SignalKind.TESTS_REMOVED: "tests were removed",
    SignalKind.TESTS_SKIPPED: "tests were skipped",
}


def check_doubts(agent: AgentView) -> str:
    """Say why a passed check is no proof of an agent's work, with what has joined it from below."""
    joined = [agent, *(each for each in agent.everyone()[1:] if each.status == Status.COMPLETED)]
    kinds = {signal.kind for each in joined if not each.verification.is_skipped for signal in each.verification.signals}
    return " and ".join(words for kind, words in _DOUBTS.items() if kind in kinds)


def check_result(agent: AgentView, passed: bool | None) -> str:
    if not passed:
        return "" if passed is None else "check failed"
    doubts = check_doubts(agent)
    return f"{doubts}, so the check's pass is no proof" if doubts else "check passed"


def share(verifying: Usage, whole: Usage) -> str:
    """Say what part of the cost went on verifying, or of the tokens where no price is known."""
    if verifying.cost and whole.cost:
        return f"verifying {formatting.cost(verifying.cost)} ({verifying.cost / whole.cost:.0%})"
    part, total = (usage.input_tokens + usage.output_tokens for usage in (verifying, whole))
    return f"verifying {formatting.tokens(part)} tokens ({part / total:.0%})" if part and total else ""
