import type { StudentIdentity } from '@/lib/data/importing';
import { calledOf, matchStudents, plainName } from '@/lib/formats/matching/student-match';
import { requireAdministrator, type Actor } from '@/lib/store/accounts/access';
import { read } from '@/lib/store/db/connection';
import { Prisma } from '@/lib/store/db/generated/client';

/** A student of another course. */
export interface Namesake {
  id: number;
  courseId: string;
  courseName: string;
  className?: string;
}

/** Courses share no students, so only a name, an address or an id tells that this may be the same child. */
export async function idsInOtherCourses(courseId: string, people: StudentIdentity[]): Promise<number[]> {
  const names = new Set(people.map((person) => plainName(calledOf(person))));
  const ids = new Set(people.flatMap((person) => person.ids));
  // Every class may have its own student 1.
  const isTheirName = (name: string | null) =>
    name !== null && /\D|\d{5}/.test(name) && names.has(plainName(name));
  const isTheirId = (id: string) => ids.has(id) && /@|:.*\D.*\d|:.*\d.*\D|:\d{5}/.test(id);
  const isThem = (alias: StudentIdentity) =>
    isTheirName(calledOf(alias)) ||
    (alias.ids.some(isTheirId) && people.some((person) => matchStudents(person, alias, false) === 'same'));

  const where = { courseId: { not: courseId } };
  const select = { id: true, keptId: true } as const;
  const named = await read().student.findMany({ where, select: { ...select, name: true, shownName: true } });
  const aliased = await read().history.findMany({
    where: { student: where, aliases: { not: Prisma.DbNull } },
    select: { aliases: true, studentId: true },
  });
  const found = new Set(
    aliased
      .filter(({ aliases }) => (aliases as unknown as StudentIdentity[]).some(isThem))
      .map(({ studentId }) => studentId),
  );
  const records = named.filter(
    ({ id, name, shownName }) =>
      found.has(id) ||
      isTheirName(name) ||
      isTheirName(shownName) ||
      isTheirId(`id:${name}`) ||
      isTheirId(`email:${name.toLowerCase()}`),
  );
  return [...new Set(records.map(({ id, keptId }) => keptId ?? id))];
}

/** Describes the students who have these ids, leaving out any who have been removed since. */
export async function readNamesakes(actor: Actor, ids: number[]): Promise<Namesake[]> {
  requireAdministrator(actor);
  const rows = await read().student.findMany({
    where: { id: { in: ids }, keptId: null },
    include: { course: { select: { name: true } }, class: { select: { name: true } } },
    orderBy: { id: 'asc' },
  });
  return rows.map(({ id, courseId, ...row }) => ({
    id,
    courseId,
    courseName: row.course.name,
    className: row.class?.name,
  }));
}
