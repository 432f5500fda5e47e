import type { InputFile } from '@/lib/formats/containers/bytes';
import { csvLine } from '@/lib/formats/tables/csv';
import { cellAt } from '@/lib/formats/tables/table';
import { Archive, DATABASE } from './archive';
import { readByStudent, sharedName, studentsIn } from './format-1-responses';
import { distinctNames } from './namesakes';

/** Replaces each course archive by its tables. Used where it is added to other data and cannot be restored whole. */
export function withArchivesAsTables(files: readonly InputFile[], notices: string[]): InputFile[] {
  return Archive.among(files).reduce(
    (rest, archive) => {
      notices.push(
        `${archive.name} is a whole course, of which only the responses, questions, labels and misconceptions are read here. Teachers' notes, renamed and merged students, experts' other decisions and the history come too where an administrator imports it alone into an empty course.`,
      );
      const tables = archive.tables.map((file) =>
        file.name.endsWith('responses.csv') ? responsesOf(archive) : file,
      );
      return [...rest.filter((file) => !archive.owns(file)), ...tables];
    },
    [...files],
  );
}

function responsesOf(archive: Archive): InputFile {
  const file = archive.file('responses.csv');
  const students = archive.files.has(DATABASE)
    ? []
    : studentsIn(archive).filter(({ mergedInto }) => mergedInto === null);
  const distinct = distinctNames(students.map(({ name }) => name));
  if (students.every(({ name }, s) => name === distinct[s])) return file;

  const [table, names] = [
    archive.table('responses.csv'),
    new Map(students.map((student, s) => [student, distinct[s]])),
  ];
  const pieces = [Buffer.from(csvLine(table.header))];
  readByStudent(table, students, (owners, rows) => {
    const name = owners.length === 1 ? names.get(owners[0]) : sharedName(owners);
    const lines = rows.map((cells) => csvLine(cells.map((_, at) => (at === 0 ? name : cellAt(cells, at)))));
    pieces.push(Buffer.from(lines.join('')));
  });
  return { ...file, bytes: Buffer.concat(pieces) };
}
