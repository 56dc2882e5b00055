import json

import pytest

from desktop_app.plans import PlanError, read_outline, steps_to_run


def boxes(*lines):
    return "".join(f"- [ ] {line}\n" for line in lines)


def waves(*listed):
    return f"\n```json\n{json.dumps({'waves': listed})}\n```\n"


def order(text, **options):
    return {step.id: " ".join(step.after) for step in read_outline(text, **options).steps}


def test_marked_neighbours_run_side_by_side():
    text = boxes("T01 A", "T02 [P] B", "T03 [P] C", "T04 D", "T05 [P] E")
    assert order(text) == {"T01": "", "T02": "T01", "T03": "T01", "T04": "T02 T03", "T05": "T04"}


def test_groups_are_sections():
    assert order(boxes("1. A", "1.1 (P) B", "2. C", "2.1 (P) D")) == {"1.1": "", "2.1": "1.1"}


def test_the_parallel_switch_keeps_only_the_stated_order():
    assert order(boxes("A", "B", "C (after: 1)"), parallel=True) == {"1": "", "2": "", "3": "1"}


@pytest.mark.parametrize(
    ("note", "after"),
    [
        ("(depends on T001)", "T001"),
        ("(Depends on: `T001`, T002 and T003)", "T001 T002 T003"),
        ("\n  **Depends on**: T001-T002 (the walls), T004", "T001 T002 T004"),
        ("\n  - _Depends: T02_", "T002"),
        ("\n  - blocked_by: [T001, T003]", "T001 T003"),
        ("\n  Dependencies:\n  - T001\n  - T003", "T001 T003"),
        ("(depends on\n  T001,\n  T003)", "T001 T003"),
        ("after: 2", "T002"),
        ("depends on tasks 1 and 3 being done", "T001 T003"),
        ("once dry, after T002", "T002"),
        ("(depende de T001 a T003)", "T001 T002 T003"),
        ("（依赖 T001、T002）", "T001 T002"),
        ("（T001、T003に依存）", "T001 T003"),
        ("(зависит от T004)", "T004"),
        ("does not depend on T001", ""),
        ("doesn't depend on T001", ""),
        ("since T004 depends on T001", ""),
        ("depends on 3 suppliers", ""),
        ("and retry after 2.", ""),
        ("with Retry-After: 2", ""),
        ("to be removed after T006", ""),
        ("\n  - _Requirements: 1, 2_", ""),
        ("\n  ```\n  depends on T001\n  ```", ""),
    ],
)
def test_notes(note, after):
    outline = read_outline(boxes("T001 A", "T002 B", "T003 C", "T004 D", f"T005 E {note}", "T006 F"), parallel=True)
    assert (" ".join(outline.steps[4].after), outline.warnings) == (after, ())


def test_a_note_wins_over_the_order_of_the_text():
    text = boxes("T01 A (depends on T03)", "T02 B", "T03 C", "T04 D")
    assert order(text) == {"T01": "T03", "T02": "", "T03": "T02", "T04": "T01"}


def test_an_id_that_starts_with_the_word_task_is_kept_whole():
    text = "## TASK-007: A\n## TASK-008: B\nDepends on TASK-007.\n"
    assert order(text, parallel=True) == {"TASK-007": "", "TASK-008": "TASK-007"}


def test_a_task_may_speak_of_its_inner_steps():
    assert order("## Task 1: A\nThe test depends on Step 2.\n## Task 2: B\n") == {"1": "", "2": "1"}


def test_a_group_stands_for_its_steps_and_binds_them():
    text = "## 1. Walls\n" + boxes("1.1 A", "1.2 B") + "## Roof\n" + boxes("2. C (after: 1)", "2.1 D", "2.2 E")
    assert order(text, parallel=True) == {"1.1": "", "1.2": "", "2.1": "1.1 1.2", "2.2": "1.1 1.2"}


def test_naming_ones_own_group_means_its_earlier_steps():
    assert order(boxes("1.1 A (after: 1)", "1.2 B (after: 1)"), parallel=True) == {"1.1": "", "1.2": "1.1"}


def test_a_repeated_id_means_the_one_in_the_same_section():
    text = "## Walls\n" + boxes("1. A") + "## Roof\n" + boxes("2. B (after: 1)", "1. C")
    assert order(text, parallel=True)["2"] == "1-2"


def test_an_unknown_id_is_a_warning():
    (warning,) = read_outline(boxes("T01 A", "T02 B\n  Depends on T09")).warnings
    assert warning == "T02 depends on T09 at line 3, which is not in the plan."


def test_a_cycle_names_its_steps_and_lines():
    with pytest.raises(PlanError) as refusal:
        read_outline(boxes("T01 A (after T02)", "T02 B (after T03)", "T03 C (after T02)"))
    assert str(refusal.value) == "The plan has a cycle: T02 (line 2) waits for T03 (line 3), which waits for T02."


def test_a_step_cannot_wait_for_itself():
    with pytest.raises(PlanError, match="T01"):
        read_outline(boxes("T01 A (depends on T01)"))


@pytest.mark.parametrize(
    "title", ["Checkpoint - all stands", "Final checkpoint", "Wall checkpoint: plumb", "チェックポイント - 確認"]
)
def test_a_checkpoint_is_a_barrier(title):
    text = boxes("1. A", "2. B", f"3. {title}", "4. C", "5. Save the checkpoint file")
    assert order(text, parallel=True) == {"1": "", "2": "", "3": "1 2", "4": "3", "5": "3"}


@pytest.mark.parametrize("parallel", [False, True])
def test_a_checkpoint_line_is_a_barrier_but_no_step(parallel):
    text = boxes("T01 [P] A", "T02 [P] B") + "\n**Checkpoint**: all stands\n\n" + boxes("T03 [P] C")
    assert order(text, parallel=parallel) == {"T01": "", "T02": "", "T03": "T01 T02"}


def test_a_note_that_crosses_a_checkpoint_wins_with_a_warning():
    outline = read_outline(boxes("1. A (after: 3)", "2. Checkpoint", "3. B"))
    assert outline.steps[0].after == ("3",) and "barrier" in outline.warnings[0]


@pytest.mark.parametrize(
    "listed", [(["2", "3.1"], [1, "3.2"]), ({"id": 0, "tasks": ["2", "3"]}, {"tasks": ["1", "3.2"]})]
)
def test_waves_are_the_graph(listed):
    text = boxes("1. A", "2. B", "3. C", "3.1 D", "3.2 E") + waves(*listed)
    assert order(text) == order(text, parallel=True) == {"1": "2 3.1", "2": "", "3.1": "", "3.2": "2 3.1"}
    assert not read_outline(text).warnings


def test_a_step_that_the_waves_leave_out_is_a_barrier():
    text = boxes("1. A", "2. B", "3. C", "4. D") + waves(["1", "2"], ["4"])
    assert order(text) == {"1": "", "2": "", "3": "1 2", "4": "3"}
    assert not read_outline(text).warnings


def test_a_wave_gives_way_to_a_barrier():
    text = boxes("1. A", "2. Checkpoint", "3. B") + waves(["3", "9"], ["1"])
    assert order(text) == {"1": "", "2": "1", "3": "2"}
    unknown, overruled = read_outline(text).warnings
    assert "9" in unknown and "barrier at 2 (line 2)" in overruled


def test_broken_waves_name_their_line():
    with pytest.raises(PlanError, match="line 5"):
        read_outline('- [ ] 1. A\n\n```json\n{"waves": [\n["1",]\n]}\n```\n')


def test_other_kinds_of_waves_are_ignored():
    assert order(boxes("A", "B") + waves({"enemies": 3})) == {"1": "", "2": "1"}


LEFT_OUT = "- [ ] 1. (P) A\n- [ ] 2. (P) B\n- [x] 3. C\n- [ ]* 4. D\n- [ ] 5. E\n"


def test_steps_that_are_left_out_pass_on_what_they_waited_for():
    assert [(step.id, step.after) for step in steps_to_run(read_outline(LEFT_OUT))] == [
        ("1", ()),
        ("2", ()),
        ("5", ("1", "2")),
    ]


def test_exactly_the_chosen_steps_run():
    outline = read_outline(LEFT_OUT)
    assert [(step.id, step.after) for step in steps_to_run(outline, ["4", "2"])] == [("2", ()), ("4", ("2",))]
    assert steps_to_run(outline, []) == ()
    with pytest.raises(PlanError, match="no step 9"):
        steps_to_run(outline, ["9"])


def test_a_long_chain_of_done_steps_is_bypassed():
    outline = read_outline(boxes("First") + "- [x] Done\n" * 2000 + boxes("Last"))
    assert steps_to_run(outline)[-1].after == ("1",)
