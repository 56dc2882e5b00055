"""What Retinue adds to one long conversation, and to a plan of dependent steps."""

import heapq
import itertools
import json
import random
import statistics

from tests.benchmarks.speed_parts import workload
from tests.benchmarks.speed_parts.trial import RETINUE, UNBOUNDED, spread, trial

TURNS = 2000
STEPS, SLOTS = 200, 8


def turns(server, repeats):
    """A turn's time runs from the end of one reply to the arrival of the next request."""
    stored = {}
    for count in (TURNS // 4, TURNS // 2, *[TURNS] * repeats):
        with trial(server) as current:
            (current.workspace / workload.FILE).write_text("".join(f"Note {n}.\n" for n in range(TURNS + 1)))
            current.measure(RETINUE, "run", "--prompt", workload.order(reads=count), *UNBOUNDED)
            stored[count] = sum(file.stat().st_size for file in (current.folder / "home").glob("retinue.db*"))
            log = server.requests()
        assert len(log) == count + 1
        if count == TURNS:
            gaps = [(later["began"] - earlier["ended"], later["bytes"]) for earlier, later in itertools.pairwise(log)]
            early, late = ([*map(statistics.median, zip(*part, strict=True))] for part in (gaps[150:250], gaps[-100:]))
            print(
                f"  Turn 200: {early[0] * 1000:.1f} ms, {early[1] / 1000:.0f} kB. Turn 1,950: {late[0] * 1000:.1f} ms, "
                f"{late[1] / 1000:.0f} kB. Time grew {late[0] / early[0]:.1f} times, size {late[1] / early[1]:.1f}."
            )
    print("  Stored:", ", ".join(f"{size / 1000:,.0f} kB at {count:,} turns" for count, size in stored.items()))


def _random_plan():
    chance = random.Random(1)
    seconds = [round(chance.uniform(0.2, 2), 2) for _ in range(STEPS)]
    after = [chance.sample(range(max(0, n - 40), n), min(n, chance.randint(1, 2))) for n in range(STEPS)]
    return seconds, after


def _without_overhead(seconds, after):
    """How long the plan takes when a free slot is filled at once, by the step with the longest chain behind it."""
    chains = [0] * STEPS
    for step in reversed(range(STEPS)):
        for earlier in after[step]:
            chains[earlier] = max(chains[earlier], chains[step] + 1)
    waiting, done, running, now = sorted(range(STEPS), key=lambda step: -chains[step]), set(), [], 0.0
    while waiting or running:
        for step in [step for step in waiting if done.issuperset(after[step])][: SLOTS - len(running)]:
            waiting.remove(step)
            heapq.heappush(running, (now + seconds[step], step))
        now, step = heapq.heappop(running)
        done.add(step)
    return now


def steps(server, repeats):
    """From the first request to the end of the last reply."""
    seconds, after = _random_plan()
    tasks = [
        {"id": n + 1, "title": f"Step {n + 1}", "description": workload.order(seconds=seconds[n]), "status": "pending"}
        | {"dependencies": [earlier + 1 for earlier in after[n]]}
        for n in range(STEPS)
    ]
    times, ideal = [], _without_overhead(seconds, after)
    for _ in range(repeats):
        with trial(server) as current:
            (plan := current.workspace / "tasks.json").write_text(json.dumps({"tasks": tasks}))
            current.measure(RETINUE, "run", plan, "--limit", SLOTS)
            log = server.requests()
        assert len(log) == STEPS
        times.append(max(entry["ended"] for entry in log) - log[0]["began"])
    print(f"  {spread(times)} s, against {ideal:.2f} s: {ideal / statistics.median(times):.1%} of that speed")
