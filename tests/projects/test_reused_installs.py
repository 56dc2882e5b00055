"""What one agent installs or removes must not be taken for the result of `setup`."""

import threading

import pytest

from desktop_app.store.git import trees
from tests.support.model import call, calls, child, launch
from tests.support.repositories import Project, isolate_git


@pytest.mark.parametrize("change", ["echo other > requirements.txt", "mv requirements.txt notes.txt"])
def test_setup_runs_again_after_an_agent_changed_the_manifests_even_if_they_change_back(
    rig, model, workspace, monkeypatch, change
):
    isolate_git(monkeypatch)
    Project.create(workspace, {"requirements.txt": "needed\n", ".gitignore": "installed\n"})
    freed = threading.Event()
    model.script = {
        "root": [launch("remover"), calls(("run_agents", {"agents": [child("heir")]}), gate=freed)],
        "remover": [call("shell", command=f"{change} && rm installed"), call("give_up", reason="It was needed.")],
        "heir": [call("read_file", path="installed")],
    }
    rig.start(setup="cp requirements.txt installed")
    rig.until(lambda: rig.status("remover") == "failed" and not trees.held_by(rig.agent("remover").id))
    freed.set()
    rig.finish()
    assert "needed" in model.requests_of("heir")[-1].last
