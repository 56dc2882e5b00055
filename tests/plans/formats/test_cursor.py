import pytest

from desktop_app.plans import PlanError, read_outline

PLAN = """\
---
name: Shed
overview: Build it before the rain.
todos:
  - id: timber
    content: "Buy timber: pine"
    status: completed
  - id: walls
    content: Frame the walls
    status: in_progress
    dependencies:
      - timber
  - id: 1.10
    content: Add a weather vane
    status: cancelled
---

# Building the shed

- [ ] Not a step
"""


def summary(text):
    outline = read_outline(text)
    return outline.title, [(step.id, step.title, step.done, step.optional, step.after) for step in outline.steps]


def test_todos_and_their_graph():
    assert summary(PLAN)[1] == [
        ("timber", "Buy timber: pine", True, False, ()),
        ("walls", "Frame the walls", False, False, ("timber",)),
        ("1.10", "Add a weather vane", False, True, ()),
    ]
    walls = read_outline(PLAN).steps[1]
    assert (walls.line, walls.introduction) == (8, "Build it before the rain.")


@pytest.mark.parametrize(
    "text",
    [
        "# Notes\n\n" + PLAN,
        "\n\n" + PLAN,
        "<!-- saved -->\n---\n" + PLAN,
        PLAN.replace("  ", "\t"),
        PLAN.replace("    ", "\t"),
        PLAN.replace("  ", "\u00a0\u00a0"),
        PLAN.replace("\n", " \n\n"),
    ],
)
def test_loose_front_matter_reads_the_same(text):
    assert summary(text) == summary(PLAN)


def test_without_dependencies_todos_run_in_order_and_notes_name_their_ids():
    text = "---\ntodos:\n- {id: roof, content: Roof (depends on walls)}\n- {id: walls, content: Walls}\n- Paint\n---\n"
    assert [(step.id, step.after) for step in read_outline(text).steps] == [
        ("roof", ("walls",)),
        ("walls", ()),
        ("3", ("roof",)),
    ]


def test_with_no_todos_the_body_is_read():
    assert read_outline("---\nname: Shed\ntodos: []\n---\n- [ ] Saw\n").format == "checklist"


def test_broken_yaml_names_its_line():
    with pytest.raises(PlanError, match=r"YAML.*line 9"):
        read_outline(PLAN.replace("Frame the", "Frame: the"))


def test_broken_yaml_with_no_todos_only_warns():
    outline = read_outline("---\ndescription: walls: four\n---\n- [ ] Saw\n")
    assert len(outline.steps) == 1 and "line 2" in outline.warnings[0]


def test_text_between_two_rules_is_not_front_matter():
    assert len(read_outline("# Shed\n\n---\nNote: pine\n\n- [ ] Saw\n\n---\n").steps) == 1
