"""An empty store, migrated once and copied for each test."""

import contextlib
import tempfile
from pathlib import Path

from peewee import SqliteDatabase

from desktop_app.common import paths
from desktop_app.store.db import disk
from desktop_app.store.db.schema import Schema

with tempfile.TemporaryDirectory() as _folder:
    _file = Path(_folder, "seed.db")
    with contextlib.closing(SqliteDatabase(_file, pragmas={"journal_mode": "wal", "synchronous": "off"})) as _database:
        Schema(_database).migrate()
    _SEED = _file.read_bytes()


def seed_store(settings):
    """Give the data folder its store, unless it has one or the settings name a cluster."""
    file = paths.database_file()
    if settings.cluster_url is None and not file.exists():
        file.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        file.touch(mode=0o600)
        file.write_bytes(_SEED)
    return settings


def shrink_reserve():
    """Each data folder would take 8 MB. The tests of a full disk start new interpreters, with the real size."""
    disk.RESERVE_BYTES = 4096
