BEGIN TRANSACTION;
CREATE TABLE "retinue_drive_v1" ("id" TEXT NOT NULL PRIMARY KEY, "plan_id" TEXT NOT NULL, "title" TEXT NOT NULL, "author" TEXT NOT NULL, "saved_at" REAL NOT NULL, "content" TEXT NOT NULL);
INSERT INTO "retinue_drive_v1" VALUES('0812b07a-2fb7-400f-8565-6a85f7276ff0','71a532eb-50fc-4521-a75f-3b25e07c80ef','Colours','orchestrator: @root choose a colour',1.79869819170278930661e+09,'The door is viridian.');
INSERT INTO "retinue_drive_v1" VALUES('b4ea6672-b447-4365-aa3e-ed402c59676f','71a532eb-50fc-4521-a75f-3b25e07c80ef','Colours','orchestrator: @root choose a colour',1.79869819159759902955e+09,'The door is grey.');
INSERT INTO "retinue_drive_v1" VALUES('01811556-35d0-4a8a-be4e-65d3297cfa1c','22259671-8cee-4b25-999e-0423972d8494','Paint the shed','tester',1.79869819737408280372e+09,'# Paint the shed

- [ ] T001 Sand it @sand
- [ ] T002 [P] Paint the door @door
- [ ] T003 [P] Paint the walls, façade first @walls
- [ ] T004 Look it over @look
');
CREATE INDEX "retinue_drive_v1_plan_id" ON "retinue_drive_v1" ("plan_id");
COMMIT;
