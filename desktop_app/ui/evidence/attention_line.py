"""The line that ends a finished run's conversation, and says whether anything needs attention."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from desktop_app.client.queries import report
from desktop_app.client.views import AgentView
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.widgets import Button, ElidingLabel, Icon, row

NOTHING = "Nothing needs your attention."


def headline(count: int) -> str:
    if not count:
        return NOTHING
    return "1 thing needs your attention." if count == 1 else f"{count:,} things need your attention."


class AttentionLine(QWidget):
    def __init__(self, open_report: Callable[[], None]) -> None:
        super().__init__()
        self._icon = Icon()
        self._text = ElidingLabel()
        opening = Button("Open the report", open_report, "link")
        row(self._icon, self._text, opening, None, margins=(15, 0, 0, 0), on=self)
        self.hide()

    def show_run(self, root: AgentView | None) -> None:
        self.setVisible(root is not None)
        if root is not None:
            count = len(report.attention(root))
            tone = Tone.WARNING if count else Tone.MUTED
            self._icon.show_icon("blocked" if count else "info", tone)
            self._text.setText(headline(count))
            self._text.set_tone(tone)
