import { sum } from 'd3-array';
import { InputError } from '@/lib/data/input-error';
import { Spool } from '@/lib/formats/containers/bytes';
import { openContainers } from '@/lib/formats/containers/containers';
import { encodingOf, textChunks } from '@/lib/formats/containers/text';
import { read } from '@/lib/store/db/connection';
import type { Upload } from '@/lib/store/db/generated/client';
import type { UploadedFiles } from '@/lib/store/imports/uploads';
import type { Mentions } from './mentions';

/** Searching more would hold up the pages. */
const MOST_BYTES_SEARCHED = 20_000_000;

/**
 * The ids of a course's waiting uploads whose `files` have a student or cannot be searched for them, and of those
 * whose `previews` only offer the student as a match.
 */
export async function uploadsHolding(courseId: string, mentions: Mentions) {
  const holding = { files: [] as string[], previews: [] as string[] };
  for (const upload of await read().upload.findMany({ where: { courseId } })) {
    if (await mayHold(upload, mentions)) holding.files.push(upload.id);
    else if (mentions.areIn(JSON.stringify(upload.reading))) holding.previews.push(upload.id);
  }
  return holding;
}

async function mayHold(
  { id: uploadId, reading, replies, ...upload }: Upload,
  mentions: Mentions,
): Promise<boolean> {
  const files = upload.files as UploadedFiles;
  const size = sum(files, (file) => file.size);
  if (size > MOST_BYTES_SEARCHED || mentions.areIn(JSON.stringify([files, replies]))) return true;
  const pieces = await read().uploadPiece.findMany({ where: { uploadId }, orderBy: { index: 'asc' } });
  const bytes = Buffer.concat(pieces.map((piece) => piece.bytes));
  // Files that are still arriving can hold anyone. Of those that were refused, only the reason is left.
  if (bytes.length < size) return reading === null || mentions.areIn(JSON.stringify(reading));

  const spool = new Spool();
  try {
    let start = 0;
    const sent = files.map((file) => ({
      name: file.name,
      bytes: bytes.subarray(start, (start += file.size)),
    }));
    const { tables } = await openContainers(sent, spool);
    if (sum(tables, (table) => table.bytes.length) > MOST_BYTES_SEARCHED) return true;
    return tables.some((table) => {
      const text = [...textChunks(table.bytes, encodingOf(table.bytes) ?? 'latin1')].join('');
      return mentions.areIn(table.name) || mentions.mayBeInTable(text);
    });
  } catch (error) {
    if (error instanceof InputError) return true;
    throw error;
  } finally {
    spool.close();
  }
}
