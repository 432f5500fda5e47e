import type { ReactNode } from 'react';
import { ActionButton } from '@/app/_ui/forms/action-button';
import { Link } from '@/app/_ui/link';
import type { CourseView } from '@/lib/views/course-view';
import { count } from '@/lib/views/format';
import type { StudentStatus, TracedMisconception } from '@/lib/views/teaching/student-status';
import { chancesSince } from '@/lib/views/teaching/verdicts';
import { ChanceList } from './answer-list';
import { StateBadge } from './error-parts';
import { judge } from './note-actions';
import { evidenceOf } from './wording';

interface Props {
  view: CourseView;
  error: TracedMisconception;
  status: StudentStatus;
  id: string;
  title: ReactNode;
  open: boolean;
  /** The address that opens or closes the row. */
  toggle: string;
  /** Shown below the title. */
  children?: ReactNode;
}

/** One student and one error. It opens to the answers behind it, where the teacher can confirm or dismiss it. */
export function StatusRow({ view, error, status, id, title, open, toggle, children }: Props) {
  const { member, verdict } = status;
  const steps = open ? error.trace.timeline(member.student) : [];
  const since = verdict ? chancesSince(error.trace, member.student, verdict) : [];
  const picksSince = since.filter(({ chose }) => chose).length;
  return (
    <li id={id}>
      <div className="flex break-inside-avoid flex-wrap items-center gap-x-3 gap-y-1 px-4 py-2">
        <span className="min-w-0 flex-1 basis-40 font-medium">{title}</span>
        <StateBadge state={status.state} />
        <Link
          href={toggle}
          scroll={false}
          replace
          aria-expanded={open}
          className="basis-full py-0.5 text-soft tabular-nums hover:text-accent sm:basis-52 sm:text-right"
        >
          {evidenceOf(status)}{' '}
          <span aria-hidden className="print:hidden">
            {open ? '▾' : '▸'}
          </span>
        </Link>
        {status.state === 'dismissed' && picksSince > 0 && (
          <p className="basis-full text-xs text-warn">
            Chosen {count(picksSince, 'more time')} since it was dismissed.
          </p>
        )}
        {children}
      </div>
      {open && (
        <div className="border-t bg-page">
          <VerdictButtons courseId={view.course.id} error={error} status={status} />
          <ChanceList view={view} rows={steps.map(({ row }) => row)} diagnostic={error.trace.diagnostic} />
        </div>
      )}
    </li>
  );
}

function VerdictButtons({ courseId, error, status }: Pick<Props, 'error' | 'status'> & { courseId: string }) {
  const { member, picked, chances, verdict, state } = status;
  const say = (holds: boolean | null) =>
    judge.bind(null, courseId, {
      studentId: member.id,
      number: error.cluster.number,
      holds,
      picked,
      chances,
    });
  if (error.tentative && !verdict) return null;
  return (
    <div className="flex flex-wrap items-center gap-2 border-b px-4 py-2 print:hidden">
      {verdict ? (
        <>
          <span className="text-soft">
            {verdict.holds ? 'Confirmed' : 'Dismissed'} by a teacher
            {state === 'overcome' ? ', but later answers no longer show it.' : '.'}
          </span>
          <ActionButton action={say(null)}>Take it back</ActionButton>
        </>
      ) : (
        <>
          <span className="text-soft">You know this student. Do they make this error?</span>
          <ActionButton action={say(true)}>Confirm</ActionButton>
          <ActionButton action={say(false)}>Dismiss</ActionButton>
        </>
      )}
    </div>
  );
}
