"""The crash sweep's scenario for keeping a fork's work in its step's place, and for deleting the fork at once."""

from desktop_app.client.forks import forking, keeping
from desktop_app.client.queries import reading
from desktop_app.client.runs import steering
from desktop_app.client.storage import deleting
from desktop_app.store.db.tables import Undo
from tests.durability.scenarios import Scenario, persisting, writing
from tests.support.model import calls


def _fork_and_keep(rig):
    """Each is done once, however often the person comes back to it. Returns whether a run is to be followed."""
    *forks, source = reading.conversations(rig.session)
    is_kept = Undo.select().exists()
    if not forks and not is_kept:
        rig.run_id = forking.fork(rig.session, rig.agent("T1").id, "Add a gutter.")
        return True
    for fork in forks:
        if not is_kept:
            keeping.keep(rig.session, fork.id)
        deleting.delete(deleting.stakes([fork.id]), discard=True)
        rig.run_id = source.id
        steering.resume(rig.session, source.id)
    return not reading.run(rig.session, source.id).finished


def scenario():
    """The roof comes off the branch with the wall, and is put back with no model."""
    run = Scenario(plan="# Shed\n\n- [ ] T1 @wall\n- [ ] T2 @roof\n", repeats_writes=True)
    run.afterwards = _fork_and_keep
    replies = calls(writing("colour", "red\n")), "It is red", calls(writing("gutter", "zinc\n")), "It has a gutter"
    run.script = {"wall": persisting(*replies), "roof": persisting(calls(writing("roof", "slate\n")), "It is tiled")}
    run.endings = {name: ["completed"] * 2 for name in ("root", "wall", "roof")}
    work = {"colour": "red\n", "gutter": "zinc\n", "roof": "slate\n"}
    run.branches = {"root": {"edited": "committed\n", "staged": "staged\n", **work}}
    run.files["plan0.md"] = run.plan  # where the rig saves it
    run.kill_kinds = ("undos.record", "undos.finish")
    return run
