"""Kills on a repository, and what a person does to it while the engine is dead."""

import signal
import threading

import pytest

from desktop_app.client.runs import steering
from tests.durability import scenarios, versioned
from tests.durability.trial import Trial
from tests.support.command import Command
from tests.support.model import call, launch, say
from tests.support.repositories import Project, isolate_git

BRANCH = "retinue/root-go"
LEADS_MERGE_IS_RECORDED = "after merge_requests.record_landing #2"


@pytest.fixture
def trial(tmp_path):
    return Trial(scenarios.nested(), tmp_path / "trial")


def kill(forker, trial, point, scenario="nested"):
    assert forker.live(scenario, trial, point) == -signal.SIGKILL
    return trial.note_crash()


def finish(forker, trial):
    assert forker.live("nested", trial) == 0


def worktree_of(trial, name):
    (tree,) = (tree for tree, holder in trial.crashes[-1].left.worktrees.items() if holder == name)
    return next(trial.home.glob(f"worktrees/*/{tree}"))


def subjects(trial):
    return [subject for _, subject in trial.ending.commits[2:]]


@pytest.mark.parametrize("point", [LEADS_MERGE_IS_RECORDED, "after delete_ref agent #2"])
def test_a_recorded_merge_beats_a_cancel_that_comes_while_the_engine_is_dead(forker, trial, point):
    with trial:
        left = kill(forker, trial, point)
        Command("cancel", left.run_id, **trial.variables).finish()
        finish(forker, trial)
    root, lead = trial.ending.agents["root"], trial.ending.agents["lead"]
    assert (left.agents["lead"].status, root.status, lead.endings) == ("merging", "cancelled", [(1, "completed")])
    assert lead.result == left.agents["lead"].history[-1].text and subjects(trial) == ["lead"]
    assert [*versioned.lost_work(trial, None), *versioned.leftover_worktrees(trial, None)] == []


def test_a_recorded_merge_waits_if_the_user_has_since_switched_to_the_branch(forker, trial):
    project = Project(trial.workspace)
    with trial:
        left = kill(forker, trial, LEADS_MERGE_IS_RECORDED)
        project.git("symbolic-ref", "HEAD", f"refs/heads/{BRANCH}")
        head = project.git("rev-parse", "HEAD")
        Command("resume", left.run_id, **trial.variables).finish(3)
        assert project.git("rev-parse", "HEAD") == head
        project.git("symbolic-ref", "HEAD", "refs/heads/main")
        finish(forker, trial)
    assert subjects(trial) == ["lead"] and list(versioned.lost_work(trial, None)) == []


@pytest.mark.parametrize("point", ["before trees.condemn_free #1", "after trees.condemn_free #1"])
def test_the_next_engine_removes_spare_worktrees(forker, trial, point):
    with trial:
        kill(forker, trial, point)
        finish(forker, trial)
    assert list(versioned.leftover_worktrees(trial, None)) == []


def test_the_draft_of_a_killed_write_is_not_committed(forker, trial):
    with trial:
        kill(forker, trial, "after journal.begin_side_effect leaf #1")
        (worktree_of(trial, "leaf") / ".retinue-0123456789abcdef.tmp").write_text("re")
        finish(forker, trial)
    assert list(versioned.lost_work(trial, None)) == []


def test_a_result_names_what_could_not_be_committed_after_a_kill_in_the_queue(forker, trial):
    with trial:
        kill(forker, trial, "after journal.append leaf #2")
        Project.create(worktree_of(trial, "leaf") / "inner", {"file": "text"})
        kill(forker, trial, "after merge_requests.submit leaf #1")
        finish(forker, trial)
    assert trial.ending.agents["leaf"].result.endswith("in no commit: inner/.git.")


def test_a_save_that_is_cut_off_is_not_committed_again(forker, tmp_path):
    with Trial(scenarios.repository(), tmp_path / "trial") as trial:
        kill(forker, trial, "after update_ref run #2", "repository")
        kill(forker, trial, "after launches.fan_out root #1", "repository")
    assert subjects(trial) == ["@root go"]


def test_a_conflict_in_a_save_that_is_cut_off_is_marked_and_told_once(forker, tmp_path):
    with Trial(scenarios.repository(), tmp_path / "trial") as trial:
        kill(forker, trial, "after journal.append root #2", "repository")
        project, elsewhere = Project(trial.workspace), tmp_path / "elsewhere"
        project.git("worktree", "add", elsewhere, BRANCH)
        Project(elsewhere).commit({"brief": "Leave it.\n"})
        project.git("worktree", "remove", elsewhere)
        for point in ("before update_ref run #1", "after update_ref run #1", "before journal.take_messages root #1"):
            left = kill(forker, trial, point, "repository")
    assert len(left.records["queued messages"]) == 1
    assert project.content(BRANCH, "brief").count("<<<<<<<") == 1


def test_an_agent_that_is_retried_before_its_worktree_was_put_away_merges_what_it_holds(rig, model, monkeypatch):
    isolate_git(monkeypatch)
    project = Project.create(rig.workspace, {"colour": "grey\n"})
    model.script = {
        "root": [launch("lead")],
        "lead": [launch("leaf"), say("never", gate=threading.Event())],
        "leaf": [call("write_file", path="colour", content="red\n")],
    }
    rig.start()
    rig.until(lambda: len(model.requests_of("lead")) == 2)
    rig.stop_engine()
    steering.cancel(rig.agent("lead").id)
    steering.retry(rig.session, rig.agent("lead").id)
    model.script["lead"] = ["It is red already"]
    assert project.content(rig.finish().branch, "colour") == "red\n"
