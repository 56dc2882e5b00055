"""What an engine's death counts against."""

from desktop_app.domain.agents import Child, NewLaunch, new_id
from desktop_app.domain.outcomes import FanOut, Submit
from desktop_app.domain.statuses import LaunchKind, MergeState
from desktop_app.store.agents import claims, launches, queries, transitions
from desktop_app.store.db import database
from desktop_app.store.engines import engines
from desktop_app.store.git import merge_requests
from desktop_app.store.runs import runs


def restart():
    life = new_id()
    engines.register(engines.Registration(life, takes_all=True, limit=2, command_limit=1, drive=""))
    engines.set_cluster_limit(2)
    return life


def test_an_agent_that_only_waits_for_its_turn_to_merge_outlives_the_one_that_merges(either_database):
    database.open_database(either_database)
    run = {"workspace": "", "settings": {}, "search_path": "", "project_instructions": ""}
    runs.create(name="root", role="orchestrator", tools=[], prompt="", asks_to_launch=False, grants_all=False, **run)
    life = restart()
    (root,) = claims.claim(life)
    launch = launches.create(
        root.lease, NewLaunch(LaunchKind.CALL, (Child("first", "go"), Child("second", "go")), "call")
    )
    launches.fan_out(root.lease, FanOut(launch.id, {"worker": ()}, {"worker": None}))
    for agent in claims.claim(life):
        merge_requests.submit(agent.lease, Submit("branch", "refs/heads/work", "Done."))
    for agent in merge_requests.take(life):
        transitions.requeue_merge(agent.lease, MergeState.QUEUED)
    for _ in range(transitions.MAX_DEATHS):
        assert [agent.name for agent in merge_requests.take(life)] == ["first"]
        life = restart()
    statuses = {agent.name: agent.status for agent in queries.agents_of(root.id)}
    assert statuses == {"root": "waiting", "first": "failed", "second": "merging"}
