import type { AbilityModel } from '@/lib/data/analysis';
import type { Bank } from '@/lib/data/dataset';

/** Writes the probability of each of a question's options into `into`. */
export function optionProbabilities(
  bank: Bank,
  model: AbilityModel,
  question: number,
  ability: number,
  into: Float64Array,
): void {
  const first = bank.optionStart[question];
  const count = bank.optionStart[question + 1] - first;
  let total = 0;
  for (let i = 0; i < count; i++)
    total += into[i] = Math.exp(model.bias[first + i] + model.slope[first + i] * ability);
  for (let i = 0; i < count; i++) into[i] /= total;
}
