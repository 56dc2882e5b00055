"""Signing in to the MCP servers that need OAuth, and out of them. The engine then uses and refreshes the tokens."""

import os
import secrets
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING

from desktop_app.common.errors import RetinueError
from desktop_app.config.programs import McpServer
from desktop_app.mcp import definitions, sign_ins, variables
from desktop_app.mcp.definitions import Definition
from desktop_app.providers import keys

if TYPE_CHECKING:
    from desktop_app.mcp.oauth import Account


class SignIn(StrEnum):
    SIGNED_IN = "signed_in"
    EXPIRED = "expired"
    SIGNED_OUT = "signed_out"


_STATES = {"authorized": SignIn.SIGNED_IN, "expired": SignIn.EXPIRED}


@dataclass(frozen=True, slots=True)
class Server:
    """An MCP server as a person signs in to it. Its methods can block on the keyring, so they need their own loop."""

    definition: Definition
    workspace: Path

    @classmethod
    def of_settings(cls, name: str, server: McpServer, workspace: Path | None) -> "Server":
        return cls(Definition(name, server, False), workspace or Path.cwd())

    @property
    def name(self) -> str:
        return self.definition.name

    @property
    def address(self) -> str:
        """Its URL or its program, as written. Arguments are left out, since they may hold secrets."""
        return self.definition.server.url or self.definition.server.command or ""

    @property
    def can_sign_in(self) -> bool:
        server = self.definition.server
        return bool(server.url) and not server.has_own_login

    async def state(self) -> SignIn:
        """Read how its sign-in stands. No server is asked, so one that was revoked shows only after a call."""
        account = self._stored_account()
        return _STATES.get(await account.state() if account else "", SignIn.SIGNED_OUT)

    async def sign_in(self, open_url: Callable[[str], object]) -> None:
        """Have the person sign in at the address that `open_url` gets. `prepare_storage` comes first."""
        if not self.can_sign_in:
            why = "has its own Authorization header" if self.definition.server.url else "is a program, with no url"
            raise RetinueError(f"The MCP server {self.name} {why}, so it has no sign-in.")
        if unset := variables.unset(self.definition, in_headers=False):
            raise RetinueError(f"The MCP server {self.name} needs the variable {unset[0]}, which is not set.")
        account = self._account()
        if account is None:
            raise RetinueError("The keyring did not answer. Unlock it, and sign in again.")
        try:
            await account.sign_in(open_url)
        except RetinueError as error:
            raise RetinueError(f"You were not signed in to {self.name}. {error}") from None

    async def sign_out(self) -> bool:
        """Delete its tokens, and return whether the server revoked them too."""
        try:
            account = self._stored_account()
            return account is not None and await account.sign_out()
        finally:
            sign_ins.remove(self._filled_in().url or "")

    def _filled_in(self) -> McpServer:
        return variables.filled_in(self.definition, self.workspace, os.environ.get("PATH", ""))

    def _stored_account(self) -> "Account | None":
        return self._account() if sign_ins.may_exist(self._filled_in().url or "") else None

    def _account(self) -> "Account | None":
        from desktop_app.mcp.oauth import Account

        key = keys.stored_key(sign_ins.KEY_NAME)
        return Account(self._filled_in(), key) if key else None


def servers(configured: Mapping[str, McpServer] | None, workspace: Path) -> tuple[list[Server], list[str]]:
    """List the servers that a run in the workspace would have, and the warnings about its .mcp.json."""
    found, warnings = definitions.find(configured, workspace)
    return [Server(definition, workspace) for definition in found.values()], warnings


def prepare_storage(*, in_file: bool = False) -> None:
    """Make the key that encrypts every sign-in, unless there is one. Raise NoKeyringError if it needs `in_file`."""
    if keys.stored_key(sign_ins.KEY_NAME) is None:
        keys.store_key(sign_ins.KEY_NAME, secrets.token_hex(32), in_file=in_file)
