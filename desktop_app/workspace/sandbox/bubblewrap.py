"""Starts a command in the Linux sandbox.

`nsenter` joins the owner's namespaces, and there bubblewrap confines the command in a user namespace of its own. The
mounts are made anew for each command, so they cover the sockets and credentials that have appeared since the last.
"""

import os
import re
import subprocess
import sys
from contextlib import ExitStack
from functools import cache, partial
from pathlib import Path

from desktop_app.common.errors import RetinueError
from desktop_app.workspace.process.spawning import Invocation, Process, spawn
from desktop_app.workspace.sandbox import own_git
from desktop_app.workspace.sandbox.confinement import Confinement, SandboxError, real
from desktop_app.workspace.sandbox.filesystem.layout import PreparedConfinement
from desktop_app.workspace.sandbox.filesystem.mounts import TMP, mount_options
from desktop_app.workspace.sandbox.proxy.variables import through_proxy
from desktop_app.workspace.sandbox.seccomp import seccomp_filter
from desktop_app.workspace.sandbox.variables import cache_prelude, confined_variables

if sys.platform == "linux":
    from desktop_app.workspace.sandbox.namespaces import NAMESPACES, Namespaces, system_program

assert sys.platform == "linux"

_ATTEMPTS = 3
# In a variable, the command is not on the wrappers' command lines, where its own `pkill -f` would find it.
_COMMAND = "RETINUE_COMMAND"
# The shell reports with a NUL that the sandbox stands. That tells bubblewrap's failure from the command's own.
_REPORT_AND_RUN = f'set -- "${_COMMAND}"; unset {_COMMAND}; printf "\\000"; exec "$0" -c -- "$1" "${{0##*/}}"'
_REFUSAL = re.compile(r"namespace|uid map|RTM_NEW|not permitted|permission denied", re.IGNORECASE)
_APPARMOR_SWITCH = Path("/proc/sys/kernel/apparmor_restrict_unprivileged_userns")


def start(invocation: Invocation, confinement: Confinement) -> Process:
    attempts_left = _ATTEMPTS
    while True:
        namespaces = NAMESPACES.of(invocation.owner, confinement)
        try:
            return _start_in(namespaces, invocation, confinement)
        except SandboxError:
            # A socket that was to be covered may just have gone, or the namespaces themselves.
            attempts_left -= 1
            if not attempts_left:
                raise


def explain(error: SandboxError) -> str:
    if not _REFUSAL.search(error.cause):
        return str(error)
    if _APPARMOR_SWITCH.exists() and _APPARMOR_SWITCH.read_text().strip() == "1":
        return (
            "AppArmor keeps bubblewrap from making user namespaces, as it does on Ubuntu 24.04, so give /usr/bin/bwrap "
            "a profile that allows them (docs/install.md has one) and restart Retinue."
        )
    return (
        f"This system refuses the user namespaces that the sandbox needs ({error.cause}), so allow them, with the "
        "sysctl user.max_user_namespaces or in the container's settings, and restart Retinue."
    )


def _start_in(namespaces: Namespaces, invocation: Invocation, confinement: Confinement) -> Process:
    prepared = PreparedConfinement.prepare(confinement)
    gateway = confinement.gateway
    if gateway:
        invocation = through_proxy(invocation, namespaces.listeners.open(gateway, gateway.ports), gateway)
    descriptors: list[int] = []
    with ExitStack() as opened:
        descriptor_of = partial(_file_in_memory, opened, descriptors)
        options = [*_options_that_drop_rights(), "--chdir", str(real(invocation.folder))]
        options += mount_options(prepared, invocation.search_path, descriptor_of)
        options += ["--seccomp", str(descriptor_of(seccomp_filter()))]
        if confinement.other_cache:
            confinement.other_cache.mkdir(mode=0o700, parents=True, exist_ok=True)
            options += ["--bind", str(confinement.other_cache), str(real(confinement.cache))]
        prelude = invocation.tag.shell_prelude + cache_prelude()
        pointer = prepared.confinement.writable / ".git"
        entry = confinement.git_entry
        if entry and pointer.is_file() and not pointer.is_symlink() and (entry / "index").is_file():
            options += ["--ro-bind-data", str(descriptor_of(own_git.pointer(TMP))), str(pointer)]
            prelude += own_git.prelude(entry, TMP)
        # Given as options, variables such as LD_PRELOAD have no effect on the wrappers.
        variables = confined_variables(invocation.variables, prepared.confinement, TMP)
        for name, value in (variables | dict(invocation.own_variables)).items():
            options += ["--setenv", name, value]
        packed = descriptor_of(_packed(options))
        script = prelude + _REPORT_AND_RUN
        arguments = [*namespaces.nsenter(), system_program("bwrap"), "--args", str(packed)]
        arguments += [invocation.shell, "-c", script, invocation.shell]
        outer = invocation.tag.variables | {_COMMAND: invocation.command}
        process = spawn(arguments, Path("/"), outer, invocation.stdin, descriptors, invocation.stderr)
    _await_report(process)
    return process


def _packed(options: list[str]) -> bytes:
    if any("\0" in option for option in options):  # what follows it would be read as further options
        raise RetinueError("A variable holds a NUL, which no program accepts. Remove it.")
    return b"".join(os.fsencode(option) + b"\0" for option in options)


def _await_report(process: Process) -> None:
    assert process.stdout
    printed = bytearray()
    while byte := process.stdout.read(1):
        if byte == b"\0":
            return
        printed += byte
    _, errors = process.communicate()
    raise SandboxError((printed + (errors or b"")).decode(errors="replace"))


@cache
def _options_that_drop_rights() -> tuple[str, ...]:
    options = ("--unshare-user", "--cap-drop", "ALL", "--new-session")
    if os.geteuid() != 0:
        return options
    # In a further namespace root could mount the kernel's file systems, whose files it owns.
    usage = subprocess.run([system_program("bwrap"), "--help"], capture_output=True, env={}).stdout
    return (*options, "--disable-userns") if b"--disable-userns" in usage else options


def _file_in_memory(opened: ExitStack, descriptors: list[int], content: bytes) -> int:
    file = opened.enter_context(os.fdopen(os.memfd_create("sandbox"), "w+b"))
    file.write(content)
    file.seek(0)
    descriptors.append(file.fileno())
    return file.fileno()
