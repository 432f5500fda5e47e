// Format 1 wrote namesakes under one name. Its rows are in the order of its records, which usually separates them.
import type { StudentIdentity } from '@/lib/data/importing';
import { tidy } from '@/lib/formats/tables/cells';
import { cellAt, type Table } from '@/lib/formats/tables/table';
import type { Archive } from './archive';

/** An entry of records/students.json. */
export interface Format1Student {
  id: number;
  name: string;
  shownName: string | null;
  pseudonym: string;
  filedClass: string | null;
  class: string | null;
  mergedInto: number | null;
  imports: { importId: number; aliases: StudentIdentity[] | null }[];
  verdicts: {
    error: number;
    holds: boolean;
    picked: number;
    chances: number;
    createdAt: string;
    by: string;
  }[];
  reteachings: { error: number; time: string; by: string }[];
}

export const studentsIn = (archive: Archive) => archive.json('records/students.json') as Format1Student[];

/** The name given to the rows of namesakes who cannot be told apart. */
export const sharedName = (owners: Format1Student[]) =>
  `${owners[0].name} (${owners.length} students, not told apart)`;

/** Visits each student's rows of the archive's responses. Rows that cannot be separated have several owners. */
export function readByStudent(
  table: Table,
  records: Format1Student[],
  visit: (owners: Format1Student[], rows: string[][]) => void,
): void {
  const students = records.filter(({ mergedInto }) => mergedInto === null);
  const [nameAt, classAt] = [table.find('student'), table.find('class')];
  const keyOf = (name: string, className: string | null) => `${tidy(name)}\n${tidy(className ?? '')}`;
  let [next, key, block] = [0, '', [] as string[][]];

  function endBlock(row?: number) {
    if (block.length === 0) return;
    const fits = (s: number) => s < students.length && keyOf(students[s].name, students[s].class) === key;
    while (next < students.length && !fits(next)) next++;
    const first = next;
    while (fits(next)) next++;
    const owners = students.slice(first, next);
    if (owners.length === 0)
      throw table.fault(
        'the rows above do not follow records/students.json. Import the tables without the other files.',
        row,
      );
    const starts = owners.length === 1 ? [0] : startsOf(table, owners, block);
    if (starts) starts.forEach((start, i) => visit([owners[i]], block.slice(start, starts.at(i + 1))));
    else visit(owners, block);
  }

  table.readCells((cells, row) => {
    const own = keyOf(cellAt(cells, nameAt), cellAt(cells, classAt));
    if (own !== key) {
      endBlock(row);
      [key, block] = [own, []];
    }
    block.push(cells);
  });
  endBlock();
}

/** Where each owner's rows begin, if there is only one way to split them. */
function startsOf(table: Table, owners: Format1Student[], rows: string[][]): number[] | undefined {
  const column = (name: string) => rows.map((cells) => cellAt(cells, table.find(name)));
  const [questions, times] = [column('question'), column('timestamp').map(Date.parse)];
  // One student's rows never go back in time.
  const backInTime = [...rows.keys()].filter((i) => i === 0 || times[i] < times[i - 1]);
  if (backInTime.length === owners.length) return backInTime;
  // Students who were imported from one file all begin with its first question.
  const again = [...rows.keys()].filter((i) => questions[i] === questions[0]);
  const cameTogether =
    new Set(owners.map(({ imports }) => Math.min(...imports.map(({ importId }) => importId)))).size === 1;
  const fits = cameTogether && again.length === owners.length && backInTime.every((i) => again.includes(i));
  return fits ? again : undefined;
}
