"""What must hold of a trial's git repository. Each check yields what it finds wrong."""

import subprocess
import tempfile

from tests.support.repositories import Project, write_files

_OURS = ("refs/heads/retinue/", "refs/retinue/")
_files_of_tree = {}  # a tree's ID stands for its files in any repository


def checkout(workspace):
    """All that is the user's, or None for a plain folder."""
    if not (workspace / ".git").exists():
        return None
    project = Project(workspace)
    return {
        "files": project.files(),
        "branches": {ref: tip for ref, tip in _refs(project).items() if not ref.startswith(_OURS)},
        **{name: (workspace / ".git" / name).read_bytes() for name in ("index", "HEAD", "config")},
    }


def commits(workspace):
    """The tree and subject of each commit on the run's branch, oldest first."""
    if not (workspace / ".git").exists():
        return []
    order = "--topo-order", "--reverse"  # by date, the sides of a merge could change places
    log = Project(workspace).git("log", *order, "--format=%T %s", "--exclude=*--*", "--branches=retinue/*")
    return [tuple(line.split(" ", 1)) for line in log.splitlines()]


def _refs(project, field="objectname"):
    return dict(line.split() for line in project.git("for-each-ref", f"--format=%(refname) %({field})").splitlines())


def _files(project, tree):
    if tree not in _files_of_tree:
        _files_of_tree[tree] = {name: project.content(tree, name) for name in project.names_in(tree)}
    return _files_of_tree[tree]


def lost_work(trial, undisturbed):
    """The run's branch has the completed agents' work, a failed agent's is on its own, and there is no other."""
    project = Project(trial.workspace)
    owners = {f"refs/heads/{agent.branch}": name for name, agent in trial.ending.agents.items() if agent.branch}
    found = {
        owners.get(ref, ref if "--" in ref else "root"): _files(project, tree)
        for ref, tree in _refs(project, "tree").items()
        if ref.startswith(_OURS[0])
    }
    if found != trial.scenario.branches:
        yield f"the branches hold {found}"


def repeated_commits(trial, undisturbed):
    if trial.ending.commits != undisturbed.commits:
        yield f"the run's branch has the commits {[(tree[:7], subject) for tree, subject in trial.ending.commits]}"


def broken_commits(trial, undisturbed):
    for tree, subject in trial.ending.commits:
        files = _files(Project(trial.workspace), tree)
        if any("<<<<<<<" in text or ">>>>>>>" in text for text in files.values()):
            yield f"{subject!r} holds conflict markers"
        with tempfile.TemporaryDirectory() as folder:
            write_files(folder, files)
            if subprocess.run(
                ["sh", "-c", trial.scenario.settings.get("check", "")], cwd=folder, capture_output=True
            ).returncode:
                yield f"{subject!r} fails the check"


def touched_checkout(trial, undisturbed):
    for found in [*(crash.checkout for crash in trial.crashes), checkout(trial.workspace)]:
        for ref in trial.scenario.made_refs:
            found["branches"].pop(ref, None)
        yield from (f"the user's {part} changed" for part in found if found[part] != trial.checkout[part])


def leftover_worktrees(trial, undisturbed):
    """A run that is over keeps one, which nobody holds."""
    folders, registered = list(trial.home.glob("worktrees/*/*")), list(trial.workspace.glob(".git/worktrees/*"))
    if (list(trial.ending.worktrees.values()), len(folders), len(registered)) != ([None], 1, 1):
        yield f"the holders are {trial.ending.worktrees}, of {len(folders)} folders; git knows {len(registered)}"


CHECKS = (lost_work, repeated_commits, broken_commits, touched_checkout, leftover_worktrees)
