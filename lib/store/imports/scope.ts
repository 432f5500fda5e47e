// What an import by one user may see and change.
import { aliasesOr, type KnownStudent, type StudentIdentity, type ReadContext } from '@/lib/data/importing';
import { InputError } from '@/lib/data/input-error';
import { authorize, type Access, type Actor } from '@/lib/store/accounts/access';
import { read } from '@/lib/store/db/connection';
import type { Prisma } from '@/lib/store/db/generated/client';
import { unpack } from '@/lib/store/db/packing';
import { teachingOf } from '@/lib/store/teaching/teacher-access';

export const STUDENTS_PER_QUERY = 500;

export interface ScopedStudent {
  id: number;
  filedClass: string | null;
  taught: boolean;
  aliases: StudentIdentity[];
}

export interface Scope extends Access {
  actor: Actor;
  /** What the file readers are told about the course. */
  known: NonNullable<ReadContext['course']>;
  records: Map<number, ScopedStudent>;
  classes: { id: number; name: string; filedAs: string | null; taught: boolean }[];
  /** Whether it may change the key, wording, labels and image of the question at this place. */
  mayEdit: (question: number) => boolean;
}

export async function authorizeUpload(actor: Actor, courseId: string): Promise<Access> {
  const access = await authorize(actor, courseId, 'import');
  if (access.course.simulated && access.course.dataVersion > 0)
    throw new InputError('This course is simulated. Create a course of your own for real data.');
  return access;
}

/** An expert adds to any student, but is shown none. A teacher's import knows only of their own. */
export async function scopeOf(actor: Actor, courseId: string): Promise<Scope> {
  const access = await authorizeUpload(actor, courseId);
  const teaching = await teachingOf(actor, access);
  const classes = (await read().class.findMany({ where: { courseId }, orderBy: { name: 'asc' } })).map(
    (row) => ({
      ...row,
      taught: teaching.everyone || teaching.classIds.has(row.id),
    }),
  );
  const classNames = new Map<number | null, string>(classes.map(({ id, name }) => [id, name]));

  const stored = await storedRecords(courseId);
  const records = new Map<number, ScopedStudent>();
  const students: KnownStudent[] = [];
  for (const { id, keptId, filedClass, aliases, ...row } of stored.values()) {
    const { classId, name, shownName } = stored.get(keptId ?? id) ?? row;
    const taught = teaching.everyone || teaching.classIds.has(classId);
    if (!taught && !access.may.label) continue;
    records.set(id, { id, filedClass, taught, aliases });
    const label = taught ? (shownName ?? name) : undefined;
    students.push({ record: id, student: keptId ?? id, aliases, className: classNames.get(classId), label });
  }

  const questions = await read().question.findMany({
    where: { courseId },
    select: { index: true, keyFixed: true },
  });
  const own = access.may.label ? undefined : await questionsOnlyOf(courseId, records);
  const mayEdit = (question: number) => !own || question >= questions.length || own.has(question);
  const known = {
    students,
    classes: classes.map(({ name, filedAs, taught }) => ({
      name,
      filedAs,
      taught,
      open: taught || access.may.label,
    })),
    needsClass: !access.may.label && (access.course.hasHadClasses || stored.size === 0),
    fixedKeys: new Set(
      questions.filter(({ index, keyFixed }) => keyFixed || !mayEdit(index)).map(({ index }) => index),
    ),
  };
  return { ...access, actor, known, records, classes, mayEdit };
}

export const finishedIn = (courseId: string) =>
  ({ courseId, version: { not: null } }) satisfies Prisma.ImportWhereInput;

/** A record's name is an id that a long table gave, unless its imports say what it is. */
async function storedRecords(courseId: string) {
  const rows = await read().student.findMany({
    where: { courseId, histories: { some: { import: finishedIn(courseId) } } },
    select: { id: true, name: true, shownName: true, classId: true, filedClass: true, keptId: true },
    orderBy: { id: 'asc' },
  });
  const records = new Map(rows.map((row) => [row.id, { ...row, aliases: [] as StudentIdentity[] }]));
  const histories = await read().history.findMany({
    where: { import: finishedIn(courseId) },
    select: { studentId: true, aliases: true },
    orderBy: { importId: 'asc' },
  });
  for (const { studentId, aliases } of histories) {
    const record = records.get(studentId);
    record?.aliases.push(...aliasesOr(aliases as StudentIdentity[] | null, record.name));
  }
  return records;
}

/** The questions that these students answered, and nobody else did. */
async function questionsOnlyOf(courseId: string, records: Map<number, ScopedStudent>): Promise<Set<number>> {
  const [own, shared] = [new Set<number>(), new Set<number>()];
  const ids = await read().student.findMany({
    where: { courseId },
    select: { id: true },
    orderBy: { id: 'asc' },
  });
  for (let from = 0; records.size > 0 && from < ids.length; from += STUDENTS_PER_QUERY) {
    const histories = await read().history.findMany({
      where: {
        import: finishedIn(courseId),
        studentId: { in: ids.slice(from, from + STUDENTS_PER_QUERY).map(({ id }) => id) },
      },
      select: { studentId: true, questions: true },
    });
    for (const { studentId, questions } of histories)
      for (const question of unpack(questions, Int32Array))
        (records.has(studentId) ? own : shared).add(question);
  }
  return new Set([...own].filter((question) => !shared.has(question)));
}
