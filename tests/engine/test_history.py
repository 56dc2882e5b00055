"""History is added to, and never overwritten."""

import pytest

from desktop_app.client.queries import reading
from desktop_app.client.runs import steering
from desktop_app.domain.messages import Call, Entry, EntryKind, Image, Reasoning, Result, ResultStatus, Text
from desktop_app.store.agents import entries, queries
from desktop_app.store.db import sql
from desktop_app.store.db.database import transaction
from desktop_app.store.db.tables import Turn
from tests.safety.work import shell, write
from tests.support.model import call, launch
from tests.support.repositories import Project, isolate_git

pytestmark = pytest.mark.sqlite_only


@pytest.fixture
def project(workspace, monkeypatch):
    isolate_git(monkeypatch)
    return Project.create(workspace, {"colour": "grey\n"})


def test_a_new_turn_leaves_the_earlier_ones_record(rig, model, project):
    model.script = {"root": [launch("kid")], "kid": [call("give_up", reason="No ladder."), write("wall"), "Painted."]}
    rig.run()
    kid = rig.agent("kid").id
    steering.send(rig.session, kid, "Here is one.")
    branch = rig.finish().branch
    texts = {entry.id: entry.text for entry in reading.transcript(kid)}
    turns = sql.select(Turn, "agent_id = ? ORDER BY number", kid)
    assert [
        (texts[turn.prompt_id], turn.status, turn.result, turn.error, turn.output_tokens, turn.commit) for turn in turns
    ] == [
        ("@kid", "failed", None, "No ladder.", 5, None),
        ("Here is one.", "completed", "Painted.", None, 10, project.git("rev-parse", branch)),
    ]
    assert turns[0].started_at < turns[0].settled_at < turns[1].started_at < turns[1].settled_at


def test_each_reply_knows_the_commit_of_its_agents_files(rig, model, project):
    steps = [write("colour", "red\n"), call("list_files"), shell("echo blue > colour"), write("colour", "green\n")]
    model.script = {"root": [launch("kid")], "kid": steps}
    branch = rig.run().branch
    rig.stop_engine()
    project.git("gc", "--prune=now")
    replies = [entry for entry in reading.transcript(rig.agent("kid").id) if entry.kind == EntryKind.REPLY]
    assert [project.content(reply.commit, "colour").strip() for reply in replies] == [
        "grey",
        "red",
        "red",
        "blue",
        "green",
    ]
    assert project.git("rev-list", "--count", f"main..{branch}") == "1"


@pytest.mark.postgresql_too
def test_every_kind_of_part_is_read_back_as_it_was_stored(rig):
    rig.start()
    reply = Entry(
        EntryKind.REPLY, (Reasoning("Hm."), Text("Größe"), Call("1", "look", "{}", native={"signature": "x"}))
    )
    result = Entry(EntryKind.RESULT, (Result("1", ResultStatus.ERROR), Text("See:"), Image("image/png", "AAAA")))
    stored = [transaction(entries.insert)(rig.run_id, entry) for entry in (reply, result)]
    assert entries.history(rig.run_id) == stored and [entry.parts for entry in stored] == [reply.parts, result.parts]


def test_a_row_cannot_be_changed_in_memory(rig):
    root = queries.get(rig.start())
    with pytest.raises(TypeError):
        root.status = "completed"
