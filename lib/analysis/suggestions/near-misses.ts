import { sum } from 'd3-array';
import { priorLogOdds, type OptionSimilarity } from '@/lib/analysis/wording/option-similarity';
import type { Links } from '@/lib/data/analysis';
import { isWrong, optionsOf } from '@/lib/data/dataset';
import { linksOf } from '@/lib/data/links';
import { spread } from './examples';

/** These bound the work for a large cluster or a wide subject. */
const MEMBERS_COMPARED = 12;
const QUESTIONS_SEARCHED = 150;

/** The wrong options outside a cluster, in order of similarity to its members by responses, subject and wording. */
export function nearMisses(
  similarity: OptionSimilarity,
  links: Links | undefined,
  members: readonly number[],
): number[] {
  const { bank, bySubject } = similarity;
  const compared = spread(members, MEMBERS_COMPARED).map((option) => ({
    option,
    linked: new Map(links ? linksOf(links, option) : []),
  }));
  const subjects = new Set(
    compared.flatMap(({ option }) => bank.questions[bank.questionOf[option]].subjects),
  );
  const questions = [...subjects]
    .map((subject) => bySubject.get(subject) ?? [])
    .sort((a, b) => a.length - b.length)
    .flat()
    .slice(0, QUESTIONS_SEARCHED);
  // A question seldom offers one error twice.
  const own = new Set(members.map((option) => bank.questionOf[option]));
  const candidates = new Set([
    ...compared.flatMap(({ linked }) => [...linked.keys()]),
    ...questions.flatMap((q) => optionsOf(bank, q)),
  ]);

  const closeness = (other: number) =>
    sum(
      compared,
      ({ option, linked }) => priorLogOdds(similarity.agreement(option, other)) + (linked.get(other) ?? 0),
    );
  return [...candidates]
    .filter((option) => isWrong(bank, option) && !own.has(bank.questionOf[option]))
    .map((option) => ({ option, closeness: closeness(option) }))
    .sort((a, b) => b.closeness - a.closeness)
    .map(({ option }) => option);
}
