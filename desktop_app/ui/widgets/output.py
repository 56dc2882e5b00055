"""What a command printed, in a box of bounded height."""

import re

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QPlainTextEdit

from desktop_app.ui.text import formatting
from desktop_app.ui.widgets.containers import restyle

_TERMINAL_CODES = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]")
_PADDING = 20


def without_terminal_codes(output: str) -> str:
    lines = _TERMINAL_CODES.sub("", output).rstrip().split("\n")
    return "\n".join(line.rstrip("\r").rpartition("\r")[2] for line in lines)  # as a progress bar redraws itself


class OutputView(QPlainTextEdit):
    """A box of command output. With `follows` it keeps to its end until a person scrolls away."""

    def __init__(self, name: str, *, most_lines: int = 12, follows: bool = True) -> None:
        super().__init__(readOnly=True, tabChangesFocus=True)
        self._most_lines = most_lines
        self._following = follows
        self._output = ""
        self.setAccessibleName(name)
        restyle(self, look="mono")
        self.document().documentLayout().documentSizeChanged.connect(self._fit)
        self.verticalScrollBar().rangeChanged.connect(self._keep_place)
        self.verticalScrollBar().actionTriggered.connect(self._note_place)

    def show_output(self, output: str) -> None:
        if output == self._output:
            return
        self._output = output
        scrolled = self.verticalScrollBar().value()
        self.setPlainText(formatting.broken_lines(without_terminal_codes(output)))
        self.verticalScrollBar().setValue(scrolled)
        self._fit()
        self._keep_place()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._keep_place()

    def _fit(self) -> None:
        self.ensurePolished()
        lines = min(max(1, int(self.document().size().height())), self._most_lines)
        self.setFixedHeight(lines * self.fontMetrics().lineSpacing() + _PADDING)

    def _note_place(self) -> None:
        bar = self.verticalScrollBar()
        self._following = bar.sliderPosition() >= bar.maximum()

    def _keep_place(self) -> None:
        if self._following:
            self.verticalScrollBar().setValue(self.verticalScrollBar().maximum())
