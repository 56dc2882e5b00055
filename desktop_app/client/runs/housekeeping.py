"""Renaming and archiving runs."""

from desktop_app.client.queries import reading
from desktop_app.common.errors import RetinueError
from desktop_app.store.db.database import transaction
from desktop_app.store.runs import runs

_NAME_LENGTH = 200


@transaction
def rename(run_id: str, name: str) -> None:
    if reading.run_id_of(run_id) != run_id:
        raise RetinueError(f"{run_id} is one agent of a run, and only a whole run can be renamed.")
    name = " ".join(name.split())[:_NAME_LENGTH]
    if not name:
        raise RetinueError("A conversation needs a name.")
    runs.rename(run_id, name)


@transaction
def archive(run_id: str, archived: bool = True) -> None:
    reading.require(run_id)
    if archived and not runs.is_finished(run_id):
        raise RetinueError("This conversation has not ended: stop it before you archive it.")
    runs.configure(run_id, archived=archived)
