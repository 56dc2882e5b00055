import dataclasses
import json

import pytest

from desktop_app.domain.messages import Entry, EntryKind, Finish, ResultStatus
from desktop_app.providers.messages.reply import MessageAssembler
from desktop_app.providers.protocol import ErrorKind
from tests.providers.asking import ignore
from tests.providers.talking import LOOK
from tests.support.strict.server import Turn


@pytest.fixture
def server(serve):
    return serve("anthropic")


def thinking(text):
    return dataclasses.replace(LOOK, thinking=text)


def assembled(*events):
    reply = MessageAssembler(ignore, "prefix")
    for event in events:
        reply.add(event)
    return reply.finish([], 400)


def test_blocks_go_back_in_the_order_that_they_came(talk, server):
    talk.ask(server, LOOK)
    talk.history[-1] = Entry.result(talk.history[-1].text, call_id=talk.history[-1].call_id, status=ResultStatus.ERROR)
    talk.ask(server)
    _, reply, results = (message["content"] for message in server.requests[-1].body["messages"])
    assert [block["type"] for block in reply] == ["thinking", "text", "redacted_thinking", "tool_use", "tool_use"]
    assert [block.get("is_error") for block in results] == [None, True]


def summarise(talk):
    talk.history[1:4] = [Entry.of(EntryKind.SUMMARY, "So far.")]


def trim(talk):
    talk.history[2] = talk.history[2].with_text("cut")


def instruct(talk):
    talk.instructions += " And kind."


@pytest.mark.parametrize(("change", "kept"), [(summarise, []), (trim, ["one"]), (instruct, [])])
def test_thinking_is_left_out_once_what_came_before_it_has_changed(talk, server, change, kept):
    talk.ask(server, thinking("one"))
    talk.ask(server, thinking("two"))
    change(talk)
    talk.ask(server, thinking("three"))
    talk.ask(server)
    assert server.requests[-1].reasoning == [*kept, "three"] and not server.refusals


def test_an_older_model_is_asked_once_for_what_it_lacks(talk, server):
    server.adaptive, server.most_tokens = False, 32_000
    talk.ask(server, LOOK)
    talk.ask(server)
    assert len(server.refusals) == 2 and server.requests[-1].body["max_tokens"] == 32_000


def test_a_refusal_that_nothing_mends_is_not_asked_for_ever(talk, server):
    server.most_tokens = 0
    assert talk.failure(server).kind is ErrorKind.REJECTED and len(server.refusals) == 2


@pytest.mark.parametrize("name", ["tier's cap", "billing"])
@pytest.mark.parametrize("midway", [False, True])
def test_other_ends_of_credit_pause(talk, server, name, midway):
    assert talk.failure(server, Turn(trouble=name, midway=midway)).kind is ErrorKind.QUOTA


def test_thinking_that_was_cut_before_its_signature_is_not_kept():
    reply = assembled(
        {"type": "content_block_start", "index": 0, "content_block": {"type": "thinking", "thinking": "Hm"}},
        {"type": "message_delta", "delta": {"stop_reason": "max_tokens"}},
    ).reply
    assert (reply.reasoning, reply.native, reply.finish) == ("Hm", {}, Finish.LENGTH)


def test_a_whole_message_is_read_like_a_stream():
    texts = [{"type": "text", "text": text} for text in ("One ", "sentence.", "Another.")]
    call = {"type": "tool_use", "id": "toolu_1", "name": "read_file", "input": {"path": "a"}}
    usage = {"input_tokens": 3, "cache_read_input_tokens": 20, "output_tokens": 5}
    whole = {"type": "message", "content": [*texts[:2], call, texts[2]], "stop_reason": "tool_use", "usage": usage}
    response = assembled(whole)
    assert response.reply.text == "One sentence.\n\nAnother."
    assert json.loads(response.reply.calls[0].arguments) == {"path": "a"}
    assert (response.usage.input_tokens, response.usage.cached_tokens) == (23, 20)


def test_a_refusal_keeps_its_explanation():
    ending = {"stop_reason": "refusal", "stop_details": {"type": "refusal", "explanation": "Not allowed."}}
    reply = assembled({"type": "message_delta", "delta": ending}).reply
    assert (reply.text, reply.finish) == ("Not allowed.", Finish.REFUSED)
