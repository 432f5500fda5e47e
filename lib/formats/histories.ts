import { MARKED_WRONG, MAX_OPTIONS, NONE, type Dataset } from '@/lib/data/dataset';
import type { Column } from './column';
import type { AnswerSpelling } from './matching/answer-spellings';
import type { ResponseLog } from './response-log';
import { count } from './wording';

type Histories = Omit<Dataset, 'questions' | 'optionStart' | 'questionOf'>;

const ANSWER_CODES = MAX_OPTIONS - MARKED_WRONG;

/** Turns the log into each student's history, oldest first and without exact repeats. */
export function historiesOf(
  log: ResponseLog,
  students: string[],
  answerOf: (spelling: AnswerSpelling) => number,
  notices: string[],
): Histories {
  const { start, rows } = groupByStudent(log, students.length);
  const questionOf = Int32Array.from(log.spellings, (spelling) => spelling.question.index);
  const answers = Int8Array.from(log.spellings, answerOf);
  const historyStart = new Int32Array(students.length + 1);
  const question = new Int32Array(log.size);
  const answer = new Int8Array(log.size);
  const time = new Float64Array(log.time.used ? log.size : 0);
  const classOf = new Int32Array(students.length).fill(NONE);
  const moved = new Set<number>();
  const atThisMoment = new Set<number>();

  let size = 0;
  students.forEach((_, s) => {
    const history = rows.subarray(start[s], start[s + 1]);
    sortHistory(log, history);
    history.forEach((row, i) => {
      const inClass = log.class.get(row) - 1;
      if (inClass !== NONE && classOf[s] !== NONE && inClass !== classOf[s]) moved.add(s);
      if (inClass !== NONE) classOf[s] = inClass;

      const spelling = log.spelling.get(row);
      if (i > 0 && simultaneous(log, history[i - 1], row)) {
        atThisMoment.add(question[size - 1] * ANSWER_CODES + answer[size - 1]);
        if (atThisMoment.has(questionOf[spelling] * ANSWER_CODES + answers[spelling])) return;
      } else if (atThisMoment.size > 0) atThisMoment.clear();

      question[size] = questionOf[spelling];
      answer[size] = answers[spelling];
      if (log.time.used) time[size] = Number.isNaN(log.otherTime.get(row)) ? log.time.get(row) : NaN;
      size++;
    });
    historyStart[s + 1] = size;
  });

  notices.push(...log.doubts.map((doubt) => doubt.notice));
  if (size < log.size) {
    notices.push(
      `Left out ${count(log.size - size, 'row')} with the same student, question, answer and time or order as another.`,
    );
  }
  if (moved.size > 0) {
    notices.push(`Placed ${count(moved.size, 'student')} with several classes in their latest.`);
  }
  const times = time.subarray(0, size);
  return {
    students,
    classes: log.classes.list,
    classOf,
    historyStart,
    question: question.subarray(0, size),
    answer: answer.subarray(0, size),
    ...(times.some(Number.isFinite) && { time: times }),
  };
}

function groupByStudent(log: ResponseLog, students: number): { start: Int32Array; rows: Int32Array } {
  const start = new Int32Array(students + 1);
  for (let row = 0; row < log.size; row++) start[log.student.get(row) + 1]++;
  for (let s = 1; s < start.length; s++) start[s] += start[s - 1];
  const next = start.slice();
  const rows = new Int32Array(log.size);
  for (let row = 0; row < log.size; row++) rows[next[log.student.get(row)]++] = row;
  return { start, rows };
}

function sortHistory(log: ResponseLog, history: Int32Array) {
  if (!log.time.used && !log.order.used) return;
  const sorted = inTimeOrder(history, (row) => log.time.get(row), log.order);
  const refusal = log.doubts.find((doubt) => doubt.refusal)?.refusal;
  if (refusal) {
    const otherwise = inTimeOrder(history, (row) => log.otherTime.get(row) || log.time.get(row), log.order);
    if (otherwise.some((row, i) => row !== sorted[i])) throw refusal();
  }
  history.set(sorted);
}

/** By time, then by `order`, then as in the file. Where only `order` is complete, it alone decides. */
function inTimeOrder(history: Int32Array, timeOf: (row: number) => number, order: Column): number[] {
  const entries: { row: number; time: number; order: number }[] = [];
  for (const row of history) entries.push({ row, time: timeOf(row), order: order.get(row) });
  const timed = fillGaps(entries, 'time');
  const ordered = fillGaps(entries, 'order');
  const byTime = timed || !ordered;
  return entries.sort((a, b) => (byTime && a.time - b.time) || a.order - b.order).map(({ row }) => row);
}

/** A row without a value takes that of the row above, and so stays after it. Returns true if there were no gaps. */
function fillGaps<Key extends string>(entries: Record<Key, number>[], key: Key): boolean {
  let complete = true;
  entries.forEach((entry, i) => {
    if (!Number.isNaN(entry[key])) return;
    entry[key] = i > 0 ? entries[i - 1][key] : -Number.MAX_VALUE;
    complete = false;
  });
  return complete;
}

/** Rows with neither time nor order are never simultaneous: a repeat there may be a second attempt. */
function simultaneous({ time, order }: ResponseLog, a: number, b: number): boolean {
  const same = Object.is(time.get(a), time.get(b)) && Object.is(order.get(a), order.get(b));
  return same && !(Number.isNaN(time.get(a)) && Number.isNaN(order.get(a)));
}
