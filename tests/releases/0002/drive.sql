BEGIN TRANSACTION;
CREATE TABLE "retinue_drive_v1" ("id" TEXT NOT NULL PRIMARY KEY, "plan_id" TEXT NOT NULL, "title" TEXT NOT NULL, "author" TEXT NOT NULL, "saved_at" REAL NOT NULL, "content" TEXT NOT NULL);
INSERT INTO "retinue_drive_v1" VALUES('5b4b99f8-2621-4860-ada5-342532c9dc56','d3ae83e0-7693-41fa-ac14-6e81027ad945','Colours','orchestrator: @root choose a colour',1.79828778633420562744e+09,'The door is viridian.');
INSERT INTO "retinue_drive_v1" VALUES('65cf03ed-6627-486d-9a65-113ccf1d8d36','d3ae83e0-7693-41fa-ac14-6e81027ad945','Colours','orchestrator: @root choose a colour',1.79828778628396415703e+09,'The door is grey.');
INSERT INTO "retinue_drive_v1" VALUES('c855b91e-5380-454a-8849-0b7355ffa2cb','6ca5e567-c843-421c-9e0d-886f3211a42d','Paint the shed','tester',1.79828778759536290167e+09,'# Paint the shed

- [ ] T001 Sand it @sand
- [ ] T002 [P] Paint the door @door
- [ ] T003 [P] Paint the walls, façade first @walls
- [ ] T004 Look it over @look
');
CREATE INDEX "retinue_drive_v1_plan_id" ON "retinue_drive_v1" ("plan_id");
COMMIT;
