"""What a project tells the agents that work on it."""

from collections.abc import Collection
from pathlib import Path

from desktop_app.common.errors import RetinueError
from desktop_app.workspace.files.access import FileAccess
from desktop_app.workspace.files.reading import read_text

INSTRUCTIONS_LIMIT = 32_000  # characters, paid for in every request


def project_instructions(workspace: Path, unreadable: Collection[Path] = ()) -> str:
    for name in ("AGENTS.md", "CLAUDE.md"):
        try:
            text = read_text(FileAccess(workspace, unreadable), name)
        except RetinueError:
            continue
        if len(text) > INSTRUCTIONS_LIMIT:
            kept = text[:INSTRUCTIONS_LIMIT]
            line = kept.count("\n") + 1
            return f"{kept}\n[{name} is cut here. Read the rest with read_file, from offset={line}.]"
        if text.strip():
            return text
    return ""
