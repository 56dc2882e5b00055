"""The form for one MCP server or outside agent."""

import re
import shlex
from collections.abc import Collection, Mapping
from typing import Any

from PySide6.QtWidgets import QComboBox, QDialog, QLineEdit, QPlainTextEdit, QWidget

from desktop_app.common.errors import RetinueError
from desktop_app.config.programs import McpServer
from desktop_app.config.settings import validate
from desktop_app.ui.core import dialogs
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.settings import masking
from desktop_app.ui.widgets import Button, Label, column, restyle, row

SERVERS = "mcp_servers"
_ADDRESS = re.compile(r"https?://\S*", re.IGNORECASE)
_SAFETIES = _NONE, _NAMED, _ALL = "None of them", "Those named", "All of them"
_NOT_IN_FORM = ("sandbox", "hosts", "writable", "headers_helper", "oauth")  # set in config.toml, and kept
_SECRETS = "${NAME} stands for a variable, which keeps a secret out of the file."


def command_line(program: Mapping[str, Any]) -> str:
    return program.get("url") or shlex.join([program["command"], *program.get("args", ())])


class ProgramDialog(QDialog):
    """Edits one program. Once it is accepted, `name` and `program` hold the validated input."""

    def __init__(
        self, parent: QWidget, key: str, name: str, program: Mapping[str, Any], taken: Collection[str]
    ) -> None:
        super().__init__(parent.window())
        self.name = name
        self.program = dict(program)
        self._key = key
        self._taken = taken
        self._is_server = key == SERVERS
        title = f"{'Edit' if name else 'Add'} an {'MCP server' if self._is_server else 'outside agent'}"
        self.setWindowTitle(title)
        self.setAccessibleName(title)
        self.setMinimumWidth(540)
        self._given = program
        self._given_line = command_line(program) if program else ""
        self._name = QLineEdit(name)
        self._command = QLineEdit(masking.masked_line(self._given_line))
        self._command.setCursorPosition(0)
        self._env = _lines(program.get("env", {}), "=")
        self._headers = _lines(program.get("headers", {}), ": ")
        safe = program.get("safe", False)
        self._safety = QComboBox()
        self._safe_tools = QLineEdit(", ".join(safe) if isinstance(safe, list) else "")
        self._safety.addItems(_SAFETIES)
        self._safety.setCurrentText(_ALL if safe is True else _NAMED if safe else _NONE)
        self._timeout = QLineEdit(f"{program['timeout']:g}" if "timeout" in program else "")
        self._problem = Label(look="small", tone=Tone.DANGER, wrap=True)
        self._lay_out(title)
        self._command.textEdited.connect(self._show_what_applies)
        self._safety.currentIndexChanged.connect(self._show_what_applies)
        self._show_what_applies()
        self._name.setFocus()
        dialogs.fit(self)

    def accept(self) -> None:
        try:
            self.name = self._typed_name()
            checked = validate({self._key: {self.name: self._typed_program()}})
        except RetinueError as error:
            self._problem.show_text(str(error))
            dialogs.fit(self)
            return
        self.program = checked.model_dump(mode="json", exclude_unset=True, exclude_none=True)[self._key][self.name]
        super().accept()

    def _lay_out(self, title: str) -> None:
        server = self._is_server
        restyle(self._command, look="mono")
        self._timeout.setPlaceholderText(str(McpServer.model_fields["timeout"].default))
        self._timeout.setFixedWidth(112)
        self._safe_tools.setPlaceholderText("search, get_issue")
        self._safe_tools.setAccessibleName("Names of the safe tools")
        how = "A command that starts it, or its http(s) address." if server else "It must speak ACP on standard input."
        self._env_part = _part("Variables", f"NAME=value, one on a line. {_SECRETS}", self._env)
        self._headers_part = _part("Headers", f"Name: value, one on a line. {_SECRETS}", self._headers)
        safety = "A safe tool only reads. It runs with no approval, and may be repeated after a crash."
        servers_own = (
            self._headers_part,
            _part("Safe tools", safety, self._safety, self._safe_tools),
            _part("Timeout", "Seconds that a call may take.", self._timeout, None),
        )
        done = Button("Done", self.accept, "primary")
        done.setDefault(True)
        column(
            Label(title, "title"),
            _part("Name", "" if server else "Choose it as the model acp:NAME.", self._name),
            _part("Command or address" if server else "Command", how, self._command),
            self._env_part,
            *servers_own,
            self._problem,
            row(None, Button("Cancel", self.reject), done),
            spacing=14,
            margins=dialogs.MARGINS,
            on=self,
        )
        for part in (self._problem, *(() if server else servers_own)):
            part.hide()

    @property
    def _is_remote(self) -> bool:
        return self._is_server and bool(_ADDRESS.fullmatch(self._command.text().strip()))

    def _show_what_applies(self) -> None:
        self._env_part.setVisible(not self._is_remote)
        self._headers_part.setVisible(self._is_remote)
        self._safe_tools.setEnabled(self._safety.currentText() == _NAMED)

    def _typed_name(self) -> str:
        name = self._name.text().strip()
        if not name:
            raise RetinueError("Give it a name.")
        if name in self._taken:
            raise RetinueError(f"Another one has the name {name}.")
        return name

    def _typed_program(self) -> dict[str, Any]:
        line = masking.unmasked_line(self._command.text().strip(), self._given_line)
        program: dict[str, Any]
        if self._is_remote:
            headers = masking.unmasked_pairs(_pairs(self._headers, ":", "Name: value"), self._given.get("headers", {}))
            env = self._given.get("env") if "headers_helper" in self._given else None
            program = {"url": line, "headers": headers, "env": env}
        else:
            command, *arguments = _words(line)
            env = masking.unmasked_pairs(_pairs(self._env, "=", "NAME=value"), self._given.get("env", {}))
            program = {"command": command, "args": arguments, "env": env}
        if self._is_server:
            named = self._safe_tools.text().replace(",", " ").split()
            safe = {_NONE: False, _NAMED: named, _ALL: True}[self._safety.currentText()]
            program |= {"safe": safe, "timeout": self._timeout.text().strip()}
        kept = {name: self._given[name] for name in _NOT_IN_FORM if name in self._given}
        return {name: value for name, value in program.items() if value} | kept


def _words(line: str) -> list[str]:
    try:
        words = shlex.split(line)
    except ValueError as error:
        raise RetinueError(f"The command cannot be read: {str(error).lower()}.") from None
    if not words:
        raise RetinueError("Give its command.")
    if re.match(r"\w+=", words[0]):
        raise RetinueError(f"No shell reads the command, so put {words[0].partition('=')[0]} under Variables.")
    return words


def _pairs(editor: QPlainTextEdit, sign: str, form: str) -> dict[str, str]:
    pairs = {}
    for number, line in enumerate(editor.toPlainText().splitlines(), 1):
        name, found, value = (part.strip() for part in line.strip().removeprefix("export ").partition(sign))
        if line.strip() and not (found and re.fullmatch(r"\S+", name)):
            raise RetinueError(f"Line {number} of {editor.accessibleName()} should look like {form}.")
        if found:
            pairs[name] = value[1:-1] if re.fullmatch(r"\"[^\"]*\"|'[^']*'", value) else value
    return pairs


def _lines(pairs: Mapping[str, str], sign: str) -> QPlainTextEdit:
    lines = (f"{name}{sign}{value}" for name, value in masking.masked_pairs(pairs).items())
    editor = QPlainTextEdit("\n".join(lines), tabChangesFocus=True)
    editor.setFixedHeight(68)
    restyle(editor, look="mono")
    return editor


def _part(title: str, explanation: str, editor: QWidget, *beside: QWidget | None) -> QWidget:
    editor.setAccessibleName(title)
    hints = [Label(explanation, "small", Tone.MUTED, wrap=True)] if explanation else []
    part = QWidget()
    column(Label(title, "strong"), *hints, 2, row(editor, *beside), spacing=2, on=part)
    return part
