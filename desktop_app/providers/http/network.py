"""What the SDKs' transport needs, and what its errors mean."""

import functools
import os
import ssl

import aiohttp
import httpx2

CONNECT_TIMEOUT = 10.0
# In place of the SDKs' own, which take in OPENAI_* and ANTHROPIC_* variables that were set for another endpoint.
HEADERS = {"Accept": "application/json", "Content-Type": "application/json", "User-Agent": "retinue"}
# The transport passes some of aiohttp's errors on as they are.
ERRORS = (httpx2.HTTPError, aiohttp.ClientError, aiohttp.http.HttpProcessingError)
_CONNECT_ERRORS = (aiohttp.ClientConnectorError, aiohttp.ConnectionTimeoutError, aiohttp.ClientHttpProxyError)

ssl_context = functools.cache(httpx2.create_ssl_context)  # loading the certificates blocks, so it is done once


def host_of(base_url: str) -> str:
    """Return the host and port, or "" if this is no web address."""
    try:
        url = httpx2.URL(base_url)
    except httpx2.InvalidURL:
        return ""
    return url.netloc.decode() if url.scheme in ("http", "https") and (url.port or 0) < 2**16 else ""


def why_unreachable(error: BaseException) -> str | None:
    """Say why connecting failed, or return None if it did not.

    The SDK calls a dropped connection a timeout, so only aiohttp's own error tells.
    """
    while not isinstance(error, _CONNECT_ERRORS):
        if error.__cause__ is None:
            return None
        error = error.__cause__
    if isinstance(error, aiohttp.ClientHttpProxyError):
        return f"the proxy answered with HTTP {error.status}"
    if isinstance(error, aiohttp.ConnectionTimeoutError):
        return "connecting timed out"
    if isinstance(error, aiohttp.ClientConnectorDNSError):
        return "its name could not be looked up"
    if isinstance(error.os_error, ssl.SSLError):
        return f"no secure connection could be made ({error.os_error.reason})"
    return os.strerror(error.errno) if error.errno else "connecting failed"
