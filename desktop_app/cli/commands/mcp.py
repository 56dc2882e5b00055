import asyncio
import sys
import threading
import webbrowser
from pathlib import Path

import click

from desktop_app.cli.output import json_option, one_line, print_err, print_json, print_out
from desktop_app.client.setup import sign_ins
from desktop_app.client.setup.keys import NoKeyringError
from desktop_app.client.setup.sign_ins import Server, SignIn
from desktop_app.common.errors import RetinueError
from desktop_app.config.settings import load_settings

_WORDS = {SignIn.SIGNED_IN: "signed in", SignIn.EXPIRED: "sign-in expired", SignIn.SIGNED_OUT: "not signed in"}
_workspace_option = click.option(
    "--workspace",
    type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path),
    default=".",
    help="The folder whose .mcp.json counts. By default, this one.",
)


@click.group("mcp")
def command() -> None:
    """List MCP servers, and sign in to those that need it."""


@command.command("list")
@_workspace_option
@json_option
def list_servers(workspace: Path, as_json: bool) -> None:
    """Show the servers that a run here has, and how each sign-in stands. Starts none."""
    servers = _servers(workspace)
    states = [_state(server) for server in servers]
    sources = [".mcp.json" if server.definition.from_workspace else "settings" for server in servers]
    rows = list(zip(servers, sources, states, strict=True))
    if as_json:
        print_json([{"name": server.name, "source": source, "sign_in": state} for server, source, state in rows])
        return
    if not servers:
        print_out("There is no MCP server in the settings, or in this folder's .mcp.json.")
    for server, source, state in rows:
        print_out(f"{one_line(server.name)}  ({', '.join([source, *([_WORDS[state]] if state else [])])})")


@command.command("login")
@click.argument("name")
@_workspace_option
@click.option("--no-browser", is_flag=True, help="Only print the address to open.")
@click.option("--private-file", is_flag=True, help="Use a file that only you can read in place of the keyring.")
def login(name: str, workspace: Path, no_browser: bool, private_file: bool) -> None:
    """Sign in to a server, in the browser."""

    def open_url(url: str) -> None:
        print_err(f"To sign in to {name}, open this in a browser on this machine: {url}")
        if not no_browser:  # some browsers return only when they are closed
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()

    server = _named(name, workspace)
    if server.can_sign_in:
        _prepare_storage(private_file)
    asyncio.run(server.sign_in(open_url))
    print_out(f"Signed in to {name}.")


@command.command("logout")
@click.argument("name")
@_workspace_option
def logout(name: str, workspace: Path) -> None:
    """Delete a server's tokens, and ask it to revoke them."""
    server = _named(name, workspace)
    was_signed_in = asyncio.run(server.state()) == SignIn.SIGNED_IN
    revoked = asyncio.run(server.sign_out())
    if not was_signed_in:
        print_out(f"You are not signed in to {name}.")
    else:
        print_out(f"Signed out of {name}." + ("" if revoked else " It did not confirm that it revoked the tokens."))


def _servers(workspace: Path) -> list[Server]:
    servers, warnings = sign_ins.servers(load_settings({}).mcp_servers, workspace)
    for warning in warnings:
        print_err(f"Warning: {warning}")
    return servers


def _named(name: str, workspace: Path) -> Server:
    servers = {server.name: server for server in _servers(workspace)}
    if name not in servers:
        known = f"The servers are {', '.join(servers)}." if servers else "Add it to the settings or to .mcp.json."
        raise RetinueError(f"There is no MCP server {name}. {known}")
    return servers[name]


def _state(server: Server) -> SignIn | None:
    try:
        return asyncio.run(server.state()) if server.can_sign_in else None
    except RetinueError as error:
        print_err(f"Warning: the MCP server {server.name}: {error}")
        return None


def _prepare_storage(in_file: bool) -> None:
    try:
        sign_ins.prepare_storage(in_file=in_file)
    except NoKeyringError:
        question = "No system keyring can keep the sign-in, but it can go in a file that only you can read."
        if not sys.stdin.isatty():
            raise RetinueError(f"{question} For that, add --private-file.") from None
        click.confirm(f"{question} Use a file?", abort=True, err=True)
        sign_ins.prepare_storage(in_file=True)
