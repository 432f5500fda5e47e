import { ownersOf } from './groups';

export const MAX_OPTIONS = 10;

/** Codes for answers that chose no single option. None of them counts as a wrong option. */
export const BLANK = -1;
export const SEVERAL_MARKS = -2;
/** In data that holds correctness only. */
export const MARKED_RIGHT = -3;
export const MARKED_WRONG = -4;

/** An index that points at nothing: no key, no class, no cluster. */
export const NONE = -1;

export interface Option {
  /** What the files call it, usually a letter. */
  name: string;
  text?: string;
}

export interface Question {
  id: string;
  /** Only ever appended to, so a position is an option's permanent identity. */
  options: Option[];
  /** The position of the correct option; NONE where the key is missing or in dispute. */
  key: number;
  subjects: string[];
  text?: string;
  image?: string;
}

/** Holds the place of a question that an undone import took away, so that those after it keep theirs. */
export const VACANCY: Question = { id: '', options: [], key: NONE, subjects: [] };

export const isVacancy = ({ id }: Question) => id === VACANCY.id;

/** The places that hold a question. Whatever lists or counts questions starts from these. */
export function questionsOf({ questions }: Pick<Bank, 'questions'>): number[] {
  return [...questions.keys()].filter((q) => !isVacancy(questions[q]));
}

/**
 * Questions with their options numbered across the whole bank. Wherever code says `option` it means
 * that number, `optionStart[question] + position`. It shifts when the bank grows, so it is never stored.
 */
export interface Bank {
  questions: Question[];
  /** One entry per question, then the number of options. */
  optionStart: Int32Array;
  /** Per option. */
  questionOf: Int32Array;
}

/** A course's responses as columns: student `s` has rows `historyStart[s]` up to `historyStart[s + 1]`, oldest first. */
export interface Dataset extends Bank {
  students: string[];
  classes: string[];
  /** Per student: an index into `classes`, or NONE. */
  classOf: Int32Array;
  historyStart: Int32Array;
  /** Per response. */
  question: Int32Array;
  /** Per response: the chosen option's position in its question, or one of the negative codes above. */
  answer: Int8Array;
  /** Per response, in milliseconds since 1970 and NaN where unknown. Absent when no response has one. */
  time?: Float64Array;
}

export function bankOf(questions: Question[]): Bank {
  const optionStart = new Int32Array(questions.length + 1);
  questions.forEach(({ options }, q) => (optionStart[q + 1] = optionStart[q] + options.length));
  return { questions, optionStart, questionOf: ownersOf(optionStart) };
}

/** The question that an option belongs to, and the option itself. */
export function locate(bank: Bank, option: number): { question: Question; position: number; option: Option } {
  const question = bank.questions[bank.questionOf[option]];
  const position = option - bank.optionStart[bank.questionOf[option]];
  return { question, position, option: question.options[position] };
}

/** Such as "Q12 C". */
export function optionTitle(bank: Bank, number: number): string {
  const { question, option } = locate(bank, number);
  return `${question.id} ${option.name}`;
}

export function optionsOf(bank: Bank, question: number): number[] {
  return bank.questions[question].options.map((_, position) => bank.optionStart[question] + position);
}

/** Without a key, no option of a question is known to be wrong. */
export function isWrong(bank: Bank, option: number): boolean {
  const q = bank.questionOf[option];
  const { key } = bank.questions[q];
  return key !== NONE && option !== bank.optionStart[q] + key;
}

export function wrongOptions(bank: Bank): number[] {
  return [...bank.questionOf.keys()].filter((option) => isWrong(bank, option));
}

/** Oldest first. */
export function rowsOf({ historyStart }: Dataset, student: number): number[] {
  const rows = [];
  for (let row = historyStart[student]; row < historyStart[student + 1]; row++) rows.push(row);
  return rows;
}

/** NaN where unknown. */
export function timeOf({ time }: Pick<Dataset, 'time'>, row: number): number {
  return time?.[row] ?? NaN;
}

/** 1 or 0. Undefined for a blank, several marks, or a question without a key. */
export function correctnessOf({ questions, question, answer }: Dataset, row: number): number | undefined {
  if (answer[row] === MARKED_RIGHT || answer[row] === MARKED_WRONG)
    return Number(answer[row] === MARKED_RIGHT);
  const { key } = questions[question[row]];
  return answer[row] < 0 || key === NONE ? undefined : Number(answer[row] === key);
}

/** The same course with only the given students, in the given order. */
export function selectStudents(data: Dataset, students: readonly number[]): Dataset {
  const historyStart = new Int32Array(students.length + 1);
  students.forEach((s, i) => {
    historyStart[i + 1] = historyStart[i] + data.historyStart[s + 1] - data.historyStart[s];
  });
  const size = historyStart[students.length];
  const copy = <Column extends Int32Array | Int8Array | Float64Array>(from: Column, to: Column) => {
    students.forEach((s, i) =>
      to.set(from.subarray(data.historyStart[s], data.historyStart[s + 1]), historyStart[i]),
    );
    return to;
  };
  return {
    ...data,
    students: students.map((s) => data.students[s]),
    classOf: Int32Array.from(students, (s) => data.classOf[s]),
    historyStart,
    question: copy(data.question, new Int32Array(size)),
    answer: copy(data.answer, new Int8Array(size)),
    time: data.time && copy(data.time, new Float64Array(size)),
  };
}
