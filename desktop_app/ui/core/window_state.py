"""What the window remembers between starts, in a file of the data folder."""

import contextlib
from typing import Annotated

from pydantic import BaseModel, Field, ValidationError

from desktop_app.common import paths
from desktop_app.common.files import PRIVATE, write_atomically

Pixels = Annotated[int, Field(ge=0, le=100_000)]


class Panes(BaseModel):
    """The sizes and visibility of the panes. None leaves the choice to the size of the window."""

    sidebar_width: Pixels | None = None
    plan_width: Pixels | None = None
    timeline_height: Pixels | None = None
    sidebar: bool = True
    plan: bool = True
    timeline: bool | None = None


class WindowState(BaseModel):
    workspaces: list[str] = []  # those that a person chose, the latest first
    agent_id: str | None = None
    drafts: dict[str, str] = {}  # by agent ID
    geometry: str = ""
    side_by_side: bool = False  # in a review
    panes: Panes = Panes()

    @classmethod
    def load(cls) -> "WindowState":
        try:
            return cls.model_validate_json(paths.window_file().read_bytes())
        except (OSError, ValidationError):
            return cls()

    def save(self) -> None:
        with contextlib.suppress(OSError, ValueError):  # a convenience, which must never keep the window open
            write_atomically(paths.window_file(), self.model_dump_json(indent=2), mode=PRIVATE, sync=False)
