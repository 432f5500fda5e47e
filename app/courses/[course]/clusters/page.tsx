import { loadRuns, loadView } from '@/app/_server/load';
import { describeSettings } from '@/app/_server/run-stamp';
import { Empty } from '@/app/_ui/empty';
import { ActionButton } from '@/app/_ui/forms/action-button';
import { Filters } from '@/app/_ui/forms/filters';
import { Link } from '@/app/_ui/link';
import { Notice } from '@/app/_ui/notice';
import { Pager, paginate, readQuery, type PageProps } from '@/app/_ui/pager';
import { runAgain } from '@/app/courses/[course]/actions';
import { DownloadLinks } from '@/app/courses/[course]/download-links';
import { NoData } from '@/app/courses/[course]/no-data';
import { diagnosticOptionsOf } from '@/lib/analysis/diagnosis/diagnostic-options';
import type { ShownCluster } from '@/lib/store/labelling/overlay';
import { ACTIVE, type Run } from '@/lib/store/runs/runs';
import type { CourseView } from '@/lib/views/course-view';
import { rankedClusters } from '@/lib/views/labelling/clusters';
import { searchClusters } from '@/lib/views/search';
import { ClusterList } from './cluster-list';

export const metadata = { title: 'Clusters' };

const KINDS: { show?: string; label: string; holds: (cluster: ShownCluster) => boolean }[] = [
  { label: 'All', holds: () => true },
  { show: 'supported', label: 'Supported', holds: ({ status }) => status === 'supported' },
  { show: 'named', label: 'Named', holds: ({ name }) => name !== null },
  { show: 'unnamed', label: 'Unnamed', holds: ({ name }) => name === null },
];

export default async function ClustersPage({ params, searchParams }: PageProps) {
  const view = await loadView((await params).course);
  const { course } = view;
  if (course.questions === 0) return <NoData courseId={course.id} />;

  const [{ gone, ...query }, runs] = [await readQuery(searchParams), await loadRuns(course.id)];
  const run = runs.find(({ status }) => status === 'finished');
  const busy = runs.some(({ status }) => ACTIVE.includes(status));
  const all = rankedClusters(view);
  const found = searchClusters(view.findings, all, query.q);
  const kind = KINDS.find(({ show }) => show === query.show) ?? KINDS[0];
  const page = paginate(found.filter(kind.holds), query, 25);

  return (
    <>
      {Number(gone) > 0 && (
        <Notice tone="warn">
          Cluster {Number(gone)} is gone: it was undone, or a newer run did not find it.
        </Notice>
      )}
      <div className="flex flex-wrap items-start justify-between gap-3">
        <div className="min-w-0 flex-1 basis-96">
          <h1>Clusters</h1>
          <p className="mt-1 text-soft">
            Wrong options that seem to share one error. {run && <Origin view={view} run={run} />}
          </p>
        </div>
        <div className="flex flex-wrap gap-2">
          {course.may.run && !busy && run?.behindDecisions && (
            <ActionButton action={runAgain.bind(null, course.id)} className="button button-primary">
              Run again with your decisions
            </ActionButton>
          )}
          <DownloadLinks courseId={course.id} files={['clusters.csv', 'labels.csv']} />
        </div>
      </div>
      {all.length === 0 ? (
        <NoClusters view={view} busy={busy} hasRun={run !== undefined} />
      ) : (
        <>
          {run && <Legend view={view} />}
          <Filters
            query={query}
            search="Name, subject or question"
            choices={KINDS.map(({ holds, ...choice }) => ({ ...choice, size: found.filter(holds).length }))}
          />
          {page.total > 0 ? (
            <ClusterList view={view} clusters={page.items} />
          ) : (
            <Empty title="No cluster matches" text="Try other words, or another kind of cluster.">
              <Link href="?" className="button">
                Show all clusters
              </Link>
            </Empty>
          )}
          <Pager page={page} />
        </>
      )}
    </>
  );
}

function Legend({ view: { course, findings } }: { view: CourseView }) {
  if (course.responses === 0) {
    return (
      <p className="-mt-2 text-xs text-soft">
        Every cluster is only <strong>suggested</strong>, since the course has no responses to test it on.
      </p>
    );
  }
  return (
    <p className="-mt-2 text-xs text-soft">
      <strong>Supported</strong>: students’ responses back it, beyond ability and chance.{' '}
      <strong>Suggested</strong>: they do not, so far.
      {findings.clusters.some((cluster) => diagnosticOptionsOf(cluster).tentative) &&
        ' One that is neither supported nor named is tentative, and is no finding about any student.'}
    </p>
  );
}

function Origin({ view, run }: { view: CourseView; run: Run }) {
  return (
    <>
      From{' '}
      <Link href={`/courses/${view.course.id}/runs/${run.number}`} className="link whitespace-nowrap">
        run {run.number}
      </Link>{' '}
      ({describeSettings(run.settings)}) and the course’s labels.
    </>
  );
}

function NoClusters({
  view: { course },
  busy,
  hasRun,
}: {
  view: CourseView;
  busy: boolean;
  hasRun: boolean;
}) {
  if (busy) return <Empty title="Looking for clusters" text="They appear here as soon as the run ends." />;
  if (hasRun) {
    return (
      <Empty
        title="No error was found to recur"
        text="More responses, or the questions’ subjects and wording, give a run more to go on. You can also label options yourself."
      >
        <Link href={`/courses/${course.id}/data`} className="button button-primary">
          Upload more
        </Link>
        <Link href={`/courses/${course.id}/review`} className="button">
          Label options
        </Link>
      </Empty>
    );
  }
  return (
    <Empty title="No run has finished yet" text="A run groups the wrong options that share an error.">
      {course.may.run && (
        <ActionButton action={runAgain.bind(null, course.id)} className="button button-primary">
          Start a run
        </ActionButton>
      )}
    </Empty>
  );
}
