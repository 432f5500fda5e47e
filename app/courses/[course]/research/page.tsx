import { load, loadCourse } from '@/app/_server/load';
import { Panel } from '@/app/_ui/forms/fields';
import { Link } from '@/app/_ui/link';
import { PageTitle } from '@/app/_ui/page-title';
import { Pager, paginate, readQuery, type PageProps } from '@/app/_ui/pager';
import { NoData } from '@/app/courses/[course]/no-data';
import { RunCells } from '@/app/courses/[course]/runs/run-cells';
import { loadSubjects } from '@/app/courses/[course]/runs/run-form';
import { listComparisons } from '@/lib/store/runs/comparisons';
import { moment } from '@/lib/views/format';
import { describeComparison } from './describe';
import { ClusteringsForm, ModelsForm } from './forms';

export const metadata = { title: 'Research' };

export default async function ResearchPage({ params, searchParams }: PageProps) {
  const course = await loadCourse((await params).course);
  const page = paginate(await load(listComparisons, course.id), await readQuery(searchParams), 10);
  if (course.questions === 0) return <NoData courseId={course.id} />;
  const base = `/courses/${course.id}/research`;

  return (
    <>
      <div className="flex flex-wrap items-start justify-between gap-3">
        <PageTitle title="Research">
          A comparison works on a pseudonymised copy of the course, and changes nothing in it.
        </PageTitle>
        <Link href={`${base}/side-by-side`} className="button">
          Two runs side by side
        </Link>
      </div>
      {page.total > 0 && (
        <div className="card overflow-x-auto">
          <table className="figures">
            <thead>
              <tr>
                <th>Comparison</th>
                <th>Status</th>
                <th className="text-right max-md:hidden">Queued</th>
              </tr>
            </thead>
            <tbody>
              {page.items.map((run) => (
                <tr key={run.number}>
                  <RunCells
                    run={run}
                    href={`${base}/${run.number}`}
                    title={`Comparison ${run.number}`}
                    settings={describeComparison(run.settings)}
                  />
                  <td className="text-right text-soft max-md:hidden">{moment(run.createdAt)}</td>
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      )}
      <Pager page={page} />
      <div className="grid grid-cols-1 items-start gap-4 lg:grid-cols-2">
        <Panel
          title="Compare models"
          text="How well each predicts answers that it did not see. All share the same folds. Each network is trained once per fold and task, so a large course takes a while."
        >
          <ModelsForm courseId={course.id} />
        </Panel>
        <Panel
          title="Compare clusterings"
          text="How well each method, made to work without the course’s labels, agrees with them, and with itself from seed to seed."
        >
          <ClusteringsForm courseId={course.id} subjects={await loadSubjects(course.id)} />
        </Panel>
      </div>
    </>
  );
}
