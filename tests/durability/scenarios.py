"""The runs that get killed. To cover a new feature, add its calls to a script, and its effects to that scenario.

An interrupted call may have done nothing, so no effect may depend on an earlier one unless the model repeats it.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from tests.support.model import accept, call, calls, child, launch, reject, say
from tests.support.repositories import Project

PLAN_ID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_IN_A_PLAIN_FOLDER = (
    "migration",
    "journal.begin_side_effect",
    "journal.append",
    "launches.fan_out",
    "drive_write",
    "recording.before",
    "recording.after",
)
_IN_A_REPOSITORY = (
    "update_ref",
    "delete_ref",
    "trees.note_saved",
    "merge_requests._take",
    "merge_requests.record_landing",
    "merge_requests.complete",
    "trees.condemn_free",
)


@dataclass(frozen=True)
class Effect:
    tool: str
    arguments: dict
    times: Callable[[Path], int]  # how often it has happened in a workspace


@dataclass(frozen=True)
class Message:
    """A person sends it before answering what `on_ask_of` asks, which fixes its place in the history."""

    on_ask_of: str
    to: str
    text: str


@dataclass
class Scenario:
    prompt: str = ""
    plan: str = ""
    script: dict = field(default_factory=dict)
    verifier: Callable | None = None
    files: dict = field(default_factory=dict)
    effects: list = field(default_factory=list)
    messages: list = field(default_factory=list)
    steers: dict = field(default_factory=dict)  # what the person does before answering an agent, given the rig
    endings: dict = field(default_factory=dict)  # each agent's turns, when a person is there
    settings: dict = field(default_factory=dict)
    answers_after: dict = field(default_factory=dict)  # who must complete before the person answers an agent
    repeats_writes: bool = False  # whether the model makes an interrupted call again
    races: bool = False  # so what a prompt says of the steps before and beside its own depends on timing
    branches: dict = field(default_factory=dict)  # in a repository, the files on each branch at the end, by agent
    kill_kinds: tuple = _IN_A_PLAIN_FOLDER  # of commit, at which a sample of the sweep kills
    made_refs: tuple = ()  # of the user's, which they ask for afterwards

    def afterwards(self, rig):
        """What the person does once the run has ended."""

    def faults(self, trial):
        """What is wrong with the outcome of that."""
        return ()

    def prepare(self, workspace):
        workspace.mkdir(parents=True)
        if self.branches:
            project = Project.create(workspace, {"colour": "grey\n", "edited": "committed\n"})
            project.git("branch", "feature")
            project.write({"staged": "staged\n"})
            project.git("add", "staged")
        for name, content in self.files.items():
            (workspace / name).write_text(content)

    def append(self, word, then=""):
        return self._effect("shell", {"command": f"echo {word} >> ledger.txt{then}"}, "ledger.txt", word)

    def detach(self, word):
        """Leaves a process with no parent, session or environment in common with the engine."""
        return self.append(word, "; (setsid env -i sleep 900 >/dev/null 2>&1 &)")

    def write(self, word):
        return self._effect("write_file", {"path": f"{word}.txt", "content": word}, f"{word}.txt", word)

    def edit(self, word):
        self.files[f"{word}.txt"] = "end\n"
        return self._effect(
            "edit_file", {"path": f"{word}.txt", "old": "end", "new": f"{word}\nend"}, f"{word}.txt", word
        )

    def _effect(self, tool, arguments, file, word):
        def times(workspace):
            return (workspace / file).read_text().split().count(word) if (workspace / file).exists() else 0

        self.effects.append(Effect(tool, arguments, times))
        return tool, arguments


def _plan_id(request):
    return PLAN_ID.search("\n".join([request.prompt, *request.results]))[0]


def echo(request):
    """Puts what the agent was told into its result, so that a loss shows all the way up."""
    return say(f"{request.agent} heard: {request.last}")


def orchestrated():
    run = Scenario(prompt="@root go", files={"notes.txt": "Nothing changes this.\n"})
    run.script = {
        "root": [
            call("create_plan", title="The plan", content="first, second"),
            lambda request: call("edit_plan", id=_plan_id(request), old="first", new="first again"),
            calls(run.detach("root-server"), run.write("root-file")),
            lambda request: launch(
                child("lead", f"Follow {_plan_id(request)}."),
                child("follower", after=["lead"]),
                child("quitter"),
                child("dependant", after=["quitter"]),
            ),
            echo,
        ],
        "lead": [
            lambda request: call("read_plans", ids=[_plan_id(request)]),
            launch("helper", child("asker", role="explorer")),
            lambda request: call("edit_plan", id=_plan_id(request), old="second", new="second again"),
            echo,
            echo,
        ],
        "helper": [calls(run.append("helper-line"), ("give_up", {"reason": "Stuck."})), say("It went on")],
        "asker": [call("ask_user", question="Which colour?"), echo],
        "follower": [
            calls(run.edit("follower-edit"), run.detach("follower-server")),
            call("read_file", path="notes.txt"),
            echo,
        ],
        "quitter": [call("give_up", reason="It cannot be done.")],
    }
    run.messages = [Message("helper", "helper", "Do not give up."), Message("follower", "lead", "One more thing.")]
    run.endings = {
        "root": ["completed"],
        "lead": ["completed", "completed"],
        "helper": ["failed", "completed"],
        "asker": ["completed"],
        "follower": ["completed"],
        "quitter": ["failed"],
        "dependant": ["skipped"],
    }
    run.kill_kinds = ("launches.fan_out", "drive_write")  # which a model's call makes here
    return run


def steps(side_by_side=1):
    """A dropped plan, whose root calls no model."""
    names = [f"builder{number}" for number in range(side_by_side)]
    lines = [*(f"[P] @{name}" for name in names), "@finisher"]
    run = Scenario(plan="# Steps\n\n" + "".join(f"- [ ] T{n:03} {line}\n" for n, line in enumerate(lines, 1)))
    for name in names:
        run.script[name] = [
            calls(run.detach(f"{name}-server"), run.edit(f"{name}-edit")),
            calls(run.append(f"{name}-slow", "; sleep 0.1")),
            say(f"{name} built it"),
        ]
    run.script["finisher"] = [calls(run.write("finisher-file")), say("It is finished")]
    run.endings = {name: ["completed"] for name in ["root", *names, "finisher"]}
    run.races = side_by_side > 1
    return run


def writing(path, content):
    return "write_file", {"path": path, "content": content}


def persisting(*replies):
    """Makes an interrupted call again, so a write must be the last call of its reply."""

    def reply(request):
        interrupted = ["outcome is unknown" in result for result in request.results]
        if interrupted and interrupted[-1]:
            made = next(message for message in reversed(request.messages) if message["role"] == "assistant")
            function = made["tool_calls"][-1]["function"]
            return calls((function["name"], function["arguments"]))
        return replies[request.turn - sum(interrupted)]

    return reply


def repository():
    """Two writers start from one commit. The rival's question holds it back, so the conflict is always its own."""
    run = Scenario(prompt="@root go", files={"edited": "uncommitted\n", "untracked": "mine\n"}, repeats_writes=True)
    run.settings = {"check": "touch left-by-the-check; ! grep broken colour"}
    run.answers_after = {"rival": "first"}
    look = "read_file", {"path": "colour"}
    script = {
        "root": [
            calls(writing("brief", "Paint it.\n")),
            launch("rival", "first", child("quitter", after=["rival"])),
            echo,
        ],
        "first": [calls(writing("colour", "red\n")), "It is red"],
        "rival": [
            calls(writing("colour", "blue\n")),
            call("ask_user", question="May I finish?"),
            "It is blue",
            calls(look, writing("colour", "broken purple\n")),
            "The conflict is resolved",
            calls(writing("colour", "purple\n")),
            "The check is repaired",
        ],
        "quitter": [calls(look, writing("half", "begun\n")), call("give_up", reason="It cannot be done.")],
    }
    run.script = {name: persisting(*replies) for name, replies in script.items()}
    run.endings = {name: ["completed"] for name in script} | {"quitter": ["failed"]}
    merged = {"edited": "uncommitted\n", "staged": "staged\n", "brief": "Paint it.\n", "colour": "purple\n"}
    run.branches = {"root": merged, "quitter": merged | {"half": "begun\n"}}
    run.kill_kinds = ("merge_requests.send_back", "outcomes._fail")
    return run


def nested():
    """In a repository, work climbs through a parent's branch to the run's."""
    run = Scenario(prompt="@root go", files={"edited": "uncommitted\n"}, repeats_writes=True)
    run.script = {
        "root": [launch("lead"), echo],
        "lead": [launch("leaf"), call("read_file", path="colour"), echo],
        "leaf": persisting(calls(writing("colour", "red\n")), "It is red"),
    }
    run.endings = {name: ["completed"] for name in run.script}
    run.branches = {"root": run.files | {"staged": "staged\n", "colour": "red\n"}}
    run.kill_kinds = _IN_A_REPOSITORY
    return run


def verifier_name(prompt):
    """Tells verifiers apart by what they are asked."""
    if "# The steps of this run" in prompt:
        return "auditor"
    return f"{'second' if 'the last verifier found' in prompt else 'first'}-on-{re.search(r'@([a-z]+)', prompt)[1]}"


def verified():
    """A false claim is rejected and repaired, a verifier's command writes, and the audit finds something missing."""
    run = Scenario(plan="# Shed\n\n- [ ] T001 @wall\n- [ ] T002 @roof\n", files={"edited": "uncommitted\n"})
    run.repeats_writes, run.settings = True, {"verify": "steps"}
    run.script = {
        "wall": persisting("It is painted", calls(writing("colour", "red\n")), "Now it is painted"),
        "roof": persisting(calls(writing("roof", "slate\n")), "It is tiled"),
    }
    verifiers = {
        "first-on-wall": persisting(reject("colour:1 is still grey")),
        "second-on-wall": persisting(call("shell", command="cat colour; touch litter"), accept()),
        "first-on-roof": persisting(accept()),
        "auditor": persisting(reject("The shed has no door")),
    }
    run.verifier = lambda request: verifiers[verifier_name(request.prompt)]
    run.endings = {name: ["completed"] for name in ["root", *run.script, *verifiers]}
    run.branches = {"root": run.files | {"staged": "staged\n", "colour": "red\n", "roof": "slate\n"}}
    run.files["plan0.md"] = run.plan  # where the rig saves it
    run.kill_kinds = (
        "verifications.start",
        "answering._store_with_result",
        "transitions.complete",
        "transitions.requeue_merge",
        "merge_requests.send_back",
    )
    return run
