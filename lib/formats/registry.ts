import { InputError } from '@/lib/data/input-error';
import type { Layout } from './layout';
import { labels } from './layouts/labels';
import { misconceptions } from './layouts/misconceptions';
import { questions } from './layouts/questions';
import { responses } from './layouts/responses';
import { Table, type InputFile } from './table';
import { examples } from './wording';

const LAYOUTS: Layout[] = [questions, responses, labels, misconceptions];

/** Files that are easily given by mistake. Suggestions in particular must never pass for labels. */
const NOT_INPUT = [
  {
    columns: ['student', 'misconception', 'holds'],
    is: "a simulation's truth.csv, which is for checking results",
  },
  { columns: ['question', 'option', 'cluster', 'status'], is: 'clusters.csv, a result of an analysis' },
  { columns: ['question', 'option', 'rank', 'probability'], is: 'suggestions.csv, a result of an analysis' },
  { columns: ['student', 'misconception', 'probability'], is: 'diagnoses.csv, a result of an analysis' },
];

/** Finds a file's header and layout by its content. */
export function recognise(file: InputFile): { table: Table; layout: Layout } {
  let widest: Table | undefined;
  for (const table of Table.candidates(file)) {
    const mistake = NOT_INPUT.find(({ columns }) => table.has(...columns));
    if (mistake)
      throw table.fault(`these are the columns of ${mistake.is}. It is not an input: leave it out.`);
    const layout = LAYOUTS.find((candidate) => candidate.recognises(table));
    if (layout) return { table, layout };
    if (!widest || table.header.length > widest.header.length) widest = table;
  }
  if (!widest) throw new InputError(`${file.name}: the file is empty.`);
  const expected = LAYOUTS.map(({ kind, needs }) => `${kind} need ${needs}`).join('; ');
  throw widest.fault(`the columns ${examples(widest.header, 8)} fit no known layout: ${expected}.`);
}
