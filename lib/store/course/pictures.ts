import { createHash } from 'node:crypto';
import path from 'node:path';
import { group } from 'd3-array';
import { fileTypeFromBuffer } from 'file-type';
import type { Bank } from '@/lib/data/dataset';
import { InputError } from '@/lib/data/input-error';
import { AccessError, authorize, type Actor } from '@/lib/store/accounts/access';
import { read, write } from '@/lib/store/db/connection';
import { Draft } from '@/lib/store/labelling/changes/draft';
import { snapshotOf } from './snapshot';

/** No SVG: it can hold script. */
const TYPES = new Map([
  ['png', 'image/png'],
  ['jpg', 'image/jpeg'],
  ['gif', 'image/gif'],
  ['webp', 'image/webp'],
]);
const MOST_BYTES = 10_000_000;

export interface ImageFile {
  name: string;
  bytes: { length: number; subarray(start: number, end: number): Uint8Array };
}

/** By question: its image, with the name that it is stored under. */
export type Pictures = Map<number, ImageFile & { stored: string }>;

/**
 * Gives each file to `question`, or else to the questions that its name matches. Resolves to how many
 * questions that is, and the names of the files that match none. One bad file refuses them all.
 */
export async function savePictures(
  actor: Actor,
  courseId: string,
  files: ImageFile[],
  { question, seen }: { question?: number; seen?: number } = {},
): Promise<{ questions: number; unmatched: string[] }> {
  const { course } = await authorize(actor, courseId, 'label');
  const bank = await snapshotOf(course).bank();
  if (question !== undefined && !(question in bank.questions))
    throw new InputError('There is no such question.');
  const { chosen, unmatched } = await matchPictures(bank, files, question);
  await write(async (tx) => {
    const draft = new Draft(tx, actor, courseId);
    await draftPictures(draft, chosen);
    const [first] = chosen.keys();
    const what =
      chosen.size === 1
        ? `an image for question ${bank.questions[first].id}`
        : `images for ${chosen.size} questions`;
    await draft.commit('edit', `Uploaded ${what}`, seen);
  });
  return { questions: chosen.size, unmatched };
}

export async function matchPictures(bank: Bank, files: ImageFile[], question?: number) {
  const chosen: Pictures = new Map();
  if (files.length === 0) return { chosen, unmatched: [] };
  const questionsOf = question === undefined ? matcher(bank) : () => [question];
  for (const file of files.filter(({ name }) => questionsOf(name).length > 0)) {
    const stored = await storedName(file);
    for (const q of questionsOf(file.name)) {
      const rival = chosen.get(q);
      if (rival)
        throw new InputError(`${rival.name} and ${file.name} are both for question ${bank.questions[q].id}.`);
      chosen.set(q, { ...file, stored });
    }
  }
  return {
    chosen,
    unmatched: files.map(({ name }) => name).filter((name) => questionsOf(name).length === 0),
  };
}

export async function draftPictures({ tx, courseId, sheets }: Draft, chosen: Pictures): Promise<void> {
  const cells = await sheets.pictures.open([...chosen.keys()]);
  for (const [i, { stored, bytes }] of [...chosen.values()].entries()) {
    const image = { courseId, file: stored };
    if ((await tx.image.count({ where: image })) === 0)
      await tx.image.createMany({
        data: { ...image, bytes: new Uint8Array(bytes.subarray(0, bytes.length)) },
      });
    cells[i].after = stored;
  }
}

/** The image stays, so that this can be undone. */
export async function removePicture(actor: Actor, courseId: string, question: number, seen?: number) {
  const { course } = await authorize(actor, courseId, 'label');
  const id = (await snapshotOf(course).bank()).questions.at(question)?.id ?? '';
  await write(async (tx) => {
    const draft = new Draft(tx, actor, courseId);
    (await draft.sheets.pictures.cell(question)).after = null;
    await draft.commit('edit', `Removed the image of question ${id}`, seen);
  });
}

export async function readPicture(actor: Actor, courseId: string, file: string) {
  await authorize(actor, courseId, 'read');
  const image = await read().image.findUnique({ where: { courseId_file: { courseId, file } } });
  const type = TYPES.get(path.extname(file).slice(1));
  if (!image || !type) throw new AccessError('There is no such image.');
  return { type, bytes: image.bytes };
}

/** By the `image` column of questions.csv, or else by the question's id as the file's name. */
function matcher({ questions }: Bank): (fileName: string) => number[] {
  const plain = (name: string) => path.win32.basename(name).normalize().toLowerCase();
  const byImage = group(questions.keys(), (q) => plain(questions[q].image ?? ''));
  const byId = group(questions.keys(), (q) => questions[q].id.toLowerCase());
  return (name) =>
    name ? (byImage.get(plain(name)) ?? byId.get(plain(name).replace(/\.\w+$/, '')) ?? []) : [];
}

async function storedName({ name, bytes }: ImageFile): Promise<string> {
  if (bytes.length > MOST_BYTES)
    throw new InputError(`${name}: an image can have at most ${MOST_BYTES / 1e6} MB.`);
  const content = bytes.subarray(0, bytes.length);
  const { ext = '' } = (await fileTypeFromBuffer(content)) ?? {};
  if (!TYPES.has(ext)) throw new InputError(`${name}: this is not a PNG, JPEG, GIF or WebP image.`);
  return `${createHash('sha256').update(content).digest('hex')}.${ext}`;
}
