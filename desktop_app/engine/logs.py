"""The engine's rotating log, which holds no key."""

import contextlib
import logging
import logging.handlers
import os
from collections.abc import Iterator

from desktop_app.common import paths
from desktop_app.config.endpoints import KEY_VARIABLES

MAX_BYTES = 2 * 2**20
BACKUPS = 3
_SHORTEST_SECRET = 4
_secrets: set[str] = set()


def hide(secret: str | None) -> None:
    if secret and len(secret) >= _SHORTEST_SECRET:
        _secrets.add(secret)


def without_secrets(text: str) -> str:
    for secret in tuple(_secrets):
        text = text.replace(secret, "[key]")
    return text


class _Formatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return without_secrets(super().format(record))


class _Handler(logging.handlers.RotatingFileHandler):
    def handleError(self, record: logging.LogRecord) -> None:
        """Drop the line, so that a full disk costs no more than that."""


@contextlib.contextmanager
def logging_to_file() -> Iterator[None]:
    for name, value in os.environ.items():
        if name.endswith("_API_KEY") or name in KEY_VARIABLES:
            hide(value.strip())
    handler = _Handler(
        paths.log_file(), maxBytes=MAX_BYTES, backupCount=BACKUPS, encoding="utf-8", errors="replace", delay=True
    )
    handler.setFormatter(_Formatter("%(asctime)s %(levelname)s %(name)s: %(message)s"))
    logging.getLogger("desktop_app").setLevel(logging.INFO)
    logging.getLogger().addHandler(handler)
    try:
        yield
    finally:
        logging.getLogger().removeHandler(handler)
        with contextlib.suppress(OSError):
            handler.close()
