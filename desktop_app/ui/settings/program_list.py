"""A setting that names other programs, as a list to add to, edit and remove from."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QWidget

from desktop_app.client.setup import sign_ins
from desktop_app.config.programs import McpServer
from desktop_app.config.settings import Settings
from desktop_app.ui.core import dialogs
from desktop_app.ui.core.backend import Backend
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.settings.fields import Field
from desktop_app.ui.settings.masking import masked_line
from desktop_app.ui.settings.program_dialog import SERVERS, ProgramDialog, command_line
from desktop_app.ui.settings.sign_in import SignInLine
from desktop_app.ui.text import formatting
from desktop_app.ui.widgets import Button, Card, ElidingLabel, Pill, clear, column, row


class ProgramList(Field):
    def __init__(
        self, backend: Backend, settings: Settings, workspace: Path | None, key: str, title: str, explanation: str
    ) -> None:
        super().__init__(settings, key, title, explanation)
        self._backend = backend
        self._workspace = workspace
        self._programs: dict[str, dict[str, Any]] = dict(self.stored or {})
        self._list = QWidget()
        self._cards = column(spacing=6, on=self._list)
        add = "Add a server" if key == SERVERS else "Add an agent"
        self._add = Button(f"{add}…", lambda: self._open(""), icon="plus")
        self._lay_out(self._add, below=column(self._list, row(self._add, None), spacing=6))
        self._add.setAccessibleName(add)
        self._show()

    def value(self) -> dict[str, dict[str, Any]] | None:
        return dict(self._programs) or None

    def _show(self) -> None:
        clear(self._cards)
        for name, program in self._programs.items():
            self._cards.addWidget(self._card(name, program))
        if self.key == SERVERS and self._workspace:
            for server in sign_ins.servers(None, self._workspace)[0]:
                if server.can_sign_in and server.name not in self._programs:
                    self._cards.addWidget(self._projects_card(server))
        self._list.setVisible(self._cards.count() > 0)

    def _projects_card(self, server: sign_ins.Server) -> Card:
        """Show a server of the workspace's, which is here only for its sign-in."""
        heading = row(ElidingLabel(server.name, "strong"), Pill("From .mcp.json"), None)
        card = Card()
        card.body.addLayout(column(heading, ElidingLabel(masked_line(server.address), "mono", Tone.MUTED), spacing=2))
        card.body.addWidget(SignInLine(self._backend, server))
        return card

    def _card(self, name: str, program: Mapping[str, Any]) -> Card:
        edit = Button("Edit…", lambda: self._open(name), small=True)
        remove = Button("Remove", lambda: self._remove(name), "danger", small=True)
        edit.setAccessibleName(f"Edit {name}")
        remove.setAccessibleName(f"Remove {name}")
        edit.setEnabled(not self.locked)
        remove.setEnabled(not self.locked)
        heading = row(ElidingLabel(name, "strong"))
        if safe := program.get("safe"):
            count = "all tools" if safe is True else formatting.counted(len(safe), "tool")
            heading.addWidget(Pill(f"{count} safe", Tone.SUCCESS))
        heading.addStretch()
        words = column(heading, ElidingLabel(masked_line(command_line(program)), "mono", Tone.MUTED), spacing=2)
        line = row(words, edit, remove)
        card = Card()
        line.setStretch(0, 1)
        card.body.addLayout(line)
        if self.key == SERVERS:
            server = sign_ins.Server.of_settings(name, McpServer.model_validate(program), self._workspace)
            if server.can_sign_in:
                card.body.addWidget(SignInLine(self._backend, server))
        return card

    def _open(self, name: str) -> None:
        self._backend.start(self._edit(name), owner=self)

    async def _edit(self, name: str) -> None:
        form = ProgramDialog(self, self.key, name, self._programs.get(name, {}), self._programs.keys() - {name})
        if await dialogs.open(form):
            renamed = {form.name if each == name else each: program for each, program in self._programs.items()}
            self._take(renamed | {form.name: form.program})

    def _remove(self, name: str) -> None:
        self._take({each: program for each, program in self._programs.items() if each != name})

    def _take(self, programs: dict[str, dict[str, Any]]) -> None:
        self._programs = programs
        self._add.setFocus()
        self._show()
        self.changed.emit()
