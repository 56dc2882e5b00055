import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from desktop_app.domain.agents import Usage
from desktop_app.domain.messages import Entry, Finish
from desktop_app.providers.http.events import EventDecoder
from tests.providers.asking import answered, ask, stream
from tests.support.model import chunk, document, raw, say

HELLO = json.dumps(chunk({"content": "Hello"})).encode()
STOP = json.dumps(chunk(finish="stop")).encode()


def sent_back(model, reply):
    ask(model, history=answered(reply))
    return model.requests[-1].messages[2]


def test_the_listener_hears_each_piece(model):
    heard = []
    pieces = stream({"reasoning_content": "Hm."}, {"content": "It is "}, {"content": ""}, {"content": "so."})
    reply = ask(model, pieces, listener=lambda *piece: heard.append(piece)).reply
    assert heard == [("", "Hm."), ("It is ", ""), ("so.", "")]
    assert reply == Entry.reply("It is so.", "Hm.", native={"reasoning_content": "Hm."})


def test_text_is_made_fit_to_store(model):
    heard = []
    pieces = stream({"content": "\ud83d"}, {"content": "\ude00 \0 \ud83d"})
    assert ask(model, pieces, listener=lambda text, _: heard.append(text.encode())).reply.text == "😀 \ufffd \ufffd"


@pytest.mark.parametrize(
    ("reason", "finish"),
    [
        ("stop", Finish.DONE),
        ("eos", Finish.DONE),
        ("length", Finish.LENGTH),
        ("MAX_TOKENS", Finish.LENGTH),
        ("content_filter", Finish.REFUSED),
        ("content_filter: PROHIBITED_CONTENT", Finish.REFUSED),
    ],
)
def test_finish_reasons(model, reason, finish):
    assert ask(model, say("Well", finish=reason)).reply.finish is finish


def test_a_refusal_keeps_its_words(model):
    reply = ask(model, stream({"refusal": "I cannot."})).reply
    assert (reply.text, reply.finish) == ("I cannot.", Finish.REFUSED)


def test_content_may_come_in_parts(model):
    thought = {"type": "thinking", "thinking": [{"type": "text", "text": "Hm."}]}
    reply = ask(model, stream({"content": [thought]}, {"content": [{"type": "text", "text": "Yes."}]})).reply
    assert (reply.text, reply.reasoning) == ("Yes.", "Hm.")


FRAMINGS = {
    "comments": b": PROCESSING\n\ndata: %s\n\n: keep-alive\n\ndata: %s\n\ndata: [DONE]\n\n" % (HELLO, STOP),
    "returns": b"data: %s\r\n\r\ndata: %s\r\n\r\n" % (HELLO, STOP),
    "no spaces or blank lines": b"data:%s\ndata:%s\ndata:[DONE]" % (HELLO, STOP),
    "no last newline": b"data: %s\n\ndata: %s" % (HELLO, STOP),
    "done but no finish reason": b"data: %s\n\ndata: [DONE]\n\n" % HELLO,
    "byte order mark": b"\xef\xbb\xbfdata: %s\n\ndata: %s\n\n" % (HELLO, STOP),
    "other events": b"retry: 5\nevent: ping\ndata: tick\n\ndata:\n\nid: 1\ndata: %s\n\ndata: %s\n\n" % (HELLO, STOP),
    "several lines": b"data: %s\n\ndata: %s\n\n" % (HELLO.replace(b",", b",\r\ndata: "), STOP),
    "words after done": b"data: %s\n\ndata: [DONE]\n\ndata: %s\n\n" % (HELLO, HELLO),
}


@pytest.mark.parametrize("name", FRAMINGS)
def test_framings(model, name):
    assert ask(model, raw(FRAMINGS[name])).reply.text == "Hello"


@settings(max_examples=100, deadline=None, derandomize=True, database=None)
@given(st.sampled_from(sorted(FRAMINGS)), st.integers(1, 40))
def test_where_the_bytes_are_split_makes_no_difference(name, size):
    def decode(pieces):
        decoder = EventDecoder()
        return [payload for piece in pieces for payload in decoder.feed(piece)] + list(decoder.flush())

    body = FRAMINGS[name].replace(b"Hello", "é\u2028😀".encode())
    assert decode(body[at : at + size] for at in range(0, len(body), size)) == decode([body])


def test_fields_of_the_wrong_type_are_passed_over(model):
    odd = [{}, {"choices": None, "usage": 1, "error": None}, {"choices": [None]}, {"choices": [{"delta": None}]}]
    reply = raw(*odd, chunk({"content": 1, "tool_calls": [1, {}]}), chunk({"content": "Hello"}, "stop"))
    assert ask(model, reply).reply == Entry.reply("Hello")


def test_an_answer_that_is_not_streamed(model):
    twice = [{"id": "a", "function": {"name": "list_files", "arguments": "{}"}}] * 2
    completion = {
        "choices": [{"message": {"content": "Hello", "tool_calls": twice}, "finish_reason": "tool_calls"}],
        "usage": {"prompt_tokens": 9, "completion_tokens": 2},
    }
    for reply in (document(200, completion), raw(b"\n\n", json.dumps(completion, indent=2).encode())):
        response = ask(model, reply)
        assert (response.reply.text, len(response.reply.calls), response.usage) == ("Hello", 2, Usage(9, 2))


@pytest.mark.parametrize("name", ["reasoning_content", "reasoning"])
def test_reasoning_goes_back_under_the_name_that_it_came_with(model, name):
    reply = ask(model, stream({name: "One, ", "channel": "analysis"}, {name: "two."}, {name: None, "content": "3"}))
    assert sent_back(model, reply.reply) == {"role": "assistant", "content": "3", name: "One, two."}


def test_empty_reasoning_goes_back_too(model):
    assert ask(model, stream({"reasoning_content": "", "content": "3"})).reply.native == {"reasoning_content": ""}


def test_the_pieces_of_a_signed_block_go_back_as_one(model):
    def piece(**fields):
        block = {"type": "reasoning.text", "format": "anthropic-claude-v1", "index": 0, **fields}
        return {"reasoning": fields.get("text"), "reasoning_details": [block]}

    sealed = [{"type": "reasoning.encrypted", "index": 0, "data": data} for data in ("AAA", "BBB")]
    pieces = [piece(text="One \ud83d", signature=""), piece(text="\ude00"), piece(signature="S1"), piece(text=" Two")]
    reply = ask(model, stream(*pieces, {"reasoning_details": sealed}, {"content": "3", "reasoning_details": []})).reply
    assert reply.reasoning == "One 😀 Two"
    assert sent_back(model, reply)["reasoning_details"] == [
        *piece(text="One 😀", signature="S1")["reasoning_details"],
        *piece(text=" Two")["reasoning_details"],
        *sealed,
    ]


def test_summaries_with_different_indexes_stay_apart(model):
    def summary(index, text):
        return {"type": "reasoning.summary", "index": index, "summary": text}

    pieces = [{"reasoning_details": [summary(*piece)]} for piece in [(0, "a"), (0, "b"), (1, "c")]]
    reply = ask(model, stream(*pieces)).reply
    assert (reply.reasoning, reply.native) == ("abc", {"reasoning_details": [summary(0, "ab"), summary(1, "c")]})


@pytest.mark.parametrize("alone", [False, True])
def test_a_thought_signature_goes_back_on_its_call(model, alone):
    signed = {"extra_content": {"google": {"thought_signature": "c2ln"}}}
    first, second = ({"id": name, "type": "function", "function": {"name": name, "arguments": "{}"}} for name in "ab")
    fragments = [first, signed, second] if alone else [first | signed, second]
    reply = ask(model, stream(*({"tool_calls": [fragment]} for fragment in fragments))).reply
    assert sent_back(model, reply)["tool_calls"] == [first | signed, second]


COUNTS = {"prompt_tokens": 100, "completion_tokens": 7}


@pytest.mark.parametrize(
    ("fields", "usage"),
    [
        ({"usage": COUNTS | {"prompt_tokens_details": None, "cost": "free"}}, Usage(100, 7)),
        ({"usage": COUNTS | {"prompt_tokens_details": {"cached_tokens": 60}}}, Usage(100, 7, 60)),
        ({"usage": COUNTS | {"prompt_cache_hit_tokens": 60, "prompt_cache_miss_tokens": 40}}, Usage(100, 7, 60)),
        ({"usage": COUNTS | {"cache_read_input_tokens": 900}}, Usage(1000, 7, 900)),
        ({"usage": COUNTS, "timings": {"cache_n": 60}}, Usage(100, 7, 60)),
        ({"usage": COUNTS | {"total_tokens": 150}}, Usage(100, 50)),
        ({"x_groq": {"usage": COUNTS}}, Usage(100, 7)),
        ({"usage": COUNTS | {"cost": 0.25}}, Usage(100, 7, cost=0.25)),
        ({"usage": COUNTS | {"cost": 0}}, Usage(100, 7, cost=0)),
        (
            {"usage": COUNTS | {"cost": 0.25, "is_byok": True, "cost_details": {"upstream_inference_cost": 5}}},
            Usage(100, 7, cost=5.25),
        ),
    ],
)
def test_usage_is_read_from_each_servers_fields(model, fields, usage):
    response = ask(model, stream({"content": "Hello"}, **fields))
    assert (response.usage, response.usage_reported) == (usage, True)


def test_running_totals_are_not_added_up(model):
    totals = [chunk({"content": "a"}, usage={"prompt_tokens": 100, "completion_tokens": n}) for n in (1, 2, 0)]
    assert ask(model, raw(*totals, "[DONE]")).usage == Usage(100, 2)


@pytest.mark.parametrize("usage", [None, {"prompt_tokens": 0, "completion_tokens": 0}])
def test_missing_usage_is_estimated(model, usage):
    response = ask(model, stream({"content": "word " * 80}, usage=usage), instructions="word " * 800)
    assert not response.usage_reported
    assert 1000 <= response.usage.input_tokens < 1100 and response.usage.output_tokens == 100
