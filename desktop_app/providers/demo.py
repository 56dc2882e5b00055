"""The demo's model: it plays replies from a script, at the pace of a quick real one."""

import asyncio
import json
import re
import tomllib
from typing import Any

from desktop_app.common.paths import RESOURCES
from desktop_app.domain.agents import Usage, new_id
from desktop_app.domain.messages import Call, Entry, EntryKind
from desktop_app.providers.protocol import Listener, Request, Response

SECONDS_PER_WORD = 0.05
_PLAN_ID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")


class DemoProvider:
    def __init__(self) -> None:
        self._script = tomllib.loads((RESOURCES / "demo" / "replies.toml").read_text(encoding="utf-8"))

    async def respond(self, request: Request, listener: Listener) -> Response:
        reply = self._next_reply(request)
        for word in re.findall(r"\s*\S+", reply["text"]):
            await asyncio.sleep(SECONDS_PER_WORD)
            listener(word, "")
        plan_id = next(iter(_PLAN_ID.findall(request.history[0].text)), "")
        calls = tuple(
            Call(new_id(), call["tool"], json.dumps(call["arguments"]).replace("$plan_id", plan_id))
            for call in reply.get("calls", ())
        )
        sent = len(request.instructions) + sum(len(entry.text) for entry in request.history)
        usage = Usage(sent // 4, len(json.dumps(reply)) // 4)
        return Response(Entry.reply(reply["text"], calls=calls), usage, usage_reported=False)

    def _next_reply(self, request: Request) -> dict[str, Any]:
        if any(tool.name == "verdict" for tool in request.tools):
            return self._verdict(request.history[0].text)
        turn = sum(entry.kind == EntryKind.REPLY for entry in request.history)
        for agent in self._script["agents"]:
            if agent["prompt_has"] in request.history[0].text.partition("\n")[0] and turn < len(agent["replies"]):
                reply: dict[str, Any] = agent["replies"][turn]
                # A script must not claim what a denied or failed call never showed.
                return reply if reply.get("needs", "") in request.history[-1].text else self._script["off_script"]
        unscripted: dict[str, Any] = self._script["unscripted"]
        return unscripted

    def _verdict(self, evidence: str) -> dict[str, Any]:
        verdict = next(each for each in self._script["verdicts"] if all(text in evidence for text in each["sees"]))
        findings = verdict.get("findings", [])
        arguments = {"accept": not findings, "findings": findings}
        return {"text": verdict["text"], "calls": [{"tool": "verdict", "arguments": arguments}]}

    async def answers(self) -> bool:
        return True

    async def models(self) -> list[str]:
        return []

    async def close(self) -> None:
        pass
