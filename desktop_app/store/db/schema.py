"""Which migrations a database lacks."""

import glob
from pathlib import Path

from peewee import Database
from playhouse.migrations import Runner

MIGRATIONS = Path(__file__).parents[1] / "migrations"


class Schema:
    def __init__(self, database: Database) -> None:
        self._runner = Runner(database, glob.escape(str(MIGRATIONS)))
        # In this order, or tables that another process makes in between would look like another program's.
        tables = set(database.get_tables()) - {self._runner.table_name}
        known = self._runner.status()
        self.is_newer = any(migration.path is None for migration in known)
        self.pending: list[str] = [migration.name for migration in known if not migration.applied]
        self.is_blank = len(self.pending) == len(known)
        self.is_foreign = self.is_blank and bool(tables)

    def migrate(self) -> None:
        self._runner.up()
