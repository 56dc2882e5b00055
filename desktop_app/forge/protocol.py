"""What a forge does, and how its program is run."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Any, ClassVar

from desktop_app.workspace.shipping import own_programs
from desktop_app.workspace.shipping.own_programs import RefusedError

LOG_LENGTH = 4000  # of a failed check's, from its end


class State(StrEnum):
    OPEN = "open"
    CLOSED = "closed"
    MERGED = "merged"


@dataclass(frozen=True, slots=True)
class PullRequest:
    url: str
    state: State
    body: str


@dataclass(frozen=True, slots=True)
class Proposal:
    branch: str
    base: str | None  # None is the repository's default branch
    title: str
    body: str
    draft: bool


@dataclass(frozen=True, slots=True)
class Feedback:
    """A failed check, or a comment that is not resolved."""

    key: str  # the same each time that it is read
    heading: str
    text: str
    from_outside: bool = False  # by someone who is no member of the project


@dataclass(frozen=True)
class Forge:
    """A forge's program, which finds the repository from the checkout's remotes, as it does for the person."""

    checkout: Path
    fork: str | None = None  # the path of the repository that is pushed to, if the checkout has several remotes

    program: ClassVar[str]
    variables: ClassVar[Mapping[str, str]]
    _LOGGED_OUT: ClassVar[tuple[str, ...]]

    def find(self, branch: str) -> list[PullRequest]:
        """List the pull requests from a branch, newest first."""
        raise NotImplementedError

    def create(self, proposal: Proposal) -> str:
        """Open a pull request, and return its address."""
        raise NotImplementedError

    def update(self, url: str, body: str, title: str | None, base: str | None) -> None:
        raise NotImplementedError

    def feedback(self, url: str) -> list[Feedback]:
        raise NotImplementedError

    def is_logged_in(self, host: str) -> bool:
        return not self._attempt("auth", "status", f"--hostname={host}").status

    def _attempt(self, *arguments: str, feed: str = "") -> own_programs.Ended:
        return own_programs.run([self.program, *arguments], self.checkout, feed, {"NO_COLOR": "1", **self.variables})

    def _run(self, *arguments: str, feed: str = "") -> str:
        ended = self._attempt(*arguments, feed=feed)
        if ended.status and any(sign in ended.errors for sign in self._LOGGED_OUT):
            advice = f"Run `{self.program} auth login`, then try again."
            raise RefusedError(f"{self.program} has no login for this repository. {advice} It said:\n{ended.complaint}")
        if ended.status:
            raise RefusedError(f"`{self.program} {' '.join(arguments[:2])}` failed:\n{ended.complaint}")
        return ended.output

    def _json(self, *arguments: str) -> Any:
        return json.loads(self._run(*arguments))

    def _address_in(self, output: str) -> str:
        addresses = [word for word in output.split() if word.startswith(("https://", "http://"))]
        if not addresses:
            raise RefusedError(f"{self.program} did not give the pull request's address. Try again, to look it up.")
        return addresses[-1]

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except (ValueError, LookupError, TypeError, AttributeError):
            raise RefusedError(f"The answer of {self.program} cannot be read. It may need an update.") from None
