"""The merge queue: shared checks and their halving, races for one file, and the reports that outlast a send-back."""

import threading

import pytest

from desktop_app.client.changes import results
from desktop_app.client.queries import reading, records, report
from desktop_app.client.runs import steering
from desktop_app.engine.merge import gates, halving
from tests.support.model import call, calls, launch
from tests.support.repositories import Project, isolate_git
from tests.support.rig import statuses

pytestmark = pytest.mark.sqlite_only


@pytest.fixture
def project(workspace, monkeypatch):
    isolate_git(monkeypatch)
    return Project.create(workspace, {"colour": "grey\n", ".gitignore": "plan*.md\n"})


def write(path, content="x", **options):
    return calls(("write_file", {"path": path, "content": content}), **options)


class Queue:
    """Agents named by one letter each write a file of that name. A check logs the letters, and waits if it is held."""

    def __init__(self, rig, model, folder):
        self.rig = rig
        self.model = model
        self.folder = folder

    def fill(self, names, verdict="true", held=(), **scripts):
        """Returns while the first's check is held, and all the others wait behind it in their order."""
        folder = self.folder
        for content in (names[0], *held):
            (folder / f"hold-{content}").touch()
        gate = threading.Event()
        self.model.script = {"root": [launch(*names)], names[0]: [write(names[0])]}
        self.model.script |= {name: [write(name, gate=gate), *scripts.get(name, ())] for name in names[1:]}
        hold = f"while [ -e {folder}/hold-$s ]; do sleep 0.02; done"
        self.rig.start(limit=1, check=f"s=$(ls | grep -x . | tr -d '\\n'); echo $s >> {folder}/log; {hold}; {verdict}")
        self.reaches(names[0])
        gate.set()
        for name in names[1:]:
            self.rig.until(lambda name=name: reading.live(self.rig.agent(name).id).activity == "Waiting to merge.")

    def reaches(self, content):
        self.rig.until(lambda: content in self.checked)

    def release(self, content):
        (self.folder / f"hold-{content}").unlink()

    @property
    def checked(self):
        return (self.folder / "log").read_text().split() if (self.folder / "log").exists() else []


@pytest.fixture
def queue(rig, model, project, tmp_path):
    return Queue(rig, model, tmp_path)


def subjects(project, branch):
    return "".join(project.git("log", "--reverse", "--format=%s", f"main..{branch}").split())


def checks_of(rig, name):
    return [(each.passed, "".join(each.shared_with)) for each in records.record(rig.agent(name).id).checks]


def test_a_failure_is_halved_across_a_restart_and_only_the_culprit_goes_back(queue, rig, model, project):
    project.git("config", "core.logAllRefUpdates", "true")
    culprit = ["Made d.", call("give_up", reason="No."), call("shell", command="mv d z"), "Renamed it."]
    queue.fill("abcde", "[ ! -e d ]", held=["abc"], d=culprit)
    queue.release("a")
    queue.reaches("abc")
    rig.stop_engine()
    queue.release("abc")
    assert [agent.check_passed for agent in rig.finish().children] == [True, True, True, False, True]
    assert queue.checked == ["a", "abcde", "abcde", "abc", "abc", "abcd", "abcd", "abce"]
    steering.send(rig.session, rig.agent("d").id, "Call it z.")
    tree = rig.finish()
    assert set(statuses(tree).values()) == {"completed"} and subjects(project, tree.branch) == "abced"
    assert [len(model.requests_of(name)) for name in "abcde"] == [2, 2, 2, 5, 2]
    tips = project.git("reflog", "--format=%H", tree.branch).split()[:-1]
    assert len(tips) > 2
    assert all("".join(sorted(project.names_in(tip) - {"colour", ".gitignore"})) in queue.checked for tip in tips)
    assert checks_of(rig, "c") == [(False, "bde"), (False, "bde"), (True, "b")]
    assert [agent.check_passed for agent in tree.children] == [True] * 5
    whole = "Made d.\n\nAfter a failed check:\nRenamed it."
    assert rig.agent("d").result == whole and whole in project.git("log", "--format=%B", tree.branch)
    assert "passed, shared with b" in report.as_markdown(report.report(rig.session, tree.id))


def test_a_failure_that_passes_at_a_second_try_is_flaky_and_sends_nobody_back(queue, rig, model, project, tmp_path):
    queue.fill("abc", f"[ -$s != -abc ] || ! mkdir {tmp_path}/once")
    queue.release("a")
    tree = rig.finish()
    assert queue.checked == ["a", "abc", "abc"] and subjects(project, tree.branch) == "abc"
    assert [[each.flaky for each in records.record(agent.id).checks] for agent in tree.children] == [
        [False],
        [False, True],
        [False, True],
    ]
    assert len(model.requests) == 8
    (item,) = (each for each in report.attention(tree) if each.concern == "flaky")
    assert item.details[0].endswith(": b, c.")


def test_a_flaky_check_of_the_whole_result_starts_no_repair(rig, model, project, tmp_path):
    model.script["root"] = [write("a")]
    tree = rig.run(check=f"[ ! -e a ] || ! mkdir {tmp_path}/once")
    assert tree.status == "completed" and not tree.children and records.record(tree.id).checks[-1].flaky


def test_a_batch_is_checked_again_without_a_member_that_is_cancelled_or_messaged(queue, rig, project):
    renaming = ["Made d.", call("shell", command="mv d z"), "Renamed it."]
    queue.fill("abcde", held=["abcde", "acde", "acd"], d=renaming)
    queue.release("a")
    for content, leaving in (("abcde", "b"), ("acde", "e")):  # the leader, and then a follower
        queue.reaches(content)
        steering.cancel(rig.agent(leaving).id)
        queue.release(content)
    queue.reaches("acd")
    steering.send(rig.session, rig.agent("d").id, "Call it z.")
    steering.pause(rig.run_id)
    queue.release("acd")
    rig.until(lambda: rig.status("c") == "completed")
    steering.resume(rig.session, rig.run_id)
    tree = rig.finish()
    assert queue.checked == ["a", "abcde", "acde", "acd", "ac", "acz"] and subjects(project, tree.branch) == "acd"
    assert all(name in project.names_in(rig.agent(name).branch) for name in "be")
    assert (rig.agent("d").turn, rig.agent("d").result) == (1, "Made d.\n\nLater:\nRenamed it.")


def test_a_batch_lands_nobody_if_the_branch_has_moved_meanwhile(queue, rig, project):
    queue.fill("abc", held=["abc"])
    queue.release("a")
    queue.reaches("abc")
    branch = rig.tree().branch
    mine = project.git("commit-tree", "-p", branch, "-m", "_", f"{branch}^{{tree}}")
    project.git("update-ref", f"refs/heads/{branch}", mine)
    queue.release("abc")
    assert set(statuses(rig.finish()).values()) == {"completed"}
    assert subjects(project, branch) in ("a_bc", "a_cb")


def test_mended_work_goes_to_the_front_and_its_files_are_still_its_own(queue, rig, model, project, tmp_path):
    """`m` conflicts with `a`. It is mended while `b` is being checked, and `c` was in the queue by then."""
    mending = threading.Event()
    late = threading.Event()
    model.script = {
        "root": [launch("a", "m", "b", "c")],
        "a": [write("colour", "red\n")],
        "m": [write("colour", "blue\n", gate=(first := threading.Event())), "Blue.", write("colour", gate=mending)],
        "b": [write("b", gate=(second := threading.Event()))],
        "c": [write("c", gate=late)],
    }
    rig.start(check=f"[ ! -e b ] || {{ touch {tmp_path}/on; until [ -e {tmp_path}/go ]; do sleep 0.02; done; }}")
    rig.until(lambda: rig.status("a") == "completed" and model.requests_of("m"))
    first.set()
    rig.until(lambda: len(model.requests_of("m")) == 3)
    second.set()
    rig.until((tmp_path / "on").exists)
    for gate, name in ((late, "c"), (mending, "m")):
        gate.set()
        rig.until(lambda name=name: reading.live(rig.agent(name).id).activity == "Waiting to merge.")
    (tmp_path / "go").touch()
    tree = rig.finish()
    assert subjects(project, tree.branch) == "abmc"
    touched = results.changed_files(tree.children)
    assert [touched[agent.id] for agent in tree.children] == [("colour",), ("colour",), ("b",), ("c",)]


def test_a_conflict_names_the_steps_on_its_other_side_in_the_notice_and_the_markers(rig, model, project):
    gate = threading.Event()
    model.script = {
        "red": [write("colour", "red\n")],
        "shed": [write("shed")],
        "blue": [write("colour", "blue\n", gate=gate), "It is blue.", call("shell", command="cat colour")],
    }
    model.script["blue"] += [write("colour", "purple\n"), "It is purple."]
    plan = "- [ ] T001 [P] Paint @blue\n- [ ] T002 [P] Paint @red\n- [ ] T003 [P] Build @shed\n- [ ] T004 @after\n"
    rig.start("", plans=[plan])
    rig.until(lambda: rig.status("T002") == rig.status("T003") == "completed")
    gate.set()
    rig.finish()
    notice, shown = (request.last for request in model.requests_of("blue")[2:4])
    assert f"- T002 Paint @red (ID {rig.agent('T002').id}): colour" in notice and "T003" not in notice
    assert "<<<<<<< yours: T001 Paint @blue\nblue\n=======\nred\n>>>>>>> merged before yours: T002 Paint @red" in shown
    assert "It is blue.\n\nAfter a conflict:\nIt is purple." in model.requests_of("after")[0].text


@pytest.mark.parametrize(
    ("earlier", "gate", "fails"),
    [
        ("rebase " * 50, "rebase", False),
        ("rebase " * 50, "markers", False),
        ("rebase rebase check rebase", "check", False),
        ("check check", "rebase", False),
        ("verifier verifier rebase", "check", False),
        ("rebase markers", "markers", True),
        ("rebase markers rebase", "markers", True),
        ("check rebase check", "check", True),
        ("verifier rebase verifier", "verifier", True),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_conflict_counts_against_an_agent_only_if_it_leaves_the_markers(earlier, gate, fails):
    assert gates.is_out_of_tries(earlier.split(), gate) == fails


def narrow(size, passes):
    """Plays a queue of agents 0, 1, 2... Returns who landed, who was blamed, and how many checks it took."""
    waiting, landed, blamed, ran = list(range(size)), [], [], []
    while waiting:
        lines = {(*landed, *waiting[:n]): n for n in range(1, len(waiting) + 1)}
        own = [(content, passed, len(members) == 1) for content, passed, members in ran if waiting[0] in members]
        known = [halving.Result(lines[content], *rest) for content, *rest in own if content in lines]
        match halving.decide(len(waiting), known, has_retried=len({each[0] for each in own}) < len(own)):
            case halving.Check(n):
                content = (*landed, *waiting[:n])
                ran.append((content, passes(content, len(ran)), waiting[:n]))
            case halving.Land(n):
                landed += waiting[:n]
                del waiting[:n]
                assert (tuple(landed), True) in [each[:2] for each in ran]
            case halving.Blame():
                blamed.append(waiting.pop(0))
    return landed, blamed, len(ran)


@pytest.mark.parametrize("size", [1, 2, 7, 32])
def test_halving_finds_each_culprit_in_few_checks_whichever_one_check_fails_by_chance(size):
    assert narrow(size, lambda *_: True) == (list(range(size)), [], 1)
    for culprit in range(size):
        others = [agent for agent in range(size) if agent != culprit]
        landed, blamed, count = narrow(size, lambda content, _, culprit=culprit: culprit not in content)
        assert (landed, blamed) == (others, [culprit]) and count <= 4 + (size - 1).bit_length()
        for unlucky in range(count):
            outcome = narrow(size, lambda content, n, bad=(culprit, unlucky): bad[0] not in content and n != bad[1])
            assert outcome[:2] == (others, [culprit])
