"""Turns, messages made of parts, the merge queue as a table, kinds for launches and asks, and evidence."""

import json
from typing import Any

from peewee import (
    AutoField,
    BigIntegerField,
    BooleanField,
    DoubleField,
    IntegerField,
    Model,
    PostgresqlDatabase,
    TextField,
)

COLUMNS = {
    "engine": ["machine {text} NOT NULL DEFAULT ''"],
    "agent": ["judges {text}", "step_text {text}", "model_seconds {double} NOT NULL DEFAULT 0"],
    "history_entry": ['"commit" {text}'],
    "launch": [
        "kind {text} NOT NULL DEFAULT 'call'",
        "turn INTEGER NOT NULL DEFAULT 1",
        "outdated {boolean} NOT NULL DEFAULT FALSE",
    ],
    "ask": ["subject {text} NOT NULL DEFAULT 'call'"],
}
SQLITE_TYPES = {"text": "TEXT", "double": "REAL", "boolean": "INTEGER"}
SERVER_TYPES = {"text": 'TEXT COLLATE "C"', "double": "FLOAT8", "boolean": "BOOLEAN"}
QUEUE_COLUMNS = ("merging", "returns", "check_output", "check_passed", "merge_into", "merge_place")
# The start of each old key, the subject that it stood for, and how much of it goes.
ASK_PREFIXES = (
    ("retinue:setup and check", "project_commands", "retinue:"),
    ("retinue:check:", "failed_check", "retinue:check:"),
    ("retinue:server:", "server", "retinue:server:"),
    ("retinue:outside:", "program", "retinue:outside:"),
    ("retinue:permission:", "permission", ""),  # an outside agent's state names it whole
)
BATCH = 1000


def up(migrator: Any, db: Any) -> None:
    on_server = isinstance(db, PostgresqlDatabase)
    for table, columns in COLUMNS.items():
        for column in columns:
            definition = column.format_map(SERVER_TYPES if on_server else SQLITE_TYPES)
            db.execute_sql(f'ALTER TABLE "{table}" ADD COLUMN {definition}')
    if on_server:
        db.execute_sql("UPDATE engine SET machine = node")
    db.execute_sql("ALTER TABLE engine RENAME COLUMN sandbox_trouble TO sandbox_error")
    create_tables(db)
    split_entries_into_parts(db)
    name_launch_kinds(db)
    name_ask_subjects(db, on_server)
    move_merges(db)
    record_turns(db)
    add_addresses(db)
    db.execute_sql('DROP TABLE "merge"')
    migrator.migrate(*(migrator.drop_column("agent", column) for column in QUEUE_COLUMNS))


def execute(db: Any, statement: str, *values: Any) -> Any:
    return db.execute_sql(statement.replace("?", db.param), values)


def split_entries_into_parts(db: Any) -> None:
    db.execute_sql("ALTER TABLE history_entry RENAME COLUMN text TO parts")
    batch = "SELECT id, parts, call_id, extra FROM history_entry WHERE id > ? ORDER BY id LIMIT ?"
    update = "UPDATE history_entry SET parts = ?, extra = ? WHERE id = ?".replace("?", db.param)
    last = 0
    while rows := execute(db, batch, last, BATCH).fetchall():
        db.cursor().executemany(update, [(*as_parts(*row[1:]), row[0]) for row in rows])
        last = rows[-1][0]


def as_parts(text: str, call_id: str | None, stored_extra: str | None) -> tuple[str, str | None]:
    extra = json.loads(stored_extra or "{}")
    status = extra.pop("outcome", "ok")
    reasoning = extra.pop("reasoning", "")
    parts = [{"type": "result", "call_id": call_id, "status": status}] if call_id is not None else []
    parts += [{"type": "reasoning", "text": reasoning}] if reasoning else []
    parts += [{"type": "text", "text": text}] if text else []
    parts += [{"type": "call", **call} for call in extra.pop("calls", ())]
    return json.dumps(parts), json.dumps(extra) if extra else None


def name_launch_kinds(db: Any) -> None:
    db.execute_sql("UPDATE launch SET kind = 'plan' WHERE call_id IS NULL")
    repairs = execute(db, "SELECT id, call_id FROM launch WHERE call_id LIKE ?", "retinue:repair:%").fetchall()
    for launch_id, call_id in repairs:
        turn = int(call_id.split(":")[2])
        execute(db, "UPDATE launch SET kind = 'repair', turn = ?, call_id = NULL WHERE id = ?", turn, launch_id)


def name_ask_subjects(db: Any, on_server: bool) -> None:
    db.execute_sql("DROP INDEX ask_agent_id_call_id")
    db.execute_sql('ALTER TABLE ask RENAME COLUMN call_id TO "key"')
    db.execute_sql("""UPDATE ask SET subject = 'launch', "key" = launch_id WHERE launch_id IS NOT NULL""")
    for start, subject, dropped in ASK_PREFIXES:
        renaming = 'UPDATE ask SET subject = ?, "key" = substr("key", ?) WHERE "key" LIKE ?'
        execute(db, renaming, subject, len(dropped) + 1, f"{start}%")
    # A provider's ID for a call can be longer than an entry of PostgreSQL's indexes may be.
    key = 'md5("key")' if on_server else '"key"'
    db.execute_sql(f"CREATE UNIQUE INDEX ask_agent_id_subject_key ON ask (agent_id, subject, {key})")


def move_merges(db: Any) -> None:
    """An agent that was in the queue with no merge on record stays running: its next runner submits it again."""
    insert = """INSERT INTO merge_request
        (run_id, agent_id, turn, branch_id, ref, state, taken, result, source, "old", "new")"""
    for times in (1, 2):
        db.execute_sql(
            f"""{insert} SELECT run_id, id, turn, NULL, '', 'sent_back', false, NULL, '', '', ''
            FROM agent WHERE "returns" >= {times}"""
        )
    db.execute_sql(
        f"""{insert} SELECT run_id, agent_id, turn, branch_id, ref, CASE WHEN done THEN 'merged' ELSE 'landing' END,
            false, earlier.result, coalesce(source, ''), "old", "new"
        FROM "merge" earlier JOIN agent ON agent.id = agent_id ORDER BY earlier.id"""
    )
    db.execute_sql(
        """UPDATE agent SET status = 'merging', home = NULL, ticket = NULL, epoch = epoch + 1
        WHERE id IN (SELECT agent_id FROM merge_request WHERE state = 'landing')"""
    )
    latest = "FROM merge_request WHERE id = (SELECT max(id) FROM merge_request WHERE agent_id = agent.id)"
    db.execute_sql(
        f"""INSERT INTO check_run (run_id, agent_id, request_id, "commit", passed, output)
        SELECT run_id, id, (SELECT id {latest}), (SELECT nullif("new", '') {latest}), check_passed,
            coalesce(check_output, '')
        FROM agent WHERE check_passed IS NOT NULL"""
    )


def record_turns(db: Any) -> None:
    """Only each agent's latest turn was kept, so its row stands for the earlier ones' usage too."""
    same = "run_id, status, result, error, started_at, settled_at, running_seconds"
    same += ", input_tokens, output_tokens, cached_tokens, cost"
    entries = "FROM history_entry WHERE agent_id = agent.id"
    db.execute_sql(
        f"""INSERT INTO turn (agent_id, number, prompt_id, last_entry_id, "commit", {same})
        SELECT id, turn,
            CASE WHEN turn = 1 THEN (SELECT min(id) {entries} AND kind = 'prompt')
                 ELSE (SELECT max(id) {entries} AND kind IN ('prompt', 'message')) END,
            (SELECT max(id) {entries}),
            (SELECT "new" FROM merge_request WHERE agent_id = agent.id AND state = 'merged' AND "new" != "old"
             AND agent.status = 'completed' ORDER BY id DESC LIMIT 1),
            {same}
        FROM agent WHERE settled_at IS NOT NULL"""
    )


def add_addresses(db: Any) -> None:
    for run_id, settings in db.execute_sql("SELECT id, settings FROM run").fetchall():
        execute(
            db, "UPDATE run SET settings = ? WHERE id = ?", json.dumps({"addresses": {}} | json.loads(settings)), run_id
        )


def create_tables(db: Any) -> None:
    class Table(Model):
        class Meta:
            database = db
            legacy_table_names = False

    class Turn(Table):
        id = AutoField()
        run_id = TextField(index=True)
        agent_id = TextField()
        number = IntegerField()
        prompt_id = BigIntegerField(null=True)
        last_entry_id = BigIntegerField(null=True)
        status = TextField()
        result = TextField(null=True)
        error = TextField(null=True)
        commit = TextField(null=True)
        started_at = DoubleField(null=True)
        settled_at = DoubleField()
        running_seconds = DoubleField()
        input_tokens = BigIntegerField()
        output_tokens = BigIntegerField()
        cached_tokens = BigIntegerField()
        cost = DoubleField(null=True)

        class Meta:
            indexes = ((("agent_id", "number"), True),)

    class MergeRequest(Table):
        id = AutoField()
        run_id = TextField(index=True)
        agent_id = TextField(index=True)
        turn = IntegerField()
        branch_id = TextField(null=True, index=True)
        ref = TextField()
        state = TextField(index=True)
        taken = BooleanField()
        notice = TextField(null=True)
        gate = TextField(null=True)
        result = TextField(null=True)
        source = TextField()
        old = TextField()
        new = TextField()

    class CheckRun(Table):
        id = AutoField()
        run_id = TextField(index=True)
        agent_id = TextField(index=True)
        request_id = BigIntegerField(null=True)
        commit = TextField(null=True)
        passed = BooleanField()
        output = TextField()

    class Verification(Table):
        id = AutoField()
        run_id = TextField(index=True)
        agent_id = TextField(index=True)
        turn = IntegerField()
        reply_id = BigIntegerField()
        claim = TextField()
        verifier_id = TextField(null=True, index=True)
        base = TextField(null=True)
        commit = TextField(null=True)
        state = TextField()
        files = TextField()
        signals = TextField()
        findings = TextField()
        note = TextField(null=True)
        at = DoubleField()

    class CommandRun(Table):
        id = AutoField()
        run_id = TextField(index=True)
        agent_id = TextField(index=True)
        turn = IntegerField()
        source = TextField()
        text = TextField()
        ended_for = TextField()
        exit_code = IntegerField(null=True)
        output = TextField()
        seconds = DoubleField()

    class Proposal(Table):
        version_id = TextField(primary_key=True)
        plan_id = TextField(index=True)
        steps = TextField()

    class Wait(Table):
        id = AutoField()
        run_id = TextField(index=True)
        agent_id = TextField()
        call_id = TextField()
        awaited_id = TextField(index=True)

    class RunNote(Table):
        id = AutoField()
        run_id = TextField(index=True)
        text = TextField()
        at = DoubleField()

    class Fork(Table):
        agent_id = TextField(primary_key=True)
        run_id = TextField(index=True)
        source_id = TextField(index=True)
        entry_id = BigIntegerField()

    class Undo(Table):
        id = AutoField()
        run_id = TextField(index=True)
        request_id = BigIntegerField()
        path = TextField(null=True)
        old = TextField()
        new = TextField()
        undone = BooleanField()

    class Comment(Table):
        id = AutoField()
        run_id = TextField(index=True)
        agent_id = TextField()
        commit = TextField()
        path = TextField()
        line = IntegerField(null=True)
        text = TextField()
        turn = IntegerField(null=True)

    class PullRequest(Table):
        id = AutoField()
        run_id = TextField(index=True)
        branch = TextField()
        commit = TextField()
        url = TextField(null=True)

    db.create_tables(Table.__subclasses__())
