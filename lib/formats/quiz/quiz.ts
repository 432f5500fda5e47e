import { BLANK } from '@/lib/data/dataset';
import { Column } from '@/lib/formats/column';
import type { CourseDraft } from '@/lib/formats/course-draft';
import { LIMITS } from '@/lib/formats/limits';
import { shortHash } from '@/lib/formats/prompt-ids';
import { tidy } from '@/lib/formats/tables/cells';
import { possibleTimes } from '@/lib/formats/tables/dates';
import type { Table } from '@/lib/formats/tables/table';
import { Timestamps } from '@/lib/formats/tables/timestamps';
import { count } from '@/lib/formats/wording';
import type { Respondent } from './identity';
import { Item, type Answer } from './item';
import { matchNumbered } from './numbered-questions';
import { resolveAnswers } from './options';
import { placeRespondents, withoutRepeats } from './respondents';
import type { Attempt, QuizSource } from './source';
import { matchWorded } from './worded-questions';

/** What a layout makes of one quiz export. `finish` adds it to the course. */
export class Quiz implements QuizSource {
  title = '';
  private readonly byIdentity = new Map<string, Item>();
  private readonly attempts: Attempt[] = [];
  private readonly answers: { item: Item; answer: Answer }[] = [];
  private readonly numberOf = new Map<Answer, number>();
  private readonly cells = new Column(Int32Array, 0);
  private size = 0;

  constructor(
    readonly table: Table,
    readonly course: CourseDraft,
  ) {}

  get items(): Item[] {
    return [...this.byIdentity.values()];
  }

  /** Finds or creates the item with this identity, such as its column number. */
  item(identity: string | number, title: string, version = ''): Item {
    const key = `${identity}\n${version}`;
    let item = this.byIdentity.get(key);
    if (!item) this.byIdentity.set(key, (item = new Item(this.checked(tidy(title)), version)));
    return item;
  }

  /** Begins a respondent's row. The answers that follow are theirs. */
  addAttempt(respondent: Respondent, row: number, seat?: string) {
    const { person, className, version } = respondent;
    if ([person?.name, ...(person?.ids ?? []), className, version].some(isTooLong))
      throw this.table.fault(
        `a name or id is longer than ${count(LIMITS.nameCharacters, 'character')}.`,
        row,
      );
    // A time zone's abbreviation is ambiguous, so it is dropped and the time is kept as written.
    const time = respondent.time.replace(/ (?![AP]M$)[A-Z]{2,5}$/, '');
    this.attempts.push({ ...respondent, time, row, seat, start: this.size, end: this.size });
  }

  /** An empty cell is a blank answer. Do not call this for an item that the student was not shown. */
  answer(item: Item, cell: string, points = NaN): Answer {
    const attempt = this.attempts[this.attempts.length - 1];
    const answer = item.answer(this.checked(cell, attempt.row), attempt.row, points);
    if (answer.rows === 1) this.numberOf.set(answer, this.answers.push({ item, answer }) - 1);
    this.cells.set(this.size, this.numberOf.get(answer) ?? 0);
    attempt.end = ++this.size;
    return answer;
  }

  /** `separator` is what the tool puts between several marks. */
  finish(separator?: RegExp) {
    const { table, course } = this;
    for (const item of this.items) item.screen(separator);
    const items = this.items.filter(({ omitted }) => !omitted);
    const answered = this.answers.map(({ answer }) => [answer.value.toLowerCase(), answer.rows]);
    const digest = shortHash(
      items.map(({ title, version, keys }) => [title.toLowerCase(), version, ...keys]),
      answered,
    );
    const numbered = items.filter((item) => item.numbered);
    const questions = new Map([
      ...matchNumbered(this, numbered, digest),
      ...matchWorded(
        this,
        items.filter((item) => !item.numbered),
      ),
    ]);
    const spellingOf = resolveAnswers(this, questions);
    for (const { title, omitted } of this.items) if (omitted) table.leaveOutColumn(title, omitted);
    if (spellingOf.size === 0 && this.attempts.length > 0 && questions.size === 0)
      throw table.fault(['it holds no multiple-choice question.', ...table.notices].join(' '));

    const spellings = this.answers.map(({ answer }) => spellingOf.get(answer));
    const spellingsIn = ({ start, end }: Attempt) =>
      Array.from({ length: end - start }, (_, i) => spellings[this.cells.get(start + i)] ?? []).flat();
    const present = this.attempts.filter((attempt) => {
      const isPresent = spellingsIn(attempt).some(({ meaning }) => meaning !== BLANK);
      if (!isPresent) table.leaveOutRow(attempt.row, 'no answers, so the student was absent');
      return isPresent;
    });
    this.dropUnreadableTimes(present);
    present.sort((a, b) => a.attempt - b.attempt);

    const timestamps = new Timestamps(table, course.log, course.prompter);
    for (const sitting of withoutRepeats(this, placeRespondents(this, present, spellingsIn), spellingsIn)) {
      const { attempt, student, className } = sitting;
      for (const spelling of spellingsIn(attempt)) {
        const response = course.log.add(student, spelling, table, attempt.row);
        if (attempt.time) timestamps.set(response, attempt.time, attempt.row);
        // Gives two attempts with the same time an order, so that the second is not dropped as a repeated row.
        if (attempt.time && sitting.earlier > 0) course.log.order.set(response, sitting.earlier);
        if (className) course.log.class.set(response, course.log.classes.add(className) + 1);
      }
    }
    timestamps.settle();
  }

  private dropUnreadableTimes(attempts: Attempt[]) {
    const unreadable = ({ time }: Attempt) =>
      time && !/^\d+([.,]\d+)?$/.test(time) && possibleTimes(time).length === 0;
    const first = attempts.find(unreadable);
    if (!first) return;
    const cause = `the date in row ${first.row} is in no known form, so the rows are kept in their order without dates`;
    this.course.notices.push(`${this.table.file.name}: ${cause}.`);
    for (const attempt of attempts) attempt.time = '';
  }

  private checked(cell: string, row?: number): string {
    if (cell.length <= LIMITS.cellCharacters) return cell;
    throw this.table.fault(`a cell is longer than ${count(LIMITS.cellCharacters, 'character')}.`, row);
  }
}

const isTooLong = (text = '') => text.length > LIMITS.nameCharacters;
