import { count, score, whole } from '@/app/_ui/format';
import type { Baseline, Scores } from '@/lib/data/analysis';

const BASES: Record<Scores['basis'], string> = {
  unguided:
    'A label that guides a clustering cannot also score it, so these figures are for an unguided clustering, made without the course’s labels.',
  reference: 'These labels were used only for scoring. The method never saw them.',
};

export function ScoreTable({ scores, derivedLabels }: { scores: Scores; derivedLabels: number }) {
  return (
    <>
      <div className="flex max-w-3xl flex-col gap-1 px-4 py-1 text-soft">
        <p>
          {BASES[scores.basis]} They are taken over {count(scores.labelledOptions, 'labelled option')}. An
          adjusted Rand index (ARI) of 1 is full agreement, and 0 is chance.
        </p>
        {derivedLabels > 0 && (
          <p className="text-warn">
            Of the course’s labels, {whole(derivedLabels)} came from Misstep’s own clusters and suggestions.
            Those flatter the scores, so do not report them as an independent result.
          </p>
        )}
      </div>
      <div className="overflow-x-auto">
        <table className="figures">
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
                This run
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
                  <span className="ml-1 text-soft">{verdict(difference)}</span>
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </>
  );
}

function verdict({ low, high }: Baseline['difference']): string {
  if (low > 0) return 'the run is better';
  return high < 0 ? 'the run is worse' : 'no clear difference';
}
