import { isDeepStrictEqual } from 'node:util';
import { bankOf, NONE, type Bank, type Option, type Question } from '@/lib/data/dataset';
import { json, read, type Transaction } from '@/lib/store/db/connection';

/** An option's permanent identity: its question's place in the bank, and its own place in the question. */
export interface Place {
  question: number;
  position: number;
}

export function placeOf(bank: Bank, option: number): Place {
  const question = bank.questionOf[option];
  return { question, position: option - bank.optionStart[question] };
}

/** NONE where the bank has no such option. */
export function optionAt(bank: Bank, { question, position }: Place): number {
  const option = bank.optionStart[question] + position;
  return bank.questionOf[option] === question ? option : NONE;
}

export async function readBank(courseId: string, db = read()): Promise<Bank> {
  const rows = await db.question.findMany({
    where: { courseId },
    omit: { courseId: true, keyFixed: true },
    orderBy: { index: 'asc' },
  });
  return bankOf(
    rows.map((row) => ({
      id: row.name,
      options: row.options as unknown as Option[],
      key: row.key,
      subjects: row.subjects as string[],
      text: row.text ?? undefined,
      image: row.image ?? undefined,
    })),
  );
}

export function rowOf({ id, options, key, subjects, text, image }: Question) {
  const plainOptions = options.map(({ name, text }) => (text === undefined ? { name } : { name, text }));
  return { name: id, options: json(plainOptions), key, subjects, text: text ?? null, image: image ?? null };
}

/** The places of the questions that are new or different in `after`. */
export function changedQuestions(before: Bank, after: Bank): number[] {
  return [...after.questions.keys()].filter(
    (q) =>
      q >= before.questions.length ||
      !isDeepStrictEqual(rowOf(before.questions[q]), rowOf(after.questions[q])),
  );
}

export async function saveQuestions(tx: Transaction, courseId: string, bank: Bank, places: number[]) {
  const stored = await tx.question.count({ where: { courseId } });
  const rows = places.map((index) => ({ courseId, index, ...rowOf(bank.questions[index]) }));
  for (const row of rows.filter(({ index }) => index < stored)) {
    await tx.question.updateMany({ where: { courseId, index: row.index }, data: row });
  }
  await tx.question.createMany({ data: rows.filter(({ index }) => index >= stored) });
}
