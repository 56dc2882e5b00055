import pytest

from desktop_app.plans import read_outline

TASKS = """\
---
description: "Tasks for the shed"
---

# Tasks: Shed

## Phase 1: Walls

**Goal**: four walls stand.

### Framing

- [X] T001 Buy timber
- [ ] T002 [P] [US1] Frame `walls/**/north`
- [ ] T003 [US1] [P] Frame the south wall

### Cladding

- [ ] T004 [P] Clad the walls

## Dependencies

- T002 depends on T003

## Before handing over

- [ ] Every task has a path
"""


def ids(text):
    return [step.id for step in read_outline(text).steps]


def test_tasks_marks_and_sections():
    outline = read_outline(TASKS)
    assert (outline.title, outline.format) == ("Tasks: Shed", "spec-kit")
    assert outline.warnings == ('"Before handing over" at line 27 looks like work, but is in no step.',)
    assert [(step.id, step.done, step.after) for step in outline.steps] == [
        ("T001", True, ()),
        ("T002", False, ("T001",)),
        ("T003", False, ("T001",)),
        ("T004", False, ("T002", "T003")),
    ]
    north = outline.steps[1]
    assert (north.title, north.line, north.section) == ("Frame `walls/**/north`", 14, "Framing")
    assert north.introduction == "**Goal**: four walls stand."


@pytest.mark.parametrize(
    "line",
    [
        "- [ ] **T001** [P] Saw",
        "- [ ] **T001 — Saw**",
        "- [ ] T001: Saw",
        "- [ ] [T001] Saw",
        "- [ ] `T001` Saw",
        "- [ ] [P] T001 Saw",
        "- T001 Saw",
        "### T001 [ ] [P] Saw",
        "### [ ] T001 - Saw",
        "### Task T001: Saw",
    ],
)
def test_ways_to_write_a_task(line):
    (step,) = read_outline(line).steps
    assert (step.id, step.title, step.done, step.optional) == ("T001", "Saw", False, False)


def test_a_lettered_id_is_a_subtask_only_when_nested():
    assert ids("- [ ] T001 Saw\n- [ ] T001a Sand\n") == ["T001", "T001a"]
    assert ids("- [ ] T001 Saw\n  - [ ] T001a Long\n  - [ ] T001b Short\n") == ["T001a", "T001b"]


def test_a_checklist_that_repeats_the_headings_tracks_them():
    steps = read_outline("- [x] T001 Saw\n- [ ] T002 Nail\n\n### T001 Saw\nSlowly.\n### T002 Nail\n").steps
    assert [(step.id, step.done, step.line) for step in steps] == [("T001", True, 4), ("T002", False, 6)]


def test_a_heading_that_names_some_tasks_hides_none():
    assert ids("## T001-T002 Walls\n- [ ] T001 Saw\n- [ ] T002 Nail\n") == ["T001", "T002"]


def test_a_neighbour_without_an_id_is_pointed_out():
    assert "line 2" in read_outline("- [ ] T001 Saw\n- [ ] Nail\n").warnings[0]


def test_a_few_task_ids_do_not_hide_the_other_checkboxes():
    outline = read_outline("- [ ] Saw\n" * 7 + "## Trials\n- [ ] T1: Wind\n- [ ] T2: Rain\n")
    assert len(outline.steps) == 9
