import time

import pytest
from PySide6.QtCore import QEvent, QObject, QPoint, QPointF, Qt
from PySide6.QtGui import QHelpEvent, QTextDocumentFragment, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QToolTip

from desktop_app.client.runs import steering
from desktop_app.client.views import Status
from desktop_app.ui.core import theme
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.timeline import TimelinePane, labels
from tests.support.model import call, launch, say
from tests.ui.driving import ONE_STEP, press, run_plan, sees, spin, until

Key, LEFT, PLAIN = Qt.Key, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
PLAN = """# Export

- [ ] T001 Schema <b>bold</b> @a
- [ ] T002 [P] Writer @b
- [ ] T003 [P] Filters @c
- [ ] T004 [P] Routes @d
"""


class Paints(QObject):
    count = 0

    def eventFilter(self, watched, event):
        self.count += event.type() == QEvent.Type.Paint
        return False


def pane_of(window):
    pane = until(lambda: window.findChild(TimelinePane))
    until(pane.isVisible)
    return pane


def lanes(pane):
    """Each lane's spans by the first word of their labels."""
    found = {}
    for row in pane.chart.positions.rows:
        found.setdefault(row.activity, []).extend(labels.label(span).split()[0] for span in row.spans)
    return found


def bar(pane, activity, name):
    def find():
        places = pane.chart.positions
        for number, row in enumerate(places.rows):
            for span in row.spans:
                if span.activity == activity and labels.label(span).startswith(name):
                    return span, places.box(number, span).center().toPoint()
        return None

    return until(find, lambda: f"no {name} in {lanes(pane)}")


def tip(pane, point):
    viewport = pane.chart.viewport()
    QApplication.sendEvent(viewport, QHelpEvent(QEvent.Type.ToolTip, point, viewport.mapToGlobal(point)))
    return QTextDocumentFragment.fromHtml(QToolTip.text()).toPlainText()


def turn_wheel(pane, point, notches, modifier=PLAIN):
    where, viewport = QPointF(point), pane.chart.viewport()
    how = QPoint(), QPoint(0, 120 * notches), Qt.MouseButton.NoButton, modifier, Qt.ScrollPhase.NoScrollPhase, False
    QApplication.sendEvent(viewport, QWheelEvent(where, viewport.mapToGlobal(where), *how))


def test_a_run_is_followed_explored_and_left_alone(model, window, workspace, gate):
    model.script = {
        "a": lambda request: time.sleep(0.3),
        "b": [call("give_up", reason="No library.")],
        "c": [call("ask_user", question="Which zone?")],
        "d": [launch("e")],
        "e": [say("held here", gate=gate)],
    }
    run_plan(window, workspace, PLAN)
    pane = pane_of(window)
    chart, viewport = pane.chart, pane.chart.viewport()
    for activity, name in (("failure", "T002"), ("person", "T003"), ("children", "T004"), ("plan", "Export v1")):
        bar(pane, activity, name)
    running, _ = bar(pane, "slot", "e")
    assert (running.end, running.subject.status) == (None, Status.RUNNING)
    edge = chart.positions.axis.end
    until(lambda: chart.positions.axis.end > edge + 0.5)  # with no event

    steering.cancel(pane.run_id)
    until(lambda: not chart.timeline.is_open)
    assert labels.label(bar(pane, "cancel", "Export")[0]).endswith("and 3 more")
    assert sorted(lanes(pane)["slot"]) == ["T001", "T002", "T003", "T004", "e"]
    assert all(span.end for row in chart.positions.rows for span in row.spans)

    first, point = bar(pane, "slot", "T001")
    assert tip(pane, point).startswith("T001 Schema <b>bold</b> @a\nRan for ")
    assert "completed" in tip(pane, point)
    down = chart.verticalScrollBar()
    down.setValue(down.maximum())
    QTest.mouseMove(viewport, bar(pane, "failure", "T002")[1])
    sees(pane, "Failed · No library.")
    down.setValue(0)
    QTest.mouseClick(viewport, LEFT, pos=point)
    assert window.central.agent.name.startswith("T001")

    point, fitting = bar(pane, "slot", "T001")[1], chart.positions.scale
    under_pointer = chart.positions.time(point.x())
    turn_wheel(pane, point, 4, Qt.KeyboardModifier.ControlModifier)
    assert chart.positions.scale > 2 * fitting
    assert chart.positions.x(under_pointer) == pytest.approx(point.x(), abs=1)
    left = chart.positions.left
    QTest.mousePress(viewport, LEFT, pos=point)
    QTest.mouseMove(viewport, point - QPoint(40, 0))
    QTest.mouseRelease(viewport, LEFT, pos=point - QPoint(40, 0))
    turn_wheel(pane, point, -1, Qt.KeyboardModifier.ShiftModifier)
    assert chart.positions.left == left + 40 + 120
    press(pane, "Fit the timeline")
    assert (chart.fits, chart.positions.left) == (True, 0)
    press(pane, "Zoom the timeline in")
    assert not chart.fits
    press(pane, "Zoom the timeline out")
    assert chart.fits
    QTest.keyClick(chart, Key.Key_Plus)
    assert not chart.fits
    QTest.keyClick(chart, Key.Key_0)
    assert chart.fits

    QTest.keyClick(chart, Key.Key_Right)
    following = next(row for row in chart.positions.rows if first in row.spans).spans[1]
    sees(pane, labels.label(following))
    QTest.keyClick(chart, Key.Key_Return)
    assert window.central.agent.id == following.subject.id
    for _ in chart.positions.rows:
        QTest.keyClick(chart, Key.Key_Down)
    assert "Cancelled" in chart.accessibleDescription()
    assert viewport.rect().contains(bar(pane, "cancel", "Export")[1])

    QToolTip.hideText()
    spin(500)
    viewport.installEventFilter(paints := Paints())
    spin(1200)
    assert not paints.count

    pane.hide()
    steering.send(window.backend.session, first.subject.id, "Once more")
    until(lambda: len(model.requests_of("a")) == 2)
    spin(400)
    assert lanes(pane)["slot"].count("T001") == 1
    pane.show()
    until(lambda: lanes(pane)["slot"].count("T001") == 2)


def test_only_the_stretch_in_which_a_turn_failed_is_red(model, window, workspace):
    model.script = {"a": [call("give_up", reason="No library.")]}
    run_plan(window, workspace, ONE_STEP)
    chart = pane_of(window).chart
    until(
        lambda: chart.timeline.start and not chart.timeline.is_open and chart.positions.rows[-1].activity == "failure"
    )

    def is_red(span):
        chart.zoom(1000)
        chart.pan(QPoint(round(chart.positions.x(span.start)) - 200, 0))
        box, image = chart.positions.box(0, span), chart.viewport().grab().toImage()
        return image.pixelColor(round(box.left()) + 1, round(box.center().y())) == theme.colour(Tone.DANGER)

    first, *_, last = chart.positions.rows[0].spans
    assert (is_red(first), is_red(last)) == (False, True)
