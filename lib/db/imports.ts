import { DEFAULT_SETTINGS } from '@/lib/data/analysis';
import type { Dataset, Question } from '@/lib/data/dataset';
import type { Label, LibraryEntry } from '@/lib/data/guidance';
import { InputError } from '@/lib/data/input-error';
import { authorize, type Actor } from './access';
import { changedQuestions, saveQuestions } from './bank';
import { Draft } from './changes/draft';
import { wordingOf } from './changes/library-store';
import { json, read, write } from './connection';
import { loadDataset } from './dataset';
import { draftLabels } from './import-labels';
import { classMoves, saveClasses, writeHistories } from './import-students';
import { restoreCorrectedKeys } from './keys';
import { inTurn } from './process-state';
import { enqueue } from './runs';

export interface Upload {
  /** The course's bank with what the files add to it, and the students and responses of the files alone. */
  data: Dataset;
  labels: Label[];
  library?: LibraryEntry[];
  notices: string[];
  files: { name: string; kind: string; rows: number }[];
}

export interface ImportRecord extends Pick<Upload, 'files' | 'notices'> {
  id: number;
  createdAt: Date;
  questions: number;
  students: number;
  responses: number;
  labels: number;
}

/**
 * Adds an upload to a course and queues a run. Nothing shows until the last transaction, so a failure at any
 * point leaves the course as it was. Resolves to the run's number, or null if the course already held it all.
 */
export function importUpload(
  actor: Actor,
  courseId: string,
  readFiles: (known: Question[]) => Upload,
): Promise<number | null> {
  // In turn, because each import extends the bank that the one before left.
  return inTurn('imports', async () => {
    const { course } = await authorize(actor, courseId, 'import');
    if (course.simulated && course.dataVersion > 0) {
      throw new InputError('This course is simulated. Create a course of your own for real data.');
    }
    const { data: stored } = await loadDataset(course);
    const { data, labels, library = [], notices, files } = readFiles(stored.questions);
    const restored = await restoreCorrectedKeys(courseId, data);
    if (restored.length > 0)
      notices.push(`Whatever the files say, the corrected key stands for ${restored.join(', ')}.`);
    const questions = changedQuestions(stored, data);
    const moves = classMoves(stored, data);

    const { id } = await write(async (tx) => {
      // What an interrupted import left behind.
      await tx.import.deleteMany({ where: { courseId, version: null } });
      await tx.student.deleteMany({ where: { courseId, histories: { none: {} } } });
      return tx.import.create({ data: { courseId, userId: actor.id, files: json(files), notices } });
    });
    const added = await writeHistories(courseId, id, stored, data);

    return write(async (tx) => {
      const draft = new Draft(tx, actor, courseId);
      const reworded = await draft.sheets.wordings.open(questions.filter((q) => q < stored.questions.length));
      for (const cell of reworded) cell.after = wordingOf(data.questions[cell.key]);
      await saveQuestions(tx, courseId, data, questions);
      await saveClasses(tx, courseId, moves);
      const labelled = await draftLabels(draft, data, labels, library);
      const rewritten = draft.sheets.entries.diffs.filter(({ before }) => before).length;
      const decided = (await draft.commit('upload', summaryOf(draft, labelled.added))) !== undefined;
      const dataChanged = added.responses + questions.length + moves.size > 0;
      const { dataVersion } = await tx.course.update({
        where: { id: courseId },
        data: {
          dataVersion: { increment: Number(dataChanged) },
        },
      });
      await tx.import.update({
        where: { id },
        data: {
          ...added,
          version: dataVersion,
          questions: data.questions.length - stored.questions.length,
          labels: labelled.added,
          notices: [
            ...notices,
            ...noticesOf(data.answer.length - added.responses, labelled.overruled, rewritten),
          ],
        },
      });
      return dataChanged || decided ? enqueue(tx, actor, courseId, 'analysis', DEFAULT_SETTINGS) : null;
    });
  });
}

function summaryOf({ sheets }: Draft, labels: number): string {
  const parts = Object.entries({
    labels,
    misconceptions: sheets.entries.diffs.length,
    'reworded questions': sheets.wordings.diffs.length,
  }).flatMap(([what, count]) => (count > 0 ? `${what} (${count.toLocaleString('en')})` : []));
  return `Uploaded ${parts.join(', ')}`;
}

function noticesOf(repeats: number, overruled: number, rewritten: number): string[] {
  return [
    { count: repeats, what: 'Responses left out because the course already holds them' },
    {
      count: overruled,
      what: 'Labels left out because the course has decided otherwise about their options',
    },
    { count: rewritten, what: 'Entries of the library that the file changed' },
  ].flatMap(({ count, what }) => (count > 0 ? `${what}: ${count.toLocaleString('en')}.` : []));
}

/** Newest first. File names and notices can name students, so only the uploader and administrators get them. */
export async function listImports(actor: Actor, courseId: string): Promise<ImportRecord[]> {
  await authorize(actor, courseId, 'read');
  const rows = await read().import.findMany({
    where: { courseId, version: { not: null } },
    orderBy: { id: 'desc' },
  });
  return rows.map((row) => {
    const trusted = actor.administrator || row.userId === actor.id;
    return {
      ...row,
      files: trusted ? (row.files as Upload['files']) : [],
      notices: trusted ? (row.notices as string[]) : [],
    };
  });
}
