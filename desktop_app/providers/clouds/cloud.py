"""What the three clouds share: signing in off the event loop, and saying what is missing."""

import asyncio
from abc import abstractmethod
from typing import Any, ClassVar

import httpx2

from desktop_app.common.threads import in_daemon_thread
from desktop_app.config.endpoints import PRESETS
from desktop_app.providers.http import network
from desktop_app.providers.http.adapter import GATEWAY_STATUSES, Adapter
from desktop_app.providers.protocol import ErrorKind, ProviderError

SIGN_IN_TIMEOUT = 60.0


class CloudAdapter(Adapter):
    name: ClassVar[str]  # the provider's, which is also its extra's
    _chain: Any = None  # the library's own object, which keeps a token until it expires
    _signing_in: asyncio.Task[None] | None = None

    @abstractmethod
    def _sign_in(self) -> None:
        """Get current credentials, and whatever else the client needs. This blocks."""

    def _is_network_error(self, error: Exception) -> bool:
        return False

    @property
    def _given_token(self) -> str | None:
        """A key, or a token in the setting `headers`. Either takes the place of the cloud's credentials."""
        given = (value for name, value in self._headers.items() if name.lower() in ("authorization", "api-key"))
        return next(given, "").removeprefix("Bearer ") or self._key

    async def models(self) -> list[str]:
        preset = PRESETS[self.name]
        raise ProviderError(
            ErrorKind.REJECTED, f"{preset.title} has no list here: type a name such as {preset.example}."
        )

    async def answers(self) -> bool:
        try:
            await self._signed_in()
            response = await self._sdk()._client.get(self._base_url, timeout=network.CONNECT_TIMEOUT)
        except ProviderError as error:  # any other trouble is shown by the next request
            return error.kind is not ErrorKind.UNREACHABLE
        except (TimeoutError, *network.ERRORS):
            return False
        return response.status_code not in GATEWAY_STATUSES

    async def _send(self, method: str, path: str, timeout: float, **arguments: Any) -> httpx2.Response:
        await self._signed_in()
        try:
            return await super()._send(method, path, timeout, **arguments)
        except ProviderError as error:
            if error.kind is not ErrorKind.KEY or self._key:
                raise
            self._chain = None  # the person may sign in again, and the libraries read their files only once
            words = str(error).replace("needs a key, and none is set for it", "refused the credentials")
        raise ProviderError(ErrorKind.CREDENTIALS, f"{words} {PRESETS[self.name].sign_in}.")

    async def _signed_in(self) -> None:
        """Sign in. Requests that arrive together share one attempt, so a slow failure is waited for only once."""
        if self._signing_in is None or self._signing_in.done():
            self._signing_in = asyncio.create_task(self._attempt())
            self._signing_in.add_done_callback(lambda task: task.cancelled() or task.exception())
        await asyncio.shield(self._signing_in)

    async def _attempt(self) -> None:
        preset = PRESETS[self.name]
        try:
            async with asyncio.timeout(SIGN_IN_TIMEOUT):
                return await in_daemon_thread(self._sign_in)
        except ProviderError as error:
            failure = error
        except ImportError:
            install = f"pip install 'retinue[{self.name}]'"
            failure = self.lacks(f"Signing in to {preset.title} needs an extra that is not installed: run `{install}`.")
        except Exception as error:  # each link of a chain raises its own kinds
            if self._is_network_error(error):
                failure = self._errors.sentence(
                    ErrorKind.UNREACHABLE, f"The sign-in for {preset.title} cannot be reached"
                )
            else:
                headline = f"No usable credentials for {preset.title} were found. {preset.sign_in}. Its library says"
                failure = self._errors.sentence(ErrorKind.CREDENTIALS, headline, str(error) or "no answer in time")
        self._chain = None
        raise failure

    @staticmethod
    def lacks(sentence: str) -> ProviderError:
        return ProviderError(ErrorKind.CREDENTIALS, sentence)
