"""A fork starts from an agent's history and files after a reply, and leaves the original as it is."""

import pytest

from desktop_app.client.forks import comparing, forking, keeping
from desktop_app.client.queries import reading
from desktop_app.client.runs import steering
from desktop_app.client.storage import deleting
from desktop_app.client.undo import undoing
from desktop_app.common.errors import RetinueError
from desktop_app.domain.messages import Entry, EntryKind
from desktop_app.engine.conversation import Conversation
from desktop_app.store.runs import forked_runs
from tests.support.model import call, say
from tests.support.repositories import Project, isolate_git

pytestmark = pytest.mark.sqlite_only

PLAN = "# Shed\n\n- [ ] T1 Raise a @wall\n- [ ] T2 Tile the @roof\n"


@pytest.fixture
def project(workspace, monkeypatch):
    isolate_git(monkeypatch)
    return Project.create(workspace, {"notes": "brick\n", ".gitignore": "plan*.md\n"})


def write(path, content):
    return call("write_file", path=path, content=content)


def files(project, branch):
    names = set(project.git("ls-tree", "--name-only", branch).split()) - {"notes", ".gitignore"}
    return {name: project.git("show", f"{branch}:{name}").strip() for name in names}


def test_a_root_is_forked_after_its_calls_which_do_not_run_again(rig, model, project):
    model.script["root"] = [write("note", "first"), write("note", "second"), say("Done.")]
    original = rig.run()
    before = reading.transcript(original.id)
    for number in (0, 4):
        with pytest.raises(RetinueError, match="from 1 to 3"):
            forking.fork(rig.session, original.id, "Again.", number)
    model.script["root"] = [None, write("other", "third"), say("Forked.")]
    fork = rig.finish(forking.fork(rig.session, original.id, "Try another way.", 1))

    assert (fork.result, fork.branch) == ("Forked.", "retinue/try-another-way")
    assert files(project, fork.branch) == {"note": "first", "other": "third"}
    assert "second" not in str(model.requests[-1].messages)
    assert (files(project, original.branch), reading.transcript(original.id)) == ({"note": "second"}, before)


@pytest.mark.postgresql_too
def test_a_steps_fork_and_its_tries_are_verified_and_one_is_kept(rig, model, project, verified):
    model.script = {"wall": [write("wall", "low"), say("Raised.")], "roof": [write("roof", "flat"), say("Tiled.")]}
    original = rig.run("", plans=[PLAN])
    roof = rig.agent("T2")
    model.script["roof"] = [None, None, write("gutter", "zinc"), say("With a gutter.")]
    fork = rig.finish(forking.fork(rig.session, roof.id, "Add a gutter."))

    assert files(project, fork.branch) == {"wall": "low", "roof": "flat", "gutter": "zinc"}
    assert (fork.status, fork.children[0].verification.state) == ("completed", "verified")
    judged = model.verifications[-1].text
    assert "b/roof" in judged and "b/gutter" in judged and "b/wall" not in judged

    model.script["wall"] = lambda r: say("Raised.") if r.turn else write("wall", r.body["model"])
    provider = rig.session.settings.model.partition(":")[0]
    tries = forking.try_on(rig.session, rig.agent("T1").id, [f"{provider}:oak", f"{provider}:elm"])
    assert [files(project, rig.finish(each).branch) for each in tries] == [{"wall": "oak"}, {"wall": "elm"}]
    assert files(project, original.branch) == {"wall": "low", "roof": "flat"}

    results = comparing.results(rig.session, comparing.source_of(tries[0]))
    assert [(each.name, each.work.files, each.can_keep) for each in results] == [
        ("The original", 1, False),
        ("T1 on oak", 1, True),
        ("T1 on elm", 1, True),
    ]
    assert "+elm" in comparing.diff(results[0], results[2]) and "roof" not in comparing.diff(results[0], results[2])

    # The kept work needs no model and keeps its verdict, even with its fork deleted before it lands.
    rig.stop_engine()
    asked = len(model.requests) - len(model.verifications)
    undoing.undo(forking.forked_agent_id(tries[0]))
    with pytest.raises(RetinueError, match="nothing to keep"):
        keeping.keep(rig.session, tries[0])
    assert keeping.preview(tries[1])[1].kept == (roof.name,)
    keeping.keep(rig.session, tries[1])
    deleting.delete(deleting.stakes(tries), discard=True)
    project.git("reflog", "expire", "--expire=now", "--all")
    project.git("gc", "--prune=now")
    steps = rig.finish(original.id).children
    assert files(project, original.branch) == {"wall": "elm", "roof": "flat"}
    assert [(step.status, step.verification.state) for step in steps] == [("completed", "verified")] * 2
    assert (steps[0].model, len(model.requests) - len(model.verifications)) == (f"{provider}:elm", asked)

    model.script["wall"] = [None, say("It is elm.")]
    steering.send(rig.session, steps[0].id, "Which wood?")
    assert rig.finish(original.id).children[0].result == "It is elm."


def test_a_plain_folder_is_not_forked_but_a_summary_keeps_its_place_in_a_copy(rig, model):
    model.script["root"] = [say("Done.")]
    original = rig.run()
    with pytest.raises(RetinueError, match="git repository"):
        forking.fork(rig.session, original.id, "Again.")

    kinds = {900: EntryKind.RESTART, 901: EntryKind.PROMPT, 902: EntryKind.MESSAGE, 903: EntryKind.MESSAGE}
    history = [Entry(kind, Entry.of(kind, str(at)).parts, id=at) for at, kind in kinds.items()]
    forked_runs.copy_history(original.id, [*history, Entry.of(EntryKind.SUMMARY, "notes", detail={"through": 902})])
    assert [entry.text for entry in Conversation(reading.transcript(original.id)).sent] == ["901", "notes", "903"]


def test_a_copy_of_a_history_that_continued_another_is_sent_as_the_source_sent_it():
    kinds = [EntryKind.PROMPT, EntryKind.REPLY] * 2
    history = [Entry(kind, Entry.of(kind, str(at)).parts, id=at) for at, kind in enumerate(kinds, 1)]
    assert Conversation(history).sent == Conversation(history[2:], [history[:2]]).sent == history
