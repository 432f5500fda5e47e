import { load, loadView, type Params } from '@/app/_server/load';
import { Empty } from '@/app/_ui/empty';
import { Link } from '@/app/_ui/link';
import { DownloadLinks } from '@/app/courses/[course]/download-links';
import { listBlindLabels } from '@/lib/store/labelling/attribution';
import { count, percent, score, whole } from '@/lib/views/format';
import { pairsOfExperts } from './pairs';

export const metadata = { title: 'Agreement' };

export default async function AgreementPage({ params }: { params: Params }) {
  const { course, findings } = await loadView((await params).course);
  const labels = await load(listBlindLabels, course.id, findings);
  const pairs = pairsOfExperts(labels);
  const experts = new Set(labels.map(({ userId }) => userId)).size;
  return (
    <>
      <div className="flex flex-wrap items-start justify-between gap-3">
        <div className="min-w-0 flex-1 basis-96">
          <h1>Agreement between experts</h1>
          <p className="mt-1 text-soft">
            {count(labels.length, 'blind label')} by {count(experts, 'expert')}. To score Misstep by them
            alone,{' '}
            <Link href={`/courses/${course.id}/runs`} className="link">
              start a run
            </Link>{' '}
            with “Blind labels only”.
          </p>
        </div>
        <DownloadLinks courseId={course.id} files={['blind-labels.csv']} />
      </div>
      {pairs.length === 0 ? (
        <Empty
          title="No two experts overlap yet"
          text="Agreement needs two experts who have labelled some of the same options blind."
        />
      ) : (
        <div className="card overflow-x-auto">
          <table className="figures">
            <thead>
              <tr>
                <th>Experts</th>
                {['Options in common', 'Same name', 'Cohen’s kappa', 'ARI'].map((heading) => (
                  <th key={heading} className="text-right">
                    {heading}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {pairs.map(({ names, options, same, kappa, ari }, i) => (
                <tr key={i} className="text-right">
                  <th scope="row" className="text-left">
                    {names.join(' and ')}
                  </th>
                  <td>{whole(options)}</td>
                  <td>{percent(same)}</td>
                  <td>{Number.isNaN(kappa) ? '–' : score(kappa)}</td>
                  <td>{Number.isNaN(ari) ? '–' : score(ari)}</td>
                </tr>
              ))}
            </tbody>
          </table>
          <p className="border-t px-4 py-3 text-xs text-soft">
            Kappa compares the names, with “no nameable error” as one more. ARI compares only which options
            each put together, so two names for one error do not lower it. For both, 1 is full agreement and 0
            is chance.
          </p>
        </div>
      )}
    </>
  );
}
