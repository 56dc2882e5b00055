"""Our side of the protocol: turns what a program sends into events."""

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

from desktop_app.acp.events import Action, Event, Permission, Remark, Spending, Words
from desktop_app.domain.agents import Usage
from desktop_app.domain.messages import ResultStatus

_OUTCOMES = {"completed": ResultStatus.OK, "failed": ResultStatus.ERROR}
# "Always" comes last, since the program would keep it in its own settings, beyond this run.
_CHOICES = {True: ("allow_once", "allow_always"), False: ("reject_once",), None: ()}
_KEPT_OUTPUT = 100_000
_MOST_TOKENS = 10**12  # in one report, so that sums fit the database
_News = schema.ToolCallStart | schema.ToolCallProgress | schema.ToolCallUpdate

# The person's own messages are among them only to show that a replay goes on.
_UPDATES = (
    *("agent_message_chunk", "agent_thought_chunk", "user_message_chunk"),
    *("notice", "tool_call", "tool_call_update", "token_usage", "usage_update"),
)


def is_wanted(message: dict[str, Any]) -> bool:
    """Programs add notifications of their own, and the protocol's package would log each as an error."""
    match message:
        case {"id": _} | {"method": "$/cancel_request"}:
            return True
        case {"method": "session/update", "params": {"update": {"sessionUpdate": kind}}}:
            return kind in _UPDATES
    return False


class Listener:
    def __init__(self, tell: Callable[[Event], None]) -> None:
        self._tell = tell
        self._actions: dict[str, Action | None] = {}  # None once it has ended
        self.session_id: str | None = None  # None until it is prompted, so that replayed history is dropped
        self.updates = 0
        self._message_id: str | None = None
        self._replayed_totals: dict[str, schema.UsageUpdate] = {}  # the last, by conversation

    def follow(self, session_id: str) -> None:
        """Pass on this conversation's updates from now on, beginning with the totals that it was loaded with."""
        self.session_id = session_id
        if totals := self._replayed_totals.pop(session_id, None):
            self._tell_totals(totals, replayed=True)

    def take_answer(self, result: object) -> None:
        """Pass on the usage in the answer to a prompt. The protocol has dropped that field, but programs send it."""
        if isinstance(result, dict):
            with contextlib.suppress(ValidationError):
                self._tell(Spending(prompt=_tokens(schema.Usage.model_validate(result.get("usage")))))

    async def session_update(self, session_id: str, update: object, **extra: Any) -> None:
        self.updates += 1
        if session_id != self.session_id:
            if isinstance(update, schema.UsageUpdate):
                self._replayed_totals[session_id] = update
            return
        match update:
            case schema.AgentMessageChunk():
                earlier = self._message_id
                self._message_id = update.message_id
                self._tell(Words(text=("" if update.message_id == earlier else "\n\n") + _text(update.content)))
            case schema.SessionUpdateNotice():
                self._tell(Remark("\n".join(filter(None, [update.title, update.description]))))
            case schema.AgentThoughtChunk():
                self._tell(Words(reasoning=_text(update.content)))
            case schema.SessionUpdateTokenUsage():
                self._tell(Spending(request=_tokens(update.usage)))
            case schema.UsageUpdate():
                self._tell_totals(update)
            case schema.ToolCallStart():
                self._tell(self._merged(update))
            case schema.ToolCallProgress() if self._actions.get(update.tool_call_id, True) is not None:
                self._tell(self._merged(update))

    async def request_permission(
        self, session_id: str, tool_call: schema.ToolCallUpdate, options: list[schema.PermissionOption], **extra: Any
    ) -> schema.RequestPermissionResponse:
        answer: asyncio.Future[bool | None] = asyncio.get_running_loop().create_future()
        self._tell(Permission(self._merged(tool_call), answer))
        for kind in _CHOICES[await answer]:
            if option := next((option for option in options if option.kind == kind), None):
                chosen = schema.AllowedOutcome(option_id=option.option_id, outcome="selected")
                return schema.RequestPermissionResponse(outcome=chosen)
        return schema.RequestPermissionResponse(outcome=schema.DeniedOutcome(outcome="cancelled"))

    def _tell_totals(self, update: schema.UsageUpdate, *, replayed: bool = False) -> None:
        cost = update.cost
        dollars = None
        if cost is not None and cost.currency.upper() != "USD":
            unit = cost.currency[:20]
            self._tell(
                Remark(f"It gives its cost in {unit}, and max_cost is in USD, so its tokens are priced instead.")
            )
        elif cost is not None and math.isfinite(cost.amount) and cost.amount >= 0:
            dollars = cost.amount
        total = _tokens(update.cumulative_usage) if update.cumulative_usage else None
        self._tell(Spending(total=total, cost=dollars, context=min(update.used, _MOST_TOKENS), replayed=replayed))

    def _merged(self, news: _News) -> Action:
        """An update holds only the fields that changed."""
        raw = news.raw_input
        known = self._actions.get(news.tool_call_id) or Action(news.tool_call_id)
        changes: dict[str, Any] = {
            "name": news.name,
            "kind": news.kind,
            "title": news.title,
            "arguments": raw if isinstance(raw, dict) or raw is None else {"input": raw},
            "paths": _paths(news),
            "output": _content(news.content or ()) or _printed(known, news) or _raw(news.raw_output),
            "outcome": _OUTCOMES.get(news.status or ""),
        }
        action = dataclasses.replace(known, **{name: value for name, value in changes.items() if value})
        self._actions[action.id] = None if action.outcome else action
        return action


def _tokens(usage: schema.Usage | schema.CumulativeUsage) -> Usage:
    """Work out the input from the total, since some programs leave cached tokens out of their own figure for it."""
    total = min(usage.total_tokens, _MOST_TOKENS)
    output = min(usage.output_tokens or 0, total)
    return Usage(total - output, output, min(usage.cached_read_tokens or 0, total - output))


def _paths(news: _News) -> tuple[str, ...]:
    edits = [part for part in news.content or () if isinstance(part, schema.FileEditToolCallContent)]
    return tuple(dict.fromkeys([*(place.path for place in news.locations or ()), *(edit.path for edit in edits)]))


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


def _printed(known: Action, news: _News) -> str:
    """Codex sends a command's output only in this extension, piece by piece."""
    match (news.field_meta or {}).get("terminal_output_delta"):
        case {"data": str(piece)}:
            return (known.output + piece)[-_KEPT_OUTPUT:]
    return ""


def _raw(output: object) -> str:
    return output if isinstance(output, str) else json.dumps(output, ensure_ascii=False, indent=1) if output else ""
