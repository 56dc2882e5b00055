"""The selected step in full, with what can be done to it."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from desktop_app.client.views import StepView
from desktop_app.ui.core.backend import Backend
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.plan.graph.appearance import step_look
from desktop_app.ui.plan.steps.step_actions import StepActions
from desktop_app.ui.text import formatting
from desktop_app.ui.widgets import Button, Card, ElidingLabel, Icon, IconButton, Label, row

_TITLE_LENGTH = 170


class StepPanel(Card):
    prompt_requested = Signal()
    prompt_reset = Signal()
    model_requested = Signal()
    agent_requested = Signal()
    closed = Signal()

    def __init__(self, backend: Backend, edge_list: QWidget) -> None:
        super().__init__(Tone.MUTED)
        self._icon = Icon()
        self._id = ElidingLabel(look="strong")
        self._facts = ElidingLabel(look="small", tone=Tone.MUTED)
        self.title = Label(look="small", wrap=True)
        self._edit = Button("Edit prompt…", self.prompt_requested.emit, "link", small=True)
        self._reset = Button("Reset prompt", self.prompt_reset.emit, "link", small=True)
        self._model = Button("Own model…", self.model_requested.emit, "link", small=True)
        self._open = Button("Open agent", self.agent_requested.emit, "link", small=True)
        self.steering = StepActions(backend)
        close = IconButton("close", "Close the step", self.closed.emit)
        self.body.setContentsMargins(10, 4, 5, 8)
        self.body.setSpacing(3)
        self.body.addLayout(row(self._icon, self._id, self._facts, None, close, spacing=6))
        self.body.addWidget(self.title)
        self.body.addWidget(edge_list)
        self.body.addLayout(row(self._edit, self._reset, self._model, self._open, self.steering, None, spacing=10))
        self.hide()

    def show_step(
        self, step: StepView, ticked: bool | None, own_prompt: bool = False, model: str | None = None
    ) -> None:
        look = step_look(step, ticked, own_prompt=own_prompt, model=model)
        self._icon.show_icon(look.icon, look.tone)
        self._id.setText(formatting.shortened(look.label, 14))
        self._facts.setText(formatting.dotted(look.state, f"line {step.line:,}"))
        self.title.setText(formatting.shortened(look.title, _TITLE_LENGTH))
        self._edit.setVisible(ticked is not None)
        self._model.setVisible(ticked is not None)
        self._reset.setVisible(ticked is not None and own_prompt)
        self._open.setVisible(step.agent_id is not None)
        self.steering.show_step(step)
        self.show()
