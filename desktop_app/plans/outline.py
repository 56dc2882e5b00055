"""What a plan's text says to do, and in which order."""

from collections.abc import Sequence
from dataclasses import dataclass

from desktop_app.common.errors import RetinueError

_TEXTS_NAMED = 3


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
    last_line: int = 0  # its text covers the lines from `line` to this one


@dataclass(frozen=True, slots=True)
class Uncovered:
    """Text that looks like work and is in no step."""

    line: int
    last_line: int
    title: str  # its heading, or its first item

    @property
    def lines(self) -> str:
        return f"line {self.line}" if self.line == self.last_line else f"lines {self.line}-{self.last_line}"

    @property
    def warning(self) -> str:
        return f'"{self.title}" at {self.lines} looks like work, but is in no step.'


@dataclass(frozen=True, slots=True)
class Outline:
    title: str
    format: str
    steps: tuple[Step, ...]
    warnings: tuple[str, ...] = ()  # one for each uncovered text among them
    uncovered: tuple[Uncovered, ...] = ()


def left_out_in_words(texts: Sequence[Uncovered]) -> str:
    """Name a plan's uncovered texts in one sentence, which is empty if there are none."""
    named = [f'"{text.title}" ({text.lines})' for text in texts[:_TEXTS_NAMED]]
    named += [f"{len(texts) - _TEXTS_NAMED:,} more"] * (len(texts) > _TEXTS_NAMED)
    return f"Left out, since it looks like work but is in no step: {', '.join(named)}." if texts else ""
