import { promisify } from 'node:util';
import { gunzip, gzipSync } from 'node:zlib';
import type { ComparisonReport, ComparisonSettings } from '@/lib/data/research/comparison';
import { authorize, type Actor } from '@/lib/store/accounts/access';
import { json, read, write } from '@/lib/store/db/connection';
import { updateRun, whileWanted, type Job } from './queue';
import { ACTIVE, findRun, runOf, type Run } from './runs';

export interface Comparison extends Run<ComparisonSettings, ComparisonReport> {
  /** The names of the files that are stored with it. */
  files: string[];
}

const PIECE_CHARACTERS = 4_000_000;

/** Newest first, and without their reports, which are large. */
export async function listComparisons(actor: Actor, courseId: string) {
  const { course } = await authorize(actor, courseId, 'run');
  const rows = await read().run.findMany({
    where: { courseId, kind: 'comparison' },
    omit: { report: true },
    orderBy: { number: 'desc' },
  });
  return rows.map((row) => runOf<ComparisonSettings, never>(course, { ...row, report: null }));
}

export async function readComparison(actor: Actor, courseId: string, number: number): Promise<Comparison> {
  const { course } = await authorize(actor, courseId, 'run');
  const row = await findRun(course, 'comparison', number);
  const files = await read().runFile.findMany({ where: { runId: row.id, piece: 0 }, select: { name: true } });
  return { ...runOf(course, row), files: files.map(({ name }) => name) };
}

/** In pieces of whole rows. */
export async function* comparisonFile(actor: Actor, courseId: string, number: number, name: string) {
  const { course } = await authorize(actor, courseId, 'run');
  const { id: runId } = await findRun(course, 'comparison', number);
  const pieces = await read().runFile.count({ where: { runId, name } });
  for (let piece = 0; piece < pieces; piece++) {
    const { bytes } = await read().runFile.findUniqueOrThrow({
      where: { runId_name_piece: { runId, name, piece } },
    });
    yield (await promisify(gunzip)(bytes)).toString();
  }
}

/** Frees the space. The figures stay. */
export async function deleteComparisonFiles(actor: Actor, courseId: string, number: number): Promise<void> {
  await authorize(actor, courseId, 'run');
  const run = { courseId, kind: 'comparison', number, status: { notIn: ACTIVE } } as const;
  await write((tx) => tx.runFile.deleteMany({ where: { run } }));
}

/** The worker's side. It replaces any file of that name, which an interrupted attempt may have left. */
export async function saveFile(job: Job, name: string, chunks: Iterable<string>): Promise<void> {
  const store = (piece: number, text: string) => {
    const data = { runId: job.id, name, piece, bytes: gzipSync(text, { level: 1 }) };
    return whileWanted(job, (tx) => tx.runFile.create({ data, select: { piece: true } }));
  };
  await whileWanted(job, (tx) => tx.runFile.deleteMany({ where: { runId: job.id, name } }));
  const pieces = piecesOf(chunks);
  const first = pieces.next().value ?? '';
  let count = 1;
  for (const text of pieces) await store(count++, text);
  // Last, since a file is offered once it has its first piece.
  await store(0, first);
}

export async function saveReport(job: Job, report: ComparisonReport): Promise<void> {
  await write((tx) => updateRun(tx, job, { report: json(report) }));
}

function* piecesOf(chunks: Iterable<string>): Generator<string, undefined> {
  let text = '';
  for (const chunk of chunks) {
    text += chunk;
    if (text.length < PIECE_CHARACTERS) continue;
    yield text;
    text = '';
  }
  if (text) yield text;
}
