import { group } from 'd3-array';
import type { ItemStatistics } from '@/lib/analysis/statistics/item-statistics';
import { NONE, questionsOf, type Dataset } from '@/lib/data/dataset';
import { memoByIdentity } from '@/lib/runtime/memoize';
import { itemsOf } from './options';
import { hasEveryWord } from './search';

/** A teacher's request for another key. */
interface KeyFlag {
  question: number;
  position: number;
  className: string;
}

export interface QuestionReport extends ItemStatistics {
  question: number;
  /** Other keys that teachers have asked for. */
  doubts: KeyFlag[];
  flags: { text: string; tone: 'bad' | 'warn' | 'plain' }[];
}

/** One for each question. */
export async function questionReports(data: Dataset, flagged: KeyFlag[]): Promise<QuestionReport[]> {
  const { statistics } = await itemsOf(data);
  const reports = undoubted(statistics, data).slice();
  for (const [question, doubts] of group(flagged, (doubt) => doubt.question))
    if (question < reports.length) reports[question] = reportOf(data, question, statistics[question], doubts);
  return reports;
}

const undoubted = memoByIdentity((statistics: ItemStatistics[], data: Dataset) =>
  statistics.map((each, question) => reportOf(data, question, each, [])),
);

function reportOf(
  data: Dataset,
  question: number,
  statistics: ItemStatistics,
  asked: QuestionReport['doubts'],
) {
  const { key, options } = data.questions[question];
  const doubts = asked.filter(({ position }) => position !== key);
  const flags: QuestionReport['flags'] = [];
  if (key === NONE && options.length > 0) flags.push({ text: 'No key', tone: 'bad' });
  if (statistics.probableKey !== undefined) flags.push({ text: 'Key may be wrong', tone: 'bad' });
  if (doubts.length > 0) flags.push({ text: 'Flagged by a teacher', tone: 'warn' });
  if (statistics.unused.length > 0) flags.push({ text: 'Unused option', tone: 'plain' });
  return { question, doubts, flags, ...statistics };
}

export function difficultyInWords(difficulty: number): string {
  return difficulty < 0.25 ? 'Easy' : difficulty < 0.6 ? 'Medium' : 'Hard';
}

export function discriminationInWords(discrimination: number): string {
  return discrimination >= 0.3 ? 'Well' : discrimination >= 0.15 ? 'Somewhat' : 'Poorly';
}

/** By id, subject or wording, in the order of the bank. */
export function searchQuestions({ questions }: Dataset, query = ''): number[] {
  const matches = hasEveryWord(query);
  return questionsOf({ questions }).filter((q) => {
    const { id, subjects, text = '' } = questions[q];
    return !query || matches([id, ...subjects, text].join(' ').toLowerCase());
  });
}
