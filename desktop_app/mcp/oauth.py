"""Signs in to a server, and out of it, with the MCP package's OAuth client. Importing this is slow."""

import contextlib
from collections.abc import Callable, Iterator

from mcp.client import oauth

from desktop_app.common.errors import RetinueError
from desktop_app.config.programs import McpServer
from desktop_app.mcp import sign_ins

_BROWSER_SECONDS = 300


class Account:
    def __init__(self, server: McpServer, key: str) -> None:
        self._url = server.url or ""
        self._client = server.oauth
        self._store = oauth.FileOAuthStore(sign_ins.folder_of(self._url), encryption_key=key)

    async def state(self) -> str:
        """Return `authorized`, `expired` or `not_authorized`. No server is asked."""
        with _explained():
            return (await self._auth().status()).state

    async def for_requests(self) -> oauth.UserAuth | None:
        """Return what adds the token to a request and refreshes it, if one is stored. It never opens a browser."""
        with _explained():
            tokens = await self._auth().get_tokens()
            return self._auth(tokens.authorization_server.issuer) if tokens else None

    async def sign_in(self, open_url: Callable[[str], object]) -> None:
        async def show(url: str) -> None:
            open_url(url)

        with _explained():
            issuer = (await self._auth().discover()).authorization_server.issuer if self._client.client_id else None
            await oauth.authorize_in_browser(self._auth(issuer), open_url=show, timeout=_BROWSER_SECONDS)

    async def sign_out(self) -> bool:
        """Delete the tokens, and return whether the server revoked them too."""
        with _explained():
            auth = await self.for_requests()
            return auth is not None and await auth.delete_tokens()

    def _auth(self, issuer: str | None = None) -> oauth.UserAuth:
        """Build the package's client. A client ID from the definition needs the `issuer` that it is registered with."""
        given = self._client
        client = None
        if given.client_id and issuer:
            client = oauth.RegisteredClient(issuer=issuer, client_id=given.client_id, client_secret=given.client_secret)
        is_fixed = bool(given.client_id or given.callback_port)
        settings = oauth.ServerSettings(
            client=client,
            scopes=given.scopes.split() if given.scopes else None,
            # The address that a client registered for Claude Code has.
            redirect_uri=f"http://localhost:{given.callback_port or 0}/callback" if is_fixed else None,
            allow_fixed_redirect_uri=is_fixed,
        )
        app = oauth.OAuthApp("Retinue", store=self._store, server_settings={self._url: settings})
        return app.auth(self._url, user_id="person")


@contextlib.contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except oauth.PreRegistrationRequiredError as error:
        raise RetinueError(
            f"{error.issuer} does not register clients by itself. Register one there, for "
            "http://localhost:PORT/callback, and give its client_id and callback_port under the server's oauth."
        ) from None
    except (oauth.OAuthError, ValueError) as error:
        is_denied = isinstance(error, oauth.OAuthError) and error.reason == "access_denied"
        raise RetinueError("Access was denied in the browser." if is_denied else f"{str(error).rstrip('.')}.") from None
