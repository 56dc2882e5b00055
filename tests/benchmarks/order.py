"""How much sooner a plan ends in a proposed order. Run with `uv run python -m tests.benchmarks.order`.

The plan has 40 steps and states no order. Each step reads the files that it needs, unless its conversation holds them,
writes one, runs a command and reports. It is verified, and checked for 5 s. Replies take a second to begin, and then
come at 80 tokens a second.

The critical path is the least time that the scripted delays allow, with no limit and no overhead: the first check, the
proposal, the slowest chain of steps with their verifiers and checks, and the audit. A token is four bytes of a request,
and counts as cached if an earlier request began with the same messages.
"""

import argparse
import functools
import json
import re
import time
from collections import Counter
from typing import NamedTuple

from tests.benchmarks.bench import bench, running
from tests.support.model import calls, say
from tests.support.repositories import Project

LIMIT = 8
CHECK_SECONDS = 5
COMMAND_SECONDS = 1
FIRST_TOKEN_SECONDS = 1.0
TOKENS_A_SECOND = 80
FEATURES = ("users", "orders", "invoices", "stock", "shipping", "reviews", "coupons")
ORDERS = ("written", "proposed", "fresh")  # the last is proposed too, with no step continuing another
EXISTING = {"shop/app.py": 6000, "shop/database.py": 8000, "tests/conftest.py": 3000}  # in bytes
TASK = re.compile(r"Your task is step (T\d+)")


class Step(NamedTuple):
    title: str
    path: str
    size: int  # of what it writes, in bytes
    needs: tuple[str, ...] = ()  # the files that it reads
    continues: str | None = None  # the file of the step that it continues


def steps_of_plan():
    base, errors, routes = "shop/base.py", "shop/errors.py", "shop/routes.py"
    steps = [
        Step("Add the base record", base, 1600, ("shop/database.py",)),
        Step("Add the error types", errors, 800, ("shop/app.py",)),
    ]
    for number, name in enumerate(FEATURES):
        model, service, api = (f"shop/{name}/{part}.py" for part in ("model", "service", "api"))
        extra = 150 * (number * 3 % len(FEATURES))  # so that the features do not move in step
        common = ("shop/database.py", base)
        steps += [
            Step(f"Add the model of {name}", model, 1000 + extra, common),
            Step(f"Add the service for {name}", service, 2400 - extra, (*common, errors, model), model),
            Step(f"Add the API for {name}", api, 1200 + extra, ("shop/app.py", errors, model, service), service),
            Step(f"Test {name}", f"tests/test_{name}.py", 2000, ("tests/conftest.py", model, service, api), api),
            Step(f"Describe {name}", f"docs/{name}.md", 1200, (model,)),
        ]
    steps += [
        Step("Register the routes", routes, 900, ("shop/app.py", *(f"shop/{name}/api.py" for name in FEATURES))),
        Step("Test a purchase", "tests/test_purchase.py", 2000, ("tests/conftest.py", routes)),
        Step("List the routes in the guide", "docs/routes.md", 900, (routes,), routes),
    ]
    return {f"T{number:03}": step for number, step in enumerate(steps, 1)}


STEPS = steps_of_plan()
AUTHORS = {step.path: step_id for step_id, step in STEPS.items()}
PROPOSED = {step_id: [AUTHORS[path] for path in step.needs if path in AUTHORS] for step_id, step in STEPS.items()}
WRITTEN = {step_id: list(STEPS)[:number][-1:] for number, step_id in enumerate(STEPS)}


def source(path, size):
    name = re.sub(r"\W", "_", path)
    return "".join(f"{name}_{line} = {line}\n" for line in range(size))[:size].rpartition("\n")[0] + "\n"


class Player:
    """Plays the model, and adds up the time that each step must take."""

    def __init__(self, continues):
        self.continues = continues
        self.seconds = Counter()  # by step ID, and under None what the whole run waits for

    def reply(self, owner, *pairs, text=""):
        tokens = (len(text) + len(json.dumps(pairs))) // 4
        seconds = FIRST_TOKEN_SECONDS + tokens / TOKENS_A_SECOND
        self.seconds[owner] += seconds
        options = {"gate": seconds, "usage": {"completion_tokens": tokens}}
        return calls(*pairs, text=text, **options) if pairs else say(text, **options)

    def order(self, request):
        steps = [
            {"id": step_id, "after": after, "reason": "uses their code" * bool(after), "files": [STEPS[step_id].path]}
            | ({"continues": AUTHORS[STEPS[step_id].continues]} if self.continues and STEPS[step_id].continues else {})
            for step_id, after in PROPOSED.items()
        ]
        return self.reply(None, ("propose_order", {"steps": steps}))

    def verify(self, request):
        owner = next(iter(TASK.findall(request.text)), None)
        return self.reply(owner, ("verdict", {"accept": True}), text="The diff does what the task asks. " * 10)

    def work(self, request):
        step_id = TASK.findall(request.text)[-1]
        step = STEPS[step_id]
        made = [call["function"] for message in request.messages for call in message.get("tool_calls", ())]
        known = {json.loads(call["arguments"]).get("path") for call in made}
        if unread := [path for path in step.needs if path not in known]:
            return self.reply(step_id, *(("read_file", {"path": path}) for path in unread), text="I will read first.")
        if step.path not in known:
            return self.reply(step_id, ("write_file", {"path": step.path, "content": source(step.path, step.size)}))
        if made[-1]["name"] != "shell":
            self.seconds[step_id] += COMMAND_SECONDS
            return self.reply(step_id, ("shell", {"command": f"sleep {COMMAND_SECONDS}; wc -l {step.path}"}))
        return self.reply(step_id, text=f"I wrote {step.path}, and the command that tries it passes. " * 5)

    def critical_path(self, after):
        @functools.cache
        def end(step_id):
            return max(map(end, after[step_id]), default=0) + self.seconds[step_id] + CHECK_SECONDS

        return CHECK_SECONDS + self.seconds[None] + max(map(end, after))


def input_tokens(requests):
    """Count all input tokens, and those that no cache could hold."""
    seen = set()
    total = uncached = 0
    for request in requests:
        prefix = None
        for part in (request.body["tools"], *request.messages):
            text = json.dumps(part)
            prefix = hash((prefix, text))
            total += len(text) // 4
            uncached += len(text) // 4 * (prefix not in seen)
            seen.add(prefix)
    return total, uncached


def measure(order):
    with bench() as (folder, model):
        player = Player(continues=order == "proposed")
        model.script = {"orderer": player.order, "*": player.work}
        model.verifier = player.verify
        Project.create(folder / "shop", {path: source(path, size) for path, size in EXISTING.items()})
        plan = folder / "tasks.md"
        lines = (f"- [ ] {step_id} {step.title}, in {step.path}\n" for step_id, step in STEPS.items())
        plan.write_text("# Shop\n\n" + "".join(lines))
        flags = ["--order", "written" if order == "written" else "proposed", "--check", f"sleep {CHECK_SECONDS}"]
        began = time.monotonic()
        with running(plan, *flags, "--limit", LIMIT, "--command-limit", LIMIT, "--yes", cwd=folder / "shop") as command:
            command.process.wait(3600)
            seconds = time.monotonic() - began
            tree = command.json()
        assert [step["verification"]["state"] for step in tree["children"]] == ["verified"] * len(STEPS)
        least = player.critical_path(WRITTEN if order == "written" else PROPOSED)
        total, uncached = input_tokens(model.requests)
        print(
            f"{order}: {seconds:.1f} s, which is {seconds / least:.2f} times its critical path of {least:.1f} s. "
            f"{len(model.requests)} requests, with {total:,} input tokens, of which {uncached:,} are not cached.",
            flush=True,
        )
        return seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("orders", nargs="*", metavar="ORDER", help=f"any of {', '.join(ORDERS)}; by default all")
    orders = parser.parse_args().orders or ORDERS
    if unknown := set(orders) - set(ORDERS):
        parser.error(f"there is no order {', '.join(unknown)}")
    seconds = {order: measure(order) for order in orders}
    if {"written", "proposed"} <= seconds.keys():
        print(f"The proposed order ends {seconds['written'] / seconds['proposed']:.1f} times as soon.")


if __name__ == "__main__":
    main()
