"""An instant Chat Completions server, in a process of its own. It prints its address, and keeps a log of requests."""

import asyncio
import contextlib
import json
import random
import re
import socket
import subprocess
import sys
import time
import urllib.request
import uuid

from aiohttp import web

from tests.benchmarks.speed_parts.workload import CHUNKS, FILE, order

log = []


def _event(delta=None, finish=None, **fields):
    choices = [{"index": 0, "delta": delta or {}, "finish_reason": finish}] * ("usage" not in fields)
    chunk = {"id": "reply", "object": "chat.completion.chunk", "created": 0, "model": "instant", "choices": choices}
    return f"data: {json.dumps(chunk | fields)}\n\n".encode()


WORDS = [_event({"role": "assistant", "content": "Some "}), *[_event({"content": "words "})] * (CHUNKS - 1)]


def _call(wish, turn):
    if "children" in wish and turn == 0:
        prompt = f"Read {FILE}. {order(**wish['each'])}"
        names = (f"reader-{number}" for number in range(wish["children"]))
        return "run_agents", {"agents": [{"name": name, "role": "explorer", "prompt": prompt} for name in names]}
    if turn < wish.get("reads", 0):  # a later read differs from the first, or the agent would be told that it repeats
        return "read_file", {"path": FILE} | ({"offset": turn + 1, "limit": 1} if turn else {})
    return None


async def complete(request):
    content = await request.read()
    entry = {"began": time.time(), "bytes": len(content)}
    log.append(entry)
    messages = json.loads(content)["messages"]
    prompt = next(message["content"] for message in messages if message["role"] == "user")
    wish, _ = json.JSONDecoder().raw_decode(prompt, re.search("ORDER", prompt).end())
    call = _call(wish, sum(message["role"] == "assistant" for message in messages))
    chunks = WORDS
    if call:
        function = {"name": call[0], "arguments": json.dumps(call[1])}
        fragment = {"index": 0, "id": f"call_{uuid.uuid4().hex[:12]}", "type": "function", "function": function}
        chunks = [*WORDS[:-1], _event({"tool_calls": [fragment]})]
    usage = {
        "prompt_tokens": len(content) // 4,
        "completion_tokens": CHUNKS,
        "total_tokens": len(content) // 4 + CHUNKS,
    }
    response = web.StreamResponse(headers={"content-type": "text/event-stream"})
    try:
        await response.prepare(request)
        if wish.get("seconds"):
            await asyncio.sleep(wish["seconds"] + random.uniform(-1, 1) * wish.get("give_or_take", 0))
        for chunk in (*chunks, _event(finish="tool_calls" if call else "stop"), _event(usage=usage)):
            await response.write(chunk)
        await response.write_eof(b"data: [DONE]\n\n")
    finally:
        entry["ended"] = time.time()
    return response


async def give_log(request):
    response = web.json_response(log)
    if request.method == "DELETE":
        log.clear()
    return response


class Server:
    def __init__(self, url):
        self.url = url

    def requests(self, *, forget=False):
        request = urllib.request.Request(f"{self.url}/log", method="DELETE" if forget else "GET")
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as response:
            return json.load(response)


@contextlib.contextmanager
def serving():
    with subprocess.Popen([sys.executable, "-m", __name__], stdout=subprocess.PIPE, text=True) as process:
        try:
            yield Server(process.stdout.readline().strip())
        finally:
            process.kill()


if __name__ == "__main__":
    listener = socket.create_server(("127.0.0.1", 0), backlog=1024)
    app = web.Application(client_max_size=2**30)
    app.add_routes([web.post("/v1/chat/completions", complete), web.route("*", "/v1/log", give_log)])
    print(f"http://127.0.0.1:{listener.getsockname()[1]}/v1", flush=True)
    web.run_app(app, sock=listener, print=None, access_log=None, handler_cancellation=True)
