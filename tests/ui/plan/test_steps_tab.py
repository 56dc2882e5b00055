import threading

from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPlainTextEdit

from desktop_app.client.plans import plans, steps
from desktop_app.client.runs import starting
from desktop_app.client.runs.starting import LaunchChoice
from desktop_app.ui.plan.graph import view
from tests.support.model import call, say
from tests.ui import driving as ui

PLAN = "# Export\n\n- [x] T001 Schema\n- [ ] T002 Writer @a\n- [ ] T003 Route @b\n- [ ] T004 Guide @c\n"
CHECKLIST = "# Chores\n\n- [ ] Sweep\n- [ ] Dust\n- [ ] Mop\n"
Key = Qt.Key


def sectioned(sections, each):
    return "".join(
        f"## Part {part}\n\n" + "".join(f"- [ ] T{part * each + n + 1:05} Job\n" for n in range(each)) + "\n"
        for part in range(sections)
    )


def open_steps(pane, plan_id):
    pane.show_plan(plan_id)
    pane.show_steps()
    ui.until(lambda: pane.steps.snapshot, seconds=60)
    return pane.steps.graph


def card(graph, label):
    return next(card for card in graph.cards if label in (card.look.label, card.look.title))


def states(graph):
    return [card.look.state for card in graph.cards]


def click(graph, area):
    graph.ensureVisible(area)
    QTest.mouseClick(graph.viewport(), Qt.MouseButton.LeftButton, pos=graph.mapFromScene(area.center()))


def keys(graph, *pressed):
    for key in pressed:
        QTest.keyClick(graph, key)


def edit_prompt(pane, label, text):
    click(pane.steps.graph, card(pane.steps.graph, label).area)
    ui.press(pane, "Edit prompt…")
    dialog = ui.dialog(pane)
    ui.find(dialog, QPlainTextEdit).setPlainText(text)
    ui.press(dialog, "Use this prompt")
    ui.sees(pane, "own prompt")


def test_an_untouched_plan_has_the_plain_choice_and_fits_the_narrowest_pane(pane, bring):
    plan_id = bring(PLAN)
    graph = open_steps(pane, plan_id)

    assert pane.launch_choice(plan_id) == LaunchChoice()
    assert pane.layout().minimumSize().width() <= 340
    ui.until(lambda: graph.horizontalScrollBar().maximum() == 0)


def test_ticks_role_model_and_order_make_the_choice(pane, bring):
    plan_id, told = bring(PLAN), []
    pane.choice_changed.connect(told.append)
    graph = open_steps(pane, plan_id)

    click(graph, card(graph, "T003").tick_area())
    QTest.keyClicks(pane.steps.options.role, "rev")
    ui.fill(pane, "Model", "compatible:small")
    QTest.keyClick(pane.steps.options.parallel, Key.Key_Space)

    assert pane.launch_choice(plan_id) == LaunchChoice("reviewer", "compatible:small", ("T002", "T004"), {}, True)
    assert set(told) == {plan_id}
    ui.until(lambda: len({card.area.top() for card in graph.cards}) < 4)
    click(graph, card(graph, "T003").tick_area())
    assert pane.launch_choice(plan_id).chosen is None
    ui.press(pane, "None")
    assert pane.launch_choice(plan_id).chosen == ()
    ui.press(pane, "All")
    assert pane.launch_choice(plan_id).chosen == ("T001", "T002", "T003", "T004")


def test_done_optional_and_left_out_steps_differ_by_icon(pane, bring):
    graph = open_steps(pane, bring("- [x] 1. Schema\n- [ ]* 2. Extras\n- [ ] 3. Route\n- [ ] 4. Guide\n"))

    keys(graph, Key.Key_Down, Key.Key_Down, Key.Key_Down, Key.Key_Space)

    assert states(graph) == ["done", "optional", "left out", ""]
    assert len({card.look.icon for card in graph.cards}) == 4


def test_choices_follow_their_steps_when_one_is_inserted_above(pane, bring):
    plan_id = bring(CHECKLIST)
    graph = open_steps(pane, plan_id)
    click(graph, card(graph, "Dust").tick_area())
    edit_prompt(pane, "Mop", "Use hot water.")

    bring(CHECKLIST.replace("- [ ] Sweep", "- [ ] Air\n- [ ] Sweep"))

    assert pane.launch_choice(plan_id) == LaunchChoice(chosen=("1", "2", "4"), prompts={"4": "Use hot water."})


def test_an_edited_prompt_is_dropped_aloud_when_its_step_changes(pane, bring):
    plan_id = bring(CHECKLIST)
    open_steps(pane, plan_id)
    edit_prompt(pane, "Mop", "Use hot water.")

    bring(CHECKLIST.replace("Mop", "Wax"))

    ui.sees(pane, "its edited prompt was dropped")
    assert pane.launch_choice(plan_id) == LaunchChoice()


def test_a_run_colours_the_graph_in_place_and_uses_up_the_choices(model, pane, backend, bring, workspace):
    gate, opened = threading.Event(), []
    model.script = {"own": [say("Wrote it", gate=gate)], "b": [call("give_up", reason="No router.")]}
    plan_id = bring(PLAN)
    starting.start_run(backend.session, workspace, plan_ids=[plan_id])
    pane.agent_opened.connect(opened.append)
    graph = open_steps(pane, plan_id)
    click(graph, card(graph, "T004").tick_area())
    edit_prompt(pane, "T002", "@own Write it in Rust.")
    keys(graph, Key.Key_Plus)

    starting.approve_launch(backend.session, steps.view(plan_id).launch_id, pane.launch_choice(plan_id))
    ui.until(lambda: states(graph) == ["done", "running", "pending", "not in run"], lambda: states(graph), 60)
    cards = list(graph.cards)
    assert not pane.steps.options.isVisible()
    click(graph, card(graph, "T002").area)
    assert opened == [steps.view(plan_id).steps[1].agent_id]

    gate.set()
    ui.until(lambda: states(graph) == ["done", "unverified", "failed", ""], lambda: states(graph), 60)
    assert (graph.cards, graph.zoom()) == (cards, 1.25)
    assert pane.launch_choice(plan_id) == LaunchChoice()

    ui.press(pane, "Export…")
    ui.press(ui.dialog(pane), "Export")
    ui.sees(pane, "1 step newly ticked")
    assert (workspace / "tasks.md").read_text() == PLAN.replace("[ ] T002", "[x] T002")

    bring(PLAN.replace("Writer", "Faster writer"))
    ui.until(lambda: card(graph, "T002").look.state == "changed")


def test_a_cycle_and_a_warning_are_shown(pane, bring):
    plan_id = bring("- [ ] T001 One (depends on T002)\n- [ ] T002 Two (depends on T001)\n")
    open_steps(pane, plan_id)
    ui.sees(pane, steps.view(plan_id).error)
    assert not ui.visible(pane, name="Run")[0].isEnabled()

    plans.save(plan_id, "- [ ] T001 One\n- [ ] T002 Two (depends on T009)\n")

    ui.sees(pane.steps.warnings, "T009")
    assert ui.visible(pane, name="Run")[0].isEnabled()


def test_a_large_plan_folds_and_a_section_opens_by_click_or_key(pane, bring):
    plan_id = bring(sectioned(6, 10))
    graph = open_steps(pane, plan_id)
    assert [card.look.title for card in graph.cards] == [f"Part {n}" for n in range(6)]

    click(graph, card(graph, "Part 0").tick_area())
    assert len(pane.launch_choice(plan_id).chosen) == 50
    click(graph, card(graph, "Part 1").area)
    assert len(graph.cards) == 15
    keys(graph, Key.Key_End, Key.Key_Return)
    assert (len(graph.cards), graph.selected_step().id) == (24, "T00051")
    keys(graph, Key.Key_Backspace)
    assert len(graph.cards) == 15
    ui.press(pane, "Unfold all")
    assert len(graph.cards) == 60


def test_ten_thousand_steps_make_some_hundred_cards_and_are_laid_out_aside(pane, bring, monkeypatch):
    threads, lay_out = set(), view.lay_out
    monkeypatch.setattr(view, "lay_out", lambda *given: threads.add(threading.current_thread()) or lay_out(*given))
    graph = open_steps(pane, bring(sectioned(1, 10_000)))
    ui.until(lambda: len(graph.cards) == 200)
    assert threading.main_thread() not in threads

    for number in range(8):
        first = f"T{50 * number + 1:05}"
        folded = next(card for card in graph.cards if f"{first} –" in card.look.title)
        click(graph, folded.area.adjusted(0, 9, 0, 0))
        ui.until(lambda first=first: any(card.look.label == first for card in graph.cards))
        assert 200 < len(graph.cards) <= 500

    graph.fold_or_unfold_all()
    pane.show_plan(bring(CHECKLIST, "chores.md"))
    ui.until(lambda: [card.look.title for card in graph.cards] == ["Sweep", "Dust", "Mop"])


def test_the_graph_pans_by_dragging_and_zooms_by_wheel_and_keys(pane, bring):
    graph = open_steps(pane, bring(sectioned(1, 30)))
    port, left, none = graph.viewport(), Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier

    QTest.mousePress(port, left, none, QPoint(150, 300))
    QTest.mouseMove(port, QPoint(150, 100))
    QTest.mouseRelease(port, left, none, QPoint(150, 100))
    assert graph.mapToScene(0, 0).y() > 150
    assert graph.selected_step() is None

    where, control = QPointF(150, 150), Qt.KeyboardModifier.ControlModifier
    turn = QPoint(), QPoint(0, 120), Qt.MouseButton.NoButton, control, Qt.ScrollPhase.NoScrollPhase, False
    QApplication.sendEvent(port, QWheelEvent(where, where, *turn))
    assert graph.zoom() == 1.25
    keys(graph, Key.Key_F)
    assert graph.mapFromScene(graph.sceneRect()).boundingRect().height() <= graph.height()
    keys(graph, Key.Key_0)
    assert graph.zoom() == 1

    for key, modifier in ((Key.Key_PageDown, none), (Key.Key_Down, control)):
        graph.verticalScrollBar().setValue(0)
        QTest.keyClick(graph, key, modifier)
        assert graph.verticalScrollBar().value() > 0


def test_a_step_keeps_its_own_model_when_its_id_shifts_and_runs_on_it(model, pane, backend, bring, workspace):
    plan_id = bring("- [ ] Sweep @a\n- [ ] Mop @b\n")
    graph = open_steps(pane, plan_id)
    click(graph, card(graph, "2").area)
    ui.press(pane, "Own model…")
    ui.fill(ui.dialog(pane), "The model for 2", "compatible:large", enter=True)
    ui.sees(pane, "compatible:large")

    bring("- [ ] Air @c\n- [ ] Sweep @a\n- [ ] Mop @b\n")
    starting.start_run(backend.session, workspace, plan_ids=[plan_id])
    starting.approve_launch(backend.session, steps.view(plan_id).launch_id, pane.launch_choice(plan_id))

    ui.until(lambda: len(model.requests) == 3)
    assert {each.agent: each.body["model"] for each in model.requests} == {
        "c": "scripted",
        "a": "scripted",
        "b": "large",
    }


def test_a_bare_model_name_takes_the_provider_beside_it(model, pane, bring):
    plan_id = bring(CHECKLIST)
    graph = open_steps(pane, plan_id)

    ui.fill(pane, "Model", "qwen3:8b")
    assert pane.launch_choice(plan_id).model == "compatible:qwen3:8b"
    assert pane.steps.options.model.text() == "qwen3:8b"

    ui.fill(pane, "Model", "ollama:small")
    click(graph, card(graph, "2").area)
    ui.press(pane, "Own model…")
    ui.fill(ui.dialog(pane), "The model for 2", "large", enter=True)
    ui.sees(pane, "ollama:large")
    assert pane.launch_choice(plan_id) == LaunchChoice(model="ollama:small", models={"2": "ollama:large"})


def test_a_step_that_is_edited_while_it_runs_keeps_its_agent(model, pane, backend, bring, workspace, gate):
    model.script = {"a": [say("Wrote it", gate=gate)]}
    plan_id = bring(ui.ONE_STEP)
    starting.start_run(backend.session, workspace, plan_ids=[plan_id])
    starting.approve_launch(backend.session, steps.view(plan_id).launch_id)
    graph = open_steps(pane, plan_id)
    ui.until(lambda: states(graph) == ["running"])
    agent_id = pane.steps.snapshot.view.steps[0].agent_id

    plans.save(plan_id, ui.ONE_STEP.replace("Work", "Harder work"))

    ui.until(lambda: graph.cards[0].look.title.startswith("Harder"))
    assert (states(graph), pane.steps.snapshot.view.steps[0].agent_id) == (["running"], agent_id)
    assert not ui.visible(pane, name="Run")[0].isEnabled()
    gate.set()
    ui.until(lambda: states(graph) == ["unverified"])
    assert "Harder work" in model.requests_of("a")[-1].last
