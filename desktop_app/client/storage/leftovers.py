"""Erases what deleted runs and plans leave in the data folder besides their rows.

Their IDs are noted before the rows go, so a later client finishes what a kill or a full disk has cut off.
"""

import json
import re
import secrets
from collections.abc import Collection
from contextlib import AbstractContextManager, suppress
from pathlib import Path

from desktop_app.common import paths
from desktop_app.common.errors import RetinueError
from desktop_app.common.files import PRIVATE, write_atomically
from desktop_app.config.fields import SQLITE
from desktop_app.store.agents import queries
from desktop_app.store.db import erasing
from desktop_app.store.db.database import backend
from desktop_app.store.runs import plans, search
from desktop_app.workspace import locations, trash
from desktop_app.workspace.git.plumbing import disk
from desktop_app.workspace.git.plumbing.program import exclusively

_RECORD_START = re.compile(rb"^(?=\d{4}-\d\d-\d\d \d\d:)", re.MULTILINE)
_ID = re.compile(rb"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|[0-9a-f]{16}")


def note(agent_ids: Collection[str], plan_ids: Collection[str]) -> None:
    """Record what is about to be deleted. Hold `lock` from here until `erase` has returned."""
    folder = paths.deletions_folder()
    folder.mkdir(exist_ok=True)
    noted = {"agents": list(agent_ids), "plans": list(plan_ids), "drives": list(map(str, own_drives()))}
    write_atomically(folder / f"{secrets.token_hex(8)}.json", json.dumps(noted), mode=PRIVATE)


def lock() -> AbstractContextManager[None]:
    return exclusively(paths.data_folder() / "deleting.lock")


def erase() -> None:
    """Erase whatever is noted and has no row any more."""
    notes = {path: json.loads(path.read_bytes()) for path in paths.deletions_folder().glob("*.json")}
    agent_ids = {each for noted in notes.values() for each in noted["agents"] if queries.agent(each) is None}
    plan_ids = {each for noted in notes.values() for each in noted["plans"] if plans.find(each) is None}
    drives = {Path(each) for noted in notes.values() for each in noted["drives"]}
    try:
        if agent_ids or plan_ids:
            _erase(agent_ids, plan_ids, drives)
        disk.delete(paths.deletions_folder())
    except (RetinueError, OSError) as error:
        raise RetinueError(
            f"It is deleted, but some of its text is still in the data folder. {str(error).rstrip('.')}. "
            "Retinue tries again when it next starts."
        ) from error


def finish() -> None:
    """Erase what an earlier client could not. If this one cannot either, the next tries."""
    with suppress(RetinueError, OSError), lock():
        erase()


def own_drives() -> list[Path]:
    """List the Drives that are files in the data folder. Any other is shared, and only ever gains plans."""
    folder = paths.data_folder().resolve()
    named = (Path(address.removeprefix(SQLITE)) for address in plans.drives() if address.startswith(SQLITE))
    found = {path.resolve() for path in (folder / "drive.db", *named)}
    return sorted(path for path in found if path.is_relative_to(folder) and path.exists())


def _erase(agent_ids: set[str], plan_ids: set[str], drives: set[Path]) -> None:
    for run_id in agent_ids:  # a run has its root's ID
        locations.remove_scratch(run_id)
        locations.remove_outside_home(run_id)
    trash.empty(wait=True)  # first, since rewriting a database takes room
    _erase_from_logs(agent_ids | plan_ids)
    _erase_drafts(agent_ids)
    search.erase_deleted()
    for backup in erasing.backups():
        erasing.erase_from_backup(backup, agent_ids, plan_ids)
    if plan_ids:
        from desktop_app.drive import sql  # its driver is slow to load

        for drive in filter(Path.exists, drives):
            sql.erase(drive, plan_ids)
    if not backend().shared:
        erasing.compact(paths.database_file())


def _erase_from_logs(ids: set[str]) -> None:
    """Drop each record that names one of these IDs. The file keeps its place, since an engine may have it open."""
    wanted = {each.encode() for each in ids}
    for log in paths.data_folder().glob(f"{paths.log_file().name}*"):
        with log.open("r+b") as file:
            records = _RECORD_START.split(file.read())
            kept = [record for record in records if wanted.isdisjoint(_ID.findall(record))]
            if len(kept) < len(records):
                file.seek(0)
                file.write(b"".join(kept))
                file.truncate()


def _erase_drafts(agent_ids: set[str]) -> None:
    try:
        state = json.loads(paths.window_file().read_bytes())
        drafts = dict(state["drafts"])
    except (FileNotFoundError, ValueError, LookupError, TypeError):  # the window starts afresh from such a file too
        return
    if not agent_ids.isdisjoint(drafts):
        state["drafts"] = {agent_id: text for agent_id, text in drafts.items() if agent_id not in agent_ids}
        write_atomically(paths.window_file(), json.dumps(state, indent=2), mode=PRIVATE)
