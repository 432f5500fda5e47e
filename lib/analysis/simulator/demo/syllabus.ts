import { drawError, drawItem, type Syllabus } from '@/lib/analysis/simulator/syllabus';
import { NONE, type Question } from '@/lib/data/dataset';
import type { Random } from '@/lib/data/random';
import { equal, calculate, lowestTerms, type Ratio } from './arithmetic';
import { TOPICS, type Topic } from './topics';

const LETTERS = ['A', 'B', 'C', 'D'];
const QUIZ_SIZE = 5;
const ERRORS = TOPICS.flatMap(({ rules }) => Object.keys(rules));

/** The topics take turns, so that each weekly quiz is a mixed review. */
export function demoSyllabus(random: Random): Syllabus {
  const turns = TOPICS[0].expressions.flatMap((_, turn) =>
    TOPICS.map((topic, subject) => ({ topic, subject, turn })),
  );
  const keys = random.shuffled(turns.map((_, index) => index % LETTERS.length));
  const items = turns.map(({ topic, subject, turn }, index) => {
    const expression = topic.expressions[turn];
    const right = { value: calculate(expression), error: NONE };
    const answers = random.shuffled(wrongAnswers(topic, expression)).toSpliced(keys[index], 0, right);
    const question: Question = {
      id: `Q${index + 1}`,
      key: keys[index],
      subjects: [topic.subject],
      text: topic.prompts[turn % topic.prompts.length].replace('#', typeset(expression)),
      options: answers.map(({ value }, i) => ({ name: LETTERS[i], text: typeset(written(value, topic)) })),
    };
    return drawItem(
      question,
      subject,
      answers.map(({ error }) => error),
      random,
    );
  });
  const quizzes = Array.from({ length: items.length / QUIZ_SIZE }, (_, week) => ({
    items: [...items.keys()].slice(week * QUIZ_SIZE, (week + 1) * QUIZ_SIZE),
  }));
  return { items, quizzes, errors: ERRORS.map((name) => drawError(name, random)), fixedOrder: true };
}

/** The results of the first three faulty rules that go wrong here. */
function wrongAnswers({ rules }: Topic, expression: string): { value: Ratio; error: number }[] {
  return Object.entries(rules)
    .map(([name, rule]) => ({ value: calculate(expression, rule), error: ERRORS.indexOf(name) }))
    .filter(({ value }) => !equal(value, calculate(expression)))
    .slice(0, LETTERS.length - 1);
}

function written(value: Ratio, { notation }: Topic): string {
  const { top, bottom } = lowestTerms(value);
  return notation === 'decimal' || bottom === 1 ? String(top / bottom) : `${top}/${bottom}`;
}

function typeset(expression: string): string {
  const latex = expression
    .replace(/(\d+)\/(\d+)/g, '\\frac{$1}{$2}')
    .replaceAll('×', '\\times')
    .replaceAll('÷', '\\div')
    .replaceAll('²', '^2');
  return `\\(${latex}\\)`;
}
