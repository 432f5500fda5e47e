import { setImmediate } from 'node:timers/promises';
import { CsvLink, Heading } from '@/app/courses/[course]/classes/table-parts';
import type { CourseView } from '@/lib/views/course-view';
import { count } from '@/lib/views/format';
import type { GroupMember } from '@/lib/views/teaching/groups';
import { subjectsMastered } from '@/lib/views/teaching/mastery';

const MOST_SHOWN = 12;

export async function Subjects({
  view,
  member,
  base,
}: {
  view: CourseView;
  member: GroupMember;
  base: string;
}) {
  // Fitting a subject blocks the thread, so the rest of the page goes first.
  await setImmediate();
  const subjects = await subjectsMastered(view, member.student);
  if (subjects.length === 0) return null;
  const list = (some: typeof subjects, label: string) => (
    <ul aria-label={label} className="card divide-y">
      {some.map(({ subject, level, told, probability, correct, answered }) => (
        <li key={subject} className="break-inside-avoid px-4 py-2">
          <p className="flex items-baseline justify-between gap-3">
            <span className="min-w-0">{subject}</span>
            <span className={`shrink-0 text-xs ${told ? 'font-medium' : 'text-soft'}`}>{level}</span>
          </p>
          <p className="flex items-center justify-between gap-3 text-xs text-soft">
            {correct} of {answered} correct
            {told && (
              <span aria-hidden className="h-1.5 w-24 overflow-hidden rounded-full bg-line">
                <span className="block h-full bg-accent" style={{ width: `${probability * 100}%` }} />
              </span>
            )}
          </p>
        </li>
      ))}
    </ul>
  );
  return (
    <aside className="flex flex-col gap-3">
      <Heading title="Subjects">
        <CsvLink href={`${base}/downloads/subjects.csv`} />
      </Heading>
      {list(subjects.slice(0, MOST_SHOWN), 'Subjects')}
      {subjects.length > MOST_SHOWN && (
        <details>
          <summary className="mb-2 text-soft">{count(subjects.length - MOST_SHOWN, 'more subject')}</summary>
          {list(subjects.slice(MOST_SHOWN), 'More subjects')}
        </details>
      )}
      <p className="text-xs text-soft">
        Weakest first. Recent answers count most, and guesses and slips are allowed for.
      </p>
    </aside>
  );
}
