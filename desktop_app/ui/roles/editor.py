"""One role's text, with what it would give once saved."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from desktop_app.client.setup import roles
from desktop_app.client.setup.roles import RoleView
from desktop_app.common.errors import RetinueError
from desktop_app.instructions.roles import ALWAYS, Role
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.text import formatting
from desktop_app.ui.widgets import ElidingLabel, Label, column, restyle
from desktop_app.ui.widgets.notes import Note

_BUILT_IN = "Built in. To change it, make a new role from it, under the same name or another."


class RoleEditor(QWidget):
    edited = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.view: RoleView | None = None
        self._loaded = ""
        self._name = ElidingLabel(look="strong")
        self._where = ElidingLabel(look="small", tone=Tone.MUTED, elide=Qt.TextElideMode.ElideMiddle)
        self._text = QPlainTextEdit(tabChangesFocus=True)
        self._text.setAccessibleName("The role's text")
        restyle(self._text, look="mono")
        self._effect = Label(look="small", tone=Tone.MUTED, wrap=True)
        self._problems = Note(Tone.WARNING)
        heading = column(self._name, self._where, spacing=2)
        column(heading, self._text, self._problems, self._effect, on=self).setStretch(1, 1)
        self._text.textChanged.connect(self._review)

    @property
    def is_modified(self) -> bool:
        return self._text.document().isModified()

    def show_role(self, view: RoleView) -> None:
        self.view = view
        self._name.setText(view.name)
        self._where.setText(formatting.short_path(view.path) if view.path else _BUILT_IN)
        try:
            self._loaded = roles.text_of(view)
            editable = view.path is not None
        except RetinueError:  # the view's problems say why
            self._loaded = ""
            editable = False
        self._text.setReadOnly(not editable)
        self._text.setPlainText(self._loaded)
        self._text.document().setModified(False)
        self._review()

    def save(self) -> None:
        if self.view and self.view.path:
            text = self._text.toPlainText()
            roles.save(self.view.path, text, over=self._loaded)
            self._loaded = text
            self._text.document().setModified(False)

    def focus_text(self) -> None:
        self._text.setFocus()

    def _review(self) -> None:
        if self.view is None:
            return
        role = self.view.role
        problems = list(self.view.problems)
        if self.view.path and self.is_modified:
            role, problems = roles.review(self._text.toPlainText(), self.view.path)
        self._problems.say(" ".join(problems) or None)
        self._effect.setText(_effect_of(role) if role else "No agent can have this role until it is mended.")
        self.edited.emit()


def _effect_of(role: Role) -> str:
    served = [
        name if name != "*" else "safe MCP tools" if role.only_safe else "MCP tools" for name in role.server_tools
    ]
    tools = [*roles.with_patterns([tool for tool in role.tools if tool not in ALWAYS], role.only), *served]
    having = ", ".join(tools) or "only those of every role"
    model = role.model or "its parent's"
    refused = f"\nRefused: {', '.join(roles.with_patterns(role.never, role.never))}." if role.never else ""
    return f"Tools, where its parent has them too: {having}.{refused}\nModel: {model}."
