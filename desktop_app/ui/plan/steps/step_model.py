"""Asks for one step's own model and reasoning effort."""

from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from desktop_app.config.settings import EFFORTS
from desktop_app.ui.core import dialogs
from desktop_app.ui.settings.model_fields import captioned
from desktop_app.ui.widgets import column

_HINT = "A name, provider:name, or acp:name for an outside agent. Leave it empty for the other steps' model."


async def ask(parent: QWidget, title: str, model: str, effort: str) -> tuple[str, str] | None:
    """Return the model as it was typed and the effort, either of which may be empty, or None if cancelled."""
    name = QLineEdit(model)
    name.setAccessibleName(title)
    name.selectAll()
    levels = QComboBox()
    levels.addItem("As for the other steps", "")
    for level in EFFORTS:
        levels.addItem(level.capitalize(), level)
    levels.setCurrentIndex(levels.findData(effort))
    fields = QWidget()
    column(name, captioned("Reasoning effort", levels), spacing=12, on=fields)
    fields.setFocusProxy(name)
    chosen = await dialogs.open(dialogs.Prompt(parent, title, _HINT, [("Use for this step", "primary")], field=fields))
    return (name.text(), levels.currentData()) if chosen else None
