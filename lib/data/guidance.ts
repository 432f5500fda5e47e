/** Says that a wrong option shows a misconception. */
export interface Label {
  option: number;
  /** The misconception's name, which is unique in a course. */
  misconception: string;
}

/** What people have decided about a course's options. A run obeys all of it and changes none. */
export interface Guidance {
  /** An option may have several. One on the key, or on a question without a key, is kept but has no effect. */
  labels: Label[];
  /** Options marked "no nameable error". */
  unnameable: number[];
  /** "This option is not that misconception": a rejected suggestion, or an option moved out. */
  rejections: Label[];
}

export const NO_GUIDANCE: Guidance = { labels: [], unnameable: [], rejections: [] };

/** A named misconception as the library's file holds it. */
export interface LibraryEntry {
  name: string;
  description: string;
  teachingNote: string;
  subjects: string[];
  /** Undefined where a file does not say. */
  archived?: boolean;
}

/** Each labelled option's misconception. Of several labels, the first counts. */
export function firstLabels(labels: readonly Label[]): Map<number, string> {
  return new Map(labels.toReversed().map(({ option, misconception }) => [option, misconception]));
}

/**
 * Whether a person has labelled a cluster's member. It has no `source` where only a run put it in the cluster, and
 * the source `anchor` where an edit of the cluster stored it there without anyone judging it.
 */
export function isLabelled({ source }: { source?: string }): boolean {
  return source !== undefined && source !== 'anchor';
}
