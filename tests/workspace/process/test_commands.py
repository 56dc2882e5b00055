import asyncio
import os
import shlex
import subprocess
import sys
import time
import uuid

import psutil
import pytest

from desktop_app.common.errors import RetinueError
from desktop_app.workspace.process import commands
from desktop_app.workspace.process.cleanup import Owner, end_processes
from desktop_app.workspace.process.commands import KEPT_BYTES, TAIL_BYTES, CommandResult, run_command
from desktop_app.workspace.process.owner_tags import OwnerTag
from tests.support.processes import until

PYTHON = shlex.quote(sys.executable)
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs setsid and Linux's resource limits")


def sleeper(name):
    return f"sh -c 'echo $$ > {name}.draft; mv {name}.draft {name}; exec sleep 120'"


ESCAPES = {
    "background": "{} &",
    "nohup": "nohup {} >/dev/null 2>&1 &",
    "job": "(set -m; {} &);",
    "setsid": "setsid {} &",
    "double-fork": "(setsid {} >/dev/null 2>&1 &);",
    "stubborn": "(trap '' TERM HUP INT; {}) &",
    "unmarked-child": "(env -i {}; true) &",
}
FULL_ESCAPE = {"no-environment": "(env -i setsid {} >/dev/null 2>&1 &);"}


class Agents:
    def __init__(self, folder):
        self.folder, self.node = folder, f"nöde = {uuid.uuid4()}"

    async def start(self, command, agent="a", node=None, timeout=60, search_path=os.environ["PATH"], **options):
        options |= {"folder": self.folder, "owner": Owner(node or self.node, agent)}
        return await run_command(command, search_path=search_path, timeout=timeout, **options)

    def run(self, command, **options):
        return asyncio.run(self.start(command, **options))

    def process(self, name):
        until((self.folder / name).exists)
        return psutil.Process(int((self.folder / name).read_text()))

    def leave(self, name, **options):
        self.run(f"{sleeper(name)} &", **options)
        return self.process(name)


def state(process):
    try:
        status = process.status()
    except psutil.NoSuchProcess:
        return "ended"
    return {psutil.STATUS_ZOMBIE: "ended", psutil.STATUS_STOPPED: "frozen"}.get(status, "alive")


def assert_ended(*processes):
    until(lambda: all(state(process) == "ended" for process in processes))


@pytest.fixture
def agents(tmp_path):
    agents = Agents(tmp_path)
    yield agents
    end_processes(agents.node)


@pytest.fixture(params=["every mark", "the variable alone"])
def escapes(request, monkeypatch):
    if request.param == "every mark":
        return ESCAPES | FULL_ESCAPE
    monkeypatch.setattr(OwnerTag, "shell_prelude", "")
    return ESCAPES


def escaping(escapes):
    return " ".join(way.format(sleeper(name)) for name, way in escapes.items())


def test_output_is_interleaved_and_the_exit_code_kept(agents):
    result = agents.run(r"echo 1; echo 2 >&2; echo 3 > /dev/stderr; printf 'é\xff'; exit 7")
    assert result == CommandResult("1\n2\n3\né\ufffd", 7)
    assert agents.run("kill -9 $$").exit_code == 137
    assert agents.run("exec >&- 2>&-; sleep 0.05; exit 3").exit_code == 3
    assert agents.run("--version").exit_code == 127


def test_a_command_runs_in_its_folder_with_no_input_or_terminal(agents):
    assert agents.run("pwd; cat; test -t 1 || echo $GIT_PAGER").output == f"{agents.folder}\ncat\n"
    assert agents.run("read answer < /dev/tty").exit_code == 1


def test_secrets_and_retinues_own_python_are_withheld(agents, monkeypatch):
    keys = ("OPENAI_API_KEY", "ANTHROPIC_AUTH_TOKEN", "HF_TOKEN", "my_api_key")
    for name in (*keys, "RETINUE_DRIVE", "PGPASSWORD", "VIRTUAL_ENV"):
        monkeypatch.setenv(name, "withheld-value")
    monkeypatch.setenv("ORDINARY", "passed")
    variables = agents.run("env", search_path="/usr/bin:/bin").output
    assert "withheld-value" not in variables
    assert {"ORDINARY=passed", "PATH=/usr/bin:/bin"} <= set(variables.splitlines())


def test_a_command_that_cannot_start_gets_a_sentence(agents):
    with pytest.raises(RetinueError, match="NUL"):
        agents.run("echo \0")
    with pytest.raises(RetinueError, match="put it in a file"):
        agents.run("#" * 5_000_000)
    agents.folder /= "absent"
    with pytest.raises(RetinueError, match="is gone"):
        agents.run("true")


def test_long_output_keeps_its_head_and_tail(agents):
    output = agents.run("seq 900000").output
    assert output.startswith("1\n2\n") and output.endswith("\n899999\n900000\n")
    assert "left out" in output and KEPT_BYTES < len(output) < KEPT_BYTES + 100


def test_the_end_of_the_output_is_reported_on_the_loop_while_the_command_runs(agents):
    tails = []

    def on_output(tail):
        asyncio.get_running_loop()
        tails.append(tail)
        if tail.endswith("\n50000\n"):
            (agents.folder / "seen").touch()

    result = agents.run("seq 50000; until [ -e seen ]; do sleep 0.02; done; echo last", on_output=on_output)
    assert result.exit_code == 0 and tails[-1].endswith("50000\nlast\n")
    assert max(map(len, tails)) == TAIL_BYTES and len(set(tails)) == len(tails)


def test_a_listener_that_fails_leaves_no_command_running(agents):
    started = []

    def on_output(tail):
        started.append(psutil.Process(int(tail)))
        raise LookupError

    with pytest.raises(LookupError):
        agents.run("echo $$; sleep 120", on_output=on_output)
    assert_ended(*started)


def test_a_flood_is_ended_in_the_background_too(agents, monkeypatch):
    monkeypatch.setattr(commands, "FLOOD_BYTES", 5_000_000)
    result = agents.run("yes")
    assert result.exit_code is None and "more than 5 MB" in result.ended_for
    agents.run("(until [ -e go ]; do sleep 0.02; done; yes; touch stopped) &")
    (agents.folder / "go").touch()
    until((agents.folder / "stopped").exists)


def test_a_background_process_neither_holds_the_command_nor_loses_its_output_stream(agents):
    command = "(until [ -e go ]; do sleep 0.02; done; seq 100000 && touch wrote) & echo started"
    assert agents.run(command) == CommandResult("started\n", 0)
    (agents.folder / "go").touch()
    until((agents.folder / "wrote").exists)


def test_a_timeout_keeps_the_output_and_spares_earlier_commands(agents):
    earlier = agents.leave("earlier")
    result = agents.run(f"echo begun; {sleeper('slow')}; touch reacted", timeout=1)
    assert result == CommandResult("begun\n", None, "it timed out after 1 s")
    assert state(earlier) == "alive" and not (agents.folder / "reacted").exists()


def test_a_stalled_loop_does_not_count_toward_the_timeout(agents):
    async def scenario():
        command = asyncio.create_task(agents.start("until [ -e go ]; do sleep 0.02; done; sleep 0.1", timeout=2))
        await asyncio.sleep(0)
        time.sleep(2.1)
        (agents.folder / "go").touch()
        return await command

    assert asyncio.run(scenario()).exit_code == 0


@linux_only
def test_cancelling_ends_the_commands_whole_tree_and_no_more(agents, escapes):
    earlier = agents.leave("earlier")

    async def scenario():
        command = asyncio.create_task(agents.start(f"{escaping(escapes)} exec env -i {sleeper('shell')}"))
        started = [await asyncio.to_thread(agents.process, name) for name in (*escapes, "shell")]
        command.cancel()
        with pytest.raises(asyncio.CancelledError):
            await command
        return started

    assert_ended(*asyncio.run(scenario()))
    assert state(earlier) == "alive"


@linux_only
def test_detached_processes_live_until_they_are_ended(agents, escapes):
    agents.run(escaping(escapes))
    started = [agents.process(name) for name in escapes]
    assert {state(process) for process in started} == {"alive"}
    end_processes(agents.node, ["a"])
    assert_ended(*started)


def test_only_the_named_agents_of_the_named_node_are_touched(agents):
    other_node = agents.node + "2"
    try:
        first, second = agents.leave("first", agent="a"), agents.leave("second", agent="ab")
        foreign = agents.leave("foreign", node=other_node)
        end_processes(agents.node, [])
        assert state(first) == "alive"
        end_processes(agents.node, ["a"])
        assert_ended(first)
        assert state(second) == "alive"
        end_processes(agents.node)
        assert_ended(second)
        assert state(foreign) == "alive"
    finally:
        end_processes(other_node)


def test_a_caller_that_a_command_started_survives(agents):
    script = (
        f"from desktop_app.workspace.process.cleanup import *; end_processes({agents.node!r}); open('survived', 'w')"
    )
    sibling = agents.leave("sibling")
    agents.run(f"{PYTHON} -c {shlex.quote(script)}; true")
    until((agents.folder / "survived").exists)
    assert_ended(sibling)


@pytest.mark.parametrize(
    "work",
    [
        "for _ in range(300):\n  if not os.fork(): os.setsid(); time.sleep(60); break\n  time.sleep(0.002)",
        "while time.time() < end:\n  if os.fork(): os._exit(0)\n  os.setsid(); time.sleep(0.002)",
    ],
    ids=["breeding", "hopping"],
)
def test_processes_that_keep_forking_are_all_caught(agents, work):
    os.mkfifo(agents.folder / "held")
    held = os.open(agents.folder / "held", os.O_RDONLY | os.O_NONBLOCK)

    def is_open_elsewhere():
        try:
            return os.read(held, 1) != b""
        except BlockingIOError:
            return True

    script = f"import os, time\nend = time.time() + 60\nheld = open('held', 'w')\n{work}"
    agents.run(f"{PYTHON} -S -c {shlex.quote(script)} &")
    until(is_open_elsewhere)
    end_processes(agents.node)
    until(lambda: not is_open_elsewhere())
    os.close(held)


def test_what_a_killed_engine_left_can_be_ended(agents):
    script = f"""
import asyncio, os, pathlib, sys
from desktop_app.workspace.process.commands import Owner, run_command
owner = Owner({agents.node!r}, "a")
asyncio.run(run_command(sys.argv[1], folder=pathlib.Path.cwd(), search_path=os.defpath, timeout=60, owner=owner))
"""
    with subprocess.Popen([sys.executable, "-c", script, sleeper("left")], cwd=agents.folder) as engine:
        left = agents.process("left")
        engine.kill()
    assert state(left) == "alive"
    end_processes(agents.node)
    assert_ended(left)
