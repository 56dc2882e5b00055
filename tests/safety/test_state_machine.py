"""Whatever a person does around their runs, none of their lines is lost, and Apply writes what Changes showed."""

import contextlib
import itertools
import os
import shutil
from pathlib import Path

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from desktop_app.client.changes import applying, discarding, review
from desktop_app.client.changes.diffs import patches
from desktop_app.client.forks import forking, keeping
from desktop_app.client.queries import reading, taken
from desktop_app.client.shipping import committing
from desktop_app.client.storage import deleting
from desktop_app.client.undo import dropping, redoing, undoing
from desktop_app.common.errors import RetinueError
from desktop_app.store.db import database
from desktop_app.workspace.git.worktrees import spares
from tests.safety.work import commit_by_hand, run_steps, shell, steps_run
from tests.support.repositories import Project, isolate_git, read_files
from tests.support.rig import Rig

EXAMPLES = int(os.environ.get("RETINUE_TEST_EXAMPLES", "0"))
# What a step does, by the first word of its name. Each leaves its name as a line.
COMMANDS = {
    "create": "echo NAME > NAME",
    "append": "echo NAME >> shared",
    "remove": "rm -f draft; echo NAME > NAME",
    "vanish": 'here=$PWD; cd /; rm -rf "$here"; mkdir "$here"; echo NAME > "$here/NAME"',
}
files = st.sampled_from(["shared", "other", "new"])


def act(request):
    command = COMMANDS[request.agent.partition("_")[0]].replace("NAME", request.agent)
    return shell(command) if request.turn == 0 else None


def lines_in(files):
    return {line for text in files.values() if isinstance(text, str) for line in text.splitlines()}


class Person(RuleBasedStateMachine):
    def __init__(self, folder):
        super().__init__()
        self.home = folder / "home"
        os.environ["RETINUE_HOME"] = str(self.home)
        self.project = Project.create(
            folder / "project", {"shared": "1\n2\n3\n4\n", "other": "", ".gitignore": "plan*"}
        )
        self.project.write({"draft": "untracked\n"})
        self.rig, self.steps, self.runs = Rig(self.project.path), [], []
        self.mine, self.numbers = set(), itertools.count()
        self.in_checkout = set()  # those of their lines that they wrote there
        self.on_ordinary = {}  # the lines that they added to each branch that Commit made

    def teardown(self):
        self.rig.close()
        database.close_database()

    def new_line(self):
        self.mine.add(line := f"mine-{next(self.numbers)}")
        return line

    def write_in(self, path):
        line = self.new_line()
        path.write_text(f"{line}\n{path.read_text() if path.exists() else ''}")
        return line

    def branches(self):
        return self.project.git("branch", "--list", "retinue/*", "--format=%(refname:short)").split()

    def on_branches(self, branches):
        return set(self.project.git("grep", "-h", "", *branches, "--", check=False).splitlines() if branches else ())

    def in_data_folder(self):
        return lines_in(read_files(self.home / "worktrees")) | lines_in(read_files(self.home / "rescued"))

    def shown_lines(self, run):
        diffs = b"".join(file.patch for file in patches(run.id, binary=False)).decode().splitlines()
        return {line[1:] for line in diffs if line.startswith("+") and not line.startswith("+++")}

    def live_runs(self):
        return [run for run in self.runs if run.branch in self.branches() and not review.work(run.id).discarded]

    @initialize(kind=st.sampled_from(list(COMMANDS)))
    def first_run(self, kind):
        self.run_with_a_new_step(kind)

    @rule(kind=st.sampled_from(list(COMMANDS)))
    def run_with_a_new_step(self, kind):
        self.steps.append(f"{kind}_{next(self.numbers)}")
        self.run_again()

    @rule()
    def run_again(self):
        run = run_steps(self.rig, self.steps)
        assert run.status == "completed", reading.tree(self.rig.session, run.id)
        if steps_run(run):
            self.runs.append(run)
        # A step counts as done only while its work is somewhere.
        assert set(self.steps) <= lines_in(self.project.files()) | self.on_branches(self.branches())

    @rule(name=files | st.just("draft"))
    def edit_the_checkout(self, name):
        self.in_checkout.add(self.write_in(self.project.path / name))

    @rule(name=files, opens=st.booleans())
    def edit_the_runs_folder(self, name, opens):
        if folder := review.work(self.runs[-1].id).folder:
            if opens:
                review.note_opened(self.runs[-1].id, folder)
            if folder.is_dir():
                self.write_in(folder / name)

    @precondition(lambda self: self.runs[-1].branch in self.branches())
    @rule(name=files)
    def commit_on_the_branch(self, name):
        branch = self.runs[-1].branch
        earlier = self.project.content(branch, name) if name in self.project.names_in(branch) else ""
        commit_by_hand(self.project, branch, {name: f"{self.new_line()}\n{earlier}"})

    @rule(made_again=st.booleans())
    def delete_the_worktrees(self, made_again):
        self.mine -= self.in_data_folder() - self.on_branches(self.branches()) - self.in_checkout
        for folder in list(self.home.glob("worktrees/*/*")):
            shutil.rmtree(folder)
            if made_again:
                folder.mkdir()

    @precondition(lambda self: self.runs[-1].branch in self.branches())
    @rule()
    def delete_the_branch(self):
        self.mine -= self.on_branches([self.runs[-1].branch]) - self.in_checkout
        self.project.git("branch", "-D", self.runs[-1].branch)

    @rule()
    def collect_garbage(self):
        self.project.git("reflog", "expire", "--expire=now", "--all")
        self.project.git("gc", "--prune=now")

    @precondition(lambda self: self.live_runs())
    @rule(data=st.data(), agrees=st.booleans())
    def apply(self, data, agrees):
        run = data.draw(st.sampled_from(self.live_runs()))
        work, before = review.work(run.id), self.project.files()
        shown = self.shown_lines(run)
        applied = applying.apply(run.id, shown=work.tip)
        if applied.conflicts or applied.unheld:
            assert self.project.files() == before
            if applied.conflicts or not agrees:
                return
            self.mine -= lines_in({name: before[name] for name in applied.unheld})
            applying.apply(run.id, shown=work.tip, may_delete=True)
        after = self.project.files()
        assert {name for name, _ in before.items() ^ after.items()} <= {file.path for file in work.files}
        assert lines_in(after) - lines_in(before) <= shown <= lines_in(after)
        if after != before and data.draw(st.booleans(), label="takes it back"):
            assert not applying.undo(run.id).conflicts and self.project.files() == before

    @rule(data=st.data())
    def discard(self, data):
        before = self.project.files()
        discarding.discard(data.draw(st.sampled_from(self.runs)).id)
        assert self.project.files() == before

    @precondition(lambda self: self.live_runs())
    @rule(data=st.data(), way=st.sampled_from(["undo", "undo and put back", "drop and put back", "redo"]))
    def change_their_mind(self, data, way):
        run = data.draw(st.sampled_from(self.live_runs()))
        step = data.draw(st.sampled_from(run.children))
        paths = [file.path for file in review.work(run.id).files]  # which also saves their edits
        checkout, before = self.project.files(), self.on_branches([run.branch])
        try:
            if way == "redo":
                redoing.redo(self.rig.session, step.id)
            elif way.startswith("undo"):
                undoing.undo(step.id)
            else:
                dropping.drop(run.id, dropping.find(run.id, data.draw(st.sampled_from(paths or ["none"]))))
        except RetinueError:
            assert self.on_branches([run.branch]) == before
            return
        if way.endswith("put back"):
            undoing.put_back(run.id, taken.of_run(run.id)[0].id)
            assert self.on_branches([run.branch]) == before
        else:
            assert step.name.split()[1].removeprefix("@") not in self.on_branches([run.branch])
        if way == "redo":
            assert self.rig.finish(run.id).status == "completed"
            self.rig.stop_engine()
            assert before <= self.on_branches([run.branch])
        assert self.project.files() == checkout

    @precondition(lambda self: self.live_runs())
    @rule(data=st.data(), keeps=st.booleans())
    def fork(self, data, keeps):
        run = data.draw(st.sampled_from(self.live_runs()))
        step = data.draw(st.sampled_from(run.children))
        review.work(run.id)  # which saves their edits
        checkout, before = self.project.files(), self.on_branches([run.branch])
        forked = self.rig.finish(forking.fork(self.rig.session, step.id, "Look once more.", yes=True))
        self.rig.stop_engine()
        assert step.name.split()[1].removeprefix("@") in self.on_branches([forked.branch])
        assert self.on_branches([run.branch]) == before
        self.runs.append(forked)
        if keeps:
            with contextlib.suppress(RetinueError):  # a line of theirs stands on the step
                keeping.keep(self.rig.session, forked.id)
            assert self.rig.finish(run.id).status == "completed"
            self.rig.stop_engine()
            assert before <= self.on_branches([run.branch])
        assert self.project.files() == checkout

    @precondition(lambda self: len(self.runs) > 1)
    @rule(data=st.data(), discard=st.booleans())
    def delete(self, data, discard):
        run = self.runs.pop(data.draw(st.integers(0, len(self.runs) - 1)))
        stakes = deleting.stakes([run.id])
        agreed_to = {line for folder in stakes.rescued for line in lines_in(read_files(folder))}
        self.mine -= agreed_to - self.on_branches(self.branches()) - self.in_checkout
        others = sorted({other.branch for other in self.live_runs()})
        checkout, before = self.project.files(), self.on_branches(others)
        deleting.delete(stakes, discard=discard)
        assert (self.project.files(), self.on_branches(others)) == (checkout, before)

    @precondition(lambda self: self.live_runs())
    @rule(data=st.data(), single=st.booleans(), adds=st.booleans())
    def commit(self, data, single, adds):
        run = data.draw(st.sampled_from(self.live_runs()))
        name = run.branch.removeprefix("retinue/")
        self.project.git("config", "user.name", "Owner")
        self.project.git("config", "user.email", "owner@example.invalid")
        checkout = self.project.files()
        with contextlib.suppress(RetinueError):  # as when the steps stand on uncommitted work
            committing.commit(run.id, name, committing.Options(single))
            theirs = self.on_ordinary.setdefault(name, set())
            committed = self.on_branches([name]) - theirs
            assert self.shown_lines(run) <= committed <= self.on_branches([run.branch]) - self.in_checkout
            if adds:
                theirs.add(line := f"added-{next(self.numbers)}")
                commit_by_hand(self.project, name, {line: f"{line}\n"})
        assert self.project.files() == checkout
        assert all(lines <= self.on_branches([name]) for name, lines in self.on_ordinary.items())

    @invariant()
    def no_line_of_theirs_is_lost(self):
        in_checkout = lines_in(self.project.files())
        assert self.mine & self.in_checkout <= in_checkout
        assert self.mine <= in_checkout | self.on_branches(self.branches()) | self.in_data_folder()


@pytest.mark.timeout(0 if EXAMPLES else 180)
def test_no_line_of_a_persons_is_lost_and_apply_writes_what_was_shown(model, tmp_path, monkeypatch):
    isolate_git(monkeypatch)
    monkeypatch.setattr(spares, "FEWEST_FILES", 0)
    model.script["*"] = act
    folders = (Path(tmp_path, str(number)) for number in itertools.count())
    run_state_machine_as_test(
        lambda: Person(next(folders)),
        settings=settings(
            max_examples=EXAMPLES or 4,
            stateful_step_count=12,
            derandomize=not EXAMPLES,
            database=None,
            deadline=None,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        ),
    )
