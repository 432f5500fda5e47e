import { download } from '@/app/_server/download';
import { namesHidden } from '@/app/_server/hidden-names';
import { load, type Params } from '@/app/_server/load';
import { loadStudent } from '@/app/_server/load-groups';
import { errorName } from '@/app/courses/[course]/classes/wording';
import { rowsOf, timeOf } from '@/lib/data/dataset';
import { exportStudent } from '@/lib/store/privacy/exports';
import { markOf } from '@/lib/views/answers';
import { diagnosesIn, inDetail } from '@/lib/views/teaching/group-diagnosis';
import { subjectsMastered } from '@/lib/views/teaching/mastery';

export async function GET(_: Request, { params }: { params: Params<'student'> }) {
  const { view, member } = await loadStudent(params);
  const { course, data } = view;
  const members = [member];
  const errors = await inDetail(view, members, await diagnosesIn(view, members, { picks: 1 }));
  const [records, hidden] = [await load(exportStudent, course.id, member.id), await namesHidden()];
  return download(course, 'student.json', {
    course: course.name,
    exportedAt: new Date(),
    ...(hidden && { namesHidden: true }),
    records: hidden ? records.map(withoutNames) : records,
    errors: errors.map(({ cluster, met: [{ state, picked, chances }] }) => {
      return { error: cluster.number, name: errorName(cluster), state, picked, chances };
    }),
    subjects: (await subjectsMastered(view, member.student)).map(({ subject, level, correct, answered }) => {
      return { subject, level, correct, answered };
    }),
    responses: rowsOf(data, member.student).map((row) => {
      const { id, options } = data.questions[data.question[row]];
      const option = data.answer[row] < 0 ? null : options[data.answer[row]].name;
      // An unknown time is written as null.
      return { question: id, option, result: markOf(data, row), time: new Date(timeOf(data, row)) };
    }),
  });
}

/** Lists the fields to keep, not those to drop, so that a field added later cannot leak a name. */
function withoutNames(record: Awaited<ReturnType<typeof exportStudent>>[number]) {
  const { id, pseudonym, mergedInto, verdicts, reteachings } = record;
  return { id, pseudonym, class: record.class, mergedInto, verdicts, reteachings };
}
