"""The plan as rendered Markdown, a page at a time."""

import re

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from desktop_app.client.plans import plans
from desktop_app.client.views import PlanView
from desktop_app.plans.folders import joined
from desktop_app.plans.syntax.front_matter import find_front_matter
from desktop_app.ui.core.backend import Backend
from desktop_app.ui.core.loop import in_thread
from desktop_app.ui.core.refresh import Refresher
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.text.markdown_view import MarkdownView
from desktop_app.ui.widgets import Button, Label, column, row

PAGE_LENGTH = 40_000
_LONGEST_LINE = 10_000
_JSON_START = re.compile(r'\s*+(?:\{\s*+["}]|\[\s*+\{)')
_TASK_BLOCK = re.compile(r"^<(?:tasks|objective)>", re.MULTILINE | re.IGNORECASE)  # GSD's
_FENCE = re.compile(r"\s*+(`{3,}+(?=[^`]*+$)|~{3,}+)(.*)")
_CODE = "`" * 12  # longer than any fence that the code itself is likely to hold


class ReadTab(QWidget):
    def __init__(self, backend: Backend) -> None:
        super().__init__()
        self._wanted: tuple[str, int] | None = None  # a plan's ID and version
        self._shown: tuple[str, int] | None = None
        self._pages = [""]
        self._page = 0
        self._refresher = Refresher(backend, self._load)
        self.view = MarkdownView(fit=False)
        self.view.setAccessibleName("The plan")
        self._previous = Button("Previous", lambda: self._turn(-1), small=True)
        self._next = Button("Next", lambda: self._turn(1), small=True)
        self._place = Label(look="small", tone=Tone.MUTED)
        self._pager = QWidget()
        row(self._previous, None, self._place, None, self._next, on=self._pager)
        column(self.view, self._pager, margins=(0, 10, 0, 0), on=self)
        self._show_page()

    def show_plan(self, plan: PlanView) -> None:
        if self._wanted is None or self._wanted[0] != plan.id:
            self._pages = [""]
            self._page = 0
            self._shown = None
            self._show_page()
        self._wanted = plan.id, plan.version
        self._refresher.request()

    def showEvent(self, event: QShowEvent) -> None:
        self._refresher.request()

    async def _load(self) -> None:
        wanted = self._wanted
        if wanted is None or wanted == self._shown or not self.isVisible():
            return
        pages = await in_thread(lambda: pages_of(plans.text(*wanted)))
        if wanted == self._wanted:
            self._shown = wanted
            self._pages = pages
            self._page = min(self._page, len(pages) - 1)
            self._show_page()

    def _turn(self, by: int) -> None:
        self._page += by
        self._show_page()
        self.view.verticalScrollBar().setValue(0)

    def _show_page(self) -> None:
        self.view.set_markdown(self._pages[self._page])
        self._place.setText(f"Page {self._page + 1} of {len(self._pages)}")
        self._previous.setEnabled(self._page > 0)
        self._next.setEnabled(self._page < len(self._pages) - 1)
        self._pager.setVisible(len(self._pages) > 1)


def pages_of(text: str) -> list[str]:
    """Cut a plan into pages that are each quick to render.

    JSON, tagged tasks and front matter become code blocks. A code block that spans pages is opened again on each.
    """
    pages: list[str] = []
    page: list[str] = []
    length = 0
    fence = ""
    language = ""
    for line in _markdown_lines(text):
        at_a_break = not fence and (not line or line.startswith("#"))
        if length > (PAGE_LENGTH * 3 // 4 if at_a_break else PAGE_LENGTH):
            pages.append("\n".join([*page, fence]))
            page = [fence + language] if fence else []
            length = 0
        if found := _FENCE.match(line):
            if not fence:
                fence = found[1]
                language = found[2]
            elif found[1].startswith(fence) and not found[2].strip():
                fence = ""
        page.append(line)
        length += len(line) + 1
    return [*pages, "\n".join(page)]


def _markdown_lines(text: str) -> list[str]:
    if joined.is_joined(text):
        parts = ([f"## `{part.name}`", "", *_markdown_lines(part.text), ""] for part in joined.split(text))
        return [line for part in parts for line in part]
    lines = text.split("\n")
    if _JSON_START.match(text):
        lines = [f"{_CODE}json", *lines, _CODE]
    elif _TASK_BLOCK.search(text):
        lines = [f"{_CODE}xml", *lines, _CODE]
    elif front := find_front_matter(lines):
        closed = lines[front[-1]].rstrip() in ("---", "...")
        lines[front.start : front.stop] = [f"{_CODE}yaml", *lines[front.start + 1 : front.stop - closed], _CODE]
    return [line[start : start + _LONGEST_LINE] for line in lines for start in range(0, len(line) or 1, _LONGEST_LINE)]
