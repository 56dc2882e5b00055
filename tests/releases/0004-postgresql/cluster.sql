


SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;


CREATE SCHEMA retinue;


SET default_tablespace = '';

SET default_table_access_method = heap;


CREATE TABLE retinue.access (
    id bigint NOT NULL,
    run_id text NOT NULL COLLATE pg_catalog."C",
    agent_id text NOT NULL COLLATE pg_catalog."C",
    source text NOT NULL COLLATE pg_catalog."C",
    program text COLLATE pg_catalog."C",
    kind text NOT NULL COLLATE pg_catalog."C",
    subject text NOT NULL COLLATE pg_catalog."C",
    state text NOT NULL COLLATE pg_catalog."C",
    detail text NOT NULL COLLATE pg_catalog."C",
    local boolean NOT NULL,
    ask_id text COLLATE pg_catalog."C",
    at double precision NOT NULL
);



CREATE TABLE retinue.access_grant (
    id bigint NOT NULL,
    scope text NOT NULL COLLATE pg_catalog."C",
    holder text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL COLLATE pg_catalog."C",
    subject text NOT NULL COLLATE pg_catalog."C",
    learned boolean NOT NULL
);



CREATE SEQUENCE retinue.access_grant_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;



ALTER SEQUENCE retinue.access_grant_id_seq OWNED BY retinue.access_grant.id;



CREATE SEQUENCE retinue.access_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;



ALTER SEQUENCE retinue.access_id_seq OWNED BY retinue.access.id;



CREATE TABLE retinue.agent (
    id text NOT NULL COLLATE pg_catalog."C",
    input_tokens bigint NOT NULL,
    output_tokens bigint NOT NULL,
    cached_tokens bigint NOT NULL,
    cost double precision,
    run_id text NOT NULL COLLATE pg_catalog."C",
    number integer NOT NULL,
    parent_id text COLLATE pg_catalog."C",
    launch_id text COLLATE pg_catalog."C",
    depth integer NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    role text NOT NULL COLLATE pg_catalog."C",
    tools text NOT NULL COLLATE pg_catalog."C",
    model text COLLATE pg_catalog."C",
    prompt text NOT NULL COLLATE pg_catalog."C",
    step_id text COLLATE pg_catalog."C",
    step_digest text COLLATE pg_catalog."C",
    status text NOT NULL COLLATE pg_catalog."C",
    epoch integer NOT NULL,
    turn integer NOT NULL,
    unmet integer NOT NULL,
    urgency integer NOT NULL,
    open_calls text NOT NULL COLLATE pg_catalog."C",
    intent text COLLATE pg_catalog."C",
    deaths integer NOT NULL,
    running_seconds double precision NOT NULL,
    node text COLLATE pg_catalog."C",
    outside text COLLATE pg_catalog."C",
    branch text COLLATE pg_catalog."C",
    origin text COLLATE pg_catalog."C",
    incoming text COLLATE pg_catalog."C",
    conflicts text NOT NULL COLLATE pg_catalog."C",
    left_out text NOT NULL COLLATE pg_catalog."C",
    result text COLLATE pg_catalog."C",
    error text COLLATE pg_catalog."C",
    created_at double precision NOT NULL,
    started_at double precision,
    settled_at double precision,
    home text COLLATE pg_catalog."C",
    ticket text COLLATE pg_catalog."C",
    lost boolean DEFAULT false NOT NULL,
    unpriced text DEFAULT '[]'::text NOT NULL COLLATE pg_catalog."C",
    judges text COLLATE pg_catalog."C",
    step_text text COLLATE pg_catalog."C",
    model_seconds double precision DEFAULT 0 NOT NULL
);



CREATE TABLE retinue.application (
    id bigint NOT NULL,
    branch_id text NOT NULL COLLATE pg_catalog."C",
    base text NOT NULL COLLATE pg_catalog."C",
    before text NOT NULL COLLATE pg_catalog."C",
    after text NOT NULL COLLATE pg_catalog."C"
);



CREATE SEQUENCE retinue.application_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;



ALTER SEQUENCE retinue.application_id_seq OWNED BY retinue.application.id;



CREATE TABLE retinue.approved_server (
    id bigint NOT NULL,
    workspace text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    digest text NOT NULL COLLATE pg_catalog."C"
);



CREATE SEQUENCE retinue.approved_server_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;



ALTER SEQUENCE retinue.approved_server_id_seq OWNED BY retinue.approved_server.id;



CREATE TABLE retinue.ask (
    id text NOT NULL COLLATE pg_catalog."C",
    run_id text NOT NULL COLLATE pg_catalog."C",
    agent_id text NOT NULL COLLATE pg_catalog."C",
    key text COLLATE pg_catalog."C",
    kind text NOT NULL COLLATE pg_catalog."C",
    state text NOT NULL COLLATE pg_catalog."C",
    text text NOT NULL COLLATE pg_catalog."C",
    options text NOT NULL COLLATE pg_catalog."C",
    rights text COLLATE pg_catalog."C",
    prefix text COLLATE pg_catalog."C",
    launch_id text COLLATE pg_catalog."C",
    answer text COLLATE pg_catalog."C",
    created_at double precision NOT NULL,
    needs_person boolean DEFAULT false NOT NULL,
    subject text DEFAULT 'call'::text NOT NULL COLLATE pg_catalog."C"
);



CREATE TABLE retinue.branch (
    id text NOT NULL COLLATE pg_catalog."C",
    repository text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    start text NOT NULL COLLATE pg_catalog."C",
    base text NOT NULL COLLATE pg_catalog."C",
    checked text NOT NULL COLLATE pg_catalog."C",
    discarded boolean NOT NULL,
    node text DEFAULT ''::text NOT NULL COLLATE pg_catalog."C",
    remote text COLLATE pg_catalog."C",
    untracked text DEFAULT '[]'::text NOT NULL COLLATE pg_catalog."C",
    filters text DEFAULT '[]'::text NOT NULL COLLATE pg_catalog."C"
);



CREATE TABLE retinue.check_run (
    id bigint NOT NULL,
    run_id text NOT NULL COLLATE pg_catalog."C",
    agent_id text NOT NULL COLLATE pg_catalog."C",
    request_id bigint,
    commit text COLLATE pg_catalog."C",
    passed boolean NOT NULL,
    output text NOT NULL COLLATE pg_catalog."C"
);



CREATE SEQUENCE retinue.check_run_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;



ALTER SEQUENCE retinue.check_run_id_seq OWNED BY retinue.check_run.id;



CREATE TABLE retinue.cluster (
    id text NOT NULL COLLATE pg_catalog."C",
    "limit" bigint
);



CREATE TABLE retinue.command_run (
    id bigint NOT NULL,
    run_id text NOT NULL COLLATE pg_catalog."C",
    agent_id text NOT NULL COLLATE pg_catalog."C",
    turn integer NOT NULL,
    source text NOT NULL COLLATE pg_catalog."C",
    text text NOT NULL COLLATE pg_catalog."C",
    ended_for text NOT NULL COLLATE pg_catalog."C",
    exit_code integer,
    output text NOT NULL COLLATE pg_catalog."C",
    seconds double precision NOT NULL
);



CREATE SEQUENCE retinue.command_run_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;



ALTER SEQUENCE retinue.command_run_id_seq OWNED BY retinue.command_run.id;



CREATE TABLE retinue.comment (
    id bigint NOT NULL,
    run_id text NOT NULL COLLATE pg_catalog."C",
    agent_id text NOT NULL COLLATE pg_catalog."C",
    commit text NOT NULL COLLATE pg_catalog."C",
    path text NOT NULL COLLATE pg_catalog."C",
    line integer,
    text text NOT NULL COLLATE pg_catalog."C",
    turn integer
);



CREATE SEQUENCE retinue.comment_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;



ALTER SEQUENCE retinue.comment_id_seq OWNED BY retinue.comment.id;



CREATE TABLE retinue.daily_usage (
    day text NOT NULL COLLATE pg_catalog."C",
    input_tokens bigint NOT NULL,
    output_tokens bigint NOT NULL,
    cached_tokens bigint NOT NULL,
    cost double precision
);



CREATE TABLE retinue.dependency (
    id bigint NOT NULL,
    agent_id text NOT NULL COLLATE pg_catalog."C",
    prerequisite_id text NOT NULL COLLATE pg_catalog."C",
    met boolean NOT NULL
);



CREATE SEQUENCE retinue.dependency_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;



ALTER SEQUENCE retinue.dependency_id_seq OWNED BY retinue.dependency.id;



CREATE TABLE retinue.engine (
    node text NOT NULL COLLATE pg_catalog."C",
    life text NOT NULL COLLATE pg_catalog."C",
    takes_all boolean NOT NULL,
    "limit" bigint NOT NULL,
    command_limit bigint NOT NULL,
    drive text NOT NULL COLLATE pg_catalog."C",
    drive_connected boolean,
    drive_error text COLLATE pg_catalog."C",
    sandbox_error text COLLATE pg_catalog."C",
    version text DEFAULT ''::text NOT NULL COLLATE pg_catalog."C",
    lease_until double precision,
    draining boolean DEFAULT false NOT NULL,
    machine text DEFAULT ''::text NOT NULL COLLATE pg_catalog."C"
);



CREATE TABLE retinue.equipment (
    run_id text NOT NULL COLLATE pg_catalog."C",
    roles text NOT NULL COLLATE pg_catalog."C",
    servers text NOT NULL COLLATE pg_catalog."C"
);



CREATE TABLE retinue.event (
    id bigint NOT NULL,
    kind text NOT NULL COLLATE pg_catalog."C",
    run_id text COLLATE pg_catalog."C",
    agent_id text COLLATE pg_catalog."C",
    plan_id text COLLATE pg_catalog."C",
    detail text COLLATE pg_catalog."C",
    at double precision NOT NULL
);



CREATE SEQUENCE retinue.event_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;



ALTER SEQUENCE retinue.event_id_seq OWNED BY retinue.event.id;



CREATE TABLE retinue.first_setup (
    workspace text NOT NULL COLLATE pg_catalog."C"
);



CREATE TABLE retinue.fork (
    agent_id text NOT NULL COLLATE pg_catalog."C",
    run_id text NOT NULL COLLATE pg_catalog."C",
    source_id text NOT NULL COLLATE pg_catalog."C",
    entry_id bigint NOT NULL
);



CREATE TABLE retinue.history_entry (
    id bigint NOT NULL,
    agent_id text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL COLLATE pg_catalog."C",
    parts text NOT NULL COLLATE pg_catalog."C",
    call_id text COLLATE pg_catalog."C",
    extra text COLLATE pg_catalog."C",
    at double precision NOT NULL,
    commit text COLLATE pg_catalog."C"
);



CREATE SEQUENCE retinue.history_entry_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;



ALTER SEQUENCE retinue.history_entry_id_seq OWNED BY retinue.history_entry.id;



CREATE TABLE retinue.launch (
    id text NOT NULL COLLATE pg_catalog."C",
    run_id text NOT NULL COLLATE pg_catalog."C",
    parent_id text NOT NULL COLLATE pg_catalog."C",
    call_id text COLLATE pg_catalog."C",
    plan_id text COLLATE pg_catalog."C",
    state text NOT NULL COLLATE pg_catalog."C",
    requested text COLLATE pg_catalog."C",
    fail_fast boolean NOT NULL,
    reason text COLLATE pg_catalog."C",
    delivered boolean NOT NULL,
    publications text NOT NULL COLLATE pg_catalog."C",
    created_at double precision NOT NULL,
    kind text DEFAULT 'call'::text NOT NULL COLLATE pg_catalog."C",
    turn integer DEFAULT 1 NOT NULL,
    outdated boolean DEFAULT false NOT NULL
);



CREATE TABLE retinue.live (
    agent_id text NOT NULL COLLATE pg_catalog."C",
    text text NOT NULL COLLATE pg_catalog."C",
    reasoning text NOT NULL COLLATE pg_catalog."C",
    output text NOT NULL COLLATE pg_catalog."C",
    activity text NOT NULL COLLATE pg_catalog."C",
    until double precision
);



CREATE TABLE retinue.merge_request (
    id bigint NOT NULL,
    run_id text NOT NULL COLLATE pg_catalog."C",
    agent_id text NOT NULL COLLATE pg_catalog."C",
    turn integer NOT NULL,
    branch_id text COLLATE pg_catalog."C",
    ref text NOT NULL COLLATE pg_catalog."C",
    state text NOT NULL COLLATE pg_catalog."C",
    taken boolean NOT NULL,
    notice text COLLATE pg_catalog."C",
    gate text COLLATE pg_catalog."C",
    result text COLLATE pg_catalog."C",
    source text NOT NULL COLLATE pg_catalog."C",
    old text NOT NULL COLLATE pg_catalog."C",
    new text NOT NULL COLLATE pg_catalog."C"
);



CREATE SEQUENCE retinue.merge_request_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;



ALTER SEQUENCE retinue.merge_request_id_seq OWNED BY retinue.merge_request.id;



CREATE TABLE retinue.message (
    id bigint NOT NULL,
    agent_id text NOT NULL COLLATE pg_catalog."C",
    turn integer NOT NULL,
    kind text NOT NULL COLLATE pg_catalog."C",
    text text NOT NULL COLLATE pg_catalog."C"
);



CREATE SEQUENCE retinue.message_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;



ALTER SEQUENCE retinue.message_id_seq OWNED BY retinue.message.id;



CREATE TABLE retinue.plan (
    id text NOT NULL COLLATE pg_catalog."C",
    owner_id text COLLATE pg_catalog."C",
    workspace text COLLATE pg_catalog."C",
    source text COLLATE pg_catalog."C",
    title text NOT NULL COLLATE pg_catalog."C",
    version integer NOT NULL,
    launch_settings text NOT NULL COLLATE pg_catalog."C",
    drive text COLLATE pg_catalog."C",
    on_drive boolean NOT NULL,
    error text COLLATE pg_catalog."C",
    publishing_since double precision,
    publish_seconds double precision,
    created_at double precision NOT NULL,
    updated_at double precision NOT NULL,
    node text DEFAULT ''::text NOT NULL COLLATE pg_catalog."C"
);



CREATE TABLE retinue.plan_version (
    id text NOT NULL COLLATE pg_catalog."C",
    plan_id text NOT NULL COLLATE pg_catalog."C",
    number integer NOT NULL,
    title text NOT NULL COLLATE pg_catalog."C",
    author text NOT NULL COLLATE pg_catalog."C",
    saved_at double precision NOT NULL,
    sent boolean NOT NULL,
    content text NOT NULL COLLATE pg_catalog."C"
);



CREATE TABLE retinue.preparation (
    workspace text NOT NULL COLLATE pg_catalog."C",
    settings text NOT NULL COLLATE pg_catalog."C"
);



CREATE TABLE retinue.proposal (
    version_id text NOT NULL COLLATE pg_catalog."C",
    plan_id text NOT NULL COLLATE pg_catalog."C",
    steps text NOT NULL COLLATE pg_catalog."C"
);



CREATE TABLE retinue.pull_request (
    id bigint NOT NULL,
    run_id text NOT NULL COLLATE pg_catalog."C",
    branch text NOT NULL COLLATE pg_catalog."C",
    commit text NOT NULL COLLATE pg_catalog."C",
    url text COLLATE pg_catalog."C"
);



CREATE SEQUENCE retinue.pull_request_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;



ALTER SEQUENCE retinue.pull_request_id_seq OWNED BY retinue.pull_request.id;



CREATE TABLE retinue.receipt (
    writer text NOT NULL COLLATE pg_catalog."C",
    number bigint NOT NULL,
    at double precision NOT NULL
);



CREATE TABLE retinue.retinue_drive_v1 (
    id text NOT NULL,
    plan_id text NOT NULL,
    title text NOT NULL,
    author text NOT NULL,
    saved_at double precision NOT NULL,
    content text NOT NULL
);



CREATE TABLE retinue.run (
    id text NOT NULL COLLATE pg_catalog."C",
    input_tokens bigint NOT NULL,
    output_tokens bigint NOT NULL,
    cached_tokens bigint NOT NULL,
    cost double precision,
    workspace text NOT NULL COLLATE pg_catalog."C",
    settings text NOT NULL COLLATE pg_catalog."C",
    search_path text NOT NULL COLLATE pg_catalog."C",
    project_instructions text NOT NULL COLLATE pg_catalog."C",
    archived boolean NOT NULL,
    asks_to_launch boolean NOT NULL,
    grants_all boolean NOT NULL,
    allows_network boolean NOT NULL,
    allowed_prefixes text NOT NULL COLLATE pg_catalog."C",
    branch_id text COLLATE pg_catalog."C",
    prepared boolean NOT NULL,
    engine_life text COLLATE pg_catalog."C",
    pause text COLLATE pg_catalog."C",
    pause_reason text COLLATE pg_catalog."C",
    agents_created integer NOT NULL,
    agents_counted integer NOT NULL,
    served_at double precision NOT NULL,
    created_at double precision NOT NULL,
    included text DEFAULT '[]'::text NOT NULL COLLATE pg_catalog."C",
    discarded boolean DEFAULT false NOT NULL,
    unpriced text DEFAULT '[]'::text NOT NULL COLLATE pg_catalog."C"
);



CREATE TABLE retinue.run_commit (
    id bigint NOT NULL,
    run_id text NOT NULL COLLATE pg_catalog."C",
    commit text NOT NULL COLLATE pg_catalog."C"
);



CREATE SEQUENCE retinue.run_commit_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;



ALTER SEQUENCE retinue.run_commit_id_seq OWNED BY retinue.run_commit.id;



CREATE TABLE retinue.run_note (
    id bigint NOT NULL,
    run_id text NOT NULL COLLATE pg_catalog."C",
    text text NOT NULL COLLATE pg_catalog."C",
    at double precision NOT NULL
);



CREATE SEQUENCE retinue.run_note_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;



ALTER SEQUENCE retinue.run_note_id_seq OWNED BY retinue.run_note.id;



CREATE TABLE retinue.schema_migration (
    id bigint NOT NULL,
    name character varying(255) NOT NULL,
    applied timestamp without time zone NOT NULL
);



CREATE SEQUENCE retinue.schema_migration_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;



ALTER SEQUENCE retinue.schema_migration_id_seq OWNED BY retinue.schema_migration.id;



CREATE TABLE retinue.tree (
    id text NOT NULL COLLATE pg_catalog."C",
    branch_id text NOT NULL COLLATE pg_catalog."C",
    holder_id text COLLATE pg_catalog."C",
    commit text COLLATE pg_catalog."C",
    copied boolean NOT NULL,
    setup_digest text COLLATE pg_catalog."C",
    freed_at double precision NOT NULL,
    node text DEFAULT ''::text NOT NULL COLLATE pg_catalog."C",
    saved_at double precision DEFAULT 0 NOT NULL,
    idle_commit text COLLATE pg_catalog."C",
    opened boolean DEFAULT false NOT NULL
);



CREATE TABLE retinue.turn (
    id bigint NOT NULL,
    run_id text NOT NULL COLLATE pg_catalog."C",
    agent_id text NOT NULL COLLATE pg_catalog."C",
    number integer NOT NULL,
    prompt_id bigint,
    last_entry_id bigint,
    status text NOT NULL COLLATE pg_catalog."C",
    result text COLLATE pg_catalog."C",
    error text COLLATE pg_catalog."C",
    commit text COLLATE pg_catalog."C",
    started_at double precision,
    settled_at double precision NOT NULL,
    running_seconds double precision NOT NULL,
    input_tokens bigint NOT NULL,
    output_tokens bigint NOT NULL,
    cached_tokens bigint NOT NULL,
    cost double precision
);



CREATE SEQUENCE retinue.turn_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;



ALTER SEQUENCE retinue.turn_id_seq OWNED BY retinue.turn.id;



CREATE TABLE retinue.undo (
    id bigint NOT NULL,
    run_id text NOT NULL COLLATE pg_catalog."C",
    request_id bigint NOT NULL,
    path text COLLATE pg_catalog."C",
    old text NOT NULL COLLATE pg_catalog."C",
    new text NOT NULL COLLATE pg_catalog."C",
    undone boolean NOT NULL
);



CREATE SEQUENCE retinue.undo_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;



ALTER SEQUENCE retinue.undo_id_seq OWNED BY retinue.undo.id;



CREATE TABLE retinue.verification (
    id bigint NOT NULL,
    run_id text NOT NULL COLLATE pg_catalog."C",
    agent_id text NOT NULL COLLATE pg_catalog."C",
    turn integer NOT NULL,
    reply_id bigint NOT NULL,
    claim text NOT NULL COLLATE pg_catalog."C",
    verifier_id text COLLATE pg_catalog."C",
    base text COLLATE pg_catalog."C",
    commit text COLLATE pg_catalog."C",
    state text NOT NULL COLLATE pg_catalog."C",
    files text NOT NULL COLLATE pg_catalog."C",
    signals text NOT NULL COLLATE pg_catalog."C",
    findings text NOT NULL COLLATE pg_catalog."C",
    note text COLLATE pg_catalog."C",
    at double precision NOT NULL
);



CREATE SEQUENCE retinue.verification_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;



ALTER SEQUENCE retinue.verification_id_seq OWNED BY retinue.verification.id;



CREATE TABLE retinue.wait (
    id bigint NOT NULL,
    run_id text NOT NULL COLLATE pg_catalog."C",
    agent_id text NOT NULL COLLATE pg_catalog."C",
    call_id text NOT NULL COLLATE pg_catalog."C",
    awaited_id text NOT NULL COLLATE pg_catalog."C"
);



CREATE SEQUENCE retinue.wait_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;



ALTER SEQUENCE retinue.wait_id_seq OWNED BY retinue.wait.id;



ALTER TABLE ONLY retinue.access ALTER COLUMN id SET DEFAULT nextval('retinue.access_id_seq'::regclass);



ALTER TABLE ONLY retinue.access_grant ALTER COLUMN id SET DEFAULT nextval('retinue.access_grant_id_seq'::regclass);



ALTER TABLE ONLY retinue.application ALTER COLUMN id SET DEFAULT nextval('retinue.application_id_seq'::regclass);



ALTER TABLE ONLY retinue.approved_server ALTER COLUMN id SET DEFAULT nextval('retinue.approved_server_id_seq'::regclass);



ALTER TABLE ONLY retinue.check_run ALTER COLUMN id SET DEFAULT nextval('retinue.check_run_id_seq'::regclass);



ALTER TABLE ONLY retinue.command_run ALTER COLUMN id SET DEFAULT nextval('retinue.command_run_id_seq'::regclass);



ALTER TABLE ONLY retinue.comment ALTER COLUMN id SET DEFAULT nextval('retinue.comment_id_seq'::regclass);



ALTER TABLE ONLY retinue.dependency ALTER COLUMN id SET DEFAULT nextval('retinue.dependency_id_seq'::regclass);



ALTER TABLE ONLY retinue.event ALTER COLUMN id SET DEFAULT nextval('retinue.event_id_seq'::regclass);



ALTER TABLE ONLY retinue.history_entry ALTER COLUMN id SET DEFAULT nextval('retinue.history_entry_id_seq'::regclass);



ALTER TABLE ONLY retinue.merge_request ALTER COLUMN id SET DEFAULT nextval('retinue.merge_request_id_seq'::regclass);



ALTER TABLE ONLY retinue.message ALTER COLUMN id SET DEFAULT nextval('retinue.message_id_seq'::regclass);



ALTER TABLE ONLY retinue.pull_request ALTER COLUMN id SET DEFAULT nextval('retinue.pull_request_id_seq'::regclass);



ALTER TABLE ONLY retinue.run_commit ALTER COLUMN id SET DEFAULT nextval('retinue.run_commit_id_seq'::regclass);



ALTER TABLE ONLY retinue.run_note ALTER COLUMN id SET DEFAULT nextval('retinue.run_note_id_seq'::regclass);



ALTER TABLE ONLY retinue.schema_migration ALTER COLUMN id SET DEFAULT nextval('retinue.schema_migration_id_seq'::regclass);



ALTER TABLE ONLY retinue.turn ALTER COLUMN id SET DEFAULT nextval('retinue.turn_id_seq'::regclass);



ALTER TABLE ONLY retinue.undo ALTER COLUMN id SET DEFAULT nextval('retinue.undo_id_seq'::regclass);



ALTER TABLE ONLY retinue.verification ALTER COLUMN id SET DEFAULT nextval('retinue.verification_id_seq'::regclass);



ALTER TABLE ONLY retinue.wait ALTER COLUMN id SET DEFAULT nextval('retinue.wait_id_seq'::regclass);









INSERT INTO retinue.agent VALUES ('9157f3ef7c65438e', 7063, 20, 0, NULL, '9157f3ef7c65438e', 0, NULL, NULL, 0, '@root choose a colour', 'orchestrator', '["read_file","list_files","search","read_plans","read_result","read_diff","ask_user","give_up","create_plan","edit_plan","write_file","edit_file","shell","run_agents","delegate_subagent"]', NULL, '@root choose a colour', NULL, NULL, 'completed', 2, 1, 0, 0, '[]', NULL, 0, 0.6931889950001278, 'laptop-000000', NULL, NULL, NULL, NULL, '[]', '[]', 'Chosen.', NULL, 1798557898.1919742, 1798557901.0604908, 1798557906.0788257, 'laptop-000000', NULL, false, '[]', NULL, NULL, 0.3843230869997569);
INSERT INTO retinue.agent VALUES ('b80b8d2bba671f63', 1609, 10, 0, NULL, '9157f3ef7c65438e', 1, '9157f3ef7c65438e', '030674d919086441', 1, 'reader', 'explorer', '["read_file","list_files","search","read_plans","read_result","read_diff","ask_user","give_up"]', NULL, '@reader 4f3e4c19-f66d-4ede-8ddd-d9458bfe3aa7', NULL, NULL, 'completed', 1, 1, 0, 0, '[]', NULL, 0, 0.10452508200069133, 'laptop-000000', NULL, NULL, NULL, NULL, '[]', '[]', 'reader done', NULL, 1798557903.3550272, 1798557903.390666, 1798557903.6061237, NULL, NULL, false, '[]', NULL, NULL, 0.027444401000138896);
INSERT INTO retinue.agent VALUES ('6ec4acb9882a54be', 1123, 5, 0, NULL, '9157f3ef7c65438e', 4, '72e7be59c6bd1816', 'b9a89126f078ee32', 2, 'Verify writer', 'verifier', '["read_file","list_files","search","read_diff","read_result","read_plans","shell","verdict"]', NULL, '# The task

```text
@writer
```

# The diff

```text
diff --git a/colours.txt b/colours.txt
new file mode 100644
+++ b/colours.txt
@@ -0,0 +1 @@
+viridian
```

# The commands that it ran

It ran none.

# Its final message, which is a claim

```text
writer done
```', NULL, NULL, 'completed', 1, 1, 0, -100000, '[]', NULL, 0, 0.09262483199927374, 'laptop-000000', NULL, NULL, NULL, NULL, '[]', '[]', 'Accepted.', NULL, 1798557904.266134, 1798557904.2889698, 1798557904.730152, NULL, NULL, false, '[]', '72e7be59c6bd1816', NULL, 0.04037099000015587);
INSERT INTO retinue.agent VALUES ('5961516e269cb7c3', 1583, 5, 0, NULL, '9157f3ef7c65438e', 3, '9157f3ef7c65438e', '030674d919086441', 1, 'quitter', 'worker', '["read_file","list_files","search","read_plans","read_result","read_diff","ask_user","give_up","create_plan","edit_plan","write_file","edit_file","shell","run_agents","delegate_subagent"]', NULL, '@quitter', NULL, NULL, 'failed', 1, 1, 0, 0, '[]', NULL, 0, 0, 'laptop-000000', NULL, NULL, '078c341786914732ec1b11e85df4401e7b01dd65', NULL, '[]', '[]', NULL, 'There is no ladder.', 1798557903.3550272, 1798557905.0372949, 1798557905.3893294, NULL, NULL, false, '[]', NULL, NULL, 0.006403247999514861);
INSERT INTO retinue.agent VALUES ('72e7be59c6bd1816', 3184, 10, 0, NULL, '9157f3ef7c65438e', 2, '9157f3ef7c65438e', '030674d919086441', 1, 'writer', 'worker', '["read_file","list_files","search","read_plans","read_result","read_diff","ask_user","give_up","create_plan","edit_plan","write_file","edit_file","shell","run_agents","delegate_subagent"]', NULL, '@writer', NULL, NULL, 'completed', 6, 1, 0, -1, '[]', NULL, 0, 0.0692885930002376, 'laptop-000000', NULL, NULL, NULL, NULL, '[]', '[]', 'writer done', NULL, 1798557903.3550272, 1798557903.388332, 1798557904.9760818, NULL, NULL, false, '[]', NULL, NULL, 0.031538162999822816);
INSERT INTO retinue.agent VALUES ('2d453b251a0bce32', 0, 0, 0, NULL, '2d453b251a0bce32', 0, NULL, NULL, 0, 'Paint the shed', 'orchestrator', '["read_file","list_files","search","read_plans","read_result","read_diff","ask_user","give_up","create_plan","edit_plan","write_file","edit_file","shell","run_agents","delegate_subagent"]', NULL, 'Run the plan "Paint the shed".

The plan "Paint the shed" has the ID 05e4ff4a-d3a3-4b59-8c72-2fa78d14f3b6.', NULL, NULL, 'waiting', 1, 1, 0, 0, '[]', NULL, 0, 0, 'laptop-000000', NULL, NULL, NULL, NULL, '[]', '[]', NULL, NULL, 1798557909.9655523, 1798557913.0460753, NULL, 'laptop-000000', NULL, false, '[]', NULL, NULL, 0);
INSERT INTO retinue.agent VALUES ('e88ad30c991e2081', 1651, 5, 0, NULL, '2d453b251a0bce32', 2, '2d453b251a0bce32', '1de26bbaa24e2434', 1, 'T002 Paint the door @door', 'worker', '["read_file","list_files","search","read_plans","read_result","read_diff","ask_user","give_up","create_plan","edit_plan","write_file","edit_file","shell","run_agents","delegate_subagent"]', NULL, 'Your task is step T002 of a plan:

- [ ] T002 [P] Paint the door @door

Do this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 05e4ff4a-d3a3-4b59-8c72-2fa78d14f3b6.', 'T002', '57555c2a5829ec13328a08da', 'running', 1, 1, 0, -1, '["call_4965587c533e"]', 'call_4965587c533e', 0, 0, 'laptop-000000', NULL, NULL, 'ac385f4c1db7c32d260b41f307995bc53ebaf025', NULL, '[]', '[]', NULL, NULL, 1798557914.0513859, 1798557917.1982954, NULL, 'laptop-000000', NULL, false, '[]', NULL, '- [ ] T002 [P] Paint the door @door', 0.02313878799941449);
INSERT INTO retinue.agent VALUES ('2a20e09ca3bb2dd0', 0, 0, 0, NULL, '2d453b251a0bce32', 4, '2d453b251a0bce32', '1de26bbaa24e2434', 1, 'T004 Look it over @look', 'worker', '["read_file","list_files","search","read_plans","read_result","read_diff","ask_user","give_up","create_plan","edit_plan","write_file","edit_file","shell","run_agents","delegate_subagent"]', NULL, 'Your task is step T004 of a plan:

- [ ] T004 Look it over @look

Do this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 05e4ff4a-d3a3-4b59-8c72-2fa78d14f3b6.', 'T004', 'c793d1fc39cb8fbceeee5a37', 'pending', 0, 1, 2, 0, '[]', NULL, 0, 0, NULL, NULL, NULL, NULL, NULL, '[]', '[]', NULL, NULL, 1798557914.0513859, NULL, NULL, NULL, NULL, false, '[]', NULL, '- [ ] T004 Look it over @look', 0);
INSERT INTO retinue.agent VALUES ('5a19eea86d354473', 3308, 10, 0, NULL, '2d453b251a0bce32', 1, '2d453b251a0bce32', '1de26bbaa24e2434', 1, 'T001 Sand it @sand', 'worker', '["read_file","list_files","search","read_plans","read_result","read_diff","ask_user","give_up","create_plan","edit_plan","write_file","edit_file","shell","run_agents","delegate_subagent"]', NULL, 'Your task is step T001 of a plan:

- [ ] T001 Sand it @sand

Do this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 05e4ff4a-d3a3-4b59-8c72-2fa78d14f3b6.', 'T001', 'e50bfcf7cc9de99ac7efe89d', 'completed', 6, 1, 0, -2, '[]', NULL, 0, 0.40905367200048204, 'laptop-000000', NULL, NULL, NULL, NULL, '[]', '[]', 'sand done', NULL, 1798557914.0513859, 1798557914.0795724, 1798557917.1597326, 'laptop-000000', NULL, false, '[]', NULL, '- [ ] T001 Sand it @sand', 0.29410605000066425);
INSERT INTO retinue.agent VALUES ('e725e81800f853de', 1184, 5, 0, NULL, '2d453b251a0bce32', 5, '5a19eea86d354473', '8dc158e21cc8332f', 2, 'Verify T001 Sand it @sand', 'verifier', '["read_file","list_files","search","read_diff","read_result","read_plans","shell","verdict"]', NULL, '# The task

```text
Your task is step T001 of a plan:

- [ ] T001 Sand it @sand

Do this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 05e4ff4a-d3a3-4b59-8c72-2fa78d14f3b6.
```

# The diff

```text
diff --git a/sanded.txt b/sanded.txt
new file mode 100644
+++ b/sanded.txt
@@ -0,0 +1 @@
+smooth
```

# The commands that it ran

It ran none.

# Its final message, which is a claim

```text
sand done
```', NULL, NULL, 'completed', 1, 1, 0, -100000, '[]', NULL, 0, 0.09133646900045278, 'laptop-000000', NULL, NULL, NULL, NULL, '[]', '[]', 'Accepted.', NULL, 1798557916.351763, 1798557916.3677537, 1798557916.81949, 'laptop-000000', NULL, false, '[]', '5a19eea86d354473', NULL, 0.0191852400002972);
INSERT INTO retinue.agent VALUES ('24789da1e25c050d', 1655, 5, 0, NULL, '2d453b251a0bce32', 3, '2d453b251a0bce32', '1de26bbaa24e2434', 1, 'T003 Paint the walls, façade first @walls', 'worker', '["read_file","list_files","search","read_plans","read_result","read_diff","ask_user","give_up","create_plan","edit_plan","write_file","edit_file","shell","run_agents","delegate_subagent"]', NULL, 'Your task is step T003 of a plan:

- [ ] T003 [P] Paint the walls, façade first @walls

Do this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 05e4ff4a-d3a3-4b59-8c72-2fa78d14f3b6.', 'T003', 'ad7f0be652f730e30c72fac5', 'running', 1, 1, 0, -1, '[]', NULL, 0, 0, 'laptop-000000', NULL, NULL, 'ac385f4c1db7c32d260b41f307995bc53ebaf025', NULL, '[]', '[]', NULL, NULL, 1798557914.0513859, 1798557917.200999, NULL, 'laptop-000000', NULL, false, '[]', NULL, '- [ ] T003 [P] Paint the walls, façade first @walls', 0.05271796799934236);












INSERT INTO retinue.branch VALUES ('9157f3ef7c65438e', '{"top":"/FOLDER/shed","git_dir":"/FOLDER/shed/.git","prefix":"","checkout_git_dir":"/FOLDER/shed/.git"}', 'retinue/root-choose-a-colour', '392d64cac84a7023aaab8a459a85d8f4812087d1', '392d64cac84a7023aaab8a459a85d8f4812087d1', '392d64cac84a7023aaab8a459a85d8f4812087d1', false, 'laptop-000000', NULL, '[["392d64cac84a7023aaab8a459a85d8f4812087d1",null]]', '[]');
INSERT INTO retinue.branch VALUES ('2d453b251a0bce32', '{"top":"/FOLDER/shed","git_dir":"/FOLDER/shed/.git","prefix":"","checkout_git_dir":"/FOLDER/shed/.git"}', 'retinue/paint-the-shed', '392d64cac84a7023aaab8a459a85d8f4812087d1', '392d64cac84a7023aaab8a459a85d8f4812087d1', '392d64cac84a7023aaab8a459a85d8f4812087d1', false, 'laptop-000000', NULL, '[["392d64cac84a7023aaab8a459a85d8f4812087d1",null]]', '[]');






INSERT INTO retinue.cluster VALUES ('8bd514371d72', 4);









INSERT INTO retinue.daily_usage VALUES ('2026-12-29', 22360, 75, 0, NULL);



INSERT INTO retinue.dependency VALUES (1, '5961516e269cb7c3', '72e7be59c6bd1816', true);
INSERT INTO retinue.dependency VALUES (4, '2a20e09ca3bb2dd0', 'e88ad30c991e2081', false);
INSERT INTO retinue.dependency VALUES (5, '2a20e09ca3bb2dd0', '24789da1e25c050d', false);
INSERT INTO retinue.dependency VALUES (2, 'e88ad30c991e2081', '5a19eea86d354473', true);
INSERT INTO retinue.dependency VALUES (3, '24789da1e25c050d', '5a19eea86d354473', true);



INSERT INTO retinue.engine VALUES ('laptop-000000', '5ef14e30ebf8f790', false, 4, 2, 'the cluster''s database', true, NULL, NULL, '0.1.0', 1798557928.963244, false, 'laptop-000000');






INSERT INTO retinue.event VALUES (1, 'run_started', '9157f3ef7c65438e', '9157f3ef7c65438e', NULL, NULL, 1798557898.196658);
INSERT INTO retinue.event VALUES (2, 'engine_changed', NULL, NULL, NULL, NULL, 1798557900.9169223);
INSERT INTO retinue.event VALUES (3, 'engine_changed', NULL, NULL, NULL, NULL, 1798557900.9213352);
INSERT INTO retinue.event VALUES (4, 'run_changed', '9157f3ef7c65438e', NULL, NULL, NULL, 1798557900.9947307);
INSERT INTO retinue.event VALUES (5, 'agent_claimed', '9157f3ef7c65438e', '9157f3ef7c65438e', NULL, NULL, 1798557901.0644803);
INSERT INTO retinue.event VALUES (6, 'entry_added', '9157f3ef7c65438e', '9157f3ef7c65438e', NULL, NULL, 1798557901.0974998);
INSERT INTO retinue.event VALUES (7, 'engine_changed', NULL, NULL, NULL, NULL, 1798557901.1217947);
INSERT INTO retinue.event VALUES (8, 'branch_changed', '9157f3ef7c65438e', '9157f3ef7c65438e', NULL, NULL, 1798557901.2895532);
INSERT INTO retinue.event VALUES (9, 'run_changed', '9157f3ef7c65438e', NULL, NULL, NULL, 1798557901.5221827);
INSERT INTO retinue.event VALUES (10, 'entry_added', '9157f3ef7c65438e', '9157f3ef7c65438e', NULL, NULL, 1798557902.4687827);
INSERT INTO retinue.event VALUES (11, 'plan_changed', NULL, NULL, '4f3e4c19-f66d-4ede-8ddd-d9458bfe3aa7', NULL, 1798557902.5012977);
INSERT INTO retinue.event VALUES (12, 'entry_added', '9157f3ef7c65438e', '9157f3ef7c65438e', NULL, NULL, 1798557902.5068808);
INSERT INTO retinue.event VALUES (13, 'entry_added', '9157f3ef7c65438e', '9157f3ef7c65438e', NULL, NULL, 1798557902.6178954);
INSERT INTO retinue.event VALUES (14, 'plan_changed', NULL, NULL, '4f3e4c19-f66d-4ede-8ddd-d9458bfe3aa7', NULL, 1798557902.7480614);
INSERT INTO retinue.event VALUES (15, 'entry_added', '9157f3ef7c65438e', '9157f3ef7c65438e', NULL, NULL, 1798557902.7535806);
INSERT INTO retinue.event VALUES (16, 'entry_added', '9157f3ef7c65438e', '9157f3ef7c65438e', NULL, NULL, 1798557902.824294);
INSERT INTO retinue.event VALUES (17, 'launch_changed', '9157f3ef7c65438e', '9157f3ef7c65438e', NULL, NULL, 1798557902.8389714);
INSERT INTO retinue.event VALUES (18, 'plan_changed', NULL, NULL, '4f3e4c19-f66d-4ede-8ddd-d9458bfe3aa7', NULL, 1798557902.9661486);
INSERT INTO retinue.event VALUES (19, 'publication_requested', NULL, NULL, '4f3e4c19-f66d-4ede-8ddd-d9458bfe3aa7', NULL, 1798557902.96643);
INSERT INTO retinue.event VALUES (20, 'launch_changed', '9157f3ef7c65438e', '9157f3ef7c65438e', NULL, NULL, 1798557902.9743776);
INSERT INTO retinue.event VALUES (21, 'plan_changed', NULL, NULL, '4f3e4c19-f66d-4ede-8ddd-d9458bfe3aa7', NULL, 1798557903.1856198);
INSERT INTO retinue.event VALUES (22, 'launch_changed', '9157f3ef7c65438e', '9157f3ef7c65438e', NULL, NULL, 1798557903.2512643);
INSERT INTO retinue.event VALUES (23, 'launch_changed', '9157f3ef7c65438e', '9157f3ef7c65438e', NULL, NULL, 1798557903.3533902);
INSERT INTO retinue.event VALUES (24, 'agent_parked', '9157f3ef7c65438e', '9157f3ef7c65438e', NULL, '{"status":"waiting"}', 1798557903.3673136);
INSERT INTO retinue.event VALUES (25, 'agent_claimed', '9157f3ef7c65438e', '72e7be59c6bd1816', NULL, NULL, 1798557903.3889182);
INSERT INTO retinue.event VALUES (26, 'agent_claimed', '9157f3ef7c65438e', 'b80b8d2bba671f63', NULL, NULL, 1798557903.3913653);
INSERT INTO retinue.event VALUES (27, 'entry_added', '9157f3ef7c65438e', '72e7be59c6bd1816', NULL, NULL, 1798557903.4011889);
INSERT INTO retinue.event VALUES (28, 'entry_added', '9157f3ef7c65438e', 'b80b8d2bba671f63', NULL, NULL, 1798557903.4170547);
INSERT INTO retinue.event VALUES (29, 'branch_changed', '9157f3ef7c65438e', '72e7be59c6bd1816', NULL, NULL, 1798557903.4856257);
INSERT INTO retinue.event VALUES (30, 'entry_added', '9157f3ef7c65438e', 'b80b8d2bba671f63', NULL, NULL, 1798557903.556519);
INSERT INTO retinue.event VALUES (31, 'entry_added', '9157f3ef7c65438e', 'b80b8d2bba671f63', NULL, NULL, 1798557903.5746198);
INSERT INTO retinue.event VALUES (32, 'entry_added', '9157f3ef7c65438e', 'b80b8d2bba671f63', NULL, NULL, 1798557903.5955503);
INSERT INTO retinue.event VALUES (33, 'subagent_finished', '9157f3ef7c65438e', 'b80b8d2bba671f63', NULL, '{"status":"completed","turn":1}', 1798557903.608804);
INSERT INTO retinue.event VALUES (34, 'entry_added', '9157f3ef7c65438e', '72e7be59c6bd1816', NULL, NULL, 1798557903.6454813);
INSERT INTO retinue.event VALUES (35, 'side_effect_begun', '9157f3ef7c65438e', '72e7be59c6bd1816', NULL, '{"call_id":"call_2ff597b4e30d"}', 1798557903.6543815);
INSERT INTO retinue.event VALUES (36, 'entry_added', '9157f3ef7c65438e', '72e7be59c6bd1816', NULL, NULL, 1798557903.6718707);
INSERT INTO retinue.event VALUES (37, 'entry_added', '9157f3ef7c65438e', '72e7be59c6bd1816', NULL, NULL, 1798557903.852893);
INSERT INTO retinue.event VALUES (38, 'branch_changed', '9157f3ef7c65438e', '72e7be59c6bd1816', NULL, NULL, 1798557904.0406678);
INSERT INTO retinue.event VALUES (39, 'merge_changed', '9157f3ef7c65438e', '72e7be59c6bd1816', NULL, NULL, 1798557904.1152725);
INSERT INTO retinue.event VALUES (40, 'merge_stage_changed', '9157f3ef7c65438e', '72e7be59c6bd1816', NULL, NULL, 1798557904.2625608);
INSERT INTO retinue.event VALUES (41, 'launch_changed', '9157f3ef7c65438e', '72e7be59c6bd1816', NULL, NULL, 1798557904.2651937);
INSERT INTO retinue.event VALUES (42, 'verification_changed', '9157f3ef7c65438e', '72e7be59c6bd1816', NULL, NULL, 1798557904.2715144);
INSERT INTO retinue.event VALUES (43, 'agent_claimed', '9157f3ef7c65438e', '6ec4acb9882a54be', NULL, NULL, 1798557904.2931561);
INSERT INTO retinue.event VALUES (44, 'entry_added', '9157f3ef7c65438e', '6ec4acb9882a54be', NULL, NULL, 1798557904.3212104);
INSERT INTO retinue.event VALUES (45, 'entry_added', '9157f3ef7c65438e', '6ec4acb9882a54be', NULL, NULL, 1798557904.6022642);
INSERT INTO retinue.event VALUES (46, 'verification_changed', '9157f3ef7c65438e', '72e7be59c6bd1816', NULL, NULL, 1798557904.6203897);
INSERT INTO retinue.event VALUES (47, 'entry_added', '9157f3ef7c65438e', '6ec4acb9882a54be', NULL, NULL, 1798557904.6242597);
INSERT INTO retinue.event VALUES (48, 'subagent_finished', '9157f3ef7c65438e', '6ec4acb9882a54be', NULL, '{"status":"completed","turn":1}', 1798557904.7331874);
INSERT INTO retinue.event VALUES (49, 'verification_changed', '9157f3ef7c65438e', '72e7be59c6bd1816', NULL, NULL, 1798557904.7388012);
INSERT INTO retinue.event VALUES (50, 'merge_stage_changed', '9157f3ef7c65438e', '72e7be59c6bd1816', NULL, NULL, 1798557904.7924037);
INSERT INTO retinue.event VALUES (51, 'subagent_finished', '9157f3ef7c65438e', '72e7be59c6bd1816', NULL, '{"status":"completed","turn":1}', 1798557904.9792707);
INSERT INTO retinue.event VALUES (52, 'branch_changed', '9157f3ef7c65438e', '72e7be59c6bd1816', NULL, NULL, 1798557905.0089676);
INSERT INTO retinue.event VALUES (53, 'agent_claimed', '9157f3ef7c65438e', '5961516e269cb7c3', NULL, NULL, 1798557905.0379252);
INSERT INTO retinue.event VALUES (54, 'entry_added', '9157f3ef7c65438e', '5961516e269cb7c3', NULL, NULL, 1798557905.062635);
INSERT INTO retinue.event VALUES (55, 'branch_changed', '9157f3ef7c65438e', '5961516e269cb7c3', NULL, NULL, 1798557905.1889482);
INSERT INTO retinue.event VALUES (56, 'entry_added', '9157f3ef7c65438e', '5961516e269cb7c3', NULL, NULL, 1798557905.3777149);
INSERT INTO retinue.event VALUES (57, 'entry_added', '9157f3ef7c65438e', '5961516e269cb7c3', NULL, NULL, 1798557905.3852994);
INSERT INTO retinue.event VALUES (58, 'subagent_finished', '9157f3ef7c65438e', '5961516e269cb7c3', NULL, '{"status":"failed","turn":1}', 1798557905.3935254);
INSERT INTO retinue.event VALUES (59, 'agent_queued', '9157f3ef7c65438e', '9157f3ef7c65438e', NULL, NULL, 1798557905.4027505);
INSERT INTO retinue.event VALUES (60, 'agent_claimed', '9157f3ef7c65438e', '9157f3ef7c65438e', NULL, NULL, 1798557905.4340284);
INSERT INTO retinue.event VALUES (61, 'launch_changed', '9157f3ef7c65438e', '9157f3ef7c65438e', NULL, NULL, 1798557905.7910435);
INSERT INTO retinue.event VALUES (62, 'entry_added', '9157f3ef7c65438e', '9157f3ef7c65438e', NULL, NULL, 1798557905.795338);
INSERT INTO retinue.event VALUES (63, 'entry_added', '9157f3ef7c65438e', '9157f3ef7c65438e', NULL, NULL, 1798557905.91589);
INSERT INTO retinue.event VALUES (64, 'subagent_finished', '9157f3ef7c65438e', '9157f3ef7c65438e', NULL, '{"status":"completed","turn":1}', 1798557906.0801384);
INSERT INTO retinue.event VALUES (65, 'engine_changed', NULL, NULL, NULL, NULL, 1798557906.3522184);
INSERT INTO retinue.event VALUES (66, 'plan_changed', NULL, NULL, '05e4ff4a-d3a3-4b59-8c72-2fa78d14f3b6', NULL, 1798557909.8558128);
INSERT INTO retinue.event VALUES (67, 'run_started', '2d453b251a0bce32', '2d453b251a0bce32', NULL, NULL, 1798557909.9760303);
INSERT INTO retinue.event VALUES (68, 'plan_changed', NULL, NULL, '05e4ff4a-d3a3-4b59-8c72-2fa78d14f3b6', NULL, 1798557909.9917607);
INSERT INTO retinue.event VALUES (69, 'launch_changed', '2d453b251a0bce32', '2d453b251a0bce32', NULL, NULL, 1798557910.0193393);
INSERT INTO retinue.event VALUES (70, 'run_changed', '2d453b251a0bce32', NULL, NULL, NULL, 1798557910.045831);
INSERT INTO retinue.event VALUES (71, 'engine_changed', NULL, NULL, NULL, NULL, 1798557912.900843);
INSERT INTO retinue.event VALUES (72, 'run_changed', '2d453b251a0bce32', NULL, NULL, NULL, 1798557912.956598);
INSERT INTO retinue.event VALUES (73, 'agent_claimed', '2d453b251a0bce32', '2d453b251a0bce32', NULL, NULL, 1798557913.0498705);
INSERT INTO retinue.event VALUES (74, 'entry_added', '2d453b251a0bce32', '2d453b251a0bce32', NULL, NULL, 1798557913.0891657);
INSERT INTO retinue.event VALUES (75, 'engine_changed', NULL, NULL, NULL, NULL, 1798557913.1325016);
INSERT INTO retinue.event VALUES (76, 'branch_changed', '2d453b251a0bce32', '2d453b251a0bce32', NULL, NULL, 1798557913.390788);
INSERT INTO retinue.event VALUES (77, 'run_changed', '2d453b251a0bce32', NULL, NULL, NULL, 1798557913.6204994);
INSERT INTO retinue.event VALUES (78, 'plan_changed', NULL, NULL, '05e4ff4a-d3a3-4b59-8c72-2fa78d14f3b6', NULL, 1798557913.7500334);
INSERT INTO retinue.event VALUES (79, 'publication_requested', NULL, NULL, '05e4ff4a-d3a3-4b59-8c72-2fa78d14f3b6', NULL, 1798557913.7503948);
INSERT INTO retinue.event VALUES (80, 'launch_changed', '2d453b251a0bce32', '2d453b251a0bce32', NULL, NULL, 1798557913.760724);
INSERT INTO retinue.event VALUES (81, 'plan_changed', NULL, NULL, '05e4ff4a-d3a3-4b59-8c72-2fa78d14f3b6', NULL, 1798557913.966889);
INSERT INTO retinue.event VALUES (82, 'launch_changed', '2d453b251a0bce32', '2d453b251a0bce32', NULL, NULL, 1798557913.9874043);
INSERT INTO retinue.event VALUES (83, 'launch_changed', '2d453b251a0bce32', '2d453b251a0bce32', NULL, NULL, 1798557914.047252);
INSERT INTO retinue.event VALUES (84, 'agent_parked', '2d453b251a0bce32', '2d453b251a0bce32', NULL, '{"status":"waiting"}', 1798557914.0581799);
INSERT INTO retinue.event VALUES (85, 'agent_claimed', '2d453b251a0bce32', '5a19eea86d354473', NULL, NULL, 1798557914.0806344);
INSERT INTO retinue.event VALUES (86, 'entry_added', '2d453b251a0bce32', '5a19eea86d354473', NULL, NULL, 1798557914.102566);
INSERT INTO retinue.event VALUES (87, 'branch_changed', '2d453b251a0bce32', '5a19eea86d354473', NULL, NULL, 1798557914.272952);
INSERT INTO retinue.event VALUES (88, 'entry_added', '2d453b251a0bce32', '5a19eea86d354473', NULL, NULL, 1798557915.7155154);
INSERT INTO retinue.event VALUES (89, 'side_effect_begun', '2d453b251a0bce32', '5a19eea86d354473', NULL, '{"call_id":"call_fcc22f515fb9"}', 1798557915.7358296);
INSERT INTO retinue.event VALUES (90, 'entry_added', '2d453b251a0bce32', '5a19eea86d354473', NULL, NULL, 1798557915.778661);
INSERT INTO retinue.event VALUES (91, 'entry_added', '2d453b251a0bce32', '5a19eea86d354473', NULL, NULL, 1798557916.0225503);
INSERT INTO retinue.event VALUES (92, 'branch_changed', '2d453b251a0bce32', '5a19eea86d354473', NULL, NULL, 1798557916.151332);
INSERT INTO retinue.event VALUES (93, 'merge_changed', '2d453b251a0bce32', '5a19eea86d354473', NULL, NULL, 1798557916.214297);
INSERT INTO retinue.event VALUES (94, 'merge_stage_changed', '2d453b251a0bce32', '5a19eea86d354473', NULL, NULL, 1798557916.3318276);
INSERT INTO retinue.event VALUES (95, 'launch_changed', '2d453b251a0bce32', '5a19eea86d354473', NULL, NULL, 1798557916.3427632);
INSERT INTO retinue.event VALUES (96, 'verification_changed', '2d453b251a0bce32', '5a19eea86d354473', NULL, NULL, 1798557916.357209);
INSERT INTO retinue.event VALUES (97, 'agent_claimed', '2d453b251a0bce32', 'e725e81800f853de', NULL, NULL, 1798557916.3697758);
INSERT INTO retinue.event VALUES (98, 'entry_added', '2d453b251a0bce32', 'e725e81800f853de', NULL, NULL, 1798557916.4219995);
INSERT INTO retinue.event VALUES (99, 'entry_added', '2d453b251a0bce32', 'e725e81800f853de', NULL, NULL, 1798557916.704298);
INSERT INTO retinue.event VALUES (100, 'verification_changed', '2d453b251a0bce32', '5a19eea86d354473', NULL, NULL, 1798557916.728246);
INSERT INTO retinue.event VALUES (101, 'entry_added', '2d453b251a0bce32', 'e725e81800f853de', NULL, NULL, 1798557916.7324922);
INSERT INTO retinue.event VALUES (102, 'subagent_finished', '2d453b251a0bce32', 'e725e81800f853de', NULL, '{"status":"completed","turn":1}', 1798557916.8220618);
INSERT INTO retinue.event VALUES (103, 'verification_changed', '2d453b251a0bce32', '5a19eea86d354473', NULL, NULL, 1798557916.8339362);
INSERT INTO retinue.event VALUES (104, 'merge_stage_changed', '2d453b251a0bce32', '5a19eea86d354473', NULL, NULL, 1798557916.894818);
INSERT INTO retinue.event VALUES (105, 'subagent_finished', '2d453b251a0bce32', '5a19eea86d354473', NULL, '{"status":"completed","turn":1}', 1798557917.161921);
INSERT INTO retinue.event VALUES (106, 'branch_changed', '2d453b251a0bce32', '5a19eea86d354473', NULL, NULL, 1798557917.1848147);
INSERT INTO retinue.event VALUES (107, 'agent_claimed', '2d453b251a0bce32', 'e88ad30c991e2081', NULL, NULL, 1798557917.1994805);
INSERT INTO retinue.event VALUES (108, 'agent_claimed', '2d453b251a0bce32', '24789da1e25c050d', NULL, NULL, 1798557917.202193);
INSERT INTO retinue.event VALUES (109, 'entry_added', '2d453b251a0bce32', 'e88ad30c991e2081', NULL, NULL, 1798557917.2258842);
INSERT INTO retinue.event VALUES (110, 'entry_added', '2d453b251a0bce32', '24789da1e25c050d', NULL, NULL, 1798557917.2512736);
INSERT INTO retinue.event VALUES (111, 'branch_changed', '2d453b251a0bce32', '24789da1e25c050d', NULL, NULL, 1798557917.2908156);
INSERT INTO retinue.event VALUES (112, 'branch_changed', '2d453b251a0bce32', 'e88ad30c991e2081', NULL, NULL, 1798557917.481279);
INSERT INTO retinue.event VALUES (113, 'entry_added', '2d453b251a0bce32', '24789da1e25c050d', NULL, NULL, 1798557917.6106014);
INSERT INTO retinue.event VALUES (114, 'entry_added', '2d453b251a0bce32', 'e88ad30c991e2081', NULL, NULL, 1798557917.706027);
INSERT INTO retinue.event VALUES (115, 'entry_added', '2d453b251a0bce32', '24789da1e25c050d', NULL, NULL, 1798557917.7255745);
INSERT INTO retinue.event VALUES (116, 'side_effect_begun', '2d453b251a0bce32', 'e88ad30c991e2081', NULL, '{"call_id":"call_4965587c533e"}', 1798557917.733681);









INSERT INTO retinue.history_entry VALUES (1, '9157f3ef7c65438e', 'prompt', '[{"type":"text","text":"@root choose a colour"}]', NULL, NULL, 1798557901.1042445, NULL);
INSERT INTO retinue.history_entry VALUES (2, '9157f3ef7c65438e', 'reply', '[{"type":"call","id":"call_41b51a391bc7","name":"create_plan","arguments":"{\"title\": \"Colours\", \"content\": \"The door is grey.\"}","fault":"","native":{}}]', NULL, '{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":5456,"tokens":1623}}', 1798557902.469376, '392d64cac84a7023aaab8a459a85d8f4812087d1');
INSERT INTO retinue.history_entry VALUES (3, '9157f3ef7c65438e', 'result', '[{"type":"result","call_id":"call_41b51a391bc7","status":"ok"},{"type":"text","text":"Created the plan with the ID 4f3e4c19-f66d-4ede-8ddd-d9458bfe3aa7."}]', 'call_41b51a391bc7', NULL, 1798557902.5077572, NULL);
INSERT INTO retinue.history_entry VALUES (4, '9157f3ef7c65438e', 'reply', '[{"type":"call","id":"call_e47989131389","name":"edit_plan","arguments":"{\"id\": \"4f3e4c19-f66d-4ede-8ddd-d9458bfe3aa7\", \"old\": \"grey\", \"new\": \"viridian\"}","fault":"","native":{}}]', NULL, '{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":5585,"tokens":1707}}', 1798557902.6183147, '392d64cac84a7023aaab8a459a85d8f4812087d1');
INSERT INTO retinue.history_entry VALUES (5, '9157f3ef7c65438e', 'result', '[{"type":"result","call_id":"call_e47989131389","status":"ok"},{"type":"text","text":"Saved as version 2."}]', 'call_e47989131389', NULL, 1798557902.7557397, NULL);
INSERT INTO retinue.history_entry VALUES (6, '9157f3ef7c65438e', 'reply', '[{"type":"call","id":"call_0ffe4081a135","name":"run_agents","arguments":"{\"agents\": [{\"name\": \"reader\", \"prompt\": \"@reader 4f3e4c19-f66d-4ede-8ddd-d9458bfe3aa7\", \"role\": \"explorer\"}, {\"name\": \"writer\", \"prompt\": \"@writer\"}, {\"name\": \"quitter\", \"prompt\": \"@quitter\", \"after\": [\"writer\"]}]}","fault":"","native":{}}]', NULL, '{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":5693,"tokens":1787}}', 1798557902.8245664, '392d64cac84a7023aaab8a459a85d8f4812087d1');
INSERT INTO retinue.history_entry VALUES (7, '72e7be59c6bd1816', 'prompt', '[{"type":"text","text":"@writer"}]', NULL, NULL, 1798557903.4014614, NULL);
INSERT INTO retinue.history_entry VALUES (8, 'b80b8d2bba671f63', 'prompt', '[{"type":"text","text":"@reader 4f3e4c19-f66d-4ede-8ddd-d9458bfe3aa7"}]', NULL, NULL, 1798557903.41766, NULL);
INSERT INTO retinue.history_entry VALUES (9, 'b80b8d2bba671f63', 'reply', '[{"type":"call","id":"call_ce3c869e3c68","name":"read_plans","arguments":"{\"ids\": [\"4f3e4c19-f66d-4ede-8ddd-d9458bfe3aa7\"]}","fault":"","native":{}}]', NULL, '{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":2386,"tokens":760}}', 1798557903.558738, '392d64cac84a7023aaab8a459a85d8f4812087d1');
INSERT INTO retinue.history_entry VALUES (10, 'b80b8d2bba671f63', 'result', '[{"type":"result","call_id":"call_ce3c869e3c68","status":"ok"},{"type":"text","text":"Plan \"Colours\" (ID 4f3e4c19-f66d-4ede-8ddd-d9458bfe3aa7, version 2):\n\nThe door is viridian."}]', 'call_ce3c869e3c68', NULL, 1798557903.5748317, NULL);
INSERT INTO retinue.history_entry VALUES (11, 'b80b8d2bba671f63', 'reply', '[{"type":"text","text":"reader done"}]', NULL, '{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":2536,"tokens":849}}', 1798557903.5974221, '392d64cac84a7023aaab8a459a85d8f4812087d1');
INSERT INTO retinue.history_entry VALUES (12, '72e7be59c6bd1816', 'reply', '[{"type":"call","id":"call_2ff597b4e30d","name":"write_file","arguments":"{\"path\": \"colours.txt\", \"content\": \"viridian\\n\"}","fault":"","native":{}}]', NULL, '{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":5187,"tokens":1556}}', 1798557903.6456754, '392d64cac84a7023aaab8a459a85d8f4812087d1');
INSERT INTO retinue.history_entry VALUES (13, '72e7be59c6bd1816', 'result', '[{"type":"result","call_id":"call_2ff597b4e30d","status":"ok"},{"type":"text","text":"Created colours.txt."}]', 'call_2ff597b4e30d', NULL, 1798557903.6720498, NULL);
INSERT INTO retinue.history_entry VALUES (14, '72e7be59c6bd1816', 'reply', '[{"type":"text","text":"writer done"}]', NULL, '{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":5265,"tokens":1628}}', 1798557903.8532135, 'b40a36c689255695cf23a4239fd60f7d63eaa38e');
INSERT INTO retinue.history_entry VALUES (15, '6ec4acb9882a54be', 'prompt', '[{"type":"text","text":"# The task\n\n```text\n@writer\n```\n\n# The diff\n\n```text\ndiff --git a/colours.txt b/colours.txt\nnew file mode 100644\n--- /dev/null\n+++ b/colours.txt\n@@ -0,0 +1 @@\n+viridian\n```\n\n# The commands that it ran\n\nIt ran none.\n\n# Its final message, which is a claim\n\n```text\nwriter done\n```"}]', NULL, NULL, 1798557904.3218625, NULL);
INSERT INTO retinue.history_entry VALUES (16, '6ec4acb9882a54be', 'reply', '[{"type":"call","id":"call_3b4ee4dd4e3d","name":"verdict","arguments":"{\"accept\": true}","fault":"","native":{}}]', NULL, '{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":3821,"tokens":1123}}', 1798557904.6025968, NULL);
INSERT INTO retinue.history_entry VALUES (17, '6ec4acb9882a54be', 'result', '[{"type":"result","call_id":"call_3b4ee4dd4e3d","status":"ok"},{"type":"text","text":"Your verdict was recorded."}]', 'call_3b4ee4dd4e3d', NULL, 1798557904.6246254, NULL);
INSERT INTO retinue.history_entry VALUES (18, '5961516e269cb7c3', 'prompt', '[{"type":"text","text":"@quitter\n\n# Results of the work that came before yours\n\n## writer (ID 72e7be59c6bd1816): completed\nwriter done"}]', NULL, NULL, 1798557905.0630002, NULL);
INSERT INTO retinue.history_entry VALUES (19, '5961516e269cb7c3', 'reply', '[{"type":"call","id":"call_e1f6a3aa2ef8","name":"give_up","arguments":"{\"reason\": \"There is no ladder.\"}","fault":"","native":{}}]', NULL, '{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":5290,"tokens":1583}}', 1798557905.3780198, '078c341786914732ec1b11e85df4401e7b01dd65');
INSERT INTO retinue.history_entry VALUES (20, '5961516e269cb7c3', 'result', '[{"type":"result","call_id":"call_e1f6a3aa2ef8","status":"ok"},{"type":"text","text":"Your task was recorded as failed."}]', 'call_e1f6a3aa2ef8', NULL, 1798557905.3855095, NULL);
INSERT INTO retinue.history_entry VALUES (21, '9157f3ef7c65438e', 'result', '[{"type":"result","call_id":"call_0ffe4081a135","status":"ok"},{"type":"text","text":"## reader (ID b80b8d2bba671f63): completed\nreader done\n\n## writer (ID 72e7be59c6bd1816): completed\nwriter done\n\n## quitter (ID 5961516e269cb7c3): failed\nThere is no ladder."}]', 'call_0ffe4081a135', NULL, 1798557905.7966847, NULL);
INSERT INTO retinue.history_entry VALUES (22, '9157f3ef7c65438e', 'reply', '[{"type":"text","text":"Chosen."}]', NULL, '{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":6090,"tokens":1946}}', 1798557905.9163525, '078c341786914732ec1b11e85df4401e7b01dd65');
INSERT INTO retinue.history_entry VALUES (23, '2d453b251a0bce32', 'prompt', '[{"type":"text","text":"Run the plan \"Paint the shed\".\n\nThe plan \"Paint the shed\" has the ID 05e4ff4a-d3a3-4b59-8c72-2fa78d14f3b6."}]', NULL, NULL, 1798557913.0930831, NULL);
INSERT INTO retinue.history_entry VALUES (24, '5a19eea86d354473', 'prompt', '[{"type":"text","text":"Your task is step T001 of a plan:\n\n- [ ] T001 Sand it @sand\n\nDo this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 05e4ff4a-d3a3-4b59-8c72-2fa78d14f3b6."}]', NULL, NULL, 1798557914.103207, NULL);
INSERT INTO retinue.history_entry VALUES (25, '5a19eea86d354473', 'reply', '[{"type":"call","id":"call_fcc22f515fb9","name":"write_file","arguments":"{\"path\": \"sanded.txt\", \"content\": \"smooth\\n\"}","fault":"","native":{}}]', NULL, '{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":5432,"tokens":1619}}', 1798557915.716133, '392d64cac84a7023aaab8a459a85d8f4812087d1');
INSERT INTO retinue.history_entry VALUES (26, '5a19eea86d354473', 'result', '[{"type":"result","call_id":"call_fcc22f515fb9","status":"ok"},{"type":"text","text":"Created sanded.txt."}]', 'call_fcc22f515fb9', NULL, 1798557915.7794087, NULL);
INSERT INTO retinue.history_entry VALUES (27, '5a19eea86d354473', 'reply', '[{"type":"text","text":"sand done"}]', NULL, '{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":5506,"tokens":1689}}', 1798557916.0235617, 'e29185830648b4da25a0fa635985c78d674d68fe');
INSERT INTO retinue.history_entry VALUES (28, 'e725e81800f853de', 'prompt', '[{"type":"text","text":"# The task\n\n```text\nYour task is step T001 of a plan:\n\n- [ ] T001 Sand it @sand\n\nDo this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 05e4ff4a-d3a3-4b59-8c72-2fa78d14f3b6.\n```\n\n# The diff\n\n```text\ndiff --git a/sanded.txt b/sanded.txt\nnew file mode 100644\n--- /dev/null\n+++ b/sanded.txt\n@@ -0,0 +1 @@\n+smooth\n```\n\n# The commands that it ran\n\nIt ran none.\n\n# Its final message, which is a claim\n\n```text\nsand done\n```"}]', NULL, NULL, 1798557916.4226677, NULL);
INSERT INTO retinue.history_entry VALUES (29, 'e725e81800f853de', 'reply', '[{"type":"call","id":"call_4711d24f0769","name":"verdict","arguments":"{\"accept\": true}","fault":"","native":{}}]', NULL, '{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":4059,"tokens":1184}}', 1798557916.7066274, NULL);
INSERT INTO retinue.history_entry VALUES (30, 'e725e81800f853de', 'result', '[{"type":"result","call_id":"call_4711d24f0769","status":"ok"},{"type":"text","text":"Your verdict was recorded."}]', 'call_4711d24f0769', NULL, 1798557916.7328525, NULL);
INSERT INTO retinue.history_entry VALUES (31, 'e88ad30c991e2081', 'prompt', '[{"type":"text","text":"Your task is step T002 of a plan:\n\n- [ ] T002 [P] Paint the door @door\n\nDo this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 05e4ff4a-d3a3-4b59-8c72-2fa78d14f3b6.\n\n# Results of the work that came before yours\n\n## T001 Sand it @sand (ID 5a19eea86d354473): completed\nsand done"}]', NULL, NULL, 1798557917.2264476, NULL);
INSERT INTO retinue.history_entry VALUES (32, '24789da1e25c050d', 'prompt', '[{"type":"text","text":"Your task is step T003 of a plan:\n\n- [ ] T003 [P] Paint the walls, fa\u00e7ade first @walls\n\nDo this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 05e4ff4a-d3a3-4b59-8c72-2fa78d14f3b6.\n\n# Results of the work that came before yours\n\n## T001 Sand it @sand (ID 5a19eea86d354473): completed\nsand done"}]', NULL, NULL, 1798557917.2518582, NULL);
INSERT INTO retinue.history_entry VALUES (33, '24789da1e25c050d', 'reply', '[{"type":"call","id":"call_79356495a733","name":"read_file","arguments":"{\"path\": \"sanded.txt\"}","fault":"","native":{}}]', NULL, '{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":5571,"tokens":1655}}', 1798557917.6112657, 'ac385f4c1db7c32d260b41f307995bc53ebaf025');
INSERT INTO retinue.history_entry VALUES (34, 'e88ad30c991e2081', 'reply', '[{"type":"call","id":"call_4965587c533e","name":"shell","arguments":"{\"command\": \"echo door >> $LOG; sleep 60\"}","fault":"","native":{}}]', NULL, '{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":5555,"tokens":1651}}', 1798557917.7062345, 'ac385f4c1db7c32d260b41f307995bc53ebaf025');
INSERT INTO retinue.history_entry VALUES (35, '24789da1e25c050d', 'result', '[{"type":"result","call_id":"call_79356495a733","status":"ok"},{"type":"text","text":"smooth\n"}]', 'call_79356495a733', NULL, 1798557917.725832, NULL);



INSERT INTO retinue.launch VALUES ('1de26bbaa24e2434', '2d453b251a0bce32', '2d453b251a0bce32', NULL, '05e4ff4a-d3a3-4b59-8c72-2fa78d14f3b6', 'running', NULL, false, NULL, false, '{"05e4ff4a-d3a3-4b59-8c72-2fa78d14f3b6":{"version":1,"outcome":"published","at":1798557913.738698,"seconds":0.23629021644592285,"error":null}}', 1798557910.0148315, 'plan', 1, false);
INSERT INTO retinue.launch VALUES ('8dc158e21cc8332f', '2d453b251a0bce32', '5a19eea86d354473', NULL, NULL, 'settled', '[]', false, NULL, true, '{}', 1798557916.333612, 'verify', 1, false);
INSERT INTO retinue.launch VALUES ('b9a89126f078ee32', '9157f3ef7c65438e', '72e7be59c6bd1816', NULL, NULL, 'settled', '[]', false, NULL, true, '{}', 1798557904.2638066, 'verify', 1, false);
INSERT INTO retinue.launch VALUES ('030674d919086441', '9157f3ef7c65438e', '9157f3ef7c65438e', 'call_0ffe4081a135', NULL, 'settled', NULL, false, NULL, true, '{"4f3e4c19-f66d-4ede-8ddd-d9458bfe3aa7":{"version":2,"outcome":"published","at":1798557902.9601994,"seconds":0.27719569206237793,"error":null}}', 1798557902.835143, 'call', 1, false);






INSERT INTO retinue.merge_request VALUES (1, '9157f3ef7c65438e', '72e7be59c6bd1816', 1, '9157f3ef7c65438e', 'refs/heads/retinue/root-choose-a-colour', 'merged', false, NULL, NULL, NULL, 'b40a36c689255695cf23a4239fd60f7d63eaa38e', '392d64cac84a7023aaab8a459a85d8f4812087d1', '078c341786914732ec1b11e85df4401e7b01dd65');
INSERT INTO retinue.merge_request VALUES (2, '2d453b251a0bce32', '5a19eea86d354473', 1, '2d453b251a0bce32', 'refs/heads/retinue/paint-the-shed', 'merged', false, NULL, NULL, NULL, '5fc5a2065792f30a480b7f39264771b2959dcdd7', '392d64cac84a7023aaab8a459a85d8f4812087d1', 'ac385f4c1db7c32d260b41f307995bc53ebaf025');






INSERT INTO retinue.plan VALUES ('4f3e4c19-f66d-4ede-8ddd-d9458bfe3aa7', '9157f3ef7c65438e', '/FOLDER/shed', NULL, 'Colours', 2, '{}', 'the cluster''s database', true, NULL, NULL, 0.21449494361877441, 1798557902.4875147, 1798557902.7472117, 'laptop-000000');
INSERT INTO retinue.plan VALUES ('05e4ff4a-d3a3-4b59-8c72-2fa78d14f3b6', '2d453b251a0bce32', '/FOLDER/shed', '/FOLDER/shed/tasks.md', 'Paint the shed', 1, '{}', 'the cluster''s database', true, NULL, NULL, 0.2144150733947754, 1798557909.8435838, 1798557909.8545892, 'laptop-000000');



INSERT INTO retinue.plan_version VALUES ('7b30155c-8e5e-46b0-b0bc-25aac24bb6ac', '4f3e4c19-f66d-4ede-8ddd-d9458bfe3aa7', 1, 'Colours', 'orchestrator: @root choose a colour', 1798557902.4875147, true, 'The door is grey.');
INSERT INTO retinue.plan_version VALUES ('9443a315-14a7-419b-be75-598ad01d8a73', '4f3e4c19-f66d-4ede-8ddd-d9458bfe3aa7', 2, 'Colours', 'orchestrator: @root choose a colour', 1798557902.7413144, true, 'The door is viridian.');
INSERT INTO retinue.plan_version VALUES ('aa4a98f3-7983-40ec-b1ee-0c1d47842e55', '05e4ff4a-d3a3-4b59-8c72-2fa78d14f3b6', 1, 'Paint the shed', 'tester', 1798557909.8435838, true, '# Paint the shed

- [ ] T001 Sand it @sand
- [ ] T002 [P] Paint the door @door
- [ ] T003 [P] Paint the walls, façade first @walls
- [ ] T004 Look it over @look
');












INSERT INTO retinue.receipt VALUES ('a1b1cbf228b9f814', 1, 1798557914.246929);
INSERT INTO retinue.receipt VALUES ('1397e2a10b702883', 1, 1798557916.525945);
INSERT INTO retinue.receipt VALUES ('50648d6e87d92a41', 1, 1798557917.398443);
INSERT INTO retinue.receipt VALUES ('bbd84bdb3c7a8efb', 1, 1798557904.410476);
INSERT INTO retinue.receipt VALUES ('db964428b9560517', 75, 1798557917.73216);
INSERT INTO retinue.receipt VALUES ('fad9410ceb3118c0', 1, 1798557905.17725);
INSERT INTO retinue.receipt VALUES ('5f24347bce88e32f', 3, 1798557906.317745);
INSERT INTO retinue.receipt VALUES ('48d0d5efc7a7ecd9', 89, 1798557906.341027);



INSERT INTO retinue.retinue_drive_v1 VALUES ('7b30155c-8e5e-46b0-b0bc-25aac24bb6ac', '4f3e4c19-f66d-4ede-8ddd-d9458bfe3aa7', 'Colours', 'orchestrator: @root choose a colour', 1798557902.4875147, 'The door is grey.');
INSERT INTO retinue.retinue_drive_v1 VALUES ('9443a315-14a7-419b-be75-598ad01d8a73', '4f3e4c19-f66d-4ede-8ddd-d9458bfe3aa7', 'Colours', 'orchestrator: @root choose a colour', 1798557902.7413144, 'The door is viridian.');
INSERT INTO retinue.retinue_drive_v1 VALUES ('aa4a98f3-7983-40ec-b1ee-0c1d47842e55', '05e4ff4a-d3a3-4b59-8c72-2fa78d14f3b6', 'Paint the shed', 'tester', 1798557909.8435838, '# Paint the shed

- [ ] T001 Sand it @sand
- [ ] T002 [P] Paint the door @door
- [ ] T003 [P] Paint the walls, façade first @walls
- [ ] T004 Look it over @look
');



INSERT INTO retinue.run VALUES ('2d453b251a0bce32', 7798, 25, 0, NULL, '/FOLDER/shed', '{"values":{"model":"compatible:scripted","base_url":"http://127.0.0.1:1/v1","context_window":null,"max_depth":3,"max_agents":200,"max_tokens":20000000,"max_cost":20.0,"prices":null,"agent_timeout":3600.0,"idle_timeout":300.0,"publish_timeout":30.0,"check":null,"check_at":"merge","setup":null,"copy":null,"verify":"steps","verify_model":null,"escalate_model":null,"sandbox":false,"readable":null,"unreadable":null,"hosts":null,"command_memory":null,"remote":null},"file":{},"given":["base_url","database","model","sandbox"],"addresses":{"compatible":"http://127.0.0.1:1/v1"}}', '/usr/bin:/bin', '', false, false, true, false, '[]', '2d453b251a0bce32', true, '5ef14e30ebf8f790', NULL, NULL, 6, 0, 1798557917.2025685, 1798557909.9655523, '[]', false, '[]');
INSERT INTO retinue.run VALUES ('9157f3ef7c65438e', 14562, 50, 0, NULL, '/FOLDER/shed', '{"values":{"model":"compatible:scripted","base_url":"http://127.0.0.1:1/v1","context_window":null,"max_depth":3,"max_agents":200,"max_tokens":20000000,"max_cost":20.0,"prices":null,"agent_timeout":3600.0,"idle_timeout":300.0,"publish_timeout":30.0,"check":null,"check_at":"merge","setup":null,"copy":null,"verify":"steps","verify_model":null,"escalate_model":null,"sandbox":false,"readable":null,"unreadable":null,"hosts":null,"command_memory":null,"remote":null},"file":{},"given":["base_url","database","model","sandbox"],"addresses":{"compatible":"http://127.0.0.1:1/v1"}}', '/usr/bin:/bin', '', false, false, true, false, '[]', '9157f3ef7c65438e', true, '2ef1b0b609bf2a0a', NULL, NULL, 5, 3, 1798557905.039308, 1798557898.1919742, '[]', false, '[]');



INSERT INTO retinue.run_commit VALUES (1, '9157f3ef7c65438e', 'b40a36c689255695cf23a4239fd60f7d63eaa38e');
INSERT INTO retinue.run_commit VALUES (2, '2d453b251a0bce32', '5fc5a2065792f30a480b7f39264771b2959dcdd7');






INSERT INTO retinue.schema_migration VALUES (1, '0001_first_tables', '2026-12-29 15:24:57.809146');
INSERT INTO retinue.schema_migration VALUES (2, '0002_several_machines', '2026-12-29 15:24:57.850263');
INSERT INTO retinue.schema_migration VALUES (3, '0003_safe_by_default', '2026-12-29 15:24:57.899218');
INSERT INTO retinue.schema_migration VALUES (4, '0004_turns_and_merge_queue', '2026-12-29 15:24:58.097338');



INSERT INTO retinue.tree VALUES ('1f1ec0226e5a8b90', '9157f3ef7c65438e', NULL, '078c341786914732ec1b11e85df4401e7b01dd65', false, NULL, 1798557906.2053509, 'laptop-000000', 1798557905.758039, '078c341786914732ec1b11e85df4401e7b01dd65', false);
INSERT INTO retinue.tree VALUES ('6419a742dd2d2ee2', '2d453b251a0bce32', '24789da1e25c050d', 'ac385f4c1db7c32d260b41f307995bc53ebaf025', false, NULL, 0, 'laptop-000000', 1798557917.4918175, NULL, false);
INSERT INTO retinue.tree VALUES ('4cff297dda5a950e', '2d453b251a0bce32', 'e88ad30c991e2081', 'ac385f4c1db7c32d260b41f307995bc53ebaf025', false, NULL, 1798557916.8111482, 'laptop-000000', 1798557917.644746, NULL, false);



INSERT INTO retinue.turn VALUES (1, '9157f3ef7c65438e', 'b80b8d2bba671f63', 1, 8, 11, 'completed', 'reader done', NULL, NULL, 1798557903.390666, 1798557903.6061237, 0.10452508200069133, 1609, 10, 0, NULL);
INSERT INTO retinue.turn VALUES (2, '9157f3ef7c65438e', '6ec4acb9882a54be', 1, 15, 17, 'completed', 'Accepted.', NULL, NULL, 1798557904.2889698, 1798557904.730152, 0.09262483199927374, 1123, 5, 0, NULL);
INSERT INTO retinue.turn VALUES (3, '9157f3ef7c65438e', '72e7be59c6bd1816', 1, 7, 14, 'completed', 'writer done', NULL, '078c341786914732ec1b11e85df4401e7b01dd65', 1798557903.388332, 1798557904.9760818, 0.0692885930002376, 3184, 10, 0, NULL);
INSERT INTO retinue.turn VALUES (4, '9157f3ef7c65438e', '5961516e269cb7c3', 1, 18, 20, 'failed', NULL, 'There is no ladder.', NULL, 1798557905.0372949, 1798557905.3893294, 0, 1583, 5, 0, NULL);
INSERT INTO retinue.turn VALUES (5, '9157f3ef7c65438e', '9157f3ef7c65438e', 1, 1, 22, 'completed', 'Chosen.', NULL, NULL, 1798557901.0604908, 1798557906.0788257, 0.6931889950001278, 7063, 20, 0, NULL);
INSERT INTO retinue.turn VALUES (6, '2d453b251a0bce32', 'e725e81800f853de', 1, 28, 30, 'completed', 'Accepted.', NULL, NULL, 1798557916.3677537, 1798557916.81949, 0.09133646900045278, 1184, 5, 0, NULL);
INSERT INTO retinue.turn VALUES (7, '2d453b251a0bce32', '5a19eea86d354473', 1, 24, 27, 'completed', 'sand done', NULL, 'ac385f4c1db7c32d260b41f307995bc53ebaf025', 1798557914.0795724, 1798557917.1597326, 0.40905367200048204, 3308, 10, 0, NULL);






INSERT INTO retinue.verification VALUES (1, '9157f3ef7c65438e', '72e7be59c6bd1816', 1, 14, 'writer done', '6ec4acb9882a54be', '392d64cac84a7023aaab8a459a85d8f4812087d1', 'b40a36c689255695cf23a4239fd60f7d63eaa38e', 'verified', '[{"path":"colours.txt","added":1,"removed":0}]', '[]', '[]', NULL, 1798557904.2698748);
INSERT INTO retinue.verification VALUES (2, '2d453b251a0bce32', '5a19eea86d354473', 1, 27, 'sand done', 'e725e81800f853de', '392d64cac84a7023aaab8a459a85d8f4812087d1', '5fc5a2065792f30a480b7f39264771b2959dcdd7', 'verified', '[{"path":"sanded.txt","added":1,"removed":0}]', '[]', '[]', NULL, 1798557916.355267);






SELECT pg_catalog.setval('retinue.access_grant_id_seq', 1, false);



SELECT pg_catalog.setval('retinue.access_id_seq', 1, false);



SELECT pg_catalog.setval('retinue.application_id_seq', 1, false);



SELECT pg_catalog.setval('retinue.approved_server_id_seq', 1, false);



SELECT pg_catalog.setval('retinue.check_run_id_seq', 1, false);



SELECT pg_catalog.setval('retinue.command_run_id_seq', 1, false);



SELECT pg_catalog.setval('retinue.comment_id_seq', 1, false);



SELECT pg_catalog.setval('retinue.dependency_id_seq', 5, true);



SELECT pg_catalog.setval('retinue.event_id_seq', 116, true);



SELECT pg_catalog.setval('retinue.history_entry_id_seq', 35, true);



SELECT pg_catalog.setval('retinue.merge_request_id_seq', 2, true);



SELECT pg_catalog.setval('retinue.message_id_seq', 1, false);



SELECT pg_catalog.setval('retinue.pull_request_id_seq', 1, false);



SELECT pg_catalog.setval('retinue.run_commit_id_seq', 2, true);



SELECT pg_catalog.setval('retinue.run_note_id_seq', 1, false);



SELECT pg_catalog.setval('retinue.schema_migration_id_seq', 4, true);



SELECT pg_catalog.setval('retinue.turn_id_seq', 7, true);



SELECT pg_catalog.setval('retinue.undo_id_seq', 1, false);



SELECT pg_catalog.setval('retinue.verification_id_seq', 2, true);



SELECT pg_catalog.setval('retinue.wait_id_seq', 1, false);



ALTER TABLE ONLY retinue.access_grant
    ADD CONSTRAINT access_grant_pkey PRIMARY KEY (id);



ALTER TABLE ONLY retinue.access
    ADD CONSTRAINT access_pkey PRIMARY KEY (id);



ALTER TABLE ONLY retinue.agent
    ADD CONSTRAINT agent_pkey PRIMARY KEY (id);



ALTER TABLE ONLY retinue.application
    ADD CONSTRAINT application_pkey PRIMARY KEY (id);



ALTER TABLE ONLY retinue.approved_server
    ADD CONSTRAINT approved_server_pkey PRIMARY KEY (id);



ALTER TABLE ONLY retinue.ask
    ADD CONSTRAINT ask_pkey PRIMARY KEY (id);



ALTER TABLE ONLY retinue.branch
    ADD CONSTRAINT branch_pkey PRIMARY KEY (id);



ALTER TABLE ONLY retinue.check_run
    ADD CONSTRAINT check_run_pkey PRIMARY KEY (id);



ALTER TABLE ONLY retinue.cluster
    ADD CONSTRAINT cluster_pkey PRIMARY KEY (id);



ALTER TABLE ONLY retinue.command_run
    ADD CONSTRAINT command_run_pkey PRIMARY KEY (id);



ALTER TABLE ONLY retinue.comment
    ADD CONSTRAINT comment_pkey PRIMARY KEY (id);



ALTER TABLE ONLY retinue.daily_usage
    ADD CONSTRAINT daily_usage_pkey PRIMARY KEY (day);



ALTER TABLE ONLY retinue.dependency
    ADD CONSTRAINT dependency_pkey PRIMARY KEY (id);



ALTER TABLE ONLY retinue.engine
    ADD CONSTRAINT engine_pkey PRIMARY KEY (node);



ALTER TABLE ONLY retinue.equipment
    ADD CONSTRAINT equipment_pkey PRIMARY KEY (run_id);



ALTER TABLE ONLY retinue.event
    ADD CONSTRAINT event_pkey PRIMARY KEY (id);



ALTER TABLE ONLY retinue.first_setup
    ADD CONSTRAINT first_setup_pkey PRIMARY KEY (workspace);



ALTER TABLE ONLY retinue.fork
    ADD CONSTRAINT fork_pkey PRIMARY KEY (agent_id);



ALTER TABLE ONLY retinue.history_entry
    ADD CONSTRAINT history_entry_pkey PRIMARY KEY (id);



ALTER TABLE ONLY retinue.launch
    ADD CONSTRAINT launch_pkey PRIMARY KEY (id);



ALTER TABLE ONLY retinue.live
    ADD CONSTRAINT live_pkey PRIMARY KEY (agent_id);



ALTER TABLE ONLY retinue.merge_request
    ADD CONSTRAINT merge_request_pkey PRIMARY KEY (id);



ALTER TABLE ONLY retinue.message
    ADD CONSTRAINT message_pkey PRIMARY KEY (id);



ALTER TABLE ONLY retinue.plan
    ADD CONSTRAINT plan_pkey PRIMARY KEY (id);



ALTER TABLE ONLY retinue.plan_version
    ADD CONSTRAINT plan_version_pkey PRIMARY KEY (id);



ALTER TABLE ONLY retinue.preparation
    ADD CONSTRAINT preparation_pkey PRIMARY KEY (workspace);



ALTER TABLE ONLY retinue.proposal
    ADD CONSTRAINT proposal_pkey PRIMARY KEY (version_id);



ALTER TABLE ONLY retinue.pull_request
    ADD CONSTRAINT pull_request_pkey PRIMARY KEY (id);



ALTER TABLE ONLY retinue.receipt
    ADD CONSTRAINT receipt_pkey PRIMARY KEY (writer);



ALTER TABLE ONLY retinue.retinue_drive_v1
    ADD CONSTRAINT retinue_drive_v1_pkey PRIMARY KEY (id);



ALTER TABLE ONLY retinue.run_commit
    ADD CONSTRAINT run_commit_pkey PRIMARY KEY (id);



ALTER TABLE ONLY retinue.run_note
    ADD CONSTRAINT run_note_pkey PRIMARY KEY (id);



ALTER TABLE ONLY retinue.run
    ADD CONSTRAINT run_pkey PRIMARY KEY (id);



ALTER TABLE ONLY retinue.schema_migration
    ADD CONSTRAINT schema_migration_pkey PRIMARY KEY (id);



ALTER TABLE ONLY retinue.tree
    ADD CONSTRAINT tree_pkey PRIMARY KEY (id);



ALTER TABLE ONLY retinue.turn
    ADD CONSTRAINT turn_pkey PRIMARY KEY (id);



ALTER TABLE ONLY retinue.undo
    ADD CONSTRAINT undo_pkey PRIMARY KEY (id);



ALTER TABLE ONLY retinue.verification
    ADD CONSTRAINT verification_pkey PRIMARY KEY (id);



ALTER TABLE ONLY retinue.wait
    ADD CONSTRAINT wait_pkey PRIMARY KEY (id);



CREATE UNIQUE INDEX access_grant_scope_holder_kind_subject ON retinue.access_grant USING btree (scope, holder, kind, subject);



CREATE INDEX access_run_id ON retinue.access USING btree (run_id);



CREATE INDEX access_state ON retinue.access USING btree (state);



CREATE INDEX agent_launch_id_status ON retinue.agent USING btree (launch_id, status);



CREATE INDEX agent_parent_id ON retinue.agent USING btree (parent_id);



CREATE INDEX agent_run_id_status_unmet_urgency_number ON retinue.agent USING btree (run_id, status, unmet, urgency, number);



CREATE INDEX agent_status_depth_run_id ON retinue.agent USING btree (status, depth, run_id);



CREATE INDEX application_branch_id ON retinue.application USING btree (branch_id);



CREATE UNIQUE INDEX approved_server_workspace_name ON retinue.approved_server USING btree (workspace, name);



CREATE UNIQUE INDEX ask_agent_id_subject_key ON retinue.ask USING btree (agent_id, subject, md5(key));



CREATE INDEX ask_state ON retinue.ask USING btree (state);



CREATE INDEX check_run_agent_id ON retinue.check_run USING btree (agent_id);



CREATE INDEX check_run_run_id ON retinue.check_run USING btree (run_id);



CREATE INDEX command_run_agent_id ON retinue.command_run USING btree (agent_id);



CREATE INDEX command_run_run_id ON retinue.command_run USING btree (run_id);



CREATE INDEX comment_run_id ON retinue.comment USING btree (run_id);



CREATE INDEX dependency_agent_id ON retinue.dependency USING btree (agent_id);



CREATE INDEX dependency_prerequisite_id ON retinue.dependency USING btree (prerequisite_id);



CREATE INDEX event_run_id ON retinue.event USING btree (run_id);



CREATE INDEX fork_run_id ON retinue.fork USING btree (run_id);



CREATE INDEX fork_source_id ON retinue.fork USING btree (source_id);



CREATE UNIQUE INDEX history_entry_agent_id_call_id ON retinue.history_entry USING btree (agent_id, md5(call_id));



CREATE INDEX history_entry_agent_id_id ON retinue.history_entry USING btree (agent_id, id);



CREATE UNIQUE INDEX launch_parent_id_call_id ON retinue.launch USING btree (parent_id, md5(call_id));



CREATE INDEX launch_plan_id ON retinue.launch USING btree (plan_id);



CREATE INDEX launch_run_id ON retinue.launch USING btree (run_id);



CREATE INDEX merge_request_agent_id ON retinue.merge_request USING btree (agent_id);



CREATE INDEX merge_request_branch_id ON retinue.merge_request USING btree (branch_id);



CREATE INDEX merge_request_run_id ON retinue.merge_request USING btree (run_id);



CREATE INDEX merge_request_state ON retinue.merge_request USING btree (state);



CREATE INDEX message_agent_id ON retinue.message USING btree (agent_id);



CREATE UNIQUE INDEX plan_node_workspace_source ON retinue.plan USING btree (node, workspace, source);



CREATE INDEX plan_owner_id ON retinue.plan USING btree (owner_id);



CREATE UNIQUE INDEX plan_version_plan_id_number ON retinue.plan_version USING btree (plan_id, number);



CREATE INDEX proposal_plan_id ON retinue.proposal USING btree (plan_id);



CREATE INDEX pull_request_run_id ON retinue.pull_request USING btree (run_id);



CREATE INDEX retinue_drive_v1_plan_id ON retinue.retinue_drive_v1 USING btree (plan_id);



CREATE INDEX run_branch_id ON retinue.run USING btree (branch_id);



CREATE INDEX run_commit_run_id ON retinue.run_commit USING btree (run_id);



CREATE INDEX run_engine_life ON retinue.run USING btree (engine_life);



CREATE INDEX run_note_run_id ON retinue.run_note USING btree (run_id);



CREATE UNIQUE INDEX schema_migration_name ON retinue.schema_migration USING btree (name);



CREATE INDEX tree_branch_id ON retinue.tree USING btree (branch_id);



CREATE INDEX tree_holder_id ON retinue.tree USING btree (holder_id);



CREATE UNIQUE INDEX turn_agent_id_number ON retinue.turn USING btree (agent_id, number);



CREATE INDEX turn_run_id ON retinue.turn USING btree (run_id);



CREATE INDEX undo_run_id ON retinue.undo USING btree (run_id);



CREATE INDEX verification_agent_id ON retinue.verification USING btree (agent_id);



CREATE INDEX verification_run_id ON retinue.verification USING btree (run_id);



CREATE INDEX verification_verifier_id ON retinue.verification USING btree (verifier_id);



CREATE INDEX wait_awaited_id ON retinue.wait USING btree (awaited_id);



CREATE INDEX wait_run_id ON retinue.wait USING btree (run_id);




