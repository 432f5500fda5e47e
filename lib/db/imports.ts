import { DEFAULT_SETTINGS } from '@/lib/data/analysis';
import type { Dataset, Question } from '@/lib/data/dataset';
import type { Label } from '@/lib/data/guidance';
import { InputError } from '@/lib/data/input-error';
import { authorize, type Actor } from './access';
import { changedQuestions, saveQuestions } from './bank';
import { json, read, write } from './connection';
import { loadDataset } from './dataset';
import { saveLabels } from './import-labels';
import { classMoves, saveClasses, writeHistories } from './import-students';
import { inTurn } from './process-state';
import { enqueue } from './runs';

export interface Upload {
  /** The course's bank with what the files add to it, and the students and responses of the files alone. */
  data: Dataset;
  labels: Label[];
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
    const { data, labels, notices, files } = readFiles(stored.questions);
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
      await saveQuestions(tx, courseId, data, questions);
      await saveClasses(tx, courseId, moves);
      const labelled = await saveLabels(tx, actor, courseId, data, labels);
      const dataChanged = added.responses + questions.length + moves.size > 0;
      const { dataVersion } = await tx.course.update({
        where: { id: courseId },
        data: {
          dataVersion: { increment: Number(dataChanged) },
          decisionVersion: { increment: Number(labelled.added > 0) },
        },
      });
      await tx.import.update({
        where: { id },
        data: {
          ...added,
          version: dataVersion,
          questions: data.questions.length - stored.questions.length,
          labels: labelled.added,
          notices: [...notices, ...leftOut(data.answer.length - added.responses, labelled.overruled)],
        },
      });
      return dataChanged || labelled.added > 0 ? enqueue(tx, actor, courseId, DEFAULT_SETTINGS) : null;
    });
  });
}

function leftOut(repeats: number, overruled: number): string[] {
  return [
    { count: repeats, what: 'Responses left out because the course already holds them' },
    {
      count: overruled,
      what: 'Labels left out because the course has decided otherwise about their options',
    },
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
