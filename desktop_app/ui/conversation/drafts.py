"""What a person has written to each agent and not sent."""

from collections.abc import Sequence

from desktop_app.client.plans import plan_views
from desktop_app.client.runs import steering


class Drafts:
    """Each is kept as the message that it would be, with the lines that name its plans."""

    def __init__(self, by_agent: dict[str, str]) -> None:
        self._by_agent = by_agent

    def of(self, agent_id: str) -> tuple[str, list[str]]:
        text, attached = steering.without_plans(self._by_agent.get(agent_id, ""))
        return text, _existing(list(attached))

    def keep(self, agent_id: str, text: str, plan_ids: Sequence[str]) -> bool:
        """Whether that changed it."""
        draft = steering.with_plans(text, _existing(plan_ids))
        earlier = self._by_agent.pop(agent_id, "")
        if draft:
            self._by_agent[agent_id] = draft
        return draft != earlier


def _existing(plan_ids: Sequence[str]) -> list[str]:
    known = {plan.id for plan in plan_views.every_plan()} if plan_ids else set()
    return [plan_id for plan_id in plan_ids if plan_id in known]
