import type { CoSelection, Report } from '@/lib/data/analysis';
import { locate, type Bank } from '@/lib/data/dataset';
import type { ShownCluster } from '@/lib/store/labelling/overlay';
import { count, percent, whole } from '@/lib/views/format';
import { spansQuestions } from '@/lib/views/options';

interface Props {
  bank: Bank;
  cluster: ShownCluster;
  /** The report of the run that found the cluster. */
  report?: Report | null;
}

const PAIRS_SHOWN = 3;

export function EvidencePanel(props: Props) {
  const { bank, cluster } = props;
  return (
    <section aria-label="Evidence" className="card flex flex-col gap-2 p-4">
      <h2>Evidence</h2>
      <p>{verdict(props)}</p>
      {cluster.edited && cluster.status !== 'untested' && (
        <p className="text-soft">Its options have changed since. The next run tests it again.</p>
      )}
      {cluster.support?.carriedOver && (
        <p className="text-soft">
          That is an earlier run’s finding. The last run, which set other students aside, did not repeat it.
          It stays while its responses have hardly changed, or while a teacher has notes on it.
        </p>
      )}
      {cluster.coSelections.length > 0 && (
        <>
          <ul className="mt-1 flex flex-col gap-3 border-t pt-3">
            {cluster.coSelections.slice(0, PAIRS_SHOWN).map((pair) => (
              <Pair key={`${pair.first} ${pair.second}`} bank={bank} pair={pair} />
            ))}
          </ul>
          <p className="mt-1 text-xs text-soft">
            Its strongest pairs, picked after seeing all students. They illustrate, and are not the test.
          </p>
        </>
      )}
    </section>
  );
}

function verdict({ bank, cluster, report }: Props): string {
  const { status, support } = cluster;
  if (status === 'untested' || !report) return 'No run has tested these options together yet.';
  if (!support) return `Not tested against responses: ${whyUntested(report)}.`;
  const unseen = `${count(support.students, 'student')} set aside when it was proposed`;
  if (status === 'supported') {
    return `Among ${unseen}, those who chose one of these options also chose the others, more than ability and chance explain.`;
  }
  if (!cluster.edited && !spansQuestions(bank, cluster)) {
    return 'It lies within one question, so responses cannot show that it recurs. That takes an option from another question.';
  }
  const found =
    support.students === 0
      ? 'None of the students set aside for the test gave answers that could test it.'
      : `Tested on ${unseen}: their answers do not rule out chance.`;
  const outlook =
    support.moreStudents !== undefined
      ? `Roughly ${whole(support.moreStudents)} more students would settle it.`
      : support.students === 0
        ? 'So there is no telling how many more would settle it.'
        : 'They give too little to go on, or lean against it, so more students may never settle it.';
  return `${found} ${outlook}`;
}

function whyUntested({ data, settings }: Report): string {
  if (data.responses === 0)
    return 'the run had none, so only subjects, wording and labels tie these options together';
  if (settings.method === 'paper') return 'the paper’s method makes no test';
  return 'there were too few students to set some aside for the test';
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
