// Copies all that a course holds from one database to another, but for who may see it. The tables that count their
// rows give them new ids, in the same order.
import { inBatches } from '@/lib/data/groups';
import { timeSlicer } from '@/lib/runtime/time-slicing';
import { json, type Transaction } from '@/lib/store/db/connection';
import { Prisma } from '@/lib/store/db/generated/client';
import { finishedIn } from '@/lib/store/imports/scope';
import { undoOf, type ImportUndo } from '@/lib/store/imports/undo-record';
import { ACTIVE } from '@/lib/store/runs/runs';

const ROWS_AT_ONCE = 250;

/** Each row's id in the target, by its id in the source. */
export type NewIds = Map<number | null, number>;

interface Copying {
  from: Transaction;
  to: Transaction;
  /** Selects the source's rows. */
  where: { courseId: string };
  /** The id of the course in the target. */
  courseId: string;
}

/** The target has no content yet. A class that it has already stands for the one of that name. Resolves to the classes' ids. */
export async function copyCourse(from: Transaction, to: Transaction, sourceId: string, courseId: string) {
  const copying = { from, to, where: { courseId: sourceId }, courseId };
  await copyDecisions(copying);
  const classes = await copyClasses(copying);
  const students = await copyStudents(copying, classes);
  await copyNotes(copying, classes, students);
  await copyResponses(copying, classes, students);
  await copyRuns(copying);
  await copyAuthors(copying);
  return classes;
}

/** Prisma gives a Json column's NULL as `null`, but accepts only `Prisma.DbNull` for writing it. */
const stored = (value: Prisma.JsonValue) => value ?? Prisma.DbNull;
const given = (value: Prisma.JsonValue) => json(value as object);

async function insertInBatches<Row>(rows: Row[], insert: (some: Row[]) => Promise<unknown>): Promise<void> {
  const pause = timeSlicer();
  for (const some of inBatches(rows, ROWS_AT_ONCE)) {
    await insert(some);
    await pause();
  }
}

/** `rows` are in the order of their ids. */
async function renumber<Row extends { id: number }>(
  rows: Row[],
  insert: (some: Omit<Row, 'id'>[]) => Promise<{ id: number }[]>,
): Promise<NewIds> {
  const ids: NewIds = new Map();
  await insertInBatches(rows, async (some) => {
    const created = await insert(some.map((row) => ({ ...row, id: undefined })));
    created.sort((a, b) => a.id - b.id).forEach(({ id }, i) => ids.set(some[i].id, id));
  });
  return ids;
}

const [orderBy, select] = [{ id: 'asc' }, { id: true }] as const;

async function copyDecisions({ from, to, where, courseId }: Copying): Promise<void> {
  const moved = <Row>(rows: Row[]) => rows.map((row) => ({ ...row, courseId }));
  await insertInBatches(moved(await from.question.findMany({ where })), (some) =>
    to.question.createMany({
      data: some.map((row) => ({ ...row, options: given(row.options), subjects: given(row.subjects) })),
    }),
  );
  await insertInBatches(moved(await from.misconception.findMany({ where })), (data) =>
    to.misconception.createMany({ data }),
  );
  await insertInBatches(moved(await from.label.findMany({ where })), (data) => to.label.createMany({ data }));
  await insertInBatches(moved(await from.rejection.findMany({ where })), (data) =>
    to.rejection.createMany({ data }),
  );
  await insertInBatches(moved(await from.unnameable.findMany({ where })), (data) =>
    to.unnameable.createMany({ data }),
  );
  await insertInBatches(moved(await from.blindLabel.findMany({ where, orderBy, omit: select })), (data) =>
    to.blindLabel.createMany({ data }),
  );
  await insertInBatches(moved(await from.picture.findMany({ where })), (data) =>
    to.picture.createMany({ data }),
  );
  for (const { file } of await from.image.findMany({ where, select: { file: true } }))
    await to.image.createMany({ data: moved(await from.image.findMany({ where: { ...where, file } })) });
  await insertInBatches(moved(await from.change.findMany({ where })), (some) =>
    to.change.createMany({ data: some.map((row) => ({ ...row, cells: given(row.cells) })) }),
  );
  await insertInBatches(moved(await from.rememberedReply.findMany({ where })), (data) =>
    to.rememberedReply.createMany({ data }),
  );
}

async function copyClasses({ from, to, where, courseId }: Copying): Promise<NewIds> {
  const ids: NewIds = new Map();
  for (const { id, name, filedAs } of await from.class.findMany({ where, orderBy })) {
    const create = { courseId, name, filedAs };
    ids.set(
      id,
      (await to.class.upsert({ where: { courseId_name: { courseId, name } }, create, update: create })).id,
    );
  }
  return ids;
}

/** Leaves out the students of an import that is still being written. */
async function copyStudents({ from, to, where, courseId }: Copying, classes: NewIds): Promise<NewIds> {
  const rows = await from.student.findMany({
    where: { ...where, histories: { some: { import: finishedIn(where.courseId) } } },
    orderBy,
  });
  const ids = await renumber(rows, (some) =>
    to.student.createManyAndReturn({
      select,
      data: some.map((row) => ({
        ...row,
        ...{ courseId, keptId: null, joinedId: null },
        classId: classes.get(row.classId) ?? null,
        ownClassId: classes.get(row.ownClassId) ?? null,
      })),
    }),
  );
  for (const { id, keptId, joinedId } of rows.filter((row) => row.keptId !== null))
    await to.student.update({
      where: { id: ids.get(id) },
      data: { keptId: ids.get(keptId), joinedId: ids.get(joinedId) },
    });
  return ids;
}

async function copyNotes({ from, to, where }: Copying, classes: NewIds, students: NewIds): Promise<void> {
  const moved = <Note extends { studentId: number; withdrawnFor: number | null }>(notes: Note[]) =>
    notes.map((note) => ({
      ...note,
      studentId: students.get(note.studentId) as number,
      withdrawnFor: students.get(note.withdrawnFor) ?? null,
    }));
  const theirs = { where: { student: where } };
  await insertInBatches(moved(await from.verdict.findMany(theirs)), (data) =>
    to.verdict.createMany({ data }),
  );
  await insertInBatches(moved(await from.reteaching.findMany(theirs)), (data) =>
    to.reteaching.createMany({ data }),
  );
  const doubts = await from.keyDoubt.findMany({ where: { class: where } });
  await to.keyDoubt.createMany({
    data: doubts.map((row) => ({ ...row, classId: classes.get(row.classId) as number })),
  });
}

async function copyResponses({ from, to, where, courseId }: Copying, classes: NewIds, students: NewIds) {
  const imports: NewIds = new Map();
  for (const { id, files, notices, ...row } of await from.import.findMany({
    where: finishedIn(where.courseId),
    orderBy,
  })) {
    const undo = row.undo ? json(renumbered(undoOf(row), classes, students, imports)) : Prisma.DbNull;
    const data = { ...row, courseId, undo, uploadId: null, files: given(files), notices: given(notices) };
    imports.set(id, (await to.import.create({ data, select })).id);
  }
  await insertInBatches([...students.keys()] as number[], async (some) => {
    const histories = await from.history.findMany({ where: { studentId: { in: some } } });
    await to.history.createMany({
      data: histories.flatMap((row) => {
        const [importId, studentId] = [imports.get(row.importId), students.get(row.studentId)];
        return importId && studentId ? { ...row, importId, studentId, aliases: stored(row.aliases) } : [];
      }),
    });
  });
}

/** What has been deleted since is left out, as its old id would be another row's here. */
function renumbered(undo: ImportUndo, classes: NewIds, students: NewIds, imports: NewIds): ImportUndo {
  const all = (old: number[], ids: NewIds) => old.flatMap((id) => ids.get(id) ?? []);
  const moved = undo.classes.moved.flatMap((move) => {
    const [to, classId] = [classes.get(move.to), move.classId === null ? null : classes.get(move.classId)];
    return to === undefined || classId === undefined
      ? []
      : { ...move, to, classId, ids: all(move.ids, students) };
  });
  return {
    ...undo,
    leansOn: all(undo.leansOn, imports),
    classes: { created: all(undo.classes.created, classes), moved },
  };
}

/** Leaves out runs that are under way, and those that only read an upload. */
async function copyRuns({ from, to, where, courseId }: Copying): Promise<void> {
  const ended = { ...where, kind: { not: 'import' }, status: { notIn: ACTIVE } } as const;
  for (const { id, settings, progress, report, ...run } of await from.run.findMany({
    where: ended,
    orderBy,
  })) {
    const data = {
      ...run,
      courseId,
      settings: given(settings),
      progress: stored(progress),
      report: stored(report),
    };
    const { id: runId } = await to.run.create({ data, select });
    for (const { clusters, doubts, ...result } of await from.result.findMany({ where: { runId: id } }))
      await to.result.createMany({
        data: { ...result, runId, clusters: given(clusters), doubts: given(doubts) },
      });
    for (const piece of await from.runFile.findMany({ where: { runId: id }, omit: { bytes: true } }))
      await to.runFile.createMany({
        data: { ...(await from.runFile.findFirstOrThrow({ where: piece })), runId },
      });
  }
  for (const fit of await from.fit.findMany({ where }))
    await to.fit.createMany({ data: { ...fit, courseId, models: given(fit.models) } });
}

/** The names of those who worked on the course and have no account in the target. */
async function copyAuthors({ from, to, where, courseId }: Copying): Promise<void> {
  const by = 'userId';
  const signed = [
    ...(await from.change.groupBy({ by, where })),
    ...(await from.import.groupBy({ by, where })),
    ...(await from.run.groupBy({ by, where })),
    ...(await from.verdict.groupBy({ by, where: { student: where } })),
    ...(await from.reteaching.groupBy({ by, where: { student: where } })),
  ];
  const users = await from.user.findMany({ where: { id: { in: signed.map(({ userId }) => userId) } } });
  const names = new Map(users.map(({ id, name }) => [id, name]));
  for (const { userId, name } of await from.author.findMany({ where }))
    if (!names.has(userId)) names.set(userId, name);
  for (const { id } of await to.user.findMany({ select })) names.delete(id);
  await to.author.createMany({ data: [...names].map(([userId, name]) => ({ courseId, userId, name })) });
}
