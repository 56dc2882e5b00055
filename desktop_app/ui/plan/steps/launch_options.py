"""The controls under the graph that shape a plan's next launch."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QWidget

from desktop_app.instructions import roles
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.plan.steps.choices import Choices
from desktop_app.ui.text import formatting
from desktop_app.ui.text.model_names import full_model_name
from desktop_app.ui.widgets import Button, ElidingLabel, column, row


class LaunchOptions(QWidget):
    edited = Signal()
    all_ticked = Signal(bool)

    def __init__(self) -> None:
        super().__init__()
        self.count = ElidingLabel(look="small")
        tick_all = Button("All", lambda: self.all_ticked.emit(True), "link", small=True)
        tick_all.setToolTip("Choose every step, finished ones too")
        tick_none = Button("None", lambda: self.all_ticked.emit(False), "link", small=True)
        self.parallel = QCheckBox("Parallel")
        self.parallel.setToolTip("Drop the order that the text only implies, and keep the order that it states")
        self.parallel.clicked.connect(self.edited)
        self.role = QComboBox()
        self.offer_roles(list(roles.BUILT_IN))
        self.role.setAccessibleName("Role")
        self.role.setToolTip("The role of each step's agent")
        self.role.activated.connect(self.edited)
        self.model = QLineEdit()
        self.model.setAccessibleName("Model")
        self.model.setToolTip("A model for these steps, by name or as provider:name. Leave it empty for the run's own.")
        self.model.textEdited.connect(self.edited)
        column(
            row(self.count, tick_all, tick_none, None, self.parallel),
            row(self.role, self.model, spacing=6),
            spacing=6,
            on=self,
        )

    def offer_roles(self, names: Sequence[str]) -> None:
        if list(names) != [self.role.itemText(row) for row in range(self.role.count())]:
            self.role.clear()
            self.role.addItems(names)

    def show_choices(self, choices: Choices, ticked: int, usual_model: str | None) -> None:
        self.count.setText(f"{formatting.counted(ticked, 'step')} to run" if ticked else "No step is chosen")
        self.count.set_tone(Tone.TEXT if ticked else Tone.MUTED)
        for option in (self.parallel, self.role, self.model):
            option.setVisible(ticked > 0)
        self.parallel.setChecked(choices.parallel)
        if self.role.findText(choices.role) < 0:  # its file has gone, which approving will say
            self.role.addItem(choices.role)
        self.role.setCurrentText(choices.role)
        self.model.setPlaceholderText(usual_model or "Model")
        if full_model_name(self.model.text(), usual_model) != choices.model:
            self.model.setText(choices.model or "")

    def copy_to(self, choices: Choices, usual_model: str | None) -> None:
        choices.role = self.role.currentText()
        choices.model = full_model_name(self.model.text(), usual_model)
        choices.parallel = self.parallel.isChecked()
