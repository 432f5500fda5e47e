import type { ReactNode } from 'react';
import { Link } from '@/app/_ui/link';
import { StateBadge } from '@/app/courses/[course]/classes/error-parts';
import { evidenceOf } from '@/app/courses/[course]/classes/wording';
import type { ListedStudent } from '@/lib/views/teaching/students';

interface Props {
  student: ListedStudent;
  tentative: boolean;
  /** The address that opens or closes the row. */
  toggle: string;
  /** The responses, when it is open. */
  children?: ReactNode;
}

export function StudentRow({
  student: { label, className, band, picked, chances },
  tentative,
  toggle,
  children,
}: Props) {
  return (
    <li>
      <Link
        href={toggle}
        scroll={false}
        replace
        aria-expanded={Boolean(children)}
        className="flex flex-wrap items-center gap-x-4 gap-y-0.5 px-4 py-2 -outline-offset-2 hover:bg-wash"
      >
        <span className="min-w-0 flex-1">
          <span className="mr-1 font-medium">{label}</span>{' '}
          {className && <span className="text-xs text-soft">in {className}</span>}
        </span>
        <span className="sm:w-24">
          <StateBadge state={tentative ? 'tentative' : band} />
        </span>
        <span className="flex basis-full justify-between text-soft tabular-nums sm:basis-56">
          {evidenceOf({ picked, chances })}
          <span aria-hidden>{children ? '▾' : '▸'}</span>
        </span>
      </Link>
      {children}
    </li>
  );
}
