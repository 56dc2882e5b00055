import json

import pytest

from desktop_app.plans import PlanError, read_outline


def task(id, *dependencies, status="pending", **more):
    return {"id": id, "title": f"Part {id}", "status": status, "dependencies": list(dependencies), **more}


def read(*tasks):
    return read_outline(json.dumps({"master": {"tasks": tasks}}, indent=1))


def test_subtasks_siblings_and_groups():
    outline = read(
        task(1, status="done", subtasks=[task(1, status="done"), task(2, 1)]),
        task(2, 1, details="Use pine.", subtasks=[task(1), task(2, "1")]),
        task(3, "2.1", subtasks=[]),
        task(4, status="deferred", subtasks=[task(1, "1.1")]),
    )
    assert (outline.format, outline.warnings) == ("taskmaster", ())
    assert [(step.id, step.done, step.optional, step.after) for step in outline.steps] == [
        ("1.1", True, False, ()),
        ("1.2", False, False, ("1.1",)),
        ("2.1", False, False, ("1.1", "1.2")),
        ("2.2", False, False, ("1.1", "1.2", "2.1")),
        ("3", False, False, ("2.1",)),
        ("4.1", False, True, ("1.1",)),
    ]
    assert "Use pine." in outline.steps[2].introduction


def test_a_step_has_all_its_text_and_its_line():
    (step,) = read(task(1, description="Saw.", details="Slowly.", testStrategy="Measure.")).steps
    assert (step.text, step.line) == ("Part 1\n\nSaw.\n\nSlowly.\n\nTest strategy: Measure.", 5)


def test_numbers_keep_their_spelling():
    outline = read_outline(
        '{"tasks": [{"id": 1, "subtasks": [{"id": 1}, {"id": 10}]}, {"id": 2, "dependencies": [1.10]}]}'
    )
    assert outline.steps[-1].after == ("1.10",)


def test_one_tag_is_read_and_the_others_are_named():
    outline = read_outline(json.dumps({"porch": {"tasks": [task(7)]}, "master": {"tasks": [task(1)]}}))
    assert [step.id for step in outline.steps] == ["1"] and "porch" in outline.warnings[0]


def test_an_unknown_status_is_open_and_pointed_out():
    outline = read(task(1, status="Done."), task(2, status="parked"))
    assert [step.done for step in outline.steps] == [True, False]
    assert len(outline.warnings) == 1 and "parked" in outline.warnings[0]


def test_remarks_in_details_make_no_cycle():
    assert read(task(1, details="The rest depends on task 2."), task(2, 1)).steps[0].after == ()


def test_other_json_has_no_steps():
    assert read_outline('{"name": "shed", "tasks": 3}').format == "none"


@pytest.mark.parametrize(("text", "name"), [('{\n"tasks": [\n{"id": 1,}\n]}', ""), ("\n\nnot JSON", "tasks.json")])
def test_broken_json_names_its_line(text, name):
    with pytest.raises(PlanError, match="JSON is broken at line 3"):
        read_outline(text, name=name)
