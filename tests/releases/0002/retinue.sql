BEGIN TRANSACTION;
CREATE TABLE "agent" ("id" TEXT NOT NULL PRIMARY KEY, "input_tokens" INTEGER NOT NULL, "output_tokens" INTEGER NOT NULL, "cached_tokens" INTEGER NOT NULL, "cost" REAL, "run_id" TEXT NOT NULL, "number" INTEGER NOT NULL, "parent_id" TEXT, "launch_id" TEXT, "depth" INTEGER NOT NULL, "name" TEXT NOT NULL, "role" TEXT NOT NULL, "tools" TEXT NOT NULL, "model" TEXT, "prompt" TEXT NOT NULL, "step_id" TEXT, "step_digest" TEXT, "status" TEXT NOT NULL, "epoch" INTEGER NOT NULL, "turn" INTEGER NOT NULL, "unmet" INTEGER NOT NULL, "urgency" INTEGER NOT NULL, "open_calls" TEXT NOT NULL, "intent" TEXT, "deaths" INTEGER NOT NULL, "running_seconds" REAL NOT NULL, "node" TEXT, "outside" TEXT, "branch" TEXT, "origin" TEXT, "incoming" TEXT, "conflicts" TEXT NOT NULL, "left_out" TEXT NOT NULL, "merging" INTEGER NOT NULL, "returns" INTEGER NOT NULL, "check_output" TEXT, "check_passed" INTEGER, "result" TEXT, "error" TEXT, "created_at" REAL NOT NULL, "started_at" REAL, "settled_at" REAL, home TEXT, ticket TEXT, merge_into TEXT, merge_place INTEGER);
INSERT INTO "agent" VALUES('5f947e354167c0e9',6936,20,0,NULL,'5f947e354167c0e9',0,NULL,NULL,0,'@root choose a colour','orchestrator','["read_file","list_files","search","read_plans","read_result","read_diff","ask_user","give_up","create_plan","edit_plan","write_file","edit_file","shell","run_agents","delegate_subagent"]',NULL,'@root choose a colour',NULL,NULL,'completed',2,1,0,0,'[]',NULL,0,2.99549513999920691276e-01,'laptop-000000',NULL,NULL,NULL,NULL,'[]','[]',0,0,NULL,NULL,'Chosen.',NULL,1.79828778474607062342e+09,1.7982877856090166568e+09,1.7982877868342511654e+09,'',NULL,NULL,NULL);
INSERT INTO "agent" VALUES('f8968943a312aacc',1609,10,0,NULL,'5f947e354167c0e9',1,'5f947e354167c0e9','b2ebdce629f155c7',1,'reader','explorer','["read_file","list_files","search","read_plans","read_result","read_diff","ask_user","give_up"]',NULL,'@reader d3ae83e0-7693-41fa-ac14-6e81027ad945',NULL,NULL,'completed',1,1,0,0,'[]',NULL,0,0.0,'laptop-000000',NULL,NULL,NULL,NULL,'[]','[]',0,0,NULL,NULL,'reader done',NULL,1.79828778641653251645e+09,1.79828778642144250865e+09,1.79828778646577954296e+09,'',NULL,NULL,NULL);
INSERT INTO "agent" VALUES('447d5833eb5e40e2',3121,10,0,NULL,'5f947e354167c0e9',2,'5f947e354167c0e9','b2ebdce629f155c7',1,'writer','worker','["read_file","list_files","search","read_plans","read_result","read_diff","ask_user","give_up","create_plan","edit_plan","write_file","edit_file","shell","run_agents","delegate_subagent"]',NULL,'@writer',NULL,NULL,'completed',1,1,0,-1,'[]',NULL,0,0.0,'laptop-000000',NULL,NULL,NULL,NULL,'[]','[]',0,0,NULL,NULL,'writer done',NULL,1.79828778641653251645e+09,1.79828778642103934287e+09,1.7982877866210050583e+09,'',NULL,'refs/heads/retinue/root-choose-a-colour',38);
INSERT INTO "agent" VALUES('a3506e76b3ffab25',1552,5,0,NULL,'5f947e354167c0e9',3,'5f947e354167c0e9','b2ebdce629f155c7',1,'quitter','worker','["read_file","list_files","search","read_plans","read_result","read_diff","ask_user","give_up","create_plan","edit_plan","write_file","edit_file","shell","run_agents","delegate_subagent"]',NULL,'@quitter',NULL,NULL,'failed',1,1,0,0,'[]',NULL,0,0.0,'laptop-000000',NULL,NULL,'262f7fadb9eb09eb4cade375dc5c07d33820917c',NULL,'[]','[]',0,0,NULL,NULL,NULL,'There is no ladder.',1.79828778641653251645e+09,1.79828778662480521198e+09,1.79828778667053699492e+09,'',NULL,NULL,NULL);
INSERT INTO "agent" VALUES('68ea63f456b172ad',0,0,0,NULL,'68ea63f456b172ad',0,NULL,NULL,0,'Paint the shed','orchestrator','["read_file","list_files","search","read_plans","read_result","read_diff","ask_user","give_up","create_plan","edit_plan","write_file","edit_file","shell","run_agents","delegate_subagent"]',NULL,'Run the plan "Paint the shed".

The plan "Paint the shed" has the ID 6ca5e567-c843-421c-9e0d-886f3211a42d.',NULL,NULL,'waiting',1,1,0,0,'[]',NULL,0,0.0,'laptop-000000',NULL,NULL,NULL,NULL,'[]','[]',0,0,NULL,NULL,NULL,NULL,1.79828778762165021891e+09,1.79828778837789893156e+09,NULL,'',NULL,NULL,NULL);
INSERT INTO "agent" VALUES('4ea4384d00a1b349',3244,10,0,NULL,'68ea63f456b172ad',1,'68ea63f456b172ad','ced4153528564a9d',1,'T001 Sand it @sand','worker','["read_file","list_files","search","read_plans","read_result","read_diff","ask_user","give_up","create_plan","edit_plan","write_file","edit_file","shell","run_agents","delegate_subagent"]',NULL,'Your task is step T001 of a plan:

- [ ] T001 Sand it @sand

Do this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 6ca5e567-c843-421c-9e0d-886f3211a42d.','T001','e50bfcf7cc9de99ac7efe89d','completed',1,1,0,-2,'[]',NULL,0,0.0,'laptop-000000',NULL,NULL,NULL,NULL,'[]','[]',0,0,NULL,NULL,'sand done',NULL,1.79828778853536629675e+09,1.79828778853881192205e+09,1.79828778903631830211e+09,'',NULL,'refs/heads/retinue/paint-the-shed',80);
INSERT INTO "agent" VALUES('012b6691180ce2f1',1619,5,0,NULL,'68ea63f456b172ad',2,'68ea63f456b172ad','ced4153528564a9d',1,'T002 Paint the door @door','worker','["read_file","list_files","search","read_plans","read_result","read_diff","ask_user","give_up","create_plan","edit_plan","write_file","edit_file","shell","run_agents","delegate_subagent"]',NULL,'Your task is step T002 of a plan:

- [ ] T002 [P] Paint the door @door

Do this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 6ca5e567-c843-421c-9e0d-886f3211a42d.','T002','57555c2a5829ec13328a08da','running',1,1,0,-1,'["call_bff30d361fe1"]','call_bff30d361fe1',0,0.0,'laptop-000000',NULL,NULL,'20bff013cd639e24143378d9b1dbf49d6288b525',NULL,'[]','[]',0,0,NULL,NULL,NULL,NULL,1.79828778853536629675e+09,1.79828778904164934154e+09,NULL,'',NULL,NULL,NULL);
INSERT INTO "agent" VALUES('f97382ce636ef24a',1623,5,0,NULL,'68ea63f456b172ad',3,'68ea63f456b172ad','ced4153528564a9d',1,'T003 Paint the walls, façade first @walls','worker','["read_file","list_files","search","read_plans","read_result","read_diff","ask_user","give_up","create_plan","edit_plan","write_file","edit_file","shell","run_agents","delegate_subagent"]',NULL,'Your task is step T003 of a plan:

- [ ] T003 [P] Paint the walls, façade first @walls

Do this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 6ca5e567-c843-421c-9e0d-886f3211a42d.','T003','ad7f0be652f730e30c72fac5','running',1,1,0,-1,'[]',NULL,0,0.0,'laptop-000000',NULL,NULL,'20bff013cd639e24143378d9b1dbf49d6288b525',NULL,'[]','[]',0,0,NULL,NULL,NULL,NULL,1.79828778853536629675e+09,1.79828778904185414312e+09,NULL,'',NULL,NULL,NULL);
INSERT INTO "agent" VALUES('10a73ee5ddb4af46',0,0,0,NULL,'68ea63f456b172ad',4,'68ea63f456b172ad','ced4153528564a9d',1,'T004 Look it over @look','worker','["read_file","list_files","search","read_plans","read_result","read_diff","ask_user","give_up","create_plan","edit_plan","write_file","edit_file","shell","run_agents","delegate_subagent"]',NULL,'Your task is step T004 of a plan:

- [ ] T004 Look it over @look

Do this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 6ca5e567-c843-421c-9e0d-886f3211a42d.','T004','c793d1fc39cb8fbceeee5a37','pending',0,1,2,0,'[]',NULL,0,0.0,NULL,NULL,NULL,NULL,NULL,'[]','[]',0,0,NULL,NULL,NULL,NULL,1.79828778853536629675e+09,NULL,NULL,NULL,NULL,NULL,NULL);
CREATE TABLE "approved_server" ("id" INTEGER NOT NULL PRIMARY KEY, "workspace" TEXT NOT NULL, "name" TEXT NOT NULL, "digest" TEXT NOT NULL);
CREATE TABLE "ask" ("id" TEXT NOT NULL PRIMARY KEY, "run_id" TEXT NOT NULL, "agent_id" TEXT NOT NULL, "call_id" TEXT, "kind" TEXT NOT NULL, "state" TEXT NOT NULL, "text" TEXT NOT NULL, "options" TEXT NOT NULL, "rights" TEXT, "prefix" TEXT, "launch_id" TEXT, "answer" TEXT, "created_at" REAL NOT NULL);
CREATE TABLE "branch" ("id" TEXT NOT NULL PRIMARY KEY, "repository" TEXT NOT NULL, "name" TEXT NOT NULL, "start" TEXT NOT NULL, "base" TEXT NOT NULL, "checked" TEXT NOT NULL, "discarded" INTEGER NOT NULL, node TEXT NOT NULL DEFAULT '', remote TEXT);
INSERT INTO "branch" VALUES('d45638db42e7e480','{"top":"/FOLDER/shed","git_dir":"/FOLDER/shed/.git","prefix":"","checkout_git_dir":"/FOLDER/shed/.git"}','retinue/root-choose-a-colour','6f1593d28c625545fc72ec94937a79f08a062d1c','6f1593d28c625545fc72ec94937a79f08a062d1c','6f1593d28c625545fc72ec94937a79f08a062d1c',0,'',NULL);
INSERT INTO "branch" VALUES('121c4c288caf2c01','{"top":"/FOLDER/shed","git_dir":"/FOLDER/shed/.git","prefix":"","checkout_git_dir":"/FOLDER/shed/.git"}','retinue/paint-the-shed','6f1593d28c625545fc72ec94937a79f08a062d1c','6f1593d28c625545fc72ec94937a79f08a062d1c','6f1593d28c625545fc72ec94937a79f08a062d1c',0,'',NULL);
CREATE TABLE "cluster" ("id" TEXT NOT NULL PRIMARY KEY, "limit" INTEGER);
CREATE TABLE "daily_usage" ("day" TEXT NOT NULL PRIMARY KEY, "input_tokens" INTEGER NOT NULL, "output_tokens" INTEGER NOT NULL, "cached_tokens" INTEGER NOT NULL, "cost" REAL);
INSERT INTO "daily_usage" VALUES('2026-12-26',19704,65,0,NULL);
CREATE TABLE "dependency" ("id" INTEGER NOT NULL PRIMARY KEY, "agent_id" TEXT NOT NULL, "prerequisite_id" TEXT NOT NULL, "met" INTEGER NOT NULL);
INSERT INTO "dependency" VALUES(1,'a3506e76b3ffab25','447d5833eb5e40e2',1);
INSERT INTO "dependency" VALUES(2,'012b6691180ce2f1','4ea4384d00a1b349',1);
INSERT INTO "dependency" VALUES(3,'f97382ce636ef24a','4ea4384d00a1b349',1);
INSERT INTO "dependency" VALUES(4,'10a73ee5ddb4af46','012b6691180ce2f1',0);
INSERT INTO "dependency" VALUES(5,'10a73ee5ddb4af46','f97382ce636ef24a',0);
CREATE TABLE "engine" ("node" TEXT NOT NULL PRIMARY KEY, "life" TEXT NOT NULL, "takes_all" INTEGER NOT NULL, "limit" INTEGER NOT NULL, "command_limit" INTEGER NOT NULL, "drive" TEXT NOT NULL, "drive_connected" INTEGER, "drive_error" TEXT, "sandbox_trouble" TEXT, version TEXT NOT NULL DEFAULT '', lease_until REAL, draining INTEGER NOT NULL DEFAULT 0);
INSERT INTO "engine" VALUES('laptop-000000','fbff16a7bc493cef',0,4,2,'sqlite:////FOLDER/home/drive.db',1,NULL,NULL,'0.1.0',NULL,0);
CREATE TABLE "equipment" ("run_id" TEXT NOT NULL PRIMARY KEY, "roles" TEXT NOT NULL, "servers" TEXT NOT NULL);
CREATE TABLE "event" ("id" INTEGER NOT NULL PRIMARY KEY, "kind" TEXT NOT NULL, "run_id" TEXT, "agent_id" TEXT, "plan_id" TEXT, "detail" TEXT, "at" REAL NOT NULL);
INSERT INTO "event" VALUES(1,'run_started','5f947e354167c0e9','5f947e354167c0e9',NULL,NULL,1.79828778474683690074e+09);
INSERT INTO "event" VALUES(2,'engine_changed',NULL,NULL,NULL,NULL,1.79828778555084848409e+09);
INSERT INTO "event" VALUES(3,'engine_changed',NULL,NULL,NULL,NULL,1.79828778555893731118e+09);
INSERT INTO "event" VALUES(4,'run_changed','5f947e354167c0e9',NULL,NULL,NULL,1.79828778558884882924e+09);
INSERT INTO "event" VALUES(5,'agent_claimed','5f947e354167c0e9','5f947e354167c0e9',NULL,NULL,1.79828778560922145838e+09);
INSERT INTO "event" VALUES(6,'entry_added','5f947e354167c0e9','5f947e354167c0e9',NULL,NULL,1.79828778561182785035e+09);
INSERT INTO "event" VALUES(7,'branch_changed','5f947e354167c0e9','5f947e354167c0e9',NULL,NULL,1.79828778567367839817e+09);
INSERT INTO "event" VALUES(8,'run_changed','5f947e354167c0e9',NULL,NULL,NULL,1.79828778574589085575e+09);
INSERT INTO "event" VALUES(9,'entry_added','5f947e354167c0e9','5f947e354167c0e9',NULL,NULL,1.79828778628200292586e+09);
INSERT INTO "event" VALUES(10,'plan_changed',NULL,NULL,'d3ae83e0-7693-41fa-ac14-6e81027ad945',NULL,1.79828778628580689428e+09);
INSERT INTO "event" VALUES(11,'entry_added','5f947e354167c0e9','5f947e354167c0e9',NULL,NULL,1.79828778628602051732e+09);
INSERT INTO "event" VALUES(12,'entry_added','5f947e354167c0e9','5f947e354167c0e9',NULL,NULL,1.79828778629274249082e+09);
INSERT INTO "event" VALUES(13,'plan_changed',NULL,NULL,'d3ae83e0-7693-41fa-ac14-6e81027ad945',NULL,1.79828778633555269239e+09);
INSERT INTO "event" VALUES(14,'entry_added','5f947e354167c0e9','5f947e354167c0e9',NULL,NULL,1.79828778633581876748e+09);
INSERT INTO "event" VALUES(15,'entry_added','5f947e354167c0e9','5f947e354167c0e9',NULL,NULL,1.79828778634657049178e+09);
INSERT INTO "event" VALUES(16,'launch_changed','5f947e354167c0e9','5f947e354167c0e9',NULL,NULL,1.79828778635075092317e+09);
INSERT INTO "event" VALUES(17,'plan_changed',NULL,NULL,'d3ae83e0-7693-41fa-ac14-6e81027ad945',NULL,1.79828778639171195027e+09);
INSERT INTO "event" VALUES(18,'publication_requested',NULL,NULL,'d3ae83e0-7693-41fa-ac14-6e81027ad945',NULL,1.79828778639174175261e+09);
INSERT INTO "event" VALUES(19,'launch_changed','5f947e354167c0e9','5f947e354167c0e9',NULL,NULL,1.79828778639353466031e+09);
INSERT INTO "event" VALUES(20,'plan_changed',NULL,NULL,'d3ae83e0-7693-41fa-ac14-6e81027ad945',NULL,1.79828778640950632094e+09);
INSERT INTO "event" VALUES(21,'launch_changed','5f947e354167c0e9','5f947e354167c0e9',NULL,NULL,1.79828778641166782382e+09);
INSERT INTO "event" VALUES(22,'launch_changed','5f947e354167c0e9','5f947e354167c0e9',NULL,NULL,1.79828778641388607024e+09);
INSERT INTO "event" VALUES(23,'agent_parked','5f947e354167c0e9','5f947e354167c0e9',NULL,'{"status":"waiting"}',1.79828778641792154315e+09);
INSERT INTO "event" VALUES(24,'agent_claimed','5f947e354167c0e9','447d5833eb5e40e2',NULL,NULL,1.79828778642121243479e+09);
INSERT INTO "event" VALUES(25,'agent_claimed','5f947e354167c0e9','f8968943a312aacc',NULL,NULL,1.79828778642151808743e+09);
INSERT INTO "event" VALUES(26,'entry_added','5f947e354167c0e9','447d5833eb5e40e2',NULL,NULL,1.79828778642338228221e+09);
INSERT INTO "event" VALUES(27,'entry_added','5f947e354167c0e9','f8968943a312aacc',NULL,NULL,1.79828778642847728723e+09);
INSERT INTO "event" VALUES(28,'branch_changed','5f947e354167c0e9','447d5833eb5e40e2',NULL,NULL,1798287786.43687);
INSERT INTO "event" VALUES(29,'entry_added','5f947e354167c0e9','f8968943a312aacc',NULL,NULL,1.79828778644996857645e+09);
INSERT INTO "event" VALUES(30,'entry_added','5f947e354167c0e9','f8968943a312aacc',NULL,NULL,1.79828778645234966279e+09);
INSERT INTO "event" VALUES(31,'entry_added','5f947e354167c0e9','f8968943a312aacc',NULL,NULL,1.79828778646526288983e+09);
INSERT INTO "event" VALUES(32,'subagent_finished','5f947e354167c0e9','f8968943a312aacc',NULL,'{"status":"completed","turn":1}',1.79828778646596193317e+09);
INSERT INTO "event" VALUES(33,'entry_added','5f947e354167c0e9','447d5833eb5e40e2',NULL,NULL,1.7982877864914419651e+09);
INSERT INTO "event" VALUES(34,'side_effect_begun','5f947e354167c0e9','447d5833eb5e40e2',NULL,'{"call_id":"call_d95bb802b7d5"}',1.79828778649273443223e+09);
INSERT INTO "event" VALUES(35,'entry_added','5f947e354167c0e9','447d5833eb5e40e2',NULL,NULL,1.7982877864973695278e+09);
INSERT INTO "event" VALUES(36,'entry_added','5f947e354167c0e9','447d5833eb5e40e2',NULL,NULL,1.79828778650165057185e+09);
INSERT INTO "event" VALUES(37,'branch_changed','5f947e354167c0e9','447d5833eb5e40e2',NULL,NULL,1.79828778654971981046e+09);
INSERT INTO "event" VALUES(38,'merge_changed','5f947e354167c0e9','447d5833eb5e40e2',NULL,NULL,1.79828778656871914867e+09);
INSERT INTO "event" VALUES(39,'branch_changed','5f947e354167c0e9','447d5833eb5e40e2',NULL,NULL,1.79828778662096643451e+09);
INSERT INTO "event" VALUES(40,'subagent_finished','5f947e354167c0e9','447d5833eb5e40e2',NULL,'{"status":"completed","turn":1}',1.79828778662124085432e+09);
INSERT INTO "event" VALUES(41,'agent_claimed','5f947e354167c0e9','a3506e76b3ffab25',NULL,NULL,1.79828778662486243248e+09);
INSERT INTO "event" VALUES(42,'entry_added','5f947e354167c0e9','a3506e76b3ffab25',NULL,NULL,1.79828778662662601469e+09);
INSERT INTO "event" VALUES(43,'branch_changed','5f947e354167c0e9','a3506e76b3ffab25',NULL,NULL,1.79828778663321185108e+09);
INSERT INTO "event" VALUES(44,'entry_added','5f947e354167c0e9','a3506e76b3ffab25',NULL,NULL,1.7982877866669504642e+09);
INSERT INTO "event" VALUES(45,'entry_added','5f947e354167c0e9','a3506e76b3ffab25',NULL,NULL,1.79828778666777086255e+09);
INSERT INTO "event" VALUES(46,'subagent_finished','5f947e354167c0e9','a3506e76b3ffab25',NULL,'{"status":"failed","turn":1}',1.79828778667142415051e+09);
INSERT INTO "event" VALUES(47,'agent_queued','5f947e354167c0e9','5f947e354167c0e9',NULL,NULL,1.79828778667382597924e+09);
INSERT INTO "event" VALUES(48,'agent_claimed','5f947e354167c0e9','5f947e354167c0e9',NULL,NULL,1.79828778668121528629e+09);
INSERT INTO "event" VALUES(49,'launch_changed','5f947e354167c0e9','5f947e354167c0e9',NULL,NULL,1.79828778678420710566e+09);
INSERT INTO "event" VALUES(50,'entry_added','5f947e354167c0e9','5f947e354167c0e9',NULL,NULL,1.79828778678563427927e+09);
INSERT INTO "event" VALUES(51,'entry_added','5f947e354167c0e9','5f947e354167c0e9',NULL,NULL,1.79828778679560828211e+09);
INSERT INTO "event" VALUES(52,'subagent_finished','5f947e354167c0e9','5f947e354167c0e9',NULL,'{"status":"completed","turn":1}',1.79828778683441567421e+09);
INSERT INTO "event" VALUES(53,'plan_changed',NULL,NULL,'6ca5e567-c843-421c-9e0d-886f3211a42d',NULL,1.79828778759651660918e+09);
INSERT INTO "event" VALUES(54,'run_started','68ea63f456b172ad','68ea63f456b172ad',NULL,NULL,1.79828778762230348585e+09);
INSERT INTO "event" VALUES(55,'plan_changed',NULL,NULL,'6ca5e567-c843-421c-9e0d-886f3211a42d',NULL,1.79828778762321591375e+09);
INSERT INTO "event" VALUES(56,'launch_changed','68ea63f456b172ad','68ea63f456b172ad',NULL,NULL,1.79828778762571024887e+09);
INSERT INTO "event" VALUES(57,'run_changed','68ea63f456b172ad',NULL,NULL,NULL,1.79828778762785434727e+09);
INSERT INTO "event" VALUES(58,'engine_changed',NULL,NULL,NULL,NULL,1.79828778832201695444e+09);
INSERT INTO "event" VALUES(59,'run_changed','68ea63f456b172ad',NULL,NULL,NULL,1.79828778833054852485e+09);
INSERT INTO "event" VALUES(60,'engine_changed',NULL,NULL,NULL,NULL,1.79828778833641481395e+09);
INSERT INTO "event" VALUES(61,'agent_claimed','68ea63f456b172ad','68ea63f456b172ad',NULL,NULL,1.79828778837800741193e+09);
INSERT INTO "event" VALUES(62,'entry_added','68ea63f456b172ad','68ea63f456b172ad',NULL,NULL,1.79828778837991046907e+09);
INSERT INTO "event" VALUES(63,'branch_changed','68ea63f456b172ad','68ea63f456b172ad',NULL,NULL,1.79828778842991876605e+09);
INSERT INTO "event" VALUES(64,'run_changed','68ea63f456b172ad',NULL,NULL,NULL,1.79828778848373866078e+09);
INSERT INTO "event" VALUES(65,'plan_changed',NULL,NULL,'6ca5e567-c843-421c-9e0d-886f3211a42d',NULL,1.79828778851920270914e+09);
INSERT INTO "event" VALUES(66,'publication_requested',NULL,NULL,'6ca5e567-c843-421c-9e0d-886f3211a42d',NULL,1.79828778851922345166e+09);
INSERT INTO "event" VALUES(67,'launch_changed','68ea63f456b172ad','68ea63f456b172ad',NULL,NULL,1.79828778852041816713e+09);
INSERT INTO "event" VALUES(68,'plan_changed',NULL,NULL,'6ca5e567-c843-421c-9e0d-886f3211a42d',NULL,1.79828778853036546706e+09);
INSERT INTO "event" VALUES(69,'launch_changed','68ea63f456b172ad','68ea63f456b172ad',NULL,NULL,1.79828778853219223019e+09);
INSERT INTO "event" VALUES(70,'launch_changed','68ea63f456b172ad','68ea63f456b172ad',NULL,NULL,1.79828778853379607199e+09);
INSERT INTO "event" VALUES(71,'agent_parked','68ea63f456b172ad','68ea63f456b172ad',NULL,'{"status":"waiting"}',1798287788.53623);
INSERT INTO "event" VALUES(72,'agent_claimed','68ea63f456b172ad','4ea4384d00a1b349',NULL,NULL,1.79828778853886079788e+09);
INSERT INTO "event" VALUES(73,'entry_added','68ea63f456b172ad','4ea4384d00a1b349',NULL,NULL,1.79828778854037165638e+09);
INSERT INTO "event" VALUES(74,'branch_changed','68ea63f456b172ad','4ea4384d00a1b349',NULL,NULL,1.79828778855439543721e+09);
INSERT INTO "event" VALUES(75,'entry_added','68ea63f456b172ad','4ea4384d00a1b349',NULL,NULL,1.79828778889701390271e+09);
INSERT INTO "event" VALUES(76,'side_effect_begun','68ea63f456b172ad','4ea4384d00a1b349',NULL,'{"call_id":"call_92397d009f3c"}',1.79828778889814543725e+09);
INSERT INTO "event" VALUES(77,'entry_added','68ea63f456b172ad','4ea4384d00a1b349',NULL,NULL,1.79828778890189456942e+09);
INSERT INTO "event" VALUES(78,'entry_added','68ea63f456b172ad','4ea4384d00a1b349',NULL,NULL,1.79828778890598726275e+09);
INSERT INTO "event" VALUES(79,'branch_changed','68ea63f456b172ad','4ea4384d00a1b349',NULL,NULL,1.79828778895722818376e+09);
INSERT INTO "event" VALUES(80,'merge_changed','68ea63f456b172ad','4ea4384d00a1b349',NULL,NULL,1.79828778897661852834e+09);
INSERT INTO "event" VALUES(81,'branch_changed','68ea63f456b172ad','4ea4384d00a1b349',NULL,NULL,1.79828778903627300262e+09);
INSERT INTO "event" VALUES(82,'subagent_finished','68ea63f456b172ad','4ea4384d00a1b349',NULL,'{"status":"completed","turn":1}',1.79828778903663611407e+09);
INSERT INTO "event" VALUES(83,'agent_claimed','68ea63f456b172ad','012b6691180ce2f1',NULL,NULL,1.79828778904172229763e+09);
INSERT INTO "event" VALUES(84,'agent_claimed','68ea63f456b172ad','f97382ce636ef24a',NULL,NULL,1.79828778904189968109e+09);
INSERT INTO "event" VALUES(85,'entry_added','68ea63f456b172ad','012b6691180ce2f1',NULL,NULL,1798287789.04314);
INSERT INTO "event" VALUES(86,'entry_added','68ea63f456b172ad','f97382ce636ef24a',NULL,NULL,1.79828778904690384865e+09);
INSERT INTO "event" VALUES(87,'branch_changed','68ea63f456b172ad','f97382ce636ef24a',NULL,NULL,1.79828778905851769448e+09);
INSERT INTO "event" VALUES(88,'branch_changed','68ea63f456b172ad','012b6691180ce2f1',NULL,NULL,1.79828778905978274344e+09);
INSERT INTO "event" VALUES(89,'entry_added','68ea63f456b172ad','012b6691180ce2f1',NULL,NULL,1.79828778910205316541e+09);
INSERT INTO "event" VALUES(90,'side_effect_begun','68ea63f456b172ad','012b6691180ce2f1',NULL,'{"call_id":"call_bff30d361fe1"}',1.79828778910843849183e+09);
INSERT INTO "event" VALUES(91,'entry_added','68ea63f456b172ad','f97382ce636ef24a',NULL,NULL,1.79828778911783123016e+09);
INSERT INTO "event" VALUES(92,'entry_added','68ea63f456b172ad','f97382ce636ef24a',NULL,NULL,1.79828778911998677248e+09);
CREATE TABLE "history_entry" ("id" INTEGER NOT NULL PRIMARY KEY, "agent_id" TEXT NOT NULL, "kind" TEXT NOT NULL, "text" TEXT NOT NULL, "call_id" TEXT, "extra" TEXT, "at" REAL NOT NULL);
INSERT INTO "history_entry" VALUES(1,'5f947e354167c0e9','prompt','@root choose a colour',NULL,NULL,1.79828778561187195778e+09);
INSERT INTO "history_entry" VALUES(2,'5f947e354167c0e9','reply','',NULL,'{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":5325,"tokens":1592},"calls":[{"id":"call_5b8048f2493f","name":"create_plan","arguments":"{\"title\": \"Colours\", \"content\": \"The door is grey.\"}","fault":"","native":{}}]}',1.79828778628205847743e+09);
INSERT INTO "history_entry" VALUES(3,'5f947e354167c0e9','result','Created the plan with the ID d3ae83e0-7693-41fa-ac14-6e81027ad945.','call_5b8048f2493f',NULL,1.79828778628604841237e+09);
INSERT INTO "history_entry" VALUES(4,'5f947e354167c0e9','reply','',NULL,'{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":5454,"tokens":1675},"calls":[{"id":"call_7d05f4a5ba19","name":"edit_plan","arguments":"{\"id\": \"d3ae83e0-7693-41fa-ac14-6e81027ad945\", \"old\": \"grey\", \"new\": \"viridian\"}","fault":"","native":{}}]}',1.79828778629278135297e+09);
INSERT INTO "history_entry" VALUES(5,'5f947e354167c0e9','result','Saved as version 2.','call_7d05f4a5ba19',NULL,1.79828778633584403993e+09);
INSERT INTO "history_entry" VALUES(6,'5f947e354167c0e9','reply','',NULL,'{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":5562,"tokens":1755},"calls":[{"id":"call_15f1951ec32a","name":"run_agents","arguments":"{\"agents\": [{\"name\": \"reader\", \"prompt\": \"@reader d3ae83e0-7693-41fa-ac14-6e81027ad945\", \"role\": \"explorer\"}, {\"name\": \"writer\", \"prompt\": \"@writer\"}, {\"name\": \"quitter\", \"prompt\": \"@quitter\", \"after\": [\"writer\"]}]}","fault":"","native":{}}]}',1.79828778634660863878e+09);
INSERT INTO "history_entry" VALUES(7,'447d5833eb5e40e2','prompt','@writer',NULL,NULL,1.79828778642342162127e+09);
INSERT INTO "history_entry" VALUES(8,'f8968943a312aacc','prompt','@reader d3ae83e0-7693-41fa-ac14-6e81027ad945',NULL,NULL,1.79828778642850899693e+09);
INSERT INTO "history_entry" VALUES(9,'f8968943a312aacc','reply','',NULL,'{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":2386,"tokens":760},"calls":[{"id":"call_c2c8c174cc31","name":"read_plans","arguments":"{\"ids\": [\"d3ae83e0-7693-41fa-ac14-6e81027ad945\"]}","fault":"","native":{}}]}',1.79828778645001029971e+09);
INSERT INTO "history_entry" VALUES(10,'f8968943a312aacc','result','Plan "Colours" (ID d3ae83e0-7693-41fa-ac14-6e81027ad945, version 2):

The door is viridian.','call_c2c8c174cc31',NULL,1.79828778645237708096e+09);
INSERT INTO "history_entry" VALUES(11,'f8968943a312aacc','reply','reader done',NULL,'{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":2536,"tokens":849}}',1.79828778646528673174e+09);
INSERT INTO "history_entry" VALUES(12,'447d5833eb5e40e2','reply','',NULL,'{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":5056,"tokens":1525},"calls":[{"id":"call_d95bb802b7d5","name":"write_file","arguments":"{\"path\": \"colours.txt\", \"content\": \"viridian\\n\"}","fault":"","native":{}}]}',1.79828778649147987371e+09);
INSERT INTO "history_entry" VALUES(13,'447d5833eb5e40e2','result','Created colours.txt.','call_d95bb802b7d5',NULL,1.79828778649739027019e+09);
INSERT INTO "history_entry" VALUES(14,'447d5833eb5e40e2','reply','writer done',NULL,'{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":5134,"tokens":1596}}',1.79828778650167274474e+09);
INSERT INTO "history_entry" VALUES(15,'a3506e76b3ffab25','prompt','@quitter

# Results of the work that came before yours

## writer (ID 447d5833eb5e40e2): completed
writer done',NULL,NULL,1.79828778662664651869e+09);
INSERT INTO "history_entry" VALUES(16,'a3506e76b3ffab25','reply','',NULL,'{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":5159,"tokens":1552},"calls":[{"id":"call_1ff9f54c0a76","name":"give_up","arguments":"{\"reason\": \"There is no ladder.\"}","fault":"","native":{}}]}',1.79828778666698694231e+09);
INSERT INTO "history_entry" VALUES(17,'a3506e76b3ffab25','result','Your task was recorded as failed.','call_1ff9f54c0a76',NULL,1.79828778666779160498e+09);
INSERT INTO "history_entry" VALUES(18,'5f947e354167c0e9','result','## reader (ID f8968943a312aacc): completed
reader done

## writer (ID 447d5833eb5e40e2): completed
writer done

## quitter (ID a3506e76b3ffab25): failed
There is no ladder.','call_15f1951ec32a',NULL,1.79828778678566432005e+09);
INSERT INTO "history_entry" VALUES(19,'5f947e354167c0e9','reply','Chosen.',NULL,'{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":5959,"tokens":1914}}',1.79828778679564380647e+09);
INSERT INTO "history_entry" VALUES(20,'68ea63f456b172ad','prompt','Run the plan "Paint the shed".

The plan "Paint the shed" has the ID 6ca5e567-c843-421c-9e0d-886f3211a42d.',NULL,NULL,1.79828778837994122507e+09);
INSERT INTO "history_entry" VALUES(21,'4ea4384d00a1b349','prompt','Your task is step T001 of a plan:

- [ ] T001 Sand it @sand

Do this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 6ca5e567-c843-421c-9e0d-886f3211a42d.',NULL,NULL,1.79828778854039168354e+09);
INSERT INTO "history_entry" VALUES(22,'4ea4384d00a1b349','reply','',NULL,'{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":5301,"tokens":1587},"calls":[{"id":"call_92397d009f3c","name":"write_file","arguments":"{\"path\": \"sanded.txt\", \"content\": \"smooth\\n\"}","fault":"","native":{}}]}',1.79828778889704728131e+09);
INSERT INTO "history_entry" VALUES(23,'4ea4384d00a1b349','result','Created sanded.txt.','call_92397d009f3c',NULL,1.79828778890191435819e+09);
INSERT INTO "history_entry" VALUES(24,'4ea4384d00a1b349','reply','sand done',NULL,'{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":5375,"tokens":1657}}',1.79828778890601205823e+09);
INSERT INTO "history_entry" VALUES(25,'012b6691180ce2f1','prompt','Your task is step T002 of a plan:

- [ ] T002 [P] Paint the door @door

Do this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 6ca5e567-c843-421c-9e0d-886f3211a42d.

# Results of the work that came before yours

## T001 Sand it @sand (ID 4ea4384d00a1b349): completed
sand done',NULL,NULL,1.79828778904316973689e+09);
INSERT INTO "history_entry" VALUES(26,'f97382ce636ef24a','prompt','Your task is step T003 of a plan:

- [ ] T003 [P] Paint the walls, façade first @walls

Do this step alone: other agents do the others, and Retinue records progress, so tick no boxes. If you need more of the plan, call read_plans with the ID 6ca5e567-c843-421c-9e0d-886f3211a42d.

# Results of the work that came before yours

## T001 Sand it @sand (ID 4ea4384d00a1b349): completed
sand done',NULL,NULL,1.79828778904693436626e+09);
INSERT INTO "history_entry" VALUES(27,'012b6691180ce2f1','reply','',NULL,'{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":5424,"tokens":1619},"calls":[{"id":"call_bff30d361fe1","name":"shell","arguments":"{\"command\": \"echo door >> $LOG; sleep 60\"}","fault":"","native":{}}]}',1.79828778910223126413e+09);
INSERT INTO "history_entry" VALUES(28,'f97382ce636ef24a','reply','',NULL,'{"native":{"author":"compatible:scripted http://127.0.0.1:1/v1"},"detail":{"characters":5440,"tokens":1623},"calls":[{"id":"call_f5d9cb58b765","name":"read_file","arguments":"{\"path\": \"sanded.txt\"}","fault":"","native":{}}]}',1.79828778911787486071e+09);
INSERT INTO "history_entry" VALUES(29,'f97382ce636ef24a','result','smooth
','call_f5d9cb58b765',NULL,1.79828778912001204489e+09);
CREATE TABLE "launch" ("id" TEXT NOT NULL PRIMARY KEY, "run_id" TEXT NOT NULL, "parent_id" TEXT NOT NULL, "call_id" TEXT, "plan_id" TEXT, "state" TEXT NOT NULL, "requested" TEXT, "fail_fast" INTEGER NOT NULL, "reason" TEXT, "delivered" INTEGER NOT NULL, "publications" TEXT NOT NULL, "created_at" REAL NOT NULL);
INSERT INTO "launch" VALUES('b2ebdce629f155c7','5f947e354167c0e9','5f947e354167c0e9','call_15f1951ec32a',NULL,'settled',NULL,0,NULL,1,'{"d3ae83e0-7693-41fa-ac14-6e81027ad945":{"version":2,"outcome":"published","at":1798287786.390833,"seconds":0.019895315170288086,"error":null}}',1.79828778635019278521e+09);
INSERT INTO "launch" VALUES('ced4153528564a9d','68ea63f456b172ad','68ea63f456b172ad',NULL,'6ca5e567-c843-421c-9e0d-886f3211a42d','running',NULL,0,NULL,0,'{"6ca5e567-c843-421c-9e0d-886f3211a42d":{"version":1,"outcome":"published","at":1798287788.5186288,"seconds":0.012898445129394531,"error":null}}',1.79828778762519168855e+09);
CREATE TABLE "live" ("agent_id" TEXT NOT NULL PRIMARY KEY, "text" TEXT NOT NULL, "reasoning" TEXT NOT NULL, "output" TEXT NOT NULL, "activity" TEXT NOT NULL, "until" REAL);
CREATE TABLE "merge" ("id" INTEGER NOT NULL PRIMARY KEY, "branch_id" TEXT NOT NULL, "agent_id" TEXT NOT NULL, "ref" TEXT NOT NULL, "old" TEXT NOT NULL, "new" TEXT NOT NULL, "result" TEXT, "done" INTEGER NOT NULL);
INSERT INTO "merge" VALUES(1,'d45638db42e7e480','447d5833eb5e40e2','refs/heads/retinue/root-choose-a-colour','6f1593d28c625545fc72ec94937a79f08a062d1c','262f7fadb9eb09eb4cade375dc5c07d33820917c',NULL,1);
INSERT INTO "merge" VALUES(2,'121c4c288caf2c01','4ea4384d00a1b349','refs/heads/retinue/paint-the-shed','6f1593d28c625545fc72ec94937a79f08a062d1c','20bff013cd639e24143378d9b1dbf49d6288b525',NULL,1);
CREATE TABLE "message" ("id" INTEGER NOT NULL PRIMARY KEY, "agent_id" TEXT NOT NULL, "turn" INTEGER NOT NULL, "kind" TEXT NOT NULL, "text" TEXT NOT NULL);
CREATE TABLE "plan" ("id" TEXT NOT NULL PRIMARY KEY, "owner_id" TEXT, "workspace" TEXT, "source" TEXT, "title" TEXT NOT NULL, "version" INTEGER NOT NULL, "launch_settings" TEXT NOT NULL, "drive" TEXT, "on_drive" INTEGER NOT NULL, "error" TEXT, "publishing_since" REAL, "publish_seconds" REAL, "created_at" REAL NOT NULL, "updated_at" REAL NOT NULL, node TEXT NOT NULL DEFAULT '');
INSERT INTO "plan" VALUES('d3ae83e0-7693-41fa-ac14-6e81027ad945','5f947e354167c0e9','/FOLDER/shed',NULL,'Colours',2,'{}','sqlite:////FOLDER/home/drive.db',1,NULL,NULL,1.76608562469482421875e-02,1.79828778628396415703e+09,1.79828778633526420588e+09,'');
INSERT INTO "plan" VALUES('6ca5e567-c843-421c-9e0d-886f3211a42d','68ea63f456b172ad','/FOLDER/shed','/FOLDER/shed/tasks.md','Paint the shed',1,'{}','sqlite:////FOLDER/home/drive.db',1,NULL,NULL,1.10671520233154296875e-02,1.79828778759536290167e+09,1.79828778759630870821e+09,'');
CREATE TABLE "plan_version" ("id" TEXT NOT NULL PRIMARY KEY, "plan_id" TEXT NOT NULL, "number" INTEGER NOT NULL, "title" TEXT NOT NULL, "author" TEXT NOT NULL, "saved_at" REAL NOT NULL, "sent" INTEGER NOT NULL, "content" TEXT NOT NULL);
INSERT INTO "plan_version" VALUES('65cf03ed-6627-486d-9a65-113ccf1d8d36','d3ae83e0-7693-41fa-ac14-6e81027ad945',1,'Colours','orchestrator: @root choose a colour',1.79828778628396415703e+09,1,'The door is grey.');
INSERT INTO "plan_version" VALUES('5b4b99f8-2621-4860-ada5-342532c9dc56','d3ae83e0-7693-41fa-ac14-6e81027ad945',2,'Colours','orchestrator: @root choose a colour',1.79828778633420562744e+09,1,'The door is viridian.');
INSERT INTO "plan_version" VALUES('c855b91e-5380-454a-8849-0b7355ffa2cb','6ca5e567-c843-421c-9e0d-886f3211a42d',1,'Paint the shed','tester',1.79828778759536290167e+09,1,'# Paint the shed

- [ ] T001 Sand it @sand
- [ ] T002 [P] Paint the door @door
- [ ] T003 [P] Paint the walls, façade first @walls
- [ ] T004 Look it over @look
');
CREATE TABLE "preparation" ("workspace" TEXT NOT NULL PRIMARY KEY, "settings" TEXT NOT NULL);
CREATE TABLE "receipt" ("writer" TEXT NOT NULL PRIMARY KEY, "number" INTEGER NOT NULL, "at" REAL NOT NULL);
CREATE TABLE "run" ("id" TEXT NOT NULL PRIMARY KEY, "input_tokens" INTEGER NOT NULL, "output_tokens" INTEGER NOT NULL, "cached_tokens" INTEGER NOT NULL, "cost" REAL, "workspace" TEXT NOT NULL, "settings" TEXT NOT NULL, "search_path" TEXT NOT NULL, "project_instructions" TEXT NOT NULL, "archived" INTEGER NOT NULL, "asks_to_launch" INTEGER NOT NULL, "grants_all" INTEGER NOT NULL, "allows_network" INTEGER NOT NULL, "allowed_prefixes" TEXT NOT NULL, "branch_id" TEXT, "prepared" INTEGER NOT NULL, "engine_life" TEXT, "pause" TEXT, "pause_reason" TEXT, "agents_created" INTEGER NOT NULL, "agents_counted" INTEGER NOT NULL, "served_at" REAL NOT NULL, "created_at" REAL NOT NULL);
INSERT INTO "run" VALUES('5f947e354167c0e9',13218,45,0,NULL,'/FOLDER/shed','{"values":{"model":"compatible:scripted","base_url":"http://127.0.0.1:1/v1","context_window":null,"max_depth":3,"max_agents":200,"max_tokens":20000000,"max_cost":20.0,"agent_timeout":3600.0,"idle_timeout":300.0,"publish_timeout":30.0,"check":null,"check_at":"merge","setup":null,"copy":null,"sandbox":false,"remote":null},"file":{},"given":["base_url","model","sandbox"],"addresses":{"compatible":"http://127.0.0.1:1/v1"}}','/usr/bin:/bin','',0,0,1,0,'[]','d45638db42e7e480',1,'edd9cea21da5e892',NULL,NULL,4,3,1.79828778662490320209e+09,1.79828778474607062342e+09);
INSERT INTO "run" VALUES('68ea63f456b172ad',6486,20,0,NULL,'/FOLDER/shed','{"values":{"model":"compatible:scripted","base_url":"http://127.0.0.1:1/v1","context_window":null,"max_depth":3,"max_agents":200,"max_tokens":20000000,"max_cost":20.0,"agent_timeout":3600.0,"idle_timeout":300.0,"publish_timeout":30.0,"check":null,"check_at":"merge","setup":null,"copy":null,"sandbox":false,"remote":null},"file":{},"given":["base_url","model","sandbox"],"addresses":{"compatible":"http://127.0.0.1:1/v1"}}','/usr/bin:/bin','',0,0,1,0,'[]','121c4c288caf2c01',1,'fbff16a7bc493cef',NULL,NULL,5,0,1.79828778904191565512e+09,1.79828778762165021891e+09);
CREATE TABLE "schema_migration" ("id" INTEGER NOT NULL PRIMARY KEY, "name" VARCHAR(255) NOT NULL, "applied" DATETIME NOT NULL);
INSERT INTO "schema_migration" VALUES(1,'0001_first_tables','2026-12-26 12:23:04.717154');
INSERT INTO "schema_migration" VALUES(2,'0002_several_machines','2026-12-26 12:23:04.725411');
CREATE TABLE "tree" ("id" TEXT NOT NULL PRIMARY KEY, "branch_id" TEXT NOT NULL, "holder_id" TEXT, "commit" TEXT, "copied" INTEGER NOT NULL, "setup_digest" TEXT, "freed_at" REAL NOT NULL, node TEXT NOT NULL DEFAULT '', saved_at REAL NOT NULL DEFAULT 0);
INSERT INTO "tree" VALUES('3097f0f2469875b5','d45638db42e7e480',NULL,'262f7fadb9eb09eb4cade375dc5c07d33820917c',0,NULL,1.79828778686936140065e+09,'',1.79828778677974557872e+09);
INSERT INTO "tree" VALUES('5d2a54329fba306b','121c4c288caf2c01','012b6691180ce2f1','20bff013cd639e24143378d9b1dbf49d6288b525',0,NULL,1.79828778897432613377e+09,'',1.79828778909255051609e+09);
INSERT INTO "tree" VALUES('6398ef1861062b53','121c4c288caf2c01','f97382ce636ef24a','20bff013cd639e24143378d9b1dbf49d6288b525',0,NULL,0.0,'',1.79828778911130499843e+09);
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
