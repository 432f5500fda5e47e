import { loadCourse, loadRun, type Params } from '@/app/_server/load';
import { describeSettings } from '@/app/_server/run-stamp';
import { DownloadLink } from '@/app/_ui/download-link';
import { Empty } from '@/app/_ui/empty';
import { Link } from '@/app/_ui/link';
import { Notice } from '@/app/_ui/notice';
import { LiveRun } from '@/app/courses/[course]/live-run';
import { RunBadge } from '@/app/courses/[course]/runs/run-badge';
import { ACTIVE } from '@/lib/store/runs/runs';
import { moment } from '@/lib/views/format';
import { Metrics } from './metrics';

export async function generateMetadata({ params }: { params: Params<'number'> }) {
  return { title: `Run ${(await params).number}` };
}

export default async function RunPage({ params }: { params: Params<'number'> }) {
  const course = await loadCourse((await params).course);
  const run = await loadRun(params);
  const runs = `/courses/${course.id}/runs`;
  return (
    <>
      <div className="flex flex-wrap items-start justify-between gap-3">
        <div>
          <h1>Run {run.number}</h1>
          <p className="mt-1.5 flex flex-wrap items-center gap-2 text-soft">
            {!ACTIVE.includes(run.status) && <RunBadge run={run} />}
            {moment(run.createdAt)} · {describeSettings(run.settings)}
          </p>
        </div>
        {run.report && (
          <div className="flex flex-wrap gap-2">
            {[...(run.experimental ? ['clusters.csv'] : []), 'metrics.csv', 'metrics.json'].map((file) => (
              <DownloadLink key={file} href={`${runs}/${run.number}/${file}`}>
                {file}
              </DownloadLink>
            ))}
          </div>
        )}
      </div>
      {run.experimental && (
        <Notice tone="warn">
          This run is an experiment, since its settings are not the usual ones. It does not change the
          course’s clusters.{run.report && ' Its own are in clusters.csv, above.'}
        </Notice>
      )}
      {run.report ? (
        <Metrics course={course} report={run.report} derivedLabels={run.derivedLabels} />
      ) : ACTIVE.includes(run.status) ? (
        <LiveRun key={run.number} courseId={course.id} initial={run} mayCancel={course.may.run} />
      ) : (
        <Empty
          title={run.status === 'failed' ? 'This run failed' : 'This run was cancelled'}
          text={run.failure ?? 'The course’s clusters and labels are as they were.'}
        >
          <Link href={runs} className="button">
            Start another
          </Link>
        </Empty>
      )}
    </>
  );
}
