import pytest

from desktop_app.client.feed import Feed
from desktop_app.client.queries import reading
from desktop_app.client.runs import steering
from desktop_app.client.views import EntryKind
from desktop_app.tools.tool import RESULT_LIMIT
from tests.support.model import call, calls, chunk, launch, raw, refuse, say

pytestmark = pytest.mark.sqlite_only

WINDOW = 6000


def kinds(agent_id):
    return [entry.kind for entry in reading.transcript(agent_id)]


def reader(reads, overflow_message=None):
    """A model that reads files in turn, summarises when it has no tools, and may refuse what does not fit."""
    names = iter(reads)

    def reply(request):
        if overflow_message and len(request.content) // 4 > WINDOW:
            return refuse(400, overflow_message, "context_length_exceeded")
        if not request.tools:
            return say("NOTES: several files were read.")
        return call("read_file", path=name) if (name := next(names, None)) else say("read them all")

    return reply


@pytest.fixture
def chapters(workspace):
    for n in range(12):
        (workspace / f"chapter{n}").write_text((f"words of chapter {n} " * 10 + "\n") * 10)
    return [f"chapter{n}" for n in range(12)]


@pytest.mark.parametrize("name", ["root", "kid"])
def test_near_the_window_older_history_is_summarised_and_the_transcript_stays_whole(rig, model, chapters, name):
    model.script = {"root": [launch("kid")], name: reader(chapters)}
    assert rig.run(context_window=WINDOW).status == "completed"
    last = model.requests_of(name)[-1]
    assert last.prompt.startswith(f"@{name}") and "NOTES" in last.prompt and "chapter 11" in last.last
    assert max(len(request.content) // 4 for request in model.requests) < WINDOW
    stored = kinds(rig.tree().everyone()[-1].id)
    assert stored.count(EntryKind.RESULT) == 12 and 1 <= stored.count(EntryKind.SUMMARY) <= 6
    assert rig.tree().usage.output_tokens == 5 * len(model.requests)


@pytest.mark.parametrize("message", [f"This model's maximum context length is {WINDOW} tokens.", "Too long."])
def test_an_overflow_error_leads_to_a_summary(rig, model, chapters, message):
    model.script["root"] = reader(chapters, message)
    assert rig.run().result == "read them all"
    assert EntryKind.SUMMARY in kinds(rig.run_id)


def test_a_summary_keeps_a_steps_notes_word_for_word(rig, model, chapters):
    model.script["*"] = reader(chapters)
    rig.start("", plans=["- [ ] @roof Tile it\n"], context_window=WINDOW)
    steering.send(rig.session, rig.run_id, "Use slate.")
    assert EntryKind.SUMMARY in kinds(rig.finish().children[0].id)
    assert model.requests[-1].text.count("Use slate.") == 1


def test_a_summary_holds_after_a_restart(rig, model, chapters):
    model.script["root"] = reader(chapters)
    rig.start(context_window=WINDOW)
    rig.until(lambda: EntryKind.SUMMARY in kinds(rig.run_id))
    rig.stop_engine()
    asked = len(model.requests)
    rig.finish()
    assert all("NOTES" in request.prompt for request in model.requests[asked:])


def test_one_result_too_large_to_fit_is_cut_down_before_anything_is_summarised(rig, model, workspace, chapters):
    (workspace / "tome").write_text("a line of the tome\n" * 5000)
    model.script["root"] = reader(["chapter0", "tome"], "Too long.")
    assert rig.run().status == "completed"
    assert EntryKind.TRIM in kinds(rig.run_id) and EntryKind.SUMMARY not in kinds(rig.run_id)
    assert "read_result" in model.requests[-1].last


def test_a_task_that_cannot_fit_fails_with_the_reason(rig, model):
    model.script["root"] = reader([], "Too long.")
    assert "context window" in rig.run("@root " + "word " * 9000).error
    assert len(model.requests) == 1


@pytest.mark.postgresql_too
def test_long_output_is_capped_and_can_be_paged_through(rig, model):
    def page_on(request):
        return call("read_result", agent_id=request.messages[-1]["tool_call_id"], offset=50_000)

    model.script["root"] = [call("shell", command="seq 100000 120000"), page_on]
    rig.run()
    capped, page = model.requests[-1].results
    assert len(capped) < RESULT_LIMIT + 200 and "Exit code 0" in capped and "read_result" in capped
    assert "\n107200\n" in page and "\n107200\n" not in capped


def test_a_call_id_that_a_summary_hid_is_not_used_twice(rig, model, chapters):
    names = iter(chapters)

    def same_id(request):
        if not request.tools or (name := next(names, None)) is None:
            return say("finished")
        function = {"name": "read_file", "arguments": f'{{"path": "{name}"}}'}
        return raw(chunk({"tool_calls": [{"index": 0, "id": "call_0", "function": function}]}, "tool_calls"), "[DONE]")

    model.script["root"] = same_id
    assert rig.run(context_window=WINDOW).status == "completed"
    assert len({entry.call_id for entry in reading.transcript(rig.run_id)} - {None}) == 12


@pytest.mark.parametrize(
    ("usage", "warned"),
    [({"prompt_tokens": 2048}, 1), ({"prompt_tokens": 9000, "prompt_tokens_details": {"cached_tokens": 8900}}, 0)],
)
def test_the_person_is_told_once_when_a_server_cuts_the_prompt_silently(rig, model, usage, warned):
    model.script["root"] = [calls(("list_files", {}), usage=usage), say("fine", usage=usage)]
    rig.start("@root " + "word " * 7000)
    feed = Feed()
    assert rig.finish().result == "fine"
    warnings = feed.poll().warnings
    assert len(warnings) == warned and all("num_ctx" in text for _, text in warnings)
    assert "num_ctx" not in model.requests[-1].content.decode()
