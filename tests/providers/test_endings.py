"""How a reply ends: for a reason that is not known, at the end of the window, or not at all."""

import asyncio
import itertools
import json

import pytest

from desktop_app.domain.messages import Finish
from desktop_app.providers.http import stream
from desktop_app.providers.protocol import ErrorKind
from tests.providers.asking import connected, failure, ignore, request
from tests.providers.talking import LOOK
from tests.support.model import chunk, raw, say
from tests.support.strict.server import Turn


@pytest.mark.parametrize("reason", ["sensitive", "pause_turn"])
def test_an_unknown_reason_is_no_finished_reply(talk, strict, reason):
    response = talk.ask(strict, Turn("I will begin by opening the", LOOK.calls, finish=reason))
    assert response.reply.finish is Finish.UNKNOWN and reason in response.warnings[0]
    assert [bool(call.fault) for call in response.reply.calls] == [False, True]


def test_no_reason_is_a_finish_only_from_a_model_that_gives_none_or_with_a_sign_of_the_end(model):
    words = chunk({"content": "I will"})
    called = chunk({"tool_calls": [{"index": 0, "function": {"name": "list_files", "arguments": "{}"}}]})
    counts = {"choices": [], "usage": {"prompt_tokens": 9, "completion_tokens": 2}}
    bare = raw(words, "[DONE]")
    model.script["root"] = lambda _: replies.pop(0)
    replies = [bare, say("Hello"), bare, raw(words, counts, "[DONE]"), raw(called, "[DONE]")]

    async def finishes():
        async with connected(model.url) as provider:
            return [(await provider.respond(request(), ignore)).reply.finish for _ in range(5)]

    assert asyncio.run(finishes()) == [Finish.DONE, Finish.DONE, Finish.UNKNOWN, Finish.DONE, Finish.DONE]


def test_a_full_window_is_an_overflow_and_is_paid_for(talk, strict):
    error = talk.failure(strict, Turn("I will", finish="model_context_window_exceeded"))
    assert error.kind is ErrorKind.OVERFLOW and error.partial.usage.output_tokens


@pytest.fixture
def small_limit(monkeypatch):
    monkeypatch.setattr(stream, "LONGEST_REPLY", 2000)
    monkeypatch.setattr(stream, "_LONGEST_EVENT", 6000)


@pytest.mark.parametrize(
    "turn", [Turn("é" * 1001), Turn("Hm.", thinking="x" * 2001), Turn(calls=(("read_file", {"path": "x" * 2001}),))]
)
def test_a_reply_past_the_limit_is_refused_and_not_asked_for_again(talk, strict, small_limit, turn):
    error = talk.failure(strict, turn)
    assert error.kind is ErrorKind.REJECTED and "8 MB" in str(error)
    assert error.partial and len(strict.requests) == 1


ENDLESS = {
    "line": itertools.repeat(b"data: " + b"x" * 100),
    "event": itertools.repeat(b"data: [1,\n" * 10),
    "document": itertools.repeat(b"<p>again</p>\n" * 10),
    "calls": (chunk({"tool_calls": [{"index": index, "function": {"name": "a"}}]}) for index in itertools.count()),
    "blocks": itertools.repeat(json.dumps(chunk({"reasoning_details": [{"data": "x"}]}))),
}


@pytest.mark.parametrize("name", ENDLESS)
def test_so_is_one_that_grows_in_any_other_way(model, small_limit, name):
    assert "8 MB" in str(failure(model, raw(*itertools.islice(ENDLESS[name], 200))))
