import { BLANK, MAX_OPTIONS, SEVERAL_MARKS, type Option } from '@/lib/data/dataset';
import { AnswerSpellings, type AnswerSpelling } from '@/lib/formats/matching/answer-spellings';
import { codeOf, sharedCode } from '@/lib/formats/matching/option-names';
import type { QuestionDraft } from '@/lib/formats/question-draft';
import type { Answer, Item } from './item';
import type { QuizSource } from './source';

/** Finds each answer's option, and tells the questions what the export says of their keys. */
export function resolveAnswers(
  quiz: QuizSource,
  questions: Map<Item, QuestionDraft>,
): Map<Answer, AnswerSpelling> {
  const { table, course } = quiz;
  const codes = new AnswerSpellings(table, 'answer');
  const spellingOf = new Map<Answer, AnswerSpelling>();
  const keys: { key: AnswerSpelling; stated: boolean }[] = [];

  for (const [item, question] of questions) {
    const byCode = item.coded || goesByCode(item, question);
    const added = item.values.filter((value) => !findWorded(question.options, value));
    if (!byCode && question.options.length + added.length > MAX_OPTIONS) {
      item.omitted = `with the course's, more than ${MAX_OPTIONS} different answers`;
      continue;
    }
    const spelling = (value: string, row: number, rows = 1): AnswerSpelling =>
      byCode
        ? codes.add(question, value, row, rows)
        : { question, value, row, rows, meaning: value ? worded(question, value) : BLANK };
    for (const value of item.options) spelling(value, table.start.row);
    for (const value of item.keys)
      keys.push({ key: spelling(value, table.start.row), stated: item.answers.size === 0 });
    for (const answer of new Set(item.answers.values())) {
      const { value, row, rows, several } = answer;
      spellingOf.set(
        answer,
        several ? { question, value, row, rows, meaning: SEVERAL_MARKS } : spelling(value, row, rows),
      );
    }
  }
  course.notices.push(...codes.resolve());

  for (const { key, stated } of keys) {
    if (stated) key.question.stateKey(key.meaning);
    else if (typeof key.meaning === 'object') key.question.markedRight.add(key.meaning);
  }
  for (const [item, question] of questions) {
    const full = item.fullPoints;
    for (const answer of item.given) {
      const option = spellingOf.get(answer)?.meaning;
      // If a question carries no points, earning none does not make an answer wrong.
      if (typeof option !== 'object' || item.possible === 0) continue;
      for (const points of answer.points)
        (points >= full ? question.markedRight : question.markedWrong).add(option);
    }
  }
  return spellingOf;
}

/** Whether the question's options go by letters or numbers, against which the item's answers must be read. */
function goesByCode(item: Item, { options, listed }: QuestionDraft): boolean {
  const code = sharedCode(options);
  return (
    code !== undefined &&
    (listed || (code === 'letter' && !item.values.some((value) => codeOf(value) === code)))
  );
}

/** Finds an option by its exact text, since "Co" is not "CO". Case is ignored only in true and false. */
function findWorded(options: readonly Option[], value: string): Option | undefined {
  const fold = (text = '') => (/^(true|false)$/i.test(text) ? text.toLowerCase() : text);
  return options.find(({ name }) => fold(name) === fold(value)) ?? options.find(({ text }) => text === value);
}

function worded(question: QuestionDraft, value: string): Option {
  const found = findWorded(question.options, value);
  if (found) return found;
  return Object.assign(question.addOption(value), codeOf(value) === 'letter' ? {} : { text: value });
}
