import { correctnessOf, NONE, type Dataset } from '@/lib/data/dataset';
import { readKeyDoubts } from '@/lib/db/keys';
import { createItemStatistics, type ItemStatistics } from '@/lib/inference/item-statistics';
import { derived } from './derived';
import { load, type CourseView } from './load';
import { hasEveryWord } from './search';

export interface QuestionReport extends ItemStatistics {
  question: number;
  /** Other keys that teachers have asked for. */
  doubts: { position: number; className: string }[];
  flags: { text: string; tone: 'bad' | 'warn' | 'plain' }[];
}

const statisticsOf = derived((data: Dataset) => {
  const compute = createItemStatistics(data);
  const known: (ItemStatistics | undefined)[] = [];
  // Data that holds correctness only has no options to count.
  const marks = data.questions.map(({ options }) =>
    options.length === 0 ? { answers: 0, wrong: 0 } : undefined,
  );
  data.question.forEach((q, row) => {
    const tally = marks[q];
    if (!tally || correctnessOf(data, row) === undefined) return;
    tally.answers++;
    if (!correctnessOf(data, row)) tally.wrong++;
  });
  return (q: number) =>
    (known[q] ??= marks[q]?.answers
      ? { ...compute(q), answers: marks[q].answers, difficulty: marks[q].wrong / marks[q].answers }
      : compute(q));
});

export async function questionReports({
  course,
  data,
}: CourseView): Promise<(question: number) => QuestionReport> {
  const allDoubts = await load(readKeyDoubts, course.id);
  return (question) => {
    const { key, options } = data.questions[question];
    const statistics = statisticsOf(data)(question);
    const doubts = allDoubts.filter((doubt) => doubt.question === question && doubt.position !== key);
    const flags: QuestionReport['flags'] = [];
    if (key === NONE && options.length > 0) flags.push({ text: 'No key', tone: 'bad' });
    if (statistics.probableKey !== undefined) flags.push({ text: 'Key may be wrong', tone: 'bad' });
    if (doubts.length > 0) flags.push({ text: 'Flagged by a teacher', tone: 'warn' });
    if (statistics.unused.length > 0) flags.push({ text: 'Unused option', tone: 'plain' });
    return { ...statistics, question, doubts, flags };
  };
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
  return [...questions.keys()].filter((q) => {
    const { id, subjects, text = '' } = questions[q];
    return !query || matches([id, ...subjects, text].join(' ').toLowerCase());
  });
}
