import type { Cluster, Diagnosis, Report, Suggestion } from '@/lib/data/analysis';
import {
  locate,
  MARKED_RIGHT,
  MARKED_WRONG,
  NONE,
  questionsOf,
  SEVERAL_MARKS,
  wrongOptions,
  type Bank,
  type Dataset,
} from '@/lib/data/dataset';
import type { Label, LibraryEntry } from '@/lib/data/guidance';
import { naturally } from '@/lib/formats/matching/names';
import { csvChunks, toCsv, type Cell } from '@/lib/formats/tables/csv';
import { timestampOf } from '@/lib/formats/tables/dates';

export { csvChunks, toCsv, type Cell };

/** Yields pieces, as the file can outgrow a string. Rows are in each student's time order. */
export function responsesCsv(data: Dataset): Iterable<string> {
  const marked = data.answer.some((answer) => answer === MARKED_RIGHT || answer === MARKED_WRONG);
  const chosen = !marked || data.answer.some((answer) => answer >= 0 || answer === SEVERAL_MARKS);
  const { time, question, answer } = data;
  const subjects = data.questions.map((each) => each.subjects.join('|'));
  const optionOf = (row: number) =>
    answer[row] >= 0
      ? data.questions[question[row]].options[answer[row]].name
      : answer[row] === SEVERAL_MARKS
        ? '*'
        : '';

  const columns = new Map<string, (row: number, student: number) => Cell>();
  columns.set('student', (_, student) => data.students[student]);
  columns.set('question', (row) => data.questions[question[row]].id);
  if (chosen) columns.set('option', optionOf);
  if (marked)
    columns.set('correct', (row) =>
      answer[row] === MARKED_RIGHT ? 1 : answer[row] === MARKED_WRONG ? 0 : '',
    );
  if (marked && subjects.some(Boolean)) columns.set('subjects', (row) => subjects[question[row]]);
  if (time) columns.set('timestamp', (row) => timestampOf(time[row]));
  if (data.classes.length > 0) columns.set('class', (_, student) => data.classes[data.classOf[student]]);

  function* rows() {
    const cells = [...columns.values()];
    for (let s = 0; s < data.students.length; s++) {
      for (let row = data.historyStart[s]; row < data.historyStart[s + 1]; row++)
        yield cells.map((cell) => cell(row, s));
    }
  }
  return csvChunks([...columns.keys()], rows());
}

/** `exact` also names the options that the wording does not give, so that responses read back as they were. */
export function questionsCsv(bank: Pick<Bank, 'questions'>, { exact = false } = {}): string {
  const questions = questionsOf(bank).map((q) => bank.questions[q]);
  const worded = questions.flatMap(({ options }) =>
    options.filter(
      ({ text, name }) =>
        text && /^([A-Z]|\d+)$/.test(name) && (text !== name || (!exact && /\D/.test(name))),
    ),
  );
  const names = [...new Set(worded.map(({ name }) => name))].sort(naturally);
  const details = (['text', 'image'] as const).filter((detail) =>
    questions.some((question) => question[detail]),
  );
  const optionNames = questions.map(({ options }) =>
    options.every(({ name, text }, i) => name === names[i] && text && text !== name)
      ? ''
      : options.map(({ name }) => name).join('\n'),
  );
  const namesOptions = exact && optionNames.some(Boolean);
  return toCsv(
    [
      ...['question', 'correct_option', 'subjects', ...details],
      ...names.map((name) => `option_${name}`),
      ...(namesOptions ? ['option_names'] : []),
    ],
    questions.map((question, q) => [
      question.id,
      question.key === NONE ? '' : question.options[question.key].name,
      question.subjects.join('|'),
      ...details.map((detail) => question[detail]),
      ...names.map((name) => question.options.find((option) => option.name === name)?.text),
      ...(namesOptions ? [optionNames[q]] : []),
    ]),
  );
}

export function labelsCsv(bank: Bank, labels: readonly Label[]): string {
  return toCsv(
    ['question', 'option', 'misconception'],
    labels.map(({ option, misconception }) => [...optionCells(bank, option), misconception]),
  );
}

/** Labels with how and by whom each was made. A null misconception is "no nameable error". */
export function attributedLabelsCsv(
  bank: Bank,
  labels: readonly { option: number; misconception: string | null; source: string; by: string }[],
): string {
  return toCsv(
    ['question', 'option', 'misconception', 'source', 'by'],
    labels.map(({ option, misconception, source, by }) => [
      ...optionCells(bank, option),
      misconception ?? '',
      source,
      by,
    ]),
  );
}

export function misconceptionsCsv(library: readonly LibraryEntry[]): string {
  return toCsv(
    ['misconception', 'description', 'teaching_note', 'subjects', 'archived'],
    library.map(({ name, description, teachingNote, subjects, archived }) => [
      name,
      description,
      teachingNote,
      subjects.join('|'),
      archived ? 'yes' : 'no',
    ]),
  );
}

/** Each cluster's misconception, else "cluster N", made distinct from every name that people gave. */
export function clusterNames(
  clusters: readonly Pick<Cluster, 'misconception'>[],
  labels: readonly Label[],
): string[] {
  const taken = new Set([...labels, ...clusters].map(({ misconception }) => misconception?.toLowerCase()));
  return clusters.map(({ misconception }, i) => {
    let name = `cluster ${i + 1}`;
    while (taken.has(name)) name += ' (unnamed)';
    return misconception ?? name;
  });
}

/** A row per wrong option. A labelled option stands under its label, whatever the run made of it. */
export function clustersCsv(
  bank: Bank,
  clusters: readonly Pick<Cluster, 'misconception' | 'status' | 'members'>[],
  labels: readonly Label[],
): string {
  const names = clusterNames(clusters, labels);
  const placed = new Map<number, Cell[]>();
  clusters.forEach(({ members, status }, c) => {
    for (const { option, confidence } of members) placed.set(option, [names[c], status, rounded(confidence)]);
  });
  const labelled = new Map<number, string>();
  for (const { option, misconception } of labels) {
    // An option with several labels is listed under the one whose cluster holds it.
    if (!labelled.has(option) || placed.get(option)?.[0] === misconception)
      labelled.set(option, misconception);
  }
  for (const [option, misconception] of labelled) placed.set(option, [misconception, 'labelled', 1]);
  return toCsv(
    ['question', 'option', 'cluster', 'status', 'confidence'],
    wrongOptions(bank).map((option) => [
      ...optionCells(bank, option),
      ...(placed.get(option) ?? ['', '', '']),
    ]),
  );
}

/** Each option's suggestions come best first. */
export function suggestionsCsv(
  bank: Bank,
  options: Iterable<{ option: number; suggestions: Suggestion[] }>,
): string {
  return toCsv(
    ['question', 'option', 'rank', 'misconception', 'probability'],
    [...options].flatMap(({ option, suggestions }) =>
      suggestions.map(({ misconception, probability }, i) => [
        ...optionCells(bank, option),
        i + 1,
        misconception,
        rounded(probability),
      ]),
    ),
  );
}

/** Yields pieces. Given a generator, it holds only one error's diagnoses in memory at a time. */
export function diagnosesCsv(
  students: readonly string[],
  errors: Iterable<{ misconception: string; diagnoses: Iterable<Diagnosis> }>,
): Iterable<string> {
  function* rows() {
    for (const { misconception, diagnoses } of errors) {
      for (const { student, probability, picked, chances } of diagnoses) {
        yield [students[student], misconception, rounded(probability), picked, chances];
      }
    }
  }
  return csvChunks(['student', 'misconception', 'probability', 'picked', 'chances'], rows());
}

/** A row per value of metrics.json, under its path there, such as `clustering.ari`. */
export function metricsCsv(report: Report): string {
  const flatten = (value: unknown, path: string[]): Cell[][] => {
    if (value && typeof value === 'object') {
      return Object.entries(value).flatMap(([key, inner]) => flatten(inner, [...path, key]));
    }
    return [[path.join('.'), typeof value === 'boolean' ? String(value) : ((value ?? '') as Cell)]];
  };
  return toCsv(['metric', 'value'], flatten(report, []));
}

function optionCells(bank: Bank, number: number): Cell[] {
  const { question, option } = locate(bank, number);
  return [question.id, option.name];
}

const rounded = (share: number) => Math.round(share * 1e4) / 1e4;
