"""The top of the plan pane: which plan this is, where it stands, and what can be done with it."""

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from desktop_app.client.views import PlanState, PlanView
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.plan.publication import StatePill
from desktop_app.ui.text import formatting
from desktop_app.ui.widgets import Button, ElidingLabel, Label, column, restyle, row
from desktop_app.ui.widgets.notes import Note

_COPIED_MS = 1500


class Header(QWidget):
    run_pressed = Signal()
    publish_pressed = Signal()
    export_pressed = Signal()
    save_as_pressed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._plan_id = ""
        self.title = ElidingLabel(look="title")
        self.pill = StatePill()
        self._short_id = Label(look="mono", tone=Tone.MUTED)
        self._copy = Button("Copy ID", self._copy_id, small=True)
        self._copied = QTimer(self, singleShot=True, interval=_COPIED_MS)
        self._copied.timeout.connect(lambda: self._copy.setText("Copy ID"))
        self._file = ElidingLabel(look="small", tone=Tone.MUTED, elide=Qt.TextElideMode.ElideMiddle)
        self._run = Button("Run", self.run_pressed.emit, "primary", small=True)
        self._publish = Button("Publish", self.publish_pressed.emit, small=True)
        export = Button("Export…", self.export_pressed.emit, small=True)
        export.setToolTip("Write the plan to a file, with its completed steps ticked")
        save_as = Button("Save as…", self.save_as_pressed.emit, small=True)
        save_as.setToolTip("Write the plan's text to a file, as it is")
        self.failure = Note(Tone.DANGER, Button("Retry", self.publish_pressed.emit, "link", small=True))
        column(
            row(self.title, self.pill, None),
            row(self._short_id, self._copy, self._file, None),
            row(self._run, self._publish, export, save_as, None, spacing=6),
            self.failure,
            on=self,
        )

    def show_plan(self, plan: PlanView) -> None:
        self._plan_id = plan.id
        self.title.setText(plan.title)
        self.pill.show_plan(plan)
        self._short_id.setText(f"{plan.id[:8]}…")
        self._short_id.setToolTip(formatting.tooltip(plan.id))
        self._file.setText(plan.source.name if plan.source else "")
        self._file.setToolTip(formatting.tooltip(formatting.short_path(plan.source) if plan.source else ""))
        self._publish.setEnabled(plan.state in (PlanState.DRAFT, PlanState.FAILED))
        self.failure.say(plan.error if plan.state == PlanState.FAILED else None)

    def show_run_blocker(self, reason: str) -> None:
        """Disable Run with this reason as its tooltip, or enable it if the reason is empty."""
        self._run.setEnabled(not reason)
        self._run.setToolTip(formatting.tooltip(reason))

    def emphasize_run(self, stressed: bool) -> None:
        """Make Run the primary button. It is not for a plan that is done, nor while a launch has its own button."""
        restyle(self._run, kind="primary" if stressed else "plain")

    def _copy_id(self) -> None:
        QGuiApplication.clipboard().setText(self._plan_id)
        self._copy.setMinimumWidth(self._copy.width())
        self._copy.setText("Copied")
        self._copied.start()
