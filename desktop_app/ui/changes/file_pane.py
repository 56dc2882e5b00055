"""One file's diff, with a box for comments below it."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from desktop_app.client.changes import review
from desktop_app.client.views import FileView
from desktop_app.common.errors import RetinueError
from desktop_app.ui.changes.comment import CommentBox, Line
from desktop_app.ui.changes.numbered_diff import NumberedDiff
from desktop_app.ui.changes.patch import MOST_ROWS, Patch, read_patch
from desktop_app.ui.core import dialogs
from desktop_app.ui.core.refresh import Refresher
from desktop_app.ui.core.services import Services
from desktop_app.ui.diffs.lines import Mark, Row
from desktop_app.ui.widgets import Button, column

_NOTHING = Patch("", (), False)


class FilePane(QWidget):
    def __init__(self, services: Services) -> None:
        super().__init__()
        self._backend = services.backend
        self._wanted: tuple[str, FileView] | None = None
        self._shown: tuple[str, FileView] | None = None
        self._patch = _NOTHING
        self._refresher = Refresher(self._backend, self._load)
        self.diff = NumberedDiff()
        self.comment = CommentBox(services)
        self._whole = Button(
            f"Only the first {MOST_ROWS:,} lines are shown. Open the rest as text",
            lambda: dialogs.show_text(self, "The diff", self._patch.text),
            "link",
            small=True,
        )
        box = column(self.diff, self._whole, self.comment, on=self)
        box.setStretchFactor(self.diff, 1)
        box.setAlignment(self._whole, Qt.AlignmentFlag.AlignHCenter)
        self._whole.hide()
        self.diff.chosen_changed.connect(self._offer_comment)
        self.diff.activated.connect(self.comment.setFocus)
        self.diff.typed.connect(self.comment.begin)

    def show_file(self, agent_id: str, file: FileView | None) -> None:
        self._wanted = (agent_id, file) if file else None
        if file is None:
            self._show(_NOTHING)
        elif self._wanted != self._shown:
            self._refresher.request()

    async def _load(self) -> None:
        wanted = self._wanted
        if wanted is not None:
            patch = await self._backend.run_git(_patch_of, *wanted)
            if wanted == self._wanted:
                self._show(patch)

    def _show(self, patch: Patch) -> None:
        """Show a patch. If it has not changed, its scroll position and chosen line stay."""
        earlier = self._shown
        self._shown = self._wanted
        same_file = earlier and self._shown and earlier[1].path == self._shown[1].path
        if patch != self._patch:
            self._patch = patch
            scrolled = self.diff.verticalScrollBar().value()
            self.diff.show_rows(patch.rows)
            self.diff.verticalScrollBar().setValue(scrolled if same_file else 0)
        self._whole.setVisible(patch.cut)
        self._offer_comment()

    def _offer_comment(self) -> None:
        self.comment.show_line(Line(*self._shown, self.diff.chosen) if self._shown and self.diff.chosen else None)


def _patch_of(agent_id: str, file: FileView) -> Patch:
    if file.binary:
        return _remark(f"This file was {file.status}. It is binary, or too large to compare.")
    try:
        patch = read_patch(review.diff(agent_id, file), file.path)
    except RetinueError as error:
        return _remark(str(error))
    return patch if patch.rows else _remark(f"This file was {file.status}, and has no lines to show.")


def _remark(sentence: str) -> Patch:
    return Patch(sentence, (Row(Mark.HEADING, sentence),), False)
