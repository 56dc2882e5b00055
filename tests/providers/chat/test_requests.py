import dataclasses
import json
import traceback

import pytest

from desktop_app.domain.messages import Entry, EntryKind
from desktop_app.providers.chat.request import encode_request
from desktop_app.providers.protocol import ErrorKind, ToolSpec
from tests.providers.asking import PROMPT, answered, ask, failure, failure_at, request
from tests.support.model import ScriptedModel, call, document, raw, refuse

TOOL = ToolSpec("read_file", "Read a file.", {"type": "object", "properties": {"path": {"type": "string"}}})
KEY = "sk-test/0123456789+abcdef"


def test_a_request_streams_with_usage_and_names_tools_only_when_it_has_some(model):
    ask(model)
    ask(model, tools=[TOOL])
    bare, equipped = model.requests
    assert bare.body == {
        "model": "scripted",
        "stream": True,
        "stream_options": {"include_usage": True},
        "messages": [{"role": "system", "content": "Be brief."}, {"role": "user", "content": "@root Begin."}],
    }
    assert equipped.body["tools"] == [{"type": "function", "function": dataclasses.asdict(TOOL)}]


def test_each_request_starts_with_the_bytes_of_the_one_before(model):
    reply = ask(model, call("read_file", path="é.txt"), tools=[TOOL]).reply
    ask(model, history=answered(reply), tools=[TOOL])
    ask(model, history=[*answered(reply), Entry.of(EntryKind.MESSAGE, "And then?")], tools=[TOOL])
    first, second, third = (sent.content for sent in model.requests)
    assert second.startswith(first.removesuffix(b"]}"))
    assert third.startswith(second.removesuffix(b"]}"))


def test_neighbouring_entries_of_the_user_become_one_message(model):
    ask(model, history=[PROMPT, Entry.of(EntryKind.SUMMARY, "So far."), Entry.of(EntryKind.NOTICE, "Go on.")])
    assert model.requests[0].messages[1:] == [{"role": "user", "content": "@root Begin.\n\nSo far.\n\nGo on."}]


def test_no_message_goes_empty(model):
    *history, result = answered(ask(model, call("list_files")).reply)
    blanks = [result.with_text(""), Entry.reply(" \n"), Entry.of(EntryKind.MESSAGE)]
    ask(model, history=[*history, *blanks], instructions="")
    roles = [message["role"] for message in model.requests[-1].messages]
    assert roles == ["user", "assistant", "tool", "assistant", "user"]


def test_half_a_character_in_the_history_does_not_stop_a_request(model):
    assert ask(model, history=[Entry.of(EntryKind.PROMPT, "@kid \ud83d")]).reply.text == "kid done"


@pytest.mark.parametrize(
    ("provider", "name", "asked"),
    [
        ("openrouter", "anthropic/claude-sonnet-4.5", True),
        ("openrouter", "openai/gpt-5", False),
        ("compatible", "anthropic/claude-sonnet-4.5", False),
    ],
)
def test_caching_is_asked_for_only_where_it_must_be(provider, name, asked):
    body = json.loads(encode_request(dataclasses.replace(request(), model=name), provider))
    assert ("cache_control" in body) == asked


@pytest.mark.parametrize("key", [None, "", f" {KEY}\n"])
def test_the_variables_of_another_endpoint_never_reach_this_one(model, monkeypatch, key):
    for name in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID", "WEBHOOK_SECRET"):
        monkeypatch.setenv(f"OPENAI_{name}", "ambient")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "Authorization: Bearer ambient\nX-Team: ambient")
    monkeypatch.setenv("OPENAI_BASE_URL", f"{model.url}/ambient")
    ask(model, key=key)
    headers = model.requests[0].headers
    assert "ambient" not in str(headers)
    assert headers.get("authorization") == (f"Bearer {KEY}" if key else None)


def test_a_redirect_is_not_followed(model):
    elsewhere = ScriptedModel()
    error = failure(model, document(307, "", {"location": f"{elsewhere.url}/chat/completions"}), key=KEY)
    elsewhere.close()
    assert not elsewhere.requests
    assert error.kind is ErrorKind.REJECTED and elsewhere.url in str(error)


@pytest.mark.parametrize(
    "reply",
    [
        refuse(401, f"Incorrect API key provided: {KEY}"),
        refuse(401, "x" * 285 + KEY),
        refuse(400, "Bad header: sk-test%2F0123456789%2Babcdef"),
        raw({"error": {"message": f"Bearer {KEY} is unknown"}}),
        document(200, f"<html><title>{KEY}</title></html>"),
    ],
)
def test_an_error_never_quotes_the_key(model, reply):
    error = failure(model, reply, key=KEY)
    assert "sk-test" not in "".join(traceback.format_exception(error))
    assert error.__context__ is None or error.__suppress_context__


def test_a_stand_in_key_leaves_other_words_whole(model):
    assert "max_tokens is wrong" in str(failure(model, refuse(400, "max_tokens is wrong"), key="x"))


@pytest.mark.parametrize("key", ["sk-one\ntwo", "sk-one…"])
def test_a_key_that_cannot_be_a_header_is_not_sent(model, key):
    error = failure_at(model.url, key=key)
    assert error.kind is ErrorKind.KEY and "sk-one" not in str(error)
    assert not model.requests


@pytest.mark.parametrize("url", ["", "127.0.0.1:{port}/v1", "ftp://127.0.0.1:{port}", "http://127.0.0.1:port"])
def test_a_base_url_that_is_no_address_is_named(model, url):
    error = failure_at(url.format(port=model.port))
    assert error.kind is ErrorKind.REJECTED and "base_url" in str(error)
