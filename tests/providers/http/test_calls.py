import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from desktop_app.domain.messages import Finish
from desktop_app.providers.http.calls import CallAssembler
from tests.providers.asking import answered, ask, stream
from tests.support.model import calls

A, B = '{"path": "a"}', '{"path": "b"}'
TWO_READS = [("read", A), ("read", B)]


def part(index=None, id=None, name=None, arguments=None):
    return {"index": index, "id": id, "function": {"name": name, "arguments": arguments}}


def fragments(*parts):
    return stream(*({"tool_calls": [one]} for one in parts))


def accepted(model, reply, **options):
    """The reply's calls, once the server has accepted a history that holds them."""
    entry = ask(model, reply, **options).reply
    ask(model, history=answered(entry))
    return entry.calls


SHAPES = {
    "interleaved": (
        [part(0, "x", "read"), part(1, "y", "read"), part(0, arguments=A), part(1, arguments=B)],
        TWO_READS,
    ),
    "interleaved by ID": (
        [part(0, "x", "read"), part(0, "y", "read"), part(0, "x", arguments=A), part(0, "y", arguments=B)],
        TWO_READS,
    ),
    "one index": ([part(0, "x", "read", A), part(0, "y", "read", B)], TWO_READS),
    "one ID": ([part(0, "x", "read", A), part(1, "x", "read", A)], [("read", A)] * 2),
    "one index and one ID": ([part(0, "x", "read", A), part(0, "x", "read", B)], TWO_READS),
    "no index or ID": ([part(None, "", "read", A), part(None, "", "read", A)], [("read", A)] * 2),
    "no arguments or ID": ([part(0, name="list"), part(0, name="diff")], [("list", "{}"), ("diff", "{}")]),
    "a name in pieces": ([part(0, "x", "re"), part(0, name="ad"), part(0, arguments=A)], [("read", A)]),
    "a late name": ([part(0, "x"), part(0, arguments=A), part(0, name="read")], [("read", A)]),
    "a new ID each time": ([part(0, "x", "read", A[:4]), part(0, "y", None, A[4:]), part(0, "z")], [("read", A)]),
    "a new index each time": ([part(0, "x", "read", A[:4]), part(1, arguments=A[4:])], [("read", A)]),
    "a closing repeat": ([part(0, "x", "read", A), part(0, "x", "read", "")], [("read", A)]),
    "a closing copy": ([part(0, "x", "read"), part(0, arguments=A), part(0, "x", "read", A)], [("read", A)]),
    "a placeholder first": ([part(0, "x", "read", "{}"), part(0, arguments=A)], [("read", A)]),
    "an object": ([part(0, "x", "read", {"path": "a"})], [("read", A)]),
    "blank arguments": ([part(0, "x", "list", " ")], [("list", "{}")]),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_calls_are_told_apart(model, shape):
    parts, expected = SHAPES[shape]
    made = accepted(model, fragments(*parts))
    assert [(call.name, call.arguments) for call in made] == expected
    assert not any(call.fault for call in made)


@settings(max_examples=200, deadline=None, derandomize=True, database=None)
@given(
    wanted=st.lists(st.tuples(st.sampled_from(["read", "write"]), st.text('{}" a', max_size=6)), max_size=4),
    indexes=st.sampled_from([[0, 1, 2, 3], [0] * 4, [None] * 4]),
    ids=st.sampled_from(["wxyz", "xxxx", [None] * 4]),
    repeat_head=st.booleans(),
    size=st.integers(1, 50),
)
def test_any_mix_of_indexes_ids_and_splits_gives_the_calls_that_were_made(wanted, indexes, ids, repeat_head, size):
    wanted = [(name, json.dumps({"n": n, "in": {"text": text}})) for n, (name, text) in enumerate(wanted)]
    assembler = CallAssembler()
    for (name, arguments), index, call_id in zip(wanted, indexes, ids, strict=False):
        head = (index, call_id, name)
        assembler.add(part(*head))
        for at in range(0, len(arguments), size):
            assembler.add(part(*(head if repeat_head else head[:1]), arguments=arguments[at : at + size]))
    made = assembler.finish(Finish.DONE, ())
    assert [(call.name, call.arguments) for call in made] == wanted
    assert len({call.id for call in made}) == len(made)


def test_an_id_is_kept_unless_the_history_has_it(model):
    reply = fragments(part(0, "call_0", "read", A))
    first = ask(model, reply).reply
    second = ask(model, reply, history=answered(first)).reply
    assert first.calls[0].id == "call_0" != second.calls[0].id


@pytest.mark.parametrize("arguments", ['{"path": "a', "{'path': 'a'}", "[1]", '"a"', '{"n": NaN}', A + B, "[" * 9999])
def test_arguments_that_are_no_object_fault_their_call_alone(model, arguments):
    bad, good = accepted(model, fragments(part(0, "x", "read", arguments), part(1, "y", "read", B)))
    assert bad.arguments == "{}" and "JSON object" in bad.fault
    assert (good.arguments, good.fault) == (B, "")


@pytest.mark.parametrize("rest", ["", B[:7], B])
def test_the_call_that_the_length_limit_cut_is_not_run(model, rest):
    whole, cut = accepted(model, calls(("read", A), ("read", rest), finish="length"))
    assert (whole.arguments, whole.fault) == (A, "")
    assert cut.arguments == "{}" and "length limit" in cut.fault


def test_no_call_of_a_filtered_reply_is_run(model):
    assert [bool(call.fault) for call in accepted(model, calls(*TWO_READS, finish="content_filter"))] == [True, True]


def test_a_call_with_no_name_is_not_run(model):
    (call,) = accepted(model, fragments(part(0, "x", None, A)))
    assert "named no tool" in call.fault


def test_half_a_character_in_the_arguments_is_replaced(model):
    (call,) = accepted(model, fragments(part(0, "x", "write", '{"text": "\\ud83d \\u0000"}')))
    assert json.loads(call.arguments) == {"text": "\ufffd \0"}
