"""Loads what an engine needs, once, in the process from which every command is forked."""

import gc
import importlib

from desktop_app.cli.main import COMMANDS
from desktop_app.workspace import sandbox
from desktop_app.workspace.sandbox.launcher import LAUNCHER
from tests.support.warming import warm_up

for name in (
    "pytest",
    *(f"desktop_app.cli.commands.{command}" for command in COMMANDS if command != "demo"),  # which would load Qt
    "desktop_app.store.db.postgres.store",
    "desktop_app.cluster.member",
    "desktop_app.cluster.worker",
    "sqlalchemy.dialects.postgresql",
    "tests.support.forked",
):
    importlib.import_module(name)
warm_up()
sandbox.probe()
LAUNCHER.shutdown()  # a thread does not outlive a fork
gc.freeze()  # or each process's first collection would copy every page
