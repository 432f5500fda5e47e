// What teachers record about their own students: verdicts on diagnoses, and lessons that retaught an error.
import { NONE } from '@/lib/data/dataset';
import { InputError } from '@/lib/data/input-error';
import type { Actor } from '@/lib/store/accounts/access';
import { answeredBy, placeOfStudent } from '@/lib/store/course/dataset';
import { withSnapshot, writeWithFindings, type CourseSnapshot } from '@/lib/store/course/snapshot';
import { read, type Transaction } from '@/lib/store/db/connection';
import { survivorOf, type Decisions } from '@/lib/store/labelling/decisions';
import { authorizeTeacher, requireStudents, type TeacherAccess } from './teacher-access';

export interface Verdict {
  studentId: number;
  number: number;
  holds: boolean;
  /** The evidence when it was given. */
  picked: number;
  chances: number;
  /** How many of the student's responses, in their present order, came before it. */
  answered: number;
}

export interface Lesson {
  number: number;
  /** When it was taught. Responses are compared before and after this. */
  time: number;
  studentIds: number[];
}

const keptId = { student: { select: { keptId: true } } } as const;

/** An error and those that experts have merged into it, so that what was noted about them stays with it. */
function partsOf(decisions: Decisions, number: number) {
  return { in: [number, ...[...decisions.retired].filter((old) => survivorOf(decisions, old) === number)] };
}

/** Every teacher's verdicts on an error, for counts over the whole course. Like its responses, they name nobody. */
export async function readCourseVerdicts(actor: Actor, courseId: string, number: number): Promise<Verdict[]> {
  await authorizeTeacher(actor, courseId);
  const ownStudents = { courseId, keptId: null };
  const { verdicts } = await withSnapshot(courseId, (snapshot) => teacherNotesIn(snapshot, { ownStudents }));
  return verdicts.filter((verdict) => verdict.number === number);
}

/** Oldest first. What was noted about a merged record counts for the student that it is part of. */
export async function teacherNotesIn(
  snapshot: CourseSnapshot,
  { ownStudents }: Pick<TeacherAccess, 'ownStudents'>,
) {
  const where = { student: { OR: [ownStudents, { kept: ownStudents }] }, withdrawnFor: null };
  const verdicts = await read().verdict.findMany({ where, include: keptId, orderBy: { createdAt: 'asc' } });
  const retaught = await read().reteaching.findMany({ where, include: keptId, orderBy: { time: 'asc' } });
  const { decisions } = await snapshot.findings();
  const lessons = new Map<string, Lesson>();
  for (const { time, student, studentId, ...row } of retaught) {
    const number = survivorOf(decisions, row.number);
    const key = `${number} ${time.getTime()}`;
    const lesson = lessons.get(key) ?? { number, time: time.getTime(), studentIds: [] };
    lessons.set(key, lesson);
    lesson.studentIds.push(student.keptId ?? studentId);
  }
  const stored = await snapshot.dataset();
  return {
    verdicts: verdicts.flatMap(({ student, ...row }): Verdict[] => {
      const studentId = student.keptId ?? row.studentId;
      const place = placeOfStudent(stored.students, studentId);
      if (place === NONE) return [];
      const answered = answeredBy(stored, place, row.createdAt);
      return [{ ...row, studentId, number: survivorOf(decisions, row.number), answered }];
    }),
    lessons: [...lessons.values()],
  };
}

async function note(
  actor: Actor,
  courseId: string,
  { number, studentIds }: Pick<Lesson, 'number' | 'studentIds'>,
  save: (tx: Transaction, parts: { in: number[] }) => Promise<unknown>,
): Promise<void> {
  const access = await authorizeTeacher(actor, courseId);
  // A run that ends after this sees the note, and so keeps the error.
  await writeWithFindings(courseId, async (tx, { clusters, decisions }) => {
    await requireStudents(tx, access, studentIds);
    if (!clusters.some((cluster) => cluster.number === number))
      throw new InputError('This error is no longer listed. Reload the page.');
    await save(tx, partsOf(decisions, number));
  });
}

/** What was noted on a record before it was merged is only set aside, so that separating them brings it back. */
const setAside = (id: number, which: object) => ({
  where: { ...which, student: { keptId: id }, withdrawnFor: null },
  data: { withdrawnFor: id },
});

/** With `holds` null, takes the verdict back. */
export function saveVerdict(
  actor: Actor,
  courseId: string,
  {
    studentId,
    number,
    holds,
    picked,
    chances,
  }: Omit<Verdict, 'holds' | 'answered'> & { holds: boolean | null },
) {
  return note(actor, courseId, { number, studentIds: [studentId] }, async (tx, parts) => {
    await tx.verdict.deleteMany({ where: { number: parts, studentId } });
    await tx.verdict.updateMany(setAside(studentId, { number: parts }));
    if (holds !== null)
      await tx.verdict.create({ data: { studentId, number, holds, picked, chances, userId: actor.id } });
  });
}

export function recordLesson(actor: Actor, courseId: string, lesson: Lesson) {
  return note(actor, courseId, lesson, async (tx) => {
    if (lesson.studentIds.length === 0) throw new InputError('A lesson needs at least one student.');
    const key = { number: lesson.number, time: new Date(lesson.time) };
    const known = await tx.reteaching.findMany({ where: { ...key, student: { courseId } } });
    const fresh = new Set(lesson.studentIds);
    for (const { studentId } of known) fresh.delete(studentId);
    await tx.reteaching.createMany({
      data: [...fresh].map((studentId) => ({ ...key, studentId, userId: actor.id })),
    });
  });
}

export function removeLesson(actor: Actor, courseId: string, lesson: Lesson) {
  return note(actor, courseId, lesson, async (tx, parts) => {
    const key = { number: parts, time: new Date(lesson.time) };
    for (const studentId of lesson.studentIds) {
      await tx.reteaching.deleteMany({ where: { ...key, studentId } });
      await tx.reteaching.updateMany(setAside(studentId, key));
    }
  });
}
