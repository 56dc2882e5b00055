"""Choosing the order of a plan's steps in the window."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QComboBox

from desktop_app.client.plans import plans
from desktop_app.client.plans.ordering import OrderChoice
from desktop_app.store.agents import queries
from desktop_app.ui.launch.card import LaunchCard
from tests.support.model import calls, refuse
from tests.ui import driving as ui
from tests.ui.plan.test_steps_tab import card, click, keys, open_steps

PLAN = "# Shed\n\n- [ ] Base\n- [ ] Left wall\n- [ ] Right wall\n- [ ] Roof\n"
STEPS = [
    {"id": "1", "after": []},
    {"id": "2", "after": ["1"], "reason": "stands on the <b>base</b>"},
    {"id": "3", "after": [], "continues": "1"},
    {"id": "4", "after": ["2", "3"], "reason": "rests on both"},
]


def edges(pane):
    return {later: list(earlier) for later, earlier in pane.steps.order.shown.arrangement.after.items()}


def test_a_serial_plan_offers_a_proposal_which_is_compared_and_then_run(model, window, workspace, gate):
    proposal = calls(("propose_order", {"steps": STEPS}), gate=gate)
    model.script["orderer"] = refuse(400, "Not today.")
    ui.drop_plan(window, workspace, PLAN)
    launch = ui.find(window, LaunchCard)
    ui.sees(launch, "As written, these steps run one at a time.")
    ui.press(launch, "Propose an order")
    ui.sees(launch, "Not today.")
    model.script["orderer"] = proposal
    ui.press(launch, "Propose an order")
    ui.sees(launch, "A model is working out")
    gate.set()
    ui.sees(launch, "Proposed order: 3 of 4 steps in a row, up to 1.3× as fast.")

    pane = window.central.pane
    graph = pane.steps.graph
    ui.until(lambda: [each.look.critical for each in graph.cards] == [True, True, False, True])
    click(graph, card(graph, "2").area)
    ui.sees(pane, "Stands on the <b>base</b>.")
    ui.press(pane, "Compare…")
    dialog = ui.dialog(window)
    ui.sees(dialog, "4 steps, one at a time")
    assert [len({each.area.top() for each in side.cards}) for side in dialog.graphs] == [4, 3]
    ui.press(dialog, "Use the written order")
    ui.sees(launch, "As written")
    ui.press(pane, "Proposed · 3")
    ui.sees(launch, "Proposed order")

    ui.press(launch, "Approve")
    ui.row_says(window, "Shed", "completed · 4/4")
    steps = queries.steps_of(ui.stored_runs(window)[0].id)
    waits = {step.step_id: [each.step_id for each in queries.prerequisites(step.id)] for step in steps}
    assert waits == {"1": [], "2": ["1"], "3": ["1"], "4": ["2", "3"]} and len(model.requests_of("orderer")) == 2
    ui.until(lambda: pane.steps.order.shown and edges(pane) == waits)
    ui.sees(pane, "No step is chosen")
    click(graph, card(graph, "2").tick_area())  # to run again, which leaves the others where they ran
    ui.sees(pane, "1 step to run")
    ui.until(lambda: list(edges(pane)) == ["2"])
    ui.until(lambda: card(graph, "2").area.top() == card(graph, "3").area.top() < card(graph, "4").area.top())
    ui.select(window, "3 Right wall")
    ui.sees(window, "It continues the conversation of “1 Base”.")


def test_edges_are_edited_by_key_and_by_mouse_and_follow_their_steps(pane, bring):
    plan_id = bring(PLAN)
    graph = open_steps(pane, plan_id)
    ui.sees(pane, "4 steps, one at a time")

    keys(graph, Qt.Key.Key_Home, Qt.Key.Key_W)
    dialog = ui.dialog(pane)
    QTest.keyClick(ui.find(dialog, QComboBox), Qt.Key.Key_Down)
    ui.press(dialog, "Wait for it")
    ui.sees(pane, "1 cannot wait for 3, which would close a cycle: 3 waits for 2, which waits for 1.")
    assert pane.launch_choice(plan_id).order == OrderChoice()

    keys(graph, Qt.Key.Key_Down, Qt.Key.Key_Down, Qt.Key.Key_Delete)
    ui.press(ui.dialog(pane), "Stop waiting")
    ui.sees(pane, "It waits for no other step.")
    at = graph.mapFromScene(card(graph, "1").area.center())
    QTest.mouseClick(graph.viewport(), Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ShiftModifier, at)
    ui.sees(pane, "It was added by hand.")
    assert edges(pane) == {"1": [], "2": ["1"], "3": ["1"], "4": ["3"]}
    assert pane.layout().minimumSize().width() <= 340

    plans.save(plan_id, PLAN.replace("- [ ] Base", "- [ ] Survey\n- [ ] Base"))
    assert pane.launch_choice(plan_id).order == OrderChoice(added=(("4", "2"),), removed=(("4", "3"),))
    ui.press(pane, "Undo my edits")
    ui.sees(pane, "5 steps, one at a time")
