"""The first schema, frozen: later changes belong in later files."""

from typing import Any

from peewee import AutoField, BigIntegerField, BooleanField, DoubleField, IntegerField, Model, TextField


def up(migrator: Any, db: Any) -> None:
    class Table(Model):
        class Meta:
            database = db
            legacy_table_names = False

    class Spender(Table):
        input_tokens = BigIntegerField()
        output_tokens = BigIntegerField()
        cached_tokens = BigIntegerField()
        cost = DoubleField(null=True)

    class Engine(Table):
        node = TextField(primary_key=True)
        life = TextField()
        takes_all = BooleanField()
        limit = BigIntegerField()
        command_limit = BigIntegerField()
        drive = TextField()
        drive_connected = BooleanField(null=True)
        drive_error = TextField(null=True)
        sandbox_trouble = TextField(null=True)

    class Run(Spender):
        id = TextField(primary_key=True)
        workspace = TextField()
        settings = TextField()
        search_path = TextField()
        project_instructions = TextField()
        archived = BooleanField()
        asks_to_launch = BooleanField()
        grants_all = BooleanField()
        allows_network = BooleanField()
        allowed_prefixes = TextField()
        branch_id = TextField(null=True, index=True)
        prepared = BooleanField()
        engine_life = TextField(null=True, index=True)
        pause = TextField(null=True)
        pause_reason = TextField(null=True)
        agents_created = IntegerField()
        agents_counted = IntegerField()
        served_at = DoubleField()
        created_at = DoubleField()

    class Equipment(Table):
        run_id = TextField(primary_key=True)
        roles = TextField()
        servers = TextField()

    class Agent(Spender):
        id = TextField(primary_key=True)
        run_id = TextField()
        number = IntegerField()
        parent_id = TextField(null=True, index=True)
        launch_id = TextField(null=True)
        depth = IntegerField()
        name = TextField()
        role = TextField()
        tools = TextField()
        model = TextField(null=True)
        prompt = TextField()
        step_id = TextField(null=True)
        step_digest = TextField(null=True)

        status = TextField()
        epoch = IntegerField()
        turn = IntegerField()
        unmet = IntegerField()
        urgency = IntegerField()
        open_calls = TextField()
        intent = TextField(null=True)
        deaths = IntegerField()
        running_seconds = DoubleField()
        node = TextField(null=True)
        outside = TextField(null=True)
        branch = TextField(null=True)
        origin = TextField(null=True)
        incoming = TextField(null=True)
        conflicts = TextField()
        left_out = TextField()
        merging = BooleanField()
        returns = IntegerField()
        check_output = TextField(null=True)
        check_passed = BooleanField(null=True)
        result = TextField(null=True)
        error = TextField(null=True)
        created_at = DoubleField()
        started_at = DoubleField(null=True)
        settled_at = DoubleField(null=True)

        class Meta:
            indexes = (
                (("run_id", "status", "unmet", "urgency", "number"), False),
                (("status", "depth", "run_id"), False),
                (("launch_id", "status"), False),
            )

    class Dependency(Table):
        id = AutoField()
        agent_id = TextField(index=True)
        prerequisite_id = TextField(index=True)
        met = BooleanField()

    class HistoryEntry(Table):
        id = AutoField()
        agent_id = TextField()
        kind = TextField()
        text = TextField()
        call_id = TextField(null=True)
        extra = TextField(null=True)
        at = DoubleField()

        class Meta:
            indexes = ((("agent_id", "id"), False), (("agent_id", "call_id"), True))

    class Message(Table):
        id = AutoField()
        agent_id = TextField(index=True)
        turn = IntegerField()
        kind = TextField()
        text = TextField()

    class Live(Table):
        agent_id = TextField(primary_key=True)
        text = TextField()
        reasoning = TextField()
        output = TextField()
        activity = TextField()
        until = DoubleField(null=True)

    class Launch(Table):
        id = TextField(primary_key=True)
        run_id = TextField(index=True)
        parent_id = TextField()
        call_id = TextField(null=True)
        plan_id = TextField(null=True, index=True)
        state = TextField()
        requested = TextField(null=True)
        fail_fast = BooleanField()
        reason = TextField(null=True)
        delivered = BooleanField()
        publications = TextField()
        created_at = DoubleField()

        class Meta:
            indexes = ((("parent_id", "call_id"), True),)

    class Ask(Table):
        id = TextField(primary_key=True)
        run_id = TextField()
        agent_id = TextField()
        call_id = TextField(null=True)
        kind = TextField()
        state = TextField(index=True)
        text = TextField()
        options = TextField()
        rights = TextField(null=True)
        prefix = TextField(null=True)
        launch_id = TextField(null=True)
        answer = TextField(null=True)
        created_at = DoubleField()

        class Meta:
            indexes = ((("agent_id", "call_id"), True),)

    class Plan(Table):
        id = TextField(primary_key=True)
        owner_id = TextField(null=True, index=True)
        workspace = TextField(null=True)
        source = TextField(null=True)
        title = TextField()
        version = IntegerField()
        launch_settings = TextField()
        drive = TextField(null=True)
        on_drive = BooleanField()
        error = TextField(null=True)
        publishing_since = DoubleField(null=True)
        publish_seconds = DoubleField(null=True)
        created_at = DoubleField()
        updated_at = DoubleField()

        class Meta:
            indexes = ((("workspace", "source"), True),)

    class PlanVersion(Table):
        id = TextField(primary_key=True)
        plan_id = TextField()
        number = IntegerField()
        title = TextField()
        author = TextField()
        saved_at = DoubleField()
        sent = BooleanField()
        content = TextField()

        class Meta:
            indexes = ((("plan_id", "number"), True),)

    class Branch(Table):
        id = TextField(primary_key=True)
        repository = TextField()
        name = TextField()
        start = TextField()
        base = TextField()
        checked = TextField()
        discarded = BooleanField()

    class Tree(Table):
        id = TextField(primary_key=True)
        branch_id = TextField(index=True)
        holder_id = TextField(null=True, index=True)
        commit = TextField(null=True)
        copied = BooleanField()
        setup_digest = TextField(null=True)
        freed_at = DoubleField()

    class Merge(Table):
        id = AutoField()
        branch_id = TextField(index=True)
        agent_id = TextField(index=True)
        ref = TextField()
        old = TextField()
        new = TextField()
        result = TextField(null=True)
        done = BooleanField(index=True)

    class Preparation(Table):
        workspace = TextField(primary_key=True)
        settings = TextField()

    class ApprovedServer(Table):
        id = AutoField()
        workspace = TextField()
        name = TextField()
        digest = TextField()

        class Meta:
            indexes = ((("workspace", "name"), True),)

    class DailyUsage(Spender):
        day = TextField(primary_key=True)

    class Event(Table):
        id = AutoField()
        kind = TextField()
        run_id = TextField(null=True, index=True)
        agent_id = TextField(null=True)
        plan_id = TextField(null=True)
        detail = TextField(null=True)
        at = DoubleField()

    db.create_tables(
        [
            Engine,
            Run,
            Equipment,
            Agent,
            Dependency,
            HistoryEntry,
            Message,
            Live,
            Launch,
            Ask,
            Plan,
            PlanVersion,
            Branch,
            Tree,
            Merge,
            Preparation,
            ApprovedServer,
            DailyUsage,
            Event,
        ]
    )
