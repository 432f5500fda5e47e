import { add, zerosLike } from './ops';
import { dependents, operandsOf, operationsBehind, scalar, type Tensor } from './tensor';

/** The gradient of a scalar with respect to each source, as more graph. */
export function gradients(loss: Tensor, sources: readonly Tensor[]): Tensor[] {
  return gradientTerms([[loss, scalar(1)]], sources).map((terms, i) => total(terms) ?? zerosLike(sources[i]));
}

/**
 * Reverse-mode differentiation from outputs with known gradients. Each source gets one term per use,
 * left unsummed so that a scan can choose where to add them up.
 */
export function gradientTerms(seeds: readonly [Tensor, Tensor][], sources: readonly Tensor[]): Tensor[][] {
  const outputs = seeds.map(([output]) => output);
  const live = dependents(sources, outputs);
  const terms = new Map<Tensor, Tensor[]>();
  const record = (tensor: Tensor, term?: Tensor) => {
    if (term && live.has(tensor)) terms.set(tensor, [...(terms.get(tensor) ?? []), term]);
  };
  for (const [output, gradient] of seeds) record(output, gradient);
  for (const operation of operationsBehind(outputs, new Set(sources)).reverse()) {
    const incoming = operation.outputs.map((output) => total(terms.get(output) ?? []));
    if (!incoming.some(Boolean)) continue;
    const outgoing = operation.backward?.(incoming) ?? [];
    operandsOf(operation).forEach((operand, i) => record(operand, outgoing[i]));
  }
  return sources.map((source) => terms.get(source) ?? []);
}

export function total(terms: readonly Tensor[]): Tensor | undefined {
  return terms.length > 0 ? terms.reduce((a, b) => add(a, b)) : undefined;
}
