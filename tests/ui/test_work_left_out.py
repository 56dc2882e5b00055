from tests.ui import driving as ui


def test_the_launch_card_names_work_that_is_in_no_step(model, window, workspace):
    ui.drop_plan(window, workspace, "# Shed\n## Phase 1: Walls\n- [ ] Saw\n## Next steps\n- Paint\n- Sweep\n")
    page = window.central.conversation
    ui.sees(page, 'Left out, since it looks like work but is in no step: "Next steps" (lines 4-6).')
    ui.until(lambda: ui.offers(page, "Approve"))
