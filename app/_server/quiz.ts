import type { Query } from '@/app/_ui/pager';
import { followUpQuiz, type FollowUpQuestion } from '@/lib/inference/follow-up';
import { activityOf, isReadable } from './answers';
import type { Member } from './groups';
import type { CourseView } from './load';
import { errorsIn, type GroupError } from './group-errors';

export const QUIZ_SIZES = [3, 5, 8, 12];
/** More students than this would choose the same questions, only more slowly. */
const MOST_STUDENTS = 120;
const SPARE_FACTOR = 4;

/** Reads `size`, and `error`, a number that limits the quiz to one error. */
export async function quizOf(view: CourseView, members: Member[], query: Query) {
  const size = QUIZ_SIZES.find((each) => String(each) === query.size) ?? QUIZ_SIZES[1];
  const errors = await errorsIn(view, members, { picks: 1 });
  const only = errors.find(({ cluster }) => String(cluster.number) === query.error);
  const doubtful = ({ standings }: GroupError) =>
    standings.filter(({ state, picked }) => state === 'possible' || (state === 'unclear' && picked > 0))
      .length;
  const inDoubt = errors.toSorted((a, b) => doubtful(b) - doubtful(a)).slice(0, size);
  const traces = (only ? [only] : inDoubt).map(({ trace }) => trace);
  const every = Math.ceil(members.length / MOST_STUDENTS);
  const students = members.filter((_, i) => i % every === 0).map(({ student }) => student);

  const { dated, answers } = activityOf(view.data, members);
  const undated = dated < answers;

  // Taken only where others run out: what cannot be printed, and what an upload could not tell from a repeat.
  const drawbacks = ({ question, answeredBy }: FollowUpQuestion) =>
    2 * Number(!isReadable(view.findings, question)) + Number(undated && answeredBy > students.length / 2);
  const quiz = followUpQuiz(traces, students, size * SPARE_FACTOR)
    .sort((a, b) => drawbacks(a) - drawbacks(b))
    .slice(0, size)
    .map(({ question, answeredBy }) => ({ question, seenShare: answeredBy / students.length }));
  return { errors, only, size, quiz, undated };
}
