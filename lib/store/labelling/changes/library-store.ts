import type { Option, Question } from '@/lib/data/dataset';
import { json } from '@/lib/store/db/connection';
import type { Misconception } from '@/lib/store/db/generated/client';
import type { Store } from './sheet';

export type EntryRow = Omit<Misconception, 'courseId' | 'number'>;

export const BLANK_ENTRY: EntryRow = {
  name: null,
  description: '',
  teachingNote: '',
  subjects: '',
  archived: false,
  mergedInto: null,
  formerName: null,
};

export const entries: Store<number, EntryRow | null> = {
  async read(tx, courseId, keys) {
    const rows = await tx.misconception.findMany({
      where: { courseId, number: { in: keys } },
      omit: { courseId: true },
    });
    const stored = new Map(rows.map(({ number, ...entry }) => [number, entry]));
    return (key) => stored.get(key) ?? null;
  },

  async write(tx, courseId, diffs) {
    for (const { key: number, before, after } of diffs) {
      if (!after) await tx.misconception.deleteMany({ where: { courseId, number } });
      else if (before) await tx.misconception.updateMany({ where: { courseId, number }, data: after });
    }
    await tx.misconception.createMany({
      data: diffs.flatMap(({ key, before, after }) =>
        after && !before ? { courseId, number: key, ...after } : [],
      ),
    });
  },

  // Making, first naming and merging an entry decide whether it is in the library at all.
  fields: {
    of: (entry) => (entry?.name ? entry : undefined),
    put: (entry, fields) => ({ ...BLANK_ENTRY, ...entry, ...fields }),
  },
};

/** What an expert can edit of a question. Empty where there is no text. */
export interface Wording {
  text: string;
  subjects: string[];
  /** By position. */
  options: string[];
}

export function wordingOf({ text = '', subjects, options }: Question): Wording {
  return { text, subjects, options: options.map((option) => option.text ?? '') };
}

export const wordings: Store<number, Wording> = {
  async read(tx, courseId, keys) {
    const rows = await tx.question.findMany({ where: { courseId, index: { in: keys } } });
    const stored = new Map(rows.map((row) => [row.index, row]));
    return (key) => ({
      text: stored.get(key)?.text ?? '',
      subjects: (stored.get(key)?.subjects ?? []) as string[],
      options: ((stored.get(key)?.options ?? []) as unknown as Option[]).map(({ text = '' }) => text),
    });
  },

  async write(tx, courseId, diffs) {
    for (const { key: index, after } of diffs) {
      const where = { courseId_index: { courseId, index } };
      const stored = (await tx.question.findUniqueOrThrow({ where })).options as unknown as Option[];
      // An option that was added since keeps its text.
      const options = stored.map(({ name, text }, position) => ({
        name,
        text: (after.options.at(position) ?? text) || undefined,
      }));
      await tx.question.update({
        where,
        data: { text: after.text || null, subjects: after.subjects, options: json(options) },
      });
    }
  },

  fields: {
    of: ({ options, ...rest }) => ({ ...rest, ...Object.fromEntries(options.entries()) }),
    put(wording, fields) {
      const { text, subjects } = { ...wording, ...fields };
      // An option that the change added has no earlier text. It is left out here, and so stays as it is.
      const options = wording.options.map((now, position) => (position in fields ? fields[position] : now));
      const added = options.indexOf(undefined);
      return { text, subjects, options: (added < 0 ? options : options.slice(0, added)) as string[] };
    },
  },
};

export const pictures: Store<number, string | null> = {
  async read(tx, courseId, keys) {
    const rows = await tx.picture.findMany({ where: { courseId, question: { in: keys } } });
    const stored = new Map(rows.map(({ question, file }) => [question, file]));
    return (key) => stored.get(key) ?? null;
  },

  async write(tx, courseId, diffs) {
    await tx.picture.deleteMany({ where: { courseId, question: { in: diffs.map(({ key }) => key) } } });
    await tx.picture.createMany({
      data: diffs.flatMap(({ key, after }) => (after ? { courseId, question: key, file: after } : [])),
    });
  },
};
