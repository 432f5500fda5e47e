import { sum } from 'd3-array';
import { BLANK, MAX_OPTIONS, SEVERAL_MARKS, type Option } from '@/lib/data/dataset';
import type { QuestionDraft } from '@/lib/formats/question-draft';
import { tidy } from '@/lib/formats/tables/cells';
import type { Table } from '@/lib/formats/tables/table';
import { count, examples, quote } from '@/lib/formats/wording';
import * as names from './option-names';

/** One way in which a file names an answer to one question. */
export interface AnswerSpelling {
  question: QuestionDraft;
  value: string;
  /** The first row that has it, and how many do. */
  row: number;
  rows: number;
  /** Its index in the response log's list of spellings, once it is there. */
  logged?: number;
  /** Once resolved: the option, or a code such as BLANK or SEVERAL_MARKS. */
  meaning?: Option | number;
}

/** Room for ten options in every spelling and combination. Beyond it the answers are surely free text. */
const MAX_SPELLINGS = 2_000;

/**
 * The options that one column of one file names. "2" may be option B or the option that reads 2, so
 * nothing is resolved until the whole column shows which way the file is written.
 */
export class AnswerSpellings {
  private readonly all: AnswerSpelling[] = [];
  private readonly byQuestion: (Map<string, AnswerSpelling> | undefined)[] = [];

  constructor(
    private readonly table: Table,
    private readonly column: string,
  ) {}

  add(question: QuestionDraft, value: string, row: number, rows = 1): AnswerSpelling {
    const spellings = (this.byQuestion[question.index] ??= new Map<string, AnswerSpelling>());
    let spelling = spellings.get(value);
    if (!spelling) {
      spelling = { question, value: tidy(value), row, rows: 0, logged: undefined, meaning: undefined };
      if (spellings.size === MAX_SPELLINGS) throw this.tooManyOptions(spelling);
      spellings.set(structuredClone(value), spelling);
      this.all.push(spelling);
    }
    spelling.rows += rows;
    return spelling;
  }

  /** Gives every spelling its meaning, adding new options to their questions, or refuses the file. */
  resolve(): string[] {
    const { added, unknown } = this.match(() => true);
    for (const spelling of unknown) throw this.unknownOption(spelling);
    const blanks = this.all.filter(({ value, meaning }) => value && meaning === BLANK);
    const extra = added.filter(({ question }) => question.listed);
    const file = this.table.file.name;
    return [
      blanks.length > 0 &&
        `${file}: read ${examples([...new Set(blanks.map(({ value }) => value))])} as left blank.`,
      extra.length > 0 &&
        `${file}: added ${count(extra.length, 'option')} that the questions do not list: ${examples(extra.map(describe))}.`,
    ].filter((notice) => notice !== false);
  }

  /** Like `resolve`, but a spelling that fits no option keeps no meaning, and a listed question gains no option. */
  resolveWherePossible(mayAdd: boolean) {
    this.match((question) => mayAdd && !question.listed);
  }

  private match(mayGrow: (question: QuestionDraft) => boolean) {
    const given = this.all.filter(({ value }) => value);
    for (const spelling of this.all) if (!spelling.value) spelling.meaning = BLANK;
    const textLead = sum(given, (spelling) => +fitsAsText(spelling) - +fitsAsName(spelling));
    const code = textLead > 0 ? undefined : usualCode(given);
    const added: AnswerSpelling[] = [];

    // Plain letters and numbers go first: they show what kind of question the odd values belong to.
    const isCode = ({ value }: AnswerSpelling) => names.codeOf(value) !== undefined;
    for (const spelling of [...given.filter(isCode), ...given.filter((spelling) => !isCode(spelling))]) {
      const { question } = spelling;
      spelling.meaning = this.existingOption(spelling, textLead) ?? noOption(spelling, code);
      if (spelling.meaning !== undefined || !mayGrow(question)) continue;
      const name = newName(spelling, code);
      if (name === undefined) continue;
      if (question.options.length === MAX_OPTIONS) throw this.tooManyOptions(spelling);
      spelling.meaning = question.addOption(name);
      added.push(spelling);
    }
    return { added, unknown: given.filter(({ meaning }) => meaning === undefined) };
  }

  private existingOption(spelling: AnswerSpelling, textLead: number): Option | undefined {
    const { question, value } = spelling;
    const named = names.findByName(question.options, value);
    const worded = names.findByText(question.options, value);
    // Reading "2" as option B is the weakest reading, since 2 is not that option's name.
    const counted = names.codeOf(value) === 'number' && names.sharedCode(question.options) === 'letter';
    if (worded.length === 0) return counted && textLead > 0 ? undefined : named;
    if (named && (textLead < 0 || (textLead === 0 && !counted))) return named;
    const readings = new Set(named && textLead === 0 ? [named, ...worded] : worded);
    if (readings.size === 1) return worded[0];
    const letters = [...readings].map(({ name }) => name).join(' or ');
    throw this.fault(spelling, `could be option ${letters}. Give options by their letters.`);
  }

  private unknownOption(spelling: AnswerSpelling) {
    const { options, listed } = spelling.question;
    const known = examples(options.map(({ name }) => name).sort(), MAX_OPTIONS);
    const advice = listed ? 'nor the text of one' : 'and no option_A, option_B… columns give their text';
    return this.fault(spelling, `is not one of its options (${known}), ${advice}.`);
  }

  private tooManyOptions(spelling: AnswerSpelling) {
    return this.fault(
      spelling,
      `is one option too many: a question may have ${MAX_OPTIONS}. Is it multiple choice?`,
    );
  }

  private fault({ question, value, row }: AnswerSpelling, cause: string) {
    return this.table.fault(`${this.column} ${quote(value)} of question ${quote(question.id)} ${cause}`, row);
  }
}

const describe = ({ question, value }: AnswerSpelling) => `${question.id} ${value}`;

const fitsAsText = ({ question, value }: AnswerSpelling) =>
  names.findByText(question.options, value).length > 0;

const fitsAsName = ({ question, value }: AnswerSpelling) =>
  question.listed && names.findByName(question.options, value) !== undefined;

/** The code that the column is written in. Answers in maths are often small numbers, so numbers must be nearly all. */
function usualCode(given: AnswerSpelling[]): names.Code | undefined {
  const rows = { letter: 0, number: 0, text: 0 };
  for (const spelling of given) {
    const { value } = spelling;
    if (names.LETTER_LIST.test(value)) rows.letter += spelling.rows;
    else if (!names.NO_ANSWER.test(value) && names.marksIn(value).length === 0)
      rows[names.codeOf(value) ?? 'text'] += spelling.rows;
  }
  if (rows.letter > rows.number + rows.text) return 'letter';
  return rows.number > 0 && rows.number + rows.letter >= 9 * rows.text ? 'number' : undefined;
}

function noOption({ question, value }: AnswerSpelling, columnCode?: names.Code): number | undefined {
  const code = question.options.length > 0 ? names.sharedCode(question.options) : columnCode;
  const coded =
    code === 'letter' || question.listed || question.named || (code === 'number' && columnCode !== undefined);
  if ((coded || columnCode === 'letter') && names.NO_ANSWER.test(value)) return BLANK;
  if (!coded) return undefined;
  // "1/2" and "1,5" are numbers before they are lists.
  const marks = /^\d+[/,]\d+$/.test(value) && columnCode !== 'number' ? [] : names.marksIn(value);
  const texts = value.split(/\s*[;|]\s*/).filter(Boolean);
  const severalTexts =
    texts.length > 1 && texts.every((text) => names.findByText(question.options, text).length > 0);
  return marks.length > 0 || severalTexts || names.UNREADABLE_MARKS.test(value) ? SEVERAL_MARKS : undefined;
}

/** The name for an option seen for the first time. Undefined if it is not written like the question's others. */
function newName({ question, value }: AnswerSpelling, columnCode?: names.Code): string | undefined {
  const { options, listed } = question;
  const questionCode = names.sharedCode(options);
  const code = names.codeOf(value);
  if (code && columnCode && (questionCode || options.length === 0)) {
    return names.nameOf(names.ordinalOf(value), questionCode ?? code);
  }
  // T and F need a rule of their own, since F is also an option letter and T is not.
  const trueOrFalse = [value, ...options.map(({ name }) => name)].every((name) => /^[tf]$/i.test(name));
  if (trueOrFalse) return value.toUpperCase();
  if (listed || questionCode === 'letter') return undefined;
  // Letters for a question whose key is given as text: nothing says which letter the key is.
  return code === 'letter' && columnCode === 'letter' ? undefined : value;
}
