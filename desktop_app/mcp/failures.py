"""Sorts a failed request by whether the server may have acted on it. Importing this is slow."""

import httpx2
from mcp import types
from mcp.client.oauth import AuthorizationRequiredError, OAuthError
from mcp.shared.exceptions import ConnectionClosedError, MCPError, SessionNotFoundError

from desktop_app.common.errors import RetinueError, UnknownOutcomeError
from desktop_app.mcp.pool import StaleConnectionError
from desktop_app.mcp.remote import Exchange, Remote

_BEFORE_THE_TOOL = (types.METHOD_NOT_FOUND, types.INVALID_PARAMS, types.URL_ELICITATION_REQUIRED)
_NEVER_SENT = (httpx2.ConnectError, httpx2.ConnectTimeout, httpx2.ProxyError)
_STAND_INS = ("Server returned an error response", "Not Found")  # the package's words for a bare HTTP status


def of_call(error: Exception, exchange: Exchange, remote: Remote | None) -> RetinueError:
    """Describe a call that got no result. Its outcome is unknown, unless something shows that it did not run."""
    why = cause(error, exchange, remote)
    if _surely_did_not_run(error, exchange):
        kind = StaleConnectionError if _is_stale(error, exchange) else RetinueError
        return kind(f"The call did not run: {why}.")
    return UnknownOutcomeError(f"The call got no result: {why}.")


def cause(error: BaseException, exchange: Exchange, remote: Remote | None) -> str:
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    words = " ".join(str(error).split())
    words = (remote.without_tokens(words) if remote else words)[:300].rstrip(".") or type(error).__name__
    if isinstance(error, TimeoutError):
        return "it gave no answer in time"
    if remote and isinstance(error, AuthorizationRequiredError):
        if error.reason == "insufficient_scope" and error.challenge:
            return (
                f"its sign-in lacks a scope: add {' '.join(error.challenge.scopes)} to oauth.scopes, and sign in again"
            )
        return f"its sign-in has expired or was revoked: {remote.how_to_get_in}"
    if isinstance(error, OAuthError):
        return f"its sign-in could not be renewed ({words})"
    if isinstance(error, ConnectionClosedError):
        return "it could not be reached" if isinstance(error.__cause__, _NEVER_SENT) else "it closed the connection"
    if not isinstance(error, MCPError):
        return words
    if remote is None or exchange.status < httpx2.codes.BAD_REQUEST:
        return f"it reported an error ({words})"
    answer = f"it answered {exchange.status_line}" + ("" if words in _STAND_INS else f" ({words})")
    return f"{answer}; {remote.how_to_get_in}" if exchange.status == httpx2.codes.UNAUTHORIZED else answer


def _surely_did_not_run(error: Exception, exchange: Exchange) -> bool:
    if isinstance(error, OAuthError):
        return exchange.was_turned_away
    if isinstance(error, ConnectionClosedError):
        return isinstance(error.__cause__, _NEVER_SENT) and exchange.was_turned_away
    if not isinstance(error, MCPError):
        return False
    if not exchange.statuses:
        return error.code in (*_BEFORE_THE_TOOL, types.INVALID_REQUEST)
    # Over HTTP, the package makes up an "invalid request" for answers that it cannot read.
    return exchange.was_turned_away or (exchange.status == httpx2.codes.OK and error.code in _BEFORE_THE_TOOL)


def _is_stale(error: Exception, exchange: Exchange) -> bool:
    """Tell whether a new session or new credentials may help. Many servers answer an unknown session with 400."""
    if isinstance(error, SessionNotFoundError | AuthorizationRequiredError):
        return True
    if exchange.status == httpx2.codes.BAD_REQUEST and isinstance(error, MCPError):
        return exchange.had_session and error.code != types.INVALID_PARAMS
    return exchange.status in (httpx2.codes.UNAUTHORIZED, httpx2.codes.FORBIDDEN)
