"""Which model each agent is on."""

from collections.abc import Collection

from desktop_app.config.settings import Settings
from desktop_app.domain.statuses import UNSETTLED
from desktop_app.store import feed
from desktop_app.store.db import sql
from desktop_app.store.db.database import snapshot, transaction
from desktop_app.store.db.tables import Agent, Event, Run
from desktop_app.store.feed import Kind


def own_model(agent_id: str) -> str | None:
    return next((model for (model,) in sql.rows("SELECT model FROM agent WHERE id = ?", agent_id)), None)


@transaction
def assign(run_id: str, agent_ids: Collection[str], model: str | None) -> None:
    """Move agents to a model. None stands for the run's own."""
    for agent_id in agent_ids:
        Agent.update(model=model).where(Agent.id == agent_id).execute()
        feed.emit(Kind.MODEL, run_id, agent_id)


@snapshot
def own_models(run_id: str) -> dict[str, str]:
    """List the models of the unsettled agents that have their own, by agent ID."""
    agents = Agent.select().where(Agent.run_id == run_id, Agent.status.in_(UNSETTLED), Agent.model.is_null(False))
    return {agent.id: agent.model for agent in agents if agent.model}


def model_that_paused(run: Run) -> str | None:
    """Find the model of the agent that paused the run."""
    last = sql.first(Event, "run_id = ? AND kind = ? ORDER BY id DESC", run.id, Kind.RUN_PAUSED) if run.pause else None
    own: str | None = last.detail.get("model") if last else None
    return own or Settings.of_run(run.settings).model
