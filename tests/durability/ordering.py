"""The crash sweep's scenario for a proposed order and a continued conversation."""

from tests.durability.scenarios import Scenario, echo
from tests.support.model import call


def scenario():
    """The first proposal goes back. The second step continues the first, so it answers under that one's name."""
    run = Scenario(plan="# Shed\n\n- [ ] T001 @wall\n- [ ] T002 @paint\n", settings={"order": "proposed"})
    steps = [{"id": "T001", "after": []}, {"id": "T002", "after": [], "continues": "T001"}]
    run.script = {
        "orderer": [call("propose_order", steps=[{"id": "T009", "after": []}]), call("propose_order", steps=steps)],
        "wall": ["It stands", echo],
    }
    run.endings = {name: ["completed"] for name in ("root", "orderer", "wall", "paint")}
    run.kill_kinds = ("answering._store_with_result", "forks.decide")
    return run
