"""The data folder is on a small tmpfs, mounted in a namespace of the test's own."""

import contextlib
import errno
import shutil
import subprocess
import threading
from pathlib import Path

import pytest

from tests.support.command import Command
from tests.support.model import launch, say
from tests.support.processes import until

LONG_REPLY = "x" * 300_000  # more than the slack in any file


class SmallDisk:
    def __init__(self, holder, home):
        self._enter = ["nsenter", f"--target={holder.pid}", "--user", "--mount", "--preserve-credentials"]
        self.home = Path(f"/proc/{holder.pid}/root{home}")  # as it looks from outside the namespace

    def retinue(self, *arguments):
        return Command(*arguments, "--json", under=self._enter)

    def fill(self):
        with (self.home / "filler").open("ab", buffering=0) as filler, pytest.raises(OSError) as refusal:
            while True:
                filler.write(bytes(65536))
        assert refusal.value.errno == errno.ENOSPC

    def make_room(self):
        (self.home / "filler").unlink()


@pytest.fixture
def disk(home):
    if not (shutil.which("unshare") and shutil.which("nsenter")):
        pytest.skip("needs Linux's unshare and nsenter")
    home.mkdir()
    mount = 'mount -t tmpfs -o size=24m none "$0" && echo mounted && cat'
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(["unshare", "--map-root-user", "--mount", "sh", "-c", mount, home], **pipes) as holder:
        if not holder.stdout.readline():
            pytest.skip(f"this machine refuses a private mount: {holder.stderr.read().decode()}")
        yield SmallDisk(holder, home)


@pytest.fixture
def filled(model):
    """Two replies stream until this is set, while a third agent is queued."""
    gate = threading.Event()
    reply = say(f"paid {LONG_REPLY}", gate=gate)
    model.script = {"root": [launch("a", "b", "c")], "a": [reply], "b": [reply]}
    return gate


def start(disk, model, workspace):
    command = disk.retinue("run", "--prompt", "@root go", "--workspace", workspace, "--limit", 2)
    until(lambda: model.requests_of("a") and model.requests_of("b"))
    return command


def assert_nothing_was_lost(tree, model):
    assert [child["result"] for child in tree["children"]] == [f"paid {LONG_REPLY}"] * 2 + ["c done"]
    assert [len(model.requests_of(name)) for name in ("root", "a", "b", "c")] == [2, 1, 1, 1]


def test_a_full_disk_pauses_the_run_and_keeps_the_replies_in_flight(disk, model, filled, workspace, home):
    command = start(disk, model, workspace)
    disk.fill()
    filled.set()
    assert f"The disk that holds {home} is full" in command.json(3)["error"]

    assert "is full" in disk.retinue("resume").json(3)["error"]
    assert not model.requests_of("c")

    disk.make_room()
    assert_nothing_was_lost(disk.retinue("resume").json(), model)


def test_with_its_reserve_taken_too_the_engine_holds_the_replies_until_there_is_room(disk, model, filled, workspace):
    command = start(disk, model, workspace)
    (disk.home / "reserve").unlink()
    disk.fill()
    filled.set()
    with contextlib.suppress(subprocess.TimeoutExpired):  # how long the disk stays full
        command.process.wait(3)
    disk.make_room()
    until(lambda: command.process.poll() is not None)

    assert_nothing_was_lost((disk.retinue("resume") if command.process.returncode else command).json(), model)
