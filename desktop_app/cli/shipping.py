"""What `commit` and `pr` share: their options, and asking before hooks leave the sandbox."""

import sys
from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar

import click

from desktop_app.cli.output import listed, print_err
from desktop_app.client.shipping.committing import Committed, HookRefusedError, HooksNeedTrustError, HookUse, Options
from desktop_app.common.errors import RetinueError

REFUSED = 1
_NAMED_FILES = 10
_WAYS_ON = "To run your hooks outside the sandbox, add --trust-hooks. To skip them, add --no-verify."
_Command = TypeVar("_Command", bound=Callable[..., Any])
_Result = TypeVar("_Result")


def commit_options(command: _Command) -> _Command:
    options = (
        click.option("--branch", "name", metavar="NAME", help="The branch; by default the last, or one named for the run."),
        click.option("--squash", is_flag=True, help="Make one commit for all steps."),
        click.option("--message", "-m", default="", help="The message of that one commit. It implies --squash."),
        click.option("--onto", metavar="COMMIT", help="Build on this, in place of the commit that the run began from."),
        click.option("--trust-hooks", is_flag=True, help="Run your git hooks on the agents' work outside the sandbox."),
        click.option("--no-verify", is_flag=True, help="Skip your git hooks."),
    )
    for option in reversed(options):
        command = option(command)
    return command


def chosen(*, squash: bool, message: str, onto: str | None, trust_hooks: bool, no_verify: bool) -> Options:
    hooks = HookUse.SKIPPED if no_verify else HookUse.TRUSTED if trust_hooks else HookUse.SANDBOXED
    return Options(squash, message, onto, hooks)


def minding_hooks(work: Callable[[Options], _Result], options: Options) -> _Result:
    """Do the work. If it needs hooks outside the sandbox, ask on the terminal and try again."""
    try:
        return work(options)
    except HookRefusedError as error:
        print_err(str(error))
        print_err(f"The hook ran in the sandbox. {_WAYS_ON}" if error.was_confined else "To skip it, add --no-verify.")
        raise click.exceptions.Exit(REFUSED) from None
    except HooksNeedTrustError as error:
        if not sys.stdin.isatty():
            raise RetinueError(f"{error}\n{_WAYS_ON}") from None
        print_err(str(error))
    click.confirm("Run your hooks?", abort=True, err=True)
    return minding_hooks(work, replace(options, hooks=HookUse.TRUSTED))


def print_left_out(done: Committed) -> None:
    if done.left_out:
        more = len(done.left_out) - _NAMED_FILES
        names = [*done.left_out[:_NAMED_FILES], *[f"and {more:,} more"] * (more > 0)]
        print_err(f"The agents also saw this uncommitted work of yours, which is left out:{listed(names)}")
