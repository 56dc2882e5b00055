"""The crash sweep's scenario for an undo, putting it back, a drop and a redo, all in mid-run."""

from desktop_app.client.undo import dropping, redoing, undoing
from desktop_app.store.db.tables import Undo
from tests.durability.scenarios import Scenario, persisting, writing
from tests.support.model import call, calls


def _change_mind(rig):
    """Each is done once, however often the person comes back to it."""
    wall, roof = rig.agent("T1").id, rig.agent("T2").id
    changes = [
        lambda: undoing.undo(roof),
        lambda: undoing.put_back(rig.run_id, Undo.get().id),
        lambda: dropping.drop(roof, dropping.find(roof, "gutter")),
        lambda: redoing.redo(rig.session, wall, "Make it green."),
    ]
    for change in changes[Undo.select().count() :]:
        change()


def _painting(request):
    colour = "green\n" if "Make it green." in request.text else "red\n"
    return persisting(calls(writing("colour", colour)), "It is painted")(request)


def scenario():
    """The roof is kept with no model, and the trim, which stands on the wall's line, runs again."""
    run = Scenario(steers={"door": _change_mind}, repeats_writes=True, files={"edited": "uncommitted\n"})
    run.plan = "# Shed\n\n- [ ] T1 @wall\n- [ ] T2 @roof\n- [ ] T3 @trim\n- [ ] T4 @door\n"
    run.script = {
        "wall": _painting,
        "roof": persisting(calls(writing("roof", "slate\n")), calls(writing("gutter", "tin\n")), "It is tiled"),
        "trim": persisting(calls(writing("colour", "trimmed\n")), "It is trimmed"),
        "door": persisting(call("ask_user", question="Which colour?"), "It needs no door"),
    }
    run.endings = {"root": ["completed"], "door": ["completed"]}
    run.endings |= {name: ["completed"] * 2 for name in ("wall", "roof", "trim")}
    run.branches = {"root": run.files | {"staged": "staged\n", "colour": "trimmed\n", "roof": "slate\n"}}
    run.files["plan0.md"] = run.plan  # where the rig saves it
    run.kill_kinds = ("undos.record", "undos.finish", "replays.keep", "replays.give_up")
    return run
