import type { ReactNode } from 'react';
import { ClusterMark } from '@/app/_ui/cluster-mark';
import { Link } from '@/app/_ui/link';
import { withQuery } from '@/app/_ui/pager';
import { RichText } from '@/app/_ui/rich-text/rich-text';
import { Scrolling } from '@/app/courses/[course]/classes/table-parts';
import { errorName, evidenceOf, STATE_LOOKS } from '@/app/courses/[course]/classes/wording';
import { studentAddress } from '@/lib/views/addresses';
import type { CourseView } from '@/lib/views/course-view';
import { whole } from '@/lib/views/format';
import { commonestSubjects } from '@/lib/views/options';
import type { Query } from '@/lib/views/search';
import type { FilledRow, HeatMap } from '@/lib/views/teaching/heat-map';
import type { StudentStatus, State } from '@/lib/views/teaching/student-status';

export const MOST_COLUMNS = 20;
/** With more columns than this, their headings are written vertically. */
const MOST_WIDE_COLUMNS = 7;

const FILLS: Partial<Record<State, string>> = {
  confirmed: 'bg-bad text-card',
  likely: 'bg-bad text-card',
  possible: 'bg-warn/25 text-ink',
  overcome: 'bg-good/20 text-ink',
  unclear: 'bg-wash',
};

const LEGEND = ['confirmed', 'likely', 'possible', 'overcome', 'unclear', 'dismissed'] as const;

export function Legend({ dated }: { dated: boolean }) {
  return (
    <div className="flex flex-wrap items-center gap-x-4 gap-y-1 text-xs text-soft">
      {LEGEND.map((state) => (
        <span key={state} className="flex items-center gap-1.5">
          <span aria-hidden className={`w-5 rounded-sm text-center ${FILLS[state] ?? ''}`}>
            {STATE_LOOKS[state].sign}
          </span>
          {STATE_LOOKS[state].words}
        </span>
      ))}
      <span>
        3/4: chose it on 3 of 4 chances
        {dated && ' within these dates; the colour is how things stood at their end'}. Blank: no chance.
      </span>
    </div>
  );
}

interface Props extends Pick<HeatMap, 'errors'> {
  rows: FilledRow[];
  view: CourseView;
  base: string;
  query: Query;
}

export function Grid({ view, base, errors, rows, query }: Props) {
  const columns = errors.slice(0, MOST_COLUMNS);
  const turned = columns.length > MOST_WIDE_COLUMNS;
  const sorter = (sort: string | undefined, label: string, children: ReactNode) => (
    <Link
      href={withQuery(query, { sort, page: undefined })}
      scroll={false}
      aria-label={label}
      title={label}
      className="block py-1 whitespace-nowrap text-soft hover:text-accent"
    >
      {children}{' '}
      <span className={sort === query.sort ? 'text-accent' : 'print:hidden'}>
        {sort === query.sort ? '▼' : '▿'}
      </span>
    </Link>
  );
  const sorted = (sort?: string) =>
    sort !== query.sort ? undefined : sort === 'name' ? 'ascending' : 'descending';

  return (
    <Scrolling label="Students by errors" className="card w-fit max-w-full">
      <table className="heat-map">
        <thead>
          <tr>
            <th scope="col" aria-sort={sorted('name')}>
              {sorter('name', 'Sort by student', 'Student')}
            </th>
            <th scope="col" aria-sort={sorted()}>
              {sorter(undefined, 'Sort by number of errors', 'Errors')}
            </th>
            {columns.map(({ cluster, showing }) => (
              <th
                key={cluster.number}
                scope="col"
                aria-sort={sorted(String(cluster.number))}
                className={turned ? '' : 'w-36 min-w-24'}
              >
                <Link
                  href={`${base}/errors/${cluster.number}`}
                  title={errorName(cluster)}
                  className="flex flex-col items-center gap-1 hover:text-accent"
                >
                  <span
                    className={
                      turned
                        ? 'line-clamp-3 max-h-44 rotate-180 text-left leading-3.5 [writing-mode:vertical-rl]'
                        : 'px-1'
                    }
                  >
                    <RichText text={errorName(cluster)} oneLine />
                    {!cluster.name && (
                      <span className="block text-soft">
                        {commonestSubjects(view.data, cluster.members).at(0)}
                      </span>
                    )}
                  </span>
                  <ClusterMark number={cluster.number} />
                </Link>
                {sorter(
                  String(cluster.number),
                  `Sort by error ${cluster.number}, which ${whole(showing)} show`,
                  whole(showing),
                )}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ member, cells, showing }) => (
            <tr key={member.id}>
              <th scope="row">
                <Link
                  href={studentAddress(view, member)}
                  className="block max-w-32 truncate hover:text-accent sm:max-w-48"
                >
                  {member.label}
                </Link>
              </th>
              <td>{showing}</td>
              {columns.map(({ cluster }, i) => (
                <Cell
                  key={cluster.number}
                  status={cells[i]}
                  href={`${studentAddress(view, member)}?error=${cluster.number}#error-${cluster.number}`}
                />
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Scrolling>
  );
}

/** Uses a plain <a>, since hundreds of `Link` components would be slow. */
function Cell({ status, href }: { status?: StudentStatus; href: string }) {
  if (!status) return <td />;
  const { state, picked, chances } = status;
  const { words, sign } = STATE_LOOKS[state];
  return (
    <td className={FILLS[state]}>
      <a href={href} title={`${words}: ${evidenceOf(status)}`} aria-label={`${words}: ${picked}/${chances}`}>
        {`${sign} ${picked}/${chances}`}
      </a>
    </td>
  );
}
