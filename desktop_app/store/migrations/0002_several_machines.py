"""Which machine each engine, agent, worktree, branch and plan belongs to, and a cluster's own tables."""

import secrets
from typing import Any

from peewee import BigIntegerField, DoubleField, Model, PostgresqlDatabase, TextField

COLUMNS = {
    "engine": ["version {text} NOT NULL DEFAULT ''", "lease_until {double}", "draining {flag} NOT NULL DEFAULT {no}"],
    "agent": ["home {text}", "ticket {text}", "merge_into {text}", "merge_place {big}"],
    "plan": ["node {text} NOT NULL DEFAULT ''"],
    "branch": ["node {text} NOT NULL DEFAULT ''", "remote {text}"],
    "tree": ["node {text} NOT NULL DEFAULT ''", "saved_at {double} NOT NULL DEFAULT 0"],
}
SQLITE_TYPES = {"text": "TEXT", "double": "REAL", "big": "INTEGER", "flag": "INTEGER", "no": "0"}
SERVER_TYPES = {"text": 'TEXT COLLATE "C"', "double": "FLOAT8", "big": "BIGINT", "flag": "BOOLEAN", "no": "false"}


def up(migrator: Any, db: Any) -> None:
    on_server = isinstance(db, PostgresqlDatabase)
    for table, columns in COLUMNS.items():
        for column in columns:
            definition = column.format_map(SERVER_TYPES if on_server else SQLITE_TYPES)
            db.execute_sql(f'ALTER TABLE "{table}" ADD COLUMN {definition}')
    db.execute_sql("DROP INDEX plan_workspace_source")
    db.execute_sql("CREATE UNIQUE INDEX plan_node_workspace_source ON plan (node, workspace, source)")

    class Cluster(Model):
        id = TextField(primary_key=True)
        limit = BigIntegerField(null=True)

        class Meta:
            database = db

    class Receipt(Model):
        writer = TextField(primary_key=True)
        number = BigIntegerField()
        at = DoubleField()

        class Meta:
            database = db

    db.create_tables([Cluster, Receipt])
    if on_server:
        Cluster.insert(id=secrets.token_hex(6)).execute()
        # A provider's ID for a call can be longer than an entry of an index may be.
        for table, owner in (("history_entry", "agent_id"), ("ask", "agent_id"), ("launch", "parent_id")):
            db.execute_sql(f"DROP INDEX {table}_{owner}_call_id")
            db.execute_sql(f"CREATE UNIQUE INDEX {table}_{owner}_call_id ON {table} ({owner}, md5(call_id))")
