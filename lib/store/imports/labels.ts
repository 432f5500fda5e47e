import type { Bank } from '@/lib/data/dataset';
import type { Label, LibraryEntry } from '@/lib/data/guidance';
import { placeOf } from '@/lib/store/course/bank';
import { tidyText } from '@/lib/store/course/text-limits';
import type { Draft } from '@/lib/store/labelling/changes/draft';
import { BLANK_ENTRY } from '@/lib/store/labelling/changes/library-store';
import { placeKey } from '@/lib/store/labelling/changes/option-store';
import { survivorOf, takeNumbers } from '@/lib/store/labelling/decisions';

/** Adds a file's labels, but never against what the course has already decided: those are counted as `overruled`. */
export async function draftLabels(draft: Draft, bank: Bank, labels: Label[], library: LibraryEntry[]) {
  const stored = await draft.tx.misconception.findMany({ where: { courseId: draft.courseId } });
  const numberOf = new Map(stored.map(({ number, name }) => [name, number]));
  const entries = new Map(stored.map((entry) => [entry.number, entry]));
  const mergedAway = new Set<string>();
  for (const { formerName, number } of stored) {
    if (formerName === null || numberOf.has(formerName)) continue;
    numberOf.set(formerName, survivorOf({ entries }, number));
    mergedAway.add(formerName);
  }
  const archived = new Set(stored.filter((entry) => entry.archived).map(({ number }) => number));
  const cells = await draft.sheets.verdicts.open(labels.map(({ option }) => placeKey(placeOf(bank, option))));

  const isAbout = (name: string) => (tie: { number: number }) => tie.number === numberOf.get(name);
  const fresh = labels
    .map(({ misconception: name }, i) => ({ name, ...cells[i] }))
    .filter(({ name, before }) => !before.labels.some(isAbout(name)));
  const added = fresh.filter(
    ({ name, before }) =>
      !before.unnameable &&
      !before.rejections.some(isAbout(name)) &&
      before.labels.every(({ source, number }) => source === 'anchor' || archived.has(number)),
  );

  const names = [...new Set([...library, ...added].map(({ name }) => name))].filter(
    (name) => !numberOf.has(name),
  );
  const first = await takeNumbers(draft.tx, draft.courseId, names.length);
  const created = await draft.sheets.entries.open(names.map((_, i) => first + i));
  names.forEach((name, i) => {
    numberOf.set(name, first + i);
    created[i].after = { ...BLANK_ENTRY, name };
  });

  for (const { name, after } of added) {
    after.labels = after.labels.filter(({ source }) => source !== 'anchor');
    const number = numberOf.get(name) as number;
    if (!after.labels.some(isAbout(name))) after.labels.push({ number, source: 'imported', ...draft.stamp });
  }
  await describe(
    draft,
    library.filter(({ name }) => !mergedAway.has(name)),
    numberOf,
  );
  return { added: added.length, overruled: fresh.length - added.length };
}

/** An empty cell leaves what the library has. */
async function describe(draft: Draft, library: LibraryEntry[], numberOf: Map<string | null, number>) {
  const cells = await draft.sheets.entries.open(library.map(({ name }) => numberOf.get(name) as number));
  library.forEach(({ description, teachingNote, subjects, archived }, i) => {
    const entry = cells[i].after ?? BLANK_ENTRY;
    cells[i].after = {
      ...entry,
      description: tidyText(description) || entry.description,
      teachingNote: tidyText(teachingNote) || entry.teachingNote,
      subjects: subjects.join('|') || entry.subjects,
      archived: archived ?? entry.archived,
    };
  });
}
