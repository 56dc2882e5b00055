"""Slots, the queue, the workers, the Drive, the sandbox, the model and today's spending."""

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QStatusBar, QWidget

from desktop_app.client.views import Overview, Status
from desktop_app.ui.actions import limit
from desktop_app.ui.actions.menu_bar import MenuBar, hint_for, name_of
from desktop_app.ui.core.services import Services
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.text import formatting
from desktop_app.ui.text.model_names import short_model_name
from desktop_app.ui.widgets import Button, ElidingLabel, Icon, IconButton, Label, row

_PANE_ICONS = {"sidebar": "pane-left", "timeline": "pane-bottom", "plan": "pane-right"}


class StatusBar(QStatusBar):
    def __init__(self, services: Services, actions: MenuBar) -> None:
        super().__init__()
        self._runs = services.runs
        self._session = services.backend.session
        self.setSizeGripEnabled(False)
        self._slots = Button("", actions.set_limit.trigger, "quiet", small=True)
        self._slots.setToolTip("Subagents running, and how many may at once")
        self._fewer = IconButton("minus", "Run one fewer at once", lambda: limit.step(services, -1))
        more = IconButton("plus", "Run one more at once", lambda: limit.step(services, 1))
        self._pending, self._today = (Label(look="small", tone=Tone.MUTED) for _ in range(2))
        self._light = Icon(size=12)
        self._drive = ElidingLabel(look="small", tone=Tone.MUTED)
        self._sandbox_light = Icon(size=12)
        self._sandbox = ElidingLabel(look="small", tone=Tone.MUTED)
        self._model = Button("", actions.model_settings.trigger, "quiet", small=True)
        self._model.setToolTip("The model of new runs")
        lights = self._light, self._drive, 12, self._sandbox_light, self._sandbox
        toggles = row(*(_Toggle(_PANE_ICONS[name], action) for name, action in actions.panes.items()), spacing=0)
        line = QWidget()
        slots = row(self._slots, self._fewer, more, spacing=0)
        self._workers = Button("Workers", actions.workers.trigger, "quiet", small=True)
        self._workers.setToolTip("The machines of this cluster, and what runs on each")
        parts = slots, 8, self._pending, 8, self._workers, 4, *lights, None, self._model, 4, self._today, 10, toggles
        row(*parts, spacing=4, margins=(2, 0, 4, 0), on=line)
        self.addPermanentWidget(line, 1)
        self._model.setVisible(actions.model_settings.isVisible())
        self._workers.setVisible(actions.workers.isVisible())
        self._away = ""
        services.runs.updated.connect(self._refresh)
        services.backend.away.connect(self._show_away)
        services.backend.changed.connect(self._show_model)  # saved settings change no run
        self._refresh()
        self._show_model()

    def _refresh(self) -> None:
        overview = self._runs.overview
        self._slots.setText(f"Slots {overview.running:,} / {overview.limit:,}")
        self._fewer.setEnabled(overview.limit > 1)
        self._pending.setText(f"Pending {overview.pending:,}")
        self._today.setText(f"Today {formatting.usage(overview.today)}")
        self._workers.setText(f"Workers {overview.workers:,}")
        sentence, icon, tone = ("Database away", Status.FAILED, Tone.DANGER) if self._away else _drive_state(overview)
        self._light.show_icon(icon, tone)
        self._drive.setText(sentence)
        place = overview.drive and f"Plans are published to {overview.drive}, where agents and teammates read them."
        self._drive.setToolTip(formatting.tooltip(self._away or overview.drive_error or place))
        self._show_sandbox(overview)

    def _show_away(self, _: str, reason: str) -> None:
        self._away = reason
        self._refresh()

    def _show_model(self) -> None:
        name = formatting.one_line(short_model_name(self._session.settings.model), 28) or "No model"
        if name != self._model.accessibleDescription():
            self._model.setText(name)
            self._model.setAccessibleName("Model settings")
            self._model.setAccessibleDescription(name)

    def _show_sandbox(self, overview: Overview) -> None:
        why = overview.no_sandbox
        self._sandbox_light.setVisible(overview.engine_alive)  # it is the engine that tries the sandbox
        self._sandbox_light.show_icon(Status.RUNNING, Tone.WARNING if why else Tone.SUCCESS)
        self._sandbox.setVisible(overview.engine_alive)
        self._sandbox.setText(formatting.dotted("Sandbox off", why) if why else "Sandbox on")


class _Toggle(IconButton):
    def __init__(self, icon: str, action: QAction) -> None:
        super().__init__(icon, name_of(action), action.trigger)
        self._action = action
        self.setToolTip(hint_for(action))
        self.setCheckable(True)
        action.changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        self.setChecked(self._action.isChecked())
        self.setEnabled(self._action.isEnabled())


def _drive_state(overview: Overview) -> tuple[str, str, Tone]:
    if not overview.engine_alive:
        return "Starting the engine…", Status.PENDING, Tone.MUTED
    if overview.drive_connected is None:
        return "Reaching the Drive…", Status.PENDING, Tone.MUTED
    if overview.drive_connected:
        return "Drive connected", Status.RUNNING, Tone.SUCCESS
    return formatting.dotted("Drive unreachable", overview.drive_error), Status.FAILED, Tone.DANGER
