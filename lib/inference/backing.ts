/** A member that is more likely not the error would count against students who do not hold it. */
const LEAST_CONFIDENCE = 0.5;

/** The options through which an error may be pinned on a student. */
export interface Backing {
  options: number[];
  /** Neither people nor responses back the error itself. */
  tentative: boolean;
}

/** `confidence` is the run's, and absent where a person put the option there. */
type Tied = readonly { option: number; confidence?: number }[];

/** A named error rests on its labels, and on the run's confident members only where the cluster is supported. */
export function backingOf(labelled: Tied, members: Tied, supported: boolean): Backing {
  const tentative = !supported && labelled.length === 0;
  const confident = supported ? members.filter(({ confidence = 1 }) => confidence >= LEAST_CONFIDENCE) : [];
  const telling = tentative ? members : [...labelled, ...confident];
  return { options: [...new Set(telling.map(({ option }) => option))], tentative };
}
