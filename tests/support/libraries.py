"""Loads the libraries that an engine needs, and leaves Retinue's own modules to be loaded afresh."""

import gc
import importlib
import sys

from desktop_app.providers import pricing
from desktop_app.providers.chat import provider
from desktop_app.workspace.sandbox.launcher import LAUNCHER

for name in (
    "pytest",
    "keyring",
    "desktop_app.cli.worker",
    "desktop_app.store.postgres.store",
    "desktop_app.cluster.queue",
):
    importlib.import_module(name)
pricing.warm()
provider.ChatProvider("", None)
LAUNCHER.shutdown()  # a thread does not outlive a fork

for name in [name for name in sys.modules if name.partition(".")[0] == "desktop_app"]:
    del sys.modules[name]
gc.freeze()  # or each process's first collection would copy every page
