BEGIN TRANSACTION;
CREATE TABLE "retinue_drive_v1" ("id" TEXT NOT NULL PRIMARY KEY, "plan_id" TEXT NOT NULL, "title" TEXT NOT NULL, "author" TEXT NOT NULL, "saved_at" REAL NOT NULL, "content" TEXT NOT NULL);
INSERT INTO "retinue_drive_v1" VALUES('adae1de8-aad9-4b50-85f6-0c4317fa687c','54c17933-199b-46ce-b651-3ea5bd8a852e','Paint the shed','tester',1.79855332066562509539e+09,'# Paint the shed

- [ ] T001 [P] Paint it @red
- [ ] T002 [P] Paint it @blue
- [ ] T003 [P] Paint it @landing
- [ ] T004 [P] Paint it @queued
');
CREATE INDEX "retinue_drive_v1_plan_id" ON "retinue_drive_v1" ("plan_id");
COMMIT;
