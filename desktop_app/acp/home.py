"""A home of its own for a known program in the sandbox, with the user's login and a copy of their settings.

The real one holds conversations about other projects, and settings and hooks that run when the user starts the program.
"""

import os
import re
import shutil
import stat
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

_LARGEST_LOGIN = 1 << 20


@dataclass(frozen=True, slots=True)
class _Layout:
    variable: str  # moves the folder
    folder: str  # in the user's home folder
    logins: tuple[str, ...]
    settings: tuple[str, ...]
    beside: tuple[str, ...] = ()  # settings that lie next to the folder, unless the variable is set
    variable_names_parent: bool = False
    defaults: Mapping[str, str] = field(default_factory=dict)  # variables, for the sandbox
    saved_keys: tuple[str, ...] = ()  # variables whose key it writes to its login file


_LAYOUTS = {
    "codex": _Layout(
        "CODEX_HOME",
        ".codex",
        ("auth.json",),
        ("config.toml", "AGENTS.md", "prompts", "rules"),
        # Its own sandbox cannot always start inside Retinue's, and then each of its commands would fail.
        defaults={"INITIAL_AGENT_MODE": "agent-full-access"},
        saved_keys=("CODEX_API_KEY", "OPENAI_API_KEY"),
    ),
    "claude": _Layout(
        "CLAUDE_CONFIG_DIR",
        ".claude",
        (".credentials.json",),
        (".claude.json", "settings.json", "CLAUDE.md", "agents", "commands", "skills"),
        beside=(".claude.json",),
    ),
    "gemini": _Layout(
        "GEMINI_CLI_HOME",
        ".gemini",
        ("oauth_creds.json",),
        ("settings.json", "google_accounts.json", ".env", "GEMINI.md", "commands"),
        variable_names_parent=True,
    ),
}


class Home:
    @classmethod
    def for_program(cls, words: Sequence[str], variables: Mapping[str, str], place: Path) -> "Home | None":
        """Recognise a program by the first of `words` that names one. Its home will be under `place`."""
        parts = (part for word in words for part in re.findall("[a-z]+", Path(word).name.lower()))
        layout = next((_LAYOUTS[part] for part in parts if part in _LAYOUTS), None)
        return cls(layout, variables, place) if layout else None

    def __init__(self, layout: _Layout, variables: Mapping[str, str], place: Path) -> None:
        self.folder = place / layout.folder
        self.location = {layout.variable: str(place if layout.variable_names_parent else self.folder)}
        self.variables = {name: variables.get(name, value) for name, value in layout.defaults.items()} | self.location
        self.saved_keys = layout.saved_keys
        users = Path.home() / layout.folder
        if moved := variables.get(layout.variable):
            users = Path(moved).expanduser() / (layout.folder if layout.variable_names_parent else "")
        settings = [users / name for name in layout.settings]
        settings += [] if moved else [users.parent / name for name in layout.beside]
        self.logins = [users / name for name in layout.logins if (users / name).is_file()]
        self._own_logins = [self.folder / name for name in layout.logins if users / name not in self.logins]
        self.lent = [path for path in settings if path.is_dir()]
        self._copied = [path for path in settings if path.is_file()]

    def prepare(self) -> None:
        """Fill the folder. The program must not be running, since it could redirect these writes."""
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.keep_logins()
        for source in (*self.logins, *self.lent, *self._copied):
            target = self.folder / source.name
            if target.is_dir() and not target.is_symlink():
                shutil.rmtree(target)
            target.unlink(missing_ok=True)
            if source in self._copied:
                shutil.copyfile(source, target)
            else:
                target.symlink_to(source)

    def keep_logins(self) -> None:
        """Give the user a login that the program renewed by replacing the link, since the old one may be void.

        One that it made from a key in its environment is removed, so that the key is neither kept nor used once stale.
        """
        for login in self._own_logins:
            with suppress(OSError):
                login.unlink()
        for login in self.logins:
            renewed = self.folder / login.name
            with suppress(OSError):
                found = os.lstat(renewed)
                is_plain = stat.S_ISREG(found.st_mode) and 0 < found.st_size <= _LARGEST_LOGIN
                if is_plain and found.st_mtime_ns >= login.stat().st_mtime_ns:
                    login.write_bytes(renewed.read_bytes())
                    renewed.unlink()
