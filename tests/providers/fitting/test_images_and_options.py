"""Images, effort and the length of a reply: sent in each format, and given up where a model refuses them."""

import pytest

from desktop_app.domain.messages import Entry, EntryKind, Image, ResultStatus
from desktop_app.providers.protocol import ErrorKind
from tests.providers.talking import LOOK
from tests.support.strict.server import require

ONE, TWO, THREE = (Image("image/png", data) for data in ("b25l", "dHdv", "dGhyZWU="))


def show_images(talk, server):
    """One in the prompt, one in the first of two results, and one in a message with no words."""
    talk.history = [Entry.of(EntryKind.PROMPT, "@root Begin.", images=[ONE])]
    talk.ask(server, LOOK)
    talk.history[-2] = Entry.result(call_id=talk.history[-2].call_id, status=ResultStatus.ERROR, images=[TWO])
    talk.history.append(Entry.of(EntryKind.MESSAGE, images=[THREE]))
    return talk.ask(server)


def test_images_arrive_from_a_prompt_a_result_and_a_message(talk, strict):
    assert not show_images(talk, strict).warnings
    talk.tell("And now?")
    talk.ask(strict)
    assert [seen.images for seen in strict.requests[1:]] == [[ONE.data, TWO.data, THREE.data]] * 2
    assert not strict.refusals


@pytest.mark.parametrize(
    ("status", "words", "refusals"),
    [
        (400, "this model does not support image input", 1),
        (404, "No endpoints found that support image input", 1),
        (500, "image input is not supported - hint: you may need to provide the mmproj", 1),
        (422, "Unprocessable", 2),  # nothing tells that the next image will be refused too
    ],
)
def test_a_model_that_takes_no_images_gets_a_line_for_each(talk, strict, status, words, refusals):
    strict.rule = lambda seen: require(not seen.images, words, status)
    (warning,) = show_images(talk, strict).warnings
    last = strict.requests[-1]
    assert " ".join([*last.said, *last.results]).count("An image is left out") == 3
    assert strict.model in warning and len(strict.refusals) == refusals


def test_an_image_that_is_refused_costs_no_earlier_one(talk, strict):
    strict.rule = lambda seen: require(THREE.data not in seen.images, "Could not process image")
    show_images(talk, strict)
    assert strict.requests[-1].images == [ONE.data]


def test_a_prompt_that_fits_only_without_its_image_goes_without_it(talk, strict):
    strict.rule = lambda seen: require(not seen.images, "Request too large", 413)
    talk.history = [Entry.of(EntryKind.PROMPT, "@root Begin.", images=[ONE])]
    assert talk.ask(strict).reply.text == "root done"


def test_a_refusal_of_something_else_gives_nothing_up(talk, strict):
    talk.history = [Entry.of(EntryKind.PROMPT, "@root Begin.", images=[ONE])]
    talk.options = {"effort": "low"}
    strict.rule = lambda seen: require(False, "No.")
    assert talk.failure(strict).kind is ErrorKind.REJECTED
    strict.rule = lambda seen: None
    talk.ask(strict)
    assert strict.requests[-1].images == [ONE.data] and effort_in(strict.requests[-1].body) == "low"


def effort_in(body):
    return body.get("reasoning_effort") or (body.get("reasoning") or body.get("output_config", {})).get("effort")


def limit_in(body):
    return body.get("max_tokens") or body.get("max_output_tokens")


def test_effort_and_the_length_of_a_reply_are_sent(talk, strict):
    talk.ask(strict)
    talk.tell("Again.")
    talk.options = {"effort": "high", "max_reply_tokens": 100_000}
    talk.ask(strict)
    plain, given = (seen.body for seen in strict.requests)
    assert (effort_in(plain), effort_in(given), limit_in(given)) == (None, "high", 100_000)


@pytest.mark.parametrize("words", ["`reasoning_effort` is not supported with this model", "Bad request"])
def test_a_refused_effort_is_given_up_once_and_the_reasoning_stays(talk, strict, words):
    talk.ask(strict, LOOK)
    strict.rule = lambda seen: require(not effort_in(seen.body), words)
    talk.options = {"effort": "low"}
    assert "effort low" in talk.ask(strict, LOOK).warnings[0]
    talk.ask(strict)
    assert len(strict.refusals) == 1 and len(strict.requests[-1].reasoning) == 2


def test_a_server_that_wants_the_limits_newer_name_gets_it(talk, serve):
    server = serve("deepseek")
    words = "Unsupported parameter: 'max_tokens' is not supported. Use 'max_completion_tokens' instead."
    server.rule = lambda seen: require("max_tokens" not in seen.body, words)
    talk.options = {"max_reply_tokens": 500}
    assert not talk.ask(server).warnings
    assert server.requests[-1].body["max_completion_tokens"] == 500


@pytest.mark.parametrize(
    "words", ["max_tokens is too large: 99999", "'max_tokens' is too large: the maximum context length is 8192 tokens"]
)
def test_a_limit_above_the_models_own_does_not_fail(talk, serve, words):
    server = serve("deepseek")
    server.rule = lambda seen: require("max_tokens" not in seen.body, words)
    talk.options = {"max_reply_tokens": 99_999}
    assert talk.ask(server).reply.text == "root done"
