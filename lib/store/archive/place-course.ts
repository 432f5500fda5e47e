import { DEFAULT_SETTINGS } from '@/lib/data/analysis';
import { changeCourse } from '@/lib/store/course/change-course';
import type { Transaction } from '@/lib/store/db/connection';
import { enqueue, shownRun } from '@/lib/store/runs/runs';
import { copyCourse, type NewIds } from './copy-course';

/** Fills a course that has no content with another database's, and queues a run unless its last is up to date. */
export async function placeCourse(
  from: Transaction,
  tx: Transaction,
  sourceId: string,
  courseId: string,
): Promise<NewIds> {
  const source = await from.course.findUniqueOrThrow({ where: { id: sourceId } });
  const target = await tx.course.findUniqueOrThrow({ where: { id: courseId } });
  const classIds = await copyCourse(from, tx, sourceId, courseId);

  await tx.course.update({
    where: { id: courseId },
    data: {
      simulated: source.simulated,
      hasHadClasses: source.hasHadClasses || target.hasHadClasses,
      dataVersion: Math.max(source.dataVersion, target.dataVersion),
      decisionVersion: Math.max(source.decisionVersion, target.decisionVersion),
      lastNumber: Math.max(source.lastNumber, target.lastNumber),
    },
  });
  const { dataVersion, decisionVersion } = await changeCourse(tx, courseId, ['bank', 'students', 'fit']);
  await tx.run.updateMany({ where: { courseId, dataVersion: source.dataVersion }, data: { dataVersion } });
  await tx.run.updateMany({
    where: { courseId, decisionVersion: source.decisionVersion },
    data: { decisionVersion },
  });

  const lastImport = await tx.import.findFirst({
    where: { courseId, questions: { gt: 0 } },
    orderBy: { id: 'desc' },
  });
  if (lastImport && (await shownRun(courseId, tx))?.dataVersion !== dataVersion)
    await enqueue(tx, lastImport.userId, courseId, 'analysis', DEFAULT_SETTINGS);
  return classIds;
}
