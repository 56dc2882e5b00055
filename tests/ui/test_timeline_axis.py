import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import QPointF

from desktop_app.client.queries.lanes import Activity, Span, Subject
from desktop_app.client.views import Status
from desktop_app.ui.timeline import labels
from desktop_app.ui.timeline.axis import Axis
from desktop_app.ui.timeline.layout import GUTTER, Layout, Row

DAY = 86400


def test_a_day_of_rest_takes_little_room_and_the_ruler_leaves_it_out():
    axis = Axis(1000, 1000 + DAY + 100, [(1060, 1060 + DAY)])
    assert axis.length == pytest.approx(107)
    assert [(round(place), reading) for place, reading in axis.ticks(0, axis.length, 25)] == [
        (0, 0),
        (25, 25),
        (50, 50),
        (82, 75),
        (107, 100),
    ]


@given(st.lists(st.integers(1, 10**6), min_size=2, max_size=20, unique=True), st.integers(0, 10**6))
def test_a_place_on_the_axis_leads_back_to_its_time(moments, time):
    moments.sort()
    axis = Axis(0, 10**6, list(zip(moments[::2], moments[1::2], strict=False)))
    assert axis.time(axis.place(time)) == pytest.approx(time, abs=1e-2)
    assert axis.place(time) < axis.place(time + 1)


def test_ten_thousand_steps_cost_a_bar_for_every_few_pixels_and_each_can_be_pointed_at():
    spans = [Span(Activity.SLOT, Subject(str(n), "Step", Status.COMPLETED), n, n + 1) for n in range(10_000)]
    layout = Layout(Axis(0, 10_000), [Row(Activity.SLOT, 0, spans)], scale=0.1)
    drawn = list(layout.between(layout.rows[0], GUTTER, GUTTER + 1000))
    assert 250 < len(drawn) <= 500 and drawn[-1][0] is spans[-1]
    layout.scale, layout.left = 40, 40 * 7000
    assert layout.at(QPointF(GUTTER + 100, 10)) == (0, spans[7002])


@pytest.mark.parametrize(
    ("seconds", "step", "label"),
    [(75, 15, "1:15"), (3.5, 0.5, "0:03.5"), (59.999, 0.01, "1:00.00"), (3600, 600, "1:00:00")],
)
def test_ticks_have_the_decimals_that_tell_them_apart(seconds, step, label):
    assert labels.reading(seconds, step) == label
