"""Children's results, as their parent and their dependants read them."""

from collections.abc import Sequence

from desktop_app.store.db.tables import Agent
from desktop_app.tools.paging import shortened

REPORT_LIMIT = 40_000  # characters of results, shared between the agents


def report(agents: Sequence[Agent]) -> str:
    texts = [agent.result or agent.error or "" for agent in agents]
    share = _fair_share([len(text) for text in texts])
    return "\n\n".join(
        f"## {agent.name} (ID {agent.id}): {agent.reported_status}\n{shortened(text, share, agent.id)}"
        for agent, text in zip(agents, texts, strict=True)
    )


def _fair_share(lengths: Sequence[int]) -> int:
    """Find the longest excerpt that keeps the total in bounds. Short results leave their share to the long ones."""
    left = REPORT_LIMIT
    for position, length in enumerate(sorted(lengths)):
        share = left // (len(lengths) - position)
        if length > share:
            return share
        left -= length
    return REPORT_LIMIT
