"""Which paths a sandboxed command may write, may only read, or does not see."""

import os
from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import Enum, auto
from pathlib import Path

from desktop_app.workspace.sandbox import credentials
from desktop_app.workspace.sandbox.confinement import Confinement, SandboxError, real

_MOST_FOLDERS_SEARCHED = 20_000
_NEVER_SEARCHED = {"node_modules", "site-packages", "__pycache__"}
_PROGRAM_FOLDERS = {"bin", "sbin", "shims", ".bin"}
_NEEDED_FILE_VARIABLES = (
    *credentials.INDEX_VARIABLES,
    *("SSL_CERT_FILE", "SSL_CERT_DIR", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE", "NODE_EXTRA_CA_CERTS", "PIP_CERT"),
)


class Access(Enum):
    WRITE = auto()
    READ = auto()
    NONE = auto()


@dataclass(frozen=True, slots=True)
class Site:
    """A confinement with its links resolved, and the `.git` entries that its workspace held at that time."""

    confinement: Confinement
    git_entries: tuple[Path, ...]

    @classmethod
    def prepare(cls, asked: Confinement) -> "Site":
        for folder in (asked.temporary, asked.cache):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        confinement = Confinement(
            writable=real(asked.writable),
            read_only=tuple(map(real, asked.read_only)),
            hidden=tuple(map(real, asked.hidden)),
            temporary=real(asked.temporary),
            cache=real(asked.cache),
            network=asked.network,
        )
        if confinement.writable in confinement.hidden:
            raise SandboxError(f"the workspace {asked.writable} is Retinue's own folder, so choose another")
        skipped = {*confinement.hidden, confinement.temporary, confinement.cache}
        return cls(confinement, tuple(_find_git_entries(confinement.writable, skipped)))

    def with_network(self, network: bool) -> "Site":
        return replace(self, confinement=replace(self.confinement, network=network))


class Layout:
    """A rule covers its path and all below it, down to the next rule. What no rule covers can be read.

    `shared` are the folders in which the host's programs keep their sockets and temporary files.
    """

    def __init__(self, site: Site, search_path: str, shared: Iterable[Path], sockets: Iterable[Path] = ()) -> None:
        confinement = site.confinement
        self.rules = dict.fromkeys(shared, Access.NONE)
        self.censored: dict[Path, bytes] = {}

        private = {*confinement.hidden, confinement.temporary, *sockets, *_existing(credentials.credential_stores())}
        for path in sorted(_needed_by_tools(search_path)):
            if path not in self.rules and self.access(path) is Access.NONE and private.isdisjoint(_lineage(path)):
                self.rules[path] = Access.READ
        self.rules |= dict.fromkeys(_existing(confinement.read_only), Access.READ)
        self.rules |= dict.fromkeys((confinement.writable, confinement.cache), Access.WRITE)
        for path in sorted(private):
            self._hide(path)
        # An entry that now leads elsewhere must not bring a hidden place into view.
        git_entries = [entry for entry in _existing(site.git_entries) if self.access(entry) is Access.WRITE]
        self.rules |= dict.fromkeys(git_entries, Access.READ)

        settings = list(credentials.git_settings([*confinement.read_only, *git_entries]))
        if not confinement.network:
            settings += credentials.index_settings()
        for file in _existing(settings):
            if self.access(file) is not Access.NONE and (copy := credentials.censored_copy(file)) is not None:
                self.censored[file] = copy

    def access(self, path: Path) -> Access:
        return next((self.rules[place] for place in _lineage(path) if place in self.rules), Access.READ)

    def folders_leading_to_rules(self, top: Path) -> list[Path]:
        """Deepest first. Renaming one of these would carry a guarded path away from its rule."""
        folders: set[Path] = set()
        for path in (*self.rules, *self.censored):
            if top in (parents := list(path.parents)):
                between = parents[: parents.index(top)]
                if self.rules.keys().isdisjoint(between):
                    folders.update(between)
        return sorted(folders, reverse=True)

    def _hide(self, path: Path) -> None:
        if path in self.rules or self.access(path) is Access.NONE:
            return
        if os.access(path, os.F_OK):
            self.rules[path] = Access.NONE
        elif self.access(path) is Access.WRITE:
            # Otherwise a command could create it, and it may be Retinue's settings.
            self.rules.setdefault(next(folder for folder in path.parents if folder.exists()), Access.READ)


def _lineage(path: Path) -> tuple[Path, ...]:
    return (path, *path.parents)


def _existing(paths: Iterable[Path]) -> list[Path]:
    return [real(path) for path in paths if os.access(path, os.F_OK)]


def _needed_by_tools(search_path: str) -> set[Path]:
    needed = [Path.home(), Path("/etc/resolv.conf"), *credentials.named_by(_NEEDED_FILE_VARIABLES)]
    for folder in filter(Path.is_absolute, map(Path, search_path.split(os.pathsep))):
        # A program's libraries lie beside its folder.
        needed += [folder, folder.parent] if folder.name in _PROGRAM_FOLDERS else [folder]
    return {path for path in _existing(needed) if path.is_dir() or path.is_file()}  # not PIP_CONFIG_FILE=/dev/null


def _find_git_entries(top: Path, skipped: set[Path]) -> list[Path]:
    """Nearest first and within a bound, since the workspace may be a whole home folder."""
    found, waiting = [], deque([str(top)])
    skipped_names = set(map(str, skipped))
    for _ in range(_MOST_FOLDERS_SEARCHED):
        if not waiting:
            break
        with suppress(OSError), os.scandir(waiting.popleft()) as entries:
            for entry in entries:
                if entry.name == ".git":
                    found.append(Path(entry.path))
                elif entry.is_dir(follow_symlinks=False) and not (
                    entry.name in _NEVER_SEARCHED or entry.path in skipped_names
                ):
                    waiting.append(entry.path)
    return found
