"""The empty window: what Retinue does, and the ways to begin."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFrame, QLabel, QLayout

from desktop_app.ui.actions.menu_bar import MenuBar
from desktop_app.ui.core.backend import Backend
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.settings.model_form import ModelForm
from desktop_app.ui.start.centred import CentredPage
from desktop_app.ui.text.model_names import short_model_name
from desktop_app.ui.widgets import Button, Card, ElidingLabel, Icon, Label, Pill, column, row

_PITCH = "Retinue reads a plan's steps and their order, gives each step to a subagent, and shows them all at work."
_HOW = (
    ("Approve", "See the steps and prompts before a token is spent."),
    ("Watch", "Steer or stop any agent, and answer what it asks."),
    ("Come back", "Close the window at any time: results are kept."),
)


class WelcomePage(CentredPage):
    def __init__(self, backend: Backend, actions: MenuBar) -> None:
        super().__init__(800)
        self._backend = backend
        self._offers_model = actions.model_settings.isVisible()
        logo = QLabel()
        logo.setPixmap(self.windowIcon().pixmap(44, 44))
        self.body.addLayout(row(logo, 6, Label("Drop a plan, and watch it get done", "hero"), None))
        self.body.addWidget(Label(_PITCH, tone=Tone.MUTED, wrap=True))
        self.body.addSpacing(10)
        self._form_card = Card()
        form = ModelForm(backend)
        self._form_card.body.setContentsMargins(18, 16, 18, 16)
        self._form_card.body.addWidget(Label("Choose a model", "strong"))
        hint = "A hosted provider, or a server of your own."
        self._form_card.body.addWidget(Label(hint, "small", Tone.MUTED, wrap=True))
        self._form_card.body.addSpacing(4)
        self._form_card.body.addWidget(form)
        panels = row(spacing=16)
        panels.addWidget(_drop_zone(actions), 1)
        panels.addWidget(self._form_card, 1)
        self.body.addLayout(panels)
        self.body.addSpacing(12)
        self.body.addLayout(_overview())
        self.body.addSpacing(12)
        self._model = ElidingLabel(look="small", tone=Tone.MUTED)
        self._change = Button("Change", actions.model_settings.trigger, "link", small=True)
        self.body.addLayout(row(self._model, self._change, None))
        form.saved.connect(self.show_model)

    def showEvent(self, event: QShowEvent) -> None:
        self.show_model()

    def show_model(self) -> None:
        settings = self._backend.session.settings
        is_set = bool(settings.model and (settings.base_url or not settings.model.startswith("compatible:")))
        where = f" at {settings.base_url}" if settings.base_url else ""
        self._form_card.setVisible(self._offers_model and not is_set)
        self._model.show_text(f"Model: {short_model_name(settings.model)}{where}" if is_set else None)
        self._change.setVisible(is_set)


def _drop_zone(actions: MenuBar) -> QFrame:
    zone = QFrame()
    centre = Qt.AlignmentFlag.AlignHCenter
    zone.setObjectName("dropZone")
    zone.setMinimumHeight(240)
    title = Label("Drop a plan anywhere", "title")
    kinds = Label("A checklist, a folder or text, from spec-kit, Kiro, Cursor, GSD, BMAD, Ralph and more.", wrap=True)
    kinds.set_tone(Tone.MUTED)
    for label in (title, kinds):
        label.setAlignment(centre)
    demo = Button("Try the demo", actions.demo.trigger)
    demo.setToolTip("A sample project in a window of its own. It needs no model and no key.")
    buttons = row(None, Button("Open plan…", actions.open_files.trigger, "primary"), demo, None)
    icon = row(None, Icon("drop", Tone.ACCENT, size=36), None)
    column(None, icon, title, kinds, 6, buttons, None, margins=(26, 18, 26, 18), on=zone)
    demo.setVisible(actions.demo.isVisible())
    return zone


def _overview() -> QLayout:
    line = row(spacing=24)
    for number, (title, text) in enumerate(_HOW, 1):
        heading = row(Pill(str(number), Tone.ACCENT), Label(title, "strong"), None)
        line.addLayout(column(heading, Label(text, "small", Tone.MUTED, wrap=True), None, spacing=5), 1)
    return line
