"""A tool call, folded to one line with its outcome."""

import json
from typing import Any

from PySide6.QtWidgets import QWidget

from desktop_app.client.views import Call, Entry, Outcome, Status
from desktop_app.ui import formatting
from desktop_app.ui.theme import Tone
from desktop_app.ui.transcript.fold import Fold
from desktop_app.ui.widgets import Icon, Label, Pill, PlainText, column

_TELLING_ARGUMENTS = ("command", "pattern", "path", "question", "title", "reason", "prompt", "agent_id", "id")
_UNKNOWN = "This call was interrupted and was not repeated. It may or may not have taken effect, so check its work."


class CallFold(Fold):
    def __init__(self, call: Call) -> None:
        self._arguments = _parsed(call.arguments)
        self._result: Entry | None = None
        super().__init__(call.name, _summary(self._arguments), self._details, mono=True)
        self._icon = Icon(size=12)
        self.line.addWidget(self._icon)

    def show_progress(self, status: Status) -> None:
        self._icon.show_status(status)

    def show_result(self, result: Entry) -> None:
        self._result = result
        looks = {Outcome.OK: Status.COMPLETED, Outcome.ERROR: Status.FAILED, Outcome.UNKNOWN: Status.BLOCKED}
        self._icon.show_status(looks[result.outcome])
        self._icon.setAccessibleName(result.outcome.value)
        if result.outcome == Outcome.UNKNOWN:
            self.line.insertWidget(self.line.count() - 1, Pill("Outcome unknown", Tone.WARNING))
            warning = Label(_UNKNOWN, "small", Tone.WARNING, wrap=True)
            warning.setContentsMargins(22, 0, 0, 0)
            self._box.insertWidget(1, warning)
        if self.toggle.isChecked():
            self.rebuild()

    def _details(self) -> QWidget:
        details = QWidget()
        box = column(spacing=3, on=details)
        parts = [(name, _written(value)) for name, value in list(self._arguments.items())[:20]]
        for name, text in [*parts, *([("result", self._result.text)] if self._result else [])]:
            if box.count():
                box.addSpacing(5)
            box.addWidget(Label(formatting.one_line(name, 40).upper(), "section", Tone.MUTED))
            box.addWidget(PlainText(text, mono=True))
        return details


def _parsed(arguments: str) -> dict[str, Any]:
    try:
        found = json.loads(arguments)
    except (ValueError, RecursionError):
        found = None
    return found if isinstance(found, dict) else {"arguments": arguments}


def _written(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value, indent=2, ensure_ascii=False)


def _summary(arguments: dict[str, Any]) -> str:
    if isinstance(agents := arguments.get("agents"), list):
        return ", ".join(str(agent.get("name", "")) for agent in agents[:20] if isinstance(agent, dict))
    return next((value for name in _TELLING_ARGUMENTS if isinstance(value := arguments.get(name), str)), "")
