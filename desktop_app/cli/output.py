"""Prints for the commands, and asks for confirmation. Text from models and files has its control codes escaped."""

import json
import logging
import re
import sys
import textwrap
from collections.abc import Iterable

import click

from desktop_app.common.errors import RetinueError

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON value.")


def escape_controls(text: str) -> str:
    return _CONTROL.sub(lambda found: found[0].encode("unicode_escape").decode(), text.replace("\r\n", "\n"))


def one_line(text: str, width: int = 100) -> str:
    line = " ".join(text[: 4 * width].split())
    return line if len(line) <= width else line[: width - 1] + "…"


def print_out(text: str, indent: int = 0) -> None:
    click.echo(textwrap.indent(escape_controls(text), " " * indent))


def print_err(text: str) -> None:

    click.echo(escape_controls(text), err=True)


def print_json(value: object) -> None:
    click.echo(json.dumps(value, indent=2))


class _StderrHandler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        print_err(record.getMessage())


def print_cluster_warnings() -> None:
    """Print the warnings that a cluster's database is away or back, or that this machine has lost its lease."""
    for name in ("store.db.postgres", "cluster.lease", "cluster.member"):
        logging.getLogger(f"desktop_app.{name}").handlers[:] = [_StderrHandler(logging.WARNING)]


def listed(names: Iterable[str]) -> str:
    return "".join(f"\n  {name}" for name in names)


def confirm(consequences: str, action: str) -> None:
    """Ask on the terminal before something is removed. Raise unless the person agrees."""
    print_err(consequences)
    if not sys.stdin.isatty():
        raise RetinueError(f"Nothing was changed. To {action.lower()} all the same, add --yes.")
    click.confirm(f"{action}?", abort=True, err=True)
