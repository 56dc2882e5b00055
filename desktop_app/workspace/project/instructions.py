"""Writes what a project tells the agents that work on it: from the start, and once they touch certain files."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from desktop_app.common.errors import RetinueError
from desktop_app.instructions import path_rules
from desktop_app.instructions.rule_files import Inclusion
from desktop_app.workspace.project.rules import RuleFile, RuleReader

INSTRUCTIONS_LIMIT = 32_000  # characters, paid for in every request
INDEX_LIMIT = 8000  # likewise, for what is read on demand
_DESCRIPTION_LENGTH = 400
_SHORTEST_PART = 2000
_OPENING = '<file path="'


@dataclass(frozen=True, slots=True)
class Source:
    """What became of one file."""

    path: str
    inclusion: Inclusion | None  # None if it is left out
    size: int = 0  # characters that are sent, now or when it applies
    note: str = ""


@dataclass(frozen=True, slots=True)
class Instructions:
    text: str = ""
    sources: tuple[Source, ...] = ()


def project_instructions(workspace: Path, unreadable: Collection[Path] = ()) -> Instructions:
    """Write what every agent of a run is told from the start. It blocks."""
    try:
        reader = RuleReader(workspace, unreadable)
    except RetinueError:
        return Instructions()
    files = [*reader.above(), *reader.in_folder(".")]
    given = _written(reader, files, [file for file in files if file.rule.inclusion == Inclusion.ALWAYS], ())
    told = {source.path for source in given.sources}
    later = [
        Source(file.path, file.rule.inclusion, len(file.rule.text), ", ".join(file.rule.globs))
        for file in files
        if file.rule.inclusion in (Inclusion.FOR_FILES, Inclusion.MANUAL) and file.path not in told
    ]
    left_out = [Source(path, None, note=reason) for path, reason in reader.left_out.items()]
    return Instructions(given.text, (*given.sources, *later, *left_out))


def instructions_for(reader: RuleReader, paths: Collection[str], known: Collection[str]) -> Instructions:
    """Write what applies to these paths in the workspace, less the files that are `known`. It blocks."""
    files = []
    applying = []
    for folder in folders_of(paths):
        inside = [PurePosixPath(path) for path in paths if PurePosixPath(path).is_relative_to(folder)]
        names = [str(name) for path in inside for name in (path, path.relative_to(folder))]
        for file in reader.in_folder(folder):
            is_nested = folder != "."
            is_matched = any(_matches(glob, name) for glob in file.rule.globs for name in names)
            files += [file] * is_nested
            applying += [file] * (is_matched or (is_nested and file.rule.inclusion == Inclusion.ALWAYS))
    return _written(reader, files, applying, known)


def folders_of(paths: Iterable[str]) -> list[str]:
    """List the folders that hold these paths, the outermost first. A path that ends in a slash is one itself."""
    found = {str(folder) for path in paths for folder in PurePosixPath(f"{path}_").parents}
    return sorted(found, key=lambda folder: (len(PurePosixPath(folder).parts), folder))


def paths_in(text: str) -> list[str]:
    """List the files whose words a text from this module holds."""
    return [line[len(_OPENING) : -2] for line in text.split("\n") if line.startswith(_OPENING)]


def _matches(glob: str, name: str) -> bool:
    return path_rules.allows(glob if "/" in glob else f"**/{glob}", name, Path())


def _written(
    reader: RuleReader, files: Sequence[RuleFile], applying: Sequence[RuleFile], known: Collection[str]
) -> Instructions:
    """Quote the files that apply with their imports, and list those of `files` that are read on demand."""
    fresh = [file for file in applying if file.path not in known]
    by_text: dict[str, RuleFile] = {}  # CLAUDE.md is often a link to AGENTS.md, or a copy
    for file in (*applying, *(imported for each in fresh for imported in reader.imports(each))):
        by_text.setdefault(file.rule.text, file)
    quoted = _quoted([file for file in by_text.values() if file.path not in known])
    by_name = {file.rule.name: file for file in reversed(files) if file.rule.inclusion == Inclusion.ON_DEMAND}
    listed = _listed(sorted((file for file in by_name.values() if file.path not in known), key=lambda file: file.path))
    return Instructions("\n\n".join(filter(None, [quoted.text, listed.text])), quoted.sources + listed.sources)


def _quoted(files: Sequence[RuleFile]) -> Instructions:
    """Quote files within the limit. Those that fit whole are served first, so that a long one crowds none out."""
    room = INSTRUCTIONS_LIMIT
    shares = {}
    for file in files:
        shares[file.path] = len(file.rule.text) if len(file.rule.text) <= room else 0
        room -= shares[file.path]
    parts = []
    sources = []
    for file in files:
        text = file.rule.text
        note = ""
        if shares[file.path] < len(text):
            kept = text[:room] if room >= _SHORTEST_PART else ""
            room -= len(kept)
            note = f"Cut, since all of them together pass {INSTRUCTIONS_LIMIT:,} characters"
            text = f"{kept}\n[{file.path} is cut here. Read the rest with read_file.]".lstrip()
        parts.append(f'{_OPENING}{file.path}">\n{text}\n</file>')
        sources.append(Source(file.path, Inclusion.ALWAYS, len(parts[-1]), note))
    return Instructions("\n\n".join(parts), tuple(sources))


def _listed(files: Sequence[RuleFile]) -> Instructions:
    """List skills and rules with their descriptions, which are shortened alike when there are many."""
    if not files:
        return Instructions()
    heads = [f"- {file.rule.name} ({file.path})" for file in files]
    length = max(0, min(_DESCRIPTION_LENGTH, (INDEX_LIMIT - sum(map(len, heads))) // len(files)))
    lines = [f"{head}: {file.rule.description[:length]}".rstrip(": ") for head, file in zip(heads, files, strict=True)]
    sources = (Source(file.path, Inclusion.ON_DEMAND, len(line)) for file, line in zip(files, lines, strict=True))
    text = "\n".join(["Skills and rules. When one fits your task, read its file first:", *lines])
    return Instructions(text, tuple(sources))
