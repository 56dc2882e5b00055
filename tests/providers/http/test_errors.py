import json
import time
from email.utils import formatdate

import pytest

from desktop_app.providers.protocol import ErrorKind
from tests.providers.asking import failure, failure_at
from tests.support.model import chunk, document, raw, refuse, say

BEGUN = chunk({"content": "So"})
PAGE = "<!DOCTYPE html><html><head><title>Proxy &amp; co</title><style>p {}</style></head><body>Oh</body></html>"


def gemini(status, message, *details):
    return document(status, [{"error": {"code": status, "message": message, "details": details}}])


def gemini_limit(quota_id):
    return gemini(
        429, "You exceeded your current quota.", {"violations": [{"quotaId": quota_id}]}, {"retryDelay": "9s"}
    )


def openrouter(status, message, headers=None, **metadata):
    return document(status, {"error": {"code": status, "message": message, "metadata": metadata}}, headers)


CASES = {
    ErrorKind.TRANSIENT: {
        **{f"status {status}": refuse(status, "Not now") for status in (408, 409, 498, 500, 503, 529)},
        "quoting the model": refuse(500, "Could not handle this: raise Error('insufficient funds')"),
        "quoting an overflow": refuse(500, "Could not handle 'the prompt is too long'"),
        "quoting a call": document(500, {"error": "error parsing tool call: raw='it's a rate limit: prompt too long"}),
        "quoting in a stream": raw(BEGUN, {"error": "Failed to parse input at pos 3: invalid api key, rate limit"}),
        "a gateway's page": document(502, PAGE),
        "a botched call": document(
            400, {"error": {"code": "tool_use_failed", "failed_generation": "the prompt is too long"}}
        ),
        "an error in a stream": raw(BEGUN, {"error": {"code": "server_error", "message": "Disconnected"}}, "[DONE]"),
        "an error as a string": raw(BEGUN, {"error": "error parsing tool call"}, "[DONE]"),
        "an error in a choice": raw({"choices": [{"error": {"code": 502, "message": "Down"}}]}, "[DONE]"),
        "an error event": raw(BEGUN, b"event: error\ndata: it broke\n\n", "[DONE]"),
        "an error with no framing": raw(BEGUN, b'{"error": "it broke"}\n', "[DONE]"),
        "an error after the finish": raw(chunk(finish="stop"), {"error": "it broke"}, "[DONE]"),
        "finished by an error": say("So", finish="error"),
        "finished for want of resources": say("So", finish="insufficient_system_resource"),
        "cut": say("So it", finish=None),
        "ended early": raw(BEGUN),
        "ended inside an event": raw(BEGUN, b'data: {"choi'),
        "empty": raw(),
        "only keep-alives": raw(b": keep-alive\n\n"),
        "garbled": raw(BEGUN, "{not json", chunk(finish="stop"), "[DONE]"),
        "half a document": raw(b'{"choices": [{"mess'),
    },
    ErrorKind.RATE_LIMIT: {
        "bare": document(429, ""),
        "with an offer": refuse(429, "Rate limit reached on tokens per minute. Upgrade at /settings/billing"),
        "a rolling day": refuse(429, "Rate limit reached on tokens per day (TPD). Please try again in 7m12s."),
        "a minute's quota": gemini_limit("GenerateRequestsPerMinutePerProjectPerModel"),
        "shared capacity": gemini(429, "Resource has been exhausted (e.g. check quota)."),
        "credit in flight": openrouter(402, "Wait", {"retry-after": 3}, limit_source="openrouter_in_flight_budget"),
        "in a stream": raw(BEGUN, {"error": {"code": 429, "message": "Slow down"}}),
        "in a stream, by name": raw({"error": {"code": "rate_limit_exceeded"}}),
    },
    ErrorKind.QUOTA: {
        "by code": refuse(429, "Check your plan.", "insufficient_quota", {"retry-after": 1}),
        "by words": refuse(429, "You exceeded your current quota."),
        "depleted": gemini(429, "Your prepayment credits are depleted. Please go to AI Studio."),
        "a spending cap": gemini(429, "Your project has exceeded its monthly spending cap."),
        "by code, through a gateway": refuse(500, "Upstream failed.", "insufficient_quota"),
        "no balance": refuse(402, "Insufficient Balance"),
        "no credit": refuse(400, "Your credit balance is too low."),
        "a key's limit": openrouter(403, "Key limit exceeded"),
        "a day's quota": gemini_limit("GenerateRequestsPerDayPerProjectPerModel"),
        "no allowance": gemini(429, "Quota exceeded for metric: requests, limit: 0. Please retry in 11.6s."),
        "a day's free requests": openrouter(429, "Rate limit exceeded: free-models-per-day"),
        "hours to wait": refuse(429, "Slow down", headers={"retry-after": 20_000}),
    },
    ErrorKind.ACCOUNT: {
        "on hold": document(400, {"error": {"message": "No.", "details": {"error_code": "organization_on_hold"}}}),
        "disabled": refuse(400, "This organization has been disabled."),
        "deactivated": refuse(401, "No.", "account_deactivated"),
        "elsewhere": gemini(400, "User location is not supported for the API use."),
    },
    ErrorKind.KEY: {
        "unauthorised": refuse(401, "Incorrect API key provided", "invalid_api_key"),
        "forbidden": refuse(403, "The caller does not have permission"),
        "as a bad request": gemini(400, "API key not valid.", {"reason": "API_KEY_INVALID"}),
    },
    ErrorKind.REJECTED: {
        "bad request": refuse(400, "max_tokens is too large", "invalid_request_error"),
        "unprocessable": document(422, {"detail": [{"msg": "Field required", "input": "insufficient funds"}]}),
        "moderated": openrouter(403, "This model requires moderation", flagged_input="maximum context length"),
        "a firewall's page": document(403, PAGE),
        "in a stream": raw({"object": "error", "message": "No template", "type": "BadRequestError", "code": 400}),
    },
}


@pytest.mark.parametrize(("trouble", "name"), [(trouble, name) for trouble, cases in CASES.items() for name in cases])
def test_each_failure_is_its_kind_of_trouble_after_one_attempt(model, trouble, name):
    error = failure(model, CASES[trouble][name])
    assert error.kind is trouble
    assert f"127.0.0.1:{model.port}" in str(error)
    assert trouble is not ErrorKind.QUOTA or "quota" in str(error)
    assert len(model.requests) == 1


LLAMA = {"code": 400, "message": "the request exceeds the available context size", "n_ctx": 8192}
UPSTREAM = json.dumps({"error": {"message": "prompt is too long: 210000 tokens > 200000 maximum"}})
TOO_LARGE = "Request too large for model `m` on tokens per minute (TPM): Limit 6000, Requested 6294"


@pytest.mark.parametrize(
    ("reply", "window"),
    [
        (refuse(400, "This model's maximum context length is 128000 tokens. You requested 130000."), 128_000),
        (refuse(400, "Input tokens exceed the configured limit of 272,000 tokens."), 272_000),
        (refuse(400, "Too much.", "context_length_exceeded"), None),
        (refuse(400, "The prompt (length 9000) is longer than the maximum model length of 8192."), 8192),
        (refuse(400, "request (4390 tokens) exceeds the available context size (4096 tokens)"), 4096),
        (refuse(500, "Context size has been exceeded."), None),
        (raw(b"error: %s\n\n" % json.dumps(LLAMA).encode(), "[DONE]"), 8192),
        (raw(b"event: error\n", {"message": "The model is loaded with context length of only 4096 tokens"}), 4096),
        (gemini(400, "The input token count (34000) exceeds the maximum number of tokens allowed (32768)."), 32_768),
        (openrouter(400, "Provider returned error", raw=UPSTREAM), 200_000),
        (refuse(413, TOO_LARGE, "rate_limit_exceeded"), 6000),
        (refuse(429, TOO_LARGE, "rate_limit_exceeded"), 6000),
        (document(413, PAGE), None),
    ],
)
def test_an_overflow_gives_the_window_where_it_names_one(model, reply, window):
    error = failure(model, reply)
    assert (error.kind, error.window) == (ErrorKind.OVERFLOW, window)


@pytest.mark.parametrize(
    ("headers", "words", "seconds"),
    [
        ({"retry-after": 4}, "Try again in 9s.", 4),
        ({"retry-after": 0.5}, "", 0.5),
        ({"retry-after": 2, "retry-after-ms": 1500}, "", 1.5),
        ({"retry-after": "Thu, 01 Jan 2015 00:00:00 GMT"}, "", 0),
        ({}, "Please try again in 1m2.5s.", 62.5),
        ({}, "Please try again in 250ms.", 0.25),
        ({}, "Please retry after 6 seconds.", 6),
        *(({"retry-after": value}, "", None) for value in ("soon", "-1", "nan", "inf")),
    ],
)
def test_the_wait_that_a_server_asks_for(model, headers, words, seconds):
    assert failure(model, refuse(429, words, headers=headers)).retry_after == seconds


def test_a_spent_quota_tells_its_reset_where_the_server_does(model):
    later = int(time.time()) + 7200
    words = time.strftime("You will regain access on %Y-%m-%d at %H:%M UTC.", time.gmtime(later))
    for reply in (
        refuse(429, "Slow down", headers={"retry-after": 7200}),
        refuse(400, f"You have reached your specified API usage limits. {words}"),
        refuse(429, "Limit exceeded: free-models-per-day", headers={"x-ratelimit-reset": later * 1000}),
        document(429, {"error": {"message": "The usage limit has been reached", "resets_at": later}}),
    ):
        assert failure(model, reply).resets_at == pytest.approx(later, abs=90)
    assert failure(model, CASES[ErrorKind.QUOTA]["a day's quota"]).resets_at > time.time() + 30
    for name in ("by code", "no credit", "no allowance", "depleted"):
        assert failure(model, CASES[ErrorKind.QUOTA][name]).resets_at is None


def test_a_wait_until_a_date(model):
    error = failure(model, refuse(503, "Later", headers={"retry-after": formatdate(time.time() + 600, usegmt=True)}))
    assert 570 < error.retry_after <= 600


@pytest.mark.parametrize(
    ("reply", "sentence"),
    [
        (refuse(404, "model 'x' not found"), "refused the request (HTTP 404): model 'x' not found."),
        (refuse(401, "Missing\n  \x1btoken."), "needs a key, and none is set for it (HTTP 401): Missing token."),
        (document(502, PAGE), "failed to answer (HTTP 502): Proxy & co."),
        (document(500, ""), "failed to answer (HTTP 500)."),
        (refuse(400, "x" * 5000), f"refused the request (HTTP 400): {'x' * 300}…"),
        (
            openrouter(502, "Provider error", raw='{"error": "Busy"}'),
            "failed to answer (HTTP 502): Provider error: Busy.",
        ),
    ],
)
def test_a_message_is_one_sentence_with_the_servers_words(model, reply, sentence):
    assert str(failure(model, reply)) == f"127.0.0.1:{model.port} {sentence}"


def test_a_wrong_base_url_is_pointed_out(model):
    answers = [PAGE, "Ollama is running", {"status": "ok"}, {"error": "Unexpected endpoint or method. (POST /chat)"}]
    errors = [failure(model, document(200, answer)) for answer in answers]
    for error in [*errors, failure_at(model.url.removesuffix("/v1"))]:
        assert error.kind is ErrorKind.REJECTED and "check base_url" in str(error)
