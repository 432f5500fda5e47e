import { isLabelled } from '@/lib/data/guidance';

/** A member that is more likely not the error would count against students who do not hold it. */
const LEAST_CONFIDENCE = 0.5;

/** The options through which an error may be pinned on a student. */
export interface DiagnosticOptions {
  options: number[];
  /** Neither people nor responses back the error itself. */
  tentative: boolean;
}

/** `confidence` is the run's, and absent where a person put the option there. */
type Tied = readonly { option: number; confidence?: number; untested?: boolean }[];

/** A named error rests on its labels, and on the run's confident members only where the cluster is supported. */
export function chooseDiagnosticOptions(
  labelled: Tied,
  members: Tied,
  supported: boolean,
): DiagnosticOptions {
  const tentative = !supported && labelled.length === 0;
  const confident = members.filter(
    ({ confidence = 1, untested }) => supported && !untested && confidence >= LEAST_CONFIDENCE,
  );
  const telling = tentative ? members : [...labelled, ...confident];
  return { options: [...new Set(telling.map(({ option }) => option))], tentative };
}

interface Shown {
  name: string | null;
  status: string;
  /** `source` is absent where only the run puts it there. */
  members: readonly (Tied[number] & { source?: string })[];
}

/** Of a cluster as the dashboard shows it. Moving an option into an unnamed cluster labels nothing yet. */
export function diagnosticOptionsOf({ name, status, members }: Shown): DiagnosticOptions {
  return chooseDiagnosticOptions(
    name === null ? [] : members.filter(isLabelled),
    members,
    status === 'supported',
  );
}
