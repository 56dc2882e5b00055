"""Fills a data folder with finished runs, through the store's own transitions."""

from desktop_app.client import starting
from desktop_app.store import journal, launches, runs, transitions
from desktop_app.store.database import transaction
from desktop_app.store.equipment import Kit
from desktop_app.store.records import Call, Child, Entry, EntryKind, Usage
from tests.benchmarks.window_parts.server import TEXT

LIFE = "history"
FAILING = 40  # one in so many


def fill(session, workspace, agents, run_count):
    """Returns the runs' IDs."""
    limits = {"limit": 32, "command_limit": 2}
    runs.register_engine({"node": "bench", "life": LIFE, "takes_all": True, "drive": "", **limits})
    return [_run(session, workspace, number, agents // run_count - 1) for number in range(run_count)]


@transaction
def _run(session, workspace, number, size):
    run_id = starting.start_run(session, workspace, plan_ids=[], prompt=f"Earlier job {number + 1}", yes=True)
    (root,) = transitions.claim(LIFE)
    journal.append(root.lease, Entry(EntryKind.PROMPT, root.prompt))
    journal.append(root.lease, Entry(EntryKind.REPLY, TEXT, calls=(Call("launch", "run_agents", "{}"),)))
    children = [Child(f"T{each:03} Export part {each}", "Write this part.", "explorer") for each in range(1, size + 1)]
    launch = launches.create(root, "launch", children, plan_id=None, fail_fast=False, ask=False)
    launches.fan_out(root.lease, launch.id, Kit(), "")
    while (claimed := transitions.claim(LIFE))[0].depth:
        for agent in claimed:
            journal.append(agent.lease, Entry(EntryKind.PROMPT, agent.prompt))
            journal.append_paid(agent.lease, Entry(EntryKind.REPLY, TEXT), Usage(3000, 200, 0, 0.01))
            if agent.number % FAILING:
                transitions.complete(agent.lease, TEXT)
            else:
                transitions.fail(agent.lease, "The check failed.")
    (root,) = claimed
    launches.collect(root.lease, launch.id)
    journal.append(root.lease, Entry(EntryKind.RESULT, "Their results.", call_id="launch"))
    journal.append(root.lease, Entry(EntryKind.REPLY, TEXT))
    transitions.complete(root.lease, TEXT)
    return run_id
