import pytest

from desktop_app.domain.messages import Finish
from desktop_app.providers.protocol import ErrorKind
from desktop_app.providers.responses.reply import ResponseAssembler
from tests.providers.asking import ignore
from tests.providers.talking import LOOK
from tests.support.model import raw


@pytest.fixture
def server(serve):
    return serve("openai")


def message(*parts):
    return {"type": "message", "id": "msg_1", "role": "assistant", "status": "completed", "content": list(parts)}


def whole(*output):
    reply = ResponseAssembler(ignore)
    reply.add({"object": "response", "status": "completed", "output": list(output)})
    return reply.finish([], 400)


def test_a_messages_phase_goes_back_and_no_schema_is_strict(talk, server):
    talk.ask(server, LOOK)
    talk.ask(server)
    first, second = (seen.body for seen in server.requests)
    assert [item.get("phase") for item in second["input"] if item.get("role") == "assistant"] == ["commentary"]
    assert first["prompt_cache_key"] == second["prompt_cache_key"] and first["tools"][0]["strict"] is False


def test_an_unverified_organisation_loses_the_summaries_and_keeps_the_reasoning(talk, server):
    server.verified = False
    assert talk.ask(server, LOOK).reply.reasoning == ""
    talk.ask(server)
    assert server.requests[-1].reasoning == ["Where is it?"] and len(server.refusals) == 1


def test_a_model_that_does_not_reason_is_asked_to_once(talk, server):
    server.reasons = False
    talk.ask(server, LOOK)
    talk.ask(server)
    assert len(server.refusals) == 2


@pytest.mark.parametrize(
    ("events", "trouble"),
    [
        ([{"type": "error", "code": "context_length_exceeded", "message": "Too much."}], ErrorKind.OVERFLOW),
        ([{"type": "error", "error": {"code": "insufficient_quota", "message": "Pay."}}], ErrorKind.QUOTA),
        ([{"type": "response.failed", "response": {"error": {"code": "invalid_prompt"}}}], ErrorKind.REJECTED),
        ([{"type": "response.failed", "response": {"status": "failed"}}], ErrorKind.TRANSIENT),
        ([{"type": "response.output_text.delta", "delta": "Half"}, "[DONE]"], ErrorKind.TRANSIENT),
    ],
)
def test_a_stream_that_does_not_end_well_is_no_reply(talk, server, monkeypatch, events, trouble):
    monkeypatch.setattr(server, "_play", lambda turn, seen: raw(*events))
    assert talk.failure(server).kind is trouble


def test_a_whole_response_is_read_like_a_stream():
    thought = {"type": "reasoning", "id": "rs_1", "summary": [{"type": "summary_text", "text": "Hm."}]}
    response = whole(thought, message({"type": "output_text", "text": "One."}), message({"text": "Two."}))
    assert (response.reply.text, response.reply.reasoning, response.usage_reported) == ("One.\n\nTwo.", "Hm.", False)
    assert "rs_1" not in str(response.reply.native)  # with nothing stored, its ID would name nothing


def test_a_refusal_is_marked():
    reply = whole(message({"type": "refusal", "refusal": "I cannot."})).reply
    assert (reply.text, reply.finish) == ("I cannot.", Finish.REFUSED)
