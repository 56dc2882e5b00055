"""The crash sweep's scenario for a note and an edit in mid-run."""

from desktop_app.client.plans import plan_views, plans
from desktop_app.client.queries import steered
from desktop_app.client.runs import steering
from tests.durability.scenarios import Scenario
from tests.support.model import call, say


def _steer(rig):
    """Each is done once, however often the person comes back to it."""
    if not steered.view(rig.run_id).notes:
        steering.send(rig.session, rig.run_id, "Use cedar.")
    plans.save(plan_views.run_by(rig.run_id).id, "# Shed\n\n- [ ] T1 Raise a tall @wall\n- [ ] T3 Tile @roof\n")


def _heard(request):
    return say(f"{request.agent} heard {[request.text.count(word) for word in ('cedar', 'tall')]}")


def scenario():
    """While the first step waits for an answer it is reworded, the second is removed and a third is added."""
    run = Scenario(steers={"wall": _steer})
    run.plan = "# Shed\n\n- [ ] T1 Raise a @wall\n- [ ] T2 Dig a @moat\n"
    run.script = {"wall": [call("ask_user", question="Which colour?"), _heard], "roof": [_heard]}
    run.endings = {name: ["completed"] for name in ("root", "wall", "roof")}
    run.endings["moat"] = ["cancelled"]
    run.kill_kinds = ("steering.send", "plans._save", "notes.catch_up", "journal.take_messages")
    return run
