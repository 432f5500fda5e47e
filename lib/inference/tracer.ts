import type { AbilityModel } from '@/lib/data/analysis';
import type { Dataset } from '@/lib/data/dataset';
import { fitAbility } from './ability';
import type { Backing } from './backing';
import { ErrorTrace } from './error-trace';
import { Expectation } from './expectation';

export interface Tracer {
  expectation: Expectation;
  trace(backing: Backing): ErrorTrace;
}

/** Reads every response once. Without an ability model that covers the bank, it fits one. */
export function createTracer(data: Dataset, stored?: AbilityModel): Tracer {
  const model = stored?.bias.length === data.questionOf.length ? stored : fitAbility(data);
  const expectation = new Expectation(data, model);
  return { expectation, trace: (backing) => new ErrorTrace(expectation, backing) };
}
