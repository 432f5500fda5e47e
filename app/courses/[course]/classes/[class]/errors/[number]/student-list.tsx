import { searchStudents } from '@/app/_server/student-search';
import { Filters } from '@/app/_ui/forms/filters';
import { Link } from '@/app/_ui/link';
import { Pager, paginate, withQuery } from '@/app/_ui/pager';
import { StatusRow } from '@/app/courses/[course]/classes/status-row';
import { STATE_LOOKS } from '@/app/courses/[course]/classes/wording';
import { studentAddress } from '@/lib/views/addresses';
import type { CourseView } from '@/lib/views/course-view';
import type { Query } from '@/lib/views/search';
import type { GroupDiagnosis } from '@/lib/views/teaching/group-diagnosis';
import { byUrgency, isShowing, statusOf } from '@/lib/views/teaching/student-status';

const OTHER_STATES = ['overcome', 'unclear', 'unlikely', 'dismissed'] as const;

export async function StudentList({
  view,
  error,
  query,
}: {
  view: CourseView;
  error: GroupDiagnosis;
  query: Query;
}) {
  const { found: members, box } = await searchStudents(query, error.members);
  const found = members.map((member) => statusOf(error, member));
  const opened = Number(query.student);
  const choices = [
    {
      show: undefined,
      label: error.tentative ? 'Answers fit it' : 'Showing it',
      statuses: found.filter(isShowing),
    },
    ...OTHER_STATES.map((show) => ({
      show,
      label: STATE_LOOKS[show].words,
      statuses: found.filter(({ state }) => state === show),
    })),
  ];
  const chosen = choices.find(({ show }) => show === query.show) ?? choices[0];
  // The open row stays after a verdict has moved it to another list, so that the verdict can be taken back.
  const isOpen = ({ member }: (typeof found)[number]) => member.id === opened;
  const strayed = chosen.statuses.some(isOpen) ? [] : found.filter(isOpen);
  const page = paginate(chosen.statuses.sort(byUrgency), { ...query, student: undefined }, 30);
  const rows = [...page.items, ...strayed];

  return (
    <>
      <Filters
        query={query}
        search="Student"
        students={box}
        choices={choices
          .map(({ statuses, ...choice }) => ({ ...choice, size: statuses.length }))
          .filter(({ show, size }) => size > 0 || !show || show === query.show)}
      />
      {rows.length === 0 ? (
        <p className="card px-4 py-6 text-center text-soft">Nobody is in this list.</p>
      ) : (
        <ul
          aria-label="Students"
          className={`card divide-y overflow-hidden ${error.tentative ? 'border-dashed border-edge' : ''}`}
        >
          {rows.map((status) => {
            const { member } = status;
            return (
              <StatusRow
                key={member.id}
                id={`student-${member.id}`}
                view={view}
                error={error}
                status={status}
                title={
                  <Link href={studentAddress(view, member)} className="hover:text-accent">
                    {member.label}
                  </Link>
                }
                open={isOpen(status)}
                toggle={withQuery(query, { student: isOpen(status) ? undefined : String(member.id) })}
              />
            );
          })}
        </ul>
      )}
      <Pager page={page} />
    </>
  );
}
