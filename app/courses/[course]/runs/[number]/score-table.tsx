import type { Baseline, Scores } from '@/lib/data/analysis';
import { count, score } from '@/lib/views/format';

const BASES: Record<Scores['basis'], string> = {
  unguided:
    'A label that guides a clustering cannot also score it, so these figures are for an unguided clustering, made without the course’s labels.',
  reference: 'These labels were used only for scoring. The method never saw them.',
};

export function ScoreTable({
  scores,
  derivedLabels,
  blind,
}: {
  scores: Scores;
  derivedLabels: number;
  blind?: boolean;
}) {
  return (
    <>
      <div className="flex max-w-3xl flex-col gap-1 px-4 py-1 text-soft">
        <p>
          {BASES[scores.basis]} They are taken over {count(scores.labelledOptions, 'labelled option')}. An
          adjusted Rand index (ARI) of 1 is full agreement, and 0 is chance.
        </p>
        <Flattery derivedLabels={derivedLabels} blind={blind} />
      </div>
      <div className="overflow-x-auto">
        <table className="figures max-sm:text-xs">
          <thead>
            <tr>
              <th>Clustering</th>
              <th className="text-right">ARI</th>
              <th className="text-right">Fowlkes-Mallows</th>
              <th>This run’s lead in ARI (95% interval)</th>
            </tr>
          </thead>
          <tbody>
            <tr className="font-semibold">
              <th scope="row" className="font-semibold">
                This run{scores.basis === 'unguided' && ', unguided'}
              </th>
              <td className="text-right">{score(scores.ari)}</td>
              <td className="text-right">{score(scores.fowlkesMallows)}</td>
              <td />
            </tr>
            {scores.baselines.map(({ name, ari, fowlkesMallows, difference }) => (
              <tr key={name}>
                <th scope="row" className="first-letter:uppercase">
                  {name}
                </th>
                <td className="text-right">{score(ari)}</td>
                <td className="text-right">{score(fowlkesMallows)}</td>
                <td>
                  {score(difference.ari)} ({score(difference.low)} to {score(difference.high)}){' '}
                  <span className="text-soft max-sm:block sm:ml-1">{verdict(difference)}</span>
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </>
  );
}

export function Flattery({ derivedLabels, blind }: { derivedLabels: number; blind?: boolean }) {
  return (
    <p className={derivedLabels > 0 ? 'text-warn' : undefined}>
      Labels accepted from Misstep’s own clusters and suggestions flatter even an unguided score.{' '}
      {derivedLabels > 0
        ? `The course had ${count(derivedLabels, 'such label')}, so do not report these figures as an independent result.`
        : blind
          ? 'Only blind labels count here.'
          : 'None was accepted in this course before this run.'}
    </p>
  );
}

function verdict({ low, high }: Baseline['difference']): string {
  if (low > 0) return 'the run is better';
  return high < 0 ? 'the run is worse' : 'no clear difference';
}
