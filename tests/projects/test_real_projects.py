"""A plan on real projects, with their own package managers, the sandbox, and the setup and check that are proposed."""

import os
import shutil
import subprocess
import threading

import pytest

from desktop_app.client.session import Session
from desktop_app.client.setup import preparation
from desktop_app.config.settings import load_settings
from desktop_app.workspace import sandbox
from desktop_app.workspace.process.environment import command_environment, search_path_for
from tests.projects.languages import NPM, PIP, UV
from tests.support.model import call, calls, launch, say
from tests.support.repositories import Project

PLAN = """# Improve the greeter

- [ ] T001 @word Say welcome
- [ ] T002 @mark End with an exclamation mark
- [ ] T003 @adder Add a dependency (depends on T001)
- [ ] T004 @trimmer Trim the name (depends on T002)
- [ ] T005 @user Use the new dependency (depends on T003)
- [ ] T006 @server Serve the greeting (depends on T004)
"""
FOLLOW_UP = "Test the whole greeting too."
PASSED = "[Exit code 0"


@pytest.fixture
def language(request, monkeypatch):
    if problem := sandbox.probe():
        pytest.skip(problem)
    if not shutil.which(request.param.tool):
        pytest.skip(f"needs {request.param.tool}")
    monkeypatch.setenv("RETINUE_SANDBOX", "true")
    monkeypatch.delenv("PYTEST_ADDOPTS", raising=False)  # meant for these tests, not the project's
    for errand in ("audit", "fund", "update_notifier"):  # each asks the registry, at every install
        monkeypatch.setenv(f"npm_config_{errand}", "false")
    monkeypatch.setenv("npm_config_prefer_offline", "true")
    monkeypatch.setenv("PIP_DISABLE_PIP_VERSION_CHECK", "1")
    # Git's settings alone are hidden: the package managers need theirs to find the index.
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    return request.param


@pytest.fixture
def project(language, workspace):
    project = Project.create(workspace)
    project.write(language.files | {"plan.md": PLAN})
    installed = as_owner(project, language.install)
    assert installed.returncode == 0, installed.stdout
    project.commit()
    return project


def as_owner(project, command):
    environment = command_environment(search_path_for(project.path))
    streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    return subprocess.run(["bash", "-c", command], cwd=project.path, env=environment, text=True, **streams)


def accept_proposal(project):
    session = Session(load_settings())
    offer = preparation.offer(session, project.path)
    copy = [path for path, ticked in offer.copy.items() if ticked]
    preparation.remember(project.path, copy=copy, setup=offer.setup, check=offer.check, check_at=offer.check_at)
    session.close()
    return offer


def state(project):
    return project.files(), project.git("status", "--porcelain=v2", "--branch"), project.git("ls-files", "--stage")


def shell(command, **rights):
    return call("shell", command=command, **rights)


def write(files):
    return calls(*(("write_file", {"path": path, "content": content}) for path, content in files.items()))


def opening(gate, reply):
    return lambda request: gate.set() or reply


def steps(language, check):
    """The gates have `mark` start before `word` merges, and finish after it."""
    mark_started, word_merged = threading.Event(), threading.Event()

    def edit(old, new):
        return call("edit_file", path=language.greeter, old=old, new=new)

    keep_both = f"""sed -i '/^<<<<<<</d; /^=======/,/^>>>>>>>/d; s/Hello/Welcome/; s/"\\."/"!"/' {language.greeter}"""
    return {
        "word": [edit("Hello", "Welcome"), say("Done.", gate=mark_started)],
        "mark": [opening(mark_started, edit('"."', '"!"')), say("Done.", gate=word_merged), shell(keep_both)],
        "adder": [opening(word_merged, shell(language.add_dependency))],
        "trimmer": [edit(*language.breakage), "Done.", edit(*language.repair), shell(check)],
        "user": [write(language.uses_dependency), shell(check)],
        "server": [
            write(language.server),
            shell(f"{language.serve} > /tmp/log 2>&1 & until [ -s /tmp/port ]; do sleep 0.05; done", timeout=60),
            shell(f"URL=http://127.0.0.1:$(cat /tmp/port); {language.fetch}"),
        ],
    }


def apply_and_test(retinue, project, run_id, offer):
    """Returns the paths that now differ from the owner's last commit."""
    retinue("apply", run_id).finish()
    tested = as_owner(project, f"{offer.setup} && {offer.check}")
    assert tested.returncode == 0, tested.stdout
    return set(project.git("ls-files", "--modified", "--others", "--exclude-standard").splitlines())


@pytest.mark.parametrize("language", [UV, NPM], ids=["uv", "npm"], indirect=True)
def test_a_plan_and_a_follow_up_are_applied_and_pass_the_projects_tests(language, project, model, retinue):
    offer, before = accept_proposal(project), state(project)
    assert offer.setup and offer.check
    model.script = steps(language, offer.check)

    run = retinue("run", "plan.md", "--parallel", "--limit", 2, "--json").json()

    heard = {name: [request.last for request in model.requests_of(name)] for name in model.script}
    assert [step["status"] for step in run["children"]] == ["completed"] * 6
    assert "conflict" in heard["mark"][2] and language.greeter in heard["mark"][2]
    assert "The check failed" in heard["trimmer"][2] and "Ada" in heard["trimmer"][2]
    assert all(PASSED in heard[name][-1] for name in ("mark", "adder", "trimmer", "user", "server")), heard
    assert [len(heard[name]) for name in model.script] == [2, 4, 2, 5, 3, 4], "no other work came back"
    assert "Welcome, Ada!" in heard["server"][-1]
    assert state(project) == before

    changed = apply_and_test(retinue, project, run["id"], offer)
    assert changed == {language.greeter, *language.manifests, *language.uses_dependency, *language.server}

    applied = state(project)
    model.script = {"*": [launch("tester")], "tester": [write(language.follow_up)]}
    followed = retinue("send", run["id"], FOLLOW_UP, "--json").json()
    assert [step["status"] for step in followed["children"]] == ["completed"] * 7
    assert state(project) == applied
    assert apply_and_test(retinue, project, run["id"], offer) == changed | set(language.follow_up)


@pytest.mark.parametrize("language", [PIP], ids=["pip"], indirect=True)
def test_the_proposal_for_pip_installs_a_new_dependency_and_commits_no_environment(language, project, model, retinue):
    """One step, since making an environment with pip takes seconds each time."""
    offer = accept_proposal(project)
    model.script["root"] = [write(language.uses_dependency), shell(language.add_dependency)]
    run = retinue("run", "--prompt", "@root go", "--json").json()
    assert project.names_in(run["branch"]) == project.names_in("main") | set(language.uses_dependency)
    assert offer.check and len(model.requests) == 3, "no repair was needed"
