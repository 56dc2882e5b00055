"""What steering a run needs, and what agents tell each other."""

from typing import Any

from peewee import PostgresqlDatabase

FLAG = "{flag} NOT NULL DEFAULT {no}"
LIST = "{text} NOT NULL DEFAULT '[]'"
COLUMNS = {
    "launch": [f"detached {FLAG}"],
    "message": ["sender_id {text}", f"images {LIST}"],
    "merge_request": [
        "mends {big}",
        "leader_id {big}",
        "tip {text} NOT NULL DEFAULT ''",
        f"checked {FLAG}",
        "place {big} NOT NULL DEFAULT 0",
    ],
    "check_run": ["content {text} NOT NULL DEFAULT ''", f"shared_with {LIST}", f"flaky {FLAG}"],
    "run_note": [f"images {LIST}"],
}
SQLITE_TYPES = {"big": "INTEGER", "text": "TEXT", "flag": "INTEGER", "no": "0"}
SERVER_TYPES = {"big": "BIGINT", "text": 'TEXT COLLATE "C"', "flag": "BOOLEAN", "no": "false"}


def up(migrator: Any, db: Any) -> None:
    types = SERVER_TYPES if isinstance(db, PostgresqlDatabase) else SQLITE_TYPES
    for table, columns in COLUMNS.items():
        for column in columns:
            db.execute_sql(f'ALTER TABLE "{table}" ADD COLUMN {column.format_map(types)}')
