"""Builds the errors of one endpoint, each as a sentence for a person, and never with its key."""

import re
from collections.abc import Iterable, Mapping
from urllib.parse import quote

from desktop_app.config.endpoints import Wire
from desktop_app.domain.messages import clean_text
from desktop_app.providers.http.classify import classify, reset_of, suggests_wrong_url, window_in
from desktop_app.providers.http.error_body import parse_error
from desktop_app.providers.protocol import LONGEST_REPLY, ErrorKind, ProviderError

_QUOTED_CHARACTERS = 300
_SHORT_KEY = 8
_HEADLINES = {
    ErrorKind.TRANSIENT: "{host} failed to answer",
    ErrorKind.RATE_LIMIT: "{host} is limiting the rate of requests",
    ErrorKind.QUOTA: "The quota or credit at {host} is spent",
    ErrorKind.KEY: "{host} refused the key",
    ErrorKind.ACCOUNT: "{host} does not serve this account at present",
    ErrorKind.OVERFLOW: "The request is too large for the model at {host}",
    ErrorKind.REJECTED: "{host} refused the request",
}


class ErrorFactory:
    def __init__(self, host: str, key: str | None, wire: Wire, secrets: Iterable[str] = ()) -> None:
        self._host = host
        self._key = key
        self._secrets = {*secrets, *([key] if key else [])}
        self._wire = wire
        self._check_url = "so check base_url" + ("" if wire is Wire.MESSAGES else ", which usually ends in /v1")

    def reported(self, status: int | None, body: object, headers: Mapping[str, str]) -> ProviderError:
        """Build the error for one that the server sent. `status` is None if it came in a successful response."""
        if status and 300 <= status < 400:
            headline = f"{self._host} redirects requests, so set base_url to the address that it has moved to"
            return self.sentence(ErrorKind.REJECTED, headline, headers.get("location", "").partition("?")[0])
        parsed = parse_error(status, body, headers)
        kind = classify(parsed)
        headline = _HEADLINES[kind].format(host=self._host)
        if kind is ErrorKind.KEY and not self._key:
            headline = f"{self._host} needs a key, and none is set for it"
        if parsed.status:
            headline += f" (HTTP {parsed.status})"
        if suggests_wrong_url(parsed):
            headline += f", {self._check_url}"
        error = self.sentence(kind, headline, parsed.message)
        error.retry_after = parsed.retry_after
        error.window = window_in(parsed) if kind is ErrorKind.OVERFLOW else None
        error.resets_at = reset_of(parsed, headers) if kind is ErrorKind.QUOTA else None
        error.said = parsed.search_text
        return error

    def not_a_completion(self, body: str) -> ProviderError:
        headline = f"{self._host} did not answer as a {self._wire} server, {self._check_url}"
        return self.sentence(ErrorKind.REJECTED, headline, parse_error(None, body, {}).message)

    def unreachable(self, reason: str) -> ProviderError:
        return self.sentence(ErrorKind.UNREACHABLE, f"{self._host} cannot be reached", reason)

    def silent(self, seconds: float) -> ProviderError:
        return self.sentence(ErrorKind.TRANSIENT, f"{self._host} was silent for {seconds:g} seconds")

    def stalled(self, seconds: float) -> ProviderError:
        return self.sentence(ErrorKind.TRANSIENT, f"{self._host} sent only keep-alives for {seconds:g} seconds")

    def cut(self) -> ProviderError:
        return self.sentence(ErrorKind.TRANSIENT, f"The connection to {self._host} ended before the reply did")

    def garbled(self) -> ProviderError:
        return self.sentence(ErrorKind.TRANSIENT, f"{self._host} sent a reply that cannot be read")

    def too_long(self) -> ProviderError:
        headline = f"The reply from {self._host} passed the limit of {LONGEST_REPLY // 2**20} MB, and was cut off"
        return self.sentence(ErrorKind.REJECTED, headline)

    def hide(self, secret: str | None) -> None:
        """Keep one more secret out of the errors. Another thread may be reading the set, so it is replaced."""
        if secret:
            self._secrets = self._secrets | {secret}

    def sentence(self, kind: ErrorKind, headline: str, words: str = "") -> ProviderError:
        # The key goes first, or shortening could leave a part of it.
        words = "".join(filter(str.isprintable, " ".join(clean_text(self._without_key(words)).split())))
        if len(words) > _QUOTED_CHARACTERS:
            words = words[:_QUOTED_CHARACTERS].rstrip() + "…"
        sentence = f"{headline}: {words}" if words else headline
        return ProviderError(kind, sentence if sentence.endswith((".", "!", "?", "…")) else f"{sentence}.")

    def _without_key(self, words: str) -> str:
        for secret in sorted(self._secrets, key=len, reverse=True):
            pattern = f"{re.escape(secret)}|{re.escape(quote(secret, safe=''))}"
            if len(secret) < _SHORT_KEY:  # a stand-in such as "x" would match inside every other word
                pattern = rf"(?<!\w)(?:{pattern})(?!\w)"
            words = re.sub(pattern, "[key]", words)
        return words
