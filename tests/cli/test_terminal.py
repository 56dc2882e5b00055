"""A terminal that is closed, and output that nobody reads."""

import os
import signal

import pytest

from tests.support.model import call
from tests.support.processes import is_alive, until

LINGER = "echo $$ > draft; mv draft pid; exec sleep 300"
UNREAD = ("bash", "-c", 'exec 3> >(:); wait $!; exec "$@" >&3 2>&3', "-")


@pytest.mark.parametrize("name", ["run", "worker"])
def test_a_closed_terminal_ends_the_commands_and_keeps_the_run(retinue, model, workspace, name):
    model.script["root"] = [call("shell", command=LINGER)]
    if name == "worker":
        host = retinue("worker", RETINUE_SANDBOX="false")
        until(lambda: "is running" in host.err)
    run = retinue("run", "--prompt", "@root Go.", "--yes", RETINUE_SANDBOX="false")
    host = run if name == "run" else host
    until((workspace / "pid").exists)
    for each in (run, host):  # the shell passes on what the terminal has sent already
        each.process.send_signal(signal.SIGHUP)
    run.finish(3)
    host.process.wait(60)
    assert not is_alive(int((workspace / "pid").read_text()))


def test_a_closed_pipe_leaves_the_exit_status_true(retinue, model, workspace):
    (workspace / "plan.md").write_text("- [ ] @kid Step\n")
    model.script["kid"] = [call("shell", command="sleep 300")]
    retinue("run", "plan.md", "--yes", under=UNREAD).finish(3)
    retinue("show", under=UNREAD).finish(0)


@pytest.mark.skipif(not os.access("/dev/full", os.W_OK), reason="needs /dev/full")
def test_output_that_cannot_be_written_is_an_error(retinue):
    assert "No space left" in retinue("--version", under=("sh", "-c", '"$@" > /dev/full', "-")).finish(2).err
