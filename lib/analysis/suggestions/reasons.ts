import type { Reason } from '@/lib/data/analysis';
import { ORDER, type Candidate, type Feature } from './resemblance';

/** The value from which a feature is given to an expert as a reason. The most convincing reasons come first. */
const THRESHOLDS: [Reason, Feature, number][] = [
  ['responses', 'meanLink', 1],
  ['departure', 'departure', 0.3],
  ['stem', 'stem', 0.3],
  ['name', 'nameFound', 0.35],
  ['subject', 'subject', 0.1],
];

/** What an option has in common with a misconception's labelled options, or its name. */
export function reasonsFor({ features }: Candidate): Reason[] {
  return THRESHOLDS.filter(([, feature, least]) => features[ORDER.indexOf(feature)] >= least).map(
    ([reason]) => reason,
  );
}
