"""What a proposal, and a person's edits, make of a plan's order."""

import graphlib
import itertools
import random

import pytest

from desktop_app.plans import PlanError, matching, read_outline, steps_to_run
from desktop_app.plans.ordering import answers, arranging, graph
from desktop_app.plans.ordering.arranging import Readings
from desktop_app.plans.ordering.choice import Ordering, Proposed


def read(text):
    return Readings.of(lambda parallel: read_outline(text, parallel=parallel))


def checklist(*titles):
    return read("".join(f"- [ ] T{number:03} {title}\n" for number, title in enumerate(titles, 1)))


def ids_of(plan):
    return [step.id for step in plan.written.steps]


def arranged(plan, *answer, chosen=None, **edits):
    entries = answers.checked(plan, ids_of(plan), "part", answer) if answer else []
    return arranging.arrange(plan, chosen or ids_of(plan), Ordering(proposed=tuple(entries), **edits))


def kinds(arrangement):
    return {
        (later, earlier): edge.kind for later, edges in arrangement.after.items() for earlier, edge in edges.items()
    }


def test_a_stated_dependency_stays_and_each_edge_says_why_it_is_there():
    plan = checklist("Base", "Left", "Right", "Roof (depends on T003)", "Paint")
    order = arranged(
        plan,
        Proposed("T001"),
        Proposed("T002", ("T001",), "needs the base", files=("./src/Wall.py",)),
        Proposed("T003", continues="T001"),
        Proposed("T004"),
        Proposed("T005", files=("src\\wall.py",)),
    )
    assert kinds(order) == {
        ("T002", "T001"): "proposed",
        ("T003", "T001"): "proposed",
        ("T004", "T003"): "stated",
        ("T005", "T002"): "file",
    }
    assert order.after["T002"]["T001"].reason == "needs the base"
    assert order.after["T005"]["T002"].reason == "Both expect to change src/wall.py."
    assert order.continues == {"T003": "T001"}
    assert len(graph.critical_path(order.after)) == 3


@pytest.mark.parametrize(
    ("one", "other", "shared"),
    [
        ("src/", "src/a/b.py", True),
        ("src/a.py", "src/*.py", True),
        ("src/**/*.py", "src/a.py", True),
        ("app/[id].tsx", "app/i.tsx", False),
        ("src/a", "src/a.py", False),
    ],
)
def test_a_folder_or_a_pattern_stands_for_its_files(one, other, shared):
    order = arranged(checklist("A", "B"), Proposed("T001", files=(one,)), Proposed("T002", files=(other,)))
    assert bool(kinds(order)) == shared


def test_a_step_that_is_left_out_keeps_its_written_place():
    order = arranged(checklist(*"ABCDE"), *map(Proposed, ("T001", "T002", "T004", "T005")))
    assert set(kinds(order)) == {("T003", "T001"), ("T003", "T002"), ("T004", "T003"), ("T005", "T003")}


def test_a_step_that_does_not_run_stands_for_what_it_waited_for():
    answer = Proposed("T001"), Proposed("T002", ("T001",)), Proposed("T003", continues="T002"), Proposed("T004")
    order = arranged(checklist(*"ABCD"), *answer, chosen=["T001", "T003", "T004"])
    assert (set(kinds(order)), order.continues) == ({("T003", "T001")}, {})


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        ([Proposed("T001", ("T009",))], "no step T009"),
        ([Proposed("T001", continues="roof")], "no step roof"),
        ([Proposed("T001", ("T001",))], "T001 waits for T001"),
        ([Proposed("T002", ("T003",)), Proposed("T003")], "The plan states that T003 waits for T002"),
        ([Proposed("T001", ("T003",)), Proposed("T003")], "left out keeps its written place"),
        ([], "names none"),
    ],
)
def test_a_wrong_answer_is_refused_with_the_reason(answer, reason):
    plan = checklist("A", "B", "C (depends on T002)")
    with pytest.raises(PlanError, match=reason):
        answers.checked(plan, ids_of(plan), "part", answer)


def test_edits_by_hand_come_last_and_close_no_cycle():
    edits = {"removed": (("T003", "T002"),), "added": (("T003", "T001"), ("T001", "T002"))}
    assert kinds(arranged(checklist(*"ABC"), **edits)) == {("T002", "T001"): "written", ("T003", "T001"): "hand"}


def test_an_edited_plan_keeps_its_edges_and_a_new_step_its_written_place():
    old = read("- [ ] Dig the hole\n- [ ] Pour the base\n- [ ] Left wall\n- [ ] Right wall\n")
    new = read("- [ ] Survey\n- [ ] Dig the hole\n- [ ] Left wall, in brick\n- [ ] Right wall\n")
    answer = [Proposed("1"), Proposed("2", ("1",)), Proposed("3", ("2",)), Proposed("4", ("2",))]
    ordering = Ordering(proposed=tuple(answers.checked(old, ids_of(old), "part", answer)))
    carried = ordering.renamed(matching.match(old.written.steps, new.written.steps))
    assert set(kinds(arranging.arrange(new, ids_of(new), carried))) == {("2", "1"), ("3", "2"), ("4", "2")}


def test_five_hundred_steps_are_cut_between_sections_and_the_parts_keep_their_order():
    sections = (f"## Area {area}\n" + "".join(f"- [ ] Job {area}/{n}\n" for n in range(25)) for area in range(20))
    plan = read("\n".join(sections))
    parts = answers.parts(plan.written, ids_of(plan))
    assert [len(part) for part in parts] == [50] * 10
    entries = [step for part in parts for step in answers.checked(plan, part, part[0], list(map(Proposed, part)))]
    order = arranging.arrange(plan, ids_of(plan), Ordering(proposed=tuple(entries)))
    assert len(graph.critical_path(order.after)) == 10
    assert set(order.after[parts[1][0]]) == set(parts[0])


def random_plan(dice):
    count = dice.randint(2, 12)
    ids = [f"T{number:03}" for number in range(1, count + 1)]
    ranked = dice.sample(ids, count) if dice.random() < 0.3 else ids  # so a step may depend on a later one
    lines = []
    for step_id in ids:
        earlier = ranked[: ranked.index(step_id)]
        note = f" (depends on {dice.choice(earlier)})" if earlier and dice.random() < 0.3 else ""
        lines.append(f"- [{dice.choice('    x')}] {step_id} {dice.choice(['', '', '[P] '])}Work{note}")
        lines += ["", "**Checkpoint**: it all works", ""] * (dice.random() < 0.15)
    if dice.random() < 0.2:
        waves = [ids[start : start + 3] for start in range(0, count, 4)]
        lines += ["", "```json", f'{{"waves": {waves}}}'.replace("'", '"'), "```"]
    return read("\n".join(lines))


def random_proposal(dice, ids):
    names = [*ids, "T999"]
    return tuple(
        Proposed(
            id=dice.choice(names),
            after=tuple(dice.choices(names, k=dice.randint(0, 3))),
            files=tuple(dice.sample("abcdef", dice.randint(0, 2))),
            continues=dice.choice([None, *names]),
            part=dice.choice(["one", "one", "one", "two", ""]),
        )
        for _ in range(dice.randint(1, 2 * len(ids)))
    )


def test_no_proposal_breaks_a_stated_dependency_shares_a_file_or_hangs():
    """These skip the checks that send a proposal back, so they hold cycles, repeats and unknown IDs."""
    for seed in range(150):
        dice = random.Random(seed)
        plan = random_plan(dice)
        for _ in range(10):
            chosen = [step_id for step_id in ids_of(plan) if dice.random() < 0.85]
            proposed = random_proposal(dice, ids_of(plan))
            order = arranging.arrange(plan, chosen, Ordering(proposed=proposed))
            assert sorted(graphlib.TopologicalSorter(order.after).static_order()) == sorted(chosen), seed
            for step in steps_to_run(plan.stated, chosen):
                assert set(step.after) <= order.after[step.id].keys(), seed
            files = {step.id: set(step.files) for step in proposed}
            for one, other in itertools.combinations(files.keys() & chosen, 2):
                if files[one] & files[other]:
                    assert graph.chain(order.after, one, other) or graph.chain(order.after, other, one), seed
            assert all(source in order.after[step_id] for step_id, source in order.continues.items()), seed
