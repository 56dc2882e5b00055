"""The ways to try and ship a run. Every menu that offers them reads this, and each dialog loads when it is wanted."""

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QApplication

from desktop_app.client.queries import reading
from desktop_app.ui.core.services import Services
from desktop_app.ui.widgets import Button, Choice, show_menu


def choices(services: Services, run_id: str) -> list[Choice]:
    run = services.runs.by_id.get(run_id)
    if run is None or run.branch is None:
        return []
    url = reading.pull_request_of(run_id)
    found: list[Choice] = [
        ("Try it…", lambda: open_try(services, run_id)),
        ("Commit…", lambda: open_commit(services, run_id)),
        ("Update the pull request…" if url else "Pull request…", lambda: open_pull_request(services, run_id)),
    ]
    if url:
        found.append(("Bring back its feedback…", lambda: open_feedback(services, run_id)))
        found.append(("Open it in the browser", lambda: browse(services, url)))
    return found


class ShipButton(Button):
    def __init__(self, services: Services) -> None:
        super().__init__("Try or ship", self._show_choices, icon="chevron-down", icon_last=True)
        self._services = services
        self._run_id = ""
        self.setToolTip("Try the result, commit it, or open a pull request")

    def offer(self, run_id: str | None) -> None:
        self._run_id = run_id or ""
        self.setVisible(run_id is not None)

    def _show_choices(self) -> None:
        below = self.mapToGlobal(self.rect().bottomLeft())
        show_menu(self.window(), below, choices(self._services, self._run_id))


def open_try(services: Services, run_id: str) -> None:
    from desktop_app.ui.shipping.try_dialog import TryDialog

    TryDialog(services, run_id).open()


def open_commit(services: Services, run_id: str) -> None:
    from desktop_app.ui.shipping.commit_dialog import CommitDialog

    CommitDialog(services, run_id).open()


def open_pull_request(services: Services, run_id: str) -> None:
    from desktop_app.ui.shipping.pull_request_dialog import PullRequestDialog

    PullRequestDialog(services, run_id).open()


def open_feedback(services: Services, run_id: str) -> None:
    from desktop_app.ui.shipping.feedback_dialog import FeedbackDialog

    FeedbackDialog(services, run_id).open()


def browse(services: Services, url: str) -> None:
    if not QDesktopServices.openUrl(QUrl(url)):
        QApplication.clipboard().setText(url)
        services.go_to.warning.emit(f"No browser opened {url}, so it has been copied.")
