"""Keeps, as text, what a release stores: a finished run, an interrupted one, their plans, a Drive and a repository.

uv run python -m tests.releases.make NAME [--merging | --verified] [--postgresql] [--source CHECKOUT]

It uses the command line alone, so `--source` can be a checkout of an earlier release. With `--merging`, the runs are
ones that were killed in the merge queue and during a repair, and it watches the tables of format 0002. With
`--verified`, they are a run that was killed with one step verified and merged and one waiting to merge, and a fork.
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

import psycopg

from tests.benchmarks.bench import bench
from tests.support.command import Command
from tests.support.model import call, calls, child, launch, say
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
VERIFIED_TASKS = "# Paint the shed\n\n- [ ] T001 Prime it @prime\n- [ ] T002 Paint it @paint\n"
MERGING_TASKS = "# Paint the shed\n\n" + "".join(
    f"- [ ] T00{number} [P] Paint it @{name}\n" for number, name in enumerate(("red", "blue", "landing", "queued"), 1)
)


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


def retinue(*arguments, cwd):
    return Command(*arguments, cwd=cwd, fresh=True)  # or it would be this checkout's code


def write(path, content):
    return calls(("write_file", {"path": path, "content": content}))


def store_merging_runs(folder, model):
    """Kill one run with a repair under way, and one with a merge recorded, one queued and one sent back."""
    project = Project.create(folder / "shed", {"tasks.md": MERGING_TASKS, "colour": "grey\n"})
    lock = project.path / ".git/refs/heads/retinue/paint-the-shed.lock"
    os.environ.update(
        LOCK=str(lock), GO=str(folder / "go"), LOGNAME="tester", RETINUE_SANDBOX="false", PATH="/usr/bin:/bin"
    )
    never = say("Never stored", gate=threading.Event())
    model.script = {"root": [write("broken", "x")], "repair": [never]}
    check = "echo @repair; [ -e repaired -o ! -e broken ]"
    run = retinue("run", "--prompt", "@root break it", "--check", check, "--yes", cwd=project.path)
    until(lambda: model.requests_of("repair"))
    run.kill()

    def once(condition, reply):
        return lambda request: until(condition) and reply

    def count(query):
        url = os.environ.get("RETINUE_DATABASE")
        with contextlib.closing(psycopg.connect(url) if url else sqlite3.connect(folder / "home/retinue.db")) as store:
            return len(store.execute(query.replace("FROM ", "FROM retinue." if url else "FROM ")).fetchall())

    model.script = {
        "red": [once(lambda: len(model.requests) >= 7, write("colour", "red\n"))],
        "blue": [once(lambda: count("SELECT 1 FROM merge WHERE done"), write("colour", "blue\n")), "Blue.", never],
        "landing": [once(lambda: len(model.requests_of("blue")) == 3, write("landing.txt", "x\n"))],
        "queued": [once((folder / "go.awaited").exists, write("queued.txt", "x\n"))],
    }
    # The check waits for the last step to queue up, then locks the ref, so that the merge stops once it is recorded.
    hold = 'touch "$GO.awaited"; until [ -e "$GO" ]; do sleep 0.1; done; touch "$LOCK"'
    check = f'[ ! -e landing.txt -o -z "$LOCK" ] || {{ {hold}; }}'
    run = retinue("run", "tasks.md", "--check", check, "--yes", cwd=project.path)
    until(lambda: count("SELECT 1 FROM agent WHERE merging AND step_id = 'T004'"), 30)
    (folder / "go").touch()
    until(lambda: count("SELECT 1 FROM merge WHERE NOT done"))
    run.kill()
    for number, commit in enumerate(re.findall(r"dangling commit (\w+)", project.git("fsck", "--no-reflogs"))):
        project.git("update-ref", f"refs/dangling/{number}", commit)  # or the export would lack it
    return project, retinue("show", "--json", cwd=project.path).json()


def store_verified_runs(folder, model):
    """Kill a run while its second step waits for its check, then fork the first."""
    project = Project.create(folder / "shed", {"tasks.md": VERIFIED_TASKS})
    checking = folder / "checking"
    os.environ.update(CHECKING=str(checking), LOGNAME="tester", RETINUE_SANDBOX="false", PATH="/usr/bin:/bin")
    model.script = {
        "prime": [write("primer", "white\n"), say("Primed."), write("primer", "grey\n"), say("Primed in grey.")],
        "paint": [write("paint", "green\n"), say("Painted.")],
    }
    check = '[ ! -e paint -o -z "$CHECKING" ] || { touch "$CHECKING"; sleep 60; }'
    run = retinue("run", "tasks.md", "--check", check, "--yes", cwd=project.path)
    until(checking.exists)
    run.kill()
    (interrupted,) = retinue("show", "--json", cwd=project.path).json()
    retinue("fork", interrupted["children"][0]["id"], "In grey.", "--yes", cwd=project.path).finish()
    return project, retinue("show", "--json", cwd=project.path).json()


def store_runs(folder, model):
    """Returns the repository, and what `retinue show` says of the runs."""
    project = Project.create(folder / "shed", {"tasks.md": TASKS})
    os.environ.update(LOG=str(log := folder / "log"), LOGNAME="tester", RETINUE_SANDBOX="false", PATH="/usr/bin:/bin")
    model.script = SCRIPT
    retinue("run", "--prompt", "@root choose a colour", "--yes", cwd=project.path).finish()
    interrupted = retinue("run", "tasks.md", "--yes", cwd=project.path)
    until(lambda: log.exists() and len(model.requests_of("walls")) == 2)
    interrupted.kill()
    return project, retinue("show", "--json", cwd=project.path).json()


def _dump(file):
    with contextlib.closing(sqlite3.connect(file)) as connection:
        text = "\n".join(connection.iterdump()) + "\n"
    return re.sub(r",Inf(?=[,)])", ",9e999", text)  # which SQLite writes, and cannot read


def _dump_server(url):
    text = subprocess.check_output(["pg_dump", "--no-owner", "--no-privileges", "--inserts", url], text=True)
    return re.sub(r"^(--|\\(un)?restrict|SET transaction_timeout).*\n", "", text, flags=re.MULTILINE)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("name")
    parser.add_argument("--merging", dest="store", action="store_const", const=store_merging_runs, default=store_runs)
    parser.add_argument("--verified", dest="store", action="store_const", const=store_verified_runs)
    parser.add_argument("--postgresql", action="store_true")
    parser.add_argument("--source", type=Path, default=HERE.parent.parent)
    options = parser.parse_args()
    with bench() as (folder, model), contextlib.ExitStack() as stack:
        os.environ["PYTHONPATH"] = str(options.source.resolve())
        if options.postgresql:
            os.environ["RETINUE_DATABASE"] = url = stack.enter_context(running_postgres()).url("postgres")
        project, shown = options.store(folder, model)
        texts = {"shown.json": json.dumps(shown, indent=1) + "\n", "shed.git.txt": project.git("fast-export", "--all")}
        if options.postgresql:
            texts["cluster.sql"] = _dump_server(url)
        else:
            texts |= {f"{name}.sql": _dump(folder / "home" / f"{name}.db") for name in ("retinue", "drive")}
        for run in shown:
            retinue("cancel", run["id"], cwd=folder).finish()  # which ends its commands
    (kept := HERE / options.name).mkdir()
    for name, text in texts.items():
        for particular, general in {str(folder): FOLDER, model.url: SERVER, shown[0]["node"]: NODE}.items():
            text = text.replace(particular, general)
        (kept / name).write_text(text + "\n" * (not text.endswith("\n")), encoding="utf-8")


if __name__ == "__main__":
    main()
