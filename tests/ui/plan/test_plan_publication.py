import asyncio
import re
import time
import uuid

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from desktop_app.client.plans import plans
from desktop_app.domain.plans import Save
from desktop_app.drive.sql import open_drive
from desktop_app.ui.plan import DriveBrowser, PlanList
from tests.ui import driving as ui

PLAN = "# Export\n\n- [ ] T001 Schema\n"


def publish_elsewhere(backend, title, text=PLAN, plan_id=None):
    save = Save(str(uuid.uuid4()), plan_id or str(uuid.uuid4()), title, text, "build-host", time.time())
    writing = asyncio.ensure_future(open_drive(backend.session.settings.drive_url, 10).write([save]))
    ui.until(writing.done)
    writing.result()
    return save.plan_id


def browse(backend, pane):
    browser, opened = DriveBrowser(backend, pane), []
    browser.plan_opened.connect(opened.append)
    browser.open()
    return browser, opened


def test_a_failed_publication_gives_its_reason_and_can_be_retried(missing_drive, pane, backend, bring, shown):
    listing = shown(PlanList(backend))
    pane.show_plan(bring(PLAN))

    ui.press(pane, "Publish")
    ui.until(lambda: pane.header.pill.text() == "Not published v1", seconds=60)
    for part in (pane, listing):
        ui.sees(part, f"{missing_drive} does not exist")
        assert ui.offers(part, "Retry")

    missing_drive.mkdir()
    ui.press(listing, "Retry")
    for part in (pane, listing):
        ui.sees(part, "Published v1")
        assert not ui.offers(part, "Retry")


def test_a_slow_publication_counts_its_time(silent_drive, pane, backend, bring, shown):
    listing = shown(PlanList(backend))
    pane.show_plan(bring(PLAN))

    ui.press(pane, "Publish")

    for part in (pane, listing):
        ui.until(lambda part=part: re.search(r"Publishing v1 · (?!0:00)\d:\d\d", ui.shown(part)))
    assert pane.layout().minimumSize().width() <= 340


def test_the_list_opens_plans_by_click_and_by_key(backend, bring, shown):
    listing, opened = shown(PlanList(backend)), []
    listing.plan_opened.connect(opened.append)
    ui.sees(listing, "No plans yet")
    older, newer = bring(PLAN), bring("# Other\n", "other.md")
    ui.until(lambda: list(listing.rows) == [newer, older])

    QTest.mouseClick(listing.rows[newer], Qt.MouseButton.LeftButton)
    QTest.keyClick(listing.rows[newer], Qt.Key.Key_Down)
    QTest.keyClick(listing.focusWidget(), Qt.Key.Key_Return)

    assert opened == [newer, older]
    assert "No plans yet" not in ui.shown(listing)


def test_a_plan_from_the_drive_is_filtered_opened_and_followed(pane, backend):
    wanted = publish_elsewhere(backend, "Refund flow")
    publish_elsewhere(backend, "API conventions")
    browser, opened = browse(backend, pane)
    ui.sees(browser, "2 plans")

    ui.fill(browser, "Filter", "refund", enter=True)

    assert ui.until(lambda: opened) == [wanted]
    assert (plans.text(wanted), browser.isVisible()) == (PLAN, False)
    pane.show_plan(wanted)
    publish_elsewhere(backend, "Refund flow", PLAN + "- [ ] T002 Route\n", wanted)
    ui.until(lambda: "by build-host\n1 step added" in ui.shown(pane), seconds=60)


def test_a_pasted_id_is_fetched_or_refused_with_the_reason(pane, backend):
    browser, opened = browse(backend, pane)
    ui.sees(browser, "Nothing is published yet")

    ui.fill(browser, "Filter", str(uuid.uuid4()), enter=True)
    ui.sees(browser, "The Drive has no plan with the ID")
    late = publish_elsewhere(backend, "Late")
    ui.fill(browser, "Filter", f" {late.upper()} ", enter=True)

    assert ui.until(lambda: opened) == [late]


def test_a_drive_that_cannot_be_read_is_tried_again(missing_drive, pane, backend):
    browser, _ = browse(backend, pane)
    ui.sees(browser, "does not exist")

    missing_drive.mkdir()
    ui.press(browser, "Try again")

    ui.sees(browser, "Nothing is published yet")
    ui.press(browser, "Close")


def test_a_silent_drive_does_not_hold_the_browser_open(silent_drive, pane, backend):
    browser, opened = browse(backend, pane)
    ui.sees(browser, "Asking the Drive")
    ui.fill(browser, "Filter", str(uuid.uuid4()), enter=True)
    ui.sees(browser, "Opening…")

    QTest.keyClick(browser, Qt.Key.Key_Escape)

    assert (browser.isVisible(), opened) == (False, [])
