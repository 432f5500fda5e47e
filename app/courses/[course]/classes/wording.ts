import type { Tone } from '@/app/_ui/badge';
import { diagnosticOptionsOf } from '@/lib/analysis/diagnosis/diagnostic-options';
import type { Dataset } from '@/lib/data/dataset';
import type { ShownCluster } from '@/lib/store/labelling/overlay';
import { activityOf, scoreOf } from '@/lib/views/answers';
import { count, percent, whole } from '@/lib/views/format';
import type { StudentStatus, State } from '@/lib/views/teaching/student-status';

/** The sign carries the state where colour does not: in print, and for colour-blind readers. */
export const STATE_LOOKS: Record<State, { words: string; sign: string; tone: Tone }> = {
  confirmed: { words: 'Confirmed', sign: '■', tone: 'bad' },
  likely: { words: 'Likely', sign: '●', tone: 'bad' },
  possible: { words: 'Possible', sign: '◐', tone: 'warn' },
  tentative: { words: 'Tentative', sign: '', tone: 'tentative' },
  overcome: { words: 'Overcome', sign: '✓', tone: 'good' },
  unclear: { words: 'Not enough evidence', sign: '?', tone: 'plain' },
  dismissed: { words: 'Dismissed', sign: '×', tone: 'plain' },
  unlikely: { words: 'No sign of it', sign: '', tone: 'plain' },
};

export function errorName(cluster: ShownCluster): string {
  return (
    cluster.name ??
    `${diagnosticOptionsOf(cluster).tentative ? 'Unconfirmed pattern' : 'Unnamed error'} ${cluster.number}`
  );
}

export function evidenceOf({ picked, chances }: Pick<StudentStatus, 'picked' | 'chances'>): string {
  return chances === 0
    ? 'no chance to choose it yet'
    : `chose it on ${picked} of ${count(chances, 'chance')}`;
}

/** Sums up a student's responses. Blank and unmarkable ones are named, as the share correct leaves them out. */
export function workOf(data: Dataset, student: number): string {
  const { answers, blanks } = activityOf(data, [{ student }]);
  const { correct, marked } = scoreOf(data, student);
  return [
    marked > 0 && `${whole(correct)} of ${count(marked, 'answer')} correct (${percent(correct / marked)})`,
    answers > marked && `${whole(answers - marked)} that cannot be marked`,
    blanks > 0 && `${whole(blanks)} left blank`,
  ]
    .filter(Boolean)
    .join(' · ');
}

export const TENTATIVE_TEXT =
  'These wrong answers look alike, but neither an expert nor students’ answers have shown that they are one error. This says nothing certain about any student.';
