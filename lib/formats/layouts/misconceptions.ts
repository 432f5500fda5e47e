import { z } from 'zod';
import type { Layout } from '@/lib/formats/layout';
import * as cells from '@/lib/formats/tables/cells';
import { quote } from '@/lib/formats/wording';

const schema = z.object({
  misconception: cells.id,
  description: cells.text,
  teaching_note: cells.text,
  subjects: cells.text,
  archived: cells.text.regex(/^(yes|no|true|false|1|0|)$/i, 'must be yes or no'),
});

/** misconceptions.csv: the library, a row per misconception. */
export const misconceptions: Layout = {
  name: 'Misstep misconceptions',
  kind: 'misconceptions',
  recognises: (table) =>
    (table.has('misconception', 'description') || table.has('misconception', 'teaching_note')) &&
    !table.has('question'),

  read(table, course) {
    table.read(schema, (values, row) => {
      const name = cells.tidy(values.misconception);
      if (course.library.has(name)) throw table.fault(`misconception ${quote(name)} is listed twice.`, row);
      course.library.set(name, {
        name,
        description: values.description,
        teachingNote: values.teaching_note,
        subjects: cells.parseSubjects(values.subjects),
        archived: values.archived ? /^[yt1]/i.test(values.archived) : undefined,
      });
    });
  },
};
