"""Export and Save as. Each returns a sentence on what it wrote, or None if the person cancelled."""

import re
from pathlib import Path

from PySide6.QtWidgets import QWidget

from desktop_app.client.plans import plans
from desktop_app.client.views import PlanView
from desktop_app.ui.core import dialogs
from desktop_app.ui.core.backend import Backend
from desktop_app.ui.text import formatting

_ELSEWHERE = "Another file…"
_OWN_FILE = "Export"


async def export(parent: QWidget, backend: Backend, plan: PlanView) -> str | None:
    path = await _export_target(parent, plan)
    if path is None:
        return None
    ticked = await backend.write(plans.export, plan.id, path)
    return f"Exported to {path.name}, with {formatting.counted(ticked, 'step')} newly ticked."


async def save_as(parent: QWidget, backend: Backend, plan: PlanView) -> str | None:
    path = await dialogs.pick_save_path(parent, "Save the plan as", _proposed(plan))
    if path is None:
        return None
    await backend.write(plans.save_as, plan.id, path)
    return f"Saved as {path.name}."


async def _export_target(parent: QWidget, plan: PlanView) -> Path | None:
    if plan.source and plan.source.exists():
        answer = await dialogs.choose(
            parent,
            f"Tick the completed steps in {plan.source.name}?",
            f"Nothing else in {formatting.short_path(plan.source)} changes. "
            "To write out edits made here as well, choose another file.",
            [(_ELSEWHERE, "plain"), (_OWN_FILE, "primary")],
        )
        if answer != _ELSEWHERE:
            return plan.source if answer else None
    return await dialogs.pick_save_path(parent, "Export the plan", _proposed(plan))


def _proposed(plan: PlanView) -> Path:
    stem = "-".join(re.findall(r"\w+", plan.title.lower()))[:60] or "plan"
    if plan.source and not plan.source.is_dir():
        return plan.source
    return (plan.workspace or Path.home()) / f"{stem}.md"
