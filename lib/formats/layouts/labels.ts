import { z } from 'zod';
import type { Layout } from '@/lib/formats/layout';
import { AnswerSpellings, type AnswerSpelling } from '@/lib/formats/matching/answer-spellings';
import * as cells from '@/lib/formats/tables/cells';
import { count, examples } from '@/lib/formats/wording';

const schema = z.object({
  question: cells.id,
  option: cells.text.min(1, 'is empty'),
  misconception: cells.name,
});

/** labels.csv: a row per label. One file may serve many quizzes, so it can name questions that a course lacks. */
export const labels: Layout = {
  name: 'Misstep labels',
  kind: 'labels',
  recognises: (table) => table.has('question', 'option', 'misconception') && !table.has('student'),

  read(table, course) {
    const options = new AnswerSpellings(table, 'option');
    const rows: { name: string; spelling?: AnswerSpelling; misconception: string }[] = [];
    table.read(schema, (values, row) => {
      if (!values.misconception) return;
      const question = course.findQuestion(values.question);
      rows.push({
        name: `${values.question} ${values.option}`,
        spelling: question && options.add(question, values.option, row),
        misconception: cells.tidy(values.misconception),
      });
    });

    options.resolveWherePossible(!course.closed);
    const unknown: string[] = [];
    for (const { name, spelling, misconception } of rows) {
      if (typeof spelling?.meaning === 'object') course.labels.push({ spelling, misconception });
      else unknown.push(name);
    }
    if (unknown.length > 0) {
      const leftOut = `left out ${count(unknown.length, 'label')} whose question or option is not in the course`;
      course.notices.push(`${table.file.name}: ${leftOut}: ${examples(unknown)}.`);
    }
  },
};
