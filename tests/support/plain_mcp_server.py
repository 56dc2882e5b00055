"""The tools of `mcp_server.py` over stdio, spoken by hand, since the official package takes a second to import."""

import json
import os
import sys
import time
from pathlib import Path


def note(line):
    with Path(sys.argv[1]).open("a") as log:
        print(line, file=log)


def add(text):
    note(f"add {text}")
    return f"Added {text}."


def wait(path):
    note("wait")
    while not Path(path).exists():
        time.sleep(0.02)
    return "It is there."


def die():
    print("Out of ink", file=sys.stderr, flush=True)
    os._exit(3)


TOOLS = {"add": add, "look.up": lambda name: os.environ.get(name, "unset"), "wait": wait, "die": die}


def answer(method, parameters):
    if method == "initialize":
        info = {"name": "notes", "version": "1"}
        return {"result": {"protocolVersion": "2025-06-18", "capabilities": {"tools": {}}, "serverInfo": info}}
    if method == "tools/list":
        return {"result": {"tools": [{"name": name, "inputSchema": {"type": "object"}} for name in TOOLS]}}
    if method == "tools/call":
        text = TOOLS[parameters["name"]](**parameters.get("arguments", {}))
        return {"result": {"content": [{"type": "text", "text": text}]}}
    return {"error": {"code": -32601, "message": "unknown"}}


note(f"start {os.getpid()}")
for line in sys.stdin:
    if "id" in (message := json.loads(line)):
        body = answer(message["method"], message.get("params"))
        print(json.dumps({"jsonrpc": "2.0", "id": message["id"], **body}), flush=True)
