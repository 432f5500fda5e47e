import type { Random } from '@/lib/data/random';
import type { SimulationSettings } from './settings';
import type { SimulatedQuiz, Syllabus } from './syllabus';

const HOUR = 3_600_000;
const DAY = 24 * HOUR;
const FIRST_LESSON = Date.UTC(2026, 8, 7, 9);
const WEEKS_IN_A_YEAR = 40;
const BADLY_TAUGHT_CLASSES = 1 / 3;

export interface SimulatedLesson {
  time: number;
  /** The quiz's items; the last lesson may stop short. */
  items: number[];
  /** Present if this class was taught the quiz badly. */
  drift?: number[];
}

/** What classmates share: a timetable and a teacher. */
export interface SchoolClass {
  lessons: SimulatedLesson[];
  teaching: (subject: number) => number;
}

export function drawClass(syllabus: Syllabus, settings: SimulationSettings, random: Random): SchoolClass {
  const taken: Omit<SimulatedLesson, 'time'>[] = [];
  let left = settings.responsesPerStudent;
  for (const { items, drift } of quizOrder(syllabus, random)) {
    const badly = drift && random.uniform() < BADLY_TAUGHT_CLASSES;
    taken.push({ items: items.slice(0, left), drift: badly ? drift : undefined });
    if ((left -= items.length) <= 0) break;
  }
  const first = FIRST_LESSON + random.below(5) * DAY + random.below(6) * HOUR;
  const gap = taken.length <= WEEKS_IN_A_YEAR ? 7 * DAY : DAY;
  return {
    lessons: taken.map(({ items, drift }, i) => ({ items, drift, time: first + i * gap })),
    teaching: drawSubjectEffects(settings.unevenTeaching, random),
  };
}

/** A normal draw per subject, made when first needed: a student meets few of a large bank's subjects. */
export function drawSubjectEffects(deviation: number, random: Random): (subject: number) => number {
  if (deviation === 0) return () => 0;
  const drawn: (number | undefined)[] = [];
  return (subject) => (drawn[subject] ??= deviation * random.normal());
}

/** An endless order of quizzes, with none repeated before all are taken. It shuffles only as far as it is read. */
function* quizOrder({ quizzes, fixedOrder }: Syllabus, random: Random): Generator<SimulatedQuiz> {
  for (;;) {
    const moved = new Map<number, number>();
    for (let i = 0; i < quizzes.length; i++) {
      const pick = fixedOrder ? i : i + random.below(quizzes.length - i);
      yield quizzes[moved.get(pick) ?? pick];
      moved.set(pick, moved.get(i) ?? i);
    }
  }
}
