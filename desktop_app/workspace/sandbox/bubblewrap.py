"""Starting a command in the Linux sandbox.

`nsenter` joins the owner's enclosure, and there bubblewrap confines the command in a user namespace of its own. The
mounts are made anew for each command, so they cover the sockets and credentials that have appeared since the last.
"""

import os
import re
import subprocess
import sys
from contextlib import ExitStack
from functools import cache, partial
from pathlib import Path

from desktop_app.workspace.sandbox.confinement import Confinement, SandboxError, real
from desktop_app.workspace.sandbox.enclosure import ENCLOSURES, Enclosure, system_program
from desktop_app.workspace.sandbox.launcher import LAUNCHER
from desktop_app.workspace.sandbox.mounts import TMP, mount_options
from desktop_app.workspace.sandbox.variables import cache_prelude, confined_variables
from desktop_app.workspace.spawning import Invocation, Process, spawn

assert sys.platform == "linux"

_ATTEMPTS = 3
# In a variable, the command is not on the wrappers' command lines, where its own `pkill -f` would find it.
_COMMAND = "RETINUE_COMMAND"
# The shell's input is a pipe on which it reports that the sandbox stands. That tells bubblewrap's failure from its own.
_REPORT_AND_RUN = (
    f'set -- "${_COMMAND}"; unset {_COMMAND}; echo >&0; exec </dev/null; exec "$0" -c -- "$1" "${{0##*/}}"'
)
_REFUSAL = re.compile(r"namespace|uid map|RTM_NEW|not permitted|permission denied", re.IGNORECASE)
_APPARMOR_SWITCH = Path("/proc/sys/kernel/apparmor_restrict_unprivileged_userns")


def start(invocation: Invocation, confinement: Confinement) -> Process:
    attempts_left = _ATTEMPTS
    while True:
        enclosure = ENCLOSURES.of(invocation.owner, confinement)
        try:
            return _start_in(enclosure, invocation, confinement.network)
        except SandboxError:
            # A socket that was to be covered may just have gone, or the enclosure itself.
            if not (attempts_left := attempts_left - 1):
                raise


def explain(error: SandboxError) -> str:
    if not _REFUSAL.search(error.cause):
        return str(error)
    if _APPARMOR_SWITCH.exists() and _APPARMOR_SWITCH.read_text().strip() == "1":
        return (
            "AppArmor keeps bubblewrap from making user namespaces, as it does on Ubuntu 24.04, so give /usr/bin/bwrap "
            "a profile that allows them (docs/sandbox.md has one) and restart Retinue."
        )
    return (
        f"This system refuses the user namespaces that the sandbox needs ({error.cause}), so allow them, with the "
        "sysctl user.max_user_namespaces or in the container's settings, and restart Retinue."
    )


def _start_in(enclosure: Enclosure, invocation: Invocation, network: bool) -> Process:
    site = enclosure.site.with_network(network)
    folder = str(real(invocation.folder))
    descriptors: list[int] = []
    report, reporting = os.pipe()
    with os.fdopen(report, "rb", buffering=0) as reports:
        with ExitStack() as opened:
            opened.callback(os.close, reporting)
            descriptor_of = partial(_file_in_memory, opened, descriptors)
            options = [*_options_that_drop_rights(), "--chdir", folder]
            options += mount_options(site, invocation.search_path, descriptor_of)
            # Given as options, variables such as LD_PRELOAD have no effect on the wrappers.
            for name, value in confined_variables(invocation.variables, site.confinement, TMP).items():
                options += ["--setenv", name, value]
            packed = descriptor_of(b"".join(os.fsencode(option) + b"\0" for option in options))
            script = invocation.mark.shell_prelude + cache_prelude() + _REPORT_AND_RUN
            arguments = [*enclosure.entrance(network), system_program("bwrap"), "--args", str(packed)]
            arguments += [invocation.shell, "-c", script, invocation.shell]
            variables = invocation.mark.variables | {_COMMAND: invocation.command}
            process = LAUNCHER.submit(spawn, arguments, Path("/"), variables, reporting, descriptors).result()
        if reports.read(1):
            return process
    raise SandboxError(process.communicate()[0].decode(errors="replace"))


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
