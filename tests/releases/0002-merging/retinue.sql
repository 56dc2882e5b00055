BEGIN TRANSACTION;
CREATE TABLE "agent" ("id" TEXT NOT NULL PRIMARY KEY, "input_tokens" INTEGER NOT NULL, "output_tokens" INTEGER NOT NULL, "cached_tokens" INTEGER NOT NULL, "cost" REAL, "run_id" TEXT NOT NULL, "number" INTEGER NOT NULL, "parent_id" TEXT, "launch_id" TEXT, "depth" INTEGER NOT NULL, "name" TEXT NOT NULL, "role" TEXT NOT NULL, "tools" TEXT NOT NULL, "model" TEXT, "prompt" TEXT NOT NULL, "step_id" TEXT, "step_digest" TEXT, "status" TEXT NOT NULL, "epoch" INTEGER NOT NULL, "turn" INTEGER NOT NULL, "unmet" INTEGER NOT NULL, "urgency" INTEGER NOT NULL, "open_calls" TEXT NOT NULL, "intent" TEXT, "deaths" INTEGER NOT NULL, "running_seconds" REAL NOT NULL, "node" TEXT, "outside" TEXT, "branch" TEXT, "origin" TEXT, "incoming" TEXT, "conflicts" TEXT NOT NULL, "left_out" TEXT NOT NULL, "merging" INTEGER NOT NULL, "returns" INTEGER NOT NULL, "check_output" TEXT, "check_passed" INTEGER, "result" TEXT, "error" TEXT, "created_at" REAL NOT NULL, "started_at" REAL, "settled_at" REAL, home TEXT, ticket TEXT, merge_into TEXT, merge_place INTEGER);
INSERT INTO "agent" VALUES('2a1dc53ebed5dc72',3246,10,0,NULL,'2a1dc53ebed5dc72',0,NULL,NULL,0,'@root break it','orchestrator','["read_file","list_files","search","read_plans","read_result","read_diff","ask_user","give_up","create_plan","edit_plan","write_file","edit_file","shell","run_agents","delegate_subagent"]',NULL,'@root break it',NULL,NULL,'waiting',1,1,0,0,'[]',NULL,0,1.78008470999884593766e-01,'laptop-000000',NULL,NULL,NULL,NULL,'[]','[]',0,0,'$ echo @repair; [ -e repaired -o ! -e broken ]
@repair
[Exit code 1.]',0,NULL,NULL,1.79855331727612972264e+09,1798553318.35787,NULL,'',NULL,NULL,NULL);
INSERT INTO "agent" VALUES('600f95dfacb85d4b',0,0,0,NULL,'2a1dc53ebed5dc72',1,'2a1dc53ebed5dc72','404031dfe777f1c6',1,'Repair the check','worker','["read_file","list_files","search","read_plans","read_result","read_diff","ask_user","give_up","create_plan","edit_plan","write_file","edit_file","shell","run_agents","delegate_subagent"]',NULL,'The project''s check fails on the combined work of this run:

$ echo @repair; [ -e repaired -o ! -e broken ]
@repair
[Exit code 1.]

Find the cause and mend it; read_diff shows what the run changed. Keep what that work set out to do, and do not weaken the check or its tests. Run the check again before you report.',NULL,NULL,'pending',1,1,0,0,'[]',NULL,1,0.0,'laptop-000000',NULL,NULL,'19c7dac6fb66396b46dd0003b4a6eb0319f4ed68',NULL,'[]','[]',0,0,NULL,NULL,NULL,NULL,1.79855331924269795412e+09,1.79855331924663686756e+09,NULL,'',NULL,NULL,NULL);
INSERT INTO "agent" VALUES('6fe86343c9035c79',0,0,0,NULL,'6fe86343c9035c79',0,NULL,NULL,0,'Paint the shed','orchestrator','["read_file","list_files","search","read_plans","read_result","read_diff","ask_user","give_up","create_plan","edit_plan","write_file","edit_file","shell","run_agents","delegate_subagent"]',NULL,'Run the plan "Paint the shed".

The plan "Paint the shed" has the ID 54c17933-199b-46ce-b651-3ea5bd8a852e.',NULL,NULL,'waiting',1,1,0,0,'[]',NULL,0,5.33822349998445133678e-02,'laptop-000000',NULL,NULL,NULL,NULL,'[]','[]',0,0,'$ [ ! -e landing.txt -o -z "$LOCK" ] || { touch "$GO.awaited"; until [ -e "$GO" ]; do sleep 0.1; done; touch "$LOCK"; }
[Exit code 0.]',1,NULL,NULL,1.79855332073441505436e+09,1.79855332150564503667e+09,NULL,'',NULL,NULL,NULL);
INSERT INTO "agent" VALUES('77022cb8ae054385',3244,10,0,NULL,'6fe86343c9035c79',1,'6fe86343c9035c79','9468fc80012f7022',1,'T001 Paint it @red','worker','["read_file","list_files","search","read_plans","read_result","read_diff","ask_user","give_up","create_plan","edit_plan","write_file","edit_file","shell","run_agents","delegate_subagent"]',NULL,'Your task is step T001 of a plan:

- [ ] T001 [P] Paint it @red

Do this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 54c17933-199b-46ce-b651-3ea5bd8a852e.','T001','2b156aa4c3b3dddec81ec9db','completed',1,1,0,0,'[]',NULL,0,2.55813011000100232195e-01,'laptop-000000',NULL,NULL,NULL,NULL,'[]','[]',0,0,'$ [ ! -e landing.txt -o -z "$LOCK" ] || { touch "$GO.awaited"; until [ -e "$GO" ]; do sleep 0.1; done; touch "$LOCK"; }
[Exit code 0.]',1,'red done',NULL,1.79855332185081124305e+09,1.79855332185308384898e+09,1.79855332297437024114e+09,'',NULL,'refs/heads/retinue/paint-the-shed',60);
INSERT INTO "agent" VALUES('05291ed5af3aa13a',3244,10,0,NULL,'6fe86343c9035c79',2,'6fe86343c9035c79','9468fc80012f7022',1,'T002 Paint it @blue','worker','["read_file","list_files","search","read_plans","read_result","read_diff","ask_user","give_up","create_plan","edit_plan","write_file","edit_file","shell","run_agents","delegate_subagent"]',NULL,'Your task is step T002 of a plan:

- [ ] T002 [P] Paint it @blue

Do this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 54c17933-199b-46ce-b651-3ea5bd8a852e.','T002','3cea036af9857b2e8dde0b8e','running',2,1,0,0,'[]',NULL,0,5.72332122000261733774e-01,'laptop-000000',NULL,'retinue/paint-the-shed--05291ed5','15d83a1819c468466bf5b1f2f9e63e6f664d7159',NULL,'["colour"]','[]',0,1,NULL,NULL,NULL,NULL,1.79855332185081124305e+09,1.79855332185323333734e+09,NULL,'',NULL,'refs/heads/retinue/paint-the-shed',70);
INSERT INTO "agent" VALUES('cc4e7847e99c0f4d',3247,10,0,NULL,'6fe86343c9035c79',3,'6fe86343c9035c79','9468fc80012f7022',1,'T003 Paint it @landing','worker','["read_file","list_files","search","read_plans","read_result","read_diff","ask_user","give_up","create_plan","edit_plan","write_file","edit_file","shell","run_agents","delegate_subagent"]',NULL,'Your task is step T003 of a plan:

- [ ] T003 [P] Paint it @landing

Do this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 54c17933-199b-46ce-b651-3ea5bd8a852e.','T003','14e333bda6680a08e8f8b694','running',1,1,0,0,'[]',NULL,0,3.63690624000355455791e-01,'laptop-000000',NULL,'retinue/paint-the-shed--cc4e7847','41a098a2990b4d4d2799bf31a0f6fa9e0188062a',NULL,'[]','[]',1,0,'$ [ ! -e landing.txt -o -z "$LOCK" ] || { touch "$GO.awaited"; until [ -e "$GO" ]; do sleep 0.1; done; touch "$LOCK"; }
[Exit code 0.]',1,NULL,NULL,1.79855332185081124305e+09,1.79855332185334300994e+09,NULL,'',NULL,'refs/heads/retinue/paint-the-shed',80);
INSERT INTO "agent" VALUES('34d3067f5a555dc0',3247,10,0,NULL,'6fe86343c9035c79',4,'6fe86343c9035c79','9468fc80012f7022',1,'T004 Paint it @queued','worker','["read_file","list_files","search","read_plans","read_result","read_diff","ask_user","give_up","create_plan","edit_plan","write_file","edit_file","shell","run_agents","delegate_subagent"]',NULL,'Your task is step T004 of a plan:

- [ ] T004 [P] Paint it @queued

Do this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 54c17933-199b-46ce-b651-3ea5bd8a852e.','T004','f91ba51d921f6f15ceb71005','running',1,1,0,0,'[]',NULL,0,1.62015699000221502501e-01,'laptop-000000',NULL,'retinue/paint-the-shed--34d3067f','41a098a2990b4d4d2799bf31a0f6fa9e0188062a',NULL,'[]','[]',1,0,NULL,NULL,NULL,NULL,1.79855332185081124305e+09,1.79855332185342621804e+09,NULL,'',NULL,'refs/heads/retinue/paint-the-shed',86);
CREATE TABLE "approved_server" ("id" INTEGER NOT NULL PRIMARY KEY, "workspace" TEXT NOT NULL, "name" TEXT NOT NULL, "digest" TEXT NOT NULL);
CREATE TABLE "ask" ("id" TEXT NOT NULL PRIMARY KEY, "run_id" TEXT NOT NULL, "agent_id" TEXT NOT NULL, "call_id" TEXT, "kind" TEXT NOT NULL, "state" TEXT NOT NULL, "text" TEXT NOT NULL, "options" TEXT NOT NULL, "rights" TEXT, "prefix" TEXT, "launch_id" TEXT, "answer" TEXT, "created_at" REAL NOT NULL);
CREATE TABLE "branch" ("id" TEXT NOT NULL PRIMARY KEY, "repository" TEXT NOT NULL, "name" TEXT NOT NULL, "start" TEXT NOT NULL, "base" TEXT NOT NULL, "checked" TEXT NOT NULL, "discarded" INTEGER NOT NULL, node TEXT NOT NULL DEFAULT '', remote TEXT);
INSERT INTO "branch" VALUES('8c966382549c4d9b','{"top":"/FOLDER/shed","git_dir":"/FOLDER/shed/.git","prefix":"","checkout_git_dir":"/FOLDER/shed/.git"}','retinue/root-break-it','41a098a2990b4d4d2799bf31a0f6fa9e0188062a','41a098a2990b4d4d2799bf31a0f6fa9e0188062a','41a098a2990b4d4d2799bf31a0f6fa9e0188062a',0,'',NULL);
INSERT INTO "branch" VALUES('0bb29ce0d8344f02','{"top":"/FOLDER/shed","git_dir":"/FOLDER/shed/.git","prefix":"","checkout_git_dir":"/FOLDER/shed/.git"}','retinue/paint-the-shed','41a098a2990b4d4d2799bf31a0f6fa9e0188062a','41a098a2990b4d4d2799bf31a0f6fa9e0188062a','15d83a1819c468466bf5b1f2f9e63e6f664d7159',0,'',NULL);
CREATE TABLE "cluster" ("id" TEXT NOT NULL PRIMARY KEY, "limit" INTEGER);
CREATE TABLE "daily_usage" ("day" TEXT NOT NULL PRIMARY KEY, "input_tokens" INTEGER NOT NULL, "output_tokens" INTEGER NOT NULL, "cached_tokens" INTEGER NOT NULL, "cost" REAL);
INSERT INTO "daily_usage" VALUES('2026-12-29',16228,50,0,NULL);
CREATE TABLE "dependency" ("id" INTEGER NOT NULL PRIMARY KEY, "agent_id" TEXT NOT NULL, "prerequisite_id" TEXT NOT NULL, "met" INTEGER NOT NULL);
CREATE TABLE "engine" ("node" TEXT NOT NULL PRIMARY KEY, "life" TEXT NOT NULL, "takes_all" INTEGER NOT NULL, "limit" INTEGER NOT NULL, "command_limit" INTEGER NOT NULL, "drive" TEXT NOT NULL, "drive_connected" INTEGER, "drive_error" TEXT, "sandbox_trouble" TEXT, version TEXT NOT NULL DEFAULT '', lease_until REAL, draining INTEGER NOT NULL DEFAULT 0);
INSERT INTO "engine" VALUES('laptop-000000','5b07b070d80c2a0c',0,4,2,'sqlite:////FOLDER/home/drive.db',1,NULL,NULL,'0.1.0',NULL,0);
CREATE TABLE "equipment" ("run_id" TEXT NOT NULL PRIMARY KEY, "roles" TEXT NOT NULL, "servers" TEXT NOT NULL);
CREATE TABLE "event" ("id" INTEGER NOT NULL PRIMARY KEY, "kind" TEXT NOT NULL, "run_id" TEXT, "agent_id" TEXT, "plan_id" TEXT, "detail" TEXT, "at" REAL NOT NULL);
INSERT INTO "event" VALUES(1,'run_started','2a1dc53ebed5dc72','2a1dc53ebed5dc72',NULL,NULL,1.79855331727712178225e+09);
INSERT INTO "event" VALUES(2,'engine_changed',NULL,NULL,NULL,NULL,1.79855331830081033705e+09);
INSERT INTO "event" VALUES(3,'engine_changed',NULL,NULL,NULL,NULL,1798553318.3057);
INSERT INTO "event" VALUES(4,'run_changed','2a1dc53ebed5dc72',NULL,NULL,NULL,1.79855331832108902932e+09);
INSERT INTO "event" VALUES(5,'agent_claimed','2a1dc53ebed5dc72','2a1dc53ebed5dc72',NULL,NULL,1.79855331835799336437e+09);
INSERT INTO "event" VALUES(6,'entry_added','2a1dc53ebed5dc72','2a1dc53ebed5dc72',NULL,NULL,1.798553318359752655e+09);
INSERT INTO "event" VALUES(7,'branch_changed','2a1dc53ebed5dc72','2a1dc53ebed5dc72',NULL,NULL,1.79855331846441030508e+09);
INSERT INTO "event" VALUES(8,'branch_changed','2a1dc53ebed5dc72','2a1dc53ebed5dc72',NULL,NULL,1798553318.55476);
INSERT INTO "event" VALUES(9,'run_changed','2a1dc53ebed5dc72',NULL,NULL,NULL,1.79855331858978748321e+09);
INSERT INTO "event" VALUES(10,'entry_added','2a1dc53ebed5dc72','2a1dc53ebed5dc72',NULL,NULL,1.79855331905372714997e+09);
INSERT INTO "event" VALUES(11,'side_effect_begun','2a1dc53ebed5dc72','2a1dc53ebed5dc72',NULL,'{"call_id":"call_e12545fe37a1"}',1.79855331905518388748e+09);
INSERT INTO "event" VALUES(12,'entry_added','2a1dc53ebed5dc72','2a1dc53ebed5dc72',NULL,NULL,1.79855331906429767607e+09);
INSERT INTO "event" VALUES(13,'entry_added','2a1dc53ebed5dc72','2a1dc53ebed5dc72',NULL,NULL,1.79855331907218790057e+09);
INSERT INTO "event" VALUES(14,'branch_changed','2a1dc53ebed5dc72','2a1dc53ebed5dc72',NULL,NULL,1.79855331917825508121e+09);
INSERT INTO "event" VALUES(15,'launch_changed','2a1dc53ebed5dc72','2a1dc53ebed5dc72',NULL,NULL,1.79855331920938110354e+09);
INSERT INTO "event" VALUES(16,'launch_changed','2a1dc53ebed5dc72','2a1dc53ebed5dc72',NULL,NULL,1.79855331924118018145e+09);
INSERT INTO "event" VALUES(17,'agent_parked','2a1dc53ebed5dc72','2a1dc53ebed5dc72',NULL,'{"status":"waiting"}',1.79855331924368453027e+09);
INSERT INTO "event" VALUES(18,'agent_claimed','2a1dc53ebed5dc72','600f95dfacb85d4b',NULL,NULL,1.79855331924669098854e+09);
INSERT INTO "event" VALUES(19,'entry_added','2a1dc53ebed5dc72','600f95dfacb85d4b',NULL,NULL,1.79855331924738740924e+09);
INSERT INTO "event" VALUES(20,'branch_changed','2a1dc53ebed5dc72','600f95dfacb85d4b',NULL,NULL,1.7985533192554619312e+09);
INSERT INTO "event" VALUES(21,'plan_changed',NULL,NULL,'54c17933-199b-46ce-b651-3ea5bd8a852e',NULL,1.79855332066668462749e+09);
INSERT INTO "event" VALUES(22,'run_started','6fe86343c9035c79','6fe86343c9035c79',NULL,NULL,1798553320.73499);
INSERT INTO "event" VALUES(23,'plan_changed',NULL,NULL,'54c17933-199b-46ce-b651-3ea5bd8a852e',NULL,1.79855332073582959177e+09);
INSERT INTO "event" VALUES(24,'launch_changed','6fe86343c9035c79','6fe86343c9035c79',NULL,NULL,1.7985533207379643917e+09);
INSERT INTO "event" VALUES(25,'run_changed','6fe86343c9035c79',NULL,NULL,NULL,1.79855332074044060712e+09);
INSERT INTO "event" VALUES(26,'engine_changed','2a1dc53ebed5dc72',NULL,NULL,'{"stopped_at":-9.5367431640625e-07,"agents":["600f95dfacb85d4b"]}',1.79855332078395557405e+09);
INSERT INTO "event" VALUES(27,'agent_parked','2a1dc53ebed5dc72','600f95dfacb85d4b',NULL,'{"status":"pending"}',1.79855332145067906383e+09);
INSERT INTO "event" VALUES(28,'engine_changed',NULL,NULL,NULL,NULL,1.79855332145070338249e+09);
INSERT INTO "event" VALUES(29,'engine_changed',NULL,NULL,NULL,NULL,1.79855332145546030998e+09);
INSERT INTO "event" VALUES(30,'run_changed','6fe86343c9035c79',NULL,NULL,NULL,1.79855332148297691343e+09);
INSERT INTO "event" VALUES(31,'agent_claimed','6fe86343c9035c79','6fe86343c9035c79',NULL,NULL,1.79855332150573039061e+09);
INSERT INTO "event" VALUES(32,'entry_added','6fe86343c9035c79','6fe86343c9035c79',NULL,NULL,1.79855332150848484036e+09);
INSERT INTO "event" VALUES(33,'branch_changed','6fe86343c9035c79','6fe86343c9035c79',NULL,NULL,1.79855332158396267888e+09);
INSERT INTO "event" VALUES(34,'branch_changed','6fe86343c9035c79','6fe86343c9035c79',NULL,NULL,1.79855332173462843887e+09);
INSERT INTO "event" VALUES(35,'run_changed','6fe86343c9035c79',NULL,NULL,NULL,1.79855332179359579084e+09);
INSERT INTO "event" VALUES(36,'plan_changed',NULL,NULL,'54c17933-199b-46ce-b651-3ea5bd8a852e',NULL,1.79855332183746719357e+09);
INSERT INTO "event" VALUES(37,'publication_requested',NULL,NULL,'54c17933-199b-46ce-b651-3ea5bd8a852e',NULL,1.79855332183749556541e+09);
INSERT INTO "event" VALUES(38,'launch_changed','6fe86343c9035c79','6fe86343c9035c79',NULL,NULL,1.7985533218392221928e+09);
INSERT INTO "event" VALUES(39,'plan_changed',NULL,NULL,'54c17933-199b-46ce-b651-3ea5bd8a852e',NULL,1.79855332184642839436e+09);
INSERT INTO "event" VALUES(40,'launch_changed','6fe86343c9035c79','6fe86343c9035c79',NULL,NULL,1.79855332184800171852e+09);
INSERT INTO "event" VALUES(41,'launch_changed','6fe86343c9035c79','6fe86343c9035c79',NULL,NULL,1.79855332184945154185e+09);
INSERT INTO "event" VALUES(42,'agent_parked','6fe86343c9035c79','6fe86343c9035c79',NULL,'{"status":"waiting"}',1.79855332185145211226e+09);
INSERT INTO "event" VALUES(43,'agent_claimed','6fe86343c9035c79','77022cb8ae054385',NULL,NULL,1.79855332185312891003e+09);
INSERT INTO "event" VALUES(44,'agent_claimed','6fe86343c9035c79','05291ed5af3aa13a',NULL,NULL,1.79855332185326147079e+09);
INSERT INTO "event" VALUES(45,'agent_claimed','6fe86343c9035c79','cc4e7847e99c0f4d',NULL,NULL,1.79855332185336923601e+09);
INSERT INTO "event" VALUES(46,'agent_claimed','6fe86343c9035c79','34d3067f5a555dc0',NULL,NULL,1.7985533218534476757e+09);
INSERT INTO "event" VALUES(47,'entry_added','6fe86343c9035c79','77022cb8ae054385',NULL,NULL,1.79855332185463094715e+09);
INSERT INTO "event" VALUES(48,'entry_added','6fe86343c9035c79','05291ed5af3aa13a',NULL,NULL,1.79855332185736942291e+09);
INSERT INTO "event" VALUES(49,'entry_added','6fe86343c9035c79','cc4e7847e99c0f4d',NULL,NULL,1.79855332186020898822e+09);
INSERT INTO "event" VALUES(50,'entry_added','6fe86343c9035c79','34d3067f5a555dc0',NULL,NULL,1.79855332186285924909e+09);
INSERT INTO "event" VALUES(51,'branch_changed','6fe86343c9035c79','77022cb8ae054385',NULL,NULL,1.79855332189145326613e+09);
INSERT INTO "event" VALUES(52,'branch_changed','6fe86343c9035c79','cc4e7847e99c0f4d',NULL,NULL,1.79855332189385223387e+09);
INSERT INTO "event" VALUES(53,'branch_changed','6fe86343c9035c79','34d3067f5a555dc0',NULL,NULL,1.7985533218958742619e+09);
INSERT INTO "event" VALUES(54,'branch_changed','6fe86343c9035c79','05291ed5af3aa13a',NULL,NULL,1.79855332189907693865e+09);
INSERT INTO "event" VALUES(55,'entry_added','6fe86343c9035c79','77022cb8ae054385',NULL,NULL,1.79855332266311502458e+09);
INSERT INTO "event" VALUES(56,'side_effect_begun','6fe86343c9035c79','77022cb8ae054385',NULL,'{"call_id":"call_6a159f7ddd62"}',1.79855332266496872905e+09);
INSERT INTO "event" VALUES(57,'entry_added','6fe86343c9035c79','77022cb8ae054385',NULL,NULL,1.79855332267854356766e+09);
INSERT INTO "event" VALUES(58,'entry_added','6fe86343c9035c79','77022cb8ae054385',NULL,NULL,1.79855332268906617163e+09);
INSERT INTO "event" VALUES(59,'branch_changed','6fe86343c9035c79','77022cb8ae054385',NULL,NULL,1.79855332275661945339e+09);
INSERT INTO "event" VALUES(60,'merge_changed','6fe86343c9035c79','77022cb8ae054385',NULL,NULL,1.79855332278462409973e+09);
INSERT INTO "event" VALUES(61,'branch_changed','6fe86343c9035c79','77022cb8ae054385',NULL,NULL,1.79855332291713047032e+09);
INSERT INTO "event" VALUES(62,'branch_changed','6fe86343c9035c79','6fe86343c9035c79',NULL,NULL,1.79855332297147393221e+09);
INSERT INTO "event" VALUES(63,'branch_changed','6fe86343c9035c79','77022cb8ae054385',NULL,NULL,1.79855332297428464893e+09);
INSERT INTO "event" VALUES(64,'subagent_finished','6fe86343c9035c79','77022cb8ae054385',NULL,'{"status":"completed","turn":1}',1.79855332297473835944e+09);
INSERT INTO "event" VALUES(65,'entry_added','6fe86343c9035c79','05291ed5af3aa13a',NULL,NULL,1.79855332299370837207e+09);
INSERT INTO "event" VALUES(66,'side_effect_begun','6fe86343c9035c79','05291ed5af3aa13a',NULL,'{"call_id":"call_944a4a6d9d16"}',1.79855332299763321876e+09);
INSERT INTO "event" VALUES(67,'entry_added','6fe86343c9035c79','05291ed5af3aa13a',NULL,NULL,1.79855332301420545583e+09);
INSERT INTO "event" VALUES(68,'entry_added','6fe86343c9035c79','05291ed5af3aa13a',NULL,NULL,1.79855332302075576777e+09);
INSERT INTO "event" VALUES(69,'branch_changed','6fe86343c9035c79','05291ed5af3aa13a',NULL,NULL,1.79855332307654356954e+09);
INSERT INTO "event" VALUES(70,'merge_changed','6fe86343c9035c79','05291ed5af3aa13a',NULL,NULL,1.79855332309870958326e+09);
INSERT INTO "event" VALUES(71,'entry_added','6fe86343c9035c79','05291ed5af3aa13a',NULL,NULL,1.79855332314908409122e+09);
INSERT INTO "event" VALUES(72,'agent_parked','6fe86343c9035c79','05291ed5af3aa13a',NULL,'{"status":"pending"}',1.79855332315049982073e+09);
INSERT INTO "event" VALUES(73,'agent_claimed','6fe86343c9035c79','05291ed5af3aa13a',NULL,NULL,1.79855332315271282199e+09);
INSERT INTO "event" VALUES(74,'branch_changed','6fe86343c9035c79','05291ed5af3aa13a',NULL,NULL,1.7985533231727428436e+09);
INSERT INTO "event" VALUES(75,'entry_added','6fe86343c9035c79','cc4e7847e99c0f4d',NULL,NULL,1.79855332323426365852e+09);
INSERT INTO "event" VALUES(76,'side_effect_begun','6fe86343c9035c79','cc4e7847e99c0f4d',NULL,'{"call_id":"call_fd9807a8f0b8"}',1.79855332323506593699e+09);
INSERT INTO "event" VALUES(77,'entry_added','6fe86343c9035c79','cc4e7847e99c0f4d',NULL,NULL,1.79855332323735380177e+09);
INSERT INTO "event" VALUES(78,'entry_added','6fe86343c9035c79','cc4e7847e99c0f4d',NULL,NULL,1.79855332324150776865e+09);
INSERT INTO "event" VALUES(79,'branch_changed','6fe86343c9035c79','cc4e7847e99c0f4d',NULL,NULL,1798553323.31313);
INSERT INTO "event" VALUES(80,'merge_changed','6fe86343c9035c79','cc4e7847e99c0f4d',NULL,NULL,1.79855332334023404125e+09);
INSERT INTO "event" VALUES(81,'entry_added','6fe86343c9035c79','34d3067f5a555dc0',NULL,NULL,1.79855332344116687777e+09);
INSERT INTO "event" VALUES(82,'side_effect_begun','6fe86343c9035c79','34d3067f5a555dc0',NULL,'{"call_id":"call_379224768e99"}',1.79855332344198465344e+09);
INSERT INTO "event" VALUES(83,'entry_added','6fe86343c9035c79','34d3067f5a555dc0',NULL,NULL,1.79855332344421052935e+09);
INSERT INTO "event" VALUES(84,'entry_added','6fe86343c9035c79','34d3067f5a555dc0',NULL,NULL,1.7985533234477274418e+09);
INSERT INTO "event" VALUES(85,'branch_changed','6fe86343c9035c79','34d3067f5a555dc0',NULL,NULL,1.79855332350127148626e+09);
INSERT INTO "event" VALUES(86,'merge_changed','6fe86343c9035c79','34d3067f5a555dc0',NULL,NULL,1.79855332353322911265e+09);
INSERT INTO "event" VALUES(87,'branch_changed','6fe86343c9035c79','cc4e7847e99c0f4d',NULL,NULL,1.79855332366574597355e+09);
CREATE TABLE "history_entry" ("id" INTEGER NOT NULL PRIMARY KEY, "agent_id" TEXT NOT NULL, "kind" TEXT NOT NULL, "text" TEXT NOT NULL, "call_id" TEXT, "extra" TEXT, "at" REAL NOT NULL);
INSERT INTO "history_entry" VALUES(1,'2a1dc53ebed5dc72','prompt','@root break it',NULL,NULL,1.79855331835977578155e+09);
INSERT INTO "history_entry" VALUES(2,'2a1dc53ebed5dc72','reply','',NULL,'{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":5318,"tokens":1590},"calls":[{"id":"call_e12545fe37a1","name":"write_file","arguments":"{\"path\": \"broken\", \"content\": \"x\"}","fault":"","native":{}}]}',1.79855331905376148219e+09);
INSERT INTO "history_entry" VALUES(3,'2a1dc53ebed5dc72','result','Created broken.','call_e12545fe37a1',NULL,1.79855331906432533263e+09);
INSERT INTO "history_entry" VALUES(4,'2a1dc53ebed5dc72','reply','root done',NULL,'{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":5377,"tokens":1656}}',1.79855331907221317288e+09);
INSERT INTO "history_entry" VALUES(5,'600f95dfacb85d4b','prompt','The project''s check fails on the combined work of this run:

$ echo @repair; [ -e repaired -o ! -e broken ]
@repair
[Exit code 1.]

Find the cause and mend it; read_diff shows what the run changed. Keep what that work set out to do, and do not weaken the check or its tests. Run the check again before you report.',NULL,NULL,1.7985533192474076748e+09);
INSERT INTO "history_entry" VALUES(6,'6fe86343c9035c79','prompt','Run the plan "Paint the shed".

The plan "Paint the shed" has the ID 54c17933-199b-46ce-b651-3ea5bd8a852e.',NULL,NULL,1.79855332150850868227e+09);
INSERT INTO "history_entry" VALUES(7,'77022cb8ae054385','prompt','Your task is step T001 of a plan:

- [ ] T001 [P] Paint it @red

Do this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 54c17933-199b-46ce-b651-3ea5bd8a852e.',NULL,NULL,1.79855332185465216637e+09);
INSERT INTO "history_entry" VALUES(8,'05291ed5af3aa13a','prompt','Your task is step T002 of a plan:

- [ ] T002 [P] Paint it @blue

Do this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 54c17933-199b-46ce-b651-3ea5bd8a852e.',NULL,NULL,1.79855332185739064218e+09);
INSERT INTO "history_entry" VALUES(9,'cc4e7847e99c0f4d','prompt','Your task is step T003 of a plan:

- [ ] T003 [P] Paint it @landing

Do this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 54c17933-199b-46ce-b651-3ea5bd8a852e.',NULL,NULL,1.79855332186022901538e+09);
INSERT INTO "history_entry" VALUES(10,'34d3067f5a555dc0','prompt','Your task is step T004 of a plan:

- [ ] T004 [P] Paint it @queued

Do this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 54c17933-199b-46ce-b651-3ea5bd8a852e.',NULL,NULL,1.79855332186287975308e+09);
INSERT INTO "history_entry" VALUES(11,'77022cb8ae054385','reply','',NULL,'{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":5305,"tokens":1588},"calls":[{"id":"call_6a159f7ddd62","name":"write_file","arguments":"{\"path\": \"colour\", \"content\": \"red\\n\"}","fault":"","native":{}}]}',1.79855332266316604618e+09);
INSERT INTO "history_entry" VALUES(12,'77022cb8ae054385','result','Overwrote colour.','call_6a159f7ddd62',NULL,1.79855332267856764792e+09);
INSERT INTO "history_entry" VALUES(13,'77022cb8ae054385','reply','red done',NULL,'{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":5370,"tokens":1656}}',1.79855332268909335136e+09);
INSERT INTO "history_entry" VALUES(14,'05291ed5af3aa13a','reply','',NULL,'{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":5306,"tokens":1588},"calls":[{"id":"call_944a4a6d9d16","name":"write_file","arguments":"{\"path\": \"colour\", \"content\": \"blue\\n\"}","fault":"","native":{}}]}',1.79855332299375343324e+09);
INSERT INTO "history_entry" VALUES(15,'05291ed5af3aa13a','result','Overwrote colour.','call_944a4a6d9d16',NULL,1.79855332301509928706e+09);
INSERT INTO "history_entry" VALUES(16,'05291ed5af3aa13a','reply','Blue.',NULL,'{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":5372,"tokens":1656}}',1.79855332302078270911e+09);
INSERT INTO "history_entry" VALUES(17,'05291ed5af3aa13a','notice','Work that was merged before yours has a conflict with it in: colour. Each conflict in a text file is between markers: keep what both sides meant, and remove the markers.

Your files now hold both. Mend this, test, and give your result again.',NULL,NULL,1.79855332314910960197e+09);
INSERT INTO "history_entry" VALUES(18,'cc4e7847e99c0f4d','reply','',NULL,'{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":5309,"tokens":1589},"calls":[{"id":"call_fd9807a8f0b8","name":"write_file","arguments":"{\"path\": \"landing.txt\", \"content\": \"x\\n\"}","fault":"","native":{}}]}',1.79855332323428964615e+09);
INSERT INTO "history_entry" VALUES(19,'cc4e7847e99c0f4d','result','Created landing.txt.','call_fd9807a8f0b8',NULL,1.79855332323737525943e+09);
INSERT INTO "history_entry" VALUES(20,'cc4e7847e99c0f4d','reply','landing done',NULL,'{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":5380,"tokens":1658}}',1.7985533232415323257e+09);
INSERT INTO "history_entry" VALUES(21,'34d3067f5a555dc0','reply','',NULL,'{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":5308,"tokens":1589},"calls":[{"id":"call_379224768e99","name":"write_file","arguments":"{\"path\": \"queued.txt\", \"content\": \"x\\n\"}","fault":"","native":{}}]}',1.79855332344119477269e+09);
INSERT INTO "history_entry" VALUES(22,'34d3067f5a555dc0','result','Created queued.txt.','call_379224768e99',NULL,1.79855332344422698016e+09);
INSERT INTO "history_entry" VALUES(23,'34d3067f5a555dc0','reply','queued done',NULL,'{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":5377,"tokens":1658}}',1798553323.44775);
CREATE TABLE "launch" ("id" TEXT NOT NULL PRIMARY KEY, "run_id" TEXT NOT NULL, "parent_id" TEXT NOT NULL, "call_id" TEXT, "plan_id" TEXT, "state" TEXT NOT NULL, "requested" TEXT, "fail_fast" INTEGER NOT NULL, "reason" TEXT, "delivered" INTEGER NOT NULL, "publications" TEXT NOT NULL, "created_at" REAL NOT NULL);
INSERT INTO "launch" VALUES('404031dfe777f1c6','2a1dc53ebed5dc72','2a1dc53ebed5dc72','retinue:repair:1:1',NULL,'running',NULL,0,NULL,0,'{}',1.79855331920900917046e+09);
INSERT INTO "launch" VALUES('9468fc80012f7022','6fe86343c9035c79','6fe86343c9035c79',NULL,'54c17933-199b-46ce-b651-3ea5bd8a852e','running',NULL,0,NULL,0,'{"54c17933-199b-46ce-b651-3ea5bd8a852e":{"version":1,"outcome":"published","at":1798553321.8366742,"seconds":0.01073598861694336,"error":null}}',1.79855332073756456374e+09);
CREATE TABLE "live" ("agent_id" TEXT NOT NULL PRIMARY KEY, "text" TEXT NOT NULL, "reasoning" TEXT NOT NULL, "output" TEXT NOT NULL, "activity" TEXT NOT NULL, "until" REAL);
INSERT INTO "live" VALUES('05291ed5af3aa13a','Never ','','','',NULL);
INSERT INTO "live" VALUES('34d3067f5a555dc0','','','','Waiting to merge.',NULL);
INSERT INTO "live" VALUES('cc4e7847e99c0f4d','','','','',NULL);
CREATE TABLE "merge" ("id" INTEGER NOT NULL PRIMARY KEY, "branch_id" TEXT NOT NULL, "agent_id" TEXT NOT NULL, "ref" TEXT NOT NULL, "old" TEXT NOT NULL, "new" TEXT NOT NULL, "result" TEXT, "done" INTEGER NOT NULL);
INSERT INTO "merge" VALUES(1,'0bb29ce0d8344f02','77022cb8ae054385','refs/heads/retinue/paint-the-shed','41a098a2990b4d4d2799bf31a0f6fa9e0188062a','15d83a1819c468466bf5b1f2f9e63e6f664d7159',NULL,1);
INSERT INTO "merge" VALUES(2,'0bb29ce0d8344f02','cc4e7847e99c0f4d','refs/heads/retinue/paint-the-shed','15d83a1819c468466bf5b1f2f9e63e6f664d7159','547c85782ab0fa392720e573d5f3ce5cc5a307ef','landing done',0);
CREATE TABLE "message" ("id" INTEGER NOT NULL PRIMARY KEY, "agent_id" TEXT NOT NULL, "turn" INTEGER NOT NULL, "kind" TEXT NOT NULL, "text" TEXT NOT NULL);
CREATE TABLE "plan" ("id" TEXT NOT NULL PRIMARY KEY, "owner_id" TEXT, "workspace" TEXT, "source" TEXT, "title" TEXT NOT NULL, "version" INTEGER NOT NULL, "launch_settings" TEXT NOT NULL, "drive" TEXT, "on_drive" INTEGER NOT NULL, "error" TEXT, "publishing_since" REAL, "publish_seconds" REAL, "created_at" REAL NOT NULL, "updated_at" REAL NOT NULL, node TEXT NOT NULL DEFAULT '');
INSERT INTO "plan" VALUES('54c17933-199b-46ce-b651-3ea5bd8a852e','6fe86343c9035c79','/FOLDER/shed','/FOLDER/shed/tasks.md','Paint the shed',1,'{}','sqlite:////FOLDER/home/drive.db',1,NULL,NULL,9.0944766998291015625e-03,1.79855332066562509539e+09,1.79855332066649770735e+09,'');
CREATE TABLE "plan_version" ("id" TEXT NOT NULL PRIMARY KEY, "plan_id" TEXT NOT NULL, "number" INTEGER NOT NULL, "title" TEXT NOT NULL, "author" TEXT NOT NULL, "saved_at" REAL NOT NULL, "sent" INTEGER NOT NULL, "content" TEXT NOT NULL);
INSERT INTO "plan_version" VALUES('adae1de8-aad9-4b50-85f6-0c4317fa687c','54c17933-199b-46ce-b651-3ea5bd8a852e',1,'Paint the shed','tester',1.79855332066562509539e+09,1,'# Paint the shed

- [ ] T001 [P] Paint it @red
- [ ] T002 [P] Paint it @blue
- [ ] T003 [P] Paint it @landing
- [ ] T004 [P] Paint it @queued
');
CREATE TABLE "preparation" ("workspace" TEXT NOT NULL PRIMARY KEY, "settings" TEXT NOT NULL);
CREATE TABLE "receipt" ("writer" TEXT NOT NULL PRIMARY KEY, "number" INTEGER NOT NULL, "at" REAL NOT NULL);
CREATE TABLE "run" ("id" TEXT NOT NULL PRIMARY KEY, "input_tokens" INTEGER NOT NULL, "output_tokens" INTEGER NOT NULL, "cached_tokens" INTEGER NOT NULL, "cost" REAL, "workspace" TEXT NOT NULL, "settings" TEXT NOT NULL, "search_path" TEXT NOT NULL, "project_instructions" TEXT NOT NULL, "archived" INTEGER NOT NULL, "asks_to_launch" INTEGER NOT NULL, "grants_all" INTEGER NOT NULL, "allows_network" INTEGER NOT NULL, "allowed_prefixes" TEXT NOT NULL, "branch_id" TEXT, "prepared" INTEGER NOT NULL, "engine_life" TEXT, "pause" TEXT, "pause_reason" TEXT, "agents_created" INTEGER NOT NULL, "agents_counted" INTEGER NOT NULL, "served_at" REAL NOT NULL, "created_at" REAL NOT NULL);
INSERT INTO "run" VALUES('2a1dc53ebed5dc72',3246,10,0,NULL,'/FOLDER/shed','{"values":{"model":"compatible:scripted","base_url":"http://127.0.0.1:1/v1","context_window":null,"max_depth":3,"max_agents":200,"max_tokens":20000000,"max_cost":20.0,"agent_timeout":3600.0,"idle_timeout":300.0,"publish_timeout":30.0,"check":"echo @repair; [ -e repaired -o ! -e broken ]","check_at":"merge","setup":null,"copy":null,"sandbox":false,"remote":null},"file":{},"given":["base_url","check","model","sandbox"],"addresses":{"compatible":"http://127.0.0.1:1/v1"}}','/usr/bin:/bin','',0,0,1,0,'[]','8c966382549c4d9b',1,'4f1bcb584860b380',NULL,NULL,2,1,1.79855331924670791632e+09,1.79855331727612972264e+09);
INSERT INTO "run" VALUES('6fe86343c9035c79',12982,40,0,NULL,'/FOLDER/shed','{"values":{"model":"compatible:scripted","base_url":"http://127.0.0.1:1/v1","context_window":null,"max_depth":3,"max_agents":200,"max_tokens":20000000,"max_cost":20.0,"agent_timeout":3600.0,"idle_timeout":300.0,"publish_timeout":30.0,"check":"[ ! -e landing.txt -o -z \"$LOCK\" ] || { touch \"$GO.awaited\"; until [ -e \"$GO\" ]; do sleep 0.1; done; touch \"$LOCK\"; }","check_at":"merge","setup":null,"copy":null,"sandbox":false,"remote":null},"file":{},"given":["base_url","check","model","sandbox"],"addresses":{"compatible":"http://127.0.0.1:1/v1"}}','/usr/bin:/bin','',0,0,1,0,'[]','0bb29ce0d8344f02',1,'5b07b070d80c2a0c',NULL,NULL,5,0,1.79855332315272760388e+09,1.79855332073441505436e+09);
CREATE TABLE "schema_migration" ("id" INTEGER NOT NULL PRIMARY KEY, "name" VARCHAR(255) NOT NULL, "applied" DATETIME NOT NULL);
INSERT INTO "schema_migration" VALUES(1,'0001_first_tables','2026-12-29 14:08:37.217864');
INSERT INTO "schema_migration" VALUES(2,'0002_several_machines','2026-12-29 14:08:37.237367');
CREATE TABLE "tree" ("id" TEXT NOT NULL PRIMARY KEY, "branch_id" TEXT NOT NULL, "holder_id" TEXT, "commit" TEXT, "copied" INTEGER NOT NULL, "setup_digest" TEXT, "freed_at" REAL NOT NULL, node TEXT NOT NULL DEFAULT '', saved_at REAL NOT NULL DEFAULT 0);
INSERT INTO "tree" VALUES('5b0b53a26a46574d','8c966382549c4d9b','2a1dc53ebed5dc72','19c7dac6fb66396b46dd0003b4a6eb0319f4ed68',0,NULL,0.0,'',1.79855331920566248894e+09);
INSERT INTO "tree" VALUES('e9d8cda6a20ab7ec','8c966382549c4d9b','600f95dfacb85d4b','19c7dac6fb66396b46dd0003b4a6eb0319f4ed68',0,NULL,0.0,'',1.79855331928890490537e+09);
INSERT INTO "tree" VALUES('ff58c1e418c57358','0bb29ce0d8344f02',NULL,NULL,0,NULL,1.79855332291770958898e+09,'',1.79855332200458312031e+09);
INSERT INTO "tree" VALUES('3e235343ce9f0b23','0bb29ce0d8344f02','05291ed5af3aa13a','df75d6a15869ef72f5a872243d90f1ef88553bf7',0,NULL,1798553323.09417,'',1.79855332320593976971e+09);
INSERT INTO "tree" VALUES('cb2d78be92283b8e','0bb29ce0d8344f02',NULL,NULL,0,NULL,1.79855332366629719733e+09,'',1.79855332207505273821e+09);
INSERT INTO "tree" VALUES('ade61a735701c57d','0bb29ce0d8344f02',NULL,'8694b8e4062ef4e83d00213d3e2e88ffe5916faf',0,NULL,1.79855332353194332121e+09,'',1.79855332208386898044e+09);
CREATE UNIQUE INDEX "schema_migration_name" ON "schema_migration" ("name");
CREATE INDEX "agent_parent_id" ON "agent" ("parent_id");
CREATE INDEX "agent_run_id_status_unmet_urgency_number" ON "agent" ("run_id", "status", "unmet", "urgency", "number");
CREATE INDEX "agent_status_depth_run_id" ON "agent" ("status", "depth", "run_id");
CREATE INDEX "agent_launch_id_status" ON "agent" ("launch_id", "status");
CREATE UNIQUE INDEX "approved_server_workspace_name" ON "approved_server" ("workspace", "name");
CREATE INDEX "ask_state" ON "ask" ("state");
CREATE UNIQUE INDEX "ask_agent_id_call_id" ON "ask" ("agent_id", "call_id");
CREATE INDEX "dependency_agent_id" ON "dependency" ("agent_id");
CREATE INDEX "dependency_prerequisite_id" ON "dependency" ("prerequisite_id");
CREATE INDEX "event_run_id" ON "event" ("run_id");
CREATE INDEX "history_entry_agent_id_id" ON "history_entry" ("agent_id", "id");
CREATE UNIQUE INDEX "history_entry_agent_id_call_id" ON "history_entry" ("agent_id", "call_id");
CREATE INDEX "launch_run_id" ON "launch" ("run_id");
CREATE INDEX "launch_plan_id" ON "launch" ("plan_id");
CREATE UNIQUE INDEX "launch_parent_id_call_id" ON "launch" ("parent_id", "call_id");
CREATE INDEX "merge_branch_id" ON "merge" ("branch_id");
CREATE INDEX "merge_agent_id" ON "merge" ("agent_id");
CREATE INDEX "merge_done" ON "merge" ("done");
CREATE INDEX "message_agent_id" ON "message" ("agent_id");
CREATE INDEX "plan_owner_id" ON "plan" ("owner_id");
CREATE UNIQUE INDEX "plan_version_plan_id_number" ON "plan_version" ("plan_id", "number");
CREATE INDEX "run_branch_id" ON "run" ("branch_id");
CREATE INDEX "run_engine_life" ON "run" ("engine_life");
CREATE INDEX "tree_branch_id" ON "tree" ("branch_id");
CREATE INDEX "tree_holder_id" ON "tree" ("holder_id");
CREATE UNIQUE INDEX plan_node_workspace_source ON plan (node, workspace, source);
COMMIT;
