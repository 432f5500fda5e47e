import { TrendBars } from '@/app/_charts/trend';
import { colourOf } from '@/app/_ui/cluster-mark';
import { Link } from '@/app/_ui/link';
import { ErrorName, Examples, StateBadge, tally } from '@/app/courses/[course]/classes/error-parts';
import { groupAddress } from '@/lib/views/addresses';
import type { CourseView } from '@/lib/views/course-view';
import { count, whole } from '@/lib/views/format';
import { commonestSubjects } from '@/lib/views/options';
import type { GroupDiagnosis } from '@/lib/views/teaching/group-diagnosis';
import type { Group } from '@/lib/views/teaching/groups';
import { trendOf, type Moments } from '@/lib/views/teaching/trends';

const MOST_NAMED = 6;

interface Props {
  view: CourseView;
  group: Group;
  error: GroupDiagnosis;
  moments: Moments;
}

export function ErrorCard({ view, group, error, moments }: Props) {
  const { cluster, showing, met, members, tentative } = error;
  const base = groupAddress(view, group.key);
  const trend = tentative ? undefined : trendOf(error, moments);
  const others = showing.length - MOST_NAMED;

  return (
    <li
      className={`card grid break-inside-avoid grid-cols-1 gap-x-8 gap-y-3 p-4 lg:grid-cols-[2fr_3fr] ${tentative ? 'border-dashed border-edge' : ''}`}
    >
      <div className="flex min-w-0 flex-col gap-2">
        <h3 className="text-base font-semibold">
          <ErrorName cluster={cluster} base={base} /> {tentative && <StateBadge state="tentative" />}
        </h3>
        {!cluster.name && (
          <p className="text-soft">
            {commonestSubjects(view.data, cluster.members)
              .slice(0, 2)
              .map((subject) => `${subject}. `)}
            Nobody has named it yet: see the marked options.
          </p>
        )}
        <div className="flex flex-wrap items-end justify-between gap-x-4 gap-y-2">
          <p className="text-soft">
            {tentative && 'The answers of '}
            <span className={tentative ? '' : 'text-2xl font-semibold text-ink tabular-nums'}>
              {whole(showing.length)}
            </span>{' '}
            of {count(members.length, 'student')}
            {tentative ? ' fit it.' : <span className="block text-xs">{tally(met)}</span>}
          </p>
          {trend && trend.counts.length > 1 && (
            <div className="w-68 max-w-full text-xs text-soft">
              <TrendBars counts={trend.counts} labels={moments.labels} colour={colourOf(cluster.number)} />
              {trend.words}
            </div>
          )}
        </div>
        <p>
          {!tentative &&
            `${showing
              .slice(0, MOST_NAMED)
              .map(({ member }) => member.label)
              .join(' · ')}${others > 0 ? ` and ${whole(others)} more` : ''} `}
          <Link href={`${base}/errors/${cluster.number}`} className="link block w-fit print:hidden">
            See the evidence
          </Link>
        </p>
      </div>
      <div className="flex min-w-0 flex-col gap-2">
        <Examples view={view} group={group} error={error} />
      </div>
    </li>
  );
}
