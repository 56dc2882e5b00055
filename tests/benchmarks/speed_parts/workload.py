"""What every contender is asked to do. A prompt tells the server how to answer."""

import json
import sys
from pathlib import Path

LIMIT = 16
CHUNKS = 20
MODEL = "instant"
FILE = "notes.txt"
INSTRUCTIONS = "You answer a question by reading the project's files. Say what you found, briefly."


def _tool(name, description, **properties):
    parameters = {"type": "object", "properties": properties, "required": list(properties)}
    return {"type": "function", "function": {"name": name, "description": description, "parameters": parameters}}


READ_FILE = _tool("read_file", "Read a text file.", path={"type": "string"})
RUN_AGENTS = _tool("run_agents", "Launch subagents.", agents={"type": "array", "items": {"type": "object"}})


def order(**wishes):
    return f"ORDER{json.dumps(wishes)}"


def read_file(path):
    return Path(path).read_text()


def arguments():
    """A contender's: the server's address, the parent's prompt, and a database to make."""
    return sys.argv[1:4]
