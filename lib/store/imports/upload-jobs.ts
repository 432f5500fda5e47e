// The worker's side of an upload. It acts as the uploader, whose roles are checked again.
import type { Replies } from '@/lib/data/import-prompts';
import type { Reading } from '@/lib/data/importing';
import { InputError } from '@/lib/data/input-error';
import { json, read, write, type Transaction } from '@/lib/store/db/connection';
import { markFinished, type Job } from '@/lib/store/runs/queue';
import type { ImportSettings, UploadedFiles } from './uploads';

type ImportJob = Job<ImportSettings>;

const GONE = 'The upload was discarded.';

/** Hands the upload's bytes to `take`, piece by piece. */
export async function fetchUpload(
  { settings, userId }: ImportJob,
  take: (piece: Uint8Array, fraction: number) => void,
) {
  const { uploadId } = settings;
  const upload = await read().upload.findUnique({ where: { id: uploadId }, include: { _count: true } });
  const actor = await read().user.findUnique({
    where: { id: userId },
    select: { id: true, administrator: true },
  });
  if (!upload || !actor) throw new InputError(GONE);
  for (let index = 0; index < upload._count.pieces; index++) {
    const piece = await read().uploadPiece.findUnique({ where: { uploadId_index: { uploadId, index } } });
    if (!piece) throw new InputError(GONE);
    take(piece.bytes, index / upload._count.pieces);
  }
  return { actor, files: upload.files as UploadedFiles, replies: upload.replies as Replies };
}

/** Stores what reading the upload found. Files that were refused for good are deleted at once. */
export async function saveReading(job: ImportJob, reading: Reading): Promise<void> {
  const { uploadId } = job.settings;
  await write(async (tx) => {
    if (!(await markFinished(tx, job, {}))) return;
    await tx.upload.updateMany({
      where: { id: uploadId },
      data: { reading: json(reading), touchedAt: new Date() },
    });
    if (!reading.preview && reading.asks.length === 0)
      await tx.uploadPiece.deleteMany({ where: { uploadId } });
  });
}

/** In the transaction that makes the import visible, so that it is applied once or not at all. */
export async function finishUpload(tx: Transaction, job: ImportJob): Promise<void> {
  const { count } = await tx.upload.deleteMany({ where: { id: job.settings.uploadId } });
  if (count === 0 || !(await markFinished(tx, job, {}))) throw new InputError(GONE);
}
