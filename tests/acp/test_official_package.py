"""The scripted program speaks the protocol by hand. This one is built on the official package."""

import sys

PROGRAM = """
import asyncio, acp
from acp import schema

class Agent:
    def on_connect(self, client):
        self.client = client

    async def initialize(self, **_):
        return acp.InitializeResponse(protocol_version=1)

    async def new_session(self, **_):
        return acp.NewSessionResponse(session_id="only")

    async def prompt(self, session_id, **_):
        answer = await self.client.request_permission(
            session_id=session_id,
            tool_call=schema.ToolCallUpdate(tool_call_id="look", kind="read"),
            options=[schema.PermissionOption(option_id="yes", name="Yes", kind="allow_once")],
        )
        await self.client.session_update(session_id, schema.ToolCallProgress(tool_call_id="look", status="completed"))
        text = schema.TextContentBlock(text=f"It said {answer.outcome.option_id}.")
        await self.client.session_update(session_id, schema.AgentMessageChunk(content=text))
        return {"stopReason": "end_turn"}

asyncio.run(acp.run_agent(Agent()))
"""


def test_a_program_on_the_official_package_is_answered_and_heard(rig, outside):
    (outside.folder / "program.py").write_text(PROGRAM)
    outside.configure(command=sys.executable, args=[str(outside.folder / "program.py")])
    assert rig.run().result == "It said yes."
