"""Erases deleted runs and plans from SQLite files, whose free pages and journals would otherwise keep their text."""

import contextlib
import json
import sqlite3
from collections.abc import Collection, Iterator
from pathlib import Path

from desktop_app.common import paths
from desktop_app.store.db.errors import StoreError

_PATIENCE = 10.0  # seconds for which another program may hold the file
_IS_LISTED = "IN (SELECT value FROM json_each(?))"


@contextlib.contextmanager
def rewriting(path: Path) -> Iterator[sqlite3.Connection]:
    """Open a file for deletions, and then write it anew with only the rows that are left."""
    address = f"{path.absolute().as_uri()}?mode=rw"
    try:
        with contextlib.closing(sqlite3.connect(address, uri=True, timeout=_PATIENCE)) as connection:
            with connection:
                yield connection
            connection.execute("VACUUM")
            is_busy, _, _ = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    except sqlite3.Error as error:
        raise StoreError(f"Cannot rewrite {path}: {error}.") from error
    if is_busy:
        raise StoreError(f"Cannot rewrite {path}: another program is reading it.")


def compact(path: Path) -> None:
    with rewriting(path):
        pass


def backups() -> list[Path]:
    """List the copies of the database that were made before migrations."""
    database = paths.database_file()
    return sorted(database.parent.glob(f"{database.stem}-before-*.db"))


def erase_from_backup(backup: Path, run_ids: Collection[str], plan_ids: Collection[str]) -> None:
    """Take runs and plans out of a backup. Its schema is an earlier release's, so this goes by its columns."""
    runs = [json.dumps(list(run_ids))]
    plans = [json.dumps(list(plan_ids))]
    with rewriting(backup) as copy:
        names = [name for (name,) in copy.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        columns = {name: {row[1] for row in copy.execute(f'PRAGMA table_info("{name}")')} for name in names}
        if "run" not in columns:
            return
        of_runs = f"(SELECT id FROM agent WHERE run_id {_IS_LISTED})"
        copy.execute(f"UPDATE plan SET owner_id = NULL WHERE owner_id IN {of_runs}", runs)
        copy.execute(f"UPDATE launch SET plan_id = NULL WHERE plan_id {_IS_LISTED}", plans)
        for plan_id in plan_ids:
            copy.execute("UPDATE launch SET publications = json_remove(publications, ?)", [f'$."{plan_id}"'])
        for name in sorted(names, key=lambda name: name == "agent"):  # last, since other rows are found through it
            if "run_id" in columns[name]:
                copy.execute(f'DELETE FROM "{name}" WHERE run_id {_IS_LISTED}', runs)
            elif "agent_id" in columns[name]:
                copy.execute(f'DELETE FROM "{name}" WHERE agent_id IN {of_runs}', runs)
            elif "plan_id" in columns[name]:
                copy.execute(f'DELETE FROM "{name}" WHERE plan_id {_IS_LISTED}', plans)
        copy.execute(f"DELETE FROM plan WHERE id {_IS_LISTED}", plans)
        copy.execute(f"DELETE FROM run WHERE id {_IS_LISTED}", runs)
        copy.execute("DELETE FROM branch WHERE id NOT IN (SELECT branch_id FROM run WHERE branch_id IS NOT NULL)")
        copy.execute("DELETE FROM tree WHERE branch_id NOT IN (SELECT id FROM branch)")
