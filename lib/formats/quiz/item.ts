import { sum } from 'd3-array';
import { MAX_OPTIONS } from '@/lib/data/dataset';
import { codeOf, marksIn, NO_ANSWER, UNREADABLE_MARKS } from '@/lib/formats/matching/option-names';
import { tidy } from '@/lib/formats/tables/cells';

/** One spelling of an answer to one item. */
export interface Answer {
  value: string;
  /** The first row that has it, and how many do. */
  row: number;
  rows: number;
  /** The points that it earned. After regrading there can be several values. */
  points: Set<number>;
  several?: boolean;
}

/** A title that is only a question number, such as "Q3". */
export const NUMBERED = /^(?:q|qn|question|item|frage|pregunta|domanda|vraag)?[\s_#.-]*(\d{1,4})[.)]?$/i;

/** A question as one quiz export shows it, before it is matched to the course's. */
export class Item {
  readonly answers = new Map<string, Answer>();
  /** Every option, where the export lists them. */
  options: string[] = [];
  /** What the export calls right. */
  readonly keys = new Set<string>();
  possible = NaN;
  /** Its options go by letters or numbers, rather than by their text. */
  coded = false;
  /** Why it is left out. */
  omitted?: string;

  constructor(
    public title: string,
    readonly version = '',
  ) {}

  answer(cell: string, row: number, points: number): Answer {
    let answer = this.answers.get(cell);
    if (!answer) {
      const value = tidy(cell);
      answer = this.answers.get(value) ?? { value, row, rows: 0, points: new Set() };
      this.answers.set(value, answer).set(cell, answer);
    }
    answer.rows++;
    if (!Number.isNaN(points)) answer.points.add(points);
    return answer;
  }

  addKey(cell: string) {
    if (cell) this.keys.add(tidy(cell));
  }

  get numbered(): boolean {
    return NUMBERED.test(this.title);
  }

  get given(): Answer[] {
    return [...new Set(this.answers.values())].filter(({ value }) => value);
  }

  /** Where the export does not say what is possible, the most that anyone earned. */
  get fullPoints(): number {
    const most = this.given.reduce((best, { points }) => Math.max(best, ...points), 0);
    return (this.possible || most) > 0 ? this.possible || most : Infinity;
  }

  /** The stated keys, and the answers that earned full points. */
  get right(): string[] {
    const full = this.fullPoints;
    const earning = this.given.filter(({ points }) => Math.max(...points) >= full);
    return [...new Set([...this.keys, ...earning.map(({ value }) => value)])];
  }

  /** Every option that is known of it. */
  get values(): string[] {
    const chosen = this.given.filter(({ several }) => !several).map(({ value }) => value);
    return [...new Set([...this.options, ...this.keys, ...chosen])];
  }

  /** Whether nearly every answer is a letter or a number that can stand for an option. */
  isWrittenIn(code: 'letter' | 'number'): boolean {
    const fits = (value: string) =>
      codeOf(value) === code ||
      (code === 'letter' && /^t$/i.test(value)) ||
      (marksIn(value).length > 0 && /\d/.test(value) === (code === 'number') && !/[a-z]{3}/.test(value));
    const marked = this.given.filter(({ value }) => !NO_ANSWER.test(value) && !UNREADABLE_MARKS.test(value));
    const rows = (answers: Answer[]) => sum(answers, (answer) => answer.rows);
    return (
      [...this.keys].every(fits) && rows(marked.filter(({ value }) => fits(value))) >= 0.8 * rows(marked)
    );
  }

  /** Decides whether it is a multiple-choice question with one right option. `separator` joins several marks. */
  screen(separator?: RegExp) {
    const single = new Set(this.values);
    const isSeveral = (value: string) =>
      this.coded
        ? marksIn(value).length > 0
        : !this.options.includes(value) &&
          Boolean(separator?.test(value) && value.split(separator).some((part) => single.has(part.trim())));
    const right = this.right;
    if (!this.coded) for (const answer of this.given) answer.several ??= isSeveral(answer.value);

    if (right.some((value) => isSeveral(value) || this.answers.get(value)?.several))
      this.omitted ??= 'several options are right together';
    if (!this.coded && this.values.length > MAX_OPTIONS)
      this.omitted ??= `more than ${MAX_OPTIONS} different answers, so not multiple choice`;
    if (Math.max(...(this.answers.get('')?.points ?? [])) > 0 && !this.coded)
      this.omitted ??= 'an empty answer earned points, so its options may be pictures that the export drops';
    if (this.given.length + this.keys.size + this.options.length === 0) this.omitted ??= 'nobody answered';
  }
}
