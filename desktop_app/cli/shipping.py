"""What the commands that ship a run share: options, refusals, and asking before hooks leave the sandbox."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, TypeVar

import click

from desktop_app.cli.output import listed, print_err
from desktop_app.client.shipping.committing import (
    Committed,
    HookRefusedError,
    HooksNeedTrustError,
    HookUse,
    Options,
    RefusedError,
)
from desktop_app.common.errors import RetinueError

REFUSED = 1
_MOST_LISTED = 10
_WAYS_ON = "To run your hooks outside the sandbox, add --trust-hooks. To skip them, add --no-verify."
_Command = TypeVar("_Command", bound=Callable[..., Any])
_Result = TypeVar("_Result")


def commit_options(command: _Command) -> _Command:
    options = (
        click.option(
            "--branch", "name", metavar="NAME", help="The branch; by default the last, or one named for the run."
        ),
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
    if trust_hooks and no_verify:
        raise click.UsageError("Give either --trust-hooks or --no-verify.")
    hooks = HookUse.SKIPPED if no_verify else HookUse.TRUSTED if trust_hooks else HookUse.SANDBOXED
    return Options(squash, message, onto, hooks)


@contextmanager
def refusals() -> Iterator[None]:
    """Exit with 1, and not as for bad input, when git, a hook or a forge refuses."""
    try:
        yield
    except RefusedError as error:
        print_err(str(error))
        if isinstance(error, HookRefusedError):
            print_err(f"It ran in the sandbox. {_WAYS_ON}" if error.was_confined else "To skip it, add --no-verify.")
        raise click.exceptions.Exit(REFUSED) from None


def minding_hooks(work: Callable[[Options], _Result], options: Options) -> _Result:
    """Do the work. If it needs hooks outside the sandbox, ask on the terminal and try again."""
    try:
        with refusals():
            return work(options)
    except HooksNeedTrustError as error:
        if not sys.stdin.isatty():
            raise RetinueError(f"{error}\n{_WAYS_ON}") from None
        print_err(str(error))
    click.confirm("Run your hooks?", abort=True, err=True)
    return minding_hooks(work, replace(options, hooks=HookUse.TRUSTED))


def some_of(names: Sequence[str]) -> str:
    more = len(names) - _MOST_LISTED
    return listed([*names[:_MOST_LISTED], *[f"and {more:,} more"] * (more > 0)])


def print_left_out(done: Committed) -> None:
    if done.left_out:
        print_err(f"The agents also saw this uncommitted work of yours, which is left out:{some_of(done.left_out)}")
