"""The `retinue` command: finds the subcommand, and turns errors into one sentence."""

import gc
import importlib
import os
import sys
from pathlib import Path

import click
from click.shell_completion import CompletionItem

from desktop_app.cli.terminal import guard_output
from desktop_app.common.errors import RetinueError
from desktop_app.common.installation import restore_environment

COMMANDS = (
    "demo",
    "run",
    "pause",
    "resume",
    "send",
    "steer",
    "hold",
    "release",
    "skip",
    "retry",
    "undo",
    "redo",
    "fork",
    "compare",
    "keep",
    "cancel",
    "accept",
    "try",
    "commit",
    "pr",
    "feedback",
    "apply",
    "update",
    "export",
    "discard",
    "delete",
    "rename",
    "storage",
    "show",
    "diff",
    "log",
    "report",
    "access",
    "allow",
    "plan",
    "split",
    "mcp",
    "worker",
    "doctor",
)
_UNLISTED = ("relay",)
_COMPLETING = "_RETINUE_COMPLETE"  # set by a shell, and answered by click
BAD_INPUT = 2
INTERRUPTED = 130
_OBJECTS_PER_COLLECTION = 20_000  # at Python's 700, a fifth of start-up goes into looking for garbage


class _Commands(click.Group):
    """Imports a command only to run it. Arguments that name no command are the window's."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return _load(cmd_name) if cmd_name in (*COMMANDS, *_UNLISTED) else None

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if ctx.resilient_parsing and _is_for_window(args):  # a shell asks what may follow
            return "", _load("window"), args
        return super().resolve_command(ctx, args)

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list[CompletionItem]:
        if incomplete.startswith("-"):
            return click.Command.shell_complete(self, ctx, incomplete) + _load("window").shell_complete(ctx, incomplete)
        names = [CompletionItem(name) for name in COMMANDS if name.startswith(incomplete)]
        return names or [CompletionItem(incomplete, type="file")]


def _load(name: str) -> click.Command:
    command: click.Command = importlib.import_module(f"desktop_app.cli.commands.{name}").command
    return command


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "ignore_unknown_options": True})
@click.version_option(package_name="retinue")
def retinue() -> None:
    """Runs a plan's steps on a bounded set of LLM subagents.

    With no command, `retinue [PLAN...]` opens the window.
    """


def _is_for_window(arguments: list[str]) -> bool:
    if not arguments:
        return True
    first = arguments[0]
    if first in (*COMMANDS, *_UNLISTED, "-h", "--help", "--version"):
        return False
    return first.startswith("-") or not first.isalpha() or Path(first).exists()  # else a mistyped command


def _load_window() -> click.Command:
    from desktop_app.cli.output import print_err
    from desktop_app.workspace.process import user_shell

    if not user_shell.is_needed():
        return _load("window")
    inquiry = user_shell.Inquiry()
    command = _load("window")  # while the shell starts
    try:
        os.environ.update(inquiry.variables())
    except RetinueError as error:
        print_err(str(error))
    return command


def main() -> None:
    gc.set_threshold(_OBJECTS_PER_COLLECTION)
    restore_environment()
    guard_output()
    arguments = sys.argv[1:]
    command = _load_window() if _is_for_window(arguments) and _COMPLETING not in os.environ else retinue
    try:
        status = command.main(arguments, prog_name="retinue", standalone_mode=False)
    except click.ClickException as error:
        error.show()
        status = BAD_INPUT
    except RetinueError as error:
        from desktop_app.cli.output import print_err

        print_err(str(error))
        status = BAD_INPUT
    except (click.Abort, KeyboardInterrupt):
        status = INTERRUPTED
    gc.freeze()  # spares the exit a last search through every object
    sys.exit(status)
