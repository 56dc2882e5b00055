BEGIN TRANSACTION;
CREATE TABLE "access" ("id" INTEGER NOT NULL PRIMARY KEY, "run_id" TEXT NOT NULL, "agent_id" TEXT NOT NULL, "source" TEXT NOT NULL, "program" TEXT, "kind" TEXT NOT NULL, "subject" TEXT NOT NULL, "state" TEXT NOT NULL, "detail" TEXT NOT NULL, "local" INTEGER NOT NULL, "ask_id" TEXT, "at" REAL NOT NULL);
CREATE TABLE "access_grant" ("id" INTEGER NOT NULL PRIMARY KEY, "scope" TEXT NOT NULL, "holder" TEXT NOT NULL, "kind" TEXT NOT NULL, "subject" TEXT NOT NULL, "learned" INTEGER NOT NULL);
CREATE TABLE "agent" ("id" TEXT NOT NULL PRIMARY KEY, "input_tokens" INTEGER NOT NULL, "output_tokens" INTEGER NOT NULL, "cached_tokens" INTEGER NOT NULL, "cost" REAL, "run_id" TEXT NOT NULL, "number" INTEGER NOT NULL, "parent_id" TEXT, "launch_id" TEXT, "depth" INTEGER NOT NULL, "name" TEXT NOT NULL, "role" TEXT NOT NULL, "tools" TEXT NOT NULL, "model" TEXT, "prompt" TEXT NOT NULL, "step_id" TEXT, "step_digest" TEXT, "status" TEXT NOT NULL, "epoch" INTEGER NOT NULL, "turn" INTEGER NOT NULL, "unmet" INTEGER NOT NULL, "urgency" INTEGER NOT NULL, "open_calls" TEXT NOT NULL, "intent" TEXT, "deaths" INTEGER NOT NULL, "running_seconds" REAL NOT NULL, "node" TEXT, "outside" TEXT, "branch" TEXT, "origin" TEXT, "incoming" TEXT, "conflicts" TEXT NOT NULL, "left_out" TEXT NOT NULL, "result" TEXT, "error" TEXT, "created_at" REAL NOT NULL, "started_at" REAL, "settled_at" REAL, home TEXT, ticket TEXT, lost INTEGER NOT NULL DEFAULT 0, unpriced TEXT NOT NULL DEFAULT '[]', judges TEXT, step_text TEXT, model_seconds REAL NOT NULL DEFAULT 0, effort TEXT, held INTEGER NOT NULL DEFAULT 0, removed INTEGER NOT NULL DEFAULT 0, reworded INTEGER NOT NULL DEFAULT 0, first_turn INTEGER NOT NULL DEFAULT 1, "generated" TEXT NOT NULL DEFAULT '[]', replay TEXT, notes INTEGER NOT NULL DEFAULT 0);
INSERT INTO "agent" VALUES('8d2aadb5e8b42dc9',8703,20,0,NULL,'8d2aadb5e8b42dc9',0,NULL,NULL,0,'@root choose a colour','orchestrator','["read_file","list_files","search","fetch_url","read_plans","read_result","read_diff","ask_user","give_up","create_plan","edit_plan","write_file","edit_file","shell","run_agents","delegate_subagent","wait_for","message_agent"]',NULL,'@root choose a colour',NULL,NULL,'completed',2,1,0,0,'[]',NULL,0,3.23060030999840819276e-01,'laptop-000000',NULL,NULL,NULL,NULL,'[]','[]','Chosen.',NULL,1.79869818813907027246e+09,1.79869819019546246527e+09,1.79869819338794469836e+09,'',NULL,0,'[]',NULL,NULL,2.07780846999412460718e-01,NULL,0,0,0,1,'[]',NULL,0);
INSERT INTO "agent" VALUES('acd18f5a30ddc9f0',1808,10,0,NULL,'8d2aadb5e8b42dc9',1,'8d2aadb5e8b42dc9','39d0173dcea9847e',1,'reader','explorer','["read_file","list_files","search","fetch_url","read_plans","read_result","read_diff","ask_user","give_up"]',NULL,'@reader 71a532eb-50fc-4521-a75f-3b25e07c80ef',NULL,NULL,'completed',1,1,0,0,'[]',NULL,0,6.3324923000436683651e-02,'laptop-000000',NULL,NULL,NULL,NULL,'[]','[]','reader done',NULL,1.79869819190530443194e+09,1.79869819191094112401e+09,1.79869819201530957222e+09,'',NULL,0,'[]',NULL,NULL,3.51939440006390213966e-02,NULL,0,0,0,1,'[]',NULL,0);
INSERT INTO "agent" VALUES('5b45ef1188833de7',4004,10,0,NULL,'8d2aadb5e8b42dc9',2,'8d2aadb5e8b42dc9','39d0173dcea9847e',1,'writer','worker','["read_file","list_files","search","fetch_url","read_plans","read_result","read_diff","ask_user","give_up","create_plan","edit_plan","write_file","edit_file","shell","run_agents","delegate_subagent","wait_for","message_agent"]',NULL,'@writer',NULL,NULL,'completed',6,1,0,-1,'[]',NULL,0,0.0660152479995304,'laptop-000000',NULL,NULL,NULL,NULL,'[]','[]','writer done',NULL,1.79869819190530443194e+09,1.79869819191073703769e+09,1.79869819299500346186e+09,'',NULL,0,'[]',NULL,NULL,3.23148349998518824577e-02,NULL,0,0,0,1,'[]',NULL,0);
INSERT INTO "agent" VALUES('a47aa0e4ffba53d7',1993,5,0,NULL,'8d2aadb5e8b42dc9',3,'8d2aadb5e8b42dc9','39d0173dcea9847e',1,'quitter','worker','["read_file","list_files","search","fetch_url","read_plans","read_result","read_diff","ask_user","give_up","create_plan","edit_plan","write_file","edit_file","shell","run_agents","delegate_subagent","wait_for","message_agent"]',NULL,'@quitter',NULL,NULL,'failed',1,1,0,0,'[]',NULL,0,0.0,'laptop-000000',NULL,NULL,'b4cb4672716e149814a3bfe75460cbcc38b6c371',NULL,'[]','[]',NULL,'There is no ladder.',1.79869819190530443194e+09,1798698192.99915,1798698193.13919,'',NULL,0,'[]',NULL,NULL,1.49975119993541738949e-02,NULL,0,0,0,1,'[]',NULL,0);
INSERT INTO "agent" VALUES('d3f7d6cc78dba63a',1179,5,0,NULL,'8d2aadb5e8b42dc9',4,'5b45ef1188833de7','8591a2f9c0fc0a81',2,'Verify writer','verifier','["read_file","list_files","search","read_diff","read_result","read_plans","shell","verdict"]',NULL,'# The task

```text
@writer
```

# The diff

```text
diff --git a/colours.txt b/colours.txt
new file mode 100644
--- /dev/null
+++ b/colours.txt
@@ -0,0 +1 @@
+viridian
```

# The commands that it ran

It ran none.

# Its final message, which is a claim

```text
writer done
```',NULL,NULL,'completed',1,1,0,-100000,'[]',NULL,0,5.86780789999465923756e-02,'laptop-000000',NULL,NULL,NULL,NULL,'[]','[]','Accepted.',NULL,1.79869819260313367845e+09,1.79869819261475133898e+09,1.79869819286258172987e+09,'',NULL,0,'[]','5b45ef1188833de7',NULL,1.84720779998315265402e-02,NULL,0,0,0,1,'[]',NULL,0);
INSERT INTO "agent" VALUES('1a2ef9a9f48f0724',0,0,0,NULL,'1a2ef9a9f48f0724',0,NULL,NULL,0,'Paint the shed','orchestrator','["read_file","list_files","search","fetch_url","read_plans","read_result","read_diff","ask_user","give_up","create_plan","edit_plan","write_file","edit_file","shell","run_agents","delegate_subagent","wait_for","message_agent"]',NULL,'Run the plan "Paint the shed".

The plan "Paint the shed" has the ID 22259671-8cee-4b25-999e-0423972d8494.',NULL,NULL,'waiting',1,1,0,0,'[]',NULL,0,0.0,'laptop-000000',NULL,NULL,NULL,NULL,'[]','[]',NULL,NULL,1.79869819744304394728e+09,1.79869819955577802655e+09,NULL,'',NULL,0,'[]',NULL,NULL,0.0,NULL,0,0,0,1,'[]',NULL,0);
INSERT INTO "agent" VALUES('c64487fa64711aeb',4222,10,0,NULL,'1a2ef9a9f48f0724',1,'1a2ef9a9f48f0724','2b2a146517279518',1,'T001 Sand it @sand','worker','["read_file","list_files","search","fetch_url","read_plans","read_result","read_diff","ask_user","give_up","create_plan","edit_plan","write_file","edit_file","shell","run_agents","delegate_subagent","wait_for","message_agent"]',NULL,'Your task is step T001 of a plan:

- [ ] T001 Sand it @sand

Do this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 22259671-8cee-4b25-999e-0423972d8494.','T001','e50bfcf7cc9de99ac7efe89d','completed',6,1,0,-2,'[]',NULL,0,2.26012823999553802423e-01,'laptop-000000',NULL,NULL,NULL,NULL,'[]','[]','sand done',NULL,1.79869819988035035138e+09,1.79869819988591909411e+09,1.7986982019424490928e+09,'',NULL,0,'[]',NULL,'- [ ] T001 Sand it @sand',1.88576877000741660594e-01,NULL,0,0,0,1,'[]',NULL,0);
INSERT INTO "agent" VALUES('4d9051107bca3739',2187,5,0,NULL,'1a2ef9a9f48f0724',2,'1a2ef9a9f48f0724','2b2a146517279518',1,'T002 Paint the door @door','worker','["read_file","list_files","search","fetch_url","read_plans","read_result","read_diff","ask_user","give_up","create_plan","edit_plan","write_file","edit_file","shell","run_agents","delegate_subagent","wait_for","message_agent"]',NULL,'Your task is step T002 of a plan:

- [ ] T002 [P] Paint the door @door

Do this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 22259671-8cee-4b25-999e-0423972d8494.','T002','57555c2a5829ec13328a08da','running',1,1,0,-1,'["call_4526357bb863"]','call_4526357bb863',0,0.0,'laptop-000000',NULL,NULL,'f7857110742390fe5f36dbc01e5a40c66b1c3267',NULL,'[]','[]',NULL,NULL,1.79869819988035035138e+09,1.7986982019585297108e+09,NULL,'',NULL,0,'[]',NULL,'- [ ] T002 [P] Paint the door @door',5.58732699937536381185e-03,NULL,0,0,0,1,'[]',NULL,0);
INSERT INTO "agent" VALUES('84dedd4478b0e3f5',2187,5,0,NULL,'1a2ef9a9f48f0724',3,'1a2ef9a9f48f0724','2b2a146517279518',1,'T003 Paint the walls, façade first @walls','worker','["read_file","list_files","search","fetch_url","read_plans","read_result","read_diff","ask_user","give_up","create_plan","edit_plan","write_file","edit_file","shell","run_agents","delegate_subagent","wait_for","message_agent"]',NULL,'Your task is step T003 of a plan:

- [ ] T003 [P] Paint the walls, façade first @walls

Do this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 22259671-8cee-4b25-999e-0423972d8494.','T003','ad7f0be652f730e30c72fac5','running',1,1,0,-1,'[]',NULL,0,0.0,'laptop-000000',NULL,NULL,'f7857110742390fe5f36dbc01e5a40c66b1c3267',NULL,'[]','[]',NULL,NULL,1.79869819988035035138e+09,1.79869820195888590816e+09,NULL,'',NULL,0,'[]',NULL,'- [ ] T003 [P] Paint the walls, façade first @walls',2.99038539997127372771e-02,NULL,0,0,0,1,'[]',NULL,0);
INSERT INTO "agent" VALUES('9e8b40779cbe24eb',0,0,0,NULL,'1a2ef9a9f48f0724',4,'1a2ef9a9f48f0724','2b2a146517279518',1,'T004 Look it over @look','worker','["read_file","list_files","search","fetch_url","read_plans","read_result","read_diff","ask_user","give_up","create_plan","edit_plan","write_file","edit_file","shell","run_agents","delegate_subagent","wait_for","message_agent"]',NULL,'Your task is step T004 of a plan:

- [ ] T004 Look it over @look

Do this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 22259671-8cee-4b25-999e-0423972d8494.','T004','c793d1fc39cb8fbceeee5a37','pending',0,1,2,0,'[]',NULL,0,0.0,NULL,NULL,NULL,NULL,NULL,'[]','[]',NULL,NULL,1.79869819988035035138e+09,NULL,NULL,NULL,NULL,0,'[]',NULL,'- [ ] T004 Look it over @look',0.0,NULL,0,0,0,1,'[]',NULL,0);
INSERT INTO "agent" VALUES('a0d3958a5652bcba',1239,5,0,NULL,'1a2ef9a9f48f0724',5,'c64487fa64711aeb','20699f3231b189fc',2,'Verify T001 Sand it @sand','verifier','["read_file","list_files","search","read_diff","read_result","read_plans","shell","verdict"]',NULL,'# The task

```text
Your task is step T001 of a plan:

- [ ] T001 Sand it @sand

Do this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 22259671-8cee-4b25-999e-0423972d8494.
```

# The diff

```text
diff --git a/sanded.txt b/sanded.txt
new file mode 100644
--- /dev/null
+++ b/sanded.txt
@@ -0,0 +1 @@
+smooth
```

# The commands that it ran

It ran none.

# Its final message, which is a claim

```text
sand done
```',NULL,NULL,'completed',1,1,0,-100000,'[]',NULL,0,0.0,'laptop-000000',NULL,NULL,NULL,NULL,'[]','[]','Accepted.',NULL,1.79869820150994181627e+09,1.79869820151801371576e+09,1.79869820177966523166e+09,'',NULL,0,'[]','c64487fa64711aeb',NULL,4.50682099926780210807e-03,NULL,0,0,0,1,'[]',NULL,0);
CREATE TABLE "application" ("id" INTEGER NOT NULL PRIMARY KEY, "branch_id" TEXT NOT NULL, "base" TEXT NOT NULL, "before" TEXT NOT NULL, "after" TEXT NOT NULL);
CREATE TABLE "approved_server" ("id" INTEGER NOT NULL PRIMARY KEY, "workspace" TEXT NOT NULL, "name" TEXT NOT NULL, "digest" TEXT NOT NULL);
CREATE TABLE "ask" ("id" TEXT NOT NULL PRIMARY KEY, "run_id" TEXT NOT NULL, "agent_id" TEXT NOT NULL, "key" TEXT, "kind" TEXT NOT NULL, "state" TEXT NOT NULL, "text" TEXT NOT NULL, "options" TEXT NOT NULL, "rights" TEXT, "prefix" TEXT, "launch_id" TEXT, "answer" TEXT, "created_at" REAL NOT NULL, needs_person INTEGER NOT NULL DEFAULT 0, subject TEXT NOT NULL DEFAULT 'call');
CREATE TABLE "branch" ("id" TEXT NOT NULL PRIMARY KEY, "repository" TEXT NOT NULL, "name" TEXT NOT NULL, "start" TEXT NOT NULL, "base" TEXT NOT NULL, "checked" TEXT NOT NULL, "discarded" INTEGER NOT NULL, node TEXT NOT NULL DEFAULT '', remote TEXT, untracked TEXT NOT NULL DEFAULT '[]', filters TEXT NOT NULL DEFAULT '[]');
INSERT INTO "branch" VALUES('8d2aadb5e8b42dc9','{"top":"/FOLDER/shed","git_dir":"/FOLDER/shed/.git","prefix":"","checkout_git_dir":"/FOLDER/shed/.git"}','retinue/root-choose-a-colour','9c90e169f9cdb13657c52f7d9fe6f9feb4b8857b','9c90e169f9cdb13657c52f7d9fe6f9feb4b8857b','9c90e169f9cdb13657c52f7d9fe6f9feb4b8857b',0,'',NULL,'[["9c90e169f9cdb13657c52f7d9fe6f9feb4b8857b",null]]','[]');
INSERT INTO "branch" VALUES('1a2ef9a9f48f0724','{"top":"/FOLDER/shed","git_dir":"/FOLDER/shed/.git","prefix":"","checkout_git_dir":"/FOLDER/shed/.git"}','retinue/paint-the-shed','9c90e169f9cdb13657c52f7d9fe6f9feb4b8857b','9c90e169f9cdb13657c52f7d9fe6f9feb4b8857b','9c90e169f9cdb13657c52f7d9fe6f9feb4b8857b',0,'',NULL,'[["9c90e169f9cdb13657c52f7d9fe6f9feb4b8857b",null]]','[]');
CREATE TABLE "check_run" ("id" INTEGER NOT NULL PRIMARY KEY, "run_id" TEXT NOT NULL, "agent_id" TEXT NOT NULL, "request_id" INTEGER, "commit" TEXT, "passed" INTEGER NOT NULL, "output" TEXT NOT NULL, content TEXT NOT NULL DEFAULT '', shared_with TEXT NOT NULL DEFAULT '[]', flaky INTEGER NOT NULL DEFAULT 0, outdated INTEGER NOT NULL DEFAULT 0);
CREATE TABLE "cluster" ("id" TEXT NOT NULL PRIMARY KEY, "limit" INTEGER);
CREATE TABLE "command_run" ("id" INTEGER NOT NULL PRIMARY KEY, "run_id" TEXT NOT NULL, "agent_id" TEXT NOT NULL, "turn" INTEGER NOT NULL, "source" TEXT NOT NULL, "text" TEXT NOT NULL, "ended_for" TEXT NOT NULL, "exit_code" INTEGER, "output" TEXT NOT NULL, "seconds" REAL NOT NULL);
CREATE TABLE "comment" ("id" INTEGER NOT NULL PRIMARY KEY, "run_id" TEXT NOT NULL, "agent_id" TEXT NOT NULL, "commit" TEXT NOT NULL, "path" TEXT NOT NULL, "line" INTEGER, "text" TEXT NOT NULL, "turn" INTEGER, removed INTEGER NOT NULL DEFAULT 0, quote TEXT NOT NULL DEFAULT '', thread_id INTEGER, after_entry INTEGER);
CREATE TABLE "daily_usage" ("day" TEXT NOT NULL PRIMARY KEY, "input_tokens" INTEGER NOT NULL, "output_tokens" INTEGER NOT NULL, "cached_tokens" INTEGER NOT NULL, "cost" REAL);
INSERT INTO "daily_usage" VALUES('2026-12-31',27522,75,0,NULL);
CREATE TABLE "dependency" ("id" INTEGER NOT NULL PRIMARY KEY, "agent_id" TEXT NOT NULL, "prerequisite_id" TEXT NOT NULL, "met" INTEGER NOT NULL);
INSERT INTO "dependency" VALUES(1,'a47aa0e4ffba53d7','5b45ef1188833de7',1);
INSERT INTO "dependency" VALUES(2,'4d9051107bca3739','c64487fa64711aeb',1);
INSERT INTO "dependency" VALUES(3,'84dedd4478b0e3f5','c64487fa64711aeb',1);
INSERT INTO "dependency" VALUES(4,'9e8b40779cbe24eb','4d9051107bca3739',0);
INSERT INTO "dependency" VALUES(5,'9e8b40779cbe24eb','84dedd4478b0e3f5',0);
CREATE TABLE "engine" ("node" TEXT NOT NULL PRIMARY KEY, "life" TEXT NOT NULL, "takes_all" INTEGER NOT NULL, "limit" INTEGER NOT NULL, "command_limit" INTEGER NOT NULL, "drive" TEXT NOT NULL, "drive_connected" INTEGER, "drive_error" TEXT, "sandbox_error" TEXT, version TEXT NOT NULL DEFAULT '', lease_until REAL, draining INTEGER NOT NULL DEFAULT 0, machine TEXT NOT NULL DEFAULT '');
INSERT INTO "engine" VALUES('laptop-000000','51ab3e1e4549283e',0,4,2,'sqlite:////FOLDER/home/drive.db',1,NULL,NULL,'0.1.0',9e999,0,'');
CREATE TABLE "equipment" ("run_id" TEXT NOT NULL PRIMARY KEY, "roles" TEXT NOT NULL, "servers" TEXT NOT NULL);
CREATE TABLE "event" ("id" INTEGER NOT NULL PRIMARY KEY, "kind" TEXT NOT NULL, "run_id" TEXT, "agent_id" TEXT, "plan_id" TEXT, "detail" TEXT, "at" REAL NOT NULL);
INSERT INTO "event" VALUES(1,'run_started','8d2aadb5e8b42dc9','8d2aadb5e8b42dc9',NULL,NULL,1.79869818813978910444e+09);
INSERT INTO "event" VALUES(2,'engine_changed',NULL,NULL,NULL,NULL,1.79869819012100028987e+09);
INSERT INTO "event" VALUES(3,'run_changed','8d2aadb5e8b42dc9',NULL,NULL,NULL,1.79869819014491152757e+09);
INSERT INTO "event" VALUES(4,'engine_changed',NULL,NULL,NULL,NULL,1.79869819015134239197e+09);
INSERT INTO "event" VALUES(5,'agent_claimed','8d2aadb5e8b42dc9','8d2aadb5e8b42dc9',NULL,NULL,1.7986981901955881119e+09);
INSERT INTO "event" VALUES(6,'entry_added','8d2aadb5e8b42dc9','8d2aadb5e8b42dc9',NULL,NULL,1.79869819019750571253e+09);
INSERT INTO "event" VALUES(7,'branch_changed','8d2aadb5e8b42dc9','8d2aadb5e8b42dc9',NULL,NULL,1.79869819042307925224e+09);
INSERT INTO "event" VALUES(8,'run_changed','8d2aadb5e8b42dc9',NULL,NULL,NULL,1.79869819055826807028e+09);
INSERT INTO "event" VALUES(9,'entry_added','8d2aadb5e8b42dc9','8d2aadb5e8b42dc9',NULL,NULL,1.79869819158990454669e+09);
INSERT INTO "event" VALUES(10,'plan_changed',NULL,NULL,'71a532eb-50fc-4521-a75f-3b25e07c80ef',NULL,1.79869819159877061842e+09);
INSERT INTO "event" VALUES(11,'entry_added','8d2aadb5e8b42dc9','8d2aadb5e8b42dc9',NULL,NULL,1.79869819159897160534e+09);
INSERT INTO "event" VALUES(12,'entry_added','8d2aadb5e8b42dc9','8d2aadb5e8b42dc9',NULL,NULL,1.79869819162062978741e+09);
INSERT INTO "event" VALUES(13,'plan_changed',NULL,NULL,'71a532eb-50fc-4521-a75f-3b25e07c80ef',NULL,1.79869819170337104799e+09);
INSERT INTO "event" VALUES(14,'entry_added','8d2aadb5e8b42dc9','8d2aadb5e8b42dc9',NULL,NULL,1.79869819170360183708e+09);
INSERT INTO "event" VALUES(15,'entry_added','8d2aadb5e8b42dc9','8d2aadb5e8b42dc9',NULL,NULL,1.79869819175712871558e+09);
INSERT INTO "event" VALUES(16,'launch_changed','8d2aadb5e8b42dc9','8d2aadb5e8b42dc9',NULL,NULL,1.79869819175972342492e+09);
INSERT INTO "event" VALUES(17,'plan_changed',NULL,NULL,'71a532eb-50fc-4521-a75f-3b25e07c80ef',NULL,1.79869819184409475325e+09);
INSERT INTO "event" VALUES(18,'publication_requested',NULL,NULL,'71a532eb-50fc-4521-a75f-3b25e07c80ef',NULL,1.79869819184411501881e+09);
INSERT INTO "event" VALUES(19,'launch_changed','8d2aadb5e8b42dc9','8d2aadb5e8b42dc9',NULL,NULL,1.79869819184706187251e+09);
INSERT INTO "event" VALUES(20,'plan_changed',NULL,NULL,'71a532eb-50fc-4521-a75f-3b25e07c80ef',NULL,1.79869819189819526669e+09);
INSERT INTO "event" VALUES(21,'launch_changed','8d2aadb5e8b42dc9','8d2aadb5e8b42dc9',NULL,NULL,1.79869819190154147151e+09);
INSERT INTO "event" VALUES(22,'launch_changed','8d2aadb5e8b42dc9','8d2aadb5e8b42dc9',NULL,NULL,1.79869819190511298179e+09);
INSERT INTO "event" VALUES(23,'agent_parked','8d2aadb5e8b42dc9','8d2aadb5e8b42dc9',NULL,'{"status":"waiting"}',1.79869819190604734418e+09);
INSERT INTO "event" VALUES(24,'agent_claimed','8d2aadb5e8b42dc9','5b45ef1188833de7',NULL,NULL,1.79869819191078519817e+09);
INSERT INTO "event" VALUES(25,'agent_claimed','8d2aadb5e8b42dc9','acd18f5a30ddc9f0',NULL,NULL,1.79869819191097211844e+09);
INSERT INTO "event" VALUES(26,'entry_added','8d2aadb5e8b42dc9','5b45ef1188833de7',NULL,NULL,1.79869819191189360615e+09);
INSERT INTO "event" VALUES(27,'entry_added','8d2aadb5e8b42dc9','acd18f5a30ddc9f0',NULL,NULL,1.7986981919299411774e+09);
INSERT INTO "event" VALUES(28,'branch_changed','8d2aadb5e8b42dc9','5b45ef1188833de7',NULL,NULL,1.79869819194985318183e+09);
INSERT INTO "event" VALUES(29,'entry_added','8d2aadb5e8b42dc9','acd18f5a30ddc9f0',NULL,NULL,1.79869819199703478811e+09);
INSERT INTO "event" VALUES(30,'entry_added','8d2aadb5e8b42dc9','acd18f5a30ddc9f0',NULL,NULL,1.79869819199924540521e+09);
INSERT INTO "event" VALUES(31,'entry_added','8d2aadb5e8b42dc9','acd18f5a30ddc9f0',NULL,NULL,1.79869819201424622533e+09);
INSERT INTO "event" VALUES(32,'subagent_finished','8d2aadb5e8b42dc9','acd18f5a30ddc9f0',NULL,'{"status":"completed","turn":1}',1.7986981920154659748e+09);
INSERT INTO "event" VALUES(33,'entry_added','8d2aadb5e8b42dc9','5b45ef1188833de7',NULL,NULL,1.79869819211359834674e+09);
INSERT INTO "event" VALUES(34,'side_effect_begun','8d2aadb5e8b42dc9','5b45ef1188833de7',NULL,'{"call_id":"call_6b12d2b58e5e"}',1.79869819211546373366e+09);
INSERT INTO "event" VALUES(35,'entry_added','8d2aadb5e8b42dc9','5b45ef1188833de7',NULL,NULL,1.79869819215041279797e+09);
INSERT INTO "event" VALUES(36,'entry_added','8d2aadb5e8b42dc9','5b45ef1188833de7',NULL,NULL,1.79869819234241557119e+09);
INSERT INTO "event" VALUES(37,'branch_changed','8d2aadb5e8b42dc9','5b45ef1188833de7',NULL,NULL,1.79869819248619747164e+09);
INSERT INTO "event" VALUES(38,'merge_changed','8d2aadb5e8b42dc9','5b45ef1188833de7',NULL,NULL,1.79869819253400182717e+09);
INSERT INTO "event" VALUES(39,'merge_stage_changed','8d2aadb5e8b42dc9','5b45ef1188833de7',NULL,NULL,1.79869819260242128373e+09);
INSERT INTO "event" VALUES(40,'launch_changed','8d2aadb5e8b42dc9','5b45ef1188833de7',NULL,NULL,1.79869819260302042963e+09);
INSERT INTO "event" VALUES(41,'verification_changed','8d2aadb5e8b42dc9','5b45ef1188833de7',NULL,NULL,1.79869819260366773606e+09);
INSERT INTO "event" VALUES(42,'agent_claimed','8d2aadb5e8b42dc9','d3f7d6cc78dba63a',NULL,NULL,1.79869819261480975145e+09);
INSERT INTO "event" VALUES(43,'entry_added','8d2aadb5e8b42dc9','d3f7d6cc78dba63a',NULL,NULL,1798698192.61561);
INSERT INTO "event" VALUES(44,'entry_added','8d2aadb5e8b42dc9','d3f7d6cc78dba63a',NULL,NULL,1.79869819279065346713e+09);
INSERT INTO "event" VALUES(45,'verification_changed','8d2aadb5e8b42dc9','5b45ef1188833de7',NULL,NULL,1.79869819279214429854e+09);
INSERT INTO "event" VALUES(46,'entry_added','8d2aadb5e8b42dc9','d3f7d6cc78dba63a',NULL,NULL,1.79869819279226779941e+09);
INSERT INTO "event" VALUES(47,'subagent_finished','8d2aadb5e8b42dc9','d3f7d6cc78dba63a',NULL,'{"status":"completed","turn":1}',1.79869819286280298231e+09);
INSERT INTO "event" VALUES(48,'verification_changed','8d2aadb5e8b42dc9','5b45ef1188833de7',NULL,NULL,1.79869819286312747005e+09);
INSERT INTO "event" VALUES(49,'merge_stage_changed','8d2aadb5e8b42dc9','5b45ef1188833de7',NULL,NULL,1.79869819286905837057e+09);
INSERT INTO "event" VALUES(50,'subagent_finished','8d2aadb5e8b42dc9','5b45ef1188833de7',NULL,'{"status":"completed","turn":1}',1.79869819299510574342e+09);
INSERT INTO "event" VALUES(51,'branch_changed','8d2aadb5e8b42dc9','5b45ef1188833de7',NULL,NULL,1.79869819299661612508e+09);
INSERT INTO "event" VALUES(52,'agent_claimed','8d2aadb5e8b42dc9','a47aa0e4ffba53d7',NULL,NULL,1.79869819299920225136e+09);
INSERT INTO "event" VALUES(53,'entry_added','8d2aadb5e8b42dc9','a47aa0e4ffba53d7',NULL,NULL,1.79869819300006985665e+09);
INSERT INTO "event" VALUES(54,'branch_changed','8d2aadb5e8b42dc9','a47aa0e4ffba53d7',NULL,NULL,1.79869819305360579492e+09);
INSERT INTO "event" VALUES(55,'entry_added','8d2aadb5e8b42dc9','a47aa0e4ffba53d7',NULL,NULL,1.79869819313497328761e+09);
INSERT INTO "event" VALUES(56,'entry_added','8d2aadb5e8b42dc9','a47aa0e4ffba53d7',NULL,NULL,1.7986981931383514404e+09);
INSERT INTO "event" VALUES(57,'subagent_finished','8d2aadb5e8b42dc9','a47aa0e4ffba53d7',NULL,'{"status":"failed","turn":1}',1.79869819313994288439e+09);
INSERT INTO "event" VALUES(58,'agent_queued','8d2aadb5e8b42dc9','8d2aadb5e8b42dc9',NULL,NULL,1.79869819314548873897e+09);
INSERT INTO "event" VALUES(59,'agent_claimed','8d2aadb5e8b42dc9','8d2aadb5e8b42dc9',NULL,NULL,1.79869819314809775354e+09);
INSERT INTO "event" VALUES(60,'launch_changed','8d2aadb5e8b42dc9','8d2aadb5e8b42dc9',NULL,NULL,1.79869819329125785831e+09);
INSERT INTO "event" VALUES(61,'entry_added','8d2aadb5e8b42dc9','8d2aadb5e8b42dc9',NULL,NULL,1.7986981932918066978e+09);
INSERT INTO "event" VALUES(62,'entry_added','8d2aadb5e8b42dc9','8d2aadb5e8b42dc9',NULL,NULL,1.7986981933292174339e+09);
INSERT INTO "event" VALUES(63,'subagent_finished','8d2aadb5e8b42dc9','8d2aadb5e8b42dc9',NULL,'{"status":"completed","turn":1}',1.79869819338804960251e+09);
INSERT INTO "event" VALUES(64,'plan_changed',NULL,NULL,'22259671-8cee-4b25-999e-0423972d8494',NULL,1.79869819737527370448e+09);
INSERT INTO "event" VALUES(65,'run_started','1a2ef9a9f48f0724','1a2ef9a9f48f0724',NULL,NULL,1.79869819744381022452e+09);
INSERT INTO "event" VALUES(66,'plan_changed',NULL,NULL,'22259671-8cee-4b25-999e-0423972d8494',NULL,1.79869819744869422917e+09);
INSERT INTO "event" VALUES(67,'launch_changed','1a2ef9a9f48f0724','1a2ef9a9f48f0724',NULL,NULL,1.79869819745465755458e+09);
INSERT INTO "event" VALUES(68,'launch_changed','1a2ef9a9f48f0724','1a2ef9a9f48f0724',NULL,NULL,1.79869819745503377915e+09);
INSERT INTO "event" VALUES(69,'run_changed','1a2ef9a9f48f0724',NULL,NULL,NULL,1.7986981974592769146e+09);
INSERT INTO "event" VALUES(70,'engine_changed',NULL,NULL,NULL,NULL,1.79869819949070167543e+09);
INSERT INTO "event" VALUES(71,'engine_changed',NULL,NULL,NULL,NULL,1.79869819952713632586e+09);
INSERT INTO "event" VALUES(72,'run_changed','1a2ef9a9f48f0724',NULL,NULL,NULL,1.79869819953436923024e+09);
INSERT INTO "event" VALUES(73,'agent_claimed','1a2ef9a9f48f0724','1a2ef9a9f48f0724',NULL,NULL,1.79869819955587244035e+09);
INSERT INTO "event" VALUES(74,'entry_added','1a2ef9a9f48f0724','1a2ef9a9f48f0724',NULL,NULL,1.79869819956448507309e+09);
INSERT INTO "event" VALUES(75,'branch_changed','1a2ef9a9f48f0724','1a2ef9a9f48f0724',NULL,NULL,1.79869819976383018495e+09);
INSERT INTO "event" VALUES(76,'run_changed','1a2ef9a9f48f0724',NULL,NULL,NULL,1.79869819979974222183e+09);
INSERT INTO "event" VALUES(77,'plan_changed',NULL,NULL,'22259671-8cee-4b25-999e-0423972d8494',NULL,1.79869819981473684318e+09);
INSERT INTO "event" VALUES(78,'publication_requested',NULL,NULL,'22259671-8cee-4b25-999e-0423972d8494',NULL,1.79869819981475734717e+09);
INSERT INTO "event" VALUES(79,'launch_changed','1a2ef9a9f48f0724','1a2ef9a9f48f0724',NULL,NULL,1.798698199827763319e+09);
INSERT INTO "event" VALUES(80,'plan_changed',NULL,NULL,'22259671-8cee-4b25-999e-0423972d8494',NULL,1.79869819986790108676e+09);
INSERT INTO "event" VALUES(81,'launch_changed','1a2ef9a9f48f0724','1a2ef9a9f48f0724',NULL,NULL,1.79869819987047219276e+09);
INSERT INTO "event" VALUES(82,'launch_changed','1a2ef9a9f48f0724','1a2ef9a9f48f0724',NULL,NULL,1.79869819988014841083e+09);
INSERT INTO "event" VALUES(83,'agent_parked','1a2ef9a9f48f0724','1a2ef9a9f48f0724',NULL,'{"status":"waiting"}',1.79869819988140749933e+09);
INSERT INTO "event" VALUES(84,'agent_claimed','1a2ef9a9f48f0724','c64487fa64711aeb',NULL,NULL,1.79869819988596773142e+09);
INSERT INTO "event" VALUES(85,'entry_added','1a2ef9a9f48f0724','c64487fa64711aeb',NULL,NULL,1.79869819990734982487e+09);
INSERT INTO "event" VALUES(86,'branch_changed','1a2ef9a9f48f0724','c64487fa64711aeb',NULL,NULL,1.79869819992109394079e+09);
INSERT INTO "event" VALUES(87,'entry_added','1a2ef9a9f48f0724','c64487fa64711aeb',NULL,NULL,1.79869820109026765826e+09);
INSERT INTO "event" VALUES(88,'side_effect_begun','1a2ef9a9f48f0724','c64487fa64711aeb',NULL,'{"call_id":"call_8383a5b88b00"}',1.79869820109879851341e+09);
INSERT INTO "event" VALUES(89,'entry_added','1a2ef9a9f48f0724','c64487fa64711aeb',NULL,NULL,1.79869820114547944063e+09);
INSERT INTO "event" VALUES(90,'entry_added','1a2ef9a9f48f0724','c64487fa64711aeb',NULL,NULL,1.79869820130739688874e+09);
INSERT INTO "event" VALUES(91,'branch_changed','1a2ef9a9f48f0724','c64487fa64711aeb',NULL,NULL,1.79869820141471767425e+09);
INSERT INTO "event" VALUES(92,'merge_changed','1a2ef9a9f48f0724','c64487fa64711aeb',NULL,NULL,1.79869820146598458293e+09);
INSERT INTO "event" VALUES(93,'merge_stage_changed','1a2ef9a9f48f0724','c64487fa64711aeb',NULL,NULL,1.79869820150437831882e+09);
INSERT INTO "event" VALUES(94,'launch_changed','1a2ef9a9f48f0724','c64487fa64711aeb',NULL,NULL,1.79869820150966119769e+09);
INSERT INTO "event" VALUES(95,'verification_changed','1a2ef9a9f48f0724','c64487fa64711aeb',NULL,NULL,1.79869820151052713392e+09);
INSERT INTO "event" VALUES(96,'agent_claimed','1a2ef9a9f48f0724','a0d3958a5652bcba',NULL,NULL,1.79869820151807045935e+09);
INSERT INTO "event" VALUES(97,'entry_added','1a2ef9a9f48f0724','a0d3958a5652bcba',NULL,NULL,1798698201.52104);
INSERT INTO "event" VALUES(98,'entry_added','1a2ef9a9f48f0724','a0d3958a5652bcba',NULL,NULL,1.79869820170207571981e+09);
INSERT INTO "event" VALUES(99,'verification_changed','1a2ef9a9f48f0724','c64487fa64711aeb',NULL,NULL,1.79869820170336127285e+09);
INSERT INTO "event" VALUES(100,'entry_added','1a2ef9a9f48f0724','a0d3958a5652bcba',NULL,NULL,1.79869820170346570017e+09);
INSERT INTO "event" VALUES(101,'subagent_finished','1a2ef9a9f48f0724','a0d3958a5652bcba',NULL,'{"status":"completed","turn":1}',1.79869820177995395652e+09);
INSERT INTO "event" VALUES(102,'verification_changed','1a2ef9a9f48f0724','c64487fa64711aeb',NULL,NULL,1.79869820178046822553e+09);
INSERT INTO "event" VALUES(103,'merge_stage_changed','1a2ef9a9f48f0724','c64487fa64711aeb',NULL,NULL,1.79869820178738021852e+09);
INSERT INTO "event" VALUES(104,'subagent_finished','1a2ef9a9f48f0724','c64487fa64711aeb',NULL,'{"status":"completed","turn":1}',1.79869820194266414638e+09);
INSERT INTO "event" VALUES(105,'branch_changed','1a2ef9a9f48f0724','c64487fa64711aeb',NULL,NULL,1.79869820195224404337e+09);
INSERT INTO "event" VALUES(106,'agent_claimed','1a2ef9a9f48f0724','4d9051107bca3739',NULL,NULL,1.79869820195865058902e+09);
INSERT INTO "event" VALUES(107,'agent_claimed','1a2ef9a9f48f0724','84dedd4478b0e3f5',NULL,NULL,1.79869820195895028114e+09);
INSERT INTO "event" VALUES(108,'entry_added','1a2ef9a9f48f0724','4d9051107bca3739',NULL,NULL,1.79869820196653246884e+09);
INSERT INTO "event" VALUES(109,'entry_added','1a2ef9a9f48f0724','84dedd4478b0e3f5',NULL,NULL,1.79869820198205304139e+09);
INSERT INTO "event" VALUES(110,'branch_changed','1a2ef9a9f48f0724','84dedd4478b0e3f5',NULL,NULL,1798698202.0087);
INSERT INTO "event" VALUES(111,'branch_changed','1a2ef9a9f48f0724','4d9051107bca3739',NULL,NULL,1.79869820203310155871e+09);
INSERT INTO "event" VALUES(112,'entry_added','1a2ef9a9f48f0724','84dedd4478b0e3f5',NULL,NULL,1.79869820216641092304e+09);
INSERT INTO "event" VALUES(113,'entry_added','1a2ef9a9f48f0724','84dedd4478b0e3f5',NULL,NULL,1.79869820219712018964e+09);
INSERT INTO "event" VALUES(114,'entry_added','1a2ef9a9f48f0724','4d9051107bca3739',NULL,NULL,1.79869820224114203453e+09);
INSERT INTO "event" VALUES(115,'side_effect_begun','1a2ef9a9f48f0724','4d9051107bca3739',NULL,'{"call_id":"call_4526357bb863"}',1.79869820225028777122e+09);
CREATE TABLE "first_setup" ("workspace" TEXT NOT NULL PRIMARY KEY);
CREATE TABLE "fork" ("agent_id" TEXT NOT NULL PRIMARY KEY, "run_id" TEXT NOT NULL, "source_id" TEXT NOT NULL, "entry_id" INTEGER NOT NULL, source_run_id TEXT, reply INTEGER, tip TEXT, kept INTEGER NOT NULL DEFAULT 0);
CREATE TABLE "history_entry" ("id" INTEGER NOT NULL PRIMARY KEY, "agent_id" TEXT NOT NULL, "kind" TEXT NOT NULL, "parts" TEXT NOT NULL, "call_id" TEXT, "extra" TEXT, "at" REAL NOT NULL, "commit" TEXT);
INSERT INTO "history_entry" VALUES(1,'8d2aadb5e8b42dc9','prompt','[{"type":"text","text":"@root choose a colour"}]',NULL,NULL,1.79869819019753170012e+09,NULL);
INSERT INTO "history_entry" VALUES(2,'8d2aadb5e8b42dc9','reply','[{"type":"call","id":"call_baefce972912","name":"create_plan","arguments":"{\"title\": \"Colours\", \"content\": \"The door is grey.\"}","fault":"","native":{}}]',NULL,'{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":6939,"tokens":2033}}',1.79869819158993339536e+09,'9c90e169f9cdb13657c52f7d9fe6f9feb4b8857b');
INSERT INTO "history_entry" VALUES(3,'8d2aadb5e8b42dc9','result','[{"type":"result","call_id":"call_baefce972912","status":"ok"},{"type":"text","text":"Created the plan with the ID 71a532eb-50fc-4521-a75f-3b25e07c80ef."}]','call_baefce972912',NULL,1.7986981915989918709e+09,NULL);
INSERT INTO "history_entry" VALUES(4,'8d2aadb5e8b42dc9','reply','[{"type":"call","id":"call_8e8570ddfd07","name":"edit_plan","arguments":"{\"id\": \"71a532eb-50fc-4521-a75f-3b25e07c80ef\", \"old\": \"grey\", \"new\": \"viridian\"}","fault":"","native":{}}]',NULL,'{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":7068,"tokens":2117}}',1.79869819162066507342e+09,'9c90e169f9cdb13657c52f7d9fe6f9feb4b8857b');
INSERT INTO "history_entry" VALUES(5,'8d2aadb5e8b42dc9','result','[{"type":"result","call_id":"call_8e8570ddfd07","status":"ok"},{"type":"text","text":"Saved as version 2."}]','call_8e8570ddfd07',NULL,1.79869819170362186429e+09,NULL);
INSERT INTO "history_entry" VALUES(6,'8d2aadb5e8b42dc9','reply','[{"type":"call","id":"call_dedee65a2133","name":"run_agents","arguments":"{\"agents\": [{\"name\": \"reader\", \"prompt\": \"@reader 71a532eb-50fc-4521-a75f-3b25e07c80ef\", \"role\": \"explorer\"}, {\"name\": \"writer\", \"prompt\": \"@writer\"}, {\"name\": \"quitter\", \"prompt\": \"@quitter\", \"after\": [\"writer\"]}]}","fault":"","native":{}}]',NULL,'{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":7176,"tokens":2197}}',1.79869819175715732568e+09,'9c90e169f9cdb13657c52f7d9fe6f9feb4b8857b');
INSERT INTO "history_entry" VALUES(7,'5b45ef1188833de7','prompt','[{"type":"text","text":"@writer"}]',NULL,NULL,1.79869819191191077228e+09,NULL);
INSERT INTO "history_entry" VALUES(8,'acd18f5a30ddc9f0','prompt','[{"type":"text","text":"@reader 71a532eb-50fc-4521-a75f-3b25e07c80ef"}]',NULL,NULL,1.7986981919299645424e+09,NULL);
INSERT INTO "history_entry" VALUES(9,'acd18f5a30ddc9f0','reply','[{"type":"call","id":"call_0eac2f713bde","name":"read_plans","arguments":"{\"ids\": [\"71a532eb-50fc-4521-a75f-3b25e07c80ef\"]}","fault":"","native":{}}]',NULL,'{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":2719,"tokens":857}}',1.79869819199707102778e+09,'9c90e169f9cdb13657c52f7d9fe6f9feb4b8857b');
INSERT INTO "history_entry" VALUES(10,'acd18f5a30ddc9f0','result','[{"type":"result","call_id":"call_0eac2f713bde","status":"ok"},{"type":"text","text":"Plan \"Colours\" (ID 71a532eb-50fc-4521-a75f-3b25e07c80ef, version 2):\n\nThe door is viridian.\n[End of the plan]"}]','call_0eac2f713bde',NULL,1.79869819199926495555e+09,NULL);
INSERT INTO "history_entry" VALUES(11,'acd18f5a30ddc9f0','reply','[{"type":"text","text":"reader done"}]',NULL,'{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":2887,"tokens":951}}',1.79869819201427149765e+09,'9c90e169f9cdb13657c52f7d9fe6f9feb4b8857b');
INSERT INTO "history_entry" VALUES(12,'5b45ef1188833de7','reply','[{"type":"call","id":"call_6b12d2b58e5e","name":"write_file","arguments":"{\"path\": \"colours.txt\", \"content\": \"viridian\\n\"}","fault":"","native":{}}]',NULL,'{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":6670,"tokens":1966}}',1.79869819211362266539e+09,'9c90e169f9cdb13657c52f7d9fe6f9feb4b8857b');
INSERT INTO "history_entry" VALUES(13,'5b45ef1188833de7','result','[{"type":"result","call_id":"call_6b12d2b58e5e","status":"ok"},{"type":"text","text":"Created colours.txt."}]','call_6b12d2b58e5e',NULL,1.7986981921504411698e+09,NULL);
INSERT INTO "history_entry" VALUES(14,'5b45ef1188833de7','reply','[{"type":"text","text":"writer done"}]',NULL,'{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":6748,"tokens":2038}}',1.79869819234244656563e+09,'523046c3137fdae9a955f8db0ad05abf3f52f4c1');
INSERT INTO "history_entry" VALUES(15,'d3f7d6cc78dba63a','prompt','[{"type":"text","text":"# The task\n\n```text\n@writer\n```\n\n# The diff\n\n```text\ndiff --git a/colours.txt b/colours.txt\nnew file mode 100644\n--- /dev/null\n+++ b/colours.txt\n@@ -0,0 +1 @@\n+viridian\n```\n\n# The commands that it ran\n\nIt ran none.\n\n# Its final message, which is a claim\n\n```text\nwriter done\n```"}]',NULL,NULL,1.79869819261562705037e+09,NULL);
INSERT INTO "history_entry" VALUES(16,'d3f7d6cc78dba63a','reply','[{"type":"call","id":"call_dc395a90d04b","name":"verdict","arguments":"{\"accept\": true}","fault":"","native":{}}]',NULL,'{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":4053,"tokens":1179}}',1.79869819279068613058e+09,NULL);
INSERT INTO "history_entry" VALUES(17,'d3f7d6cc78dba63a','result','[{"type":"result","call_id":"call_dc395a90d04b","status":"ok"},{"type":"text","text":"Your verdict was recorded."}]','call_dc395a90d04b',NULL,1.79869819279228496554e+09,NULL);
INSERT INTO "history_entry" VALUES(18,'a47aa0e4ffba53d7','prompt','[{"type":"text","text":"@quitter\n\n# Results of the work that came before yours\n\n## writer (ID 5b45ef1188833de7): completed\nwriter done"}]',NULL,NULL,1.79869819300008821488e+09,NULL);
INSERT INTO "history_entry" VALUES(19,'a47aa0e4ffba53d7','reply','[{"type":"call","id":"call_dc725ebc924d","name":"give_up","arguments":"{\"reason\": \"There is no ladder.\"}","fault":"","native":{}}]',NULL,'{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":6773,"tokens":1993}}',1.79869819313500046726e+09,'b4cb4672716e149814a3bfe75460cbcc38b6c371');
INSERT INTO "history_entry" VALUES(20,'a47aa0e4ffba53d7','result','[{"type":"result","call_id":"call_dc725ebc924d","status":"ok"},{"type":"text","text":"Your task was recorded as failed."}]','call_dc725ebc924d',NULL,1.7986981931383719444e+09,NULL);
INSERT INTO "history_entry" VALUES(21,'8d2aadb5e8b42dc9','result','[{"type":"result","call_id":"call_dedee65a2133","status":"ok"},{"type":"text","text":"## reader (ID acd18f5a30ddc9f0): completed\nreader done\n\n## writer (ID 5b45ef1188833de7): completed\nwriter done\n\n## quitter (ID a47aa0e4ffba53d7): failed\nThere is no ladder."}]','call_dedee65a2133',NULL,1.79869819329182362554e+09,NULL);
INSERT INTO "history_entry" VALUES(22,'8d2aadb5e8b42dc9','reply','[{"type":"text","text":"Chosen."}]',NULL,'{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":7573,"tokens":2356}}',1.79869819332925391197e+09,'b4cb4672716e149814a3bfe75460cbcc38b6c371');
INSERT INTO "history_entry" VALUES(23,'1a2ef9a9f48f0724','prompt','[{"type":"text","text":"Run the plan \"Paint the shed\".\n\nThe plan \"Paint the shed\" has the ID 22259671-8cee-4b25-999e-0423972d8494."}]',NULL,NULL,1.79869819956451368336e+09,NULL);
INSERT INTO "history_entry" VALUES(24,'c64487fa64711aeb','prompt','[{"type":"text","text":"Your task is step T001 of a plan:\n\n- [ ] T001 Sand it @sand\n\nDo this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 22259671-8cee-4b25-999e-0423972d8494.\n\n# Steps that come later, and are not yours\n\n- T002 Paint the door @door\n- T003 Paint the walls, fa\u00e7ade first @walls\n- T004 Look it over @look\n\nTo create a file, call write_file."}]',NULL,NULL,1.79869819990738177297e+09,NULL);
INSERT INTO "history_entry" VALUES(25,'c64487fa64711aeb','reply','[{"type":"call","id":"call_8383a5b88b00","name":"write_file","arguments":"{\"path\": \"sanded.txt\", \"content\": \"smooth\\n\"}","fault":"","native":{}}]',NULL,'{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":7094,"tokens":2076}}',1.7986982010902960301e+09,'9c90e169f9cdb13657c52f7d9fe6f9feb4b8857b');
INSERT INTO "history_entry" VALUES(26,'c64487fa64711aeb','result','[{"type":"result","call_id":"call_8383a5b88b00","status":"ok"},{"type":"text","text":"Created sanded.txt."}]','call_8383a5b88b00',NULL,1.79869820114551186556e+09,NULL);
INSERT INTO "history_entry" VALUES(27,'c64487fa64711aeb','reply','[{"type":"text","text":"sand done"}]',NULL,'{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":7168,"tokens":2146}}',1.79869820130742836001e+09,'e55d7c504debb3b339ae8e462dc1d68516cb8754');
INSERT INTO "history_entry" VALUES(28,'a0d3958a5652bcba','prompt','[{"type":"text","text":"# The task\n\n```text\nYour task is step T001 of a plan:\n\n- [ ] T001 Sand it @sand\n\nDo this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 22259671-8cee-4b25-999e-0423972d8494.\n```\n\n# The diff\n\n```text\ndiff --git a/sanded.txt b/sanded.txt\nnew file mode 100644\n--- /dev/null\n+++ b/sanded.txt\n@@ -0,0 +1 @@\n+smooth\n```\n\n# The commands that it ran\n\nIt ran none.\n\n# Its final message, which is a claim\n\n```text\nsand done\n```"}]',NULL,NULL,1.79869820152105951314e+09,NULL);
INSERT INTO "history_entry" VALUES(29,'a0d3958a5652bcba','reply','[{"type":"call","id":"call_06b5e4d188b4","name":"verdict","arguments":"{\"accept\": true}","fault":"","native":{}}]',NULL,'{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":4291,"tokens":1239}}',1.79869820170210695264e+09,NULL);
INSERT INTO "history_entry" VALUES(30,'a0d3958a5652bcba','result','[{"type":"result","call_id":"call_06b5e4d188b4","status":"ok"},{"type":"text","text":"Your verdict was recorded."}]','call_06b5e4d188b4',NULL,1.79869820170348143576e+09,NULL);
INSERT INTO "history_entry" VALUES(31,'4d9051107bca3739','prompt','[{"type":"text","text":"Your task is step T002 of a plan:\n\n- [ ] T002 [P] Paint the door @door\n\nDo this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 22259671-8cee-4b25-999e-0423972d8494.\n\n# Earlier steps, and the files that they changed\n\n- T001 Sand it @sand \u2192 sanded.txt\n\nFor a step''s report or changes, give its ID to read_result or read_diff.\n\n# Results of the work that came before yours\n\n## T001 Sand it @sand (ID c64487fa64711aeb): completed\nsand done\n\n# Steps that run beside yours\n\n- T003 Paint the walls, fa\u00e7ade first @walls\n\nDo not do their work or count on it, and keep your edits to files that you share small. If you cannot go on without one''s work, call wait_for.\n\n# Steps that come later, and are not yours\n\n- T004 Look it over @look\n\nTo create a file, call write_file."}]',NULL,NULL,1.79869820196658277509e+09,NULL);
INSERT INTO "history_entry" VALUES(32,'84dedd4478b0e3f5','prompt','[{"type":"text","text":"Your task is step T003 of a plan:\n\n- [ ] T003 [P] Paint the walls, fa\u00e7ade first @walls\n\nDo this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 22259671-8cee-4b25-999e-0423972d8494.\n\n# Earlier steps, and the files that they changed\n\n- T001 Sand it @sand \u2192 sanded.txt\n\nFor a step''s report or changes, give its ID to read_result or read_diff.\n\n# Results of the work that came before yours\n\n## T001 Sand it @sand (ID c64487fa64711aeb): completed\nsand done\n\n# Steps that run beside yours\n\n- T002 Paint the door @door\n\nDo not do their work or count on it, and keep your edits to files that you share small. If you cannot go on without one''s work, call wait_for.\n\n# Steps that come later, and are not yours\n\n- T004 Look it over @look\n\nTo create a file, call write_file."}]',NULL,NULL,1.79869820198208332055e+09,NULL);
INSERT INTO "history_entry" VALUES(33,'84dedd4478b0e3f5','reply','[{"type":"call","id":"call_37b6ba212a44","name":"read_file","arguments":"{\"path\": \"sanded.txt\"}","fault":"","native":{}}]',NULL,'{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":7524,"tokens":2187}}',1.79869820216643428803e+09,'f7857110742390fe5f36dbc01e5a40c66b1c3267');
INSERT INTO "history_entry" VALUES(34,'84dedd4478b0e3f5','result','[{"type":"result","call_id":"call_37b6ba212a44","status":"ok"},{"type":"text","text":"1\tsmooth"}]','call_37b6ba212a44',NULL,1.79869820219714593887e+09,NULL);
INSERT INTO "history_entry" VALUES(35,'4d9051107bca3739','reply','[{"type":"call","id":"call_4526357bb863","name":"shell","arguments":"{\"command\": \"echo door >> $LOG; sleep 60\"}","fault":"","native":{}}]',NULL,'{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":7524,"tokens":2187}}',1.79869820224116611483e+09,'f7857110742390fe5f36dbc01e5a40c66b1c3267');
CREATE TABLE "launch" ("id" TEXT NOT NULL PRIMARY KEY, "run_id" TEXT NOT NULL, "parent_id" TEXT NOT NULL, "call_id" TEXT, "plan_id" TEXT, "state" TEXT NOT NULL, "requested" TEXT, "fail_fast" INTEGER NOT NULL, "reason" TEXT, "delivered" INTEGER NOT NULL, "publications" TEXT NOT NULL, "created_at" REAL NOT NULL, kind TEXT NOT NULL DEFAULT 'call', turn INTEGER NOT NULL DEFAULT 1, outdated INTEGER NOT NULL DEFAULT FALSE, ordering TEXT, plan_version INTEGER, model TEXT, last_edit TEXT, holds TEXT NOT NULL DEFAULT '[]', detached INTEGER NOT NULL DEFAULT 0);
INSERT INTO "launch" VALUES('39d0173dcea9847e','8d2aadb5e8b42dc9','8d2aadb5e8b42dc9','call_dedee65a2133',NULL,'settled',NULL,0,NULL,1,'{"71a532eb-50fc-4521-a75f-3b25e07c80ef":{"version":2,"outcome":"published","at":1798698191.8434148,"seconds":0.05796241760253906,"error":null}}',1.79869819175921392441e+09,'call',1,0,NULL,NULL,NULL,NULL,'[]',0);
INSERT INTO "launch" VALUES('8591a2f9c0fc0a81','8d2aadb5e8b42dc9','5b45ef1188833de7',NULL,NULL,'settled','[]',0,NULL,1,'{}',1.79869819260258793826e+09,'verify',1,0,NULL,NULL,NULL,NULL,'[]',0);
INSERT INTO "launch" VALUES('2b2a146517279518','1a2ef9a9f48f0724','1a2ef9a9f48f0724',NULL,'22259671-8cee-4b25-999e-0423972d8494','running',NULL,0,NULL,0,'{"22259671-8cee-4b25-999e-0423972d8494":{"version":1,"outcome":"published","at":1798698199.8141181,"seconds":0.05619096755981445,"error":null}}',1.79869819745412015915e+09,'plan',1,0,'{"version":1,"ordering":{"parallel":false,"proposed":[],"added":[],"removed":[]},"awaits_proposal":false,"gain":null}',1,NULL,NULL,'[]',0);
INSERT INTO "launch" VALUES('20699f3231b189fc','1a2ef9a9f48f0724','c64487fa64711aeb',NULL,NULL,'settled','[]',0,NULL,1,'{}',1.79869820150450325014e+09,'verify',1,0,NULL,NULL,NULL,NULL,'[]',0);
CREATE TABLE "live" ("agent_id" TEXT NOT NULL PRIMARY KEY, "text" TEXT NOT NULL, "reasoning" TEXT NOT NULL, "output" TEXT NOT NULL, "activity" TEXT NOT NULL, "until" REAL);
INSERT INTO "live" VALUES('84dedd4478b0e3f5','Never ','','','',NULL);
CREATE TABLE "merge_request" ("id" INTEGER NOT NULL PRIMARY KEY, "run_id" TEXT NOT NULL, "agent_id" TEXT NOT NULL, "turn" INTEGER NOT NULL, "branch_id" TEXT, "ref" TEXT NOT NULL, "state" TEXT NOT NULL, "taken" INTEGER NOT NULL, "notice" TEXT, "gate" TEXT, "result" TEXT, "source" TEXT NOT NULL, "old" TEXT NOT NULL, "new" TEXT NOT NULL, mends INTEGER, leader_id INTEGER, tip TEXT NOT NULL DEFAULT '', checked INTEGER NOT NULL DEFAULT 0, place INTEGER NOT NULL DEFAULT 0);
INSERT INTO "merge_request" VALUES(1,'8d2aadb5e8b42dc9','5b45ef1188833de7',1,'8d2aadb5e8b42dc9','refs/heads/retinue/root-choose-a-colour','merged',0,NULL,NULL,NULL,'523046c3137fdae9a955f8db0ad05abf3f52f4c1','9c90e169f9cdb13657c52f7d9fe6f9feb4b8857b','b4cb4672716e149814a3bfe75460cbcc38b6c371',NULL,NULL,'b4cb4672716e149814a3bfe75460cbcc38b6c371',0,1);
INSERT INTO "merge_request" VALUES(2,'1a2ef9a9f48f0724','c64487fa64711aeb',1,'1a2ef9a9f48f0724','refs/heads/retinue/paint-the-shed','merged',0,NULL,NULL,NULL,'e55d7c504debb3b339ae8e462dc1d68516cb8754','9c90e169f9cdb13657c52f7d9fe6f9feb4b8857b','f7857110742390fe5f36dbc01e5a40c66b1c3267',NULL,NULL,'f7857110742390fe5f36dbc01e5a40c66b1c3267',0,1);
CREATE TABLE "message" ("id" INTEGER NOT NULL PRIMARY KEY, "agent_id" TEXT NOT NULL, "turn" INTEGER NOT NULL, "kind" TEXT NOT NULL, "text" TEXT NOT NULL, about TEXT, sender_id TEXT, images TEXT NOT NULL DEFAULT '[]');
CREATE TABLE "plan" ("id" TEXT NOT NULL PRIMARY KEY, "owner_id" TEXT, "workspace" TEXT, "source" TEXT, "title" TEXT NOT NULL, "version" INTEGER NOT NULL, "launch_settings" TEXT NOT NULL, "drive" TEXT, "on_drive" INTEGER NOT NULL, "error" TEXT, "publishing_since" REAL, "publish_seconds" REAL, "created_at" REAL NOT NULL, "updated_at" REAL NOT NULL, node TEXT NOT NULL DEFAULT '', split TEXT);
INSERT INTO "plan" VALUES('71a532eb-50fc-4521-a75f-3b25e07c80ef','8d2aadb5e8b42dc9','/FOLDER/shed',NULL,'Colours',2,'{}','sqlite:////FOLDER/home/drive.db',1,NULL,NULL,5.41117191314697265625e-02,1.79869819159759902955e+09,1.79869819170334029195e+09,'',NULL);
INSERT INTO "plan" VALUES('22259671-8cee-4b25-999e-0423972d8494','1a2ef9a9f48f0724','/FOLDER/shed','/FOLDER/shed/tasks.md','Paint the shed',1,'{}','sqlite:////FOLDER/home/drive.db',1,NULL,NULL,5.32004833221435546875e-02,1.79869819737408280372e+09,1.79869819737521147726e+09,'',NULL);
CREATE TABLE "plan_version" ("id" TEXT NOT NULL PRIMARY KEY, "plan_id" TEXT NOT NULL, "number" INTEGER NOT NULL, "title" TEXT NOT NULL, "author" TEXT NOT NULL, "saved_at" REAL NOT NULL, "sent" INTEGER NOT NULL, "content" TEXT NOT NULL);
INSERT INTO "plan_version" VALUES('b4ea6672-b447-4365-aa3e-ed402c59676f','71a532eb-50fc-4521-a75f-3b25e07c80ef',1,'Colours','orchestrator: @root choose a colour',1.79869819159759902955e+09,1,'The door is grey.');
INSERT INTO "plan_version" VALUES('0812b07a-2fb7-400f-8565-6a85f7276ff0','71a532eb-50fc-4521-a75f-3b25e07c80ef',2,'Colours','orchestrator: @root choose a colour',1.79869819170278930661e+09,1,'The door is viridian.');
INSERT INTO "plan_version" VALUES('01811556-35d0-4a8a-be4e-65d3297cfa1c','22259671-8cee-4b25-999e-0423972d8494',1,'Paint the shed','tester',1.79869819737408280372e+09,1,'# Paint the shed

- [ ] T001 Sand it @sand
- [ ] T002 [P] Paint the door @door
- [ ] T003 [P] Paint the walls, façade first @walls
- [ ] T004 Look it over @look
');
CREATE TABLE "preparation" ("workspace" TEXT NOT NULL PRIMARY KEY, "settings" TEXT NOT NULL);
CREATE TABLE "proposal" ("version_id" TEXT NOT NULL PRIMARY KEY, "plan_id" TEXT NOT NULL, "steps" TEXT NOT NULL);
CREATE TABLE "pull_request" ("id" INTEGER NOT NULL PRIMARY KEY, "run_id" TEXT NOT NULL, "branch" TEXT NOT NULL, "commit" TEXT NOT NULL, "url" TEXT, made TEXT NOT NULL DEFAULT '[]', pushed TEXT, answered TEXT NOT NULL DEFAULT '[]');
CREATE TABLE "receipt" ("writer" TEXT NOT NULL PRIMARY KEY, "number" INTEGER NOT NULL, "at" REAL NOT NULL);
CREATE TABLE "run" ("id" TEXT NOT NULL PRIMARY KEY, "input_tokens" INTEGER NOT NULL, "output_tokens" INTEGER NOT NULL, "cached_tokens" INTEGER NOT NULL, "cost" REAL, "workspace" TEXT NOT NULL, "settings" TEXT NOT NULL, "search_path" TEXT NOT NULL, "project_instructions" TEXT NOT NULL, "archived" INTEGER NOT NULL, "asks_to_launch" INTEGER NOT NULL, "grants_all" INTEGER NOT NULL, "allows_network" INTEGER NOT NULL, "allowed_prefixes" TEXT NOT NULL, "branch_id" TEXT, "prepared" INTEGER NOT NULL, "engine_life" TEXT, "pause" TEXT, "pause_reason" TEXT, "agents_created" INTEGER NOT NULL, "agents_counted" INTEGER NOT NULL, "served_at" REAL NOT NULL, "created_at" REAL NOT NULL, included TEXT NOT NULL DEFAULT '[]', discarded INTEGER NOT NULL DEFAULT 0, unpriced TEXT NOT NULL DEFAULT '[]', resumes_at REAL, notes INTEGER NOT NULL DEFAULT 0);
INSERT INTO "run" VALUES('8d2aadb5e8b42dc9',17687,50,0,NULL,'/FOLDER/shed','{"values":{"model":"compatible:scripted","base_url":"http://127.0.0.1:1/v1","context_window":null,"effort":null,"max_reply_tokens":null,"max_depth":3,"max_agents":200,"max_tokens":20000000,"max_cost":20.0,"prices":null,"agent_timeout":3600.0,"idle_timeout":300.0,"publish_timeout":30.0,"check":null,"check_at":"merge","setup":null,"copy":null,"verify":"steps","verify_model":null,"escalate_model":null,"order":"written","sandbox":false,"readable":null,"unreadable":null,"hosts":null,"command_memory":null,"remote":null},"file":{},"given":["base_url","model","sandbox"],"addresses":{"compatible":"http://127.0.0.1:1/v1"}}','/usr/bin:/bin','',0,0,1,0,'[]','8d2aadb5e8b42dc9',1,'05286200710de989',NULL,NULL,5,3,1798698192.99923,1.79869818813907027246e+09,'[]',0,'[]',NULL,0);
INSERT INTO "run" VALUES('1a2ef9a9f48f0724',9835,25,0,NULL,'/FOLDER/shed','{"values":{"model":"compatible:scripted","base_url":"http://127.0.0.1:1/v1","context_window":null,"effort":null,"max_reply_tokens":null,"max_depth":3,"max_agents":200,"max_tokens":20000000,"max_cost":20.0,"prices":null,"agent_timeout":3600.0,"idle_timeout":300.0,"publish_timeout":30.0,"check":null,"check_at":"merge","setup":null,"copy":null,"verify":"steps","verify_model":null,"escalate_model":null,"order":"written","sandbox":false,"readable":null,"unreadable":null,"hosts":null,"command_memory":null,"remote":null},"file":{},"given":["base_url","model","sandbox"],"addresses":{"compatible":"http://127.0.0.1:1/v1"}}','/usr/bin:/bin','',0,0,1,0,'[]','1a2ef9a9f48f0724',1,'51ab3e1e4549283e',NULL,NULL,6,0,1.79869820195898675913e+09,1.79869819744304394728e+09,'[]',0,'[]',NULL,0);
CREATE TABLE "run_commit" ("id" INTEGER NOT NULL PRIMARY KEY, "run_id" TEXT NOT NULL, "commit" TEXT NOT NULL);
INSERT INTO "run_commit" VALUES(1,'8d2aadb5e8b42dc9','523046c3137fdae9a955f8db0ad05abf3f52f4c1');
INSERT INTO "run_commit" VALUES(2,'1a2ef9a9f48f0724','e55d7c504debb3b339ae8e462dc1d68516cb8754');
CREATE TABLE "run_note" ("id" INTEGER NOT NULL PRIMARY KEY, "run_id" TEXT NOT NULL, "text" TEXT NOT NULL, "at" REAL NOT NULL, images TEXT NOT NULL DEFAULT '[]');
CREATE TABLE "schema_migration" ("id" INTEGER NOT NULL PRIMARY KEY, "name" VARCHAR(255) NOT NULL, "applied" DATETIME NOT NULL);
INSERT INTO "schema_migration" VALUES(1,'0001_first_tables','2026-12-31 06:23:07.856214');
INSERT INTO "schema_migration" VALUES(2,'0002_several_machines','2026-12-31 06:23:07.883622');
INSERT INTO "schema_migration" VALUES(3,'0003_safe_by_default','2026-12-31 06:23:07.896517');
INSERT INTO "schema_migration" VALUES(4,'0004_turns_and_merge_queue','2026-12-31 06:23:08.020392');
INSERT INTO "schema_migration" VALUES(5,'0005_steering_and_context','2026-12-31 06:23:08.083335');
CREATE TABLE "tree" ("id" TEXT NOT NULL PRIMARY KEY, "branch_id" TEXT NOT NULL, "holder_id" TEXT, "commit" TEXT, "copied" INTEGER NOT NULL, "setup_digest" TEXT, "freed_at" REAL NOT NULL, node TEXT NOT NULL DEFAULT '', saved_at REAL NOT NULL DEFAULT 0, idle_commit TEXT, opened INTEGER NOT NULL DEFAULT 0);
INSERT INTO "tree" VALUES('70e35d5bed8976b1','8d2aadb5e8b42dc9',NULL,'b4cb4672716e149814a3bfe75460cbcc38b6c371',0,NULL,1.79869819346036219592e+09,'',1.79869819328566455836e+09,'b4cb4672716e149814a3bfe75460cbcc38b6c371',0);
INSERT INTO "tree" VALUES('fc56036cf1ea19d7','1a2ef9a9f48f0724','4d9051107bca3739','f7857110742390fe5f36dbc01e5a40c66b1c3267',0,NULL,1798698201.77666,'',1.79869820222855854039e+09,NULL,0);
INSERT INTO "tree" VALUES('e0c3954e2730a9b8','1a2ef9a9f48f0724','84dedd4478b0e3f5','f7857110742390fe5f36dbc01e5a40c66b1c3267',0,NULL,0.0,'',1.79869820210613679889e+09,NULL,0);
CREATE TABLE "turn" ("id" INTEGER NOT NULL PRIMARY KEY, "run_id" TEXT NOT NULL, "agent_id" TEXT NOT NULL, "number" INTEGER NOT NULL, "prompt_id" INTEGER, "last_entry_id" INTEGER, "status" TEXT NOT NULL, "result" TEXT, "error" TEXT, "commit" TEXT, "started_at" REAL, "settled_at" REAL NOT NULL, "running_seconds" REAL NOT NULL, "input_tokens" INTEGER NOT NULL, "output_tokens" INTEGER NOT NULL, "cached_tokens" INTEGER NOT NULL, "cost" REAL);
INSERT INTO "turn" VALUES(1,'8d2aadb5e8b42dc9','acd18f5a30ddc9f0',1,8,11,'completed','reader done',NULL,NULL,1.79869819191094112401e+09,1.79869819201530957222e+09,6.3324923000436683651e-02,1808,10,0,NULL);
INSERT INTO "turn" VALUES(2,'8d2aadb5e8b42dc9','d3f7d6cc78dba63a',1,15,17,'completed','Accepted.',NULL,NULL,1.79869819261475133898e+09,1.79869819286258172987e+09,5.86780789999465923756e-02,1179,5,0,NULL);
INSERT INTO "turn" VALUES(3,'8d2aadb5e8b42dc9','5b45ef1188833de7',1,7,14,'completed','writer done',NULL,'b4cb4672716e149814a3bfe75460cbcc38b6c371',1.79869819191073703769e+09,1.79869819299500346186e+09,0.0660152479995304,4004,10,0,NULL);
INSERT INTO "turn" VALUES(4,'8d2aadb5e8b42dc9','a47aa0e4ffba53d7',1,18,20,'failed',NULL,'There is no ladder.',NULL,1798698192.99915,1798698193.13919,0.0,1993,5,0,NULL);
INSERT INTO "turn" VALUES(5,'8d2aadb5e8b42dc9','8d2aadb5e8b42dc9',1,1,22,'completed','Chosen.',NULL,NULL,1.79869819019546246527e+09,1.79869819338794469836e+09,3.23060030999840819276e-01,8703,20,0,NULL);
INSERT INTO "turn" VALUES(6,'1a2ef9a9f48f0724','a0d3958a5652bcba',1,28,30,'completed','Accepted.',NULL,NULL,1.79869820151801371576e+09,1.79869820177966523166e+09,0.0,1239,5,0,NULL);
INSERT INTO "turn" VALUES(7,'1a2ef9a9f48f0724','c64487fa64711aeb',1,24,27,'completed','sand done',NULL,'f7857110742390fe5f36dbc01e5a40c66b1c3267',1.79869819988591909411e+09,1.7986982019424490928e+09,2.26012823999553802423e-01,4222,10,0,NULL);
CREATE TABLE undo (
        id INTEGER NOT NULL PRIMARY KEY, run_id TEXT NOT NULL, agent_id TEXT NOT NULL, kind TEXT NOT NULL,
        state TEXT NOT NULL, node TEXT NOT NULL, path TEXT, "old" TEXT NOT NULL, "new" TEXT NOT NULL,
        effects TEXT NOT NULL
    );
CREATE TABLE "verification" ("id" INTEGER NOT NULL PRIMARY KEY, "run_id" TEXT NOT NULL, "agent_id" TEXT NOT NULL, "turn" INTEGER NOT NULL, "reply_id" INTEGER NOT NULL, "claim" TEXT NOT NULL, "verifier_id" TEXT, "base" TEXT, "commit" TEXT, "state" TEXT NOT NULL, "files" TEXT NOT NULL, "signals" TEXT NOT NULL, "findings" TEXT NOT NULL, "note" TEXT, "at" REAL NOT NULL);
INSERT INTO "verification" VALUES(1,'8d2aadb5e8b42dc9','5b45ef1188833de7',1,14,'writer done','d3f7d6cc78dba63a','9c90e169f9cdb13657c52f7d9fe6f9feb4b8857b','523046c3137fdae9a955f8db0ad05abf3f52f4c1','verified','[{"path":"colours.txt","added":1,"removed":0}]','[]','[]',NULL,1.798698192603541851e+09);
INSERT INTO "verification" VALUES(2,'1a2ef9a9f48f0724','c64487fa64711aeb',1,27,'sand done','a0d3958a5652bcba','9c90e169f9cdb13657c52f7d9fe6f9feb4b8857b','e55d7c504debb3b339ae8e462dc1d68516cb8754','verified','[{"path":"sanded.txt","added":1,"removed":0}]','[]','[]',NULL,1.79869820151041674618e+09);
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
