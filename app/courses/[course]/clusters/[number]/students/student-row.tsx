import type { ReactNode } from 'react';
import type { ListedStudent } from '@/app/_server/students';
import { Badge } from '@/app/_ui/badge';
import { count } from '@/app/_ui/format';
import { Link } from '@/app/_ui/link';

export const BAND_WORDS = { likely: 'Likely', possible: 'Possible' };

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
          <Badge tone={tentative ? 'tentative' : band === 'likely' ? 'warn' : 'plain'}>
            {tentative ? 'Tentative' : BAND_WORDS[band]}
          </Badge>
        </span>
        <span className="flex basis-full justify-between text-soft tabular-nums sm:basis-56">
          chose it on {picked} of {count(chances, 'chance')}
          <span aria-hidden>{children ? '▾' : '▸'}</span>
        </span>
      </Link>
      {children}
    </li>
  );
}
