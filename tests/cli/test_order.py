"""What the command line says of a plan's order."""

from tests.support.model import call


def test_a_serial_plan_is_pointed_out_and_a_proposal_shows_its_gain(retinue, model, workspace):
    (workspace / "tasks.md").write_text("- [ ] Sweep\n- [ ] Dust\n- [ ] Mop\n")
    steps = [{"id": 1, "after": []}, {"id": 2, "after": []}, {"id": 3, "after": [1]}]
    model.script["orderer"] = [call("propose_order", steps=steps)]
    assert "these 3 steps run one at a time. With --order proposed" in retinue("plan", "tasks.md").finish().err
    assert "Give --parallel or" in retinue("run", "tasks.md", "--order", "proposed", "--parallel").finish(2).err

    run = retinue("run", "tasks.md", "--order", "proposed", "--json")
    assert run.json()["order"] == {"steps": 3, "written_length": 3, "length": 2}
    assert "The proposed order: 3 steps, 2 in a row instead of 3, 1.5 at once on average." in run.err
