import pytest

from desktop_app.plans import read_outline

WALLS = "## Phase 1: Walls\n- [ ] Saw\n- [ ] Nail\n- [ ] Sand\n"


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        (
            "# Door\n## Purpose\n"
            + "It keeps the wind out.\n" * 9
            + "## Inside\n### Step 1: Latch\n### Step 2: Hinge\n",
            "Nothing marks the text at lines 13-14 as work.",
        ),
        ("## Every morning\n- [ ] Coffee\n" + WALLS, "The steps at line 2 are in no phase."),
        ("1. Overview\n2. Walls\n", "The steps at line 1 have the names of chapters"),
        ("Some thoughts.\n\n- Oak\n- Pine\n\nOr brick.\n", "Check whether there is work at lines 3-"),
        ("## Phase 1: Walls\nFour.\n## Phase 2: Roof ✅\n", "The steps at lines 1-2 are read as open"),
        ("## Phase 1: Walls\nFour.\n## Log\n- [x] Raised\n", "The steps at lines 1-2 are read as open"),
        (
            "## Phase 1: Walls\n### 1.1 Frame\n### 1.2 Deliverables\n- [x] Frame\n- [ ] Door\n",
            "The steps at line 2 are read as open",
        ),
        ("## 1. Timber\n" + "It is pine.\n" * 9 + "## 2. Weather\nWet.\n", "Nothing marks the text at lines 1-12"),
        ("| Task | Status |\n|-|-|\n| Saw | nearly |\n", "The statuses at line 3 are not understood"),
        ("- [x] Walls\n  - [ ] North\n", "A step that is done has an open checkbox at line 2"),
        ("Phase 1 is done.\n## Phase 1: Walls\n## Phase 2: Roof\n", "at line 2 are read as done, since line 1 says so"),
    ],
)
def test_a_close_call_is_a_warning_with_its_lines(text, warning):
    (given,) = read_outline(text).warnings
    assert warning in given


def test_ideas_for_later_are_optional_steps():
    outline = read_outline(WALLS + "## Future work\n- A porch\n")
    assert ([step.title for step in outline.steps if step.optional], outline.warnings) == (["A porch"], ())


@pytest.mark.parametrize(
    "rest",
    [
        "## Goalposts\n### Milestone 1: Dry\nNo rain inside.\n### Milestone 2: Warm\nNo draught.\n",
        "## Every morning\n- [ ] Coffee\n",
        "## Build order\n1. Timber first\n2. Then paint\n",
    ],
)
def test_what_trails_the_phases_does_not_run_and_is_pointed_out(rest):
    outline = read_outline(WALLS + rest)
    assert [step.title for step in outline.steps] == ["Saw", "Nail", "Sand"]
    assert [text.last_line for text in outline.uncovered] == [(WALLS + rest).count("\n")]


@pytest.mark.parametrize(
    ("text", "titles"),
    [
        ("## To do\n- [ ] Saw\n- [ ] Nail\n## Calendar\n### Week 1: Woodwork\nAll of it.\n", ["Saw", "Nail"]),
        ("# Roadmap\n## Track\n### PR1: Walls ✅\n### PR2: Roof\n## Contact\n- Post\n", ["Roof"]),
    ],
)
def test_plain_text_beside_tracked_work_does_not_run_and_is_pointed_out(text, titles):
    outline = read_outline(text)
    assert [step.title for step in outline.steps if not step.done] == titles
    assert [text.last_line for text in outline.uncovered] == [text.count("\n")]
