import { InputError } from '@/lib/data/input-error';
import { placeCourse } from '@/lib/store/archive/place-course';
import { read, write, type Transaction } from '@/lib/store/db/connection';
import { eraseStudentsAgain, renewAccounts } from './apply-ledger';
import { presentLedger, updateLedger } from './ledger';
import { backUp } from './make';
import { heedInterrupt } from './restore';
import { openUpgraded, withCopyOf } from './working-copy';

/**
 * Puts courses back as a backup has them, while Misstep runs or not, and touches nothing else. Each of `wanted` is a
 * course's id or name. Resolves to their names, to how many erased students were left out, and to the backup that
 * holds what was replaced.
 */
export function restoreCourses(backup: string, wanted: string[]) {
  return withCopyOf(backup, (copy) =>
    openUpgraded(copy, async (from) => {
      const courses = await from.course.findMany({ orderBy: { name: 'asc' } });
      const chosen = [...new Set(wanted.map((text) => onlyMatch(courses, text)))];
      const ids = chosen.map(({ id }) => id);
      const replaces = (await read().course.count({ where: { id: { in: ids } } })) > 0;
      const replaced = replaces ? await backUp('before-restore') : undefined;
      await heedInterrupt();

      const erasedStudents = await write(async (tx) => {
        // Under the lock, so that nobody is erased and no role is taken away in between.
        const ledger = await presentLedger(tx);
        await renewAccounts(from, ledger);
        await from.course.deleteMany({ where: { id: { notIn: ids } } });
        const erased = await eraseStudentsAgain(from, ledger);
        for (const id of ids) await replaceCourse(from, tx, id);
        return erased;
      });
      await updateLedger();
      return { names: chosen.map(({ name }) => name), erasedStudents, replaced };
    }),
  );
}

function onlyMatch<Course extends { id: string; name: string }>(courses: Course[], text: string): Course {
  const found = courses.filter(
    ({ id, name }) => id === text || name.toLowerCase() === text.trim().toLowerCase(),
  );
  if (found.length === 1) return found[0];
  const list = courses.map(({ id, name }) => `\n  ${id}  ${name}`).join('');
  throw new InputError(
    `The backup has ${found.length === 0 ? 'no course' : 'several courses'} called "${text}". Give one of its courses' ids:${list}`,
  );
}

async function replaceCourse(from: Transaction, tx: Transaction, courseId: string): Promise<void> {
  const where = { id: courseId };
  const { name, createdAt, ...source } = await from.course.findUniqueOrThrow({ where });
  const present = await tx.course.findUnique({ where });
  await tx.course.deleteMany({ where });
  // The present row's version numbers are kept, since a running server may have a snapshot at that version.
  await tx.course.create({ data: { ...(present ?? source), name, createdAt, changedAt: undefined } });
  const classIds = await placeCourse(from, tx, courseId, courseId);

  const users = { userId: { in: (await tx.user.findMany({ select: { id: true } })).map(({ id }) => id) } };
  await tx.role.createMany({ data: await from.role.findMany({ where: { courseId, ...users } }) });
  const teachers = await from.teacher.findMany({ where: { class: { courseId }, ...users } });
  await tx.teacher.createMany({
    data: teachers.map(({ userId, classId }) => ({ userId, classId: classIds.get(classId) as number })),
  });
  await tx.erasure.updateMany({
    where: { courseId, pseudonym: null, restoredAt: null },
    data: { restoredAt: new Date() },
  });
}
