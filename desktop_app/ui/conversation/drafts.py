"""The unsent messages of every agent."""

from collections.abc import Sequence

from desktop_app.client.plans import plan_views
from desktop_app.client.runs import steering
from desktop_app.client.views import Image


class Drafts:
    """Each is stored with the lines that name its attached plans. Its images last only while the window is open."""

    def __init__(self, by_agent: dict[str, str]) -> None:
        self._by_agent = by_agent
        self._images: dict[str, list[Image]] = {}

    def of(self, agent_id: str) -> tuple[str, list[str], list[Image]]:
        text, attached = steering.without_plans(self._by_agent.get(agent_id, ""))
        return text, _existing(list(attached)), self._images.get(agent_id, [])

    def keep(self, agent_id: str, text: str, plan_ids: Sequence[str], images: Sequence[Image]) -> bool:
        """Store an agent's draft, and return whether its text or plans changed."""
        self._images[agent_id] = list(images)
        draft = steering.with_plans(text, _existing(plan_ids))
        earlier = self._by_agent.pop(agent_id, "")
        if draft:
            self._by_agent[agent_id] = draft
        return draft != earlier


def _existing(plan_ids: Sequence[str]) -> list[str]:
    known = {plan.id for plan in plan_views.every_plan()} if plan_ids else set()
    return [plan_id for plan_id in plan_ids if plan_id in known]
