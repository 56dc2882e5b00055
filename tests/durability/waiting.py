"""The crash sweep's scenario for waits, messages, and a launch that is not waited for."""

from tests.durability.scenarios import Scenario, echo, persisting, writing
from tests.support.model import call, calls, child


def scenario():
    """The root works beside two children. With one slot, the first messages the second and then waits for it."""
    run = Scenario(prompt="@root go", files={"edited": "uncommitted\n"}, repeats_writes=True)
    launching = "run_agents", {"agents": [child("roof"), child("wall")], "wait": "none"}
    messaging = "message_agent", {"agent": "wall", "text": "Use brick."}
    run.script = {
        "root": persisting(
            calls(launching, writing("brief", "Build it.\n")), call("wait_for", agents=["roof", "wall"]), echo
        ),
        "roof": persisting(
            calls(messaging, writing("roof", "slate\n")),
            calls(("wait_for", {"agents": ["wall"]}), ("read_file", {"path": "wall"})),
            echo,
        ),
        "wall": persisting(calls(writing("wall", "brick\n")), "It stands"),
    }
    run.endings = {name: ["completed"] for name in run.script}
    built = {"brief": "Build it.\n", "roof": "slate\n", "wall": "brick\n"}
    run.branches = {"root": run.files | {"staged": "staged\n", "colour": "grey\n"} | built}
    run.kill_kinds = ("launching._start_detached", "relatives.end_wait", "holding_back._record")
    return run
