"""What an agent can ask of a person, and what a sandbox may be allowed."""

from enum import StrEnum
from typing import NamedTuple


class AskKind(StrEnum):
    LAUNCH = "launch"
    COMMAND = "command"
    PERMISSION = "permission"  # its text's first line goes on from "wants to", and the rest is the detail
    QUESTION = "question"


class AskSubject(StrEnum):
    """What an ask is about. With its key, this finds the answer again."""

    CALL = "call"  # by the call's ID
    LAUNCH = "launch"
    PROJECT_COMMANDS = "project_commands"  # running setup and check with no sandbox
    FAILED_CHECK = "failed_check"  # what to do, since it fails before any change
    SERVER = "server"  # starting an MCP server
    PROGRAM = "program"  # starting an outside agent
    PERMISSION = "permission"  # an outside agent's own request


class Rights(StrEnum):
    """What is asked for beyond the sandbox."""

    NETWORK = "network"  # the hosts and logins that its agent was refused
    UNSANDBOXED = "unsandboxed"
    PROGRAM = "program"  # for another program, such as an outside agent


class AskState(StrEnum):
    OPEN = "open"
    ALLOWED = "allowed"  # or, for a question, answered
    DENIED = "denied"
    WITHDRAWN = "withdrawn"


class AccessKind(StrEnum):
    HOST = "host"
    PATH = "path"
    LOGINS = "logins"  # those in the user's package managers' settings


INDEX_LOGINS = "index-logins"  # the one subject of that kind


class AccessState(StrEnum):
    REACHED = "reached"
    UNREACHABLE = "unreachable"  # though allowed
    REFUSED = "refused"  # and no person has answered
    ALLOWED = "allowed"  # after it was refused
    DISMISSED = "dismissed"
    WITHHELD = "withheld"  # a path that is not offered, such as a credential's


class Scope(StrEnum):
    RUN = "run"
    WORKSPACE = "workspace"
    PROGRAM = "program"


class Holder(NamedTuple):
    """Whom a grant is for."""

    scope: Scope
    name: str  # a run's ID, a workspace's path or a program's name
