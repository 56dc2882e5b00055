"""A finished run whose branch changes 50,000 lines in 500 Python files."""

import os
from unittest import mock

from tests.benchmarks.bench import running
from tests.support.model import call
from tests.support.repositories import Project

FILES = 500
CHANGED_LINES = 50_000
FUNCTIONS = 10  # in a file, each with five lines removed and five added
FUNCTION = '''def export_{file}_{number}(orders, file, *, zone=None):
    """Write the orders as rows, and return how many there were.

    Dates are written in the shop's own zone, and amounts keep two decimals.
    The header row comes first, even when there are no orders.
    """
    writer = csv.DictWriter(file, COLUMNS_{file}, delimiter="{sign}")
    {rows} = [order.as_row(zone, part={number}) for order in orders if order.total > {file}]
    writer.writerows(sorted({rows}, key=lambda row: row["placed_{file}_{number}"]))
    log.info("Wrote %d {rows} of part {number} to %s", len({rows}), file.name or "{file}.csv")
    return len({rows}) + OFFSET_{file}_{number}


def check_{file}_{number}(order):
    if order.total < 0:
        raise ValueError(f"Order {{order.id}} has a negative total")
    for line in order.lines:
        line.check()
    return order


'''


def _files(**words):
    return {
        f"shop/part_{file // 20:02}/export_{file:03}.py": "".join(
            FUNCTION.format(file=file, number=number, **words) for number in range(FUNCTIONS)
        )
        for file in range(FILES)
    }


def make_run(folder, model):
    """Returns its ID. The agent starts the branch with one file, and the rest is committed there by hand."""
    project = Project.create(folder, _files(sign=",", rows="rows"))
    changed = _files(sign=";", rows="records")
    path = next(iter(changed))
    model.script = {"root": [call("write_file", path=path, content=changed[path])]}
    settings = {"RETINUE_VERIFY": "off", "RETINUE_BASE_URL": model.url}
    with mock.patch.dict(os.environ, settings), running("--prompt", "@root", "--yes", cwd=folder) as run:
        root = run.json()
    project.git("worktree", "add", folder.with_name("branch"), root["branch"])
    Project(folder.with_name("branch")).commit(changed)
    project.git("worktree", "remove", folder.with_name("branch"))
    return root["id"]
