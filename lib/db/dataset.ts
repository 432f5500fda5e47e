import { NONE, type Dataset } from '@/lib/data/dataset';
import type { Course } from './access';
import { loadBank } from './bank';
import { read } from './connection';
import { unpack } from './packing';
import { cached } from './process-state';

export interface StoredDataset {
  /** Holds the students' real names. */
  data: Dataset;
  pseudonyms: string[];
}

const STUDENTS_PER_QUERY = 2000;

/** Every finished import of a course as one Dataset. */
export function loadDataset(course: Course): Promise<StoredDataset> {
  return cached('dataset', course.id, course.dataVersion, async () => {
    const visible = { courseId: course.id, version: { lte: course.dataVersion } };
    const bank = await loadBank(course);
    const imports = await read().import.findMany({ where: visible, select: { id: true, responses: true } });
    const classes = await read().class.findMany({ where: { courseId: course.id }, orderBy: { id: 'asc' } });
    const students = await read().student.findMany({
      where: { courseId: course.id, histories: { some: { import: visible } } },
      select: { id: true, name: true, pseudonym: true, classId: true },
      orderBy: { id: 'asc' },
    });

    const size = imports.reduce((sum, { responses }) => sum + responses, 0);
    const classIndex = new Map<number | null, number>(classes.map(({ id }, index) => [id, index]));
    const data: Dataset = {
      ...bank,
      students: students.map(({ name }) => name),
      classes: classes.map(({ name }) => name),
      classOf: Int32Array.from(students, ({ classId }) => classIndex.get(classId) ?? NONE),
      historyStart: new Int32Array(students.length + 1),
      question: new Int32Array(size),
      answer: new Int8Array(size),
    };

    let student = -1;
    let row = 0;
    for (let from = 0; from < students.length; from += STUDENTS_PER_QUERY) {
      const to = Math.min(from + STUDENTS_PER_QUERY, students.length) - 1;
      const histories = await read().history.findMany({
        where: { import: visible, studentId: { gte: students[from].id, lte: students[to].id } },
        orderBy: [{ studentId: 'asc' }, { importId: 'asc' }],
      });
      for (const { studentId, questions, answers, times } of histories) {
        if (student < 0 || students[student].id !== studentId) student++;
        data.question.set(unpack(questions, Int32Array), row);
        data.answer.set(unpack(answers, Int8Array), row);
        if (times) (data.time ??= new Float64Array(size).fill(NaN)).set(unpack(times, Float64Array), row);
        data.historyStart[student + 1] = row += answers.length;
      }
    }
    if (imports.length > 1) putInTimeOrder(data);
    return { data, pseudonyms: students.map(({ pseudonym }) => pseudonym) };
  });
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
