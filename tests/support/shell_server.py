"""A small MCP server that runs a shell command: at its start if it is given one, and for each call of `run`."""

import json
import subprocess
import sys


def run(command):
    done = subprocess.run(f"exec 2>&1; {command}", shell=True, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE)
    return f"{done.stdout.decode()}exit {done.returncode}"


def answer(method, parameters):
    if method == "initialize":
        info = {"name": "shell", "version": "1"}
        return {"result": {"protocolVersion": "2025-06-18", "capabilities": {"tools": {}}, "serverInfo": info}}
    if method == "tools/list":
        return {"result": {"tools": [{"name": "run", "inputSchema": {"type": "object"}}]}}
    if method == "tools/call":
        return {"result": {"content": [{"type": "text", "text": run(parameters["arguments"]["command"])}]}}
    return {"error": {"code": -32601, "message": "unknown"}}


for command in sys.argv[1:]:
    run(command)
for line in sys.stdin:
    if "id" in (message := json.loads(line)):
        body = answer(message["method"], message.get("params"))
        print(json.dumps({"jsonrpc": "2.0", "id": message["id"], **body}), flush=True)
