"""`@` paths: finding them in a text, reading what they name, and completing them."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from desktop_app.client.input import attachments
from desktop_app.client.input.places import Folder
from desktop_app.common.errors import RetinueError
from desktop_app.domain.messages import Image
from desktop_app.instructions.rule_files import without_code
from desktop_app.workspace.files import listing, reading
from desktop_app.workspace.files.access import FileAccess
from desktop_app.workspace.git import Git

FILE_LIMIT = 20_000  # characters of one file
TOTAL_LIMIT = 60_000
_LEAST_ROOM = 500
_MOST_MENTIONS = 200  # that are looked up
_MOST_ENTRIES = 200  # of a folder
_MENTION = re.compile(r"""(?<![^\s(\[])@(?:"([^"\n]{1,500})"(\#\S*)?|((?:\\ |\S){1,500}))""")
_LINES = re.compile(r"#L?(\d{1,9})(?:-L?(\d{1,9}))?$")
_PUNCTUATION = ".,;:!?)]'\""


@dataclass(slots=True)
class Mentioned:
    texts: list[tuple[str, str]] = field(default_factory=list)  # each with its name
    images: list[Image] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def read(words: Sequence[str], folders: Sequence[Folder]) -> Mentioned:
    """Read what these `@` words name. One that names nothing is only a word, as `@alice` is. This blocks."""
    found = Mentioned()
    git = Git()
    with git.leftovers:
        for folder, name, lines in dict.fromkeys(filter(None, (_locate(word, folders) for word in words))):
            try:
                _attach(found, git, folder, name, lines)
            except RetinueError as error:
                found.warnings.append(f"@{name} was not attached: {cause(error)}")
    return found


def cause(error: RetinueError) -> str:
    """Keep an error's first sentence. The rest is advice for a model."""
    return f"{str(error).partition('. ')[0].rstrip('.')}."


def words_in(text: str) -> list[str]:
    """List what follows each `@` that starts a word, outside code."""
    found = _MENTION.findall(without_code(text)) if "@" in text else []
    words = (quoted + lines or bare.replace("\\ ", " ") for quoted, lines, bare in found)
    return list(dict.fromkeys(words))[:_MOST_MENTIONS]


def _locate(word: str, folders: Sequence[Folder]) -> tuple[Folder, str, str] | None:
    """Find the folder that has a path, and tell the path from its lines and from the punctuation after it."""
    bare = word.rstrip(_PUNCTUATION)
    lines = _LINES.search(bare)
    readings = [(word, ""), (bare, ""), *([(bare[: lines.start()], lines[0])] if lines else [])]
    for name, span in readings:
        for folder in folders[-1:] if Path(name).is_absolute() else folders:
            if name.strip("./") and os.path.lexists(folder.files.root / name):
                return folder, name, span
    return None


def _attach(found: Mentioned, git: Git, folder: Folder, name: str, lines: str) -> None:
    files = folder.files
    path = files.readable(name)
    inside = path.relative_to(files.root)
    # These are where secrets are kept, and a pasted text or a project's command could name them.
    if ".git" in (part.casefold() for part in inside.parts):
        raise RetinueError("it is git's own.")
    if git.ignores(files.root, git.repository_options(files.root), inside.as_posix()):
        raise RetinueError("git ignores it.")
    if path.is_file() and attachments.is_image(path):
        found.images.append(reading.read_image(files, name))
        return
    room = min(FILE_LIMIT, TOTAL_LIMIT - sum(len(text) for _, text in found.texts))
    if room < _LEAST_ROOM:
        raise RetinueError(f"a message's files can have {TOTAL_LIMIT:,} characters in all.")
    text = _entries(git, files, inside) if path.is_dir() else _content(files, name, lines, room)
    remark = "" if folder.is_agents else "[From the person's own checkout. Your copy may differ.]\n"
    found.texts.append((name + lines, remark + text))


def _content(files: FileAccess, name: str, lines: str, room: int) -> str:
    span = _LINES.match(lines)
    first = max(int(span[1]), 1) if span else 1
    count = max(int(span[2] or first) - first + 1, 1) if span else None
    return reading.read_page(files, name, offset=first, limit=count, column=1, size=room)


def _entries(git: Git, files: FileAccess, folder: Path) -> str:
    depth = len(folder.parts)
    prefix = f"{folder.as_posix()}/" if depth else ""
    below = sorted(name for name in _paths(git, files) if name.startswith(prefix) and name[:-1].count("/") == depth)
    more = [f"[and {len(below) - _MOST_ENTRIES:,} more]"] * (len(below) > _MOST_ENTRIES)
    return "\n".join([*below[:_MOST_ENTRIES], *more]) or "[The folder is empty.]"


def paths(folders: Sequence[Folder]) -> list[str]:
    """List what can be mentioned, shallow ones first. A folder's path ends in a slash. This blocks."""
    git = Git()
    with git.leftovers:
        names = {name for folder in folders for name in _paths(git, folder.files)}
    return sorted(names, key=lambda name: (name[:-1].count("/"), name.startswith("."), name.casefold()))


def _paths(git: Git, files: FileAccess) -> set[str]:
    listed = listing.files_under(git, files.root)
    names = {name for name in listed if name.isprintable() and not files.hides(files.root / name)}
    return names | {name[: slash.end()] for name in names for slash in re.finditer("/", name)}


def matching(typed: str, names: Sequence[str], most: int) -> list[str]:
    """Choose the names that a person may mean: by their start, their last part's, any part, or else by letters."""
    key = typed.casefold()
    letters = re.compile("".join(f"[^{letter}]*{letter}" for letter in map(re.escape, key)))
    ranks: list[list[str]] = [[], [], [], []]
    for name in names:
        folded = name.casefold()
        if key in folded:
            is_named = folded.rstrip("/").rpartition("/")[2].startswith(key)
            ranks[0 if folded.startswith(key) else 1 if is_named else 2].append(name)
        elif len(ranks[3]) < most and letters.match(folded):
            ranks[3].append(name)
        if len(ranks[0]) > most:
            break
    if any(ranks[:3]):
        ranks.pop()
    ranks[0].sort(key=lambda name: name != typed)
    return [name for rank in ranks for name in rank if name != typed or not name.endswith("/")][:most]


def written(name: str) -> str:
    return "@" + name.replace(" ", "\\ ")
