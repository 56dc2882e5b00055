"""Reads how a program says that its turn has failed. The protocol has no form for that, so each has its own.

| Program | Says |
|---|---|
| Codex | That its thread's status is `systemError`, then the error as text, and then an ordinary end of the turn. |
| Claude Code | An error with an `errorKind`, and in an update before it, when a limit is reset. |
| Gemini CLI | An error whose code is its model server's HTTP status. |
"""

import re
import time
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from desktop_app.domain.statuses import Pause

_KINDS = {
    **dict.fromkeys(("usageLimitExceeded", "rateLimitExceeded", "rate_limit", "billing_error"), Pause.QUOTA),
    **dict.fromkeys(("serverOverloaded", "internalServerError", "server_error", "overloaded"), Pause.PROVIDER),
}
_STATUS = re.compile(r"(?:exceeded retry limit, last status:|unexpected status) (\d{3})")
_OUTAGE = re.compile(r"We.re currently experiencing high demand|Selected model is at capacity|stream disconnected")


@dataclass(slots=True)
class TurnSigns:
    """What a program has shown of trouble since it was prompted."""

    has_failed: bool = False
    words: str = ""  # that it gave as the reason
    retried: str = ""  # the error that it is trying to get past
    reset: float | None = None  # of a limit that it has reached, in epoch seconds

    def read(self, meta: Mapping[str, Any] | None) -> str:
        """Take in an update's `_meta`, and return what a person should hear of it."""
        match meta:
            case {"codex": {"threadStatus": {"type": "systemError"}}}:
                self.has_failed = True
            case {"codex": {"threadStatus": {"type": "active"}}}:
                self.has_failed = False
            case {"codex": {"error": {"willRetry": True, "message": str(message)} as error}}:
                self.retried = str(error.get("additionalDetails") or message)
                return f"It is trying again after an error: {self.retried}"
            case {"_claude/rateLimit": {"status": "rejected", "resetsAt": int(reset) | float(reset)}}:
                self.reset = reset if reset > time.time() else None  # or it would be asked again without end
        return ""

    @property
    def reason(self) -> str:
        return self.words.strip() or self.retried or "It gave no reason."

    @property
    def pause(self) -> Pause | None:
        if found := _STATUS.match(self.reason):
            return _pause_for_status(int(found[1]))
        return Pause.PROVIDER if self.retried or _OUTAGE.match(self.reason) else None


def pause_for(code: int, data: object) -> Pause | None:
    """Tell why the run should pause for an error, or return None if the fault is this agent's own."""
    match data:
        case {"codexErrorInfo": str(kind)} | {"errorKind": str(kind)}:
            return _KINDS.get(kind)
    return _pause_for_status(code)


def _pause_for_status(status: int) -> Pause | None:
    if status in (402, 429):
        return Pause.QUOTA
    return Pause.PROVIDER if 500 <= status < 600 else None
