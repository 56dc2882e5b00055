"""Each program here stops by itself, a little past a small limit."""

import asyncio
import sys
from dataclasses import replace

import pytest

from desktop_app.workspace.process import bounds, capacity
from desktop_app.workspace.process.cleanup import Owner
from desktop_app.workspace.process.commands import run_command
from tests.support.processes import until

LIMIT = 60
WAIT = "sleep 20; echo lived"


def holding(megabytes, then="time.sleep(20)"):
    return f"{sys.executable} -Sc 'import os, time; held = b\"x\" * {megabytes}_000_000; {then}'"


@pytest.mark.parametrize(
    "command",
    [
        holding(90),
        f"for each in 1 2 3; do {holding(30)} & done; wait",
        f"(env -i setsid {holding(90)} &); {WAIT}",
        f"head -c 90000000 /dev/zero > /dev/shm/file; {WAIT}",
    ],
    ids=["one process", "several", "detached", "a file in memory"],
)
def test_a_command_past_its_memory_is_ended(sandbox, command):
    result = sandbox.run(command, memory_limit=LIMIT)
    assert result.exit_code is None and f"more than {LIMIT} MB of memory" in result.ended_for
    assert sandbox.output("echo goes on") == "goes on\n"


def test_the_bound_holds_without_the_sandbox(sandbox):
    place = {"folder": sandbox.worktree, "search_path": sandbox.search_path, "owner": Owner(sandbox.node, "a")}
    result = asyncio.run(run_command(holding(90), timeout=60, memory_limit=LIMIT, **place))
    assert "command_memory" in result.ended_for


def test_pages_that_processes_share_count_once(sandbox):
    sandbox.output(holding(30, "os.fork(); os.fork(); time.sleep(0.8)"), memory_limit=LIMIT)


def test_what_was_left_in_the_background_is_ended_and_a_later_command_says_so(sandbox):
    sandbox.output(f"(until [ -e go ]; do sleep 0.05; done; {holding(90)}) &", memory_limit=LIMIT)
    (sandbox.worktree / "go").touch()
    told = until(lambda: sandbox.output("true"))
    assert "in the background was ended" in told and "memory" in told


def test_a_command_that_fills_the_process_table_is_ended(sandbox, monkeypatch):
    monkeypatch.setattr(bounds, "MOST_PROCESSES", 20)
    result = sandbox.run("for each in $(seq 30); do sleep 20 & done; wait")
    assert result.exit_code is None and "filling the process table" in result.ended_for
    assert sandbox.output("echo goes on") == "goes on\n"


@pytest.fixture
def small_disk(sandbox, monkeypatch):
    """Has the test's folder pass for a disk with room for 40 MB and 2,400 files."""
    real = capacity.disk_space

    def disk_space(folder):
        files = [file for file in sandbox.root.rglob("*") if file.is_file()]
        used = sum(file.stat().st_blocks * 512 for file in files)
        return replace(real(folder), free=40_000_000 - used, used=used, free_files=2400 - len(files))

    monkeypatch.setattr(capacity, "disk_space", disk_space)


@pytest.mark.parametrize(
    "writing",
    ["head -c 30000000 /dev/zero > file", "fallocate -l 30MB /tmp/file", "seq 1500 | xargs touch"],
    ids=["written", "allocated", "many files"],
)
def test_a_command_that_fills_the_disk_is_ended(sandbox, small_disk, writing):
    result = sandbox.run(f"{writing}; {WAIT}")
    assert "lived" not in result.output and "filling the disk" in result.ended_for


def test_a_command_is_not_ended_for_another_programs_writing(sandbox, small_disk):
    def fill(_output):
        (sandbox.root / "download").write_bytes(bytes(30_000_000))

    assert sandbox.run("echo started; sleep 1", on_output=fill).exit_code == 0
