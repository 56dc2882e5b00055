BEGIN TRANSACTION;
CREATE TABLE "retinue_drive_v1" ("id" TEXT NOT NULL PRIMARY KEY, "plan_id" TEXT NOT NULL, "title" TEXT NOT NULL, "author" TEXT NOT NULL, "saved_at" REAL NOT NULL, "content" TEXT NOT NULL);
INSERT INTO "retinue_drive_v1" VALUES('c55310f0-74db-425e-a5d9-133e4c12c57b','42382067-2ac2-4b5f-b81f-49796e43a597','Paint the shed','tester',1.79869823718178319929e+09,'# Paint the shed

- [ ] T001 Prime it @prime
- [ ] T002 Paint it @paint
');
CREATE INDEX "retinue_drive_v1_plan_id" ON "retinue_drive_v1" ("plan_id");
COMMIT;
