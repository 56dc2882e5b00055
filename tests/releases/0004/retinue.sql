BEGIN TRANSACTION;
CREATE TABLE "access" ("id" INTEGER NOT NULL PRIMARY KEY, "run_id" TEXT NOT NULL, "agent_id" TEXT NOT NULL, "source" TEXT NOT NULL, "program" TEXT, "kind" TEXT NOT NULL, "subject" TEXT NOT NULL, "state" TEXT NOT NULL, "detail" TEXT NOT NULL, "local" INTEGER NOT NULL, "ask_id" TEXT, "at" REAL NOT NULL);
CREATE TABLE "access_grant" ("id" INTEGER NOT NULL PRIMARY KEY, "scope" TEXT NOT NULL, "holder" TEXT NOT NULL, "kind" TEXT NOT NULL, "subject" TEXT NOT NULL, "learned" INTEGER NOT NULL);
CREATE TABLE "agent" ("id" TEXT NOT NULL PRIMARY KEY, "input_tokens" INTEGER NOT NULL, "output_tokens" INTEGER NOT NULL, "cached_tokens" INTEGER NOT NULL, "cost" REAL, "run_id" TEXT NOT NULL, "number" INTEGER NOT NULL, "parent_id" TEXT, "launch_id" TEXT, "depth" INTEGER NOT NULL, "name" TEXT NOT NULL, "role" TEXT NOT NULL, "tools" TEXT NOT NULL, "model" TEXT, "prompt" TEXT NOT NULL, "step_id" TEXT, "step_digest" TEXT, "status" TEXT NOT NULL, "epoch" INTEGER NOT NULL, "turn" INTEGER NOT NULL, "unmet" INTEGER NOT NULL, "urgency" INTEGER NOT NULL, "open_calls" TEXT NOT NULL, "intent" TEXT, "deaths" INTEGER NOT NULL, "running_seconds" REAL NOT NULL, "node" TEXT, "outside" TEXT, "branch" TEXT, "origin" TEXT, "incoming" TEXT, "conflicts" TEXT NOT NULL, "left_out" TEXT NOT NULL, "result" TEXT, "error" TEXT, "created_at" REAL NOT NULL, "started_at" REAL, "settled_at" REAL, home TEXT, ticket TEXT, lost INTEGER NOT NULL DEFAULT 0, unpriced TEXT NOT NULL DEFAULT '[]', judges TEXT, step_text TEXT, model_seconds REAL NOT NULL DEFAULT 0);
INSERT INTO "agent" VALUES('3ddfa2836ce58750',7063,20,0,NULL,'3ddfa2836ce58750',0,NULL,NULL,0,'@root choose a colour','orchestrator','["read_file","list_files","search","read_plans","read_result","read_diff","ask_user","give_up","create_plan","edit_plan","write_file","edit_file","shell","run_agents","delegate_subagent"]',NULL,'@root choose a colour',NULL,NULL,'completed',2,1,0,0,'[]',NULL,0,5.8692256699941935949e-01,'laptop-000000',NULL,NULL,NULL,NULL,'[]','[]','Chosen.',NULL,1.79855787113711261754e+09,1.79855787366612243647e+09,1.79855787765494108199e+09,'',NULL,0,'[]',NULL,NULL,3.26223402999858080875e-01);
INSERT INTO "agent" VALUES('5550b1e02acd8cc1',1609,10,0,NULL,'3ddfa2836ce58750',1,'3ddfa2836ce58750','2886a7e045e2acaa',1,'reader','explorer','["read_file","list_files","search","read_plans","read_result","read_diff","ask_user","give_up"]',NULL,'@reader 1c985261-124b-44ac-86ba-6c0eb1af18eb',NULL,NULL,'completed',1,1,0,0,'[]',NULL,0,6.99839399994743871502e-02,'laptop-000000',NULL,NULL,NULL,NULL,'[]','[]','reader done',NULL,1.79855787585096955297e+09,1.79855787585861921305e+09,1.79855787596390581132e+09,'',NULL,0,'[]',NULL,NULL,2.32812890008062822744e-02);
INSERT INTO "agent" VALUES('46957992002f2d0f',3184,10,0,NULL,'3ddfa2836ce58750',2,'3ddfa2836ce58750','2886a7e045e2acaa',1,'writer','worker','["read_file","list_files","search","read_plans","read_result","read_diff","ask_user","give_up","create_plan","edit_plan","write_file","edit_file","shell","run_agents","delegate_subagent"]',NULL,'@writer',NULL,NULL,'completed',6,1,0,-1,'[]',NULL,0,5.04107130000193137675e-02,'laptop-000000',NULL,NULL,NULL,NULL,'[]','[]','writer done',NULL,1.79855787585096955297e+09,1.79855787585823297504e+09,1.79855787701882743837e+09,'',NULL,0,'[]',NULL,NULL,2.49574959998426493257e-02);
INSERT INTO "agent" VALUES('fe874de5fccf821e',1583,5,0,NULL,'3ddfa2836ce58750',3,'3ddfa2836ce58750','2886a7e045e2acaa',1,'quitter','worker','["read_file","list_files","search","read_plans","read_result","read_diff","ask_user","give_up","create_plan","edit_plan","write_file","edit_file","shell","run_agents","delegate_subagent"]',NULL,'@quitter',NULL,NULL,'failed',1,1,0,0,'[]',NULL,0,0.0,'laptop-000000',NULL,NULL,'ce7f40c792e1b3cd1251ff860ab98966ced66433',NULL,'[]','[]',NULL,'There is no ladder.',1.79855787585096955297e+09,1.79855787702652382851e+09,1.79855787718087482447e+09,'',NULL,0,'[]',NULL,NULL,8.21446600002673221752e-03);
INSERT INTO "agent" VALUES('ef327e90ba129416',1123,5,0,NULL,'3ddfa2836ce58750',4,'46957992002f2d0f','83d3715e32d71500',2,'Verify writer','verifier','["read_file","list_files","search","read_diff","read_result","read_plans","shell","verdict"]',NULL,'# The task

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
```',NULL,NULL,'completed',1,1,0,-100000,'[]',NULL,0,0.0,'laptop-000000',NULL,NULL,NULL,NULL,'[]','[]','Accepted.',NULL,1798557876.5692,1.79855787657440471653e+09,1.79855787679656100273e+09,'',NULL,0,'[]','46957992002f2d0f',NULL,0.00966415400034748);
INSERT INTO "agent" VALUES('6c09e0e005dcbfa9',0,0,0,NULL,'6c09e0e005dcbfa9',0,NULL,NULL,0,'Paint the shed','orchestrator','["read_file","list_files","search","read_plans","read_result","read_diff","ask_user","give_up","create_plan","edit_plan","write_file","edit_file","shell","run_agents","delegate_subagent"]',NULL,'Run the plan "Paint the shed".

The plan "Paint the shed" has the ID 898c10be-4185-41f4-a6f9-cbc822d551e3.',NULL,NULL,'waiting',1,1,0,0,'[]',NULL,0,0.0,'laptop-000000',NULL,NULL,NULL,NULL,'[]','[]',NULL,NULL,1.79855788108846831319e+09,1.7985578836637208462e+09,NULL,'',NULL,0,'[]',NULL,NULL,0.0);
INSERT INTO "agent" VALUES('5754f5dbc19032cb',3308,10,0,NULL,'6c09e0e005dcbfa9',1,'6c09e0e005dcbfa9','64fd59576f9fb3a0',1,'T001 Sand it @sand','worker','["read_file","list_files","search","read_plans","read_result","read_diff","ask_user","give_up","create_plan","edit_plan","write_file","edit_file","shell","run_agents","delegate_subagent"]',NULL,'Your task is step T001 of a plan:

- [ ] T001 Sand it @sand

Do this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 898c10be-4185-41f4-a6f9-cbc822d551e3.','T001','e50bfcf7cc9de99ac7efe89d','completed',6,1,0,-2,'[]',NULL,0,3.67557307999959448352e-01,'laptop-000000',NULL,NULL,NULL,NULL,'[]','[]','sand done',NULL,1.79855788421806263928e+09,1.7985578842270812988e+09,1.79855788641336727137e+09,'',NULL,0,'[]',NULL,'- [ ] T001 Sand it @sand',2.7478851900013978593e-01);
INSERT INTO "agent" VALUES('c4ede18c68db7761',1651,5,0,NULL,'6c09e0e005dcbfa9',2,'6c09e0e005dcbfa9','64fd59576f9fb3a0',1,'T002 Paint the door @door','worker','["read_file","list_files","search","read_plans","read_result","read_diff","ask_user","give_up","create_plan","edit_plan","write_file","edit_file","shell","run_agents","delegate_subagent"]',NULL,'Your task is step T002 of a plan:

- [ ] T002 [P] Paint the door @door

Do this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 898c10be-4185-41f4-a6f9-cbc822d551e3.','T002','57555c2a5829ec13328a08da','running',1,1,0,-1,'["call_fa2d41bb0137"]','call_fa2d41bb0137',0,0.0,'laptop-000000',NULL,NULL,'56598a153475ea9d0c7b526e2e369d235de186e5',NULL,'[]','[]',NULL,NULL,1.79855788421806263928e+09,1.79855788642271304132e+09,NULL,'',NULL,0,'[]',NULL,'- [ ] T002 [P] Paint the door @door',2.25698499998543411493e-02);
INSERT INTO "agent" VALUES('2a7a65c3dcccc899',1655,5,0,NULL,'6c09e0e005dcbfa9',3,'6c09e0e005dcbfa9','64fd59576f9fb3a0',1,'T003 Paint the walls, façade first @walls','worker','["read_file","list_files","search","read_plans","read_result","read_diff","ask_user","give_up","create_plan","edit_plan","write_file","edit_file","shell","run_agents","delegate_subagent"]',NULL,'Your task is step T003 of a plan:

- [ ] T003 [P] Paint the walls, façade first @walls

Do this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 898c10be-4185-41f4-a6f9-cbc822d551e3.','T003','ad7f0be652f730e30c72fac5','running',1,1,0,-1,'[]',NULL,0,0.0,'laptop-000000',NULL,NULL,'56598a153475ea9d0c7b526e2e369d235de186e5',NULL,'[]','[]',NULL,NULL,1.79855788421806263928e+09,1798557886.42289,NULL,'',NULL,0,'[]',NULL,'- [ ] T003 [P] Paint the walls, façade first @walls',0.0349084639992725);
INSERT INTO "agent" VALUES('41efbb205c6107f8',0,0,0,NULL,'6c09e0e005dcbfa9',4,'6c09e0e005dcbfa9','64fd59576f9fb3a0',1,'T004 Look it over @look','worker','["read_file","list_files","search","read_plans","read_result","read_diff","ask_user","give_up","create_plan","edit_plan","write_file","edit_file","shell","run_agents","delegate_subagent"]',NULL,'Your task is step T004 of a plan:

- [ ] T004 Look it over @look

Do this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 898c10be-4185-41f4-a6f9-cbc822d551e3.','T004','c793d1fc39cb8fbceeee5a37','pending',0,1,2,0,'[]',NULL,0,0.0,NULL,NULL,NULL,NULL,NULL,'[]','[]',NULL,NULL,1.79855788421806263928e+09,NULL,NULL,NULL,NULL,0,'[]',NULL,'- [ ] T004 Look it over @look',0.0);
INSERT INTO "agent" VALUES('a36f6987ad7c1748',1184,5,0,NULL,'6c09e0e005dcbfa9',5,'5754f5dbc19032cb','876dcb75acd959b1',2,'Verify T001 Sand it @sand','verifier','["read_file","list_files","search","read_diff","read_result","read_plans","shell","verdict"]',NULL,'# The task

```text
Your task is step T001 of a plan:

- [ ] T001 Sand it @sand

Do this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 898c10be-4185-41f4-a6f9-cbc822d551e3.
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
```',NULL,NULL,'completed',1,1,0,-100000,'[]',NULL,0,0.0,'laptop-000000',NULL,NULL,NULL,NULL,'[]','[]','Accepted.',NULL,1.79855788594491124154e+09,1.79855788595122885703e+09,1.79855788623315882685e+09,'',NULL,0,'[]','5754f5dbc19032cb',NULL,1.35070329997688531875e-02);
CREATE TABLE "application" ("id" INTEGER NOT NULL PRIMARY KEY, "branch_id" TEXT NOT NULL, "base" TEXT NOT NULL, "before" TEXT NOT NULL, "after" TEXT NOT NULL);
CREATE TABLE "approved_server" ("id" INTEGER NOT NULL PRIMARY KEY, "workspace" TEXT NOT NULL, "name" TEXT NOT NULL, "digest" TEXT NOT NULL);
CREATE TABLE "ask" ("id" TEXT NOT NULL PRIMARY KEY, "run_id" TEXT NOT NULL, "agent_id" TEXT NOT NULL, "key" TEXT, "kind" TEXT NOT NULL, "state" TEXT NOT NULL, "text" TEXT NOT NULL, "options" TEXT NOT NULL, "rights" TEXT, "prefix" TEXT, "launch_id" TEXT, "answer" TEXT, "created_at" REAL NOT NULL, needs_person INTEGER NOT NULL DEFAULT 0, subject TEXT NOT NULL DEFAULT 'call');
CREATE TABLE "branch" ("id" TEXT NOT NULL PRIMARY KEY, "repository" TEXT NOT NULL, "name" TEXT NOT NULL, "start" TEXT NOT NULL, "base" TEXT NOT NULL, "checked" TEXT NOT NULL, "discarded" INTEGER NOT NULL, node TEXT NOT NULL DEFAULT '', remote TEXT, untracked TEXT NOT NULL DEFAULT '[]', filters TEXT NOT NULL DEFAULT '[]');
INSERT INTO "branch" VALUES('3ddfa2836ce58750','{"top":"/FOLDER/shed","git_dir":"/FOLDER/shed/.git","prefix":"","checkout_git_dir":"/FOLDER/shed/.git"}','retinue/root-choose-a-colour','a0d07320a80c0ae4c94697382faab9c88e2b85ee','a0d07320a80c0ae4c94697382faab9c88e2b85ee','a0d07320a80c0ae4c94697382faab9c88e2b85ee',0,'',NULL,'[["a0d07320a80c0ae4c94697382faab9c88e2b85ee",null]]','[]');
INSERT INTO "branch" VALUES('6c09e0e005dcbfa9','{"top":"/FOLDER/shed","git_dir":"/FOLDER/shed/.git","prefix":"","checkout_git_dir":"/FOLDER/shed/.git"}','retinue/paint-the-shed','a0d07320a80c0ae4c94697382faab9c88e2b85ee','a0d07320a80c0ae4c94697382faab9c88e2b85ee','a0d07320a80c0ae4c94697382faab9c88e2b85ee',0,'',NULL,'[["a0d07320a80c0ae4c94697382faab9c88e2b85ee",null]]','[]');
CREATE TABLE "check_run" ("id" INTEGER NOT NULL PRIMARY KEY, "run_id" TEXT NOT NULL, "agent_id" TEXT NOT NULL, "request_id" INTEGER, "commit" TEXT, "passed" INTEGER NOT NULL, "output" TEXT NOT NULL);
CREATE TABLE "cluster" ("id" TEXT NOT NULL PRIMARY KEY, "limit" INTEGER);
CREATE TABLE "command_run" ("id" INTEGER NOT NULL PRIMARY KEY, "run_id" TEXT NOT NULL, "agent_id" TEXT NOT NULL, "turn" INTEGER NOT NULL, "source" TEXT NOT NULL, "text" TEXT NOT NULL, "ended_for" TEXT NOT NULL, "exit_code" INTEGER, "output" TEXT NOT NULL, "seconds" REAL NOT NULL);
CREATE TABLE "comment" ("id" INTEGER NOT NULL PRIMARY KEY, "run_id" TEXT NOT NULL, "agent_id" TEXT NOT NULL, "commit" TEXT NOT NULL, "path" TEXT NOT NULL, "line" INTEGER, "text" TEXT NOT NULL, "turn" INTEGER);
CREATE TABLE "daily_usage" ("day" TEXT NOT NULL PRIMARY KEY, "input_tokens" INTEGER NOT NULL, "output_tokens" INTEGER NOT NULL, "cached_tokens" INTEGER NOT NULL, "cost" REAL);
INSERT INTO "daily_usage" VALUES('2026-12-29',22360,75,0,NULL);
CREATE TABLE "dependency" ("id" INTEGER NOT NULL PRIMARY KEY, "agent_id" TEXT NOT NULL, "prerequisite_id" TEXT NOT NULL, "met" INTEGER NOT NULL);
INSERT INTO "dependency" VALUES(1,'fe874de5fccf821e','46957992002f2d0f',1);
INSERT INTO "dependency" VALUES(2,'c4ede18c68db7761','5754f5dbc19032cb',1);
INSERT INTO "dependency" VALUES(3,'2a7a65c3dcccc899','5754f5dbc19032cb',1);
INSERT INTO "dependency" VALUES(4,'41efbb205c6107f8','c4ede18c68db7761',0);
INSERT INTO "dependency" VALUES(5,'41efbb205c6107f8','2a7a65c3dcccc899',0);
CREATE TABLE "engine" ("node" TEXT NOT NULL PRIMARY KEY, "life" TEXT NOT NULL, "takes_all" INTEGER NOT NULL, "limit" INTEGER NOT NULL, "command_limit" INTEGER NOT NULL, "drive" TEXT NOT NULL, "drive_connected" INTEGER, "drive_error" TEXT, "sandbox_error" TEXT, version TEXT NOT NULL DEFAULT '', lease_until REAL, draining INTEGER NOT NULL DEFAULT 0, machine TEXT NOT NULL DEFAULT '');
INSERT INTO "engine" VALUES('laptop-000000','fb62d18cfed3fd06',0,4,2,'sqlite:////FOLDER/home/drive.db',1,NULL,NULL,'0.1.0',9e999,0,'');
CREATE TABLE "equipment" ("run_id" TEXT NOT NULL PRIMARY KEY, "roles" TEXT NOT NULL, "servers" TEXT NOT NULL);
CREATE TABLE "event" ("id" INTEGER NOT NULL PRIMARY KEY, "kind" TEXT NOT NULL, "run_id" TEXT, "agent_id" TEXT, "plan_id" TEXT, "detail" TEXT, "at" REAL NOT NULL);
INSERT INTO "event" VALUES(1,'run_started','3ddfa2836ce58750','3ddfa2836ce58750',NULL,NULL,1.79855787113822793957e+09);
INSERT INTO "event" VALUES(2,'engine_changed',NULL,NULL,NULL,NULL,1.79855787360114717488e+09);
INSERT INTO "event" VALUES(3,'run_changed','3ddfa2836ce58750',NULL,NULL,NULL,1.79855787362911224364e+09);
INSERT INTO "event" VALUES(4,'engine_changed',NULL,NULL,NULL,NULL,1.79855787363919806479e+09);
INSERT INTO "event" VALUES(5,'agent_claimed','3ddfa2836ce58750','3ddfa2836ce58750',NULL,NULL,1.79855787366629982001e+09);
INSERT INTO "event" VALUES(6,'entry_added','3ddfa2836ce58750','3ddfa2836ce58750',NULL,NULL,1.79855787367729568482e+09);
INSERT INTO "event" VALUES(7,'branch_changed','3ddfa2836ce58750','3ddfa2836ce58750',NULL,NULL,1.79855787394554138183e+09);
INSERT INTO "event" VALUES(8,'run_changed','3ddfa2836ce58750',NULL,NULL,NULL,1.79855787412352538111e+09);
INSERT INTO "event" VALUES(9,'entry_added','3ddfa2836ce58750','3ddfa2836ce58750',NULL,NULL,1.79855787543476104738e+09);
INSERT INTO "event" VALUES(10,'plan_changed',NULL,NULL,'1c985261-124b-44ac-86ba-6c0eb1af18eb',NULL,1.79855787544622778891e+09);
INSERT INTO "event" VALUES(11,'entry_added','3ddfa2836ce58750','3ddfa2836ce58750',NULL,NULL,1.79855787544647336001e+09);
INSERT INTO "event" VALUES(12,'entry_added','3ddfa2836ce58750','3ddfa2836ce58750',NULL,NULL,1.79855787546529889099e+09);
INSERT INTO "event" VALUES(13,'plan_changed',NULL,NULL,'1c985261-124b-44ac-86ba-6c0eb1af18eb',NULL,1.7985578756240901947e+09);
INSERT INTO "event" VALUES(14,'entry_added','3ddfa2836ce58750','3ddfa2836ce58750',NULL,NULL,1.79855787562713146212e+09);
INSERT INTO "event" VALUES(15,'entry_added','3ddfa2836ce58750','3ddfa2836ce58750',NULL,NULL,1.79855787565627074243e+09);
INSERT INTO "event" VALUES(16,'launch_changed','3ddfa2836ce58750','3ddfa2836ce58750',NULL,NULL,1.79855787566348648072e+09);
INSERT INTO "event" VALUES(17,'plan_changed',NULL,NULL,'1c985261-124b-44ac-86ba-6c0eb1af18eb',NULL,1.7985578757769179344e+09);
INSERT INTO "event" VALUES(18,'publication_requested',NULL,NULL,'1c985261-124b-44ac-86ba-6c0eb1af18eb',NULL,1.798557875776971817e+09);
INSERT INTO "event" VALUES(19,'launch_changed','3ddfa2836ce58750','3ddfa2836ce58750',NULL,NULL,1.79855787578676223751e+09);
INSERT INTO "event" VALUES(20,'plan_changed',NULL,NULL,'1c985261-124b-44ac-86ba-6c0eb1af18eb',NULL,1.79855787583795452121e+09);
INSERT INTO "event" VALUES(21,'launch_changed','3ddfa2836ce58750','3ddfa2836ce58750',NULL,NULL,1.79855787584100389481e+09);
INSERT INTO "event" VALUES(22,'launch_changed','3ddfa2836ce58750','3ddfa2836ce58750',NULL,NULL,1.79855787585055494313e+09);
INSERT INTO "event" VALUES(23,'agent_parked','3ddfa2836ce58750','3ddfa2836ce58750',NULL,'{"status":"waiting"}',1.79855787585497760771e+09);
INSERT INTO "event" VALUES(24,'agent_claimed','3ddfa2836ce58750','46957992002f2d0f',NULL,NULL,1.79855787585832357401e+09);
INSERT INTO "event" VALUES(25,'agent_claimed','3ddfa2836ce58750','5550b1e02acd8cc1',NULL,NULL,1.79855787586239194864e+09);
INSERT INTO "event" VALUES(26,'entry_added','3ddfa2836ce58750','46957992002f2d0f',NULL,NULL,1.79855787586515831946e+09);
INSERT INTO "event" VALUES(27,'entry_added','3ddfa2836ce58750','5550b1e02acd8cc1',NULL,NULL,1.79855787587391400335e+09);
INSERT INTO "event" VALUES(28,'entry_added','3ddfa2836ce58750','5550b1e02acd8cc1',NULL,NULL,1.79855787593010640144e+09);
INSERT INTO "event" VALUES(29,'branch_changed','3ddfa2836ce58750','46957992002f2d0f',NULL,NULL,1.79855787593064641955e+09);
INSERT INTO "event" VALUES(30,'entry_added','3ddfa2836ce58750','5550b1e02acd8cc1',NULL,NULL,1.79855787593765687948e+09);
INSERT INTO "event" VALUES(31,'entry_added','3ddfa2836ce58750','5550b1e02acd8cc1',NULL,NULL,1.79855787595922946928e+09);
INSERT INTO "event" VALUES(32,'subagent_finished','3ddfa2836ce58750','5550b1e02acd8cc1',NULL,'{"status":"completed","turn":1}',1.7985578759640932083e+09);
INSERT INTO "event" VALUES(33,'entry_added','3ddfa2836ce58750','46957992002f2d0f',NULL,NULL,1.79855787604790163039e+09);
INSERT INTO "event" VALUES(34,'side_effect_begun','3ddfa2836ce58750','46957992002f2d0f',NULL,'{"call_id":"call_702c943a1d3e"}',1.7985578760512495041e+09);
INSERT INTO "event" VALUES(35,'entry_added','3ddfa2836ce58750','46957992002f2d0f',NULL,NULL,1.79855787609617018699e+09);
INSERT INTO "event" VALUES(36,'entry_added','3ddfa2836ce58750','46957992002f2d0f',NULL,NULL,1.79855787627801489833e+09);
INSERT INTO "event" VALUES(37,'branch_changed','3ddfa2836ce58750','46957992002f2d0f',NULL,NULL,1.79855787643356943125e+09);
INSERT INTO "event" VALUES(38,'merge_changed','3ddfa2836ce58750','46957992002f2d0f',NULL,NULL,1.79855787648827099801e+09);
INSERT INTO "event" VALUES(39,'merge_stage_changed','3ddfa2836ce58750','46957992002f2d0f',NULL,NULL,1798557876.56807);
INSERT INTO "event" VALUES(40,'launch_changed','3ddfa2836ce58750','46957992002f2d0f',NULL,NULL,1.79855787656897592543e+09);
INSERT INTO "event" VALUES(41,'verification_changed','3ddfa2836ce58750','46957992002f2d0f',NULL,NULL,1.79855787657007908826e+09);
INSERT INTO "event" VALUES(42,'agent_claimed','3ddfa2836ce58750','ef327e90ba129416',NULL,NULL,1.7985578765744924545e+09);
INSERT INTO "event" VALUES(43,'entry_added','3ddfa2836ce58750','ef327e90ba129416',NULL,NULL,1.79855787657691574103e+09);
INSERT INTO "event" VALUES(44,'entry_added','3ddfa2836ce58750','ef327e90ba129416',NULL,NULL,1.79855787672250103949e+09);
INSERT INTO "event" VALUES(45,'verification_changed','3ddfa2836ce58750','46957992002f2d0f',NULL,NULL,1.79855787672644066806e+09);
INSERT INTO "event" VALUES(46,'entry_added','3ddfa2836ce58750','ef327e90ba129416',NULL,NULL,1.79855787672656774523e+09);
INSERT INTO "event" VALUES(47,'subagent_finished','3ddfa2836ce58750','ef327e90ba129416',NULL,'{"status":"completed","turn":1}',1.79855787679718184465e+09);
INSERT INTO "event" VALUES(48,'verification_changed','3ddfa2836ce58750','46957992002f2d0f',NULL,NULL,1.79855787679768180844e+09);
INSERT INTO "event" VALUES(49,'merge_stage_changed','3ddfa2836ce58750','46957992002f2d0f',NULL,NULL,1.79855787682314062123e+09);
INSERT INTO "event" VALUES(50,'subagent_finished','3ddfa2836ce58750','46957992002f2d0f',NULL,'{"status":"completed","turn":1}',1.79855787701897192002e+09);
INSERT INTO "event" VALUES(51,'branch_changed','3ddfa2836ce58750','46957992002f2d0f',NULL,NULL,1.79855787702299070359e+09);
INSERT INTO "event" VALUES(52,'agent_claimed','3ddfa2836ce58750','fe874de5fccf821e',NULL,NULL,1.7985578770288102627e+09);
INSERT INTO "event" VALUES(53,'entry_added','3ddfa2836ce58750','fe874de5fccf821e',NULL,NULL,1798557877.03014);
INSERT INTO "event" VALUES(54,'branch_changed','3ddfa2836ce58750','fe874de5fccf821e',NULL,NULL,1.79855787710246133809e+09);
INSERT INTO "event" VALUES(55,'entry_added','3ddfa2836ce58750','fe874de5fccf821e',NULL,NULL,1.79855787717538857456e+09);
INSERT INTO "event" VALUES(56,'entry_added','3ddfa2836ce58750','fe874de5fccf821e',NULL,NULL,1.79855787717746067044e+09);
INSERT INTO "event" VALUES(57,'subagent_finished','3ddfa2836ce58750','fe874de5fccf821e',NULL,'{"status":"failed","turn":1}',1.79855787718637633327e+09);
INSERT INTO "event" VALUES(58,'agent_queued','3ddfa2836ce58750','3ddfa2836ce58750',NULL,NULL,1.798557877194633007e+09);
INSERT INTO "event" VALUES(59,'agent_claimed','3ddfa2836ce58750','3ddfa2836ce58750',NULL,NULL,1.79855787720109844209e+09);
INSERT INTO "event" VALUES(60,'launch_changed','3ddfa2836ce58750','3ddfa2836ce58750',NULL,NULL,1.79855787742988872525e+09);
INSERT INTO "event" VALUES(61,'entry_added','3ddfa2836ce58750','3ddfa2836ce58750',NULL,NULL,1798557877.43079);
INSERT INTO "event" VALUES(62,'entry_added','3ddfa2836ce58750','3ddfa2836ce58750',NULL,NULL,1.79855787753346109394e+09);
INSERT INTO "event" VALUES(63,'subagent_finished','3ddfa2836ce58750','3ddfa2836ce58750',NULL,'{"status":"completed","turn":1}',1.79855787765513134004e+09);
INSERT INTO "event" VALUES(64,'plan_changed',NULL,NULL,'898c10be-4185-41f4-a6f9-cbc822d551e3',NULL,1.79855788100149893756e+09);
INSERT INTO "event" VALUES(65,'run_started','6c09e0e005dcbfa9','6c09e0e005dcbfa9',NULL,NULL,1.79855788109113216401e+09);
INSERT INTO "event" VALUES(66,'plan_changed',NULL,NULL,'898c10be-4185-41f4-a6f9-cbc822d551e3',NULL,1.79855788109445905689e+09);
INSERT INTO "event" VALUES(67,'launch_changed','6c09e0e005dcbfa9','6c09e0e005dcbfa9',NULL,NULL,1.79855788110443115231e+09);
INSERT INTO "event" VALUES(68,'run_changed','6c09e0e005dcbfa9',NULL,NULL,NULL,1.79855788110773968696e+09);
INSERT INTO "event" VALUES(69,'engine_changed',NULL,NULL,NULL,NULL,1.79855788359736680978e+09);
INSERT INTO "event" VALUES(70,'engine_changed',NULL,NULL,NULL,NULL,1.79855788362545180323e+09);
INSERT INTO "event" VALUES(71,'run_changed','6c09e0e005dcbfa9',NULL,NULL,NULL,1.7985578836483490467e+09);
INSERT INTO "event" VALUES(72,'agent_claimed','6c09e0e005dcbfa9','6c09e0e005dcbfa9',NULL,NULL,1.79855788366396522519e+09);
INSERT INTO "event" VALUES(73,'entry_added','6c09e0e005dcbfa9','6c09e0e005dcbfa9',NULL,NULL,1.79855788369163751604e+09);
INSERT INTO "event" VALUES(74,'branch_changed','6c09e0e005dcbfa9','6c09e0e005dcbfa9',NULL,NULL,1.79855788390164351465e+09);
INSERT INTO "event" VALUES(75,'run_changed','6c09e0e005dcbfa9',NULL,NULL,NULL,1.7985578840614571571e+09);
INSERT INTO "event" VALUES(76,'plan_changed',NULL,NULL,'898c10be-4185-41f4-a6f9-cbc822d551e3',NULL,1.79855788417385387416e+09);
INSERT INTO "event" VALUES(77,'publication_requested',NULL,NULL,'898c10be-4185-41f4-a6f9-cbc822d551e3',NULL,1.79855788417388868334e+09);
INSERT INTO "event" VALUES(78,'launch_changed','6c09e0e005dcbfa9','6c09e0e005dcbfa9',NULL,NULL,1.79855788417660808565e+09);
INSERT INTO "event" VALUES(79,'plan_changed',NULL,NULL,'898c10be-4185-41f4-a6f9-cbc822d551e3',NULL,1.79855788420880389208e+09);
INSERT INTO "event" VALUES(80,'launch_changed','6c09e0e005dcbfa9','6c09e0e005dcbfa9',NULL,NULL,1.79855788421105647085e+09);
INSERT INTO "event" VALUES(81,'launch_changed','6c09e0e005dcbfa9','6c09e0e005dcbfa9',NULL,NULL,1.79855788421768355376e+09);
INSERT INTO "event" VALUES(82,'agent_parked','6c09e0e005dcbfa9','6c09e0e005dcbfa9',NULL,'{"status":"waiting"}',1.79855788422212433817e+09);
INSERT INTO "event" VALUES(83,'agent_claimed','6c09e0e005dcbfa9','5754f5dbc19032cb',NULL,NULL,1.79855788423027729986e+09);
INSERT INTO "event" VALUES(84,'entry_added','6c09e0e005dcbfa9','5754f5dbc19032cb',NULL,NULL,1.79855788423328399657e+09);
INSERT INTO "event" VALUES(85,'branch_changed','6c09e0e005dcbfa9','5754f5dbc19032cb',NULL,NULL,1.79855788433315825461e+09);
INSERT INTO "event" VALUES(86,'entry_added','6c09e0e005dcbfa9','5754f5dbc19032cb',NULL,NULL,1.79855788546271181107e+09);
INSERT INTO "event" VALUES(87,'side_effect_begun','6c09e0e005dcbfa9','5754f5dbc19032cb',NULL,'{"call_id":"call_f2e5ce54de6b"}',1.79855788546919083598e+09);
INSERT INTO "event" VALUES(88,'entry_added','6c09e0e005dcbfa9','5754f5dbc19032cb',NULL,NULL,1.79855788551041960712e+09);
INSERT INTO "event" VALUES(89,'entry_added','6c09e0e005dcbfa9','5754f5dbc19032cb',NULL,NULL,1.79855788569390463824e+09);
INSERT INTO "event" VALUES(90,'branch_changed','6c09e0e005dcbfa9','5754f5dbc19032cb',NULL,NULL,1.79855788580744886404e+09);
INSERT INTO "event" VALUES(91,'merge_changed','6c09e0e005dcbfa9','5754f5dbc19032cb',NULL,NULL,1.79855788585012269019e+09);
INSERT INTO "event" VALUES(92,'merge_stage_changed','6c09e0e005dcbfa9','5754f5dbc19032cb',NULL,NULL,1.79855788593882250786e+09);
INSERT INTO "event" VALUES(93,'launch_changed','6c09e0e005dcbfa9','5754f5dbc19032cb',NULL,NULL,1.79855788593984556198e+09);
INSERT INTO "event" VALUES(94,'verification_changed','6c09e0e005dcbfa9','5754f5dbc19032cb',NULL,NULL,1.79855788594598627093e+09);
INSERT INTO "event" VALUES(95,'agent_claimed','6c09e0e005dcbfa9','a36f6987ad7c1748',NULL,NULL,1.79855788595131587987e+09);
INSERT INTO "event" VALUES(96,'entry_added','6c09e0e005dcbfa9','a36f6987ad7c1748',NULL,NULL,1.79855788595599913595e+09);
INSERT INTO "event" VALUES(97,'entry_added','6c09e0e005dcbfa9','a36f6987ad7c1748',NULL,NULL,1.79855788616277194021e+09);
INSERT INTO "event" VALUES(98,'verification_changed','6c09e0e005dcbfa9','5754f5dbc19032cb',NULL,NULL,1.79855788616589570049e+09);
INSERT INTO "event" VALUES(99,'entry_added','6c09e0e005dcbfa9','a36f6987ad7c1748',NULL,NULL,1.79855788616676020618e+09);
INSERT INTO "event" VALUES(100,'subagent_finished','6c09e0e005dcbfa9','a36f6987ad7c1748',NULL,'{"status":"completed","turn":1}',1.79855788623356080057e+09);
INSERT INTO "event" VALUES(101,'verification_changed','6c09e0e005dcbfa9','5754f5dbc19032cb',NULL,NULL,1.79855788623542904849e+09);
INSERT INTO "event" VALUES(102,'merge_stage_changed','6c09e0e005dcbfa9','5754f5dbc19032cb',NULL,NULL,1.79855788625650906556e+09);
INSERT INTO "event" VALUES(103,'subagent_finished','6c09e0e005dcbfa9','5754f5dbc19032cb',NULL,'{"status":"completed","turn":1}',1.79855788641348171238e+09);
INSERT INTO "event" VALUES(104,'branch_changed','6c09e0e005dcbfa9','5754f5dbc19032cb',NULL,NULL,1.7985578864194433689e+09);
INSERT INTO "event" VALUES(105,'agent_claimed','6c09e0e005dcbfa9','c4ede18c68db7761',NULL,NULL,1.79855788642277336121e+09);
INSERT INTO "event" VALUES(106,'agent_claimed','6c09e0e005dcbfa9','2a7a65c3dcccc899',NULL,NULL,1.79855788642292261118e+09);
INSERT INTO "event" VALUES(107,'entry_added','6c09e0e005dcbfa9','c4ede18c68db7761',NULL,NULL,1.79855788642771410945e+09);
INSERT INTO "event" VALUES(108,'entry_added','6c09e0e005dcbfa9','2a7a65c3dcccc899',NULL,NULL,1.79855788643460822104e+09);
INSERT INTO "event" VALUES(109,'branch_changed','6c09e0e005dcbfa9','2a7a65c3dcccc899',NULL,NULL,1.79855788646219134333e+09);
INSERT INTO "event" VALUES(110,'branch_changed','6c09e0e005dcbfa9','c4ede18c68db7761',NULL,NULL,1.79855788654045557978e+09);
INSERT INTO "event" VALUES(111,'entry_added','6c09e0e005dcbfa9','2a7a65c3dcccc899',NULL,NULL,1.79855788665846610075e+09);
INSERT INTO "event" VALUES(112,'entry_added','6c09e0e005dcbfa9','c4ede18c68db7761',NULL,NULL,1.79855788670411086086e+09);
INSERT INTO "event" VALUES(113,'side_effect_begun','6c09e0e005dcbfa9','c4ede18c68db7761',NULL,'{"call_id":"call_fa2d41bb0137"}',1.79855788672052788732e+09);
INSERT INTO "event" VALUES(114,'entry_added','6c09e0e005dcbfa9','2a7a65c3dcccc899',NULL,NULL,1.79855788674372482302e+09);
CREATE TABLE "first_setup" ("workspace" TEXT NOT NULL PRIMARY KEY);
CREATE TABLE "fork" ("agent_id" TEXT NOT NULL PRIMARY KEY, "run_id" TEXT NOT NULL, "source_id" TEXT NOT NULL, "entry_id" INTEGER NOT NULL);
CREATE TABLE "history_entry" ("id" INTEGER NOT NULL PRIMARY KEY, "agent_id" TEXT NOT NULL, "kind" TEXT NOT NULL, "parts" TEXT NOT NULL, "call_id" TEXT, "extra" TEXT, "at" REAL NOT NULL, "commit" TEXT);
INSERT INTO "history_entry" VALUES(1,'3ddfa2836ce58750','prompt','[{"type":"text","text":"@root choose a colour"}]',NULL,NULL,1.79855787367733907693e+09,NULL);
INSERT INTO "history_entry" VALUES(2,'3ddfa2836ce58750','reply','[{"type":"call","id":"call_9e5b84a14cca","name":"create_plan","arguments":"{\"title\": \"Colours\", \"content\": \"The door is grey.\"}","fault":"","native":{}}]',NULL,'{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":5456,"tokens":1623}}',1.79855787543479681009e+09,'a0d07320a80c0ae4c94697382faab9c88e2b85ee');
INSERT INTO "history_entry" VALUES(3,'3ddfa2836ce58750','result','[{"type":"result","call_id":"call_9e5b84a14cca","status":"ok"},{"type":"text","text":"Created the plan with the ID 1c985261-124b-44ac-86ba-6c0eb1af18eb."}]','call_9e5b84a14cca',NULL,1.79855787544650101662e+09,NULL);
INSERT INTO "history_entry" VALUES(4,'3ddfa2836ce58750','reply','[{"type":"call","id":"call_bcbba65f26d8","name":"edit_plan","arguments":"{\"id\": \"1c985261-124b-44ac-86ba-6c0eb1af18eb\", \"old\": \"grey\", \"new\": \"viridian\"}","fault":"","native":{}}]',NULL,'{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":5585,"tokens":1707}}',1.79855787546534013751e+09,'a0d07320a80c0ae4c94697382faab9c88e2b85ee');
INSERT INTO "history_entry" VALUES(5,'3ddfa2836ce58750','result','[{"type":"result","call_id":"call_bcbba65f26d8","status":"ok"},{"type":"text","text":"Saved as version 2."}]','call_bcbba65f26d8',NULL,1.79855787562718033795e+09,NULL);
INSERT INTO "history_entry" VALUES(6,'3ddfa2836ce58750','reply','[{"type":"call","id":"call_23c7ebc581ca","name":"run_agents","arguments":"{\"agents\": [{\"name\": \"reader\", \"prompt\": \"@reader 1c985261-124b-44ac-86ba-6c0eb1af18eb\", \"role\": \"explorer\"}, {\"name\": \"writer\", \"prompt\": \"@writer\"}, {\"name\": \"quitter\", \"prompt\": \"@quitter\", \"after\": [\"writer\"]}]}","fault":"","native":{}}]',NULL,'{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":5693,"tokens":1787}}',1.79855787565632438658e+09,'a0d07320a80c0ae4c94697382faab9c88e2b85ee');
INSERT INTO "history_entry" VALUES(7,'46957992002f2d0f','prompt','[{"type":"text","text":"@writer"}]',NULL,NULL,1.79855787586519813535e+09,NULL);
INSERT INTO "history_entry" VALUES(8,'5550b1e02acd8cc1','prompt','[{"type":"text","text":"@reader 1c985261-124b-44ac-86ba-6c0eb1af18eb"}]',NULL,NULL,1798557875.87396,NULL);
INSERT INTO "history_entry" VALUES(9,'5550b1e02acd8cc1','reply','[{"type":"call","id":"call_b98388bd7635","name":"read_plans","arguments":"{\"ids\": [\"1c985261-124b-44ac-86ba-6c0eb1af18eb\"]}","fault":"","native":{}}]',NULL,'{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":2386,"tokens":760}}',1.79855787593012857433e+09,'a0d07320a80c0ae4c94697382faab9c88e2b85ee');
INSERT INTO "history_entry" VALUES(10,'5550b1e02acd8cc1','result','[{"type":"result","call_id":"call_b98388bd7635","status":"ok"},{"type":"text","text":"Plan \"Colours\" (ID 1c985261-124b-44ac-86ba-6c0eb1af18eb, version 2):\n\nThe door is viridian."}]','call_b98388bd7635',NULL,1.79855787593767857553e+09,NULL);
INSERT INTO "history_entry" VALUES(11,'5550b1e02acd8cc1','reply','[{"type":"text","text":"reader done"}]',NULL,'{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":2536,"tokens":849}}',1.79855787595925426481e+09,'a0d07320a80c0ae4c94697382faab9c88e2b85ee');
INSERT INTO "history_entry" VALUES(12,'46957992002f2d0f','reply','[{"type":"call","id":"call_702c943a1d3e","name":"write_file","arguments":"{\"path\": \"colours.txt\", \"content\": \"viridian\\n\"}","fault":"","native":{}}]',NULL,'{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":5187,"tokens":1556}}',1.79855787604793787006e+09,'a0d07320a80c0ae4c94697382faab9c88e2b85ee');
INSERT INTO "history_entry" VALUES(13,'46957992002f2d0f','result','[{"type":"result","call_id":"call_702c943a1d3e","status":"ok"},{"type":"text","text":"Created colours.txt."}]','call_702c943a1d3e',NULL,1.79855787609620785712e+09,NULL);
INSERT INTO "history_entry" VALUES(14,'46957992002f2d0f','reply','[{"type":"text","text":"writer done"}]',NULL,'{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":5265,"tokens":1628}}',1.79855787627805709842e+09,'08766766444be64b018270b1e1f23df1515ab5e4');
INSERT INTO "history_entry" VALUES(15,'ef327e90ba129416','prompt','[{"type":"text","text":"# The task\n\n```text\n@writer\n```\n\n# The diff\n\n```text\ndiff --git a/colours.txt b/colours.txt\nnew file mode 100644\n--- /dev/null\n+++ b/colours.txt\n@@ -0,0 +1 @@\n+viridian\n```\n\n# The commands that it ran\n\nIt ran none.\n\n# Its final message, which is a claim\n\n```text\nwriter done\n```"}]',NULL,NULL,1.79855787657694983485e+09,NULL);
INSERT INTO "history_entry" VALUES(16,'ef327e90ba129416','reply','[{"type":"call","id":"call_306236b620bb","name":"verdict","arguments":"{\"accept\": true}","fault":"","native":{}}]',NULL,'{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":3821,"tokens":1123}}',1.79855787672253179549e+09,NULL);
INSERT INTO "history_entry" VALUES(17,'ef327e90ba129416','result','[{"type":"result","call_id":"call_306236b620bb","status":"ok"},{"type":"text","text":"Your verdict was recorded."}]','call_306236b620bb',NULL,1.79855787672658443444e+09,NULL);
INSERT INTO "history_entry" VALUES(18,'fe874de5fccf821e','prompt','[{"type":"text","text":"@quitter\n\n# Results of the work that came before yours\n\n## writer (ID 46957992002f2d0f): completed\nwriter done"}]',NULL,NULL,1.79855787703016090387e+09,NULL);
INSERT INTO "history_entry" VALUES(19,'fe874de5fccf821e','reply','[{"type":"call","id":"call_1611f9ea285a","name":"give_up","arguments":"{\"reason\": \"There is no ladder.\"}","fault":"","native":{}}]',NULL,'{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":5290,"tokens":1583}}',1.79855787717542529111e+09,'ce7f40c792e1b3cd1251ff860ab98966ced66433');
INSERT INTO "history_entry" VALUES(20,'fe874de5fccf821e','result','[{"type":"result","call_id":"call_1611f9ea285a","status":"ok"},{"type":"text","text":"Your task was recorded as failed."}]','call_1611f9ea285a',NULL,1.79855787717748689651e+09,NULL);
INSERT INTO "history_entry" VALUES(21,'3ddfa2836ce58750','result','[{"type":"result","call_id":"call_23c7ebc581ca","status":"ok"},{"type":"text","text":"## reader (ID 5550b1e02acd8cc1): completed\nreader done\n\n## writer (ID 46957992002f2d0f): completed\nwriter done\n\n## quitter (ID fe874de5fccf821e): failed\nThere is no ladder."}]','call_23c7ebc581ca',NULL,1.79855787743081784249e+09,NULL);
INSERT INTO "history_entry" VALUES(22,'3ddfa2836ce58750','reply','[{"type":"text","text":"Chosen."}]',NULL,'{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":6090,"tokens":1946}}',1.79855787753351569176e+09,'ce7f40c792e1b3cd1251ff860ab98966ced66433');
INSERT INTO "history_entry" VALUES(23,'6c09e0e005dcbfa9','prompt','[{"type":"text","text":"Run the plan \"Paint the shed\".\n\nThe plan \"Paint the shed\" has the ID 898c10be-4185-41f4-a6f9-cbc822d551e3."}]',NULL,NULL,1.79855788369169378279e+09,NULL);
INSERT INTO "history_entry" VALUES(24,'5754f5dbc19032cb','prompt','[{"type":"text","text":"Your task is step T001 of a plan:\n\n- [ ] T001 Sand it @sand\n\nDo this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 898c10be-4185-41f4-a6f9-cbc822d551e3."}]',NULL,NULL,1.79855788423332619663e+09,NULL);
INSERT INTO "history_entry" VALUES(25,'5754f5dbc19032cb','reply','[{"type":"call","id":"call_f2e5ce54de6b","name":"write_file","arguments":"{\"path\": \"sanded.txt\", \"content\": \"smooth\\n\"}","fault":"","native":{}}]',NULL,'{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":5432,"tokens":1619}}',1.79855788546275568006e+09,'a0d07320a80c0ae4c94697382faab9c88e2b85ee');
INSERT INTO "history_entry" VALUES(26,'5754f5dbc19032cb','result','[{"type":"result","call_id":"call_f2e5ce54de6b","status":"ok"},{"type":"text","text":"Created sanded.txt."}]','call_f2e5ce54de6b',NULL,1.79855788551047301288e+09,NULL);
INSERT INTO "history_entry" VALUES(27,'5754f5dbc19032cb','reply','[{"type":"text","text":"sand done"}]',NULL,'{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":5506,"tokens":1689}}',1.79855788569393944742e+09,'f8b522425574f56d1d14375b520909292819310e');
INSERT INTO "history_entry" VALUES(28,'a36f6987ad7c1748','prompt','[{"type":"text","text":"# The task\n\n```text\nYour task is step T001 of a plan:\n\n- [ ] T001 Sand it @sand\n\nDo this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 898c10be-4185-41f4-a6f9-cbc822d551e3.\n```\n\n# The diff\n\n```text\ndiff --git a/sanded.txt b/sanded.txt\nnew file mode 100644\n--- /dev/null\n+++ b/sanded.txt\n@@ -0,0 +1 @@\n+smooth\n```\n\n# The commands that it ran\n\nIt ran none.\n\n# Its final message, which is a claim\n\n```text\nsand done\n```"}]',NULL,NULL,1.7985578859560592174e+09,NULL);
INSERT INTO "history_entry" VALUES(29,'a36f6987ad7c1748','reply','[{"type":"call","id":"call_ee636dded8e8","name":"verdict","arguments":"{\"accept\": true}","fault":"","native":{}}]',NULL,'{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":4059,"tokens":1184}}',1.79855788616282033921e+09,NULL);
INSERT INTO "history_entry" VALUES(30,'a36f6987ad7c1748','result','[{"type":"result","call_id":"call_ee636dded8e8","status":"ok"},{"type":"text","text":"Your verdict was recorded."}]','call_ee636dded8e8',NULL,1798557886.1668,NULL);
INSERT INTO "history_entry" VALUES(31,'c4ede18c68db7761','prompt','[{"type":"text","text":"Your task is step T002 of a plan:\n\n- [ ] T002 [P] Paint the door @door\n\nDo this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 898c10be-4185-41f4-a6f9-cbc822d551e3.\n\n# Results of the work that came before yours\n\n## T001 Sand it @sand (ID 5754f5dbc19032cb): completed\nsand done"}]',NULL,NULL,1.79855788642773985856e+09,NULL);
INSERT INTO "history_entry" VALUES(32,'2a7a65c3dcccc899','prompt','[{"type":"text","text":"Your task is step T003 of a plan:\n\n- [ ] T003 [P] Paint the walls, fa\u00e7ade first @walls\n\nDo this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 898c10be-4185-41f4-a6f9-cbc822d551e3.\n\n# Results of the work that came before yours\n\n## T001 Sand it @sand (ID 5754f5dbc19032cb): completed\nsand done"}]',NULL,NULL,1.79855788643464136128e+09,NULL);
INSERT INTO "history_entry" VALUES(33,'2a7a65c3dcccc899','reply','[{"type":"call","id":"call_03f16fc3366a","name":"read_file","arguments":"{\"path\": \"sanded.txt\"}","fault":"","native":{}}]',NULL,'{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":5571,"tokens":1655}}',1.7985578866585049629e+09,'56598a153475ea9d0c7b526e2e369d235de186e5');
INSERT INTO "history_entry" VALUES(34,'c4ede18c68db7761','reply','[{"type":"call","id":"call_fa2d41bb0137","name":"shell","arguments":"{\"command\": \"echo door >> $LOG; sleep 60\"}","fault":"","native":{}}]',NULL,'{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":5555,"tokens":1651}}',1.79855788670414781568e+09,'56598a153475ea9d0c7b526e2e369d235de186e5');
INSERT INTO "history_entry" VALUES(35,'2a7a65c3dcccc899','result','[{"type":"result","call_id":"call_03f16fc3366a","status":"ok"},{"type":"text","text":"smooth\n"}]','call_03f16fc3366a',NULL,1.79855788674376559262e+09,NULL);
CREATE TABLE "launch" ("id" TEXT NOT NULL PRIMARY KEY, "run_id" TEXT NOT NULL, "parent_id" TEXT NOT NULL, "call_id" TEXT, "plan_id" TEXT, "state" TEXT NOT NULL, "requested" TEXT, "fail_fast" INTEGER NOT NULL, "reason" TEXT, "delivered" INTEGER NOT NULL, "publications" TEXT NOT NULL, "created_at" REAL NOT NULL, kind TEXT NOT NULL DEFAULT 'call', turn INTEGER NOT NULL DEFAULT 1, outdated INTEGER NOT NULL DEFAULT FALSE);
INSERT INTO "launch" VALUES('2886a7e045e2acaa','3ddfa2836ce58750','3ddfa2836ce58750','call_23c7ebc581ca',NULL,'settled',NULL,0,NULL,1,'{"1c985261-124b-44ac-86ba-6c0eb1af18eb":{"version":2,"outcome":"published","at":1798557875.7712343,"seconds":0.06942391395568848,"error":null}}',1.79855787566249608992e+09,'call',1,0);
INSERT INTO "launch" VALUES('83d3715e32d71500','3ddfa2836ce58750','46957992002f2d0f',NULL,NULL,'settled','[]',0,NULL,1,'{}',1.79855787656831383712e+09,'verify',1,0);
INSERT INTO "launch" VALUES('64fd59576f9fb3a0','6c09e0e005dcbfa9','6c09e0e005dcbfa9',NULL,'898c10be-4185-41f4-a6f9-cbc822d551e3','running',NULL,0,NULL,0,'{"898c10be-4185-41f4-a6f9-cbc822d551e3":{"version":1,"outcome":"published","at":1798557884.1728907,"seconds":0.03784918785095215,"error":null}}',1.79855788110342764852e+09,'plan',1,0);
INSERT INTO "launch" VALUES('876dcb75acd959b1','6c09e0e005dcbfa9','5754f5dbc19032cb',NULL,NULL,'settled','[]',0,NULL,1,'{}',1.7985578859391703606e+09,'verify',1,0);
CREATE TABLE "live" ("agent_id" TEXT NOT NULL PRIMARY KEY, "text" TEXT NOT NULL, "reasoning" TEXT NOT NULL, "output" TEXT NOT NULL, "activity" TEXT NOT NULL, "until" REAL);
INSERT INTO "live" VALUES('2a7a65c3dcccc899','Never ','','','',NULL);
CREATE TABLE "merge_request" ("id" INTEGER NOT NULL PRIMARY KEY, "run_id" TEXT NOT NULL, "agent_id" TEXT NOT NULL, "turn" INTEGER NOT NULL, "branch_id" TEXT, "ref" TEXT NOT NULL, "state" TEXT NOT NULL, "taken" INTEGER NOT NULL, "notice" TEXT, "gate" TEXT, "result" TEXT, "source" TEXT NOT NULL, "old" TEXT NOT NULL, "new" TEXT NOT NULL);
INSERT INTO "merge_request" VALUES(1,'3ddfa2836ce58750','46957992002f2d0f',1,'3ddfa2836ce58750','refs/heads/retinue/root-choose-a-colour','merged',0,NULL,NULL,NULL,'08766766444be64b018270b1e1f23df1515ab5e4','a0d07320a80c0ae4c94697382faab9c88e2b85ee','ce7f40c792e1b3cd1251ff860ab98966ced66433');
INSERT INTO "merge_request" VALUES(2,'6c09e0e005dcbfa9','5754f5dbc19032cb',1,'6c09e0e005dcbfa9','refs/heads/retinue/paint-the-shed','merged',0,NULL,NULL,NULL,'f8b522425574f56d1d14375b520909292819310e','a0d07320a80c0ae4c94697382faab9c88e2b85ee','56598a153475ea9d0c7b526e2e369d235de186e5');
CREATE TABLE "message" ("id" INTEGER NOT NULL PRIMARY KEY, "agent_id" TEXT NOT NULL, "turn" INTEGER NOT NULL, "kind" TEXT NOT NULL, "text" TEXT NOT NULL);
CREATE TABLE "plan" ("id" TEXT NOT NULL PRIMARY KEY, "owner_id" TEXT, "workspace" TEXT, "source" TEXT, "title" TEXT NOT NULL, "version" INTEGER NOT NULL, "launch_settings" TEXT NOT NULL, "drive" TEXT, "on_drive" INTEGER NOT NULL, "error" TEXT, "publishing_since" REAL, "publish_seconds" REAL, "created_at" REAL NOT NULL, "updated_at" REAL NOT NULL, node TEXT NOT NULL DEFAULT '');
INSERT INTO "plan" VALUES('1c985261-124b-44ac-86ba-6c0eb1af18eb','3ddfa2836ce58750','/FOLDER/shed',NULL,'Colours',2,'{}','sqlite:////FOLDER/home/drive.db',1,NULL,NULL,6.24463558197021484375e-02,1.79855787544440746308e+09,1.79855787562404036521e+09,'');
INSERT INTO "plan" VALUES('898c10be-4185-41f4-a6f9-cbc822d551e3','6c09e0e005dcbfa9','/FOLDER/shed','/FOLDER/shed/tasks.md','Paint the shed',1,'{}','sqlite:////FOLDER/home/drive.db',1,NULL,NULL,3.48498821258544921875e-02,1.79855788099645066266e+09,1.79855788100137352946e+09,'');
CREATE TABLE "plan_version" ("id" TEXT NOT NULL PRIMARY KEY, "plan_id" TEXT NOT NULL, "number" INTEGER NOT NULL, "title" TEXT NOT NULL, "author" TEXT NOT NULL, "saved_at" REAL NOT NULL, "sent" INTEGER NOT NULL, "content" TEXT NOT NULL);
INSERT INTO "plan_version" VALUES('3e9527fa-3107-4568-b606-c266684557f6','1c985261-124b-44ac-86ba-6c0eb1af18eb',1,'Colours','orchestrator: @root choose a colour',1.79855787544440746308e+09,1,'The door is grey.');
INSERT INTO "plan_version" VALUES('12c75569-787d-44a8-85c8-6a438fcdca21','1c985261-124b-44ac-86ba-6c0eb1af18eb',2,'Colours','orchestrator: @root choose a colour',1.79855787562285447125e+09,1,'The door is viridian.');
INSERT INTO "plan_version" VALUES('6b9c441a-4089-48d1-ae21-23b6b00b52db','898c10be-4185-41f4-a6f9-cbc822d551e3',1,'Paint the shed','tester',1.79855788099645066266e+09,1,'# Paint the shed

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
INSERT INTO "run" VALUES('3ddfa2836ce58750',14562,50,0,NULL,'/FOLDER/shed','{"values":{"model":"compatible:scripted","base_url":"http://127.0.0.1:1/v1","context_window":null,"max_depth":3,"max_agents":200,"max_tokens":20000000,"max_cost":20.0,"prices":null,"agent_timeout":3600.0,"idle_timeout":300.0,"publish_timeout":30.0,"check":null,"check_at":"merge","setup":null,"copy":null,"verify":"steps","verify_model":null,"escalate_model":null,"sandbox":false,"readable":null,"unreadable":null,"hosts":null,"command_memory":null,"remote":null},"file":{},"given":["base_url","model","sandbox"],"addresses":{"compatible":"http://127.0.0.1:1/v1"}}','/usr/bin:/bin','',0,0,1,0,'[]','3ddfa2836ce58750',1,'7cf2897fd222cb6c',NULL,NULL,5,3,1.7985578770289535523e+09,1.79855787113711261754e+09,'[]',0,'[]');
INSERT INTO "run" VALUES('6c09e0e005dcbfa9',7798,25,0,NULL,'/FOLDER/shed','{"values":{"model":"compatible:scripted","base_url":"http://127.0.0.1:1/v1","context_window":null,"max_depth":3,"max_agents":200,"max_tokens":20000000,"max_cost":20.0,"prices":null,"agent_timeout":3600.0,"idle_timeout":300.0,"publish_timeout":30.0,"check":null,"check_at":"merge","setup":null,"copy":null,"verify":"steps","verify_model":null,"escalate_model":null,"sandbox":false,"readable":null,"unreadable":null,"hosts":null,"command_memory":null,"remote":null},"file":{},"given":["base_url","model","sandbox"],"addresses":{"compatible":"http://127.0.0.1:1/v1"}}','/usr/bin:/bin','',0,0,1,0,'[]','6c09e0e005dcbfa9',1,'fb62d18cfed3fd06',NULL,NULL,6,0,1.79855788642294311518e+09,1.79855788108846831319e+09,'[]',0,'[]');
CREATE TABLE "run_commit" ("id" INTEGER NOT NULL PRIMARY KEY, "run_id" TEXT NOT NULL, "commit" TEXT NOT NULL);
INSERT INTO "run_commit" VALUES(1,'3ddfa2836ce58750','08766766444be64b018270b1e1f23df1515ab5e4');
INSERT INTO "run_commit" VALUES(2,'6c09e0e005dcbfa9','f8b522425574f56d1d14375b520909292819310e');
CREATE TABLE "run_note" ("id" INTEGER NOT NULL PRIMARY KEY, "run_id" TEXT NOT NULL, "text" TEXT NOT NULL, "at" REAL NOT NULL);
CREATE TABLE "schema_migration" ("id" INTEGER NOT NULL PRIMARY KEY, "name" VARCHAR(255) NOT NULL, "applied" DATETIME NOT NULL);
INSERT INTO "schema_migration" VALUES(1,'0001_first_tables','2026-12-29 15:24:30.861303');
INSERT INTO "schema_migration" VALUES(2,'0002_several_machines','2026-12-29 15:24:30.880416');
INSERT INTO "schema_migration" VALUES(3,'0003_safe_by_default','2026-12-29 15:24:30.917353');
INSERT INTO "schema_migration" VALUES(4,'0004_turns_and_merge_queue','2026-12-29 15:24:31.059839');
CREATE TABLE "tree" ("id" TEXT NOT NULL PRIMARY KEY, "branch_id" TEXT NOT NULL, "holder_id" TEXT, "commit" TEXT, "copied" INTEGER NOT NULL, "setup_digest" TEXT, "freed_at" REAL NOT NULL, node TEXT NOT NULL DEFAULT '', saved_at REAL NOT NULL DEFAULT 0, idle_commit TEXT, opened INTEGER NOT NULL DEFAULT 0);
INSERT INTO "tree" VALUES('8bbf9acefd39acf4','3ddfa2836ce58750',NULL,'ce7f40c792e1b3cd1251ff860ab98966ced66433',0,NULL,1.79855787778140425677e+09,'',1.79855787742124605173e+09,'ce7f40c792e1b3cd1251ff860ab98966ced66433',0);
INSERT INTO "tree" VALUES('c3cc721f933e5019','6c09e0e005dcbfa9','c4ede18c68db7761','56598a153475ea9d0c7b526e2e369d235de186e5',0,NULL,1798557886.22477,'',1.79855788667311882974e+09,NULL,0);
INSERT INTO "tree" VALUES('3c3341aa0455871f','6c09e0e005dcbfa9','2a7a65c3dcccc899','56598a153475ea9d0c7b526e2e369d235de186e5',0,NULL,0.0,'',1.79855788660357093812e+09,NULL,0);
CREATE TABLE "turn" ("id" INTEGER NOT NULL PRIMARY KEY, "run_id" TEXT NOT NULL, "agent_id" TEXT NOT NULL, "number" INTEGER NOT NULL, "prompt_id" INTEGER, "last_entry_id" INTEGER, "status" TEXT NOT NULL, "result" TEXT, "error" TEXT, "commit" TEXT, "started_at" REAL, "settled_at" REAL NOT NULL, "running_seconds" REAL NOT NULL, "input_tokens" INTEGER NOT NULL, "output_tokens" INTEGER NOT NULL, "cached_tokens" INTEGER NOT NULL, "cost" REAL);
INSERT INTO "turn" VALUES(1,'3ddfa2836ce58750','5550b1e02acd8cc1',1,8,11,'completed','reader done',NULL,NULL,1.79855787585861921305e+09,1.79855787596390581132e+09,6.99839399994743871502e-02,1609,10,0,NULL);
INSERT INTO "turn" VALUES(2,'3ddfa2836ce58750','ef327e90ba129416',1,15,17,'completed','Accepted.',NULL,NULL,1.79855787657440471653e+09,1.79855787679656100273e+09,0.0,1123,5,0,NULL);
INSERT INTO "turn" VALUES(3,'3ddfa2836ce58750','46957992002f2d0f',1,7,14,'completed','writer done',NULL,'ce7f40c792e1b3cd1251ff860ab98966ced66433',1.79855787585823297504e+09,1.79855787701882743837e+09,5.04107130000193137675e-02,3184,10,0,NULL);
INSERT INTO "turn" VALUES(4,'3ddfa2836ce58750','fe874de5fccf821e',1,18,20,'failed',NULL,'There is no ladder.',NULL,1.79855787702652382851e+09,1.79855787718087482447e+09,0.0,1583,5,0,NULL);
INSERT INTO "turn" VALUES(5,'3ddfa2836ce58750','3ddfa2836ce58750',1,1,22,'completed','Chosen.',NULL,NULL,1.79855787366612243647e+09,1.79855787765494108199e+09,5.8692256699941935949e-01,7063,20,0,NULL);
INSERT INTO "turn" VALUES(6,'6c09e0e005dcbfa9','a36f6987ad7c1748',1,28,30,'completed','Accepted.',NULL,NULL,1.79855788595122885703e+09,1.79855788623315882685e+09,0.0,1184,5,0,NULL);
INSERT INTO "turn" VALUES(7,'6c09e0e005dcbfa9','5754f5dbc19032cb',1,24,27,'completed','sand done',NULL,'56598a153475ea9d0c7b526e2e369d235de186e5',1.7985578842270812988e+09,1.79855788641336727137e+09,3.67557307999959448352e-01,3308,10,0,NULL);
CREATE TABLE "undo" ("id" INTEGER NOT NULL PRIMARY KEY, "run_id" TEXT NOT NULL, "request_id" INTEGER NOT NULL, "path" TEXT, "old" TEXT NOT NULL, "new" TEXT NOT NULL, "undone" INTEGER NOT NULL);
CREATE TABLE "verification" ("id" INTEGER NOT NULL PRIMARY KEY, "run_id" TEXT NOT NULL, "agent_id" TEXT NOT NULL, "turn" INTEGER NOT NULL, "reply_id" INTEGER NOT NULL, "claim" TEXT NOT NULL, "verifier_id" TEXT, "base" TEXT, "commit" TEXT, "state" TEXT NOT NULL, "files" TEXT NOT NULL, "signals" TEXT NOT NULL, "findings" TEXT NOT NULL, "note" TEXT, "at" REAL NOT NULL);
INSERT INTO "verification" VALUES(1,'3ddfa2836ce58750','46957992002f2d0f',1,14,'writer done','ef327e90ba129416','a0d07320a80c0ae4c94697382faab9c88e2b85ee','08766766444be64b018270b1e1f23df1515ab5e4','verified','[{"path":"colours.txt","added":1,"removed":0}]','[]','[]',NULL,1.79855787656985926627e+09);
INSERT INTO "verification" VALUES(2,'6c09e0e005dcbfa9','5754f5dbc19032cb',1,27,'sand done','a36f6987ad7c1748','a0d07320a80c0ae4c94697382faab9c88e2b85ee','f8b522425574f56d1d14375b520909292819310e','verified','[{"path":"sanded.txt","added":1,"removed":0}]','[]','[]',NULL,1.7985578859457585811e+09);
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
