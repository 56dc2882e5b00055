"""What a call changed in a file, as a diff."""

import math
from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from desktop_app.ui.core import dialogs
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.diffs import patch
from desktop_app.ui.diffs.lines import Mark, Row, compare
from desktop_app.ui.diffs.view import DiffView
from desktop_app.ui.transcript.call_summary import Edit
from desktop_app.ui.transcript.fold import Remark
from desktop_app.ui.widgets import Button, column

_MOST_ROWS = 300
_MOST_HEIGHT = 360
_FRAME = 10


def counts(edit: Edit) -> list[Remark]:
    found = compare(edit.old, edit.new)
    both = (found.added, "+", Tone.SUCCESS), (found.removed, "−", Tone.DANGER)
    return [(f"{sign}{count:,}", tone) for count, sign, tone in both if count]


def edit_view(edit: Edit) -> QWidget:
    found = compare(edit.old, edit.new, _MOST_ROWS)
    # Its line numbers count from the start of the excerpt, and not of the file.
    rows = [Row(Mark.HEADING, "…") if row.mark == Mark.HEADING else row for row in found.rows[1:]]
    whole = f"Before:\n{edit.old}\n\nAfter:\n{edit.new}" if edit.old else edit.new
    return _view(patch.decorate_rows(rows, edit.path), whole if found.cut else None)


def is_patch(result: str) -> bool:
    """Tell whether a result is a unified diff, which is how an outside agent reports an edit."""
    return result.startswith("--- ") and result.count("\n+++ ") == 1 and "\n@@ -" in result


def patch_view(result: str) -> QWidget:
    rows = patch.read_patch(result, result.partition("\n")[0].removeprefix("--- ")).rows
    return _view(rows[:_MOST_ROWS], result if len(rows) > _MOST_ROWS else None)


def _view(rows: Sequence[Row], whole: str | None) -> QWidget:
    holder = QWidget()
    diff = _FittedDiff()
    diff.show_rows(rows)
    box = column(diff, spacing=4, on=holder)
    if whole is not None:
        box.addWidget(
            Button("Show all", lambda: dialogs.show_text(holder, "The whole change", whole), "link", small=True)
        )
    return holder


class _FittedDiff(DiffView):
    def __init__(self) -> None:
        super().__init__()
        self.setTabChangesFocus(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.document().documentLayout().documentSizeChanged.connect(self._fit)

    def _fit(self) -> None:
        self.setFixedHeight(min(math.ceil(self.document().size().height()) + _FRAME, _MOST_HEIGHT))
