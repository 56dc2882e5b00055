"""An agent program that plays a script in place of a model.

It speaks the protocol by hand, since the official package takes a second to import.
Run as `python acp_agent.py FOLDER`. FOLDER/script.json maps an agent's name (`@name` in its task) to a list of steps
for each prompt that it gets, in any conversation. Past the script it says "<name> done". What it hears goes to
FOLDER/heard.jsonl.
"""

import asyncio
import itertools
import json
import os
import re
import sys
import uuid
from pathlib import Path

FOLDER = Path(sys.argv[1])
SCRIPT = json.loads((FOLDER / "script.json").read_text())
OPTIONS = [
    {"optionId": kind, "name": kind, "kind": kind}
    for kind in ("allow_always", "allow_once", "reject_always", "reject_once")
]


def note(what, **facts):
    with (FOLDER / "heard.jsonl").open("a") as log:
        log.write(json.dumps({"what": what, "pid": os.getpid(), **facts}) + "\n")


def block(text):
    return {"type": "text", "text": text}


def earlier_prompts():
    lines = map(json.loads, (FOLDER / "heard.jsonl").read_text().splitlines())
    return [line for line in lines if line["what"] == "prompt"]


def transmit(**message):
    sys.stdout.write(json.dumps({"jsonrpc": "2.0", **message}) + "\n")
    sys.stdout.flush()


class RequestError(Exception):
    """Its arguments are the code, the message and any data."""


class Agent:
    async def serve(self):
        self.numbers, self.awaited = itertools.count(), {}
        lines, tasks = asyncio.StreamReader(1 << 24), []
        await asyncio.get_running_loop().connect_read_pipe(lambda: asyncio.StreamReaderProtocol(lines), sys.stdin)
        async for line in lines:
            message = json.loads(line)
            if "method" not in message:
                if not (answer := self.awaited.pop(message["id"])).done():
                    answer.set_result(message["result"])
            elif "id" in message:
                tasks.append(asyncio.create_task(self.respond(message)))
            elif message["method"] == "session/cancel":
                self.turn.cancel()

    async def respond(self, request):
        method = getattr(self, request["method"].replace("/", "_"))
        try:
            transmit(id=request["id"], result=await method(request["params"]))
        except RequestError as error:
            transmit(id=request["id"], error=dict(zip(("code", "message", "data"), error.args, strict=False)))
        except Exception as error:
            transmit(id=request["id"], error={"code": -32603, "message": repr(error)})

    async def initialize(self, _):
        abilities = {
            "loadSession": SCRIPT["continues"] == "load",
            "sessionCapabilities": {"resume": {}} if SCRIPT["continues"] == "resume" else {},
            "promptCapabilities": {"image": "TAKES_IMAGES" in os.environ},
        }
        logins = [
            {"id": "login", "name": "Log in", "description": "Run `scripted login`"},
            {"id": "api-key", "name": "Key"},
        ]
        return {"protocolVersion": 1, "agentCapabilities": abilities, "authMethods": logins}

    async def authenticate(self, request):
        note("authenticate", method=request["methodId"])
        SCRIPT["logged_out"] = False
        return {}

    async def session_new(self, request):
        if SCRIPT["logged_out"]:
            raise RequestError(-32000, "Authentication required")
        self.open("new", uuid.uuid4().hex, request)
        return {"sessionId": self.session}

    async def session_load(self, request):
        self.open("load", request["sessionId"], request)
        await self.play([["say", "replayed history"], *SCRIPT["replay"]])
        return {}

    async def session_resume(self, request):
        if SCRIPT["forgets"]:
            raise RequestError(-32002, "No such conversation")
        self.open("resume", request["sessionId"], request)
        return {}

    def open(self, how, session, request):
        self.session, self.cwd, self.servers = session, Path(request["cwd"]), request["mcpServers"]
        note(how, session=session, cwd=request["cwd"])

    async def session_prompt(self, request):
        session_id, text, earlier = request["sessionId"], request["prompt"][0]["text"], earlier_prompts()
        name = next((line["agent"] for line in earlier if line["session"] == session_id), None)
        name = name or re.search(r"@(\w+)", text)[1]
        note("prompt", agent=name, session=session_id, text=text, cwd=str(self.cwd), images=request["prompt"][1:])
        turns = SCRIPT["agents"].get(name, [])[sum(line["agent"] == name for line in earlier) :]
        self.turn = asyncio.create_task(self.play(turns[0] if turns else [["say", f"{name} done"]]))
        await asyncio.wait([self.turn])
        reason = "cancelled" if self.turn.cancelled() else self.turn.result()
        return {"stopReason": reason, "usage": vars(self).pop("usage", None)}

    async def play(self, steps):
        for verb, *arguments in steps:
            if verb == "stop":
                return arguments[0]
            await getattr(self, verb)(*arguments)
        return "end_turn"

    async def send(self, kind, fields):
        transmit(
            method="session/update", params={"sessionId": self.session, "update": {"sessionUpdate": kind, **fields}}
        )

    async def say(self, text):
        for piece in re.findall(r"\S+\s*", text):
            await self.send("agent_message_chunk", {"content": block(piece)})

    async def think(self, text):
        await self.send("agent_thought_chunk", {"content": block(text)})

    async def wait(self, name="never"):
        while not (FOLDER / name).exists():
            await asyncio.sleep(0.02)

    async def begin(self, call, kind="other", arguments=None):
        fields = {"toolCallId": call, "title": call, "kind": kind, "status": "pending", "rawInput": arguments}
        await self.send("tool_call", fields)

    async def end(self, call, output="", status="completed"):
        content = [{"type": "content", "content": block(output)}]
        await self.send("tool_call_update", {"toolCallId": call, "status": status, "content": content})

    async def is_allowed(self, call, **fields):
        number = next(self.numbers)
        answer = self.awaited[number] = asyncio.Future()
        question = {"sessionId": self.session, "toolCall": {"toolCallId": call, **fields}, "options": OPTIONS}
        transmit(id=number, method="session/request_permission", params=question)
        option = (await answer)["outcome"].get("optionId")
        note("answer", option=option)
        if option != "allow_once":
            await self.end(call, "refused", "failed")
        return option == "allow_once"

    async def run(self, command, asks=False):
        await self.begin(call := uuid.uuid4().hex, "execute", {"command": command})
        if not asks or await self.is_allowed(call):
            with (FOLDER / f"{call}.out").open("w+") as output:
                shell = await asyncio.create_subprocess_shell(command, cwd=self.cwd, stdout=output, stderr=output)
                await shell.wait()
            await self.end(call, Path(output.name).read_text(), "failed" if shell.returncode else "completed")

    async def write(self, path, content):
        await self.begin(call := uuid.uuid4().hex, "edit")
        edit = {"type": "diff", "path": path, "newText": content}
        if await self.is_allowed(call, title=f"Write {path}", content=[edit]):
            (self.cwd / path).write_text(content)
            await self.end(call)

    async def use(self, tool, arguments):
        import mcp

        await self.begin(call := f"mcp__retinue__{tool}", arguments=arguments)
        if await self.is_allowed(call):
            (server,) = self.servers
            program = mcp.StdioServerParameters(command=server["command"], args=server["args"])
            async with mcp.Client(program) as client:
                note("tools", names=[tool.name for tool in (await client.list_tools()).tools])
                result = await client.call_tool(tool, arguments)
                await self.end(call, result.content[0].text, "failed" if result.is_error else "completed")

    async def answer(self, usage):
        """Puts this in its answer to the prompt, as programs do that were written when the protocol had that field."""
        self.usage = usage

    async def refuse(self, *error):
        raise RequestError(*error)

    async def crash(self, complaint):
        print(complaint, file=sys.stderr, flush=True)
        os._exit(3)

    async def babble(self, line, times):
        os.write(1, f"{line}\n".encode() * times)


asyncio.run(Agent().serve())
