import { PIECE_BYTES } from '@/lib/data/importing';
import { addPiece, beginUpload, listUploads, submitUpload } from '@/lib/store/imports/uploads';
import { claimRun } from '@/lib/store/runs/queue';
import { performImport } from '@/workers/import';

/** Takes a file through the worker, as the upload page does. Resolves to its reading, unless it was imported. */
export async function sendUpload(actor, courseId, name, content, apply = true) {
  const bytes = new Uint8Array(Buffer.from(content));
  const id = await beginUpload(actor, courseId, [{ name, size: bytes.length }]);
  for (let piece = 0; piece * PIECE_BYTES < bytes.length; piece++)
    await addPiece(actor, courseId, id, piece, bytes.slice(piece * PIECE_BYTES, (piece + 1) * PIECE_BYTES));
  await submitUpload(actor, courseId, id, {}, apply);
  for (let job; (job = await claimRun('import'));) await performImport(job, () => undefined);
  return (await listUploads(actor, courseId, id)).at(0)?.reading;
}
