// An archive comes back whole into a course that has nothing of its own yet.
import fs from 'node:fs';
import { questionsOf } from '@/lib/data/dataset';
import type { FileSummary, Preview } from '@/lib/data/importing';
import { InputError } from '@/lib/data/input-error';
import { Archive, DATABASE } from '@/lib/formats/archive/archive';
import { piecesOf, type InputFile } from '@/lib/formats/containers/bytes';
import { authorize, type Actor } from '@/lib/store/accounts/access';
import { eraseStudentsAgain } from '@/lib/store/backups/apply-ledger';
import { presentLedger } from '@/lib/store/backups/ledger';
import { openUpgraded, withCopyOf } from '@/lib/store/backups/working-copy';
import { withWorkingFile } from '@/lib/store/backups/working-files';
import { readBank } from '@/lib/store/course/bank';
import { json, read, write, type Transaction } from '@/lib/store/db/connection';
import { Prisma } from '@/lib/store/db/generated/client';
import { counted } from '@/lib/store/imports/plan';
import { writeFormat1 } from './format-1';
import { placeCourse } from './place-course';

const MOST_NAMES_SHOWN = 60;

/** The archive that an upload consists of, if it can come back whole. Its rows are taken on trust, so only from an administrator. */
export async function wholeArchive(
  actor: Actor,
  courseId: string,
  files: InputFile[],
): Promise<Archive | undefined> {
  const archive = Archive.among(files).at(0);
  const isAlone = archive && files.every((file) => archive.owns(file));
  return isAlone && actor.administrator && (await isEmpty(read(), courseId)) ? archive : undefined;
}

async function isEmpty(db: Transaction, id: string): Promise<boolean> {
  const none = { none: {} };
  return (
    (await db.course.count({ where: { id, questions: none, students: none, misconceptions: none } })) > 0
  );
}

export function previewArchive(archive: Archive): Promise<Preview> {
  return openArchive(archive, (_, __, preview) => Promise.resolve(preview));
}

/** `alongside` runs in its transaction, and calls it all off by throwing. */
export async function importArchive(
  actor: Actor,
  courseId: string,
  archive: Archive,
  { uploadId, alongside }: { uploadId?: string; alongside?: (tx: Transaction) => Promise<void> } = {},
): Promise<void> {
  await authorize(actor, courseId, 'administer');
  await openArchive(archive, (from, sourceId, { files, notices }) =>
    write(async (tx) => {
      await alongside?.(tx);
      if (!(await isEmpty(tx, courseId)))
        throw new InputError('The course is no longer empty. Import the archive into a new one.');
      // An empty course may still have these, left by imports that were undone.
      const where = { courseId };
      await tx.run.deleteMany({ where: { courseId, kind: { not: 'import' } } });
      await tx.import.deleteMany({ where });
      await tx.change.deleteMany({ where });
      await tx.image.deleteMany({ where });
      await tx.fit.deleteMany({ where });
      await tx.author.deleteMany({ where });
      await tx.rememberedReply.deleteMany({ where });

      await placeCourse(from, tx, sourceId, courseId);
      const { dataVersion: version } = await tx.course.findUniqueOrThrow({ where: { id: courseId } });
      await tx.import.create({
        data: { courseId, userId: actor.id, uploadId, version, files: json(files), notices },
      });
    }),
  );
}

type Work<Result> = (db: Transaction, courseId: string, preview: Preview) => Promise<Result>;

/** Gives `work` the archive's course in a database of today's format, less the students erased from it since. */
function openArchive<Result>(archive: Archive, work: Work<Result>): Promise<Result> {
  const open = (file: string, notices: string[], mayUndo: boolean) =>
    openUpgraded(file, async (db) => {
      const courses = await db.course.findMany();
      if (courses.length !== 1) throw new InputError(`${archive.name}: it must hold exactly one course.`);
      if (!mayUndo) await db.import.updateMany({ data: { undo: Prisma.DbNull } });
      const erased = await eraseStudentsAgain(db, await presentLedger(), courses[0].id);
      const left = counted({ 'Students left out because they have been erased since the export': erased });
      return work(db, courses[0].id, await previewOf(db, courses[0].id, archive.name, [...notices, ...left]));
    });

  return withWorkingFile(async (file) => {
    // Format 1 does not say which responses came in which import.
    if (!archive.files.has(DATABASE)) return open(file, await writeFormat1(archive, file), false);
    const { name, bytes } = archive.file(DATABASE);
    await fs.promises.writeFile(file, piecesOf(bytes));
    return withCopyOf(file, (copy) => open(copy, [], true), name);
  });
}

async function previewOf(
  db: Transaction,
  courseId: string,
  name: string,
  notices: string[],
): Promise<Preview> {
  const allNew = (all: number) => ({ all, added: all });
  const kept = { keptId: null };
  const first = await db.student.findMany({ where: kept, orderBy: { id: 'asc' }, take: MOST_NAMES_SHOWN });
  const classes = await db.class.findMany({ include: { _count: { select: { students: { where: kept } } } } });
  const responses = (await db.import.aggregate({ _sum: { responses: true } }))._sum.responses ?? 0;
  const file: FileSummary = { name, kind: 'archive', layout: 'A whole course', rows: responses };
  return {
    files: [file],
    notices: [
      'It comes back with its teachers’ notes, experts’ decisions, history and runs. Roles do not come with it: give them under Settings.',
      ...notices,
    ],
    students: {
      ...allNew(await db.student.count({ where: kept })),
      first: first.map((row) => row.shownName ?? row.name),
    },
    classes: classes.map((row) => ({ name: row.name, students: row._count.students, isNew: true })),
    questions: { ...allNew(questionsOf(await readBank(courseId, db)).length), changed: 0, first: [] },
    responses: allNew(responses),
    labels: await db.label.count({ where: { source: { not: 'anchor' } } }),
    images: await db.picture.count(),
  };
}
