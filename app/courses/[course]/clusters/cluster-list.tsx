import { Suspense } from 'react';
import { StatusBadge } from '@/app/_ui/badge';
import { ClusterMark } from '@/app/_ui/cluster-mark';
import { Link } from '@/app/_ui/link';
import { RichText } from '@/app/_ui/rich-text/rich-text';
import { diagnosticOptionsOf } from '@/lib/analysis/diagnosis/diagnostic-options';
import { locate, type Bank } from '@/lib/data/dataset';
import { isLabelled } from '@/lib/data/guidance';
import type { ShownCluster } from '@/lib/store/labelling/overlay';
import type { CourseView } from '@/lib/views/course-view';
import { count, titleOf } from '@/lib/views/format';
import { commonestSubjects } from '@/lib/views/options';
import { countShowing } from '@/lib/views/teaching/students';
import { isFitted } from '@/lib/views/teaching/tracing';

export function ClusterList({ view, clusters }: { view: CourseView; clusters: ShownCluster[] }) {
  const { course } = view;
  // Counting students needs a fitted ability model, and fitting one here would slow the list.
  const counted = course.responses > 0 && isFitted(view);
  return (
    <ul aria-label="Clusters" className="card divide-y overflow-hidden">
      {clusters.map((cluster) => (
        <li key={cluster.number}>
          <Link
            href={`/courses/${course.id}/clusters/${cluster.number}`}
            className="flex flex-wrap items-center gap-x-6 gap-y-1 px-4 py-2 -outline-offset-2 hover:bg-wash"
          >
            <span className="flex min-w-0 flex-1 basis-96 items-baseline gap-3">
              <ClusterMark number={cluster.number} />
              <span className="min-w-0 flex-1">
                <span className={`mr-1 ${cluster.name === null ? 'text-soft' : 'font-semibold'}`}>
                  <RichText text={titleOf(cluster)} />
                </span>{' '}
                <span className="text-xs text-soft">
                  {commonestSubjects(view.data, cluster.members).at(0)}
                </span>
                <Example bank={view.data} cluster={cluster} />
              </span>
            </span>
            <span className="flex items-center gap-x-3 pl-11 whitespace-nowrap text-soft tabular-nums max-sm:text-xs lg:pl-0">
              <span className="lg:w-20 lg:text-right">{count(cluster.members.length, 'option')}</span>
              {counted && (
                <span className="lg:w-40 lg:text-right">
                  <Suspense fallback="counting…">
                    <Students view={view} cluster={cluster} />
                  </Suspense>
                </span>
              )}
              <span className="lg:w-28 lg:text-right">
                <StatusBadge status={cluster.status} />
              </span>
            </span>
          </Link>
        </li>
      ))}
    </ul>
  );
}

async function Students({ view, cluster }: { view: CourseView; cluster: ShownCluster }) {
  if (diagnosticOptionsOf(cluster).tentative) return <em>tentative</em>;
  const { likely } = await countShowing(view, cluster);
  if (likely === 0) return 'no student likely';
  return <span className="text-ink">{count(likely, 'student')} likely</span>;
}

/** A question whose text is no longer than this fits on the row. */
const BRIEF = 100;

/** Shows one of the cluster's most confident members or, if none has text, the ids of the first few. */
function Example({ bank, cluster }: { bank: Bank; cluster: ShownCluster }) {
  const labelled = cluster.members.filter(isLabelled);
  const members = (labelled.length > 0 ? labelled : cluster.members).map(({ option }) =>
    locate(bank, option),
  );
  const worded = members.flatMap(({ question, option }) =>
    question.text && option.text ? { stem: question.text, chosen: option.text } : [],
  );
  const example = worded.slice(0, 4).find(({ stem }) => stem.length <= BRIEF) ?? worded.at(0);
  return (
    <span className="flex h-6 items-center gap-2 overflow-y-clip text-soft">
      {example ? (
        <>
          <span className="relative truncate py-1">
            <RichText text={example.stem} oneLine />
          </span>
          <span className="relative max-w-1/2 shrink-0 truncate py-1 text-ink">
            → <RichText text={example.chosen} oneLine />
          </span>
        </>
      ) : (
        <span className="truncate">
          {members
            .slice(0, 12)
            .map(({ question, option }) => `${question.id} ${option.name}`)
            .join(', ')}
        </span>
      )}
    </span>
  );
}
