import pytest

from desktop_app.plans import PlanError, read_outline, tick_steps
from desktop_app.plans.folders.opening import plan_path, read_plan
from desktop_app.plans.ticks import tick_files


def gsd(header, *names):
    tasks = "".join(f'<task type="auto">\n<name>{name}</name>\n</task>\n' for name in names)
    return f"---\n{header}\n---\n<tasks>\n{tasks}</tasks>\n"


PHASE = {
    "02-01-PLAN.md": gsd("wave: 1\ndepends_on: [01-04]", "Dig"),
    "02-01-SUMMARY.md": "- [ ] Nothing to do\n",
    "02-02-PLAN.md": gsd("wave: 2\ndepends_on: ['01']", "Saw", "Nail"),
    "02-03-PLAN.md": gsd("wave: 2\ndepends_on: []", "Wire"),
    "02-10-PLAN.md": gsd("wave: 3\ndepends_on: [02-02, 01-09]", "Paint"),
    "02-CONTEXT.md": "1. Use larch\n",
}


@pytest.fixture
def folder(tmp_path):
    def write(files):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_bytes(text.replace("\n", "\r\n").encode())
        return tmp_path

    return write


def order(path, **options):
    return {step.id: step.after for step in read_outline(read_plan(path), **options).steps}


def test_a_phase_runs_by_its_waves_and_a_plan_with_a_summary_is_done(folder):
    phase = folder(PHASE)
    assert order(phase) == {
        "02-01.1": (),
        "02-02.1": ("02-01.1",),
        "02-02.2": ("02-02.1",),
        "02-03.1": ("02-01.1",),
        "02-10.1": ("02-02.2", "02-03.1"),
    }
    assert order(phase, parallel=True)["02-10.1"] == ("02-02.1", "02-02.2", "02-03.1")
    text = read_plan(phase)
    outline = read_outline(text)
    assert (outline.title, outline.format) == (phase.name, "gsd")
    assert outline.warnings == ("02-10-PLAN.md depends on 01-09, which is not among these plans.",)
    assert [step.title for step in outline.steps if step.done] == ["Dig"]
    assert all(step.text == "\n".join(text.split("\n")[step.line - 1 : step.last_line]) for step in outline.steps)
    assert [step.done for step in read_outline(read_plan(phase / "02-01-PLAN.md")).steps] == [True]


def test_an_export_ticks_each_step_in_its_own_file(folder):
    phase = folder(PHASE)
    file = phase / "02-02-PLAN.md"
    ticked = file.read_bytes().replace(b">\r\n<name>Nail", b' status="done">\r\n<name>Nail')
    assert tick_files(phase, ["02-02.2"]) == {file: ticked}
    joined = tick_steps(read_plan(phase).encode(), ["02-02.2"]).decode()
    file.write_bytes(ticked)
    assert joined == read_plan(phase)


def test_numbered_files_run_in_turn_each_in_its_own_format(folder):
    story = "# Story 1.10: Paint\n## Tasks / Subtasks\n- [ ] Prime\n"
    files = {"1.10.sales-report.md": story, "1.2.md": "1. Saw\n2. Nail\n", "1.3-roof.md": "Put a roof on.\n"}
    stories = folder(files | {"1.2.review.md": "- [ ] Fine\n", "README.md": "1. Read\n"})
    assert order(stories) == {"1.2.1": (), "1.2.2": ("1.2.1",), "1.10.1": ("1.2.2",)}
    assert not any(order(stories, parallel=True).values())
    text = read_plan(stories)
    outline = read_outline(text)
    assert [text.split("\n")[each.line - 1] for each in outline.uncovered] == ["Put a roof on."]
    assert outline.warnings[0].startswith("1.3-roof.md: ")


def test_a_spec_folder_stands_for_its_task_list_and_a_folder_of_them_names_them(folder):
    specs = folder({"001-shed/Tasks.md": "- [ ] Saw\n", "001-shed/01-notes.md": "1. Larch\n"})
    assert plan_path(specs / "001-shed") == specs / "001-shed" / "Tasks.md"
    with pytest.raises(PlanError, match="one of the folders in it, such as 001-shed"):
        read_plan(plan_path(specs))


def test_a_cycle_between_plans_is_an_error(folder):
    phase = folder({"1-1-PLAN.md": gsd("depends_on: [1-2]", "Saw"), "1-2-PLAN.md": gsd("depends_on: 1-1", "Nail")})
    with pytest.raises(PlanError, match=r"1-1-PLAN\.md waits for 1-2-PLAN\.md, which waits for 1-1-PLAN\.md"):
        order(phase)
