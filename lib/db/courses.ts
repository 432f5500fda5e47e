import { authorize, requireAdministrator, ROLES, type Actor, type Course } from './access';
import { read, write } from './connection';
import { tidyName } from './names';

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
  _count: { select: { students: { where: { keptId: { not: null } } } } },
} as const;

type Sizes = Pick<CourseSummary, keyof typeof withSizes.imports.select>;

function summarize({
  imports,
  _count: merged,
  ...course
}: Course & { imports: Sizes[]; _count: { students: number } }): CourseSummary {
  const total = (size: keyof Sizes) => imports.reduce((sum, added) => sum + added[size], 0);
  return {
    ...course,
    questions: total('questions'),
    students: total('students') - merged.students,
    responses: total('responses'),
  };
}

export async function listCourses(actor: Actor): Promise<CourseSummary[]> {
  const courses = await read().course.findMany({
    where: actor.administrator ? {} : { roles: { some: { userId: actor.id } } },
    include: withSizes,
    orderBy: { createdAt: 'desc' },
  });
  return courses.map(summarize);
}

export async function readCourseSummary(actor: Actor, courseId: string) {
  const { may } = await authorize(actor, courseId, 'read');
  const course = await read().course.findUniqueOrThrow({ where: { id: courseId }, include: withSizes });
  return { ...summarize(course), may };
}

export async function createCourse(
  actor: Actor,
  { name, simulated = false }: { name: string; simulated?: boolean },
): Promise<Course> {
  requireAdministrator(actor);
  const roles = { create: ROLES.map((role) => ({ name: role, userId: actor.id })) };
  return write((tx) => tx.course.create({ data: { name: tidyName(name), simulated, roles } }));
}

export async function renameCourse(actor: Actor, courseId: string, typed: string): Promise<void> {
  await authorize(actor, courseId, 'administer');
  await write((tx) => tx.course.update({ where: { id: courseId }, data: { name: tidyName(typed) } }));
}
