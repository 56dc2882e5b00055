"""Asking before something is removed."""

import sys
from collections.abc import Iterable

import click

from desktop_app.cli.output import tell
from desktop_app.common.errors import RetinueError


def listed(names: Iterable[str]) -> str:
    return "".join(f"\n  {name}" for name in names)


def confirm(consequences: str, action: str) -> None:
    """Return only if a person agrees on the terminal."""
    tell(consequences)
    if not sys.stdin.isatty():
        raise RetinueError(f"Nothing was changed. To {action.lower()} all the same, add --yes.")
    click.confirm(f"{action}?", abort=True, err=True)
