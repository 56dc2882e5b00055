"""Starts a command in the macOS sandbox. This has not been run on a Mac."""

import os
from dataclasses import dataclass
from pathlib import Path

from desktop_app.workspace.process.spawning import Invocation, Process
from desktop_app.workspace.sandbox.confinement import Confinement, SandboxError, real
from desktop_app.workspace.sandbox.filesystem.layout import Access, Layout, PreparedConfinement
from desktop_app.workspace.sandbox.variables import cache_prelude, confined_variables

_PROGRAM = "/usr/bin/sandbox-exec"
_SHARED_FOLDERS = (Path("/private/tmp"), Path("/private/var/tmp"))

_BASE = """\
(version 1)
(deny default)
(allow process-fork process-exec sysctl-read ipc-posix-sem ipc-posix-shm pseudo-tty user-preference-read)
(allow signal process-info* (target same-sandbox))
(allow mach-lookup
  (global-name "com.apple.system.opendirectoryd.libinfo" "com.apple.system.opendirectoryd.membership")
  (global-name "com.apple.system.logger" "com.apple.system.notification_center" "com.apple.bsd.dirhelper"))
(allow mach-lookup (global-name "com.apple.trustd" "com.apple.trustd.agent"))
(allow file-read* (literal "/") (subpath "/dev"))
(deny file-read* (regex #"^/dev/ttys"))
(allow file-write-data file-ioctl (literal "/dev/null" "/dev/zero" "/dev/dtracehelper") (subpath "/dev/fd"))"""
_LOOPBACK = """\
(allow network-bind network-inbound (local ip "localhost:*"))
(allow network-outbound (remote ip "localhost:*"))"""
_RULES = {
    Access.WRITE: "(allow file-read* file-write* network-bind network-outbound (subpath {0}))",
    Access.READ: "(allow file-read* (subpath {0}))\n(deny file-write* (subpath {0}))",
    Access.NONE: "(deny file-read* file-write* network-bind network-outbound (subpath {0}))",
}


@dataclass(frozen=True, slots=True)
class Profile:
    text: str
    parameters: dict[str, Path]  # no path is in the text, so none needs quoting


def start(invocation: Invocation, confinement: Confinement) -> Process:
    if not os.access(_PROGRAM, os.X_OK):
        raise SandboxError(f"this macOS has no {_PROGRAM}, so approve commands one by one")
    prepared = PreparedConfinement.prepare(confinement)
    profile = build_profile(prepared, invocation.search_path)
    arguments = [_PROGRAM, "-p", profile.text, *(f"-D{name}={path}" for name, path in profile.parameters.items())]
    variables = confined_variables(invocation.variables, prepared.confinement, prepared.confinement.temporary)
    return invocation.start([*arguments, *invocation.arguments(cache_prelude())], variables)


def explain(error: SandboxError) -> str:
    return str(error)


def build_profile(prepared: PreparedConfinement, search_path: str) -> Profile:
    """Build the Seatbelt profile. The last rule that matches wins, so outer paths come first.

    Seatbelt cannot show a censored copy, so an index's settings that hold a login are hidden whole.
    """
    confinement = prepared.confinement
    layout = Layout(prepared, search_path, _SHARED_FOLDERS)
    layout.rules[confinement.temporary] = Access.WRITE
    layout.rules |= dict.fromkeys(layout.censored_indexes, Access.NONE)
    names: dict[Path, str] = {}

    def parameter(path: Path) -> str:
        return '(param "{}")'.format(names.setdefault(path, f"PATH_{len(names)}"))

    lines = [_BASE, _LOOPBACK]
    lines += [_RULES[access].format(parameter(path)) for path, access in sorted(layout.rules.items())]
    lines += [f"(allow network-outbound (literal {parameter(real(socket))}))" for socket in confinement.sockets]
    for top in (path for path, access in layout.rules.items() if access is Access.WRITE):
        held = (top, *layout.folders_leading_to_rules(top))
        lines += [f"(deny file-write-unlink (literal {parameter(folder)}))" for folder in held]
    lines.append("(allow file-read-metadata)")  # or no path through a hidden folder could be resolved
    return Profile("\n".join(lines), {name: path for path, name in names.items()})
