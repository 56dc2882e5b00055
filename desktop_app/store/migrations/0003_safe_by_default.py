"""What keeps a person's work apart from a run's, and what a sandbox may reach."""

from typing import Any

from peewee import AutoField, BooleanField, DoubleField, Model, PostgresqlDatabase, TextField

FLAG = "{flag} NOT NULL DEFAULT {no}"
LIST = "{text} NOT NULL DEFAULT '[]'"
COLUMNS = {
    "run": [f"included {LIST}", f"discarded {FLAG}", f"unpriced {LIST}"],
    "agent": [f"lost {FLAG}", f"unpriced {LIST}"],
    "branch": [f"untracked {LIST}", f"filters {LIST}"],
    "tree": ["idle_commit {text}", f"opened {FLAG}"],
    "ask": [f"needs_person {FLAG}"],
    "merge": ["source {text}"],
}
SQLITE_TYPES = {"text": "TEXT", "flag": "INTEGER", "no": "0"}
SERVER_TYPES = {"text": 'TEXT COLLATE "C"', "flag": "BOOLEAN", "no": "false"}


def up(migrator: Any, db: Any) -> None:
    types = SERVER_TYPES if isinstance(db, PostgresqlDatabase) else SQLITE_TYPES
    for table, columns in COLUMNS.items():
        for column in columns:
            db.execute_sql(f'ALTER TABLE "{table}" ADD COLUMN {column.format_map(types)}')
    db.execute_sql("UPDATE run SET discarded = true WHERE branch_id IN (SELECT id FROM branch WHERE discarded)")
    db.execute_sql("UPDATE agent SET lost = true WHERE run_id IN (SELECT id FROM run WHERE discarded)")
    db.execute_sql('UPDATE tree SET idle_commit = "commit" WHERE holder_id IS NULL')

    class Table(Model):
        class Meta:
            database = db
            legacy_table_names = False

    class RunCommit(Table):
        id = AutoField()
        run_id = TextField(index=True)
        commit = TextField()

    class Application(Table):
        id = AutoField()
        branch_id = TextField(index=True)
        base = TextField()
        before = TextField()
        after = TextField()

    class Access(Table):
        id = AutoField()
        run_id = TextField(index=True)
        agent_id = TextField()
        source = TextField()
        program = TextField(null=True)
        kind = TextField()
        subject = TextField()
        state = TextField(index=True)
        detail = TextField()
        local = BooleanField()
        ask_id = TextField(null=True)
        at = DoubleField()

    class Grant(Table):
        id = AutoField()
        scope = TextField()
        holder = TextField()
        kind = TextField()
        subject = TextField()
        learned = BooleanField()

        class Meta:
            table_name = "access_grant"
            indexes = ((("scope", "holder", "kind", "subject"), True),)

    class FirstSetup(Table):
        workspace = TextField(primary_key=True)

    db.create_tables([RunCommit, Application, Access, Grant, FirstSetup])
