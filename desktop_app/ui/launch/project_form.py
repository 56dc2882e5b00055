"""What a worktree needs, and what its work must pass: `copy`, `setup` and `check`."""

import dataclasses

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QGridLayout, QLineEdit, QWidget

from desktop_app.client.views import PreparationView
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.text import formatting
from desktop_app.ui.transcript.fold import Fold
from desktop_app.ui.widgets import Label, column, restyle, row

_CHECK_TIMES = {"merge": "at each merge", "end": "at the end"}
_PROPOSED = "Proposed from this project's files, and remembered for its later runs."
_OPTIONAL = "Both are optional, and are remembered for this project's later runs."
_FIXED = "A flag, a variable or config.toml decides this."
_TICKS_ACROSS = 2


class ProjectForm(QWidget):
    """The form for a project's setup and check. It starts open for a proposal, and folded for earlier answers."""

    def __init__(self, offer: PreparationView) -> None:
        super().__init__()
        self.offer = self.answers = offer
        self._fold = Fold("Setup and check", _summary(offer), self._fields)
        self._fold.toggle.setChecked(not offer.remembered)
        column(self._fold, on=self)

    def _fields(self) -> QWidget:
        fields = QWidget()
        answers = self.answers
        setup = _command_field("Setup", answers.setup, "Runs first, such as npm ci")
        check = _command_field("Check", answers.check, "The work must pass it, such as npm test")
        setup.textChanged.connect(lambda text: self._answer(dataclasses.replace(self.answers, setup=text.strip())))
        check.textChanged.connect(lambda text: self._answer(dataclasses.replace(self.answers, check=text.strip())))
        when = self._check_times()
        ticks = self._ticks()
        grid = QGridLayout()
        grid.setSpacing(7)
        grid.setColumnStretch(1, 1)
        for line, caption in enumerate(("Setup", "Check", "Copy") if answers.copy else ("Setup", "Check")):
            grid.addWidget(Label(caption, "small", Tone.MUTED), line, 0)
        grid.addWidget(setup, 0, 1)
        grid.addLayout(row(check, when, spacing=7), 1, 1)
        if answers.copy:
            grid.addWidget(ticks, 2, 1)
        for key, field in {"setup": setup, "check": check, "check_at": when, "copy": ticks}.items():
            if key in answers.fixed:
                field.setEnabled(False)
                field.setToolTip(_FIXED)
        box = column(grid, on=fields)
        when.setVisible(bool(answers.check))
        check.textChanged.connect(lambda text: when.setVisible(bool(text.strip())))
        if not answers.remembered:
            proposed = self.offer.setup or self.offer.check or self.offer.copy
            box.insertWidget(0, Label(_PROPOSED if proposed else _OPTIONAL, "small", Tone.MUTED, wrap=True))
        return fields

    def _check_times(self) -> QComboBox:
        when = QComboBox()
        when.setAccessibleName("When to check")
        when.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        for value, words in _CHECK_TIMES.items():
            when.addItem(words, value)
        when.setCurrentIndex(when.findData(self.answers.check_at))
        when.currentIndexChanged.connect(
            lambda: self._answer(dataclasses.replace(self.answers, check_at=when.currentData()))
        )
        return when

    def _ticks(self) -> QWidget:
        ticks = QWidget()
        grid = QGridLayout(ticks)
        grid.setContentsMargins(0, 3, 0, 3)
        grid.setHorizontalSpacing(18)
        grid.setColumnStretch(_TICKS_ACROSS, 1)
        for place, (path, ticked) in enumerate(self.answers.copy.items()):
            tick = QCheckBox(formatting.menu_text(path, 22))
            tick.setAccessibleName(f"Copy {path}")
            tick.setToolTip(formatting.tooltip(f"Git ignores {path}. Copy it into each worktree."))
            tick.setChecked(ticked)
            tick.toggled.connect(lambda ticked, path=path: self._tick(path, ticked))
            grid.addWidget(tick, *divmod(place, _TICKS_ACROSS))
        return ticks

    def _tick(self, path: str, ticked: bool) -> None:
        self._answer(dataclasses.replace(self.answers, copy={**self.answers.copy, path: ticked}))

    def _answer(self, answers: PreparationView) -> None:
        self.answers = answers
        self._fold.set_summary(_summary(answers))


def ticked_paths(answers: PreparationView) -> list[str]:
    return [path for path, ticked in answers.copy.items() if ticked]


def _command_field(name: str, command: str, hint: str) -> QLineEdit:
    field = QLineEdit(command, placeholderText=hint)
    field.setAccessibleName(name)
    field.setCursorPosition(0)
    restyle(field, look="mono")
    return field


def _summary(answers: PreparationView) -> str:
    check = f"{answers.check} {_CHECK_TIMES[answers.check_at]}" if answers.check else "no check"
    copied = ", ".join(ticked_paths(answers))
    return formatting.dotted(answers.setup, check, copied and f"copies {copied}")
