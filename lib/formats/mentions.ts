import { BLANK, MAX_OPTIONS, SEVERAL_MARKS, type Option } from '@/lib/data/dataset';
import { tidy } from './cells';
import * as names from './option-names';
import type { QuestionDraft } from './question-draft';
import type { Table } from './table';
import { count, examples, quote } from './wording';

/** One way in which a file names an answer to one question. */
export interface Mention {
  question: QuestionDraft;
  value: string;
  /** The first row that has it, and how many do. */
  row: number;
  rows: number;
  /** Its place in the response log's list, once it has one. */
  logged?: number;
  /** Once resolved: the option, or one of the codes for an answer that is none. */
  meaning?: Option | number;
}

/** Room for ten options in every spelling and combination. Beyond it the answers are surely free text. */
const MAX_SPELLINGS = 2_000;

/**
 * The options that one column of one file names. "2" may be option B or the option that reads 2, so
 * nothing is resolved until the whole column shows which way the file is written.
 */
export class Mentions {
  private readonly all: Mention[] = [];
  private readonly byQuestion: (Map<string, Mention> | undefined)[] = [];

  constructor(
    private readonly table: Table,
    private readonly column: string,
  ) {}

  add(question: QuestionDraft, value: string, row: number, rows = 1): Mention {
    const spellings = (this.byQuestion[question.index] ??= new Map<string, Mention>());
    let mention = spellings.get(value);
    if (!mention) {
      mention = { question, value: tidy(value), row, rows: 0, logged: undefined, meaning: undefined };
      if (spellings.size === MAX_SPELLINGS) throw this.tooManyOptions(mention);
      spellings.set(structuredClone(value), mention);
      this.all.push(mention);
    }
    mention.rows += rows;
    return mention;
  }

  /** Gives every mention its meaning, adding new options to their questions, or refuses the file. */
  resolve(): string[] {
    const { added, unknown } = this.match(() => true);
    for (const mention of unknown) throw this.unknownOption(mention);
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

  /** The same, but what fits no option is left without a meaning, and a listed question gains none. */
  resolveWherePossible(mayAdd: boolean) {
    this.match((question) => mayAdd && !question.listed);
  }

  private match(mayGrow: (question: QuestionDraft) => boolean): { added: Mention[]; unknown: Mention[] } {
    const given = this.all.filter(({ value }) => value);
    for (const mention of this.all) if (!mention.value) mention.meaning = BLANK;
    const textLead = given.reduce((lead, mention) => lead + +fitsAsText(mention) - +fitsAsName(mention), 0);
    const code = textLead > 0 ? undefined : usualCode(given);
    const added: Mention[] = [];

    // Plain letters and numbers go first: they show what kind of question the odd values belong to.
    const isCode = ({ value }: Mention) => names.codeOf(value) !== undefined;
    for (const mention of [...given.filter(isCode), ...given.filter((mention) => !isCode(mention))]) {
      const { question } = mention;
      mention.meaning = this.existingOption(mention, textLead) ?? noOption(mention, code);
      if (mention.meaning !== undefined || !mayGrow(question)) continue;
      const name = newName(mention, code);
      if (name === undefined) continue;
      if (question.options.length === MAX_OPTIONS) throw this.tooManyOptions(mention);
      mention.meaning = question.addOption(name);
      added.push(mention);
    }
    return { added, unknown: given.filter(({ meaning }) => meaning === undefined) };
  }

  private existingOption(mention: Mention, textLead: number): Option | undefined {
    const { question, value } = mention;
    const named = names.findByName(question.options, value);
    const worded = names.findByText(question.options, value);
    // A number that is not the option's own name is only a way of counting, and so the weakest reading.
    const counted = names.codeOf(value) === 'number' && names.sharedCode(question.options) === 'letter';
    if (worded.length === 0) return counted && textLead > 0 ? undefined : named;
    if (named && (textLead < 0 || (textLead === 0 && !counted))) return named;
    const readings = new Set(named && textLead === 0 ? [named, ...worded] : worded);
    if (readings.size === 1) return worded[0];
    const letters = [...readings].map(({ name }) => name).join(' or ');
    throw this.fault(mention, `could be option ${letters}. Give options by their letters.`);
  }

  private unknownOption(mention: Mention) {
    const { options, listed } = mention.question;
    const known = examples(options.map(({ name }) => name).sort(), MAX_OPTIONS);
    const advice = listed ? 'nor the text of one' : 'and no option_A, option_B… columns give their text';
    return this.fault(mention, `is not one of its options (${known}), ${advice}.`);
  }

  private tooManyOptions(mention: Mention) {
    return this.fault(
      mention,
      `is one option too many: a question may have ${MAX_OPTIONS}. Is it multiple choice?`,
    );
  }

  private fault({ question, value, row }: Mention, cause: string) {
    return this.table.fault(`${this.column} ${quote(value)} of question ${quote(question.id)} ${cause}`, row);
  }
}

const describe = ({ question, value }: Mention) => `${question.id} ${value}`;

const fitsAsText = ({ question, value }: Mention) => names.findByText(question.options, value).length > 0;

const fitsAsName = ({ question, value }: Mention) =>
  question.listed && names.findByName(question.options, value) !== undefined;

/** The code that the column is written in. Answers in maths are often small numbers, so numbers must be nearly all. */
function usualCode(given: Mention[]): names.Code | undefined {
  const rows = { letter: 0, number: 0, text: 0 };
  for (const mention of given) {
    const { value } = mention;
    if (names.LETTER_LIST.test(value)) rows.letter += mention.rows;
    else if (!names.NO_ANSWER.test(value) && names.marksIn(value).length === 0)
      rows[names.codeOf(value) ?? 'text'] += mention.rows;
  }
  if (rows.letter > rows.number + rows.text) return 'letter';
  return rows.number > 0 && rows.number + rows.letter >= 9 * rows.text ? 'number' : undefined;
}

function noOption({ question, value }: Mention, columnCode?: names.Code): number | undefined {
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

/** What to call an option seen for the first time; nothing if it is out of keeping with the question's others. */
function newName({ question, value }: Mention, columnCode?: names.Code): string | undefined {
  const { options, listed } = question;
  const questionCode = names.sharedCode(options);
  const code = names.codeOf(value);
  if (code && columnCode && (questionCode || options.length === 0)) {
    return names.nameOf(names.ordinalOf(value), questionCode ?? code);
  }
  // True and false are the one pair in which only one is also a letter for an option.
  const trueOrFalse = [value, ...options.map(({ name }) => name)].every((name) => /^[tf]$/i.test(name));
  if (trueOrFalse) return value.toUpperCase();
  if (listed || questionCode === 'letter') return undefined;
  // Letters for a question whose key is given as text: nothing says which letter the key is.
  return code === 'letter' && columnCode === 'letter' ? undefined : value;
}
