"""Chooses this system's sandbox, and finds out whether it works."""

import functools
import os
import sys
import tempfile
import threading
from dataclasses import replace
from pathlib import Path
from subprocess import TimeoutExpired

from desktop_app.common.errors import RetinueError
from desktop_app.workspace.process.cleanup import Owner, end_processes
from desktop_app.workspace.process.owner_tags import OwnerTag
from desktop_app.workspace.process.spawning import Invocation, Process, require_folder
from desktop_app.workspace.sandbox.confinement import Confinement, SandboxError
from desktop_app.workspace.sandbox.proxy.gateway import Gateway
from desktop_app.workspace.sandbox.proxy.listeners import Listeners, bind_here
from desktop_app.workspace.sandbox.proxy.variables import through_proxy

if sys.platform == "linux":
    from desktop_app.workspace.sandbox import bubblewrap as backend
else:
    from desktop_app.workspace.sandbox import seatbelt as backend

_NO_SANDBOX = "Retinue has a sandbox only on Linux and macOS, so on Windows run it in WSL 2 to have one."
_PROBE_SECONDS = 20


def start_confined(invocation: Invocation, confinement: Confinement) -> Process:
    if not _has_sandbox():
        raise RetinueError(_NO_SANDBOX)
    require_folder(invocation.folder)
    require_folder(confinement.writable)
    try:
        if sys.platform != "linux" and confinement.gateway:
            return _start_on_hosts_loopback(invocation, confinement, confinement.gateway)
        return backend.start(invocation, confinement)
    except OSError as error:
        raise SandboxError(str(error)) from None


def _start_on_hosts_loopback(invocation: Invocation, confinement: Confinement, gateway: Gateway) -> Process:
    """Start a command that has no network namespace. It has a port for the proxy until its shell exits."""
    confinement = replace(confinement, cache=confinement.other_cache or confinement.cache)  # nothing can be mounted
    listeners = Listeners(bind_here)
    try:
        process = backend.start(through_proxy(invocation, listeners.open(gateway, []), gateway), confinement)
    except BaseException:
        listeners.close()
        raise

    def close_at_exit() -> None:
        process.wait()
        listeners.close()

    threading.Thread(target=close_at_exit, daemon=True).start()
    return process


@functools.cache
def probe() -> str | None:
    """Try a command in the sandbox. Return None if it runs, or else a sentence that says why not and what to do."""
    if not _has_sandbox():
        return _NO_SANDBOX
    try:
        with tempfile.TemporaryDirectory(prefix="retinue-probe-") as folder:
            _run_a_command(Path(folder))
    except SandboxError as error:
        return backend.explain(error)
    except (RetinueError, OSError, TimeoutExpired) as error:
        return str(SandboxError(str(error)))
    return None


def _has_sandbox() -> bool:
    return sys.platform in ("linux", "darwin")


def _run_a_command(folder: Path) -> None:
    workspace = folder / "workspace"
    (workspace / ".git").mkdir(parents=True)
    owner = Owner(node=str(folder), agent_id="probe")
    invocation = Invocation(": > written", workspace, os.defpath, owner, OwnerTag.for_new_command(owner.node, "probe"))
    confinement = Confinement(workspace, (), (folder,), folder / "temporary", folder / "cache")
    try:
        output, _ = start_confined(invocation, confinement).communicate(timeout=_PROBE_SECONDS)
    finally:
        end_processes(owner.node)
    if not (workspace / "written").exists():
        raise SandboxError(output.decode(errors="replace"))
