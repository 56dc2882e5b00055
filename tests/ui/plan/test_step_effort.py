from PySide6.QtWidgets import QComboBox

from desktop_app.client.plans import steps
from desktop_app.client.runs import starting
from tests.ui import driving as ui
from tests.ui.plan.test_steps_tab import card, click, open_steps


def test_a_step_keeps_its_own_effort_when_its_id_shifts_and_runs_with_it(model, pane, backend, bring, workspace):
    plan_id = bring("- [ ] Mop @b\n")
    graph = open_steps(pane, plan_id)
    click(graph, card(graph, "1").area)
    ui.press(pane, "Own model…")
    ui.find(ui.dialog(pane), QComboBox, "Reasoning effort").setCurrentText("High")
    ui.press(ui.dialog(pane), "Use for this step")
    ui.sees(pane, "high effort")

    bring("- [ ] Sweep @a\n- [ ] Mop @b\n")
    starting.start_run(backend.session, workspace, plan_ids=[plan_id])
    starting.approve_launch(backend.session, steps.view(plan_id).launch_id, pane.launch_choice(plan_id))

    ui.until(lambda: len(model.requests) == 2)
    assert {each.agent: each.body.get("reasoning_effort") for each in model.requests} == {"a": None, "b": "high"}
