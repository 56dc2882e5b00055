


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



INSERT INTO retinue.agent VALUES ('eb76c85bf8c4bfbd', 6936, 20, 0, NULL, 'eb76c85bf8c4bfbd', 0, NULL, NULL, 0, '@root choose a colour', 'orchestrator', '["read_file","list_files","search","read_plans","read_result","read_diff","ask_user","give_up","create_plan","edit_plan","write_file","edit_file","shell","run_agents","delegate_subagent"]', NULL, '@root choose a colour', NULL, NULL, 'completed', 2, 1, 0, 0, '[]', NULL, 0, 0.1928008900000009, 'laptop-000000', NULL, NULL, NULL, NULL, '[]', '[]', false, 0, NULL, NULL, 'Chosen.', NULL, 1798287816.5440493, 1798287817.7409139, 1798287819.2897449, 'laptop-000000', NULL, NULL, NULL);
INSERT INTO retinue.agent VALUES ('b5d7e5358478a212', 1552, 5, 0, NULL, 'eb76c85bf8c4bfbd', 3, 'eb76c85bf8c4bfbd', 'ccc17bec8346a7fd', 1, 'quitter', 'worker', '["read_file","list_files","search","read_plans","read_result","read_diff","ask_user","give_up","create_plan","edit_plan","write_file","edit_file","shell","run_agents","delegate_subagent"]', NULL, '@quitter', NULL, NULL, 'failed', 1, 1, 0, 0, '[]', NULL, 0, 0, 'laptop-000000', NULL, NULL, '04ecbc06528975d076e252926c06a035bb6c4b5c', NULL, '[]', '[]', false, 0, NULL, NULL, NULL, 'There is no ladder.', 1798287818.698643, 1798287819.0261338, 1798287819.0929863, NULL, NULL, NULL, NULL);
INSERT INTO retinue.agent VALUES ('67b729311178163f', 1609, 10, 0, NULL, 'eb76c85bf8c4bfbd', 1, 'eb76c85bf8c4bfbd', 'ccc17bec8346a7fd', 1, 'reader', 'explorer', '["read_file","list_files","search","read_plans","read_result","read_diff","ask_user","give_up"]', NULL, '@reader 22302a4e-67c5-43ba-a277-57c4752e2565', NULL, NULL, 'completed', 1, 1, 0, 0, '[]', NULL, 0, 0, 'laptop-000000', NULL, NULL, NULL, NULL, '[]', '[]', false, 0, NULL, NULL, 'reader done', NULL, 1798287818.698643, 1798287818.7119892, 1798287818.8355486, NULL, NULL, NULL, NULL);
INSERT INTO retinue.agent VALUES ('c9f4d0697558939b', 3121, 10, 0, NULL, 'eb76c85bf8c4bfbd', 2, 'eb76c85bf8c4bfbd', 'ccc17bec8346a7fd', 1, 'writer', 'worker', '["read_file","list_files","search","read_plans","read_result","read_diff","ask_user","give_up","create_plan","edit_plan","write_file","edit_file","shell","run_agents","delegate_subagent"]', NULL, '@writer', NULL, NULL, 'completed', 1, 1, 0, -1, '[]', NULL, 0, 0, 'laptop-000000', NULL, NULL, NULL, NULL, '[]', '[]', false, 0, NULL, NULL, 'writer done', NULL, 1798287818.698643, 1798287818.7103581, 1798287819.0136294, NULL, NULL, 'refs/heads/retinue/root-choose-a-colour', 39);
INSERT INTO retinue.agent VALUES ('a5ff0e2ae43569cb', 0, 0, 0, NULL, 'a5ff0e2ae43569cb', 0, NULL, NULL, 0, 'Paint the shed', 'orchestrator', '["read_file","list_files","search","read_plans","read_result","read_diff","ask_user","give_up","create_plan","edit_plan","write_file","edit_file","shell","run_agents","delegate_subagent"]', NULL, 'Run the plan "Paint the shed".

The plan "Paint the shed" has the ID 7d4a80bb-5733-4dfb-a04e-0a69592d8d15.', NULL, NULL, 'waiting', 1, 1, 0, 0, '[]', NULL, 0, 0, 'laptop-000000', NULL, NULL, NULL, NULL, '[]', '[]', false, 0, NULL, NULL, NULL, NULL, 1798287820.2613184, 1798287821.3957355, NULL, 'laptop-000000', NULL, NULL, NULL);
INSERT INTO retinue.agent VALUES ('54b98b532d8d3f43', 3244, 10, 0, NULL, 'a5ff0e2ae43569cb', 1, 'a5ff0e2ae43569cb', 'c0851c298d82c348', 1, 'T001 Sand it @sand', 'worker', '["read_file","list_files","search","read_plans","read_result","read_diff","ask_user","give_up","create_plan","edit_plan","write_file","edit_file","shell","run_agents","delegate_subagent"]', NULL, 'Your task is step T001 of a plan:

- [ ] T001 Sand it @sand

Do this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 7d4a80bb-5733-4dfb-a04e-0a69592d8d15.', 'T001', 'e50bfcf7cc9de99ac7efe89d', 'completed', 1, 1, 0, -2, '[]', NULL, 0, 0.28407352200002833, 'laptop-000000', NULL, NULL, NULL, NULL, '[]', '[]', false, 0, NULL, NULL, 'sand done', NULL, 1798287821.6497457, 1798287821.6595287, 1798287822.781835, 'laptop-000000', NULL, 'refs/heads/retinue/paint-the-shed', 82);
INSERT INTO retinue.agent VALUES ('2e6e5670376bef5c', 1619, 5, 0, NULL, 'a5ff0e2ae43569cb', 2, 'a5ff0e2ae43569cb', 'c0851c298d82c348', 1, 'T002 Paint the door @door', 'worker', '["read_file","list_files","search","read_plans","read_result","read_diff","ask_user","give_up","create_plan","edit_plan","write_file","edit_file","shell","run_agents","delegate_subagent"]', NULL, 'Your task is step T002 of a plan:

- [ ] T002 [P] Paint the door @door

Do this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 7d4a80bb-5733-4dfb-a04e-0a69592d8d15.', 'T002', '57555c2a5829ec13328a08da', 'running', 1, 1, 0, -1, '["call_468c3d1f2958"]', 'call_468c3d1f2958', 0, 0, 'laptop-000000', NULL, NULL, '69aee1d4af8bfd4bc5f93ded24ff2fc24bba0b26', NULL, '[]', '[]', false, 0, NULL, NULL, NULL, NULL, 1798287821.6497457, 1798287822.818419, NULL, 'laptop-000000', NULL, NULL, NULL);
INSERT INTO retinue.agent VALUES ('b88c97858e239046', 0, 0, 0, NULL, 'a5ff0e2ae43569cb', 4, 'a5ff0e2ae43569cb', 'c0851c298d82c348', 1, 'T004 Look it over @look', 'worker', '["read_file","list_files","search","read_plans","read_result","read_diff","ask_user","give_up","create_plan","edit_plan","write_file","edit_file","shell","run_agents","delegate_subagent"]', NULL, 'Your task is step T004 of a plan:

- [ ] T004 Look it over @look

Do this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 7d4a80bb-5733-4dfb-a04e-0a69592d8d15.', 'T004', 'c793d1fc39cb8fbceeee5a37', 'pending', 0, 1, 2, 0, '[]', NULL, 0, 0, NULL, NULL, NULL, NULL, NULL, '[]', '[]', false, 0, NULL, NULL, NULL, NULL, 1798287821.6497457, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO retinue.agent VALUES ('5efbbc569a9567b3', 1623, 5, 0, NULL, 'a5ff0e2ae43569cb', 3, 'a5ff0e2ae43569cb', 'c0851c298d82c348', 1, 'T003 Paint the walls, façade first @walls', 'worker', '["read_file","list_files","search","read_plans","read_result","read_diff","ask_user","give_up","create_plan","edit_plan","write_file","edit_file","shell","run_agents","delegate_subagent"]', NULL, 'Your task is step T003 of a plan:

- [ ] T003 [P] Paint the walls, façade first @walls

Do this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 7d4a80bb-5733-4dfb-a04e-0a69592d8d15.', 'T003', 'ad7f0be652f730e30c72fac5', 'running', 1, 1, 0, -1, '[]', NULL, 0, 0, 'laptop-000000', NULL, NULL, '69aee1d4af8bfd4bc5f93ded24ff2fc24bba0b26', NULL, '[]', '[]', false, 0, NULL, NULL, NULL, NULL, 1798287821.6497457, 1798287822.8216918, NULL, 'laptop-000000', NULL, NULL, NULL);









INSERT INTO retinue.branch VALUES ('bd85406d1af46859', '{"top":"/FOLDER/shed","git_dir":"/FOLDER/shed/.git","prefix":"","checkout_git_dir":"/FOLDER/shed/.git"}', 'retinue/root-choose-a-colour', '3e4426a7fd28e00c43586abdd67645f23242bbf6', '3e4426a7fd28e00c43586abdd67645f23242bbf6', '3e4426a7fd28e00c43586abdd67645f23242bbf6', false, 'laptop-000000', NULL);
INSERT INTO retinue.branch VALUES ('c3818257f84da080', '{"top":"/FOLDER/shed","git_dir":"/FOLDER/shed/.git","prefix":"","checkout_git_dir":"/FOLDER/shed/.git"}', 'retinue/paint-the-shed', '3e4426a7fd28e00c43586abdd67645f23242bbf6', '3e4426a7fd28e00c43586abdd67645f23242bbf6', '3e4426a7fd28e00c43586abdd67645f23242bbf6', false, 'laptop-000000', NULL);



INSERT INTO retinue.cluster VALUES ('098d60ca7197', 4);



INSERT INTO retinue.daily_usage VALUES ('2026-12-26', 19704, 65, 0, NULL);



INSERT INTO retinue.dependency VALUES (1, 'b5d7e5358478a212', 'c9f4d0697558939b', true);
INSERT INTO retinue.dependency VALUES (4, 'b88c97858e239046', '2e6e5670376bef5c', false);
INSERT INTO retinue.dependency VALUES (5, 'b88c97858e239046', '5efbbc569a9567b3', false);
INSERT INTO retinue.dependency VALUES (2, '2e6e5670376bef5c', '54b98b532d8d3f43', true);
INSERT INTO retinue.dependency VALUES (3, '5efbbc569a9567b3', '54b98b532d8d3f43', true);



INSERT INTO retinue.engine VALUES ('laptop-000000', '3a30441a1f2e4f33', false, 4, 2, 'the cluster''s database', true, NULL, NULL, '0.1.0', 1798287835.119491, false);






INSERT INTO retinue.event VALUES (1, 'run_started', 'eb76c85bf8c4bfbd', 'eb76c85bf8c4bfbd', NULL, NULL, 1798287816.5469654);
INSERT INTO retinue.event VALUES (2, 'engine_changed', NULL, NULL, NULL, NULL, 1798287817.547128);
INSERT INTO retinue.event VALUES (3, 'engine_changed', NULL, NULL, NULL, NULL, 1798287817.5559347);
INSERT INTO retinue.event VALUES (4, 'run_changed', 'eb76c85bf8c4bfbd', NULL, NULL, NULL, 1798287817.7079394);
INSERT INTO retinue.event VALUES (5, 'engine_changed', NULL, NULL, NULL, NULL, 1798287817.7205443);
INSERT INTO retinue.event VALUES (6, 'agent_claimed', 'eb76c85bf8c4bfbd', 'eb76c85bf8c4bfbd', NULL, NULL, 1798287817.7429132);
INSERT INTO retinue.event VALUES (7, 'entry_added', 'eb76c85bf8c4bfbd', 'eb76c85bf8c4bfbd', NULL, NULL, 1798287817.7616732);
INSERT INTO retinue.event VALUES (8, 'branch_changed', 'eb76c85bf8c4bfbd', 'eb76c85bf8c4bfbd', NULL, NULL, 1798287817.9085493);
INSERT INTO retinue.event VALUES (9, 'run_changed', 'eb76c85bf8c4bfbd', NULL, NULL, NULL, 1798287818.0178998);
INSERT INTO retinue.event VALUES (10, 'entry_added', 'eb76c85bf8c4bfbd', 'eb76c85bf8c4bfbd', NULL, NULL, 1798287818.446048);
INSERT INTO retinue.event VALUES (11, 'plan_changed', NULL, NULL, '22302a4e-67c5-43ba-a277-57c4752e2565', NULL, 1798287818.4535198);
INSERT INTO retinue.event VALUES (12, 'entry_added', 'eb76c85bf8c4bfbd', 'eb76c85bf8c4bfbd', NULL, NULL, 1798287818.4545178);
INSERT INTO retinue.event VALUES (13, 'entry_added', 'eb76c85bf8c4bfbd', 'eb76c85bf8c4bfbd', NULL, NULL, 1798287818.463356);
INSERT INTO retinue.event VALUES (14, 'plan_changed', NULL, NULL, '22302a4e-67c5-43ba-a277-57c4752e2565', NULL, 1798287818.5023777);
INSERT INTO retinue.event VALUES (15, 'entry_added', 'eb76c85bf8c4bfbd', 'eb76c85bf8c4bfbd', NULL, NULL, 1798287818.5042453);
INSERT INTO retinue.event VALUES (16, 'entry_added', 'eb76c85bf8c4bfbd', 'eb76c85bf8c4bfbd', NULL, NULL, 1798287818.5239801);
INSERT INTO retinue.event VALUES (17, 'launch_changed', 'eb76c85bf8c4bfbd', 'eb76c85bf8c4bfbd', NULL, NULL, 1798287818.5323515);
INSERT INTO retinue.event VALUES (18, 'plan_changed', NULL, NULL, '22302a4e-67c5-43ba-a277-57c4752e2565', NULL, 1798287818.5830784);
INSERT INTO retinue.event VALUES (19, 'publication_requested', NULL, NULL, '22302a4e-67c5-43ba-a277-57c4752e2565', NULL, 1798287818.5834534);
INSERT INTO retinue.event VALUES (20, 'launch_changed', 'eb76c85bf8c4bfbd', 'eb76c85bf8c4bfbd', NULL, NULL, 1798287818.5866709);
INSERT INTO retinue.event VALUES (21, 'plan_changed', NULL, NULL, '22302a4e-67c5-43ba-a277-57c4752e2565', NULL, 1798287818.686019);
INSERT INTO retinue.event VALUES (22, 'launch_changed', 'eb76c85bf8c4bfbd', 'eb76c85bf8c4bfbd', NULL, NULL, 1798287818.689602);
INSERT INTO retinue.event VALUES (23, 'launch_changed', 'eb76c85bf8c4bfbd', 'eb76c85bf8c4bfbd', NULL, NULL, 1798287818.6936817);
INSERT INTO retinue.event VALUES (24, 'agent_parked', 'eb76c85bf8c4bfbd', 'eb76c85bf8c4bfbd', NULL, '{"status":"waiting"}', 1798287818.7029903);
INSERT INTO retinue.event VALUES (25, 'agent_claimed', 'eb76c85bf8c4bfbd', 'c9f4d0697558939b', NULL, NULL, 1798287818.7107337);
INSERT INTO retinue.event VALUES (26, 'agent_claimed', 'eb76c85bf8c4bfbd', '67b729311178163f', NULL, NULL, 1798287818.7123432);
INSERT INTO retinue.event VALUES (27, 'entry_added', 'eb76c85bf8c4bfbd', 'c9f4d0697558939b', NULL, NULL, 1798287818.7191272);
INSERT INTO retinue.event VALUES (28, 'entry_added', 'eb76c85bf8c4bfbd', '67b729311178163f', NULL, NULL, 1798287818.7293916);
INSERT INTO retinue.event VALUES (29, 'branch_changed', 'eb76c85bf8c4bfbd', 'c9f4d0697558939b', NULL, NULL, 1798287818.766118);
INSERT INTO retinue.event VALUES (30, 'entry_added', 'eb76c85bf8c4bfbd', '67b729311178163f', NULL, NULL, 1798287818.7863991);
INSERT INTO retinue.event VALUES (31, 'entry_added', 'eb76c85bf8c4bfbd', '67b729311178163f', NULL, NULL, 1798287818.799695);
INSERT INTO retinue.event VALUES (32, 'entry_added', 'eb76c85bf8c4bfbd', '67b729311178163f', NULL, NULL, 1798287818.8240952);
INSERT INTO retinue.event VALUES (33, 'subagent_finished', 'eb76c85bf8c4bfbd', '67b729311178163f', NULL, '{"status":"completed","turn":1}', 1798287818.8365436);
INSERT INTO retinue.event VALUES (34, 'entry_added', 'eb76c85bf8c4bfbd', 'c9f4d0697558939b', NULL, NULL, 1798287818.8498573);
INSERT INTO retinue.event VALUES (35, 'side_effect_begun', 'eb76c85bf8c4bfbd', 'c9f4d0697558939b', NULL, '{"call_id":"call_76831f6f99a0"}', 1798287818.8536437);
INSERT INTO retinue.event VALUES (36, 'entry_added', 'eb76c85bf8c4bfbd', 'c9f4d0697558939b', NULL, NULL, 1798287818.8575885);
INSERT INTO retinue.event VALUES (37, 'entry_added', 'eb76c85bf8c4bfbd', 'c9f4d0697558939b', NULL, NULL, 1798287818.8667283);
INSERT INTO retinue.event VALUES (38, 'branch_changed', 'eb76c85bf8c4bfbd', 'c9f4d0697558939b', NULL, NULL, 1798287818.9167924);
INSERT INTO retinue.event VALUES (39, 'merge_changed', 'eb76c85bf8c4bfbd', 'c9f4d0697558939b', NULL, NULL, 1798287818.935969);
INSERT INTO retinue.event VALUES (40, 'branch_changed', 'eb76c85bf8c4bfbd', 'c9f4d0697558939b', NULL, NULL, 1798287819.013374);
INSERT INTO retinue.event VALUES (41, 'subagent_finished', 'eb76c85bf8c4bfbd', 'c9f4d0697558939b', NULL, '{"status":"completed","turn":1}', 1798287819.0143135);
INSERT INTO retinue.event VALUES (42, 'agent_claimed', 'eb76c85bf8c4bfbd', 'b5d7e5358478a212', NULL, NULL, 1798287819.0265954);
INSERT INTO retinue.event VALUES (43, 'entry_added', 'eb76c85bf8c4bfbd', 'b5d7e5358478a212', NULL, NULL, 1798287819.0316288);
INSERT INTO retinue.event VALUES (44, 'branch_changed', 'eb76c85bf8c4bfbd', 'b5d7e5358478a212', NULL, NULL, 1798287819.0449564);
INSERT INTO retinue.event VALUES (45, 'entry_added', 'eb76c85bf8c4bfbd', 'b5d7e5358478a212', NULL, NULL, 1798287819.0858738);
INSERT INTO retinue.event VALUES (46, 'entry_added', 'eb76c85bf8c4bfbd', 'b5d7e5358478a212', NULL, NULL, 1798287819.0888662);
INSERT INTO retinue.event VALUES (47, 'subagent_finished', 'eb76c85bf8c4bfbd', 'b5d7e5358478a212', NULL, '{"status":"failed","turn":1}', 1798287819.0945694);
INSERT INTO retinue.event VALUES (48, 'agent_queued', 'eb76c85bf8c4bfbd', 'eb76c85bf8c4bfbd', NULL, NULL, 1798287819.0976565);
INSERT INTO retinue.event VALUES (49, 'agent_claimed', 'eb76c85bf8c4bfbd', 'eb76c85bf8c4bfbd', NULL, NULL, 1798287819.1023908);
INSERT INTO retinue.event VALUES (50, 'launch_changed', 'eb76c85bf8c4bfbd', 'eb76c85bf8c4bfbd', NULL, NULL, 1798287819.2308276);
INSERT INTO retinue.event VALUES (51, 'entry_added', 'eb76c85bf8c4bfbd', 'eb76c85bf8c4bfbd', NULL, NULL, 1798287819.23404);
INSERT INTO retinue.event VALUES (52, 'entry_added', 'eb76c85bf8c4bfbd', 'eb76c85bf8c4bfbd', NULL, NULL, 1798287819.2416937);
INSERT INTO retinue.event VALUES (53, 'subagent_finished', 'eb76c85bf8c4bfbd', 'eb76c85bf8c4bfbd', NULL, '{"status":"completed","turn":1}', 1798287819.2904189);
INSERT INTO retinue.event VALUES (54, 'engine_changed', NULL, NULL, NULL, NULL, 1798287819.348477);
INSERT INTO retinue.event VALUES (55, 'plan_changed', NULL, NULL, '7d4a80bb-5733-4dfb-a04e-0a69592d8d15', NULL, 1798287820.2332203);
INSERT INTO retinue.event VALUES (56, 'run_started', 'a5ff0e2ae43569cb', 'a5ff0e2ae43569cb', NULL, NULL, 1798287820.2625432);
INSERT INTO retinue.event VALUES (57, 'plan_changed', NULL, NULL, '7d4a80bb-5733-4dfb-a04e-0a69592d8d15', NULL, 1798287820.2651243);
INSERT INTO retinue.event VALUES (58, 'launch_changed', 'a5ff0e2ae43569cb', 'a5ff0e2ae43569cb', NULL, NULL, 1798287820.2729673);
INSERT INTO retinue.event VALUES (59, 'run_changed', 'a5ff0e2ae43569cb', NULL, NULL, NULL, 1798287820.2771366);
INSERT INTO retinue.event VALUES (60, 'engine_changed', NULL, NULL, NULL, NULL, 1798287821.0680077);
INSERT INTO retinue.event VALUES (61, 'engine_changed', NULL, NULL, NULL, NULL, 1798287821.1199143);
INSERT INTO retinue.event VALUES (62, 'run_changed', 'a5ff0e2ae43569cb', NULL, NULL, NULL, 1798287821.3487363);
INSERT INTO retinue.event VALUES (63, 'agent_claimed', 'a5ff0e2ae43569cb', 'a5ff0e2ae43569cb', NULL, NULL, 1798287821.3961349);
INSERT INTO retinue.event VALUES (64, 'entry_added', 'a5ff0e2ae43569cb', 'a5ff0e2ae43569cb', NULL, NULL, 1798287821.4056456);
INSERT INTO retinue.event VALUES (65, 'branch_changed', 'a5ff0e2ae43569cb', 'a5ff0e2ae43569cb', NULL, NULL, 1798287821.4749503);
INSERT INTO retinue.event VALUES (66, 'run_changed', 'a5ff0e2ae43569cb', NULL, NULL, NULL, 1798287821.5342913);
INSERT INTO retinue.event VALUES (67, 'plan_changed', NULL, NULL, '7d4a80bb-5733-4dfb-a04e-0a69592d8d15', NULL, 1798287821.581244);
INSERT INTO retinue.event VALUES (68, 'publication_requested', NULL, NULL, '7d4a80bb-5733-4dfb-a04e-0a69592d8d15', NULL, 1798287821.581413);
INSERT INTO retinue.event VALUES (69, 'launch_changed', 'a5ff0e2ae43569cb', 'a5ff0e2ae43569cb', NULL, NULL, 1798287821.5836143);
INSERT INTO retinue.event VALUES (70, 'plan_changed', NULL, NULL, '7d4a80bb-5733-4dfb-a04e-0a69592d8d15', NULL, 1798287821.6378717);
INSERT INTO retinue.event VALUES (71, 'launch_changed', 'a5ff0e2ae43569cb', 'a5ff0e2ae43569cb', NULL, NULL, 1798287821.6440873);
INSERT INTO retinue.event VALUES (72, 'launch_changed', 'a5ff0e2ae43569cb', 'a5ff0e2ae43569cb', NULL, NULL, 1798287821.6471689);
INSERT INTO retinue.event VALUES (73, 'agent_parked', 'a5ff0e2ae43569cb', 'a5ff0e2ae43569cb', NULL, '{"status":"waiting"}', 1798287821.6530964);
INSERT INTO retinue.event VALUES (74, 'agent_claimed', 'a5ff0e2ae43569cb', '54b98b532d8d3f43', NULL, NULL, 1798287821.659896);
INSERT INTO retinue.event VALUES (75, 'entry_added', 'a5ff0e2ae43569cb', '54b98b532d8d3f43', NULL, NULL, 1798287821.6642895);
INSERT INTO retinue.event VALUES (76, 'branch_changed', 'a5ff0e2ae43569cb', '54b98b532d8d3f43', NULL, NULL, 1798287821.6881714);
INSERT INTO retinue.event VALUES (77, 'entry_added', 'a5ff0e2ae43569cb', '54b98b532d8d3f43', NULL, NULL, 1798287822.2524605);
INSERT INTO retinue.event VALUES (78, 'side_effect_begun', 'a5ff0e2ae43569cb', '54b98b532d8d3f43', NULL, '{"call_id":"call_2bb97f56e77e"}', 1798287822.2610528);
INSERT INTO retinue.event VALUES (79, 'entry_added', 'a5ff0e2ae43569cb', '54b98b532d8d3f43', NULL, NULL, 1798287822.2695835);
INSERT INTO retinue.event VALUES (80, 'entry_added', 'a5ff0e2ae43569cb', '54b98b532d8d3f43', NULL, NULL, 1798287822.2862246);
INSERT INTO retinue.event VALUES (81, 'branch_changed', 'a5ff0e2ae43569cb', '54b98b532d8d3f43', NULL, NULL, 1798287822.4275112);
INSERT INTO retinue.event VALUES (82, 'merge_changed', 'a5ff0e2ae43569cb', '54b98b532d8d3f43', NULL, NULL, 1798287822.5185087);
INSERT INTO retinue.event VALUES (83, 'branch_changed', 'a5ff0e2ae43569cb', '54b98b532d8d3f43', NULL, NULL, 1798287822.7815292);
INSERT INTO retinue.event VALUES (84, 'subagent_finished', 'a5ff0e2ae43569cb', '54b98b532d8d3f43', NULL, '{"status":"completed","turn":1}', 1798287822.7827046);
INSERT INTO retinue.event VALUES (85, 'agent_claimed', 'a5ff0e2ae43569cb', '2e6e5670376bef5c', NULL, NULL, 1798287822.8193874);
INSERT INTO retinue.event VALUES (86, 'agent_claimed', 'a5ff0e2ae43569cb', '5efbbc569a9567b3', NULL, NULL, 1798287822.8251696);
INSERT INTO retinue.event VALUES (87, 'entry_added', 'a5ff0e2ae43569cb', '2e6e5670376bef5c', NULL, NULL, 1798287822.843838);
INSERT INTO retinue.event VALUES (88, 'entry_added', 'a5ff0e2ae43569cb', '5efbbc569a9567b3', NULL, NULL, 1798287822.8857768);
INSERT INTO retinue.event VALUES (89, 'branch_changed', 'a5ff0e2ae43569cb', '2e6e5670376bef5c', NULL, NULL, 1798287822.9490278);
INSERT INTO retinue.event VALUES (90, 'branch_changed', 'a5ff0e2ae43569cb', '5efbbc569a9567b3', NULL, NULL, 1798287822.9542556);
INSERT INTO retinue.event VALUES (91, 'entry_added', 'a5ff0e2ae43569cb', '2e6e5670376bef5c', NULL, NULL, 1798287823.212642);
INSERT INTO retinue.event VALUES (92, 'side_effect_begun', 'a5ff0e2ae43569cb', '2e6e5670376bef5c', NULL, '{"call_id":"call_468c3d1f2958"}', 1798287823.3012948);
INSERT INTO retinue.event VALUES (93, 'entry_added', 'a5ff0e2ae43569cb', '5efbbc569a9567b3', NULL, NULL, 1798287823.3815525);
INSERT INTO retinue.event VALUES (94, 'entry_added', 'a5ff0e2ae43569cb', '5efbbc569a9567b3', NULL, NULL, 1798287823.479876);



INSERT INTO retinue.history_entry VALUES (1, 'eb76c85bf8c4bfbd', 'prompt', '@root choose a colour', NULL, NULL, 1798287817.761971);
INSERT INTO retinue.history_entry VALUES (2, 'eb76c85bf8c4bfbd', 'reply', '', NULL, '{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":5325,"tokens":1592},"calls":[{"id":"call_d3913ded75ed","name":"create_plan","arguments":"{\"title\": \"Colours\", \"content\": \"The door is grey.\"}","fault":"","native":{}}]}', 1798287818.4463131);
INSERT INTO retinue.history_entry VALUES (3, 'eb76c85bf8c4bfbd', 'result', 'Created the plan with the ID 22302a4e-67c5-43ba-a277-57c4752e2565.', 'call_d3913ded75ed', NULL, 1798287818.4546807);
INSERT INTO retinue.history_entry VALUES (4, 'eb76c85bf8c4bfbd', 'reply', '', NULL, '{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":5454,"tokens":1675},"calls":[{"id":"call_3cf570ca052b","name":"edit_plan","arguments":"{\"id\": \"22302a4e-67c5-43ba-a277-57c4752e2565\", \"old\": \"grey\", \"new\": \"viridian\"}","fault":"","native":{}}]}', 1798287818.4635594);
INSERT INTO retinue.history_entry VALUES (5, 'eb76c85bf8c4bfbd', 'result', 'Saved as version 2.', 'call_3cf570ca052b', NULL, 1798287818.504458);
INSERT INTO retinue.history_entry VALUES (6, 'eb76c85bf8c4bfbd', 'reply', '', NULL, '{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":5562,"tokens":1755},"calls":[{"id":"call_5181372d5b4b","name":"run_agents","arguments":"{\"agents\": [{\"name\": \"reader\", \"prompt\": \"@reader 22302a4e-67c5-43ba-a277-57c4752e2565\", \"role\": \"explorer\"}, {\"name\": \"writer\", \"prompt\": \"@writer\"}, {\"name\": \"quitter\", \"prompt\": \"@quitter\", \"after\": [\"writer\"]}]}","fault":"","native":{}}]}', 1798287818.5241554);
INSERT INTO retinue.history_entry VALUES (7, 'c9f4d0697558939b', 'prompt', '@writer', NULL, NULL, 1798287818.719372);
INSERT INTO retinue.history_entry VALUES (8, '67b729311178163f', 'prompt', '@reader 22302a4e-67c5-43ba-a277-57c4752e2565', NULL, NULL, 1798287818.7296085);
INSERT INTO retinue.history_entry VALUES (9, '67b729311178163f', 'reply', '', NULL, '{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":2386,"tokens":760},"calls":[{"id":"call_aaab1c19814c","name":"read_plans","arguments":"{\"ids\": [\"22302a4e-67c5-43ba-a277-57c4752e2565\"]}","fault":"","native":{}}]}', 1798287818.7866325);
INSERT INTO retinue.history_entry VALUES (10, '67b729311178163f', 'result', 'Plan "Colours" (ID 22302a4e-67c5-43ba-a277-57c4752e2565, version 2):

The door is viridian.', 'call_aaab1c19814c', NULL, 1798287818.7999032);
INSERT INTO retinue.history_entry VALUES (11, '67b729311178163f', 'reply', 'reader done', NULL, '{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":2536,"tokens":849}}', 1798287818.8277686);
INSERT INTO retinue.history_entry VALUES (12, 'c9f4d0697558939b', 'reply', '', NULL, '{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":5056,"tokens":1525},"calls":[{"id":"call_76831f6f99a0","name":"write_file","arguments":"{\"path\": \"colours.txt\", \"content\": \"viridian\\n\"}","fault":"","native":{}}]}', 1798287818.8500383);
INSERT INTO retinue.history_entry VALUES (13, 'c9f4d0697558939b', 'result', 'Created colours.txt.', 'call_76831f6f99a0', NULL, 1798287818.857766);
INSERT INTO retinue.history_entry VALUES (14, 'c9f4d0697558939b', 'reply', 'writer done', NULL, '{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":5134,"tokens":1596}}', 1798287818.8669004);
INSERT INTO retinue.history_entry VALUES (15, 'b5d7e5358478a212', 'prompt', '@quitter

# Results of the work that came before yours

## writer (ID c9f4d0697558939b): completed
writer done', NULL, NULL, 1798287819.0318935);
INSERT INTO retinue.history_entry VALUES (16, 'b5d7e5358478a212', 'reply', '', NULL, '{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":5159,"tokens":1552},"calls":[{"id":"call_fc0f1ae22cb9","name":"give_up","arguments":"{\"reason\": \"There is no ladder.\"}","fault":"","native":{}}]}', 1798287819.0860865);
INSERT INTO retinue.history_entry VALUES (17, 'b5d7e5358478a212', 'result', 'Your task was recorded as failed.', 'call_fc0f1ae22cb9', NULL, 1798287819.0890553);
INSERT INTO retinue.history_entry VALUES (18, 'eb76c85bf8c4bfbd', 'result', '## reader (ID 67b729311178163f): completed
reader done

## writer (ID c9f4d0697558939b): completed
writer done

## quitter (ID b5d7e5358478a212): failed
There is no ladder.', 'call_5181372d5b4b', NULL, 1798287819.2342505);
INSERT INTO retinue.history_entry VALUES (19, 'eb76c85bf8c4bfbd', 'reply', 'Chosen.', NULL, '{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":5959,"tokens":1914}}', 1798287819.2418706);
INSERT INTO retinue.history_entry VALUES (20, 'a5ff0e2ae43569cb', 'prompt', 'Run the plan "Paint the shed".

The plan "Paint the shed" has the ID 7d4a80bb-5733-4dfb-a04e-0a69592d8d15.', NULL, NULL, 1798287821.405866);
INSERT INTO retinue.history_entry VALUES (21, '54b98b532d8d3f43', 'prompt', 'Your task is step T001 of a plan:

- [ ] T001 Sand it @sand

Do this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 7d4a80bb-5733-4dfb-a04e-0a69592d8d15.', NULL, NULL, 1798287821.6644878);
INSERT INTO retinue.history_entry VALUES (22, '54b98b532d8d3f43', 'reply', '', NULL, '{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":5301,"tokens":1587},"calls":[{"id":"call_2bb97f56e77e","name":"write_file","arguments":"{\"path\": \"sanded.txt\", \"content\": \"smooth\\n\"}","fault":"","native":{}}]}', 1798287822.2528508);
INSERT INTO retinue.history_entry VALUES (23, '54b98b532d8d3f43', 'result', 'Created sanded.txt.', 'call_2bb97f56e77e', NULL, 1798287822.2697592);
INSERT INTO retinue.history_entry VALUES (24, '54b98b532d8d3f43', 'reply', 'sand done', NULL, '{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":5375,"tokens":1657}}', 1798287822.2864187);
INSERT INTO retinue.history_entry VALUES (25, '2e6e5670376bef5c', 'prompt', 'Your task is step T002 of a plan:

- [ ] T002 [P] Paint the door @door

Do this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 7d4a80bb-5733-4dfb-a04e-0a69592d8d15.

# Results of the work that came before yours

## T001 Sand it @sand (ID 54b98b532d8d3f43): completed
sand done', NULL, NULL, 1798287822.8441122);
INSERT INTO retinue.history_entry VALUES (26, '5efbbc569a9567b3', 'prompt', 'Your task is step T003 of a plan:

- [ ] T003 [P] Paint the walls, façade first @walls

Do this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 7d4a80bb-5733-4dfb-a04e-0a69592d8d15.

# Results of the work that came before yours

## T001 Sand it @sand (ID 54b98b532d8d3f43): completed
sand done', NULL, NULL, 1798287822.8860276);
INSERT INTO retinue.history_entry VALUES (27, '2e6e5670376bef5c', 'reply', '', NULL, '{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":5424,"tokens":1619},"calls":[{"id":"call_468c3d1f2958","name":"shell","arguments":"{\"command\": \"echo door >> $LOG; sleep 60\"}","fault":"","native":{}}]}', 1798287823.2129302);
INSERT INTO retinue.history_entry VALUES (28, '5efbbc569a9567b3', 'reply', '', NULL, '{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":5440,"tokens":1623},"calls":[{"id":"call_bce349708041","name":"read_file","arguments":"{\"path\": \"sanded.txt\"}","fault":"","native":{}}]}', 1798287823.3856041);
INSERT INTO retinue.history_entry VALUES (29, '5efbbc569a9567b3', 'result', 'smooth
', 'call_bce349708041', NULL, 1798287823.482481);



INSERT INTO retinue.launch VALUES ('ccc17bec8346a7fd', 'eb76c85bf8c4bfbd', 'eb76c85bf8c4bfbd', 'call_5181372d5b4b', NULL, 'settled', NULL, false, NULL, true, '{"22302a4e-67c5-43ba-a277-57c4752e2565":{"version":2,"outcome":"published","at":1798287818.5751083,"seconds":0.11226511001586914,"error":null}}', 1798287818.5311809);
INSERT INTO retinue.launch VALUES ('c0851c298d82c348', 'a5ff0e2ae43569cb', 'a5ff0e2ae43569cb', NULL, '7d4a80bb-5733-4dfb-a04e-0a69592d8d15', 'running', NULL, false, NULL, false, '{"7d4a80bb-5733-4dfb-a04e-0a69592d8d15":{"version":1,"outcome":"published","at":1798287821.579704,"seconds":0.061492204666137695,"error":null}}', 1798287820.2714214);






INSERT INTO retinue.merge VALUES (1, 'bd85406d1af46859', 'c9f4d0697558939b', 'refs/heads/retinue/root-choose-a-colour', '3e4426a7fd28e00c43586abdd67645f23242bbf6', '04ecbc06528975d076e252926c06a035bb6c4b5c', NULL, true);
INSERT INTO retinue.merge VALUES (2, 'c3818257f84da080', '54b98b532d8d3f43', 'refs/heads/retinue/paint-the-shed', '3e4426a7fd28e00c43586abdd67645f23242bbf6', '69aee1d4af8bfd4bc5f93ded24ff2fc24bba0b26', NULL, true);






INSERT INTO retinue.plan VALUES ('22302a4e-67c5-43ba-a277-57c4752e2565', 'eb76c85bf8c4bfbd', '/FOLDER/shed', NULL, 'Colours', 2, '{}', 'the cluster''s database', true, NULL, NULL, 0.10301876068115234, 1798287818.4503946, 1798287818.5018523, 'laptop-000000');
INSERT INTO retinue.plan VALUES ('7d4a80bb-5733-4dfb-a04e-0a69592d8d15', 'a5ff0e2ae43569cb', '/FOLDER/shed', '/FOLDER/shed/tasks.md', 'Paint the shed', 1, '{}', 'the cluster''s database', true, NULL, NULL, 0.0565488338470459, 1798287820.2292707, 1798287820.2324345, 'laptop-000000');



INSERT INTO retinue.plan_version VALUES ('ea08476c-8838-485b-a1d6-f6d9cf9f9320', '22302a4e-67c5-43ba-a277-57c4752e2565', 1, 'Colours', 'orchestrator: @root choose a colour', 1798287818.4503946, true, 'The door is grey.');
INSERT INTO retinue.plan_version VALUES ('f969c480-2c4f-4e1a-a3c3-af9e4ea6f2d1', '22302a4e-67c5-43ba-a277-57c4752e2565', 2, 'Colours', 'orchestrator: @root choose a colour', 1798287818.500239, true, 'The door is viridian.');
INSERT INTO retinue.plan_version VALUES ('c1b28528-3a22-4a9e-9f61-9ad1e5a913b8', '7d4a80bb-5733-4dfb-a04e-0a69592d8d15', 1, 'Paint the shed', 'tester', 1798287820.2292707, true, '# Paint the shed

- [ ] T001 Sand it @sand
- [ ] T002 [P] Paint the door @door
- [ ] T003 [P] Paint the walls, façade first @walls
- [ ] T004 Look it over @look
');






INSERT INTO retinue.receipt VALUES ('9df5f77d83fcd3ce', 60, 1798287823.469491);
INSERT INTO retinue.receipt VALUES ('a5ce6c0c9bcc1707', 77, 1798287819.346076);



INSERT INTO retinue.retinue_drive_v1 VALUES ('ea08476c-8838-485b-a1d6-f6d9cf9f9320', '22302a4e-67c5-43ba-a277-57c4752e2565', 'Colours', 'orchestrator: @root choose a colour', 1798287818.4503946, 'The door is grey.');
INSERT INTO retinue.retinue_drive_v1 VALUES ('f969c480-2c4f-4e1a-a3c3-af9e4ea6f2d1', '22302a4e-67c5-43ba-a277-57c4752e2565', 'Colours', 'orchestrator: @root choose a colour', 1798287818.500239, 'The door is viridian.');
INSERT INTO retinue.retinue_drive_v1 VALUES ('c1b28528-3a22-4a9e-9f61-9ad1e5a913b8', '7d4a80bb-5733-4dfb-a04e-0a69592d8d15', 'Paint the shed', 'tester', 1798287820.2292707, '# Paint the shed

- [ ] T001 Sand it @sand
- [ ] T002 [P] Paint the door @door
- [ ] T003 [P] Paint the walls, façade first @walls
- [ ] T004 Look it over @look
');



INSERT INTO retinue.run VALUES ('eb76c85bf8c4bfbd', 13218, 45, 0, NULL, '/FOLDER/shed', '{"values":{"model":"compatible:scripted","base_url":"http://127.0.0.1:1/v1","context_window":null,"max_depth":3,"max_agents":200,"max_tokens":20000000,"max_cost":20.0,"agent_timeout":3600.0,"idle_timeout":300.0,"publish_timeout":30.0,"check":null,"check_at":"merge","setup":null,"copy":null,"sandbox":false,"remote":null},"file":{},"given":["base_url","database","model","sandbox"],"addresses":{"compatible":"http://127.0.0.1:1/v1"}}', '/usr/bin:/bin', '', false, false, true, false, '[]', 'bd85406d1af46859', true, 'a7070e691f83f11f', NULL, NULL, 4, 3, 1798287819.026789, 1798287816.5440493);
INSERT INTO retinue.run VALUES ('a5ff0e2ae43569cb', 6486, 20, 0, NULL, '/FOLDER/shed', '{"values":{"model":"compatible:scripted","base_url":"http://127.0.0.1:1/v1","context_window":null,"max_depth":3,"max_agents":200,"max_tokens":20000000,"max_cost":20.0,"agent_timeout":3600.0,"idle_timeout":300.0,"publish_timeout":30.0,"check":null,"check_at":"merge","setup":null,"copy":null,"sandbox":false,"remote":null},"file":{},"given":["base_url","database","model","sandbox"],"addresses":{"compatible":"http://127.0.0.1:1/v1"}}', '/usr/bin:/bin', '', false, false, true, false, '[]', 'c3818257f84da080', true, '3a30441a1f2e4f33', NULL, NULL, 5, 0, 1798287822.8256946, 1798287820.2613184);



INSERT INTO retinue.schema_migration VALUES (1, '0001_first_tables', '2026-12-26 12:23:36.400517');
INSERT INTO retinue.schema_migration VALUES (2, '0002_several_machines', '2026-12-26 12:23:36.415756');



INSERT INTO retinue.tree VALUES ('16a8238cc51b75d4', 'bd85406d1af46859', NULL, '04ecbc06528975d076e252926c06a035bb6c4b5c', false, NULL, 1798287819.325253, 'laptop-000000', 1798287819.3233428);
INSERT INTO retinue.tree VALUES ('f67cdedbdd79af00', 'c3818257f84da080', '2e6e5670376bef5c', '69aee1d4af8bfd4bc5f93ded24ff2fc24bba0b26', false, NULL, 1798287822.49831, 'laptop-000000', 1798287823.1015217);
INSERT INTO retinue.tree VALUES ('f63880e404d55d74', 'c3818257f84da080', '5efbbc569a9567b3', '69aee1d4af8bfd4bc5f93ded24ff2fc24bba0b26', false, NULL, 0, 'laptop-000000', 1798287823.1554117);



SELECT pg_catalog.setval('retinue.approved_server_id_seq', 1, false);



SELECT pg_catalog.setval('retinue.dependency_id_seq', 5, true);



SELECT pg_catalog.setval('retinue.event_id_seq', 94, true);



SELECT pg_catalog.setval('retinue.history_entry_id_seq', 29, true);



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




