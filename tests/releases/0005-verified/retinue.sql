BEGIN TRANSACTION;
CREATE TABLE "access" ("id" INTEGER NOT NULL PRIMARY KEY, "run_id" TEXT NOT NULL, "agent_id" TEXT NOT NULL, "source" TEXT NOT NULL, "program" TEXT, "kind" TEXT NOT NULL, "subject" TEXT NOT NULL, "state" TEXT NOT NULL, "detail" TEXT NOT NULL, "local" INTEGER NOT NULL, "ask_id" TEXT, "at" REAL NOT NULL);
CREATE TABLE "access_grant" ("id" INTEGER NOT NULL PRIMARY KEY, "scope" TEXT NOT NULL, "holder" TEXT NOT NULL, "kind" TEXT NOT NULL, "subject" TEXT NOT NULL, "learned" INTEGER NOT NULL);
CREATE TABLE "agent" ("id" TEXT NOT NULL PRIMARY KEY, "input_tokens" INTEGER NOT NULL, "output_tokens" INTEGER NOT NULL, "cached_tokens" INTEGER NOT NULL, "cost" REAL, "run_id" TEXT NOT NULL, "number" INTEGER NOT NULL, "parent_id" TEXT, "launch_id" TEXT, "depth" INTEGER NOT NULL, "name" TEXT NOT NULL, "role" TEXT NOT NULL, "tools" TEXT NOT NULL, "model" TEXT, "prompt" TEXT NOT NULL, "step_id" TEXT, "step_digest" TEXT, "status" TEXT NOT NULL, "epoch" INTEGER NOT NULL, "turn" INTEGER NOT NULL, "unmet" INTEGER NOT NULL, "urgency" INTEGER NOT NULL, "open_calls" TEXT NOT NULL, "intent" TEXT, "deaths" INTEGER NOT NULL, "running_seconds" REAL NOT NULL, "node" TEXT, "outside" TEXT, "branch" TEXT, "origin" TEXT, "incoming" TEXT, "conflicts" TEXT NOT NULL, "left_out" TEXT NOT NULL, "result" TEXT, "error" TEXT, "created_at" REAL NOT NULL, "started_at" REAL, "settled_at" REAL, home TEXT, ticket TEXT, lost INTEGER NOT NULL DEFAULT 0, unpriced TEXT NOT NULL DEFAULT '[]', judges TEXT, step_text TEXT, model_seconds REAL NOT NULL DEFAULT 0, effort TEXT, held INTEGER NOT NULL DEFAULT 0, removed INTEGER NOT NULL DEFAULT 0, reworded INTEGER NOT NULL DEFAULT 0, first_turn INTEGER NOT NULL DEFAULT 1, "generated" TEXT NOT NULL DEFAULT '[]', replay TEXT, notes INTEGER NOT NULL DEFAULT 0);
INSERT INTO "agent" VALUES('827071858af5e8d7',0,0,0,NULL,'827071858af5e8d7',0,NULL,NULL,0,'Paint the shed','orchestrator','["read_file","list_files","search","fetch_url","read_plans","read_result","read_diff","ask_user","give_up","create_plan","edit_plan","write_file","edit_file","shell","run_agents","delegate_subagent","wait_for","message_agent"]',NULL,'Run the plan "Paint the shed".

The plan "Paint the shed" has the ID 42382067-2ac2-4b5f-b81f-49796e43a597.',NULL,NULL,'waiting',1,1,0,0,'[]',NULL,0,0.0,'laptop-000000',NULL,NULL,NULL,NULL,'[]','[]',NULL,NULL,1.79869823723009920118e+09,1.79869823895243215565e+09,NULL,'',NULL,0,'[]',NULL,NULL,0.0,NULL,0,0,0,1,'[]',NULL,0);
INSERT INTO "agent" VALUES('922e51946405022e',4276,10,0,NULL,'827071858af5e8d7',1,'827071858af5e8d7','55d57a9bd27e522f',1,'T001 Prime it @prime','worker','["read_file","list_files","search","fetch_url","read_plans","read_result","read_diff","ask_user","give_up","create_plan","edit_plan","write_file","edit_file","shell","run_agents","delegate_subagent","wait_for","message_agent"]',NULL,'Your task is step T001 of a plan:

- [ ] T001 Prime it @prime

Do this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 42382067-2ac2-4b5f-b81f-49796e43a597.','T001','52968168aa994177411fde9b','completed',6,1,0,-1,'[]',NULL,0,2.55196406999857572373e-01,'laptop-000000',NULL,NULL,NULL,NULL,'[]','[]','Primed.',NULL,1.79869823941951966286e+09,1.79869823942616248132e+09,1.7986982409806425571e+09,'',NULL,0,'[]',NULL,'- [ ] T001 Prime it @prime',1.6816554300021380186e-01,NULL,0,0,0,1,'[]',NULL,0);
INSERT INTO "agent" VALUES('1148f605acecbae1',4381,10,0,NULL,'827071858af5e8d7',2,'827071858af5e8d7','55d57a9bd27e522f',1,'T002 Paint it @paint','worker','["read_file","list_files","search","fetch_url","read_plans","read_result","read_diff","ask_user","give_up","create_plan","edit_plan","write_file","edit_file","shell","run_agents","delegate_subagent","wait_for","message_agent"]',NULL,'Your task is step T002 of a plan:

- [ ] T002 Paint it @paint

Do this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 42382067-2ac2-4b5f-b81f-49796e43a597.','T002','9b2b8fef7f8c17614664c14f','merging',7,1,0,0,'[]',NULL,1,0.0555564759997651,'laptop-000000',NULL,'retinue/paint-the-shed--1148f605','f221df5aff01244d3b26888ade078becd8e3debc',NULL,'[]','[]',NULL,NULL,1.79869823941951966286e+09,1.79869824098653936384e+09,NULL,NULL,NULL,0,'[]',NULL,'- [ ] T002 Paint it @paint',2.37238449999495060183e-02,NULL,0,0,0,1,'[]',NULL,0);
INSERT INTO "agent" VALUES('07527561c7202561',1277,5,0,NULL,'827071858af5e8d7',3,'922e51946405022e','0a6e31421ba3822c',2,'Verify T001 Prime it @prime','verifier','["read_file","list_files","search","read_diff","read_result","read_plans","shell","verdict"]',NULL,'# The task

```text
Your task is step T001 of a plan:

- [ ] T001 Prime it @prime

Do this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 42382067-2ac2-4b5f-b81f-49796e43a597.
```

# The diff

```text
diff --git a/primer b/primer
new file mode 100644
--- /dev/null
+++ b/primer
@@ -0,0 +1 @@
+white
```

# The commands that it ran

It ran none.

# Its final message, which is a claim

```text
Primed.
```',NULL,NULL,'completed',1,1,0,-100000,'[]',NULL,0,0.0,'laptop-000000',NULL,NULL,NULL,NULL,'[]','[]','Accepted.',NULL,1.7986982405545003414e+09,1.79869824056247568132e+09,1.79869824073728966709e+09,'',NULL,0,'[]','922e51946405022e',NULL,0.015865288999521,NULL,0,0,0,1,'[]',NULL,0);
INSERT INTO "agent" VALUES('4d8e2c0827868192',1276,5,0,NULL,'827071858af5e8d7',4,'1148f605acecbae1','4f1290237196daf6',2,'Verify T002 Paint it @paint','verifier','["read_file","list_files","search","read_diff","read_result","read_plans","shell","verdict"]',NULL,'# The task

```text
Your task is step T002 of a plan:

- [ ] T002 Paint it @paint

Do this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 42382067-2ac2-4b5f-b81f-49796e43a597.
```

# The diff

```text
diff --git a/paint b/paint
new file mode 100644
--- /dev/null
+++ b/paint
@@ -0,0 +1 @@
+green
```

# The commands that it ran

It ran none.

# Its final message, which is a claim

```text
Painted.
```',NULL,NULL,'completed',1,1,0,-100000,'[]',NULL,0,0.0,'laptop-000000',NULL,NULL,NULL,NULL,'[]','[]','Accepted.',NULL,1.79869824147832107542e+09,1.79869824148179554938e+09,1.79869824166004562381e+09,'',NULL,0,'[]','1148f605acecbae1',NULL,1.25266389995886129327e-02,NULL,0,0,0,1,'[]',NULL,0);
INSERT INTO "agent" VALUES('29c8103bc7f2842f',0,0,0,NULL,'29c8103bc7f2842f',0,NULL,NULL,0,'In grey.','orchestrator','["read_file","list_files","search","fetch_url","read_plans","read_result","read_diff","ask_user","give_up","create_plan","edit_plan","write_file","edit_file","shell","run_agents","delegate_subagent","wait_for","message_agent"]',NULL,'Run a fork of “T001 Prime it @prime”, from the run “Paint the shed”.',NULL,NULL,'completed',1,1,0,0,'[]',NULL,0,0.0,'laptop-000000',NULL,NULL,NULL,NULL,'[]','[]','The step completed. 1 verified.',NULL,1.79869824613844203945e+09,1.7986982498271422386e+09,1.79869825002724742892e+09,'',NULL,0,'[]',NULL,NULL,0.0,NULL,0,0,0,1,'[]',NULL,0);
INSERT INTO "agent" VALUES('5ac5764d86013a28',4578,10,0,NULL,'29c8103bc7f2842f',1,'29c8103bc7f2842f','c42e54b63828c179',1,'T001 Prime it @prime','worker','["read_file","list_files","search","fetch_url","read_plans","read_result","read_diff","ask_user","give_up","create_plan","edit_plan","write_file","edit_file","shell","run_agents","delegate_subagent","wait_for","message_agent"]',NULL,'Your task is step T001 of a plan:

- [ ] T001 Prime it @prime

Do this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 42382067-2ac2-4b5f-b81f-49796e43a597.','T001','52968168aa994177411fde9b','completed',6,1,0,0,'[]',NULL,0,2.44546466999963740818e-01,'laptop-000000',NULL,NULL,NULL,NULL,'[]','[]','Primed in grey.',NULL,1.79869824614544844632e+09,1.79869824794737029078e+09,1.7986982498160352707e+09,'',NULL,0,'[]',NULL,'- [ ] T001 Prime it @prime',1.52693521000401233322e-01,NULL,0,0,0,1,'[]',NULL,0);
INSERT INTO "agent" VALUES('67137e2fd0e14398',1295,5,0,NULL,'29c8103bc7f2842f',2,'5ac5764d86013a28','d86b7fcc834eab65',2,'Verify T001 Prime it @prime','verifier','["read_file","list_files","search","read_diff","read_result","read_plans","shell","verdict"]',NULL,'# The task

```text
Your task is step T001 of a plan:

- [ ] T001 Prime it @prime

Do this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 42382067-2ac2-4b5f-b81f-49796e43a597.
```

# What a person told the agent since

```text
In grey.
```

# The diff

```text
diff --git a/primer b/primer
new file mode 100644
--- /dev/null
+++ b/primer
@@ -0,0 +1 @@
+grey
```

# The commands that it ran

It ran none.

# Its final message, which is a claim

```text
Primed in grey.
```',NULL,NULL,'completed',1,1,0,-100000,'[]',NULL,0,0.0,'laptop-000000',NULL,NULL,NULL,NULL,'[]','[]','Accepted.',NULL,1.79869824929892468457e+09,1.79869824930863308901e+09,1.79869824947993469234e+09,'',NULL,0,'[]','5ac5764d86013a28',NULL,6.62178600032348185777e-03,NULL,0,0,0,1,'[]',NULL,0);
CREATE TABLE "application" ("id" INTEGER NOT NULL PRIMARY KEY, "branch_id" TEXT NOT NULL, "base" TEXT NOT NULL, "before" TEXT NOT NULL, "after" TEXT NOT NULL);
CREATE TABLE "approved_server" ("id" INTEGER NOT NULL PRIMARY KEY, "workspace" TEXT NOT NULL, "name" TEXT NOT NULL, "digest" TEXT NOT NULL);
CREATE TABLE "ask" ("id" TEXT NOT NULL PRIMARY KEY, "run_id" TEXT NOT NULL, "agent_id" TEXT NOT NULL, "key" TEXT, "kind" TEXT NOT NULL, "state" TEXT NOT NULL, "text" TEXT NOT NULL, "options" TEXT NOT NULL, "rights" TEXT, "prefix" TEXT, "launch_id" TEXT, "answer" TEXT, "created_at" REAL NOT NULL, needs_person INTEGER NOT NULL DEFAULT 0, subject TEXT NOT NULL DEFAULT 'call');
CREATE TABLE "branch" ("id" TEXT NOT NULL PRIMARY KEY, "repository" TEXT NOT NULL, "name" TEXT NOT NULL, "start" TEXT NOT NULL, "base" TEXT NOT NULL, "checked" TEXT NOT NULL, "discarded" INTEGER NOT NULL, node TEXT NOT NULL DEFAULT '', remote TEXT, untracked TEXT NOT NULL DEFAULT '[]', filters TEXT NOT NULL DEFAULT '[]');
INSERT INTO "branch" VALUES('827071858af5e8d7','{"top":"/FOLDER/shed","git_dir":"/FOLDER/shed/.git","prefix":"","checkout_git_dir":"/FOLDER/shed/.git"}','retinue/paint-the-shed','84fa1c1325949bb547120876ef26eca1fa002a08','84fa1c1325949bb547120876ef26eca1fa002a08','f221df5aff01244d3b26888ade078becd8e3debc',0,'',NULL,'[["84fa1c1325949bb547120876ef26eca1fa002a08",null]]','[]');
INSERT INTO "branch" VALUES('29c8103bc7f2842f','{"top":"/FOLDER/shed","git_dir":"/FOLDER/shed/.git","prefix":"","checkout_git_dir":"/FOLDER/shed/.git"}','retinue/in-grey','84fa1c1325949bb547120876ef26eca1fa002a08','84fa1c1325949bb547120876ef26eca1fa002a08','1e1eca9effc2d5816a701bf9dd7e3840076fcc91',0,'',NULL,'[["84fa1c1325949bb547120876ef26eca1fa002a08",null]]','[]');
CREATE TABLE "check_run" ("id" INTEGER NOT NULL PRIMARY KEY, "run_id" TEXT NOT NULL, "agent_id" TEXT NOT NULL, "request_id" INTEGER, "commit" TEXT, "passed" INTEGER NOT NULL, "output" TEXT NOT NULL, content TEXT NOT NULL DEFAULT '', shared_with TEXT NOT NULL DEFAULT '[]', flaky INTEGER NOT NULL DEFAULT 0, outdated INTEGER NOT NULL DEFAULT 0);
INSERT INTO "check_run" VALUES(1,'827071858af5e8d7','827071858af5e8d7',NULL,NULL,1,'$ [ ! -e paint -o -z "$CHECKING" ] || { touch "$CHECKING"; sleep 60; }
[Exit code 0.]','','[]',0,0);
INSERT INTO "check_run" VALUES(2,'827071858af5e8d7','922e51946405022e',1,'f221df5aff01244d3b26888ade078becd8e3debc',1,'$ [ ! -e paint -o -z "$CHECKING" ] || { touch "$CHECKING"; sleep 60; }
[Exit code 0.]','a38d0e519fbdb89b4757d4f6ba98b8bb','[]',0,0);
INSERT INTO "check_run" VALUES(3,'29c8103bc7f2842f','5ac5764d86013a28',3,'1e1eca9effc2d5816a701bf9dd7e3840076fcc91',1,'$ [ ! -e paint -o -z "$CHECKING" ] || { touch "$CHECKING"; sleep 60; }
[Exit code 0.]','f1630c19529bfdadeb919561e6c2be2b','[]',0,0);
CREATE TABLE "cluster" ("id" TEXT NOT NULL PRIMARY KEY, "limit" INTEGER);
CREATE TABLE "command_run" ("id" INTEGER NOT NULL PRIMARY KEY, "run_id" TEXT NOT NULL, "agent_id" TEXT NOT NULL, "turn" INTEGER NOT NULL, "source" TEXT NOT NULL, "text" TEXT NOT NULL, "ended_for" TEXT NOT NULL, "exit_code" INTEGER, "output" TEXT NOT NULL, "seconds" REAL NOT NULL);
INSERT INTO "command_run" VALUES(1,'827071858af5e8d7','827071858af5e8d7',1,'check','[ ! -e paint -o -z "$CHECKING" ] || { touch "$CHECKING"; sleep 60; }','',0,'',1.61455950001254677772e-02);
INSERT INTO "command_run" VALUES(2,'827071858af5e8d7','922e51946405022e',1,'check','[ ! -e paint -o -z "$CHECKING" ] || { touch "$CHECKING"; sleep 60; }','',0,'',1.29820930005735135637e-02);
INSERT INTO "command_run" VALUES(3,'29c8103bc7f2842f','5ac5764d86013a28',1,'check','[ ! -e paint -o -z "$CHECKING" ] || { touch "$CHECKING"; sleep 60; }','',0,'',2.86598010006855474784e-02);
CREATE TABLE "comment" ("id" INTEGER NOT NULL PRIMARY KEY, "run_id" TEXT NOT NULL, "agent_id" TEXT NOT NULL, "commit" TEXT NOT NULL, "path" TEXT NOT NULL, "line" INTEGER, "text" TEXT NOT NULL, "turn" INTEGER, removed INTEGER NOT NULL DEFAULT 0, quote TEXT NOT NULL DEFAULT '', thread_id INTEGER, after_entry INTEGER);
CREATE TABLE "daily_usage" ("day" TEXT NOT NULL PRIMARY KEY, "input_tokens" INTEGER NOT NULL, "output_tokens" INTEGER NOT NULL, "cached_tokens" INTEGER NOT NULL, "cost" REAL);
INSERT INTO "daily_usage" VALUES('2026-12-31',17083,45,0,NULL);
CREATE TABLE "dependency" ("id" INTEGER NOT NULL PRIMARY KEY, "agent_id" TEXT NOT NULL, "prerequisite_id" TEXT NOT NULL, "met" INTEGER NOT NULL);
INSERT INTO "dependency" VALUES(1,'1148f605acecbae1','922e51946405022e',1);
CREATE TABLE "engine" ("node" TEXT NOT NULL PRIMARY KEY, "life" TEXT NOT NULL, "takes_all" INTEGER NOT NULL, "limit" INTEGER NOT NULL, "command_limit" INTEGER NOT NULL, "drive" TEXT NOT NULL, "drive_connected" INTEGER, "drive_error" TEXT, "sandbox_error" TEXT, version TEXT NOT NULL DEFAULT '', lease_until REAL, draining INTEGER NOT NULL DEFAULT 0, machine TEXT NOT NULL DEFAULT '');
INSERT INTO "engine" VALUES('laptop-000000','4a954b18c014c8d6',0,4,2,'sqlite:////FOLDER/home/drive.db',1,NULL,NULL,'0.1.0',9e999,0,'');
CREATE TABLE "equipment" ("run_id" TEXT NOT NULL PRIMARY KEY, "roles" TEXT NOT NULL, "servers" TEXT NOT NULL);
CREATE TABLE "event" ("id" INTEGER NOT NULL PRIMARY KEY, "kind" TEXT NOT NULL, "run_id" TEXT, "agent_id" TEXT, "plan_id" TEXT, "detail" TEXT, "at" REAL NOT NULL);
INSERT INTO "event" VALUES(1,'plan_changed',NULL,NULL,'42382067-2ac2-4b5f-b81f-49796e43a597',NULL,1.79869823718348741527e+09);
INSERT INTO "event" VALUES(2,'run_started','827071858af5e8d7','827071858af5e8d7',NULL,NULL,1.7986982372312459946e+09);
INSERT INTO "event" VALUES(3,'plan_changed',NULL,NULL,'42382067-2ac2-4b5f-b81f-49796e43a597',NULL,1.79869823723323869705e+09);
INSERT INTO "event" VALUES(4,'launch_changed','827071858af5e8d7','827071858af5e8d7',NULL,NULL,1.79869823724242448807e+09);
INSERT INTO "event" VALUES(5,'launch_changed','827071858af5e8d7','827071858af5e8d7',NULL,NULL,1.7986982372430078983e+09);
INSERT INTO "event" VALUES(6,'engine_changed',NULL,NULL,NULL,NULL,1.79869823888082242015e+09);
INSERT INTO "event" VALUES(7,'run_changed','827071858af5e8d7',NULL,NULL,NULL,1.79869823889857745171e+09);
INSERT INTO "event" VALUES(8,'engine_changed',NULL,NULL,NULL,NULL,1.79869823890832519538e+09);
INSERT INTO "event" VALUES(9,'agent_claimed','827071858af5e8d7','827071858af5e8d7',NULL,NULL,1.79869823895289373399e+09);
INSERT INTO "event" VALUES(10,'entry_added','827071858af5e8d7','827071858af5e8d7',NULL,NULL,1798698238.96194);
INSERT INTO "event" VALUES(11,'branch_changed','827071858af5e8d7','827071858af5e8d7',NULL,NULL,1.7986982391192286014e+09);
INSERT INTO "event" VALUES(12,'branch_changed','827071858af5e8d7','827071858af5e8d7',NULL,NULL,1.79869823923930668833e+09);
INSERT INTO "event" VALUES(13,'run_changed','827071858af5e8d7',NULL,NULL,NULL,1.79869823930047130584e+09);
INSERT INTO "event" VALUES(14,'plan_changed',NULL,NULL,'42382067-2ac2-4b5f-b81f-49796e43a597',NULL,1.79869823937227201458e+09);
INSERT INTO "event" VALUES(15,'publication_requested',NULL,NULL,'42382067-2ac2-4b5f-b81f-49796e43a597',NULL,1.79869823937230587009e+09);
INSERT INTO "event" VALUES(16,'launch_changed','827071858af5e8d7','827071858af5e8d7',NULL,NULL,1.79869823937820124629e+09);
INSERT INTO "event" VALUES(17,'plan_changed',NULL,NULL,'42382067-2ac2-4b5f-b81f-49796e43a597',NULL,1.79869823940307807918e+09);
INSERT INTO "event" VALUES(18,'launch_changed','827071858af5e8d7','827071858af5e8d7',NULL,NULL,1.79869823940946149828e+09);
INSERT INTO "event" VALUES(19,'launch_changed','827071858af5e8d7','827071858af5e8d7',NULL,NULL,1.79869823941923880584e+09);
INSERT INTO "event" VALUES(20,'agent_parked','827071858af5e8d7','827071858af5e8d7',NULL,'{"status":"waiting"}',1.79869823942053318026e+09);
INSERT INTO "event" VALUES(21,'agent_claimed','827071858af5e8d7','922e51946405022e',NULL,NULL,1.79869823942622137072e+09);
INSERT INTO "event" VALUES(22,'entry_added','827071858af5e8d7','922e51946405022e',NULL,NULL,1.79869823943189835547e+09);
INSERT INTO "event" VALUES(23,'branch_changed','827071858af5e8d7','922e51946405022e',NULL,NULL,1.79869823947975683207e+09);
INSERT INTO "event" VALUES(24,'entry_added','827071858af5e8d7','922e51946405022e',NULL,NULL,1.79869824024698042866e+09);
INSERT INTO "event" VALUES(25,'side_effect_begun','827071858af5e8d7','922e51946405022e',NULL,'{"call_id":"call_2872bdbe5a77"}',1.79869824025943708415e+09);
INSERT INTO "event" VALUES(26,'entry_added','827071858af5e8d7','922e51946405022e',NULL,NULL,1.79869824029483079902e+09);
INSERT INTO "event" VALUES(27,'entry_added','827071858af5e8d7','922e51946405022e',NULL,NULL,1.79869824040316677099e+09);
INSERT INTO "event" VALUES(28,'branch_changed','827071858af5e8d7','922e51946405022e',NULL,NULL,1.79869824049030876166e+09);
INSERT INTO "event" VALUES(29,'merge_changed','827071858af5e8d7','922e51946405022e',NULL,NULL,1.79869824051976513867e+09);
INSERT INTO "event" VALUES(30,'merge_stage_changed','827071858af5e8d7','922e51946405022e',NULL,NULL,1.79869824055370283125e+09);
INSERT INTO "event" VALUES(31,'launch_changed','827071858af5e8d7','922e51946405022e',NULL,NULL,1.79869824055436515813e+09);
INSERT INTO "event" VALUES(32,'verification_changed','827071858af5e8d7','922e51946405022e',NULL,NULL,1798698240.55857);
INSERT INTO "event" VALUES(33,'agent_claimed','827071858af5e8d7','07527561c7202561',NULL,NULL,1.79869824056254816058e+09);
INSERT INTO "event" VALUES(34,'entry_added','827071858af5e8d7','07527561c7202561',NULL,NULL,1.79869824056578469281e+09);
INSERT INTO "event" VALUES(35,'entry_added','827071858af5e8d7','07527561c7202561',NULL,NULL,1.79869824066993594172e+09);
INSERT INTO "event" VALUES(36,'verification_changed','827071858af5e8d7','922e51946405022e',NULL,NULL,1.7986982406721270084e+09);
INSERT INTO "event" VALUES(37,'entry_added','827071858af5e8d7','07527561c7202561',NULL,NULL,1.79869824067231869699e+09);
INSERT INTO "event" VALUES(38,'subagent_finished','827071858af5e8d7','07527561c7202561',NULL,'{"status":"completed","turn":1}',1.79869824073758792872e+09);
INSERT INTO "event" VALUES(39,'verification_changed','827071858af5e8d7','922e51946405022e',NULL,NULL,1.79869824073817968367e+09);
INSERT INTO "event" VALUES(40,'merge_stage_changed','827071858af5e8d7','922e51946405022e',NULL,NULL,1.79869824074567246437e+09);
INSERT INTO "event" VALUES(41,'branch_changed','827071858af5e8d7','922e51946405022e',NULL,NULL,1.79869824086394596096e+09);
INSERT INTO "event" VALUES(42,'subagent_finished','827071858af5e8d7','922e51946405022e',NULL,'{"status":"completed","turn":1}',1.79869824098086690902e+09);
INSERT INTO "event" VALUES(43,'branch_changed','827071858af5e8d7','827071858af5e8d7',NULL,NULL,1.79869824098382449155e+09);
INSERT INTO "event" VALUES(44,'branch_changed','827071858af5e8d7','922e51946405022e',NULL,NULL,1.79869824098387527458e+09);
INSERT INTO "event" VALUES(45,'agent_claimed','827071858af5e8d7','1148f605acecbae1',NULL,NULL,1.7986982409866082668e+09);
INSERT INTO "event" VALUES(46,'entry_added','827071858af5e8d7','1148f605acecbae1',NULL,NULL,1.79869824100036883353e+09);
INSERT INTO "event" VALUES(47,'branch_changed','827071858af5e8d7','1148f605acecbae1',NULL,NULL,1.79869824105042815207e+09);
INSERT INTO "event" VALUES(48,'entry_added','827071858af5e8d7','1148f605acecbae1',NULL,NULL,1.79869824114394044872e+09);
INSERT INTO "event" VALUES(49,'side_effect_begun','827071858af5e8d7','1148f605acecbae1',NULL,'{"call_id":"call_deabf8b40039"}',1.79869824114729428294e+09);
INSERT INTO "event" VALUES(50,'entry_added','827071858af5e8d7','1148f605acecbae1',NULL,NULL,1.79869824117329096791e+09);
INSERT INTO "event" VALUES(51,'entry_added','827071858af5e8d7','1148f605acecbae1',NULL,NULL,1.7986982413194029331e+09);
INSERT INTO "event" VALUES(52,'branch_changed','827071858af5e8d7','1148f605acecbae1',NULL,NULL,1.79869824143054533004e+09);
INSERT INTO "event" VALUES(53,'merge_changed','827071858af5e8d7','1148f605acecbae1',NULL,NULL,1.79869824144770741464e+09);
INSERT INTO "event" VALUES(54,'merge_stage_changed','827071858af5e8d7','1148f605acecbae1',NULL,NULL,1.79869824147734570503e+09);
INSERT INTO "event" VALUES(55,'launch_changed','827071858af5e8d7','1148f605acecbae1',NULL,NULL,1.79869824147818183901e+09);
INSERT INTO "event" VALUES(56,'verification_changed','827071858af5e8d7','1148f605acecbae1',NULL,NULL,1.7986982414791789055e+09);
INSERT INTO "event" VALUES(57,'agent_claimed','827071858af5e8d7','4d8e2c0827868192',NULL,NULL,1.79869824148189735414e+09);
INSERT INTO "event" VALUES(58,'entry_added','827071858af5e8d7','4d8e2c0827868192',NULL,NULL,1.79869824148299193387e+09);
INSERT INTO "event" VALUES(59,'entry_added','827071858af5e8d7','4d8e2c0827868192',NULL,NULL,1.79869824160937547682e+09);
INSERT INTO "event" VALUES(60,'verification_changed','827071858af5e8d7','1148f605acecbae1',NULL,NULL,1.79869824161133885385e+09);
INSERT INTO "event" VALUES(61,'entry_added','827071858af5e8d7','4d8e2c0827868192',NULL,NULL,1.7986982416115522385e+09);
INSERT INTO "event" VALUES(62,'subagent_finished','827071858af5e8d7','4d8e2c0827868192',NULL,'{"status":"completed","turn":1}',1.79869824166035032269e+09);
INSERT INTO "event" VALUES(63,'verification_changed','827071858af5e8d7','1148f605acecbae1',NULL,NULL,1.79869824166083693505e+09);
INSERT INTO "event" VALUES(64,'merge_stage_changed','827071858af5e8d7','1148f605acecbae1',NULL,NULL,1.79869824166704106328e+09);
INSERT INTO "event" VALUES(65,'run_started','29c8103bc7f2842f','29c8103bc7f2842f',NULL,NULL,1.79869824613981366158e+09);
INSERT INTO "event" VALUES(66,'launch_changed','29c8103bc7f2842f','29c8103bc7f2842f',NULL,NULL,1.79869824614494085309e+09);
INSERT INTO "event" VALUES(67,'run_changed','29c8103bc7f2842f',NULL,NULL,NULL,1.79869824615779757498e+09);
INSERT INTO "event" VALUES(68,'engine_changed','827071858af5e8d7',NULL,NULL,'{"stopped_at":1798698240.9546359,"agents":["1148f605acecbae1"]}',1.7986982462499969005e+09);
INSERT INTO "event" VALUES(69,'agent_queued','827071858af5e8d7','1148f605acecbae1',NULL,NULL,1.79869824787548255925e+09);
INSERT INTO "event" VALUES(70,'engine_changed',NULL,NULL,NULL,NULL,1.79869824787552428247e+09);
INSERT INTO "event" VALUES(71,'run_changed','29c8103bc7f2842f',NULL,NULL,NULL,1.79869824790344595907e+09);
INSERT INTO "event" VALUES(72,'engine_changed',NULL,NULL,NULL,NULL,1.7986982479335982799e+09);
INSERT INTO "event" VALUES(73,'agent_claimed','29c8103bc7f2842f','5ac5764d86013a28',NULL,NULL,1.79869824794753742219e+09);
INSERT INTO "event" VALUES(74,'run_changed','29c8103bc7f2842f',NULL,NULL,NULL,1.79869824809952664375e+09);
INSERT INTO "event" VALUES(75,'branch_changed','29c8103bc7f2842f','5ac5764d86013a28',NULL,NULL,1.79869824814348053926e+09);
INSERT INTO "event" VALUES(76,'entry_added','29c8103bc7f2842f','5ac5764d86013a28',NULL,NULL,1.79869824903543686868e+09);
INSERT INTO "event" VALUES(77,'side_effect_begun','29c8103bc7f2842f','5ac5764d86013a28',NULL,'{"call_id":"call_cdfdc2084600"}',1.79869824903750109672e+09);
INSERT INTO "event" VALUES(78,'entry_added','29c8103bc7f2842f','5ac5764d86013a28',NULL,NULL,1.79869824906733536719e+09);
INSERT INTO "event" VALUES(79,'entry_added','29c8103bc7f2842f','5ac5764d86013a28',NULL,NULL,1.79869824917714166644e+09);
INSERT INTO "event" VALUES(80,'merge_changed','29c8103bc7f2842f','5ac5764d86013a28',NULL,NULL,1.79869824925335311882e+09);
INSERT INTO "event" VALUES(81,'merge_stage_changed','29c8103bc7f2842f','5ac5764d86013a28',NULL,NULL,1.79869824929779124258e+09);
INSERT INTO "event" VALUES(82,'launch_changed','29c8103bc7f2842f','5ac5764d86013a28',NULL,NULL,1.79869824929871511458e+09);
INSERT INTO "event" VALUES(83,'verification_changed','29c8103bc7f2842f','5ac5764d86013a28',NULL,NULL,1.79869824929980182647e+09);
INSERT INTO "event" VALUES(84,'agent_claimed','29c8103bc7f2842f','67137e2fd0e14398',NULL,NULL,1.79869824931261944765e+09);
INSERT INTO "event" VALUES(85,'entry_added','29c8103bc7f2842f','67137e2fd0e14398',NULL,NULL,1.79869824931463050837e+09);
INSERT INTO "event" VALUES(86,'entry_added','29c8103bc7f2842f','67137e2fd0e14398',NULL,NULL,1.79869824943071293828e+09);
INSERT INTO "event" VALUES(87,'verification_changed','29c8103bc7f2842f','5ac5764d86013a28',NULL,NULL,1.79869824943354058265e+09);
INSERT INTO "event" VALUES(88,'entry_added','29c8103bc7f2842f','67137e2fd0e14398',NULL,NULL,1.79869824943368196486e+09);
INSERT INTO "event" VALUES(89,'subagent_finished','29c8103bc7f2842f','67137e2fd0e14398',NULL,'{"status":"completed","turn":1}',1.7986982494803125858e+09);
INSERT INTO "event" VALUES(90,'verification_changed','29c8103bc7f2842f','5ac5764d86013a28',NULL,NULL,1.79869824948106551173e+09);
INSERT INTO "event" VALUES(91,'merge_stage_changed','29c8103bc7f2842f','5ac5764d86013a28',NULL,NULL,1.79869824948697829242e+09);
INSERT INTO "event" VALUES(92,'branch_changed','29c8103bc7f2842f','5ac5764d86013a28',NULL,NULL,1.79869824970150256155e+09);
INSERT INTO "event" VALUES(93,'subagent_finished','29c8103bc7f2842f','5ac5764d86013a28',NULL,'{"status":"completed","turn":1}',1.79869824981616687779e+09);
INSERT INTO "event" VALUES(94,'agent_queued','29c8103bc7f2842f','29c8103bc7f2842f',NULL,NULL,1.79869824982504439357e+09);
INSERT INTO "event" VALUES(95,'branch_changed','29c8103bc7f2842f','29c8103bc7f2842f',NULL,NULL,1.79869824982600927353e+09);
INSERT INTO "event" VALUES(96,'branch_changed','29c8103bc7f2842f','5ac5764d86013a28',NULL,NULL,1.79869824982604098323e+09);
INSERT INTO "event" VALUES(97,'agent_claimed','29c8103bc7f2842f','29c8103bc7f2842f',NULL,NULL,1.79869824982719874384e+09);
INSERT INTO "event" VALUES(98,'entry_added','29c8103bc7f2842f','29c8103bc7f2842f',NULL,NULL,1.79869824984326100352e+09);
INSERT INTO "event" VALUES(99,'launch_changed','29c8103bc7f2842f','29c8103bc7f2842f',NULL,NULL,1.79869824995838522912e+09);
INSERT INTO "event" VALUES(100,'entry_added','29c8103bc7f2842f','29c8103bc7f2842f',NULL,NULL,1.79869824995913696287e+09);
INSERT INTO "event" VALUES(101,'subagent_finished','29c8103bc7f2842f','29c8103bc7f2842f',NULL,'{"status":"completed","turn":1}',1.7986982500273733139e+09);
CREATE TABLE "first_setup" ("workspace" TEXT NOT NULL PRIMARY KEY);
CREATE TABLE "fork" ("agent_id" TEXT NOT NULL PRIMARY KEY, "run_id" TEXT NOT NULL, "source_id" TEXT NOT NULL, "entry_id" INTEGER NOT NULL, source_run_id TEXT, reply INTEGER, tip TEXT, kept INTEGER NOT NULL DEFAULT 0);
INSERT INTO "fork" VALUES('29c8103bc7f2842f','29c8103bc7f2842f','922e51946405022e',5,'827071858af5e8d7',2,'84fa1c1325949bb547120876ef26eca1fa002a08',0);
CREATE TABLE "history_entry" ("id" INTEGER NOT NULL PRIMARY KEY, "agent_id" TEXT NOT NULL, "kind" TEXT NOT NULL, "parts" TEXT NOT NULL, "call_id" TEXT, "extra" TEXT, "at" REAL NOT NULL, "commit" TEXT);
INSERT INTO "history_entry" VALUES(1,'827071858af5e8d7','prompt','[{"type":"text","text":"Run the plan \"Paint the shed\".\n\nThe plan \"Paint the shed\" has the ID 42382067-2ac2-4b5f-b81f-49796e43a597."}]',NULL,NULL,1.79869823896198582652e+09,NULL);
INSERT INTO "history_entry" VALUES(2,'922e51946405022e','prompt','[{"type":"text","text":"Your task is step T001 of a plan:\n\n- [ ] T001 Prime it @prime\n\nDo this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 42382067-2ac2-4b5f-b81f-49796e43a597.\n\n# Steps that come later, and are not yours\n\n- T002 Paint it @paint\n\nTo create a file, call write_file."}]',NULL,NULL,1.7986982394319255352e+09,NULL);
INSERT INTO "history_entry" VALUES(3,'922e51946405022e','reply','[{"type":"call","id":"call_2872bdbe5a77","name":"write_file","arguments":"{\"path\": \"primer\", \"content\": \"white\\n\"}","fault":"","native":{}}]',NULL,'{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":7202,"tokens":2104}}',1.79869824024709129336e+09,'84fa1c1325949bb547120876ef26eca1fa002a08');
INSERT INTO "history_entry" VALUES(4,'922e51946405022e','result','[{"type":"result","call_id":"call_2872bdbe5a77","status":"ok"},{"type":"text","text":"Created primer."}]','call_2872bdbe5a77',NULL,1.79869824029490900036e+09,NULL);
INSERT INTO "history_entry" VALUES(5,'922e51946405022e','reply','[{"type":"text","text":"Primed."}]',NULL,'{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":7267,"tokens":2172}}',1.79869824040321612352e+09,'f2e4a6bc056819eeb4586c8e4d2d2ff60292b22c');
INSERT INTO "history_entry" VALUES(6,'07527561c7202561','prompt','[{"type":"text","text":"# The task\n\n```text\nYour task is step T001 of a plan:\n\n- [ ] T001 Prime it @prime\n\nDo this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 42382067-2ac2-4b5f-b81f-49796e43a597.\n```\n\n# The diff\n\n```text\ndiff --git a/primer b/primer\nnew file mode 100644\n--- /dev/null\n+++ b/primer\n@@ -0,0 +1 @@\n+white\n```\n\n# The commands that it ran\n\nIt ran none.\n\n# Its final message, which is a claim\n\n```text\nPrimed.\n```"}]',NULL,NULL,1.79869824056580829623e+09,NULL);
INSERT INTO "history_entry" VALUES(7,'07527561c7202561','reply','[{"type":"call","id":"call_bc780309f346","name":"verdict","arguments":"{\"accept\": true}","fault":"","native":{}}]',NULL,'{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":4432,"tokens":1277}}',1.79869824066999220847e+09,NULL);
INSERT INTO "history_entry" VALUES(8,'07527561c7202561','result','[{"type":"result","call_id":"call_bc780309f346","status":"ok"},{"type":"text","text":"Your verdict was recorded."}]','call_bc780309f346',NULL,1.79869824067234802249e+09,NULL);
INSERT INTO "history_entry" VALUES(9,'1148f605acecbae1','prompt','[{"type":"text","text":"Your task is step T002 of a plan:\n\n- [ ] T002 Paint it @paint\n\nDo this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 42382067-2ac2-4b5f-b81f-49796e43a597.\n\n# Earlier steps, and the files that they changed\n\n- T001 Prime it @prime \u2192 primer\n\nFor a step''s report or changes, give its ID to read_result or read_diff.\n\n# Results of the work that came before yours\n\n## T001 Prime it @prime (ID 922e51946405022e): completed\nPrimed.\n\nTo create a file, call write_file."}]',NULL,NULL,1.79869824100043606759e+09,NULL);
INSERT INTO "history_entry" VALUES(10,'1148f605acecbae1','reply','[{"type":"call","id":"call_deabf8b40039","name":"write_file","arguments":"{\"path\": \"paint\", \"content\": \"green\\n\"}","fault":"","native":{}}]',NULL,'{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":7403,"tokens":2157}}',1.7986982411439840794e+09,'f221df5aff01244d3b26888ade078becd8e3debc');
INSERT INTO "history_entry" VALUES(11,'1148f605acecbae1','result','[{"type":"result","call_id":"call_deabf8b40039","status":"ok"},{"type":"text","text":"Created paint."}]','call_deabf8b40039',NULL,1.79869824117333793641e+09,NULL);
INSERT INTO "history_entry" VALUES(12,'1148f605acecbae1','reply','[{"type":"text","text":"Painted."}]',NULL,'{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":7466,"tokens":2224}}',1.79869824131945943834e+09,'6a41e1ad5ce2134f9b33abaa1b1249076ea21059');
INSERT INTO "history_entry" VALUES(13,'4d8e2c0827868192','prompt','[{"type":"text","text":"# The task\n\n```text\nYour task is step T002 of a plan:\n\n- [ ] T002 Paint it @paint\n\nDo this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 42382067-2ac2-4b5f-b81f-49796e43a597.\n```\n\n# The diff\n\n```text\ndiff --git a/paint b/paint\nnew file mode 100644\n--- /dev/null\n+++ b/paint\n@@ -0,0 +1 @@\n+green\n```\n\n# The commands that it ran\n\nIt ran none.\n\n# Its final message, which is a claim\n\n```text\nPainted.\n```"}]',NULL,NULL,1.79869824148301672931e+09,NULL);
INSERT INTO "history_entry" VALUES(14,'4d8e2c0827868192','reply','[{"type":"call","id":"call_32a2cb1f23fd","name":"verdict","arguments":"{\"accept\": true}","fault":"","native":{}}]',NULL,'{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":4430,"tokens":1276}}',1.79869824160941243172e+09,NULL);
INSERT INTO "history_entry" VALUES(15,'4d8e2c0827868192','result','[{"type":"result","call_id":"call_32a2cb1f23fd","status":"ok"},{"type":"text","text":"Your verdict was recorded."}]','call_32a2cb1f23fd',NULL,1.79869824161158108708e+09,NULL);
INSERT INTO "history_entry" VALUES(16,'5ac5764d86013a28','prompt','[{"type":"text","text":"Your task is step T001 of a plan:\n\n- [ ] T001 Prime it @prime\n\nDo this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 42382067-2ac2-4b5f-b81f-49796e43a597.\n\n# Steps that come later, and are not yours\n\n- T002 Paint it @paint\n\nTo create a file, call write_file."}]',NULL,NULL,1.79869824614643883699e+09,NULL);
INSERT INTO "history_entry" VALUES(17,'5ac5764d86013a28','reply','[{"type":"call","id":"call_2872bdbe5a77","name":"write_file","arguments":"{\"path\": \"primer\", \"content\": \"white\\n\"}","fault":"","native":{}}]',NULL,'{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":7202,"tokens":2104}}',1.79869824614658379551e+09,'84fa1c1325949bb547120876ef26eca1fa002a08');
INSERT INTO "history_entry" VALUES(18,'5ac5764d86013a28','result','[{"type":"result","call_id":"call_2872bdbe5a77","status":"ok"},{"type":"text","text":"Created primer."}]','call_2872bdbe5a77',NULL,1.79869824614669227601e+09,NULL);
INSERT INTO "history_entry" VALUES(19,'5ac5764d86013a28','reply','[{"type":"text","text":"Primed."}]',NULL,'{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":7267,"tokens":2172}}',1.79869824614675569533e+09,'f2e4a6bc056819eeb4586c8e4d2d2ff60292b22c');
INSERT INTO "history_entry" VALUES(20,'5ac5764d86013a28','notice','[{"type":"text","text":"The person has forked this conversation here. Your files are as they were at this point, in another worktree, so any absolute path above is out of date. Nothing that you started is still running, and the IDs of other agents above are no longer valid."}]',NULL,'{"detail":{"cause":"forked","source":"922e51946405022e"}}',1.7986982461468038559e+09,NULL);
INSERT INTO "history_entry" VALUES(21,'5ac5764d86013a28','message','[{"type":"text","text":"In grey."}]',NULL,NULL,1.79869824614689040181e+09,NULL);
INSERT INTO "history_entry" VALUES(22,'5ac5764d86013a28','reply','[{"type":"call","id":"call_cdfdc2084600","name":"write_file","arguments":"{\"path\": \"primer\", \"content\": \"grey\\n\"}","fault":"","native":{}}]',NULL,'{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":7532,"tokens":2255}}',1.79869824903546953204e+09,'f2e4a6bc056819eeb4586c8e4d2d2ff60292b22c');
INSERT INTO "history_entry" VALUES(23,'5ac5764d86013a28','result','[{"type":"result","call_id":"call_cdfdc2084600","status":"ok"},{"type":"text","text":"Overwrote primer."}]','call_cdfdc2084600',NULL,1.79869824906737232209e+09,NULL);
INSERT INTO "history_entry" VALUES(24,'5ac5764d86013a28','reply','[{"type":"text","text":"Primed in grey."}]',NULL,'{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":7598,"tokens":2323}}',1.79869824917718052858e+09,'c7ab06f252b5ebd3daefdc165a0df0e96d09cb93');
INSERT INTO "history_entry" VALUES(25,'67137e2fd0e14398','prompt','[{"type":"text","text":"# The task\n\n```text\nYour task is step T001 of a plan:\n\n- [ ] T001 Prime it @prime\n\nDo this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 42382067-2ac2-4b5f-b81f-49796e43a597.\n```\n\n# What a person told the agent since\n\n```text\nIn grey.\n```\n\n# The diff\n\n```text\ndiff --git a/primer b/primer\nnew file mode 100644\n--- /dev/null\n+++ b/primer\n@@ -0,0 +1 @@\n+grey\n```\n\n# The commands that it ran\n\nIt ran none.\n\n# Its final message, which is a claim\n\n```text\nPrimed in grey.\n```"}]',NULL,NULL,1.7986982493146703243e+09,NULL);
INSERT INTO "history_entry" VALUES(26,'67137e2fd0e14398','reply','[{"type":"call","id":"call_9d82daf78673","name":"verdict","arguments":"{\"accept\": true}","fault":"","native":{}}]',NULL,'{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":4499,"tokens":1295}}',1.79869824943074822429e+09,NULL);
INSERT INTO "history_entry" VALUES(27,'67137e2fd0e14398','result','[{"type":"result","call_id":"call_9d82daf78673","status":"ok"},{"type":"text","text":"Your verdict was recorded."}]','call_9d82daf78673',NULL,1.79869824943370056153e+09,NULL);
INSERT INTO "history_entry" VALUES(28,'29c8103bc7f2842f','prompt','[{"type":"text","text":"Run a fork of \u201cT001 Prime it @prime\u201d, from the run \u201cPaint the shed\u201d."}]',NULL,NULL,1.79869824984329080576e+09,NULL);
INSERT INTO "history_entry" VALUES(29,'29c8103bc7f2842f','notice','[{"type":"text","text":"Retinue ran the plan''s steps itself. Do not repeat those that completed.\n\n## T001 Prime it @prime (ID 5ac5764d86013a28): completed\nPrimed in grey."}]',NULL,'{"detail":{"launch":"c42e54b63828c179","result":"The step completed. 1 verified."}}',1.79869824995916128161e+09,NULL);
CREATE TABLE "launch" ("id" TEXT NOT NULL PRIMARY KEY, "run_id" TEXT NOT NULL, "parent_id" TEXT NOT NULL, "call_id" TEXT, "plan_id" TEXT, "state" TEXT NOT NULL, "requested" TEXT, "fail_fast" INTEGER NOT NULL, "reason" TEXT, "delivered" INTEGER NOT NULL, "publications" TEXT NOT NULL, "created_at" REAL NOT NULL, kind TEXT NOT NULL DEFAULT 'call', turn INTEGER NOT NULL DEFAULT 1, outdated INTEGER NOT NULL DEFAULT FALSE, ordering TEXT, plan_version INTEGER, model TEXT, last_edit TEXT, holds TEXT NOT NULL DEFAULT '[]', detached INTEGER NOT NULL DEFAULT 0);
INSERT INTO "launch" VALUES('55d57a9bd27e522f','827071858af5e8d7','827071858af5e8d7',NULL,'42382067-2ac2-4b5f-b81f-49796e43a597','running',NULL,0,NULL,0,'{"42382067-2ac2-4b5f-b81f-49796e43a597":{"version":1,"outcome":"published","at":1798698239.3685586,"seconds":0.040616750717163086,"error":null}}',1.79869823724159312245e+09,'plan',1,0,'{"version":1,"ordering":{"parallel":false,"proposed":[],"added":[],"removed":[]},"awaits_proposal":false,"gain":null}',1,NULL,NULL,'[]',0);
INSERT INTO "launch" VALUES('0a6e31421ba3822c','827071858af5e8d7','922e51946405022e',NULL,NULL,'settled','[]',0,NULL,1,'{}',1798698240.55387,'verify',1,0,NULL,NULL,NULL,NULL,'[]',0);
INSERT INTO "launch" VALUES('4f1290237196daf6','827071858af5e8d7','1148f605acecbae1',NULL,NULL,'settled','[]',0,NULL,1,'{}',1.79869824147750926018e+09,'verify',1,0,NULL,NULL,NULL,NULL,'[]',0);
INSERT INTO "launch" VALUES('c42e54b63828c179','29c8103bc7f2842f','29c8103bc7f2842f',NULL,NULL,'settled',NULL,0,NULL,1,'{}',1.79869824614381957055e+09,'plan',1,0,NULL,NULL,NULL,NULL,'[]',0);
INSERT INTO "launch" VALUES('d86b7fcc834eab65','29c8103bc7f2842f','5ac5764d86013a28',NULL,NULL,'settled','[]',0,NULL,1,'{}',1.79869824929800677299e+09,'verify',1,0,NULL,NULL,NULL,NULL,'[]',0);
CREATE TABLE "live" ("agent_id" TEXT NOT NULL PRIMARY KEY, "text" TEXT NOT NULL, "reasoning" TEXT NOT NULL, "output" TEXT NOT NULL, "activity" TEXT NOT NULL, "until" REAL);
CREATE TABLE "merge_request" ("id" INTEGER NOT NULL PRIMARY KEY, "run_id" TEXT NOT NULL, "agent_id" TEXT NOT NULL, "turn" INTEGER NOT NULL, "branch_id" TEXT, "ref" TEXT NOT NULL, "state" TEXT NOT NULL, "taken" INTEGER NOT NULL, "notice" TEXT, "gate" TEXT, "result" TEXT, "source" TEXT NOT NULL, "old" TEXT NOT NULL, "new" TEXT NOT NULL, mends INTEGER, leader_id INTEGER, tip TEXT NOT NULL DEFAULT '', checked INTEGER NOT NULL DEFAULT 0, place INTEGER NOT NULL DEFAULT 0);
INSERT INTO "merge_request" VALUES(1,'827071858af5e8d7','922e51946405022e',1,'827071858af5e8d7','refs/heads/retinue/paint-the-shed','merged',0,NULL,NULL,NULL,'f2e4a6bc056819eeb4586c8e4d2d2ff60292b22c','84fa1c1325949bb547120876ef26eca1fa002a08','f221df5aff01244d3b26888ade078becd8e3debc',NULL,NULL,'f221df5aff01244d3b26888ade078becd8e3debc',1,1);
INSERT INTO "merge_request" VALUES(2,'827071858af5e8d7','1148f605acecbae1',1,'827071858af5e8d7','refs/heads/retinue/paint-the-shed','queued',0,NULL,NULL,'Painted.','','','',NULL,NULL,'',0,0);
INSERT INTO "merge_request" VALUES(3,'29c8103bc7f2842f','5ac5764d86013a28',1,'29c8103bc7f2842f','refs/heads/retinue/in-grey','merged',0,NULL,NULL,NULL,'c7ab06f252b5ebd3daefdc165a0df0e96d09cb93','84fa1c1325949bb547120876ef26eca1fa002a08','1e1eca9effc2d5816a701bf9dd7e3840076fcc91',NULL,NULL,'1e1eca9effc2d5816a701bf9dd7e3840076fcc91',1,1);
CREATE TABLE "message" ("id" INTEGER NOT NULL PRIMARY KEY, "agent_id" TEXT NOT NULL, "turn" INTEGER NOT NULL, "kind" TEXT NOT NULL, "text" TEXT NOT NULL, about TEXT, sender_id TEXT, images TEXT NOT NULL DEFAULT '[]');
CREATE TABLE "plan" ("id" TEXT NOT NULL PRIMARY KEY, "owner_id" TEXT, "workspace" TEXT, "source" TEXT, "title" TEXT NOT NULL, "version" INTEGER NOT NULL, "launch_settings" TEXT NOT NULL, "drive" TEXT, "on_drive" INTEGER NOT NULL, "error" TEXT, "publishing_since" REAL, "publish_seconds" REAL, "created_at" REAL NOT NULL, "updated_at" REAL NOT NULL, node TEXT NOT NULL DEFAULT '', split TEXT);
INSERT INTO "plan" VALUES('42382067-2ac2-4b5f-b81f-49796e43a597','827071858af5e8d7','/FOLDER/shed','/FOLDER/shed/tasks.md','Paint the shed',1,'{}','sqlite:////FOLDER/home/drive.db',1,NULL,NULL,3.0802249908447265625e-02,1.79869823718178319929e+09,1.79869823718338155745e+09,'',NULL);
CREATE TABLE "plan_version" ("id" TEXT NOT NULL PRIMARY KEY, "plan_id" TEXT NOT NULL, "number" INTEGER NOT NULL, "title" TEXT NOT NULL, "author" TEXT NOT NULL, "saved_at" REAL NOT NULL, "sent" INTEGER NOT NULL, "content" TEXT NOT NULL);
INSERT INTO "plan_version" VALUES('c55310f0-74db-425e-a5d9-133e4c12c57b','42382067-2ac2-4b5f-b81f-49796e43a597',1,'Paint the shed','tester',1.79869823718178319929e+09,1,'# Paint the shed

- [ ] T001 Prime it @prime
- [ ] T002 Paint it @paint
');
CREATE TABLE "preparation" ("workspace" TEXT NOT NULL PRIMARY KEY, "settings" TEXT NOT NULL);
CREATE TABLE "proposal" ("version_id" TEXT NOT NULL PRIMARY KEY, "plan_id" TEXT NOT NULL, "steps" TEXT NOT NULL);
CREATE TABLE "pull_request" ("id" INTEGER NOT NULL PRIMARY KEY, "run_id" TEXT NOT NULL, "branch" TEXT NOT NULL, "commit" TEXT NOT NULL, "url" TEXT, made TEXT NOT NULL DEFAULT '[]', pushed TEXT, answered TEXT NOT NULL DEFAULT '[]');
CREATE TABLE "receipt" ("writer" TEXT NOT NULL PRIMARY KEY, "number" INTEGER NOT NULL, "at" REAL NOT NULL);
CREATE TABLE "run" ("id" TEXT NOT NULL PRIMARY KEY, "input_tokens" INTEGER NOT NULL, "output_tokens" INTEGER NOT NULL, "cached_tokens" INTEGER NOT NULL, "cost" REAL, "workspace" TEXT NOT NULL, "settings" TEXT NOT NULL, "search_path" TEXT NOT NULL, "project_instructions" TEXT NOT NULL, "archived" INTEGER NOT NULL, "asks_to_launch" INTEGER NOT NULL, "grants_all" INTEGER NOT NULL, "allows_network" INTEGER NOT NULL, "allowed_prefixes" TEXT NOT NULL, "branch_id" TEXT, "prepared" INTEGER NOT NULL, "engine_life" TEXT, "pause" TEXT, "pause_reason" TEXT, "agents_created" INTEGER NOT NULL, "agents_counted" INTEGER NOT NULL, "served_at" REAL NOT NULL, "created_at" REAL NOT NULL, included TEXT NOT NULL DEFAULT '[]', discarded INTEGER NOT NULL DEFAULT 0, unpriced TEXT NOT NULL DEFAULT '[]', resumes_at REAL, notes INTEGER NOT NULL DEFAULT 0);
INSERT INTO "run" VALUES('827071858af5e8d7',11210,30,0,NULL,'/FOLDER/shed','{"values":{"model":"compatible:scripted","base_url":"http://127.0.0.1:1/v1","context_window":null,"effort":null,"max_reply_tokens":null,"max_depth":3,"max_agents":200,"max_tokens":20000000,"max_cost":20.0,"prices":null,"agent_timeout":3600.0,"idle_timeout":300.0,"publish_timeout":30.0,"check":"[ ! -e paint -o -z \"$CHECKING\" ] || { touch \"$CHECKING\"; sleep 60; }","check_at":"merge","setup":null,"copy":null,"verify":"steps","verify_model":null,"escalate_model":null,"order":"written","sandbox":false,"readable":null,"unreadable":null,"hosts":null,"command_memory":null,"remote":null},"file":{},"given":["base_url","check","model","sandbox"],"addresses":{"compatible":"http://127.0.0.1:1/v1"}}','/usr/bin:/bin','',0,0,1,0,'[]','827071858af5e8d7',1,'961cd62830737912',NULL,NULL,5,0,1.79869824148194551471e+09,1.79869823723009920118e+09,'[]',0,'[]',NULL,0);
INSERT INTO "run" VALUES('29c8103bc7f2842f',5873,15,0,NULL,'/FOLDER/shed','{"values":{"model":"compatible:scripted","base_url":"http://127.0.0.1:1/v1","context_window":null,"effort":null,"max_reply_tokens":null,"max_depth":3,"max_agents":200,"max_tokens":20000000,"max_cost":20.0,"prices":null,"agent_timeout":3600.0,"idle_timeout":300.0,"publish_timeout":30.0,"check":"[ ! -e paint -o -z \"$CHECKING\" ] || { touch \"$CHECKING\"; sleep 60; }","check_at":"merge","setup":null,"copy":null,"verify":"steps","verify_model":null,"escalate_model":null,"order":"written","sandbox":false,"readable":null,"unreadable":null,"hosts":null,"command_memory":null,"remote":null},"file":{},"given":["base_url","check","model","sandbox"],"addresses":{"compatible":"http://127.0.0.1:1/v1"}}','/usr/bin:/bin','',0,0,1,0,'[]','29c8103bc7f2842f',1,'4a954b18c014c8d6',NULL,NULL,3,0,1.79869824931283164024e+09,1.79869824613844203945e+09,'[]',0,'[]',NULL,0);
CREATE TABLE "run_commit" ("id" INTEGER NOT NULL PRIMARY KEY, "run_id" TEXT NOT NULL, "commit" TEXT NOT NULL);
INSERT INTO "run_commit" VALUES(1,'827071858af5e8d7','f2e4a6bc056819eeb4586c8e4d2d2ff60292b22c');
INSERT INTO "run_commit" VALUES(2,'827071858af5e8d7','6a41e1ad5ce2134f9b33abaa1b1249076ea21059');
INSERT INTO "run_commit" VALUES(3,'29c8103bc7f2842f','f2e4a6bc056819eeb4586c8e4d2d2ff60292b22c');
INSERT INTO "run_commit" VALUES(4,'29c8103bc7f2842f','c7ab06f252b5ebd3daefdc165a0df0e96d09cb93');
CREATE TABLE "run_note" ("id" INTEGER NOT NULL PRIMARY KEY, "run_id" TEXT NOT NULL, "text" TEXT NOT NULL, "at" REAL NOT NULL, images TEXT NOT NULL DEFAULT '[]');
CREATE TABLE "schema_migration" ("id" INTEGER NOT NULL PRIMARY KEY, "name" VARCHAR(255) NOT NULL, "applied" DATETIME NOT NULL);
INSERT INTO "schema_migration" VALUES(1,'0001_first_tables','2026-12-31 06:23:56.717210');
INSERT INTO "schema_migration" VALUES(2,'0002_several_machines','2026-12-31 06:23:56.736671');
INSERT INTO "schema_migration" VALUES(3,'0003_safe_by_default','2026-12-31 06:23:56.763334');
INSERT INTO "schema_migration" VALUES(4,'0004_turns_and_merge_queue','2026-12-31 06:23:56.886271');
INSERT INTO "schema_migration" VALUES(5,'0005_steering_and_context','2026-12-31 06:23:56.947363');
CREATE TABLE "tree" ("id" TEXT NOT NULL PRIMARY KEY, "branch_id" TEXT NOT NULL, "holder_id" TEXT, "commit" TEXT, "copied" INTEGER NOT NULL, "setup_digest" TEXT, "freed_at" REAL NOT NULL, node TEXT NOT NULL DEFAULT '', saved_at REAL NOT NULL DEFAULT 0, idle_commit TEXT, opened INTEGER NOT NULL DEFAULT 0);
INSERT INTO "tree" VALUES('93c24dcaf628d28e','827071858af5e8d7','1148f605acecbae1',NULL,0,NULL,1.79869824165894365308e+09,'',1.79869824165652680393e+09,NULL,0);
INSERT INTO "tree" VALUES('4099d8d048fb6621','29c8103bc7f2842f',NULL,'1e1eca9effc2d5816a701bf9dd7e3840076fcc91',0,NULL,1.79869825006836843491e+09,'',1.79869824995338034633e+09,'1e1eca9effc2d5816a701bf9dd7e3840076fcc91',0);
CREATE TABLE "turn" ("id" INTEGER NOT NULL PRIMARY KEY, "run_id" TEXT NOT NULL, "agent_id" TEXT NOT NULL, "number" INTEGER NOT NULL, "prompt_id" INTEGER, "last_entry_id" INTEGER, "status" TEXT NOT NULL, "result" TEXT, "error" TEXT, "commit" TEXT, "started_at" REAL, "settled_at" REAL NOT NULL, "running_seconds" REAL NOT NULL, "input_tokens" INTEGER NOT NULL, "output_tokens" INTEGER NOT NULL, "cached_tokens" INTEGER NOT NULL, "cost" REAL);
INSERT INTO "turn" VALUES(1,'827071858af5e8d7','07527561c7202561',1,6,8,'completed','Accepted.',NULL,NULL,1.79869824056247568132e+09,1.79869824073728966709e+09,0.0,1277,5,0,NULL);
INSERT INTO "turn" VALUES(2,'827071858af5e8d7','922e51946405022e',1,2,5,'completed','Primed.',NULL,'f221df5aff01244d3b26888ade078becd8e3debc',1.79869823942616248132e+09,1.7986982409806425571e+09,2.55196406999857572373e-01,4276,10,0,NULL);
INSERT INTO "turn" VALUES(3,'827071858af5e8d7','4d8e2c0827868192',1,13,15,'completed','Accepted.',NULL,NULL,1.79869824148179554938e+09,1.79869824166004562381e+09,0.0,1276,5,0,NULL);
INSERT INTO "turn" VALUES(4,'29c8103bc7f2842f','67137e2fd0e14398',1,25,27,'completed','Accepted.',NULL,NULL,1.79869824930863308901e+09,1.79869824947993469234e+09,0.0,1295,5,0,NULL);
INSERT INTO "turn" VALUES(5,'29c8103bc7f2842f','5ac5764d86013a28',1,16,24,'completed','Primed in grey.',NULL,'1e1eca9effc2d5816a701bf9dd7e3840076fcc91',1.79869824794737029078e+09,1.7986982498160352707e+09,2.44546466999963740818e-01,4578,10,0,NULL);
INSERT INTO "turn" VALUES(6,'29c8103bc7f2842f','29c8103bc7f2842f',1,28,29,'completed','The step completed. 1 verified.',NULL,NULL,1.7986982498271422386e+09,1.79869825002724742892e+09,0.0,0,0,0,NULL);
CREATE TABLE undo (
        id INTEGER NOT NULL PRIMARY KEY, run_id TEXT NOT NULL, agent_id TEXT NOT NULL, kind TEXT NOT NULL,
        state TEXT NOT NULL, node TEXT NOT NULL, path TEXT, "old" TEXT NOT NULL, "new" TEXT NOT NULL,
        effects TEXT NOT NULL
    );
CREATE TABLE "verification" ("id" INTEGER NOT NULL PRIMARY KEY, "run_id" TEXT NOT NULL, "agent_id" TEXT NOT NULL, "turn" INTEGER NOT NULL, "reply_id" INTEGER NOT NULL, "claim" TEXT NOT NULL, "verifier_id" TEXT, "base" TEXT, "commit" TEXT, "state" TEXT NOT NULL, "files" TEXT NOT NULL, "signals" TEXT NOT NULL, "findings" TEXT NOT NULL, "note" TEXT, "at" REAL NOT NULL);
INSERT INTO "verification" VALUES(1,'827071858af5e8d7','922e51946405022e',1,5,'Primed.','07527561c7202561','84fa1c1325949bb547120876ef26eca1fa002a08','f2e4a6bc056819eeb4586c8e4d2d2ff60292b22c','verified','[{"path":"primer","added":1,"removed":0}]','[]','[]',NULL,1.79869824055835962292e+09);
INSERT INTO "verification" VALUES(2,'827071858af5e8d7','1148f605acecbae1',1,12,'Painted.','4d8e2c0827868192','f221df5aff01244d3b26888ade078becd8e3debc','6a41e1ad5ce2134f9b33abaa1b1249076ea21059','verified','[{"path":"paint","added":1,"removed":0}]','[]','[]',NULL,1.79869824147900986667e+09);
INSERT INTO "verification" VALUES(3,'29c8103bc7f2842f','5ac5764d86013a28',1,24,'Primed in grey.','67137e2fd0e14398','84fa1c1325949bb547120876ef26eca1fa002a08','c7ab06f252b5ebd3daefdc165a0df0e96d09cb93','verified','[{"path":"primer","added":1,"removed":0}]','[]','[]',NULL,1.79869824929960656165e+09);
CREATE TABLE viewed_file (
        id INTEGER NOT NULL PRIMARY KEY, run_id TEXT NOT NULL, path TEXT NOT NULL,
        "before" TEXT NOT NULL, "after" TEXT NOT NULL, "commit" TEXT NOT NULL
    );
CREATE TABLE "wait" ("id" INTEGER NOT NULL PRIMARY KEY, "run_id" TEXT NOT NULL, "agent_id" TEXT NOT NULL, "call_id" TEXT NOT NULL, "awaited_id" TEXT NOT NULL);
CREATE UNIQUE INDEX "schema_migration_name" ON "schema_migration" ("name");
CREATE INDEX "agent_parent_id" ON "agent" ("parent_id");
CREATE INDEX "agent_run_id_status_unmet_urgency_number" ON "agent" ("run_id", "status", "unmet", "urgency", "number");
CREATE INDEX "agent_status_depth_run_id" ON "agent" ("status", "depth", "run_id");
CREATE INDEX "agent_launch_id_status" ON "agent" ("launch_id", "status");
CREATE UNIQUE INDEX "approved_server_workspace_name" ON "approved_server" ("workspace", "name");
CREATE INDEX "ask_state" ON "ask" ("state");
CREATE INDEX "dependency_agent_id" ON "dependency" ("agent_id");
CREATE INDEX "dependency_prerequisite_id" ON "dependency" ("prerequisite_id");
CREATE INDEX "event_run_id" ON "event" ("run_id");
CREATE INDEX "history_entry_agent_id_id" ON "history_entry" ("agent_id", "id");
CREATE UNIQUE INDEX "history_entry_agent_id_call_id" ON "history_entry" ("agent_id", "call_id");
CREATE INDEX "launch_run_id" ON "launch" ("run_id");
CREATE INDEX "launch_plan_id" ON "launch" ("plan_id");
CREATE UNIQUE INDEX "launch_parent_id_call_id" ON "launch" ("parent_id", "call_id");
CREATE INDEX "message_agent_id" ON "message" ("agent_id");
CREATE INDEX "plan_owner_id" ON "plan" ("owner_id");
CREATE UNIQUE INDEX "plan_version_plan_id_number" ON "plan_version" ("plan_id", "number");
CREATE INDEX "run_branch_id" ON "run" ("branch_id");
CREATE INDEX "run_engine_life" ON "run" ("engine_life");
CREATE INDEX "tree_branch_id" ON "tree" ("branch_id");
CREATE INDEX "tree_holder_id" ON "tree" ("holder_id");
CREATE UNIQUE INDEX plan_node_workspace_source ON plan (node, workspace, source);
CREATE INDEX "access_run_id" ON "access" ("run_id");
CREATE INDEX "access_state" ON "access" ("state");
CREATE INDEX "application_branch_id" ON "application" ("branch_id");
CREATE UNIQUE INDEX "access_grant_scope_holder_kind_subject" ON "access_grant" ("scope", "holder", "kind", "subject");
CREATE INDEX "run_commit_run_id" ON "run_commit" ("run_id");
CREATE INDEX "check_run_run_id" ON "check_run" ("run_id");
CREATE INDEX "check_run_agent_id" ON "check_run" ("agent_id");
CREATE INDEX "command_run_run_id" ON "command_run" ("run_id");
CREATE INDEX "command_run_agent_id" ON "command_run" ("agent_id");
CREATE INDEX "comment_run_id" ON "comment" ("run_id");
CREATE INDEX "fork_run_id" ON "fork" ("run_id");
CREATE INDEX "fork_source_id" ON "fork" ("source_id");
CREATE INDEX "merge_request_run_id" ON "merge_request" ("run_id");
CREATE INDEX "merge_request_agent_id" ON "merge_request" ("agent_id");
CREATE INDEX "merge_request_branch_id" ON "merge_request" ("branch_id");
CREATE INDEX "merge_request_state" ON "merge_request" ("state");
CREATE INDEX "proposal_plan_id" ON "proposal" ("plan_id");
CREATE INDEX "pull_request_run_id" ON "pull_request" ("run_id");
CREATE INDEX "run_note_run_id" ON "run_note" ("run_id");
CREATE INDEX "turn_run_id" ON "turn" ("run_id");
CREATE UNIQUE INDEX "turn_agent_id_number" ON "turn" ("agent_id", "number");
CREATE INDEX "verification_run_id" ON "verification" ("run_id");
CREATE INDEX "verification_agent_id" ON "verification" ("agent_id");
CREATE INDEX "verification_verifier_id" ON "verification" ("verifier_id");
CREATE INDEX "wait_run_id" ON "wait" ("run_id");
CREATE INDEX "wait_awaited_id" ON "wait" ("awaited_id");
CREATE UNIQUE INDEX ask_agent_id_subject_key ON ask (agent_id, subject, "key");
CREATE INDEX "viewed_file_run_id" ON "viewed_file" ("run_id");
CREATE INDEX "undo_run_id" ON "undo" ("run_id");
COMMIT;
