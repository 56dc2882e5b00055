"""What the engine asks of a model, whatever its wire format."""

import functools
import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, Protocol

from desktop_app.common.errors import RetinueError
from desktop_app.domain.agents import Usage
from desktop_app.domain.messages import Entry

LONGEST_REPLY = 8 * 2**20  # bytes of text, reasoning and calls


@dataclass(frozen=True)
class ToolSpec:
    name: str
    description: str
    parameters: dict[str, Any]  # a JSON Schema, with a plain object at the top

    @functools.cached_property
    def size(self) -> int:
        """The length of the name, description and schema, in characters."""
        return len(self.name) + len(self.description) + len(json.dumps(self.parameters))


@dataclass(frozen=True, slots=True)
class Request:
    model: str  # without the provider's prefix
    instructions: str
    history: Sequence[Entry]  # replies are the model's, results a tool's, and every other kind the user's
    tools: Sequence[ToolSpec]
    idle_timeout: float
    effort: str | None = None
    max_reply_tokens: int | None = None


@dataclass(frozen=True, slots=True)
class Response:
    reply: Entry
    usage: Usage
    usage_reported: bool = True  # False when the server gave no counts, and they are estimates
    cache_writes: int = 0  # input tokens that were written to the prompt cache, which has a price of its own
    seconds: float = 0
    warnings: tuple[str, ...] = ()  # for the person
    probes: "tuple[Response, ...]" = ()  # replies to the short requests that found a refused tool, which cost too


class ErrorKind(Enum):
    TRANSIENT = auto()  # a 5xx, or a silent, cut or garbled stream
    UNREACHABLE = auto()
    RATE_LIMIT = auto()
    QUOTA = auto()
    KEY = auto()
    CREDENTIALS = auto()  # a cloud's library, credentials, region or project is missing, or is refused
    ACCOUNT = auto()  # it is on hold, or may not be used from here
    OVERFLOW = auto()  # the request does not fit the context window
    REJECTED = auto()  # any other 4xx


class ProviderError(RetinueError):
    def __init__(
        self, kind: ErrorKind, message: str, *, retry_after: float | None = None, window: int | None = None
    ) -> None:
        super().__init__(message)
        self.kind = kind
        self.retry_after = retry_after
        self.window = window  # the context size in tokens, where an overflow error names it
        self.partial: Response | None = None  # a reply that had begun, and is charged for though it cannot be used
        self.probes: tuple[Response, ...] = ()  # as a Response's
        self.resets_at: float | None = None  # when a spent quota is renewed, in seconds since the epoch
        self.said = ""  # the server's whole error in lower case, to be searched and never shown


Listener = Callable[[str, str], None]  # gets each new piece of text and of reasoning


class Provider(Protocol):
    async def respond(self, request: Request, listener: Listener) -> Response:
        """Make one attempt. Return a whole reply, or raise ProviderError."""

    async def answers(self) -> bool:
        """Tell whether the endpoint can be reached, at no cost in tokens."""

    async def models(self) -> list[str]:
        """List the models that the endpoint offers, or raise ProviderError."""

    async def close(self) -> None: ...
