import json
import sys
from pathlib import Path

import pytest

from desktop_app.store.agents import entries
from tests.support.repositories import Project, isolate_git

PROGRAM = Path(__file__).parents[1] / "support" / "acp_agent.py"


class Outside:
    """The scripted agent program, configured as `acp:scripted`."""

    def __init__(self, folder, monkeypatch):
        self.folder, self._monkeypatch = folder, monkeypatch
        folder.mkdir()
        self.configure(command=sys.executable, args=[str(PROGRAM), str(folder)])
        self.script()

    def configure(self, **program):
        self.program = program
        self._monkeypatch.setenv("RETINUE_ACP_AGENTS", json.dumps({"scripted": program}))

    def script(self, continues=None, logged_out=False, forgets=False, replay=(), **agents):
        script = {
            "continues": continues,
            "logged_out": logged_out,
            "forgets": forgets,
            "replay": replay,
            "agents": agents,
        }
        (self.folder / "script.json").write_text(json.dumps(script))

    def release(self, name):
        (self.folder / name).touch()

    def heard(self, *kinds):
        log = self.folder / "heard.jsonl"
        lines = map(json.loads, log.read_text().split("\n")[:-1] if log.exists() else [])
        return [line for line in lines if line["what"] in kinds]

    def prompts(self, agent="root"):
        return [line["text"] for line in self.heard("prompt") if line["agent"] == agent]

    @property
    def conversations(self):
        return [line["what"] for line in self.heard("new", "load", "resume")]

    @property
    def answers(self):
        return [line["option"] for line in self.heard("answer")]


@pytest.fixture
def outside(model, tmp_path, monkeypatch):
    monkeypatch.setenv("RETINUE_MODEL", "acp:scripted")
    return Outside(tmp_path / "outside", monkeypatch)


@pytest.fixture
def project(workspace, monkeypatch):
    isolate_git(monkeypatch)
    return Project.create(workspace, {"colour": "grey\n", ".gitignore": "plan*.md\n"})


@pytest.fixture
def calls_of():
    """An agent's calls with their results, having checked that each call is followed by its one result."""

    def read(agent_id):
        history = entries.history(agent_id)
        pairs = [(entry.calls[0], history[place + 1]) for place, entry in enumerate(history) if entry.calls]
        assert [call.id for call, _ in pairs] == [result.call_id for _, result in pairs]
        assert len({call.id for call, _ in pairs}) == sum(entry.kind == "result" for entry in history)
        return [(json.loads(call.arguments), result.status, result.text) for call, result in pairs]

    return read
