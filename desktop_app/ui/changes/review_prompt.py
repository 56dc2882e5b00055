"""The line that ends a run's conversation while its changes await review."""

from collections.abc import Callable

from desktop_app.client.views import WorkView
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.text import formatting
from desktop_app.ui.widgets import Button, Card, Icon, Label, row


class ReviewPrompt(Card):
    def __init__(self, review: Callable[[], None]) -> None:
        super().__init__(Tone.ACCENT)
        self._sentence = Label(wrap=True)
        line = row(Icon("branch", Tone.ACCENT), self._sentence, Button("Review changes", review, "primary"))
        line.setStretchFactor(self._sentence, 1)
        self.body.setContentsMargins(14, 8, 8, 8)
        self.body.addLayout(line)
        self.hide()

    def show_work(self, work: WorkView | None) -> None:
        self.setVisible(work is not None and bool(work.files) and (work.in_place or not work.applied))
        if work is not None:
            files = formatting.counted(work.unapplied or len(work.files), "file")
            ending = (
                " since you applied it" if 0 < work.unapplied < len(work.files) else ", for you to review and apply"
            )
            where = "in your folder, for you to review" if work.in_place else f"on {work.branch}{ending}"
            self._sentence.setText(f"{files} changed {where}.")
