BEGIN TRANSACTION;
CREATE TABLE "agent" ("id" TEXT NOT NULL PRIMARY KEY, "input_tokens" INTEGER NOT NULL, "output_tokens" INTEGER NOT NULL, "cached_tokens" INTEGER NOT NULL, "cost" REAL, "run_id" TEXT NOT NULL, "number" INTEGER NOT NULL, "parent_id" TEXT, "launch_id" TEXT, "depth" INTEGER NOT NULL, "name" TEXT NOT NULL, "role" TEXT NOT NULL, "tools" TEXT NOT NULL, "model" TEXT, "prompt" TEXT NOT NULL, "step_id" TEXT, "step_digest" TEXT, "status" TEXT NOT NULL, "epoch" INTEGER NOT NULL, "turn" INTEGER NOT NULL, "unmet" INTEGER NOT NULL, "urgency" INTEGER NOT NULL, "open_calls" TEXT NOT NULL, "intent" TEXT, "deaths" INTEGER NOT NULL, "running_seconds" REAL NOT NULL, "node" TEXT, "outside" TEXT, "branch" TEXT, "origin" TEXT, "incoming" TEXT, "conflicts" TEXT NOT NULL, "left_out" TEXT NOT NULL, "merging" INTEGER NOT NULL, "returns" INTEGER NOT NULL, "check_output" TEXT, "check_passed" INTEGER, "result" TEXT, "error" TEXT, "created_at" REAL NOT NULL, "started_at" REAL, "settled_at" REAL);
INSERT INTO "agent" VALUES('500a8ff10803cfab',6936,20,0,NULL,'500a8ff10803cfab',0,NULL,NULL,0,'@root choose a colour','orchestrator','["read_file","list_files","search","read_plans","read_result","read_diff","ask_user","give_up","create_plan","edit_plan","write_file","edit_file","shell","run_agents","delegate_subagent"]',NULL,'@root choose a colour',NULL,NULL,'completed',2,1,0,0,'[]',NULL,0,1.89601097999968715157e-01,'laptop-000000',NULL,NULL,NULL,NULL,'[]','[]',0,0,NULL,NULL,'Chosen.',NULL,1798287754.73353,1.79828775569305443762e+09,1.79828775669143652916e+09);
INSERT INTO "agent" VALUES('e0a0595b35ec7535',1609,10,0,NULL,'500a8ff10803cfab',1,'500a8ff10803cfab','66585c8e7ae9b86b',1,'reader','explorer','["read_file","list_files","search","read_plans","read_result","read_diff","ask_user","give_up"]',NULL,'@reader abbffbce-8513-486e-a694-8a41ebdab1a7',NULL,NULL,'completed',1,1,0,0,'[]',NULL,0,0.0,'laptop-000000',NULL,NULL,NULL,NULL,'[]','[]',0,0,NULL,NULL,'reader done',NULL,1.7982877563207662105e+09,1.79828775632350945472e+09,1.79828775636486721039e+09);
INSERT INTO "agent" VALUES('e0bbb6fb660fd0f0',3121,10,0,NULL,'500a8ff10803cfab',2,'500a8ff10803cfab','66585c8e7ae9b86b',1,'writer','worker','["read_file","list_files","search","read_plans","read_result","read_diff","ask_user","give_up","create_plan","edit_plan","write_file","edit_file","shell","run_agents","delegate_subagent"]',NULL,'@writer',NULL,NULL,'completed',1,1,0,-1,'[]',NULL,0,0.0,'laptop-000000',NULL,NULL,NULL,NULL,'[]','[]',0,0,NULL,NULL,'writer done',NULL,1.7982877563207662105e+09,1.79828775632334375384e+09,1.79828775652230286605e+09);
INSERT INTO "agent" VALUES('927d224048112a8a',1552,5,0,NULL,'500a8ff10803cfab',3,'500a8ff10803cfab','66585c8e7ae9b86b',1,'quitter','worker','["read_file","list_files","search","read_plans","read_result","read_diff","ask_user","give_up","create_plan","edit_plan","write_file","edit_file","shell","run_agents","delegate_subagent"]',NULL,'@quitter',NULL,NULL,'failed',1,1,0,0,'[]',NULL,0,0.0,'laptop-000000',NULL,NULL,'da60d284709f07729146c4098e85e55a6d231739',NULL,'[]','[]',0,0,NULL,NULL,NULL,'There is no ladder.',1.7982877563207662105e+09,1.79828775652601504332e+09,1.7982877565685386657e+09);
INSERT INTO "agent" VALUES('6ab1092d64fb6d5c',0,0,0,NULL,'6ab1092d64fb6d5c',0,NULL,NULL,0,'Paint the shed','orchestrator','["read_file","list_files","search","read_plans","read_result","read_diff","ask_user","give_up","create_plan","edit_plan","write_file","edit_file","shell","run_agents","delegate_subagent"]',NULL,'Run the plan "Paint the shed".

The plan "Paint the shed" has the ID 4b21fb47-b919-40df-a8e9-9d693c5c0736.',NULL,NULL,'waiting',1,1,0,0,'[]',NULL,0,0.0,'laptop-000000',NULL,NULL,NULL,NULL,'[]','[]',0,0,NULL,NULL,NULL,NULL,1.79828775764661550522e+09,1.79828775870870184901e+09,NULL);
INSERT INTO "agent" VALUES('4fe5a72c7a0ed672',3244,10,0,NULL,'6ab1092d64fb6d5c',1,'6ab1092d64fb6d5c','c036c3bfa014a7e9',1,'T001 Sand it @sand','worker','["read_file","list_files","search","read_plans","read_result","read_diff","ask_user","give_up","create_plan","edit_plan","write_file","edit_file","shell","run_agents","delegate_subagent"]',NULL,'Your task is step T001 of a plan:

- [ ] T001 Sand it @sand

Do this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 4b21fb47-b919-40df-a8e9-9d693c5c0736.','T001','e50bfcf7cc9de99ac7efe89d','completed',1,1,0,-2,'[]',NULL,0,0.0,'laptop-000000',NULL,NULL,NULL,NULL,'[]','[]',0,0,NULL,NULL,'sand done',NULL,1.79828775891547799114e+09,1.79828775891940784454e+09,1.79828775958132267001e+09);
INSERT INTO "agent" VALUES('bcb9ae41c247491f',1619,5,0,NULL,'6ab1092d64fb6d5c',2,'6ab1092d64fb6d5c','c036c3bfa014a7e9',1,'T002 Paint the door @door','worker','["read_file","list_files","search","read_plans","read_result","read_diff","ask_user","give_up","create_plan","edit_plan","write_file","edit_file","shell","run_agents","delegate_subagent"]',NULL,'Your task is step T002 of a plan:

- [ ] T002 [P] Paint the door @door

Do this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 4b21fb47-b919-40df-a8e9-9d693c5c0736.','T002','57555c2a5829ec13328a08da','running',1,1,0,-1,'["call_f1bf4c098a99"]','call_f1bf4c098a99',0,0.0,'laptop-000000',NULL,NULL,'843ef32e66a67ed22d1b4e22cd4cdd6b2d908cdc',NULL,'[]','[]',0,0,NULL,NULL,NULL,NULL,1.79828775891547799114e+09,1.79828775958786940582e+09,NULL);
INSERT INTO "agent" VALUES('afeccaf7e8bdba51',1623,5,0,NULL,'6ab1092d64fb6d5c',3,'6ab1092d64fb6d5c','c036c3bfa014a7e9',1,'T003 Paint the walls, façade first @walls','worker','["read_file","list_files","search","read_plans","read_result","read_diff","ask_user","give_up","create_plan","edit_plan","write_file","edit_file","shell","run_agents","delegate_subagent"]',NULL,'Your task is step T003 of a plan:

- [ ] T003 [P] Paint the walls, façade first @walls

Do this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 4b21fb47-b919-40df-a8e9-9d693c5c0736.','T003','ad7f0be652f730e30c72fac5','running',1,1,0,-1,'[]',NULL,0,0.0,'laptop-000000',NULL,NULL,'843ef32e66a67ed22d1b4e22cd4cdd6b2d908cdc',NULL,'[]','[]',0,0,NULL,NULL,NULL,NULL,1.79828775891547799114e+09,1.79828775958813524239e+09,NULL);
INSERT INTO "agent" VALUES('e8cb126b424c7e0b',0,0,0,NULL,'6ab1092d64fb6d5c',4,'6ab1092d64fb6d5c','c036c3bfa014a7e9',1,'T004 Look it over @look','worker','["read_file","list_files","search","read_plans","read_result","read_diff","ask_user","give_up","create_plan","edit_plan","write_file","edit_file","shell","run_agents","delegate_subagent"]',NULL,'Your task is step T004 of a plan:

- [ ] T004 Look it over @look

Do this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 4b21fb47-b919-40df-a8e9-9d693c5c0736.','T004','c793d1fc39cb8fbceeee5a37','pending',0,1,2,0,'[]',NULL,0,0.0,NULL,NULL,NULL,NULL,NULL,'[]','[]',0,0,NULL,NULL,NULL,NULL,1.79828775891547799114e+09,NULL,NULL);
CREATE TABLE "approved_server" ("id" INTEGER NOT NULL PRIMARY KEY, "workspace" TEXT NOT NULL, "name" TEXT NOT NULL, "digest" TEXT NOT NULL);
CREATE TABLE "ask" ("id" TEXT NOT NULL PRIMARY KEY, "run_id" TEXT NOT NULL, "agent_id" TEXT NOT NULL, "call_id" TEXT, "kind" TEXT NOT NULL, "state" TEXT NOT NULL, "text" TEXT NOT NULL, "options" TEXT NOT NULL, "rights" TEXT, "prefix" TEXT, "launch_id" TEXT, "answer" TEXT, "created_at" REAL NOT NULL);
CREATE TABLE "branch" ("id" TEXT NOT NULL PRIMARY KEY, "repository" TEXT NOT NULL, "name" TEXT NOT NULL, "start" TEXT NOT NULL, "base" TEXT NOT NULL, "checked" TEXT NOT NULL, "discarded" INTEGER NOT NULL);
INSERT INTO "branch" VALUES('fbf78e0698b816e8','{"top":"/FOLDER/shed","git_dir":"/FOLDER/shed/.git","prefix":"","checkout_git_dir":"/FOLDER/shed/.git"}','retinue/root-choose-a-colour','4060dbaca2c1aedbc5d82485e5e2cd46e81f914c','4060dbaca2c1aedbc5d82485e5e2cd46e81f914c','4060dbaca2c1aedbc5d82485e5e2cd46e81f914c',0);
INSERT INTO "branch" VALUES('526b2eec15f1d094','{"top":"/FOLDER/shed","git_dir":"/FOLDER/shed/.git","prefix":"","checkout_git_dir":"/FOLDER/shed/.git"}','retinue/paint-the-shed','4060dbaca2c1aedbc5d82485e5e2cd46e81f914c','4060dbaca2c1aedbc5d82485e5e2cd46e81f914c','4060dbaca2c1aedbc5d82485e5e2cd46e81f914c',0);
CREATE TABLE "daily_usage" ("day" TEXT NOT NULL PRIMARY KEY, "input_tokens" INTEGER NOT NULL, "output_tokens" INTEGER NOT NULL, "cached_tokens" INTEGER NOT NULL, "cost" REAL);
INSERT INTO "daily_usage" VALUES('2026-12-26',19704,65,0,NULL);
CREATE TABLE "dependency" ("id" INTEGER NOT NULL PRIMARY KEY, "agent_id" TEXT NOT NULL, "prerequisite_id" TEXT NOT NULL, "met" INTEGER NOT NULL);
INSERT INTO "dependency" VALUES(1,'927d224048112a8a','e0bbb6fb660fd0f0',1);
INSERT INTO "dependency" VALUES(2,'bcb9ae41c247491f','4fe5a72c7a0ed672',1);
INSERT INTO "dependency" VALUES(3,'afeccaf7e8bdba51','4fe5a72c7a0ed672',1);
INSERT INTO "dependency" VALUES(4,'e8cb126b424c7e0b','bcb9ae41c247491f',0);
INSERT INTO "dependency" VALUES(5,'e8cb126b424c7e0b','afeccaf7e8bdba51',0);
CREATE TABLE "engine" ("node" TEXT NOT NULL PRIMARY KEY, "life" TEXT NOT NULL, "takes_all" INTEGER NOT NULL, "limit" INTEGER NOT NULL, "command_limit" INTEGER NOT NULL, "drive" TEXT NOT NULL, "drive_connected" INTEGER, "drive_error" TEXT, "sandbox_trouble" TEXT);
INSERT INTO "engine" VALUES('laptop-000000','8429c08e94e7d4a5',0,4,2,'sqlite:////FOLDER/home/drive.db',1,NULL,NULL);
CREATE TABLE "equipment" ("run_id" TEXT NOT NULL PRIMARY KEY, "roles" TEXT NOT NULL, "servers" TEXT NOT NULL);
CREATE TABLE "event" ("id" INTEGER NOT NULL PRIMARY KEY, "kind" TEXT NOT NULL, "run_id" TEXT, "agent_id" TEXT, "plan_id" TEXT, "detail" TEXT, "at" REAL NOT NULL);
INSERT INTO "event" VALUES(1,'run_started','500a8ff10803cfab','500a8ff10803cfab',NULL,NULL,1.79828775473450422285e+09);
INSERT INTO "event" VALUES(2,'engine_changed',NULL,NULL,NULL,NULL,1.79828775562975335115e+09);
INSERT INTO "event" VALUES(3,'engine_changed',NULL,NULL,NULL,NULL,1.79828775564359688758e+09);
INSERT INTO "event" VALUES(4,'run_changed','500a8ff10803cfab',NULL,NULL,NULL,1.79828775565829110144e+09);
INSERT INTO "event" VALUES(5,'agent_claimed','500a8ff10803cfab','500a8ff10803cfab',NULL,NULL,1.79828775569328665738e+09);
INSERT INTO "event" VALUES(6,'entry_added','500a8ff10803cfab','500a8ff10803cfab',NULL,NULL,1.79828775569555401802e+09);
INSERT INTO "event" VALUES(7,'branch_changed','500a8ff10803cfab','500a8ff10803cfab',NULL,NULL,1.79828775575358033181e+09);
INSERT INTO "event" VALUES(8,'run_changed','500a8ff10803cfab',NULL,NULL,NULL,1.79828775581858420372e+09);
INSERT INTO "event" VALUES(9,'entry_added','500a8ff10803cfab','500a8ff10803cfab',NULL,NULL,1.79828775620728564255e+09);
INSERT INTO "event" VALUES(10,'plan_changed',NULL,NULL,'abbffbce-8513-486e-a694-8a41ebdab1a7',NULL,1.79828775621020770067e+09);
INSERT INTO "event" VALUES(11,'entry_added','500a8ff10803cfab','500a8ff10803cfab',NULL,NULL,1.79828775621042084688e+09);
INSERT INTO "event" VALUES(12,'entry_added','500a8ff10803cfab','500a8ff10803cfab',NULL,NULL,1.79828775621906709674e+09);
INSERT INTO "event" VALUES(13,'plan_changed',NULL,NULL,'abbffbce-8513-486e-a694-8a41ebdab1a7',NULL,1.79828775626112818712e+09);
INSERT INTO "event" VALUES(14,'entry_added','500a8ff10803cfab','500a8ff10803cfab',NULL,NULL,1.79828775626133108137e+09);
INSERT INTO "event" VALUES(15,'entry_added','500a8ff10803cfab','500a8ff10803cfab',NULL,NULL,1.79828775627014636993e+09);
INSERT INTO "event" VALUES(16,'launch_changed','500a8ff10803cfab','500a8ff10803cfab',NULL,NULL,1.79828775627280354498e+09);
INSERT INTO "event" VALUES(17,'plan_changed',NULL,NULL,'abbffbce-8513-486e-a694-8a41ebdab1a7',NULL,1.79828775630491089821e+09);
INSERT INTO "event" VALUES(18,'publication_requested',NULL,NULL,'abbffbce-8513-486e-a694-8a41ebdab1a7',NULL,1.79828775630494093898e+09);
INSERT INTO "event" VALUES(19,'launch_changed','500a8ff10803cfab','500a8ff10803cfab',NULL,NULL,1.79828775630647492403e+09);
INSERT INTO "event" VALUES(20,'plan_changed',NULL,NULL,'abbffbce-8513-486e-a694-8a41ebdab1a7',NULL,1.79828775631520509717e+09);
INSERT INTO "event" VALUES(21,'launch_changed','500a8ff10803cfab','500a8ff10803cfab',NULL,NULL,1.7982877563168067932e+09);
INSERT INTO "event" VALUES(22,'launch_changed','500a8ff10803cfab','500a8ff10803cfab',NULL,NULL,1.79828775631928730006e+09);
INSERT INTO "event" VALUES(23,'agent_parked','500a8ff10803cfab','500a8ff10803cfab',NULL,'{"status":"waiting"}',1.79828775632168316842e+09);
INSERT INTO "event" VALUES(24,'agent_claimed','500a8ff10803cfab','e0bbb6fb660fd0f0',NULL,NULL,1.79828775632338833806e+09);
INSERT INTO "event" VALUES(25,'agent_claimed','500a8ff10803cfab','e0a0595b35ec7535',NULL,NULL,1.79828775632353878022e+09);
INSERT INTO "event" VALUES(26,'entry_added','500a8ff10803cfab','e0bbb6fb660fd0f0',NULL,NULL,1.798287756330896616e+09);
INSERT INTO "event" VALUES(27,'entry_added','500a8ff10803cfab','e0a0595b35ec7535',NULL,NULL,1.7982877563348586559e+09);
INSERT INTO "event" VALUES(28,'branch_changed','500a8ff10803cfab','e0bbb6fb660fd0f0',NULL,NULL,1.79828775634186744693e+09);
INSERT INTO "event" VALUES(29,'entry_added','500a8ff10803cfab','e0a0595b35ec7535',NULL,NULL,1.79828775635449647908e+09);
INSERT INTO "event" VALUES(30,'entry_added','500a8ff10803cfab','e0a0595b35ec7535',NULL,NULL,1.79828775635802245135e+09);
INSERT INTO "event" VALUES(31,'entry_added','500a8ff10803cfab','e0a0595b35ec7535',NULL,NULL,1.79828775636342644696e+09);
INSERT INTO "event" VALUES(32,'subagent_finished','500a8ff10803cfab','e0a0595b35ec7535',NULL,'{"status":"completed","turn":1}',1.7982877563656084537e+09);
INSERT INTO "event" VALUES(33,'entry_added','500a8ff10803cfab','e0bbb6fb660fd0f0',NULL,NULL,1.79828775639524126054e+09);
INSERT INTO "event" VALUES(34,'side_effect_begun','500a8ff10803cfab','e0bbb6fb660fd0f0',NULL,'{"call_id":"call_c663e81241ed"}',1.79828775639650058747e+09);
INSERT INTO "event" VALUES(35,'entry_added','500a8ff10803cfab','e0bbb6fb660fd0f0',NULL,NULL,1.79828775640092730515e+09);
INSERT INTO "event" VALUES(36,'entry_added','500a8ff10803cfab','e0bbb6fb660fd0f0',NULL,NULL,1.79828775640704941751e+09);
INSERT INTO "event" VALUES(37,'branch_changed','500a8ff10803cfab','e0bbb6fb660fd0f0',NULL,NULL,1.79828775645117616656e+09);
INSERT INTO "event" VALUES(38,'merge_changed','500a8ff10803cfab','e0bbb6fb660fd0f0',NULL,NULL,1.7982877564687206745e+09);
INSERT INTO "event" VALUES(39,'branch_changed','500a8ff10803cfab','e0bbb6fb660fd0f0',NULL,NULL,1.79828775652226114266e+09);
INSERT INTO "event" VALUES(40,'subagent_finished','500a8ff10803cfab','e0bbb6fb660fd0f0',NULL,'{"status":"completed","turn":1}',1.79828775652243018148e+09);
INSERT INTO "event" VALUES(41,'agent_claimed','500a8ff10803cfab','927d224048112a8a',NULL,NULL,1.79828775652606129642e+09);
INSERT INTO "event" VALUES(42,'entry_added','500a8ff10803cfab','927d224048112a8a',NULL,NULL,1.79828775652753114697e+09);
INSERT INTO "event" VALUES(43,'branch_changed','500a8ff10803cfab','927d224048112a8a',NULL,NULL,1.79828775653457307811e+09);
INSERT INTO "event" VALUES(44,'entry_added','500a8ff10803cfab','927d224048112a8a',NULL,NULL,1.79828775656609916684e+09);
INSERT INTO "event" VALUES(45,'entry_added','500a8ff10803cfab','927d224048112a8a',NULL,NULL,1.79828775656674504273e+09);
INSERT INTO "event" VALUES(46,'subagent_finished','500a8ff10803cfab','927d224048112a8a',NULL,'{"status":"failed","turn":1}',1.79828775656924819952e+09);
INSERT INTO "event" VALUES(47,'agent_queued','500a8ff10803cfab','500a8ff10803cfab',NULL,NULL,1.79828775657070779802e+09);
INSERT INTO "event" VALUES(48,'agent_claimed','500a8ff10803cfab','500a8ff10803cfab',NULL,NULL,1.7982877565725102425e+09);
INSERT INTO "event" VALUES(49,'launch_changed','500a8ff10803cfab','500a8ff10803cfab',NULL,NULL,1.79828775665251636506e+09);
INSERT INTO "event" VALUES(50,'entry_added','500a8ff10803cfab','500a8ff10803cfab',NULL,NULL,1.79828775665411663055e+09);
INSERT INTO "event" VALUES(51,'entry_added','500a8ff10803cfab','500a8ff10803cfab',NULL,NULL,1.79828775665946698192e+09);
INSERT INTO "event" VALUES(52,'subagent_finished','500a8ff10803cfab','500a8ff10803cfab',NULL,'{"status":"completed","turn":1}',1.79828775669157528869e+09);
INSERT INTO "event" VALUES(53,'plan_changed',NULL,NULL,'4b21fb47-b919-40df-a8e9-9d693c5c0736',NULL,1.79828775761278057102e+09);
INSERT INTO "event" VALUES(54,'run_started','6ab1092d64fb6d5c','6ab1092d64fb6d5c',NULL,NULL,1.79828775764763045311e+09);
INSERT INTO "event" VALUES(55,'plan_changed',NULL,NULL,'4b21fb47-b919-40df-a8e9-9d693c5c0736',NULL,1.79828775764907765385e+09);
INSERT INTO "event" VALUES(56,'launch_changed','6ab1092d64fb6d5c','6ab1092d64fb6d5c',NULL,NULL,1.79828775765325784685e+09);
INSERT INTO "event" VALUES(57,'run_changed','6ab1092d64fb6d5c',NULL,NULL,NULL,1.79828775765642166132e+09);
INSERT INTO "event" VALUES(58,'engine_changed',NULL,NULL,NULL,NULL,1.79828775865362310406e+09);
INSERT INTO "event" VALUES(59,'engine_changed',NULL,NULL,NULL,NULL,1.7982877586657383442e+09);
INSERT INTO "event" VALUES(60,'run_changed','6ab1092d64fb6d5c',NULL,NULL,NULL,1.79828775870513534549e+09);
INSERT INTO "event" VALUES(61,'agent_claimed','6ab1092d64fb6d5c','6ab1092d64fb6d5c',NULL,NULL,1.79828775870884227747e+09);
INSERT INTO "event" VALUES(62,'entry_added','6ab1092d64fb6d5c','6ab1092d64fb6d5c',NULL,NULL,1.79828775871111893659e+09);
INSERT INTO "event" VALUES(63,'branch_changed','6ab1092d64fb6d5c','6ab1092d64fb6d5c',NULL,NULL,1.79828775877260613443e+09);
INSERT INTO "event" VALUES(64,'run_changed','6ab1092d64fb6d5c',NULL,NULL,NULL,1.79828775885807847978e+09);
INSERT INTO "event" VALUES(65,'plan_changed',NULL,NULL,'4b21fb47-b919-40df-a8e9-9d693c5c0736',NULL,1.79828775889684224125e+09);
INSERT INTO "event" VALUES(66,'publication_requested',NULL,NULL,'4b21fb47-b919-40df-a8e9-9d693c5c0736',NULL,1.79828775889687371251e+09);
INSERT INTO "event" VALUES(67,'launch_changed','6ab1092d64fb6d5c','6ab1092d64fb6d5c',NULL,NULL,1.79828775889826893803e+09);
INSERT INTO "event" VALUES(68,'plan_changed',NULL,NULL,'4b21fb47-b919-40df-a8e9-9d693c5c0736',NULL,1.79828775890852403645e+09);
INSERT INTO "event" VALUES(69,'launch_changed','6ab1092d64fb6d5c','6ab1092d64fb6d5c',NULL,NULL,1.79828775891079735752e+09);
INSERT INTO "event" VALUES(70,'launch_changed','6ab1092d64fb6d5c','6ab1092d64fb6d5c',NULL,NULL,1.79828775891289091115e+09);
INSERT INTO "event" VALUES(71,'agent_parked','6ab1092d64fb6d5c','6ab1092d64fb6d5c',NULL,'{"status":"waiting"}',1.79828775891661095612e+09);
INSERT INTO "event" VALUES(72,'agent_claimed','6ab1092d64fb6d5c','4fe5a72c7a0ed672',NULL,NULL,1.79828775891947293284e+09);
INSERT INTO "event" VALUES(73,'entry_added','6ab1092d64fb6d5c','4fe5a72c7a0ed672',NULL,NULL,1.79828775892052412032e+09);
INSERT INTO "event" VALUES(74,'branch_changed','6ab1092d64fb6d5c','4fe5a72c7a0ed672',NULL,NULL,1.79828775893299198148e+09);
INSERT INTO "event" VALUES(75,'entry_added','6ab1092d64fb6d5c','4fe5a72c7a0ed672',NULL,NULL,1.79828775942581820489e+09);
INSERT INTO "event" VALUES(76,'side_effect_begun','6ab1092d64fb6d5c','4fe5a72c7a0ed672',NULL,'{"call_id":"call_12002426f51a"}',1.79828775942738962171e+09);
INSERT INTO "event" VALUES(77,'entry_added','6ab1092d64fb6d5c','4fe5a72c7a0ed672',NULL,NULL,1.79828775943256139761e+09);
INSERT INTO "event" VALUES(78,'entry_added','6ab1092d64fb6d5c','4fe5a72c7a0ed672',NULL,NULL,1.79828775943893814093e+09);
INSERT INTO "event" VALUES(79,'branch_changed','6ab1092d64fb6d5c','4fe5a72c7a0ed672',NULL,NULL,1.79828775949550294876e+09);
INSERT INTO "event" VALUES(80,'merge_changed','6ab1092d64fb6d5c','4fe5a72c7a0ed672',NULL,NULL,1.79828775951752758022e+09);
INSERT INTO "event" VALUES(81,'branch_changed','6ab1092d64fb6d5c','4fe5a72c7a0ed672',NULL,NULL,1.79828775958124279974e+09);
INSERT INTO "event" VALUES(82,'subagent_finished','6ab1092d64fb6d5c','4fe5a72c7a0ed672',NULL,'{"status":"completed","turn":1}',1.79828775958178663251e+09);
INSERT INTO "event" VALUES(83,'agent_claimed','6ab1092d64fb6d5c','bcb9ae41c247491f',NULL,NULL,1.79828775958795762058e+09);
INSERT INTO "event" VALUES(84,'agent_claimed','6ab1092d64fb6d5c','afeccaf7e8bdba51',NULL,NULL,1.79828775958819293973e+09);
INSERT INTO "event" VALUES(85,'entry_added','6ab1092d64fb6d5c','bcb9ae41c247491f',NULL,NULL,1.79828775958992362025e+09);
INSERT INTO "event" VALUES(86,'entry_added','6ab1092d64fb6d5c','afeccaf7e8bdba51',NULL,NULL,1.79828775959535694124e+09);
INSERT INTO "event" VALUES(87,'branch_changed','6ab1092d64fb6d5c','bcb9ae41c247491f',NULL,NULL,1.79828775960707473759e+09);
INSERT INTO "event" VALUES(88,'branch_changed','6ab1092d64fb6d5c','afeccaf7e8bdba51',NULL,NULL,1.79828775960903406144e+09);
INSERT INTO "event" VALUES(89,'entry_added','6ab1092d64fb6d5c','bcb9ae41c247491f',NULL,NULL,1.79828775966454553611e+09);
INSERT INTO "event" VALUES(90,'side_effect_begun','6ab1092d64fb6d5c','bcb9ae41c247491f',NULL,'{"call_id":"call_f1bf4c098a99"}',1.79828775966862344738e+09);
INSERT INTO "event" VALUES(91,'entry_added','6ab1092d64fb6d5c','afeccaf7e8bdba51',NULL,NULL,1.79828775967943501473e+09);
INSERT INTO "event" VALUES(92,'entry_added','6ab1092d64fb6d5c','afeccaf7e8bdba51',NULL,NULL,1.79828775968218088155e+09);
CREATE TABLE "history_entry" ("id" INTEGER NOT NULL PRIMARY KEY, "agent_id" TEXT NOT NULL, "kind" TEXT NOT NULL, "text" TEXT NOT NULL, "call_id" TEXT, "extra" TEXT, "at" REAL NOT NULL);
INSERT INTO "history_entry" VALUES(1,'500a8ff10803cfab','prompt','@root choose a colour',NULL,NULL,1.79828775569559526446e+09);
INSERT INTO "history_entry" VALUES(2,'500a8ff10803cfab','reply','',NULL,'{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":5325,"tokens":1592},"calls":[{"id":"call_4d7217be0e16","name":"create_plan","arguments":"{\"title\": \"Colours\", \"content\": \"The door is grey.\"}","fault":"","native":{}}]}',1798287756.20734);
INSERT INTO "history_entry" VALUES(3,'500a8ff10803cfab','result','Created the plan with the ID abbffbce-8513-486e-a694-8a41ebdab1a7.','call_4d7217be0e16',NULL,1.79828775621044039722e+09);
INSERT INTO "history_entry" VALUES(4,'500a8ff10803cfab','reply','',NULL,'{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":5454,"tokens":1675},"calls":[{"id":"call_16ebf93e6508","name":"edit_plan","arguments":"{\"id\": \"abbffbce-8513-486e-a694-8a41ebdab1a7\", \"old\": \"grey\", \"new\": \"viridian\"}","fault":"","native":{}}]}',1.79828775621911644928e+09);
INSERT INTO "history_entry" VALUES(5,'500a8ff10803cfab','result','Saved as version 2.','call_16ebf93e6508',NULL,1.79828775626134967804e+09);
INSERT INTO "history_entry" VALUES(6,'500a8ff10803cfab','reply','',NULL,'{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":5562,"tokens":1755},"calls":[{"id":"call_22b64930e78d","name":"run_agents","arguments":"{\"agents\": [{\"name\": \"reader\", \"prompt\": \"@reader abbffbce-8513-486e-a694-8a41ebdab1a7\", \"role\": \"explorer\"}, {\"name\": \"writer\", \"prompt\": \"@writer\"}, {\"name\": \"quitter\", \"prompt\": \"@quitter\", \"after\": [\"writer\"]}]}","fault":"","native":{}}]}',1.79828775627017736432e+09);
INSERT INTO "history_entry" VALUES(7,'e0bbb6fb660fd0f0','prompt','@writer',NULL,NULL,1.79828775633093452448e+09);
INSERT INTO "history_entry" VALUES(8,'e0a0595b35ec7535','prompt','@reader abbffbce-8513-486e-a694-8a41ebdab1a7',NULL,NULL,1.79828775633489608767e+09);
INSERT INTO "history_entry" VALUES(9,'e0a0595b35ec7535','reply','',NULL,'{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":2386,"tokens":760},"calls":[{"id":"call_826e8c7753f3","name":"read_plans","arguments":"{\"ids\": [\"abbffbce-8513-486e-a694-8a41ebdab1a7\"]}","fault":"","native":{}}]}',1.79828775635453724868e+09);
INSERT INTO "history_entry" VALUES(10,'e0a0595b35ec7535','result','Plan "Colours" (ID abbffbce-8513-486e-a694-8a41ebdab1a7, version 2):

The door is viridian.','call_826e8c7753f3',NULL,1.79828775635804557803e+09);
INSERT INTO "history_entry" VALUES(11,'e0a0595b35ec7535','reply','reader done',NULL,'{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":2536,"tokens":849}}',1.7982877563635048866e+09);
INSERT INTO "history_entry" VALUES(12,'e0bbb6fb660fd0f0','reply','',NULL,'{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":5056,"tokens":1525},"calls":[{"id":"call_c663e81241ed","name":"write_file","arguments":"{\"path\": \"colours.txt\", \"content\": \"viridian\\n\"}","fault":"","native":{}}]}',1.79828775639528489109e+09);
INSERT INTO "history_entry" VALUES(13,'e0bbb6fb660fd0f0','result','Created colours.txt.','call_c663e81241ed',NULL,1.79828775640095686908e+09);
INSERT INTO "history_entry" VALUES(14,'e0bbb6fb660fd0f0','reply','writer done',NULL,'{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":5134,"tokens":1596}}',1.79828775640708827966e+09);
INSERT INTO "history_entry" VALUES(15,'927d224048112a8a','prompt','@quitter

# Results of the work that came before yours

## writer (ID e0bbb6fb660fd0f0): completed
writer done',NULL,NULL,1.79828775652755117409e+09);
INSERT INTO "history_entry" VALUES(16,'927d224048112a8a','reply','',NULL,'{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":5159,"tokens":1552},"calls":[{"id":"call_ca170648eafa","name":"give_up","arguments":"{\"reason\": \"There is no ladder.\"}","fault":"","native":{}}]}',1.79828775656613636018e+09);
INSERT INTO "history_entry" VALUES(17,'927d224048112a8a','result','Your task was recorded as failed.','call_ca170648eafa',NULL,1.79828775656675934795e+09);
INSERT INTO "history_entry" VALUES(18,'500a8ff10803cfab','result','## reader (ID e0a0595b35ec7535): completed
reader done

## writer (ID e0bbb6fb660fd0f0): completed
writer done

## quitter (ID 927d224048112a8a): failed
There is no ladder.','call_22b64930e78d',NULL,1.79828775665414071082e+09);
INSERT INTO "history_entry" VALUES(19,'500a8ff10803cfab','reply','Chosen.',NULL,'{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":5959,"tokens":1914}}',1.79828775665949368474e+09);
INSERT INTO "history_entry" VALUES(20,'6ab1092d64fb6d5c','prompt','Run the plan "Paint the shed".

The plan "Paint the shed" has the ID 4b21fb47-b919-40df-a8e9-9d693c5c0736.',NULL,NULL,1.7982877587111561298e+09);
INSERT INTO "history_entry" VALUES(21,'4fe5a72c7a0ed672','prompt','Your task is step T001 of a plan:

- [ ] T001 Sand it @sand

Do this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 4b21fb47-b919-40df-a8e9-9d693c5c0736.',NULL,NULL,1.79828775892055368421e+09);
INSERT INTO "history_entry" VALUES(22,'4fe5a72c7a0ed672','reply','',NULL,'{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":5301,"tokens":1587},"calls":[{"id":"call_12002426f51a","name":"write_file","arguments":"{\"path\": \"sanded.txt\", \"content\": \"smooth\\n\"}","fault":"","native":{}}]}',1.79828775942587018015e+09);
INSERT INTO "history_entry" VALUES(23,'4fe5a72c7a0ed672','result','Created sanded.txt.','call_12002426f51a',NULL,1.79828775943260049815e+09);
INSERT INTO "history_entry" VALUES(24,'4fe5a72c7a0ed672','reply','sand done',NULL,'{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":5375,"tokens":1657}}',1.79828775943902325631e+09);
INSERT INTO "history_entry" VALUES(25,'bcb9ae41c247491f','prompt','Your task is step T002 of a plan:

- [ ] T002 [P] Paint the door @door

Do this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 4b21fb47-b919-40df-a8e9-9d693c5c0736.

# Results of the work that came before yours

## T001 Sand it @sand (ID 4fe5a72c7a0ed672): completed
sand done',NULL,NULL,1.7982877595899584293e+09);
INSERT INTO "history_entry" VALUES(26,'afeccaf7e8bdba51','prompt','Your task is step T003 of a plan:

- [ ] T003 [P] Paint the walls, façade first @walls

Do this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 4b21fb47-b919-40df-a8e9-9d693c5c0736.

# Results of the work that came before yours

## T001 Sand it @sand (ID 4fe5a72c7a0ed672): completed
sand done',NULL,NULL,1.79828775959540271755e+09);
INSERT INTO "history_entry" VALUES(27,'bcb9ae41c247491f','reply','',NULL,'{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":5424,"tokens":1619},"calls":[{"id":"call_f1bf4c098a99","name":"shell","arguments":"{\"command\": \"echo door >> $LOG; sleep 60\"}","fault":"","native":{}}]}',1.79828775966460180282e+09);
INSERT INTO "history_entry" VALUES(28,'afeccaf7e8bdba51','reply','',NULL,'{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":5440,"tokens":1623},"calls":[{"id":"call_21840f4f0b39","name":"read_file","arguments":"{\"path\": \"sanded.txt\"}","fault":"","native":{}}]}',1.79828775967947721483e+09);
INSERT INTO "history_entry" VALUES(29,'afeccaf7e8bdba51','result','smooth
','call_21840f4f0b39',NULL,1.79828775968221592903e+09);
CREATE TABLE "launch" ("id" TEXT NOT NULL PRIMARY KEY, "run_id" TEXT NOT NULL, "parent_id" TEXT NOT NULL, "call_id" TEXT, "plan_id" TEXT, "state" TEXT NOT NULL, "requested" TEXT, "fail_fast" INTEGER NOT NULL, "reason" TEXT, "delivered" INTEGER NOT NULL, "publications" TEXT NOT NULL, "created_at" REAL NOT NULL);
INSERT INTO "launch" VALUES('66585c8e7ae9b86b','500a8ff10803cfab','500a8ff10803cfab','call_22b64930e78d',NULL,'settled',NULL,0,NULL,1,'{"abbffbce-8513-486e-a694-8a41ebdab1a7":{"version":2,"outcome":"published","at":1798287756.304058,"seconds":0.012172937393188477,"error":null}}',1.79828775627246737478e+09);
INSERT INTO "launch" VALUES('c036c3bfa014a7e9','6ab1092d64fb6d5c','6ab1092d64fb6d5c',NULL,'4b21fb47-b919-40df-a8e9-9d693c5c0736','running',NULL,0,NULL,0,'{"4b21fb47-b919-40df-a8e9-9d693c5c0736":{"version":1,"outcome":"published","at":1798287758.896113,"seconds":0.01378488540649414,"error":null}}',1.79828775765259599684e+09);
CREATE TABLE "live" ("agent_id" TEXT NOT NULL PRIMARY KEY, "text" TEXT NOT NULL, "reasoning" TEXT NOT NULL, "output" TEXT NOT NULL, "activity" TEXT NOT NULL, "until" REAL);
CREATE TABLE "merge" ("id" INTEGER NOT NULL PRIMARY KEY, "branch_id" TEXT NOT NULL, "agent_id" TEXT NOT NULL, "ref" TEXT NOT NULL, "old" TEXT NOT NULL, "new" TEXT NOT NULL, "result" TEXT, "done" INTEGER NOT NULL);
INSERT INTO "merge" VALUES(1,'fbf78e0698b816e8','e0bbb6fb660fd0f0','refs/heads/retinue/root-choose-a-colour','4060dbaca2c1aedbc5d82485e5e2cd46e81f914c','da60d284709f07729146c4098e85e55a6d231739',NULL,1);
INSERT INTO "merge" VALUES(2,'526b2eec15f1d094','4fe5a72c7a0ed672','refs/heads/retinue/paint-the-shed','4060dbaca2c1aedbc5d82485e5e2cd46e81f914c','843ef32e66a67ed22d1b4e22cd4cdd6b2d908cdc',NULL,1);
CREATE TABLE "message" ("id" INTEGER NOT NULL PRIMARY KEY, "agent_id" TEXT NOT NULL, "turn" INTEGER NOT NULL, "kind" TEXT NOT NULL, "text" TEXT NOT NULL);
CREATE TABLE "plan" ("id" TEXT NOT NULL PRIMARY KEY, "owner_id" TEXT, "workspace" TEXT, "source" TEXT, "title" TEXT NOT NULL, "version" INTEGER NOT NULL, "launch_settings" TEXT NOT NULL, "drive" TEXT, "on_drive" INTEGER NOT NULL, "error" TEXT, "publishing_since" REAL, "publish_seconds" REAL, "created_at" REAL NOT NULL, "updated_at" REAL NOT NULL);
INSERT INTO "plan" VALUES('abbffbce-8513-486e-a694-8a41ebdab1a7','500a8ff10803cfab','/FOLDER/shed',NULL,'Colours',2,'{}','sqlite:////FOLDER/home/drive.db',1,NULL,NULL,1.0361194610595703125e-02,1.79828775620876240735e+09,1.79828775626090931892e+09);
INSERT INTO "plan" VALUES('4b21fb47-b919-40df-a8e9-9d693c5c0736','6ab1092d64fb6d5c','/FOLDER/shed','/FOLDER/shed/tasks.md','Paint the shed',1,'{}','sqlite:////FOLDER/home/drive.db',1,NULL,NULL,1.1701107025146484375e-02,1.79828775761103439329e+09,1.79828775761243700977e+09);
CREATE TABLE "plan_version" ("id" TEXT NOT NULL PRIMARY KEY, "plan_id" TEXT NOT NULL, "number" INTEGER NOT NULL, "title" TEXT NOT NULL, "author" TEXT NOT NULL, "saved_at" REAL NOT NULL, "sent" INTEGER NOT NULL, "content" TEXT NOT NULL);
INSERT INTO "plan_version" VALUES('ca060f4c-398b-4e8a-a6ba-d94e03c11496','abbffbce-8513-486e-a694-8a41ebdab1a7',1,'Colours','orchestrator: @root choose a colour',1.79828775620876240735e+09,1,'The door is grey.');
INSERT INTO "plan_version" VALUES('0ea3b2eb-6f8f-4a4d-8117-10137aa0bec9','abbffbce-8513-486e-a694-8a41ebdab1a7',2,'Colours','orchestrator: @root choose a colour',1.79828775626032829281e+09,1,'The door is viridian.');
INSERT INTO "plan_version" VALUES('0b4c6e3a-9047-4671-941a-61705900beae','4b21fb47-b919-40df-a8e9-9d693c5c0736',1,'Paint the shed','tester',1.79828775761103439329e+09,1,'# Paint the shed

- [ ] T001 Sand it @sand
- [ ] T002 [P] Paint the door @door
- [ ] T003 [P] Paint the walls, façade first @walls
- [ ] T004 Look it over @look
');
CREATE TABLE "preparation" ("workspace" TEXT NOT NULL PRIMARY KEY, "settings" TEXT NOT NULL);
CREATE TABLE "run" ("id" TEXT NOT NULL PRIMARY KEY, "input_tokens" INTEGER NOT NULL, "output_tokens" INTEGER NOT NULL, "cached_tokens" INTEGER NOT NULL, "cost" REAL, "workspace" TEXT NOT NULL, "settings" TEXT NOT NULL, "search_path" TEXT NOT NULL, "project_instructions" TEXT NOT NULL, "archived" INTEGER NOT NULL, "asks_to_launch" INTEGER NOT NULL, "grants_all" INTEGER NOT NULL, "allows_network" INTEGER NOT NULL, "allowed_prefixes" TEXT NOT NULL, "branch_id" TEXT, "prepared" INTEGER NOT NULL, "engine_life" TEXT, "pause" TEXT, "pause_reason" TEXT, "agents_created" INTEGER NOT NULL, "agents_counted" INTEGER NOT NULL, "served_at" REAL NOT NULL, "created_at" REAL NOT NULL);
INSERT INTO "run" VALUES('500a8ff10803cfab',13218,45,0,NULL,'/FOLDER/shed','{"values":{"model":"compatible:scripted","base_url":"http://127.0.0.1:1/v1","context_window":null,"max_depth":3,"max_agents":200,"max_tokens":20000000,"max_cost":20.0,"agent_timeout":3600.0,"idle_timeout":300.0,"publish_timeout":30.0,"check":null,"check_at":"merge","setup":null,"copy":null,"sandbox":false},"file":{},"given":["base_url","model","sandbox"],"addresses":{"compatible":"http://127.0.0.1:1/v1"}}','/usr/bin:/bin','',0,0,1,0,'[]','fbf78e0698b816e8',1,'0d1cc2ff9879f651',NULL,NULL,4,3,1.79828775652607727054e+09,1798287754.73353);
INSERT INTO "run" VALUES('6ab1092d64fb6d5c',6486,20,0,NULL,'/FOLDER/shed','{"values":{"model":"compatible:scripted","base_url":"http://127.0.0.1:1/v1","context_window":null,"max_depth":3,"max_agents":200,"max_tokens":20000000,"max_cost":20.0,"agent_timeout":3600.0,"idle_timeout":300.0,"publish_timeout":30.0,"check":null,"check_at":"merge","setup":null,"copy":null,"sandbox":false},"file":{},"given":["base_url","model","sandbox"],"addresses":{"compatible":"http://127.0.0.1:1/v1"}}','/usr/bin:/bin','',0,0,1,0,'[]','526b2eec15f1d094',1,'8429c08e94e7d4a5',NULL,NULL,5,0,1.79828775958821415899e+09,1.79828775764661550522e+09);
CREATE TABLE "schema_migration" ("id" INTEGER NOT NULL PRIMARY KEY, "name" VARCHAR(255) NOT NULL, "applied" DATETIME NOT NULL);
INSERT INTO "schema_migration" VALUES(1,'0001_first_tables','2026-12-26 12:22:34.706022');
CREATE TABLE "tree" ("id" TEXT NOT NULL PRIMARY KEY, "branch_id" TEXT NOT NULL, "holder_id" TEXT, "commit" TEXT, "copied" INTEGER NOT NULL, "setup_digest" TEXT, "freed_at" REAL NOT NULL);
INSERT INTO "tree" VALUES('82ff43f1f6c80415','fbf78e0698b816e8',NULL,'da60d284709f07729146c4098e85e55a6d231739',0,NULL,1.79828775671970057491e+09);
INSERT INTO "tree" VALUES('3835f2edadd39a10','526b2eec15f1d094','bcb9ae41c247491f','843ef32e66a67ed22d1b4e22cd4cdd6b2d908cdc',0,NULL,1.79828775951603674889e+09);
INSERT INTO "tree" VALUES('f90c7adf7faf643a','526b2eec15f1d094','afeccaf7e8bdba51','843ef32e66a67ed22d1b4e22cd4cdd6b2d908cdc',0,NULL,0.0);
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
CREATE UNIQUE INDEX "plan_workspace_source" ON "plan" ("workspace", "source");
CREATE UNIQUE INDEX "plan_version_plan_id_number" ON "plan_version" ("plan_id", "number");
CREATE INDEX "run_branch_id" ON "run" ("branch_id");
CREATE INDEX "run_engine_life" ON "run" ("engine_life");
CREATE INDEX "tree_branch_id" ON "tree" ("branch_id");
CREATE INDEX "tree_holder_id" ON "tree" ("holder_id");
COMMIT;
