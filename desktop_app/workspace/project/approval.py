"""Names a project's `setup` and `check`, so that what was allowed or done for one version holds for no other."""

import hashlib

from desktop_app.config.settings import Settings


def commands(settings: Settings) -> str:
    return "\n".join(filter(None, [settings.setup, settings.check]))


def prefix(settings: Settings) -> str:
    """Give the prefix under which a person allows both outside the sandbox."""
    return f"setup and check {digest(commands(settings))}"


def digest(*texts: str) -> str:
    return hashlib.sha256("\0".join(texts).encode(errors="replace")).hexdigest()[:16]
