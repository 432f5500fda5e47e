import { Link } from '@/app/_ui/link';
import type { Run } from '@/lib/store/runs/runs';
import { RunBadge } from './run-badge';

interface Props {
  run: Pick<Run, 'status' | 'outOfDate'>;
  href: string;
  title: string;
  settings: string;
}

/** The start of a run's row in a list: its name, its settings and its status. */
export function RunCells({ run, href, title, settings }: Props) {
  return (
    <>
      <th scope="row">
        <Link href={href} className="link mr-2 font-medium">
          {title}
        </Link>{' '}
        <span className="text-soft max-sm:block max-sm:text-xs">{settings}</span>
      </th>
      <td>
        <RunBadge run={run} />
      </td>
    </>
  );
}
