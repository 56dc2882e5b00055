BEGIN TRANSACTION;
CREATE TABLE "retinue_drive_v1" ("id" TEXT NOT NULL PRIMARY KEY, "plan_id" TEXT NOT NULL, "title" TEXT NOT NULL, "author" TEXT NOT NULL, "saved_at" REAL NOT NULL, "content" TEXT NOT NULL);
INSERT INTO "retinue_drive_v1" VALUES('238ae557-73b0-4b24-a447-3c8f27a58a97','2c4b8567-e57f-47fd-af26-e12cef2c7336','Colours','orchestrator: @root choose a colour',1.79855688434709906579e+09,'The door is viridian.');
INSERT INTO "retinue_drive_v1" VALUES('d4552c6a-84ea-4396-be43-996dce830a1c','2c4b8567-e57f-47fd-af26-e12cef2c7336','Colours','orchestrator: @root choose a colour',1.79855688397249054901e+09,'The door is grey.');
INSERT INTO "retinue_drive_v1" VALUES('b0952f93-f103-4cc7-a6fe-337ed5ec5e52','98917ced-85ed-45ef-8c74-32e84f5ac457','Paint the shed','tester',1.79855689092617058747e+09,'# Paint the shed

- [ ] T001 Sand it @sand
- [ ] T002 [P] Paint the door @door
- [ ] T003 [P] Paint the walls, façade first @walls
- [ ] T004 Look it over @look
');
CREATE INDEX "retinue_drive_v1_plan_id" ON "retinue_drive_v1" ("plan_id");
COMMIT;
