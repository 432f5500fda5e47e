import type { CourseView } from '@/lib/views/course-view';
import { tracerOf } from './tracing';

const FEWEST_ANSWERS = 3;
const SECURE = 0.9;
const DEVELOPING = 0.5;

/** Weakest first, and last those with too few answers to say. */
export async function subjectsMastered(view: CourseView, student: number) {
  return (await tracerOf(view)).mastery
    .of(student)
    .map(({ subject, ...mastery }) => {
      const { probability, answered } = mastery;
      const told = answered >= FEWEST_ANSWERS;
      const level =
        probability >= SECURE ? 'Secure' : probability >= DEVELOPING ? 'Getting there' : 'Not yet';
      return { ...mastery, subject: subject || 'No subject', told, level: told ? level : 'Too few answers' };
    })
    .sort((a, b) => Number(b.told) - Number(a.told) || a.probability - b.probability);
}
