"""Finding agents by name, and what was said, run and planned by its words. These calls may take a while."""

from dataclasses import dataclass
from enum import Enum

from desktop_app.client.queries import filters
from desktop_app.domain.statuses import Status
from desktop_app.store.agents import queries
from desktop_app.store.db.database import snapshot
from desktop_app.store.runs import plans, search
from desktop_app.store.runs.search import END_MARK, MARK, Match, Source, catch_up

__all__ = ["Group", "Hit", "catch_up", "find"]

_LEAD = 36
_EXCERPT_LENGTH = 240
_NAMED = 6


class Group(Enum):
    AGENTS = "Conversations and agents"
    PLANS = "Plans"
    MESSAGES = "Messages"
    COMMANDS = "Shell commands"
    OUTPUT = "Output and errors"


_SOURCES = {
    Source.PLAN: (Group.PLANS, 5),
    Source.MESSAGE: (Group.MESSAGES, 20),
    Source.COMMAND: (Group.COMMANDS, 10),
    Source.OUTPUT: (Group.OUTPUT, 10),
}


@dataclass(frozen=True, slots=True)
class Hit:
    group: Group
    target_id: str  # an agent's, or a plan's
    title: str
    conversation: str = ""  # for a subagent
    status: Status | None = None
    entry_id: int | None = None
    excerpt: tuple[str, ...] = ()  # every second part is a match


def find(typed: str) -> list[Hit]:
    """Group by group, and the newest first in each."""
    matches = [match for source, (_, most) in _SOURCES.items() for match in search.find(typed, source, most)]
    return _hits(typed.casefold().split(), matches)


@snapshot
def _hits(words: list[str], matches: list[Match]) -> list[Hit]:
    named = [(agent_id, run_id) for agent_id, run_id, name in queries.names() if filters.has_words(words, name)]
    named.reverse()
    named = sorted(named, key=lambda ids: ids[0] != ids[1])[:_NAMED] if words else []
    wanted = [*named, *((match.agent_id, match.owner) for match in matches if match.agent_id)]
    agents = queries.agents({each for ids in wanted for each in ids})

    def of_agent(group: Group, agent_id: str, entry_id: int | None = None, excerpt: tuple[str, ...] = ()) -> Hit:
        agent = agents[agent_id]
        conversation = agents[agent.run_id].name if agent.parent_id else ""
        return Hit(group, agent_id, agent.name, conversation, Status(agent.status), entry_id, excerpt)

    hits = [of_agent(Group.AGENTS, agent_id) for agent_id, _ in named]
    # A result is quoted in the prompts of the steps after it: of equal excerpts in a run, the oldest is the original.
    originals = {(match.source, match.owner, _parts(match.excerpt)): match for match in matches}
    for (source, _, excerpt), match in originals.items():
        group = _SOURCES[source][0]
        if match.agent_id is not None and match.agent_id in agents:
            hits.append(of_agent(group, match.agent_id, match.entry_id, excerpt))
        elif match.agent_id is None and (plan := plans.find(match.owner)):
            hits.append(Hit(group, plan.id, plan.title, excerpt=excerpt))
    return hits


def _parts(excerpt: str) -> tuple[str, ...]:
    """Cut an excerpt down to one short line, with its first match near the start."""
    line = " ".join(excerpt.split())
    first = line.find(MARK)
    if first > _LEAD:
        lead = line[first - _LEAD : first]
        line = "…" + (lead.partition(" ")[2] or lead) + line[first:]
    return tuple(line[:_EXCERPT_LENGTH].replace(END_MARK, MARK).split(MARK))
