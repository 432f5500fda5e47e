import type { Query } from '@/app/_ui/pager';
import { followUpQuiz } from '@/lib/inference/follow-up';
import type { Member } from './groups';
import type { CourseView } from './load';
import { errorsIn } from './standings';

export const QUIZ_SIZES = [3, 5, 8, 12];
/** More students than this would choose the same questions, only more slowly. */
const MOST_STUDENTS = 120;
const SPARE_FACTOR = 5;

/** Reads `size`, and `error`, a number that limits the quiz to one error. */
export async function quizOf(view: CourseView, members: Member[], query: Query) {
  const { questions } = view.data;
  const size = QUIZ_SIZES.find((each) => String(each) === query.size) ?? QUIZ_SIZES[1];
  const errors = await errorsIn(view, members, { picks: 1 });
  const only = errors.find(({ cluster }) => String(cluster.number) === query.error);
  const traces = (only ? [only] : errors).map(({ trace }) => trace);
  const every = Math.ceil(members.length / MOST_STUDENTS);
  const students = members.filter((_, i) => i % every === 0).map(({ student }) => student);

  // A question without wording cannot be printed, so it is taken only where worded ones run out.
  const worded = ({ question }: { question: number }) =>
    Number(Boolean(questions[question].text ?? questions[question].image));
  const allWorded = traces.every(({ offers }) => offers.every(worded));
  const quiz = followUpQuiz(traces, students, allWorded ? size : size * SPARE_FACTOR)
    .sort((a, b) => worded(b) - worded(a))
    .slice(0, size)
    .map(({ question, answeredBy }) => ({ question, seenShare: answeredBy / students.length }));
  return { errors, only, size, quiz };
}
