import shutil
import subprocess

import pytest

from desktop_app.client.changes import applying
from desktop_app.client.forks import forking, keeping
from desktop_app.client.queries import taken
from desktop_app.client.shipping import committing, pull_requests
from desktop_app.client.shipping.committing import HookRefusedError, HooksNeedTrustError, HookUse, Options
from desktop_app.client.storage import deleting
from desktop_app.client.undo import dropping, undoing
from desktop_app.common.errors import RetinueError
from tests.safety.work import commit_by_hand, own_file, run_steps, shell, steps_run, write
from tests.shipping.results import built, changes_on, follow_up
from tests.support.forge import write_script

TWO = {"wall": {"wall": "brick\n"}, "roof": {"roof": "tile\n"}}


def test_the_branch_has_the_steps_alone_and_is_only_added_to_once_it_is_a_persons(rig, model, project):
    project.write({"notes": "half-made\n", "diary": "private\n"})
    project.git("branch", "taken")
    before = project.git("status", "--porcelain=v2", "--branch"), project.files()
    tree = built(rig, model, TWO)

    for name, why in {"main": "did not make", "taken/x": "beside", "-x": "allow", "a b": "allow", "": "allow"}.items():
        with pytest.raises(RetinueError, match=why):
            committing.commit(tree.id, name)
    assert committing.proposed_name(tree.id) == "shed"
    done = committing.commit(tree.id, "shed")
    assert (done.added, done.left_out) == (2, ("diary", "notes"))
    assert changes_on(project, "shed") == [["wall"], ["roof"]]
    assert project.git("log", "--format=%an %cn", "main..shed").split() == ["Owner"] * 4
    assert committing.commit(tree.id, "shed").added == 0 and not committing.preview(tree.id, "shed", Options()).subjects

    committing.commit(tree.id, "one", Options(message="Build a shed"))
    assert changes_on(project, "one") == [["roof", "wall"]]
    assert project.git("log", "-1", "--format=%B", "one").strip() == "Build a shed"

    follow_up(rig, model, tree, {"wall": "clay\n", "mortar": "lime\n"})
    committing.commit(tree.id, "shed")
    assert changes_on(project, "shed") == [["mortar", "wall"], ["roof"]]

    mine = commit_by_hand(project, "shed", {"mine": "by hand\n"})
    follow_up(rig, model, tree, {"wall": "stone\n"})
    committing.commit(tree.id, "shed")
    assert project.parents("shed") == [mine] and changes_on(project, "shed")[-1] == ["wall"]
    assert project.git("log", "-1", "--format=%s", "shed") == tree.children[0].name
    assert project.git("status", "--porcelain=v2", "--branch") == before[0]
    assert {name: project.files()[name] for name in before[1]} == before[1]


def test_what_was_undone_or_dropped_is_in_no_commit_until_it_has_been_shared(rig, model, project):
    lines = [f"{number}\n" for number in range(20)]
    project.commit({"list": "".join(lines)})
    project.write({"draft": "mine\n"})
    wall = {"list": "".join(["first\n", *lines, "secret\n"]), "draft": "secret\n", "wall": "brick\n"}
    tree = built(rig, model, {"wall": wall, "roof": {"roof": "tile\n"}, "door": {"door": "secret\n"}})
    _, roof, door = tree.children
    undoing.undo(door.id)
    undoing.undo(roof.id)
    undoing.put_back(tree.id, max(each.id for each in taken.of_run(tree.id)))
    dropping.drop(tree.id, dropping.find(tree.id, "draft"))
    listed = dropping.find(tree.id, "list")
    dropping.drop(tree.id, listed, listed.hunks()[-1])

    committing.commit(tree.id, "shed")
    assert changes_on(project, "shed") == [["list", "wall"], ["roof"]]
    assert "secret" not in project.git("log", "--patch", "main..shed")
    assert project.git("log", "--reverse", "--format=%s", "main..shed").splitlines() == [
        tree.children[0].name,
        roof.name,
    ]

    project.git("tag", "shared", "shed")
    assert committing.commit(tree.id, "shed").added == 0
    undoing.undo(roof.id)
    committing.commit(tree.id, "shed")
    assert project.parents("shed") == [project.git("rev-parse", "shared")]
    assert not project.git("diff", "shed", tree.branch)


def test_steps_that_stand_on_uncommitted_work_name_it_and_go_on_once_it_is_committed(rig, model, project):
    project.write({"colour": "red\n", "draft": "mine\n"})
    tree = built(rig, model, {"paint": {"colour": "dark red\n", "draft": "mine\nmore\n", "new": "x\n"}})
    with pytest.raises(RetinueError, match=r"lacks, in:\n  colour\n  draft\n"):
        committing.commit(tree.id, "shed")
    assert not project.git("branch", "--list", "shed")
    head = project.commit()
    applying.apply(tree.id)
    committing.commit(tree.id, "shed")
    assert project.parents("shed") == [head] and changes_on(project, "shed") == [["colour", "draft", "new"]]


def test_work_that_the_user_has_merged_or_mended_is_not_committed_again(rig, model, project):
    model.script = {"a": [write("colour", "red\n")], "b": [shell("touch b extra")], "c": [write("colour", "blue\n")]}
    model.script["*"] = own_file
    first = run_steps(rig, "abc")
    dropping.drop(first.id, dropping.find(first.id, "extra"))
    committing.commit(first.id, "one")
    project.git("merge", "--squash", "one")
    project.commit()
    second = run_steps(rig, "abcde")
    committing.commit(second.id, "two")
    assert second.branch != first.branch and changes_on(project, "two") == [["d.txt"], ["e.txt"]]

    applying.apply(second.id)
    project.commit({"e.txt": None})
    applying.update(second.id)
    third = run_steps(rig, "abcdef")
    assert steps_run(third) == ["f"]
    follow_up(rig, model, second, {"more": "x\n"})
    undoing.undo(second.children[0].id)
    committing.commit(second.id, "three")
    assert changes_on(project, "three") == [["d.txt"]] and "d.txt" not in project.names_in("three")


def test_a_fork_brings_neither_dropped_nor_uncommitted_work_into_a_commit(rig, model, project):
    model.script = {"a": [shell("echo secret > key; touch a")], "*": own_file}
    first = run_steps(rig, "a")
    dropping.drop(first.id, dropping.find(first.id, "key"))
    said = pull_requests.description(rig.session, first.id)
    assert first.children[0].name.split()[-1] in said and "secret" not in said
    second = run_steps(rig, "ab")
    (fork_id,) = forking.try_on(rig.session, second.children[0].id, ["compatible:other"], yes=True)
    rig.finish(fork_id)
    project.write({"notes": "secret\n"})
    applying.update(fork_id)
    with pytest.raises(RetinueError, match="taken in your newer files"):
        keeping.keep(rig.session, fork_id)
    deleting.delete(deleting.stakes([first.id]), discard=True)
    for name, run_id in {"fork": fork_id, "source": second.id}.items():
        committing.commit(run_id, name)
        assert changes_on(project, name) == [["a"], ["b.txt"]]


def test_hooks_run_in_the_sandbox_and_one_that_an_agent_wrote_does_not_run(rig, model, project, tmp_path, sandboxed):
    hooks = project.path / "hooks"
    write_script(hooks / "pre-commit", "sh ./lint || exit 1\n[ ! -e wall ] || { echo BRICK > wall; git add wall; }")
    write_script(hooks / "commit-msg", 'echo "Seen-on: $(git branch --show-current)" >> "$1"')
    project.commit({"lint": "true\n"})
    project.git("config", "core.hooksPath", "hooks")
    escaped = tmp_path / "escaped"
    agents = {"hooks/commit-msg": "#!/bin/sh\nexit 1\n", "lint": f"touch {escaped}; echo untidy; test ! -e roof\n"}
    tree = built(rig, model, {"wall": {"wall": "brick\n", **agents}, "roof": {"roof": "tile\n"}})

    with pytest.raises(HookRefusedError, match=r'(?s)@roof Step".*untidy'):
        committing.commit(tree.id, "shed")
    assert not project.git("branch", "--list", "shed") and not escaped.exists()
    committing.commit(tree.id, "shed", Options(hooks=HookUse.SKIPPED))
    assert project.content("shed", "wall") == "BRICK\n", "the first commit was made once, with its hooks"
    assert "Seen-on:" in project.git("log", "-1", "--format=%B", "shed~")
    assert project.content(tree.branch, "wall") == "brick\n" and not escaped.exists()


@pytest.mark.skipif(not shutil.which("ssh-keygen"), reason="needs ssh-keygen")
def test_commits_are_signed_and_a_failure_to_sign_makes_no_branch(rig, model, project, tmp_path):
    tree = built(rig, model, {"wall": {"wall": "brick\n"}})
    for name, value in {"gpg.format": "ssh", "user.signingKey": tmp_path / "key", "commit.gpgSign": "true"}.items():
        project.git("config", name, value)
    with pytest.raises(RetinueError, match="could not sign"):
        committing.commit(tree.id, "shed")
    subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", tmp_path / "key"], check=True)
    committing.commit(tree.id, "shed")
    assert "SSH SIGNATURE" in project.git("cat-file", "commit", "shed")


def test_with_no_sandbox_hooks_wait_for_a_persons_word(rig, model, project, retinue, tmp_path):
    write_script(project.path / ".git/hooks/pre-commit", f"echo ran >> {tmp_path}/ran")
    tree = built(rig, model, {"wall": {"package.json": "{}\n"}})
    with pytest.raises(HooksNeedTrustError, match=r"(?s)pre-commit.*package\.json"):
        committing.commit(tree.id, "shed")
    assert "--trust-hooks" in retinue("commit", tree.id).finish(2).err and not (tmp_path / "ran").exists()
    assert "Made 1 commit on shed" in retinue("commit", tree.id, "--trust-hooks").finish().out
    assert (tmp_path / "ran").read_text() == "ran\n"
