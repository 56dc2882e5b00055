"""Ralph's stories and beads' issues."""

import json

import pytest

from desktop_app.plans import PlanError, read_outline, tick_steps


def story(id, title, priority, passes=False, **more):
    return {"id": id, "title": title, "priority": priority, "passes": passes, **more}


def issue(id, title, status="open", blocks=(), parent=None, **more):
    links = [(other, "blocks") for other in blocks] + [(parent, "parent-child")] * bool(parent) + [("sh-x", "related")]
    dependencies = [{"issue_id": id, "depends_on_id": other, "type": kind} for other, kind in links]
    return json.dumps({"id": id, "title": title, "status": status, "dependencies": dependencies, **more})


STORIES = [
    story("US-1", "Paint", 10),
    story("US-2", "Saw", 1, passes=True),
    story(
        "US-3", "Nail", 2, description="As a joiner.", acceptanceCriteria=["Square", {"text": "Firm", "passes": True}]
    ),
]
PRD = json.dumps({"project": "Shed", "description": "A garden shed.", "userStories": STORIES}, indent=2)
ISSUES = "\n".join(
    [
        issue("sh-1", "Paint", blocks=["sh-e", "sh-d"], priority=3),
        issue("sh-2", "Nail", "in_progress", blocks=["sh-3"], parent="sh-e", acceptance_criteria="Square"),
        issue("sh-3", "Saw", "closed", blocks=["sh-gone"], parent="sh-e"),
        issue("sh-4", "Wire", "deferred", priority=4),
        issue("sh-d", "Deleted", "tombstone"),
        issue("sh-e", "Walls", issue_type="epic", description="All four."),
        issue("sh-m", "Hello", issue_type="message"),
        issue("sh-t", "Template", is_template=True),
        issue("sh-t.1", "Its step", parent="sh-t"),
        '{"_type": "memory", "key": "wood", "value": "Larch"}',
        "",
    ]
)


def summary(text, **options):
    return [(step.id, step.done, step.optional, step.after) for step in read_outline(text, **options).steps]


def test_stories_run_by_priority_with_their_criteria():
    outline = read_outline(PRD, name="prd.json")
    assert (outline.title, outline.format, outline.warnings) == ("Shed", "ralph", ())
    assert summary(PRD) == [
        ("US-2", True, False, ()),
        ("US-3", False, False, ("US-2",)),
        ("US-1", False, False, ("US-3",)),
    ]
    nail = outline.steps[1]
    assert nail.text == "Nail\nAs a joiner.\nAcceptance criteria:\n- Square\n- Text: Firm"
    assert nail.introduction == "A garden shed."
    assert json.loads("\n".join(PRD.split("\n")[nail.line - 1 : nail.last_line])) == STORIES[2]
    assert all(not step.after for step in read_outline(PRD, parallel=True).steps)


@pytest.mark.parametrize(
    ("data", "steps"),
    [
        ([{"description": "Saw", "passes": True}, {"description": "Nail"}], [("1", True, ()), ("2", False, ("1",))]),
        (
            {"tasks": [story("a", "Saw", "low", "TRUE"), story("b", "Nail", "P0")]},
            [("b", False, ()), ("a", True, ("b",))],
        ),
        (
            {"USER_STORIES": [story("a", "Saw", 1, dependsOn=["b"]), story("b", "Nail", 2)]},
            [("a", False, ("b",)), ("b", False, ())],
        ),
    ],
)
def test_the_lists_of_ralphs_offshoots_are_read(data, steps):
    assert [(id, done, after) for id, done, _, after in summary(json.dumps(data))] == steps


def test_issues_wait_for_what_blocks_them_and_an_epic_is_their_group():
    outline = read_outline(ISSUES)
    assert (outline.format, outline.warnings) == ("beads", ())
    assert summary(ISSUES) == [
        ("sh-2", False, False, ("sh-3",)),
        ("sh-3", True, False, ()),
        ("sh-1", False, False, ("sh-2", "sh-3")),
        ("sh-4", False, True, ()),
    ]
    assert summary(json.dumps([json.loads(line) for line in ISSUES.splitlines()], indent=2)) == summary(ISSUES)
    nail = outline.steps[0]
    assert (nail.text, nail.introduction, nail.line) == ("Nail\nAcceptance criteria: Square", "Walls\nAll four.", 2)


def test_faults_among_issues_are_named_with_their_lines():
    assert "sh-9 at line 1" in read_outline(issue("sh-1", "Saw", blocks=["sh-9"])).warnings[0]
    with pytest.raises(PlanError, match="broken at line 1"):
        read_outline("# Issues\n" + ISSUES, name="issues.jsonl")
    with pytest.raises(PlanError, match="broken at line 2"):
        read_outline(issue("sh-1", "Saw") + "\n<<<<<<< HEAD\n")
    with pytest.raises(PlanError, match="sh-1 at line 1 is its own ancestor"):
        read_outline(issue("sh-1", "Saw", parent="sh-2") + "\n" + issue("sh-2", "Nail", parent="sh-1"))


@pytest.mark.parametrize(
    ("text", "id", "old", "new"),
    [
        (PRD, "US-1", '10,\n      "passes": false', '10,\n      "passes": true'),
        (ISSUES, "sh-2", "in_progress", "closed"),
    ],
    ids=["ralph", "beads"],
)
def test_an_export_changes_one_value_however_the_file_is_saved(text, id, old, new):
    ticked = text.replace(old, new)
    for encoding, newline in [("utf-8", "\n"), ("utf-8-sig", "\r"), ("utf-16", "\r\n")]:
        saved = text.replace("\n", newline).encode(encoding)
        assert tick_steps(saved, [id]) == ticked.replace("\n", newline).encode(encoding) != saved
    assert [step.text for step in read_outline(ticked).steps] == [step.text for step in read_outline(text).steps]
    shouted = text.upper().replace("TRUE", "true").replace("FALSE", "false")
    assert str(summary(shouted)).lower() == str(summary(text)).lower()
