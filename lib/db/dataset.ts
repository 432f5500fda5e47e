import { NONE, type Dataset } from '@/lib/data/dataset';
import { groupBy } from '@/lib/data/groups';
import type { Course } from './access';
import { loadBank } from './bank';
import { read } from './connection';
import { withoutRepeats } from './new-responses';
import { unpack } from './packing';
import { cached } from './process-state';

/** Holds the students' real names. */
export interface StoredData extends Dataset {
  /** By each name that files have used: who that is, and the class that they last gave. */
  records: Map<string, { student: number; className: string | null }>;
}

export interface StoredDataset {
  data: StoredData;
  /** Per student. */
  students: { id: number; pseudonym: string; classId: number | null }[];
}

const STUDENTS_PER_QUERY = 2000;

/** Every finished import of a course as one Dataset, in which merged records are one student. */
export function loadDataset(course: Course): Promise<StoredDataset> {
  return cached('dataset', course.id, course.dataVersion, async () => {
    const visible = { courseId: course.id, version: { lte: course.dataVersion } };
    const bank = await loadBank(course);
    const imports = await read().import.findMany({ where: visible, select: { id: true, responses: true } });
    const classes = await read().class.findMany({ where: { courseId: course.id }, orderBy: { id: 'asc' } });
    const records = await read().student.findMany({
      where: { courseId: course.id, histories: { some: { import: visible } } },
      select: { id: true, name: true, pseudonym: true, classId: true, filedClass: true, keptId: true },
      orderBy: { id: 'asc' },
    });
    const students = records.filter(({ keptId }) => keptId === null);
    const merged = groupBy(
      records.filter(({ keptId }) => keptId !== null),
      ({ keptId }) => keptId,
    );

    const size = imports.reduce((sum, { responses }) => sum + responses, 0);
    const classIndex = new Map<number | null, number>(classes.map(({ id }, index) => [id, index]));
    const data: StoredData = {
      ...bank,
      students: students.map(({ name }) => name),
      classes: classes.map(({ name }) => name),
      classOf: Int32Array.from(students, ({ classId }) => classIndex.get(classId) ?? NONE),
      historyStart: new Int32Array(students.length + 1),
      question: new Int32Array(size),
      answer: new Int8Array(size),
      records: new Map(),
    };

    let row = 0;
    for (let from = 0; from < students.length; from += STUDENTS_PER_QUERY) {
      const batch = students.slice(from, from + STUDENTS_PER_QUERY);
      const range = { gte: batch[0].id, lte: batch[batch.length - 1].id };
      const histories = groupBy(
        await read().history.findMany({
          where: { import: visible, student: { OR: [{ id: range, keptId: null }, { keptId: range }] } },
        }),
        ({ studentId }) => studentId,
      );
      batch.forEach((kept, i) => {
        const own = [kept, ...(merged.get(kept.id) ?? [])];
        for (const { name, filedClass } of own)
          data.records.set(name, { student: from + i, className: filedClass });
        const parts = own
          .flatMap(({ id }) => histories.get(id) ?? [])
          .sort((a, b) => a.importId - b.importId);
        const first = row;
        for (const { questions, answers, times } of parts) {
          data.question.set(unpack(questions, Int32Array), row);
          data.answer.set(unpack(answers, Int8Array), row);
          if (times) data.time ??= new Float64Array(size).fill(NaN);
          if (times) data.time?.set(unpack(times, Float64Array), row);
          else data.time?.fill(NaN, row, row + answers.length);
          row += answers.length;
        }
        if (own.length > 1) {
          const recordOf = parts.flatMap(({ studentId, answers }) => Array.from(answers, () => studentId));
          row = dropRepeats(data, first, recordOf);
        }
        data.historyStart[from + i + 1] = row;
      });
    }
    if (row < size) {
      data.question = data.question.slice(0, row);
      data.answer = data.answer.slice(0, row);
      data.time &&= data.time.slice(0, row);
    }
    if (imports.length > 1 || merged.size > 0) putInTimeOrder(data);
    return { data, students };
  });
}

/**
 * One quiz may have been uploaded under two spellings of a name. Of the rows from `first` on, this keeps
 * those that repeat no other record's, and returns where they end.
 */
function dropRepeats(data: Dataset, first: number, recordOf: number[]): number {
  const rows = recordOf.map((_, i) => first + i);
  let kept: number[] = [];
  for (const own of groupBy(rows, (row) => recordOf[row - first]).values())
    kept = kept.concat(withoutRepeats(data, own, data, kept));
  kept.sort((a, b) => a - b);
  for (const column of [data.question, data.answer, data.time]) {
    column?.set(
      kept.map((row) => column[row]),
      first,
    );
  }
  return first + kept.length;
}

/** A later upload may hold earlier responses. One without a time stays behind the response stored before it. */
function putInTimeOrder({ historyStart, question, answer, time }: Dataset): void {
  if (!time) return;
  for (let s = 0; s + 1 < historyStart.length; s++) {
    const [start, end] = [historyStart[s], historyStart[s + 1]];
    let last = -Number.MAX_VALUE;
    const when = time.slice(start, end).map((t) => (last = Number.isNaN(t) ? last : t));
    if (when.every((t, i) => i === 0 || when[i - 1] <= t)) continue;
    const order = [...when.keys()].sort((a, b) => when[a] - when[b]);
    for (const column of [question, answer, time]) {
      column.set(
        order.map((i) => column[start + i]),
        start,
      );
    }
  }
}
