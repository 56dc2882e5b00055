"""Which paths a sandboxed command may write, may only read, or does not see."""

import functools
from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import Enum, auto
from pathlib import Path

from desktop_app.workspace.files.startup_files import start_up_paths
from desktop_app.workspace.files.symlinks import Route, exists, follow, is_file, is_folder
from desktop_app.workspace.sandbox.confinement import Confinement, SandboxError, real
from desktop_app.workspace.sandbox.filesystem import credentials, system, tool_settings
from desktop_app.workspace.sandbox.filesystem.git_entries import git_entries_of
from desktop_app.workspace.sandbox.filesystem.index_logins import login_stores
from desktop_app.workspace.sandbox.filesystem.installations import is_common
from desktop_app.workspace.sandbox.filesystem.object_stores import stores_holding
from desktop_app.workspace.sandbox.filesystem.toolchains import toolchain_routes


class Access(Enum):
    WRITE = auto()
    READ = auto()
    NONE = auto()


@dataclass(frozen=True, slots=True)
class PreparedConfinement:
    """A confinement with its own folders made and resolved, and the `.git` entries to guard in its workspace."""

    confinement: Confinement
    git_entries: tuple[Path, ...]

    @classmethod
    def prepare(cls, asked: Confinement) -> "PreparedConfinement":
        for folder in (asked.temporary, asked.cache):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        confinement = replace(
            asked, writable=real(asked.writable), temporary=real(asked.temporary), cache=real(asked.cache)
        )
        hidden = set(map(real, asked.hidden))
        if confinement.writable in hidden:
            raise SandboxError(f"the workspace {asked.writable} is Retinue's own folder, so choose another")
        if any(map(confinement.writable.is_relative_to, map(real, asked.visibility.unreadable))) and not any(
            map(confinement.writable.is_relative_to, hidden)
        ):
            raise SandboxError(f"the workspace {asked.writable} is unreadable, so take it out of that setting")
        skipped = {*hidden, confinement.temporary, confinement.cache, *start_up_paths(confinement.writable)}
        is_copy = asked.visibility.checkout is not None
        return cls(confinement, git_entries_of(confinement.writable).guarded(skipped, is_copy=is_copy))

    @property
    def hidden_as_named(self) -> tuple[Path, ...]:
        return (*self.confinement.hidden, *self.confinement.visibility.unreadable)


class Layout:
    """One command's access rules. Each covers its path down to the next rule, and what none covers is hidden.

    `shared` are the folders in which the host's programs keep their sockets and temporary files.
    """

    def __init__(
        self, prepared: PreparedConfinement, search_path: str, shared: Iterable[Path], sockets: Iterable[Path] = ()
    ) -> None:
        confinement = prepared.confinement
        self._confinement = confinement
        self._own = (confinement.writable, confinement.cache, *map(real, confinement.also_writable))
        self.rules: dict[Path, Access] = {}
        self.links: dict[Path, str] = {}  # those that lead to what is shown, and would be hidden themselves
        self.censored: dict[Path, bytes] = {}

        checkout = [real(confinement.visibility.checkout)] if confinement.visibility.checkout else []
        self._retinues = {*map(real, confinement.hidden), confinement.temporary}
        self._unreadable = set(map(real, confinement.visibility.unreadable))
        logins = login_stores() if confinement.index_logins else []
        stores = set(_existing(credentials.credential_stores())) - set(_existing(logins))
        self._private = {*self._retinues, *self._unreadable, *stores}
        self._closed = {*shared, *checkout, *_existing([Path.home()])} - {Path("/")}

        self.rules |= dict.fromkeys(self._closed, Access.NONE)
        self._show(map(follow, system.system_paths()))
        self._hide(_existing(system.private_parts()))
        toolchains = toolchain_routes(search_path, [*self._own, *checkout])
        self._show(toolchains)
        git_settings = tool_settings.users_git_settings()
        index_settings = tool_settings.index_settings({route.target for route in toolchains})
        self._show_settings([*git_settings, *index_settings], checkout)
        self._show(map(follow, logins))
        self._show_chosen()
        git_entries = self._open_workspace(prepared, toolchains)
        self._hide({*self._private, *sockets} - self._chosen - set(map(real, confinement.sockets)))
        repositories = [(confinement.writable, real(path)) for path in confinement.read_only]
        repositories += [(entry.parent, entry) for entry in git_entries]
        holding = stores_holding(sorted(self._unreadable), repositories, confinement.temporary)
        self.history = set(_existing(holding)) - self._chosen
        self._hide(self.history)

        git_settings += tool_settings.repository_settings([*confinement.read_only, *git_entries])
        self._censor(git_settings)
        if not confinement.index_logins:
            self._censor(index_settings)
        self.censored_indexes = self.censored.keys() & _existing(index_settings)
        self.links = {link: text for link, text in self.links.items() if self.access(link) is Access.NONE}

    def access(self, path: Path) -> Access:
        return next((self.rules[place] for place in _with_parents(path) if place in self.rules), Access.NONE)

    def is_private(self, path: Path) -> bool:
        """Tell whether the path is, or lies in, a credential store, Retinue's data or something `unreadable`."""
        return not (self._private.isdisjoint(_with_parents(path)) and self.history.isdisjoint(_with_parents(path)))

    def folders_leading_to_rules(self, top: Path) -> list[Path]:
        """List the folders between `top` and its rules, deepest first. Renaming one would free a guarded path."""
        folders: set[Path] = set()
        for path in (*self.rules, *self.censored, *self.links):
            parents = list(path.parents)
            if top in parents:
                between = parents[: parents.index(top)]
                if self.rules.keys().isdisjoint(between):
                    folders.update(between)
        return sorted(folders, reverse=True)

    def _show(self, routes: Iterable[Route]) -> None:
        """Show what a build needs, which never uncovers what is private or a whole folder that is closed."""
        for route in sorted(set(routes), key=lambda route: route.target):
            path = route.target
            if path not in self._closed and self._private.isdisjoint(_with_parents(path)):
                self._read(route)

    def _read(self, route: Route) -> None:
        if is_folder(route.target) or is_file(route.target):  # not PIP_CONFIG_FILE=/dev/null
            self.links.update(route.links)
            if self.access(route.target) is Access.NONE:
                self.rules[route.target] = Access.READ

    def _show_settings(self, files: list[Path], checkout: list[Path]) -> None:
        """Show settings files and the paths that they name, unless an agent could have written the file."""
        changeable = [top for top in (*self._own, *checkout) if not start_up_paths(top)]
        routes = [route for route in map(follow, files) if not route.has_link_in(changeable)]
        named = list(tool_settings.named_in_variables())
        for route in routes:
            if not any(map(route.target.is_relative_to, changeable)):
                named += tool_settings.named_in(route.target)
        routes += [route for route in map(follow, named) if not route.has_link_in(changeable)]
        self._show(route for route in routes if not is_common(route.target))

    def _show_chosen(self) -> None:
        """Show what a person or Retinue named, even inside what is hidden. No agent's link is followed."""
        confinement = self._confinement
        self._chosen: set[Path] = set()
        for route in map(follow, confinement.visibility.readable):
            is_retinues = not self._retinues.isdisjoint(_with_parents(route.target))
            if is_retinues and not route.target.is_relative_to(confinement.writable):
                continue
            if not route.has_link_in(self._own) and route.target not in (*self._unreadable, *self._retinues):
                self._chosen.add(route.target)
                self.links.update(route.links)
        borrowed = [store for path in confinement.read_only for store in tool_settings.borrowed_objects(path)]
        for route in map(follow, (*confinement.read_only, *borrowed, *confinement.sockets)):
            self.links.update(route.links)
            if exists(route.target) and route.target not in self._private:
                self.rules[route.target] = Access.READ
        self.rules |= dict.fromkeys(_existing(self._chosen), Access.READ)

    def _open_workspace(self, prepared: PreparedConfinement, toolchains: list[Route]) -> list[Path]:
        """Make the owner's folders writable but for what is guarded in them, and return the `.git` entries."""
        confinement = self._confinement
        top = confinement.writable
        lent = set(_existing(confinement.read_only)) - {top}
        for path in [path for path in self.rules if path.is_relative_to(top) and path not in lent]:
            if path not in self._chosen or self._private.isdisjoint(path.parents[: len(path.parts) - len(top.parts)]):
                del self.rules[path]
        self.rules |= dict.fromkeys(self._own, Access.WRITE)
        self.links.update(link for path in confinement.also_writable for link in follow(path).links)
        if confinement.reads_only:
            self.rules[top] = Access.READ
        start_up = start_up_paths(top)
        programs = [route.target for route in toolchains] if start_up else []
        git_entries = _existing(prepared.git_entries)
        for path in sorted({*git_entries, *_existing([*start_up, *programs])} - self._private):
            # One that leads elsewhere must not bring a hidden place into view.
            hidden_above = (above for above in path.parents if above in self._private and top in above.parents)
            if path != top and self.access(path) is Access.WRITE and not any(hidden_above):
                self.rules[path] = Access.READ
        return [entry for entry in git_entries if entry.is_relative_to(top)]

    def _hide(self, paths: Iterable[Path]) -> None:
        for path in sorted(paths):
            if path in self._own or self.access(path) is Access.NONE:
                continue
            if exists(path):
                self.rules[path] = Access.NONE
            elif path in self._retinues and self.access(path) is Access.WRITE:
                # Otherwise a command could create it, and it may be Retinue's settings.
                self.rules.setdefault(next(filter(exists, path.parents)), Access.READ)

    def _censor(self, settings: Iterable[Path]) -> None:
        for file in _existing(settings):
            if self.access(file) is not Access.NONE and (copy := credentials.censored_copy(file)) is not None:
                self.censored[file] = copy


@functools.lru_cache(maxsize=4096)
def _with_parents(path: Path) -> tuple[Path, ...]:
    return (path, *path.parents)


def _existing(paths: Iterable[Path]) -> list[Path]:
    return [real(path) for path in paths if exists(path)]
