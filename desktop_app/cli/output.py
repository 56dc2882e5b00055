"""What commands print. Text from models and files never reaches a terminal as control codes."""

import json
import logging
import re
import textwrap

import click

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON value.")


def inert(text: str) -> str:
    return _CONTROL.sub(lambda found: found[0].encode("unicode_escape").decode(), text.replace("\r\n", "\n"))


def one_line(text: str, width: int = 100) -> str:
    line = " ".join(text[: 4 * width].split())
    return line if len(line) <= width else line[: width - 1] + "…"


def say(text: str, indent: int = 0) -> None:
    click.echo(textwrap.indent(inert(text), " " * indent))


def tell(text: str) -> None:
    """On standard error."""
    click.echo(inert(text), err=True)


def say_json(value: object) -> None:
    click.echo(json.dumps(value, indent=2))


class _Teller(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        tell(record.getMessage())


def tell_cluster_news() -> None:
    """When its database goes and comes back, and when a machine loses its place."""
    for name in ("store.db.postgres", "cluster.lease", "cluster.member"):
        logging.getLogger(f"desktop_app.{name}").handlers[:] = [_Teller(logging.WARNING)]
