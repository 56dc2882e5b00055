BEGIN TRANSACTION;
CREATE TABLE "retinue_drive_v1" ("id" TEXT NOT NULL PRIMARY KEY, "plan_id" TEXT NOT NULL, "title" TEXT NOT NULL, "author" TEXT NOT NULL, "saved_at" REAL NOT NULL, "content" TEXT NOT NULL);
INSERT INTO "retinue_drive_v1" VALUES('0ea3b2eb-6f8f-4a4d-8117-10137aa0bec9','abbffbce-8513-486e-a694-8a41ebdab1a7','Colours','orchestrator: @root choose a colour',1.79828775626032829281e+09,'The door is viridian.');
INSERT INTO "retinue_drive_v1" VALUES('ca060f4c-398b-4e8a-a6ba-d94e03c11496','abbffbce-8513-486e-a694-8a41ebdab1a7','Colours','orchestrator: @root choose a colour',1.79828775620876240735e+09,'The door is grey.');
INSERT INTO "retinue_drive_v1" VALUES('0b4c6e3a-9047-4671-941a-61705900beae','4b21fb47-b919-40df-a8e9-9d693c5c0736','Paint the shed','tester',1.79828775761103439329e+09,'# Paint the shed

- [ ] T001 Sand it @sand
- [ ] T002 [P] Paint the door @door
- [ ] T003 [P] Paint the walls, façade first @walls
- [ ] T004 Look it over @look
');
CREATE INDEX "retinue_drive_v1_plan_id" ON "retinue_drive_v1" ("plan_id");
COMMIT;
