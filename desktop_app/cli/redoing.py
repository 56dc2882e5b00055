"""Starts a step afresh for `redo` and `retry`, once the person has seen what that means for the steps after it."""

from desktop_app.cli.following import follow
from desktop_app.cli.output import confirm, listed, print_err
from desktop_app.client.queries import reading
from desktop_app.client.runs import steering
from desktop_app.client.session import Session
from desktop_app.client.undo import redoing
from desktop_app.client.undo.history import ConflictError

CONFLICT = 1


def redo_and_follow(session: Session, agent_id: str, words: str, model: str | None, *, yes: bool, as_json: bool) -> int:
    try:
        view = redoing.preview(agent_id)
        if consequences := "\n".join(f"{heading}{listed(names)}" for heading, names in view.sections()):
            print_err(consequences) if yes else confirm(consequences, "Redo")
        redoing.redo(session, agent_id, words, model, shown=None if yes else view)
    except ConflictError as error:
        print_err(str(error))
        return CONFLICT
    if view.is_on_top:
        print_err("Its earlier work has no commit of its own on a run's branch, so that work stays in its files.")
    run_id = reading.run_id_of(agent_id)
    steering.resume(session, run_id, yes=yes)
    return follow(session, run_id, yes=yes, as_json=as_json)
