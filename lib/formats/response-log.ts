import type { InputError } from '@/lib/data/input-error';
import { Column } from './column';
import { LIMITS } from './limits';
import type { AnswerSpelling } from './matching/answer-spellings';
import { Names } from './matching/names';
import type { Table } from './tables/table';
import { count } from './wording';

/** Responses in the order that they were read, as columns. */
export class ResponseLog {
  size = 0;
  readonly classes = new Names();
  /** Each distinct pair of question and answer. */
  readonly spellings: AnswerSpelling[] = [];

  readonly student = new Column(Int32Array, 0);
  readonly spelling = new Column(Int32Array, 0);
  /** An index into `classes` plus one, so that a file without classes takes no room. */
  readonly class = new Column(Int32Array, 0);
  readonly order = new Column(Float64Array, NaN);
  readonly time = new Column(Float64Array, NaN);
  /** For an ambiguous date such as 03/04/2026: the time that it would be if day and month were swapped. */
  readonly otherTime = new Column(Float64Array, NaN);
  /** Per file with such timestamps: what to say, and what to throw if the two readings give different orders. */
  readonly doubts: { notice: string; refusal?: () => InputError }[] = [];

  /** Returns the response's number, for the other columns. */
  add(student: number, spelling: AnswerSpelling, table: Table, row: number): number {
    this.student.set(this.size, student);
    this.spelling.set(this.size, (spelling.logged ??= this.spellings.push(spelling) - 1));
    if (this.size === LIMITS.responses || student >= LIMITS.students) {
      const most = `${count(LIMITS.responses, 'response')} and ${count(LIMITS.students, 'student')}`;
      throw table.fault(`${most} are the most that can be read at once.`, row);
    }
    return this.size++;
  }
}
