"""What a plan's text says to do, and in which order."""

from dataclasses import dataclass

from desktop_app.common.errors import RetinueError


class PlanError(RetinueError):
    pass


@dataclass(frozen=True, slots=True)
class Step:
    id: str
    title: str
    text: str  # the step's own source, whole
    line: int
    done: bool = False
    optional: bool = False
    after: tuple[str, ...] = ()
    section: str = ""  # the heading or group that it stands under
    introduction: str = ""  # what that section says before its first step


@dataclass(frozen=True, slots=True)
class Outline:
    title: str
    format: str
    steps: tuple[Step, ...]
    warnings: tuple[str, ...] = ()
