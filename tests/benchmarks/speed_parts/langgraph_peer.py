"""LangGraph with SQLite checkpoints.

For its speed: the SDK is called straight from the nodes, on aiohttp, with plain dicts for messages; checkpoints are
written behind the next step, which is its default; and each child is a thread of its own.
"""

import asyncio
import json
import operator
from typing import Annotated, TypedDict

import openai
from langgraph.checkpoint.sqlite.aio import AsyncSqliteSaver
from langgraph.graph import END, START, StateGraph

from tests.benchmarks.speed_parts import workload

url, prompt, path = workload.arguments()
client = openai.AsyncOpenAI(base_url=url, api_key="none", http_client=openai.DefaultAioHttpClient())
slots = asyncio.Semaphore(workload.LIMIT)


class State(TypedDict):
    messages: Annotated[list, operator.add]


def agent(tool, use, saver):
    async def ask(state):
        text, calls = [], []
        messages = [{"role": "system", "content": workload.INSTRUCTIONS}, *state["messages"]]
        stream = await client.chat.completions.create(
            model=workload.MODEL, messages=messages, tools=[tool], stream=True
        )
        async for chunk in stream:
            for choice in chunk.choices:
                text.append(choice.delta.content or "")
                calls += [call.to_dict() for call in choice.delta.tool_calls or ()]
        return {
            "messages": [{"role": "assistant", "content": "".join(text)} | ({"tool_calls": calls} if calls else {})]
        }

    async def act(state):
        calls = state["messages"][-1]["tool_calls"]
        results = [(call["id"], await use(**json.loads(call["function"]["arguments"]))) for call in calls]
        return {"messages": [{"role": "tool", "tool_call_id": key, "content": text} for key, text in results]}

    async def next_node(state):
        return "act" if "tool_calls" in state["messages"][-1] else END

    graph = StateGraph(State).add_node("ask", ask).add_node("act", act)
    graph.add_edge(START, "ask").add_conditional_edges("ask", next_node).add_edge("act", "ask")
    return graph.compile(checkpointer=saver)


async def run(graph, name, prompt):
    state = await graph.ainvoke(
        {"messages": [{"role": "user", "content": prompt}]}, {"configurable": {"thread_id": name}}
    )
    return state["messages"][-1]["content"]


async def main():
    async def read_file(path):
        return workload.read_file(path)

    async def child(asked):
        async with slots:
            return await run(reader, asked["name"], asked["prompt"])

    async def run_agents(agents):
        return "\n".join(await asyncio.gather(*map(child, agents)))

    async with AsyncSqliteSaver.from_conn_string(path) as saver, client:
        reader = agent(workload.READ_FILE, read_file, saver)
        await run(agent(workload.RUN_AGENTS, run_agents, saver), "parent", prompt)


asyncio.run(main())
