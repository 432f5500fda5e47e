import { notFound } from 'next/navigation';
import { LossCurve } from '@/app/_charts/loss-curve';
import { chartFile } from '@/app/_server/download';
import type { Params } from '@/app/_server/load';
import { DownloadLink } from '@/app/_ui/download-link';
import { Panel } from '@/app/_ui/forms/fields';
import { Link } from '@/app/_ui/link';
import { Notice } from '@/app/_ui/notice';
import { PageTitle } from '@/app/_ui/page-title';
import { Curves } from '@/app/courses/[course]/research/[number]/curves';
import { ResultFigure } from '@/app/courses/[course]/research/[number]/figure';
import { loadComparison } from '@/app/courses/[course]/research/[number]/load';
import { Reproduce } from '@/app/courses/[course]/research/[number]/reproduce';
import { comparisonStamp, describeProtocol } from '@/app/courses/[course]/research/describe';
import { trialName, trialTitle } from '@/lib/data/research/comparison';
import { FIGURE_DIGITS, FIGURE_TITLES, FIGURES, type Evaluation } from '@/lib/data/research/evaluation';
import { evaluateCommand } from '@/lib/formats/writers/commands';
import { describeFallbacks } from '@/lib/formats/writers/write-research';
import { count, whole } from '@/lib/views/format';

export const metadata = { title: 'One model' };

export default async function TrialPage({ params }: { params: Params<'number' | 'trial'> }) {
  const { trial: name } = await params;
  const view = await loadComparison(params);
  const { run, address } = view;
  const report = run.report ?? notFound();
  const evaluation = report.evaluations.find((each) => trialName(each) === name) ?? notFound();
  const { folds, warnings, settings } = evaluation;
  const network = folds[0].training;

  return (
    <>
      <div className="flex flex-wrap items-start justify-between gap-3">
        <PageTitle title={trialTitle(evaluation)}>
          <Link href={address} className="link">
            Comparison {run.number}
          </Link>{' '}
          · {describeProtocol(settings)}
        </PageTitle>
        <div className="flex flex-wrap gap-2">
          {['predictions.csv', 'embeddings.csv']
            .filter((file) => run.files.includes(`${name}-${file}`))
            .map((file) => (
              <DownloadLink key={file} href={`${address}/downloads/${name}-${file}`}>
                {file}
              </DownloadLink>
            ))}
        </div>
      </div>
      {warnings.map((warning) => (
        <Notice key={warning} tone="warn">
          {warning}
        </Notice>
      ))}
      <section aria-label="Folds" className="card">
        <Folds evaluation={evaluation} />
        <p className="border-t px-4 py-3 text-soft">{describeFallbacks(evaluation)}</p>
      </section>
      <section aria-label="Curves" className="card p-4">
        <Curves view={view} report={report} evaluations={[evaluation]} />
      </section>
      {network && (
        <Panel
          title="Training"
          text={`State size ${network.sizes.hidden}, embedding size ${network.sizes.dim}, on ${network.engine}. Each fold keeps the weights of its best epoch on validation.`}
        >
          <div className="grid grid-cols-1 gap-x-8 gap-y-4 md:grid-cols-2 xl:grid-cols-3">
            {folds.map(
              ({ fold, training }) =>
                training && (
                  <LossCurve
                    key={fold}
                    title={`Fold ${fold}, ${count(training.losses.at(-1)?.epoch ?? 0, 'epoch')}`}
                    losses={training.losses}
                    bestEpoch={training.bestEpoch}
                    saved={chartFile(
                      view.course,
                      `${name}-loss-${fold}`,
                      comparisonStamp(run.settings, report),
                    )}
                  />
                ),
            )}
          </div>
        </Panel>
      )}
      <Reproduce view={view} report={evaluation} commands={(files) => [evaluateCommand(evaluation, files)]} />
    </>
  );
}

function Folds({ evaluation }: { evaluation: Evaluation }) {
  const figures = FIGURES.filter((name) => evaluation[name] !== undefined);
  return (
    <div tabIndex={0} className="overflow-x-auto">
      <table className="figures [&_:is(td,th+th)]:text-right">
        <thead>
          <tr>
            <th>Fold</th>
            <th>Responses tested</th>
            {figures.map((name) => (
              <th key={name}>{FIGURE_TITLES[name]}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {evaluation.folds.map((fold) => (
            <tr key={fold.fold}>
              <th scope="row">{fold.fold}</th>
              <td>{whole(fold.responses)}</td>
              {figures.map((name) => (
                <td key={name}>
                  <ResultFigure mean={fold[name]} digits={FIGURE_DIGITS[name]} />
                </td>
              ))}
            </tr>
          ))}
          <tr className="font-semibold">
            <th scope="row">Mean</th>
            <td />
            {figures.map((name) => (
              <td key={name} className="[&_span_span]:block">
                <ResultFigure
                  mean={evaluation[name]}
                  deviation={evaluation.deviation[name]}
                  digits={FIGURE_DIGITS[name]}
                />
              </td>
            ))}
          </tr>
        </tbody>
      </table>
    </div>
  );
}
