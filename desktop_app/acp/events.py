"""What an outside program does, in Retinue's terms. Nothing here needs the protocol's package."""

import asyncio
from dataclasses import dataclass, field, replace
from typing import Any

from desktop_app.common.errors import RetinueError
from desktop_app.domain.agents import Usage
from desktop_app.domain.messages import ResultStatus
from desktop_app.domain.statuses import Pause

SERVER_NAME = "retinue"  # of the MCP server that lends it our tools


class ProgramError(RetinueError):
    """The program cannot go on."""


class RefusalError(ProgramError):
    """The program answered a request with an error, and may still take another."""


class LoginError(ProgramError):
    """The program has no login, or one that its provider no longer takes."""


class OutageError(ProgramError):
    """The program's turn has ended for a cause that would end any other agent's too, such as a usage limit."""

    def __init__(self, message: str, pause: Pause, until: float | None = None) -> None:
        super().__init__(message)
        self.pause = pause
        self.until = until


@dataclass(frozen=True, slots=True)
class TextDelta:
    text: str = ""
    reasoning: str = ""


@dataclass(frozen=True, slots=True)
class Notice:
    """A notice from the program itself to the person, which is no part of its answer."""

    text: str


@dataclass(frozen=True, slots=True)
class Action:
    """All that is known so far about one of the program's own tool calls."""

    id: str
    name: str = ""
    kind: str = "other"
    title: str = ""
    arguments: dict[str, Any] = field(default_factory=dict)
    paths: tuple[str, ...] = ()
    output: str = ""
    outcome: ResultStatus | None = None

    def ended(self, output: str, outcome: ResultStatus) -> "Action":
        return replace(self, output=output, outcome=outcome)


@dataclass(frozen=True, slots=True)
class Permission:
    action: Action
    answer: asyncio.Future[bool | None]  # None withdraws the question, since the turn is being stopped


@dataclass(frozen=True, slots=True)
class ToolUse:
    """A call to one of our tools."""

    name: str
    arguments: str
    answer: asyncio.Future[tuple[str, ResultStatus]]


@dataclass(frozen=True, slots=True)
class UsageReport:
    """What a program says that it has used. Programs differ in which of these they give, and may give several."""

    request: Usage | None = None  # by one request to its model
    prompt: Usage | None = None  # since it was prompted
    total: Usage | None = None  # by the conversation, since the program last reset its count
    cost: float | None = None  # likewise, in USD
    context: int | None = None  # the tokens that the conversation now holds
    replayed: bool = False  # it was said before the prompt


@dataclass(frozen=True, slots=True)
class TurnEnd:
    reason: str  # the protocol's stop reason


Event = TextDelta | Notice | Action | Permission | ToolUse | UsageReport | TurnEnd | ProgramError
