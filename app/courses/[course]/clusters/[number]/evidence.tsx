import type { CoSelection } from '@/lib/data/analysis';
import { count, percent, whole } from '@/app/_ui/format';
import { locate, type Bank } from '@/lib/data/dataset';
import type { ShownCluster } from '@/lib/db/overlay';

interface Props {
  bank: Bank;
  cluster: ShownCluster;
  hasResponses: boolean;
}

export function Evidence({ bank, cluster, hasResponses }: Props) {
  return (
    <section aria-label="Evidence" className="card flex flex-col gap-2 p-4">
      <h2>Evidence</h2>
      <p>{verdict(cluster, hasResponses)}</p>
      {cluster.edited && cluster.status !== 'untested' && (
        <p className="text-soft">Its options have changed since. The next run tests it again.</p>
      )}
      {cluster.coSelections.length > 0 && (
        <ul className="flex flex-col gap-3 border-t pt-3">
          {cluster.coSelections.map((pair) => (
            <Pair key={`${pair.first} ${pair.second}`} bank={bank} pair={pair} />
          ))}
        </ul>
      )}
    </section>
  );
}

function verdict({ status, support }: ShownCluster, hasResponses: boolean): string {
  if (status === 'untested') return 'No run has tested these options together yet.';
  if (status === 'supported') {
    const tested = support
      ? `, among ${count(support.students, 'student')} who played no part in finding it`
      : '';
    return `Students who choose one of these options also choose the others, more than ability and chance explain${tested}.`;
  }
  if (!hasResponses)
    return 'The course has no responses, so only subjects, wording and labels tie these options together.';
  if (!support) return 'The run did not test it against students’ responses.';
  const settle =
    support.moreStudents === undefined
      ? 'They give too little to say how many more students would settle it.'
      : `About ${whole(support.moreStudents)} more students would settle it.`;
  return `Responses do not yet show that the same students choose these options. ${settle}`;
}

function Pair({
  bank,
  pair: { first, second, choosers, share, baseline },
}: {
  bank: Bank;
  pair: CoSelection;
}) {
  const named = (number: number) => {
    const { question, option } = locate(bank, number);
    return (
      <strong className="font-medium text-ink">
        {question.id}&nbsp;{option.name}
      </strong>
    );
  };
  return (
    <li className="text-soft">
      Of {count(choosers, 'student')} who chose {named(first)},{' '}
      <strong className="font-medium text-ink">{percent(share)}</strong> chose {named(second)};{' '}
      {percent(baseline)} of other students of the same ability did.
      <span aria-hidden className="mt-1 flex flex-col gap-0.5">
        <span className="h-1 rounded-full bg-accent" style={{ width: `${share * 100}%` }} />
        <span className="h-1 rounded-full bg-edge" style={{ width: `${baseline * 100}%` }} />
      </span>
    </li>
  );
}
