"""Finding the hidden paths that a command failed on."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from desktop_app.workspace.sandbox.confinement import Confinement, real
from desktop_app.workspace.sandbox.layout import Access, Layout, Site


@dataclass(frozen=True, slots=True)
class HiddenPath:
    path: Path
    allow: Path | None  # the folder or file to offer a person; None for what only the settings can open


def hidden_paths(command: str, output: str, confinement: Confinement, search_path: str) -> list[HiddenPath]:
    """List the paths in a failed command and its output that exist on the host and that the sandbox hides."""
    layout = Layout(Site.prepare(confinement), search_path, ())
    paths = dict.fromkeys(real(path) for path in _mentioned(f"{command}\n{output}") if os.access(path, os.F_OK))
    return [HiddenPath(path, None) for path in paths if layout.access(path) is Access.NONE]


def _mentioned(text: str) -> Iterator[Path]:
    return map(Path, re.findall(r"(?<![\w/.])/[^\s'\":;]+", text))
