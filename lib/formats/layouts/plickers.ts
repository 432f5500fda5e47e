import type { Layout } from '@/lib/formats/layout';
import { Identity } from '@/lib/formats/quiz/identity';
import { Quiz } from '@/lib/formats/quiz/quiz';
import { cellAt } from '@/lib/formats/tables/table';

/** Below the header come a row of the questions' web addresses and a row of keys, neither with a label. */
export const plickers: Layout = {
  name: 'Plickers',
  kind: 'responses',
  quiz: true,
  recognises: (table) => table.has('card_number', 'answered'),

  read(table, course) {
    const lead = [...table.columns.keys()].slice(0, table.find('answered') + 1);
    const columns = [...table.columns.keys()].slice(lead.length).filter((at) => table.header[at]);
    const identity = new Identity(table, lead);
    const quiz = new Quiz(table, course);
    const items = columns.map((at) => Object.assign(quiz.item(at, table.header[at]), { coded: true }));

    table.readCells((cells, row) => {
      const answers = columns.map((at) => cellAt(cells, at).replace(/^-$/, ''));
      if (lead.some((at) => cellAt(cells, at))) {
        // Each class has a card 1, so the number tells students apart only within this file.
        quiz.addAttempt(identity.of(cells), row, cellAt(cells, table.find('card_number')));
        items.forEach((item, i) => quiz.answer(item, answers[i]));
      } else if (!answers.some((cell) => cell.includes('/'))) {
        items.forEach((item, i) => item.addKey(answers[i].toUpperCase()));
      }
    });
    quiz.finish();
  },
};
