/** The options through which an error may be pinned on a student. */
export interface Backing {
  options: number[];
  /** Neither people nor responses back the error itself. */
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
