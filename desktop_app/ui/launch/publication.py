"""One plan's way to the Drive, as a line of the launch card."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from desktop_app.client.plans import plans
from desktop_app.client.queries.status import now
from desktop_app.client.views import Publication, PublicationView, Status
from desktop_app.ui.core.services import Services
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.text import formatting
from desktop_app.ui.widgets import Button, ElidingLabel, Icon, Label, column, row

_CLOCK_MS = 100
_LOOKS = {Publication.WAITING: Status.RUNNING, Publication.FAILED: Status.FAILED}


class PublicationLine(QWidget):
    def __init__(self, services: Services, publication: PublicationView) -> None:
        super().__init__()
        self._services = services
        self._publication = publication
        self._icon = Icon(size=12)
        self._title = ElidingLabel(look="small")
        self._state = Label(look="small", tone=Tone.MUTED)
        self._reason = Label(look="small", tone=Tone.DANGER, wrap=True)
        self._retry = Button("Retry", self._publish, "link", small=True)
        self._retry.setAccessibleName("Retry publishing")
        line = row(self._icon, self._title, self._state, self._retry, None)
        column(line, row(self._reason, margins=(20, 0, 0, 0)), spacing=2, on=self)
        self._clock = QTimer(self, interval=_CLOCK_MS)
        self._clock.timeout.connect(self._show_state)
        self.show_publication(publication)

    def show_publication(self, publication: PublicationView) -> None:
        self._publication = publication
        failed = publication.outcome == Publication.FAILED
        self._icon.show_status(_LOOKS.get(publication.outcome, Status.COMPLETED))
        self._title.setText(publication.title)
        self._reason.show_text(publication.error if failed else None)
        self._retry.setVisible(failed)
        self._show_state()
        if publication.outcome != Publication.WAITING:
            self._clock.stop()
        elif not self._clock.isActive():
            self._clock.start()

    def _show_state(self) -> None:
        shown = self._publication
        took = "" if shown.seconds is None else formatting.elapsed(shown.seconds)
        match shown.outcome:
            case Publication.WAITING:
                state = f"publishing for {formatting.elapsed(now() - shown.started_at)}"
            case Publication.PUBLISHED:
                state = f"published in {took}" if took else "published"
            case Publication.ALREADY:
                state = "already published"
            case Publication.FAILED:
                state = f"not published after {took}" if took else "not published"
        self._state.setText(f"v{shown.version} {state}")

    def _publish(self) -> None:
        self._services.commands.submit(plans.publish, self._services.backend.session, self._publication.plan_id)
