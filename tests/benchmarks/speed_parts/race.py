"""A thousand children, on Retinue, on the floor and on two durable peers. Then ten thousand."""

import statistics
import sys

from tests.benchmarks.speed_parts import workload
from tests.benchmarks.speed_parts.trial import fan_out, spread, trial

CHILDREN = 1000
OTHERS = {"The floor": "floor", "LangGraph": "langgraph_peer", "OpenAI Agents SDK": "agents_peer"}


def cost_of(server, name, children=CHILDREN):
    with trial(server) as current:
        command = fan_out(children, reads=1)
        if name in OTHERS:
            module, prompt = f"{__package__}.{OTHERS[name]}", workload.order(children=children, each={"reads": 1})
            command = sys.executable, "-m", module, server.url, prompt, current.folder / "stored.db"
        cost = current.measure(*command)
        assert len(server.requests()) == 2 * children + 2, name
        return cost


def tell(name, costs):
    seconds, cpu = spread([cost.seconds for cost in costs]), spread([cost.cpu for cost in costs])
    print(f"  {name:<18} {seconds} s, CPU {cpu} s, {max(cost.megabytes for cost in costs):.0f} MB")


def peers(server, repeats):
    costs = {name: [] for name in ("Retinue", *OTHERS)}
    for name in costs:
        cost_of(server, name, 1)  # fills the caches of files and bytecode
    for _ in range(repeats):
        for name, own in costs.items():
            own.append(cost_of(server, name))
    for name, own in costs.items():
        tell(name, own)
    retinue, floor, *durable = (statistics.median(cost.seconds for cost in own) for own in costs.values())
    print(
        f"  {min(durable) / retinue:.2f} times as fast as the faster peer, {retinue / floor:.2f} times the floor's time"
    )


def scale(server, repeats):
    pairs = [(cost_of(server, "Retinue"), cost_of(server, "Retinue", 10 * CHILDREN)) for _ in range(repeats)]
    tell("10,000 children", [large for _, large in pairs])
    print(f"  {spread([large.cpu / small.cpu for small, large in pairs], 1)} times the CPU time of 1,000")
