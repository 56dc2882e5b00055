"""What holds in every wire format."""

import dataclasses
import itertools

import pydantic
import pytest
from anthropic.types import RawMessageStreamEvent
from openai.types import responses
from openai.types.chat import ChatCompletionChunk

from desktop_app.client.runs import models
from desktop_app.config.endpoints import route_to
from desktop_app.config.settings import load_settings
from desktop_app.domain.messages import Call, Entry, EntryKind, Finish, ResultStatus
from desktop_app.providers.protocol import ErrorKind
from tests.providers.talking import LOOK
from tests.support.strict.fixtures import SERVERS
from tests.support.strict.server import KEY, Turn

_RESPONSE_EVENTS = (
    responses.ResponseCreatedEvent
    | responses.ResponseOutputItemAddedEvent
    | responses.ResponseOutputItemDoneEvent
    | responses.ResponseReasoningSummaryTextDeltaEvent
    | responses.ResponseTextDeltaEvent
    | responses.ResponseFunctionCallArgumentsDeltaEvent
    | responses.ResponseCompletedEvent
)


def test_the_servers_own_events_fit_the_sdks_types(talk, strict):
    talk.ask(strict, LOOK)
    kind = {"deepseek": ChatCompletionChunk, "anthropic": RawMessageStreamEvent, "openai": _RESPONSE_EVENTS}
    events = [event for event in strict.events if event not in ("[DONE]", {"type": "ping"})]
    assert len(pydantic.TypeAdapter(list[kind[strict.provider]]).validate_python(events)) > 10


def test_text_reasoning_and_calls_arrive_and_go_back(talk, strict):
    reply = talk.ask(strict, LOOK).reply
    assert (reply.text, reply.reasoning, reply.finish) == ("Let me look.", "Where is it?", Finish.DONE)
    assert [(call.name, call.arguments) for call in reply.calls] == [
        ("read_file", '{"path": "\\u00e9.txt"}'),
        ("read_file", "{}"),
    ]
    assert ["".join(pieces) for pieces in zip(*talk.shown, strict=True)] == ["Let me look.", "Where is it?"]
    talk.ask(strict, Turn("Found.", thinking="There."))
    talk.tell("And then?")
    talk.ask(strict)
    last = strict.requests[-1]
    assert (last.reasoning, last.replies) == (["Where is it?", "There."], ["Let me look.", "Found."])
    assert last.call_ids == [call.id for call in reply.calls] and len(last.results) == 2
    assert not strict.refusals


@pytest.mark.parametrize("calls", [1, 30])
def test_each_request_reads_the_whole_of_the_last_from_the_cache(talk, strict, calls):
    turn = dataclasses.replace(LOOK, calls=LOOK.calls[:1] * calls)
    answers = [talk.ask(strict, turn) for _ in range(3)]
    sizes = [seen.tokens for seen in strict.requests]
    assert [(each.usage.input_tokens, each.usage.output_tokens) for each in answers] == [(size, 7) for size in sizes]
    assert [each.usage.cached_tokens for each in answers] == [0, *sizes[:-1]]
    assert [each.cache_writes for each in answers] == [seen.cache_writes for seen in strict.requests]


def test_agents_of_one_role_share_its_cached_instructions(talk, strict):
    talk.ask(strict)
    talk.history = [Entry.of(EntryKind.PROMPT, "@other Begin.")]
    assert talk.ask(strict).usage.cached_tokens > 20


@pytest.mark.parametrize("midway", [False, True])
@pytest.mark.parametrize(
    ("name", "trouble"),
    [
        ("rate limit", ErrorKind.RATE_LIMIT),
        ("no credit", ErrorKind.QUOTA),
        ("spending limit", ErrorKind.QUOTA),
        ("overloaded", ErrorKind.TRANSIENT),
    ],
)
def test_trouble_is_sorted_and_the_sdk_does_not_retry(talk, strict, name, trouble, midway):
    error = talk.failure(strict, Turn("So", trouble=name, midway=midway))
    assert error.kind is trouble and strict.troubles[name][2] in str(error)
    assert len(strict.requests) == 1
    if name == "rate limit" and not midway:
        assert error.retry_after == pytest.approx(0.02)


def test_an_overflow_names_the_window_where_the_server_does(talk, strict):
    talk.tell("word " * 2000)
    strict.window = 1000
    error = talk.failure(strict)
    assert (error.kind, error.window) == (ErrorKind.OVERFLOW, None if strict.provider == "openai" else 1000)


def test_a_cut_stream_gives_no_reply(talk, strict):
    assert talk.failure(strict, dataclasses.replace(LOOK, cut=True)).kind is ErrorKind.TRANSIENT


def test_a_wrong_key_is_not_repeated(talk, strict):
    talk.key = "wrong-key-0123"
    error = talk.failure(strict)
    assert error.kind is ErrorKind.KEY and "0123" not in str(error)


def test_the_sdks_variables_reach_no_server(talk, strict, monkeypatch):
    for sdk, name in itertools.product(["OPENAI", "ANTHROPIC"], ["API_KEY", "AUTH_TOKEN", "ORG_ID", "PROFILE"]):
        monkeypatch.setenv(f"{sdk}_{name}", "ambient")
        monkeypatch.setenv(f"{sdk}_CUSTOM_HEADERS", "X-Team: ambient")
    talk.key, strict.key = None, ""
    talk.ask(strict)
    assert "ambient" not in str(strict.requests[0].headers) and "per request" not in str(strict.requests[0].headers)


def test_a_call_that_the_length_limit_cut_is_not_run_and_the_history_stays_valid(talk, strict):
    reply = talk.ask(strict, dataclasses.replace(LOOK, finish="length")).reply
    assert reply.finish is Finish.LENGTH and [bool(call.fault) for call in reply.calls] == [False, True]
    talk.ask(strict)
    assert not strict.refusals


def test_a_filtered_reply_is_marked(talk, strict):
    assert talk.ask(strict, Turn("I will", finish="refused")).reply.finish is Finish.REFUSED


@pytest.mark.parametrize("turn", [Turn(), Turn(" \n"), Turn(thinking="Hm."), Turn(thinking="Hm.", finish="length")])
def test_a_reply_with_nothing_to_say_can_be_sent_back(talk, strict, turn):
    talk.ask(strict, turn)
    talk.tell("")
    assert talk.ask(strict).reply.text == "root done" and not strict.refusals


def test_an_empty_error_and_a_message_after_it_can_be_sent(talk, strict):
    talk.ask(strict, LOOK)
    talk.history[-1] = Entry.result(call_id=talk.history[-1].call_id, status=ResultStatus.ERROR)
    talk.tell("Stop that.")
    talk.ask(strict)
    assert strict.requests[-1].said[-1] == "Stop that." and not strict.refusals


@pytest.mark.parametrize(("first", "second"), list(itertools.permutations(SERVERS, 2)))
def test_a_conversation_goes_to_another_provider_and_back(talk, serve, first, second):
    home, away = serve(first), serve(second)
    for server, thinking in ((home, "one"), (away, "two"), (home, "three"), (away, "four"), (home, "five")):
        talk.ask(server, dataclasses.replace(LOOK, thinking=thinking))
    assert (home.requests[-1].reasoning, away.requests[-1].reasoning) == (["one", "three"], ["two"])
    assert len(home.requests[-1].results) == 8 and not home.refusals + away.refusals


def test_foreign_ids_and_invented_names_are_made_acceptable(talk, strict):
    ids = ["a|b:c", "a|b.c", "x" * 200]
    talk.history.append(Entry.reply(calls=tuple(Call(each, "functions.read file", "{}") for each in ids)))
    talk.history += (Entry.result(each, call_id=each) for each in ids)
    talk.ask(strict)
    assert strict.requests[0].results == ids


@pytest.mark.parametrize("provider", ["anthropic", "openai", "gemini"])
def test_reasoning_that_another_account_cannot_read_is_dropped_once(talk, serve, provider):
    server = serve(provider)
    talk.ask(server, LOOK)
    server.account = "second"
    talk.ask(server, dataclasses.replace(LOOK, thinking="Anew."))
    talk.ask(server)
    assert server.requests[-1].reasoning == ["Anew."] and len(server.refusals) == 1


def test_an_endpoints_models_are_listed_and_tried(strict):
    settings, route = load_settings(), route_to(strict.provider, strict.url)
    assert models.listed(settings, route, KEY) == [strict.model]
    strict.script = {"*": Turn(calls=(("ready", {}),))}
    assert models.try_out(settings, route, strict.model, KEY).verdict.endswith("and calls tools.")
    strict.script = {}
    assert "did not call the tool" in models.try_out(settings, route, strict.model, KEY).verdict
