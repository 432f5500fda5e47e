import type { Layout } from '@/lib/formats/layout';
import { Identity } from '@/lib/formats/quiz/identity';
import { plainText } from '@/lib/formats/quiz/markup';
import { Quiz } from '@/lib/formats/quiz/quiz';
import { parseNumber } from '@/lib/formats/tables/cells';
import { cellAt } from '@/lib/formats/tables/table';

const POSSIBLE = /^possible_points_(\d+)$/;

/** Download Results, by user. Questions may be drawn at random, so each is known by the stem in its cell. */
export const blackboard: Layout = {
  name: 'Blackboard',
  kind: 'responses',
  quiz: true,

  recognises(table) {
    if (table.has('question', 'answer', 'possible_points', 'auto_score'))
      throw table.fault(
        'this is Blackboard\'s format "By Question and User". Download the results "By User".',
      );
    return table.has('question_1', 'answer_1', 'possible_points_1', 'auto_score_1');
  },

  read(table, course) {
    const slots = table.all(POSSIBLE).map((at) => {
      const number = table.columns[at].replace(POSSIBLE, '$1');
      return ['question', 'answer', 'possible_points', 'auto_score'].map((name) =>
        table.find(`${name}_${number}`),
      );
    });
    const identity = new Identity(table, [...table.columns.keys()]);
    const quiz = new Quiz(table, course);

    table.readCells((cells, row) => {
      quiz.addAttempt(identity.of(cells), row);
      const stems: string[] = [];
      for (const slot of slots) {
        const [stem, cell, possible, score] = slot.map((at) => cellAt(cells, at));
        if (!stem) continue;
        const item = quiz.item(`${stems.filter((other) => other === stem).length} ${stem}`, plainText(stem));
        const blank = !cell || /^<unanswered>$/i.test(cell);
        const points = parseNumber(score);
        stems.push(stem);
        item.possible = parseNumber(possible);
        if (!blank && !score) item.omitted = 'marked by hand';
        else if (/<\/p>,<p>/.test(cell) || (points > 0 && points < item.possible))
          item.omitted = 'it has several parts, or gives partial credit';
        quiz.answer(item, blank ? '' : plainText(cell), points);
      }
    });
    quiz.finish(/,/);
  },
};
