"""Lines added and removed, in their colours."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from desktop_app.client.views import FileView
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.widgets import Label, row


def line_counts(files: Sequence[FileView]) -> tuple[str, str]:
    return f"+{sum(file.added for file in files):,}", f"−{sum(file.removed for file in files):,}"


class LineCounts(QWidget):
    def __init__(self, files: Sequence[FileView]) -> None:
        super().__init__()
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        added, removed = line_counts(files)
        row(Label(added, tone=Tone.SUCCESS), Label(removed, tone=Tone.DANGER), spacing=5, margins=(2, 0, 0, 2), on=self)
        self.resize(self.sizeHint().width(), self.fontMetrics().height())  # any taller, and the tabs would grow
