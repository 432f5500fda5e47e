import { locate, type Bank } from '@/lib/data/dataset';
import { memoByIdentity } from '@/lib/runtime/memoize';
import type { Findings } from '@/lib/store/labelling/findings';
import type { ShownCluster } from '@/lib/store/labelling/overlay';
import { titleOf } from './format';

/** The filters in a page's address. */
export type Query = Partial<Record<string, string>>;

const optionTexts = memoByIdentity((bank: Bank) =>
  [...bank.questionOf.keys()].map((number) => {
    const { question, option } = locate(bank, number);
    return [question.id, ...question.subjects, question.text, option.text].join(' ').toLowerCase();
  }),
);

export function hasEveryWord(query: string): (text: string) => boolean {
  const words = query.toLowerCase().split(/\s+/);
  return (text) => words.every((word) => text.includes(word));
}

/** By question id, subject or wording. The question with exactly that id comes first. */
export function searchOptions(bank: Bank, options: number[], query = ''): number[] {
  if (!query) return options;
  const [texts, matches] = [optionTexts(bank), hasEveryWord(query)];
  const isExact = (option: number) => locate(bank, option).question.id.toLowerCase() === query.toLowerCase();
  return options
    .filter((option) => matches(texts[option]))
    .sort((a, b) => Number(isExact(b)) - Number(isExact(a)));
}

/** Those that match by number, then by name, then by one of their questions. */
export function searchClusters({ bank }: Findings, clusters: ShownCluster[], query = ''): ShownCluster[] {
  if (!query) return clusters;
  const [texts, matches] = [optionTexts(bank), hasEveryWord(query)];
  return [
    ...new Set([
      ...clusters.filter(({ number }) => String(number) === query),
      ...clusters.filter((cluster) => matches(titleOf(cluster).toLowerCase())),
      ...clusters.filter(({ members }) => members.some(({ option }) => matches(texts[option]))),
    ]),
  ];
}
