"""Finds the programs that `setup` installs in a project's own folder."""

import os
import re
from pathlib import Path

_SCRIPTS = "Scripts" if os.name == "nt" else "bin"
_USUAL = (f".venv/{_SCRIPTS}", f"venv/{_SCRIPTS}", "node_modules/.bin", "vendor/bin", ".pixi/envs/default/bin")
_WORD = re.compile(r"[\w./-]+")


def program_folders(workspace: Path, setup: str | None) -> list[Path]:
    """List the folders to put first on a command's PATH.

    A folder that `setup` names counts too, as in `cd server && uv sync` or `python -m venv env`.
    """
    words = (word for word in _WORD.findall(setup or "") if not word.startswith("/") and ".." not in word)
    found = []
    for folder in filter(os.path.isdir, dict.fromkeys([workspace, *(workspace / word for word in words)])):
        is_environment = os.path.lexists(folder / "pyvenv.cfg") or os.path.lexists(folder / "conda-meta")
        found += [folder / _SCRIPTS] if is_environment else [folder / name for name in _USUAL]
    return [folder for folder in dict.fromkeys(found) if os.pathsep not in str(folder) and os.path.isdir(folder)]  # noqa: PTH112
