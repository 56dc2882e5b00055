"""Tries each thing that a run depends on, and says how to fix what fails."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial
from typing import Any

from desktop_app.client.runs import models
from desktop_app.client.setup.addresses import try_drive
from desktop_app.client.setup.display import check_display
from desktop_app.common import paths
from desktop_app.common.errors import RetinueError
from desktop_app.config.endpoints import PRESETS
from desktop_app.config.settings import Settings, database_setting, load_settings
from desktop_app.providers import keys
from desktop_app.providers.protocol import ErrorKind, ProviderError
from desktop_app.store.db import database, disk
from desktop_app.store.engines import engines
from desktop_app.workspace import sandbox
from desktop_app.workspace.git.plumbing.location import OLDEST_GIT
from desktop_app.workspace.git.plumbing.program import git_environment
from desktop_app.workspace.process import user_shell
from desktop_app.workspace.process.cleanup import Owner

_ANSWER_SECONDS = 10


class Verdict(Enum):
    GOOD = auto()
    LIMITED = auto()  # plans run all the same
    BROKEN = auto()
    UNTRIED = auto()


@dataclass(frozen=True, slots=True)
class Finding:
    subject: str
    verdict: Verdict
    detail: str


class _LimitedError(RetinueError):
    pass


def findings(flags: Mapping[str, Any]) -> Iterator[Finding]:
    """Run each check and yield its finding at once, since some wait for a server."""
    read = _finding("Settings", partial(_settings, flags))
    yield read
    settings = load_settings(flags) if read.verdict is Verdict.GOOD else None

    def with_settings(subject: str, check: Callable[[Settings], str]) -> Finding:
        if settings is None:
            return Finding(subject, Verdict.UNTRIED, "Not tried, since it depends on the settings.")
        return _finding(subject, partial(check, settings))

    yield with_settings("Model", _model)
    yield _finding("Git", _git)
    yield with_settings("Sandbox", _sandbox)
    yield _finding("Keyring", _keyring)
    yield _finding("Database", partial(_database, flags))
    yield with_settings("Drive", _drive)
    if sys.platform.startswith("linux"):
        yield _finding("Display", _display)
    if user_shell.can_be_asked():
        yield _finding("Shell", _shell)


def _finding(subject: str, check: Callable[[], str]) -> Finding:
    try:
        return Finding(subject, Verdict.GOOD, check())
    except RetinueError as error:
        return Finding(subject, Verdict.LIMITED if isinstance(error, _LimitedError) else Verdict.BROKEN, str(error))


def _settings(flags: Mapping[str, Any]) -> str:
    load_settings(flags)
    path = paths.config_file()
    return f"Read from {path}." if path.exists() else f"There is no {path} yet, so the defaults apply."


def _model(settings: Settings) -> str:
    settings.require_model()
    provider, _, name = (settings.model or "").partition(":")
    if provider == "acp":
        return _outside_agent(settings, name)
    if provider not in PRESETS:
        raise _LimitedError(f"{settings.model} only plays the demo's script. Set a real model for your own plans.")
    route = settings.route()
    try:
        trial = models.try_out(settings, route, name)
    except ProviderError as error:
        raise RetinueError(f"{error} {_remedy(error, settings)}".rstrip()) from None
    outcome = f"{settings.model} is at {route.address or PRESETS[provider].title}. {trial.verdict}"
    if not trial.called_tool:
        raise _LimitedError(outcome)
    return outcome


def _remedy(error: ProviderError, settings: Settings) -> str:
    match error.kind:
        case ErrorKind.KEY:
            variables = keys.variables_for(settings.route(), settings.key_addresses)
            return f"Store a key in the window's settings{f', or set {variables[0]}' if variables else ''}."
        case ErrorKind.UNREACHABLE if "CERTIFICATE_VERIFY_FAILED" in str(error):
            return "Check the address. If it is right, add the certificate's issuer to those that your system trusts."
        case ErrorKind.UNREACHABLE:
            return "Start the server, or correct the setting base_url or your proxy."
        case ErrorKind.CREDENTIALS:  # its own words say what to do
            return ""
        case ErrorKind.ACCOUNT:
            return "Take it up with the provider, or set another model."
        case ErrorKind.QUOTA:
            return "Add credit with the provider, or set another model."
        case ErrorKind.TRANSIENT | ErrorKind.RATE_LIMIT:
            return "Try again in a while."
    return "Check the model's name in the setting model."


def _outside_agent(settings: Settings, name: str) -> str:
    from desktop_app.acp.command import command_for

    command_for(name, (settings.acp_agents or {})[name], paths.data_folder(), os.environ.get("PATH", ""), Owner("", ""))
    return f"The outside agent {name} is installed. It was not started, so its login is not checked."


def _git() -> str:
    install = f"Install git {'.'.join(map(str, OLDEST_GIT))} or newer, and put it on your PATH."
    environment = git_environment()
    program = shutil.which("git", path=environment["PATH"])
    if program is None:
        raise RetinueError(f"There is no git, which a run in a repository needs. {install}")
    try:
        answer = subprocess.run([program, "--version"], env=environment, capture_output=True, timeout=_ANSWER_SECONDS)
    except (OSError, subprocess.TimeoutExpired):
        answer = None
    version = answer and re.search(r"(\d+)\.(\d+)[.\d]*\b", answer.stdout.decode(errors="replace"))
    if not version:
        raise RetinueError(f"{program} does not tell its version. {install}")
    if (int(version[1]), int(version[2])) < OLDEST_GIT:
        raise RetinueError(f"{program} is version {version[0]}, which cannot merge without a checkout. {install}")
    return f"{program} is version {version[0]}."


def _sandbox(settings: Settings) -> str:
    problem = sandbox.probe() if settings.sandbox else "It is turned off: set sandbox = true."
    if problem:
        raise _LimitedError(f"{problem} Until then, each command needs your approval.")
    return "A command ran in it."


def _keyring() -> str:
    import keyring
    from keyring.backends import fail, null

    instead = "Keys can also come from variables, or from a file that only you can read."
    try:
        backend = keyring.get_keyring()
    except Exception as error:  # it imports whatever its settings name
        raise _LimitedError(f"It did not load ({error}): correct PYTHON_KEYRING_BACKEND. {instead}") from None
    if isinstance(backend, fail.Keyring | null.Keyring):
        raise _LimitedError(f"There is none: start one in your desktop, such as GNOME Keyring or KWallet. {instead}")
    first = getattr(backend, "backends", [backend])[0]  # where there are several, they are chained
    return f"Keys are kept in {first.name}."


def _database(flags: Mapping[str, Any]) -> str:
    try:
        database.open_database(database_setting(flags.get("database")).cluster_url, verify=True)
        workers = [name for name, engine in engines.alive().items() if engine.takes_all]
    finally:
        database.close_database()
    if not disk.keep_reserve():
        raise RetinueError(f"Nothing more can be written in {paths.data_folder()}: free some space on its disk.")
    if not database.backend().shared:
        return f"{paths.database_file()} is sound."
    return f"{database.backend().address} answers. Workers: {', '.join(workers) or 'none'}."


def _drive(settings: Settings) -> str:
    try:
        address, plans = try_drive(settings.drive_url, min(settings.publish_timeout, _ANSWER_SECONDS))
    except RetinueError as error:
        raise RetinueError(f"{error} Correct the setting drive, or remove it to use a local file.") from None
    return f"{address} holds {plans} {'plan' if plans == 1 else 'plans'}."


def _display() -> str:
    try:
        check_display()
    except RetinueError as error:
        raise _LimitedError(str(error)) from None
    return "A window can open."


def _shell() -> str:
    try:
        user_shell.Inquiry().variables()
    except RetinueError as error:
        raise _LimitedError(str(error)) from None
    return "A window opened from a launcher gets your shell's PATH and keys."
