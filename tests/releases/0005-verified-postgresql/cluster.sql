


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
    model_seconds double precision DEFAULT 0 NOT NULL,
    effort text COLLATE pg_catalog."C",
    held boolean DEFAULT false NOT NULL,
    removed boolean DEFAULT false NOT NULL,
    reworded boolean DEFAULT false NOT NULL,
    first_turn integer DEFAULT 1 NOT NULL,
    generated text DEFAULT '[]'::text NOT NULL COLLATE pg_catalog."C",
    replay text COLLATE pg_catalog."C",
    notes integer DEFAULT 0 NOT NULL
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
    output text NOT NULL COLLATE pg_catalog."C",
    content text DEFAULT ''::text NOT NULL COLLATE pg_catalog."C",
    shared_with text DEFAULT '[]'::text NOT NULL COLLATE pg_catalog."C",
    flaky boolean DEFAULT false NOT NULL,
    outdated integer DEFAULT 0 NOT NULL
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
    turn integer,
    removed boolean DEFAULT false NOT NULL,
    quote text DEFAULT ''::text NOT NULL COLLATE pg_catalog."C",
    thread_id bigint,
    after_entry bigint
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
    entry_id bigint NOT NULL,
    source_run_id text COLLATE pg_catalog."C",
    reply integer,
    tip text COLLATE pg_catalog."C",
    kept boolean DEFAULT false NOT NULL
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
    outdated boolean DEFAULT false NOT NULL,
    ordering text COLLATE pg_catalog."C",
    plan_version integer,
    model text COLLATE pg_catalog."C",
    last_edit text COLLATE pg_catalog."C",
    holds text DEFAULT '[]'::text NOT NULL COLLATE pg_catalog."C",
    detached boolean DEFAULT false NOT NULL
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
    new text NOT NULL COLLATE pg_catalog."C",
    mends bigint,
    leader_id bigint,
    tip text DEFAULT ''::text NOT NULL COLLATE pg_catalog."C",
    checked boolean DEFAULT false NOT NULL,
    place bigint DEFAULT 0 NOT NULL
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
    text text NOT NULL COLLATE pg_catalog."C",
    about text COLLATE pg_catalog."C",
    sender_id text COLLATE pg_catalog."C",
    images text DEFAULT '[]'::text NOT NULL COLLATE pg_catalog."C"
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
    node text DEFAULT ''::text NOT NULL COLLATE pg_catalog."C",
    split text COLLATE pg_catalog."C"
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
    url text COLLATE pg_catalog."C",
    made text DEFAULT '[]'::text NOT NULL COLLATE pg_catalog."C",
    pushed text COLLATE pg_catalog."C",
    answered text DEFAULT '[]'::text NOT NULL COLLATE pg_catalog."C"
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
    unpriced text DEFAULT '[]'::text NOT NULL COLLATE pg_catalog."C",
    resumes_at double precision,
    notes integer DEFAULT 0 NOT NULL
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
    at double precision NOT NULL,
    images text DEFAULT '[]'::text NOT NULL COLLATE pg_catalog."C"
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
    id integer NOT NULL,
    run_id text NOT NULL COLLATE pg_catalog."C",
    agent_id text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL COLLATE pg_catalog."C",
    state text NOT NULL COLLATE pg_catalog."C",
    node text NOT NULL COLLATE pg_catalog."C",
    path text COLLATE pg_catalog."C",
    old text NOT NULL COLLATE pg_catalog."C",
    new text NOT NULL COLLATE pg_catalog."C",
    effects text NOT NULL COLLATE pg_catalog."C"
);



CREATE SEQUENCE retinue.undo_id_seq
    AS integer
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



CREATE TABLE retinue.viewed_file (
    id integer NOT NULL,
    run_id text NOT NULL COLLATE pg_catalog."C",
    path text NOT NULL COLLATE pg_catalog."C",
    before text NOT NULL COLLATE pg_catalog."C",
    after text NOT NULL COLLATE pg_catalog."C",
    commit text NOT NULL COLLATE pg_catalog."C"
);



CREATE SEQUENCE retinue.viewed_file_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;



ALTER SEQUENCE retinue.viewed_file_id_seq OWNED BY retinue.viewed_file.id;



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



ALTER TABLE ONLY retinue.viewed_file ALTER COLUMN id SET DEFAULT nextval('retinue.viewed_file_id_seq'::regclass);



ALTER TABLE ONLY retinue.wait ALTER COLUMN id SET DEFAULT nextval('retinue.wait_id_seq'::regclass);









INSERT INTO retinue.agent VALUES ('bee71778ceb3ae3a', 0, 0, 0, NULL, 'bee71778ceb3ae3a', 0, NULL, NULL, 0, 'Paint the shed', 'orchestrator', '["read_file","list_files","search","fetch_url","read_plans","read_result","read_diff","ask_user","give_up","create_plan","edit_plan","write_file","edit_file","shell","run_agents","delegate_subagent","wait_for","message_agent"]', NULL, 'Run the plan "Paint the shed".

The plan "Paint the shed" has the ID 5aab6aa1-e17c-437d-9077-11cc54036e96.', NULL, NULL, 'waiting', 1, 1, 0, 0, '[]', NULL, 0, 0.07950901000003796, 'laptop-000000', NULL, NULL, NULL, NULL, '[]', '[]', NULL, NULL, 1798698260.7109709, 1798698262.4891946, NULL, 'laptop-000000', NULL, false, '[]', NULL, NULL, 0, NULL, false, false, false, 1, '[]', NULL, 0);
INSERT INTO retinue.agent VALUES ('0d8d851fd6f340b7', 4381, 10, 0, NULL, 'bee71778ceb3ae3a', 2, 'bee71778ceb3ae3a', '4a56ba92d9fc6501', 1, 'T002 Paint it @paint', 'worker', '["read_file","list_files","search","fetch_url","read_plans","read_result","read_diff","ask_user","give_up","create_plan","edit_plan","write_file","edit_file","shell","run_agents","delegate_subagent","wait_for","message_agent"]', NULL, 'Your task is step T002 of a plan:

- [ ] T002 Paint it @paint

Do this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 5aab6aa1-e17c-437d-9077-11cc54036e96.', 'T002', '9b2b8fef7f8c17614664c14f', 'merging', 7, 1, 0, 0, '[]', NULL, 1, 0.11560929299957934, 'laptop-000000', NULL, 'retinue/paint-the-shed--0d8d851f', '33bb25bff5f63f3633b0403d7adb88b84c61a6bb', NULL, '[]', '[]', NULL, NULL, 1798698263.1952052, 1798698264.8179264, NULL, NULL, NULL, false, '[]', NULL, '- [ ] T002 Paint it @paint', 0.02899544100091589, NULL, false, false, false, 1, '[]', NULL, 0);
INSERT INTO retinue.agent VALUES ('d85c2c014e30e9a2', 0, 0, 0, NULL, 'd85c2c014e30e9a2', 0, NULL, NULL, 0, 'In grey.', 'orchestrator', '["read_file","list_files","search","fetch_url","read_plans","read_result","read_diff","ask_user","give_up","create_plan","edit_plan","write_file","edit_file","shell","run_agents","delegate_subagent","wait_for","message_agent"]', NULL, 'Run a fork of “T001 Prime it @prime”, from the run “Paint the shed”.', NULL, NULL, 'completed', 1, 1, 0, 0, '[]', NULL, 0, 0, 'laptop-000000', NULL, NULL, NULL, NULL, '[]', '[]', 'The step completed. 1 verified.', NULL, 1798698269.7719822, 1798698273.9562845, 1798698274.231763, 'laptop-000000', NULL, false, '[]', NULL, NULL, 0, NULL, false, false, false, 1, '[]', NULL, 0);
INSERT INTO retinue.agent VALUES ('be24df6e9b08cbc3', 4276, 10, 0, NULL, 'bee71778ceb3ae3a', 1, 'bee71778ceb3ae3a', '4a56ba92d9fc6501', 1, 'T001 Prime it @prime', 'worker', '["read_file","list_files","search","fetch_url","read_plans","read_result","read_diff","ask_user","give_up","create_plan","edit_plan","write_file","edit_file","shell","run_agents","delegate_subagent","wait_for","message_agent"]', NULL, 'Your task is step T001 of a plan:

- [ ] T001 Prime it @prime

Do this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 5aab6aa1-e17c-437d-9077-11cc54036e96.', 'T001', '52968168aa994177411fde9b', 'completed', 6, 1, 0, -1, '[]', NULL, 0, 0.14951807600027678, 'laptop-000000', NULL, NULL, NULL, NULL, '[]', '[]', 'Primed.', NULL, 1798698263.1952052, 1798698263.207538, 1798698264.7937672, NULL, NULL, false, '[]', NULL, '- [ ] T001 Prime it @prime', 0.0938974100008636, NULL, false, false, false, 1, '[]', NULL, 0);
INSERT INTO retinue.agent VALUES ('44c6bd78e3880e48', 1277, 5, 0, NULL, 'bee71778ceb3ae3a', 3, 'be24df6e9b08cbc3', '485d85784a2c54da', 2, 'Verify T001 Prime it @prime', 'verifier', '["read_file","list_files","search","read_diff","read_result","read_plans","shell","verdict"]', NULL, '# The task

```text
Your task is step T001 of a plan:

- [ ] T001 Prime it @prime

Do this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 5aab6aa1-e17c-437d-9077-11cc54036e96.
```

# The diff

```text
diff --git a/primer b/primer
new file mode 100644
+++ b/primer
@@ -0,0 +1 @@
+white
```

# The commands that it ran

It ran none.

# Its final message, which is a claim

```text
Primed.
```', NULL, NULL, 'completed', 1, 1, 0, -100000, '[]', NULL, 0, 0.05698719899919524, 'laptop-000000', NULL, NULL, NULL, NULL, '[]', '[]', 'Accepted.', NULL, 1798698264.243178, 1798698264.2537432, 1798698264.4484475, NULL, NULL, false, '[]', 'be24df6e9b08cbc3', NULL, 0.005154044000846625, NULL, false, false, false, 1, '[]', NULL, 0);
INSERT INTO retinue.agent VALUES ('5cc6f18c0f5adc7e', 1276, 5, 0, NULL, 'bee71778ceb3ae3a', 4, '0d8d851fd6f340b7', '8da7cf99c075667e', 2, 'Verify T002 Paint it @paint', 'verifier', '["read_file","list_files","search","read_diff","read_result","read_plans","shell","verdict"]', NULL, '# The task

```text
Your task is step T002 of a plan:

- [ ] T002 Paint it @paint

Do this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 5aab6aa1-e17c-437d-9077-11cc54036e96.
```

# The diff

```text
diff --git a/paint b/paint
new file mode 100644
+++ b/paint
@@ -0,0 +1 @@
+green
```

# The commands that it ran

It ran none.

# Its final message, which is a claim

```text
Painted.
```', NULL, NULL, 'completed', 1, 1, 0, -100000, '[]', NULL, 0, 0.05798262500047713, 'laptop-000000', NULL, NULL, NULL, NULL, '[]', '[]', 'Accepted.', NULL, 1798698265.3654191, 1798698265.3722687, 1798698265.5519567, NULL, NULL, false, '[]', '0d8d851fd6f340b7', NULL, 0.008864482000717544, NULL, false, false, false, 1, '[]', NULL, 0);
INSERT INTO retinue.agent VALUES ('963c869952f94679', 4578, 10, 0, NULL, 'd85c2c014e30e9a2', 1, 'd85c2c014e30e9a2', '8f2084e7fe61b68d', 1, 'T001 Prime it @prime', 'worker', '["read_file","list_files","search","fetch_url","read_plans","read_result","read_diff","ask_user","give_up","create_plan","edit_plan","write_file","edit_file","shell","run_agents","delegate_subagent","wait_for","message_agent"]', NULL, 'Your task is step T001 of a plan:

- [ ] T001 Prime it @prime

Do this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 5aab6aa1-e17c-437d-9077-11cc54036e96.', 'T001', '52968168aa994177411fde9b', 'completed', 6, 1, 0, 0, '[]', NULL, 0, 0.3519545709996237, 'laptop-000000', NULL, NULL, NULL, NULL, '[]', '[]', 'Primed in grey.', NULL, 1798698269.794001, 1798698271.538921, 1798698273.927879, NULL, NULL, false, '[]', NULL, '- [ ] T001 Prime it @prime', 0.20198322500073118, NULL, false, false, false, 1, '[]', NULL, 0);
INSERT INTO retinue.agent VALUES ('792ac3de58098947', 1295, 5, 0, NULL, 'd85c2c014e30e9a2', 2, '963c869952f94679', '023158906dcb2313', 2, 'Verify T001 Prime it @prime', 'verifier', '["read_file","list_files","search","read_diff","read_result","read_plans","shell","verdict"]', NULL, '# The task

```text
Your task is step T001 of a plan:

- [ ] T001 Prime it @prime

Do this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 5aab6aa1-e17c-437d-9077-11cc54036e96.
```

# What a person told the agent since

```text
In grey.
```

# The diff

```text
diff --git a/primer b/primer
new file mode 100644
+++ b/primer
@@ -0,0 +1 @@
+grey
```

# The commands that it ran

It ran none.

# Its final message, which is a claim

```text
Primed in grey.
```', NULL, NULL, 'completed', 1, 1, 0, -100000, '[]', NULL, 0, 0.06479852599932201, 'laptop-000000', NULL, NULL, NULL, NULL, '[]', '[]', 'Accepted.', NULL, 1798698273.3223925, 1798698273.3318868, 1798698273.5881605, NULL, NULL, false, '[]', '963c869952f94679', NULL, 0.011165728000378294, NULL, false, false, false, 1, '[]', NULL, 0);












INSERT INTO retinue.branch VALUES ('bee71778ceb3ae3a', '{"top":"/FOLDER/shed","git_dir":"/FOLDER/shed/.git","prefix":"","checkout_git_dir":"/FOLDER/shed/.git"}', 'retinue/paint-the-shed', '0386e7348f8e30b0f0c8f7e6d8a8b3eb115ce33c', '0386e7348f8e30b0f0c8f7e6d8a8b3eb115ce33c', '33bb25bff5f63f3633b0403d7adb88b84c61a6bb', false, 'laptop-000000', NULL, '[["0386e7348f8e30b0f0c8f7e6d8a8b3eb115ce33c",null]]', '[]');
INSERT INTO retinue.branch VALUES ('d85c2c014e30e9a2', '{"top":"/FOLDER/shed","git_dir":"/FOLDER/shed/.git","prefix":"","checkout_git_dir":"/FOLDER/shed/.git"}', 'retinue/in-grey', '0386e7348f8e30b0f0c8f7e6d8a8b3eb115ce33c', '0386e7348f8e30b0f0c8f7e6d8a8b3eb115ce33c', '68010275099a0fc4b69916514b4fac4f03664126', false, 'laptop-000000', NULL, '[["0386e7348f8e30b0f0c8f7e6d8a8b3eb115ce33c",null]]', '[]');



INSERT INTO retinue.check_run VALUES (1, 'bee71778ceb3ae3a', 'bee71778ceb3ae3a', NULL, NULL, true, '$ [ ! -e paint -o -z "$CHECKING" ] || { touch "$CHECKING"; sleep 60; }
[Exit code 0.]', '', '[]', false, 0);
INSERT INTO retinue.check_run VALUES (2, 'bee71778ceb3ae3a', 'be24df6e9b08cbc3', 1, '33bb25bff5f63f3633b0403d7adb88b84c61a6bb', true, '$ [ ! -e paint -o -z "$CHECKING" ] || { touch "$CHECKING"; sleep 60; }
[Exit code 0.]', 'a38d0e519fbdb89b4757d4f6ba98b8bb', '[]', false, 0);
INSERT INTO retinue.check_run VALUES (3, 'd85c2c014e30e9a2', '963c869952f94679', 3, '68010275099a0fc4b69916514b4fac4f03664126', true, '$ [ ! -e paint -o -z "$CHECKING" ] || { touch "$CHECKING"; sleep 60; }
[Exit code 0.]', 'f1630c19529bfdadeb919561e6c2be2b', '[]', false, 0);



INSERT INTO retinue.cluster VALUES ('62db2509bf2e', 4);



INSERT INTO retinue.command_run VALUES (1, 'bee71778ceb3ae3a', 'bee71778ceb3ae3a', 1, 'check', '[ ! -e paint -o -z "$CHECKING" ] || { touch "$CHECKING"; sleep 60; }', '', 0, '', 0.013467923999996856);
INSERT INTO retinue.command_run VALUES (2, 'bee71778ceb3ae3a', 'be24df6e9b08cbc3', 1, 'check', '[ ! -e paint -o -z "$CHECKING" ] || { touch "$CHECKING"; sleep 60; }', '', 0, '', 0.014620795999690017);
INSERT INTO retinue.command_run VALUES (3, 'd85c2c014e30e9a2', '963c869952f94679', 1, 'check', '[ ! -e paint -o -z "$CHECKING" ] || { touch "$CHECKING"; sleep 60; }', '', 0, '', 0.01918922200002271);






INSERT INTO retinue.daily_usage VALUES ('2026-12-31', 17083, 45, 0, NULL);



INSERT INTO retinue.dependency VALUES (1, '0d8d851fd6f340b7', 'be24df6e9b08cbc3', true);



INSERT INTO retinue.engine VALUES ('laptop-000000', 'd30e011e0a7f27be', false, 4, 2, 'the cluster''s database', true, NULL, NULL, '0.1.0', NULL, false, 'laptop-000000');






INSERT INTO retinue.event VALUES (1, 'plan_changed', NULL, NULL, '5aab6aa1-e17c-437d-9077-11cc54036e96', NULL, 1798698260.6470637);
INSERT INTO retinue.event VALUES (2, 'run_started', 'bee71778ceb3ae3a', 'bee71778ceb3ae3a', NULL, NULL, 1798698260.7139988);
INSERT INTO retinue.event VALUES (3, 'plan_changed', NULL, NULL, '5aab6aa1-e17c-437d-9077-11cc54036e96', NULL, 1798698260.728166);
INSERT INTO retinue.event VALUES (4, 'launch_changed', 'bee71778ceb3ae3a', 'bee71778ceb3ae3a', NULL, NULL, 1798698260.738723);
INSERT INTO retinue.event VALUES (5, 'launch_changed', 'bee71778ceb3ae3a', 'bee71778ceb3ae3a', NULL, NULL, 1798698260.7462611);
INSERT INTO retinue.event VALUES (6, 'engine_changed', NULL, NULL, NULL, NULL, 1798698262.0122068);
INSERT INTO retinue.event VALUES (7, 'engine_changed', NULL, NULL, NULL, NULL, 1798698262.0158198);
INSERT INTO retinue.event VALUES (8, 'engine_changed', NULL, NULL, NULL, NULL, 1798698262.0995584);
INSERT INTO retinue.event VALUES (9, 'run_changed', 'bee71778ceb3ae3a', NULL, NULL, NULL, 1798698262.445315);
INSERT INTO retinue.event VALUES (10, 'agent_claimed', 'bee71778ceb3ae3a', 'bee71778ceb3ae3a', NULL, NULL, 1798698262.4899151);
INSERT INTO retinue.event VALUES (11, 'entry_added', 'bee71778ceb3ae3a', 'bee71778ceb3ae3a', NULL, NULL, 1798698262.530104);
INSERT INTO retinue.event VALUES (12, 'branch_changed', 'bee71778ceb3ae3a', 'bee71778ceb3ae3a', NULL, NULL, 1798698262.669453);
INSERT INTO retinue.event VALUES (13, 'branch_changed', 'bee71778ceb3ae3a', 'bee71778ceb3ae3a', NULL, NULL, 1798698262.8415673);
INSERT INTO retinue.event VALUES (14, 'run_changed', 'bee71778ceb3ae3a', NULL, NULL, NULL, 1798698262.8990145);
INSERT INTO retinue.event VALUES (15, 'plan_changed', NULL, NULL, '5aab6aa1-e17c-437d-9077-11cc54036e96', NULL, 1798698262.9994893);
INSERT INTO retinue.event VALUES (16, 'publication_requested', NULL, NULL, '5aab6aa1-e17c-437d-9077-11cc54036e96', NULL, 1798698262.9997537);
INSERT INTO retinue.event VALUES (17, 'launch_changed', 'bee71778ceb3ae3a', 'bee71778ceb3ae3a', NULL, NULL, 1798698263.0048783);
INSERT INTO retinue.event VALUES (18, 'plan_changed', NULL, NULL, '5aab6aa1-e17c-437d-9077-11cc54036e96', NULL, 1798698263.1572943);
INSERT INTO retinue.event VALUES (19, 'launch_changed', 'bee71778ceb3ae3a', 'bee71778ceb3ae3a', NULL, NULL, 1798698263.1631618);
INSERT INTO retinue.event VALUES (20, 'launch_changed', 'bee71778ceb3ae3a', 'bee71778ceb3ae3a', NULL, NULL, 1798698263.193915);
INSERT INTO retinue.event VALUES (21, 'agent_parked', 'bee71778ceb3ae3a', 'bee71778ceb3ae3a', NULL, '{"status":"waiting"}', 1798698263.1990244);
INSERT INTO retinue.event VALUES (22, 'agent_claimed', 'bee71778ceb3ae3a', 'be24df6e9b08cbc3', NULL, NULL, 1798698263.2082088);
INSERT INTO retinue.event VALUES (23, 'entry_added', 'bee71778ceb3ae3a', 'be24df6e9b08cbc3', NULL, NULL, 1798698263.2167418);
INSERT INTO retinue.event VALUES (24, 'branch_changed', 'bee71778ceb3ae3a', 'be24df6e9b08cbc3', NULL, NULL, 1798698263.2824814);
INSERT INTO retinue.event VALUES (25, 'entry_added', 'bee71778ceb3ae3a', 'be24df6e9b08cbc3', NULL, NULL, 1798698263.8955116);
INSERT INTO retinue.event VALUES (26, 'side_effect_begun', 'bee71778ceb3ae3a', 'be24df6e9b08cbc3', NULL, '{"call_id":"call_106b9ecae581"}', 1798698263.90203);
INSERT INTO retinue.event VALUES (27, 'entry_added', 'bee71778ceb3ae3a', 'be24df6e9b08cbc3', NULL, NULL, 1798698263.9152431);
INSERT INTO retinue.event VALUES (28, 'entry_added', 'bee71778ceb3ae3a', 'be24df6e9b08cbc3', NULL, NULL, 1798698264.0378342);
INSERT INTO retinue.event VALUES (29, 'branch_changed', 'bee71778ceb3ae3a', 'be24df6e9b08cbc3', NULL, NULL, 1798698264.1087801);
INSERT INTO retinue.event VALUES (30, 'merge_changed', 'bee71778ceb3ae3a', 'be24df6e9b08cbc3', NULL, NULL, 1798698264.17473);
INSERT INTO retinue.event VALUES (31, 'merge_stage_changed', 'bee71778ceb3ae3a', 'be24df6e9b08cbc3', NULL, NULL, 1798698264.2406237);
INSERT INTO retinue.event VALUES (32, 'launch_changed', 'bee71778ceb3ae3a', 'be24df6e9b08cbc3', NULL, NULL, 1798698264.2422757);
INSERT INTO retinue.event VALUES (33, 'verification_changed', 'bee71778ceb3ae3a', 'be24df6e9b08cbc3', NULL, NULL, 1798698264.245384);
INSERT INTO retinue.event VALUES (34, 'agent_claimed', 'bee71778ceb3ae3a', '44c6bd78e3880e48', NULL, NULL, 1798698264.254148);
INSERT INTO retinue.event VALUES (35, 'entry_added', 'bee71778ceb3ae3a', '44c6bd78e3880e48', NULL, NULL, 1798698264.259004);
INSERT INTO retinue.event VALUES (36, 'entry_added', 'bee71778ceb3ae3a', '44c6bd78e3880e48', NULL, NULL, 1798698264.3742392);
INSERT INTO retinue.event VALUES (37, 'verification_changed', 'bee71778ceb3ae3a', 'be24df6e9b08cbc3', NULL, NULL, 1798698264.387391);
INSERT INTO retinue.event VALUES (38, 'entry_added', 'bee71778ceb3ae3a', '44c6bd78e3880e48', NULL, NULL, 1798698264.3926842);
INSERT INTO retinue.event VALUES (39, 'subagent_finished', 'bee71778ceb3ae3a', '44c6bd78e3880e48', NULL, '{"status":"completed","turn":1}', 1798698264.4496317);
INSERT INTO retinue.event VALUES (40, 'verification_changed', 'bee71778ceb3ae3a', 'be24df6e9b08cbc3', NULL, NULL, 1798698264.453723);
INSERT INTO retinue.event VALUES (41, 'merge_stage_changed', 'bee71778ceb3ae3a', 'be24df6e9b08cbc3', NULL, NULL, 1798698264.466454);
INSERT INTO retinue.event VALUES (42, 'branch_changed', 'bee71778ceb3ae3a', 'be24df6e9b08cbc3', NULL, NULL, 1798698264.7018259);
INSERT INTO retinue.event VALUES (43, 'subagent_finished', 'bee71778ceb3ae3a', 'be24df6e9b08cbc3', NULL, '{"status":"completed","turn":1}', 1798698264.7970254);
INSERT INTO retinue.event VALUES (44, 'branch_changed', 'bee71778ceb3ae3a', 'bee71778ceb3ae3a', NULL, NULL, 1798698264.8093436);
INSERT INTO retinue.event VALUES (45, 'branch_changed', 'bee71778ceb3ae3a', 'be24df6e9b08cbc3', NULL, NULL, 1798698264.8095858);
INSERT INTO retinue.event VALUES (46, 'agent_claimed', 'bee71778ceb3ae3a', '0d8d851fd6f340b7', NULL, NULL, 1798698264.818384);
INSERT INTO retinue.event VALUES (47, 'entry_added', 'bee71778ceb3ae3a', '0d8d851fd6f340b7', NULL, NULL, 1798698264.8452644);
INSERT INTO retinue.event VALUES (48, 'branch_changed', 'bee71778ceb3ae3a', '0d8d851fd6f340b7', NULL, NULL, 1798698264.9132838);
INSERT INTO retinue.event VALUES (49, 'entry_added', 'bee71778ceb3ae3a', '0d8d851fd6f340b7', NULL, NULL, 1798698265.0200803);
INSERT INTO retinue.event VALUES (50, 'side_effect_begun', 'bee71778ceb3ae3a', '0d8d851fd6f340b7', NULL, '{"call_id":"call_4cdd6bab2bd2"}', 1798698265.0280275);
INSERT INTO retinue.event VALUES (51, 'entry_added', 'bee71778ceb3ae3a', '0d8d851fd6f340b7', NULL, NULL, 1798698265.0635705);
INSERT INTO retinue.event VALUES (52, 'entry_added', 'bee71778ceb3ae3a', '0d8d851fd6f340b7', NULL, NULL, 1798698265.2113338);
INSERT INTO retinue.event VALUES (53, 'branch_changed', 'bee71778ceb3ae3a', '0d8d851fd6f340b7', NULL, NULL, 1798698265.278005);
INSERT INTO retinue.event VALUES (54, 'merge_changed', 'bee71778ceb3ae3a', '0d8d851fd6f340b7', NULL, NULL, 1798698265.31193);
INSERT INTO retinue.event VALUES (55, 'merge_stage_changed', 'bee71778ceb3ae3a', '0d8d851fd6f340b7', NULL, NULL, 1798698265.3629968);
INSERT INTO retinue.event VALUES (56, 'launch_changed', 'bee71778ceb3ae3a', '0d8d851fd6f340b7', NULL, NULL, 1798698265.3647413);
INSERT INTO retinue.event VALUES (57, 'verification_changed', 'bee71778ceb3ae3a', '0d8d851fd6f340b7', NULL, NULL, 1798698265.3673499);
INSERT INTO retinue.event VALUES (58, 'agent_claimed', 'bee71778ceb3ae3a', '5cc6f18c0f5adc7e', NULL, NULL, 1798698265.3728487);
INSERT INTO retinue.event VALUES (59, 'entry_added', 'bee71778ceb3ae3a', '5cc6f18c0f5adc7e', NULL, NULL, 1798698265.3829231);
INSERT INTO retinue.event VALUES (60, 'entry_added', 'bee71778ceb3ae3a', '5cc6f18c0f5adc7e', NULL, NULL, 1798698265.497442);
INSERT INTO retinue.event VALUES (61, 'verification_changed', 'bee71778ceb3ae3a', '0d8d851fd6f340b7', NULL, NULL, 1798698265.5062935);
INSERT INTO retinue.event VALUES (62, 'entry_added', 'bee71778ceb3ae3a', '5cc6f18c0f5adc7e', NULL, NULL, 1798698265.5072753);
INSERT INTO retinue.event VALUES (63, 'subagent_finished', 'bee71778ceb3ae3a', '5cc6f18c0f5adc7e', NULL, '{"status":"completed","turn":1}', 1798698265.5531666);
INSERT INTO retinue.event VALUES (64, 'verification_changed', 'bee71778ceb3ae3a', '0d8d851fd6f340b7', NULL, NULL, 1798698265.5578458);
INSERT INTO retinue.event VALUES (65, 'merge_stage_changed', 'bee71778ceb3ae3a', '0d8d851fd6f340b7', NULL, NULL, 1798698265.573673);
INSERT INTO retinue.event VALUES (66, 'run_started', 'd85c2c014e30e9a2', 'd85c2c014e30e9a2', NULL, NULL, 1798698269.7767823);
INSERT INTO retinue.event VALUES (67, 'launch_changed', 'd85c2c014e30e9a2', 'd85c2c014e30e9a2', NULL, NULL, 1798698269.7914646);
INSERT INTO retinue.event VALUES (68, 'run_changed', 'd85c2c014e30e9a2', NULL, NULL, NULL, 1798698269.814894);
INSERT INTO retinue.event VALUES (69, 'engine_changed', 'bee71778ceb3ae3a', NULL, NULL, '{"stopped_at":1798698265.1151395,"agents":["0d8d851fd6f340b7"]}', 1798698269.930411);
INSERT INTO retinue.event VALUES (70, 'agent_queued', 'bee71778ceb3ae3a', '0d8d851fd6f340b7', NULL, NULL, 1798698271.4230468);
INSERT INTO retinue.event VALUES (71, 'engine_changed', NULL, NULL, NULL, NULL, 1798698271.4233778);
INSERT INTO retinue.event VALUES (72, 'run_changed', 'd85c2c014e30e9a2', NULL, NULL, NULL, 1798698271.5115948);
INSERT INTO retinue.event VALUES (73, 'agent_claimed', 'd85c2c014e30e9a2', '963c869952f94679', NULL, NULL, 1798698271.5395877);
INSERT INTO retinue.event VALUES (74, 'engine_changed', NULL, NULL, NULL, NULL, 1798698271.5887134);
INSERT INTO retinue.event VALUES (75, 'run_changed', 'd85c2c014e30e9a2', NULL, NULL, NULL, 1798698271.6827898);
INSERT INTO retinue.event VALUES (76, 'branch_changed', 'd85c2c014e30e9a2', '963c869952f94679', NULL, NULL, 1798698271.707488);
INSERT INTO retinue.event VALUES (77, 'entry_added', 'd85c2c014e30e9a2', '963c869952f94679', NULL, NULL, 1798698272.7903676);
INSERT INTO retinue.event VALUES (78, 'side_effect_begun', 'd85c2c014e30e9a2', '963c869952f94679', NULL, '{"call_id":"call_2140efe240ff"}', 1798698272.7986448);
INSERT INTO retinue.event VALUES (79, 'entry_added', 'd85c2c014e30e9a2', '963c869952f94679', NULL, NULL, 1798698272.8871663);
INSERT INTO retinue.event VALUES (80, 'entry_added', 'd85c2c014e30e9a2', '963c869952f94679', NULL, NULL, 1798698273.065073);
INSERT INTO retinue.event VALUES (81, 'merge_changed', 'd85c2c014e30e9a2', '963c869952f94679', NULL, NULL, 1798698273.235905);
INSERT INTO retinue.event VALUES (82, 'merge_stage_changed', 'd85c2c014e30e9a2', '963c869952f94679', NULL, NULL, 1798698273.3166506);
INSERT INTO retinue.event VALUES (83, 'launch_changed', 'd85c2c014e30e9a2', '963c869952f94679', NULL, NULL, 1798698273.321277);
INSERT INTO retinue.event VALUES (84, 'verification_changed', 'd85c2c014e30e9a2', '963c869952f94679', NULL, NULL, 1798698273.3247812);
INSERT INTO retinue.event VALUES (85, 'agent_claimed', 'd85c2c014e30e9a2', '792ac3de58098947', NULL, NULL, 1798698273.3326159);
INSERT INTO retinue.event VALUES (86, 'entry_added', 'd85c2c014e30e9a2', '792ac3de58098947', NULL, NULL, 1798698273.3651593);
INSERT INTO retinue.event VALUES (87, 'entry_added', 'd85c2c014e30e9a2', '792ac3de58098947', NULL, NULL, 1798698273.5236356);
INSERT INTO retinue.event VALUES (88, 'verification_changed', 'd85c2c014e30e9a2', '963c869952f94679', NULL, NULL, 1798698273.529392);
INSERT INTO retinue.event VALUES (89, 'entry_added', 'd85c2c014e30e9a2', '792ac3de58098947', NULL, NULL, 1798698273.5305848);
INSERT INTO retinue.event VALUES (90, 'subagent_finished', 'd85c2c014e30e9a2', '792ac3de58098947', NULL, '{"status":"completed","turn":1}', 1798698273.5927224);
INSERT INTO retinue.event VALUES (91, 'verification_changed', 'd85c2c014e30e9a2', '963c869952f94679', NULL, NULL, 1798698273.6002333);
INSERT INTO retinue.event VALUES (92, 'merge_stage_changed', 'd85c2c014e30e9a2', '963c869952f94679', NULL, NULL, 1798698273.6268904);
INSERT INTO retinue.event VALUES (93, 'branch_changed', 'd85c2c014e30e9a2', '963c869952f94679', NULL, NULL, 1798698273.8230274);
INSERT INTO retinue.event VALUES (94, 'subagent_finished', 'd85c2c014e30e9a2', '963c869952f94679', NULL, '{"status":"completed","turn":1}', 1798698273.932094);
INSERT INTO retinue.event VALUES (95, 'agent_queued', 'd85c2c014e30e9a2', 'd85c2c014e30e9a2', NULL, NULL, 1798698273.9453676);
INSERT INTO retinue.event VALUES (96, 'branch_changed', 'd85c2c014e30e9a2', 'd85c2c014e30e9a2', NULL, NULL, 1798698273.9495504);
INSERT INTO retinue.event VALUES (97, 'branch_changed', 'd85c2c014e30e9a2', '963c869952f94679', NULL, NULL, 1798698273.9499502);
INSERT INTO retinue.event VALUES (98, 'agent_claimed', 'd85c2c014e30e9a2', 'd85c2c014e30e9a2', NULL, NULL, 1798698273.958452);
INSERT INTO retinue.event VALUES (99, 'entry_added', 'd85c2c014e30e9a2', 'd85c2c014e30e9a2', NULL, NULL, 1798698273.9821098);
INSERT INTO retinue.event VALUES (100, 'launch_changed', 'd85c2c014e30e9a2', 'd85c2c014e30e9a2', NULL, NULL, 1798698274.1265016);
INSERT INTO retinue.event VALUES (101, 'entry_added', 'd85c2c014e30e9a2', 'd85c2c014e30e9a2', NULL, NULL, 1798698274.1300728);
INSERT INTO retinue.event VALUES (102, 'subagent_finished', 'd85c2c014e30e9a2', 'd85c2c014e30e9a2', NULL, '{"status":"completed","turn":1}', 1798698274.2324917);
INSERT INTO retinue.event VALUES (103, 'engine_changed', NULL, NULL, NULL, NULL, 1798698274.336501);






INSERT INTO retinue.fork VALUES ('d85c2c014e30e9a2', 'd85c2c014e30e9a2', 'be24df6e9b08cbc3', 5, 'bee71778ceb3ae3a', 2, '0386e7348f8e30b0f0c8f7e6d8a8b3eb115ce33c', false);



INSERT INTO retinue.history_entry VALUES (1, 'bee71778ceb3ae3a', 'prompt', '[{"type":"text","text":"Run the plan \"Paint the shed\".\n\nThe plan \"Paint the shed\" has the ID 5aab6aa1-e17c-437d-9077-11cc54036e96."}]', NULL, NULL, 1798698262.5340693, NULL);
INSERT INTO retinue.history_entry VALUES (2, 'be24df6e9b08cbc3', 'prompt', '[{"type":"text","text":"Your task is step T001 of a plan:\n\n- [ ] T001 Prime it @prime\n\nDo this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 5aab6aa1-e17c-437d-9077-11cc54036e96.\n\n# Steps that come later, and are not yours\n\n- T002 Paint it @paint\n\nTo create a file, call write_file."}]', NULL, NULL, 1798698263.216974, NULL);
INSERT INTO retinue.history_entry VALUES (3, 'be24df6e9b08cbc3', 'reply', '[{"type":"call","id":"call_106b9ecae581","name":"write_file","arguments":"{\"path\": \"primer\", \"content\": \"white\\n\"}","fault":"","native":{}}]', NULL, '{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":7202,"tokens":2104}}', 1798698263.8957403, '0386e7348f8e30b0f0c8f7e6d8a8b3eb115ce33c');
INSERT INTO retinue.history_entry VALUES (4, 'be24df6e9b08cbc3', 'result', '[{"type":"result","call_id":"call_106b9ecae581","status":"ok"},{"type":"text","text":"Created primer."}]', 'call_106b9ecae581', NULL, 1798698263.915444, NULL);
INSERT INTO retinue.history_entry VALUES (5, 'be24df6e9b08cbc3', 'reply', '[{"type":"text","text":"Primed."}]', NULL, '{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":7267,"tokens":2172}}', 1798698264.0381427, '1fc3cd7606f98495efb3d19fb6258b6c46b430d2');
INSERT INTO retinue.history_entry VALUES (6, '44c6bd78e3880e48', 'prompt', '[{"type":"text","text":"# The task\n\n```text\nYour task is step T001 of a plan:\n\n- [ ] T001 Prime it @prime\n\nDo this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 5aab6aa1-e17c-437d-9077-11cc54036e96.\n```\n\n# The diff\n\n```text\ndiff --git a/primer b/primer\nnew file mode 100644\n--- /dev/null\n+++ b/primer\n@@ -0,0 +1 @@\n+white\n```\n\n# The commands that it ran\n\nIt ran none.\n\n# Its final message, which is a claim\n\n```text\nPrimed.\n```"}]', NULL, NULL, 1798698264.2591863, NULL);
INSERT INTO retinue.history_entry VALUES (7, '44c6bd78e3880e48', 'reply', '[{"type":"call","id":"call_fe6b7e5b1ed2","name":"verdict","arguments":"{\"accept\": true}","fault":"","native":{}}]', NULL, '{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":4432,"tokens":1277}}', 1798698264.3744845, NULL);
INSERT INTO retinue.history_entry VALUES (8, '44c6bd78e3880e48', 'result', '[{"type":"result","call_id":"call_fe6b7e5b1ed2","status":"ok"},{"type":"text","text":"Your verdict was recorded."}]', 'call_fe6b7e5b1ed2', NULL, 1798698264.393131, NULL);
INSERT INTO retinue.history_entry VALUES (9, '0d8d851fd6f340b7', 'prompt', '[{"type":"text","text":"Your task is step T002 of a plan:\n\n- [ ] T002 Paint it @paint\n\nDo this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 5aab6aa1-e17c-437d-9077-11cc54036e96.\n\n# Earlier steps, and the files that they changed\n\n- T001 Prime it @prime \u2192 primer\n\nFor a step''s report or changes, give its ID to read_result or read_diff.\n\n# Results of the work that came before yours\n\n## T001 Prime it @prime (ID be24df6e9b08cbc3): completed\nPrimed.\n\nTo create a file, call write_file."}]', NULL, NULL, 1798698264.845468, NULL);
INSERT INTO retinue.history_entry VALUES (10, '0d8d851fd6f340b7', 'reply', '[{"type":"call","id":"call_4cdd6bab2bd2","name":"write_file","arguments":"{\"path\": \"paint\", \"content\": \"green\\n\"}","fault":"","native":{}}]', NULL, '{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":7403,"tokens":2157}}', 1798698265.0204895, '33bb25bff5f63f3633b0403d7adb88b84c61a6bb');
INSERT INTO retinue.history_entry VALUES (11, '0d8d851fd6f340b7', 'result', '[{"type":"result","call_id":"call_4cdd6bab2bd2","status":"ok"},{"type":"text","text":"Created paint."}]', 'call_4cdd6bab2bd2', NULL, 1798698265.0646424, NULL);
INSERT INTO retinue.history_entry VALUES (12, '0d8d851fd6f340b7', 'reply', '[{"type":"text","text":"Painted."}]', NULL, '{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":7466,"tokens":2224}}', 1798698265.2116637, '6d0e6c2803c9ce3764ba3412fb48ae1d281923f9');
INSERT INTO retinue.history_entry VALUES (13, '5cc6f18c0f5adc7e', 'prompt', '[{"type":"text","text":"# The task\n\n```text\nYour task is step T002 of a plan:\n\n- [ ] T002 Paint it @paint\n\nDo this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 5aab6aa1-e17c-437d-9077-11cc54036e96.\n```\n\n# The diff\n\n```text\ndiff --git a/paint b/paint\nnew file mode 100644\n--- /dev/null\n+++ b/paint\n@@ -0,0 +1 @@\n+green\n```\n\n# The commands that it ran\n\nIt ran none.\n\n# Its final message, which is a claim\n\n```text\nPainted.\n```"}]', NULL, NULL, 1798698265.3831296, NULL);
INSERT INTO retinue.history_entry VALUES (14, '5cc6f18c0f5adc7e', 'reply', '[{"type":"call","id":"call_5f8676e4d7a5","name":"verdict","arguments":"{\"accept\": true}","fault":"","native":{}}]', NULL, '{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":4430,"tokens":1276}}', 1798698265.497653, NULL);
INSERT INTO retinue.history_entry VALUES (15, '5cc6f18c0f5adc7e', 'result', '[{"type":"result","call_id":"call_5f8676e4d7a5","status":"ok"},{"type":"text","text":"Your verdict was recorded."}]', 'call_5f8676e4d7a5', NULL, 1798698265.5074408, NULL);
INSERT INTO retinue.history_entry VALUES (16, '963c869952f94679', 'prompt', '[{"type":"text","text":"Your task is step T001 of a plan:\n\n- [ ] T001 Prime it @prime\n\nDo this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 5aab6aa1-e17c-437d-9077-11cc54036e96.\n\n# Steps that come later, and are not yours\n\n- T002 Paint it @paint\n\nTo create a file, call write_file."}]', NULL, NULL, 1798698269.8002374, NULL);
INSERT INTO retinue.history_entry VALUES (17, '963c869952f94679', 'reply', '[{"type":"call","id":"call_106b9ecae581","name":"write_file","arguments":"{\"path\": \"primer\", \"content\": \"white\\n\"}","fault":"","native":{}}]', NULL, '{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":7202,"tokens":2104}}', 1798698269.8009918, '0386e7348f8e30b0f0c8f7e6d8a8b3eb115ce33c');
INSERT INTO retinue.history_entry VALUES (18, '963c869952f94679', 'result', '[{"type":"result","call_id":"call_106b9ecae581","status":"ok"},{"type":"text","text":"Created primer."}]', 'call_106b9ecae581', NULL, 1798698269.801849, NULL);
INSERT INTO retinue.history_entry VALUES (19, '963c869952f94679', 'reply', '[{"type":"text","text":"Primed."}]', NULL, '{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":7267,"tokens":2172}}', 1798698269.8022919, '1fc3cd7606f98495efb3d19fb6258b6c46b430d2');
INSERT INTO retinue.history_entry VALUES (20, '963c869952f94679', 'notice', '[{"type":"text","text":"The person has forked this conversation here. Your files are as they were at this point, in another worktree, so any absolute path above is out of date. Nothing that you started is still running, and the IDs of other agents above are no longer valid."}]', NULL, '{"detail":{"cause":"forked","source":"be24df6e9b08cbc3"}}', 1798698269.8027048, NULL);
INSERT INTO retinue.history_entry VALUES (21, '963c869952f94679', 'message', '[{"type":"text","text":"In grey."}]', NULL, NULL, 1798698269.8030927, NULL);
INSERT INTO retinue.history_entry VALUES (22, '963c869952f94679', 'reply', '[{"type":"call","id":"call_2140efe240ff","name":"write_file","arguments":"{\"path\": \"primer\", \"content\": \"grey\\n\"}","fault":"","native":{}}]', NULL, '{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":7532,"tokens":2255}}', 1798698272.7907257, '1fc3cd7606f98495efb3d19fb6258b6c46b430d2');
INSERT INTO retinue.history_entry VALUES (23, '963c869952f94679', 'result', '[{"type":"result","call_id":"call_2140efe240ff","status":"ok"},{"type":"text","text":"Overwrote primer."}]', 'call_2140efe240ff', NULL, 1798698272.887585, NULL);
INSERT INTO retinue.history_entry VALUES (24, '963c869952f94679', 'reply', '[{"type":"text","text":"Primed in grey."}]', NULL, '{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":7598,"tokens":2323}}', 1798698273.0657322, 'b3f29df842f5155c639078a32bd105087cbf6230');
INSERT INTO retinue.history_entry VALUES (25, '792ac3de58098947', 'prompt', '[{"type":"text","text":"# The task\n\n```text\nYour task is step T001 of a plan:\n\n- [ ] T001 Prime it @prime\n\nDo this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 5aab6aa1-e17c-437d-9077-11cc54036e96.\n```\n\n# What a person told the agent since\n\n```text\nIn grey.\n```\n\n# The diff\n\n```text\ndiff --git a/primer b/primer\nnew file mode 100644\n--- /dev/null\n+++ b/primer\n@@ -0,0 +1 @@\n+grey\n```\n\n# The commands that it ran\n\nIt ran none.\n\n# Its final message, which is a claim\n\n```text\nPrimed in grey.\n```"}]', NULL, NULL, 1798698273.367355, NULL);
INSERT INTO retinue.history_entry VALUES (26, '792ac3de58098947', 'reply', '[{"type":"call","id":"call_239101025d10","name":"verdict","arguments":"{\"accept\": true}","fault":"","native":{}}]', NULL, '{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":4499,"tokens":1295}}', 1798698273.5239727, NULL);
INSERT INTO retinue.history_entry VALUES (27, '792ac3de58098947', 'result', '[{"type":"result","call_id":"call_239101025d10","status":"ok"},{"type":"text","text":"Your verdict was recorded."}]', 'call_239101025d10', NULL, 1798698273.530796, NULL);
INSERT INTO retinue.history_entry VALUES (28, 'd85c2c014e30e9a2', 'prompt', '[{"type":"text","text":"Run a fork of \u201cT001 Prime it @prime\u201d, from the run \u201cPaint the shed\u201d."}]', NULL, NULL, 1798698273.9823093, NULL);
INSERT INTO retinue.history_entry VALUES (29, 'd85c2c014e30e9a2', 'notice', '[{"type":"text","text":"Retinue ran the plan''s steps itself. Do not repeat those that completed.\n\n## T001 Prime it @prime (ID 963c869952f94679): completed\nPrimed in grey."}]', NULL, '{"detail":{"launch":"8f2084e7fe61b68d","result":"The step completed. 1 verified."}}', 1798698274.1302726, NULL);



INSERT INTO retinue.launch VALUES ('023158906dcb2313', 'd85c2c014e30e9a2', '963c869952f94679', NULL, NULL, 'settled', '[]', false, NULL, true, '{}', 1798698273.3197215, 'verify', 1, false, NULL, NULL, NULL, NULL, '[]', false);
INSERT INTO retinue.launch VALUES ('4a56ba92d9fc6501', 'bee71778ceb3ae3a', 'bee71778ceb3ae3a', NULL, '5aab6aa1-e17c-437d-9077-11cc54036e96', 'running', NULL, false, NULL, false, '{"5aab6aa1-e17c-437d-9077-11cc54036e96":{"version":1,"outcome":"published","at":1798698262.996634,"seconds":0.16392183303833008,"error":null}}', 1798698260.736981, 'plan', 1, false, '{"version":1,"ordering":{"parallel":false,"proposed":[],"added":[],"removed":[]},"awaits_proposal":false,"gain":null}', 1, NULL, NULL, '[]', false);
INSERT INTO retinue.launch VALUES ('485d85784a2c54da', 'bee71778ceb3ae3a', 'be24df6e9b08cbc3', NULL, NULL, 'settled', '[]', false, NULL, true, '{}', 1798698264.2412624, 'verify', 1, false, NULL, NULL, NULL, NULL, '[]', false);
INSERT INTO retinue.launch VALUES ('8da7cf99c075667e', 'bee71778ceb3ae3a', '0d8d851fd6f340b7', NULL, NULL, 'settled', '[]', false, NULL, true, '{}', 1798698265.3635907, 'verify', 1, false, NULL, NULL, NULL, NULL, '[]', false);
INSERT INTO retinue.launch VALUES ('8f2084e7fe61b68d', 'd85c2c014e30e9a2', 'd85c2c014e30e9a2', NULL, NULL, 'settled', NULL, false, NULL, true, '{}', 1798698269.7891135, 'plan', 1, false, NULL, NULL, NULL, NULL, '[]', false);






INSERT INTO retinue.merge_request VALUES (1, 'bee71778ceb3ae3a', 'be24df6e9b08cbc3', 1, 'bee71778ceb3ae3a', 'refs/heads/retinue/paint-the-shed', 'merged', false, NULL, NULL, NULL, '6065651f9c5be307af3629abc12f6670eed591e1', '0386e7348f8e30b0f0c8f7e6d8a8b3eb115ce33c', '33bb25bff5f63f3633b0403d7adb88b84c61a6bb', NULL, NULL, '33bb25bff5f63f3633b0403d7adb88b84c61a6bb', true, 1);
INSERT INTO retinue.merge_request VALUES (2, 'bee71778ceb3ae3a', '0d8d851fd6f340b7', 1, 'bee71778ceb3ae3a', 'refs/heads/retinue/paint-the-shed', 'queued', false, NULL, NULL, 'Painted.', '', '', '', NULL, NULL, '', false, 0);
INSERT INTO retinue.merge_request VALUES (3, 'd85c2c014e30e9a2', '963c869952f94679', 1, 'd85c2c014e30e9a2', 'refs/heads/retinue/in-grey', 'merged', false, NULL, NULL, NULL, 'b3f29df842f5155c639078a32bd105087cbf6230', '0386e7348f8e30b0f0c8f7e6d8a8b3eb115ce33c', '68010275099a0fc4b69916514b4fac4f03664126', NULL, NULL, '68010275099a0fc4b69916514b4fac4f03664126', true, 1);






INSERT INTO retinue.plan VALUES ('5aab6aa1-e17c-437d-9077-11cc54036e96', 'bee71778ceb3ae3a', '/FOLDER/shed', '/FOLDER/shed/tasks.md', 'Paint the shed', 1, '{}', 'the cluster''s database', true, NULL, NULL, 0.15762948989868164, 1798698260.64054, 1798698260.646455, 'laptop-000000', NULL);



INSERT INTO retinue.plan_version VALUES ('808bcfd9-2936-4399-bbf5-1d23657075ea', '5aab6aa1-e17c-437d-9077-11cc54036e96', 1, 'Paint the shed', 'tester', 1798698260.64054, true, '# Paint the shed

- [ ] T001 Prime it @prime
- [ ] T002 Paint it @paint
');












INSERT INTO retinue.receipt VALUES ('9b97ab8c92682ea9', 1, 1798698263.255036);
INSERT INTO retinue.receipt VALUES ('ab4bbb88f6c8da71', 2, 1798698273.734756);
INSERT INTO retinue.receipt VALUES ('1de9b83ab3f184dc', 2, 1798698274.31572);
INSERT INTO retinue.receipt VALUES ('6d6606bb6ef799e3', 58, 1798698274.333014);
INSERT INTO retinue.receipt VALUES ('8281a63e767ecf99', 2, 1798698264.892071);
INSERT INTO retinue.receipt VALUES ('f98525903245ee16', 3, 1798698265.661027);
INSERT INTO retinue.receipt VALUES ('aafb575281c65097', 100, 1798698265.747796);



INSERT INTO retinue.retinue_drive_v1 VALUES ('808bcfd9-2936-4399-bbf5-1d23657075ea', '5aab6aa1-e17c-437d-9077-11cc54036e96', 'Paint the shed', 'tester', 1798698260.64054, '# Paint the shed

- [ ] T001 Prime it @prime
- [ ] T002 Paint it @paint
');



INSERT INTO retinue.run VALUES ('d85c2c014e30e9a2', 5873, 15, 0, NULL, '/FOLDER/shed', '{"values":{"model":"compatible:scripted","base_url":"http://127.0.0.1:1/v1","context_window":null,"effort":null,"max_reply_tokens":null,"max_depth":3,"max_agents":200,"max_tokens":20000000,"max_cost":20.0,"prices":null,"agent_timeout":3600.0,"idle_timeout":300.0,"publish_timeout":30.0,"check":"[ ! -e paint -o -z \"$CHECKING\" ] || { touch \"$CHECKING\"; sleep 60; }","check_at":"merge","setup":null,"copy":null,"verify":"steps","verify_model":null,"escalate_model":null,"order":"written","sandbox":false,"readable":null,"unreadable":null,"hosts":null,"command_memory":null,"remote":null},"file":{},"given":["base_url","check","database","model","sandbox"],"addresses":{"compatible":"http://127.0.0.1:1/v1"}}', '/usr/bin:/bin', '', false, false, true, false, '[]', 'd85c2c014e30e9a2', true, 'd30e011e0a7f27be', NULL, NULL, 3, 0, 1798698273.333418, 1798698269.7719822, '[]', false, '[]', NULL, 0);
INSERT INTO retinue.run VALUES ('bee71778ceb3ae3a', 11210, 30, 0, NULL, '/FOLDER/shed', '{"values":{"model":"compatible:scripted","base_url":"http://127.0.0.1:1/v1","context_window":null,"effort":null,"max_reply_tokens":null,"max_depth":3,"max_agents":200,"max_tokens":20000000,"max_cost":20.0,"prices":null,"agent_timeout":3600.0,"idle_timeout":300.0,"publish_timeout":30.0,"check":"[ ! -e paint -o -z \"$CHECKING\" ] || { touch \"$CHECKING\"; sleep 60; }","check_at":"merge","setup":null,"copy":null,"verify":"steps","verify_model":null,"escalate_model":null,"order":"written","sandbox":false,"readable":null,"unreadable":null,"hosts":null,"command_memory":null,"remote":null},"file":{},"given":["base_url","check","database","model","sandbox"],"addresses":{"compatible":"http://127.0.0.1:1/v1"}}', '/usr/bin:/bin', '', false, false, true, false, '[]', 'bee71778ceb3ae3a', true, '8e0eca63119edf1e', NULL, NULL, 5, 0, 1798698265.3730712, 1798698260.7109709, '[]', false, '[]', NULL, 0);



INSERT INTO retinue.run_commit VALUES (1, 'bee71778ceb3ae3a', '6065651f9c5be307af3629abc12f6670eed591e1');
INSERT INTO retinue.run_commit VALUES (2, 'bee71778ceb3ae3a', '6d0e6c2803c9ce3764ba3412fb48ae1d281923f9');
INSERT INTO retinue.run_commit VALUES (3, 'd85c2c014e30e9a2', '1fc3cd7606f98495efb3d19fb6258b6c46b430d2');
INSERT INTO retinue.run_commit VALUES (4, 'd85c2c014e30e9a2', 'b3f29df842f5155c639078a32bd105087cbf6230');






INSERT INTO retinue.schema_migration VALUES (1, '0001_first_tables', '2026-12-31 06:24:20.047496');
INSERT INTO retinue.schema_migration VALUES (2, '0002_several_machines', '2026-12-31 06:24:20.088169');
INSERT INTO retinue.schema_migration VALUES (3, '0003_safe_by_default', '2026-12-31 06:24:20.142333');
INSERT INTO retinue.schema_migration VALUES (4, '0004_turns_and_merge_queue', '2026-12-31 06:24:20.340088');
INSERT INTO retinue.schema_migration VALUES (5, '0005_steering_and_context', '2026-12-31 06:24:20.37134');



INSERT INTO retinue.tree VALUES ('96a9f58b13ca4e4a', 'bee71778ceb3ae3a', NULL, NULL, false, NULL, 1798698274.330004, 'laptop-000000', 1798698265.5459158, NULL, false);
INSERT INTO retinue.tree VALUES ('e2c81eb4ae33992a', 'd85c2c014e30e9a2', NULL, '68010275099a0fc4b69916514b4fac4f03664126', false, NULL, 1798698274.2975938, 'laptop-000000', 1798698274.1071393, '68010275099a0fc4b69916514b4fac4f03664126', false);



INSERT INTO retinue.turn VALUES (1, 'bee71778ceb3ae3a', '44c6bd78e3880e48', 1, 6, 8, 'completed', 'Accepted.', NULL, NULL, 1798698264.2537432, 1798698264.4484475, 0.05698719899919524, 1277, 5, 0, NULL);
INSERT INTO retinue.turn VALUES (2, 'bee71778ceb3ae3a', 'be24df6e9b08cbc3', 1, 2, 5, 'completed', 'Primed.', NULL, '33bb25bff5f63f3633b0403d7adb88b84c61a6bb', 1798698263.207538, 1798698264.7937672, 0.14951807600027678, 4276, 10, 0, NULL);
INSERT INTO retinue.turn VALUES (3, 'bee71778ceb3ae3a', '5cc6f18c0f5adc7e', 1, 13, 15, 'completed', 'Accepted.', NULL, NULL, 1798698265.3722687, 1798698265.5519567, 0.05798262500047713, 1276, 5, 0, NULL);
INSERT INTO retinue.turn VALUES (4, 'd85c2c014e30e9a2', '792ac3de58098947', 1, 25, 27, 'completed', 'Accepted.', NULL, NULL, 1798698273.3318868, 1798698273.5881605, 0.06479852599932201, 1295, 5, 0, NULL);
INSERT INTO retinue.turn VALUES (5, 'd85c2c014e30e9a2', '963c869952f94679', 1, 16, 24, 'completed', 'Primed in grey.', NULL, '68010275099a0fc4b69916514b4fac4f03664126', 1798698271.538921, 1798698273.927879, 0.3519545709996237, 4578, 10, 0, NULL);
INSERT INTO retinue.turn VALUES (6, 'd85c2c014e30e9a2', 'd85c2c014e30e9a2', 1, 28, 29, 'completed', 'The step completed. 1 verified.', NULL, NULL, 1798698273.9562845, 1798698274.231763, 0, 0, 0, 0, NULL);






INSERT INTO retinue.verification VALUES (1, 'bee71778ceb3ae3a', 'be24df6e9b08cbc3', 1, 5, 'Primed.', '44c6bd78e3880e48', '0386e7348f8e30b0f0c8f7e6d8a8b3eb115ce33c', '6065651f9c5be307af3629abc12f6670eed591e1', 'verified', '[{"path":"primer","added":1,"removed":0}]', '[]', '[]', NULL, 1798698264.2445855);
INSERT INTO retinue.verification VALUES (2, 'bee71778ceb3ae3a', '0d8d851fd6f340b7', 1, 12, 'Painted.', '5cc6f18c0f5adc7e', '33bb25bff5f63f3633b0403d7adb88b84c61a6bb', '6d0e6c2803c9ce3764ba3412fb48ae1d281923f9', 'verified', '[{"path":"paint","added":1,"removed":0}]', '[]', '[]', NULL, 1798698265.3668768);
INSERT INTO retinue.verification VALUES (3, 'd85c2c014e30e9a2', '963c869952f94679', 1, 24, 'Primed in grey.', '792ac3de58098947', '0386e7348f8e30b0f0c8f7e6d8a8b3eb115ce33c', 'b3f29df842f5155c639078a32bd105087cbf6230', 'verified', '[{"path":"primer","added":1,"removed":0}]', '[]', '[]', NULL, 1798698273.32413);









SELECT pg_catalog.setval('retinue.access_grant_id_seq', 1, false);



SELECT pg_catalog.setval('retinue.access_id_seq', 1, false);



SELECT pg_catalog.setval('retinue.application_id_seq', 1, false);



SELECT pg_catalog.setval('retinue.approved_server_id_seq', 1, false);



SELECT pg_catalog.setval('retinue.check_run_id_seq', 3, true);



SELECT pg_catalog.setval('retinue.command_run_id_seq', 3, true);



SELECT pg_catalog.setval('retinue.comment_id_seq', 1, false);



SELECT pg_catalog.setval('retinue.dependency_id_seq', 1, true);



SELECT pg_catalog.setval('retinue.event_id_seq', 103, true);



SELECT pg_catalog.setval('retinue.history_entry_id_seq', 29, true);



SELECT pg_catalog.setval('retinue.merge_request_id_seq', 3, true);



SELECT pg_catalog.setval('retinue.message_id_seq', 1, false);



SELECT pg_catalog.setval('retinue.pull_request_id_seq', 1, false);



SELECT pg_catalog.setval('retinue.run_commit_id_seq', 4, true);



SELECT pg_catalog.setval('retinue.run_note_id_seq', 1, false);



SELECT pg_catalog.setval('retinue.schema_migration_id_seq', 5, true);



SELECT pg_catalog.setval('retinue.turn_id_seq', 6, true);



SELECT pg_catalog.setval('retinue.undo_id_seq', 1, false);



SELECT pg_catalog.setval('retinue.verification_id_seq', 3, true);



SELECT pg_catalog.setval('retinue.viewed_file_id_seq', 1, false);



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



ALTER TABLE ONLY retinue.viewed_file
    ADD CONSTRAINT viewed_file_pkey PRIMARY KEY (id);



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



CREATE INDEX viewed_file_run_id ON retinue.viewed_file USING btree (run_id);



CREATE INDEX wait_awaited_id ON retinue.wait USING btree (awaited_id);



CREATE INDEX wait_run_id ON retinue.wait USING btree (run_id);




