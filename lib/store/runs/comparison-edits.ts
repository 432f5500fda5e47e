// A comparison keeps a copy of the course in its files. What must leave the course must leave those too.
import { promisify } from 'node:util';
import zlib from 'node:zlib';
import { csvLine } from '@/lib/formats/tables/csv';
import type { Transaction } from '@/lib/store/db/connection';
import type { Prisma } from '@/lib/store/db/generated/client';
import { restartRuns } from './queue';

const [gunzip, gzip] = [promisify(zlib.gunzip), promisify(zlib.gzip)];

/** Takes these students' rows out of the comparisons that have read the course since a version. The figures stay. */
export async function dropFromComparisons(
  tx: Transaction,
  courseId: string,
  pseudonyms: string[],
  since: number,
) {
  if (pseudonyms.length === 0) return;
  const runs = {
    courseId,
    kind: 'comparison',
    OR: [{ dataVersion: { gte: since } }, { dataVersion: null }],
  } satisfies Prisma.RunWhereInput;
  await editColumn(tx, runs, 'student', new Map(pseudonyms.map((name) => [name, null])));
}

export async function renameInComparisons(
  tx: Transaction,
  courseId: string,
  questionIds: Map<string, string>,
) {
  await editColumn(tx, { courseId, kind: 'comparison' }, 'question', questionIds);
}

/** Rows are cut and joined as text, so that every other cell stays as it was written. */
const ROW = /(?:"[^"]*"|[^"\n])*\n/g;
const CELL = /(?:"[^"]*"|[^",\n])*[,\n]/g;

const written = (text: string) => csvLine([text]).slice(0, -1);

/** Replaces cells of one column, where null drops the row. */
async function editColumn(
  tx: Transaction,
  run: Prisma.RunWhereInput,
  heading: string,
  replacements: Map<string, string | null>,
): Promise<void> {
  await restartRuns(tx, run);
  // One that was cancelled while it wrote a file has left pieces without the first, which has the headings.
  for (const file of await tx.runFile.groupBy({
    by: ['runId', 'name'],
    where: { run },
    _min: { piece: true },
  }))
    if (file._min.piece !== 0) await tx.runFile.deleteMany({ where: { runId: file.runId, name: file.name } });

  const asWritten = new Map([...replacements].map(([from, to]) => [written(from), to && written(to)]));
  const pieces = await tx.runFile.findMany({
    where: { run },
    omit: { bytes: true },
    orderBy: [{ runId: 'asc' }, { name: 'asc' }, { piece: 'asc' }],
  });
  const sought = [...asWritten.keys()];
  let column = -1;
  for (const piece of pieces) {
    if (piece.piece > 0 && column < 0) continue;
    const where = { runId_name_piece: piece };
    const text = (await gunzip((await tx.runFile.findUniqueOrThrow({ where })).bytes)).toString();
    if (piece.piece === 0) column = text.slice(0, text.indexOf('\n')).split(',').indexOf(heading);
    // Looking for a few names is much quicker than cutting up every row.
    if (column < 0 || (sought.length <= 100 && !sought.some((cell) => text.includes(cell)))) continue;
    const after = text.replace(ROW, (row) => {
      const cells = [...(row.match(CELL) ?? [])];
      const replacement = asWritten.get(cells[column].slice(0, -1));
      if (replacement === undefined) return row;
      return replacement === null ? '' : cells.with(column, replacement + cells[column].slice(-1)).join('');
    });
    if (after === text) continue;
    await tx.runFile.updateMany({
      where: piece,
      data: { bytes: new Uint8Array(await gzip(after, { level: 1 })) },
    });
    await tx.run.updateMany({ where: { id: piece.runId }, data: { redacted: true } });
  }
}
