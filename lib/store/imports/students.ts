import { randomInt } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import { rowsOf, type Dataset } from '@/lib/data/dataset';
import { inBatches } from '@/lib/data/groups';
import { json, write } from '@/lib/store/db/connection';
import { pack } from '@/lib/store/db/packing';
import type { ImportPlan } from './plan';

const STUDENTS_PER_TRANSACTION = 250;

/**
 * Writes an upload's new responses in short transactions, so that a large one never holds up a label. Resolves to
 * what it added, and to each student's record.
 */
export async function writeHistories(
  plan: ImportPlan,
  importId: number,
  onProgress?: (fraction: number) => void,
) {
  const { data, people, held, scope } = plan;
  const ids = people.map(({ record }) => record);
  const added = { students: 0, responses: 0 };
  const nameOf = (s: number) => people[s].aliases.find(({ name }) => name)?.name ?? data.students[s];
  const isPlain = (s: number) =>
    ids[s] === undefined &&
    people[s].aliases.every(({ name, ids }) => !name && ids.join() === `id:${nameOf(s)}`);

  for (const students of inBatches([...people.keys()], STUDENTS_PER_TRANSACTION)) {
    const batch = students
      .map((s) => ({ s, plain: isPlain(s), rows: rowsOf(data, s).filter((row) => !held[row]) }))
      .filter(({ rows }) => rows.length > 0);
    const fresh = new Map(batch.filter(({ s }) => ids[s] === undefined).map(({ s }) => [newPseudonym(), s]));
    const histories = batch.map(({ rows }) => packRows(data, rows));
    await write(async (tx) => {
      const created = await tx.student.createManyAndReturn({
        data: [...fresh].map(([pseudonym, s]) => ({ courseId: scope.course.id, name: nameOf(s), pseudonym })),
        select: { id: true, pseudonym: true },
      });
      for (const { id, pseudonym } of created) ids[fresh.get(pseudonym) as number] = id;
      await tx.history.createMany({
        data: batch.map(({ s, plain }, i) => ({
          ...histories[i],
          importId,
          studentId: ids[s] as number,
          aliases: plain ? undefined : json(people[s].aliases),
        })),
      });
    });
    added.students += fresh.size;
    for (const { rows } of batch) added.responses += rows.length;
    onProgress?.(students[0] / people.length);
    await setImmediate();
  }
  return { added, ids };
}

function packRows({ question, answer, time }: Dataset, rows: number[]) {
  return {
    questions: pack(new Int32Array(rows.map((row) => question[row]))),
    answers: pack(new Int8Array(rows.map((row) => answer[row]))),
    times: time ? pack(new Float64Array(rows.map((row) => time[row]))) : null,
  };
}

export function newPseudonym(): string {
  const letters = '23456789BCDFGHJKLMNPQRSTVWXZ';
  const part = () => Array.from({ length: 4 }, () => letters[randomInt(letters.length)]).join('');
  return `${part()}-${part()}`;
}
