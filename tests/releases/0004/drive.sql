BEGIN TRANSACTION;
CREATE TABLE "retinue_drive_v1" ("id" TEXT NOT NULL PRIMARY KEY, "plan_id" TEXT NOT NULL, "title" TEXT NOT NULL, "author" TEXT NOT NULL, "saved_at" REAL NOT NULL, "content" TEXT NOT NULL);
INSERT INTO "retinue_drive_v1" VALUES('12c75569-787d-44a8-85c8-6a438fcdca21','1c985261-124b-44ac-86ba-6c0eb1af18eb','Colours','orchestrator: @root choose a colour',1.79855787562285447125e+09,'The door is viridian.');
INSERT INTO "retinue_drive_v1" VALUES('3e9527fa-3107-4568-b606-c266684557f6','1c985261-124b-44ac-86ba-6c0eb1af18eb','Colours','orchestrator: @root choose a colour',1.79855787544440746308e+09,'The door is grey.');
INSERT INTO "retinue_drive_v1" VALUES('6b9c441a-4089-48d1-ae21-23b6b00b52db','898c10be-4185-41f4-a6f9-cbc822d551e3','Paint the shed','tester',1.79855788099645066266e+09,'# Paint the shed

- [ ] T001 Sand it @sand
- [ ] T002 [P] Paint the door @door
- [ ] T003 [P] Paint the walls, façade first @walls
- [ ] T004 Look it over @look
');
CREATE INDEX "retinue_drive_v1_plan_id" ON "retinue_drive_v1" ("plan_id");
COMMIT;
