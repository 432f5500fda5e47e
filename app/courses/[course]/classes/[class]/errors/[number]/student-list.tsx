import { studentAddress } from '@/app/_server/groups';
import type { CourseView } from '@/app/_server/load';
import type { GroupError } from '@/app/_server/group-errors';
import { byUrgency, isShowing, standingOf } from '@/app/_server/standings';
import { searchStudents } from '@/app/_server/student-search';
import { Filters } from '@/app/_ui/filters';
import { Link } from '@/app/_ui/link';
import { Pager, paginate, withQuery, type Query } from '@/app/_ui/pager';
import { StandingRow } from '@/app/courses/[course]/classes/standing-row';
import { STATE_LOOKS } from '@/app/courses/[course]/classes/wording';

const OTHER_STATES = ['overcome', 'unclear', 'unlikely', 'dismissed'] as const;

export async function StudentList({
  view,
  error,
  query,
}: {
  view: CourseView;
  error: GroupError;
  query: Query;
}) {
  const { found: members, box } = await searchStudents(query, error.members);
  const found = members.map((member) => standingOf(error, member));
  const opened = Number(query.student);
  const choices = [
    {
      show: undefined,
      label: error.tentative ? 'Answers fit it' : 'Showing it',
      standings: found.filter(isShowing),
    },
    ...OTHER_STATES.map((show) => ({
      show,
      label: STATE_LOOKS[show].words,
      standings: found.filter(({ state }) => state === show),
    })),
  ];
  const chosen = choices.find(({ show }) => show === query.show) ?? choices[0];
  // The open row stays after a verdict has moved it to another list, so that the verdict can be taken back.
  const isOpen = ({ member }: (typeof found)[number]) => member.id === opened;
  const strayed = chosen.standings.some(isOpen) ? [] : found.filter(isOpen);
  const page = paginate(chosen.standings.sort(byUrgency), { ...query, student: undefined }, 30);
  const rows = [...page.items, ...strayed];

  return (
    <>
      <Filters
        query={query}
        search="Student"
        students={box}
        choices={choices
          .map(({ standings, ...choice }) => ({ ...choice, size: standings.length }))
          .filter(({ show, size }) => size > 0 || !show || show === query.show)}
      />
      {rows.length === 0 ? (
        <p className="card px-4 py-6 text-center text-soft">Nobody is in this list.</p>
      ) : (
        <ul
          aria-label="Students"
          className={`card divide-y overflow-hidden ${error.tentative ? 'border-dashed border-edge' : ''}`}
        >
          {rows.map((standing) => {
            const { member } = standing;
            return (
              <StandingRow
                key={member.id}
                id={`student-${member.id}`}
                view={view}
                error={error}
                standing={standing}
                title={
                  <Link href={studentAddress(view, member)} className="hover:text-accent">
                    {member.label}
                  </Link>
                }
                open={isOpen(standing)}
                toggle={withQuery(query, { student: isOpen(standing) ? undefined : String(member.id) })}
              />
            );
          })}
        </ul>
      )}
      <Pager page={page} />
    </>
  );
}
