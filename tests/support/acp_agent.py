"""An agent program on the protocol's official package, which plays a script in place of a model.

Run as `python acp_agent.py FOLDER`. FOLDER/script.json maps an agent's name (`@name` in its task) to a list of steps
for each prompt that it gets, in any conversation. Past the script it says "<name> done". What it hears goes to
FOLDER/heard.jsonl.
"""

import asyncio
import json
import os
import re
import sys
import uuid
from pathlib import Path

import acp
from acp import schema

FOLDER = Path(sys.argv[1])
SCRIPT = json.loads((FOLDER / "script.json").read_text())
OPTIONS = [
    schema.PermissionOption(option_id=kind, name=kind, kind=kind)
    for kind in ("allow_always", "allow_once", "reject_always", "reject_once")
]


def note(what, **facts):
    with (FOLDER / "heard.jsonl").open("a") as log:
        log.write(json.dumps({"what": what, "pid": os.getpid(), **facts}) + "\n")


def block(text):
    return schema.TextContentBlock(text=text)


def earlier_prompts():
    lines = map(json.loads, (FOLDER / "heard.jsonl").read_text().splitlines())
    return [line for line in lines if line["what"] == "prompt"]


class Agent:
    def on_connect(self, client):
        self.client = client

    async def initialize(self, protocol_version, **_):
        sessions = schema.SessionCapabilities(resume={}) if SCRIPT["continues"] == "resume" else None
        abilities = schema.AgentCapabilities(load_session=SCRIPT["continues"] == "load", session_capabilities=sessions)
        logins = [schema.AuthMethodAgent(id="login", name="Log in", description="Run `scripted login`")]
        return acp.InitializeResponse(protocol_version=1, agent_capabilities=abilities, auth_methods=logins)

    async def new_session(self, cwd, mcp_servers, **_):
        if SCRIPT["logged_out"]:
            raise acp.RequestError.auth_required()
        self.open("new", uuid.uuid4().hex, cwd, mcp_servers)
        return acp.NewSessionResponse(session_id=self.session)

    async def load_session(self, cwd, session_id, mcp_servers, **_):
        self.open("load", session_id, cwd, mcp_servers)
        await self.play([["say", "replayed history"], *SCRIPT["replay"]])
        return acp.LoadSessionResponse()

    async def resume_session(self, cwd, session_id, mcp_servers, **_):
        if SCRIPT["forgets"]:
            raise acp.RequestError(-32002, "No such conversation")
        self.open("resume", session_id, cwd, mcp_servers)
        return schema.ResumeSessionResponse()

    def open(self, how, session, cwd, servers):
        self.session, self.cwd, self.servers = session, Path(cwd), servers
        note(how, session=session, cwd=cwd)

    async def prompt(self, session_id, prompt, **_):
        text, earlier = prompt[0].text, earlier_prompts()
        name = next((line["agent"] for line in earlier if line["session"] == session_id), None)
        name = name or re.search(r"@(\w+)", text)[1]
        note("prompt", agent=name, session=session_id, text=text, cwd=str(self.cwd))
        turns = SCRIPT["agents"].get(name, [])[sum(line["agent"] == name for line in earlier) :]
        self.turn = asyncio.create_task(self.play(turns[0] if turns else [["say", f"{name} done"]]))
        await asyncio.wait([self.turn])
        reason = "cancelled" if self.turn.cancelled() else self.turn.result()
        return {"stopReason": reason, "usage": vars(self).pop("usage", None)}

    async def cancel(self, session_id, **_):
        self.turn.cancel()

    async def play(self, steps):
        for verb, *arguments in steps:
            if verb == "stop":
                return arguments[0]
            await getattr(self, verb)(*arguments)
        return "end_turn"

    async def update(self, update):
        await self.client.session_update(self.session, update)

    async def send(self, kind, fields):
        await self.update(getattr(schema, kind).model_validate(fields))

    async def say(self, text):
        for piece in re.findall(r"\S+\s*", text):
            await self.update(schema.AgentMessageChunk(content=block(piece)))

    async def think(self, text):
        await self.update(schema.AgentThoughtChunk(content=block(text)))

    async def wait(self, name="never"):
        while not (FOLDER / name).exists():
            await asyncio.sleep(0.02)

    async def begin(self, call, kind="other", arguments=None):
        await self.update(
            schema.ToolCallStart(tool_call_id=call, title=call, kind=kind, status="pending", raw_input=arguments)
        )

    async def end(self, call, output="", status="completed"):
        content = [schema.ContentToolCallContent(content=block(output))]
        await self.update(schema.ToolCallProgress(tool_call_id=call, status=status, content=content))

    async def is_allowed(self, call, **fields):
        answer = await self.client.request_permission(
            session_id=self.session, tool_call=schema.ToolCallUpdate(tool_call_id=call, **fields), options=OPTIONS
        )
        note("answer", option=(option := getattr(answer.outcome, "option_id", None)))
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
        edit = schema.FileEditToolCallContent(path=path, new_text=content)
        if await self.is_allowed(call, title=f"Write {path}", content=[edit]):
            (self.cwd / path).write_text(content)
            await self.end(call)

    async def use(self, tool, arguments):
        import mcp

        await self.begin(call := f"mcp__retinue__{tool}", arguments=arguments)
        if await self.is_allowed(call):
            (server,) = self.servers
            async with mcp.Client(mcp.StdioServerParameters(command=server.command, args=server.args)) as client:
                note("tools", names=[tool.name for tool in (await client.list_tools()).tools])
                result = await client.call_tool(tool, arguments)
                await self.end(call, result.content[0].text, "failed" if result.is_error else "completed")

    async def answer(self, usage):
        """Puts this in its answer to the prompt, as programs do that were written when the protocol had that field."""
        self.usage = usage

    async def crash(self, complaint):
        print(complaint, file=sys.stderr, flush=True)
        os._exit(3)

    async def babble(self, line, times):
        os.write(1, f"{line}\n".encode() * times)


asyncio.run(acp.run_agent(Agent(), use_unstable_protocol=True))
