"""The files that a worktree leaves out, since the user's sparse checkout does.

Our own index and trees of a worktree hold only what is on its disk, so a file that is left out cannot look deleted.
"""

import functools
import json
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from desktop_app.workspace.git.plumbing import disk, index
from desktop_app.workspace.git.plumbing.index import Entry
from desktop_app.workspace.git.plumbing.location import Location
from desktop_app.workspace.git.plumbing.program import GitError, Program, split_names

MOST_AT_ONCE = 2000  # files; of a larger folder, only its own and the subfolder that is needed are checked out


@dataclass(frozen=True)
class Hidden:
    files: Mapping[str, Entry] = field(default_factory=dict)
    cone: frozenset[str] = frozenset()
    """The folders in which the user has files."""

    def without(self, names: Collection[str]) -> "Hidden":
        return Hidden({name: entry for name, entry in self.files.items() if name not in names}, self.cone)

    def needed_for(self, paths: Iterable[str]) -> set[str]:
        """Find the files to check out for work on these paths: the outermost folder around each that is not huge."""
        needed = set()
        for path in paths:
            for folder in (*(parent for parent in disk.parents_of(path) if parent not in self.cone), path):
                inside = self._beneath.get(folder, [folder] if folder in self.files else [])
                if len(inside) <= MOST_AT_ONCE:
                    needed.update(inside)
                    break
                needed.update(self._directly_in.get(folder, ()))
        return needed

    def fetched_as_touched(self, git: Program, top: Path) -> set[str]:
        """Fetch and return those that a command has overwritten, and the rules that bear on a folder that it made."""
        present = (names for folder, names in self._directly_in.items() if (top / folder).is_dir())
        near = [name for names in present for name in names]
        vital = {name for name in near if name.endswith(".gitattributes") or disk.is_file_or_link(top, name)}
        return self._fetched(git, vital.union(name for name in near if name.endswith(".gitignore")), vital)

    def is_folder(self, name: str) -> bool:
        return name in self._beneath

    def outermost(self, top: Path) -> list[str]:
        """Name what is missing in few words: each outermost folder that is not there, or else the files."""
        is_there = functools.cache(lambda folder: (top / folder).is_dir())
        found: set[str] = set()
        for folder, names in self._directly_in.items():
            missing = next((parent for parent in disk.parents_of(f"{folder}/") if not is_there(parent)), None)
            found.update([f"{missing}/"] if missing else names)
        return sorted(found)

    def fetched_for(self, git: Program, paths: Collection[str]) -> set[str]:
        """Fetch what `needed_for` gives, and return it. With the remote out of reach, the named files will do."""
        needed = self.needed_for(paths)
        return self._fetched(git, needed, needed.intersection(paths))

    def write(self, file: Path) -> None:
        if self.files:
            disk.put(file, json.dumps([self.files, sorted(self.cone)]).encode())
        else:
            file.unlink(missing_ok=True)

    def _fetched(self, git: Program, wanted: set[str], vital: set[str]) -> set[str]:
        try:
            index.fetch(git, {name: self.files[name] for name in wanted})
        except GitError:
            index.fetch(git, {name: self.files[name] for name in vital})
            return vital
        return wanted

    @functools.cached_property
    def _directly_in(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for name in self.files:
            found[name.rpartition("/")[0]].append(name)
        return dict(found)

    @functools.cached_property
    def _beneath(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = defaultdict(list)
        for folder, names in self._directly_in.items():
            for parent in disk.parents_of(f"{folder}/") if folder else ():
                found[parent] += names
        return dict(found)


def read(file: Path) -> Hidden:
    try:
        return _parsed(file.read_bytes())
    except FileNotFoundError:
        return Hidden()


@functools.lru_cache(maxsize=4)
def _parsed(content: bytes) -> Hidden:
    files, cone = json.loads(content)
    return Hidden({name: Entry(*entry) for name, entry in files.items()}, frozenset(cone))


def is_sparse(location: Location) -> bool:
    has_patterns = (location.checkout_git_dir / "info" / "sparse-checkout").exists()
    return has_patterns and location.git.line("config", "--type=bool", "core.sparseCheckout", accept=(0, 1)) == "true"


def of_the_user(location: Location, content: str) -> Hidden:
    """Find the files of a tree or commit that the user's checkout leaves out. Their index knows, for any pattern."""
    if not is_sparse(location):
        return Hidden()
    listing = split_names(location.git.run("ls-files", "-z", "-t"))
    skipped = {line[2:] for line in listing if line[0] == "S"}
    folders = {line[2 : line.rfind("/") + 1] for line in listing if line[0] != "S"} | {f"{location.prefix}/"}
    files = {name: entry for name, entry in index.entries(location.git, content).items() if name in skipped}
    return Hidden(files, frozenset(parent for folder in folders for parent in disk.parents_of(folder)))


def of_the_run(location: Location, tree: str) -> Hidden:
    """Find what a new checkout leaves out: not what the run has changed, or what any of its agents has needed."""
    hidden = of_the_user(location, tree)
    if not hidden.files:
        return hidden
    changed = index.differences(location.git, location.starts[-1].tracked if location.starts else "HEAD", tree)
    return hidden.without(hidden.fetched_for(location.git, {*changed, *disk.noted_names(_widenings(location))}))


def narrowed(git: Program, tree: str, hidden: Hidden) -> str:
    if not hidden.files:
        return tree
    present = {name: entry for name, entry in index.entries(git, tree).items() if name not in hidden.files}
    return index.edited_tree(git, None, present)


def note_widening(location: Location, paths: Iterable[str]) -> None:
    """Have the branch's later checkouts hold these paths too, since its check and other steps may need them."""
    _widenings(location).parent.mkdir(exist_ok=True)
    for path in paths:
        disk.note_name(_widenings(location), path)


def forget_widenings(location: Location) -> None:
    _widenings(location).unlink(missing_ok=True)


def _widenings(location: Location) -> Path:
    return location.private_dir / "widened" / location.branch_id
