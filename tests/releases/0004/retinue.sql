BEGIN TRANSACTION;
CREATE TABLE "access" ("id" INTEGER NOT NULL PRIMARY KEY, "run_id" TEXT NOT NULL, "agent_id" TEXT NOT NULL, "source" TEXT NOT NULL, "program" TEXT, "kind" TEXT NOT NULL, "subject" TEXT NOT NULL, "state" TEXT NOT NULL, "detail" TEXT NOT NULL, "local" INTEGER NOT NULL, "ask_id" TEXT, "at" REAL NOT NULL);
CREATE TABLE "access_grant" ("id" INTEGER NOT NULL PRIMARY KEY, "scope" TEXT NOT NULL, "holder" TEXT NOT NULL, "kind" TEXT NOT NULL, "subject" TEXT NOT NULL, "learned" INTEGER NOT NULL);
CREATE TABLE "agent" ("id" TEXT NOT NULL PRIMARY KEY, "input_tokens" INTEGER NOT NULL, "output_tokens" INTEGER NOT NULL, "cached_tokens" INTEGER NOT NULL, "cost" REAL, "run_id" TEXT NOT NULL, "number" INTEGER NOT NULL, "parent_id" TEXT, "launch_id" TEXT, "depth" INTEGER NOT NULL, "name" TEXT NOT NULL, "role" TEXT NOT NULL, "tools" TEXT NOT NULL, "model" TEXT, "prompt" TEXT NOT NULL, "step_id" TEXT, "step_digest" TEXT, "status" TEXT NOT NULL, "epoch" INTEGER NOT NULL, "turn" INTEGER NOT NULL, "unmet" INTEGER NOT NULL, "urgency" INTEGER NOT NULL, "open_calls" TEXT NOT NULL, "intent" TEXT, "deaths" INTEGER NOT NULL, "running_seconds" REAL NOT NULL, "node" TEXT, "outside" TEXT, "branch" TEXT, "origin" TEXT, "incoming" TEXT, "conflicts" TEXT NOT NULL, "left_out" TEXT NOT NULL, "result" TEXT, "error" TEXT, "created_at" REAL NOT NULL, "started_at" REAL, "settled_at" REAL, home TEXT, ticket TEXT, lost INTEGER NOT NULL DEFAULT 0, unpriced TEXT NOT NULL DEFAULT '[]', judges TEXT, step_text TEXT, model_seconds REAL NOT NULL DEFAULT 0);
INSERT INTO "agent" VALUES('9519f65501a37761',7063,20,0,NULL,'9519f65501a37761',0,NULL,NULL,0,'@root choose a colour','orchestrator','["read_file","list_files","search","read_plans","read_result","read_diff","ask_user","give_up","create_plan","edit_plan","write_file","edit_file","shell","run_agents","delegate_subagent"]',NULL,'@root choose a colour',NULL,NULL,'completed',2,1,0,0,'[]',NULL,0,8.78395941998860507737e-01,'laptop-000000',NULL,NULL,NULL,NULL,'[]','[]','Chosen.',NULL,1.79855687613092470166e+09,1.79855688126220750805e+09,1.79855688721034169194e+09,'',NULL,0,'[]',NULL,NULL,4.64020407999669259879e-01);
INSERT INTO "agent" VALUES('603c524b1e200e5c',1609,10,0,NULL,'9519f65501a37761',1,'9519f65501a37761','f5a221c179d16253',1,'reader','explorer','["read_file","list_files","search","read_plans","read_result","read_diff","ask_user","give_up"]',NULL,'@reader 2c4b8567-e57f-47fd-af26-e12cef2c7336',NULL,NULL,'completed',1,1,0,0,'[]',NULL,0,1.45716594000077748205e-01,'laptop-000000',NULL,NULL,NULL,NULL,'[]','[]','reader done',NULL,1.79855688470478773111e+09,1798556884.72524,1.79855688492919754978e+09,'',NULL,0,'[]',NULL,NULL,5.0416512999618134927e-02);
INSERT INTO "agent" VALUES('686262da06a91d3a',3184,10,0,NULL,'9519f65501a37761',2,'9519f65501a37761','f5a221c179d16253',1,'writer','worker','["read_file","list_files","search","read_plans","read_result","read_diff","ask_user","give_up","create_plan","edit_plan","write_file","edit_file","shell","run_agents","delegate_subagent"]',NULL,'@writer',NULL,NULL,'completed',6,1,0,-1,'[]',NULL,0,1.10811816999557777307e-01,'laptop-000000',NULL,NULL,NULL,NULL,'[]','[]','writer done',NULL,1.79855688470478773111e+09,1.79855688472489333145e+09,1.79855688651596140863e+09,'',NULL,0,'[]',NULL,NULL,4.60361509994982043281e-02);
INSERT INTO "agent" VALUES('d2201a2fa944e664',1583,5,0,NULL,'9519f65501a37761',3,'9519f65501a37761','f5a221c179d16253',1,'quitter','worker','["read_file","list_files","search","read_plans","read_result","read_diff","ask_user","give_up","create_plan","edit_plan","write_file","edit_file","shell","run_agents","delegate_subagent"]',NULL,'@quitter',NULL,NULL,'failed',1,1,0,0,'[]',NULL,0,7.38427659998706076294e-02,'laptop-000000',NULL,NULL,'0cfc3d17da20b8e0b5bc5026a566e02831aa8c44',NULL,'[]','[]',NULL,'There is no ladder.',1.79855688470478773111e+09,1.79855688652479767802e+09,1.79855688672458887094e+09,'',NULL,0,'[]',NULL,NULL,1.019613799962826306e-02);
INSERT INTO "agent" VALUES('5adf30a579fa1d91',1123,5,0,NULL,'9519f65501a37761',4,'686262da06a91d3a','46b22da75f940d13',2,'Verify writer','verifier','["read_file","list_files","search","read_diff","read_result","read_plans","shell","verdict"]',NULL,'# The task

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
```',NULL,NULL,'completed',1,1,0,-100000,'[]',NULL,0,0.0,'laptop-000000',NULL,NULL,NULL,NULL,'[]','[]','Accepted.',NULL,1.79855688581465554239e+09,1.79855688583675169941e+09,1.79855688622805690761e+09,'',NULL,0,'[]','686262da06a91d3a',NULL,1.10186010006145806983e-02);
INSERT INTO "agent" VALUES('66c07963a6294bb5',0,0,0,NULL,'66c07963a6294bb5',0,NULL,NULL,0,'Paint the shed','orchestrator','["read_file","list_files","search","read_plans","read_result","read_diff","ask_user","give_up","create_plan","edit_plan","write_file","edit_file","shell","run_agents","delegate_subagent"]',NULL,'Run the plan "Paint the shed".

The plan "Paint the shed" has the ID 98917ced-85ed-45ef-8c74-32e84f5ac457.',NULL,NULL,'waiting',1,1,0,0,'[]',NULL,0,0.0,'laptop-000000',NULL,NULL,NULL,NULL,'[]','[]',NULL,NULL,1.79855689118551087383e+09,1.79855689366502308843e+09,NULL,'',NULL,0,'[]',NULL,NULL,0.0);
INSERT INTO "agent" VALUES('a9444d43dad17b71',3308,10,0,NULL,'66c07963a6294bb5',1,'66c07963a6294bb5','e02a4f6c3f52237a',1,'T001 Sand it @sand','worker','["read_file","list_files","search","read_plans","read_result","read_diff","ask_user","give_up","create_plan","edit_plan","write_file","edit_file","shell","run_agents","delegate_subagent"]',NULL,'Your task is step T001 of a plan:

- [ ] T001 Sand it @sand

Do this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 98917ced-85ed-45ef-8c74-32e84f5ac457.','T001','e50bfcf7cc9de99ac7efe89d','completed',6,1,0,-2,'[]',NULL,0,4.16784575999372464139e-01,'laptop-000000',NULL,NULL,NULL,NULL,'[]','[]','sand done',NULL,1.79855689423934531206e+09,1.79855689426248455042e+09,1.7985568971093153954e+09,'',NULL,0,'[]',NULL,'- [ ] T001 Sand it @sand',2.82408040001428162213e-01);
INSERT INTO "agent" VALUES('08536af509a3884c',1651,5,0,NULL,'66c07963a6294bb5',2,'66c07963a6294bb5','e02a4f6c3f52237a',1,'T002 Paint the door @door','worker','["read_file","list_files","search","read_plans","read_result","read_diff","ask_user","give_up","create_plan","edit_plan","write_file","edit_file","shell","run_agents","delegate_subagent"]',NULL,'Your task is step T002 of a plan:

- [ ] T002 [P] Paint the door @door

Do this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 98917ced-85ed-45ef-8c74-32e84f5ac457.','T002','57555c2a5829ec13328a08da','running',1,1,0,-1,'["call_c2dfb5fbe586"]','call_c2dfb5fbe586',0,0.0,'laptop-000000',NULL,NULL,'392c233c45a9bf757f821874c1d72ce4fa9df8a3',NULL,'[]','[]',NULL,NULL,1.79855689423934531206e+09,1798556897.12132,NULL,'',NULL,0,'[]',NULL,'- [ ] T002 [P] Paint the door @door',2.80661260003398638218e-02);
INSERT INTO "agent" VALUES('8954201453d3c001',1655,5,0,NULL,'66c07963a6294bb5',3,'66c07963a6294bb5','e02a4f6c3f52237a',1,'T003 Paint the walls, façade first @walls','worker','["read_file","list_files","search","read_plans","read_result","read_diff","ask_user","give_up","create_plan","edit_plan","write_file","edit_file","shell","run_agents","delegate_subagent"]',NULL,'Your task is step T003 of a plan:

- [ ] T003 [P] Paint the walls, façade first @walls

Do this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 98917ced-85ed-45ef-8c74-32e84f5ac457.','T003','ad7f0be652f730e30c72fac5','running',1,1,0,-1,'[]',NULL,0,0.0,'laptop-000000',NULL,NULL,'392c233c45a9bf757f821874c1d72ce4fa9df8a3',NULL,'[]','[]',NULL,NULL,1.79855689423934531206e+09,1.79855689712152576453e+09,NULL,'',NULL,0,'[]',NULL,'- [ ] T003 [P] Paint the walls, façade first @walls',1.97668929995415965095e-02);
INSERT INTO "agent" VALUES('18b123a5736e1a37',0,0,0,NULL,'66c07963a6294bb5',4,'66c07963a6294bb5','e02a4f6c3f52237a',1,'T004 Look it over @look','worker','["read_file","list_files","search","read_plans","read_result","read_diff","ask_user","give_up","create_plan","edit_plan","write_file","edit_file","shell","run_agents","delegate_subagent"]',NULL,'Your task is step T004 of a plan:

- [ ] T004 Look it over @look

Do this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 98917ced-85ed-45ef-8c74-32e84f5ac457.','T004','c793d1fc39cb8fbceeee5a37','pending',0,1,2,0,'[]',NULL,0,0.0,NULL,NULL,NULL,NULL,NULL,'[]','[]',NULL,NULL,1.79855689423934531206e+09,NULL,NULL,NULL,NULL,0,'[]',NULL,'- [ ] T004 Look it over @look',0.0);
INSERT INTO "agent" VALUES('80842131cdf2bcfc',1184,5,0,NULL,'66c07963a6294bb5',5,'a9444d43dad17b71','fc44381b5e2fa6fa',2,'Verify T001 Sand it @sand','verifier','["read_file","list_files","search","read_diff","read_result","read_plans","shell","verdict"]',NULL,'# The task

```text
Your task is step T001 of a plan:

- [ ] T001 Sand it @sand

Do this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 98917ced-85ed-45ef-8c74-32e84f5ac457.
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
```',NULL,NULL,'completed',1,1,0,-100000,'[]',NULL,0,0.0670431019998432,'laptop-000000',NULL,NULL,NULL,NULL,'[]','[]','Accepted.',NULL,1.7985568963747463226e+09,1.79855689639072108265e+09,1.79855689686267828939e+09,'',NULL,0,'[]','a9444d43dad17b71',NULL,0.0103284970000459);
CREATE TABLE "application" ("id" INTEGER NOT NULL PRIMARY KEY, "branch_id" TEXT NOT NULL, "base" TEXT NOT NULL, "before" TEXT NOT NULL, "after" TEXT NOT NULL);
CREATE TABLE "approved_server" ("id" INTEGER NOT NULL PRIMARY KEY, "workspace" TEXT NOT NULL, "name" TEXT NOT NULL, "digest" TEXT NOT NULL);
CREATE TABLE "ask" ("id" TEXT NOT NULL PRIMARY KEY, "run_id" TEXT NOT NULL, "agent_id" TEXT NOT NULL, "key" TEXT, "kind" TEXT NOT NULL, "state" TEXT NOT NULL, "text" TEXT NOT NULL, "options" TEXT NOT NULL, "rights" TEXT, "prefix" TEXT, "launch_id" TEXT, "answer" TEXT, "created_at" REAL NOT NULL, needs_person INTEGER NOT NULL DEFAULT 0, subject TEXT NOT NULL DEFAULT 'call');
CREATE TABLE "branch" ("id" TEXT NOT NULL PRIMARY KEY, "repository" TEXT NOT NULL, "name" TEXT NOT NULL, "start" TEXT NOT NULL, "base" TEXT NOT NULL, "checked" TEXT NOT NULL, "discarded" INTEGER NOT NULL, node TEXT NOT NULL DEFAULT '', remote TEXT, untracked TEXT NOT NULL DEFAULT '[]', filters TEXT NOT NULL DEFAULT '[]');
INSERT INTO "branch" VALUES('9519f65501a37761','{"top":"/FOLDER/shed","git_dir":"/FOLDER/shed/.git","prefix":"","checkout_git_dir":"/FOLDER/shed/.git"}','retinue/root-choose-a-colour','e9d7a95d6f64d0a0e73c9c736fbe04693a7396af','e9d7a95d6f64d0a0e73c9c736fbe04693a7396af','e9d7a95d6f64d0a0e73c9c736fbe04693a7396af',0,'',NULL,'[["e9d7a95d6f64d0a0e73c9c736fbe04693a7396af",null]]','[]');
INSERT INTO "branch" VALUES('66c07963a6294bb5','{"top":"/FOLDER/shed","git_dir":"/FOLDER/shed/.git","prefix":"","checkout_git_dir":"/FOLDER/shed/.git"}','retinue/paint-the-shed','e9d7a95d6f64d0a0e73c9c736fbe04693a7396af','e9d7a95d6f64d0a0e73c9c736fbe04693a7396af','e9d7a95d6f64d0a0e73c9c736fbe04693a7396af',0,'',NULL,'[["e9d7a95d6f64d0a0e73c9c736fbe04693a7396af",null]]','[]');
CREATE TABLE "check_run" ("id" INTEGER NOT NULL PRIMARY KEY, "run_id" TEXT NOT NULL, "agent_id" TEXT NOT NULL, "request_id" INTEGER, "commit" TEXT, "passed" INTEGER NOT NULL, "output" TEXT NOT NULL);
CREATE TABLE "cluster" ("id" TEXT NOT NULL PRIMARY KEY, "limit" INTEGER);
CREATE TABLE "command_run" ("id" INTEGER NOT NULL PRIMARY KEY, "run_id" TEXT NOT NULL, "agent_id" TEXT NOT NULL, "turn" INTEGER NOT NULL, "source" TEXT NOT NULL, "text" TEXT NOT NULL, "ended_for" TEXT NOT NULL, "exit_code" INTEGER, "output" TEXT NOT NULL, "seconds" REAL NOT NULL);
CREATE TABLE "comment" ("id" INTEGER NOT NULL PRIMARY KEY, "run_id" TEXT NOT NULL, "agent_id" TEXT NOT NULL, "commit" TEXT NOT NULL, "path" TEXT NOT NULL, "line" INTEGER, "text" TEXT NOT NULL, "turn" INTEGER);
CREATE TABLE "daily_usage" ("day" TEXT NOT NULL PRIMARY KEY, "input_tokens" INTEGER NOT NULL, "output_tokens" INTEGER NOT NULL, "cached_tokens" INTEGER NOT NULL, "cost" REAL);
INSERT INTO "daily_usage" VALUES('2026-12-29',22360,75,0,NULL);
CREATE TABLE "dependency" ("id" INTEGER NOT NULL PRIMARY KEY, "agent_id" TEXT NOT NULL, "prerequisite_id" TEXT NOT NULL, "met" INTEGER NOT NULL);
INSERT INTO "dependency" VALUES(1,'d2201a2fa944e664','686262da06a91d3a',1);
INSERT INTO "dependency" VALUES(2,'08536af509a3884c','a9444d43dad17b71',1);
INSERT INTO "dependency" VALUES(3,'8954201453d3c001','a9444d43dad17b71',1);
INSERT INTO "dependency" VALUES(4,'18b123a5736e1a37','08536af509a3884c',0);
INSERT INTO "dependency" VALUES(5,'18b123a5736e1a37','8954201453d3c001',0);
CREATE TABLE "engine" ("node" TEXT NOT NULL PRIMARY KEY, "life" TEXT NOT NULL, "takes_all" INTEGER NOT NULL, "limit" INTEGER NOT NULL, "command_limit" INTEGER NOT NULL, "drive" TEXT NOT NULL, "drive_connected" INTEGER, "drive_error" TEXT, "sandbox_error" TEXT, version TEXT NOT NULL DEFAULT '', lease_until REAL, draining INTEGER NOT NULL DEFAULT 0, machine TEXT NOT NULL DEFAULT '');
INSERT INTO "engine" VALUES('laptop-000000','c3dc91ad1f2c84c2',0,4,2,'sqlite:////FOLDER/home/drive.db',1,NULL,NULL,'0.1.0',9e999,0,'');
CREATE TABLE "equipment" ("run_id" TEXT NOT NULL PRIMARY KEY, "roles" TEXT NOT NULL, "servers" TEXT NOT NULL);
CREATE TABLE "event" ("id" INTEGER NOT NULL PRIMARY KEY, "kind" TEXT NOT NULL, "run_id" TEXT, "agent_id" TEXT, "plan_id" TEXT, "detail" TEXT, "at" REAL NOT NULL);
INSERT INTO "event" VALUES(1,'run_started','9519f65501a37761','9519f65501a37761',NULL,NULL,1.79855687613244509702e+09);
INSERT INTO "event" VALUES(2,'engine_changed',NULL,NULL,NULL,NULL,1.79855688119654202458e+09);
INSERT INTO "event" VALUES(3,'run_changed','9519f65501a37761',NULL,NULL,NULL,1.7985568812179095745e+09);
INSERT INTO "event" VALUES(4,'engine_changed',NULL,NULL,NULL,NULL,1.79855688123070740704e+09);
INSERT INTO "event" VALUES(5,'agent_claimed','9519f65501a37761','9519f65501a37761',NULL,NULL,1.79855688126229739188e+09);
INSERT INTO "event" VALUES(6,'entry_added','9519f65501a37761','9519f65501a37761',NULL,NULL,1.79855688127046179766e+09);
INSERT INTO "event" VALUES(7,'branch_changed','9519f65501a37761','9519f65501a37761',NULL,NULL,1.79855688159004402162e+09);
INSERT INTO "event" VALUES(8,'run_changed','9519f65501a37761',NULL,NULL,NULL,1.79855688187027645116e+09);
INSERT INTO "event" VALUES(9,'entry_added','9519f65501a37761','9519f65501a37761',NULL,NULL,1.79855688396403193469e+09);
INSERT INTO "event" VALUES(10,'plan_changed',NULL,NULL,'2c4b8567-e57f-47fd-af26-e12cef2c7336',NULL,1798556883.99111);
INSERT INTO "event" VALUES(11,'entry_added','9519f65501a37761','9519f65501a37761',NULL,NULL,1.79855688399130511289e+09);
INSERT INTO "event" VALUES(12,'entry_added','9519f65501a37761','9519f65501a37761',NULL,NULL,1.79855688403611588483e+09);
INSERT INTO "event" VALUES(13,'plan_changed',NULL,NULL,'2c4b8567-e57f-47fd-af26-e12cef2c7336',NULL,1.79855688434836554533e+09);
INSERT INTO "event" VALUES(14,'entry_added','9519f65501a37761','9519f65501a37761',NULL,NULL,1798556884.34866);
INSERT INTO "event" VALUES(15,'entry_added','9519f65501a37761','9519f65501a37761',NULL,NULL,1.79855688442090964323e+09);
INSERT INTO "event" VALUES(16,'launch_changed','9519f65501a37761','9519f65501a37761',NULL,NULL,1.79855688444080018999e+09);
INSERT INTO "event" VALUES(17,'plan_changed',NULL,NULL,'2c4b8567-e57f-47fd-af26-e12cef2c7336',NULL,1.79855688461765837672e+09);
INSERT INTO "event" VALUES(18,'publication_requested',NULL,NULL,'2c4b8567-e57f-47fd-af26-e12cef2c7336',NULL,1.79855688461768913272e+09);
INSERT INTO "event" VALUES(19,'launch_changed','9519f65501a37761','9519f65501a37761',NULL,NULL,1.79855688461850810053e+09);
INSERT INTO "event" VALUES(20,'plan_changed',NULL,NULL,'2c4b8567-e57f-47fd-af26-e12cef2c7336',NULL,1.79855688468127942079e+09);
INSERT INTO "event" VALUES(21,'launch_changed','9519f65501a37761','9519f65501a37761',NULL,NULL,1.79855688469356513026e+09);
INSERT INTO "event" VALUES(22,'launch_changed','9519f65501a37761','9519f65501a37761',NULL,NULL,1.79855688470449709892e+09);
INSERT INTO "event" VALUES(23,'agent_parked','9519f65501a37761','9519f65501a37761',NULL,'{"status":"waiting"}',1.79855688470584416382e+09);
INSERT INTO "event" VALUES(24,'agent_claimed','9519f65501a37761','686262da06a91d3a',NULL,NULL,1798556884.72498);
INSERT INTO "event" VALUES(25,'agent_claimed','9519f65501a37761','603c524b1e200e5c',NULL,NULL,1.7985568847252867222e+09);
INSERT INTO "event" VALUES(26,'entry_added','9519f65501a37761','686262da06a91d3a',NULL,NULL,1.79855688475965166091e+09);
INSERT INTO "event" VALUES(27,'entry_added','9519f65501a37761','603c524b1e200e5c',NULL,NULL,1.79855688477348303793e+09);
INSERT INTO "event" VALUES(28,'branch_changed','9519f65501a37761','686262da06a91d3a',NULL,NULL,1.79855688479141974456e+09);
INSERT INTO "event" VALUES(29,'entry_added','9519f65501a37761','603c524b1e200e5c',NULL,NULL,1.79855688486882638933e+09);
INSERT INTO "event" VALUES(30,'entry_added','9519f65501a37761','603c524b1e200e5c',NULL,NULL,1.79855688489201807978e+09);
INSERT INTO "event" VALUES(31,'entry_added','9519f65501a37761','603c524b1e200e5c',NULL,NULL,1.79855688492729067799e+09);
INSERT INTO "event" VALUES(32,'subagent_finished','9519f65501a37761','603c524b1e200e5c',NULL,'{"status":"completed","turn":1}',1.79855688492934465408e+09);
INSERT INTO "event" VALUES(33,'entry_added','9519f65501a37761','686262da06a91d3a',NULL,NULL,1.79855688500702452659e+09);
INSERT INTO "event" VALUES(34,'side_effect_begun','9519f65501a37761','686262da06a91d3a',NULL,'{"call_id":"call_0c9786272181"}',1.79855688502850055701e+09);
INSERT INTO "event" VALUES(35,'entry_added','9519f65501a37761','686262da06a91d3a',NULL,NULL,1.79855688509192562099e+09);
INSERT INTO "event" VALUES(36,'entry_added','9519f65501a37761','686262da06a91d3a',NULL,NULL,1.79855688538982534411e+09);
INSERT INTO "event" VALUES(37,'branch_changed','9519f65501a37761','686262da06a91d3a',NULL,NULL,1.79855688559495067602e+09);
INSERT INTO "event" VALUES(38,'merge_changed','9519f65501a37761','686262da06a91d3a',NULL,NULL,1.79855688568094515805e+09);
INSERT INTO "event" VALUES(39,'merge_stage_changed','9519f65501a37761','686262da06a91d3a',NULL,NULL,1.79855688581405639644e+09);
INSERT INTO "event" VALUES(40,'launch_changed','9519f65501a37761','686262da06a91d3a',NULL,NULL,1.79855688581453728672e+09);
INSERT INTO "event" VALUES(41,'verification_changed','9519f65501a37761','686262da06a91d3a',NULL,NULL,1.79855688581512427335e+09);
INSERT INTO "event" VALUES(42,'agent_claimed','9519f65501a37761','5adf30a579fa1d91',NULL,NULL,1.79855688583683133129e+09);
INSERT INTO "event" VALUES(43,'entry_added','9519f65501a37761','5adf30a579fa1d91',NULL,NULL,1.79855688583802676193e+09);
INSERT INTO "event" VALUES(44,'entry_added','9519f65501a37761','5adf30a579fa1d91',NULL,NULL,1.79855688614941072464e+09);
INSERT INTO "event" VALUES(45,'verification_changed','9519f65501a37761','686262da06a91d3a',NULL,NULL,1.7985568861506822109e+09);
INSERT INTO "event" VALUES(46,'entry_added','9519f65501a37761','5adf30a579fa1d91',NULL,NULL,1.79855688615078306196e+09);
INSERT INTO "event" VALUES(47,'subagent_finished','9519f65501a37761','5adf30a579fa1d91',NULL,'{"status":"completed","turn":1}',1.79855688622844409941e+09);
INSERT INTO "event" VALUES(48,'verification_changed','9519f65501a37761','686262da06a91d3a',NULL,NULL,1.79855688622886419293e+09);
INSERT INTO "event" VALUES(49,'merge_stage_changed','9519f65501a37761','686262da06a91d3a',NULL,NULL,1.79855688626352286339e+09);
INSERT INTO "event" VALUES(50,'subagent_finished','9519f65501a37761','686262da06a91d3a',NULL,'{"status":"completed","turn":1}',1.79855688651607894894e+09);
INSERT INTO "event" VALUES(51,'branch_changed','9519f65501a37761','686262da06a91d3a',NULL,NULL,1.79855688652159023286e+09);
INSERT INTO "event" VALUES(52,'agent_claimed','9519f65501a37761','d2201a2fa944e664',NULL,NULL,1.79855688652506923675e+09);
INSERT INTO "event" VALUES(53,'entry_added','9519f65501a37761','d2201a2fa944e664',NULL,NULL,1.79855688653018426894e+09);
INSERT INTO "event" VALUES(54,'branch_changed','9519f65501a37761','d2201a2fa944e664',NULL,NULL,1.79855688661228108405e+09);
INSERT INTO "event" VALUES(55,'entry_added','9519f65501a37761','d2201a2fa944e664',NULL,NULL,1.7985568867085716724e+09);
INSERT INTO "event" VALUES(56,'entry_added','9519f65501a37761','d2201a2fa944e664',NULL,NULL,1.79855688671479439734e+09);
INSERT INTO "event" VALUES(57,'subagent_finished','9519f65501a37761','d2201a2fa944e664',NULL,'{"status":"failed","turn":1}',1.79855688672538423537e+09);
INSERT INTO "event" VALUES(58,'agent_queued','9519f65501a37761','9519f65501a37761',NULL,NULL,1.79855688672924494747e+09);
INSERT INTO "event" VALUES(59,'agent_claimed','9519f65501a37761','9519f65501a37761',NULL,NULL,1.79855688674197196959e+09);
INSERT INTO "event" VALUES(60,'launch_changed','9519f65501a37761','9519f65501a37761',NULL,NULL,1.79855688700854611395e+09);
INSERT INTO "event" VALUES(61,'entry_added','9519f65501a37761','9519f65501a37761',NULL,NULL,1.79855688700906348222e+09);
INSERT INTO "event" VALUES(62,'entry_added','9519f65501a37761','9519f65501a37761',NULL,NULL,1.79855688711207985881e+09);
INSERT INTO "event" VALUES(63,'subagent_finished','9519f65501a37761','9519f65501a37761',NULL,'{"status":"completed","turn":1}',1.79855688721044063571e+09);
INSERT INTO "event" VALUES(64,'plan_changed',NULL,NULL,'98917ced-85ed-45ef-8c74-32e84f5ac457',NULL,1.79855689092976212505e+09);
INSERT INTO "event" VALUES(65,'run_started','66c07963a6294bb5','66c07963a6294bb5',NULL,NULL,1.79855689118815135953e+09);
INSERT INTO "event" VALUES(66,'plan_changed',NULL,NULL,'98917ced-85ed-45ef-8c74-32e84f5ac457',NULL,1.79855689118897056578e+09);
INSERT INTO "event" VALUES(67,'launch_changed','66c07963a6294bb5','66c07963a6294bb5',NULL,NULL,1.79855689120445179935e+09);
INSERT INTO "event" VALUES(68,'run_changed','66c07963a6294bb5',NULL,NULL,NULL,1.79855689120952582358e+09);
INSERT INTO "event" VALUES(69,'engine_changed',NULL,NULL,NULL,NULL,1.79855689360059547423e+09);
INSERT INTO "event" VALUES(70,'engine_changed',NULL,NULL,NULL,NULL,1.7985568936332874298e+09);
INSERT INTO "event" VALUES(71,'run_changed','66c07963a6294bb5',NULL,NULL,NULL,1.79855689364341473582e+09);
INSERT INTO "event" VALUES(72,'agent_claimed','66c07963a6294bb5','66c07963a6294bb5',NULL,NULL,1.79855689366512489315e+09);
INSERT INTO "event" VALUES(73,'entry_added','66c07963a6294bb5','66c07963a6294bb5',NULL,NULL,1.79855689366689229014e+09);
INSERT INTO "event" VALUES(74,'branch_changed','66c07963a6294bb5','66c07963a6294bb5',NULL,NULL,1.79855689388914108273e+09);
INSERT INTO "event" VALUES(75,'run_changed','66c07963a6294bb5',NULL,NULL,NULL,1.79855689404680752756e+09);
INSERT INTO "event" VALUES(76,'plan_changed',NULL,NULL,'98917ced-85ed-45ef-8c74-32e84f5ac457',NULL,1.7985568941666109562e+09);
INSERT INTO "event" VALUES(77,'publication_requested',NULL,NULL,'98917ced-85ed-45ef-8c74-32e84f5ac457',NULL,1.7985568941666338444e+09);
INSERT INTO "event" VALUES(78,'launch_changed','66c07963a6294bb5','66c07963a6294bb5',NULL,NULL,1.79855689417095828061e+09);
INSERT INTO "event" VALUES(79,'plan_changed',NULL,NULL,'98917ced-85ed-45ef-8c74-32e84f5ac457',NULL,1.79855689422495722772e+09);
INSERT INTO "event" VALUES(80,'launch_changed','66c07963a6294bb5','66c07963a6294bb5',NULL,NULL,1.79855689423061156266e+09);
INSERT INTO "event" VALUES(81,'launch_changed','66c07963a6294bb5','66c07963a6294bb5',NULL,NULL,1.79855689423915719987e+09);
INSERT INTO "event" VALUES(82,'agent_parked','66c07963a6294bb5','66c07963a6294bb5',NULL,'{"status":"waiting"}',1.79855689424021315575e+09);
INSERT INTO "event" VALUES(83,'agent_claimed','66c07963a6294bb5','a9444d43dad17b71',NULL,NULL,1.79855689426253724091e+09);
INSERT INTO "event" VALUES(84,'entry_added','66c07963a6294bb5','a9444d43dad17b71',NULL,NULL,1.79855689427463507649e+09);
INSERT INTO "event" VALUES(85,'branch_changed','66c07963a6294bb5','a9444d43dad17b71',NULL,NULL,1.79855689437392783167e+09);
INSERT INTO "event" VALUES(86,'entry_added','66c07963a6294bb5','a9444d43dad17b71',NULL,NULL,1.79855689560999894142e+09);
INSERT INTO "event" VALUES(87,'side_effect_begun','66c07963a6294bb5','a9444d43dad17b71',NULL,'{"call_id":"call_d8eb38ee73bf"}',1.79855689562341809276e+09);
INSERT INTO "event" VALUES(88,'entry_added','66c07963a6294bb5','a9444d43dad17b71',NULL,NULL,1.79855689573150229459e+09);
INSERT INTO "event" VALUES(89,'entry_added','66c07963a6294bb5','a9444d43dad17b71',NULL,NULL,1.7985568960040676594e+09);
INSERT INTO "event" VALUES(90,'branch_changed','66c07963a6294bb5','a9444d43dad17b71',NULL,NULL,1.79855689612774777416e+09);
INSERT INTO "event" VALUES(91,'merge_changed','66c07963a6294bb5','a9444d43dad17b71',NULL,NULL,1.79855689623684811585e+09);
INSERT INTO "event" VALUES(92,'merge_stage_changed','66c07963a6294bb5','a9444d43dad17b71',NULL,NULL,1.79855689636909294132e+09);
INSERT INTO "event" VALUES(93,'launch_changed','66c07963a6294bb5','a9444d43dad17b71',NULL,NULL,1.79855689637452983856e+09);
INSERT INTO "event" VALUES(94,'verification_changed','66c07963a6294bb5','a9444d43dad17b71',NULL,NULL,1.79855689637545204163e+09);
INSERT INTO "event" VALUES(95,'agent_claimed','66c07963a6294bb5','80842131cdf2bcfc',NULL,NULL,1.79855689639078855516e+09);
INSERT INTO "event" VALUES(96,'entry_added','66c07963a6294bb5','80842131cdf2bcfc',NULL,NULL,1.79855689640071845052e+09);
INSERT INTO "event" VALUES(97,'entry_added','66c07963a6294bb5','80842131cdf2bcfc',NULL,NULL,1.79855689668787693978e+09);
INSERT INTO "event" VALUES(98,'verification_changed','66c07963a6294bb5','a9444d43dad17b71',NULL,NULL,1798556896.70927);
INSERT INTO "event" VALUES(99,'entry_added','66c07963a6294bb5','80842131cdf2bcfc',NULL,NULL,1.79855689670939874642e+09);
INSERT INTO "event" VALUES(100,'subagent_finished','66c07963a6294bb5','80842131cdf2bcfc',NULL,'{"status":"completed","turn":1}',1.79855689686309480664e+09);
INSERT INTO "event" VALUES(101,'verification_changed','66c07963a6294bb5','a9444d43dad17b71',NULL,NULL,1.79855689687061834338e+09);
INSERT INTO "event" VALUES(102,'merge_stage_changed','66c07963a6294bb5','a9444d43dad17b71',NULL,NULL,1.79855689690792775155e+09);
INSERT INTO "event" VALUES(103,'subagent_finished','66c07963a6294bb5','a9444d43dad17b71',NULL,'{"status":"completed","turn":1}',1.79855689710944533343e+09);
INSERT INTO "event" VALUES(104,'branch_changed','66c07963a6294bb5','a9444d43dad17b71',NULL,NULL,1.7985568971202037335e+09);
INSERT INTO "event" VALUES(105,'agent_claimed','66c07963a6294bb5','08536af509a3884c',NULL,NULL,1.79855689712139391904e+09);
INSERT INTO "event" VALUES(106,'agent_claimed','66c07963a6294bb5','8954201453d3c001',NULL,NULL,1.79855689712155914308e+09);
INSERT INTO "event" VALUES(107,'entry_added','66c07963a6294bb5','08536af509a3884c',NULL,NULL,1.79855689712279415127e+09);
INSERT INTO "event" VALUES(108,'entry_added','66c07963a6294bb5','8954201453d3c001',NULL,NULL,1798556897.13297);
INSERT INTO "event" VALUES(109,'branch_changed','66c07963a6294bb5','8954201453d3c001',NULL,NULL,1.79855689720384573932e+09);
INSERT INTO "event" VALUES(110,'branch_changed','66c07963a6294bb5','08536af509a3884c',NULL,NULL,1.798556897339161396e+09);
INSERT INTO "event" VALUES(111,'entry_added','66c07963a6294bb5','8954201453d3c001',NULL,NULL,1.79855689750980734823e+09);
INSERT INTO "event" VALUES(112,'entry_added','66c07963a6294bb5','08536af509a3884c',NULL,NULL,1.79855689757709884648e+09);
INSERT INTO "event" VALUES(113,'side_effect_begun','66c07963a6294bb5','08536af509a3884c',NULL,'{"call_id":"call_c2dfb5fbe586"}',1.79855689758476233481e+09);
INSERT INTO "event" VALUES(114,'entry_added','66c07963a6294bb5','8954201453d3c001',NULL,NULL,1.79855689760783100123e+09);
CREATE TABLE "first_setup" ("workspace" TEXT NOT NULL PRIMARY KEY);
CREATE TABLE "fork" ("agent_id" TEXT NOT NULL PRIMARY KEY, "run_id" TEXT NOT NULL, "source_id" TEXT NOT NULL, "entry_id" INTEGER NOT NULL);
CREATE TABLE "history_entry" ("id" INTEGER NOT NULL PRIMARY KEY, "agent_id" TEXT NOT NULL, "kind" TEXT NOT NULL, "parts" TEXT NOT NULL, "call_id" TEXT, "extra" TEXT, "at" REAL NOT NULL, "commit" TEXT);
INSERT INTO "history_entry" VALUES(1,'9519f65501a37761','prompt','[{"type":"text","text":"@root choose a colour"}]',NULL,NULL,1.79855688127054739004e+09,NULL);
INSERT INTO "history_entry" VALUES(2,'9519f65501a37761','reply','[{"type":"call","id":"call_cb2a8d349846","name":"create_plan","arguments":"{\"title\": \"Colours\", \"content\": \"The door is grey.\"}","fault":"","native":{}}]',NULL,'{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":5456,"tokens":1623}}',1.79855688396407032009e+09,'e9d7a95d6f64d0a0e73c9c736fbe04693a7396af');
INSERT INTO "history_entry" VALUES(3,'9519f65501a37761','result','[{"type":"result","call_id":"call_cb2a8d349846","status":"ok"},{"type":"text","text":"Created the plan with the ID 2c4b8567-e57f-47fd-af26-e12cef2c7336."}]','call_cb2a8d349846',NULL,1.79855688399132442479e+09,NULL);
INSERT INTO "history_entry" VALUES(4,'9519f65501a37761','reply','[{"type":"call","id":"call_1767cdc67c61","name":"edit_plan","arguments":"{\"id\": \"2c4b8567-e57f-47fd-af26-e12cef2c7336\", \"old\": \"grey\", \"new\": \"viridian\"}","fault":"","native":{}}]',NULL,'{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":5585,"tokens":1707}}',1.7985568840361554622e+09,'e9d7a95d6f64d0a0e73c9c736fbe04693a7396af');
INSERT INTO "history_entry" VALUES(5,'9519f65501a37761','result','[{"type":"result","call_id":"call_1767cdc67c61","status":"ok"},{"type":"text","text":"Saved as version 2."}]','call_1767cdc67c61',NULL,1.79855688434868741035e+09,NULL);
INSERT INTO "history_entry" VALUES(6,'9519f65501a37761','reply','[{"type":"call","id":"call_48860c686863","name":"run_agents","arguments":"{\"agents\": [{\"name\": \"reader\", \"prompt\": \"@reader 2c4b8567-e57f-47fd-af26-e12cef2c7336\", \"role\": \"explorer\"}, {\"name\": \"writer\", \"prompt\": \"@writer\"}, {\"name\": \"quitter\", \"prompt\": \"@quitter\", \"after\": [\"writer\"]}]}","fault":"","native":{}}]',NULL,'{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":5693,"tokens":1787}}',1.79855688442096543311e+09,'e9d7a95d6f64d0a0e73c9c736fbe04693a7396af');
INSERT INTO "history_entry" VALUES(7,'686262da06a91d3a','prompt','[{"type":"text","text":"@writer"}]',NULL,NULL,1.7985568847596838474e+09,NULL);
INSERT INTO "history_entry" VALUES(8,'603c524b1e200e5c','prompt','[{"type":"text","text":"@reader 2c4b8567-e57f-47fd-af26-e12cef2c7336"}]',NULL,NULL,1.79855688477351450919e+09,NULL);
INSERT INTO "history_entry" VALUES(9,'603c524b1e200e5c','reply','[{"type":"call","id":"call_ce16365d5aac","name":"read_plans","arguments":"{\"ids\": [\"2c4b8567-e57f-47fd-af26-e12cef2c7336\"]}","fault":"","native":{}}]',NULL,'{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":2386,"tokens":760}}',1.79855688486884975432e+09,'e9d7a95d6f64d0a0e73c9c736fbe04693a7396af');
INSERT INTO "history_entry" VALUES(10,'603c524b1e200e5c','result','[{"type":"result","call_id":"call_ce16365d5aac","status":"ok"},{"type":"text","text":"Plan \"Colours\" (ID 2c4b8567-e57f-47fd-af26-e12cef2c7336, version 2):\n\nThe door is viridian."}]','call_ce16365d5aac',NULL,1.79855688489204096789e+09,NULL);
INSERT INTO "history_entry" VALUES(11,'603c524b1e200e5c','reply','[{"type":"text","text":"reader done"}]',NULL,'{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":2536,"tokens":849}}',1.79855688492731952661e+09,'e9d7a95d6f64d0a0e73c9c736fbe04693a7396af');
INSERT INTO "history_entry" VALUES(12,'686262da06a91d3a','reply','[{"type":"call","id":"call_0c9786272181","name":"write_file","arguments":"{\"path\": \"colours.txt\", \"content\": \"viridian\\n\"}","fault":"","native":{}}]',NULL,'{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":5187,"tokens":1556}}',1.79855688500705194468e+09,'e9d7a95d6f64d0a0e73c9c736fbe04693a7396af');
INSERT INTO "history_entry" VALUES(13,'686262da06a91d3a','result','[{"type":"result","call_id":"call_0c9786272181","status":"ok"},{"type":"text","text":"Created colours.txt."}]','call_0c9786272181',NULL,1.79855688509194731709e+09,NULL);
INSERT INTO "history_entry" VALUES(14,'686262da06a91d3a','reply','[{"type":"text","text":"writer done"}]',NULL,'{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":5265,"tokens":1628}}',1.7985568853898601532e+09,'4c3c95d6e34ba1de01120d88af74594eb3f64aac');
INSERT INTO "history_entry" VALUES(15,'5adf30a579fa1d91','prompt','[{"type":"text","text":"# The task\n\n```text\n@writer\n```\n\n# The diff\n\n```text\ndiff --git a/colours.txt b/colours.txt\nnew file mode 100644\n--- /dev/null\n+++ b/colours.txt\n@@ -0,0 +1 @@\n+viridian\n```\n\n# The commands that it ran\n\nIt ran none.\n\n# Its final message, which is a claim\n\n```text\nwriter done\n```"}]',NULL,NULL,1.79855688583805274965e+09,NULL);
INSERT INTO "history_entry" VALUES(16,'5adf30a579fa1d91','reply','[{"type":"call","id":"call_a0d13240d2fd","name":"verdict","arguments":"{\"accept\": true}","fault":"","native":{}}]',NULL,'{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":3821,"tokens":1123}}',1.79855688614944028854e+09,NULL);
INSERT INTO "history_entry" VALUES(17,'5adf30a579fa1d91','result','[{"type":"result","call_id":"call_a0d13240d2fd","status":"ok"},{"type":"text","text":"Your verdict was recorded."}]','call_a0d13240d2fd',NULL,1.79855688615079855911e+09,NULL);
INSERT INTO "history_entry" VALUES(18,'d2201a2fa944e664','prompt','[{"type":"text","text":"@quitter\n\n# Results of the work that came before yours\n\n## writer (ID 686262da06a91d3a): completed\nwriter done"}]',NULL,NULL,1.798556886530213356e+09,NULL);
INSERT INTO "history_entry" VALUES(19,'d2201a2fa944e664','reply','[{"type":"call","id":"call_9ea98f5bca96","name":"give_up","arguments":"{\"reason\": \"There is no ladder.\"}","fault":"","native":{}}]',NULL,'{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":5290,"tokens":1583}}',1.79855688670859122273e+09,'0cfc3d17da20b8e0b5bc5026a566e02831aa8c44');
INSERT INTO "history_entry" VALUES(20,'d2201a2fa944e664','result','[{"type":"result","call_id":"call_9ea98f5bca96","status":"ok"},{"type":"text","text":"Your task was recorded as failed."}]','call_9ea98f5bca96',NULL,1.7985568867148146629e+09,NULL);
INSERT INTO "history_entry" VALUES(21,'9519f65501a37761','result','[{"type":"result","call_id":"call_48860c686863","status":"ok"},{"type":"text","text":"## reader (ID 603c524b1e200e5c): completed\nreader done\n\n## writer (ID 686262da06a91d3a): completed\nwriter done\n\n## quitter (ID d2201a2fa944e664): failed\nThere is no ladder."}]','call_48860c686863',NULL,1.79855688700907945633e+09,NULL);
INSERT INTO "history_entry" VALUES(22,'9519f65501a37761','reply','[{"type":"text","text":"Chosen."}]',NULL,'{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":6090,"tokens":1946}}',1.79855688711212515829e+09,'0cfc3d17da20b8e0b5bc5026a566e02831aa8c44');
INSERT INTO "history_entry" VALUES(23,'66c07963a6294bb5','prompt','[{"type":"text","text":"Run the plan \"Paint the shed\".\n\nThe plan \"Paint the shed\" has the ID 98917ced-85ed-45ef-8c74-32e84f5ac457."}]',NULL,NULL,1.79855689366691732407e+09,NULL);
INSERT INTO "history_entry" VALUES(24,'a9444d43dad17b71','prompt','[{"type":"text","text":"Your task is step T001 of a plan:\n\n- [ ] T001 Sand it @sand\n\nDo this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 98917ced-85ed-45ef-8c74-32e84f5ac457."}]',NULL,NULL,1.7985568942746591568e+09,NULL);
INSERT INTO "history_entry" VALUES(25,'a9444d43dad17b71','reply','[{"type":"call","id":"call_d8eb38ee73bf","name":"write_file","arguments":"{\"path\": \"sanded.txt\", \"content\": \"smooth\\n\"}","fault":"","native":{}}]',NULL,'{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":5432,"tokens":1619}}',1.79855689561002588276e+09,'e9d7a95d6f64d0a0e73c9c736fbe04693a7396af');
INSERT INTO "history_entry" VALUES(26,'a9444d43dad17b71','result','[{"type":"result","call_id":"call_d8eb38ee73bf","status":"ok"},{"type":"text","text":"Created sanded.txt."}]','call_d8eb38ee73bf',NULL,1.79855689573156070706e+09,NULL);
INSERT INTO "history_entry" VALUES(27,'a9444d43dad17b71','reply','[{"type":"text","text":"sand done"}]',NULL,'{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":5506,"tokens":1689}}',1.79855689600409960745e+09,'9afa61f1446a1aca94e7447dd2fe32c566078b12');
INSERT INTO "history_entry" VALUES(28,'80842131cdf2bcfc','prompt','[{"type":"text","text":"# The task\n\n```text\nYour task is step T001 of a plan:\n\n- [ ] T001 Sand it @sand\n\nDo this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 98917ced-85ed-45ef-8c74-32e84f5ac457.\n```\n\n# The diff\n\n```text\ndiff --git a/sanded.txt b/sanded.txt\nnew file mode 100644\n--- /dev/null\n+++ b/sanded.txt\n@@ -0,0 +1 @@\n+smooth\n```\n\n# The commands that it ran\n\nIt ran none.\n\n# Its final message, which is a claim\n\n```text\nsand done\n```"}]',NULL,NULL,1.79855689640074777602e+09,NULL);
INSERT INTO "history_entry" VALUES(29,'80842131cdf2bcfc','reply','[{"type":"call","id":"call_9ae41480657a","name":"verdict","arguments":"{\"accept\": true}","fault":"","native":{}}]',NULL,'{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":4059,"tokens":1184}}',1.79855689668791818617e+09,NULL);
INSERT INTO "history_entry" VALUES(30,'80842131cdf2bcfc','result','[{"type":"result","call_id":"call_9ae41480657a","status":"ok"},{"type":"text","text":"Your verdict was recorded."}]','call_9ae41480657a',NULL,1.79855689670941853519e+09,NULL);
INSERT INTO "history_entry" VALUES(31,'08536af509a3884c','prompt','[{"type":"text","text":"Your task is step T002 of a plan:\n\n- [ ] T002 [P] Paint the door @door\n\nDo this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 98917ced-85ed-45ef-8c74-32e84f5ac457.\n\n# Results of the work that came before yours\n\n## T001 Sand it @sand (ID a9444d43dad17b71): completed\nsand done"}]',NULL,NULL,1.7985568971228253841e+09,NULL);
INSERT INTO "history_entry" VALUES(32,'8954201453d3c001','prompt','[{"type":"text","text":"Your task is step T003 of a plan:\n\n- [ ] T003 [P] Paint the walls, fa\u00e7ade first @walls\n\nDo this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 98917ced-85ed-45ef-8c74-32e84f5ac457.\n\n# Results of the work that came before yours\n\n## T001 Sand it @sand (ID a9444d43dad17b71): completed\nsand done"}]',NULL,NULL,1.79855689713302445411e+09,NULL);
INSERT INTO "history_entry" VALUES(33,'8954201453d3c001','reply','[{"type":"call","id":"call_f511d5c5f049","name":"read_file","arguments":"{\"path\": \"sanded.txt\"}","fault":"","native":{}}]',NULL,'{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":5571,"tokens":1655}}',1.79855689750983476641e+09,'392c233c45a9bf757f821874c1d72ce4fa9df8a3');
INSERT INTO "history_entry" VALUES(34,'08536af509a3884c','reply','[{"type":"call","id":"call_c2dfb5fbe586","name":"shell","arguments":"{\"command\": \"echo door >> $LOG; sleep 60\"}","fault":"","native":{}}]',NULL,'{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":5555,"tokens":1651}}',1.79855689757712411879e+09,'392c233c45a9bf757f821874c1d72ce4fa9df8a3');
INSERT INTO "history_entry" VALUES(35,'8954201453d3c001','result','[{"type":"result","call_id":"call_f511d5c5f049","status":"ok"},{"type":"text","text":"smooth\n"}]','call_f511d5c5f049',NULL,1.7985568976078584194e+09,NULL);
CREATE TABLE "launch" ("id" TEXT NOT NULL PRIMARY KEY, "run_id" TEXT NOT NULL, "parent_id" TEXT NOT NULL, "call_id" TEXT, "plan_id" TEXT, "state" TEXT NOT NULL, "requested" TEXT, "fail_fast" INTEGER NOT NULL, "reason" TEXT, "delivered" INTEGER NOT NULL, "publications" TEXT NOT NULL, "created_at" REAL NOT NULL, kind TEXT NOT NULL DEFAULT 'call', turn INTEGER NOT NULL DEFAULT 1);
INSERT INTO "launch" VALUES('f5a221c179d16253','9519f65501a37761','9519f65501a37761','call_48860c686863',NULL,'settled',NULL,0,NULL,1,'{"2c4b8567-e57f-47fd-af26-e12cef2c7336":{"version":2,"outcome":"published","at":1798556884.6051772,"seconds":0.08813095092773438,"error":null}}',1.79855688444009900088e+09,'call',1);
INSERT INTO "launch" VALUES('46b22da75f940d13','9519f65501a37761','686262da06a91d3a',NULL,NULL,'settled','[]',0,NULL,1,'{}',1.79855688581420445444e+09,'verify',1);
INSERT INTO "launch" VALUES('e02a4f6c3f52237a','66c07963a6294bb5','66c07963a6294bb5',NULL,'98917ced-85ed-45ef-8c74-32e84f5ac457','running',NULL,0,NULL,0,'{"98917ced-85ed-45ef-8c74-32e84f5ac457":{"version":1,"outcome":"published","at":1798556894.1659322,"seconds":0.06449389457702637,"error":null}}',1.79855689120386338236e+09,'plan',1);
INSERT INTO "launch" VALUES('fc44381b5e2fa6fa','66c07963a6294bb5','a9444d43dad17b71',NULL,NULL,'settled','[]',0,NULL,1,'{}',1.79855689636925768857e+09,'verify',1);
CREATE TABLE "live" ("agent_id" TEXT NOT NULL PRIMARY KEY, "text" TEXT NOT NULL, "reasoning" TEXT NOT NULL, "output" TEXT NOT NULL, "activity" TEXT NOT NULL, "until" REAL);
CREATE TABLE "merge_request" ("id" INTEGER NOT NULL PRIMARY KEY, "run_id" TEXT NOT NULL, "agent_id" TEXT NOT NULL, "turn" INTEGER NOT NULL, "branch_id" TEXT, "ref" TEXT NOT NULL, "state" TEXT NOT NULL, "taken" INTEGER NOT NULL, "notice" TEXT, "gate" TEXT, "result" TEXT, "source" TEXT NOT NULL, "old" TEXT NOT NULL, "new" TEXT NOT NULL);
INSERT INTO "merge_request" VALUES(1,'9519f65501a37761','686262da06a91d3a',1,'9519f65501a37761','refs/heads/retinue/root-choose-a-colour','merged',0,NULL,NULL,NULL,'4c3c95d6e34ba1de01120d88af74594eb3f64aac','e9d7a95d6f64d0a0e73c9c736fbe04693a7396af','0cfc3d17da20b8e0b5bc5026a566e02831aa8c44');
INSERT INTO "merge_request" VALUES(2,'66c07963a6294bb5','a9444d43dad17b71',1,'66c07963a6294bb5','refs/heads/retinue/paint-the-shed','merged',0,NULL,NULL,NULL,'cbf149999b0bf111e1a6a2cb223c1fdfe2299576','e9d7a95d6f64d0a0e73c9c736fbe04693a7396af','392c233c45a9bf757f821874c1d72ce4fa9df8a3');
CREATE TABLE "message" ("id" INTEGER NOT NULL PRIMARY KEY, "agent_id" TEXT NOT NULL, "turn" INTEGER NOT NULL, "kind" TEXT NOT NULL, "text" TEXT NOT NULL);
CREATE TABLE "plan" ("id" TEXT NOT NULL PRIMARY KEY, "owner_id" TEXT, "workspace" TEXT, "source" TEXT, "title" TEXT NOT NULL, "version" INTEGER NOT NULL, "launch_settings" TEXT NOT NULL, "drive" TEXT, "on_drive" INTEGER NOT NULL, "error" TEXT, "publishing_since" REAL, "publish_seconds" REAL, "created_at" REAL NOT NULL, "updated_at" REAL NOT NULL, node TEXT NOT NULL DEFAULT '');
INSERT INTO "plan" VALUES('2c4b8567-e57f-47fd-af26-e12cef2c7336','9519f65501a37761','/FOLDER/shed',NULL,'Colours',2,'{}','sqlite:////FOLDER/home/drive.db',1,NULL,NULL,0.0639641284942627,1.79855688397249054901e+09,1.79855688434832215304e+09,'');
INSERT INTO "plan" VALUES('98917ced-85ed-45ef-8c74-32e84f5ac457','66c07963a6294bb5','/FOLDER/shed','/FOLDER/shed/tasks.md','Paint the shed',1,'{}','sqlite:////FOLDER/home/drive.db',1,NULL,NULL,5.836772918701171875e-02,1.79855689092617058747e+09,1.79855689092966580387e+09,'');
CREATE TABLE "plan_version" ("id" TEXT NOT NULL PRIMARY KEY, "plan_id" TEXT NOT NULL, "number" INTEGER NOT NULL, "title" TEXT NOT NULL, "author" TEXT NOT NULL, "saved_at" REAL NOT NULL, "sent" INTEGER NOT NULL, "content" TEXT NOT NULL);
INSERT INTO "plan_version" VALUES('d4552c6a-84ea-4396-be43-996dce830a1c','2c4b8567-e57f-47fd-af26-e12cef2c7336',1,'Colours','orchestrator: @root choose a colour',1.79855688397249054901e+09,1,'The door is grey.');
INSERT INTO "plan_version" VALUES('238ae557-73b0-4b24-a447-3c8f27a58a97','2c4b8567-e57f-47fd-af26-e12cef2c7336',2,'Colours','orchestrator: @root choose a colour',1.79855688434709906579e+09,1,'The door is viridian.');
INSERT INTO "plan_version" VALUES('b0952f93-f103-4cc7-a6fe-337ed5ec5e52','98917ced-85ed-45ef-8c74-32e84f5ac457',1,'Paint the shed','tester',1.79855689092617058747e+09,1,'# Paint the shed

- [ ] T001 Sand it @sand
- [ ] T002 [P] Paint the door @door
- [ ] T003 [P] Paint the walls, façade first @walls
- [ ] T004 Look it over @look
');
CREATE TABLE "preparation" ("workspace" TEXT NOT NULL PRIMARY KEY, "settings" TEXT NOT NULL);
CREATE TABLE "proposal" ("version_id" TEXT NOT NULL PRIMARY KEY, "plan_id" TEXT NOT NULL, "steps" TEXT NOT NULL);
CREATE TABLE "pull_request" ("id" INTEGER NOT NULL PRIMARY KEY, "run_id" TEXT NOT NULL, "branch" TEXT NOT NULL, "commit" TEXT NOT NULL, "url" TEXT);
CREATE TABLE "receipt" ("writer" TEXT NOT NULL PRIMARY KEY, "number" INTEGER NOT NULL, "at" REAL NOT NULL);
CREATE TABLE "run" ("id" TEXT NOT NULL PRIMARY KEY, "input_tokens" INTEGER NOT NULL, "output_tokens" INTEGER NOT NULL, "cached_tokens" INTEGER NOT NULL, "cost" REAL, "workspace" TEXT NOT NULL, "settings" TEXT NOT NULL, "search_path" TEXT NOT NULL, "project_instructions" TEXT NOT NULL, "archived" INTEGER NOT NULL, "asks_to_launch" INTEGER NOT NULL, "grants_all" INTEGER NOT NULL, "allows_network" INTEGER NOT NULL, "allowed_prefixes" TEXT NOT NULL, "branch_id" TEXT, "prepared" INTEGER NOT NULL, "engine_life" TEXT, "pause" TEXT, "pause_reason" TEXT, "agents_created" INTEGER NOT NULL, "agents_counted" INTEGER NOT NULL, "served_at" REAL NOT NULL, "created_at" REAL NOT NULL, included TEXT NOT NULL DEFAULT '[]', discarded INTEGER NOT NULL DEFAULT 0, unpriced TEXT NOT NULL DEFAULT '[]');
INSERT INTO "run" VALUES('9519f65501a37761',14562,50,0,NULL,'/FOLDER/shed','{"values":{"model":"compatible:scripted","base_url":"http://127.0.0.1:1/v1","context_window":null,"max_depth":3,"max_agents":200,"max_tokens":20000000,"max_cost":20.0,"prices":null,"agent_timeout":3600.0,"idle_timeout":300.0,"publish_timeout":30.0,"check":null,"check_at":"merge","setup":null,"copy":null,"verify":"steps","verify_model":null,"escalate_model":null,"sandbox":false,"readable":null,"unreadable":null,"hosts":null,"command_memory":null,"remote":null},"file":{},"given":["base_url","model","sandbox"],"addresses":{"compatible":"http://127.0.0.1:1/v1"}}','/usr/bin:/bin','',0,0,1,0,'[]','9519f65501a37761',1,'7bd2d229748b6037',NULL,NULL,5,3,1.79855688652513742448e+09,1.79855687613092470166e+09,'[]',0,'[]');
INSERT INTO "run" VALUES('66c07963a6294bb5',7798,25,0,NULL,'/FOLDER/shed','{"values":{"model":"compatible:scripted","base_url":"http://127.0.0.1:1/v1","context_window":null,"max_depth":3,"max_agents":200,"max_tokens":20000000,"max_cost":20.0,"prices":null,"agent_timeout":3600.0,"idle_timeout":300.0,"publish_timeout":30.0,"check":null,"check_at":"merge","setup":null,"copy":null,"verify":"steps","verify_model":null,"escalate_model":null,"sandbox":false,"readable":null,"unreadable":null,"hosts":null,"command_memory":null,"remote":null},"file":{},"given":["base_url","model","sandbox"],"addresses":{"compatible":"http://127.0.0.1:1/v1"}}','/usr/bin:/bin','',0,0,1,0,'[]','66c07963a6294bb5',1,'c3dc91ad1f2c84c2',NULL,NULL,6,0,1798556897.12158,1.79855689118551087383e+09,'[]',0,'[]');
CREATE TABLE "run_commit" ("id" INTEGER NOT NULL PRIMARY KEY, "run_id" TEXT NOT NULL, "commit" TEXT NOT NULL);
INSERT INTO "run_commit" VALUES(1,'9519f65501a37761','4c3c95d6e34ba1de01120d88af74594eb3f64aac');
INSERT INTO "run_commit" VALUES(2,'66c07963a6294bb5','cbf149999b0bf111e1a6a2cb223c1fdfe2299576');
CREATE TABLE "run_note" ("id" INTEGER NOT NULL PRIMARY KEY, "run_id" TEXT NOT NULL, "text" TEXT NOT NULL, "at" REAL NOT NULL);
CREATE TABLE "schema_migration" ("id" INTEGER NOT NULL PRIMARY KEY, "name" VARCHAR(255) NOT NULL, "applied" DATETIME NOT NULL);
INSERT INTO "schema_migration" VALUES(1,'0001_first_tables','2026-12-29 15:07:55.594983');
INSERT INTO "schema_migration" VALUES(2,'0002_several_machines','2026-12-29 15:07:55.666364');
INSERT INTO "schema_migration" VALUES(3,'0003_safe_by_default','2026-12-29 15:07:55.744681');
INSERT INTO "schema_migration" VALUES(4,'0004_turns_and_merge_queue','2026-12-29 15:07:55.955395');
CREATE TABLE "tree" ("id" TEXT NOT NULL PRIMARY KEY, "branch_id" TEXT NOT NULL, "holder_id" TEXT, "commit" TEXT, "copied" INTEGER NOT NULL, "setup_digest" TEXT, "freed_at" REAL NOT NULL, node TEXT NOT NULL DEFAULT '', saved_at REAL NOT NULL DEFAULT 0, idle_commit TEXT, opened INTEGER NOT NULL DEFAULT 0);
INSERT INTO "tree" VALUES('98213ddc4d4953fc','9519f65501a37761',NULL,'0cfc3d17da20b8e0b5bc5026a566e02831aa8c44',0,NULL,1.79855688730041813846e+09,'',1.79855688699673485755e+09,'0cfc3d17da20b8e0b5bc5026a566e02831aa8c44',0);
INSERT INTO "tree" VALUES('5bf4bd1c519d6c04','66c07963a6294bb5','08536af509a3884c','392c233c45a9bf757f821874c1d72ce4fa9df8a3',0,NULL,1.7985568968536281586e+09,'',1.79855689752729439737e+09,NULL,0);
INSERT INTO "tree" VALUES('4631ec115e4beeca','66c07963a6294bb5','8954201453d3c001','392c233c45a9bf757f821874c1d72ce4fa9df8a3',0,NULL,0.0,'',1.79855689744436788562e+09,NULL,0);
CREATE TABLE "turn" ("id" INTEGER NOT NULL PRIMARY KEY, "run_id" TEXT NOT NULL, "agent_id" TEXT NOT NULL, "number" INTEGER NOT NULL, "prompt_id" INTEGER, "last_entry_id" INTEGER, "status" TEXT NOT NULL, "result" TEXT, "error" TEXT, "commit" TEXT, "started_at" REAL, "settled_at" REAL NOT NULL, "running_seconds" REAL NOT NULL, "input_tokens" INTEGER NOT NULL, "output_tokens" INTEGER NOT NULL, "cached_tokens" INTEGER NOT NULL, "cost" REAL);
INSERT INTO "turn" VALUES(1,'9519f65501a37761','603c524b1e200e5c',1,8,11,'completed','reader done',NULL,NULL,1798556884.72524,1.79855688492919754978e+09,1.45716594000077748205e-01,1609,10,0,NULL);
INSERT INTO "turn" VALUES(2,'9519f65501a37761','5adf30a579fa1d91',1,15,17,'completed','Accepted.',NULL,NULL,1.79855688583675169941e+09,1.79855688622805690761e+09,0.0,1123,5,0,NULL);
INSERT INTO "turn" VALUES(3,'9519f65501a37761','686262da06a91d3a',1,7,14,'completed','writer done',NULL,'0cfc3d17da20b8e0b5bc5026a566e02831aa8c44',1.79855688472489333145e+09,1.79855688651596140863e+09,1.10811816999557777307e-01,3184,10,0,NULL);
INSERT INTO "turn" VALUES(4,'9519f65501a37761','d2201a2fa944e664',1,18,20,'failed',NULL,'There is no ladder.',NULL,1.79855688652479767802e+09,1.79855688672458887094e+09,7.38427659998706076294e-02,1583,5,0,NULL);
INSERT INTO "turn" VALUES(5,'9519f65501a37761','9519f65501a37761',1,1,22,'completed','Chosen.',NULL,NULL,1.79855688126220750805e+09,1.79855688721034169194e+09,8.78395941998860507737e-01,7063,20,0,NULL);
INSERT INTO "turn" VALUES(6,'66c07963a6294bb5','80842131cdf2bcfc',1,28,30,'completed','Accepted.',NULL,NULL,1.79855689639072108265e+09,1.79855689686267828939e+09,0.0670431019998432,1184,5,0,NULL);
INSERT INTO "turn" VALUES(7,'66c07963a6294bb5','a9444d43dad17b71',1,24,27,'completed','sand done',NULL,'392c233c45a9bf757f821874c1d72ce4fa9df8a3',1.79855689426248455042e+09,1.7985568971093153954e+09,4.16784575999372464139e-01,3308,10,0,NULL);
CREATE TABLE "undo" ("id" INTEGER NOT NULL PRIMARY KEY, "run_id" TEXT NOT NULL, "request_id" INTEGER NOT NULL, "path" TEXT, "old" TEXT NOT NULL, "new" TEXT NOT NULL, "undone" INTEGER NOT NULL);
CREATE TABLE "verification" ("id" INTEGER NOT NULL PRIMARY KEY, "run_id" TEXT NOT NULL, "agent_id" TEXT NOT NULL, "turn" INTEGER NOT NULL, "reply_id" INTEGER NOT NULL, "claim" TEXT NOT NULL, "verifier_id" TEXT, "base" TEXT, "commit" TEXT, "state" TEXT NOT NULL, "files" TEXT NOT NULL, "signals" TEXT NOT NULL, "findings" TEXT NOT NULL, "note" TEXT, "at" REAL NOT NULL);
INSERT INTO "verification" VALUES(1,'9519f65501a37761','686262da06a91d3a',1,14,'writer done','5adf30a579fa1d91','e9d7a95d6f64d0a0e73c9c736fbe04693a7396af','4c3c95d6e34ba1de01120d88af74594eb3f64aac','verified','[{"path":"colours.txt","added":1,"removed":0}]','[]','[]',NULL,1.79855688581501770018e+09);
INSERT INTO "verification" VALUES(2,'66c07963a6294bb5','a9444d43dad17b71',1,27,'sand done','80842131cdf2bcfc','e9d7a95d6f64d0a0e73c9c736fbe04693a7396af','cbf149999b0bf111e1a6a2cb223c1fdfe2299576','verified','[{"path":"sanded.txt","added":1,"removed":0}]','[]','[]',NULL,1.7985568963752932548e+09);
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
CREATE INDEX "undo_run_id" ON "undo" ("run_id");
CREATE INDEX "verification_run_id" ON "verification" ("run_id");
CREATE INDEX "verification_agent_id" ON "verification" ("agent_id");
CREATE INDEX "verification_verifier_id" ON "verification" ("verifier_id");
CREATE INDEX "wait_run_id" ON "wait" ("run_id");
CREATE INDEX "wait_awaited_id" ON "wait" ("awaited_id");
CREATE UNIQUE INDEX ask_agent_id_subject_key ON ask (agent_id, subject, "key");
COMMIT;
