"""What the store needs of a database, beyond what peewee offers."""

from collections.abc import Callable, Sequence
from contextvars import ContextVar
from pathlib import Path
from typing import Any, Protocol, TypeVar

Result = TypeVar("Result")
# The life of the engine whose task this is. Once a cluster has given that engine up, the task's writes are refused.
writing_for: ContextVar[str | None] = ContextVar("writing_for", default=None)


class Backend(Protocol):
    address: str  # with no password
    shared: bool  # by the machines of a cluster
    machine: str  # how its rows name this machine; empty in a file, so that the data folder can be moved
    folder: Path  # for this machine's files that belong to this database
    patient: bool  # an engine holds paid work in memory, so it waits where a client gives up

    @property
    def outage(self) -> str | None:
        """The reason why it cannot be reached just now."""

    def in_transaction(self) -> bool: ...

    def write(self, work: Callable[[], Result], *, synced: bool) -> Result:
        """Run `work` as one transaction, while no other writes. It takes effect once, though it may be called again."""

    def read(self, work: Callable[[], Result], *, consistent: bool) -> Result: ...

    def execute_plain(self, statement: str, values: Sequence[Any]) -> Any:
        """Execute a statement that has a question mark for each value."""

    def execute_each(self, statement: str, rows: Sequence[Sequence[Any]]) -> None: ...

    def insert_row(self, statement: str, values: Sequence[Any]) -> int:
        """Execute an INSERT, and return the new row's ID."""

    def state(self) -> object:
        """Return a value that differs once anyone may have committed."""

    def now(self) -> float: ...

    def flush(self) -> None:
        """Bring the transactions that were not synced to the disk."""

    def verify(self) -> None: ...

    def close(self) -> bool:
        """Close this thread's connection."""

    def shut(self) -> None:
        """Close this thread's connection, and whatever the threads share."""
