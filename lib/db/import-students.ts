import { randomInt } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import { NONE, type Dataset } from '@/lib/data/dataset';
import { groupBy } from '@/lib/data/groups';
import { write, type Transaction } from './connection';
import type { StoredData } from './dataset';
import { newRows } from './new-responses';
import { pack } from './packing';

const STUDENTS_PER_TRANSACTION = 250;

/** Writes an upload's new responses in short transactions, so that a large one never holds up a label. */
export async function writeHistories(courseId: string, importId: number, stored: StoredData, data: Dataset) {
  const rowsOf = newRows(stored, data);
  const added = { students: 0, responses: 0 };
  for (let from = 0; from < data.students.length; from += STUDENTS_PER_TRANSACTION) {
    const batch = data.students
      .slice(from, from + STUDENTS_PER_TRANSACTION)
      .map((name, i) => ({ name, rows: rowsOf(from + i) }))
      .filter(({ rows }) => rows.length > 0);
    const histories = batch.map(({ rows }) => packRows(data, rows));
    await write(async (tx) => {
      const { ids, created } = await studentIds(
        tx,
        courseId,
        batch.map(({ name }) => name),
      );
      await tx.history.createMany({
        data: histories.map((history, i) => ({ importId, studentId: ids[i], ...history })),
      });
      added.students += created;
    });
    for (const { rows } of batch) added.responses += rows.length;
    await setImmediate();
  }
  return added;
}

function packRows({ question, answer, time }: Dataset, rows: number[]) {
  return {
    questions: pack(new Int32Array(rows.map((row) => question[row]))),
    answers: pack(new Int8Array(rows.map((row) => answer[row]))),
    times: time ? pack(new Float64Array(rows.map((row) => time[row]))) : null,
  };
}

async function studentIds(tx: Transaction, courseId: string, names: string[]) {
  const known = await tx.student.findMany({ where: { courseId, name: { in: names } } });
  const knownNames = new Set(known.map(({ name }) => name));
  const created = await tx.student.createManyAndReturn({
    data: names
      .filter((name) => !knownNames.has(name))
      .map((name) => ({ courseId, name, pseudonym: pseudonym() })),
  });
  const idOf = new Map([...known, ...created].map(({ name, id }) => [name, id]));
  return { ids: names.flatMap((name) => idOf.get(name) ?? []), created: created.length };
}

function pseudonym(): string {
  const letters = '23456789BCDFGHJKLMNPQRSTVWXZ';
  const part = () => Array.from({ length: 4 }, () => letters[randomInt(letters.length)]).join('');
  return `${part()}-${part()}`;
}

type ClassMoves = Map<string, { name: string }[]>;

/** By class, the students for whom the upload gives another class than the files did before. */
export function classMoves(stored: StoredData, data: Dataset): ClassMoves {
  const moving = data.students
    .map((name, s) => ({ name, className: data.classes[data.classOf[s]] }))
    .filter(
      ({ name, className }, s) =>
        data.classOf[s] !== NONE && stored.records.get(name)?.className !== className,
    );
  return groupBy(moving, ({ className }) => className);
}

export async function saveClasses(tx: Transaction, courseId: string, moves: ClassMoves) {
  for (const [name, students] of moves) {
    const { id } =
      (await tx.class.findFirst({ where: { courseId, name } })) ??
      (await tx.class.findFirst({ where: { courseId, filedAs: name } })) ??
      (await tx.class.create({ data: { courseId, name } }));
    await tx.class.updateMany({ where: { id, filedAs: null }, data: { filedAs: name } });
    for (let from = 0; from < students.length; from += STUDENTS_PER_TRANSACTION) {
      const names = students.slice(from, from + STUDENTS_PER_TRANSACTION).map((student) => student.name);
      const named = { courseId, name: { in: names } };
      await tx.student.updateMany({ where: named, data: { classId: id, filedClass: name } });
      await tx.student.updateMany({ where: { courseId, merged: { some: named } }, data: { classId: id } });
    }
  }
}
