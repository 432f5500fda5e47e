// A process reads a course's responses once and keeps them. After that it reads only the students who have new ones.
import { group, sum } from 'd3-array';
import { NONE, type Bank, type Dataset } from '@/lib/data/dataset';
import { inBatches } from '@/lib/data/groups';
import { firstWhere } from '@/lib/data/responses';
import { timeSlicer } from '@/lib/runtime/time-slicing';
import type { Course } from '@/lib/store/accounts/access';
import { read } from '@/lib/store/db/connection';
import { undoOf } from '@/lib/store/imports/undo-record';
import { hasChanged, type Loaded } from './change-course';
import { unpackHistory, type Histories, type StudentRecord } from './histories';
import { dropRepeats, latestTimes, putInTimeOrder } from './history-order';
import { mergeHistories } from './merge-histories';

export interface StoredDataset extends Pick<Histories, 'students' | 'uploaded'> {
  /** Holds the students' real names. */
  data: Dataset;
  /** The same with every student's name left blank. */
  anonymous: Dataset;
  /**
   * Per response: its time, or else the latest possible time, which is that of its upload. Absent if neither is
   * known.
   */
  knownAt?: Float64Array;
}

/** When each import that holds responses began. */
type Uploads = Map<number, number>;

const STUDENTS_PER_QUERY = 400;
/** When more is new than this, the whole course is read again. */
const MOST_READ_APART = { students: 5000, responses: 500_000 };

/** Every finished import of a course as one Dataset, in which merged records are one student. */
export async function loadDataset(
  course: Course,
  bank: Bank,
  earlier?: Loaded<StoredDataset>,
): Promise<StoredDataset> {
  const imports = await read().import.findMany({
    where: { ...visibleIn(course), responses: { gt: 0 } },
    select: { id: true, responses: true, createdAt: true },
    orderBy: { id: 'asc' },
  });
  const uploads: Uploads = new Map(imports.map(({ id, createdAt }) => [id, createdAt.getTime()]));
  const size = sum(imports, ({ responses }) => responses);
  const histories =
    (earlier && (await withNewResponses(earlier, course, uploads))) ??
    (await readHistories(await readRecords(course), uploads, size));
  return datasetOf(course, bank, histories);
}

/** A student's place in the Dataset, or NONE. */
export function placeOfStudent(students: readonly { id: number }[], id: number): number {
  const place = firstWhere(students.length, (s) => students[s].id >= id);
  return students.at(place)?.id === id ? place : NONE;
}

/** How far a student's history reached at a moment: the number of responses up to the last one uploaded by then. */
export function answeredBy({ data, uploaded }: StoredDataset, student: number, moment: Date): number {
  const [start, end] = data.historyStart.subarray(student, student + 2);
  if (!uploaded) return end - start;
  return uploaded.subarray(start, end).findLastIndex((time) => time < moment.getTime()) + 1;
}

const visibleIn = ({ id, dataVersion }: Course) => ({ courseId: id, version: { lte: dataVersion } });

async function datasetOf(course: Course, bank: Bank, histories: Histories): Promise<StoredDataset> {
  const { students, uploaded, historyStart, question, answer, time } = histories;
  const data: Dataset = {
    ...bank,
    students: students.map(({ name }) => name),
    ...(await readClasses(course.id, students)),
    ...{ historyStart, question, answer },
    ...(time && { time }),
  };
  const anonymous = { ...data, students: students.map(() => '') };
  return { data, anonymous, students, uploaded, knownAt: uploaded ? latestTimes(data, uploaded) : time };
}

/** Renaming a class leaves the kept Dataset as it was, so whatever needs the present names reads them again. */
export async function readClasses(
  courseId: string,
  students: StudentRecord[],
): Promise<Pick<Dataset, 'classes' | 'classOf'>> {
  const classes = await read().class.findMany({
    where: { courseId },
    select: { id: true, name: true },
    orderBy: { id: 'asc' },
  });
  const classIndex = new Map<number | null, number>(classes.map(({ id }, index) => [id, index]));
  return {
    classes: classes.map(({ name }) => name),
    classOf: new Int32Array(students.map(({ classId }) => classIndex.get(classId) ?? NONE)),
  };
}

/** Reads only the students who have new responses. Undefined where the whole course must be read again. */
async function withNewResponses(
  { course: then, value: earlier }: Loaded<StoredDataset>,
  course: Course,
  uploads: Uploads,
): Promise<Histories | undefined> {
  if (hasChanged(then, course, ['students'])) return undefined;
  const since = { courseId: course.id, version: { gt: then.dataVersion, lte: course.dataVersion } };
  const imports = await read().import.findMany({ where: { ...since, responses: { gt: 0 } } });
  const added = sum(imports, ({ responses }) => responses);
  if (added > MOST_READ_APART.responses) return undefined;
  const before: Histories = { ...earlier.data, students: earlier.students, uploaded: earlier.uploaded };
  if (added === 0) return before;

  const moved = imports.flatMap((row) => undoOf(row).classes.moved.flatMap(({ ids }) => ids));
  const answering = await read().history.findMany({
    where: { import: since },
    select: { studentId: true },
  });
  const ids = [...new Set([...answering.map(({ studentId }) => studentId), ...moved])];
  if (ids.length > MOST_READ_APART.students) return undefined;
  const records = [];
  for (const some of inBatches(ids, STUDENTS_PER_QUERY)) records.push(...(await readRecords(course, some)));
  if (records.some(({ keptId }) => keptId !== null)) return undefined;

  const size = ids.reduce((total, id) => {
    const s = placeOfStudent(before.students, id);
    return s === NONE ? total : total + before.historyStart[s + 1] - before.historyStart[s];
  }, added);
  const fresh = await readHistories(
    records.sort((a, b) => a.id - b.id),
    uploads,
    size,
  );
  return mergeHistories(before, fresh, [...uploads.values()][0]);
}

/** The course's student records, or with `ids` only those and any that are merged into them. */
async function readRecords(course: Course, ids?: number[]) {
  const [records, pause] = [[] as (StudentRecord & { keptId: number | null })[], timeSlicer()];
  const take = 10 * STUDENTS_PER_QUERY;
  for (let full = true; full; await pause()) {
    const some = await read().student.findMany({
      where: {
        ...(ids ? { OR: [{ id: { in: ids } }, { keptId: { in: ids } }] } : { courseId: course.id }),
        id: { gt: records.at(-1)?.id ?? 0 },
        histories: { some: { import: visibleIn(course) } },
      },
      select: { id: true, name: true, pseudonym: true, classId: true, keptId: true },
      orderBy: { id: 'asc' },
      take,
    });
    records.push(...some);
    full = some.length === take;
  }
  return records;
}

/** `size` is the number of the records' responses. */
async function readHistories(
  records: Awaited<ReturnType<typeof readRecords>>,
  uploads: Uploads,
  size: number,
): Promise<Histories> {
  const students = records.filter(({ keptId }) => keptId === null);
  const merged = group(
    records.filter(({ keptId }) => keptId !== null),
    ({ keptId }) => keptId,
  );
  const all: Histories = {
    students,
    historyStart: new Int32Array(students.length + 1),
    question: new Int32Array(size),
    answer: new Int8Array(size),
    uploaded: uploads.size > 1 ? new Float64Array(size) : undefined,
  };
  const pause = timeSlicer();
  let row = 0;
  for (let from = 0; from < students.length; from += STUDENTS_PER_QUERY) {
    await pause();
    const batch = students
      .slice(from, from + STUDENTS_PER_QUERY)
      .map((kept) => [kept, ...(merged.get(kept.id) ?? [])].map(({ id }) => id));
    const stored = group(
      await read().history.findMany({ where: { studentId: { in: batch.flat() } }, omit: { aliases: true } }),
      ({ studentId }) => studentId,
    );
    batch.forEach((ids, i) => {
      const parts = ids
        .flatMap((id) => stored.get(id) ?? [])
        .filter(({ importId }) => uploads.has(importId))
        .sort((a, b) => a.importId - b.importId);
      const first = row;
      for (const part of parts) {
        const end = unpackHistory(part, all, row);
        all.uploaded?.fill(uploads.get(part.importId) ?? NaN, row, end);
        row = end;
      }
      if (ids.length > 1) {
        const sizes = parts.map(({ studentId, answers }) => ({ record: studentId, size: answers.length }));
        row = dropRepeats(all, first, sizes);
      }
      if (parts.length > 1) putInTimeOrder(all, first, row);
      all.historyStart[from + i + 1] = row;
    });
  }
  if (row === size) return all;
  const { question, answer, time, uploaded } = all;
  return {
    ...all,
    question: question.slice(0, row),
    answer: answer.slice(0, row),
    time: time?.slice(0, row),
    uploaded: uploaded?.slice(0, row),
  };
}
