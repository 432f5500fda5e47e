CREATE TABLE "Author" (
    "courseId" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "name" TEXT NOT NULL,

    CONSTRAINT "Author_pkey" PRIMARY KEY ("courseId", "userId"),
    CONSTRAINT "Author_courseId_fkey" FOREIGN KEY ("courseId") REFERENCES "Course" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

ALTER TABLE "Course" DROP COLUMN "bankEdits";
ALTER TABLE "Course" DROP COLUMN "rosterVersion";
ALTER TABLE "Course" DROP COLUMN "fitVersion";
ALTER TABLE "Course" ADD COLUMN "version" INTEGER NOT NULL DEFAULT 0;
ALTER TABLE "Course" ADD COLUMN "changedAt" JSON;
ALTER TABLE "Course" ADD COLUMN "hasHadClasses" BOOLEAN NOT NULL DEFAULT false;
ALTER TABLE "Course" ADD COLUMN "needsUpgrade" BOOLEAN NOT NULL DEFAULT false;
-- A student who was filed under a class shows that there was one, even if it has been deleted.
UPDATE "Course" SET "needsUpgrade" = true, "hasHadClasses" =
    id IN (SELECT "courseId" FROM "Class") OR id IN (SELECT "courseId" FROM "Student" WHERE "filedClass" IS NOT NULL);

ALTER TABLE "Run" ADD COLUMN "experimental" BOOLEAN NOT NULL DEFAULT false;
ALTER TABLE "Run" ADD COLUMN "redacted" BOOLEAN NOT NULL DEFAULT false;
UPDATE "Run" SET "experimental" = true WHERE kind = 'analysis' AND (
    settings->>'method' <> 'default' OR settings->>'seed' <> '1'
    OR settings->>'k' IS NOT NULL OR settings->>'subject' IS NOT NULL
);

ALTER TABLE "Student" ADD COLUMN "joinedId" INTEGER;
ALTER TABLE "Student" ADD COLUMN "borrowsClass" BOOLEAN NOT NULL DEFAULT false;
ALTER TABLE "Student" ADD COLUMN "ownClassId" INTEGER;
UPDATE "Student" SET "joinedId" = "keptId" WHERE "keptId" IS NOT NULL;

ALTER TABLE "Verdict" ADD COLUMN "withdrawnFor" INTEGER;
ALTER TABLE "Reteaching" ADD COLUMN "withdrawnFor" INTEGER;

ALTER TABLE "Erasure" ADD COLUMN "records" JSON;
ALTER TABLE "Erasure" ADD COLUMN "restoredAt" TIMESTAMP(3);
-- What a restore has brought back may be in use again, and the next restore must not take it away unasked.
UPDATE "Erasure" SET "restoredAt" = "createdAt" WHERE CASE WHEN pseudonym IS NULL
    THEN "courseId" IN (SELECT id FROM "Course")
    ELSE EXISTS (SELECT 1 FROM "Student" s WHERE s."courseId" = "Erasure"."courseId" AND s.pseudonym = "Erasure".pseudonym)
END;
