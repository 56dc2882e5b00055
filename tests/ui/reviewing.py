"""Uses the review, whose diff is painted and so has no widgets to find."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMenu

from desktop_app.ui.review.diff.scroller import Spot
from tests.ui import driving as ui
from tests.ui.pointing import context_menu


def open_review(window):
    ui.press(window, "Review changes")
    page = window.central.review
    ui.until(lambda: page.work)
    return page


def more(page, choice):
    ui.press(page, "More")
    ui.pick(ui.find(page, QMenu), choice)


def _spots(page):
    """Each row's spot, by what it shows: a line after its mark, or the row's words."""
    for section in page.diff.sections:
        yield section.file.path, Spot(section, -1)
        for place, row in enumerate(page.diff.laid_out(section).rows):
            for words in dict.fromkeys(line.mark + line.text for line in row.lines if line) or [row.text]:
                yield words, Spot(section, place)


def lines(page):
    return [words for words, _ in _spots(page)]


def sees_line(page, words):
    ui.until(lambda: words in lines(page), lambda: f"no {words!r} in {lines(page)[:200]}")


def point_of(page, words):
    """Scrolls to a line, or to the header with this path."""
    sees_line(page, words)
    spot = next(spot for each, spot in _spots(page) if each == words)
    page.diff.reveal(spot)
    area = page.diff.area_of(spot)
    return QPoint(area.width() * (1 if words.startswith("-") else 3) // 5, area.center().y())


def click_line(page, words):
    QTest.mouseClick(page.diff.viewport(), Qt.MouseButton.LeftButton, pos=point_of(page, words))


def file_menu(page, words, choice):
    """Picks from the menu of a line's hunk and file, or with a path from the file's alone."""
    ui.pick(context_menu(page.diff, point_of(page, words)), choice)
