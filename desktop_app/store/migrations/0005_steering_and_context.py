"""What steering a run needs, and what agents tell each other."""

from typing import Any

from peewee import PostgresqlDatabase

FLAG = "{flag} NOT NULL DEFAULT {no}"
LIST = "{text} NOT NULL DEFAULT '[]'"
COLUMNS = {
    "run": ["resumes_at {real}", "notes INTEGER NOT NULL DEFAULT 0"],
    "agent": [
        "effort {text}",
        f"held {FLAG}",
        f"removed {FLAG}",
        f"reworded {FLAG}",
        "first_turn INTEGER NOT NULL DEFAULT 1",
        f'"generated" {LIST}',
        "replay {text}",
        "notes INTEGER NOT NULL DEFAULT 0",
    ],
    "launch": [
        "ordering {text}",
        "plan_version INTEGER",
        "model {text}",
        "last_edit {text}",
        f"holds {LIST}",
        f"detached {FLAG}",
    ],
    "message": ["about {text}", "sender_id {text}", f"images {LIST}"],
    "merge_request": [
        "mends {big}",
        "leader_id {big}",
        "tip {text} NOT NULL DEFAULT ''",
        f"checked {FLAG}",
        "place {big} NOT NULL DEFAULT 0",
    ],
    "check_run": [
        "content {text} NOT NULL DEFAULT ''",
        f"shared_with {LIST}",
        f"flaky {FLAG}",
        "outdated INTEGER NOT NULL DEFAULT 0",
    ],
    "fork": ["source_run_id {text}", "reply INTEGER", "tip {text}", f"kept {FLAG}"],
    "pull_request": [f"made {LIST}", "pushed {text}", f"answered {LIST}"],
    "plan": ["split {text}"],
    "run_note": [f"images {LIST}"],
    "comment": [f"removed {FLAG}", "quote {text} NOT NULL DEFAULT ''", "thread_id {big}", "after_entry {big}"],
}
SQLITE_TYPES = {"real": "REAL", "big": "INTEGER", "text": "TEXT", "flag": "INTEGER", "no": "0"}
SERVER_TYPES = {
    "real": "DOUBLE PRECISION",
    "big": "BIGINT",
    "text": 'TEXT COLLATE "C"',
    "flag": "BOOLEAN",
    "no": "false",
}
VIEWED_FILE = """
    CREATE TABLE viewed_file (
        id {serial} NOT NULL PRIMARY KEY, run_id {text} NOT NULL, path {text} NOT NULL,
        "before" {text} NOT NULL, "after" {text} NOT NULL, "commit" {text} NOT NULL
    )
"""
UNDO = """
    CREATE TABLE undo (
        id {serial} NOT NULL PRIMARY KEY, run_id {text} NOT NULL, agent_id {text} NOT NULL, kind {text} NOT NULL,
        state {text} NOT NULL, node {text} NOT NULL, path {text}, "old" {text} NOT NULL, "new" {text} NOT NULL,
        effects {text} NOT NULL
    )
"""
# A launch's steps are those of the version that was current when their agents were made.
NOTE_PLAN_VERSIONS = """
    UPDATE launch SET plan_version = (
        SELECT number FROM plan_version saved WHERE saved.plan_id = launch.plan_id AND saved_at <= coalesce(
            (SELECT min(agent.created_at) FROM agent WHERE launch_id = launch.id), launch.created_at
        ) ORDER BY saved_at DESC, saved.id DESC LIMIT 1
    ) WHERE kind = 'plan'
"""


def up(migrator: Any, db: Any) -> None:
    types = SERVER_TYPES if isinstance(db, PostgresqlDatabase) else SQLITE_TYPES
    for table, columns in COLUMNS.items():
        for column in columns:
            db.execute_sql(f'ALTER TABLE "{table}" ADD COLUMN {column.format_map(types)}')
    db.execute_sql(NOTE_PLAN_VERSIONS)
    db.execute_sql(VIEWED_FILE.format(serial="SERIAL" if types is SERVER_TYPES else "INTEGER", **types))
    db.execute_sql('CREATE INDEX "viewed_file_run_id" ON "viewed_file" ("run_id")')
    db.execute_sql("DROP TABLE undo")  # no release wrote to it
    db.execute_sql(UNDO.format(serial="SERIAL" if types is SERVER_TYPES else "INTEGER", **types))
    db.execute_sql('CREATE INDEX "undo_run_id" ON "undo" ("run_id")')
