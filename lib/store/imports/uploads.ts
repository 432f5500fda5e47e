// The web server's side of an upload. It stores bytes and replies, and leaves all reading to the worker.
import { sum } from 'd3-array';
import { z } from 'zod';
import type { Progress } from '@/lib/data/analysis';
import { MOST_FILES, PIECE_BYTES, uploadRefusal, type Reading } from '@/lib/data/importing';
import { InputError } from '@/lib/data/input-error';
import { AccessError, authorize, type Actor } from '@/lib/store/accounts/access';
import { json, read, write, type Transaction } from '@/lib/store/db/connection';
import { Prisma } from '@/lib/store/db/generated/client';
import { ACTIVE, enqueue } from '@/lib/store/runs/runs';
import { clearUnfinished } from './imports';
import { authorizeUpload } from './scope';

export type UploadedFiles = z.output<typeof filesSchema>;

export interface ImportSettings {
  uploadId: string;
  /** False to make only a preview. */
  apply: boolean;
}

export interface UploadState {
  id: string;
  files: UploadedFiles;
  /** Set while the worker is reading it, or it is waiting for the worker. */
  working?: { progress: Progress | null };
  reading?: Reading;
  /** Changes with each reading. */
  runNumber: number | null;
}

const text = (most: number) =>
  z
    .string()
    .max(most)
    .transform((value) => value.replace(/[\0\p{Cs}]/gu, ''));
const filesSchema = z.array(z.object({ name: text(1000), size: z.int().min(0) })).max(2 * MOST_FILES);
const repliesSchema = z.record(z.string().regex(/^[\w.:-]{1,80}$/), text(50_000));

const STALE_MS = 6 * 3_600_000;
const MOST_WAITING = 10;

const sizeOf = (files: UploadedFiles) => sum(files, ({ size }) => size);

function parsed<Schema extends z.ZodType>(schema: Schema, value: unknown): z.output<Schema> {
  const result = schema.safeParse(value);
  if (!result.success) throw new InputError('The request is not one that the upload page sends.');
  return result.data;
}

/** Starts an upload, and resolves to its id. Its bytes follow in pieces. */
export async function beginUpload(actor: Actor, courseId: string, given: unknown): Promise<string> {
  await authorizeUpload(actor, courseId);
  const files = parsed(filesSchema, given);
  const refusal = uploadRefusal(files);
  if (refusal) throw new InputError(refusal);
  return write(async (tx) => {
    const mine = { courseId, userId: actor.id };
    if ((await tx.upload.count({ where: mine })) >= MOST_WAITING)
      throw new InputError(`You have ${MOST_WAITING} uploads waiting. Import or discard one first.`);
    return (await tx.upload.create({ data: { ...mine, files, replies: {} } })).id;
  });
}

/** Nobody but the uploader gets at an upload. */
async function ownUpload(db: Transaction, actor: Actor, courseId: string, id: string) {
  const upload = await db.upload.findFirst({ where: { id, courseId, userId: actor.id } });
  if (!upload) throw new AccessError('This upload is no longer there. Upload the files again.');
  return { ...upload, files: upload.files as UploadedFiles };
}

export async function addPiece(
  actor: Actor,
  courseId: string,
  id: string,
  index: number,
  bytes: Uint8Array<ArrayBuffer>,
) {
  await authorize(actor, courseId, 'import');
  await write(async (tx) => {
    const { files, runNumber } = await ownUpload(tx, actor, courseId, id);
    const expected = Math.min(PIECE_BYTES, sizeOf(files) - index * PIECE_BYTES);
    if (
      runNumber !== null ||
      !Number.isInteger(index) ||
      index < 0 ||
      expected <= 0 ||
      bytes.length !== expected
    )
      throw new InputError('A file changed while it was being sent. Choose it again.');
    await tx.uploadPiece.deleteMany({ where: { uploadId: id, index } });
    await tx.uploadPiece.createMany({ data: { uploadId: id, index, bytes } });
    await tx.upload.updateMany({ where: { id }, data: { touchedAt: new Date() } });
  });
}

/** Has the worker read it with these further replies, and import it too if `apply` and nothing else is in doubt. */
export async function submitUpload(
  actor: Actor,
  courseId: string,
  id: string,
  given: unknown,
  apply: boolean,
) {
  await authorizeUpload(actor, courseId);
  const replies = parsed(repliesSchema, given);
  await write(async (tx) => {
    const upload = await ownUpload(tx, actor, courseId, id);
    if (
      (await tx.uploadPiece.count({ where: { uploadId: id } })) !==
      Math.ceil(sizeOf(upload.files) / PIECE_BYTES)
    )
      throw new InputError('The files did not arrive whole. Upload them again.');
    if (await tx.run.count({ where: { ...runOf(upload), status: { in: ACTIVE } } })) return;
    const runNumber = await enqueue(tx, actor.id, courseId, 'import', {
      uploadId: id,
      apply,
    } satisfies ImportSettings);
    await tx.upload.updateMany({
      where: { id },
      data: {
        runNumber,
        replies: json({ ...(upload.replies as object), ...replies }),
        reading: Prisma.DbNull,
        touchedAt: new Date(),
      },
    });
  });
}

const runOf = ({ courseId, runNumber }: { courseId: string; runNumber: number | null }) =>
  ({ courseId, kind: 'import', number: runNumber ?? 0 }) as const;

/** The actor's own, oldest first, or only the one with this id. */
export async function listUploads(actor: Actor, courseId: string, id?: string): Promise<UploadState[]> {
  await authorize(actor, courseId, 'import');
  const runs = await read().run.findMany({
    where: { courseId, kind: 'import', userId: actor.id, status: { not: 'finished' } },
    select: { number: true, status: true, progress: true, failure: true },
  });
  const rows = await read().upload.findMany({
    where: { id, courseId, userId: actor.id },
    orderBy: { touchedAt: 'asc' },
  });
  return rows.map(({ id, files, runNumber, reading }) => {
    const run = runs.find(({ number }) => number === runNumber);
    const state = { id, runNumber, files: files as UploadedFiles };
    if (reading) return { ...state, reading: reading as unknown as Reading };
    if (runNumber !== null && (!run || ACTIVE.includes(run.status)))
      return { ...state, working: { progress: (run?.progress ?? null) as Progress | null } };
    return { ...state, reading: { asks: [], refusal: run?.failure ?? 'The files did not arrive whole.' } };
  });
}

export async function discardUpload(actor: Actor, courseId: string, id: string): Promise<void> {
  await authorize(actor, courseId, 'import');
  await write((tx) => discardUploads(tx, { id, courseId, userId: actor.id }));
}

/** Stops their runs too, and removes whatever those had written. */
export async function discardUploads(tx: Transaction, where: Prisma.UploadWhereInput): Promise<void> {
  for (const upload of await tx.upload.findMany({
    where,
    select: { id: true, courseId: true, runNumber: true },
  })) {
    await tx.run.updateMany({
      where: { ...runOf(upload), status: { in: ACTIVE } },
      data: { status: 'cancelled', endedAt: new Date() },
    });
    if (await tx.import.count({ where: { uploadId: upload.id, version: null } }))
      await clearUnfinished(tx, upload.courseId);
    await tx.upload.deleteMany({ where: { id: upload.id } });
  }
}

/** Throws their previews away, and has the worker make new ones. */
export async function previewAgain(tx: Transaction, where: Prisma.UploadWhereInput): Promise<void> {
  for (const { id, userId, courseId } of await tx.upload.findMany({ where })) {
    const number = await enqueue(tx, userId, courseId, 'import', {
      uploadId: id,
      apply: false,
    } satisfies ImportSettings);
    await tx.upload.updateMany({ where: { id }, data: { runNumber: number, reading: Prisma.DbNull } });
  }
}

export async function discardStaleUploads(): Promise<void> {
  const where = { touchedAt: { lt: new Date(Date.now() - STALE_MS) } };
  if (await read().upload.count({ where })) await write((tx) => discardUploads(tx, where));
}
