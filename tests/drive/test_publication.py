"""Publication and fetching through the real engine, on both kinds of Drive."""

import asyncio
import contextlib
import socket
import sqlite3
import threading
import uuid

import psycopg
import pytest

from desktop_app.client.plans import plan_views, plans
from desktop_app.client.queries import reading
from desktop_app.client.queries.status import overview
from desktop_app.client.runs import starting, steering
from desktop_app.client.views import LaunchState, PlanState, Publication
from desktop_app.domain.plans import Save
from desktop_app.drive import publisher
from desktop_app.drive.sql import open_drive
from desktop_app.store.runs import plans as stored_plans
from tests.support.model import call, child, launch, say

ABSENT = "00000000-0000-4000-8000-000000000000"


class Shared:
    """The Drive as another machine sees it."""

    def __init__(self, url):
        self.url, self._drive = url, open_drive(url, 30)

    def _call(self, coroutine):
        outcome = []
        thread = threading.Thread(target=lambda: outcome.append(asyncio.run(coroutine)))
        thread.start()
        thread.join()
        return outcome[0]

    def put(self, content, plan_id=None, saved_at=1.0, save_id=None):
        save = Save(save_id or str(uuid.uuid4()), plan_id or str(uuid.uuid4()), "Theirs", content, "other", saved_at)
        self._call(self._drive.write([save]))
        return save.plan_id

    def versions(self, plan_id):
        ids = self._call(self._drive.save_ids([plan_id])).get(plan_id, ())
        return [save.content for save in sorted(self._call(self._drive.read(list(ids))), key=lambda save: save.rank)]

    @contextlib.contextmanager
    def writes_held(self):
        self.put("so that its table exists")
        if self.url.startswith("sqlite"):
            connection = sqlite3.connect(self.url.removeprefix("sqlite:///"))
            connection.execute("BEGIN IMMEDIATE")
        else:
            connection = psycopg.connect(self.url)
            connection.execute("LOCK TABLE retinue_drive_v1 IN EXCLUSIVE MODE")
        with contextlib.closing(connection):
            yield


@pytest.fixture(params=["sqlite", "postgresql"])
def drive(request, tmp_path, monkeypatch):
    url = f"sqlite:///{tmp_path}/shared.db" if request.param == "sqlite" else request.getfixturevalue("postgres_url")
    monkeypatch.setenv("RETINUE_DRIVE", url)
    monkeypatch.setattr(publisher, "WATCH_SECONDS", 0.1)
    return Shared(url)


@pytest.fixture
def silent_drive(monkeypatch):
    monkeypatch.setattr(publisher, "EXIT_SECONDS", 0.1)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        monkeypatch.setenv(
            "RETINUE_DRIVE", f"postgresql://someone:made-up-password@127.0.0.1:{listener.getsockname()[1]}/d"
        )
        yield


def owned(rig):
    return [plan.id for plan in plan_views.owned_by(rig.run_id)]


def publications(rig):
    return [each for launched in reading.launches(rig.run_id) for each in launched.publications]


def test_every_plan_of_the_parent_is_published_and_no_other(rig, model, drive):
    unrelated = rig.open().bring("# Unrelated", "other.md")
    model.script = {
        "root": [call("create_plan", title="Made", content="cherry"), launch("kid")],
        "kid": [call("create_plan", title="The child's", content="damson")],
    }
    rig.start(plans=["apple", "banana"])
    rig.until(lambda: rig.agent("kid"))
    assert [drive.versions(plan_id) for plan_id in owned(rig)] == [["apple"], ["banana"], ["cherry"]]
    assert {each.outcome for each in publications(rig)} == {Publication.PUBLISHED}
    (childs,) = plan_views.owned_by(rig.finish().children[0].id)
    assert drive.versions(unrelated) == drive.versions(childs.id) == []
    assert plan_views.plan(unrelated).state == childs.state == PlanState.DRAFT


def test_an_edit_made_while_creation_is_under_way_arrives_before_fan_out(rig, model, drive):
    model.script["root"] = [launch("kid")]
    with drive.writes_held():
        rig.start(plans=["apple"])
        rig.until(lambda: publications(rig) and any("_SqlDrive" in thread.name for thread in threading.enumerate()))
        (plan_id,) = owned(rig)
        plans.save(plan_id, "cherry")
        assert rig.tree().children == () and plan_views.plan(plan_id).state == PlanState.PUBLISHING
    rig.until(lambda: rig.agent("kid"))
    assert drive.versions(plan_id) == ["apple", "cherry"] and publications(rig)[0].version == 2


@pytest.mark.parametrize("marker", ["draft", "under way"])
def test_a_stale_marker_causes_no_wait_and_no_second_copy(rig, model, drive, monkeypatch, marker):
    monkeypatch.setattr(publisher, "WATCH_SECONDS", 600)
    model.script["root"] = [launch("kid")]
    plan_id = rig.open(publish_timeout=600).bring("apple")
    rig.until(lambda: overview(rig.session).drive_connected)
    (save,) = stored_plans.unsent(plan_id)
    drive.put("apple", plan_id, save.saved_at, save.id)
    with drive.writes_held():
        if marker == "under way":
            plans.publish(rig.session, plan_id)
        rig.run_id = starting.start_run(rig.session, rig.workspace, plan_ids=[plan_id], prompt="@root go")
        assert rig.finish().children[0].status == "completed"
    assert drive.versions(plan_id) == ["apple"] and plan_views.plan(plan_id).state == PlanState.PUBLISHED


def test_a_published_plan_is_sent_past_the_throttle_and_is_not_waited_for(rig, model, drive, monkeypatch):
    monkeypatch.setattr(publisher, "THROTTLE_SECONDS", 600)
    model.script["root"] = [launch("first"), "resting", launch("second")]
    rig.run(plans=["apple"], publish_timeout=600)
    (plan_id,) = owned(rig)
    plans.save(plan_id, "cherry")
    with drive.writes_held():
        steering.send(rig.session, rig.run_id, "Again.")
        assert len(rig.finish().children) == 2 and publications(rig)[1].outcome == Publication.ALREADY
    rig.until(lambda: plan_views.plan(plan_id).state == PlanState.PUBLISHED)
    assert drive.versions(plan_id) == ["apple", "cherry"]


def test_cancelling_during_the_wait_launches_nothing_even_when_publication_completes(rig, model, drive):
    model.script["root"] = [launch("kid")]
    with drive.writes_held():
        rig.start(plans=["apple"], publish_timeout=600)
        rig.until(lambda: publications(rig))
        assert steering.cancel_launch(reading.launches(rig.run_id)[0].id) == 0
        assert rig.finish().status == "completed" and "before any agent" in model.requests[-1].last
    rig.until(lambda: plan_views.plan(owned(rig)[0]).state == PlanState.PUBLISHED)
    assert rig.tree().children == () and reading.launches(rig.run_id)[0].state == LaunchState.CANCELLED


def test_a_failed_publication_is_shown_and_retried_after_a_restart(rig, model, drive, monkeypatch):
    monkeypatch.setattr(publisher, "EXIT_SECONDS", 0.1)
    model.script["root"] = [launch("kid")]
    with drive.writes_held():
        assert rig.run(plans=["apple"], publish_timeout=0.5).children[0].status == "completed"
        (plan,) = plan_views.owned_by(rig.run_id)
        assert plan.state == PlanState.FAILED and plan.error and publications(rig)[0].outcome == Publication.FAILED
        rig.stop_engine()
    rig.open().until(lambda: plan_views.plan(plan.id).state == PlanState.PUBLISHED)
    assert drive.versions(plan.id) == ["apple"] and publications(rig)[0].outcome == Publication.PUBLISHED


def test_a_child_that_knows_only_its_parents_id_fetches_a_plan(rig, model, drive):
    first, second = drive.put("apple"), drive.put("banana")
    model.script = {
        "root": [launch("kid")],
        "kid": [call("read_plans", ids=[first, ABSENT]), call("read_plans", ids=[second, first])],
    }
    rig.run()
    partial, both = model.requests_of("kid")[-1].results
    assert partial == f"Document(s) not found: {ABSENT}"
    assert both.index("banana") < both.index("apple")


def test_a_lone_conversation_gets_the_not_found_error(rig, model, drive):
    read = call("read_plans", ids=[plan_id := drive.put("apple")])
    model.script["root"] = [read, launch("kid"), read]
    rig.run()
    alone, _, as_a_parent = model.requests[-1].results
    assert alone == f"Document(s) not found: {plan_id}" and "apple" in as_a_parent


def test_children_inherit_nothing(rig, model):
    plan_id = rig.open().bring("# Shed\n\nviridian")
    model.script["root"] = [launch(child("kid"), plan_id=plan_id)]
    rig.finish(starting.start_run(rig.session, rig.workspace, plan_ids=[plan_id], prompt="@root go"))
    sent = model.requests_of("kid")[0].content.decode()
    assert plan_id in model.requests[0].prompt and plan_id not in sent and "viridian" not in sent


def test_a_fetched_plan_follows_the_drive_and_can_be_edited(rig, drive):
    plan_id = drive.put("apple", saved_at=4e9)  # from a machine whose clock runs far ahead
    rig.open()
    assert [plan.id for plan in rig.loop.run_until_complete(plans.browse_drive(rig.session))] == [plan_id]
    rig.loop.run_until_complete(plans.fetch(rig.session, plan_id))
    drive.put("banana", plan_id, saved_at=4e9 + 1)
    rig.until(lambda: plans.text(plan_id) == "banana")
    plans.save(plan_id, "cherry")
    rig.until(lambda: plan_views.plan(plan_id).state == PlanState.PUBLISHED)
    assert drive.versions(plan_id) == ["apple", "banana", "cherry"] and plan_views.plan(plan_id).version == 3


@pytest.mark.parametrize(("their_time", "winner"), [(2.0, "ours"), (4e9, "theirs")])
def test_when_two_places_edit_at_once_the_last_write_wins_and_both_are_kept(rig, drive, their_time, winner):
    plan_id = drive.put("apple")
    rig.loop.run_until_complete(plans.fetch(rig.open().session, plan_id))
    plans.save(plan_id, "ours")
    drive.put("theirs", plan_id, saved_at=their_time)
    rig.until(lambda: plan_views.plan(plan_id).state == PlanState.PUBLISHED and len(plans.history(plan_id)) == 3)
    assert plans.text(plan_id) == drive.versions(plan_id)[-1] == winner
    assert {plans.text(plan_id, version.number) for version in plans.history(plan_id)} == {"apple", "ours", "theirs"}


def test_a_plan_is_not_sent_to_another_drive_unasked(rig, model, drive, tmp_path):
    model.script["root"] = [launch("kid")]
    rig.run(plans=["apple"], drive=f"sqlite:///{tmp_path}/private.db")
    rig.stop_engine()
    (plan_id,) = owned(rig)
    rig.open().until(lambda: plan_views.plan(plan_id).state == PlanState.DRAFT)
    assert drive.versions(plan_id) == []


def test_a_silent_drive_stops_no_launch_fetch_or_exit_and_shows_no_password(rig, model, silent_drive, home):
    model.script = {"root": [launch("kid")], "kid": [call("read_plans", ids=[ABSENT]), say("went on")]}
    tree = rig.run(plans=[f"plan {n}" for n in range(10)], publish_timeout=0.3)
    assert tree.children[0].result == "went on" and "not found" in model.requests_of("kid")[1].last
    assert [each.outcome for each in publications(rig)] == [Publication.FAILED] * 10
    assert overview(rig.session).drive_connected is False
    rig.stop_engine()
    assert not [path for path in home.iterdir() if path.is_file() and b"made-up-password" in path.read_bytes()]
