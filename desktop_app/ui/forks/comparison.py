"""A dialog with the results of an agent and its forks, and the diff between any two."""

import functools

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QDialog, QScrollArea, QWidget

from desktop_app.client.forks import comparing, keeping
from desktop_app.client.forks.comparing import Result
from desktop_app.common.errors import RetinueError
from desktop_app.ui.core import dialogs
from desktop_app.ui.core.refresh import Refresher
from desktop_app.ui.core.services import Services
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.forks.result_card import ResultCard
from desktop_app.ui.review.comparison import Comparison
from desktop_app.ui.text import formatting
from desktop_app.ui.widgets import Button, ElidingLabel, Label, clear, column, row
from desktop_app.ui.widgets.notes import Note

_CARDS_HEIGHT = 184
_MOST_NAMED = 8
_OF_A_STEP = "Keeping one puts its work in the step's place. Until then the original run stays as it is."
_OF_A_RUN = "Each is a run with a branch of its own. Open the one that you prefer, to apply or commit it."


class ForksDialog(QDialog):
    def __init__(self, services: Services, source_id: str, fork_id: str | None, parent: QWidget) -> None:
        super().__init__(parent)
        self._services = services
        self._source_id = source_id
        self._fork_id = fork_id
        self._results: list[Result] = []
        self._compared: tuple[str, str] | None = None
        self._title = ElidingLabel("Compare forks", "title")
        self._hint = ElidingLabel(look="small", tone=Tone.MUTED)
        self._failure = Note(Tone.DANGER)
        self._cards = row(spacing=10)
        self.comparison = Comparison(services)
        self._sides = [_side("From"), _side("To")]
        for side in self._sides:
            self.comparison.bar_start.addWidget(Label(side.accessibleName(), tone=Tone.MUTED))
            self.comparison.bar_start.addWidget(side)
            side.activated.connect(self._show_diff)
        heading = row(column(self._title, self._hint, spacing=2), None, Button("Close", self.reject))
        top = column(heading, self._failure, self._strip(), spacing=10, margins=(14, 14, 14, 0))
        column(top, self.comparison, spacing=0, on=self).setStretchFactor(self.comparison, 1)
        self.setWindowTitle("Compare forks")
        self.setAccessibleName("Compare forks")
        self.resize(parent.size() * 0.94)
        self.comparison.setFocus()
        self._refresher = Refresher(services.backend, self._load, self)
        self._refresher.request()
        services.runs.updated.connect(self._follow)

    def _strip(self) -> QScrollArea:
        cards = QWidget()
        column(self._cards, on=cards)
        strip = QScrollArea(widgetResizable=True)
        strip.setWidget(cards)
        cards.setAutoFillBackground(False)
        strip.setFixedHeight(_CARDS_HEIGHT)
        strip.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        strip.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        return strip

    def _follow(self, run_ids: set[str]) -> None:
        if any(each.run_id in run_ids for each in self._results):
            self._refresher.request()

    async def _load(self) -> None:
        backend = self._services.backend
        found = await backend.run_git(comparing.results, backend.session, self._source_id)
        if found and found != self._results:
            self._show(found)

    def _show(self, results: list[Result]) -> None:
        if [each.run_id for each in results] != [each.run_id for each in self._results]:
            forks = [place for place, each in enumerate(results) if place and each.run_id == self._fork_id]
            for side, place in zip(self._sides, (0, next(iter(forks), min(1, len(results) - 1))), strict=True):
                side.clear()
                side.addItems([formatting.one_line(each.name, 40) for each in results])
                side.setCurrentIndex(place)
        self._results = results
        first = results[0]
        self._title.setText(f"{first.agent.name} and its forks" if first.is_original else "Forks of a deleted run")
        self._hint.setText(_OF_A_STEP if first.is_original and first.agent.parent_id == first.run_id else _OF_A_RUN)
        clear(self._cards)
        for each in results:
            card = ResultCard(each, functools.partial(self._open, each.agent.id), functools.partial(self._keep, each))
            self._cards.addWidget(card, 1)
        self._show_diff()

    def _show_diff(self) -> None:
        old, new = (self._results[side.currentIndex()] for side in self._sides)
        if old.work is None or new.work is None:
            self._compared = None
            why = f"{(new if old.work else old).name} has no files to compare."
            self.comparison.show_files(new.agent.id, (), why_empty=why)
        elif self._compared != (old.work.commit, new.work.commit):
            self._compared = old.work.commit, new.work.commit
            self.comparison.show_commits(new.agent.id, *self._compared)

    def _open(self, agent_id: str) -> None:
        self.accept()
        self._services.go_to.agent.emit(agent_id)

    def _keep(self, result: Result) -> None:
        self._services.backend.start(self._ask_and_keep(result), owner=self)

    async def _ask_and_keep(self, result: Result) -> None:
        backend = self._services.backend
        self._failure.hide()
        try:
            step, view = await backend.run_git(keeping.preview, result.run_id)
            said = [f"Its work replaces that of {formatting.one_line(step, 60)} on the original run's branch."]
            said += [f"{heading} {_listed(names)}." for heading, names in view.sections()]
            said.append("The forks stay until you delete them.")
            if await dialogs.confirm(self, f"Keep {formatting.one_line(result.name, 60)}?", "\n\n".join(said), "Keep"):
                self._open(await backend.run_git(keeping.keep, backend.session, result.run_id, shown=view))
        except RetinueError as error:
            self._failure.say(str(error))


def _side(name: str) -> QComboBox:
    box = QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents)
    box.setAccessibleName(name)
    return box


def _listed(names: tuple[str, ...]) -> str:
    more = len(names) - _MOST_NAMED
    return "; ".join(formatting.one_line(name, 40) for name in names[:_MOST_NAMED]) + f" and {more:,} more" * (more > 0)
