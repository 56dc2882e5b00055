import re

import pytest

from desktop_app.plans import read_outline, read_title


def summary(text):
    return [(step.id, step.title) for step in read_outline(text).steps]


def test_a_task_heading_owns_all_that_is_beneath_it():
    outline = read_outline(
        "## Walls\n\nUse pine.\n\n### Task 1: Frame\n\n- [ ] **Step 1:** Saw\n- [ ] Step 1.2: Nail\n\n"
        "#### Step 3: Check\n\n---\n\n### Task 2: Clad\n\n## Notes\n\nNone.\n"
    )
    frame, clad = outline.steps
    assert (outline.format, frame.section, frame.introduction) == ("task-headings", "Walls", "Use pine.")
    assert frame.text.endswith("#### Step 3: Check")
    assert (clad.text, clad.after) == ("### Task 2: Clad", ("1",))


def test_ids_that_extend_a_heading_are_its_subtasks():
    text = "## Task 1: Walls [x]\n### Task 1.1: Frame\n### 1.2 Clad\n## Task 2: Roof\n- [ ] 2.1 Felt\n- [ ] 12 nails\n"
    assert summary(text) == [("1.1", "Frame"), ("1.2", "Clad"), ("2.1", "Felt")]
    assert not any(step.done for step in read_outline(text).steps)


@pytest.mark.parametrize(
    ("text", "done"),
    [
        ("## [x] Step 1: Saw", True),
        ("## Step 1 [x] Saw", True),
        ("## Step 1: Saw [x]", True),
        ("## Step 1: Saw (done)", True),
        ("## Step 1: Saw ✅", True),
        ("## Step 1: Saw\n**Status:** Completed", True),
        ("## Step 1: Saw\n- [x] Long\n- [x] Short", True),
        ("## Step 1: Saw\n- [x] Long\n- [~] Short", False),
        ("## Step 1: Saw\n```\n- [x] Long\n```", False),
        ("## Step 1: Draw [x] on each board", False),
        ("## Step 1: List the boards that are done", False),
    ],
)
def test_when_a_heading_is_done(text, done):
    assert [step.done for step in read_outline(text).steps] == [done]


@pytest.mark.parametrize(
    "text", ["## Step 1: Saw (deferred)", "## Step 1: Saw\nStatus: cancelled", "- [ ] Saw (cancelled)"]
)
def test_dropped_work_is_optional(text):
    assert [step.optional for step in read_outline(text).steps] == [True]


@pytest.mark.parametrize(
    "heading",
    [
        "Tarea 4 · Saw",
        "Étape 4 : Saw",
        "Schritt 4 – Saw",
        "Задача 4. Saw",
        "任务4：Saw",
        "ステップ 4: Saw",
        "第4步：Saw",
        "🔧 **STEP 4**: Saw",
    ],
)
def test_headings_in_other_languages_and_styles(heading):
    assert summary(f"## {heading}") == [("4", "Saw")]


def test_a_step_may_be_about_a_legend_or_criteria():
    assert len(summary("## Task 1: Legend\n## Task 2: Acceptance criteria\n## Task 2 acceptance criteria\n")) == 2


def test_a_lone_top_heading_is_the_title():
    assert summary("# Task 12: Shed\n## Task 1: Saw\n## Task 2: Nail\n") == [("1", "Saw"), ("2", "Nail")]


def test_numbered_headings():
    assert summary("## 1. Saw\n## 2 Nail\n## 40 ways to paint\n## 2026 plans\n") == [("1", "Saw"), ("2", "Nail")]


def test_numbered_chapters_that_only_describe_are_left_out_with_a_warning():
    text = (
        "## 1. Overview\n### 1.1 Why a shed\n## 2. Walls\n### 2.1 Background\nUse pine.\n### 2.2 Saw\n"
        "## 3. Overview page\n## 4. **Risks & Mitigations**\n## 5. [ ] Summary\n"
    )
    outline = read_outline(text)
    assert summary(text) == [("2.2", "Saw"), ("3", "Overview page"), ("5", "Summary")]
    assert "Use pine." in outline.steps[0].introduction
    assert [re.findall(r"line \d+", warning) for warning in outline.warnings] == [["line 1"], ["line 4"], ["line 8"]]


def test_a_list_is_read_where_every_numbered_chapter_only_describes():
    assert summary("## 1. Context\n## 2. Goals\n## Work\n1. Saw\n2. Nail\n") == [("1", "Saw"), ("2", "Nail")]


def test_phases_whose_only_boxes_are_criteria_are_the_steps():
    text = "## Phase 1: Saw\n### 1. Boards\n### Success Criteria\n- [x] Even\n## Phase 2: Nail\n"
    assert [(step.title, step.done) for step in read_outline(text).steps] == [("Saw", True), ("Nail", False)]


def test_only_the_first_numbered_list_counts():
    text = "1. Saw\n  - long boards\n\n```sh\nsaw\n```\n\n2. Nail\n   1. Aim\n\nRisks:\n\n1. Rain\n"
    saw, nail = read_outline(text).steps
    assert "long boards" in saw.text and "```sh" in saw.text
    assert (nail.id, nail.text) == ("2", "2. Nail\n   1. Aim")


@pytest.mark.parametrize(
    ("text", "format"),
    [
        ("---\ntodos:\n  - content: Saw\n---\n- [ ] T001 Saw\n", "cursor"),
        ("## A\n- [ ] T001 Saw\n## Task 1: Saw\n", "spec-kit"),
        ("## Task 1: Saw\n", "task-headings"),
        ("## Step 1: Saw\n", "step-headings"),
        ("## Step 1: Saw\n## B\n- [ ] Nail\n", "mixed"),
        ("## B\n- [ ] Saw\n", "checklist"),
        ("## 1. Saw\n", "numbered-headings"),
        ("## C\n1. Saw\n", "numbered-list"),
        ("# To do\n- Saw\n- Nail\n", "bullet-list"),
        ("| Task | Owner |\n|-|-|\n| Saw | me |\n", "table"),
        ("Saw.\n", "none"),
    ],
)
def test_a_tools_format_wins_and_any_other_is_named_by_its_shape(text, format):
    assert read_outline(text).format == format


@pytest.mark.parametrize(
    ("text", "name", "title"),
    [
        ("# **Big** [shed](shed.md) #\n", "plan.md", "Big shed"),
        ("Shed\n====\n", "plan.md", "Shed"),
        ("---\nname: 'Shed: v2'\ntodos: [\n---\n# Other\n", "", "Shed: v2"),
        ("```sh\n# comment\n```\n## Walls\n", "shed.md", "shed"),
        ("# Step 1: Saw\n# Step 2: Nail\n", "shed.md", "shed"),
        ("\nBuild a shed.\n", "", "Build a shed."),
        (">" * 500, "", "Untitled plan"),
    ],
)
def test_titles(text, name, title):
    assert read_title(text, name) == title


def test_an_id_may_end_in_a_capital():
    assert [step.id for step in read_outline("## Step 1A: Saw\n## Step 1B: Nail\n").steps] == ["1A", "1B"]
