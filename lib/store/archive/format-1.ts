// An archive of format 1 has no database, only tables and records. From those this writes the database that its
// release would have had, which the migrations then bring up to date. Both ends are frozen, so this never changes.
import Database from 'better-sqlite3';
import { group } from 'd3-array';
import { bankOf, BLANK, MARKED_RIGHT, MARKED_WRONG, SEVERAL_MARKS, type Bank } from '@/lib/data/dataset';
import type { Archive } from '@/lib/formats/archive/archive';
import {
  readByStudent,
  sharedName,
  studentsIn,
  type Format1Student,
} from '@/lib/formats/archive/format-1-responses';
import { codeOf, ordinalOf } from '@/lib/formats/matching/option-names';
import { cellAt, type Table } from '@/lib/formats/tables/table';
import { migrateFile, using } from '@/lib/store/db/engines/sqlite';
import { readMigrations } from '@/lib/store/db/installation';
import { pack } from '@/lib/store/db/packing';
import { newPseudonym } from '@/lib/store/imports/students';
import { writeDecisions, writeRuns } from './format-1-decisions';
import { Format1Writer, type Signed } from './format-1-writer';

interface Format1Import extends Signed {
  id: number;
  courseId: string;
  version: number | null;
  questions: number;
  undo: { firstQuestion: number } | null;
}

/** Resolves to notices for the person who imports the archive. */
export function writeFormat1(archive: Archive, file: string): Promise<string[]> {
  return using(new Database(file), (database) => {
    migrateFile(database, readMigrations().slice(0, 1));
    return database.transaction(() => {
      const imports = (archive.json('records/imports.json') as Format1Import[]).filter(
        ({ version }) => version !== null,
      );
      const { name, simulated, createdAt } = archive.json('course.json') as Record<string, unknown>;
      const out = new Format1Writer(database, imports.at(0)?.courseId ?? 'archive');
      out.insert('Course', { id: out.courseId, name, simulated, createdAt });
      const bank = writeQuestions(archive.table('questions.csv'), out);
      writeDecisions(archive, out);
      writeRuns(archive, bank, out);
      for (const row of imports) out.insertSigned('Import', row);
      const notices = writeStudents(archive, bank, imports, out);
      database.exec(TOTALS);
      return notices;
    })();
  });
}

/** The data's version is put past every run's, since the archive has only an outline of what they found. */
const TOTALS = `
  UPDATE "Import" SET
    responses = (SELECT coalesce(sum(length(answers)), 0) FROM "History" WHERE "importId" = "Import".id),
    students = (SELECT count(*) FROM (SELECT min("importId") AS id FROM "History" GROUP BY "studentId") firsts
      WHERE firsts.id = "Import".id);
  UPDATE "Course" SET
    "dataVersion" = 1 + (SELECT coalesce(max(v), 0) FROM (SELECT version AS v FROM "Import" UNION SELECT "dataVersion" FROM "Run")),
    "decisionVersion" = (SELECT coalesce(max(version), 0) FROM "Change"),
    "lastNumber" = (SELECT coalesce(max(number), 0) FROM (
      SELECT number FROM "Misconception" UNION SELECT number FROM "Verdict" UNION SELECT number FROM "Reteaching"
      UNION SELECT value ->> 'number' FROM "Result", json_each(clusters)));`;

function writeQuestions(table: Table, out: Format1Writer): Bank {
  const worded = table
    .all(/^option_(?!names$)/)
    .map((at) => ({ at, name: table.header[at].slice('option_'.length) }));
  const questions: Bank['questions'] = [];
  table.readCells((cells) => {
    const cell = (column: string) => cellAt(cells, table.find(column));
    const texts = new Map(
      worded.filter(({ at }) => cellAt(cells, at)).map(({ at, name }) => [name, cellAt(cells, at)]),
    );
    const names = cell('option_names') ? cell('option_names').split('\n') : [...texts.keys()];
    // An option that a form gave by its text has that as its name too, and the archive wrote only the name.
    const isByText = cell('text') && names.some((name, i) => ordinalOf(name) !== i + 1);
    const textOf = (name: string) => (isByText && codeOf(name) !== 'letter' ? name : undefined);
    const options = names.map((name) => ({ name, text: texts.get(name) ?? textOf(name) }));
    const [key, subjects] = [
      names.indexOf(cell('correct_option')),
      cell('subjects').split('|').filter(Boolean),
    ];
    const wording = { text: cell('text') || null, image: cell('image') || null };
    out.insertOwn('Question', {
      index: questions.length,
      name: cell('question'),
      options,
      key,
      subjects,
      ...wording,
    });
    questions.push({ id: cell('question'), options, key, subjects });
  });
  return bankOf(questions);
}

function writeStudents(archive: Archive, bank: Bank, imports: Format1Import[], out: Format1Writer): string[] {
  const finished = new Set(imports.map(({ id }) => id));
  const records = studentsIn(archive)
    .map((record) => ({
      ...record,
      imports: record.imports.filter(({ importId }) => finished.has(importId)),
    }))
    .filter((record) => record.imports.length > 0);
  const classIds = writeClasses(records, out);
  const write = ({ id, name, shownName, pseudonym, filedClass, mergedInto, ...record }: Format1Student) => {
    out.insertOwn('Student', {
      id,
      name,
      shownName,
      pseudonym,
      filedClass,
      keptId: mergedInto,
      classId: classIds.get(record.class),
    });
    for (const [table, notes] of [
      ['Verdict', record.verdicts],
      ['Reteaching', record.reteachings],
    ] as const)
      for (const { error, by, ...note } of notes)
        out.insert(table, { ...note, studentId: id, number: error, userId: out.userId(by) });
  };
  records.forEach(write);

  const table = archive.table('responses.csv');
  const writeHistories = historyWriter(table, bank, imports, out);
  const [unanswered, notices] = [new Set<Format1Student>(records), [] as string[]];
  let lastId = records.reduce((most, { id }) => Math.max(most, id), 0);
  readByStudent(table, records, (owners, rows) => {
    let [owner] = owners;
    if (owners.length > 1) {
      const blank = {
        shownName: null,
        verdicts: [],
        reteachings: [],
        imports: [{ ...owner.imports[0], aliases: null }],
      };
      owner = { ...owner, ...blank, id: ++lastId, name: sharedName(owners), pseudonym: newPseudonym() };
      write(owner);
      notices.push(
        `This archive does not say which answers are whose among ${owners.length} students of one name. They are kept under "${owner.name}". An export from this version of Misstep tells them apart.`,
      );
    }
    unanswered.delete(owner);
    writeHistories(owner, rows);
  });
  for (const record of unanswered) writeHistories(record, []);
  return notices;
}

function writeClasses(records: Format1Student[], out: Format1Writer): Map<string | null, number> {
  const classes = group(
    records.filter((record) => record.class !== null),
    (record) => record.class,
  );
  const ids = new Map<string | null, number>();
  for (const [name, students] of classes) {
    // A class whose students were filed under a name that no class has now has been renamed.
    const filedAs =
      students.find(({ filedClass }) => filedClass && !classes.has(filedClass))?.filedClass ?? name;
    out.insertOwn('Class', { id: ids.size + 1, name, filedAs });
    ids.set(name, ids.size + 1);
  }
  return ids;
}

/** The archive does not say which import a response came in. It is taken to be the one that added its question. */
function historyWriter(table: Table, bank: Bank, imports: Format1Import[], out: Format1Writer) {
  const indexOf = new Map(bank.questions.map(({ id }, q) => [id, q]));
  const addedBy = new Int32Array(bank.questions.length);
  for (const { id, undo, questions } of imports)
    if (undo) addedBy.fill(id, undo.firstQuestion, undo.firstQuestion + questions);
  const columns = ['question', 'option', 'correct', 'timestamp'].map((name) => table.find(name));

  return ({ id: studentId, imports: theirs }: Format1Student, rows: string[][]) => {
    const own = theirs.map(({ importId }) => importId);
    let importId = Math.min(...own);
    const responses = rows.map((cells) => {
      const [id, option, correct, timestamp] = columns.map((at) => cellAt(cells, at));
      const question = indexOf.get(id) ?? -1;
      const position = bank.questions.at(question)?.options.findIndex(({ name }) => name === option) ?? -1;
      const code = CODES.get(option + (option ? '' : correct));
      if (question < 0 || (position < 0 && code === undefined))
        throw table.fault('it has an answer that questions.csv does not. Export the course again.');
      if (addedBy[question] > importId && own.includes(addedBy[question])) importId = addedBy[question];
      return {
        importId,
        question,
        answer: position < 0 ? (code ?? BLANK) : position,
        time: Date.parse(timestamp),
      };
    });
    const byImport = group(responses, (response) => response.importId);
    for (const history of theirs) {
      const some = byImport.get(history.importId) ?? [];
      out.insert('History', {
        ...{ ...history, studentId },
        questions: pack(Int32Array.from(some, ({ question }) => question)),
        answers: pack(Int8Array.from(some, ({ answer }) => answer)),
        times: some.some(({ time }) => !Number.isNaN(time))
          ? pack(Float64Array.from(some, ({ time }) => time))
          : null,
      });
    }
  };
}

/** A response's stored answer, from its `option` cell, or else its `correct` cell. */
const CODES = new Map([
  ['', BLANK],
  ['*', SEVERAL_MARKS],
  ['1', MARKED_RIGHT],
  ['0', MARKED_WRONG],
]);
