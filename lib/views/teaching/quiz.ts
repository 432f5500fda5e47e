import { diagnosticOptionsOf } from '@/lib/analysis/diagnosis/diagnostic-options';
import { followUpQuiz, type FollowUpQuestion } from '@/lib/analysis/diagnosis/follow-up';
import { rowsOf, timeOf } from '@/lib/data/dataset';
import { isReadable } from '@/lib/views/answers';
import type { CourseView } from '@/lib/views/course-view';
import type { Query } from '@/lib/views/search';
import { diagnosesIn, type DiagnosisCounts } from './group-diagnosis';
import type { GroupMember } from './groups';
import { tracerOf } from './tracing';

export const QUIZ_SIZES = [3, 5, 8, 12];
/** More students than this would choose the same questions, only more slowly. */
const MOST_STUDENTS = 120;
const SPARE_FACTOR = 4;

/** Reads `size`, and `error`, a number that limits the quiz to one error. */
export async function quizOf(view: CourseView, members: GroupMember[], query: Query) {
  const size = QUIZ_SIZES.find((each) => String(each) === query.size) ?? QUIZ_SIZES[1];
  const errors = await diagnosesIn(view, members, { picks: 1 });
  const only = errors.find(({ cluster }) => String(cluster.number) === query.error);
  const doubtful = ({ states }: DiagnosisCounts) => states.possible + states.unclear;
  const inDoubt = errors.toSorted((a, b) => doubtful(b) - doubtful(a)).slice(0, size);
  const every = Math.ceil(members.length / MOST_STUDENTS);
  const students = members.filter((_, i) => i % every === 0).map(({ student }) => student);
  const tracer = await tracerOf(view);
  const traces = (only ? [only] : inDoubt).map(({ cluster }) =>
    tracer.trace(diagnosticOptionsOf(cluster), students),
  );
  const undated = students.some((s) =>
    rowsOf(view.data, s).some((row) => Number.isNaN(timeOf(view.data, row))),
  );

  // Questions that cannot be printed, or whose upload would look like a repeat, are used only when others run out.
  const drawbacks = ({ question, answeredBy }: FollowUpQuestion) =>
    2 * Number(!isReadable(view.findings, question)) + Number(undated && answeredBy > students.length / 2);
  const quiz = followUpQuiz(traces, students, size * SPARE_FACTOR)
    .sort((a, b) => drawbacks(a) - drawbacks(b))
    .slice(0, size)
    .map(({ question, answeredBy }) => ({ question, seenShare: answeredBy / students.length }));
  return { errors, only, size, quiz, undated };
}
