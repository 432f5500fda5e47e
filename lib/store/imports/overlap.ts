// Which of an upload's responses the course holds already.
import { group, sum } from 'd3-array';
import { rowsOf, type Dataset } from '@/lib/data/dataset';
import { inBatches } from '@/lib/data/groups';
import type { Prompter } from '@/lib/data/import-prompts';
import { unpackHistory } from '@/lib/store/course/histories';
import { ALIKE, CHANGED, HELD, NEW, pairRows } from '@/lib/store/course/pair-responses';
import { read } from '@/lib/store/db/connection';
import { finishedIn, STUDENTS_PER_QUERY } from './scope';

export interface Overlap {
  /** Per response: whether it is left out. */
  held: Uint8Array;
  /** The imports that already hold the responses which are left out. */
  leansOn: number[];
  notices: string[];
}

const number = (n: number) => n.toLocaleString('en');

/** Loads only the students that the upload has, a batch at a time. `records` has each one's, if they are known. */
export async function overlapOf(
  courseId: string,
  data: Dataset,
  records: (number | undefined)[],
  prompter: Prompter,
): Promise<Overlap> {
  const held = new Uint8Array(data.answer.length);
  const counts = [0, 0, 0, 0];
  const imports = counts.map(() => new Set<number>());
  const known = [...records.entries()].filter((entry): entry is [number, number] => entry[1] !== undefined);

  for (const batch of inBatches(known, STUDENTS_PER_QUERY)) {
    const histories = await read().history.findMany({
      where: { import: finishedIn(courseId), studentId: { in: batch.map(([, record]) => record) } },
      omit: { aliases: true },
      orderBy: { importId: 'asc' },
    });
    const byRecord = group(histories, ({ studentId }) => studentId);
    for (const [student, record] of batch) {
      const parts = byRecord.get(record) ?? [];
      const size = sum(parts, ({ answers }) => answers.length);
      const stored = {
        question: new Int32Array(size),
        answer: new Int8Array(size),
        time: new Float64Array(size).fill(NaN),
      };
      const importOf = new Int32Array(size);
      let at = 0;
      for (const part of parts) importOf.fill(part.importId, at, (at = unpackHistory(part, stored, at)));
      pairRows(data, rowsOf(data, student), stored, [...importOf.keys()], (row, standing, heldRow) => {
        counts[(held[row] = standing)]++;
        imports[standing].add(importOf[heldRow]);
      });
    }
  }

  const leftOut = [HELD];
  if (counts[ALIKE] + counts[CHANGED] > 0 && askSitting(prompter, counts[ALIKE], counts[CHANGED]) !== 'new')
    leftOut.push(ALIKE, CHANGED);
  else held.forEach((standing, row) => standing > HELD && (held[row] = NEW));
  const total = sum(leftOut, (standing) => counts[standing]);
  const differing = leftOut.includes(CHANGED) ? counts[CHANGED] : 0;
  return {
    held,
    leansOn: [...new Set(leftOut.flatMap((standing) => [...imports[standing]]))],
    notices: [
      ...(total > 0 ? [`Responses left out because the course already holds them: ${number(total)}.`] : []),
      ...(differing > 0
        ? [
            `Of those, ${number(differing)} read otherwise in these files. To replace them, undo the earlier import first.`,
          ]
        : []),
    ],
  };
}

/** All or nothing: keeping only the changed answers of a retake would show every error as overcome. */
function askSitting(prompter: Prompter, alike: number, changed: number): string | undefined {
  const differ = changed > 0 ? `${number(changed)} of the answers differ` : 'the answers are all the same';
  return prompter.ask({
    id: 'sitting:course',
    text: `For ${number(alike + changed)} of these responses the student has answered the question before, and ${differ}. No time tells the two apart. Which is this?`,
    choices: [
      { value: 'same', label: 'A later export of the same sitting: add only what is new' },
      { value: 'new', label: 'A new sitting: add every response' },
    ],
    assumed: changed > 0 ? undefined : 'same',
    weight: changed > 0 ? 'needed' : 'check',
  });
}

/** Gives responses without a time the day that the uploader names, if they name one. */
export function askDate(data: Dataset, prompter: Prompter) {
  if (data.answer.length === 0 || (data.time && !data.time.includes(NaN))) return;
  const reply = prompter.ask({
    id: 'date:course',
    text: 'The files give no date. With one, Misstep can tell answers before a lesson from those after it.',
    choices: [],
    typed: { label: 'Taken on', type: 'date' },
    weight: 'optional',
  });
  if (!reply) return;
  const day = /^(19|20)\d\d-\d\d-\d\d$/.test(reply) ? Date.parse(reply) : NaN;
  if (!(day < Date.now() + 86_400_000))
    throw prompter.stop('Give a date that has come, or leave it empty.', []);
  data.time ??= new Float64Array(data.answer.length).fill(NaN);
  data.time.forEach((time, row, times) => Number.isNaN(time) && (times[row] = day));
}
