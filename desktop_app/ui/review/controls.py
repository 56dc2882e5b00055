"""The review's own controls: the choice of a step, and buttons that stay down."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, Signal
from PySide6.QtWidgets import QComboBox

from desktop_app.client.views import AgentView
from desktop_app.ui.core import marks, theme
from desktop_app.ui.text import formatting
from desktop_app.ui.widgets import Button

ANSWER = "answer"


class StepPicker(QComboBox):
    picked = Signal(str)  # an agent's ID

    def __init__(self) -> None:
        super().__init__()
        self._listed: list[tuple[str, str, marks.Mark]] = []
        self.setAccessibleName("Whose changes")
        self.setObjectName("stepPicker")
        self.setToolTip("The whole run, or one step · , and .")
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(26)
        self.setMaxVisibleItems(18)
        self.activated.connect(self._pick)

    def show_steps(self, run_id: str, steps: Sequence[AgentView], current: str) -> None:
        listed = [(run_id, "All changes", marks.Mark("branch", theme.Tone.MUTED, ""))]
        listed += [(step.id, formatting.one_line(step.name, 80), marks.of_agent(step)) for step in steps]
        if current == ANSWER:
            listed.append((ANSWER, "The answer to a comment", marks.Mark("message", theme.Tone.MUTED, "")))
        if listed != self._listed:
            self._listed = listed
            self.clear()
            for agent_id, name, mark in listed:
                self.addItem(theme.icon(mark.icon, mark.tone), name, agent_id)
            self.view().setMinimumWidth(min(520, self.view().sizeHintForColumn(0) + 30))
        self.setCurrentIndex(max(0, self.findData(current)))
        self.setVisible(len(listed) > 1)

    def move_by(self, direction: int) -> None:
        self._pick((self.currentIndex() + direction) % self.count())

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange:
            for place, (_, _, mark) in enumerate(self._listed):
                self.setItemIcon(place, theme.icon(mark.icon, mark.tone))

    def _pick(self, place: int) -> None:
        if self.itemData(place) != ANSWER:
            self.picked.emit(self.itemData(place))


def toggle(name: str, hint: str) -> Button:
    button = Button(name, small=True)
    button.setCheckable(True)
    button.setToolTip(hint)
    return button
