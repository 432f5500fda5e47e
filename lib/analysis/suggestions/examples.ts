/** Turns people's decisions into examples for the choice model. */
import { isWrong, optionsOf, type Bank } from '@/lib/data/dataset';
import type { Guidance } from '@/lib/data/guidance';
import { mapping, type Steps } from '@/lib/data/steps';
import type { Example } from './choice-model';
import type { Candidate, Resemblance } from './resemblance';

/**
 * Each label also gives an example with its own misconception hidden, whose answer is none. This is that example's
 * weight.
 */
const WITHOUT_OWN = 0.25;
/** The weight of an unlabelled option beside a labelled one. It is usually another error, but nobody has said so. */
const PASSED_OVER = 0.35;

/**
 * At most about `count` of each kind. `withSiblings` is the share of examples that are shown the other
 * labels of their question, which should be as it is for the options still to be labelled.
 */
export function* trainingExamples(
  bank: Bank,
  resemblance: Resemblance,
  guidance: Guidance,
  count: number,
  withSiblings: number,
): Steps<Example[]> {
  const shown = spread(resemblance.labels, count);
  const helped = new Set(spread(shown, withSiblings * shown.length));
  const labelled = new Set(guidance.labels.map(({ option }) => option));

  const labels = yield* mapping(shown, (label) => {
    const { option, question, misconception } = label;
    const hideSiblings = !helped.has(label);
    const passedOver = optionsOf(bank, question).filter(
      (sibling) => isWrong(bank, sibling) && !labelled.has(sibling),
    );
    return [
      ...positiveExamples(resemblance.candidatesFor(option, hideSiblings), misconception),
      ...passedOver
        .slice(0, 2)
        .flatMap((sibling) =>
          negativeExamples(resemblance.candidatesFor(sibling, hideSiblings), misconception, PASSED_OVER),
        ),
    ];
  });
  const rejections = yield* mapping(spread(guidance.rejections, count / 4), ({ option, misconception }) =>
    labelled.has(option)
      ? []
      : negativeExamples(resemblance.candidatesFor(option), resemblance.names.indexOf(misconception), 1),
  );
  const unnameable = yield* mapping(spread(guidance.unnameable, count / 4), (option) => ({
    candidates: featuresOf(resemblance.candidatesFor(option)),
    right: -1,
    weight: 1,
  }));
  return [...labels.flat(), ...rejections.flat(), ...unnameable];
}

function positiveExamples(candidates: Candidate[], misconception: number): Example[] {
  const features = featuresOf(candidates);
  const right = candidates.findIndex((candidate) => candidate.misconception === misconception);
  if (right < 0) return [{ candidates: features, right, weight: 1 }];
  return [
    { candidates: features, right, weight: 1 - WITHOUT_OWN },
    { candidates: features.toSpliced(right, 1), right: -1, weight: WITHOUT_OWN },
  ];
}

/** "Not this misconception" says nothing of the other candidates, so they are left out. */
function negativeExamples(candidates: Candidate[], misconception: number, weight: number): Example[] {
  return candidates
    .filter((candidate) => candidate.misconception === misconception)
    .map(({ features }) => ({ candidates: [features], right: -1, weight }));
}

export function featuresOf(candidates: Candidate[]): Float64Array[] {
  return candidates.map(({ features }) => features);
}

/** About `count` of the items, evenly spaced. */
export function spread<Item>(items: readonly Item[], count: number): Item[] {
  const share = Math.min(1, count / items.length);
  return items.filter((_, i) => Math.floor((i + 1) * share) > Math.floor(i * share));
}
