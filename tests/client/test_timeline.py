import itertools
import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

from desktop_app.client.queries import timeline as folding
from desktop_app.client.queries.lanes import Activity, Lane, Span, Subject
from desktop_app.client.queries.timeline import Timeline
from desktop_app.client.runs import steering
from desktop_app.domain.statuses import Pause, Status
from desktop_app.store.db.tables import Event
from desktop_app.store.engines import engine_lock
from desktop_app.store.engines.node import folder
from tests.support.model import call, in_turn, launch, raw, say
from tests.support.processes import until
from tests.support.repositories import Project, isolate_git

pytestmark = pytest.mark.sqlite_only

DAY = 86400


def caught_up(timeline):
    timeline.advance()
    while not timeline.caught_up:
        timeline.advance()
    return timeline


def spans(timeline, activity):
    return sorted(itertools.chain(*timeline.lanes[activity].rows), key=lambda span: span.start)


def told(timeline, activity):
    return [
        (each.subject.name.split()[0], each.subject.number, each.subject.status) for each in spans(timeline, activity)
    ]


@pytest.mark.postgresql_too
def test_turns_merges_and_pauses_read_the_same_live_as_afterwards(model, rig, workspace, monkeypatch):
    isolate_git(monkeypatch)
    Project.create(workspace, {"a.txt": "a\n"})
    model.script = {
        "a": [call("write_file", path="b.txt", content="b\n")],
        "b": [call("give_up", reason="Not yet.")],
    }
    live = Timeline(rig.start("", plans=["# Job\n\n- [ ] T1 One @a\n- [ ] T2 Two @b\n"], limit=1))
    steering.pause(rig.run_id)
    steering.resume(rig.session, rig.run_id)
    rig.until(lambda: caught_up(live) and rig.view().finished)
    steering.send(rig.session, rig.agent("T2").id, "Try again")
    rig.until(lambda: caught_up(live) and rig.view().finished)
    monkeypatch.setattr(folding, "_BATCH", 3)

    for timeline in (caught_up(live), caught_up(Timeline(rig.run_id))):
        assert told(timeline, Activity.SLOT) == [("T1", 1, "completed"), ("T2", 1, "failed"), ("T2", 2, "completed")]
        assert len(timeline.lanes[Activity.SLOT].rows) == 1
        assert told(timeline, Activity.MERGE)[0] == ("T1", 1, "completed")
        assert told(timeline, Activity.FAILURE)[0] == ("T2", 1, "failed")
        assert spans(timeline, Activity.FAILURE)[0].subject.error == "Not yet."
        assert told(timeline, Activity.PLAN) == [("Job", 1, "completed")]
        assert [span.pause for span in spans(timeline, Activity.PAUSE)] == [Pause.PERSON]
        assert [span.subject.number for span in spans(timeline, Activity.ROOT) if span.activity == "children"] == [1, 2]
        assert not timeline.is_open
        assert all(span.end for activity in Activity for span in spans(timeline, activity))


@pytest.mark.parametrize("way_on", ["resume", "cancel"])
@pytest.mark.postgresql_too
def test_work_ends_when_its_engine_was_killed_and_not_a_day_later(model, retinue, rig, way_on):
    model.script = {"root": [launch("a")], "a": in_turn(raw(60.0), say("done"))}
    rig.open()
    command = retinue("run", "--prompt", "@root go")
    until(lambda: model.requests_of("a") and engine_lock.last_pulse() > 0)
    command.kill()
    run_id = Event.get(Event.run_id.is_null(False)).run_id
    Event.update(at=Event.at - DAY).execute()
    os.utime(folder() / "engine.pulse", (0, engine_lock.last_pulse() - DAY))

    if way_on == "resume":
        steering.resume(rig.session, run_id)
        rig.finish(run_id)
    else:
        steering.cancel(run_id)

    timeline = caught_up(Timeline(run_id))
    work, (pause,) = spans(timeline, Activity.SLOT), spans(timeline, Activity.PAUSE)
    assert [span.pause for span in work] == [Pause.INTERRUPTED, None][: 2 if way_on == "resume" else 1]
    assert work[0].end == pause.start < work[0].start + DAY / 2
    assert pause.pause == Pause.INTERRUPTED
    assert pause.end - pause.start >= DAY
    assert timeline.lulls_until(timeline.latest)[-1] == (pause.start, pause.end)


@given(st.lists(st.none() | st.integers(0, 9), max_size=60))
def test_no_span_covers_another_and_none_is_lost(steps):
    lane, lasting = Lane(Activity.MERGE, most_rows=2), []
    for now, ending in enumerate(steps, 1):
        if ending is None:
            lasting.append(lane.begin(Span(Activity.MERGE, Subject("id", "name", Status.RUNNING), now)))
        elif lasting:
            lane.end(lasting.pop(ending % len(lasting)), now)
    assert len(lane.rows) <= 3
    assert all(one.end <= other.start for row in lane.rows for one, other in itertools.pairwise(row))
    assert sum(1 + span.others for row in lane.rows for span in row) == steps.count(None)
    assert {span for row in lane.rows for span in row if span.end is None} == set(lasting)
