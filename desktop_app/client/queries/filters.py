"""Which runs, and which of their agents, a filter lets through."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum

from desktop_app.client.views import AgentView
from desktop_app.domain.statuses import Status
from desktop_app.store.agents import queries
from desktop_app.store.db.database import snapshot


class Show(Enum):
    ALL = "All"
    RUNNING = "Running"
    NEEDS_YOU = "Needs you"
    PENDING = "Pending"
    COMPLETED = "Completed"
    FAILED = "Failed"
    CANCELLED = "Cancelled or skipped"
    ARCHIVED = "Archived"


_STATUSES = {
    Show.RUNNING: (Status.RUNNING, Status.WAITING),
    Show.NEEDS_YOU: (Status.BLOCKED, Status.PAUSED),
    Show.PENDING: (Status.PENDING,),
    Show.COMPLETED: (Status.COMPLETED,),
    Show.FAILED: (Status.FAILED,),
    Show.CANCELLED: (Status.CANCELLED, Status.SKIPPED),
}


@dataclass(frozen=True, slots=True)
class Filter:
    """An agent passes if it has the status, and each word is in its name or in its conversation's."""

    text: str = ""
    show: Show = Show.ALL

    @property
    def words(self) -> list[str]:
        return self.text.casefold().split()

    @property
    def statuses(self) -> tuple[Status, ...]:
        return _STATUSES.get(self.show, ())

    @property
    def picks_agents(self) -> bool:
        return bool(self.words or self.statuses)

    def passing(self, tree: Mapping[str, AgentView]) -> set[str]:
        """Find the IDs of the agents that pass, with those above them. Parents come first in `tree`."""
        words = self.words
        statuses = self.statuses
        found = set()
        for agent in reversed(list(tree.values())):
            fits = (not statuses or agent.status in statuses) and has_words(words, agent.name, tree[agent.run_id].name)
            if fits or agent.id in found:
                found |= {agent.id, agent.parent_id or agent.id}
        return found


@snapshot
def run_ids(wanted: Filter) -> list[str]:
    """List the runs that pass, newest first.

    It goes by stored statuses, so an unfinished run is better judged by its tree.
    """
    every = queries.run_ids(archived=wanted.show == Show.ARCHIVED)
    if not wanted.picks_agents:
        return every
    words = wanted.words
    titles = {run_id: name for run_id, _, name in queries.names(roots=True)}
    agents = [agent for status in wanted.statuses or [None] for agent in queries.names(status)]
    passing = {run_id for _, run_id, name in agents if has_words(words, name, titles[run_id])}
    return [run_id for run_id in every if run_id in passing]


@snapshot
def at_hand(count: int) -> set[str]:
    """List the unfinished runs, and the newest that are not archived."""
    return {*queries.unsettled_counts(), *queries.run_ids(archived=False)[:count]}


def has_words(words: list[str], *names: str) -> bool:
    text = " ".join(names).casefold()
    return all(word in text for word in words)
