"""Runs for the tests of this folder to ship."""

from desktop_app.client.runs import steering
from tests.support.model import calls


def _writing(files):
    return calls(*(("write_file", {"path": path, "content": content}) for path, content in files.items()))


def built(rig, model, steps, **settings):
    """Run a plan whose steps write these files, by the step's name, and return the run's tree."""
    model.script = {name: [_writing(files)] for name, files in steps.items()}
    tree = rig.run("", plans=["# Shed\n\n" + "".join(f"- [ ] @{name} Step\n" for name in steps)], **settings)
    assert tree.status == "completed", tree.error
    rig.stop_engine()
    return tree


def follow_up(rig, model, tree, files):
    step = tree.children[0]
    name = step.name.split()[1].removeprefix("@")
    turn = len(model.requests_of(name))
    model.script[name] = lambda request: _writing(files) if request.turn == turn else None
    steering.send(rig.session, step.id, "Once more.")
    rig.finish(tree.id)
    rig.stop_engine()


def changes_on(project, branch):
    """The files that each of the branch's commits changes, oldest first."""
    commits = project.git("rev-list", "--reverse", f"main..{branch}").split()
    return [project.git("show", "--format=", "--name-only", commit).split() for commit in commits]
