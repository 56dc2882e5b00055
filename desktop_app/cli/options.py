"""Options that several commands share."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

from desktop_app.config.settings import FIELDS, flag_name

_Command = TypeVar("_Command", bound=Callable[..., Any])

yes_option = click.option(
    "--yes", "-y", is_flag=True, help="Allow what this run asks for, except to leave the sandbox, and ask no questions."
)


def database_option(command: _Command) -> _Command:
    return click.option("--database", metavar="VALUE", help=FIELDS["database"].description)(command)


def setting_options(command: _Command) -> _Command:
    """Add a flag for each setting. They arrive as keyword arguments, None where not given."""
    for key, field in reversed(FIELDS.items()):
        default = "" if field.default is None else f"  [default: {field.default}]"
        command = click.option(flag_name(key), key, metavar="VALUE", help=f"{field.description}{default}")(command)
    return command
