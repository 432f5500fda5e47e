import { read } from '@/lib/store/db/connection';

/**
 * Gives what `work` reads of a course with no change of its data in between, by starting over after one. Students
 * and options are numbered by their place, so two reads on either side of a merge would pin one child's answers on
 * another. A transaction would not do, since most of what is read comes from memory.
 */
export async function atOneVersion<Result>(courseId: string, work: () => Promise<Result>): Promise<Result> {
  const versionNow = async () =>
    (await read().course.findUnique({ where: { id: courseId }, select: { dataVersion: true } }))?.dataVersion;
  for (let version = await versionNow(); ;) {
    const attempt = work();
    // A failure too may come of parts that do not fit together.
    await attempt.catch(() => undefined);
    const [before, after] = [version, await versionNow()];
    if (after === before) return attempt;
    version = after;
  }
}
