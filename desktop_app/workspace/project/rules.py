"""Finds and reads a project's instruction files. None can bring in a file that agents may not read."""

import os
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from pathlib import Path

from desktop_app.common.errors import RetinueError
from desktop_app.instructions.rule_files import Rule, imports_of, read_rule
from desktop_app.workspace.files.access import FileAccess
from desktop_app.workspace.files.reading import read_text
from desktop_app.workspace.git import Git

IMPORT_DEPTH = 4  # as in Claude Code
_OVERRIDE = "AGENTS.override.md"
_FILES = (_OVERRIDE, "AGENTS.md", "CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md", ".cursorrules")
_CONSTITUTIONS = (".specify/memory/constitution.md", "memory/constitution.md")
RULE_FOLDERS = (".kiro/steering", ".cursor/rules", ".claude/rules")
_SKILL_FOLDERS = tuple(f"{tool}/skills" for tool in (".agents", ".claude", ".codex", ".cursor", ".github", ".kiro"))
_SUFFIXES = (".md", ".mdc")
_MOST_FILES = 500  # in one folder
_MOST_IMPORTS = 50  # of one file, with theirs


@dataclass(frozen=True, slots=True)
class RuleFile:
    path: str  # from the workspace
    rule: Rule


def is_instruction_file(path: str) -> bool:
    """Tell by its path whether a file is one that is written for agents, or a page of a skill."""
    in_folder = any(f"/{folder}/" in f"/{path}" for folder in (*RULE_FOLDERS, *_SKILL_FOLDERS))
    is_named = any(f"/{path}".endswith(f"/{name}") for name in (*_FILES, *_CONSTITUTIONS))
    return is_named or (in_folder and path.endswith(_SUFFIXES))


def may_have_rules(folder: Path, *, is_top: bool) -> bool:
    """Tell cheaply whether a folder may have rules for its files. The top's plain files are given from the start."""
    names = RULE_FOLDERS if is_top else (*_FILES, *RULE_FOLDERS, *_SKILL_FOLDERS)
    return any(os.path.lexists(f"{folder}/{name}") for name in names)


class RuleReader:
    """Reads the instruction files of a workspace, and of the folders above it in its repository. It blocks.

    `may_read` is a role's rule for paths in the workspace.
    """

    def __init__(
        self, workspace: Path, unreadable: Collection[Path] = (), may_read: Callable[[str], bool] | None = None
    ) -> None:
        self._workspace = workspace.resolve()
        self._top = _top_of(self._workspace)
        self._access = FileAccess(self._top, unreadable)
        self._may_read = may_read
        self.left_out: dict[str, str] = {}  # the reason, by path

    def above(self) -> list[RuleFile]:
        """Read the plain instruction files of the folders above the workspace, the outermost first."""
        folders = [folder for folder in reversed(self._workspace.parents) if folder.is_relative_to(self._top)]
        return [file for folder in folders for path in _plain_files(folder) if (file := self.read(path))]

    def in_folder(self, name: str) -> list[RuleFile]:
        folder = self._workspace / name
        paths = _plain_files(folder)
        if folder == self._workspace:
            paths += [folder / each for each in _CONSTITUTIONS if os.path.lexists(folder / each)][:1]
        for rules in RULE_FOLDERS:
            paths += sorted(path for path in (folder / rules).rglob("*") if path.suffix in _SUFFIXES)[:_MOST_FILES]
        for skills in _SKILL_FOLDERS:
            paths += sorted((folder / skills).glob("*/SKILL.md"))[:_MOST_FILES]
        return [file for path in paths if (file := self.read(path))]

    def imports(self, file: RuleFile) -> Iterator[RuleFile]:
        """Read what a file imports, and what those import in turn."""
        seen = {file.path}
        level = [file]
        for _ in range(IMPORT_DEPTH):
            paths = [path for importer in level for path in self._imported_paths(importer)]
            level = []
            for path in paths:
                if self._name(path) in seen or len(seen) > _MOST_IMPORTS:
                    continue
                seen.add(self._name(path))
                if imported := self.read(path):
                    level.append(imported)
            yield from level

    def read(self, path: Path) -> RuleFile | None:
        """Read one file. Return None if it is empty or left out."""
        name = self._name(path)
        try:
            self._require_visible(path)
            text = read_text(self._access, os.path.relpath(path, self._top))
        except RetinueError as error:
            self.left_out[name] = str(error).partition(". ")[0].removesuffix(".")
            return None
        rule = read_rule(name, text) if name.endswith((*_SUFFIXES, ".cursorrules")) else Rule(text.strip())
        return RuleFile(name, rule) if rule.text or rule.description else None

    def is_ignored_instruction(self, name: str) -> bool:
        """Tell whether a path leads to an instruction file that worktrees lack, because git ignores it."""
        real = self._real_name(self._workspace / name)
        return is_instruction_file(real) and _is_ignored(self._top, real)

    def is_ignored_document(self, name: str, plan: str, documents: Collection[str]) -> bool:
        """Tell whether a path is one of a plan's documents that worktrees lack, because git ignores the plan too."""
        real = self._name(self._top / self._real_name(self._workspace / name))
        is_text = real.endswith(_SUFFIXES) or "contracts" in real.split("/")
        is_listed = any(Path(real).is_relative_to(document) for document in documents)
        return is_text and is_listed and _is_ignored(self._top, os.path.relpath(plan, self._top))

    def _real_name(self, path: Path) -> str:
        """Name from the top the file that a path leads to. Raise RetinueError if agents may not read it."""
        return self._access.readable(os.path.relpath(path, self._top)).relative_to(self._top).as_posix()

    def _require_visible(self, path: Path) -> None:
        """Refuse what a worktree would not have, such as an ignored `.env`, whether it is imported or linked to."""
        name = self._real_name(path)
        if ".git" in name.casefold().split("/"):
            raise RetinueError(f"{name} is git's own")
        if self._may_read and not self._may_read(self._name(self._top / name)):
            raise RetinueError(f"{name} is closed to this role")
        if not is_instruction_file(name) and _is_ignored(self._top, name):
            raise RetinueError(f"Git ignores {name}, so agents do not see it")

    def _imported_paths(self, file: RuleFile) -> Iterator[Path]:
        """Resolve imports from the file's folder, or else from the workspace. One that names no file is prose."""
        for typed in imports_of(file.rule.text) if file.path.endswith(_SUFFIXES) or "." not in file.path else ():
            if typed.startswith("~/"):
                self.left_out[typed] = f"{typed} leads outside the workspace"
                continue
            bases = ((self._workspace / file.path).parent, self._workspace)
            paths = (Path(os.path.normpath(base / typed)) for base in bases)
            if path := next(filter(os.path.isfile, paths), None):
                yield path

    def _name(self, path: Path) -> str:
        return Path(os.path.relpath(path, self._workspace)).as_posix()


def _plain_files(folder: Path) -> list[Path]:
    names = [name for name in _FILES if os.path.lexists(folder / name)]
    return [folder / name for name in names if name != "AGENTS.md" or _OVERRIDE not in names]


def _top_of(workspace: Path) -> Path:
    """Find the top of the repository that the workspace is a part of. A plain folder is its own."""
    top = next((folder for folder in (workspace, *workspace.parents) if os.path.lexists(folder / ".git")), workspace)
    return workspace if top == workspace or _is_ignored(top, workspace.relative_to(top).as_posix()) else top


def _is_ignored(top: Path, name: str) -> bool:
    return os.path.lexists(top / ".git") and Git().ignores(top, [], name)
