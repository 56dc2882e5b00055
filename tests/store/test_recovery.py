"""What an engine's death counts against."""

from desktop_app.domain.agents import Child, new_id
from desktop_app.store.agents import claims, launches, queries, transitions
from desktop_app.store.db import database
from desktop_app.store.engines import engines
from desktop_app.store.engines.node import node_name
from desktop_app.store.git import merge_requests
from desktop_app.store.runs import runs
from desktop_app.store.runs.toolsets import Kit


def restart():
    """Returns the agents that the new engine claims."""
    life = new_id()
    engines.register(
        {"node": node_name(), "life": life, "takes_all": True, "limit": 2, "command_limit": 1, "drive": ""}
    )
    engines.configure(draining=True)  # so that a cluster has no worker to send them to
    engines.set_cluster_limit(2)
    return claims.claim(life)


def test_an_agent_that_only_waits_for_its_turn_to_merge_outlives_the_one_that_merges(either_database):
    database.open_database(either_database)
    run = {"workspace": "", "settings": {}, "search_path": "", "project_instructions": ""}
    runs.create(name="root", role="orchestrator", tools=[], prompt="", asks_to_launch=False, grants_all=False, **run)
    (root,) = restart()
    children = [Child("merging", "go"), Child("waiting", "go")]
    launch = launches.create(root, "call", children, plan_id=None, fail_fast=False, ask=False)
    launches.fan_out(root.lease, launch.id, Kit(), "")
    for _ in range(transitions.MAX_DEATHS):
        for agent in restart():
            merge_requests.enter_queue(agent.lease, "refs/heads/work")
    restart()
    statuses = {agent.name: agent.status for agent in queries.agents_of(root.id)}
    assert statuses == {"root": "waiting", "merging": "failed", "waiting": "running"}
