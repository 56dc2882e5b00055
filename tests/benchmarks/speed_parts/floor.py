"""The least that stores the same messages: asyncio, aiohttp and peewee, a commit for each, and no recovery."""

import asyncio
import json

import aiohttp
import peewee

from tests.benchmarks.speed_parts import workload

url, prompt, path = workload.arguments()
db = peewee.SqliteDatabase(path, pragmas={"journal_mode": "wal", "synchronous": "full"})
slots = asyncio.Semaphore(workload.LIMIT)


class Message(peewee.Model):
    agent = peewee.TextField(index=True)
    body = peewee.TextField()

    class Meta:
        database = db


async def ask(http, messages, tool):
    text, calls = [], []
    async with http.post(
        f"{url}/chat/completions", json={"model": workload.MODEL, "stream": True, "messages": messages, "tools": [tool]}
    ) as response:
        async for line in response.content:
            if line.startswith(b"data: {"):
                for choice in json.loads(line[6:])["choices"]:
                    text.append(choice["delta"].get("content", ""))
                    calls += choice["delta"].get("tool_calls", ())
    return {"role": "assistant", "content": "".join(text)} | ({"tool_calls": calls} if calls else {})


async def converse(http, name, prompt, tool):
    messages = [{"role": "system", "content": workload.INSTRUCTIONS}]

    def keep(message):
        Message.insert(agent=name, body=json.dumps(message)).execute()
        messages.append(message)
        return message

    keep({"role": "user", "content": prompt})
    while calls := keep(await ask(http, messages, tool)).get("tool_calls"):
        for call in calls:
            given = json.loads(call["function"]["arguments"])
            if tool is workload.READ_FILE:
                result = workload.read_file(given["path"])
            else:
                result = "\n".join(await asyncio.gather(*(child(http, each) for each in given["agents"])))
            keep({"role": "tool", "tool_call_id": call["id"], "content": result})
    return messages[-1]["content"]


async def child(http, asked):
    async with slots:
        return await converse(http, asked["name"], asked["prompt"], workload.READ_FILE)


async def main():
    db.create_tables([Message])
    async with aiohttp.ClientSession(read_bufsize=2**22) as http:
        await converse(http, "parent", prompt, workload.RUN_AGENTS)


asyncio.run(main())
