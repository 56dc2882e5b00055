"""Keeps, as text, what a release stores: a finished run, an interrupted one, their plans, a Drive and a repository.

uv run python -m tests.releases.make NAME [--postgresql] [--source CHECKOUT]

It uses the command line alone, so `--source` can be a checkout of an earlier release.
"""

import argparse
import contextlib
import json
import os
import re
import sqlite3
import subprocess
import threading
from pathlib import Path

from tests.benchmarks.bench import bench
from tests.support.command import Command
from tests.support.model import call, child, launch, say
from tests.support.postgres import running_postgres
from tests.support.processes import until
from tests.support.repositories import Project

HERE = Path(__file__).parent
FOLDER, SERVER, NODE = "/FOLDER", "http://127.0.0.1:1/v1", "laptop-000000"
TASKS = """# Paint the shed

- [ ] T001 Sand it @sand
- [ ] T002 [P] Paint the door @door
- [ ] T003 [P] Paint the walls, façade first @walls
- [ ] T004 Look it over @look
"""


def _with_plan(request):
    plan_id = re.search(r"[0-9a-f-]{36}", request.results[0])[0]
    if request.turn == 1:
        return call("edit_plan", id=plan_id, old="grey", new="viridian")
    return launch(child("reader", plan_id, role="explorer"), "writer", child("quitter", after=["writer"]))


SCRIPT = {
    "root": [call("create_plan", title="Colours", content="The door is grey."), _with_plan, _with_plan, say("Chosen.")],
    "reader": [lambda request: call("read_plans", ids=request.prompt.split()[1:])],
    "writer": [call("write_file", path="colours.txt", content="viridian\n")],
    "quitter": [call("give_up", reason="There is no ladder.")],
    "sand": [call("write_file", path="sanded.txt", content="smooth\n")],
    "door": [call("shell", command="echo door >> $LOG; sleep 60")],
    "walls": [call("read_file", path="sanded.txt"), say("Never stored", gate=threading.Event())],
}


def store_runs(folder, model):
    """Returns the repository, and what `retinue show` says of the runs."""
    project = Project.create(folder / "shed", {"tasks.md": TASKS})
    os.environ.update(LOG=str(log := folder / "log"), LOGNAME="tester", RETINUE_SANDBOX="false", PATH="/usr/bin:/bin")
    model.script = SCRIPT
    Command("run", "--prompt", "@root choose a colour", "--yes", cwd=project.path).finish()
    interrupted = Command("run", "tasks.md", "--yes", cwd=project.path)
    until(lambda: log.exists() and len(model.requests_of("walls")) == 2)
    interrupted.kill()
    return project, Command("show", "--json", cwd=project.path).json()


def _dump(file):
    with contextlib.closing(sqlite3.connect(file)) as connection:
        return "\n".join(connection.iterdump()) + "\n"


def _dump_server(url):
    text = subprocess.check_output(["pg_dump", "--no-owner", "--no-privileges", "--inserts", url], text=True)
    return re.sub(r"^(--|\\(un)?restrict|SET transaction_timeout).*\n", "", text, flags=re.MULTILINE)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("name")
    parser.add_argument("--postgresql", action="store_true")
    parser.add_argument("--source", type=Path, default=HERE.parent.parent)
    options = parser.parse_args()
    with bench() as (folder, model), contextlib.ExitStack() as stack:
        os.environ["PYTHONPATH"] = str(options.source.resolve())
        if options.postgresql:
            os.environ["RETINUE_DATABASE"] = url = stack.enter_context(running_postgres()).url("postgres")
        project, shown = store_runs(folder, model)
        texts = {"shown.json": json.dumps(shown, indent=1) + "\n", "shed.git.txt": project.git("fast-export", "--all")}
        if options.postgresql:
            texts["cluster.sql"] = _dump_server(url)
        else:
            texts |= {f"{name}.sql": _dump(folder / "home" / f"{name}.db") for name in ("retinue", "drive")}
        Command("cancel", shown[0]["id"]).finish()  # which ends its command
    (kept := HERE / options.name).mkdir()
    for name, text in texts.items():
        for particular, general in {str(folder): FOLDER, model.url: SERVER, shown[0]["node"]: NODE}.items():
            text = text.replace(particular, general)
        (kept / name).write_text(text + "\n" * (not text.endswith("\n")), encoding="utf-8")


if __name__ == "__main__":
    main()
