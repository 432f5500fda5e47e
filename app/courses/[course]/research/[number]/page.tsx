import { group } from 'd3-array';
import { DownloadLink } from '@/app/_ui/download-link';
import { Notice } from '@/app/_ui/notice';
import { readQuery, type PageProps } from '@/app/_ui/pager';
import { LiveRun } from '@/app/courses/[course]/live-run';
import { describeComparison } from '@/app/courses/[course]/research/describe';
import { RunBadge } from '@/app/courses/[course]/runs/run-badge';
import { shortfallOf } from '@/lib/data/research/comparison';
import { ACTIVE } from '@/lib/store/runs/runs';
import { count, moment } from '@/lib/views/format';
import { Clusterings } from './clusterings';
import { loadComparison } from './load';
import { Models } from './models';

export async function generateMetadata({ params }: PageProps<'number'>) {
  return { title: `Comparison ${(await params).number}` };
}

export default async function ComparisonPage({ params, searchParams }: PageProps<'number'>) {
  const view = await loadComparison(params);
  const { course, run, address } = view;
  const { settings, report } = run;
  const active = ACTIVE.includes(run.status);
  const shortfall = report && shortfallOf(settings, report);
  const results = ['results.csv', 'results.json', ...(settings.of === 'models' ? ['results.tex'] : [])];

  return (
    <>
      <div className="flex flex-wrap items-start justify-between gap-3">
        <div>
          <h1>Comparison {run.number}</h1>
          <p className="mt-1.5 flex flex-wrap items-center gap-2 text-soft">
            {!active && <RunBadge run={run} />}
            {moment(run.createdAt)} · {describeComparison(settings)}
          </p>
        </div>
        <div className="flex flex-wrap gap-2">
          {report &&
            results.map((file) => (
              <DownloadLink key={file} href={`${address}/downloads/${file}`}>
                {file}
              </DownloadLink>
            ))}
        </div>
      </div>
      {active && (
        <LiveRun
          kind="comparison"
          courseId={course.id}
          initial={{ number: run.number, status: run.status, progress: run.progress }}
          mayCancel
        />
      )}
      {run.failure && <Notice tone="bad">This comparison failed. {run.failure}</Notice>}
      {run.status === 'cancelled' && (
        <Notice tone="warn">
          This comparison was cancelled.{' '}
          {shortfall &&
            `Below, and in its files, are the ${shortfall.finished} of ${count(shortfall.planned, 'result')} that it had finished.`}
        </Notice>
      )}
      {[...group(report?.failures ?? [], ({ reason }) => reason)].map(([reason, failures]) => (
        <Notice key={reason} tone="warn">
          Left out: {failures.map(({ what }) => what).join(', ')}. {reason}
        </Notice>
      ))}
      {report &&
        (settings.of === 'models' ? (
          <Models view={view} report={report} />
        ) : (
          <Clusterings
            view={view}
            settings={settings}
            report={report}
            query={await readQuery(searchParams)}
          />
        ))}
    </>
  );
}
