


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
    merging boolean NOT NULL,
    returns integer NOT NULL,
    check_output text COLLATE pg_catalog."C",
    check_passed boolean,
    result text COLLATE pg_catalog."C",
    error text COLLATE pg_catalog."C",
    created_at double precision NOT NULL,
    started_at double precision,
    settled_at double precision,
    home text COLLATE pg_catalog."C",
    ticket text COLLATE pg_catalog."C",
    merge_into text COLLATE pg_catalog."C",
    merge_place bigint
);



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
    call_id text COLLATE pg_catalog."C",
    kind text NOT NULL COLLATE pg_catalog."C",
    state text NOT NULL COLLATE pg_catalog."C",
    text text NOT NULL COLLATE pg_catalog."C",
    options text NOT NULL COLLATE pg_catalog."C",
    rights text COLLATE pg_catalog."C",
    prefix text COLLATE pg_catalog."C",
    launch_id text COLLATE pg_catalog."C",
    answer text COLLATE pg_catalog."C",
    created_at double precision NOT NULL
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
    remote text COLLATE pg_catalog."C"
);



CREATE TABLE retinue.cluster (
    id text NOT NULL COLLATE pg_catalog."C",
    "limit" bigint
);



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
    sandbox_trouble text COLLATE pg_catalog."C",
    version text DEFAULT ''::text NOT NULL COLLATE pg_catalog."C",
    lease_until double precision,
    draining boolean DEFAULT false NOT NULL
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



CREATE TABLE retinue.history_entry (
    id bigint NOT NULL,
    agent_id text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL COLLATE pg_catalog."C",
    text text NOT NULL COLLATE pg_catalog."C",
    call_id text COLLATE pg_catalog."C",
    extra text COLLATE pg_catalog."C",
    at double precision NOT NULL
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
    created_at double precision NOT NULL
);



CREATE TABLE retinue.live (
    agent_id text NOT NULL COLLATE pg_catalog."C",
    text text NOT NULL COLLATE pg_catalog."C",
    reasoning text NOT NULL COLLATE pg_catalog."C",
    output text NOT NULL COLLATE pg_catalog."C",
    activity text NOT NULL COLLATE pg_catalog."C",
    until double precision
);



CREATE TABLE retinue.merge (
    id bigint NOT NULL,
    branch_id text NOT NULL COLLATE pg_catalog."C",
    agent_id text NOT NULL COLLATE pg_catalog."C",
    ref text NOT NULL COLLATE pg_catalog."C",
    old text NOT NULL COLLATE pg_catalog."C",
    new text NOT NULL COLLATE pg_catalog."C",
    result text COLLATE pg_catalog."C",
    done boolean NOT NULL
);



CREATE SEQUENCE retinue.merge_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;



ALTER SEQUENCE retinue.merge_id_seq OWNED BY retinue.merge.id;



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
    created_at double precision NOT NULL
);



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
    saved_at double precision DEFAULT 0 NOT NULL
);



ALTER TABLE ONLY retinue.approved_server ALTER COLUMN id SET DEFAULT nextval('retinue.approved_server_id_seq'::regclass);



ALTER TABLE ONLY retinue.dependency ALTER COLUMN id SET DEFAULT nextval('retinue.dependency_id_seq'::regclass);



ALTER TABLE ONLY retinue.event ALTER COLUMN id SET DEFAULT nextval('retinue.event_id_seq'::regclass);



ALTER TABLE ONLY retinue.history_entry ALTER COLUMN id SET DEFAULT nextval('retinue.history_entry_id_seq'::regclass);



ALTER TABLE ONLY retinue.merge ALTER COLUMN id SET DEFAULT nextval('retinue.merge_id_seq'::regclass);



ALTER TABLE ONLY retinue.message ALTER COLUMN id SET DEFAULT nextval('retinue.message_id_seq'::regclass);



ALTER TABLE ONLY retinue.schema_migration ALTER COLUMN id SET DEFAULT nextval('retinue.schema_migration_id_seq'::regclass);



INSERT INTO retinue.agent VALUES ('65e8a2aed3026af0', 0, 0, 0, NULL, '948e300a5992b505', 1, '948e300a5992b505', '56834e9d8add2ea1', 1, 'Repair the check', 'worker', '["read_file","list_files","search","read_plans","read_result","read_diff","ask_user","give_up","create_plan","edit_plan","write_file","edit_file","shell","run_agents","delegate_subagent"]', NULL, 'The project''s check fails on the combined work of this run:

$ echo @repair; [ -e repaired -o ! -e broken ]
@repair
[Exit code 1.]

Find the cause and mend it; read_diff shows what the run changed. Keep what that work set out to do, and do not weaken the check or its tests. Run the check again before you report.', NULL, NULL, 'pending', 1, 1, 0, 0, '[]', NULL, 1, 0, 'laptop-000000', NULL, NULL, 'f51c937699bab5c522350ac2e5b815eff4650a86', NULL, '[]', '[]', false, 0, NULL, NULL, NULL, NULL, 1798553330.892964, 1798553330.9120617, NULL, 'laptop-000000', NULL, NULL, NULL);
INSERT INTO retinue.agent VALUES ('948e300a5992b505', 3246, 10, 0, NULL, '948e300a5992b505', 0, NULL, NULL, 0, '@root break it', 'orchestrator', '["read_file","list_files","search","read_plans","read_result","read_diff","ask_user","give_up","create_plan","edit_plan","write_file","edit_file","shell","run_agents","delegate_subagent"]', NULL, '@root break it', NULL, NULL, 'waiting', 1, 1, 0, 0, '[]', NULL, 0, 0.22530051200010348, 'laptop-000000', NULL, NULL, NULL, NULL, '[]', '[]', false, 0, '$ echo @repair; [ -e repaired -o ! -e broken ]
@repair
[Exit code 1.]', false, NULL, NULL, 1798553328.3663518, 1798553329.5950663, NULL, 'laptop-000000', NULL, NULL, NULL);
INSERT INTO retinue.agent VALUES ('6fd105af94a0e9e1', 0, 0, 0, NULL, '6fd105af94a0e9e1', 0, NULL, NULL, 0, 'Paint the shed', 'orchestrator', '["read_file","list_files","search","read_plans","read_result","read_diff","ask_user","give_up","create_plan","edit_plan","write_file","edit_file","shell","run_agents","delegate_subagent"]', NULL, 'Run the plan "Paint the shed".

The plan "Paint the shed" has the ID 24bd6dc8-b09e-437e-96c0-134e19098f08.', NULL, NULL, 'waiting', 1, 1, 0, 0, '[]', NULL, 0, 0, 'laptop-000000', NULL, NULL, NULL, NULL, '[]', '[]', false, 0, '$ [ ! -e landing.txt -o -z "$LOCK" ] || { touch "$GO.awaited"; until [ -e "$GO" ]; do sleep 0.1; done; touch "$LOCK"; }
[Exit code 0.]', true, NULL, NULL, 1798553332.9141111, 1798553334.4064648, NULL, 'laptop-000000', NULL, NULL, NULL);
INSERT INTO retinue.agent VALUES ('c021443734c95253', 3247, 10, 0, NULL, '6fd105af94a0e9e1', 3, '6fd105af94a0e9e1', 'a6e5f3dcda55fec6', 1, 'T003 Paint it @landing', 'worker', '["read_file","list_files","search","read_plans","read_result","read_diff","ask_user","give_up","create_plan","edit_plan","write_file","edit_file","shell","run_agents","delegate_subagent"]', NULL, 'Your task is step T003 of a plan:

- [ ] T003 [P] Paint it @landing

Do this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 24bd6dc8-b09e-437e-96c0-134e19098f08.', 'T003', '14e333bda6680a08e8f8b694', 'running', 1, 1, 0, 0, '[]', NULL, 0, 1.0100256400000944, 'laptop-000000', NULL, 'retinue/paint-the-shed--c0214437', 'a11c8edf99d3f94f29d76c27658adade9edde261', NULL, '[]', '[]', true, 0, '$ [ ! -e landing.txt -o -z "$LOCK" ] || { touch "$GO.awaited"; until [ -e "$GO" ]; do sleep 0.1; done; touch "$LOCK"; }
[Exit code 0.]', true, NULL, NULL, 1798553335.075047, 1798553335.106618, NULL, 'laptop-000000', NULL, 'refs/heads/retinue/paint-the-shed', 81);
INSERT INTO retinue.agent VALUES ('01550f8bf23c49cd', 3244, 10, 0, NULL, '6fd105af94a0e9e1', 1, '6fd105af94a0e9e1', 'a6e5f3dcda55fec6', 1, 'T001 Paint it @red', 'worker', '["read_file","list_files","search","read_plans","read_result","read_diff","ask_user","give_up","create_plan","edit_plan","write_file","edit_file","shell","run_agents","delegate_subagent"]', NULL, 'Your task is step T001 of a plan:

- [ ] T001 [P] Paint it @red

Do this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 24bd6dc8-b09e-437e-96c0-134e19098f08.', 'T001', '2b156aa4c3b3dddec81ec9db', 'completed', 1, 1, 0, 0, '[]', NULL, 0, 0, 'laptop-000000', NULL, NULL, NULL, NULL, '[]', '[]', false, 0, '$ [ ! -e landing.txt -o -z "$LOCK" ] || { touch "$GO.awaited"; until [ -e "$GO" ]; do sleep 0.1; done; touch "$LOCK"; }
[Exit code 0.]', true, 'red done', NULL, 1798553335.075047, 1798553335.1022952, 1798553336.7393582, 'laptop-000000', NULL, 'refs/heads/retinue/paint-the-shed', 61);
INSERT INTO retinue.agent VALUES ('c3e15b7481a019a0', 3247, 10, 0, NULL, '6fd105af94a0e9e1', 4, '6fd105af94a0e9e1', 'a6e5f3dcda55fec6', 1, 'T004 Paint it @queued', 'worker', '["read_file","list_files","search","read_plans","read_result","read_diff","ask_user","give_up","create_plan","edit_plan","write_file","edit_file","shell","run_agents","delegate_subagent"]', NULL, 'Your task is step T004 of a plan:

- [ ] T004 [P] Paint it @queued

Do this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 24bd6dc8-b09e-437e-96c0-134e19098f08.', 'T004', 'f91ba51d921f6f15ceb71005', 'running', 1, 1, 0, 0, '[]', NULL, 0, 1.163375606000045, 'laptop-000000', NULL, 'retinue/paint-the-shed--c3e15b74', 'a11c8edf99d3f94f29d76c27658adade9edde261', NULL, '[]', '[]', true, 0, NULL, NULL, NULL, NULL, 1798553335.075047, 1798553335.1085136, NULL, 'laptop-000000', NULL, 'refs/heads/retinue/paint-the-shed', 87);
INSERT INTO retinue.agent VALUES ('cfba6fb758b4601c', 3244, 10, 0, NULL, '6fd105af94a0e9e1', 2, '6fd105af94a0e9e1', 'a6e5f3dcda55fec6', 1, 'T002 Paint it @blue', 'worker', '["read_file","list_files","search","read_plans","read_result","read_diff","ask_user","give_up","create_plan","edit_plan","write_file","edit_file","shell","run_agents","delegate_subagent"]', NULL, 'Your task is step T002 of a plan:

- [ ] T002 [P] Paint it @blue

Do this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 24bd6dc8-b09e-437e-96c0-134e19098f08.', 'T002', '3cea036af9857b2e8dde0b8e', 'running', 2, 1, 0, 0, '[]', NULL, 0, 0.921458715999961, 'laptop-000000', NULL, 'retinue/paint-the-shed--cfba6fb7', '8339a9dc9394d9a6aa0944b416c9270c3d8021bd', NULL, '["colour"]', '[]', false, 1, NULL, NULL, NULL, NULL, 1798553335.075047, 1798553335.1048167, NULL, 'laptop-000000', NULL, 'refs/heads/retinue/paint-the-shed', 71);









INSERT INTO retinue.branch VALUES ('272cb86296fea98a', '{"top":"/FOLDER/shed","git_dir":"/FOLDER/shed/.git","prefix":"","checkout_git_dir":"/FOLDER/shed/.git"}', 'retinue/root-break-it', 'a11c8edf99d3f94f29d76c27658adade9edde261', 'a11c8edf99d3f94f29d76c27658adade9edde261', 'a11c8edf99d3f94f29d76c27658adade9edde261', false, 'laptop-000000', NULL);
INSERT INTO retinue.branch VALUES ('7e46cb4a34db8cf1', '{"top":"/FOLDER/shed","git_dir":"/FOLDER/shed/.git","prefix":"","checkout_git_dir":"/FOLDER/shed/.git"}', 'retinue/paint-the-shed', 'a11c8edf99d3f94f29d76c27658adade9edde261', 'a11c8edf99d3f94f29d76c27658adade9edde261', '8339a9dc9394d9a6aa0944b416c9270c3d8021bd', false, 'laptop-000000', NULL);



INSERT INTO retinue.cluster VALUES ('358d8759721c', 4);



INSERT INTO retinue.daily_usage VALUES ('2026-12-29', 16228, 50, 0, NULL);






INSERT INTO retinue.engine VALUES ('laptop-000000', '998403a031261ef4', false, 4, 2, 'the cluster''s database', true, NULL, NULL, '0.1.0', 1798553349.379982, false);






INSERT INTO retinue.event VALUES (1, 'run_started', '948e300a5992b505', '948e300a5992b505', NULL, NULL, 1798553328.369848);
INSERT INTO retinue.event VALUES (2, 'engine_changed', NULL, NULL, NULL, NULL, 1798553329.4031403);
INSERT INTO retinue.event VALUES (3, 'engine_changed', NULL, NULL, NULL, NULL, 1798553329.4060953);
INSERT INTO retinue.event VALUES (4, 'engine_changed', NULL, NULL, NULL, NULL, 1798553329.4839952);
INSERT INTO retinue.event VALUES (5, 'run_changed', '948e300a5992b505', NULL, NULL, NULL, 1798553329.5553565);
INSERT INTO retinue.event VALUES (6, 'agent_claimed', '948e300a5992b505', '948e300a5992b505', NULL, NULL, 1798553329.5955615);
INSERT INTO retinue.event VALUES (7, 'entry_added', '948e300a5992b505', '948e300a5992b505', NULL, NULL, 1798553329.605886);
INSERT INTO retinue.event VALUES (8, 'branch_changed', '948e300a5992b505', '948e300a5992b505', NULL, NULL, 1798553329.7105825);
INSERT INTO retinue.event VALUES (9, 'branch_changed', '948e300a5992b505', '948e300a5992b505', NULL, NULL, 1798553329.879862);
INSERT INTO retinue.event VALUES (10, 'run_changed', '948e300a5992b505', NULL, NULL, NULL, 1798553329.9157987);
INSERT INTO retinue.event VALUES (11, 'entry_added', '948e300a5992b505', '948e300a5992b505', NULL, NULL, 1798553330.476352);
INSERT INTO retinue.event VALUES (12, 'side_effect_begun', '948e300a5992b505', '948e300a5992b505', NULL, '{"call_id":"call_29e0dcf86fb9"}', 1798553330.4874938);
INSERT INTO retinue.event VALUES (13, 'entry_added', '948e300a5992b505', '948e300a5992b505', NULL, NULL, 1798553330.5013647);
INSERT INTO retinue.event VALUES (14, 'entry_added', '948e300a5992b505', '948e300a5992b505', NULL, NULL, 1798553330.5147114);
INSERT INTO retinue.event VALUES (15, 'branch_changed', '948e300a5992b505', '948e300a5992b505', NULL, NULL, 1798553330.7125068);
INSERT INTO retinue.event VALUES (16, 'launch_changed', '948e300a5992b505', '948e300a5992b505', NULL, NULL, 1798553330.7956846);
INSERT INTO retinue.event VALUES (17, 'launch_changed', '948e300a5992b505', '948e300a5992b505', NULL, NULL, 1798553330.8857865);
INSERT INTO retinue.event VALUES (18, 'agent_parked', '948e300a5992b505', '948e300a5992b505', NULL, '{"status":"waiting"}', 1798553330.898583);
INSERT INTO retinue.event VALUES (19, 'agent_claimed', '948e300a5992b505', '65e8a2aed3026af0', NULL, NULL, 1798553330.9125545);
INSERT INTO retinue.event VALUES (20, 'entry_added', '948e300a5992b505', '65e8a2aed3026af0', NULL, NULL, 1798553330.9198117);
INSERT INTO retinue.event VALUES (21, 'branch_changed', '948e300a5992b505', '65e8a2aed3026af0', NULL, NULL, 1798553330.953151);
INSERT INTO retinue.event VALUES (22, 'plan_changed', NULL, NULL, '24bd6dc8-b09e-437e-96c0-134e19098f08', NULL, 1798553332.8735642);
INSERT INTO retinue.event VALUES (23, 'run_started', '6fd105af94a0e9e1', '6fd105af94a0e9e1', NULL, NULL, 1798553332.9157252);
INSERT INTO retinue.event VALUES (24, 'plan_changed', NULL, NULL, '24bd6dc8-b09e-437e-96c0-134e19098f08', NULL, 1798553332.9196818);
INSERT INTO retinue.event VALUES (25, 'launch_changed', '6fd105af94a0e9e1', '6fd105af94a0e9e1', NULL, NULL, 1798553332.9291873);
INSERT INTO retinue.event VALUES (26, 'run_changed', '6fd105af94a0e9e1', NULL, NULL, NULL, 1798553332.9334173);
INSERT INTO retinue.event VALUES (27, 'engine_changed', '948e300a5992b505', NULL, NULL, '{"stopped_at":1798553330.4624138,"agents":["65e8a2aed3026af0"]}', 1798553333.0271807);
INSERT INTO retinue.event VALUES (28, 'agent_parked', '948e300a5992b505', '65e8a2aed3026af0', NULL, '{"status":"pending"}', 1798553334.3224938);
INSERT INTO retinue.event VALUES (29, 'engine_changed', NULL, NULL, NULL, NULL, 1798553334.3226888);
INSERT INTO retinue.event VALUES (30, 'run_changed', '6fd105af94a0e9e1', NULL, NULL, NULL, 1798553334.3811662);
INSERT INTO retinue.event VALUES (31, 'engine_changed', NULL, NULL, NULL, NULL, 1798553334.3981767);
INSERT INTO retinue.event VALUES (32, 'agent_claimed', '6fd105af94a0e9e1', '6fd105af94a0e9e1', NULL, NULL, 1798553334.4070575);
INSERT INTO retinue.event VALUES (33, 'entry_added', '6fd105af94a0e9e1', '6fd105af94a0e9e1', NULL, NULL, 1798553334.4194827);
INSERT INTO retinue.event VALUES (34, 'branch_changed', '6fd105af94a0e9e1', '6fd105af94a0e9e1', NULL, NULL, 1798553334.532207);
INSERT INTO retinue.event VALUES (35, 'branch_changed', '6fd105af94a0e9e1', '6fd105af94a0e9e1', NULL, NULL, 1798553334.7226264);
INSERT INTO retinue.event VALUES (36, 'run_changed', '6fd105af94a0e9e1', NULL, NULL, NULL, 1798553334.8205285);
INSERT INTO retinue.event VALUES (37, 'plan_changed', NULL, NULL, '24bd6dc8-b09e-437e-96c0-134e19098f08', NULL, 1798553334.899792);
INSERT INTO retinue.event VALUES (38, 'publication_requested', NULL, NULL, '24bd6dc8-b09e-437e-96c0-134e19098f08', NULL, 1798553334.9000626);
INSERT INTO retinue.event VALUES (39, 'launch_changed', '6fd105af94a0e9e1', '6fd105af94a0e9e1', NULL, NULL, 1798553334.9034283);
INSERT INTO retinue.event VALUES (40, 'plan_changed', NULL, NULL, '24bd6dc8-b09e-437e-96c0-134e19098f08', NULL, 1798553335.032572);
INSERT INTO retinue.event VALUES (41, 'launch_changed', '6fd105af94a0e9e1', '6fd105af94a0e9e1', NULL, NULL, 1798553335.0506074);
INSERT INTO retinue.event VALUES (42, 'launch_changed', '6fd105af94a0e9e1', '6fd105af94a0e9e1', NULL, NULL, 1798553335.0679367);
INSERT INTO retinue.event VALUES (43, 'agent_parked', '6fd105af94a0e9e1', '6fd105af94a0e9e1', NULL, '{"status":"waiting"}', 1798553335.079952);
INSERT INTO retinue.event VALUES (44, 'agent_claimed', '6fd105af94a0e9e1', '01550f8bf23c49cd', NULL, NULL, 1798553335.1029773);
INSERT INTO retinue.event VALUES (45, 'agent_claimed', '6fd105af94a0e9e1', 'cfba6fb758b4601c', NULL, NULL, 1798553335.105351);
INSERT INTO retinue.event VALUES (46, 'agent_claimed', '6fd105af94a0e9e1', 'c021443734c95253', NULL, NULL, 1798553335.107128);
INSERT INTO retinue.event VALUES (47, 'agent_claimed', '6fd105af94a0e9e1', 'c3e15b7481a019a0', NULL, NULL, 1798553335.1091487);
INSERT INTO retinue.event VALUES (48, 'entry_added', '6fd105af94a0e9e1', '01550f8bf23c49cd', NULL, NULL, 1798553335.1245186);
INSERT INTO retinue.event VALUES (49, 'entry_added', '6fd105af94a0e9e1', 'cfba6fb758b4601c', NULL, NULL, 1798553335.143707);
INSERT INTO retinue.event VALUES (50, 'entry_added', '6fd105af94a0e9e1', 'c021443734c95253', NULL, NULL, 1798553335.1831472);
INSERT INTO retinue.event VALUES (51, 'entry_added', '6fd105af94a0e9e1', 'c3e15b7481a019a0', NULL, NULL, 1798553335.2065198);
INSERT INTO retinue.event VALUES (52, 'branch_changed', '6fd105af94a0e9e1', '01550f8bf23c49cd', NULL, NULL, 1798553335.2594984);
INSERT INTO retinue.event VALUES (53, 'branch_changed', '6fd105af94a0e9e1', 'cfba6fb758b4601c', NULL, NULL, 1798553335.2708688);
INSERT INTO retinue.event VALUES (54, 'branch_changed', '6fd105af94a0e9e1', 'c3e15b7481a019a0', NULL, NULL, 1798553335.2813246);
INSERT INTO retinue.event VALUES (55, 'branch_changed', '6fd105af94a0e9e1', 'c021443734c95253', NULL, NULL, 1798553335.2867026);
INSERT INTO retinue.event VALUES (56, 'entry_added', '6fd105af94a0e9e1', '01550f8bf23c49cd', NULL, NULL, 1798553336.0685022);
INSERT INTO retinue.event VALUES (57, 'side_effect_begun', '6fd105af94a0e9e1', '01550f8bf23c49cd', NULL, '{"call_id":"call_4cb996751404"}', 1798553336.0859814);
INSERT INTO retinue.event VALUES (58, 'entry_added', '6fd105af94a0e9e1', '01550f8bf23c49cd', NULL, NULL, 1798553336.102472);
INSERT INTO retinue.event VALUES (59, 'entry_added', '6fd105af94a0e9e1', '01550f8bf23c49cd', NULL, NULL, 1798553336.1250732);
INSERT INTO retinue.event VALUES (60, 'branch_changed', '6fd105af94a0e9e1', '01550f8bf23c49cd', NULL, NULL, 1798553336.2476382);
INSERT INTO retinue.event VALUES (61, 'merge_changed', '6fd105af94a0e9e1', '01550f8bf23c49cd', NULL, NULL, 1798553336.3405719);
INSERT INTO retinue.event VALUES (62, 'branch_changed', '6fd105af94a0e9e1', '01550f8bf23c49cd', NULL, NULL, 1798553336.5934327);
INSERT INTO retinue.event VALUES (63, 'branch_changed', '6fd105af94a0e9e1', '6fd105af94a0e9e1', NULL, NULL, 1798553336.7309966);
INSERT INTO retinue.event VALUES (64, 'branch_changed', '6fd105af94a0e9e1', '01550f8bf23c49cd', NULL, NULL, 1798553336.7337513);
INSERT INTO retinue.event VALUES (65, 'subagent_finished', '6fd105af94a0e9e1', '01550f8bf23c49cd', NULL, '{"status":"completed","turn":1}', 1798553336.740967);
INSERT INTO retinue.event VALUES (66, 'entry_added', '6fd105af94a0e9e1', 'cfba6fb758b4601c', NULL, NULL, 1798553336.82378);
INSERT INTO retinue.event VALUES (67, 'side_effect_begun', '6fd105af94a0e9e1', 'cfba6fb758b4601c', NULL, '{"call_id":"call_f974185a44b1"}', 1798553336.8374825);
INSERT INTO retinue.event VALUES (68, 'entry_added', '6fd105af94a0e9e1', 'cfba6fb758b4601c', NULL, NULL, 1798553336.8452196);
INSERT INTO retinue.event VALUES (69, 'entry_added', '6fd105af94a0e9e1', 'cfba6fb758b4601c', NULL, NULL, 1798553336.866944);
INSERT INTO retinue.event VALUES (70, 'branch_changed', '6fd105af94a0e9e1', 'cfba6fb758b4601c', NULL, NULL, 1798553336.948252);
INSERT INTO retinue.event VALUES (71, 'merge_changed', '6fd105af94a0e9e1', 'cfba6fb758b4601c', NULL, NULL, 1798553336.9774485);
INSERT INTO retinue.event VALUES (72, 'entry_added', '6fd105af94a0e9e1', 'cfba6fb758b4601c', NULL, NULL, 1798553337.0532215);
INSERT INTO retinue.event VALUES (73, 'agent_parked', '6fd105af94a0e9e1', 'cfba6fb758b4601c', NULL, '{"status":"pending"}', 1798553337.0543857);
INSERT INTO retinue.event VALUES (74, 'agent_claimed', '6fd105af94a0e9e1', 'cfba6fb758b4601c', NULL, NULL, 1798553337.0708632);
INSERT INTO retinue.event VALUES (75, 'branch_changed', '6fd105af94a0e9e1', 'cfba6fb758b4601c', NULL, NULL, 1798553337.1210682);
INSERT INTO retinue.event VALUES (76, 'entry_added', '6fd105af94a0e9e1', 'c021443734c95253', NULL, NULL, 1798553337.2146325);
INSERT INTO retinue.event VALUES (77, 'side_effect_begun', '6fd105af94a0e9e1', 'c021443734c95253', NULL, '{"call_id":"call_2fbabf8b65a6"}', 1798553337.229384);
INSERT INTO retinue.event VALUES (78, 'entry_added', '6fd105af94a0e9e1', 'c021443734c95253', NULL, NULL, 1798553337.240461);
INSERT INTO retinue.event VALUES (79, 'entry_added', '6fd105af94a0e9e1', 'c021443734c95253', NULL, NULL, 1798553337.2546196);
INSERT INTO retinue.event VALUES (80, 'branch_changed', '6fd105af94a0e9e1', 'c021443734c95253', NULL, NULL, 1798553337.370352);
INSERT INTO retinue.event VALUES (81, 'merge_changed', '6fd105af94a0e9e1', 'c021443734c95253', NULL, NULL, 1798553337.4373145);
INSERT INTO retinue.event VALUES (82, 'entry_added', '6fd105af94a0e9e1', 'c3e15b7481a019a0', NULL, NULL, 1798553337.644138);
INSERT INTO retinue.event VALUES (83, 'side_effect_begun', '6fd105af94a0e9e1', 'c3e15b7481a019a0', NULL, '{"call_id":"call_174aa5bd148d"}', 1798553337.6602836);
INSERT INTO retinue.event VALUES (84, 'entry_added', '6fd105af94a0e9e1', 'c3e15b7481a019a0', NULL, NULL, 1798553337.6844575);
INSERT INTO retinue.event VALUES (85, 'entry_added', '6fd105af94a0e9e1', 'c3e15b7481a019a0', NULL, NULL, 1798553337.717019);
INSERT INTO retinue.event VALUES (86, 'branch_changed', '6fd105af94a0e9e1', 'c3e15b7481a019a0', NULL, NULL, 1798553337.830603);
INSERT INTO retinue.event VALUES (87, 'merge_changed', '6fd105af94a0e9e1', 'c3e15b7481a019a0', NULL, NULL, 1798553337.8669283);
INSERT INTO retinue.event VALUES (88, 'branch_changed', '6fd105af94a0e9e1', 'c021443734c95253', NULL, NULL, 1798553338.0624797);



INSERT INTO retinue.history_entry VALUES (1, '948e300a5992b505', 'prompt', '@root break it', NULL, NULL, 1798553329.60607);
INSERT INTO retinue.history_entry VALUES (2, '948e300a5992b505', 'reply', '', NULL, '{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":5318,"tokens":1590},"calls":[{"id":"call_29e0dcf86fb9","name":"write_file","arguments":"{\"path\": \"broken\", \"content\": \"x\"}","fault":"","native":{}}]}', 1798553330.476569);
INSERT INTO retinue.history_entry VALUES (3, '948e300a5992b505', 'result', 'Created broken.', 'call_29e0dcf86fb9', NULL, 1798553330.5019095);
INSERT INTO retinue.history_entry VALUES (4, '948e300a5992b505', 'reply', 'root done', NULL, '{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":5377,"tokens":1656}}', 1798553330.5149066);
INSERT INTO retinue.history_entry VALUES (5, '65e8a2aed3026af0', 'prompt', 'The project''s check fails on the combined work of this run:

$ echo @repair; [ -e repaired -o ! -e broken ]
@repair
[Exit code 1.]

Find the cause and mend it; read_diff shows what the run changed. Keep what that work set out to do, and do not weaken the check or its tests. Run the check again before you report.', NULL, NULL, 1798553330.9199665);
INSERT INTO retinue.history_entry VALUES (6, '6fd105af94a0e9e1', 'prompt', 'Run the plan "Paint the shed".

The plan "Paint the shed" has the ID 24bd6dc8-b09e-437e-96c0-134e19098f08.', NULL, NULL, 1798553334.4198935);
INSERT INTO retinue.history_entry VALUES (7, '01550f8bf23c49cd', 'prompt', 'Your task is step T001 of a plan:

- [ ] T001 [P] Paint it @red

Do this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 24bd6dc8-b09e-437e-96c0-134e19098f08.', NULL, NULL, 1798553335.1248517);
INSERT INTO retinue.history_entry VALUES (8, 'cfba6fb758b4601c', 'prompt', 'Your task is step T002 of a plan:

- [ ] T002 [P] Paint it @blue

Do this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 24bd6dc8-b09e-437e-96c0-134e19098f08.', NULL, NULL, 1798553335.1444135);
INSERT INTO retinue.history_entry VALUES (9, 'c021443734c95253', 'prompt', 'Your task is step T003 of a plan:

- [ ] T003 [P] Paint it @landing

Do this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 24bd6dc8-b09e-437e-96c0-134e19098f08.', NULL, NULL, 1798553335.1834705);
INSERT INTO retinue.history_entry VALUES (10, 'c3e15b7481a019a0', 'prompt', 'Your task is step T004 of a plan:

- [ ] T004 [P] Paint it @queued

Do this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 24bd6dc8-b09e-437e-96c0-134e19098f08.', NULL, NULL, 1798553335.2067676);
INSERT INTO retinue.history_entry VALUES (11, '01550f8bf23c49cd', 'reply', '', NULL, '{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":5305,"tokens":1588},"calls":[{"id":"call_4cb996751404","name":"write_file","arguments":"{\"path\": \"colour\", \"content\": \"red\\n\"}","fault":"","native":{}}]}', 1798553336.0686667);
INSERT INTO retinue.history_entry VALUES (12, '01550f8bf23c49cd', 'result', 'Overwrote colour.', 'call_4cb996751404', NULL, 1798553336.1049793);
INSERT INTO retinue.history_entry VALUES (13, '01550f8bf23c49cd', 'reply', 'red done', NULL, '{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":5370,"tokens":1656}}', 1798553336.1275988);
INSERT INTO retinue.history_entry VALUES (14, 'cfba6fb758b4601c', 'reply', '', NULL, '{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":5306,"tokens":1588},"calls":[{"id":"call_f974185a44b1","name":"write_file","arguments":"{\"path\": \"colour\", \"content\": \"blue\\n\"}","fault":"","native":{}}]}', 1798553336.8244736);
INSERT INTO retinue.history_entry VALUES (15, 'cfba6fb758b4601c', 'result', 'Overwrote colour.', 'call_f974185a44b1', NULL, 1798553336.8455176);
INSERT INTO retinue.history_entry VALUES (16, 'cfba6fb758b4601c', 'reply', 'Blue.', NULL, '{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":5372,"tokens":1656}}', 1798553336.8671896);
INSERT INTO retinue.history_entry VALUES (17, 'cfba6fb758b4601c', 'notice', 'Work that was merged before yours has a conflict with it in: colour. Each conflict in a text file is between markers: keep what both sides meant, and remove the markers.

Your files now hold both. Mend this, test, and give your result again.', NULL, NULL, 1798553337.0533931);
INSERT INTO retinue.history_entry VALUES (18, 'c021443734c95253', 'reply', '', NULL, '{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":5309,"tokens":1589},"calls":[{"id":"call_2fbabf8b65a6","name":"write_file","arguments":"{\"path\": \"landing.txt\", \"content\": \"x\\n\"}","fault":"","native":{}}]}', 1798553337.2148094);
INSERT INTO retinue.history_entry VALUES (19, 'c021443734c95253', 'result', 'Created landing.txt.', 'call_2fbabf8b65a6', NULL, 1798553337.2407725);
INSERT INTO retinue.history_entry VALUES (20, 'c021443734c95253', 'reply', 'landing done', NULL, '{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":5380,"tokens":1658}}', 1798553337.2556);
INSERT INTO retinue.history_entry VALUES (21, 'c3e15b7481a019a0', 'reply', '', NULL, '{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":5308,"tokens":1589},"calls":[{"id":"call_174aa5bd148d","name":"write_file","arguments":"{\"path\": \"queued.txt\", \"content\": \"x\\n\"}","fault":"","native":{}}]}', 1798553337.645972);
INSERT INTO retinue.history_entry VALUES (22, 'c3e15b7481a019a0', 'result', 'Created queued.txt.', 'call_174aa5bd148d', NULL, 1798553337.6871383);
INSERT INTO retinue.history_entry VALUES (23, 'c3e15b7481a019a0', 'reply', 'queued done', NULL, '{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":5377,"tokens":1658}}', 1798553337.7211533);



INSERT INTO retinue.launch VALUES ('56834e9d8add2ea1', '948e300a5992b505', '948e300a5992b505', 'retinue:repair:1:1', NULL, 'running', NULL, false, NULL, false, '{}', 1798553330.7936504);
INSERT INTO retinue.launch VALUES ('a6e5f3dcda55fec6', '6fd105af94a0e9e1', '6fd105af94a0e9e1', NULL, '24bd6dc8-b09e-437e-96c0-134e19098f08', 'running', NULL, false, NULL, false, '{"24bd6dc8-b09e-437e-96c0-134e19098f08":{"version":1,"outcome":"published","at":1798553334.8963816,"seconds":0.14407563209533691,"error":null}}', 1798553332.927474);



INSERT INTO retinue.live VALUES ('cfba6fb758b4601c', 'Never ', '', '', '', NULL);
INSERT INTO retinue.live VALUES ('c3e15b7481a019a0', '', '', '', 'Waiting to merge.', NULL);
INSERT INTO retinue.live VALUES ('c021443734c95253', '', '', '', '', NULL);



INSERT INTO retinue.merge VALUES (1, '7e46cb4a34db8cf1', '01550f8bf23c49cd', 'refs/heads/retinue/paint-the-shed', 'a11c8edf99d3f94f29d76c27658adade9edde261', '8339a9dc9394d9a6aa0944b416c9270c3d8021bd', NULL, true);
INSERT INTO retinue.merge VALUES (2, '7e46cb4a34db8cf1', 'c021443734c95253', 'refs/heads/retinue/paint-the-shed', '8339a9dc9394d9a6aa0944b416c9270c3d8021bd', 'dc5cfbf1671bbcbd58c15b423070c9ed5022fccc', 'landing done', false);






INSERT INTO retinue.plan VALUES ('24bd6dc8-b09e-437e-96c0-134e19098f08', '6fd105af94a0e9e1', '/FOLDER/shed', '/FOLDER/shed/tasks.md', 'Paint the shed', 1, '{}', 'the cluster''s database', true, NULL, NULL, 0.13316845893859863, 1798553332.8688073, 1798553332.8727336, 'laptop-000000');



INSERT INTO retinue.plan_version VALUES ('3977aef0-a041-46e9-9ff0-f27844dad0bb', '24bd6dc8-b09e-437e-96c0-134e19098f08', 1, 'Paint the shed', 'tester', 1798553332.8688073, true, '# Paint the shed

- [ ] T001 [P] Paint it @red
- [ ] T002 [P] Paint it @blue
- [ ] T003 [P] Paint it @landing
- [ ] T004 [P] Paint it @queued
');






INSERT INTO retinue.receipt VALUES ('bc83b363bf6ba1f5', 41, 1798553331.005489);
INSERT INTO retinue.receipt VALUES ('3bb72952f7ad27f3', 114, 1798553338.090153);



INSERT INTO retinue.retinue_drive_v1 VALUES ('3977aef0-a041-46e9-9ff0-f27844dad0bb', '24bd6dc8-b09e-437e-96c0-134e19098f08', 'Paint the shed', 'tester', 1798553332.8688073, '# Paint the shed

- [ ] T001 [P] Paint it @red
- [ ] T002 [P] Paint it @blue
- [ ] T003 [P] Paint it @landing
- [ ] T004 [P] Paint it @queued
');



INSERT INTO retinue.run VALUES ('6fd105af94a0e9e1', 12982, 40, 0, NULL, '/FOLDER/shed', '{"values":{"model":"compatible:scripted","base_url":"http://127.0.0.1:1/v1","context_window":null,"max_depth":3,"max_agents":200,"max_tokens":20000000,"max_cost":20.0,"agent_timeout":3600.0,"idle_timeout":300.0,"publish_timeout":30.0,"check":"[ ! -e landing.txt -o -z \"$LOCK\" ] || { touch \"$GO.awaited\"; until [ -e \"$GO\" ]; do sleep 0.1; done; touch \"$LOCK\"; }","check_at":"merge","setup":null,"copy":null,"sandbox":false,"remote":null},"file":{},"given":["base_url","check","database","model","sandbox"],"addresses":{"compatible":"http://127.0.0.1:1/v1"}}', '/usr/bin:/bin', '', false, false, true, false, '[]', '7e46cb4a34db8cf1', true, '998403a031261ef4', NULL, NULL, 5, 0, 1798553337.072585, 1798553332.9141111);
INSERT INTO retinue.run VALUES ('948e300a5992b505', 3246, 10, 0, NULL, '/FOLDER/shed', '{"values":{"model":"compatible:scripted","base_url":"http://127.0.0.1:1/v1","context_window":null,"max_depth":3,"max_agents":200,"max_tokens":20000000,"max_cost":20.0,"agent_timeout":3600.0,"idle_timeout":300.0,"publish_timeout":30.0,"check":"echo @repair; [ -e repaired -o ! -e broken ]","check_at":"merge","setup":null,"copy":null,"sandbox":false,"remote":null},"file":{},"given":["base_url","check","database","model","sandbox"],"addresses":{"compatible":"http://127.0.0.1:1/v1"}}', '/usr/bin:/bin', '', false, false, true, false, '[]', '272cb86296fea98a', true, 'b434a396fbdccb9e', NULL, NULL, 2, 1, 1798553330.9127195, 1798553328.3663518);



INSERT INTO retinue.schema_migration VALUES (1, '0001_first_tables', '2026-12-29 14:08:48.311652');
INSERT INTO retinue.schema_migration VALUES (2, '0002_several_machines', '2026-12-29 14:08:48.321798');



INSERT INTO retinue.tree VALUES ('7253c5b7b89d45aa', '272cb86296fea98a', '948e300a5992b505', 'f51c937699bab5c522350ac2e5b815eff4650a86', false, NULL, 0, 'laptop-000000', 1798553330.8722982);
INSERT INTO retinue.tree VALUES ('1a4da5139dc75845', '272cb86296fea98a', '65e8a2aed3026af0', 'f51c937699bab5c522350ac2e5b815eff4650a86', false, NULL, 0, 'laptop-000000', 1798553331.0041397);
INSERT INTO retinue.tree VALUES ('e1d09761fe66f02b', '7e46cb4a34db8cf1', NULL, NULL, false, NULL, 1798553336.5973425, 'laptop-000000', 1798553336.2998087);
INSERT INTO retinue.tree VALUES ('867a0f35b6ed7188', '7e46cb4a34db8cf1', 'cfba6fb758b4601c', '65be57ba52992002642c2c261ce8d383622eaf1f', false, NULL, 1798553336.9706085, 'laptop-000000', 1798553337.186775);
INSERT INTO retinue.tree VALUES ('03ebe35af77789b4', '7e46cb4a34db8cf1', NULL, 'c9b78b03d920630f63feb2f3f8b25ed43506c128', false, NULL, 1798553337.86298, 'laptop-000000', 1798553337.8600693);
INSERT INTO retinue.tree VALUES ('c9245383f63c31b8', '7e46cb4a34db8cf1', NULL, NULL, false, NULL, 1798553338.0629582, 'laptop-000000', 1798553337.4198637);



SELECT pg_catalog.setval('retinue.approved_server_id_seq', 1, false);



SELECT pg_catalog.setval('retinue.dependency_id_seq', 1, false);



SELECT pg_catalog.setval('retinue.event_id_seq', 88, true);



SELECT pg_catalog.setval('retinue.history_entry_id_seq', 23, true);



SELECT pg_catalog.setval('retinue.merge_id_seq', 2, true);



SELECT pg_catalog.setval('retinue.message_id_seq', 1, false);



SELECT pg_catalog.setval('retinue.schema_migration_id_seq', 2, true);



ALTER TABLE ONLY retinue.agent
    ADD CONSTRAINT agent_pkey PRIMARY KEY (id);



ALTER TABLE ONLY retinue.approved_server
    ADD CONSTRAINT approved_server_pkey PRIMARY KEY (id);



ALTER TABLE ONLY retinue.ask
    ADD CONSTRAINT ask_pkey PRIMARY KEY (id);



ALTER TABLE ONLY retinue.branch
    ADD CONSTRAINT branch_pkey PRIMARY KEY (id);



ALTER TABLE ONLY retinue.cluster
    ADD CONSTRAINT cluster_pkey PRIMARY KEY (id);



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



ALTER TABLE ONLY retinue.history_entry
    ADD CONSTRAINT history_entry_pkey PRIMARY KEY (id);



ALTER TABLE ONLY retinue.launch
    ADD CONSTRAINT launch_pkey PRIMARY KEY (id);



ALTER TABLE ONLY retinue.live
    ADD CONSTRAINT live_pkey PRIMARY KEY (agent_id);



ALTER TABLE ONLY retinue.merge
    ADD CONSTRAINT merge_pkey PRIMARY KEY (id);



ALTER TABLE ONLY retinue.message
    ADD CONSTRAINT message_pkey PRIMARY KEY (id);



ALTER TABLE ONLY retinue.plan
    ADD CONSTRAINT plan_pkey PRIMARY KEY (id);



ALTER TABLE ONLY retinue.plan_version
    ADD CONSTRAINT plan_version_pkey PRIMARY KEY (id);



ALTER TABLE ONLY retinue.preparation
    ADD CONSTRAINT preparation_pkey PRIMARY KEY (workspace);



ALTER TABLE ONLY retinue.receipt
    ADD CONSTRAINT receipt_pkey PRIMARY KEY (writer);



ALTER TABLE ONLY retinue.retinue_drive_v1
    ADD CONSTRAINT retinue_drive_v1_pkey PRIMARY KEY (id);



ALTER TABLE ONLY retinue.run
    ADD CONSTRAINT run_pkey PRIMARY KEY (id);



ALTER TABLE ONLY retinue.schema_migration
    ADD CONSTRAINT schema_migration_pkey PRIMARY KEY (id);



ALTER TABLE ONLY retinue.tree
    ADD CONSTRAINT tree_pkey PRIMARY KEY (id);



CREATE INDEX agent_launch_id_status ON retinue.agent USING btree (launch_id, status);



CREATE INDEX agent_parent_id ON retinue.agent USING btree (parent_id);



CREATE INDEX agent_run_id_status_unmet_urgency_number ON retinue.agent USING btree (run_id, status, unmet, urgency, number);



CREATE INDEX agent_status_depth_run_id ON retinue.agent USING btree (status, depth, run_id);



CREATE UNIQUE INDEX approved_server_workspace_name ON retinue.approved_server USING btree (workspace, name);



CREATE UNIQUE INDEX ask_agent_id_call_id ON retinue.ask USING btree (agent_id, md5(call_id));



CREATE INDEX ask_state ON retinue.ask USING btree (state);



CREATE INDEX dependency_agent_id ON retinue.dependency USING btree (agent_id);



CREATE INDEX dependency_prerequisite_id ON retinue.dependency USING btree (prerequisite_id);



CREATE INDEX event_run_id ON retinue.event USING btree (run_id);



CREATE UNIQUE INDEX history_entry_agent_id_call_id ON retinue.history_entry USING btree (agent_id, md5(call_id));



CREATE INDEX history_entry_agent_id_id ON retinue.history_entry USING btree (agent_id, id);



CREATE UNIQUE INDEX launch_parent_id_call_id ON retinue.launch USING btree (parent_id, md5(call_id));



CREATE INDEX launch_plan_id ON retinue.launch USING btree (plan_id);



CREATE INDEX launch_run_id ON retinue.launch USING btree (run_id);



CREATE INDEX merge_agent_id ON retinue.merge USING btree (agent_id);



CREATE INDEX merge_branch_id ON retinue.merge USING btree (branch_id);



CREATE INDEX merge_done ON retinue.merge USING btree (done);



CREATE INDEX message_agent_id ON retinue.message USING btree (agent_id);



CREATE UNIQUE INDEX plan_node_workspace_source ON retinue.plan USING btree (node, workspace, source);



CREATE INDEX plan_owner_id ON retinue.plan USING btree (owner_id);



CREATE UNIQUE INDEX plan_version_plan_id_number ON retinue.plan_version USING btree (plan_id, number);



CREATE INDEX retinue_drive_v1_plan_id ON retinue.retinue_drive_v1 USING btree (plan_id);



CREATE INDEX run_branch_id ON retinue.run USING btree (branch_id);



CREATE INDEX run_engine_life ON retinue.run USING btree (engine_life);



CREATE UNIQUE INDEX schema_migration_name ON retinue.schema_migration USING btree (name);



CREATE INDEX tree_branch_id ON retinue.tree USING btree (branch_id);



CREATE INDEX tree_holder_id ON retinue.tree USING btree (holder_id);




