"""The crash sweep's scenario for a person who commits a finished run, and opens a pull request."""

import os

from desktop_app.client.shipping import pull_requests
from desktop_app.client.shipping.committing import HookUse, Options
from tests.durability.scenarios import Scenario, persisting, writing
from tests.support.forge import StandInForge, write_script
from tests.support.model import calls
from tests.support.repositories import Project

_FILES = {"colour": "grey\n", "edited": "committed\n"}


class Shipped(Scenario):
    def prepare(self, workspace):
        super().prepare(workspace)
        StandInForge.create(Project(workspace))
        write_script(workspace / ".git/hooks/commit-msg", 'echo Hooked >> "$1"')
        write_script(workspace / ".git/hooks/post-commit", f"git log -1 --format=%s >> {workspace.parent}/after")

    def afterwards(self, rig):
        """After a kill, the person gives the same command again."""
        os.environ["PATH"] = StandInForge(rig.workspace).search_path()
        options = Options(hooks=HookUse.TRUSTED)
        pull_requests.open_or_update(rig.session, rig.run_id, "shed", options, pull_requests.Request())

    def faults(self, trial):
        project = Project(trial.workspace)
        forge = StandInForge(trial.workspace)
        messages = project.git("log", "--format=%B", "main..shed")
        if [messages.count(words) for words in ("T1 Raise", "T2 Tile", "Hooked")] != [1, 1, 2]:
            yield f"the ordinary branch has {messages!r}"
        if project.names_in("shed") != {*_FILES, "wall.txt", "roof.txt"}:
            yield f"the ordinary branch holds {project.names_in('shed')}"
        if forge.remote.git("rev-parse", "shed") != project.git("rev-parse", "shed") or len(forge.requests) != 1:
            yield f"the forge has {forge.refs()} and {len(forge.requests)} pull requests"
        if len(after := trial.workspace.with_name("after").read_text().splitlines()) != len(set(after)):
            yield f"the post-commit hook ran for {after}"


def scenario():
    run = Shipped(repeats_writes=True, made_refs=("refs/heads/shed", "refs/remotes/origin/shed"))
    run.plan = "# Shed\n\n- [ ] T1 Raise a @wall\n- [ ] T2 Tile the @roof\n"
    run.files = {"plan0.md": run.plan}
    run.script = {name: persisting(calls(writing(f"{name}.txt", name)), "Done") for name in ("wall", "roof")}
    run.endings = {name: ["completed"] for name in ("root", "wall", "roof")}
    run.branches = {"root": {**_FILES, "staged": "staged\n", "wall.txt": "wall", "roof.txt": "roof"}}
    run.kill_kinds = (
        "pull_requests.note_commit",
        "trees.give_back",
        "pull_requests.note_push",
        "pull_requests.note_address",
    )
    return run
