import pytest

from desktop_app.plans import read_outline, tick_steps

TABLE = """\
| # | Status | Task | Depends on |
|---|---|---|---|
| 1 | **DONE** | Saw | - |
| 2 | | Nail | 3 |
| 3 | 🔲 To do, once it is dry | Sand \\| oil | 1 |
| 4 | deferred | Paint | |
"""

# Each plan with its open steps. None of them leaves text uncovered.
SHAPES = {
    "a shape for each phase": (
        "## Phase 1: Walls\n### Step 1: Saw\n### Step 2: Nail\n## Phase 2: Roof\n- [x] Beams\n- [ ] Felt\n"
        "## Phase 3: Door\n1. Hang\n2. Oil\n## Phase 4: Floor\n**Goal:** level.\n\n- Sand\n- Wax\n"
        "## Phase 5: Paint\nTwo coats.\n## Phase 6: Yard\n| Task | Status |\n|-|-|\n| Rake | todo |\n| Mow | ✅ |\n",
        ["Saw", "Nail", "Felt", "Hang", "Oil", "Sand", "Wax", "Paint", "Rake"],
    ),
    "numbered parts with and without boxes": (
        "## Phase 1: Walls\n### 1.1 Frame\n- [ ] Saw\n### 1.2 Clad\n- pine\n- oak\n### Notes\n- Add nothing\n",
        ["Saw", "Clad"],
    ),
    "a subject beside one with boxes": (
        "## Phase 1: Walls\n### North\n- [ ] Saw\n### South\nBrick.\n",
        ["Saw", "South"],
    ),
    "a list that is not all of its phase": (
        "## Phase 1: Walls\nMaterials:\n- pine\n- nails\n## Phase 2: Roof\n- Felt\n- Tar\n```sh\nroof\n```\n",
        ["Walls", "Roof"],
    ),
    "checks are not the work": ("## Phase 1: Walls\nRaise four.\n### Verification\n- [ ] Plumb\n", ["Walls"]),
    "numbered headings beside checks": ("## 1. Walls\n## 2. Roof\n### Testing\n- [ ] Dry\n", ["Walls", "Dry"]),
    "finished phases": (
        "## Phase 1: Walls ✅\n- Saw\n- Nail\n## Phase 2: Roof\n**Status**: Complete\n### 2.1 Felt\n### 2.2 Tar\n"
        "## Phase 3: Door (completed - in May)\n- [ ] Oil\n## Phase 4: Yard (done)\n### Remaining\n- Rake\n",
        ["Oil", "Rake"],
    ),
    "an overview that tracks the phases": (
        "## Overview\n| Phase | Goal | Status |\n|-|-|-|\n| 1 | Walls | Done |\n| 2 | Roof | Planned |\n"
        "## Phase 1: Walls\nFour.\n## Phase 2: Roof\nOne.\n",
        ["Roof"],
    ),
    "a checklist that tracks the phases": (
        "- [x] Phase 1: Walls\n- [ ] Phase 2: Roof\n- [ ] Phase 3: Door\n## Phase 1: Walls\n## Phase 2: Roof\n",
        ["Phase 3: Door", "Roof"],
    ),
    "a future phase": ("## Phase 1: Walls\n## Phase 2 (future): Porch\n- Deck\n- Rail\n", ["Walls"]),
    "weeks and versions": ("## v0.1 ✅\n- Saw\n- Nail\n## Week 2\n- Sand\n- Oil\n", ["Sand", "Oil"]),
    "a quick start and notes": (
        "## Phase 1: Walls\n- [ ] Saw\n## Quick start\n### Step 1: Find a saw\n"
        "### Phase 1 completion notes\n1. Add oil\n"
        "## How it works\n### Step 1: Open the door\n",
        ["Saw"],
    ),
    "a to-do list": (
        "# TODO\n## Walls\n- ✅ Saw\n- Show ✅ on the door\n## Roof\n- ~~Felt~~\n- Tar\n"
        "## Done\n- Dig\n## Notes\n- Pine\n",
        ["Show ✅ on the door", "Tar"],
    ),
    "plain work beside ticked work": ("## Done\n- [x] Dig\n## Next steps\n1. Saw\n2. Nail\n", ["Saw", "Nail"]),
    "a list where only done items have boxes": ("- [x] Dig\n- Saw\n- Nail\n", ["Saw", "Nail"]),
    "the work among numbered chapters": ("## 1. Timber\n- Pine\n## 2. Tasks\n1. Saw\n2. Nail\n", ["Saw", "Nail"]),
    "bold phases": ("# Shed\n## Order\n**Phase 1: Walls**\n- Saw\n\n**Phase 2: Roof**\n- Felt\n", ["Saw", "Felt"]),
    "a table": (TABLE, ["Nail", "Sand \\| oil"]),
    "a table with no status": (
        "Phase | Focus\n-|-\nPhase 1 | Walls\nPhase 2 | Roof\n**Total** | all\n",
        ["Walls", "Roof"],
    ),
    "a table of something else": ("- [ ] Saw\n\n| Wood | Soft | Cheap |\n|-|-|-|\n| Pine | ✅ | ✅ |\n", ["Saw"]),
    "a subheading that every phase has": (
        "## Sprint 1\n### Aim\nWalls.\n### List\n- [ ] Saw\n## Sprint 2\n### Aim\nRoof.\n### List\n- [ ] Felt\n",
        ["Saw", "Felt"],
    ),
    "bullets that are the details of prose": (
        "## Phase 1: Walls\n### Changes\nRewrite the frame.\n\nIt must stand:\n- in wind\n- in snow\n",
        ["Walls"],
    ),
    "tasks named in plain lines": ("Task 1: Saw\n\n* Start: a log\n* End: boards\n\nTask 2: Nail\n", ["Saw", "Nail"]),
    "features": (
        "## Feature 1: Door\n### Files\n- oak\n## Feature 2: Lock\nBrass.\n",
        ["Feature 1: Door", "Feature 2: Lock"],
    ),
    "a list that ends in its test": ("## Phase 1: Walls\n- Saw\n- Nail\n- Acceptance: plumb\n", ["Walls"]),
    "testing as one piece of many": (
        "## 1. Add walls\n## 2. Add a roof\n## 3. Testing\n",
        ["Add walls", "Add a roof", "Testing"],
    ),
    "drawn boxes": ("## Phase 1: Walls ✅\n## Door\n- ✅ Hang\n- ☐ Oil\n", ["☐ Oil"]),
    "a legend in words": ("- [ ] means open\n- [x] means done\n## Walls\n- [ ] Saw\n", ["Saw"]),
    "headings that are counted alike": (
        "## Gate A: Add walls\nFour.\n## Gate B: Add a roof\nOne.\n",
        ["Gate A: Add walls", "Gate B: Add a roof"],
    ),
    "headings with progress marks": (
        "## Walls ⬜\nFour.\n## Roof ⬜\nOne.\n## Timber\nPine.\n",
        ["Walls ⬜", "Roof ⬜"],
    ),
    "a table that the headings detail": (
        "| Task | Status |\n|-|-|\n| Walls | done |\n| Roof | open |\n## Walls\nFour.\n## Roof\nOne.\n",
        ["Roof"],
    ),
    "a table of deliverables among chapters": (
        "## 1. Timber\nPine.\n## 2. Deliverables\n| Deliverable | Status |\n|-|-|\n| Walls | ☐ |\n| Roof | ☐ |\n",
        ["Walls", "Roof"],
    ),
    "checkboxes in a table": ("| Task | Status |\n|-|-|\n| Saw | - [x] |\n| Nail | - [ ] |\n", ["Nail"]),
    "an order that repeats the work": (
        "## Walls\n- [ ] Saw boards\n- [ ] Nail boards\n## Execution order\n1. [ ] Nail boards\n",
        ["Saw boards", "Nail boards"],
    ),
    "a phase that is told twice": ("## Phase 1: Walls\nFour.\n# List\n## Phase 1: Walls\n- [ ] Saw\n", ["Saw"]),
    "headings that speak of a phase": (
        "## Phase 1: Walls\n## Phase 1 risks\n- Rain\n## v2 architecture\nTall.\n",
        ["Walls"],
    ),
    "phases in numbered chapters": (
        "## 1. Timber\nPine.\n## 2. Phase 1: Walls\n## 三、Phase 2：Roof\n",
        ["Walls", "Roof"],
    ),
    "versions, newest first": ("## v3.0 Porch\nOak.\n## v2.0 Roof\nFelt.\n## v1.0 Walls\nPine.\n", ["v3.0 Porch"]),
    "a list of what was delivered": ("## Week 1\nDelivered:\n- Walls\n## Week 2\nA roof.\n", ["Week 2"]),
    "progress told at the top": ("Steps 1-2 are complete.\n## 1. Dig\n## 2. Saw\n## 3. Nail\n", ["Nail"]),
    "a condition at the top": ("Paint once step 1 is done.\n## Step 1: Dig\n", ["Dig"]),
    "a finished plan": ("# Shed (completed)\n## Phase 1: Walls\nFour.\n## Phase 2: Roof\n- [ ] Felt\n", ["Felt"]),
    "criteria by longer names": ('- [ ] Saw\n## Definition of "done" for May\n- [ ] Dry\n', ["Saw"]),
    "a phase's name in its own subheadings": (
        "## Phase 1: Walls\nFour.\n### Phase 1 notes\n- Pine\n- Oak\n",
        ["Walls"],
    ),
    "a second count of phases": ("## Phase 1: Walls\n- [ ] Saw\n## Sales\n### Phase 1: Friends\nAsk.\n", ["Saw"]),
    "a table of durations": (
        "## Stage 1: Walls\n## Stage 2: Roof\n## Dates\n| Stage | Weeks |\n|-|-|\n| Stage 1 | 3 |\n| Stage 2 | 3 |\n",
        ["Walls", "Roof"],
    ),
    "a verdict under the heading": ("## 1. Walls\nDone. Four stand.\n## 2. Roof\nComplete the ridge.\n", ["Roof"]),
    "a table of priorities": (
        "# Roadmap\n## Shed\n| Priority | Feature |\n|-|-|\n| Done | Walls |\n| High | Roof |\n",
        ["Roof"],
    ),
    "marks that a legend explains": (
        "Key: 🔴 open, 🟢 done\n\n| Task | Status |\n|-|-|\n| Saw | 🟢 |\n| Nail | 🔴 |\n",
        ["Nail"],
    ),
    "statuses of another kind": ("## Phase 1: Door\n| Case | Status |\n|-|-|\n| Locked | 403 |\n", ["Door"]),
    "one piece told in facets": ("# Tasks\n## Door\n### Goal\nShut.\n### Hinges\n- Brass\n### Wood\nOak.\n", ["Door"]),
    "a list that ends a paragraph": ("# TODO\n## Door\nIt sticks. Options:\n- Plane it\n- Rehang it\n", ["Door"]),
    "what is not planned": ("# Roadmap\n## Shed\n- Walls\n## Things that are not planned\n- Cellar\n", ["Walls"]),
    "a status under its own heading": ("## Phase 1: Walls\n### Status\n**Done**\n## Phase 2: Roof\n", ["Roof"]),
    "a table whose actions repeat": (
        "## Phase 1: Keys\n| Who | Action |\n|-|-|\n| Guest | Knock |\n| Owner | Knock |\n",
        ["Keys"],
    ),
    "a table of who may do what": (
        "## Phase 1: Keys\n| Who | Actions |\n|-|-|\n| Guest | Knock |\n| Owner | Knock, enter |\n",
        ["Keys"],
    ),
    "notes on a stage that a table lists": (
        "| Stage | Name |\n|-|-|\n| 1 | Walls |\n| 2 | Roof |\n### Stage 1 completion notes from May\nIt rained.\n",
        ["Walls", "Roof"],
    ),
    "steps that describe": ("## How the door opens\n### Step 1: Latch\n## Tasks\n- [ ] Saw\n", ["Saw"]),
}


def open_steps(outline):
    return [step for step in outline.steps if not step.done and not step.optional]


@pytest.mark.parametrize(("text", "titles"), SHAPES.values(), ids=SHAPES)
def test_the_open_steps_are_the_work_that_remains(text, titles):
    outline = read_outline(text)
    assert ([step.title for step in open_steps(outline)], outline.uncovered) == (titles, ())
    for retyped in (text.upper(), text.lower(), text.replace("\n", "\r\n")):
        assert [step.line for step in open_steps(read_outline(retyped))] == [step.line for step in open_steps(outline)]


@pytest.mark.parametrize("text", [text for text, _ in SHAPES.values()], ids=SHAPES)
def test_ticking_a_step_leaves_the_others_as_they_were(text):
    before = read_outline(text)
    for ticked in open_steps(before):
        after = read_outline(tick_steps(text.encode("utf-8-sig"), [ticked.id]).decode())
        assert [(step.id, step.title, step.done) for step in after.steps] == [
            (step.id, step.title, step.done or step is ticked) for step in before.steps
        ]


@pytest.mark.parametrize(
    ("text", "id", "old", "new"),
    [
        (TABLE, "2", "| 2 | |", "| 2 | done |"),
        (TABLE, "3", "🔲 To do,", "done,"),
        ("| Task | Done |\n|-|-|\n| Saw | [ ] |\n", "1", "[ ]", "[x]"),
        ("| Task | Status |\n|-|-|\n| Saw | needs pine |\n", "1", "needs", "done: needs"),
        ("| Step | Who |\n|-|-|\n| Saw | me |\n", "1", "Saw", "[done] Saw"),
        ("# TODO\n- Saw\n- Nail\n", "2", "Nail", "[done] Nail"),
    ],
)
def test_an_export_alters_no_other_byte(text, id, old, new):
    def saved(text):
        return text.replace("\n", "\r\n").encode("utf-16")

    assert tick_steps(saved(text), [id]) == saved(text.replace(old, new))


def test_a_row_keeps_its_id_its_dependencies_and_its_header():
    _, nail, sand, paint = read_outline(TABLE).steps
    assert (nail.id, nail.after, sand.after, paint.optional) == ("2", ("3",), ("1",), True)
    assert (nail.line, nail.last_line, nail.text) == (4, 4, "| 2 | | Nail | 3 |")
    assert nail.introduction.startswith("| # | Status | Task |")


@pytest.mark.parametrize(
    ("rest", "uncovered"),
    [
        ("## Next steps\n1. Oil\n2. Wax\n\n---\n", ("Next steps", 3, 5)),
        ("## Future ideas\nA porch.\n", ("Future ideas", 3, 4)),
        ("## Door\nOak.\n\n- Add hinges\n- Fix the latch\n", ("Door", 6, 7)),
        ("## Door\n- ⏳ Hinges\n", ("Door", 4, 4)),
        ("## Add a door\nOak.\n", ("Add a door", 3, 4)),
        ("## Door\nTODO: hinges\n", ("Door", 4, 4)),
        ("## Testing\n- [x] Level\n- [ ] Dry\n", ("Testing", 5, 5)),
        ("## Review notes\n- [ ] Oil it\n", ("Review notes", 4, 4)),
        ("## Yard\n| Task | Status |\n|-|-|\n| Mow | done |\n| Rake | open |\n", ("Yard", 7, 7)),
        ("- [ ] Nail\n- Sand\n", ("Sand", 4, 4)),
    ],
)
def test_work_in_no_step_is_a_warning_with_its_lines(rest, uncovered):
    outline = read_outline(f"## Phase 1: Walls\n- [ ] Saw\n{rest}")
    (text,) = outline.uncovered
    assert (text.title, text.line, text.last_line) == uncovered
    assert outline.warnings == (text.warning,) and f" {text.line}" in text.warning


def test_a_phase_with_no_task_of_its_tools_format_is_pointed_out():
    outline = read_outline("## Phase 1: Walls\n- [ ] T001 Saw\n## Phase 2: Roof\nFelt it.\n")
    assert outline.warnings == ('"Phase 2: Roof" at lines 3-4 looks like work, but is in no step.',)


def test_a_code_block_that_swallows_phases_is_pointed_out():
    (warning,) = read_outline("- [ ] Saw\n```\nplan\n## Phase 2: Roof\n```sh\nls\n```\n").warnings
    assert "line 2" in warning and "line 7" in warning


def test_phases_that_only_order_other_work_are_pointed_out():
    outline = read_outline("## Tier 1\n### 1. Walls\n### 2. Roof\n## Build order\n### Phase 1: Both\nIn May.\n")
    assert [step.title for step in outline.steps] == ["Walls", "Roof"]
    assert [text.last_line for text in outline.uncovered] == [6]


def test_a_roadmaps_other_lists_are_pointed_out_where_some_are_named_as_work():
    outline = read_outline("# Roadmap\n## Near-term\n- Porch\n## Who decides\n- The owner\n")
    assert ([step.title for step in outline.steps], [text.line for text in outline.uncovered]) == (["Porch"], [5])


def test_steps_with_no_id_are_numbered_by_phase_where_positions_would_clash():
    outline = read_outline("## Phase 1: Walls\n- Saw\n- Nail\n## Phase 2: Roof\nFelt.\n")
    assert ([step.id for step in outline.steps], outline.warnings) == (["1.1", "1.2", "2"], ())


def test_a_second_numbered_list_is_pointed_out():
    outline = read_outline("## Walls\n1. Frame\n2. Cladding\n## Roof\n1. Beams\n2. Felt\n")
    assert outline.warnings == ('"Roof" at lines 5-6 looks like work, but is in no step.',)
