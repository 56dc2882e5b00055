"""A view of Markdown, whose code can be copied and whose web links open on a click."""

from PySide6.QtCore import QEvent, QPoint, QRectF, Qt, QTimer, QUrl
from PySide6.QtGui import QDesktopServices, QHelpEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QToolTip, QWidget

from desktop_app.ui.core import dialogs, theme
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.diffs import syntax
from desktop_app.ui.text import formatting, markup
from desktop_app.ui.widgets import Choice, CopyButton, FittedText, copying

_FITTED_SIZE = 16_000, 500  # characters and lines
_SCROLLING_SIZE = 100_000, 2_000
_LINE_LENGTH = 4_000  # Qt lays a paragraph out as a whole
_COLOURING_MS = 60
_WHOLE_TEXT = "retinue:whole-text"


def _bounded(text: str, length: int, lines: int) -> str:
    return "\n".join(formatting.shortened(line, _LINE_LENGTH) for line in text[:length].split("\n")[:lines])


class MarkdownView(FittedText):
    """Rendered Markdown, as tall as its text unless `fit` is off. A very long text ends in a link to the whole."""

    def __init__(self, text: str = "", *, fit: bool = True, parent: QWidget | None = None) -> None:
        super().__init__(fit=fit, parent=parent)
        self._text = ""
        self._boxes: tuple[bool, ...] = ()
        self._copy: CopyButton | None = None
        self._hovered = 0
        self._awaited: frozenset[str] = frozenset()
        self._size = _FITTED_SIZE if fit else _SCROLLING_SIZE
        self._rendered_in: theme.Colours | None = None
        self.document().setIndentWidth(20)
        self.anchorClicked.connect(self._open)
        self.set_markdown(text)

    def markdown(self) -> str:
        return self._text

    def set_markdown(self, text: str) -> None:
        if text != self._text:
            self._text = text
            self._render()

    def code_areas(self) -> list[QRectF]:
        """Find the rectangle of each code block, in the viewport."""
        if not any(self._boxes):
            return []
        layout = self.document().documentLayout()
        top = self.verticalScrollBar().value()
        areas = []
        for table, is_code in zip(self.document().rootFrame().childFrames(), self._boxes, strict=False):
            if is_code:
                first, last = (each.block() for each in (table.firstCursorPosition(), table.lastCursorPosition()))
                lines = layout.blockBoundingRect(first).united(layout.blockBoundingRect(last))
                area = lines.adjusted(-10, -10, 0, 10).translated(0, -top)
                area.setRight(self.viewport().width())
                areas.append(area)
        return areas

    def choices_at(self, point: QPoint) -> list[Choice]:
        block = self._code_at(point)
        found = [] if block is None else [copying("Copy code block", self._code(block))]
        link = self._link_at(point)
        return [*found, copying("Copy link address", link)] if link else found

    def paintEvent(self, event: QPaintEvent) -> None:
        if areas := self.code_areas():  # rich text has no round corners
            with QPainter(self.viewport()) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(theme.soft_colour(Tone.MUTED))
                for area in areas:
                    painter.drawRoundedRect(area, 7, 7)
        super().paintEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        block = self._code_at(event.position().toPoint())
        if block is None:
            self._hide_copy()
            return
        if self._copy is None:
            self._copy = CopyButton("Copy code block", lambda: self._code(self._hovered))
            self._copy.setParent(self.viewport())
            self._copy.adjustSize()
        self._hovered = block
        area = self.code_areas()[block].toRect()
        top = max(area.top(), self.viewport().visibleRegion().boundingRect().top())
        self._copy.move(area.right() - self._copy.width() - 4, top + 5)
        self._copy.show()

    def leaveEvent(self, event: QEvent) -> None:
        self._hide_copy()

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):  # a link's words need not say where it leads
            QToolTip.showText(event.globalPos(), formatting.tooltip(self._link_at(event.pos())), self)
            return True
        return super().viewportEvent(event)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange and self._rendered_in not in (None, theme.colours()):
            self._render()

    def _hide_copy(self) -> None:
        if self._copy is not None:
            self._copy.hide()

    def _link_at(self, point: QPoint) -> str:
        return self.anchorAt(point).removeprefix(_WHOLE_TEXT)

    def _code_at(self, point: QPoint) -> int | None:
        return next((number for number, area in enumerate(self.code_areas()) if area.contains(point)), None)

    def _code(self, block: int) -> str:
        return "".join(markup.code_blocks(self._text)[block : block + 1])

    def _render(self) -> None:
        self._rendered_in = theme.colours()
        position = self.verticalScrollBar().value()
        shown = _bounded(self._text, *self._size)
        rendered = markup.render(shown)
        ending = ""
        if shown != self._text:
            ending = f'<p><a href="{_WHOLE_TEXT}">Show all {len(self._text):,} characters</a></p>'
        if rendered.awaited and not self._awaited:
            QTimer.singleShot(_COLOURING_MS, self, self._colour)
        self._boxes = rendered.boxes
        self._awaited = rendered.awaited
        self.document().setDefaultStyleSheet(markup.document_style())
        self.setHtml(rendered.html + ending)
        self.verticalScrollBar().setValue(position)

    def _colour(self) -> None:
        for language in self._awaited:
            syntax.begin_loading(language)
        if not all(map(syntax.is_loaded, self._awaited)):
            QTimer.singleShot(_COLOURING_MS, self, self._colour)
        elif self._awaited and not self.textCursor().hasSelection():
            self._render()

    def _open(self, url: QUrl) -> None:
        if url.toString() == _WHOLE_TEXT:
            dialogs.show_text(self, "The whole text", self._text)
        elif url.scheme() in ("http", "https"):
            QDesktopServices.openUrl(url)
