"""What a tool declares, and what it may hand back to the engine."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Generic, Protocol, TypeVar

from pydantic import BaseModel

from desktop_app.domain.agents import Child
from desktop_app.domain.asks import Rights
from desktop_app.domain.messages import Image
from desktop_app.workspace.files.access import FileAccess
from desktop_app.workspace.process.commands import CommandResult

if TYPE_CHECKING:
    from desktop_app.workspace.web.fetching import Page

RESULT_LIMIT = 20_000  # characters of one result that reach the model
_Result = TypeVar("_Result")


class Context(Protocol):
    """What the engine lends to a tool for one call."""

    @property
    def agent_id(self) -> str: ...

    @property
    def workspace(self) -> Path:
        """The agent's own files, which may be a worktree."""

    @property
    def project(self) -> Path:
        """The folder that the person chose."""

    async def files(self) -> FileAccess:
        """Work out which part of the workspace the file tools may touch."""

    async def with_files(self, work: Callable[[FileAccess], _Result]) -> _Result:
        """Do so, and then some blocking work on them, in one trip to a thread."""

    async def reach(self, path: str) -> None:
        """Check a path out, if a sparse worktree lacks it."""

    async def missing(self) -> str:
        """Say what a sparse worktree lacks. Any other gives no text."""

    async def note_written(self, file: Path) -> None:
        """Note that a file tool is about to write this file, which makes it work whatever its name."""

    async def ignored_instructions(self, path: str) -> FileAccess | None:
        """Give access to the user's own folder, if the path names a skill, rule or plan document that git ignores."""

    async def run_command(self, command: str, timeout: float, rights: Rights | None) -> CommandResult: ...

    async def read_diff(self, agent_id: str | None, path: str | None) -> str: ...

    async def fetch_page(self, url: str) -> "Page":
        """Get a URL through the proxy, under the run's rules."""

    async def fetch_plans(self, ids: Sequence[str]) -> None: ...


@dataclass(frozen=True, slots=True)
class Content:
    """A result with images beside its text."""

    text: str
    images: tuple[Image, ...] = ()


@dataclass(frozen=True, slots=True)
class Stored:
    """A change to the database, made in the same transaction as its result and so exactly once."""

    change: Callable[[], str]


@dataclass(frozen=True, slots=True)
class LaunchRequest:
    children: tuple[Child, ...]  # an empty role means that the call named none
    plan_id: str | None = None
    fail_fast: bool = False
    detached: bool = False


@dataclass(frozen=True, slots=True)
class WaitRequest:
    agent_ids: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Question:
    text: str
    options: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Surrender:
    reason: str


@dataclass(frozen=True, slots=True)
class Approval:
    command: str
    rights: Rights | None  # what it asks for beyond the sandbox
    prefix: str  # what allowing it for the whole run covers


Answer = str | Content | Stored | LaunchRequest | WaitRequest | Question | Surrender
Arguments = TypeVar("Arguments", bound=BaseModel)


@dataclass(frozen=True, slots=True)
class Tool(Generic[Arguments]):
    """`run` raises RetinueError to give the model an error."""

    name: str
    description: str
    arguments: type[Arguments]
    run: Callable[[Context, Arguments], Awaitable[Answer]]
    repeatable: bool  # False for a side effect, which is never run again after a crash
    approval: Callable[[Arguments], Approval] | None = None
    concurrent: bool = False  # a read that may run beside its neighbours in a reply
