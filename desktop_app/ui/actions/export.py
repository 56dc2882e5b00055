"""Writes a run to a file that the person picks."""

import re
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from desktop_app.client.queries import export, reading
from desktop_app.ui.core import dialogs
from desktop_app.ui.core.backend import Backend

_SUFFIXES = {"Markdown (*.md)": ".md", "JSON (*.json)": ".json"}


async def export_run(window: QWidget, backend: Backend, agent_id: str) -> Path | None:
    """Ask for a file, and export an agent with everything below it. Return the file, or None if cancelled."""
    agent = reading.require(agent_id)
    folder = reading.run(backend.session, agent.run_id).workspace
    stem = "-".join(re.findall(r"\w+", agent.name[:200].lower()))[:50] or "retinue"
    dialog = QFileDialog(window, "Export as Markdown or JSON", str(folder), ";;".join(_SUFFIXES))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(".md")
    dialog.filterSelected.connect(lambda kind: dialog.setDefaultSuffix(_SUFFIXES[kind]))
    dialog.selectFile(f"{stem}-run.md")
    if not await dialogs.open(dialog):
        return None
    path = Path(dialog.selectedFiles()[0])
    await backend.run_git(export.save, backend.session, agent_id, path)  # a large run must not hold up a Cancel
    return path
