import { group } from 'd3-array';
import { expect, test } from 'vitest';
import { fitAbility } from '@/lib/analysis/ability/ability';
import { AbilityBaseline } from '@/lib/analysis/ability/ability-baseline';
import { LatentClassModel } from '@/lib/analysis/discovery/clustering/latent-class-model';
import { simulate } from '@/lib/analysis/simulator/simulate';
import { wrongOptions } from '@/lib/data/dataset';

test('gains depend on the present hyperparameters, and not on earlier ones', () => {
  const { data, labels } = simulate({ students: 300, questions: 40, subjects: 1 });
  const baseline = new AbilityBaseline(data, fitAbility(data));
  const gainsAfter = (...sequence) => {
    const model = new LatentClassModel(baseline, wrongOptions(data));
    const gains = sequence.map((hyperparameters) => {
      model.setHyperparameters(hyperparameters);
      return [...group(labels, ({ misconception }) => misconception).values()].flatMap((own) => {
        model.load(own.map(({ option }) => option));
        return own.map(({ option }) => model.gain(option));
      });
    });
    return gains.at(-1);
  };
  const [earlier, present] = [
    { abilityEffect: -0.2, acts: 0.2 },
    { abilityEffect: -0.8, acts: 0.7 },
  ];
  expect(gainsAfter(earlier, present)).toEqual(gainsAfter(present));
});

test('an option gains nothing from its own repeated answers', () => {
  const { data } = simulate({ students: 200, questions: 20, responsesPerStudent: 40 });
  const options = wrongOptions(data);
  const model = new LatentClassModel(new AbilityBaseline(data, fitAbility(data)), options);
  model.setHyperparameters({ abilityEffect: -0.8, acts: 0.5 });
  for (const option of options) {
    model.load([option]);
    expect(model.gain(option)).toBeCloseTo(0);
  }
});
