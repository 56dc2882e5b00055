"""Where a person writes to an agent, with the plans and images that go along."""

import functools
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

import shiboken6
from PySide6.QtCore import QBuffer, QEvent, QSize, Qt, Signal
from PySide6.QtGui import QImage, QImageWriter, QTextCursor
from PySide6.QtWidgets import QWidget

from desktop_app.client.input import attachments
from desktop_app.client.input.places import Place
from desktop_app.client.plans import plan_views
from desktop_app.client.views import Image
from desktop_app.ui.conversation.completion import Completion
from desktop_app.ui.conversation.editor import PADDING, Editor, is_bulk
from desktop_app.ui.core import dialogs
from desktop_app.ui.core.backend import Backend
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.text import formatting
from desktop_app.ui.transcript.images import Thumbnail
from desktop_app.ui.widgets import Button, Card, ElidingLabel, Icon, IconButton, clear, column, restyle, row

_LISTED_PLANS = 6
_LEAST_TEXT_WIDTH = 200
_THUMBNAIL = QSize(64, 44)
_IMAGES_IN_A_ROW = 3
_IMAGE_FILES = f"Images ({' '.join(f'*{suffix}' for suffix in attachments.IMAGE_SUFFIXES)})"


class Composer(Card):
    """The box for writing a message. Enter sends, and Shift+Enter starts a new line."""

    submitted = Signal(str, list)  # the text, and the attached plans' IDs
    changed = Signal()

    def __init__(
        self,
        verb: str,
        backend: Backend,
        place: Callable[[], Place | None],
        *,
        least_lines: int = 1,
        option: QWidget | None = None,
        beside: QWidget | None = None,
    ) -> None:
        """Lay out `option` below the text, and `beside` next to the button. `place` says whom the message is for."""
        super().__init__()
        self._backend = backend
        self._place = place
        self.images: list[Image] = []
        self._loading = 0  # pastes and drops whose images are still being read
        self.plan_ids: list[str] = []
        self._bulk: list[str] = []
        self.editor = Editor(least_lines)
        self._attached = column(spacing=0)
        self._send = Button(verb, self._submit, "primary")
        self.body.setContentsMargins(8, 7, 8, 7)
        self.body.setSpacing(4)
        self.body.addLayout(self._attached)
        self._line = row(self.editor, spacing=4)
        self._buttons = QWidget()
        self._has_option = option is not None
        self._line.setStretch(0, 1)
        self.body.addLayout(self._line)
        self.body.addWidget(self._buttons)
        options: list[QWidget | int] = [PADDING, option] if option else []
        choose = IconButton("image", "Attach images", lambda: backend.start(self._choose_images(), owner=self))
        row(*options, None, choose, beside or 0, self._send, spacing=4, on=self._buttons)
        self.setFocusProxy(self.editor)
        self.editor.submitted.connect(self._send.click)
        self.editor.textChanged.connect(self._offer_sending)
        self.editor.focused.connect(self._show_focus)
        self.editor.pasted_in_bulk.connect(self._add_bulk)
        self.editor.pasted_images.connect(self.add_images)
        self._completion = Completion(backend, self.editor, self, place)
        self._offer_sending()

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            self._place_buttons()
        return super().event(event)

    def _place_buttons(self) -> None:
        """Put the buttons beside the text, or below it if that would leave it too little room."""
        beside = not self._has_option and self.width() - self._buttons.sizeHint().width() >= _LEAST_TEXT_WIDTH
        box = self._line if beside else self.body
        if box.indexOf(self._buttons) < 0:
            box.addWidget(self._buttons, alignment=Qt.AlignmentFlag.AlignBottom)

    def text(self) -> str:
        return "\n\n".join(filter(None, [self.editor.toPlainText(), *self._bulk]))

    def set_draft(self, text: str, plan_ids: Iterable[str] = (), images: Iterable[Image] = ()) -> None:
        self.images = list(images)
        self._bulk = [text] if is_bulk(text) else []
        self.editor.setPlainText("" if self._bulk else text)
        self.editor.moveCursor(QTextCursor.MoveOperation.End)
        self._show_attached(plan_ids)

    def attach(self, plan_ids: Iterable[str]) -> None:
        self._show_attached([*self.plan_ids, *plan_ids])

    def add_images(self, sources: Sequence[Path | QImage]) -> None:
        """Read images on a thread, and attach them. The message cannot be sent meanwhile."""
        self._loading += 1
        self._offer_sending()
        self._backend.start(self._load_images(sources), owner=self)

    async def _load_images(self, sources: Sequence[Path | QImage]) -> None:
        place = self._place()
        try:
            attachments.check_count(len(self.images) + len(sources))
            for source in sources:
                image = await self._backend.run_git(_read_image, source)
                is_for_another = place is not None and place.agent_id is not None and self._place() != place
                if image not in self.images and not is_for_another:
                    self.images.append(image)
        finally:
            self._loading -= 1
            if shiboken6.isValid(self):
                self._show_attached(self.plan_ids)

    async def _choose_images(self) -> None:
        place = self._place()
        if files := await dialogs.pick_files(self, "Attach images", place.workspace if place else None, _IMAGE_FILES):
            self.add_images(files)
        self.setFocus()

    def _remove_image(self, image: Image) -> None:
        self.images.remove(image)
        self._show_attached(self.plan_ids)

    def _detach(self, plan_ids: list[str]) -> None:
        self._show_attached(each for each in self.plan_ids if each not in plan_ids)

    def _add_bulk(self, text: str) -> None:
        self._bulk.append(text)
        self._show_attached(self.plan_ids)

    def _remove_bulk(self, position: int) -> None:
        del self._bulk[position]
        self._show_attached(self.plan_ids)

    def _show_attached(self, plan_ids: Iterable[str]) -> None:
        self.plan_ids = list(filter(plan_views.exists, dict.fromkeys(plan_ids)))
        clear(self._attached)
        for plan_id in self.plan_ids[:_LISTED_PLANS]:
            self._list(plan_views.plan(plan_id).title, functools.partial(self._detach, [plan_id]))
        if rest := self.plan_ids[_LISTED_PLANS:]:
            self._list(formatting.counted(len(rest), "more plan"), functools.partial(self._detach, rest))
        for position, text in enumerate(self._bulk):
            self._list(f"Pasted text, {len(text):,} characters", functools.partial(self._remove_bulk, position))
        for start in range(0, len(self.images), _IMAGES_IN_A_ROW):
            line = row(4, spacing=2, margins=(0, 2, 0, 2))
            for number, image in enumerate(self.images[start : start + _IMAGES_IN_A_ROW], start + 1):
                remove = functools.partial(self._remove_image, image)
                line.addWidget(Thumbnail(image, _THUMBNAIL))
                line.addWidget(IconButton("close", f"Remove image {number}", remove))
            line.addStretch(1)
            self._attached.addLayout(line)
        self._offer_sending()

    def _list(self, title: str, remove: Callable[[], None]) -> None:
        button = IconButton("close", f"Remove {formatting.one_line(title)}", remove)
        name = ElidingLabel(title, "small", Tone.ACCENT)
        self._attached.addLayout(row(4, Icon("file", Tone.ACCENT), name, button, None, spacing=5))

    def _offer_sending(self) -> None:
        self._send.setEnabled(bool(self.plan_ids or self.images or self.text().strip()) and not self._loading)
        self.changed.emit()

    def _show_focus(self, focused: bool) -> None:
        restyle(self, focused=focused)

    def _submit(self) -> None:
        self.submitted.emit(self.text(), self.plan_ids)


def _read_image(source: Path | QImage) -> Image:
    if isinstance(source, Path):
        return attachments.image_from_file(source)
    buffer = QBuffer()
    QImageWriter(buffer, b"png").write(source)
    return attachments.pasted_image(bytes(buffer.data().data()))
