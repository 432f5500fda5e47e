import { NONE, type Dataset } from '@/lib/data/dataset';
import { groupBy } from '@/lib/data/groups';
import type { Course } from './access';
import { loadBank } from './bank';
import { read } from './connection';
import { dropRepeats, latestTimes, putInTimeOrder } from './history-order';
import { unpack } from './packing';
import { cached } from './process-state';

export interface StoredDataset {
  /** Holds the students' real names. */
  data: Dataset;
  /** Per student. */
  students: { id: number; pseudonym: string; classId: number | null }[];
  /** Per response: its time, else the latest that it can have been, by its upload. Absent if nothing tells. */
  knownAt?: Float64Array;
  /** Per response: when its upload began. Absent if one upload gave them all. */
  uploaded?: Float64Array;
}

const STUDENTS_PER_QUERY = 2000;

/** Every finished import of a course as one Dataset, in which merged records are one student. */
export function loadDataset(course: Course): Promise<StoredDataset> {
  return cached('dataset', course.id, course.dataVersion, async () => {
    const visible = { courseId: course.id, version: { lte: course.dataVersion } };
    const bank = await loadBank(course);
    const imports = await read().import.findMany({
      where: visible,
      select: { id: true, responses: true, createdAt: true },
    });
    const classes = await read().class.findMany({ where: { courseId: course.id }, orderBy: { id: 'asc' } });
    const records = await read().student.findMany({
      where: { courseId: course.id, histories: { some: { import: visible } } },
      select: { id: true, name: true, pseudonym: true, classId: true, keptId: true },
      orderBy: { id: 'asc' },
    });
    const students = records.filter(({ keptId }) => keptId === null);
    const merged = groupBy(
      records.filter(({ keptId }) => keptId !== null),
      ({ keptId }) => keptId,
    );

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

    const uploadedAt = new Map(imports.map(({ id, createdAt }) => [id, createdAt.getTime()]));
    let uploaded =
      imports.filter(({ responses }) => responses > 0).length > 1 ? new Float64Array(size) : undefined;

    let row = 0;
    for (let from = 0; from < students.length; from += STUDENTS_PER_QUERY) {
      const batch = students.slice(from, from + STUDENTS_PER_QUERY);
      const range = { gte: batch[0].id, lte: batch[batch.length - 1].id };
      const histories = groupBy(
        await read().history.findMany({
          where: { import: visible, student: { OR: [{ id: range, keptId: null }, { keptId: range }] } },
          omit: { aliases: true },
        }),
        ({ studentId }) => studentId,
      );
      batch.forEach((kept, i) => {
        const own = [kept, ...(merged.get(kept.id) ?? [])];
        const parts = own
          .flatMap(({ id }) => histories.get(id) ?? [])
          .sort((a, b) => a.importId - b.importId);
        const first = row;
        for (const { importId, questions, answers, times } of parts) {
          data.question.set(unpack(questions, Int32Array), row);
          data.answer.set(unpack(answers, Int8Array), row);
          if (times) data.time ??= new Float64Array(size).fill(NaN);
          if (times) data.time?.set(unpack(times, Float64Array), row);
          else data.time?.fill(NaN, row, row + answers.length);
          uploaded?.fill(uploadedAt.get(importId) ?? NaN, row, row + answers.length);
          row += answers.length;
        }
        if (own.length > 1) {
          const sizes = parts.map(({ studentId, answers }) => ({ record: studentId, size: answers.length }));
          row = dropRepeats(data, first, sizes, uploaded);
        }
        data.historyStart[from + i + 1] = row;
      });
    }
    if (row < size) {
      data.question = data.question.slice(0, row);
      data.answer = data.answer.slice(0, row);
      data.time &&= data.time.slice(0, row);
      uploaded &&= uploaded.slice(0, row);
    }
    if (imports.length > 1 || merged.size > 0) putInTimeOrder(data, uploaded);
    return { data, students, uploaded, knownAt: uploaded ? latestTimes(data, uploaded) : data.time };
  });
}

/** How far a student's history reached at a moment: the number of responses up to the last one uploaded by then. */
export function answeredBy({ data, uploaded }: StoredDataset, student: number, moment: Date): number {
  const [start, end] = data.historyStart.subarray(student, student + 2);
  if (!uploaded) return end - start;
  return uploaded.subarray(start, end).findLastIndex((time) => time < moment.getTime()) + 1;
}
