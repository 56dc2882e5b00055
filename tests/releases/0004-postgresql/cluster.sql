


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
    turn integer DEFAULT 1 NOT NULL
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









INSERT INTO retinue.agent VALUES ('bc50f4c5dc5c42ed', 7063, 20, 0, NULL, 'bc50f4c5dc5c42ed', 0, NULL, NULL, 0, '@root choose a colour', 'orchestrator', '["read_file","list_files","search","read_plans","read_result","read_diff","ask_user","give_up","create_plan","edit_plan","write_file","edit_file","shell","run_agents","delegate_subagent"]', NULL, '@root choose a colour', NULL, NULL, 'completed', 2, 1, 0, 0, '[]', NULL, 0, 1.0428245479997713, 'laptop-000000', NULL, NULL, NULL, NULL, '[]', '[]', 'Chosen.', NULL, 1798556911.6643615, 1798556914.7051237, 1798556921.9425101, 'laptop-000000', NULL, false, '[]', NULL, NULL, 0.5749425159992825);
INSERT INTO retinue.agent VALUES ('368f5098ea84029d', 1123, 5, 0, NULL, 'bc50f4c5dc5c42ed', 4, 'c833ddad6584a5da', '6f1025c28af3d36a', 2, 'Verify writer', 'verifier', '["read_file","list_files","search","read_diff","read_result","read_plans","shell","verdict"]', NULL, '# The task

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
```', NULL, NULL, 'completed', 1, 1, 0, -100000, '[]', NULL, 0, 0.08126042200001393, 'laptop-000000', NULL, NULL, NULL, NULL, '[]', '[]', 'Accepted.', NULL, 1798556919.622129, 1798556919.6497655, 1798556920.144019, NULL, NULL, false, '[]', 'c833ddad6584a5da', NULL, 0.01936704399940936);
INSERT INTO retinue.agent VALUES ('a7264f3f652e14b8', 1609, 10, 0, NULL, 'bc50f4c5dc5c42ed', 1, 'bc50f4c5dc5c42ed', 'af3886b10a728d7d', 1, 'reader', 'explorer', '["read_file","list_files","search","read_plans","read_result","read_diff","ask_user","give_up"]', NULL, '@reader 7083d580-c2a0-4101-aab3-1034e653d01c', NULL, NULL, 'completed', 1, 1, 0, 0, '[]', NULL, 0, 0.2063715569993292, 'laptop-000000', NULL, NULL, NULL, NULL, '[]', '[]', 'reader done', NULL, 1798556918.1160443, 1798556918.242894, 1798556918.6109743, NULL, NULL, false, '[]', NULL, NULL, 0.049978678000115906);
INSERT INTO retinue.agent VALUES ('8ed67568e1740361', 1583, 5, 0, NULL, 'bc50f4c5dc5c42ed', 3, 'bc50f4c5dc5c42ed', 'af3886b10a728d7d', 1, 'quitter', 'worker', '["read_file","list_files","search","read_plans","read_result","read_diff","ask_user","give_up","create_plan","edit_plan","write_file","edit_file","shell","run_agents","delegate_subagent"]', NULL, '@quitter', NULL, NULL, 'failed', 1, 1, 0, 0, '[]', NULL, 0, 0.09529949300031149, 'laptop-000000', NULL, NULL, '36eee039c1b7c100e9d99269bc483823e58d6822', NULL, '[]', '[]', NULL, 'There is no ladder.', 1798556918.1160443, 1798556920.6022754, 1798556921.126139, NULL, NULL, false, '[]', NULL, NULL, 0.027055745999859937);
INSERT INTO retinue.agent VALUES ('c833ddad6584a5da', 3184, 10, 0, NULL, 'bc50f4c5dc5c42ed', 2, 'bc50f4c5dc5c42ed', 'af3886b10a728d7d', 1, 'writer', 'worker', '["read_file","list_files","search","read_plans","read_result","read_diff","ask_user","give_up","create_plan","edit_plan","write_file","edit_file","shell","run_agents","delegate_subagent"]', NULL, '@writer', NULL, NULL, 'completed', 6, 1, 0, -1, '[]', NULL, 0, 0.25520881400007056, 'laptop-000000', NULL, NULL, NULL, NULL, '[]', '[]', 'writer done', NULL, 1798556918.1160443, 1798556918.2396467, 1798556920.5305216, NULL, NULL, false, '[]', NULL, NULL, 0.03740697399916826);
INSERT INTO retinue.agent VALUES ('37dbbf7e9ea47eba', 0, 0, 0, NULL, '37dbbf7e9ea47eba', 0, NULL, NULL, 0, 'Paint the shed', 'orchestrator', '["read_file","list_files","search","read_plans","read_result","read_diff","ask_user","give_up","create_plan","edit_plan","write_file","edit_file","shell","run_agents","delegate_subagent"]', NULL, 'Run the plan "Paint the shed".

The plan "Paint the shed" has the ID 658d2cd4-3424-46ea-b10e-d6bcb248017e.', NULL, NULL, 'waiting', 1, 1, 0, 0, '[]', NULL, 0, 0, 'laptop-000000', NULL, NULL, NULL, NULL, '[]', '[]', NULL, NULL, 1798556926.6147313, 1798556931.3541331, NULL, 'laptop-000000', NULL, false, '[]', NULL, NULL, 0);
INSERT INTO retinue.agent VALUES ('0593a82834e0eef0', 1651, 5, 0, NULL, '37dbbf7e9ea47eba', 2, '37dbbf7e9ea47eba', '5a2ec4839f8ce3bc', 1, 'T002 Paint the door @door', 'worker', '["read_file","list_files","search","read_plans","read_result","read_diff","ask_user","give_up","create_plan","edit_plan","write_file","edit_file","shell","run_agents","delegate_subagent"]', NULL, 'Your task is step T002 of a plan:

- [ ] T002 [P] Paint the door @door

Do this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 658d2cd4-3424-46ea-b10e-d6bcb248017e.', 'T002', '57555c2a5829ec13328a08da', 'running', 1, 1, 0, -1, '["call_1d1413ee4fb1"]', 'call_1d1413ee4fb1', 0, 0, 'laptop-000000', NULL, NULL, '4f5b6c1e3493844a1df8aebe7af6197cb0a3d9fd', NULL, '[]', '[]', NULL, NULL, 1798556932.6175652, 1798556936.641915, NULL, 'laptop-000000', NULL, false, '[]', NULL, '- [ ] T002 [P] Paint the door @door', 0.061846617999435693);
INSERT INTO retinue.agent VALUES ('59ad9ca5abf737c6', 0, 0, 0, NULL, '37dbbf7e9ea47eba', 4, '37dbbf7e9ea47eba', '5a2ec4839f8ce3bc', 1, 'T004 Look it over @look', 'worker', '["read_file","list_files","search","read_plans","read_result","read_diff","ask_user","give_up","create_plan","edit_plan","write_file","edit_file","shell","run_agents","delegate_subagent"]', NULL, 'Your task is step T004 of a plan:

- [ ] T004 Look it over @look

Do this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 658d2cd4-3424-46ea-b10e-d6bcb248017e.', 'T004', 'c793d1fc39cb8fbceeee5a37', 'pending', 0, 1, 2, 0, '[]', NULL, 0, 0, NULL, NULL, NULL, NULL, NULL, '[]', '[]', NULL, NULL, 1798556932.6175652, NULL, NULL, NULL, NULL, false, '[]', NULL, '- [ ] T004 Look it over @look', 0);
INSERT INTO retinue.agent VALUES ('850c9bdf0938f826', 1184, 5, 0, NULL, '37dbbf7e9ea47eba', 5, '21c2b339641d9a63', '7a06fdbbb1c96dec', 2, 'Verify T001 Sand it @sand', 'verifier', '["read_file","list_files","search","read_diff","read_result","read_plans","shell","verdict"]', NULL, '# The task

```text
Your task is step T001 of a plan:

- [ ] T001 Sand it @sand

Do this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 658d2cd4-3424-46ea-b10e-d6bcb248017e.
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
```', NULL, NULL, 'completed', 1, 1, 0, -100000, '[]', NULL, 0, 0.1014548860002833, 'laptop-000000', NULL, NULL, NULL, NULL, '[]', '[]', 'Accepted.', NULL, 1798556935.559902, 1798556935.6136734, 1798556936.1291661, 'laptop-000000', NULL, false, '[]', '21c2b339641d9a63', NULL, 0.0532605180005703);
INSERT INTO retinue.agent VALUES ('21c2b339641d9a63', 3308, 10, 0, NULL, '37dbbf7e9ea47eba', 1, '37dbbf7e9ea47eba', '5a2ec4839f8ce3bc', 1, 'T001 Sand it @sand', 'worker', '["read_file","list_files","search","read_plans","read_result","read_diff","ask_user","give_up","create_plan","edit_plan","write_file","edit_file","shell","run_agents","delegate_subagent"]', NULL, 'Your task is step T001 of a plan:

- [ ] T001 Sand it @sand

Do this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 658d2cd4-3424-46ea-b10e-d6bcb248017e.', 'T001', 'e50bfcf7cc9de99ac7efe89d', 'completed', 6, 1, 0, -2, '[]', NULL, 0, 0.4232468659993174, 'laptop-000000', NULL, NULL, NULL, NULL, '[]', '[]', 'sand done', NULL, 1798556932.6175652, 1798556932.7010634, 1798556936.5728524, 'laptop-000000', NULL, false, '[]', NULL, '- [ ] T001 Sand it @sand', 0.26554945099996985);
INSERT INTO retinue.agent VALUES ('ec742a4c2a612caa', 1655, 5, 0, NULL, '37dbbf7e9ea47eba', 3, '37dbbf7e9ea47eba', '5a2ec4839f8ce3bc', 1, 'T003 Paint the walls, façade first @walls', 'worker', '["read_file","list_files","search","read_plans","read_result","read_diff","ask_user","give_up","create_plan","edit_plan","write_file","edit_file","shell","run_agents","delegate_subagent"]', NULL, 'Your task is step T003 of a plan:

- [ ] T003 [P] Paint the walls, façade first @walls

Do this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 658d2cd4-3424-46ea-b10e-d6bcb248017e.', 'T003', 'ad7f0be652f730e30c72fac5', 'running', 1, 1, 0, -1, '[]', NULL, 0, 0, 'laptop-000000', NULL, NULL, '4f5b6c1e3493844a1df8aebe7af6197cb0a3d9fd', NULL, '[]', '[]', NULL, NULL, 1798556932.6175652, 1798556936.6451352, NULL, 'laptop-000000', NULL, false, '[]', NULL, '- [ ] T003 [P] Paint the walls, façade first @walls', 0.08355867000045691);












INSERT INTO retinue.branch VALUES ('bc50f4c5dc5c42ed', '{"top":"/FOLDER/shed","git_dir":"/FOLDER/shed/.git","prefix":"","checkout_git_dir":"/FOLDER/shed/.git"}', 'retinue/root-choose-a-colour', 'aef4455268cae076cc3ed69844bae8bf9c1a96fc', 'aef4455268cae076cc3ed69844bae8bf9c1a96fc', 'aef4455268cae076cc3ed69844bae8bf9c1a96fc', false, 'laptop-000000', NULL, '[["aef4455268cae076cc3ed69844bae8bf9c1a96fc",null]]', '[]');
INSERT INTO retinue.branch VALUES ('37dbbf7e9ea47eba', '{"top":"/FOLDER/shed","git_dir":"/FOLDER/shed/.git","prefix":"","checkout_git_dir":"/FOLDER/shed/.git"}', 'retinue/paint-the-shed', 'aef4455268cae076cc3ed69844bae8bf9c1a96fc', 'aef4455268cae076cc3ed69844bae8bf9c1a96fc', 'aef4455268cae076cc3ed69844bae8bf9c1a96fc', false, 'laptop-000000', NULL, '[["aef4455268cae076cc3ed69844bae8bf9c1a96fc",null]]', '[]');






INSERT INTO retinue.cluster VALUES ('7867708f2475', 4);









INSERT INTO retinue.daily_usage VALUES ('2026-12-29', 22360, 75, 0, NULL);



INSERT INTO retinue.dependency VALUES (1, '8ed67568e1740361', 'c833ddad6584a5da', true);
INSERT INTO retinue.dependency VALUES (4, '59ad9ca5abf737c6', '0593a82834e0eef0', false);
INSERT INTO retinue.dependency VALUES (5, '59ad9ca5abf737c6', 'ec742a4c2a612caa', false);
INSERT INTO retinue.dependency VALUES (2, '0593a82834e0eef0', '21c2b339641d9a63', true);
INSERT INTO retinue.dependency VALUES (3, 'ec742a4c2a612caa', '21c2b339641d9a63', true);



INSERT INTO retinue.engine VALUES ('laptop-000000', 'ef2ce73ac8650926', false, 4, 2, 'the cluster''s database', true, NULL, NULL, '0.1.0', 1798556949.263793, false, 'laptop-000000');






INSERT INTO retinue.event VALUES (1, 'run_started', 'bc50f4c5dc5c42ed', 'bc50f4c5dc5c42ed', NULL, NULL, 1798556911.6675925);
INSERT INTO retinue.event VALUES (2, 'engine_changed', NULL, NULL, NULL, NULL, 1798556914.4903922);
INSERT INTO retinue.event VALUES (3, 'engine_changed', NULL, NULL, NULL, NULL, 1798556914.500514);
INSERT INTO retinue.event VALUES (4, 'run_changed', 'bc50f4c5dc5c42ed', NULL, NULL, NULL, 1798556914.6244335);
INSERT INTO retinue.event VALUES (5, 'agent_claimed', 'bc50f4c5dc5c42ed', 'bc50f4c5dc5c42ed', NULL, NULL, 1798556914.7099698);
INSERT INTO retinue.event VALUES (6, 'entry_added', 'bc50f4c5dc5c42ed', 'bc50f4c5dc5c42ed', NULL, NULL, 1798556914.7661822);
INSERT INTO retinue.event VALUES (7, 'engine_changed', NULL, NULL, NULL, NULL, 1798556914.8356953);
INSERT INTO retinue.event VALUES (8, 'branch_changed', 'bc50f4c5dc5c42ed', 'bc50f4c5dc5c42ed', NULL, NULL, 1798556915.030883);
INSERT INTO retinue.event VALUES (9, 'run_changed', 'bc50f4c5dc5c42ed', NULL, NULL, NULL, 1798556915.3006513);
INSERT INTO retinue.event VALUES (10, 'entry_added', 'bc50f4c5dc5c42ed', 'bc50f4c5dc5c42ed', NULL, NULL, 1798556916.99154);
INSERT INTO retinue.event VALUES (11, 'plan_changed', NULL, NULL, '7083d580-c2a0-4101-aab3-1034e653d01c', NULL, 1798556917.0464752);
INSERT INTO retinue.event VALUES (12, 'entry_added', 'bc50f4c5dc5c42ed', 'bc50f4c5dc5c42ed', NULL, NULL, 1798556917.069424);
INSERT INTO retinue.event VALUES (13, 'entry_added', 'bc50f4c5dc5c42ed', 'bc50f4c5dc5c42ed', NULL, NULL, 1798556917.2325196);
INSERT INTO retinue.event VALUES (14, 'plan_changed', NULL, NULL, '7083d580-c2a0-4101-aab3-1034e653d01c', NULL, 1798556917.4037101);
INSERT INTO retinue.event VALUES (15, 'entry_added', 'bc50f4c5dc5c42ed', 'bc50f4c5dc5c42ed', NULL, NULL, 1798556917.4246333);
INSERT INTO retinue.event VALUES (16, 'entry_added', 'bc50f4c5dc5c42ed', 'bc50f4c5dc5c42ed', NULL, NULL, 1798556917.5374708);
INSERT INTO retinue.event VALUES (17, 'launch_changed', 'bc50f4c5dc5c42ed', 'bc50f4c5dc5c42ed', NULL, NULL, 1798556917.5809972);
INSERT INTO retinue.event VALUES (18, 'plan_changed', NULL, NULL, '7083d580-c2a0-4101-aab3-1034e653d01c', NULL, 1798556917.7848551);
INSERT INTO retinue.event VALUES (19, 'publication_requested', NULL, NULL, '7083d580-c2a0-4101-aab3-1034e653d01c', NULL, 1798556917.7857106);
INSERT INTO retinue.event VALUES (20, 'launch_changed', 'bc50f4c5dc5c42ed', 'bc50f4c5dc5c42ed', NULL, NULL, 1798556917.801655);
INSERT INTO retinue.event VALUES (21, 'plan_changed', NULL, NULL, '7083d580-c2a0-4101-aab3-1034e653d01c', NULL, 1798556918.0603204);
INSERT INTO retinue.event VALUES (22, 'launch_changed', 'bc50f4c5dc5c42ed', 'bc50f4c5dc5c42ed', NULL, NULL, 1798556918.0859005);
INSERT INTO retinue.event VALUES (23, 'launch_changed', 'bc50f4c5dc5c42ed', 'bc50f4c5dc5c42ed', NULL, NULL, 1798556918.109291);
INSERT INTO retinue.event VALUES (24, 'agent_parked', 'bc50f4c5dc5c42ed', 'bc50f4c5dc5c42ed', NULL, '{"status":"waiting"}', 1798556918.1322625);
INSERT INTO retinue.event VALUES (25, 'agent_claimed', 'bc50f4c5dc5c42ed', 'c833ddad6584a5da', NULL, NULL, 1798556918.2400427);
INSERT INTO retinue.event VALUES (26, 'agent_claimed', 'bc50f4c5dc5c42ed', 'a7264f3f652e14b8', NULL, NULL, 1798556918.2436604);
INSERT INTO retinue.event VALUES (27, 'entry_added', 'bc50f4c5dc5c42ed', 'c833ddad6584a5da', NULL, NULL, 1798556918.2709513);
INSERT INTO retinue.event VALUES (28, 'entry_added', 'bc50f4c5dc5c42ed', 'a7264f3f652e14b8', NULL, NULL, 1798556918.302208);
INSERT INTO retinue.event VALUES (29, 'branch_changed', 'bc50f4c5dc5c42ed', 'c833ddad6584a5da', NULL, NULL, 1798556918.3675494);
INSERT INTO retinue.event VALUES (30, 'entry_added', 'bc50f4c5dc5c42ed', 'a7264f3f652e14b8', NULL, NULL, 1798556918.4680328);
INSERT INTO retinue.event VALUES (31, 'entry_added', 'bc50f4c5dc5c42ed', 'a7264f3f652e14b8', NULL, NULL, 1798556918.5268178);
INSERT INTO retinue.event VALUES (32, 'entry_added', 'bc50f4c5dc5c42ed', 'a7264f3f652e14b8', NULL, NULL, 1798556918.58165);
INSERT INTO retinue.event VALUES (33, 'subagent_finished', 'bc50f4c5dc5c42ed', 'a7264f3f652e14b8', NULL, '{"status":"completed","turn":1}', 1798556918.618129);
INSERT INTO retinue.event VALUES (34, 'entry_added', 'bc50f4c5dc5c42ed', 'c833ddad6584a5da', NULL, NULL, 1798556918.7812319);
INSERT INTO retinue.event VALUES (35, 'side_effect_begun', 'bc50f4c5dc5c42ed', 'c833ddad6584a5da', NULL, '{"call_id":"call_c7963d481833"}', 1798556918.8105476);
INSERT INTO retinue.event VALUES (36, 'entry_added', 'bc50f4c5dc5c42ed', 'c833ddad6584a5da', NULL, NULL, 1798556918.8711188);
INSERT INTO retinue.event VALUES (37, 'entry_added', 'bc50f4c5dc5c42ed', 'c833ddad6584a5da', NULL, NULL, 1798556919.0618584);
INSERT INTO retinue.event VALUES (38, 'branch_changed', 'bc50f4c5dc5c42ed', 'c833ddad6584a5da', NULL, NULL, 1798556919.289516);
INSERT INTO retinue.event VALUES (39, 'merge_changed', 'bc50f4c5dc5c42ed', 'c833ddad6584a5da', NULL, NULL, 1798556919.4139323);
INSERT INTO retinue.event VALUES (40, 'merge_stage_changed', 'bc50f4c5dc5c42ed', 'c833ddad6584a5da', NULL, NULL, 1798556919.6120365);
INSERT INTO retinue.event VALUES (41, 'launch_changed', 'bc50f4c5dc5c42ed', 'c833ddad6584a5da', NULL, NULL, 1798556919.6194484);
INSERT INTO retinue.event VALUES (42, 'verification_changed', 'bc50f4c5dc5c42ed', 'c833ddad6584a5da', NULL, NULL, 1798556919.6287663);
INSERT INTO retinue.event VALUES (43, 'agent_claimed', 'bc50f4c5dc5c42ed', '368f5098ea84029d', NULL, NULL, 1798556919.652621);
INSERT INTO retinue.event VALUES (44, 'entry_added', 'bc50f4c5dc5c42ed', '368f5098ea84029d', NULL, NULL, 1798556919.721251);
INSERT INTO retinue.event VALUES (45, 'entry_added', 'bc50f4c5dc5c42ed', '368f5098ea84029d', NULL, NULL, 1798556919.99477);
INSERT INTO retinue.event VALUES (46, 'verification_changed', 'bc50f4c5dc5c42ed', 'c833ddad6584a5da', NULL, NULL, 1798556920.0197659);
INSERT INTO retinue.event VALUES (47, 'entry_added', 'bc50f4c5dc5c42ed', '368f5098ea84029d', NULL, NULL, 1798556920.030795);
INSERT INTO retinue.event VALUES (48, 'subagent_finished', 'bc50f4c5dc5c42ed', '368f5098ea84029d', NULL, '{"status":"completed","turn":1}', 1798556920.1457837);
INSERT INTO retinue.event VALUES (49, 'verification_changed', 'bc50f4c5dc5c42ed', 'c833ddad6584a5da', NULL, NULL, 1798556920.152142);
INSERT INTO retinue.event VALUES (50, 'merge_stage_changed', 'bc50f4c5dc5c42ed', 'c833ddad6584a5da', NULL, NULL, 1798556920.2800035);
INSERT INTO retinue.event VALUES (51, 'subagent_finished', 'bc50f4c5dc5c42ed', 'c833ddad6584a5da', NULL, '{"status":"completed","turn":1}', 1798556920.5333664);
INSERT INTO retinue.event VALUES (52, 'branch_changed', 'bc50f4c5dc5c42ed', 'c833ddad6584a5da', NULL, NULL, 1798556920.5676703);
INSERT INTO retinue.event VALUES (53, 'agent_claimed', 'bc50f4c5dc5c42ed', '8ed67568e1740361', NULL, NULL, 1798556920.6030257);
INSERT INTO retinue.event VALUES (54, 'entry_added', 'bc50f4c5dc5c42ed', '8ed67568e1740361', NULL, NULL, 1798556920.631406);
INSERT INTO retinue.event VALUES (55, 'branch_changed', 'bc50f4c5dc5c42ed', '8ed67568e1740361', NULL, NULL, 1798556920.8956487);
INSERT INTO retinue.event VALUES (56, 'entry_added', 'bc50f4c5dc5c42ed', '8ed67568e1740361', NULL, NULL, 1798556921.1013439);
INSERT INTO retinue.event VALUES (57, 'entry_added', 'bc50f4c5dc5c42ed', '8ed67568e1740361', NULL, NULL, 1798556921.1229258);
INSERT INTO retinue.event VALUES (58, 'subagent_finished', 'bc50f4c5dc5c42ed', '8ed67568e1740361', NULL, '{"status":"failed","turn":1}', 1798556921.1357262);
INSERT INTO retinue.event VALUES (59, 'agent_queued', 'bc50f4c5dc5c42ed', 'bc50f4c5dc5c42ed', NULL, NULL, 1798556921.155364);
INSERT INTO retinue.event VALUES (60, 'agent_claimed', 'bc50f4c5dc5c42ed', 'bc50f4c5dc5c42ed', NULL, NULL, 1798556921.1909003);
INSERT INTO retinue.event VALUES (61, 'launch_changed', 'bc50f4c5dc5c42ed', 'bc50f4c5dc5c42ed', NULL, NULL, 1798556921.6530316);
INSERT INTO retinue.event VALUES (62, 'entry_added', 'bc50f4c5dc5c42ed', 'bc50f4c5dc5c42ed', NULL, NULL, 1798556921.6746523);
INSERT INTO retinue.event VALUES (63, 'entry_added', 'bc50f4c5dc5c42ed', 'bc50f4c5dc5c42ed', NULL, NULL, 1798556921.8222294);
INSERT INTO retinue.event VALUES (64, 'subagent_finished', 'bc50f4c5dc5c42ed', 'bc50f4c5dc5c42ed', NULL, '{"status":"completed","turn":1}', 1798556921.943145);
INSERT INTO retinue.event VALUES (65, 'engine_changed', NULL, NULL, NULL, NULL, 1798556922.4168508);
INSERT INTO retinue.event VALUES (66, 'plan_changed', NULL, NULL, '658d2cd4-3424-46ea-b10e-d6bcb248017e', NULL, 1798556926.508932);
INSERT INTO retinue.event VALUES (67, 'run_started', '37dbbf7e9ea47eba', '37dbbf7e9ea47eba', NULL, NULL, 1798556926.6232042);
INSERT INTO retinue.event VALUES (68, 'plan_changed', NULL, NULL, '658d2cd4-3424-46ea-b10e-d6bcb248017e', NULL, 1798556926.6356573);
INSERT INTO retinue.event VALUES (69, 'launch_changed', '37dbbf7e9ea47eba', '37dbbf7e9ea47eba', NULL, NULL, 1798556926.6555953);
INSERT INTO retinue.event VALUES (70, 'run_changed', '37dbbf7e9ea47eba', NULL, NULL, NULL, 1798556926.674318);
INSERT INTO retinue.event VALUES (71, 'engine_changed', NULL, NULL, NULL, NULL, 1798556931.13423);
INSERT INTO retinue.event VALUES (72, 'run_changed', '37dbbf7e9ea47eba', NULL, NULL, NULL, 1798556931.2413542);
INSERT INTO retinue.event VALUES (73, 'agent_claimed', '37dbbf7e9ea47eba', '37dbbf7e9ea47eba', NULL, NULL, 1798556931.3595357);
INSERT INTO retinue.event VALUES (74, 'entry_added', '37dbbf7e9ea47eba', '37dbbf7e9ea47eba', NULL, NULL, 1798556931.4264183);
INSERT INTO retinue.event VALUES (75, 'engine_changed', NULL, NULL, NULL, NULL, 1798556931.5014994);
INSERT INTO retinue.event VALUES (76, 'branch_changed', '37dbbf7e9ea47eba', '37dbbf7e9ea47eba', NULL, NULL, 1798556931.7704785);
INSERT INTO retinue.event VALUES (77, 'run_changed', '37dbbf7e9ea47eba', NULL, NULL, NULL, 1798556932.0777454);
INSERT INTO retinue.event VALUES (78, 'plan_changed', NULL, NULL, '658d2cd4-3424-46ea-b10e-d6bcb248017e', NULL, 1798556932.2626379);
INSERT INTO retinue.event VALUES (79, 'publication_requested', NULL, NULL, '658d2cd4-3424-46ea-b10e-d6bcb248017e', NULL, 1798556932.2635531);
INSERT INTO retinue.event VALUES (80, 'launch_changed', '37dbbf7e9ea47eba', '37dbbf7e9ea47eba', NULL, NULL, 1798556932.2774029);
INSERT INTO retinue.event VALUES (81, 'plan_changed', NULL, NULL, '658d2cd4-3424-46ea-b10e-d6bcb248017e', NULL, 1798556932.4920762);
INSERT INTO retinue.event VALUES (82, 'launch_changed', '37dbbf7e9ea47eba', '37dbbf7e9ea47eba', NULL, NULL, 1798556932.5047884);
INSERT INTO retinue.event VALUES (83, 'launch_changed', '37dbbf7e9ea47eba', '37dbbf7e9ea47eba', NULL, NULL, 1798556932.6140585);
INSERT INTO retinue.event VALUES (84, 'agent_parked', '37dbbf7e9ea47eba', '37dbbf7e9ea47eba', NULL, '{"status":"waiting"}', 1798556932.6349363);
INSERT INTO retinue.event VALUES (85, 'agent_claimed', '37dbbf7e9ea47eba', '21c2b339641d9a63', NULL, NULL, 1798556932.702276);
INSERT INTO retinue.event VALUES (86, 'entry_added', '37dbbf7e9ea47eba', '21c2b339641d9a63', NULL, NULL, 1798556932.882493);
INSERT INTO retinue.event VALUES (87, 'branch_changed', '37dbbf7e9ea47eba', '21c2b339641d9a63', NULL, NULL, 1798556933.097539);
INSERT INTO retinue.event VALUES (88, 'entry_added', '37dbbf7e9ea47eba', '21c2b339641d9a63', NULL, NULL, 1798556934.7721987);
INSERT INTO retinue.event VALUES (89, 'side_effect_begun', '37dbbf7e9ea47eba', '21c2b339641d9a63', NULL, '{"call_id":"call_ad44580f37b4"}', 1798556934.8026845);
INSERT INTO retinue.event VALUES (90, 'entry_added', '37dbbf7e9ea47eba', '21c2b339641d9a63', NULL, NULL, 1798556934.8639777);
INSERT INTO retinue.event VALUES (91, 'entry_added', '37dbbf7e9ea47eba', '21c2b339641d9a63', NULL, NULL, 1798556935.1036294);
INSERT INTO retinue.event VALUES (92, 'branch_changed', '37dbbf7e9ea47eba', '21c2b339641d9a63', NULL, NULL, 1798556935.2660737);
INSERT INTO retinue.event VALUES (93, 'merge_changed', '37dbbf7e9ea47eba', '21c2b339641d9a63', NULL, NULL, 1798556935.3396778);
INSERT INTO retinue.event VALUES (94, 'merge_stage_changed', '37dbbf7e9ea47eba', '21c2b339641d9a63', NULL, NULL, 1798556935.544665);
INSERT INTO retinue.event VALUES (95, 'launch_changed', '37dbbf7e9ea47eba', '21c2b339641d9a63', NULL, NULL, 1798556935.5507152);
INSERT INTO retinue.event VALUES (96, 'verification_changed', '37dbbf7e9ea47eba', '21c2b339641d9a63', NULL, NULL, 1798556935.5791144);
INSERT INTO retinue.event VALUES (97, 'agent_claimed', '37dbbf7e9ea47eba', '850c9bdf0938f826', NULL, NULL, 1798556935.6203835);
INSERT INTO retinue.event VALUES (98, 'entry_added', '37dbbf7e9ea47eba', '850c9bdf0938f826', NULL, NULL, 1798556935.6402225);
INSERT INTO retinue.event VALUES (99, 'entry_added', '37dbbf7e9ea47eba', '850c9bdf0938f826', NULL, NULL, 1798556935.968617);
INSERT INTO retinue.event VALUES (100, 'verification_changed', '37dbbf7e9ea47eba', '21c2b339641d9a63', NULL, NULL, 1798556935.9957612);
INSERT INTO retinue.event VALUES (101, 'entry_added', '37dbbf7e9ea47eba', '850c9bdf0938f826', NULL, NULL, 1798556936.007051);
INSERT INTO retinue.event VALUES (102, 'subagent_finished', '37dbbf7e9ea47eba', '850c9bdf0938f826', NULL, '{"status":"completed","turn":1}', 1798556936.132389);
INSERT INTO retinue.event VALUES (103, 'verification_changed', '37dbbf7e9ea47eba', '21c2b339641d9a63', NULL, NULL, 1798556936.148312);
INSERT INTO retinue.event VALUES (104, 'merge_stage_changed', '37dbbf7e9ea47eba', '21c2b339641d9a63', NULL, NULL, 1798556936.2214856);
INSERT INTO retinue.event VALUES (105, 'subagent_finished', '37dbbf7e9ea47eba', '21c2b339641d9a63', NULL, '{"status":"completed","turn":1}', 1798556936.5810866);
INSERT INTO retinue.event VALUES (106, 'branch_changed', '37dbbf7e9ea47eba', '21c2b339641d9a63', NULL, NULL, 1798556936.6135879);
INSERT INTO retinue.event VALUES (107, 'agent_claimed', '37dbbf7e9ea47eba', '0593a82834e0eef0', NULL, NULL, 1798556936.6424782);
INSERT INTO retinue.event VALUES (108, 'agent_claimed', '37dbbf7e9ea47eba', 'ec742a4c2a612caa', NULL, NULL, 1798556936.649796);
INSERT INTO retinue.event VALUES (109, 'entry_added', '37dbbf7e9ea47eba', '0593a82834e0eef0', NULL, NULL, 1798556936.6907458);
INSERT INTO retinue.event VALUES (110, 'entry_added', '37dbbf7e9ea47eba', 'ec742a4c2a612caa', NULL, NULL, 1798556936.7204814);
INSERT INTO retinue.event VALUES (111, 'branch_changed', '37dbbf7e9ea47eba', 'ec742a4c2a612caa', NULL, NULL, 1798556936.7852077);
INSERT INTO retinue.event VALUES (112, 'branch_changed', '37dbbf7e9ea47eba', '0593a82834e0eef0', NULL, NULL, 1798556936.8809876);
INSERT INTO retinue.event VALUES (113, 'entry_added', '37dbbf7e9ea47eba', 'ec742a4c2a612caa', NULL, NULL, 1798556937.104135);
INSERT INTO retinue.event VALUES (114, 'entry_added', '37dbbf7e9ea47eba', 'ec742a4c2a612caa', NULL, NULL, 1798556937.2200232);
INSERT INTO retinue.event VALUES (115, 'entry_added', '37dbbf7e9ea47eba', '0593a82834e0eef0', NULL, NULL, 1798556937.2767413);
INSERT INTO retinue.event VALUES (116, 'side_effect_begun', '37dbbf7e9ea47eba', '0593a82834e0eef0', NULL, '{"call_id":"call_1d1413ee4fb1"}', 1798556937.3279762);









INSERT INTO retinue.history_entry VALUES (1, 'bc50f4c5dc5c42ed', 'prompt', '[{"type":"text","text":"@root choose a colour"}]', NULL, NULL, 1798556914.766803, NULL);
INSERT INTO retinue.history_entry VALUES (2, 'bc50f4c5dc5c42ed', 'reply', '[{"type":"call","id":"call_5456d2c57de9","name":"create_plan","arguments":"{\"title\": \"Colours\", \"content\": \"The door is grey.\"}","fault":"","native":{}}]', NULL, '{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":5456,"tokens":1623}}', 1798556916.9918497, 'aef4455268cae076cc3ed69844bae8bf9c1a96fc');
INSERT INTO retinue.history_entry VALUES (3, 'bc50f4c5dc5c42ed', 'result', '[{"type":"result","call_id":"call_5456d2c57de9","status":"ok"},{"type":"text","text":"Created the plan with the ID 7083d580-c2a0-4101-aab3-1034e653d01c."}]', 'call_5456d2c57de9', NULL, 1798556917.0743575, NULL);
INSERT INTO retinue.history_entry VALUES (4, 'bc50f4c5dc5c42ed', 'reply', '[{"type":"call","id":"call_b52ee67f1150","name":"edit_plan","arguments":"{\"id\": \"7083d580-c2a0-4101-aab3-1034e653d01c\", \"old\": \"grey\", \"new\": \"viridian\"}","fault":"","native":{}}]', NULL, '{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":5585,"tokens":1707}}', 1798556917.2333298, 'aef4455268cae076cc3ed69844bae8bf9c1a96fc');
INSERT INTO retinue.history_entry VALUES (5, 'bc50f4c5dc5c42ed', 'result', '[{"type":"result","call_id":"call_b52ee67f1150","status":"ok"},{"type":"text","text":"Saved as version 2."}]', 'call_b52ee67f1150', NULL, 1798556917.4248915, NULL);
INSERT INTO retinue.history_entry VALUES (6, 'bc50f4c5dc5c42ed', 'reply', '[{"type":"call","id":"call_dc2b4858d09c","name":"run_agents","arguments":"{\"agents\": [{\"name\": \"reader\", \"prompt\": \"@reader 7083d580-c2a0-4101-aab3-1034e653d01c\", \"role\": \"explorer\"}, {\"name\": \"writer\", \"prompt\": \"@writer\"}, {\"name\": \"quitter\", \"prompt\": \"@quitter\", \"after\": [\"writer\"]}]}","fault":"","native":{}}]', NULL, '{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":5693,"tokens":1787}}', 1798556917.5386996, 'aef4455268cae076cc3ed69844bae8bf9c1a96fc');
INSERT INTO retinue.history_entry VALUES (7, 'c833ddad6584a5da', 'prompt', '[{"type":"text","text":"@writer"}]', NULL, NULL, 1798556918.2711205, NULL);
INSERT INTO retinue.history_entry VALUES (8, 'a7264f3f652e14b8', 'prompt', '[{"type":"text","text":"@reader 7083d580-c2a0-4101-aab3-1034e653d01c"}]', NULL, NULL, 1798556918.3104935, NULL);
INSERT INTO retinue.history_entry VALUES (9, 'a7264f3f652e14b8', 'reply', '[{"type":"call","id":"call_95a8b5739ca2","name":"read_plans","arguments":"{\"ids\": [\"7083d580-c2a0-4101-aab3-1034e653d01c\"]}","fault":"","native":{}}]', NULL, '{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":2386,"tokens":760}}', 1798556918.481077, 'aef4455268cae076cc3ed69844bae8bf9c1a96fc');
INSERT INTO retinue.history_entry VALUES (10, 'a7264f3f652e14b8', 'result', '[{"type":"result","call_id":"call_95a8b5739ca2","status":"ok"},{"type":"text","text":"Plan \"Colours\" (ID 7083d580-c2a0-4101-aab3-1034e653d01c, version 2):\n\nThe door is viridian."}]', 'call_95a8b5739ca2', NULL, 1798556918.5269635, NULL);
INSERT INTO retinue.history_entry VALUES (11, 'a7264f3f652e14b8', 'reply', '[{"type":"text","text":"reader done"}]', NULL, '{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":2536,"tokens":849}}', 1798556918.5821538, 'aef4455268cae076cc3ed69844bae8bf9c1a96fc');
INSERT INTO retinue.history_entry VALUES (12, 'c833ddad6584a5da', 'reply', '[{"type":"call","id":"call_c7963d481833","name":"write_file","arguments":"{\"path\": \"colours.txt\", \"content\": \"viridian\\n\"}","fault":"","native":{}}]', NULL, '{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":5187,"tokens":1556}}', 1798556918.782062, 'aef4455268cae076cc3ed69844bae8bf9c1a96fc');
INSERT INTO retinue.history_entry VALUES (13, 'c833ddad6584a5da', 'result', '[{"type":"result","call_id":"call_c7963d481833","status":"ok"},{"type":"text","text":"Created colours.txt."}]', 'call_c7963d481833', NULL, 1798556918.872739, NULL);
INSERT INTO retinue.history_entry VALUES (14, 'c833ddad6584a5da', 'reply', '[{"type":"text","text":"writer done"}]', NULL, '{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":5265,"tokens":1628}}', 1798556919.06201, '2c274b8b5c6ab5b1fc4b9eb1136939438bb1a90f');
INSERT INTO retinue.history_entry VALUES (15, '368f5098ea84029d', 'prompt', '[{"type":"text","text":"# The task\n\n```text\n@writer\n```\n\n# The diff\n\n```text\ndiff --git a/colours.txt b/colours.txt\nnew file mode 100644\n--- /dev/null\n+++ b/colours.txt\n@@ -0,0 +1 @@\n+viridian\n```\n\n# The commands that it ran\n\nIt ran none.\n\n# Its final message, which is a claim\n\n```text\nwriter done\n```"}]', NULL, NULL, 1798556919.7224426, NULL);
INSERT INTO retinue.history_entry VALUES (16, '368f5098ea84029d', 'reply', '[{"type":"call","id":"call_a0ccd97f216b","name":"verdict","arguments":"{\"accept\": true}","fault":"","native":{}}]', NULL, '{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":3821,"tokens":1123}}', 1798556919.9958463, NULL);
INSERT INTO retinue.history_entry VALUES (17, '368f5098ea84029d', 'result', '[{"type":"result","call_id":"call_a0ccd97f216b","status":"ok"},{"type":"text","text":"Your verdict was recorded."}]', 'call_a0ccd97f216b', NULL, 1798556920.0313392, NULL);
INSERT INTO retinue.history_entry VALUES (18, '8ed67568e1740361', 'prompt', '[{"type":"text","text":"@quitter\n\n# Results of the work that came before yours\n\n## writer (ID c833ddad6584a5da): completed\nwriter done"}]', NULL, NULL, 1798556920.6338754, NULL);
INSERT INTO retinue.history_entry VALUES (19, '8ed67568e1740361', 'reply', '[{"type":"call","id":"call_cc52551221bc","name":"give_up","arguments":"{\"reason\": \"There is no ladder.\"}","fault":"","native":{}}]', NULL, '{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":5290,"tokens":1583}}', 1798556921.103827, '36eee039c1b7c100e9d99269bc483823e58d6822');
INSERT INTO retinue.history_entry VALUES (20, '8ed67568e1740361', 'result', '[{"type":"result","call_id":"call_cc52551221bc","status":"ok"},{"type":"text","text":"Your task was recorded as failed."}]', 'call_cc52551221bc', NULL, 1798556921.1232898, NULL);
INSERT INTO retinue.history_entry VALUES (21, 'bc50f4c5dc5c42ed', 'result', '[{"type":"result","call_id":"call_dc2b4858d09c","status":"ok"},{"type":"text","text":"## reader (ID a7264f3f652e14b8): completed\nreader done\n\n## writer (ID c833ddad6584a5da): completed\nwriter done\n\n## quitter (ID 8ed67568e1740361): failed\nThere is no ladder."}]', 'call_dc2b4858d09c', NULL, 1798556921.6763487, NULL);
INSERT INTO retinue.history_entry VALUES (22, 'bc50f4c5dc5c42ed', 'reply', '[{"type":"text","text":"Chosen."}]', NULL, '{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":6090,"tokens":1946}}', 1798556921.8224237, '36eee039c1b7c100e9d99269bc483823e58d6822');
INSERT INTO retinue.history_entry VALUES (23, '37dbbf7e9ea47eba', 'prompt', '[{"type":"text","text":"Run the plan \"Paint the shed\".\n\nThe plan \"Paint the shed\" has the ID 658d2cd4-3424-46ea-b10e-d6bcb248017e."}]', NULL, NULL, 1798556931.4278953, NULL);
INSERT INTO retinue.history_entry VALUES (24, '21c2b339641d9a63', 'prompt', '[{"type":"text","text":"Your task is step T001 of a plan:\n\n- [ ] T001 Sand it @sand\n\nDo this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 658d2cd4-3424-46ea-b10e-d6bcb248017e."}]', NULL, NULL, 1798556932.8859632, NULL);
INSERT INTO retinue.history_entry VALUES (25, '21c2b339641d9a63', 'reply', '[{"type":"call","id":"call_ad44580f37b4","name":"write_file","arguments":"{\"path\": \"sanded.txt\", \"content\": \"smooth\\n\"}","fault":"","native":{}}]', NULL, '{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":5432,"tokens":1619}}', 1798556934.7757988, 'aef4455268cae076cc3ed69844bae8bf9c1a96fc');
INSERT INTO retinue.history_entry VALUES (26, '21c2b339641d9a63', 'result', '[{"type":"result","call_id":"call_ad44580f37b4","status":"ok"},{"type":"text","text":"Created sanded.txt."}]', 'call_ad44580f37b4', NULL, 1798556934.864203, NULL);
INSERT INTO retinue.history_entry VALUES (27, '21c2b339641d9a63', 'reply', '[{"type":"text","text":"sand done"}]', NULL, '{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":5506,"tokens":1689}}', 1798556935.1061118, 'a450f232b149322b7f2912e705320aad1d999e1b');
INSERT INTO retinue.history_entry VALUES (28, '850c9bdf0938f826', 'prompt', '[{"type":"text","text":"# The task\n\n```text\nYour task is step T001 of a plan:\n\n- [ ] T001 Sand it @sand\n\nDo this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 658d2cd4-3424-46ea-b10e-d6bcb248017e.\n```\n\n# The diff\n\n```text\ndiff --git a/sanded.txt b/sanded.txt\nnew file mode 100644\n--- /dev/null\n+++ b/sanded.txt\n@@ -0,0 +1 @@\n+smooth\n```\n\n# The commands that it ran\n\nIt ran none.\n\n# Its final message, which is a claim\n\n```text\nsand done\n```"}]', NULL, NULL, 1798556935.6425478, NULL);
INSERT INTO retinue.history_entry VALUES (29, '850c9bdf0938f826', 'reply', '[{"type":"call","id":"call_f986b6d17167","name":"verdict","arguments":"{\"accept\": true}","fault":"","native":{}}]', NULL, '{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":4059,"tokens":1184}}', 1798556935.9688723, NULL);
INSERT INTO retinue.history_entry VALUES (30, '850c9bdf0938f826', 'result', '[{"type":"result","call_id":"call_f986b6d17167","status":"ok"},{"type":"text","text":"Your verdict was recorded."}]', 'call_f986b6d17167', NULL, 1798556936.0100405, NULL);
INSERT INTO retinue.history_entry VALUES (31, '0593a82834e0eef0', 'prompt', '[{"type":"text","text":"Your task is step T002 of a plan:\n\n- [ ] T002 [P] Paint the door @door\n\nDo this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 658d2cd4-3424-46ea-b10e-d6bcb248017e.\n\n# Results of the work that came before yours\n\n## T001 Sand it @sand (ID 21c2b339641d9a63): completed\nsand done"}]', NULL, NULL, 1798556936.6984615, NULL);
INSERT INTO retinue.history_entry VALUES (32, 'ec742a4c2a612caa', 'prompt', '[{"type":"text","text":"Your task is step T003 of a plan:\n\n- [ ] T003 [P] Paint the walls, fa\u00e7ade first @walls\n\nDo this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 658d2cd4-3424-46ea-b10e-d6bcb248017e.\n\n# Results of the work that came before yours\n\n## T001 Sand it @sand (ID 21c2b339641d9a63): completed\nsand done"}]', NULL, NULL, 1798556936.7236128, NULL);
INSERT INTO retinue.history_entry VALUES (33, 'ec742a4c2a612caa', 'reply', '[{"type":"call","id":"call_bf9fb12967a3","name":"read_file","arguments":"{\"path\": \"sanded.txt\"}","fault":"","native":{}}]', NULL, '{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":5571,"tokens":1655}}', 1798556937.1047974, '4f5b6c1e3493844a1df8aebe7af6197cb0a3d9fd');
INSERT INTO retinue.history_entry VALUES (34, 'ec742a4c2a612caa', 'result', '[{"type":"result","call_id":"call_bf9fb12967a3","status":"ok"},{"type":"text","text":"smooth\n"}]', 'call_bf9fb12967a3', NULL, 1798556937.220368, NULL);
INSERT INTO retinue.history_entry VALUES (35, '0593a82834e0eef0', 'reply', '[{"type":"call","id":"call_1d1413ee4fb1","name":"shell","arguments":"{\"command\": \"echo door >> $LOG; sleep 60\"}","fault":"","native":{}}]', NULL, '{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":5555,"tokens":1651}}', 1798556937.2805753, '4f5b6c1e3493844a1df8aebe7af6197cb0a3d9fd');



INSERT INTO retinue.launch VALUES ('5a2ec4839f8ce3bc', '37dbbf7e9ea47eba', '37dbbf7e9ea47eba', NULL, '658d2cd4-3424-46ea-b10e-d6bcb248017e', 'running', NULL, false, NULL, false, '{"658d2cd4-3424-46ea-b10e-d6bcb248017e":{"version":1,"outcome":"published","at":1798556932.2420983,"seconds":0.2559695243835449,"error":null}}', 1798556926.651656, 'plan', 1);
INSERT INTO retinue.launch VALUES ('7a06fdbbb1c96dec', '37dbbf7e9ea47eba', '21c2b339641d9a63', NULL, NULL, 'settled', '[]', false, NULL, true, '{}', 1798556935.545276, 'verify', 1);
INSERT INTO retinue.launch VALUES ('6f1025c28af3d36a', 'bc50f4c5dc5c42ed', 'c833ddad6584a5da', NULL, NULL, 'settled', '[]', false, NULL, true, '{}', 1798556919.6155052, 'verify', 1);
INSERT INTO retinue.launch VALUES ('af3886b10a728d7d', 'bc50f4c5dc5c42ed', 'bc50f4c5dc5c42ed', 'call_dc2b4858d09c', NULL, 'settled', NULL, false, NULL, true, '{"7083d580-c2a0-4101-aab3-1034e653d01c":{"version":2,"outcome":"published","at":1798556917.7750921,"seconds":0.298980712890625,"error":null}}', 1798556917.5788913, 'call', 1);



INSERT INTO retinue.live VALUES ('ec742a4c2a612caa', 'Never ', '', '', '', NULL);



INSERT INTO retinue.merge_request VALUES (1, 'bc50f4c5dc5c42ed', 'c833ddad6584a5da', 1, 'bc50f4c5dc5c42ed', 'refs/heads/retinue/root-choose-a-colour', 'merged', false, NULL, NULL, NULL, '68cef822b34329627ae3477ae40d0c2c23f83888', 'aef4455268cae076cc3ed69844bae8bf9c1a96fc', '36eee039c1b7c100e9d99269bc483823e58d6822');
INSERT INTO retinue.merge_request VALUES (2, '37dbbf7e9ea47eba', '21c2b339641d9a63', 1, '37dbbf7e9ea47eba', 'refs/heads/retinue/paint-the-shed', 'merged', false, NULL, NULL, NULL, 'a450f232b149322b7f2912e705320aad1d999e1b', 'aef4455268cae076cc3ed69844bae8bf9c1a96fc', '4f5b6c1e3493844a1df8aebe7af6197cb0a3d9fd');






INSERT INTO retinue.plan VALUES ('7083d580-c2a0-4101-aab3-1034e653d01c', 'bc50f4c5dc5c42ed', '/FOLDER/shed', NULL, 'Colours', 2, '{}', 'the cluster''s database', true, NULL, NULL, 0.27684783935546875, 1798556917.0310137, 1798556917.4032712, 'laptop-000000');
INSERT INTO retinue.plan VALUES ('658d2cd4-3424-46ea-b10e-d6bcb248017e', '37dbbf7e9ea47eba', '/FOLDER/shed', '/FOLDER/shed/tasks.md', 'Paint the shed', 1, '{}', 'the cluster''s database', true, NULL, NULL, 0.23752140998840332, 1798556926.4952817, 1798556926.5069048, 'laptop-000000');



INSERT INTO retinue.plan_version VALUES ('99e27a82-7568-479e-a0a0-d46e5baea6b8', '7083d580-c2a0-4101-aab3-1034e653d01c', 1, 'Colours', 'orchestrator: @root choose a colour', 1798556917.0310137, true, 'The door is grey.');
INSERT INTO retinue.plan_version VALUES ('50597395-b077-4552-a3b9-cd9f3558cedb', '7083d580-c2a0-4101-aab3-1034e653d01c', 2, 'Colours', 'orchestrator: @root choose a colour', 1798556917.3975606, true, 'The door is viridian.');
INSERT INTO retinue.plan_version VALUES ('1729f9dc-a30a-41ed-b7d1-5a0727c83ca1', '658d2cd4-3424-46ea-b10e-d6bcb248017e', 1, 'Paint the shed', 'tester', 1798556926.4952817, true, '# Paint the shed

- [ ] T001 Sand it @sand
- [ ] T002 [P] Paint the door @door
- [ ] T003 [P] Paint the walls, façade first @walls
- [ ] T004 Look it over @look
');












INSERT INTO retinue.receipt VALUES ('6a3b422b59a5afc3', 1, 1798556933.046947);
INSERT INTO retinue.receipt VALUES ('fdc9a11c75a4388f', 1, 1798556935.736573);
INSERT INTO retinue.receipt VALUES ('f38a73e072b50659', 1, 1798556936.837059);
INSERT INTO retinue.receipt VALUES ('3df8b643136f6084', 1, 1798556919.809131);
INSERT INTO retinue.receipt VALUES ('bd3c9a9726923538', 76, 1798556937.366171);
INSERT INTO retinue.receipt VALUES ('5dafb83ce23380b3', 1, 1798556920.753642);
INSERT INTO retinue.receipt VALUES ('14e3c41d18ccdbd1', 3, 1798556922.390579);
INSERT INTO retinue.receipt VALUES ('7a1a10af2f1e531c', 92, 1798556922.404005);



INSERT INTO retinue.retinue_drive_v1 VALUES ('50597395-b077-4552-a3b9-cd9f3558cedb', '7083d580-c2a0-4101-aab3-1034e653d01c', 'Colours', 'orchestrator: @root choose a colour', 1798556917.3975606, 'The door is viridian.');
INSERT INTO retinue.retinue_drive_v1 VALUES ('99e27a82-7568-479e-a0a0-d46e5baea6b8', '7083d580-c2a0-4101-aab3-1034e653d01c', 'Colours', 'orchestrator: @root choose a colour', 1798556917.0310137, 'The door is grey.');
INSERT INTO retinue.retinue_drive_v1 VALUES ('1729f9dc-a30a-41ed-b7d1-5a0727c83ca1', '658d2cd4-3424-46ea-b10e-d6bcb248017e', 'Paint the shed', 'tester', 1798556926.4952817, '# Paint the shed

- [ ] T001 Sand it @sand
- [ ] T002 [P] Paint the door @door
- [ ] T003 [P] Paint the walls, façade first @walls
- [ ] T004 Look it over @look
');



INSERT INTO retinue.run VALUES ('37dbbf7e9ea47eba', 7798, 25, 0, NULL, '/FOLDER/shed', '{"values":{"model":"compatible:scripted","base_url":"http://127.0.0.1:1/v1","context_window":null,"max_depth":3,"max_agents":200,"max_tokens":20000000,"max_cost":20.0,"prices":null,"agent_timeout":3600.0,"idle_timeout":300.0,"publish_timeout":30.0,"check":null,"check_at":"merge","setup":null,"copy":null,"verify":"steps","verify_model":null,"escalate_model":null,"sandbox":false,"readable":null,"unreadable":null,"hosts":null,"command_memory":null,"remote":null},"file":{},"given":["base_url","database","model","sandbox"],"addresses":{"compatible":"http://127.0.0.1:1/v1"}}', '/usr/bin:/bin', '', false, false, true, false, '[]', '37dbbf7e9ea47eba', true, 'ef2ce73ac8650926', NULL, NULL, 6, 0, 1798556936.651553, 1798556926.6147313, '[]', false, '[]');
INSERT INTO retinue.run VALUES ('bc50f4c5dc5c42ed', 14562, 50, 0, NULL, '/FOLDER/shed', '{"values":{"model":"compatible:scripted","base_url":"http://127.0.0.1:1/v1","context_window":null,"max_depth":3,"max_agents":200,"max_tokens":20000000,"max_cost":20.0,"prices":null,"agent_timeout":3600.0,"idle_timeout":300.0,"publish_timeout":30.0,"check":null,"check_at":"merge","setup":null,"copy":null,"verify":"steps","verify_model":null,"escalate_model":null,"sandbox":false,"readable":null,"unreadable":null,"hosts":null,"command_memory":null,"remote":null},"file":{},"given":["base_url","database","model","sandbox"],"addresses":{"compatible":"http://127.0.0.1:1/v1"}}', '/usr/bin:/bin', '', false, false, true, false, '[]', 'bc50f4c5dc5c42ed', true, '88d27ccb2cf4aec4', NULL, NULL, 5, 3, 1798556920.6052594, 1798556911.6643615, '[]', false, '[]');



INSERT INTO retinue.run_commit VALUES (1, 'bc50f4c5dc5c42ed', '68cef822b34329627ae3477ae40d0c2c23f83888');
INSERT INTO retinue.run_commit VALUES (2, '37dbbf7e9ea47eba', 'a450f232b149322b7f2912e705320aad1d999e1b');






INSERT INTO retinue.schema_migration VALUES (1, '0001_first_tables', '2026-12-29 15:08:31.255864');
INSERT INTO retinue.schema_migration VALUES (2, '0002_several_machines', '2026-12-29 15:08:31.312547');
INSERT INTO retinue.schema_migration VALUES (3, '0003_safe_by_default', '2026-12-29 15:08:31.379822');
INSERT INTO retinue.schema_migration VALUES (4, '0004_turns_and_merge_queue', '2026-12-29 15:08:31.593622');



INSERT INTO retinue.tree VALUES ('dc69bc72ae952d21', 'bc50f4c5dc5c42ed', NULL, '36eee039c1b7c100e9d99269bc483823e58d6822', false, NULL, 1798556922.1521988, 'laptop-000000', 1798556921.6104863, '36eee039c1b7c100e9d99269bc483823e58d6822', false);
INSERT INTO retinue.tree VALUES ('7232811cc1722a7a', '37dbbf7e9ea47eba', 'ec742a4c2a612caa', '4f5b6c1e3493844a1df8aebe7af6197cb0a3d9fd', false, NULL, 0, 'laptop-000000', 1798556936.9497445, NULL, false);
INSERT INTO retinue.tree VALUES ('c5964c9671f1bb3e', '37dbbf7e9ea47eba', '0593a82834e0eef0', '4f5b6c1e3493844a1df8aebe7af6197cb0a3d9fd', false, NULL, 1798556936.1136782, 'laptop-000000', 1798556937.1745486, NULL, false);



INSERT INTO retinue.turn VALUES (1, 'bc50f4c5dc5c42ed', 'a7264f3f652e14b8', 1, 8, 11, 'completed', 'reader done', NULL, NULL, 1798556918.242894, 1798556918.6109743, 0.2063715569993292, 1609, 10, 0, NULL);
INSERT INTO retinue.turn VALUES (2, 'bc50f4c5dc5c42ed', '368f5098ea84029d', 1, 15, 17, 'completed', 'Accepted.', NULL, NULL, 1798556919.6497655, 1798556920.144019, 0.08126042200001393, 1123, 5, 0, NULL);
INSERT INTO retinue.turn VALUES (3, 'bc50f4c5dc5c42ed', 'c833ddad6584a5da', 1, 7, 14, 'completed', 'writer done', NULL, '36eee039c1b7c100e9d99269bc483823e58d6822', 1798556918.2396467, 1798556920.5305216, 0.25520881400007056, 3184, 10, 0, NULL);
INSERT INTO retinue.turn VALUES (4, 'bc50f4c5dc5c42ed', '8ed67568e1740361', 1, 18, 20, 'failed', NULL, 'There is no ladder.', NULL, 1798556920.6022754, 1798556921.126139, 0.09529949300031149, 1583, 5, 0, NULL);
INSERT INTO retinue.turn VALUES (5, 'bc50f4c5dc5c42ed', 'bc50f4c5dc5c42ed', 1, 1, 22, 'completed', 'Chosen.', NULL, NULL, 1798556914.7051237, 1798556921.9425101, 1.0428245479997713, 7063, 20, 0, NULL);
INSERT INTO retinue.turn VALUES (6, '37dbbf7e9ea47eba', '850c9bdf0938f826', 1, 28, 30, 'completed', 'Accepted.', NULL, NULL, 1798556935.6136734, 1798556936.1291661, 0.1014548860002833, 1184, 5, 0, NULL);
INSERT INTO retinue.turn VALUES (7, '37dbbf7e9ea47eba', '21c2b339641d9a63', 1, 24, 27, 'completed', 'sand done', NULL, '4f5b6c1e3493844a1df8aebe7af6197cb0a3d9fd', 1798556932.7010634, 1798556936.5728524, 0.4232468659993174, 3308, 10, 0, NULL);






INSERT INTO retinue.verification VALUES (1, 'bc50f4c5dc5c42ed', 'c833ddad6584a5da', 1, 14, 'writer done', '368f5098ea84029d', 'aef4455268cae076cc3ed69844bae8bf9c1a96fc', '68cef822b34329627ae3477ae40d0c2c23f83888', 'verified', '[{"path":"colours.txt","added":1,"removed":0}]', '[]', '[]', NULL, 1798556919.625792);
INSERT INTO retinue.verification VALUES (2, '37dbbf7e9ea47eba', '21c2b339641d9a63', 1, 27, 'sand done', '850c9bdf0938f826', 'aef4455268cae076cc3ed69844bae8bf9c1a96fc', 'a450f232b149322b7f2912e705320aad1d999e1b', 'verified', '[{"path":"sanded.txt","added":1,"removed":0}]', '[]', '[]', NULL, 1798556935.5690193);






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




