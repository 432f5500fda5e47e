import { group } from 'd3-array';
import type { Layout } from '@/lib/formats/layout';
import { Identity } from '@/lib/formats/quiz/identity';
import { plainText } from '@/lib/formats/quiz/markup';
import { Quiz } from '@/lib/formats/quiz/quiz';
import { tidy } from '@/lib/formats/tables/cells';
import { cellAt } from '@/lib/formats/tables/table';

const OTHER_TYPE = /poll|puzzle|slider|type|cloud|open|brainstorm|pin|scale|slide|jumble|survey/i;

/** The report's raw data: a row per player and question, with every option. */
export const kahoot: Layout = {
  name: 'Kahoot',
  kind: 'responses',
  quiz: true,
  recognises: (table) => table.has('question_number', 'correct_answers', 'player', 'answer'),

  read(table, course) {
    const [numberAt, titleAt, keyAt, playerAt, answerAt] = [
      'question_number',
      'question',
      'correct_answers',
      'player',
      'answer',
    ].map((name) => table.find(name));
    const optionsAt = table.all(/^answer_\d$/);
    const identity = new Identity(table, [], { name: [playerAt] });
    const quiz = new Quiz(table, course);
    const rows: { cells: string[]; row: number }[] = [];
    table.readCells((cells, row) => rows.push({ cells, row }));

    for (const [player, own] of group(rows, ({ cells }) => cellAt(cells, playerAt))) {
      // Within a game nicknames differ, if only in their case.
      quiz.addAttempt(identity.of(own[0].cells), own[0].row, player);
      for (const { cells } of own) {
        const textAt = (at: number) => tidy(plainText(cellAt(cells, at)));
        const [number, key, answer] = [numberAt, keyAt, answerAt].map(textAt);
        const item = quiz.item(`${number} ${textAt(titleAt)}`, textAt(titleAt) || `Q${parseInt(number)}`);
        const listed = optionsAt.map(textAt);
        const options = listed.slice(0, listed.findLastIndex((option) => option && option !== '-') + 1);
        if (OTHER_TYPE.test(number) || options.length < 2) item.omitted = 'not multiple choice';
        else if (new Set(options).size < options.length || options.includes(''))
          item.omitted = 'its options are pictures, or read the same';
        else if (options.includes(key)) item.addKey(key);
        else item.omitted = key && key !== '-' ? 'it has several right answers, or is a puzzle' : 'a poll';
        if (item.omitted) continue;
        const ticked = options.filter((option) => answer.split(/\s*,\s*/).includes(option));
        const chosen = options.includes(answer);
        item.options = options;
        quiz.answer(item, chosen || ticked.length > 1 ? answer : '').several = !chosen && ticked.length > 1;
      }
    }
    quiz.finish();
  },
};
