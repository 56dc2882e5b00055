"""What every agent on one server shares: its connection, its key, and its cooldown."""

import asyncio
import time
from collections.abc import Callable, Collection

from desktop_app.common.threads import in_daemon_thread
from desktop_app.config.endpoints import Route
from desktop_app.engine import logs
from desktop_app.providers import keys, pricing
from desktop_app.providers.protocol import Provider
from desktop_app.providers.registry import open_provider

_LONGEST_COOLDOWN = 60.0


class Endpoint:
    def __init__(self, route: Route) -> None:
        self.route = route
        self.provider: Provider
        self.key: str | None = None
        self.headers: dict[str, str] = {}
        self.key_is_current = False
        self.refused_keys: set[str] = set()
        self.opening = asyncio.Lock()
        self.replies = 0
        self.cooldowns = 0  # in a row, with no reply between them
        self.windows: dict[str, int] = {}  # context sizes that its errors have named, by model
        self._cool_until = 0.0

    @property
    def cooling_for(self) -> float:
        return self._cool_until - time.monotonic()

    def cool_down(self, retry_after: float | None) -> None:
        if self.cooling_for <= 0:  # requests that were in flight together are one refusal
            self.cooldowns += 1
        seconds = min(_LONGEST_COOLDOWN, 2.0 ** (self.cooldowns - 1)) if retry_after is None else retry_after
        self._cool_until = max(self._cool_until, time.monotonic() + seconds)

    def note_reply(self) -> None:
        self.replies += 1
        self.cooldowns = 0


class Endpoints:
    def __init__(
        self, variable_is_for: Callable[[], Collection[str]], headers_for: Callable[[Route], dict[str, str]]
    ) -> None:
        """`variable_is_for` gives the values of base_url that the keys in the environment were set beside."""
        self._variable_is_for = variable_is_for
        self._headers_for = headers_for
        self._endpoints: dict[Route, Endpoint] = {}
        self._opened: list[Provider] = []

    def key_variable(self, route: Route) -> str | None:
        """Name the variable in which this engine would first look for the route's key."""
        return next(iter(keys.variables_for(route, self._variable_is_for())), None)

    async def get(self, route: Route) -> Endpoint:
        if route not in self._endpoints:
            self._endpoints[route] = Endpoint(route)
        endpoint = self._endpoints[route]
        async with endpoint.opening:
            if not endpoint.key_is_current:
                await self._read_key(endpoint)
        return endpoint

    async def note_refusal(self, endpoint: Endpoint, key: str | None) -> None:
        """Read the key again after a refusal, since a newer one may have been stored after the request left."""
        async with endpoint.opening:
            await self._read_key(endpoint)
        if key:  # only now, so that the next key in line waits for a person
            endpoint.refused_keys.add(key)

    def read_keys_again(self) -> None:
        for endpoint in self._endpoints.values():
            endpoint.key_is_current = False
            endpoint.cooldowns = 0

    async def close(self) -> None:
        for provider in self._opened:
            await provider.close()

    async def _read_key(self, endpoint: Endpoint) -> None:
        route = endpoint.route
        key = await in_daemon_thread(keys.key_for, route, self._variable_is_for(), set(endpoint.refused_keys))
        headers = self._headers_for(route)
        if key != endpoint.key or headers != endpoint.headers or not hasattr(endpoint, "provider"):
            logs.hide(key)
            endpoint.provider = await in_daemon_thread(_open, route, key, headers)
            endpoint.headers = headers
            endpoint.key = key
            self._opened.append(endpoint.provider)
        endpoint.key_is_current = True


def _open(route: Route, key: str | None, headers: dict[str, str]) -> Provider:
    pricing.warm()
    return open_provider(route, key, headers)
