import { InputError } from '@/lib/data/input-error';
import type { Layout } from './layout';
import { keyList, keyRow } from './layouts/answer-key';
import { blackboard } from './layouts/blackboard';
import { gradescope, scantron, zipGrade } from './layouts/bubble-sheets';
import { canvasClassic, canvasNewQuizzes } from './layouts/canvas';
import { ednetQuestions, ednetStudent } from './layouts/ednet';
import * as eedi from './layouts/eedi';
import { googleForms, microsoftForms } from './layouts/forms';
import { grid } from './layouts/grid';
import { kahoot } from './layouts/kahoot';
import { labels } from './layouts/labels';
import { longTable, mapped } from './layouts/long-table';
import { misconceptions } from './layouts/misconceptions';
import { moodle } from './layouts/moodle';
import { plickers } from './layouts/plickers';
import { questions } from './layouts/questions';
import { responses } from './layouts/responses';
import { socrative } from './layouts/socrative';
import { assistments, kddCup } from './layouts/tutor-logs';
import { possibleHeaders } from './tables/header';
import { Table, type InputFile } from './tables/table';

/** Known by their headings. The first that fits reads the file. */
const LAYOUTS: Layout[] = [
  ...[questions, responses, labels, misconceptions],
  ...[ednetStudent, ednetQuestions, assistments, kddCup, ...Object.values(eedi)],
  ...[googleForms, microsoftForms, moodle, canvasClassic, canvasNewQuizzes, blackboard],
  ...[zipGrade, gradescope, kahoot, plickers, socrative],
  ...[longTable, keyList],
];

/** Layouts recognised by their shape. They are tried only if no row is a known header. */
export const SHAPES: Layout[] = [scantron, keyRow, grid];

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

export interface Recognised {
  table: Table;
  layout: Layout;
}

/** Finds a file's header and layout by its content. A table of no known layout is one to be `mapped`. */
export function recognise(file: InputFile): Recognised {
  const tables: Table[] = [];
  for (const header of possibleHeaders(file)) {
    const table = new Table(file, header);
    const mistake = NOT_INPUT.find(({ columns }) => table.has(...columns));
    if (mistake)
      throw table.fault(`these are the columns of ${mistake.is}. It is not an input: leave it out.`);
    const layout = LAYOUTS.find((candidate) => candidate.recognises(table));
    if (layout) return { table, layout };
    tables.push(table);
  }
  if (tables.length === 0) throw new InputError(`${file.name}: the file is empty.`);
  // A title fills few cells of its row, and what lies below the first full row is data.
  const filled = ({ header }: Table) => header.filter(Boolean).length;
  const most = Math.max(...tables.map(filled));
  const upToFull = tables.slice(0, tables.findIndex((table) => filled(table) === most) + 1);
  const likely = upToFull.filter((table) => 2 * filled(table) > most);
  for (const table of likely) {
    const layout = SHAPES.find((candidate) => candidate.recognises(table));
    if (layout) return { table, layout };
  }
  return { table: likely[0], layout: mapped };
}
