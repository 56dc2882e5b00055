import pytest

from desktop_app.plans import read_outline


def read(text):
    return {step.id: step for step in read_outline(text).steps}


def titles(text):
    return [step.title for step in read_outline(text).steps]


def test_a_plain_checklist_is_numbered_by_position():
    outline = read_outline("# Shed\n\n## Walls\n\nUse pine.\n\n- [x] Saw\n- [ ] Nail\n  - 40 mm nails\n")
    saw, nail = outline.steps
    assert (outline.title, outline.format, outline.warnings) == ("Shed", "checklist", ())
    assert (saw.id, saw.done, saw.line) == ("1", True, 7)
    assert (nail.id, nail.title, nail.text, nail.after) == ("2", "Nail", "- [ ] Nail\n  - 40 mm nails", ("1",))
    assert (nail.section, nail.introduction) == ("Walls", "Use pine.")


@pytest.mark.parametrize("box", ["[x]", "[X]", "[ x]", "[✓]"])
def test_a_tick_means_done(box):
    assert read(f"- {box} Saw")["1"].done


@pytest.mark.parametrize("box", ["[ ]", "[]", "[-]", "[~]", "[/]", "[w]"])
def test_any_other_mark_is_open(box):
    step = read(f"- [x] Saw\n- {box} Nail")["2"]
    assert (step.title, step.done, step.optional) == ("Nail", False, False)


def test_links_tags_and_blank_boxes_are_not_steps():
    assert titles("- [x](https://example.org)\n- [S] Small\n\nNow:\n\n- [ ] Saw\n- [ ]\n") == ["Saw"]


def test_nested_boxes_without_ids_are_text():
    (step,) = read("- [ ] Walls\n  - [x] North\n  - [x] South\n").values()
    assert not step.done and "South" in step.text


def test_a_plain_bullet_is_a_section_to_the_boxes_beneath_it():
    steps = read("- Walls\n  - [ ] North\n- Roof\n  - [ ] Felt\n")
    assert [step.section for step in steps.values()] == ["Walls", "Roof"]


def test_a_number_that_starts_a_title_is_not_an_id():
    steps = read(
        "- [ ] 3 hinges to oil\n- [ ] Saw\n- [ ] 2.5 m beam\n- [ ] T5 tube to replace\n- [ ] Nail\n- [ ] Sand\n"
    )
    assert list(steps) == ["1", "2", "3", "4", "5", "6"]
    assert (steps["1"].title, steps["4"].title) == ("3 hinges to oil", "T5 tube to replace")


@pytest.mark.parametrize(
    ("text", "ids"),
    [
        ("- [ ] SHED-7 Saw\n- [ ] SHED-9 Nail", ["SHED-7", "SHED-9"]),
        ("- [ ] **Step 4:** Saw\n- [ ] **Step 5**: Nail", ["4", "5"]),
        ("4. [ ] Saw\n5. [ ] Nail", ["4", "5"]),
        ("1. [ ] Saw\n1. [ ] Nail", ["1", "2"]),
    ],
)
def test_a_list_keeps_its_own_ids(text, ids):
    assert (list(read(text)), titles(text)) == (ids, ["Saw", "Nail"])


@pytest.mark.parametrize(
    "aside",
    [
        "```\n- [ ] T009 Example\n```",
        "~~~md\n### Task 1: Example\n~~~",
        "````\n```\n- [ ] Example\n```\n````",
        "```markdown\n```sh\nls\n```\n- [ ] Example\n```",
        "For instance:\n\n    - [ ] Example",
        "<!--\n- [ ] Example\n-->",
        "> - [ ] Example",
        "## Legend\n- [ ] Waiting for timber",
        "## 凡例\n- [ ] 未着手",
        "## Format: `[ID] [P?] Description`\n- [ ] T000 Example",
        "- [ ] Not started\n- [x] Done",
        "## 4. Success Criteria\n### Manual\n- [ ] It is dry",
        "## Phase 1 success criteria\n- [ ] It is dry",
        "## ✅ Definition of Done\n- [ ] It is dry",
        "## Criterios de aceptación\n- [ ] Está seco",
        "**Acceptance criteria:**\n- [ ] It is dry",
        "- Success criteria:\n  - [ ] It is dry",
    ],
)
def test_code_legends_and_criteria_hold_no_steps(aside):
    assert titles(f"# Shed\n\n{aside}\n\n## Work\n\n- [ ] Saw\n") == ["Saw"]


@pytest.mark.parametrize(
    "above",
    [
        "# Add acceptance criteria",
        "## Format",
        "## Key changes",
        "Legend: 🔥 urgent",
        "<details>\n<summary>Work</summary>",
    ],
)
def test_what_only_resembles_an_aside_hides_nothing(above):
    assert titles(f"{above}\n- [ ] Saw\n") == ["Saw"]


def test_an_unclosed_code_block_is_pointed_out():
    assert "line 3" in read_outline("- [ ] Saw\n\n```\n- [ ] Nail\n").warnings[0]


KIRO = """\
- [x] 1. Level the ground
- [x] 2. Walls
  - Use pine.
  - [x] 2.1 Frame
  - [ ]* 2.2 Test the frame
    - _Requirements: 2.3_
  - [ ] 2.3 Clad
    - [ ] Pick a colour
- [ ]* 3. Extras
- [ ] 3.1 (P) Shelf
- [ ] 3.2* (P) Hooks
"""


def test_kiro_steps_are_leaves():
    steps = read(KIRO)
    assert read_outline(KIRO).format == "kiro"
    assert list(steps) == ["1", "2.1", "2.2", "2.3", "3.1", "3.2"]
    assert [id for id, step in steps.items() if step.done] == ["1", "2.1"]
    assert [id for id, step in steps.items() if step.optional] == ["2.2", "3.1", "3.2"]
    assert steps["2.2"].after == ("2.1",)
    assert (steps["3.2"].title, steps["3.2"].after) == ("Hooks", ("2.3",))
    assert steps["2.3"].section == "2 Walls"
    assert "Use pine." in steps["2.3"].introduction and "Frame" not in steps["2.3"].introduction


def test_a_subtask_indented_too_far_is_still_a_step():
    steps = read("- [ ] 1. Walls\n  - [ ] 1.1 Frame\n    - [ ] 1.2 Clad\n")
    assert list(steps) == ["1.1", "1.2"] and "Clad" not in steps["1.1"].text


def test_a_repeated_id_is_made_unique():
    outline = read_outline("- [ ] 1.1 Saw\n- [ ] 1.1 Nail\n- [ ] 1.1 Sand\n")
    assert [step.id for step in outline.steps] == ["1.1", "1.1-2", "1.1-3"]
    assert "1.1 is used at lines 1 and 2" in outline.warnings[0]


def test_openspec():
    outline = read_outline("## 1. Walls\n\n- [ ] 1.1 Frame\n- [ ] 1.2 Clad\n\n## 2. Roof\n\n- [ ] 2.1 Felt\n")
    assert outline.format == "openspec"
    assert [(step.id, step.after) for step in outline.steps] == [("1.1", ()), ("1.2", ("1.1",)), ("2.1", ("1.2",))]


def test_an_execplan_has_steps_only_under_progress():
    text = "## Progress\n\n- [x] (2026-03-01 09:00Z) Saw\n- [ ] Nail\n\n## Decision Log\n\n- [ ] Pine or oak\n"
    assert (read_outline(text).format, titles(text)) == ("execplan", ["Saw", "Nail"])


def test_a_progress_heading_alone_makes_no_execplan():
    assert titles("## Progress\n- [x] Saw\n## Backlog\n- [ ] Nail\n") == ["Saw", "Nail"]
