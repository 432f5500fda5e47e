import { sum } from 'd3-array';
import { authorize, requireAdministrator, type Actor, type Course } from '@/lib/store/accounts/access';
import { read, write } from '@/lib/store/db/connection';
import { tidyName } from './text-limits';

export interface CourseSummary extends Course {
  questions: number;
  students: number;
  responses: number;
}

const withSizes = {
  imports: {
    where: { version: { not: null } },
    select: { questions: true, students: true, responses: true },
  },
} as const;

type Sizes = Pick<CourseSummary, keyof typeof withSizes.imports.select>;

async function summarize(courses: (Course & { imports: Sizes[] })[]): Promise<CourseSummary[]> {
  // Counted over all courses, which the index does at once. A count by course would read every student.
  const merged = await read().student.findMany({ where: { keptId: { gt: 0 } }, select: { courseId: true } });
  return courses.map(({ imports, ...course }) => {
    const total = (size: keyof Sizes) => sum(imports, (added) => added[size]);
    return {
      ...course,
      questions: total('questions'),
      students: total('students') - merged.filter(({ courseId }) => courseId === course.id).length,
      responses: total('responses'),
    };
  });
}

export async function listCourses(actor: Actor): Promise<CourseSummary[]> {
  const courses = await read().course.findMany({
    where: actor.administrator ? {} : { roles: { some: { userId: actor.id } } },
    include: withSizes,
    orderBy: { createdAt: 'desc' },
  });
  return summarize(courses);
}

export async function readCourseSummary(actor: Actor, courseId: string) {
  const { may } = await authorize(actor, courseId, 'read');
  const course = await read().course.findUniqueOrThrow({ where: { id: courseId }, include: withSizes });
  return { ...(await summarize([course]))[0], may };
}

export async function createCourse(
  actor: Actor,
  { name, simulated = false }: { name: string; simulated?: boolean },
): Promise<Course> {
  requireAdministrator(actor);
  return write((tx) => tx.course.create({ data: { name: tidyName(name), simulated } }));
}

export async function renameCourse(actor: Actor, courseId: string, typed: string): Promise<void> {
  await authorize(actor, courseId, 'administer');
  await write((tx) => tx.course.update({ where: { id: courseId }, data: { name: tidyName(typed) } }));
}
