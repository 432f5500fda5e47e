import type { Diagnosis } from '@/lib/data/analysis';
import type { Tracer } from './tracer';

/** An error that neither people nor responses back may not exist, so nobody is ever "likely" to hold it. */
const TENTATIVE = 0.6;

/** The options through which an error may be pinned on a student. */
export interface Backing {
  options: number[];
  tentative: boolean;
}

/** A named error rests on its labels, and on the run's other members only where the cluster is supported. */
export function backingOf(
  labelled: readonly number[],
  members: readonly number[],
  supported: boolean,
): Backing {
  if (supported) return { options: [...new Set([...labelled, ...members])], tentative: false };
  return { options: [...(labelled.length > 0 ? labelled : members)], tentative: labelled.length === 0 };
}

export function diagnoseBacked(tracer: Tracer, { options, tentative }: Backing): Diagnosis[] {
  const diagnoses = tracer.diagnose(options);
  return tentative
    ? diagnoses.map((diagnosis) => ({ ...diagnosis, probability: TENTATIVE * diagnosis.probability }))
    : diagnoses;
}
