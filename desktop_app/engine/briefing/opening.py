"""Writes the message that opens an agent's work."""

from desktop_app.domain.statuses import Status
from desktop_app.engine.job import Job
from desktop_app.engine.launches.reports import report
from desktop_app.store.agents import queries


def task(job: Job) -> str:
    """Write the agent's prompt, followed by the results of the agents that it waited for."""
    prompt = job.agent.prompt
    earlier = [agent for agent in queries.prerequisites(job.agent.id) if agent.status == Status.COMPLETED]
    if earlier:
        prompt += f"\n\n# Results of the work that came before yours\n\n{report(earlier)}"
    return prompt
