"""What every agent on one server shares: its connection, its key, and its cooldown."""

import asyncio
import os
import time
from collections.abc import Callable, Collection

from desktop_app.engine import logs
from desktop_app.providers import keys, pricing
from desktop_app.providers.protocol import Provider
from desktop_app.providers.registry import open_provider
from desktop_app.threads import in_daemon_thread

KEY_VARIABLE = "RETINUE_API_KEY"
_LONGEST_COOLDOWN = 60.0


class Endpoint:
    def __init__(self) -> None:
        self.provider: Provider
        self.key: str | None = None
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
    def __init__(self, variable_is_for: Callable[[], Collection[str]]) -> None:
        """`variable_is_for` gives the addresses that the key in the environment was set for."""
        self._variable_is_for = variable_is_for
        self._endpoints: dict[tuple[str, str | None], Endpoint] = {}
        self._opened: list[Provider] = []

    async def get(self, model: str, base_url: str | None) -> Endpoint:
        prefix = model.partition(":")[0]
        if (prefix, base_url) not in self._endpoints:
            self._endpoints[prefix, base_url] = Endpoint()
        endpoint = self._endpoints[prefix, base_url]
        async with endpoint.opening:
            if not endpoint.key_is_current:
                key = await in_daemon_thread(self._find_key, base_url, set(endpoint.refused_keys))
                if key != endpoint.key or not hasattr(endpoint, "provider"):
                    logs.hide(key)
                    endpoint.provider, endpoint.key = await in_daemon_thread(_open, prefix, base_url, key), key
                    self._opened.append(endpoint.provider)
                endpoint.key_is_current = True
        return endpoint

    def read_keys_again(self) -> None:
        for endpoint in self._endpoints.values():
            endpoint.key_is_current, endpoint.cooldowns = False, 0

    async def close(self) -> None:
        for provider in self._opened:
            await provider.close()

    def _find_key(self, base_url: str | None, refused: Collection[str]) -> str | None:
        if base_url is None:
            return None
        from_variable = None
        if any(keys.same_endpoint(base_url, own) for own in self._variable_is_for()):
            from_variable = os.environ.get(KEY_VARIABLE, "").strip() or None
        if from_variable and from_variable not in refused:
            return from_variable
        return keys.stored_key(base_url) or from_variable


def _open(prefix: str, base_url: str | None, key: str | None) -> Provider:
    pricing.warm()
    return open_provider(prefix, base_url, key)
