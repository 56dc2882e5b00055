"""What the parts of the window share."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from desktop_app.ui.actions.commands import Commands
from desktop_app.ui.core.backend import Backend
from desktop_app.ui.core.run_cache import RunCache

if TYPE_CHECKING:
    from desktop_app.client.runs.starting import LaunchChoice


class Navigation(QObject):
    """Signals by which one part of the window asks to show another, so that none needs to know the others."""

    agent = Signal(str)
    entry = Signal(str, int)  # an agent's ID, and that of an entry of its history
    composer = Signal(str)  # an agent's ID
    results = Signal()
    changes = Signal(str)  # an agent's ID
    evidence = Signal(str)  # an agent's ID; for a root, its report
    plan = Signal(str)
    steps = Signal(str)  # a plan's ID
    coverage = Signal(str)  # a plan's ID, for the text that its steps cover
    proposal = Signal(str)  # a plan's ID, for its steps while a model proposes their order
    launch = Signal(str)  # a plan's ID, for a run of its open steps that awaits approval
    away = Signal(str)  # from a run, by its ID, that is about to be deleted
    model_form = Signal()
    notice = Signal(str)  # a sentence on something that went well
    warning = Signal(str)  # a sentence that stays until it is dismissed


@dataclass(frozen=True, slots=True)
class Services:
    backend: Backend
    runs: RunCache
    commands: Commands
    go_to: Navigation
    launch_choice: Callable[[str], "LaunchChoice"]  # what the person set in the plan pane, by plan ID
    confirm_edits: Callable[[], Awaitable[bool]]  # offers to save edited plans; False if the person backs out
