import { loadCourse, loadAllRuns } from '@/app/_server/load';
import { describeSettings } from '@/app/_server/run-stamp';
import { PageTitle } from '@/app/_ui/page-title';
import { Pager, paginate, readQuery, type PageProps } from '@/app/_ui/pager';
import { NoData } from '@/app/courses/[course]/no-data';
import { moment, score, whole } from '@/lib/views/format';
import { RunCells } from './run-cells';
import { RunForm, loadSubjects } from './run-form';

export const metadata = { title: 'Runs' };

export default async function RunsPage({ params, searchParams }: PageProps) {
  const course = await loadCourse((await params).course);
  if (course.questions === 0) return <NoData courseId={course.id} />;
  const page = paginate(await loadAllRuns(course.id), await readQuery(searchParams), 20);

  return (
    <>
      <PageTitle title="Runs">
        The course shows the clusters of its last run with the usual settings. A run with another method,
        seed, k or subject is an experiment, and changes nothing in the course.
      </PageTitle>
      {course.may.run && (
        <section aria-label="New run" className="card p-4">
          <RunForm courseId={course.id} subjects={await loadSubjects(course.id)} />
        </section>
      )}
      <div className="card overflow-x-auto">
        <table className="figures">
          <thead>
            <tr>
              <th>Run</th>
              <th>Status</th>
              <th className="text-right">Clusters</th>
              <th className="text-right max-sm:hidden">Supported</th>
              <th className="text-right max-sm:hidden">ARI</th>
              <th className="text-right max-md:hidden">Queued</th>
            </tr>
          </thead>
          <tbody>
            {page.items.map((run) => (
              <tr key={run.number}>
                <RunCells
                  run={run}
                  href={`/courses/${course.id}/runs/${run.number}`}
                  title={`Run ${run.number}${run.experimental ? ' (experiment)' : ''}`}
                  settings={describeSettings(run.settings)}
                />
                <td className="text-right">{run.report && whole(run.report.clusters.total)}</td>
                <td className="text-right max-sm:hidden">
                  {run.report && whole(run.report.clusters.supported)}
                </td>
                <td className="text-right max-sm:hidden">
                  {run.report?.clustering && score(run.report.clustering.ari)}
                  {run.report?.clustering && run.derivedLabels > 0 && (
                    <span className="block text-xs text-warn">flattered</span>
                  )}
                </td>
                <td className="text-right text-soft max-md:hidden">{moment(run.createdAt)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <Pager page={page} />
    </>
  );
}
