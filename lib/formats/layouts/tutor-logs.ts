// Logs of tutoring systems, which say only whether each answer was right.
import type { Layout } from '@/lib/formats/layout';
import { cellAt } from '@/lib/formats/tables/table';
import { readResponseRows } from './responses';

/** A response has a row for each of its skills. They share an `order_id`, and so count once. */
export const assistments: Layout = {
  name: 'ASSISTments 2009',
  kind: 'responses',
  recognises: (table) => table.has('order_id', 'user_id', 'problem_id', 'correct'),

  read(table, course) {
    const [originalAt, skillAt, nameAt] = ['original', 'skill_id', 'skill_name'].map((name) =>
      table.find(name),
    );
    table.rename({
      student: table.find('user_id'),
      question: table.find('problem_id'),
      order: table.find('order_id'),
      correct: table.find('correct'),
    });
    let scaffolding: string | undefined;
    readResponseRows(table, course, {
      adapt(record, cells) {
        const [ids, name] = [skillAt, nameAt].map((at) => cellAt(cells, at).replace(/^NA$|\.0$/, ''));
        // The collapsed edition joins a response's skills in one row, and names only one of them.
        record.subjects = name && !ids.includes('_') ? name.replaceAll('|', '/') : ids.replaceAll('_', '|');
        if (cellAt(cells, originalAt) !== '0') return undefined;
        scaffolding ??= course.prompter.ask({
          id: 'scaffolding',
          text: 'Are the scaffolding problems (original = 0) to be kept?',
          choices: [
            { value: 'keep', label: 'Keep them' },
            { value: 'leave-out', label: 'Leave them out' },
          ],
          assumed: 'keep',
          weight: 'check',
        });
        return scaffolding === 'keep' ? undefined : 'scaffolding';
      },
    });
  },
};

/** A question is one step of a problem. */
export const kddCup: Layout = {
  name: 'KDD Cup 2010',
  kind: 'responses',
  recognises: (table) => table.has('anon_student_id', 'problem_name', 'step_name', 'correct_first_attempt'),

  read(table, course) {
    const [problemAt, stepAt] = [table.find('problem_name'), table.find('step_name')];
    table.rename({
      student: table.find('anon_student_id'),
      timestamp: table.find('first_transaction_time'),
      correct: table.find('correct_first_attempt'),
      subjects: table.all(/^kc_?\((default|subskills)\)$/).at(0) ?? -1,
    });
    readResponseRows(table, course, {
      adapt(record, cells) {
        record.question = `${cellAt(cells, problemAt)}: ${cellAt(cells, stepAt)}`;
        record.subjects = record.subjects.replaceAll('|', '/').replaceAll('~~', '|');
        return record.correct ? undefined : 'a test row, without its outcome';
      },
    });
  },
};
