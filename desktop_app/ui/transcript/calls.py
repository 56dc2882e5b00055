"""A tool call, folded to one line with its outcome."""

import re

from PySide6.QtWidgets import QWidget

from desktop_app.client.views import Call, Entry, ResultStatus, Status
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.text import formatting
from desktop_app.ui.transcript import edits
from desktop_app.ui.transcript.call_summary import summarize_call, tool_name, written
from desktop_app.ui.transcript.fold import Fold, Remark
from desktop_app.ui.transcript.images import Gallery
from desktop_app.ui.widgets import Choice, Label, OffersChoices, PlainText, column, copying, without_terminal_codes

_UNKNOWN = "This call was interrupted and was not repeated. It may or may not have taken effect, so check its work."
_LOOKS = {ResultStatus.OK: Status.COMPLETED, ResultStatus.ERROR: Status.FAILED, ResultStatus.UNKNOWN: Status.BLOCKED}
_FAILED_COMMAND = re.compile(r"\[Exit code (-?[1-9]\d*)\.( No output\.)?\]\Z")
_DENIED = re.compile(r"(The command|It) was denied, and was not run\.")
_ANSWERED = "The person answered: "
_MOST_ARGUMENTS = 12
_SLOW_SECONDS = 2


class CallFold(Fold, OffersChoices):
    def __init__(self, call: Call, called_at: float) -> None:
        self._call = call
        self._called_at = called_at
        self._call_summary = summarize_call(call)
        self._edit = self._call_summary.edit
        self._tool = tool_name(call)
        self.result: Entry | None = None
        super().__init__(
            self._call_summary.title, self._call_summary.subject, self._details, mono=self._call_summary.is_code
        )

    def show_progress(self, status: Status) -> None:
        self.toggle.show_state(status, [("needs you", Tone.WARNING)] if status == Status.BLOCKED else [])

    def show_result(self, result: Entry) -> None:
        self.result = result
        status = _LOOKS[result.status]
        remarks: list[Remark] = []
        if result.status == ResultStatus.UNKNOWN:
            remarks.append(("Outcome unknown", Tone.WARNING))
            self._add_line(_UNKNOWN, Tone.WARNING)
        elif result.status == ResultStatus.ERROR and _DENIED.match(result.text):
            status = Status.SKIPPED
            remarks.append(("denied", Tone.MUTED))
        elif result.status == ResultStatus.ERROR:
            remarks.append(("failed", Tone.DANGER))
        elif self._tool == "shell" and (ending := _FAILED_COMMAND.search(result.text[-60:])):
            status = Status.FAILED
            remarks.append((f"exit {ending[1]}", Tone.DANGER))
        elif self._tool == "give_up":
            status = Status.FAILED
        elif self._tool == "ask_user" and result.text.startswith(_ANSWERED):
            self._add_line(f"You answered: {formatting.one_line(result.text.removeprefix(_ANSWERED))}", Tone.TEXT)
        elif self._edit is not None:
            remarks += edits.counts(self._edit)
        if result.images:
            gallery = Gallery(result.images)
            gallery.setContentsMargins(22, 0, 0, 0)
            self._box.insertWidget(1, gallery)
        seconds = result.at - self._called_at
        if seconds >= _SLOW_SECONDS:
            remarks.insert(0, (formatting.elapsed(seconds), Tone.MUTED))
        self.toggle.show_state(status, remarks)
        if self.toggle.isChecked():
            self.rebuild()

    def choices(self) -> list[Choice]:
        command = self._call_summary.arguments.get("command")
        asked = ("Copy command", command) if isinstance(command, str) else ("Copy arguments", self._call.arguments)
        return [copying(*asked), *([copying("Copy result", self.result.text)] if self.result else [])]

    def _add_line(self, text: str, tone: Tone) -> None:
        """Add a line that shows even while the call is folded."""
        line = Label(text, "small", tone, wrap=True)
        line.setContentsMargins(22, 0, 0, 4)
        self._box.insertWidget(1, line)

    def _details(self) -> QWidget:
        details = QWidget()
        box = column(spacing=3, on=details)
        for caption, part in self._parts():
            if box.count():
                box.addSpacing(5)
            box.addWidget(Label(formatting.one_line(caption, 40).upper(), "section", Tone.MUTED))
            box.addWidget(part)
        if not box.count():
            box.addWidget(Label("It has no arguments, and no result yet.", "small", Tone.MUTED))
        return details

    def _parts(self) -> list[tuple[str, QWidget]]:
        edit = self._edit
        result = self.result
        shown = {
            name: value for name, value in self._call_summary.arguments.items() if not (edit and name in edit.keys)
        }
        if len(shown) > _MOST_ARGUMENTS:
            shown = {"arguments": shown}
        parts: list[tuple[str, QWidget]] = [
            (name, PlainText(written(value), mono=True)) for name, value in shown.items()
        ]
        if edit is not None:
            failed = result is not None and result.status == ResultStatus.ERROR
            parts.append(("change, not made" if failed else "change", edits.edit_view(edit)))
        if result is None:
            return parts
        if edits.is_patch(result.text):
            return parts if edit else [*parts, ("change", edits.patch_view(result.text))]
        text = PlainText(without_terminal_codes(result.text) or "(nothing)", mono=True)
        return [*parts, ("error" if result.status == ResultStatus.ERROR else "result", text)]
