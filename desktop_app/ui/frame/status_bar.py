"""Slots, the queue, the Drive, the sandbox and today's spending."""

from PySide6.QtWidgets import QStatusBar, QWidget

from desktop_app.client.views import Overview, Status
from desktop_app.ui import formatting
from desktop_app.ui.runs import Runs
from desktop_app.ui.theme import Tone
from desktop_app.ui.widgets import ElidingLabel, Icon, Label, row


class StatusBar(QStatusBar):
    def __init__(self, runs: Runs) -> None:
        super().__init__()
        self._runs = runs
        self.setSizeGripEnabled(False)
        self._slots, self._pending, self._today = (Label(look="small", tone=Tone.MUTED) for _ in range(3))
        self._light, self._drive = Icon(size=12), ElidingLabel(look="small", tone=Tone.MUTED)
        self._sandbox_light, self._sandbox = Icon(size=12), ElidingLabel(look="small", tone=Tone.MUTED)
        lights = self._light, self._drive, 16, self._sandbox_light, self._sandbox
        line = QWidget()
        parts = self._slots, 16, self._pending, 16, *lights, None, 16, self._today
        row(*parts, spacing=4, margins=(12, 3, 12, 3), on=line)
        self.addPermanentWidget(line, 1)
        runs.updated.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        overview = self._runs.overview
        self._slots.setText(f"Slots {overview.running:,} / {overview.limit:,}")
        self._pending.setText(f"Pending {overview.pending:,}")
        self._today.setText(f"Today {formatting.usage(overview.today)}")
        sentence, icon, tone = _drive_state(overview)
        self._light.show_icon(icon, tone)
        self._drive.setText(sentence)
        self._drive.setToolTip(formatting.tooltip(overview.drive_error or overview.drive))
        self._show_sandbox(overview)

    def _show_sandbox(self, overview: Overview) -> None:
        why = overview.no_sandbox
        self._sandbox_light.setVisible(overview.engine_alive)  # it is the engine that tries the sandbox
        self._sandbox_light.show_icon(Status.RUNNING, Tone.WARNING if why else Tone.SUCCESS)
        self._sandbox.setVisible(overview.engine_alive)
        self._sandbox.setText(formatting.dotted("Sandbox off", why) if why else "Sandbox on")


def _drive_state(overview: Overview) -> tuple[str, str, Tone]:
    if not overview.engine_alive:
        return "Starting the engine…", Status.PENDING, Tone.MUTED
    if overview.drive_connected is None:
        return "Reaching the Drive…", Status.PENDING, Tone.MUTED
    if overview.drive_connected:
        return "Drive connected", Status.RUNNING, Tone.SUCCESS
    return formatting.dotted("Drive unreachable", overview.drive_error), Status.FAILED, Tone.DANGER
