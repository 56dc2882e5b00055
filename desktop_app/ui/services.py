"""What the parts of the window share."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from PySide6.QtCore import QObject, Signal

from desktop_app.client.starting import LaunchChoice
from desktop_app.ui.backend import Backend
from desktop_app.ui.commands import Commands
from desktop_app.ui.runs import Runs


class Navigation(QObject):
    """A part asks here to have another shown, so that none needs to know the others."""

    agent = Signal(str)
    composer = Signal(str)  # an agent's ID
    results = Signal()
    changes = Signal(str)  # an agent's ID
    plan = Signal(str)
    steps = Signal(str)  # a plan's ID
    model_form = Signal()


@dataclass(frozen=True, slots=True)
class Services:
    backend: Backend
    runs: Runs
    commands: Commands
    go_to: Navigation
    launch_choice: Callable[[str], LaunchChoice]  # what the person set in the plan pane, by plan ID
    settle_edits: Callable[[], Awaitable[bool]]  # offers to save edited plans; False if the person backs out
