import { ChanceStrip } from '@/app/_charts/chance-strip';
import { withQuery } from '@/app/_ui/pager';
import { ErrorName } from '@/app/courses/[course]/classes/error-parts';
import { StatusRow } from '@/app/courses/[course]/classes/status-row';
import { CsvLink, Heading } from '@/app/courses/[course]/classes/table-parts';
import { STATE_LOOKS } from '@/app/courses/[course]/classes/wording';
import { timeOf } from '@/lib/data/dataset';
import { groupAddress } from '@/lib/views/addresses';
import { activityOf } from '@/lib/views/answers';
import type { CourseView } from '@/lib/views/course-view';
import { count, day } from '@/lib/views/format';
import type { Query } from '@/lib/views/search';
import type { GroupDiagnosis } from '@/lib/views/teaching/group-diagnosis';
import type { GroupMember } from '@/lib/views/teaching/groups';
import { byUrgency, statusOf } from '@/lib/views/teaching/student-status';

interface Props {
  view: CourseView;
  member: GroupMember;
  errors: GroupDiagnosis[];
  query: Query;
  base: string;
}

export function ErrorsOverTime({ view, member, errors, query, base }: Props) {
  const { data } = view;
  const [start, end] = data.historyStart.subarray(member.student);
  const { first, last } = activityOf(data, [member]);
  const now = (error: GroupDiagnosis) => statusOf(error, member);
  const sorted = errors.toSorted((a, b) => byUrgency(now(a), now(b)));
  const isOpen = ({ cluster }: GroupDiagnosis) => query.error === String(cluster.number);
  const isSlight = (error: GroupDiagnosis) => ['unclear', 'unlikely'].includes(now(error).state);
  const [main, slight] = [sorted.filter((error) => !isSlight(error)), sorted.filter(isSlight)];

  const row = (error: GroupDiagnosis) => {
    const { cluster, trace } = error;
    const chances = trace.timeline(member.student).map((step) => {
      const { state } = statusOf(error, member, step);
      const time = timeOf(data, step.row);
      return {
        at: (step.row - start) / Math.max(1, end - start - 1),
        chose: step.chose,
        state,
        title: `Question ${data.questions[data.question[step.row]].id}${Number.isNaN(time) ? '' : `, ${day(time)}`}. Then: ${STATE_LOOKS[state].words}`,
      };
    });
    return (
      <StatusRow
        key={cluster.number}
        id={`error-${cluster.number}`}
        view={view}
        error={error}
        status={now(error)}
        title={<ErrorName cluster={cluster} base={groupAddress(view, member.classId)} />}
        open={isOpen(error)}
        toggle={withQuery(query, { error: isOpen(error) ? undefined : String(cluster.number) })}
      >
        {!isSlight(error) && <ChanceStrip chances={chances} />}
      </StatusRow>
    );
  };

  return (
    <>
      <Heading title="Errors over time">
        <CsvLink href={`${base}/downloads/errors.csv`} />
      </Heading>
      {main.length === 0 ? (
        <p className="card px-4 py-6 text-center text-soft">
          No known error shows clearly in this student’s answers.
        </p>
      ) : (
        <div className="card overflow-hidden">
          <ul aria-label="Errors" className="divide-y">
            {main.map(row)}
          </ul>
          <p className="flex justify-between gap-4 border-t px-4 py-2 text-xs text-soft">
            <span>{Number.isNaN(first) ? 'First answer' : day(first)}</span>
            <span className="text-center">
              ● chose it ○ did not. Shaded where it was possible, likely or overcome.
            </span>
            <span className="text-right">{Number.isNaN(last) ? 'Latest answer' : day(last)}</span>
          </p>
        </div>
      )}
      {slight.length > 0 && (
        <details open={slight.some(isOpen) || undefined} className="print:hidden">
          <summary className="text-soft">
            {count(slight.length, 'other error')} with too little behind {slight.length === 1 ? 'it' : 'them'}{' '}
            to list
          </summary>
          <ul aria-label="Other errors" className="card mt-2 divide-y overflow-hidden">
            {slight.map(row)}
          </ul>
        </details>
      )}
    </>
  );
}
