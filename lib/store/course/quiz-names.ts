import type { FileSummary } from '@/lib/data/importing';
import { numberedId, plainQuizName } from '@/lib/formats/quiz/names';
import { json, type Transaction } from '@/lib/store/db/connection';
import type { Import } from '@/lib/store/db/generated/client';
import { addedQuestions, undoOf } from '@/lib/store/imports/undo-record';
import { renameInComparisons } from '@/lib/store/runs/comparison-edits';
import { readBank } from './bank';

/** Their files give each question an id of its own, by which later files find it. */
const LAYOUTS_WITH_IDS = /^(Misstep |Eedi |EdNet |ASSISTments |KDD |Long table)/;

/** The files of an import whose questions may have got their ids from a quiz's name. */
export function quizFilesOf({ files }: Pick<Import, 'files'>): FileSummary[] {
  return (files as unknown as FileSummary[]).filter(({ layout }) => !LAYOUTS_WITH_IDS.test(layout));
}

/**
 * Gives a plain name, such as "Quiz 3", to each quiz with a question whose id `mustGo`, wherever its ids are stored.
 * Resolves to the new names by the old. The caller reports the change of the bank to `changeCourse`.
 */
export async function renameQuizzes(
  tx: Transaction,
  courseId: string,
  mustGo: (id: string, question: number) => boolean,
): Promise<Map<string, string>> {
  const { questions } = await readBank(courseId, tx);
  const quizzes = questions.map(({ id, text }) => numberedId(id, text)?.quiz);
  const imports = await tx.import.findMany({ where: { courseId } });
  const withOwnIds = new Set(imports.filter((row) => quizFilesOf(row).length === 0).flatMap(addedQuestions));
  const [taken, names] = [new Set(quizzes), new Map<string, string>()];
  for (const [question, name] of quizzes.entries()) {
    if (name === undefined || names.has(name) || /^Quiz \d+$/.test(name)) continue;
    if (withOwnIds.has(question) || !mustGo(questions[question].id, question)) continue;
    names.set(name, plainQuizName(taken));
    taken.add(names.get(name));
  }
  if (names.size === 0) return names;

  const ids = new Map<string, string>();
  for (const [index, { id }] of questions.entries()) {
    const [old, now] = [quizzes[index] ?? '', names.get(quizzes[index] ?? '')];
    if (now === undefined) continue;
    ids.set(id, now + id.slice(old.length));
    await tx.question.updateMany({ where: { courseId, index }, data: { name: ids.get(id) } });
  }
  for (const [reply, now] of names)
    await tx.rememberedReply.updateMany({
      where: { courseId, reply, askId: { startsWith: 'quiz' } },
      data: { reply: now },
    });
  await renameInRecords(tx, courseId, imports, ids);
  await renameInComparisons(tx, courseId, ids);
  return names;
}

/** The history's sentences, and what imports keep for their undoing. */
async function renameInRecords(
  tx: Transaction,
  courseId: string,
  imports: Import[],
  ids: Map<string, string>,
): Promise<void> {
  const longestFirst = [...ids].sort(([a], [b]) => b.length - a.length);
  for (const { version, summary } of await tx.change.findMany({
    where: { courseId },
    omit: { cells: true },
  })) {
    const found = longestFirst.find(([id]) => summary.includes(id));
    if (found)
      await tx.change.updateMany({
        where: { courseId, version },
        data: { summary: summary.split(found[0]).join(found[1]) },
      });
  }
  for (const row of imports) {
    const edited = row.undo ? undoOf(row).edited.filter(({ before }) => ids.has(before.id)) : [];
    for (const { before } of edited) before.id = ids.get(before.id) ?? before.id;
    if (edited.length > 0)
      await tx.import.update({ where: { id: row.id }, data: { undo: json(undoOf(row)) } });
  }
}
