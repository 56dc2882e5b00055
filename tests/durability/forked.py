"""The crash sweep's scenario for forking a step, and for deleting the run that it comes from."""

from desktop_app.client.forks import forking
from desktop_app.client.queries import reading
from desktop_app.client.storage import deleting
from tests.durability.scenarios import Scenario, persisting, writing
from tests.support.model import calls


def _fork_and_delete(rig):
    """Each is done once, however often the person comes back to it. Returns whether a new run is to be followed."""
    stored = reading.conversations(rig.session)
    source = next((run for run in stored if run.fork is None), None)
    is_new = source is stored[0]
    if is_new:
        rig.run_id = forking.fork(rig.session, rig.tree().children[0].id, "Add a gutter.")
    if source:
        deleting.delete(deleting.stakes([source.id]), discard=True)
    return is_new


def scenario():
    """The source is deleted before the fork has started, so that only the fork is left at the end."""
    run = Scenario(plan="# Shed\n\n- [ ] T001 @wall\n", files={"edited": "uncommitted\n"}, repeats_writes=True)
    run.afterwards = _fork_and_delete
    replies = calls(writing("colour", "red\n")), "It is red", calls(writing("gutter", "zinc\n")), "It has a gutter"
    run.script = {"wall": persisting(*replies)}
    run.endings = {"root": ["completed"], "wall": ["completed"]}
    run.branches = {"root": run.files | {"staged": "staged\n", "colour": "red\n", "gutter": "zinc\n"}}
    run.files["plan0.md"] = run.plan  # where the rig saves it
    run.kill_kinds = ("forking._create", "discarding._mark_discarded", "deleting._delete_rows")
    return run
