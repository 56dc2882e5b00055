"""Keeps an agent's report whole. The reply to a send-back says only what was mended, so it adds to the report."""

from dataclasses import replace

from desktop_app.domain.outcomes import Park, SendBack, Stop
from desktop_app.engine.job import Job
from desktop_app.engine.merge import gates
from desktop_app.store.git import merge_requests

_OCCASIONS = {
    gates.VERIFIER: "After its verifier's findings",
    gates.CONFLICT: "After a conflict",
    gates.MARKERS: "After a conflict",
    gates.CHECK: "After a failed check",
}


def with_earlier(job: Job, reply: str) -> str:
    """Add a final answer to what the agent reported on the same work before. Words that it repeats stand once."""
    request = merge_requests.latest(job.agent.id) if job.conversation.replies > 1 else None
    if request is None or not request.result:
        return reply
    if request.turn != job.agent.turn and not (request.ref and job.agent.branch):  # none of that work is left to merge
        return reply
    earlier = request.result.removesuffix(left_out(job)).strip()
    addition = reply.strip()
    if f"{addition}\n".startswith(f"{earlier}\n"):
        return reply
    if earlier.endswith(f":\n{addition}") or earlier.startswith(f"{addition}\n\n"):
        return earlier
    return f"{earlier}\n\n{_OCCASIONS.get(request.gate or '', 'Later')}:\n{addition}"


def for_commit(report: str) -> str:
    """Give the part of a report that may go into history: what came after the last claim that a verifier rejected."""
    return report.rpartition(f"\n\n{_OCCASIONS[gates.VERIFIER]}:\n")[2]


def kept(stop: Stop, report: str) -> Stop:
    """Have work that goes back before it was submitted keep its report too."""
    if isinstance(stop, Park) and isinstance(stop.to, SendBack):
        return Park(replace(stop.to, result=report))
    return stop


def left_out(job: Job) -> str:
    """Write the report's last paragraph, about what no commit holds. It is empty if there is nothing to say."""
    paths = ", ".join(job.agent.left_out)
    return f"\n\nThese nested repositories' own folders are in no commit: {paths}." if paths else ""
