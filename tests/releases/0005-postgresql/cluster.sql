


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









INSERT INTO retinue.agent VALUES ('9e1c96beb4073a7f', 8703, 20, 0, NULL, '9e1c96beb4073a7f', 0, NULL, NULL, 0, '@root choose a colour', 'orchestrator', '["read_file","list_files","search","fetch_url","read_plans","read_result","read_diff","ask_user","give_up","create_plan","edit_plan","write_file","edit_file","shell","run_agents","delegate_subagent","wait_for","message_agent"]', NULL, '@root choose a colour', NULL, NULL, 'completed', 2, 1, 0, 0, '[]', NULL, 0, 0.5398043349996442, 'laptop-000000', NULL, NULL, NULL, NULL, '[]', '[]', 'Chosen.', NULL, 1798698213.148951, 1798698214.8666022, 1798698218.8379405, 'laptop-000000', NULL, false, '[]', NULL, NULL, 0.2541749410011107, NULL, false, false, false, 1, '[]', NULL, 0);
INSERT INTO retinue.agent VALUES ('5081c899e4c42806', 1179, 5, 0, NULL, '9e1c96beb4073a7f', 4, 'd1d607193ccb1c2e', 'd6ed5a1e2aeb4eeb', 2, 'Verify writer', 'verifier', '["read_file","list_files","search","read_diff","read_result","read_plans","shell","verdict"]', NULL, '# The task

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
```', NULL, NULL, 'completed', 1, 1, 0, -100000, '[]', NULL, 0, 0, 'laptop-000000', NULL, NULL, NULL, NULL, '[]', '[]', 'Accepted.', NULL, 1798698217.5099542, 1798698217.5378568, 1798698217.799616, NULL, NULL, false, '[]', 'd1d607193ccb1c2e', NULL, 0.006190357999912521, NULL, false, false, false, 1, '[]', NULL, 0);
INSERT INTO retinue.agent VALUES ('a14018b88bd6d6fd', 1993, 5, 0, NULL, '9e1c96beb4073a7f', 3, '9e1c96beb4073a7f', 'c20489fe6d045b6b', 1, 'quitter', 'worker', '["read_file","list_files","search","fetch_url","read_plans","read_result","read_diff","ask_user","give_up","create_plan","edit_plan","write_file","edit_file","shell","run_agents","delegate_subagent","wait_for","message_agent"]', NULL, '@quitter', NULL, NULL, 'failed', 1, 1, 0, 0, '[]', NULL, 0, 0.07147578600051929, 'laptop-000000', NULL, NULL, '7725c710b5d8325cfc20b5ef8b396dbad25e0da4', NULL, '[]', '[]', NULL, 'There is no ladder.', 1798698216.7063718, 1798698218.056649, 1798698218.2922487, NULL, NULL, false, '[]', NULL, NULL, 0.01764511700002913, NULL, false, false, false, 1, '[]', NULL, 0);
INSERT INTO retinue.agent VALUES ('d41f2ab0a375c29e', 1808, 10, 0, NULL, '9e1c96beb4073a7f', 1, '9e1c96beb4073a7f', 'c20489fe6d045b6b', 1, 'reader', 'explorer', '["read_file","list_files","search","fetch_url","read_plans","read_result","read_diff","ask_user","give_up"]', NULL, '@reader ce508d9b-d398-4775-a580-5544910e71d7', NULL, NULL, 'completed', 1, 1, 0, 0, '[]', NULL, 0, 0.09306068100067932, 'laptop-000000', NULL, NULL, NULL, NULL, '[]', '[]', 'reader done', NULL, 1798698216.7063718, 1798698216.7688026, 1798698216.9921787, NULL, NULL, false, '[]', NULL, NULL, 0.031372437999380054, NULL, false, false, false, 1, '[]', NULL, 0);
INSERT INTO retinue.agent VALUES ('d1d607193ccb1c2e', 4004, 10, 0, NULL, '9e1c96beb4073a7f', 2, '9e1c96beb4073a7f', 'c20489fe6d045b6b', 1, 'writer', 'worker', '["read_file","list_files","search","fetch_url","read_plans","read_result","read_diff","ask_user","give_up","create_plan","edit_plan","write_file","edit_file","shell","run_agents","delegate_subagent","wait_for","message_agent"]', NULL, '@writer', NULL, NULL, 'completed', 6, 1, 0, -1, '[]', NULL, 0, 0.05969311300032132, 'laptop-000000', NULL, NULL, NULL, NULL, '[]', '[]', 'writer done', NULL, 1798698216.7063718, 1798698216.760899, 1798698218.0201728, NULL, NULL, false, '[]', NULL, NULL, 0.012332555000284628, NULL, false, false, false, 1, '[]', NULL, 0);
INSERT INTO retinue.agent VALUES ('fa5210ac83bca8a5', 0, 0, 0, NULL, 'fa5210ac83bca8a5', 0, NULL, NULL, 0, 'Paint the shed', 'orchestrator', '["read_file","list_files","search","fetch_url","read_plans","read_result","read_diff","ask_user","give_up","create_plan","edit_plan","write_file","edit_file","shell","run_agents","delegate_subagent","wait_for","message_agent"]', NULL, 'Run the plan "Paint the shed".

The plan "Paint the shed" has the ID 7724d774-d05e-496e-a866-61570854c008.', NULL, NULL, 'waiting', 1, 1, 0, 0, '[]', NULL, 0, 0, 'laptop-000000', NULL, NULL, NULL, NULL, '[]', '[]', NULL, NULL, 1798698221.9164724, 1798698223.9982836, NULL, 'laptop-000000', NULL, false, '[]', NULL, NULL, 0, NULL, false, false, false, 1, '[]', NULL, 0);
INSERT INTO retinue.agent VALUES ('9d03818d8ba834ed', 4222, 10, 0, NULL, 'fa5210ac83bca8a5', 1, 'fa5210ac83bca8a5', 'f241e6b2b04ff552', 1, 'T001 Sand it @sand', 'worker', '["read_file","list_files","search","fetch_url","read_plans","read_result","read_diff","ask_user","give_up","create_plan","edit_plan","write_file","edit_file","shell","run_agents","delegate_subagent","wait_for","message_agent"]', NULL, 'Your task is step T001 of a plan:

- [ ] T001 Sand it @sand

Do this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 7724d774-d05e-496e-a866-61570854c008.', 'T001', 'e50bfcf7cc9de99ac7efe89d', 'completed', 6, 1, 0, -2, '[]', NULL, 0, 0.20565987899954052, 'laptop-000000', NULL, NULL, NULL, NULL, '[]', '[]', 'sand done', NULL, 1798698224.6372411, 1798698224.6856842, 1798698226.487155, 'laptop-000000', NULL, false, '[]', NULL, '- [ ] T001 Sand it @sand', 0.1222375719999036, NULL, false, false, false, 1, '[]', NULL, 0);
INSERT INTO retinue.agent VALUES ('303dac95be8038e2', 0, 0, 0, NULL, 'fa5210ac83bca8a5', 4, 'fa5210ac83bca8a5', 'f241e6b2b04ff552', 1, 'T004 Look it over @look', 'worker', '["read_file","list_files","search","fetch_url","read_plans","read_result","read_diff","ask_user","give_up","create_plan","edit_plan","write_file","edit_file","shell","run_agents","delegate_subagent","wait_for","message_agent"]', NULL, 'Your task is step T004 of a plan:

- [ ] T004 Look it over @look

Do this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 7724d774-d05e-496e-a866-61570854c008.', 'T004', 'c793d1fc39cb8fbceeee5a37', 'pending', 0, 1, 2, 0, '[]', NULL, 0, 0, NULL, NULL, NULL, NULL, NULL, '[]', '[]', NULL, NULL, 1798698224.6372411, NULL, NULL, NULL, NULL, false, '[]', NULL, '- [ ] T004 Look it over @look', 0, NULL, false, false, false, 1, '[]', NULL, 0);
INSERT INTO retinue.agent VALUES ('ee7e1887c53cd430', 1239, 5, 0, NULL, 'fa5210ac83bca8a5', 5, '9d03818d8ba834ed', '57d812319eff6e4c', 2, 'Verify T001 Sand it @sand', 'verifier', '["read_file","list_files","search","read_diff","read_result","read_plans","shell","verdict"]', NULL, '# The task

```text
Your task is step T001 of a plan:

- [ ] T001 Sand it @sand

Do this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 7724d774-d05e-496e-a866-61570854c008.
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
```', NULL, NULL, 'completed', 1, 1, 0, -100000, '[]', NULL, 0, 0, 'laptop-000000', NULL, NULL, NULL, NULL, '[]', '[]', 'Accepted.', NULL, 1798698226.0089157, 1798698226.0364587, 1798698226.341378, 'laptop-000000', NULL, false, '[]', '9d03818d8ba834ed', NULL, 0.008923804000005475, NULL, false, false, false, 1, '[]', NULL, 0);
INSERT INTO retinue.agent VALUES ('342b6d7f58f4aa9c', 2187, 5, 0, NULL, 'fa5210ac83bca8a5', 2, 'fa5210ac83bca8a5', 'f241e6b2b04ff552', 1, 'T002 Paint the door @door', 'worker', '["read_file","list_files","search","fetch_url","read_plans","read_result","read_diff","ask_user","give_up","create_plan","edit_plan","write_file","edit_file","shell","run_agents","delegate_subagent","wait_for","message_agent"]', NULL, 'Your task is step T002 of a plan:

- [ ] T002 [P] Paint the door @door

Do this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 7724d774-d05e-496e-a866-61570854c008.', 'T002', '57555c2a5829ec13328a08da', 'running', 1, 1, 0, -1, '["call_7e1760c4a822"]', 'call_7e1760c4a822', 0, 0, 'laptop-000000', NULL, NULL, '248597ac43ac8febcc74996570916a51c42bdf12', NULL, '[]', '[]', NULL, NULL, 1798698224.6372411, 1798698226.5369835, NULL, 'laptop-000000', NULL, false, '[]', NULL, '- [ ] T002 [P] Paint the door @door', 0.007007069000792399, NULL, false, false, false, 1, '[]', NULL, 0);
INSERT INTO retinue.agent VALUES ('8de6b552a784afa3', 2187, 5, 0, NULL, 'fa5210ac83bca8a5', 3, 'fa5210ac83bca8a5', 'f241e6b2b04ff552', 1, 'T003 Paint the walls, façade first @walls', 'worker', '["read_file","list_files","search","fetch_url","read_plans","read_result","read_diff","ask_user","give_up","create_plan","edit_plan","write_file","edit_file","shell","run_agents","delegate_subagent","wait_for","message_agent"]', NULL, 'Your task is step T003 of a plan:

- [ ] T003 [P] Paint the walls, façade first @walls

Do this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 7724d774-d05e-496e-a866-61570854c008.', 'T003', 'ad7f0be652f730e30c72fac5', 'running', 1, 1, 0, -1, '[]', NULL, 0, 0, 'laptop-000000', NULL, NULL, '248597ac43ac8febcc74996570916a51c42bdf12', NULL, '[]', '[]', NULL, NULL, 1798698224.6372411, 1798698226.5441844, NULL, 'laptop-000000', NULL, false, '[]', NULL, '- [ ] T003 [P] Paint the walls, façade first @walls', 0.0085360960001708, NULL, false, false, false, 1, '[]', NULL, 0);












INSERT INTO retinue.branch VALUES ('9e1c96beb4073a7f', '{"top":"/FOLDER/shed","git_dir":"/FOLDER/shed/.git","prefix":"","checkout_git_dir":"/FOLDER/shed/.git"}', 'retinue/root-choose-a-colour', '63572a43d435005c35b90fe428cbd75c5a64b6d1', '63572a43d435005c35b90fe428cbd75c5a64b6d1', '63572a43d435005c35b90fe428cbd75c5a64b6d1', false, 'laptop-000000', NULL, '[["63572a43d435005c35b90fe428cbd75c5a64b6d1",null]]', '[]');
INSERT INTO retinue.branch VALUES ('fa5210ac83bca8a5', '{"top":"/FOLDER/shed","git_dir":"/FOLDER/shed/.git","prefix":"","checkout_git_dir":"/FOLDER/shed/.git"}', 'retinue/paint-the-shed', '63572a43d435005c35b90fe428cbd75c5a64b6d1', '63572a43d435005c35b90fe428cbd75c5a64b6d1', '63572a43d435005c35b90fe428cbd75c5a64b6d1', false, 'laptop-000000', NULL, '[["63572a43d435005c35b90fe428cbd75c5a64b6d1",null]]', '[]');






INSERT INTO retinue.cluster VALUES ('04ae9f0f650f', 4);









INSERT INTO retinue.daily_usage VALUES ('2026-12-31', 27522, 75, 0, NULL);



INSERT INTO retinue.dependency VALUES (1, 'a14018b88bd6d6fd', 'd1d607193ccb1c2e', true);
INSERT INTO retinue.dependency VALUES (4, '303dac95be8038e2', '342b6d7f58f4aa9c', false);
INSERT INTO retinue.dependency VALUES (5, '303dac95be8038e2', '8de6b552a784afa3', false);
INSERT INTO retinue.dependency VALUES (2, '342b6d7f58f4aa9c', '9d03818d8ba834ed', true);
INSERT INTO retinue.dependency VALUES (3, '8de6b552a784afa3', '9d03818d8ba834ed', true);



INSERT INTO retinue.engine VALUES ('laptop-000000', 'a467d535eff0d2f4', false, 4, 2, 'the cluster''s database', true, NULL, NULL, '0.1.0', 1798698237.957273, false, 'laptop-000000');






INSERT INTO retinue.event VALUES (1, 'run_started', '9e1c96beb4073a7f', '9e1c96beb4073a7f', NULL, NULL, 1798698213.1520808);
INSERT INTO retinue.event VALUES (2, 'engine_changed', NULL, NULL, NULL, NULL, 1798698214.4561248);
INSERT INTO retinue.event VALUES (3, 'engine_changed', NULL, NULL, NULL, NULL, 1798698214.465542);
INSERT INTO retinue.event VALUES (4, 'engine_changed', NULL, NULL, NULL, NULL, 1798698214.566655);
INSERT INTO retinue.event VALUES (5, 'run_changed', '9e1c96beb4073a7f', NULL, NULL, NULL, 1798698214.8220022);
INSERT INTO retinue.event VALUES (6, 'agent_claimed', '9e1c96beb4073a7f', '9e1c96beb4073a7f', NULL, NULL, 1798698214.8690062);
INSERT INTO retinue.event VALUES (7, 'entry_added', '9e1c96beb4073a7f', '9e1c96beb4073a7f', NULL, NULL, 1798698214.8909051);
INSERT INTO retinue.event VALUES (8, 'branch_changed', '9e1c96beb4073a7f', '9e1c96beb4073a7f', NULL, NULL, 1798698215.0693736);
INSERT INTO retinue.event VALUES (9, 'run_changed', '9e1c96beb4073a7f', NULL, NULL, NULL, 1798698215.212664);
INSERT INTO retinue.event VALUES (10, 'entry_added', '9e1c96beb4073a7f', '9e1c96beb4073a7f', NULL, NULL, 1798698216.0690677);
INSERT INTO retinue.event VALUES (11, 'plan_changed', NULL, NULL, 'ce508d9b-d398-4775-a580-5544910e71d7', NULL, 1798698216.0894659);
INSERT INTO retinue.event VALUES (12, 'entry_added', '9e1c96beb4073a7f', '9e1c96beb4073a7f', NULL, NULL, 1798698216.0917356);
INSERT INTO retinue.event VALUES (13, 'entry_added', '9e1c96beb4073a7f', '9e1c96beb4073a7f', NULL, NULL, 1798698216.1375358);
INSERT INTO retinue.event VALUES (14, 'plan_changed', NULL, NULL, 'ce508d9b-d398-4775-a580-5544910e71d7', NULL, 1798698216.2530117);
INSERT INTO retinue.event VALUES (15, 'entry_added', '9e1c96beb4073a7f', '9e1c96beb4073a7f', NULL, NULL, 1798698216.255168);
INSERT INTO retinue.event VALUES (16, 'entry_added', '9e1c96beb4073a7f', '9e1c96beb4073a7f', NULL, NULL, 1798698216.3101647);
INSERT INTO retinue.event VALUES (17, 'launch_changed', '9e1c96beb4073a7f', '9e1c96beb4073a7f', NULL, NULL, 1798698216.3314254);
INSERT INTO retinue.event VALUES (18, 'plan_changed', NULL, NULL, 'ce508d9b-d398-4775-a580-5544910e71d7', NULL, 1798698216.4536614);
INSERT INTO retinue.event VALUES (19, 'publication_requested', NULL, NULL, 'ce508d9b-d398-4775-a580-5544910e71d7', NULL, 1798698216.453936);
INSERT INTO retinue.event VALUES (20, 'launch_changed', '9e1c96beb4073a7f', '9e1c96beb4073a7f', NULL, NULL, 1798698216.4575922);
INSERT INTO retinue.event VALUES (21, 'plan_changed', NULL, NULL, 'ce508d9b-d398-4775-a580-5544910e71d7', NULL, 1798698216.6227543);
INSERT INTO retinue.event VALUES (22, 'launch_changed', '9e1c96beb4073a7f', '9e1c96beb4073a7f', NULL, NULL, 1798698216.6425364);
INSERT INTO retinue.event VALUES (23, 'launch_changed', '9e1c96beb4073a7f', '9e1c96beb4073a7f', NULL, NULL, 1798698216.6995564);
INSERT INTO retinue.event VALUES (24, 'agent_parked', '9e1c96beb4073a7f', '9e1c96beb4073a7f', NULL, '{"status":"waiting"}', 1798698216.7167253);
INSERT INTO retinue.event VALUES (25, 'agent_claimed', '9e1c96beb4073a7f', 'd1d607193ccb1c2e', NULL, NULL, 1798698216.761732);
INSERT INTO retinue.event VALUES (26, 'agent_claimed', '9e1c96beb4073a7f', 'd41f2ab0a375c29e', NULL, NULL, 1798698216.7694495);
INSERT INTO retinue.event VALUES (27, 'entry_added', '9e1c96beb4073a7f', 'd1d607193ccb1c2e', NULL, NULL, 1798698216.7945046);
INSERT INTO retinue.event VALUES (28, 'entry_added', '9e1c96beb4073a7f', 'd41f2ab0a375c29e', NULL, NULL, 1798698216.8209157);
INSERT INTO retinue.event VALUES (29, 'branch_changed', '9e1c96beb4073a7f', 'd1d607193ccb1c2e', NULL, NULL, 1798698216.883535);
INSERT INTO retinue.event VALUES (30, 'entry_added', '9e1c96beb4073a7f', 'd41f2ab0a375c29e', NULL, NULL, 1798698216.9300916);
INSERT INTO retinue.event VALUES (31, 'entry_added', '9e1c96beb4073a7f', 'd41f2ab0a375c29e', NULL, NULL, 1798698216.9499245);
INSERT INTO retinue.event VALUES (32, 'entry_added', '9e1c96beb4073a7f', 'd41f2ab0a375c29e', NULL, NULL, 1798698216.9778824);
INSERT INTO retinue.event VALUES (33, 'subagent_finished', '9e1c96beb4073a7f', 'd41f2ab0a375c29e', NULL, '{"status":"completed","turn":1}', 1798698217.0011363);
INSERT INTO retinue.event VALUES (34, 'entry_added', '9e1c96beb4073a7f', 'd1d607193ccb1c2e', NULL, NULL, 1798698217.0467038);
INSERT INTO retinue.event VALUES (35, 'side_effect_begun', '9e1c96beb4073a7f', 'd1d607193ccb1c2e', NULL, '{"call_id":"call_c0a0e0fa37e9"}', 1798698217.069291);
INSERT INTO retinue.event VALUES (36, 'entry_added', '9e1c96beb4073a7f', 'd1d607193ccb1c2e', NULL, NULL, 1798698217.1020536);
INSERT INTO retinue.event VALUES (37, 'entry_added', '9e1c96beb4073a7f', 'd1d607193ccb1c2e', NULL, NULL, 1798698217.2519345);
INSERT INTO retinue.event VALUES (38, 'branch_changed', '9e1c96beb4073a7f', 'd1d607193ccb1c2e', NULL, NULL, 1798698217.3608508);
INSERT INTO retinue.event VALUES (39, 'merge_changed', '9e1c96beb4073a7f', 'd1d607193ccb1c2e', NULL, NULL, 1798698217.4230378);
INSERT INTO retinue.event VALUES (40, 'merge_stage_changed', '9e1c96beb4073a7f', 'd1d607193ccb1c2e', NULL, NULL, 1798698217.5045843);
INSERT INTO retinue.event VALUES (41, 'launch_changed', '9e1c96beb4073a7f', 'd1d607193ccb1c2e', NULL, NULL, 1798698217.508894);
INSERT INTO retinue.event VALUES (42, 'verification_changed', '9e1c96beb4073a7f', 'd1d607193ccb1c2e', NULL, NULL, 1798698217.522372);
INSERT INTO retinue.event VALUES (43, 'agent_claimed', '9e1c96beb4073a7f', '5081c899e4c42806', NULL, NULL, 1798698217.5386012);
INSERT INTO retinue.event VALUES (44, 'entry_added', '9e1c96beb4073a7f', '5081c899e4c42806', NULL, NULL, 1798698217.556069);
INSERT INTO retinue.event VALUES (45, 'entry_added', '9e1c96beb4073a7f', '5081c899e4c42806', NULL, NULL, 1798698217.7154014);
INSERT INTO retinue.event VALUES (46, 'verification_changed', '9e1c96beb4073a7f', 'd1d607193ccb1c2e', NULL, NULL, 1798698217.7310631);
INSERT INTO retinue.event VALUES (47, 'entry_added', '9e1c96beb4073a7f', '5081c899e4c42806', NULL, NULL, 1798698217.732912);
INSERT INTO retinue.event VALUES (48, 'subagent_finished', '9e1c96beb4073a7f', '5081c899e4c42806', NULL, '{"status":"completed","turn":1}', 1798698217.802413);
INSERT INTO retinue.event VALUES (49, 'verification_changed', '9e1c96beb4073a7f', 'd1d607193ccb1c2e', NULL, NULL, 1798698217.8103697);
INSERT INTO retinue.event VALUES (50, 'merge_stage_changed', '9e1c96beb4073a7f', 'd1d607193ccb1c2e', NULL, NULL, 1798698217.837865);
INSERT INTO retinue.event VALUES (51, 'subagent_finished', '9e1c96beb4073a7f', 'd1d607193ccb1c2e', NULL, '{"status":"completed","turn":1}', 1798698218.026708);
INSERT INTO retinue.event VALUES (52, 'branch_changed', '9e1c96beb4073a7f', 'd1d607193ccb1c2e', NULL, NULL, 1798698218.03853);
INSERT INTO retinue.event VALUES (53, 'agent_claimed', '9e1c96beb4073a7f', 'a14018b88bd6d6fd', NULL, NULL, 1798698218.0580888);
INSERT INTO retinue.event VALUES (54, 'entry_added', '9e1c96beb4073a7f', 'a14018b88bd6d6fd', NULL, NULL, 1798698218.0697265);
INSERT INTO retinue.event VALUES (55, 'branch_changed', '9e1c96beb4073a7f', 'a14018b88bd6d6fd', NULL, NULL, 1798698218.1500235);
INSERT INTO retinue.event VALUES (56, 'entry_added', '9e1c96beb4073a7f', 'a14018b88bd6d6fd', NULL, NULL, 1798698218.2771313);
INSERT INTO retinue.event VALUES (57, 'entry_added', '9e1c96beb4073a7f', 'a14018b88bd6d6fd', NULL, NULL, 1798698218.2848406);
INSERT INTO retinue.event VALUES (58, 'subagent_finished', '9e1c96beb4073a7f', 'a14018b88bd6d6fd', NULL, '{"status":"failed","turn":1}', 1798698218.3004646);
INSERT INTO retinue.event VALUES (59, 'agent_queued', '9e1c96beb4073a7f', '9e1c96beb4073a7f', NULL, NULL, 1798698218.318089);
INSERT INTO retinue.event VALUES (60, 'agent_claimed', '9e1c96beb4073a7f', '9e1c96beb4073a7f', NULL, NULL, 1798698218.3346176);
INSERT INTO retinue.event VALUES (61, 'launch_changed', '9e1c96beb4073a7f', '9e1c96beb4073a7f', NULL, NULL, 1798698218.589374);
INSERT INTO retinue.event VALUES (62, 'entry_added', '9e1c96beb4073a7f', '9e1c96beb4073a7f', NULL, NULL, 1798698218.6000462);
INSERT INTO retinue.event VALUES (63, 'entry_added', '9e1c96beb4073a7f', '9e1c96beb4073a7f', NULL, NULL, 1798698218.7049522);
INSERT INTO retinue.event VALUES (64, 'subagent_finished', '9e1c96beb4073a7f', '9e1c96beb4073a7f', NULL, '{"status":"completed","turn":1}', 1798698218.840289);
INSERT INTO retinue.event VALUES (65, 'engine_changed', NULL, NULL, NULL, NULL, 1798698219.1072316);
INSERT INTO retinue.event VALUES (66, 'plan_changed', NULL, NULL, '7724d774-d05e-496e-a866-61570854c008', NULL, 1798698221.8776257);
INSERT INTO retinue.event VALUES (67, 'run_started', 'fa5210ac83bca8a5', 'fa5210ac83bca8a5', NULL, NULL, 1798698221.9180038);
INSERT INTO retinue.event VALUES (68, 'plan_changed', NULL, NULL, '7724d774-d05e-496e-a866-61570854c008', NULL, 1798698221.922232);
INSERT INTO retinue.event VALUES (69, 'launch_changed', 'fa5210ac83bca8a5', 'fa5210ac83bca8a5', NULL, NULL, 1798698221.9366846);
INSERT INTO retinue.event VALUES (70, 'launch_changed', 'fa5210ac83bca8a5', 'fa5210ac83bca8a5', NULL, NULL, 1798698221.9392788);
INSERT INTO retinue.event VALUES (71, 'run_changed', 'fa5210ac83bca8a5', NULL, NULL, NULL, 1798698221.9502482);
INSERT INTO retinue.event VALUES (72, 'engine_changed', NULL, NULL, NULL, NULL, 1798698223.9208724);
INSERT INTO retinue.event VALUES (73, 'run_changed', 'fa5210ac83bca8a5', NULL, NULL, NULL, 1798698223.9671118);
INSERT INTO retinue.event VALUES (74, 'agent_claimed', 'fa5210ac83bca8a5', 'fa5210ac83bca8a5', NULL, NULL, 1798698223.9988742);
INSERT INTO retinue.event VALUES (75, 'entry_added', 'fa5210ac83bca8a5', 'fa5210ac83bca8a5', NULL, NULL, 1798698224.0149608);
INSERT INTO retinue.event VALUES (76, 'engine_changed', NULL, NULL, NULL, NULL, 1798698224.1208107);
INSERT INTO retinue.event VALUES (77, 'branch_changed', 'fa5210ac83bca8a5', 'fa5210ac83bca8a5', NULL, NULL, 1798698224.266933);
INSERT INTO retinue.event VALUES (78, 'run_changed', 'fa5210ac83bca8a5', NULL, NULL, NULL, 1798698224.359632);
INSERT INTO retinue.event VALUES (79, 'plan_changed', NULL, NULL, '7724d774-d05e-496e-a866-61570854c008', NULL, 1798698224.3693132);
INSERT INTO retinue.event VALUES (80, 'publication_requested', NULL, NULL, '7724d774-d05e-496e-a866-61570854c008', NULL, 1798698224.3694935);
INSERT INTO retinue.event VALUES (81, 'launch_changed', 'fa5210ac83bca8a5', 'fa5210ac83bca8a5', NULL, NULL, 1798698224.3744335);
INSERT INTO retinue.event VALUES (82, 'plan_changed', NULL, NULL, '7724d774-d05e-496e-a866-61570854c008', NULL, 1798698224.540244);
INSERT INTO retinue.event VALUES (83, 'launch_changed', 'fa5210ac83bca8a5', 'fa5210ac83bca8a5', NULL, NULL, 1798698224.5607285);
INSERT INTO retinue.event VALUES (84, 'launch_changed', 'fa5210ac83bca8a5', 'fa5210ac83bca8a5', NULL, NULL, 1798698224.6334238);
INSERT INTO retinue.event VALUES (85, 'agent_parked', 'fa5210ac83bca8a5', 'fa5210ac83bca8a5', NULL, '{"status":"waiting"}', 1798698224.6505487);
INSERT INTO retinue.event VALUES (86, 'agent_claimed', 'fa5210ac83bca8a5', '9d03818d8ba834ed', NULL, NULL, 1798698224.6896133);
INSERT INTO retinue.event VALUES (87, 'entry_added', 'fa5210ac83bca8a5', '9d03818d8ba834ed', NULL, NULL, 1798698224.7258825);
INSERT INTO retinue.event VALUES (88, 'branch_changed', 'fa5210ac83bca8a5', '9d03818d8ba834ed', NULL, NULL, 1798698224.8121839);
INSERT INTO retinue.event VALUES (89, 'entry_added', 'fa5210ac83bca8a5', '9d03818d8ba834ed', NULL, NULL, 1798698225.5569882);
INSERT INTO retinue.event VALUES (90, 'side_effect_begun', 'fa5210ac83bca8a5', '9d03818d8ba834ed', NULL, '{"call_id":"call_05ec23cd6348"}', 1798698225.565484);
INSERT INTO retinue.event VALUES (91, 'entry_added', 'fa5210ac83bca8a5', '9d03818d8ba834ed', NULL, NULL, 1798698225.5840397);
INSERT INTO retinue.event VALUES (92, 'entry_added', 'fa5210ac83bca8a5', '9d03818d8ba834ed', NULL, NULL, 1798698225.7370565);
INSERT INTO retinue.event VALUES (93, 'branch_changed', 'fa5210ac83bca8a5', '9d03818d8ba834ed', NULL, NULL, 1798698225.8642855);
INSERT INTO retinue.event VALUES (94, 'merge_changed', 'fa5210ac83bca8a5', '9d03818d8ba834ed', NULL, NULL, 1798698225.90571);
INSERT INTO retinue.event VALUES (95, 'merge_stage_changed', 'fa5210ac83bca8a5', '9d03818d8ba834ed', NULL, NULL, 1798698225.9997475);
INSERT INTO retinue.event VALUES (96, 'launch_changed', 'fa5210ac83bca8a5', '9d03818d8ba834ed', NULL, NULL, 1798698226.003354);
INSERT INTO retinue.event VALUES (97, 'verification_changed', 'fa5210ac83bca8a5', '9d03818d8ba834ed', NULL, NULL, 1798698226.0167503);
INSERT INTO retinue.event VALUES (98, 'agent_claimed', 'fa5210ac83bca8a5', 'ee7e1887c53cd430', NULL, NULL, 1798698226.0373743);
INSERT INTO retinue.event VALUES (99, 'entry_added', 'fa5210ac83bca8a5', 'ee7e1887c53cd430', NULL, NULL, 1798698226.0457556);
INSERT INTO retinue.event VALUES (100, 'entry_added', 'fa5210ac83bca8a5', 'ee7e1887c53cd430', NULL, NULL, 1798698226.2478142);
INSERT INTO retinue.event VALUES (101, 'verification_changed', 'fa5210ac83bca8a5', '9d03818d8ba834ed', NULL, NULL, 1798698226.2617466);
INSERT INTO retinue.event VALUES (102, 'entry_added', 'fa5210ac83bca8a5', 'ee7e1887c53cd430', NULL, NULL, 1798698226.2630124);
INSERT INTO retinue.event VALUES (103, 'subagent_finished', 'fa5210ac83bca8a5', 'ee7e1887c53cd430', NULL, '{"status":"completed","turn":1}', 1798698226.3429108);
INSERT INTO retinue.event VALUES (104, 'verification_changed', 'fa5210ac83bca8a5', '9d03818d8ba834ed', NULL, NULL, 1798698226.3522286);
INSERT INTO retinue.event VALUES (105, 'merge_stage_changed', 'fa5210ac83bca8a5', '9d03818d8ba834ed', NULL, NULL, 1798698226.3692837);
INSERT INTO retinue.event VALUES (106, 'subagent_finished', 'fa5210ac83bca8a5', '9d03818d8ba834ed', NULL, '{"status":"completed","turn":1}', 1798698226.4910247);
INSERT INTO retinue.event VALUES (107, 'branch_changed', 'fa5210ac83bca8a5', '9d03818d8ba834ed', NULL, NULL, 1798698226.5114145);
INSERT INTO retinue.event VALUES (108, 'agent_claimed', 'fa5210ac83bca8a5', '342b6d7f58f4aa9c', NULL, NULL, 1798698226.5376222);
INSERT INTO retinue.event VALUES (109, 'agent_claimed', 'fa5210ac83bca8a5', '8de6b552a784afa3', NULL, NULL, 1798698226.545256);
INSERT INTO retinue.event VALUES (110, 'entry_added', 'fa5210ac83bca8a5', '342b6d7f58f4aa9c', NULL, NULL, 1798698226.562521);
INSERT INTO retinue.event VALUES (111, 'entry_added', 'fa5210ac83bca8a5', '8de6b552a784afa3', NULL, NULL, 1798698226.575488);
INSERT INTO retinue.event VALUES (112, 'branch_changed', 'fa5210ac83bca8a5', '8de6b552a784afa3', NULL, NULL, 1798698226.591929);
INSERT INTO retinue.event VALUES (113, 'entry_added', 'fa5210ac83bca8a5', '8de6b552a784afa3', NULL, NULL, 1798698226.681837);
INSERT INTO retinue.event VALUES (114, 'branch_changed', 'fa5210ac83bca8a5', '342b6d7f58f4aa9c', NULL, NULL, 1798698226.6912806);
INSERT INTO retinue.event VALUES (115, 'entry_added', 'fa5210ac83bca8a5', '8de6b552a784afa3', NULL, NULL, 1798698226.7148194);
INSERT INTO retinue.event VALUES (116, 'entry_added', 'fa5210ac83bca8a5', '342b6d7f58f4aa9c', NULL, NULL, 1798698226.7845378);
INSERT INTO retinue.event VALUES (117, 'side_effect_begun', 'fa5210ac83bca8a5', '342b6d7f58f4aa9c', NULL, '{"call_id":"call_7e1760c4a822"}', 1798698226.8029437);









INSERT INTO retinue.history_entry VALUES (1, '9e1c96beb4073a7f', 'prompt', '[{"type":"text","text":"@root choose a colour"}]', NULL, NULL, 1798698214.8911934, NULL);
INSERT INTO retinue.history_entry VALUES (2, '9e1c96beb4073a7f', 'reply', '[{"type":"call","id":"call_0e675c6483c5","name":"create_plan","arguments":"{\"title\": \"Colours\", \"content\": \"The door is grey.\"}","fault":"","native":{}}]', NULL, '{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":6939,"tokens":2033}}', 1798698216.0693204, '63572a43d435005c35b90fe428cbd75c5a64b6d1');
INSERT INTO retinue.history_entry VALUES (3, '9e1c96beb4073a7f', 'result', '[{"type":"result","call_id":"call_0e675c6483c5","status":"ok"},{"type":"text","text":"Created the plan with the ID ce508d9b-d398-4775-a580-5544910e71d7."}]', 'call_0e675c6483c5', NULL, 1798698216.0922868, NULL);
INSERT INTO retinue.history_entry VALUES (4, '9e1c96beb4073a7f', 'reply', '[{"type":"call","id":"call_0afc19d06faf","name":"edit_plan","arguments":"{\"id\": \"ce508d9b-d398-4775-a580-5544910e71d7\", \"old\": \"grey\", \"new\": \"viridian\"}","fault":"","native":{}}]', NULL, '{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":7068,"tokens":2117}}', 1798698216.1378481, '63572a43d435005c35b90fe428cbd75c5a64b6d1');
INSERT INTO retinue.history_entry VALUES (5, '9e1c96beb4073a7f', 'result', '[{"type":"result","call_id":"call_0afc19d06faf","status":"ok"},{"type":"text","text":"Saved as version 2."}]', 'call_0afc19d06faf', NULL, 1798698216.2553835, NULL);
INSERT INTO retinue.history_entry VALUES (6, '9e1c96beb4073a7f', 'reply', '[{"type":"call","id":"call_2c3942677695","name":"run_agents","arguments":"{\"agents\": [{\"name\": \"reader\", \"prompt\": \"@reader ce508d9b-d398-4775-a580-5544910e71d7\", \"role\": \"explorer\"}, {\"name\": \"writer\", \"prompt\": \"@writer\"}, {\"name\": \"quitter\", \"prompt\": \"@quitter\", \"after\": [\"writer\"]}]}","fault":"","native":{}}]', NULL, '{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":7176,"tokens":2197}}', 1798698216.3126197, '63572a43d435005c35b90fe428cbd75c5a64b6d1');
INSERT INTO retinue.history_entry VALUES (7, 'd1d607193ccb1c2e', 'prompt', '[{"type":"text","text":"@writer"}]', NULL, NULL, 1798698216.795773, NULL);
INSERT INTO retinue.history_entry VALUES (8, 'd41f2ab0a375c29e', 'prompt', '[{"type":"text","text":"@reader ce508d9b-d398-4775-a580-5544910e71d7"}]', NULL, NULL, 1798698216.821272, NULL);
INSERT INTO retinue.history_entry VALUES (9, 'd41f2ab0a375c29e', 'reply', '[{"type":"call","id":"call_625d8963ffc2","name":"read_plans","arguments":"{\"ids\": [\"ce508d9b-d398-4775-a580-5544910e71d7\"]}","fault":"","native":{}}]', NULL, '{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":2719,"tokens":857}}', 1798698216.9303381, '63572a43d435005c35b90fe428cbd75c5a64b6d1');
INSERT INTO retinue.history_entry VALUES (10, 'd41f2ab0a375c29e', 'result', '[{"type":"result","call_id":"call_625d8963ffc2","status":"ok"},{"type":"text","text":"Plan \"Colours\" (ID ce508d9b-d398-4775-a580-5544910e71d7, version 2):\n\nThe door is viridian.\n[End of the plan]"}]', 'call_625d8963ffc2', NULL, 1798698216.950148, NULL);
INSERT INTO retinue.history_entry VALUES (11, 'd41f2ab0a375c29e', 'reply', '[{"type":"text","text":"reader done"}]', NULL, '{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":2887,"tokens":951}}', 1798698216.9782, '63572a43d435005c35b90fe428cbd75c5a64b6d1');
INSERT INTO retinue.history_entry VALUES (12, 'd1d607193ccb1c2e', 'reply', '[{"type":"call","id":"call_c0a0e0fa37e9","name":"write_file","arguments":"{\"path\": \"colours.txt\", \"content\": \"viridian\\n\"}","fault":"","native":{}}]', NULL, '{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":6670,"tokens":1966}}', 1798698217.047067, '63572a43d435005c35b90fe428cbd75c5a64b6d1');
INSERT INTO retinue.history_entry VALUES (13, 'd1d607193ccb1c2e', 'result', '[{"type":"result","call_id":"call_c0a0e0fa37e9","status":"ok"},{"type":"text","text":"Created colours.txt."}]', 'call_c0a0e0fa37e9', NULL, 1798698217.1023178, NULL);
INSERT INTO retinue.history_entry VALUES (14, 'd1d607193ccb1c2e', 'reply', '[{"type":"text","text":"writer done"}]', NULL, '{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":6748,"tokens":2038}}', 1798698217.2523406, 'eb612c0dfe7b860757890b2189c752acaa179660');
INSERT INTO retinue.history_entry VALUES (15, '5081c899e4c42806', 'prompt', '[{"type":"text","text":"# The task\n\n```text\n@writer\n```\n\n# The diff\n\n```text\ndiff --git a/colours.txt b/colours.txt\nnew file mode 100644\n--- /dev/null\n+++ b/colours.txt\n@@ -0,0 +1 @@\n+viridian\n```\n\n# The commands that it ran\n\nIt ran none.\n\n# Its final message, which is a claim\n\n```text\nwriter done\n```"}]', NULL, NULL, 1798698217.5571043, NULL);
INSERT INTO retinue.history_entry VALUES (16, '5081c899e4c42806', 'reply', '[{"type":"call","id":"call_028ca7a85835","name":"verdict","arguments":"{\"accept\": true}","fault":"","native":{}}]', NULL, '{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":4053,"tokens":1179}}', 1798698217.717852, NULL);
INSERT INTO retinue.history_entry VALUES (17, '5081c899e4c42806', 'result', '[{"type":"result","call_id":"call_028ca7a85835","status":"ok"},{"type":"text","text":"Your verdict was recorded."}]', 'call_028ca7a85835', NULL, 1798698217.7331471, NULL);
INSERT INTO retinue.history_entry VALUES (18, 'a14018b88bd6d6fd', 'prompt', '[{"type":"text","text":"@quitter\n\n# Results of the work that came before yours\n\n## writer (ID d1d607193ccb1c2e): completed\nwriter done"}]', NULL, NULL, 1798698218.0699387, NULL);
INSERT INTO retinue.history_entry VALUES (19, 'a14018b88bd6d6fd', 'reply', '[{"type":"call","id":"call_352bb00b73da","name":"give_up","arguments":"{\"reason\": \"There is no ladder.\"}","fault":"","native":{}}]', NULL, '{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":6773,"tokens":1993}}', 1798698218.2773693, '7725c710b5d8325cfc20b5ef8b396dbad25e0da4');
INSERT INTO retinue.history_entry VALUES (20, 'a14018b88bd6d6fd', 'result', '[{"type":"result","call_id":"call_352bb00b73da","status":"ok"},{"type":"text","text":"Your task was recorded as failed."}]', 'call_352bb00b73da', NULL, 1798698218.2851205, NULL);
INSERT INTO retinue.history_entry VALUES (21, '9e1c96beb4073a7f', 'result', '[{"type":"result","call_id":"call_2c3942677695","status":"ok"},{"type":"text","text":"## reader (ID d41f2ab0a375c29e): completed\nreader done\n\n## writer (ID d1d607193ccb1c2e): completed\nwriter done\n\n## quitter (ID a14018b88bd6d6fd): failed\nThere is no ladder."}]', 'call_2c3942677695', NULL, 1798698218.6016219, NULL);
INSERT INTO retinue.history_entry VALUES (22, '9e1c96beb4073a7f', 'reply', '[{"type":"text","text":"Chosen."}]', NULL, '{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":7573,"tokens":2356}}', 1798698218.7062101, '7725c710b5d8325cfc20b5ef8b396dbad25e0da4');
INSERT INTO retinue.history_entry VALUES (23, 'fa5210ac83bca8a5', 'prompt', '[{"type":"text","text":"Run the plan \"Paint the shed\".\n\nThe plan \"Paint the shed\" has the ID 7724d774-d05e-496e-a866-61570854c008."}]', NULL, NULL, 1798698224.0151954, NULL);
INSERT INTO retinue.history_entry VALUES (24, '9d03818d8ba834ed', 'prompt', '[{"type":"text","text":"Your task is step T001 of a plan:\n\n- [ ] T001 Sand it @sand\n\nDo this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 7724d774-d05e-496e-a866-61570854c008.\n\n# Steps that come later, and are not yours\n\n- T002 Paint the door @door\n- T003 Paint the walls, fa\u00e7ade first @walls\n- T004 Look it over @look\n\nTo create a file, call write_file."}]', NULL, NULL, 1798698224.726373, NULL);
INSERT INTO retinue.history_entry VALUES (25, '9d03818d8ba834ed', 'reply', '[{"type":"call","id":"call_05ec23cd6348","name":"write_file","arguments":"{\"path\": \"sanded.txt\", \"content\": \"smooth\\n\"}","fault":"","native":{}}]', NULL, '{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":7094,"tokens":2076}}', 1798698225.5571928, '63572a43d435005c35b90fe428cbd75c5a64b6d1');
INSERT INTO retinue.history_entry VALUES (26, '9d03818d8ba834ed', 'result', '[{"type":"result","call_id":"call_05ec23cd6348","status":"ok"},{"type":"text","text":"Created sanded.txt."}]', 'call_05ec23cd6348', NULL, 1798698225.5842342, NULL);
INSERT INTO retinue.history_entry VALUES (27, '9d03818d8ba834ed', 'reply', '[{"type":"text","text":"sand done"}]', NULL, '{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":7168,"tokens":2146}}', 1798698225.737299, 'e0d94205f524283c1285669494fe7e2ea336d195');
INSERT INTO retinue.history_entry VALUES (28, 'ee7e1887c53cd430', 'prompt', '[{"type":"text","text":"# The task\n\n```text\nYour task is step T001 of a plan:\n\n- [ ] T001 Sand it @sand\n\nDo this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 7724d774-d05e-496e-a866-61570854c008.\n```\n\n# The diff\n\n```text\ndiff --git a/sanded.txt b/sanded.txt\nnew file mode 100644\n--- /dev/null\n+++ b/sanded.txt\n@@ -0,0 +1 @@\n+smooth\n```\n\n# The commands that it ran\n\nIt ran none.\n\n# Its final message, which is a claim\n\n```text\nsand done\n```"}]', NULL, NULL, 1798698226.0460446, NULL);
INSERT INTO retinue.history_entry VALUES (29, 'ee7e1887c53cd430', 'reply', '[{"type":"call","id":"call_7055eb95d6db","name":"verdict","arguments":"{\"accept\": true}","fault":"","native":{}}]', NULL, '{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":4291,"tokens":1239}}', 1798698226.2480845, NULL);
INSERT INTO retinue.history_entry VALUES (30, 'ee7e1887c53cd430', 'result', '[{"type":"result","call_id":"call_7055eb95d6db","status":"ok"},{"type":"text","text":"Your verdict was recorded."}]', 'call_7055eb95d6db', NULL, 1798698226.2632065, NULL);
INSERT INTO retinue.history_entry VALUES (31, '342b6d7f58f4aa9c', 'prompt', '[{"type":"text","text":"Your task is step T002 of a plan:\n\n- [ ] T002 [P] Paint the door @door\n\nDo this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 7724d774-d05e-496e-a866-61570854c008.\n\n# Earlier steps, and the files that they changed\n\n- T001 Sand it @sand \u2192 sanded.txt\n\nFor a step''s report or changes, give its ID to read_result or read_diff.\n\n# Results of the work that came before yours\n\n## T001 Sand it @sand (ID 9d03818d8ba834ed): completed\nsand done\n\n# Steps that run beside yours\n\n- T003 Paint the walls, fa\u00e7ade first @walls\n\nDo not do their work or count on it, and keep your edits to files that you share small. If you cannot go on without one''s work, call wait_for.\n\n# Steps that come later, and are not yours\n\n- T004 Look it over @look\n\nTo create a file, call write_file."}]', NULL, NULL, 1798698226.5628266, NULL);
INSERT INTO retinue.history_entry VALUES (32, '8de6b552a784afa3', 'prompt', '[{"type":"text","text":"Your task is step T003 of a plan:\n\n- [ ] T003 [P] Paint the walls, fa\u00e7ade first @walls\n\nDo this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 7724d774-d05e-496e-a866-61570854c008.\n\n# Earlier steps, and the files that they changed\n\n- T001 Sand it @sand \u2192 sanded.txt\n\nFor a step''s report or changes, give its ID to read_result or read_diff.\n\n# Results of the work that came before yours\n\n## T001 Sand it @sand (ID 9d03818d8ba834ed): completed\nsand done\n\n# Steps that run beside yours\n\n- T002 Paint the door @door\n\nDo not do their work or count on it, and keep your edits to files that you share small. If you cannot go on without one''s work, call wait_for.\n\n# Steps that come later, and are not yours\n\n- T004 Look it over @look\n\nTo create a file, call write_file."}]', NULL, NULL, 1798698226.575812, NULL);
INSERT INTO retinue.history_entry VALUES (33, '8de6b552a784afa3', 'reply', '[{"type":"call","id":"call_4119b3d0c6b0","name":"read_file","arguments":"{\"path\": \"sanded.txt\"}","fault":"","native":{}}]', NULL, '{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":7524,"tokens":2187}}', 1798698226.68215, '248597ac43ac8febcc74996570916a51c42bdf12');
INSERT INTO retinue.history_entry VALUES (34, '8de6b552a784afa3', 'result', '[{"type":"result","call_id":"call_4119b3d0c6b0","status":"ok"},{"type":"text","text":"1\tsmooth"}]', 'call_4119b3d0c6b0', NULL, 1798698226.715169, NULL);
INSERT INTO retinue.history_entry VALUES (35, '342b6d7f58f4aa9c', 'reply', '[{"type":"call","id":"call_7e1760c4a822","name":"shell","arguments":"{\"command\": \"echo door >> $LOG; sleep 60\"}","fault":"","native":{}}]', NULL, '{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":7524,"tokens":2187}}', 1798698226.7849207, '248597ac43ac8febcc74996570916a51c42bdf12');



INSERT INTO retinue.launch VALUES ('f241e6b2b04ff552', 'fa5210ac83bca8a5', 'fa5210ac83bca8a5', NULL, '7724d774-d05e-496e-a866-61570854c008', 'running', NULL, false, NULL, false, '{"7724d774-d05e-496e-a866-61570854c008":{"version":1,"outcome":"published","at":1798698224.3663692,"seconds":0.1849987506866455,"error":null}}', 1798698221.935469, 'plan', 1, false, '{"version":1,"ordering":{"parallel":false,"proposed":[],"added":[],"removed":[]},"awaits_proposal":false,"gain":null}', 1, NULL, NULL, '[]', false);
INSERT INTO retinue.launch VALUES ('d6ed5a1e2aeb4eeb', '9e1c96beb4073a7f', 'd1d607193ccb1c2e', NULL, NULL, 'settled', '[]', false, NULL, true, '{}', 1798698217.507456, 'verify', 1, false, NULL, NULL, NULL, NULL, '[]', false);
INSERT INTO retinue.launch VALUES ('57d812319eff6e4c', 'fa5210ac83bca8a5', '9d03818d8ba834ed', NULL, NULL, 'settled', '[]', false, NULL, true, '{}', 1798698226.0012798, 'verify', 1, false, NULL, NULL, NULL, NULL, '[]', false);
INSERT INTO retinue.launch VALUES ('c20489fe6d045b6b', '9e1c96beb4073a7f', '9e1c96beb4073a7f', 'call_2c3942677695', NULL, 'settled', NULL, false, NULL, true, '{"ce508d9b-d398-4775-a580-5544910e71d7":{"version":2,"outcome":"published","at":1798698216.4476705,"seconds":0.1821744441986084,"error":null}}', 1798698216.3298929, 'call', 1, false, NULL, NULL, NULL, NULL, '[]', false);



INSERT INTO retinue.live VALUES ('8de6b552a784afa3', 'Never ', '', '', '', NULL);



INSERT INTO retinue.merge_request VALUES (1, '9e1c96beb4073a7f', 'd1d607193ccb1c2e', 1, '9e1c96beb4073a7f', 'refs/heads/retinue/root-choose-a-colour', 'merged', false, NULL, NULL, NULL, 'eb612c0dfe7b860757890b2189c752acaa179660', '63572a43d435005c35b90fe428cbd75c5a64b6d1', '7725c710b5d8325cfc20b5ef8b396dbad25e0da4', NULL, NULL, '7725c710b5d8325cfc20b5ef8b396dbad25e0da4', false, 1);
INSERT INTO retinue.merge_request VALUES (2, 'fa5210ac83bca8a5', '9d03818d8ba834ed', 1, 'fa5210ac83bca8a5', 'refs/heads/retinue/paint-the-shed', 'merged', false, NULL, NULL, NULL, 'e0d94205f524283c1285669494fe7e2ea336d195', '63572a43d435005c35b90fe428cbd75c5a64b6d1', '248597ac43ac8febcc74996570916a51c42bdf12', NULL, NULL, '248597ac43ac8febcc74996570916a51c42bdf12', false, 1);






INSERT INTO retinue.plan VALUES ('ce508d9b-d398-4775-a580-5544910e71d7', '9e1c96beb4073a7f', '/FOLDER/shed', NULL, 'Colours', 2, '{}', 'the cluster''s database', true, NULL, NULL, 0.16910576820373535, 1798698216.0806594, 1798698216.252463, 'laptop-000000', NULL);
INSERT INTO retinue.plan VALUES ('7724d774-d05e-496e-a866-61570854c008', 'fa5210ac83bca8a5', '/FOLDER/shed', '/FOLDER/shed/tasks.md', 'Paint the shed', 1, '{}', 'the cluster''s database', true, NULL, NULL, 0.16931867599487305, 1798698221.8719578, 1798698221.8772285, 'laptop-000000', NULL);



INSERT INTO retinue.plan_version VALUES ('ab74a003-f27c-44a2-881f-1b4550944aec', 'ce508d9b-d398-4775-a580-5544910e71d7', 1, 'Colours', 'orchestrator: @root choose a colour', 1798698216.0806594, true, 'The door is grey.');
INSERT INTO retinue.plan_version VALUES ('291e6ffc-2671-45bc-ae0c-73857e12641d', 'ce508d9b-d398-4775-a580-5544910e71d7', 2, 'Colours', 'orchestrator: @root choose a colour', 1798698216.250612, true, 'The door is viridian.');
INSERT INTO retinue.plan_version VALUES ('c5fbee38-e417-4ffe-aada-eba78d082cdc', '7724d774-d05e-496e-a866-61570854c008', 1, 'Paint the shed', 'tester', 1798698221.8719578, true, '# Paint the shed

- [ ] T001 Sand it @sand
- [ ] T002 [P] Paint the door @door
- [ ] T003 [P] Paint the walls, façade first @walls
- [ ] T004 Look it over @look
');












INSERT INTO retinue.receipt VALUES ('d4b4848dfeecd1f6', 1, 1798698226.10017);
INSERT INTO retinue.receipt VALUES ('079339bfd3069212', 1, 1798698226.653292);
INSERT INTO retinue.receipt VALUES ('45f0254a3e917b98', 68, 1798698226.810255);
INSERT INTO retinue.receipt VALUES ('dbde80a6875cde47', 2, 1798698218.134943);
INSERT INTO retinue.receipt VALUES ('54b5fea25c10ccb7', 1, 1798698218.980614);
INSERT INTO retinue.receipt VALUES ('c2ffa0e113275484', 2, 1798698219.077371);
INSERT INTO retinue.receipt VALUES ('915f00b749a2ddc1', 89, 1798698219.097682);



INSERT INTO retinue.retinue_drive_v1 VALUES ('291e6ffc-2671-45bc-ae0c-73857e12641d', 'ce508d9b-d398-4775-a580-5544910e71d7', 'Colours', 'orchestrator: @root choose a colour', 1798698216.250612, 'The door is viridian.');
INSERT INTO retinue.retinue_drive_v1 VALUES ('ab74a003-f27c-44a2-881f-1b4550944aec', 'ce508d9b-d398-4775-a580-5544910e71d7', 'Colours', 'orchestrator: @root choose a colour', 1798698216.0806594, 'The door is grey.');
INSERT INTO retinue.retinue_drive_v1 VALUES ('c5fbee38-e417-4ffe-aada-eba78d082cdc', '7724d774-d05e-496e-a866-61570854c008', 'Paint the shed', 'tester', 1798698221.8719578, '# Paint the shed

- [ ] T001 Sand it @sand
- [ ] T002 [P] Paint the door @door
- [ ] T003 [P] Paint the walls, façade first @walls
- [ ] T004 Look it over @look
');



INSERT INTO retinue.run VALUES ('9e1c96beb4073a7f', 17687, 50, 0, NULL, '/FOLDER/shed', '{"values":{"model":"compatible:scripted","base_url":"http://127.0.0.1:1/v1","context_window":null,"effort":null,"max_reply_tokens":null,"max_depth":3,"max_agents":200,"max_tokens":20000000,"max_cost":20.0,"prices":null,"agent_timeout":3600.0,"idle_timeout":300.0,"publish_timeout":30.0,"check":null,"check_at":"merge","setup":null,"copy":null,"verify":"steps","verify_model":null,"escalate_model":null,"order":"written","sandbox":false,"readable":null,"unreadable":null,"hosts":null,"command_memory":null,"remote":null},"file":{},"given":["base_url","database","model","sandbox"],"addresses":{"compatible":"http://127.0.0.1:1/v1"}}', '/usr/bin:/bin', '', false, false, true, false, '[]', '9e1c96beb4073a7f', true, '7a9feaa27a245574', NULL, NULL, 5, 3, 1798698218.0583918, 1798698213.148951, '[]', false, '[]', NULL, 0);
INSERT INTO retinue.run VALUES ('fa5210ac83bca8a5', 9835, 25, 0, NULL, '/FOLDER/shed', '{"values":{"model":"compatible:scripted","base_url":"http://127.0.0.1:1/v1","context_window":null,"effort":null,"max_reply_tokens":null,"max_depth":3,"max_agents":200,"max_tokens":20000000,"max_cost":20.0,"prices":null,"agent_timeout":3600.0,"idle_timeout":300.0,"publish_timeout":30.0,"check":null,"check_at":"merge","setup":null,"copy":null,"verify":"steps","verify_model":null,"escalate_model":null,"order":"written","sandbox":false,"readable":null,"unreadable":null,"hosts":null,"command_memory":null,"remote":null},"file":{},"given":["base_url","database","model","sandbox"],"addresses":{"compatible":"http://127.0.0.1:1/v1"}}', '/usr/bin:/bin', '', false, false, true, false, '[]', 'fa5210ac83bca8a5', true, 'a467d535eff0d2f4', NULL, NULL, 6, 0, 1798698226.5457237, 1798698221.9164724, '[]', false, '[]', NULL, 0);



INSERT INTO retinue.run_commit VALUES (1, '9e1c96beb4073a7f', 'eb612c0dfe7b860757890b2189c752acaa179660');
INSERT INTO retinue.run_commit VALUES (2, 'fa5210ac83bca8a5', 'e0d94205f524283c1285669494fe7e2ea336d195');






INSERT INTO retinue.schema_migration VALUES (1, '0001_first_tables', '2026-12-31 06:23:32.864056');
INSERT INTO retinue.schema_migration VALUES (2, '0002_several_machines', '2026-12-31 06:23:32.888522');
INSERT INTO retinue.schema_migration VALUES (3, '0003_safe_by_default', '2026-12-31 06:23:32.919776');
INSERT INTO retinue.schema_migration VALUES (4, '0004_turns_and_merge_queue', '2026-12-31 06:23:33.039246');
INSERT INTO retinue.schema_migration VALUES (5, '0005_steering_and_context', '2026-12-31 06:23:33.078023');



INSERT INTO retinue.tree VALUES ('8126dbcc8733fea3', '9e1c96beb4073a7f', NULL, '7725c710b5d8325cfc20b5ef8b396dbad25e0da4', false, NULL, 1798698218.9580634, 'laptop-000000', 1798698218.5585227, '7725c710b5d8325cfc20b5ef8b396dbad25e0da4', false);
INSERT INTO retinue.tree VALUES ('db720f5ed8b97194', 'fa5210ac83bca8a5', '8de6b552a784afa3', '248597ac43ac8febcc74996570916a51c42bdf12', false, NULL, 0, 'laptop-000000', 1798698226.6474361, NULL, false);
INSERT INTO retinue.tree VALUES ('bdcce11c7e6455b7', 'fa5210ac83bca8a5', '342b6d7f58f4aa9c', '248597ac43ac8febcc74996570916a51c42bdf12', false, NULL, 1798698226.3377457, 'laptop-000000', 1798698226.7666512, NULL, false);



INSERT INTO retinue.turn VALUES (1, '9e1c96beb4073a7f', 'd41f2ab0a375c29e', 1, 8, 11, 'completed', 'reader done', NULL, NULL, 1798698216.7688026, 1798698216.9921787, 0.09306068100067932, 1808, 10, 0, NULL);
INSERT INTO retinue.turn VALUES (2, '9e1c96beb4073a7f', '5081c899e4c42806', 1, 15, 17, 'completed', 'Accepted.', NULL, NULL, 1798698217.5378568, 1798698217.799616, 0, 1179, 5, 0, NULL);
INSERT INTO retinue.turn VALUES (3, '9e1c96beb4073a7f', 'd1d607193ccb1c2e', 1, 7, 14, 'completed', 'writer done', NULL, '7725c710b5d8325cfc20b5ef8b396dbad25e0da4', 1798698216.760899, 1798698218.0201728, 0.05969311300032132, 4004, 10, 0, NULL);
INSERT INTO retinue.turn VALUES (4, '9e1c96beb4073a7f', 'a14018b88bd6d6fd', 1, 18, 20, 'failed', NULL, 'There is no ladder.', NULL, 1798698218.056649, 1798698218.2922487, 0.07147578600051929, 1993, 5, 0, NULL);
INSERT INTO retinue.turn VALUES (5, '9e1c96beb4073a7f', '9e1c96beb4073a7f', 1, 1, 22, 'completed', 'Chosen.', NULL, NULL, 1798698214.8666022, 1798698218.8379405, 0.5398043349996442, 8703, 20, 0, NULL);
INSERT INTO retinue.turn VALUES (6, 'fa5210ac83bca8a5', 'ee7e1887c53cd430', 1, 28, 30, 'completed', 'Accepted.', NULL, NULL, 1798698226.0364587, 1798698226.341378, 0, 1239, 5, 0, NULL);
INSERT INTO retinue.turn VALUES (7, 'fa5210ac83bca8a5', '9d03818d8ba834ed', 1, 24, 27, 'completed', 'sand done', NULL, '248597ac43ac8febcc74996570916a51c42bdf12', 1798698224.6856842, 1798698226.487155, 0.20565987899954052, 4222, 10, 0, NULL);






INSERT INTO retinue.verification VALUES (1, '9e1c96beb4073a7f', 'd1d607193ccb1c2e', 1, 14, 'writer done', '5081c899e4c42806', '63572a43d435005c35b90fe428cbd75c5a64b6d1', 'eb612c0dfe7b860757890b2189c752acaa179660', 'verified', '[{"path":"colours.txt","added":1,"removed":0}]', '[]', '[]', NULL, 1798698217.5171323);
INSERT INTO retinue.verification VALUES (2, 'fa5210ac83bca8a5', '9d03818d8ba834ed', 1, 27, 'sand done', 'ee7e1887c53cd430', '63572a43d435005c35b90fe428cbd75c5a64b6d1', 'e0d94205f524283c1285669494fe7e2ea336d195', 'verified', '[{"path":"sanded.txt","added":1,"removed":0}]', '[]', '[]', NULL, 1798698226.011717);









SELECT pg_catalog.setval('retinue.access_grant_id_seq', 1, false);



SELECT pg_catalog.setval('retinue.access_id_seq', 1, false);



SELECT pg_catalog.setval('retinue.application_id_seq', 1, false);



SELECT pg_catalog.setval('retinue.approved_server_id_seq', 1, false);



SELECT pg_catalog.setval('retinue.check_run_id_seq', 1, false);



SELECT pg_catalog.setval('retinue.command_run_id_seq', 1, false);



SELECT pg_catalog.setval('retinue.comment_id_seq', 1, false);



SELECT pg_catalog.setval('retinue.dependency_id_seq', 5, true);



SELECT pg_catalog.setval('retinue.event_id_seq', 117, true);



SELECT pg_catalog.setval('retinue.history_entry_id_seq', 35, true);



SELECT pg_catalog.setval('retinue.merge_request_id_seq', 2, true);



SELECT pg_catalog.setval('retinue.message_id_seq', 1, false);



SELECT pg_catalog.setval('retinue.pull_request_id_seq', 1, false);



SELECT pg_catalog.setval('retinue.run_commit_id_seq', 2, true);



SELECT pg_catalog.setval('retinue.run_note_id_seq', 1, false);



SELECT pg_catalog.setval('retinue.schema_migration_id_seq', 5, true);



SELECT pg_catalog.setval('retinue.turn_id_seq', 7, true);



SELECT pg_catalog.setval('retinue.undo_id_seq', 1, false);



SELECT pg_catalog.setval('retinue.verification_id_seq', 2, true);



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




