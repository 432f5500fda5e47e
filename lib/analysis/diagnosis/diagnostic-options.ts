import { isLabelled } from '@/lib/data/guidance';

/** A member below this probably shows another error, and would count against students who do not hold this one. */
const LEAST_CONFIDENCE = 0.5;

/** The options that count as evidence that a student holds an error. */
export interface DiagnosticOptions {
  options: number[];
  /** Nobody has labelled it and the responses do not support it, so the error may not exist. */
  tentative: boolean;
}

/** `confidence` is the run's, and absent where a person put the option there. */
type Members = readonly { option: number; confidence?: number; untested?: boolean }[];

/** A named error rests on its labels, and on the run's confident members only where the cluster is supported. */
export function chooseDiagnosticOptions(
  labelled: Members,
  members: Members,
  supported: boolean,
): DiagnosticOptions {
  const tentative = !supported && labelled.length === 0;
  const confident = members.filter(
    ({ confidence = 1, untested }) => supported && !untested && confidence >= LEAST_CONFIDENCE,
  );
  const chosen = tentative ? members : [...labelled, ...confident];
  return { options: [...new Set(chosen.map(({ option }) => option))], tentative };
}

interface ClusterSummary {
  name: string | null;
  status: string;
  /** `source` is absent where only the run puts it there. */
  members: readonly (Members[number] & { source?: string })[];
}

/**
 * For a cluster as the dashboard shows it. An option that was moved into an unnamed cluster does not count as
 * labelled.
 */
export function diagnosticOptionsOf({ name, status, members }: ClusterSummary): DiagnosticOptions {
  return chooseDiagnosticOptions(
    name === null ? [] : members.filter(isLabelled),
    members,
    status === 'supported',
  );
}
