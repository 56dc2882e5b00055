"""The crash sweep's scenario for a shared check and its halving."""

import shlex
import sys

from tests.durability.scenarios import Scenario, persisting, writing
from tests.support.model import call, calls, launch

# In a worktree, this returns once all four have passed their review. Anywhere else it returns at once.
_AWAIT_THE_OTHERS = """
import pathlib, sqlite3, time
for file in filter(pathlib.Path.exists, (folder / "retinue.db" for folder in pathlib.Path.cwd().parents)):
    database = sqlite3.connect(f"file:{file}?mode=ro", uri=True)
    while len(database.execute("SELECT 1 FROM merge_request WHERE state != 'in_review'").fetchall()) < 4:
        time.sleep(0.02)
"""


def scenario():
    """The first's check lasts until three more wait. Theirs fails, the culprit goes back, and two land together."""
    run = Scenario(prompt="@root go", files={"edited": "uncommitted\n"}, repeats_writes=True)
    holding = shlex.join([sys.executable, "-IS", "-c", _AWAIT_THE_OTHERS])
    run.settings = {"check": f"if [ -e first ] && [ ! -e broken ]; then {holding}; fi; [ ! -e broken ]"}
    names = "first", "broken", "left", "right"
    giving_up = call("give_up", reason="No.")
    run.script = {name: persisting(calls(writing(name, "x")), "It is written", giving_up) for name in names}
    run.script["root"] = [launch(*names), "Three of four"]
    run.endings = {name: ["failed" if name == "broken" else "completed"] for name in run.script}
    start = run.files | {"staged": "staged\n", "colour": "grey\n", "first": "x"}
    run.branches = {"root": start | {"left": "x", "right": "x"}, "broken": start | {"broken": "x"}}
    run.kill_kinds = ("checks.record",)
    return run
