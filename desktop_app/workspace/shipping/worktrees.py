"""Prepared worktrees with a run's result: one that is the person's to keep, and one that is borrowed for a while."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from desktop_app.common.errors import RetinueError
from desktop_app.store.db.tables import Branch, Run, Tree
from desktop_app.store.git import trees
from desktop_app.workspace import free_worktrees, locations, run_branch
from desktop_app.workspace.git.plumbing.program import exclusively, explaining
from desktop_app.workspace.project import approval, copy_paths, manifest_digest
from desktop_app.workspace.shipping.own_programs import RefusedError
from desktop_app.workspace.shipping.project_commands import ProjectCommands

Progress = Callable[[str], None]  # gets a sentence on what is under way


class SetupError(RefusedError):
    pass


def no_progress(sentence: str) -> None:
    pass


@contextmanager
def borrowed(branch: Branch, run: Run, commit: str, progress: Progress) -> Iterator[ProjectCommands]:
    """Lend a prepared worktree with this commit's files. Nothing that is done in it is kept."""
    with _lock(branch, "borrowed"):
        tree = _take(branch, trees.BORROWER)
        commands = ProjectCommands(run, locations.worktree(branch, tree.id))
        commands.clear()
        try:
            _fill(tree, commands, commit)
            prepare(tree.id, commands, progress)
            yield commands
        finally:
            commands.clear()
            _give_back(branch, tree, commands)


def take_back(branch: Branch, run: Run) -> None:
    """Free a worktree that a killed client had borrowed. One that is in use stays."""
    holder = f"{trees.BORROWER}-{branch.id}"
    if trees.held_by(holder) is None:
        return
    with suppress(Timeout), FileLock(_lock_file(branch, "borrowed"), timeout=0):
        if tree := trees.held_by(holder):
            commands = ProjectCommands(run, locations.worktree(branch, tree.id))
            commands.clear()
            _give_back(branch, tree, commands)


def interrupt_borrower(branch: Branch, run: Run) -> None:
    if tree := trees.held_by(f"{trees.BORROWER}-{branch.id}"):
        ProjectCommands(run, locations.worktree(branch, tree.id)).clear()


def reclaim(branch: Branch) -> None:
    """Wait for the clients that are using a branch's worktrees, and take back any that a killed one left."""
    with _lock(branch, "borrowed"), _lock(branch, "opened"):
        for holder in (trees.BORROWER, trees.OPENER):
            if tree := trees.held_by(f"{holder}-{branch.id}"):
                trees.abandon(tree.id)


def for_person(branch: Branch, run: Run, progress: Progress) -> tuple[ProjectCommands, str | None]:
    """Give the person's own worktree at the branch's tip, and any failure of `setup`. Their edits join the run."""
    with _lock(branch, "opened"):
        free_worktrees.save_all_edits(branch)
        tree = _take(branch, trees.OPENER, _opened(branch))
        commands = ProjectCommands(run, locations.worktree(branch, tree.id))
        tip = run_branch.require_tip(branch)
        _fill(tree, commands, tip)
        failure = None
        try:
            prepare(tree.id, commands, progress)
        except RetinueError as error:  # the folder is still of use, to find out why
            failure = str(error)
        finally:
            _check_out(commands, tip, rescue=tree.opened)  # what `setup` changes is not the person's work
            trees.give_back(tree.id, tip, opened=True)
        return commands, failure


def prepare(tree_id: str, commands: ProjectCommands, progress: Progress) -> None:
    """Copy the ignored paths once, and run `setup` if the manifests are new here."""
    tree = trees.get(tree_id)
    worktree = commands.worktree
    setup = commands.settings.setup or ""
    copied = commands.settings.copy_ or ()
    needs_copy = bool(copied) and not tree.copied
    digest = approval.digest(setup, manifest_digest(worktree.folder)) if setup else None
    needs_setup = digest not in (None, tree.setup_digest)
    if not needs_copy and not needs_setup:
        return
    with explaining("prepare a worktree"):
        worktree.ignored(copied).forget_provided()
        if needs_copy:
            copy_paths(Path(commands.run.workspace), worktree.folder, copied, worktree.tracked(copied))
            trees.note_copied(tree_id)
        if needs_setup:
            progress(f"Running setup: {setup}")
            trees.note_setup(tree_id, None)
            passed, output = commands.run_own("setup", setup)
            if not passed:
                raise SetupError(f"The project's setup failed on the result.\n$ {setup}\n{output}")
            trees.note_setup(tree_id, digest)
        if not tree.opened:  # or a person's own ignored files would pass for provided ones, which are not rescued
            worktree.ignored(copied).note_provided()


@contextmanager
def _lock(branch: Branch, name: str) -> Iterator[None]:
    with explaining("prepare a worktree"), exclusively(_lock_file(branch, name)):
        yield


def _lock_file(branch: Branch, name: str) -> Path:
    return locations.repository(branch).private_dir / "locks" / f"{name}-{branch.id}"


def _take(branch: Branch, holder: str, wanted: Tree | None = None) -> Tree:
    """Take a free worktree, or the one that a killed client left."""
    if wanted:
        trees.hold(wanted.id, f"{holder}-{branch.id}")
    tree = trees.take(branch.id, f"{holder}-{branch.id}")
    free_worktrees.save_edits(branch, tree.id, closing=True)
    return trees.get(tree.id)


def _opened(branch: Branch) -> Tree | None:
    """Find a worktree that the person has already, unless it has a failed agent's files."""
    repository = locations.repository(branch)
    for tree in trees.of_branch(branch.id):
        commit = tree.idle_commit if tree.opened and tree.holder_id is None else None
        if commit and free_worktrees.branch_with(branch, repository, commit) == branch.ref:
            return tree
    return None


def _fill(tree: Tree, commands: ProjectCommands, commit: str) -> None:
    """Check a commit out. Ignored files that an agent left go, and a person's stay."""
    copied = commands.settings.copy_ or ()
    _check_out(commands, commit, rescue=tree.opened)
    with explaining("clear a worktree"):
        if not tree.opened and not commands.worktree.ignored(copied).clear():
            trees.forget_preparation(tree.id)


def _give_back(branch: Branch, tree: Tree, commands: ProjectCommands) -> None:
    tip = locations.repository(branch).tip(branch.ref)
    if tip is None:  # the branch was discarded meanwhile
        trees.abandon(tree.id)
        return
    _check_out(commands, tip, rescue=False)
    trees.give_back(tree.id, tip)


def _check_out(commands: ProjectCommands, commit: str, *, rescue: bool) -> None:
    """With `rescue`, edits that are not saved yet are copied first."""
    worktree = commands.worktree
    copied = commands.settings.copy_ or ()
    worktree.check_out(commit, copied, rescue=rescue and worktree.is_complete() and worktree.has_edits(copied))
