"""One setting on a page: its name, what it does, its editor, and what is wrong with it or overrides it."""

import json
import re
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QWidget

from desktop_app.common.errors import RetinueError
from desktop_app.config.parsing import as_megabytes
from desktop_app.config.prices import written
from desktop_app.config.settings import FIELDS, Settings, validate
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.widgets import Label, column, restyle, row
from desktop_app.ui.widgets.containers import Part

_GROUPED = re.compile(r"\d{1,3}([,\s']\d{3})+(\.\d*)?")
_DOTTED = re.compile(r"[1-9]\d{0,2}(\.\d{3})+")
_SCALED = re.compile(r"(\d{1,15}(?:\.\d+)?) ?([km])", re.IGNORECASE)


class Field(QWidget):
    """The base class of one setting's editor.

    An empty editor stands for the default, and saves as no line in the file.
    """

    changed = Signal()

    def __init__(self, settings: Settings, key: str, title: str, explanation: str) -> None:
        super().__init__()
        self.key = key
        self.title = title
        self.locked = settings.overridden(key)
        self.stored = settings.model_dump(mode="json", exclude_unset=True, exclude_none=True).get(key)
        self._explanation = explanation
        source = settings.overrider(key)
        self._note = Label(
            f"Set by {source}, which overrides the file." * self.locked, "small", Tone.WARNING, wrap=True
        )
        self._problem = Label(look="small", tone=Tone.DANGER, wrap=True)
        self._first: Any = None
        self.changed.connect(self._problem.hide)

    def value(self) -> Any:
        raise NotImplementedError

    @property
    def edited(self) -> bool:
        return bool(self.value() != self._first)

    def check(self) -> bool:
        """Validate the value, show what is wrong with it, and return whether it is valid."""
        try:
            if self.value() not in (None, ""):
                validate({self.key: self.value()})
        except RetinueError as error:
            reason = str(error).partition(" is wrong: ")[2].partition(", unable to parse")[0].rstrip(".")
            # A reason may start with what was typed, which keeps its case.
            self._problem.show_text(re.sub(r"^(it|each|the|an?)\b(?= )", lambda word: word[0].title(), reason) + ".")
            return False
        return True

    def warn(self, sentence: str) -> None:
        self._note.show_text(f"{self._note.text()} {sentence}".strip())

    def _lay_out(self, editor: QWidget, *, beside: Part = 0, below: Part = 0) -> None:
        """Lay out the title and explanation, with the editor in `beside` or `below`."""
        key = Label(self.key, "mono", Tone.MUTED)
        key.setToolTip("Its name in config.toml")
        words = column(
            row(Label(self.title, "strong"), key, None),
            Label(self._explanation, "small", Tone.MUTED, wrap=True),
            spacing=2,
        )
        top = row(words, beside, spacing=24 if beside else 0)
        top.setStretch(0, 1)
        column(top, *([below] if below else []), self._note, self._problem, spacing=6, on=self)
        self._note.setVisible(self.locked)
        self._problem.hide()
        editor.setAccessibleName(self.title)
        editor.setAccessibleDescription(self._explanation)
        editor.setEnabled(not self.locked)
        self.setFocusProxy(editor)
        self._first = self.value()


class NumberField(Field):
    def __init__(self, settings: Settings, key: str, title: str, explanation: str, unit: str = "") -> None:
        super().__init__(settings, key, title, explanation)
        self._edit = QLineEdit(_number(self.stored), placeholderText=_number(FIELDS[key].default) or "Automatic")
        self._edit.setFixedWidth(112)
        self._edit.setAlignment(Qt.AlignmentFlag.AlignRight)
        self._edit.textEdited.connect(self.changed)
        self._edit.editingFinished.connect(self.check)
        after = Label(unit, "small", Tone.MUTED)
        after.setFixedWidth(52)
        self._lay_out(self._edit, beside=row(self._edit, after))

    def value(self) -> str:
        """Normalise a number as people write it, such as 20,000,000, 20M or $5."""
        text = self._edit.text().strip().removeprefix("$").strip()
        if scaled := _SCALED.fullmatch(text):
            return str(round(float(scaled[1]) * (10**3 if scaled[2] in "kK" else 10**6)))
        if FIELDS[self.key].annotation is not float and _DOTTED.fullmatch(text):
            return text.replace(".", "")  # or 20.000 tokens would be twenty
        return re.sub(r"[^\d.]", "", text) if _GROUPED.fullmatch(text) else text


class MegabytesField(NumberField):
    def value(self) -> str:
        """Read a size in megabytes: 512M is 512, and 2 GB is 2048."""
        size = as_megabytes(self._edit.text())
        return str(size) if isinstance(size, int) else super().value()


class TextField(Field):
    def __init__(self, settings: Settings, key: str, title: str, explanation: str, example: str) -> None:
        super().__init__(settings, key, title, explanation)
        self._edit = QLineEdit(_text(self.stored), placeholderText=f"For example: {example}")
        self._edit.setCursorPosition(0)
        restyle(self._edit, look="mono")
        self._edit.textEdited.connect(self.changed)
        self._edit.editingFinished.connect(self.check)
        self._lay_out(self._edit, below=self._edit)

    def value(self) -> str:
        return self._edit.text().strip()


class SwitchField(Field):
    def __init__(self, settings: Settings, key: str, title: str, explanation: str) -> None:
        super().__init__(settings, key, title, explanation)
        self._box = QCheckBox("On")
        self._box.setChecked(FIELDS[key].default if self.stored is None else self.stored)
        self._box.toggled.connect(self.changed)
        self._lay_out(self._box, beside=self._box)

    def value(self) -> bool:
        return self._box.isChecked()


class ChoiceField(Field):
    def __init__(self, settings: Settings, key: str, title: str, explanation: str, names: dict[str, str]) -> None:
        super().__init__(settings, key, title, explanation)
        self._box = QComboBox()
        for value, name in names.items():
            self._box.addItem(name, value)
        self._box.setCurrentIndex(self._box.findData(self.stored or FIELDS[key].default or ""))
        self._box.currentIndexChanged.connect(self.changed)
        self._lay_out(self._box, beside=self._box)

    def value(self) -> Any:
        return self._box.currentData()


def _text(value: Any) -> str:
    if isinstance(value, dict):
        return written(value)
    if isinstance(value, list):
        return json.dumps(value, ensure_ascii=False) if any("," in item for item in value) else ", ".join(value)
    return value or ""


def _number(value: float | None) -> str:
    return "" if value is None else f"{value:,}".removesuffix(".0")
