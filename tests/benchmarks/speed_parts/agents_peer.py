"""The OpenAI Agents SDK with SQLite sessions. For its speed: tracing is off, and one client on aiohttp is shared."""

import asyncio

import openai
from agents import Agent, OpenAIChatCompletionsModel, Runner, SQLiteSession, function_tool, set_tracing_disabled
from pydantic import BaseModel

from tests.benchmarks.speed_parts import workload

url, prompt, path = workload.arguments()
set_tracing_disabled(True)
client = openai.AsyncOpenAI(base_url=url, api_key="none", http_client=openai.DefaultAioHttpClient())
model = OpenAIChatCompletionsModel(workload.MODEL, client)
slots = asyncio.Semaphore(workload.LIMIT)


class Asked(BaseModel):
    name: str
    role: str
    prompt: str


@function_tool
async def read_file(path: str) -> str:
    """Read a text file."""
    return workload.read_file(path)


@function_tool
async def run_agents(agents: list[Asked]) -> str:
    """Launch subagents."""
    return "\n".join(await asyncio.gather(*map(child, agents)))


reader = Agent("reader", instructions=workload.INSTRUCTIONS, model=model, tools=[read_file])
parent = Agent("parent", instructions=workload.INSTRUCTIONS, model=model, tools=[run_agents])


async def run(agent, name, prompt):
    session = SQLiteSession(name, path)
    result = Runner.run_streamed(agent, prompt, session=session)
    async for _ in result.stream_events():
        pass
    session.close()
    return result.final_output


async def child(asked):
    async with slots:
        return await run(reader, asked.name, asked.prompt)


async def main():
    async with client:
        await run(parent, "parent", prompt)


asyncio.run(main())
