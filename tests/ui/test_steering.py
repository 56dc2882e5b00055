from desktop_app.client.plans import plans
from tests.support.model import in_turn, say
from tests.ui import driving as ui

PLAN = "# Shed\n\n- [ ] T001 @a Dig\n- [ ] T002 @b Build\n- [ ] T003 @c Paint\n- [ ] T004 @d Sweep\n"


def test_a_run_is_steered_with_a_note_a_hold_an_edit_and_a_skip(model, window, workspace, gate):
    model.script["b"] = in_turn(say("half done", gate=gate), None)
    ui.drop_plan(window, workspace, PLAN)
    pane = window.central.pane
    card = window.central.conversation.steering
    pane.show_steps()
    ui.until(lambda: pane.steps.graph.cards)
    pane.steps.graph.select(pane.steps.graph.cards[2])
    ui.press(pane, "Hold before this")
    ui.sees(card, "The run is held before T003.")
    ui.press(window, "Approve")
    ui.until(lambda: model.requests_of("b"))
    ui.write(window, "Use cedar.")
    ui.sees(card, "On its way to T002. 2 steps get it later.")

    plans.save(pane.plan_id, PLAN.replace("Dig", "Dig deep").replace("- [ ] T004 @d Sweep\n", "- [ ] T005 @e Mop up\n"))
    ui.sees(card, "Added step T005. Removed step T004.")
    ui.row_says(window, "T004", "removed")
    ui.row_says(window, "T003", "held")
    gate.set()
    ui.sees(card, "Read by T002.")
    ui.press(card, "Do it with its new words")
    ui.press(ui.dialog(window), "Redo")
    ui.until(lambda: "Dig deep" in model.requests_of("a")[-1].prompt)

    ui.use_row_menu(window, "T003", "Skip and go on")
    ui.row_says(window, "T005", "completed")
    assert not model.requests_of("c") and "Use cedar." in model.requests_of("e")[0].text
    ui.until(card.isHidden)
