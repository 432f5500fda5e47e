import { sum } from 'd3-array';
import { priorLogOdds } from '@/lib/analysis/wording/option-similarity';
import type { Links } from '@/lib/data/analysis';
import { buildLinks } from '@/lib/data/links';
import { Tally } from '@/lib/data/tally';
import type { EvidenceInput, EvidenceSource } from './source';

const MAX_PARTNERS = 150;

/** Each option's likeliest partners. `weight` is the log-odds that the pair shares a misconception. */
export interface PairScores extends Links {
  /** The same log-odds from the options' content alone, without the responses. */
  prior: Float32Array;
}

/** Adds every source's evidence to the log-odds of two unrelated options. */
export function scorePairs(input: EvidenceInput, sources: readonly EvidenceSource[]): PairScores {
  const size = input.baseline.data.questionOf.length;
  const wanted = new Set(input.options);
  const prepared = sources.map((source) => source.prepare(input));
  const [logOdds, priorOf] = [new Tally(size), new Float32Array(size)];
  const prior = new Float32Array(wanted.size * MAX_PARTNERS);
  let filled = 0;

  const links = buildLinks(size, (option) => {
    if (!wanted.has(option)) return [];
    const evidence = prepared.map((about) => about(option));
    const [content, responses] = ['content', 'responses'].map((kind) =>
      evidence.filter((_, i) => sources[i].reads === kind),
    );
    logOdds.clear();
    for (const { candidates } of evidence) {
      for (const other of candidates) {
        if (other === option || !wanted.has(other) || logOdds.has(other)) continue;
        priorOf[other] = priorLogOdds(0) + sum(content, (each) => each.logBayesFactor(other));
        logOdds.add(other, priorOf[other] + sum(responses, (each) => each.logBayesFactor(other)));
      }
    }
    const partners = logOdds.top(MAX_PARTNERS);
    for (const other of partners) prior[filled++] = priorOf[other];
    return partners.map((other) => [other, logOdds.get(other)]);
  });
  return { ...links, prior: prior.subarray(0, filled) };
}
