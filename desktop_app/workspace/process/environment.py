"""The environment variables that a command gets."""

import functools
import os
import re
import sys
from collections.abc import Collection, Mapping
from pathlib import Path

_WITHHELD = re.compile(
    r"""
      RETINUE_.* | PGPASSWORD                                       # Retinue's settings, and its databases' password
    | .*API_?KEY.* | .*_(ACCESS|ADMIN|SECRET|OPENAI)_KEY | .*_(TOKEN|SECRET) | .*BEARER_TOKEN.*
    | AWS_(ACCESS_KEY_ID|CONTAINER_.*|WEB_IDENTITY_.*|(SHARED_)?CREDENTIALS?_FILE)  # the clouds' credentials
    | GOOGLE_(APPLICATION_|CLOUD_)?(CREDENTIALS|KEYFILE).* | CLOUDSDK_AUTH_.* | (ANTHROPIC|OPENAI)_CUSTOM_HEADERS
    | AZURE_(PASSWORD|USERNAME|CLIENT_CERTIFICATE_.*|FEDERATED_TOKEN_FILE) | (IDENTITY|MSI)_(HEADER|ENDPOINT)
    | VIRTUAL_ENV(_PROMPT)? | PYTHONHOME | __PYVENV_LAUNCHER__      # Retinue's own Python
    | UV | UV_PROJECT(_ENVIRONMENT)? | UV_RUN_RECURSION_DEPTH
    | MAKEFLAGS | MAKELEVEL | MFLAGS | MAKE_TERM(OUT|ERR) | OLDPWD  # left by whatever started Retinue
    | GIT_(DIR|WORK_TREE|INDEX_FILE)
    | (SSH|SUDO)_ASKPASS | (GPG|SSH)_TTY                            # ways to a person's screen
    | (SUDO|KUBE|SYSTEMD|PSQL|BUNDLER|GEM)_EDITOR | FCEDIT          # these fall back on EDITOR
    """,
    re.VERBOSE | re.IGNORECASE,
)
_UNATTENDED = {
    "TERM": "dumb",
    "NO_COLOR": "1",
    "PAGER": "cat",
    "GIT_PAGER": "cat",
    "MANPAGER": "cat",
    "EDITOR": "false",
    "VISUAL": "false",
    "GIT_EDITOR": "true",  # accepts the message that git proposes
    "GIT_SEQUENCE_EDITOR": "true",  # and the steps of a rebase
    # Like git's, these outrank an editor or a pager that the tool's own settings name.
    **dict.fromkeys(("HGEDITOR", "SVN_EDITOR", "JJ_EDITOR", "GH_EDITOR", "npm_config_editor"), "false"),
    **dict.fromkeys(("GH_PAGER", "AWS_PAGER"), "cat"),
    "GIT_ASKPASS": "",  # turns core.askPass off too
    "GH_PROMPT_DISABLED": "1",
    "PIP_NO_INPUT": "1",
    "GIT_TERMINAL_PROMPT": "0",
    "GCM_INTERACTIVE": "never",
    "SSH_ASKPASS_REQUIRE": "never",
    "DEBIAN_FRONTEND": "noninteractive",
    "PYTHONUNBUFFERED": "1",  # keeps stdout and stderr in order, and loses nothing at a timeout
}
# Signing asks for a passphrase or a touch, and these tools open a window. No variable turns them off.
_UNATTENDED_GIT = {
    "commit.gpgSign": "false",
    "tag.gpgSign": "false",
    "tag.forceSignAnnotated": "false",
    **dict.fromkeys(("diff.tool", "diff.guitool", "merge.tool", "merge.guitool"), "unattended"),
    "difftool.unattended.cmd": 'diff -u "$LOCAL" "$REMOTE"',
    "mergetool.unattended.cmd": "false",
    "mergetool.unattended.trustExitCode": "true",
}
_named: set[str] = set()


def withhold(names: Collection[str]) -> None:
    """Keep more variables from commands: those that the settings take a secret from."""
    _named.update(names)


def command_environment(search_path: str) -> dict[str, str]:
    inherited = {name: value for name, value in os.environ.items() if not (name in _named or _WITHHELD.fullmatch(name))}
    return with_git_settings(inherited | _UNATTENDED | {"PATH": search_path}, _UNATTENDED_GIT)


def with_git_settings(variables: Mapping[str, str], settings: Mapping[str, str]) -> dict[str, str]:
    """Add the variables that give git these settings. Unlike -c, they take a name with "=" in it."""
    first = int(variables.get("GIT_CONFIG_COUNT") or 0)
    added = {"GIT_CONFIG_COUNT": str(first + len(settings))}
    for number, (name, value) in enumerate(settings.items(), first):
        added |= {f"GIT_CONFIG_KEY_{number}": name, f"GIT_CONFIG_VALUE_{number}": value}
    return {**variables, **added}


def search_path_for(workspace: Path) -> str:
    """Return this process's PATH, less Retinue's own virtual environment unless that is the project's too."""
    folders = os.environ.get("PATH", os.defpath).split(os.pathsep)
    own = Path(sys.prefix).resolve()
    if sys.prefix != sys.base_prefix and not own.is_relative_to(workspace):
        folders = [folder for folder in folders if Path(folder).resolve().parent != own]
    return os.pathsep.join(folders)


def search_path_outside(search_path: str, workspaces: Collection[Path] = ()) -> str:
    """Drop from a PATH each folder that is relative or in a workspace, for programs that Retinue itself starts."""
    folders = _absolute_folders(search_path)
    if workspaces:
        places = tuple(map(_real_prefix, workspaces))
        # Not only a folder's target: a link inside a workspace can be replaced.
        parts = {part for on_the_way in folders.values() for part in on_the_way}
        inside = {part for part in parts if _real_prefix(part).startswith(places)}
        return os.pathsep.join(folder for folder, on_the_way in folders.items() if inside.isdisjoint(on_the_way))
    return os.pathsep.join(folders)


@functools.lru_cache(maxsize=8)
def _absolute_folders(search_path: str) -> Mapping[str, tuple[str, ...]]:
    """Map each absolute folder of a PATH to itself and all above it."""
    folders = filter(Path.is_absolute, map(Path, search_path.split(os.pathsep)))
    return {str(folder): tuple(map(str, (folder, *folder.parents))) for folder in folders}


def _real_prefix(path: str | Path) -> str:
    return os.path.normcase(os.path.realpath(path)).rstrip(os.sep) + os.sep
