"""What is known about whether a step's work is done."""

from dataclasses import dataclass
from enum import StrEnum


class VerificationState(StrEnum):
    PENDING = "pending"  # a verifier is at work; people and programs see it as unverified
    VERIFIED = "verified"
    REJECTED = "rejected"
    UNVERIFIED = "unverified"


class SignalKind(StrEnum):
    NO_CHANGE = "no_change"
    TESTS_REMOVED = "tests_removed"
    TESTS_SKIPPED = "tests_skipped"
    CHECK_CHANGED = "check_changed"
    STUB = "stub"
    NAMED_FILE_UNTOUCHED = "named_file_untouched"


@dataclass(frozen=True, slots=True)
class Signal:
    """A fact about a diff that is found with no model. It fails nothing by itself."""

    kind: SignalKind
    text: str  # one sentence, for the verifier and the person
    path: str | None = None
    line: int | None = None


@dataclass(frozen=True, slots=True)
class ChangedFile:
    path: str
    added: int
    removed: int


@dataclass(frozen=True, slots=True)
class Submission:
    """One state of an agent's work, with the facts that need no model."""

    reply_id: int  # of the final message, or 0 for a whole run
    claim: str
    base: str | None  # the commits between which the work lies, if the folder is recorded
    commit: str | None
    files: tuple[ChangedFile, ...]
    signals: tuple[Signal, ...]
