"""Implements the protocol's client side, which turns what a program sends into events."""

import asyncio
import contextlib
import dataclasses
import difflib
import json
import math
from collections.abc import Callable, Sequence
from typing import Any

from acp import schema
from pydantic import ValidationError

from desktop_app.acp.events import Action, Event, Notice, Permission, TextDelta, UsageReport
from desktop_app.acp.failures import TurnSigns
from desktop_app.domain.agents import Usage
from desktop_app.domain.messages import ResultStatus

_OUTCOMES = {"completed": ResultStatus.OK, "failed": ResultStatus.ERROR}
# "Always" comes last, since the program would keep it in its own settings, beyond this run.
_CHOICES = {True: ("allow_once", "allow_always"), False: ("reject_once",), None: ()}
_KEPT_OUTPUT = 100_000
_MOST_TOKENS = 10**12  # in one report, so that sums fit the database
_ToolCallUpdate = schema.ToolCallStart | schema.ToolCallProgress | schema.ToolCallUpdate

# The person's own messages are among them only to show that a replay goes on.
_UPDATES = (
    *("agent_message_chunk", "agent_thought_chunk", "user_message_chunk"),
    *("notice", "tool_call", "tool_call_update", "token_usage", "usage_update", "session_info_update"),
)


def is_wanted(message: dict[str, Any]) -> bool:
    """Tell whether to pass a message on. Programs add notifications of their own, which the package logs as errors."""
    match message:
        case {"id": _} | {"method": "$/cancel_request"}:
            return True
        case {"method": "session/update", "params": {"update": {"sessionUpdate": kind}}}:
            return kind in _UPDATES
    return False


class Listener:
    def __init__(self, emit: Callable[[Event], None]) -> None:
        self._emit = emit
        self._actions: dict[str, Action | None] = {}  # None once it has ended
        self.session_id: str | None = None  # None until it is prompted, so that replayed history is dropped
        self.updates = 0
        self.signs = TurnSigns()
        self._message_id: str | None = None
        self._replayed_totals: dict[str, schema.UsageUpdate] = {}  # the last, by conversation

    def follow(self, session_id: str) -> None:
        """Pass on this conversation's updates from now on, beginning with the totals that it was loaded with."""
        self.session_id = session_id
        self.signs = TurnSigns()
        if totals := self._replayed_totals.pop(session_id, None):
            self._emit_totals(totals, replayed=True)

    def take_answer(self, result: object) -> None:
        """Pass on the usage in the answer to a prompt. The protocol has dropped that field, but programs send it."""
        if isinstance(result, dict):
            with contextlib.suppress(ValidationError):
                self._emit(UsageReport(prompt=_tokens(schema.Usage.model_validate(result.get("usage")))))

    async def session_update(self, session_id: str, update: object, **extra: Any) -> None:
        self.updates += 1
        if session_id != self.session_id:
            if isinstance(update, schema.UsageUpdate):
                self._replayed_totals[session_id] = update
            return
        if warning := self.signs.read(getattr(update, "field_meta", None)):
            self._emit(Notice(warning))
        match update:
            case schema.AgentMessageChunk(message_id=None) if self.signs.has_failed:
                self.signs.words += _text(update.content)
            case schema.AgentMessageChunk():
                earlier = self._message_id
                self._message_id = update.message_id
                self._emit(TextDelta(text=("" if update.message_id == earlier else "\n\n") + _text(update.content)))
            case schema.SessionUpdateNotice():
                self._emit(Notice("\n".join(filter(None, [update.title, update.description]))))
            case schema.AgentThoughtChunk():
                self._emit(TextDelta(reasoning=_text(update.content)))
            case schema.SessionUpdateTokenUsage():
                self._emit(UsageReport(request=_tokens(update.usage)))
            case schema.UsageUpdate():
                self.signs.retried = ""  # its model has answered
                self._emit_totals(update)
            case schema.ToolCallStart():
                self._emit(self._merged(update))
            case schema.ToolCallProgress() if self._actions.get(update.tool_call_id, True) is not None:
                self._emit(self._merged(update))

    async def request_permission(
        self, session_id: str, tool_call: schema.ToolCallUpdate, options: list[schema.PermissionOption], **extra: Any
    ) -> schema.RequestPermissionResponse:
        answer: asyncio.Future[bool | None] = asyncio.get_running_loop().create_future()
        self._emit(Permission(self._merged(tool_call), answer))
        for kind in _CHOICES[await answer]:
            if option := next((option for option in options if option.kind == kind), None):
                chosen = schema.AllowedOutcome(option_id=option.option_id, outcome="selected")
                return schema.RequestPermissionResponse(outcome=chosen)
        return schema.RequestPermissionResponse(outcome=schema.DeniedOutcome(outcome="cancelled"))

    def _emit_totals(self, update: schema.UsageUpdate, *, replayed: bool = False) -> None:
        cost = update.cost
        dollars = None
        if cost is not None and cost.currency.upper() != "USD":
            unit = cost.currency[:20]
            self._emit(
                Notice(f"It gives its cost in {unit}, and max_cost is in USD, so its tokens are priced instead.")
            )
        elif cost is not None and math.isfinite(cost.amount) and cost.amount >= 0:
            dollars = cost.amount
        total = _tokens(update.cumulative_usage) if update.cumulative_usage else None
        self._emit(UsageReport(total=total, cost=dollars, context=min(update.used, _MOST_TOKENS), replayed=replayed))

    def _merged(self, update: _ToolCallUpdate) -> Action:
        """Merge an update, which holds only the fields that changed, into what is known of its tool call."""
        raw = update.raw_input
        known = self._actions.get(update.tool_call_id) or Action(update.tool_call_id)
        changes: dict[str, Any] = {
            "name": update.name,
            "kind": update.kind,
            "title": update.title,
            "arguments": raw if isinstance(raw, dict) or raw is None else {"input": raw},
            "paths": _paths(update),
            "output": _content(update.content or ()) or _printed(known, update) or _raw(update.raw_output),
            "outcome": _OUTCOMES.get(update.status or ""),
        }
        action = dataclasses.replace(known, **{name: value for name, value in changes.items() if value})
        self._actions[action.id] = None if action.outcome else action
        return action


def _tokens(usage: schema.Usage | schema.CumulativeUsage) -> Usage:
    """Work out the input from the total, since some programs leave cached tokens out of their own figure for it."""
    total = min(usage.total_tokens, _MOST_TOKENS)
    output = min(usage.output_tokens or 0, total)
    return Usage(total - output, output, min(usage.cached_read_tokens or 0, total - output))


def _paths(update: _ToolCallUpdate) -> tuple[str, ...]:
    edits = [part for part in update.content or () if isinstance(part, schema.FileEditToolCallContent)]
    return tuple(dict.fromkeys([*(place.path for place in update.locations or ()), *(edit.path for edit in edits)]))


def _text(block: object) -> str:
    match block:
        case schema.TextContentBlock():
            return block.text
        case schema.ResourceContentBlock():
            return block.uri
        case schema.EmbeddedResourceContentBlock(resource=schema.TextResourceContents() as resource):
            return resource.text
    return f"[{getattr(block, 'type', 'content')}]"


def _content(parts: Sequence[object]) -> str:
    lines: list[str] = []
    for part in parts:
        if isinstance(part, schema.ContentToolCallContent):
            lines.append(_text(part.content))
        elif isinstance(part, schema.FileEditToolCallContent):
            old = (part.old_text or "").splitlines()
            new = part.new_text.splitlines()
            lines += difflib.unified_diff(old, new, part.path, part.path, lineterm="")
    return "\n".join(lines)


def _printed(known: Action, update: _ToolCallUpdate) -> str:
    """Collect a command's output from the extension in which Codex sends it, piece by piece."""
    match (update.field_meta or {}).get("terminal_output_delta"):
        case {"data": str(piece)}:
            return (known.output + piece)[-_KEPT_OUTPUT:]
    return ""


def _raw(output: object) -> str:
    return output if isinstance(output, str) else json.dumps(output, ensure_ascii=False, indent=1) if output else ""
