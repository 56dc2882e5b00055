import pytest

from desktop_app.plans import read_outline, tick_steps

GSD = """---
phase: 01-shed
depends_on: []
must_haves:
  truths:
    - "Walls" stand: all four
---

<objective>A shed.</objective>

<!--
<task type="auto"><name>Commented out</name></task>
-->
<tasks>
<task type="auto">
  <name>Task 1: Saw</name>
  <action>
  1. Keep a < b && c, and mind `</task>`
  ```xml
  <task type="auto"><name>Quoted</name></task>
  ```
  </action>
</task>

<task type="auto" status='pending'><name>Task 2: Nail</name></task>
<task type="checkpoint:human-verify" gate="blocking">
  <what-built>Four walls</what-built>
</task>
</tasks>

<verification>
- [ ] It stands
</verification>
"""
STORY = """# Story 1.2: Shed

## Status
Approved

## Acceptance Criteria
1. It stands

## Tasks / Subtasks
- [x] Task 1: Saw (AC: 1)
  - [ ] Measure
- [ ] Task 2: Walls
  - [ ] Subtask 2.1: Nail
  - [ ] Subtask 2.2: Paint

### Review Follow-ups (AI)
- [ ] [AI-Review][High] Sand the door

## Dev Notes
### Step 1: Find the saw

## QA Results
- [ ] Consider a window
"""


def summary(text):
    return [(step.id, step.title.lower(), step.done, step.after) for step in read_outline(text).steps]


def test_task_blocks_are_the_steps():
    outline = read_outline(GSD)
    assert (outline.format, outline.warnings) == ("gsd", ())
    assert summary(GSD) == [("1", "saw", False, ()), ("2", "nail", False, ("1",)), ("3", "four walls", False, ("2",))]
    assert [(step.line, step.last_line) for step in outline.steps] == [(15, 23), (25, 25), (26, 28)]
    assert outline.steps[0].introduction == "A shed." and "ask_user" in outline.steps[2].introduction
    assert [step.after for step in read_outline(GSD, parallel=True).steps] == [(), (), ("1", "2")]


def test_a_stray_fence_hides_no_task_and_a_quoted_plan_has_none():
    assert summary(GSD.replace("<tasks>", "```\n<tasks>")) == summary(GSD)
    assert summary(f"- [ ] Parse this\n\n````\n{GSD}````\n") == [("1", "parse this", False, ())]


def test_a_test_first_plan_is_one_step():
    assert summary("<feature>\n<name>Latch</name>\n</feature>\n- [ ] It passes\n") == [("1", "latch", False, ())]
    feature = "<feature>\n<name>Latch</name>\n</feature>\n"
    assert [title for _, title, *_ in summary(GSD.replace("<tasks>\n", f"<tasks>\n{feature}"))][:2] == ["latch", "saw"]
    assert "Latch" in read_outline(GSD.replace("<tasks>\n", f"{feature}<tasks>\n")).steps[0].introduction


@pytest.mark.parametrize(
    ("old", "new", "warning"),
    [
        ("</action>\n</task>", "</action>", "line 15 is never closed"),
        ("</tasks>", "Then tar the roof.\n</tasks>", '"Then tar the roof." at line 29'),
        ("depends_on: []", "depends_on:\n- 01-01", "depends on 01-01"),
    ],
)
def test_what_may_go_wrong_is_a_warning(old, new, warning):
    outline = read_outline(GSD.replace(old, new))
    assert len(outline.steps) == 3 and warning in outline.warnings[0]


def test_a_storys_steps_are_its_tasks_and_they_are_told_its_criteria():
    outline = read_outline(STORY)
    assert (outline.format, outline.warnings) == ("bmad", ())
    assert [(step.id, step.done) for step in outline.steps] == [
        ("1", True),
        ("2.1", False),
        ("2.2", False),
        ("4", False),
    ]
    assert all("1. It stands" in step.introduction and "Dev Notes" in step.introduction for step in outline.steps)


def test_a_finished_storys_unticked_tasks_run_only_if_chosen():
    outline = read_outline(STORY.replace("Approved", "Done"))
    assert all(step.done or step.optional for step in outline.steps) and "status is Done" in outline.warnings[0]


@pytest.mark.parametrize(
    ("text", "id", "old", "new"),
    [
        (GSD, "1", '"auto">\n  <name>Task 1', '"auto" status="done">\n  <name>Task 1'),
        (GSD, "2", "pending", "done"),
        (STORY, "2.2", "[ ] Subtask 2.2", "[x] Subtask 2.2"),
    ],
    ids=["gsd", "gsd-status", "bmad"],
)
def test_an_export_ticks_one_step_however_the_file_is_saved(text, id, old, new):
    ticked = text.replace(old, new)
    for encoding, newline in [("utf-8", "\n"), ("utf-8-sig", "\r"), ("utf-16", "\r\n")]:
        saved = text.replace("\n", newline).encode(encoding)
        assert tick_steps(saved, [id]) == ticked.replace("\n", newline).encode(encoding) != saved
    assert summary(ticked) == [(each, title, done or each == id, after) for each, title, done, after in summary(text)]
    assert summary(text.upper()) == summary(text.lower()) == summary(text)
