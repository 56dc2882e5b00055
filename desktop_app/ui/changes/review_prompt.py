"""The line that ends a run's conversation while its changes await review."""

from collections.abc import Callable

from desktop_app.client.views import WorkView
from desktop_app.ui.core.services import Services
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.shipping import actions as shipping
from desktop_app.ui.text import formatting
from desktop_app.ui.widgets import Button, Card, Icon, Label, MoreButton, row


class ReviewPrompt(Card):
    def __init__(self, services: Services, review: Callable[[], None]) -> None:
        super().__init__(Tone.ACCENT)
        self._sentence = Label(wrap=True)
        self._run_id = ""
        self._ship = MoreButton("Try or ship", lambda: [shipping.choices(services, self._run_id)])
        line = row(Icon("branch", Tone.ACCENT), self._sentence, Button("Review changes", review, "primary"), self._ship)
        line.setStretchFactor(self._sentence, 1)
        self.body.setContentsMargins(14, 8, 8, 8)
        self.body.addLayout(line)
        self.hide()

    def show_work(self, run_id: str, work: WorkView | None) -> None:
        self.setVisible(work is not None and bool(work.files) and (work.in_place or not work.applied))
        if work is not None:
            self._run_id = run_id
            self._ship.setVisible(not work.in_place)
            files = formatting.counted(work.unapplied or len(work.files), "file")
            ending = (
                " since you applied it" if 0 < work.unapplied < len(work.files) else ", for you to review and apply"
            )
            where = "in your folder, for you to review" if work.in_place else f"on {work.branch}{ending}"
            self._sentence.setText(f"{files} changed {where}.")
