"""What agents and people do to a run's files, for the tests of this folder."""

from tests.support.model import calls
from tests.support.repositories import Project


def write(path, content="x\n", **options):
    return calls(("write_file", {"path": path, "content": content}), **options)


def shell(command, **options):
    return calls(("shell", {"command": command}), **options)


def own_file(request):
    return write(f"{request.agent}.txt") if request.turn == 0 else None


def run_steps(rig, names, **settings):
    """Run a plan with a step for each name, and stop the engine."""
    tree = rig.run("", plans=["".join(f"- [ ] @{name} Step\n" for name in names)], **settings)
    rig.stop_engine()
    return tree


def steps_run(tree):
    return [child.name.split()[1].removeprefix("@") for child in tree.children]


def added(project, commit):
    return project.names_in(commit) - {"colour", ".gitignore"}


def commit_by_hand(project, branch, files):
    folder = project.path.with_name("by hand")
    project.git("worktree", "add", folder, branch)
    commit = Project(folder).commit(files, "By hand")
    project.git("worktree", "remove", folder)
    return commit
