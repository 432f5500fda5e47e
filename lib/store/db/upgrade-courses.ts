// Upgrades that SQL cannot express. A migration sets `needsUpgrade` on a course, and this then does the work.
import { NONE, type Bank } from '@/lib/data/dataset';
import { quizName } from '@/lib/formats/quiz/names';
import { stemOf } from '@/lib/formats/wording';
import { readBank } from '@/lib/store/course/bank';
import { quizFilesOf, renameQuizzes } from '@/lib/store/course/quiz-names';
import { addedQuestions } from '@/lib/store/imports/undo-record';
import { carryOver } from '@/lib/store/labelling/carry-over';
import { loadDecisions } from '@/lib/store/labelling/decisions';
import { overlay } from '@/lib/store/labelling/overlay';
import { notedNumbers } from '@/lib/store/runs/analyses';
import { loadResult, replaceResult, type NumberedCluster } from '@/lib/store/runs/results';
import { shownRun } from '@/lib/store/runs/runs';
import type { Transaction } from './connection';
import { unpack } from './packing';

type Step = (tx: Transaction) => Promise<unknown>;

/** `atOnce` performs a step whole or not at all. */
export async function upgradeCourses(
  db: Transaction,
  atOnce: (step: Step) => Promise<unknown>,
): Promise<void> {
  for (const { id } of await db.course.findMany({ where: { needsUpgrade: true }, select: { id: true } })) {
    await atOnce(async (tx) => {
      await renameQuizzesOfFiles(tx, id);
      await recoverNotedClusters(tx, id, await readBank(id, tx));
      await tx.course.update({ where: { id }, data: { needsUpgrade: false } });
    });
  }
}

/** Format 1 put this in the place of a file's name that had an erased student's. */
const ERASED_NAME = 'A file whose name was erased';

/** Format 1 named a quiz after its file, which may be named after a child. Its uploader is told the new name. */
async function renameQuizzesOfFiles(tx: Transaction, courseId: string): Promise<void> {
  for (const row of await tx.import.findMany({ where: { courseId }, orderBy: { id: 'asc' } })) {
    const files = quizFilesOf(row);
    if (files.length === 0 || row.questions === 0) continue;
    const isErased = files.some(({ name }) => name === ERASED_NAME);
    const stems = files.map(({ name }) => quizName(stemOf(name)));
    const added = new Set(addedQuestions(row));
    const names = await renameQuizzes(
      tx,
      courseId,
      (id, question) => added.has(question) && (isErased || stems.some((stem) => id.startsWith(`${stem} `))),
    );

    const notices = [...names].map(
      ([old, now]) =>
        `Its quiz is now called "${now}"${isErased ? '' : ` and not "${old}"`}, since experts and researchers see that name.`,
    );
    if (notices.length > 0)
      await tx.import.update({
        where: { id: row.id },
        data: { notices: [...(row.notices as string[]), ...notices] },
      });
  }
}

/** In format 1 a run could drop an unnamed error that teachers had notes on. The earlier run that found it still has it. */
async function recoverNotedClusters(tx: Transaction, courseId: string, bank: Bank): Promise<void> {
  const run = await shownRun(courseId, tx);
  if (!run) return;
  const [result, decisions] = [await loadResult(run.id, bank, tx), await loadDecisions(tx, courseId, bank)];
  const noted = await notedNumbers(tx, courseId);
  const missing = new Set(
    [...noted].filter((number) => !result.clusters.some((each) => each.number === number)),
  );
  const lost: NumberedCluster[] = [];
  const earlier = await tx.result.findMany({
    where: { run: { courseId } },
    select: { runId: true },
    orderBy: { runId: 'desc' },
  });
  for (const { runId } of earlier) {
    if (missing.size === 0) break;
    lost.push(...(await loadResult(runId, bank, tx)).clusters.filter(({ number }) => missing.delete(number)));
  }

  // A cluster that nobody has acted on gives up its number if it is a lost one found again.
  const found = result.clusters.map(({ number, ...cluster }) => ({
    ...cluster,
    former: number,
    number: noted.has(number) || decisions.entries.has(number) ? number : undefined,
  }));
  const shown = overlay(bank, lost, decisions).filter(({ number }) =>
    lost.some((each) => each.number === number),
  );
  const clusters = carryOver(shown, found, noted, await choicesAtLastRun(tx, courseId, bank)).map((each) => {
    const {
      former = NONE,
      number = former,
      ...cluster
    } = each as Partial<(typeof found)[number]> & typeof each;
    return { ...cluster, number };
  });
  await replaceResult(tx, run.id, bank, { ...result, clusters });
}

/** How often each option had been chosen at the last run. All zeros if the bank has changed since. */
async function choicesAtLastRun(tx: Transaction, courseId: string, bank: Bank): Promise<Int32Array> {
  const fit = await tx.fit.findUnique({ where: { courseId }, select: { chosen: true } });
  const chosen = fit && unpack(fit.chosen, Int32Array);
  return chosen?.length === bank.questionOf.length ? chosen : new Int32Array(bank.questionOf.length);
}
