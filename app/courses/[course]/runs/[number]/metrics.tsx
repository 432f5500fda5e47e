import { LossCurve } from '@/app/_charts/loss-curve';
import { chartFile } from '@/app/_server/download';
import { analysisStamp } from '@/app/_server/run-stamp';
import { Link } from '@/app/_ui/link';
import type { Report } from '@/lib/data/analysis';
import type { Course } from '@/lib/store/accounts/access';
import { describeData, whole } from '@/lib/views/format';
import { ScoreTable } from './score-table';

export function Metrics({
  course,
  report,
  derivedLabels,
}: {
  course: Course;
  report: Report;
  derivedLabels: number;
}) {
  const { clusters, clustering, training, data } = report;
  const headlines = [
    ['Clusters', whole(clusters.total)],
    ['Supported', whole(clusters.supported)],
    ['Wrong options clustered', `${whole(clusters.clusteredOptions)} of ${whole(clusters.wrongOptions)}`],
    ['Time', seconds(report.timings.total)],
  ];
  const record = [
    ['Data', describeData(data)],
    ['Fingerprint', report.fingerprint],
    ['Misstep version', report.version],
    ...(training ? [['Engine', training.engine]] : []),
    ...Object.entries(report.timings).flatMap(([stage, time]) =>
      stage === 'total' ? [] : [[`Time: ${stage}`, seconds(time)]],
    ),
  ];

  return (
    <>
      <dl className="grid grid-cols-2 gap-3 md:grid-cols-4">
        {headlines.map(([label, value]) => (
          <div key={label} className="card px-4 py-3">
            <dt className="text-xs text-soft">{label}</dt>
            <dd className="text-xl font-semibold tabular-nums">{value}</dd>
          </div>
        ))}
      </dl>
      {report.notices.length > 0 && (
        <ul aria-label="Notices" className="card flex flex-col gap-1 px-4 py-3">
          {report.notices.map((notice) => (
            <li key={notice}>{notice}</li>
          ))}
        </ul>
      )}
      <section className="card">
        <h2 className="px-4 pt-4">Agreement with the labels</h2>
        {clustering ? (
          <ScoreTable scores={clustering} derivedLabels={derivedLabels} blind={report.settings.blind} />
        ) : (
          <p className="px-4 pt-1 pb-4 text-soft">
            The course had no {report.settings.blind && 'blind '}labels to score against.{' '}
            <Link href={`/courses/${course.id}/data`} className="link">
              Upload a labels file
            </Link>
            , and the next run is scored.
          </p>
        )}
      </section>
      <div className="grid grid-cols-1 items-start gap-4 lg:grid-cols-2">
        <section className="card flex flex-col gap-2 p-4">
          <h2>Training</h2>
          {training?.losses.length ? (
            <LossCurve
              losses={training.losses}
              bestEpoch={training.bestEpoch}
              saved={chartFile(course, 'loss', analysisStamp(report))}
            />
          ) : (
            <p className="text-soft">
              There were too few responses for the network to learn from, so none was trained.
            </p>
          )}
        </section>
        <section className="card p-4">
          <h2>Record</h2>
          <dl className="mt-2 grid grid-cols-[auto_minmax(0,1fr)] gap-x-6 gap-y-1.5">
            {record.map(([label, value]) => (
              <div key={label} className="contents">
                <dt className="text-soft">{label}</dt>
                <dd className="tabular-nums">{value}</dd>
              </div>
            ))}
          </dl>
          <p className="mt-3 text-xs text-soft">
            A run also follows people’s decisions, which no file holds. For figures that the command line
            gives again, compare clusterings under Research.
          </p>
        </section>
      </div>
    </>
  );
}

function seconds(time: number): string {
  return `${time.toFixed(1)} s`;
}
