import asyncio
import os
import pickle
import subprocess
import sys
import threading

import psutil
import pytest

from desktop_app.common.errors import RetinueError
from desktop_app.workspace.process.cleanup import end_processes
from desktop_app.workspace.process.commands import CommandResult
from tests.support.processes import until

# With no mark and no parent, this process can be ended only along with its sandbox.
UNTRACEABLE = "(ulimit -S -x unlimited -m unlimited; env -i setsid {} >/dev/null 2>&1 &)"


class Sleeper:
    """A process that holds a named pipe open, since its ID inside the sandbox means nothing outside."""

    def __init__(self, folder, name):
        os.mkfifo(folder / name)
        self.pipe = os.open(folder / name, os.O_RDONLY | os.O_NONBLOCK)
        self.command = f"sh -c 'exec sleep 120 3> {name}'"

    def is_alive(self):
        try:
            return os.read(self.pipe, 1) != b""
        except BlockingIOError:
            return True

    def wait_for_end(self):
        until(lambda: not self.is_alive())


@pytest.fixture
def sleeper(sandbox):
    made = []

    def sleeper():
        made.append(Sleeper(sandbox.worktree, f"held-{len(made)}"))
        return made[-1]

    yield sleeper
    for one in made:
        os.close(one.pipe)


@pytest.fixture
def leave(sandbox, sleeper):
    def leave(way="{} &", **options):
        left = sleeper()
        sandbox.output(way.format(left.command), **options)
        until(left.is_alive)
        return left

    return leave


def test_a_sandboxed_command_behaves_like_any_other(sandbox, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "withheld-value")
    tails = []
    result = sandbox.run("pwd; cat; echo 2 > /dev/stderr; exit 1", on_output=tails.append)
    assert result == CommandResult(f"{sandbox.worktree}\n2\n", 1) and tails[-1] == result.output
    assert sandbox.run("kill -9 $$").exit_code == 137
    assert not sandbox.succeeding("grep -a withheld-value /proc/[0-9]*/environ | grep -a .")
    with pytest.raises(RetinueError, match="NUL"):
        sandbox.run("echo \0")
    with pytest.raises(RetinueError, match="put it in a file"):
        sandbox.run("#" * 5_000_000)


def test_a_command_has_no_rights_terminal_or_inherited_files(sandbox):
    status = dict(line.split(":\t") for line in sandbox.output("grep -E '^(Cap|NoNew)' /proc/self/status").splitlines())
    assert status.pop("NoNewPrivs") == "1" and {int(value, 16) for value in status.values()} == {0}
    assert sandbox.output("ls /proc/$$/fd; true").split() == ["0", "1", "2"]
    assert not sandbox.succeeding(": < /dev/tty", "test -w /proc/sys/kernel/core_pattern")


def test_neither_the_hosts_processes_nor_their_view_of_the_files_can_be_reached(sandbox):
    secret = sandbox.plant(".ssh/key")
    through_a_process = f"cat /proc/[0-9]*/root{secret} | grep planted"
    with subprocess.Popen(["cat", "-", sandbox.node], stdin=subprocess.PIPE, stderr=subprocess.DEVNULL) as host:
        sandbox.plant(sandbox.worktree / "name", sandbox.node)
        seeing = "cat /proc/[0-9]*/cmdline | grep -aFf name"
        assert not sandbox.succeeding(f"kill -0 {host.pid}", seeing, through_a_process)


def test_a_later_command_can_end_what_an_earlier_one_left(sandbox, leave):
    left = leave("{} & echo $! > pid")
    sandbox.output("kill $(cat pid); while kill -0 $(cat pid) 2>/dev/null; do sleep 0.02; done")
    left.wait_for_end()


def test_another_process_can_end_one_owners_sandbox_with_all_in_it(sandbox, leave):
    own, other = [leave(UNTRACEABLE), leave(UNTRACEABLE)], leave(agent="b")
    script = f"from desktop_app.workspace.process.cleanup import end_processes; end_processes({sandbox.node!r}, ['a'])"
    subprocess.run([sys.executable, "-c", script], check=True)
    for left in own:
        left.wait_for_end()
    assert other.is_alive() and sandbox.output("echo again") == "again\n"


def test_an_ended_sandbox_leaves_no_process_or_open_file(sandbox):
    engine = psutil.Process()
    children, files = set(engine.children()), engine.num_fds()
    sandbox.output("sleep 120 &")
    end_processes(sandbox.node)
    until(lambda: set(engine.children()) <= children and engine.num_fds() <= files)


def test_a_timeout_or_a_cancel_ends_only_that_commands_tree(sandbox, leave, sleeper):
    earlier, detached, waited_for = leave(), sleeper(), sleeper()

    async def cancel():
        command = asyncio.create_task(sandbox.start(f"(env -i setsid {detached.command} &); {waited_for.command}"))
        await asyncio.to_thread(until, lambda: detached.is_alive() and waited_for.is_alive())
        command.cancel()
        with pytest.raises(asyncio.CancelledError):
            await command

    asyncio.run(cancel())
    detached.wait_for_end()
    waited_for.wait_for_end()
    assert sandbox.run("sleep 120", timeout=0.2) == CommandResult("", None, "it timed out after 0.2 s")
    assert earlier.is_alive()


def test_first_commands_that_start_together_share_one_sandbox(sandbox):
    async def together():
        return await asyncio.gather(*(sandbox.start("readlink /proc/self/ns/net") for _ in range(4)))

    (result,) = set(asyncio.run(together()))
    assert result.exit_code == 0


def test_a_sandbox_outlives_the_thread_that_asked_for_it(sandbox, sleeper):
    left = sleeper()
    thread = threading.Thread(target=sandbox.run, args=[f"{left.command} &"])
    thread.start()
    thread.join()
    until(left.is_alive)
    sandbox.output("true")
    assert left.is_alive()


def test_another_worktree_gets_a_fresh_sandbox(sandbox, leave):
    left, second = leave(), sandbox.data / "worktrees/second"
    second.mkdir()
    sandbox.confine(writable=second)
    assert sandbox.output("touch here; ls ..") == "second\n"
    left.wait_for_end()


def test_everything_dies_with_the_engine(sandbox, sleeper):
    script = """
import asyncio, os, pickle, sys
from desktop_app.workspace.process.cleanup import Owner
from desktop_app.workspace.process.commands import run_command
command, node, confinement = pickle.load(sys.stdin.buffer)
options = dict(folder=confinement.writable, search_path=os.defpath, timeout=60, owner=Owner(node, "a"))
asyncio.run(run_command(command, confinement=confinement, **options))
"""
    left = [sleeper(), sleeper()]
    command = f"{UNTRACEABLE.format(left[0].command)}; {left[1].command}"
    with subprocess.Popen([sys.executable, "-c", script], stdin=subprocess.PIPE, bufsize=0) as engine:
        engine.stdin.write(pickle.dumps((command, sandbox.node, sandbox.confinement)))
        until(lambda: all(one.is_alive() for one in left))
        engine.kill()
    for one in left:
        one.wait_for_end()
