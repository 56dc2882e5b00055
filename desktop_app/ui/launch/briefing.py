"""Before a launch: what its agents will be told of the project, folded to one line."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from desktop_app.client.setup.briefing import BriefingView
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.text import formatting
from desktop_app.ui.transcript.fold import Fold
from desktop_app.ui.widgets import ElidingLabel, Label, column

_EXPLANATION = (
    "Each agent also gets setup and check, and a folder's own instructions once it works there. "
    "A step learns what earlier steps changed, and which run beside it."
)
_MOST_ROWS = 40


class BriefingFold(Fold):
    def __init__(self, view: BriefingView) -> None:
        super().__init__("Agents are given", view.summary, self._listing)
        self.view = view
        if warnings := sum(item.is_warning for item in view.items):
            self.toggle.show_state(None, [(f"{warnings} cut or left out", Tone.WARNING)])

    def _listing(self) -> QWidget:
        items = sorted(self.view.items, key=lambda item: not item.is_warning)
        grid = QGridLayout()
        grid.setHorizontalSpacing(12)
        grid.setVerticalSpacing(3)
        for number, item in enumerate(items[:_MOST_ROWS]):
            path = ElidingLabel(look="small")
            path.setText(item.path)
            tone = Tone.WARNING if item.is_warning else Tone.MUTED
            size = formatting.counted(item.tokens, "token") if item.tokens else ""
            grid.addWidget(path, number, 0, Qt.AlignmentFlag.AlignTop)
            grid.addWidget(Label(item.remark, "small", tone, wrap=True), number, 1)
            grid.addWidget(
                Label(size, "small", Tone.MUTED), number, 2, Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignRight
            )
        grid.setColumnStretch(0, 1)
        grid.setColumnStretch(1, 1)
        more = f"And {len(items) - _MOST_ROWS:,} more. " if len(items) > _MOST_ROWS else ""
        content = QWidget()
        column(grid, Label(more + _EXPLANATION, "small", Tone.MUTED, wrap=True), spacing=8, on=content)
        return content
