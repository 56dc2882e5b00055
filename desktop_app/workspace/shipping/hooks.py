"""Runs the user's git hooks on a commit that is about to be made or pushed.

The hooks are those of the user's checkout, but they run on agents' files, and most run those too: a test, a linter's
settings, `package.json`. So they run in the sandbox, unless a person has said otherwise.
"""

import os
import re
import shlex
import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from desktop_app.common.errors import RetinueError
from desktop_app.workspace.git import Repository, untracked
from desktop_app.workspace.git.plumbing import commits, disk, index
from desktop_app.workspace.git.plumbing.program import Program, explaining, split_names
from desktop_app.workspace.shipping.own_programs import RefusedError
from desktop_app.workspace.shipping.project_commands import ProjectCommands

BEFORE = ("pre-commit", "prepare-commit-msg", "commit-msg")
AFTER = "post-commit"
PUSH = "pre-push"
_OF_LFS = re.compile(r"\s*(#.*|command -v git-lfs .*|git lfs [\w-]+ \"\$@\")?")
_SETTINGS = re.compile(r"hook|husky|pre-commit|lint-staged|commitlint|overcommit|(^|/)package\.json$")
_LONGEST_REPLY = 1_000_000


class HookRefusedError(RefusedError):
    def __init__(self, sentence: str, *, was_confined: bool) -> None:
        super().__init__(sentence)
        self.was_confined = was_confined


class HooksNeedTrustError(RetinueError):
    """Hooks would run agents' work outside the sandbox, and nobody has allowed that."""


def folder_of(repository: Repository) -> Path:
    git = repository.git.with_settings({"core.hooksPath": None})
    return Path(os.path.normpath(repository.top / git.line("rev-parse", "--git-path", "hooks")))


def present(folder: Path, names: Iterable[str]) -> list[str]:
    """List those of these hooks that do something. Git LFS's own are left out, since a push does their work."""
    return [name for name in names if not all(map(_OF_LFS.fullmatch, _script(folder, name).splitlines()))]


def pushes_large_files(folder: Path) -> bool:
    return "lfs pre-push" in _script(folder, PUSH)


def _script(folder: Path, name: str) -> str:
    if not os.access(folder / name, os.X_OK):
        return ""
    # Husky installs every hook, and each only calls its namesake in the folder above, if there is one.
    file = folder.parent / name if folder.name == "_" and (folder / "h").is_file() else folder / name
    with explaining("read your hooks"):
        return file.read_text(errors="replace") if file.is_file() else ""


def asking_for_trust(why: str, names: Sequence[str], changed: Iterable[str]) -> HooksNeedTrustError:
    sentence = f"{why} Your git hooks ({', '.join(names)}) could run what agents wrote, outside the sandbox."
    if settings := [path for path in changed if _SETTINGS.search(path)]:
        sentence += " The run changed these files, which hooks often run or read:"
        sentence += "".join(f"\n  {path}" for path in settings)
    return HooksNeedTrustError(sentence)


@dataclass(frozen=True)
class Hooks:
    commands: ProjectCommands
    folder: Path
    branch_name: str
    confined: bool

    def before(self, parent: str, tree: str, message: str) -> tuple[str, str]:
        """Show the hooks a staged change. Return its tree and its message, as they leave them."""
        names = present(self.folder, BEFORE)
        if not names:
            return tree, message
        worktree = self.commands.worktree
        staged = self._stage(parent, tree)
        seen = self.commands.temporary_as_seen(confined=self.confined)
        file = shlex.quote(str(seen / "COMMIT_EDITMSG"))
        arguments = {"pre-commit": "", "prepare-commit-msg": f" -- {file} message", "commit-msg": f" -- {file}"}
        listing = f"git diff-index --cached --name-only -z HEAD > {shlex.quote(str(seen / 'staged'))}"
        with explaining("run your hooks"):
            self.commands.clear()
            self.commands.temporary.mkdir(parents=True, mode=0o700)
            (self.commands.temporary / "COMMIT_EDITMSG").write_bytes(f"{message}\n".encode(errors="replace"))
            passed, output = self._run([*(self._call(name) + arguments[name] for name in names), listing])
            if not passed:
                subject = message.partition("\n")[0]
                sentence = f'Nothing was committed, since a git hook refused "{subject}":\n{output}'
                raise HookRefusedError(sentence, was_confined=self.confined)
            message = self._read("COMMIT_EDITMSG").decode(errors="replace").strip() or message
            paths = set(split_names(self._read("staged")))
        edited = worktree.commit(staged, message, self.commands.settings.copy_ or (), move_head=False)
        if edited == staged:
            return tree, message
        git = worktree.repository.git
        paths -= untracked.beside(worktree.repository, staged)[1]
        edits = {path: change.new for path, change in index.differences(git, staged, edited).items() if path in paths}
        return index.edited_tree(git, tree, edits), message

    def after(self, commit: str) -> None:
        """Run the hook that follows a commit. As in git, its failure changes nothing."""
        if present(self.folder, [AFTER]):
            self.commands.worktree.check_out(commit, self.commands.settings.copy_ or ())
            self._run([self._call(AFTER)])

    def before_push(self, remote: str, url: str, tip: str, there: str | None) -> None:
        """Show the hook the commits that are about to be pushed."""
        self.commands.worktree.check_out(tip, self.commands.settings.copy_ or ())
        ref = f"refs/heads/{self.branch_name}"
        line = shlex.quote(f"{ref} {tip} {ref} {there or '0' * len(tip)}")
        passed, output = self._run([f"echo {line} | {shlex.join([str(self.folder / PUSH), remote, url])}"])
        if not passed:
            sentence = f"Nothing was pushed, since your {PUSH} hook refused:\n{output}"
            raise HookRefusedError(sentence, was_confined=self.confined)

    def _stage(self, parent: str, tree: str) -> str:
        """Give the worktree these files and this index, with HEAD at the parent. Return a commit of them."""
        worktree = self.commands.worktree
        staged = commits.on_base(worktree.repository.git, tree, parent)
        worktree.check_out(staged, self.commands.settings.copy_ or ())
        Program(worktree.path, worktree.git_dir).run("update-ref", "--no-deref", "HEAD", parent)
        return staged

    def _call(self, name: str) -> str:
        return shlex.join(["git", "-c", f"core.hooksPath={self.folder}", "hook", "run", name])

    def _run(self, steps: Sequence[str]) -> tuple[bool, str]:
        if self.confined and sys.platform == "linux":  # its git directory is its own, so HEAD can name the branch
            ref = shlex.quote(f"refs/heads/{self.branch_name}")
            steps = [f"git update-ref {ref} HEAD", f"git symbolic-ref HEAD {ref}", *steps]
        worktree = self.commands.worktree
        return self.commands.execute(
            "hooks", " && ".join(steps), worktree.path, confined=self.confined, readable=self._readable()
        )

    def _readable(self) -> list[Path]:
        """List what the sandbox must show for the hooks to start. Husky's are in the folder above its own."""
        top = self.commands.worktree.repository.top
        above = [self.folder.parent] if self.folder.name == "_" else []
        folders = [folder for folder in (self.folder, *above) if not top.is_relative_to(folder)]
        return [*folders, *(self.folder / name for name in present(self.folder, (*BEFORE, AFTER, PUSH)))]

    def _read(self, name: str) -> bytes:
        """Read a file that the hooks could write. A link is not followed, since it may lead out of the sandbox."""
        file = self.commands.temporary / name
        if not disk.is_file_or_link(file.parent, name) or file.is_symlink():
            return b""
        with file.open("rb") as opened:
            return opened.read(_LONGEST_REPLY)
