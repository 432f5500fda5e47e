import { DEFAULT_SETTINGS } from '@/lib/data/analysis';
import type { Replies } from '@/lib/data/import-prompts';
import type { FileSummary } from '@/lib/data/importing';
import { InputError } from '@/lib/data/input-error';
import { withMutex } from '@/lib/runtime/process-state';
import { authorize, type Actor } from '@/lib/store/accounts/access';
import { saveQuestions } from '@/lib/store/course/bank';
import { changeCourse, type CourseChange } from '@/lib/store/course/change-course';
import { draftPictures } from '@/lib/store/course/pictures';
import { json, read, write, type Transaction } from '@/lib/store/db/connection';
import { Draft } from '@/lib/store/labelling/changes/draft';
import { userNames } from '@/lib/store/labelling/changes/history';
import { wordingOf } from '@/lib/store/labelling/changes/library-store';
import { enqueue } from '@/lib/store/runs/runs';
import { saveClasses } from './classes';
import { draftLabels } from './labels';
import { counted, planImport, requireReplies, type ImportPlan, type ReadFiles } from './plan';
import { finishedIn } from './scope';
import { writeHistories } from './students';
import type { ImportUndo } from './undo-record';

export interface ImportRecord {
  id: number;
  uploadId: string | null;
  createdAt: Date;
  by: string;
  undone: boolean;
  mayUndo: boolean;
  /** It brought a whole course back, whose own imports are listed apart. */
  isArchive: boolean;
  files: FileSummary[];
  notices: string[];
  questions: number;
  students: number;
  responses: number;
  labels: number;
}

/** The course changed between the planning of an import and its last step. */
export class Outdated extends InputError {}

/** Plans an import and applies it, without a preview. */
export function importUpload(actor: Actor, courseId: string, readFiles: ReadFiles, replies?: Replies) {
  return withMutex('imports', async () => applyPlan(await planImport(actor, courseId, readFiles, replies)));
}

interface Hooks {
  uploadId?: string;
  onProgress?: (fraction: number) => void;
  /** Runs in the last transaction, and calls it all off by throwing. */
  alongside?: (tx: Transaction) => Promise<void>;
}

/**
 * Adds an upload to a course and queues a run. Nothing shows until the last transaction, so a failure at any
 * point leaves the course as it was. Resolves to the run's number, or null if the course already held it all.
 */
export async function applyPlan(
  plan: ImportPlan,
  { uploadId, onProgress, alongside }: Hooks = {},
): Promise<number | null> {
  requireReplies(plan);
  const { actor, course } = plan.scope;
  const { id } = await write(async (tx) => {
    await clearUnfinished(tx, course.id);
    const data = { courseId: course.id, userId: actor.id, uploadId, files: json(plan.files), notices: [] };
    return tx.import.create({ data });
  });
  try {
    const written = await writeHistories(plan, id, onProgress);
    return await write(async (tx) => {
      await alongside?.(tx);
      return publish(tx, plan, id, written);
    });
  } catch (error) {
    await write((tx) => clearUnfinished(tx, course.id));
    if (await isOutdated(read(), plan)) throw outdated();
    throw error;
  }
}

/** What a failed or interrupted import left behind. */
export async function clearUnfinished(tx: Transaction, courseId: string) {
  const { count } = await tx.import.deleteMany({ where: { courseId, version: null } });
  if (count > 0) await tx.student.deleteMany({ where: { courseId, histories: { none: {} } } });
}

/** Classes and their teachers change without a new version. */
async function isOutdated(db: Transaction, { scope: { course, classes } }: ImportPlan): Promise<boolean> {
  const now = await db.course.findUnique({
    where: { id: course.id },
    select: { dataVersion: true, classes: { select: { id: true, name: true } } },
  });
  const listed = (rows: { id: number; name: string }[] = []) =>
    rows
      .map(({ id, name }) => `${id} ${name}`)
      .sort()
      .join();
  return now?.dataVersion !== course.dataVersion || listed(now.classes) !== listed(classes);
}

const outdated = () => new Outdated('The course changed while the files were being imported. Try again.');

async function publish(
  tx: Transaction,
  plan: ImportPlan,
  id: number,
  { added, ids }: Awaited<ReturnType<typeof writeHistories>>,
) {
  if (await isOutdated(tx, plan)) throw outdated();
  const { scope, bank, data, questions, moves, remembered } = plan;
  const [actor, courseId] = [scope.actor, scope.course.id];
  const edited = questions.filter((q) => q < bank.questions.length);

  const draft = new Draft(tx, actor, courseId);
  for (const cell of await draft.sheets.wordings.open(edited.filter(scope.mayEdit)))
    cell.after = wordingOf(data.questions[cell.key]);
  await saveQuestions(tx, courseId, data, questions);
  const classes = await saveClasses(tx, scope, moves, ids);
  const labelled = await draftLabels(draft, data, plan.labels, plan.library);
  await draftPictures(draft, plan.pictures);
  const rewritten = draft.sheets.entries.diffs.filter(({ before }) => before).length;
  const change = await draft.commit('upload', summaryOf(draft, labelled.added));

  const mine = { courseId, userId: actor.id };
  for (const [askId, reply] of Object.entries(remembered)) {
    const where = { courseId_userId_askId: { ...mine, askId } };
    await tx.rememberedReply.upsert({ where, create: { ...mine, askId, reply }, update: { reply } });
  }
  const changes: CourseChange[] = [];
  if (questions.length > 0) changes.push('bank');
  if (added.responses > 0) changes.push('new responses');
  else if (moves.size > 0) changes.push('students');
  const { dataVersion } = await changeCourse(tx, courseId, changes);
  const undo: ImportUndo = {
    firstQuestion: bank.questions.length,
    edited: edited.map((index) => ({ index, before: bank.questions[index], key: data.questions[index].key })),
    listed: plan.listed,
    leansOn: plan.leansOn,
    remembered: Object.keys(remembered),
    classes,
    change,
  };
  const changed = changes.length > 0 || change !== undefined;
  await tx.import.update({
    where: { id },
    data: {
      ...added,
      version: dataVersion,
      questions: data.questions.length - bank.questions.length,
      labels: labelled.added,
      undo: changed ? json(undo) : undefined,
      notices: [
        ...plan.notices,
        ...counted({
          'Labels left out because the course has decided otherwise about their options': labelled.overruled,
          'Entries of the library that the file changed': rewritten,
        }),
      ],
    },
  });
  return changed ? enqueue(tx, actor.id, courseId, 'analysis', DEFAULT_SETTINGS) : null;
}

function summaryOf({ sheets }: Draft, labels: number): string {
  const parts = Object.entries({
    labels,
    misconceptions: sheets.entries.diffs.length,
    'reworded questions': sheets.wordings.diffs.length,
    images: sheets.pictures.diffs.length,
  }).flatMap(([what, count]) => (count > 0 ? `${what} (${count.toLocaleString('en')})` : []));
  return `Uploaded ${parts.join(', ')}`;
}

/** Newest first. File names can name students, so only the uploader and administrators get them and the notices. */
export async function listImports(
  actor: Actor,
  courseId: string,
  { hideNames = false } = {},
): Promise<ImportRecord[]> {
  const { may } = await authorize(actor, courseId, 'read');
  const nameOf = await userNames();
  const rows = await read().import.findMany({ where: finishedIn(courseId), orderBy: { id: 'desc' } });
  return rows.map(({ id, uploadId, createdAt, questions, students, responses, labels, ...row }) => {
    const trusted = actor.administrator || row.userId === actor.id;
    const files = trusted ? (row.files as unknown as FileSummary[]) : [];
    return {
      ...{ id, uploadId, createdAt, questions, students, responses, labels },
      by: nameOf(row.userId),
      undone: row.undoneAt !== null,
      isArchive: (row.files as unknown as FileSummary[]).some(({ kind }) => kind === 'archive'),
      mayUndo: trusted && may.import && row.undo !== null && row.undoneAt === null,
      files: hideNames ? files.map((file, i) => ({ ...file, name: `File ${i + 1}` })) : files,
      notices: trusted && !hideNames ? (row.notices as string[]) : [],
    };
  });
}
