import type { Actor } from '@/lib/store/accounts/access';
import { authorizeTeacher } from './teacher-access';
import { readTeacherNotes, type Verdict } from './teacher-notes';

/** Every teacher's verdicts on an error, for counts over the whole course. Like its responses, they name nobody. */
export async function readCourseVerdicts(actor: Actor, courseId: string, number: number): Promise<Verdict[]> {
  await authorizeTeacher(actor, courseId);
  const { verdicts } = await readTeacherNotes({ ...actor, administrator: true }, courseId);
  return verdicts.filter((verdict) => verdict.number === number);
}
