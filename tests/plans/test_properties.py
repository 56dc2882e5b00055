import json
from graphlib import CycleError, TopologicalSorter

import pytest
from hypothesis import given, reject, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from desktop_app.plans import PlanError, read_outline, read_title, steps_to_run, tick_steps
from desktop_app.plans.syntax.tokens import block_tokens

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=100)


def pick(choices):
    return st.sampled_from(choices.split("|"))


def joined(*parts):
    return st.tuples(*parts).map("".join)


markdown_lines = joined(
    pick("|||  |    |\t|> "),
    pick("- |- |* |1. |2) |# |## |### ||•|```|---|<!--"),
    pick("[ ] |[ ] |[x] |[ ]* |[]||"),
    pick("T01 |T02 |T01a |1. |1.1 |2 |2.1 |Task 1: |Step 2 |Phase 1 |||"),
    pick("Saw|Saw|Add oil|Tasks|[P] Saw|Checkpoint|Legend|Progress|after: 2|depends on T01-T02|Status: pending|[x]|"),
)
yaml_lines = joined(
    pick("||  |    |\t"),
    pick("- |- ||? "),
    pick("id: |status: |dependencies: |todos: |name: |"),
    pick("a|[a, b]|{|&x|*x|>|'|~|"),
)
json_values = st.recursive(
    st.sampled_from([1, 2, "1.1", "done", "", None, True, "\ud800"]),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(pick("id|title|status|dependencies|subtasks|tasks"), inner)
    ),
    max_leaves=12,
)
texts = st.one_of(
    st.text(),
    st.lists(markdown_lines | st.text(max_size=4), max_size=12).map("\n".join),
    st.lists(yaml_lines, max_size=8).map(lambda lines: "\n".join(["---", "todos:", *lines, "---"])),
    st.lists(json_values, max_size=3).map(lambda tasks: json.dumps({"tasks": tasks})),
    json_values.map(lambda waves: f"- [ ] 1. A\n- [ ] 2. B\n```\n{json.dumps({'waves': [[], waves]})}\n```"),
)


@st.composite
def plans(draw):
    """A checklist with marks, checkpoints, notes and perhaps waves, and the notes as a graph."""
    ids = [str(number) for number in range(1, draw(st.integers(1, 8)) + 1)]
    notes = draw(
        st.dictionaries(st.sampled_from(ids), st.sets(st.sampled_from(ids), min_size=1, max_size=2), max_size=3)
    )
    lines = [
        f"- {draw(pick('[ ]|[ ]|[x]|[ ]*'))} {id}. {draw(pick('Saw|(P) Säge 🪚|(P) 切る|Checkpoint'))}"
        + (f" (after: {', '.join(sorted(notes[id]))})" if id in notes else "")
        for id in ids
    ]
    waves = draw(st.lists(st.lists(st.sampled_from(ids), max_size=4), max_size=3))
    return "\n".join([*lines, "", "```json", json.dumps({"waves": waves}), "```"]), notes


def outline_of(text):
    try:
        return read_outline(text)
    except PlanError:
        reject()


def ancestors(steps):
    """Raises on a cycle, or on a link to no step."""
    after = {step.id: step.after for step in steps}
    found = {}
    for id in TopologicalSorter(after).static_order():
        found[id] = set(after[id]).union(*(found[other] for other in after[id]))
    return found


@settings(seeded, max_examples=300)
@given(texts, st.booleans())
def test_any_text_gives_an_acyclic_graph_or_a_clear_error(text, parallel):
    assert read_title(text)
    try:
        outline = read_outline(text, parallel=parallel)
    except PlanError as error:
        assert "line" in str(error) and str(error).endswith(".")
        return
    assert len(ancestors(outline.steps)) == len(outline.steps)
    assert (outline.format == "none") == (not outline.steps)


@seeded
@given(st.lists(markdown_lines, max_size=8).map("\n".join), st.data())
def test_an_exported_plan_has_the_same_steps(text, data):
    steps = outline_of(text).steps
    chosen = {step.id for step in steps if data.draw(st.booleans())}
    exported = read_outline(tick_steps(text.encode("utf-8-sig"), chosen).decode()).steps
    assert [(step.line, step.done) for step in exported] == [
        (step.line, step.done or step.id in chosen) for step in steps
    ]
    assert [step.id for step in exported] == [step.id for step in steps]


@seeded
@given(plans(), st.booleans())
def test_notes_always_hold_and_only_they_make_a_cycle(plan, parallel):
    text, notes = plan
    try:
        steps = read_outline(text, parallel=parallel).steps
    except PlanError:
        with pytest.raises(CycleError):
            TopologicalSorter(notes).prepare()
        return
    waits = ancestors(steps)
    assert all(wanted <= waits[id] for id, wanted in notes.items())


@seeded
@given(plans(), st.sets(pick("1|2|3|4|5|6|7|8")))
def test_a_selection_keeps_the_order_among_its_steps(plan, chosen):
    outline = outline_of(plan[0])
    waits = ancestors(outline.steps)
    chosen &= waits.keys()
    assert ancestors(steps_to_run(outline, chosen)) == {id: waits[id] & chosen for id in chosen}


@seeded
@given(plans(), st.sets(pick("1|2|3|4|5|6|7|8")), pick("utf-8|utf-8-sig|utf-16|utf-16-be|utf-32"), pick("\n|\r\n|\r"))
def test_an_export_changes_only_the_ticks(plan, chosen, encoding, newline):
    lines = plan[0].split("\n")
    ticked = [line.replace("[ ]", "[x]") if str(number) in chosen else line for number, line in enumerate(lines, 1)]
    assert tick_steps(newline.join(lines).encode(encoding), chosen) == newline.join(ticked).encode(encoding)


@seeded
@given(
    st.lists(joined(pick("|| |  |    |      |\t|> "), pick("- |- |-|10. |# |---|```||"), pick("Saw|[ ] Saw|"))).map(
        "\n".join
    )
)
def test_the_short_cut_for_paragraphs_changes_no_structure(text):
    def structure(tokens):
        return [(token.type, token.map) for token in tokens if "paragraph" not in token.type and token.type != "inline"]

    assert structure(block_tokens(text)) == structure(MarkdownIt("commonmark").disable("reference").parse(text))
