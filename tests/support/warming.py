"""Does once, before forking, what each new engine would do at its first use."""

import importlib
import sys

from desktop_app.plans import files
from desktop_app.providers import pricing
from desktop_app.providers.chat import provider
from desktop_app.providers.http import network
from desktop_app.tools import registry
from tests.support.seed import shrink_reserve

_LOADED_LATE = (
    "anyio._backends._asyncio",
    "desktop_app.drive.sql",
    "desktop_app.plans.syntax.tokens",
    "httpcore2",
    "keyring.backends.fail",
    *(["wakepy.dbus_adapters.jeepney"] if sys.platform == "linux" else []),
    "yaml",
)


def warm_up():
    shrink_reserve()
    for name in _LOADED_LATE:
        importlib.import_module(name)
    pricing.context_window("scripted", "http://127.0.0.1/v1")
    provider.ChatProvider("", None)
    network.ssl_context()
    files.decode(b"plain", "plan.md")
    registry.specs(tuple(registry.TOOLS))
