import { LineChart } from '@/app/_charts/line-chart';
import { chartFile } from '@/app/_server/download';
import { DownloadLink } from '@/app/_ui/download-link';
import { Panel } from '@/app/_ui/forms/fields';
import { Link } from '@/app/_ui/link';
import { comparisonStamp, kTitle } from '@/app/courses/[course]/research/describe';
import { overSeeds } from '@/app/courses/[course]/research/over-seeds';
import { Flattery } from '@/app/courses/[course]/runs/[number]/score-table';
import {
  METHOD_TITLES,
  type ClusteringSettings,
  type ComparisonReport,
} from '@/lib/data/research/comparison';
import { analyzeCommand } from '@/lib/formats/writers/commands';
import { count, score, whole } from '@/lib/views/format';
import type { Query } from '@/lib/views/search';
import { ContingencyTable } from './contingency-table';
import { ResultFigure } from './figure';
import { filesOf } from './files';
import type { ComparisonView } from './load';
import { Reproduce } from './reproduce';

interface Props {
  view: ComparisonView;
  settings: ClusteringSettings;
  report: ComparisonReport;
  query: Query;
}

export function Clusterings({ view, settings, report, query }: Props) {
  const { run, address } = view;
  const { clusterings, labelledOptions } = report;
  const chosen = clusterings.at(Math.max(0, Number(query.show) - 1) || 0) ?? clusterings[0];
  const commands = (files: string[]) =>
    clusterings.map(({ method, seed, k }) =>
      analyzeCommand({ method, seed, k: k ?? undefined, subject: settings.subject }, files),
    );
  const scored = labelledOptions > 1;
  const series = [...new Set(clusterings.map(({ method }) => method))].map((method) => ({
    label: METHOD_TITLES[method],
    points: overSeeds(report)
      .filter((each) => each.method === method)
      .map(({ clusters, ari }): [number, number] => [clusters.mean ?? NaN, ari.mean ?? NaN])
      .sort(([a], [b]) => a - b),
  }));

  return (
    <>
      <section aria-label="Agreement and stability" className="card">
        <div className="flex max-w-3xl flex-col gap-1 px-4 pt-4 text-soft">
          <h2 className="text-ink">Agreement and stability</h2>
          <p>
            {scored
              ? `No method saw a label. ARI and Fowlkes-Mallows are over ${count(labelledOptions, 'labelled option')}; an ARI of 1 is full agreement, and 0 is chance.`
              : 'There are no labels to score against.'}{' '}
            Stability is the mean ARI between two seeds’ clusterings of all wrong options.
          </p>
          {scored && <Flattery derivedLabels={run.derivedLabels} blind={settings.blind} />}
        </div>
        <Scores report={report} />
      </section>
      {scored && settings.ks.length > 1 && (
        <section aria-label="ARI by the number of clusters" className="card p-4">
          <LineChart
            title="ARI by the number of clusters"
            axes={['Clusters', 'Mean ARI over seeds']}
            counts
            series={series}
            saved={chartFile(view.course, 'ari-by-k', comparisonStamp(settings, report))}
          />
        </section>
      )}
      {chosen.contingency && (
        <Panel
          title="Clusters against labels"
          text={`${METHOD_TITLES[chosen.method]}, k ${kTitle(chosen.k)}, seed ${chosen.seed}: how many options each of the largest labels has in each cluster. A seed’s ARI above shows its table here.`}
        >
          <ContingencyTable table={chosen.contingency} />
        </Panel>
      )}
      <div className="flex flex-wrap gap-2 empty:hidden">
        {[...filesOf(run).keys()]
          .filter((file) => file.endsWith('-clusters.csv'))
          .sort()
          .map((file) => (
            <DownloadLink key={file} href={`${address}/downloads/${file}`}>
              {file}
            </DownloadLink>
          ))}
      </div>
      <Reproduce view={view} report={report} commands={commands} />
    </>
  );
}

function Scores({ report }: { report: ComparisonReport }) {
  return (
    <div tabIndex={0} className="overflow-x-auto">
      <table className="figures">
        <thead>
          <tr>
            <th>Method</th>
            <th>k</th>
            {['Clusters', 'ARI', 'Fowlkes-Mallows', 'Stability'].map((title) => (
              <th key={title} className="text-right">
                {title}
              </th>
            ))}
            <th>By seed: ARI and Fowlkes-Mallows</th>
          </tr>
        </thead>
        <tbody>
          {overSeeds(report).map(({ method, k, clusters, ari, fowlkesMallows, stability, each }) => (
            <tr key={`${method} ${kTitle(k)}`}>
              <th scope="row" className="whitespace-nowrap">
                {METHOD_TITLES[method]}
              </th>
              <td>{kTitle(k)}</td>
              <td className="text-right">{whole(Math.round(clusters.mean ?? 0))}</td>
              {[ari, fowlkesMallows, { mean: stability }].map((figure, column) => (
                <td key={column} className="text-right">
                  <ResultFigure {...figure} digits={3} />
                </td>
              ))}
              <td className="text-xs">
                {each.map(
                  (one) =>
                    one.ari !== undefined && (
                      <span key={one.seed} className="mr-3 inline-block whitespace-nowrap text-soft">
                        {one.seed}:{' '}
                        <Link
                          href={`?show=${report.clusterings.indexOf(one) + 1}`}
                          scroll={false}
                          className="link"
                        >
                          {score(one.ari)}
                        </Link>
                        , {score(one.fowlkesMallows ?? NaN)}
                      </span>
                    ),
                )}
              </td>
            </tr>
          ))}
          {report.baselines.map(({ name, ari, fowlkesMallows }) => (
            <tr key={name} className="text-soft">
              <th scope="row" colSpan={3} className="first-letter:uppercase">
                {name}
              </th>
              <td className="text-right">{score(ari)}</td>
              <td className="text-right">{score(fowlkesMallows)}</td>
              <td colSpan={2} />
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
